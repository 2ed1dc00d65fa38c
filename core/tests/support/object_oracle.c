/* The oracles for the evaluator of rules, and for the validator of objects. */
#include "tests/support/oracles.h"

#include "cel/runtime/collections.h"
#include "manifest/build.h"
#include "manifest/emit.h"
#include "manifest/read.h"
#include "object/compile.h"
#include "object/validate.h"

/* Far below an object's budgets, so that many inputs use them up, and none takes long. */
enum { MOST_STEPS = 300000, MOST_BYTES = 1 << 20, MOST_COST = 20000 };
/* Brackets deepen an expression, so only a short one is sure to stay within the server's limit. */
enum { MOST_WRAPPED_BYTES = 200 };

static const char fields[] =
    "type: object\n"
    "properties:\n"
    "  s: {type: string}\n"
    "  'n': {type: integer}\n"
    "  a-b: {type: number, nullable: true}\n"
    "  v: {x-kubernetes-int-or-string: true}\n"
    "  if: {type: string, format: byte}\n"
    "  d: {type: string, format: duration}\n"
    "  m: {type: object, additionalProperties: {type: string}}\n"
    "  p: {type: array, items: {type: object, x-kubernetes-preserve-unknown-fields: true}}\n"
    "  set: {type: array, x-kubernetes-list-type: set, items: {type: number}}\n"
    "  l:\n"
    "    type: array\n"
    "    x-kubernetes-list-type: map\n"
    "    x-kubernetes-list-map-keys: [t]\n"
    "    items:\n"
    "      type: object\n"
    "      properties: {t: {type: string, format: date}, l: {type: array, items: {type: string}}}\n"
    "x-kubernetes-validations:\n"
    "- rule: ";

static const char new_and_old[] =
    "- {s: 'https://a.example:1/%C3%A9?k=v', 'n': 3, a-b: 1.5, v: 1.5Gi, if: YWJj, d: 1h,\n"
    "   m: {k: 10.0.0.0/8, z: 1.2.3-rc.1, é: ''}, p: [{a: [1, null]}, {}], set: [1, 2.5],\n"
    "   l: [{t: '2024-02-29', l: [a, żółć, '::1']}, {t: '0001-01-01', l: []}],\n"
    "   metadata: {name: a}}\n"
    "- {s: '', 'n': -9223372036854775808, a-b: null, v: 7, if: '-_', m: {}, set: [2.5, 1],\n"
    "   l: [{t: '0001-01-01'}]}\n";

/* NULL if no YAML string can hold the rule, or it does not compile. */
static const ct_structural *schema_with(ct_arena *arena, ct_str rule) {
    ct_buf quoted = {0};
    ct_json_add_string(&quoted, rule, CT_JSON_PORTABLE);
    ct_str text = ct_enclosed(arena, fields, ct_buf_finish(&quoted, arena), "\n");
    const ct_tree *tree = ct_tree_read(arena, text, CT_SYNTAX_YAML);
    if (tree->error)
        return NULL;
    const ct_structural *schema =
        ct_structural_compile(&(ct_compilation){arena, arena, NULL, NULL}, tree->root, true);
    return schema->rules->plan ? schema : NULL;
}

typedef struct outcome {
    ct_cel_value value;
    uint64_t cost;
} outcome;

static outcome evaluated(ct_arena *arena, const ct_structural *schema, const ct_node *objects) {
    ct_cel_run run = {&(ct_matcher){arena, NULL, MOST_STEPS}, MOST_BYTES, .cost_limit = MOST_COST};
    ct_cel_value self = ct_cel_value_of(&run, objects->kids[0], schema);
    ct_cel_value old = ct_cel_value_of(&run, objects->kids[1], schema);
    ct_cel_value value;
    ct_cel_evaluate(&run, schema->rules->plan, &self, &old, &value);
    return (outcome){run.cost > MOST_COST ? ct_cel_exhausted() : value, run.cost};
}

const char *ct_oracle_evaluator(ct_arena *arena, ct_str bytes) {
    /* This lets an expression of any type be run. */
    ct_str rule = ct_enclosed(arena, "[dyn(", bytes, "\n)].all(x, x == x || true)");
    const ct_structural *plain = schema_with(arena, bytes);
    const ct_structural *schema = plain ? plain : schema_with(arena, rule);
    if (!schema)
        return NULL;
    const ct_node *objects =
        ct_build_detached(arena, ct_tree_read(arena, ct_str_of(new_and_old), CT_SYNTAX_YAML)->root);
    outcome first = evaluated(arena, schema, objects);
    if (ct_cel_has_failed(first.value) && !first.value.text.len)
        return "a failure has no reason";
    outcome again = evaluated(arena, schema, objects);
    if (again.value.kind != first.value.kind || again.cost != first.cost)
        return "a second run ends otherwise, so the first has changed the plan or the object";
    if (!plain || first.value.kind != CT_CEL_BOOL || bytes.len > MOST_WRAPPED_BYTES)
        return NULL;
    const ct_structural *negated = schema_with(arena, ct_enclosed(arena, "!(", bytes, "\n)"));
    if (!negated)
        return "its negation does not compile";
    ct_cel_value opposite = evaluated(arena, negated, objects).value;
    return opposite.kind == CT_CEL_UNSURE || ct_cel_is(opposite, !first.value.integer)
               ? NULL
               : "its negation does not give the opposite";
}

static const char *check_verdict(ct_verdict verdict) {
    bool has_refusal = false;
    bool has_doubt = false;
    for (size_t i = 0; i < verdict.objections.len; i++) {
        const ct_objection *each = &verdict.objections.at[i];
        has_doubt |= each->kind == CT_OBJECTION_UNCHECKED;
        has_refusal |= each->kind != CT_OBJECTION_UNCHECKED;
        if (!ct_is_one_line_of_utf8(ct_str_of(each->violation.problem)))
            return "an objection is not one line of UTF-8";
    }
    if (has_refusal != verdict.is_refused || (has_doubt && !has_refusal && !verdict.is_unsure))
        return "the verdict does not follow from the objections";
    return verdict.is_refused && verdict.stored ? "an object that is refused is stored" : NULL;
}

const char *ct_oracle_validator(ct_arena *arena, ct_str bytes) {
    const ct_tree *tree = ct_tree_read(arena, ct_enclosed(arena, "", bytes, "\n"), CT_SYNTAX_YAML);
    const ct_node *root = tree->error ? NULL : tree->root;
    const ct_node *schema = CT_GET(root, "schema");
    const ct_node *stored_as = CT_GET(root, "storage");
    ct_submission submission = {CT_GET(root, "object"), .wants_stored = true};
    if (ct_node_type(schema) != CT_MAP || ct_node_type(submission.object) != CT_MAP)
        return NULL;
    ct_compilation compilation = {arena, arena, NULL, NULL};
    ct_served version = {.schema = ct_structural_compile(&compilation, schema, true),
                         .storage = stored_as ? ct_structural_compile(&compilation, stored_as, true)
                                              : NULL,
                         .is_storage = !stored_as,
                         .is_namespaced = ct_node_is_true(CT_GET(root, "namespaced")),
                         .has_status = ct_node_is_true(CT_GET(root, "status")),
                         .spec_replicas = ct_node_string(CT_GET(root, "scale")),
                         .status_replicas = CT_STR(".status.count"),
                         .label_selector = CT_STR(".status.selector")};
    ct_validator validator = {.arena = arena, .kubernetes = 29};
    ct_str before = ct_json_text(arena, root);
    const char *fault = check_verdict(ct_validate_object(&validator, &version, &submission));
    submission.old = CT_GET(root, "old");
    if (!fault && ct_node_type(submission.old) == CT_MAP)
        fault = check_verdict(ct_validate_object(&validator, &version, &submission));
    return fault || ct_str_equal(before, ct_json_text(arena, root)) ? fault
                                                                    : "the input has been changed";
}
