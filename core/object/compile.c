#include "object/compile.h"

#include "cel/literals.h"
#include "cel/runtime/plan.h"
#include "manifest/build.h"
#include "schema/access.h"
#include "schema/format.h"
#include "schema/number.h"

typedef struct compiler {
    ct_arena *keep, *scratch;
    ct_cel_cache *cache;
    ct_cel_decls decls;
    /* Large schemas say the same many times, so what is equal is kept once. */
    ct_table leaves, limits;
} compiler;

typedef CT_VEC(const ct_node *) nodes;

/* A schema node that is being compiled. */
typedef struct source {
    const ct_node *node;
    const ct_node *keywords[CT_KW_ADDITIONAL_ITEMS + 1];
    const nodes *values; /* that will be held to it; NULL if any may be */
    bool in_junctor;
} source;

static const ct_structural *compile(compiler *c, const ct_node *node, const nodes *values,
                                    bool is_root, bool in_junctor);

static const ct_node *keyword_of(const source *from, ct_keyword keyword, ct_type type) {
    return ct_node_type(from->keywords[keyword]) == type ? from->keywords[keyword] : NULL;
}

static const ct_node *kept(compiler *c, const ct_node *node) {
    if (!node || c->keep == c->scratch)
        return node;
    uint64_t *hash = CT_COPY(c->scratch, (uint64_t){ct_node_hash(node)});
    void **slot = ct_table_put(&c->limits, c->scratch, CT_BYTES(*hash));
    if (!*slot || !ct_node_equal(*slot, node))
        *slot = ct_build_detached(c->keep, node);
    return *slot;
}

/* NULL if it does not compile. */
static const ct_cel_plan *plan_of(compiler *c, ct_cel_decl *self, ct_str text, bool is_optional,
                                  ct_cel_expression *view) {
    if (!self->type || !ct_str_trim(text).len)
        return NULL;
    ct_cel_checked checked = {ct_cel_cache_parse(c->cache, c->scratch, text), self, NULL};
    ct_cel_check(c->scratch, &checked, is_optional, view);
    if (view->outcome.verdict == CT_CEL_COMPILES)
        ct_cel_check_literals(c->scratch, &checked, &view->outcome);
    return view->outcome.verdict == CT_CEL_COMPILES ? ct_cel_plan_make(c->keep, &checked) : NULL;
}

/* When the server runs the rules on an embedded resource's metadata, they see no more of that than
 * the resource's own rules do, though it has accepted them with the whole schema. */
static ct_cel_decl *self_of(compiler *c, const ct_node *node, bool is_root) {
    bool is_metadata = ct_str_is(ct_node_key(node), "metadata") && !is_root &&
                       CT_IS_SET(node->parent->parent, EMBEDDED);
    ct_cel_decl *seen =
        is_metadata ? ct_cel_decl_field(ct_cel_declare(&c->decls, node->parent->parent, false),
                                        CT_STR("metadata"))
                    : NULL;
    return seen ? seen : ct_cel_declare(&c->decls, node, is_root);
}

static const ct_validation_rule *compile_rules(compiler *c, const source *from, bool is_root) {
    const ct_node *entries = from->in_junctor ? NULL : keyword_of(from, CT_KW_VALIDATIONS, CT_SEQ);
    const ct_validation_rule *first = NULL;
    for (size_t i = ct_node_count(entries); i-- > 0;) {
        const ct_node *entry = entries->kids[i];
        ct_cel_decl *self = self_of(c, from->node, is_root);
        ct_str text = ct_node_string(CT_GET(entry, "rule"));
        bool is_optional = ct_node_is_true(CT_GET(entry, "optionalOldSelf"));
        ct_cel_expression *views = CT_NEW_ARRAY(c->scratch, ct_cel_expression, 2);
        views[1].is_message = true;
        ct_validation_rule rule = {first, .plan = plan_of(c, self, text, is_optional, &views[0])};
        rule.message_plan = plan_of(c, self, ct_node_string(CT_GET(entry, "messageExpression")),
                                    is_optional, &views[1]);
        rule.message = ct_str_copy(c->keep, ct_str_trim(ct_node_string(CT_GET(entry, "message"))));
        rule.text = ct_str_copy(c->keep, ct_str_trim(text));
        rule.field_path = ct_str_copy(c->keep, ct_node_string(CT_GET(entry, "fieldPath")));
        rule.fields = (rule.plan ? rule.plan->fields : 0) | (first ? first->fields : 0);
        rule.uses_old_self = views[0].uses_old_self;
        rule.has_optional_old_self = is_optional;
        first = CT_COPY(c->keep, rule);
    }
    return first;
}

static const ct_structural *const *compile_branches(compiler *c, const source *from,
                                                    const ct_node *given) {
    size_t count = given->type == CT_MAP ? 1 : given->len;
    const ct_structural **branches = CT_NEW_ARRAY(c->keep, const ct_structural *, count + 1);
    for (size_t i = 0; i < count; i++)
        branches[i] =
            compile(c, given->type == CT_MAP ? given : given->kids[i], from->values, false, true);
    return branches;
}

static const ct_constraint *compile_constraints(compiler *c, const source *from) {
    /* From the last that is checked to the first. */
    static const struct {
        ct_keyword keyword;
        ct_type type;
    } known[] = {{CT_KW_NOT, CT_MAP},
                 {CT_KW_ONE_OF, CT_SEQ},
                 {CT_KW_ANY_OF, CT_SEQ},
                 {CT_KW_ALL_OF, CT_SEQ},
                 {CT_KW_REQUIRED, CT_SEQ},
                 {CT_KW_MAX_PROPERTIES, CT_NUMBER},
                 {CT_KW_MIN_PROPERTIES, CT_NUMBER},
                 {CT_KW_MAX_ITEMS, CT_NUMBER},
                 {CT_KW_MIN_ITEMS, CT_NUMBER},
                 {CT_KW_FORMAT, CT_STRING},
                 {CT_KW_PATTERN, CT_STRING},
                 {CT_KW_MAX_LENGTH, CT_NUMBER},
                 {CT_KW_MIN_LENGTH, CT_NUMBER},
                 {CT_KW_MULTIPLE_OF, CT_NUMBER},
                 {CT_KW_MAXIMUM, CT_NUMBER},
                 {CT_KW_MINIMUM, CT_NUMBER},
                 {CT_KW_ENUM, CT_SEQ}};
    const ct_constraint *first = NULL;
    for (size_t i = 0; i < CT_LENGTH(known); i++) {
        ct_keyword keyword = known[i].keyword;
        const ct_node *given = keyword_of(from, keyword, known[i].type);
        if (!given || (keyword != CT_KW_NOT && ct_node_is_empty(given)))
            continue;
        ct_constraint constraint = {.next = first, .keyword = keyword};
        if (keyword >= CT_KW_ANY_OF && keyword <= CT_KW_NOT)
            constraint.branches = compile_branches(c, from, given);
        else
            constraint.limit = kept(c, given);
        if (keyword == CT_KW_FORMAT)
            constraint.format = ct_format_find(ct_node_text(given));
        if (given->type == CT_NUMBER)
            constraint.number = ct_number_of(given).real;
        if (keyword == CT_KW_MINIMUM || keyword == CT_KW_MAXIMUM)
            constraint.is_exclusive =
                ct_node_is_true(from->keywords[keyword == CT_KW_MINIMUM ? CT_KW_EXCLUSIVE_MINIMUM
                                                                        : CT_KW_EXCLUSIVE_MAXIMUM]);
        first = CT_COPY(c->keep, constraint);
    }
    return first;
}

/* The children of the values: all of them, or those under the key of `property`. */
static const nodes *values_within(compiler *c, const nodes *values, const ct_node *property) {
    if (!values)
        return NULL;
    nodes *inner = CT_NEW(c->scratch, nodes);
    for (size_t i = 0; i < values->len; i++) {
        const ct_node *kid = property ? ct_node_get(values->at[i], ct_node_key(property)) : NULL;
        if (kid)
            CT_PUSH(c->scratch, *inner, kid);
        for (size_t k = 0; !property && k < ct_node_count(values->at[i]); k++)
            CT_PUSH(c->scratch, *inner, values->at[i]->kids[k]);
    }
    return inner;
}

static void inherit(ct_structural *schema, const ct_structural *child) {
    schema->has_rules |= child->has_rules;
    schema->has_resource |= child->has_resource;
    schema->has_keyed_list |= child->has_keyed_list;
}

static void compile_children(compiler *c, const source *from, ct_structural *schema) {
    const ct_node *declared = keyword_of(from, CT_KW_PROPERTIES, CT_MAP);
    schema->property_count = (uint32_t)ct_node_count(declared);
    ct_property *properties =
        schema->property_count ? ct_arena_take(c->keep, declared->len * sizeof *properties) : NULL;
    for (size_t i = 0; i < schema->property_count; i++) {
        const ct_node *kid = declared->kids[i];
        const ct_structural *property =
            compile(c, kid, values_within(c, from->values, kid), false, from->in_junctor);
        properties[i] = (ct_property){ct_str_copy(c->keep, ct_node_key(kid)), property};
        schema->has_defaults |= property->default_value != NULL;
        inherit(schema, property);
    }
    ct_sort(properties, schema->property_count, sizeof *properties, ct_property_order);
    schema->properties = properties;
    const ct_node *additional = from->keywords[CT_KW_ADDITIONAL];
    /* For a default, the server overlooks additionalProperties in a junctor. */
    additional = from->in_junctor && from->values ? NULL : additional;
    const ct_node *items = keyword_of(from, CT_KW_ITEMS, CT_MAP);
    schema->has_additional = ct_node_type(additional) != CT_NULL && !items;
    schema->forbids_additional =
        ct_node_type(additional) == CT_BOOL && !ct_node_is_true(additional);
    if (items || ct_node_type(additional) == CT_MAP) {
        schema->element = compile(c, items ? items : additional,
                                  values_within(c, from->values, NULL), false, from->in_junctor);
        inherit(schema, schema->element);
    }
}

static void read_type(const source *from, ct_structural *schema) {
    static const char *const types[] = {
        [CT_NULL] = "",         [CT_BOOL] = "boolean", [CT_NUMBER] = "number",
        [CT_STRING] = "string", [CT_SEQ] = "array",    [CT_MAP] = "object"};
    static const char *const formats[] = {[CT_STRING_TEXT] = "",
                                          [CT_STRING_BYTES] = "byte",
                                          [CT_STRING_DURATION] = "duration",
                                          [CT_STRING_DATE] = "date",
                                          [CT_STRING_TIME] = "date-time"};
    ct_str type = ct_node_string(from->keywords[CT_KW_TYPE]);
    ct_str format = ct_node_string(from->keywords[CT_KW_FORMAT]);
    ct_str list_type = ct_node_string(from->keywords[CT_KW_LIST_TYPE]);
    schema->is_integer = ct_str_is(type, "integer");
    schema->type = schema->is_integer ? CT_NUMBER : CT_NULL;
    for (size_t i = 0; !schema->type && i < CT_LENGTH(types); i++)
        schema->type = ct_str_is(type, types[i]) ? (uint8_t)i : 0;
    schema->is_narrow = format.len && ct_schema_is_narrow(from->node);
    schema->has_wrong_type = type.len && !schema->type;
    schema->is_int_or_string = ct_node_is_true(from->keywords[CT_KW_INT_OR_STRING]);
    for (size_t i = 0; format.len && !schema->is_int_or_string && i < CT_LENGTH(formats); i++)
        schema->string_type = ct_str_is(format, formats[i]) ? (uint8_t)i : schema->string_type;
    schema->is_password = ct_str_is(format, "password") || schema->string_type == CT_STRING_BYTES;
    if (ct_str_is(list_type, "set"))
        schema->list_type = CT_LIST_SET;
    else if (ct_str_is(list_type, "map") && keyword_of(from, CT_KW_LIST_KEYS, CT_SEQ))
        schema->list_type = CT_LIST_MAP;
}

static const ct_structural *keep_schema(compiler *c, const ct_structural *schema) {
    if (c->keep == c->scratch || schema->properties || schema->element || schema->constraints ||
        schema->rules || schema->default_value || schema->list_keys)
        return CT_COPY(c->keep, *schema);
    const ct_structural *leaf = ct_table_get(&c->leaves, CT_BYTES(*schema));
    if (!leaf) {
        leaf = CT_COPY(c->keep, *schema);
        *ct_table_put(&c->leaves, c->scratch, CT_BYTES(*leaf)) = (void *)leaf;
    }
    return leaf;
}

static const ct_structural *compile(compiler *c, const ct_node *node, const nodes *values,
                                    bool is_root, bool in_junctor) {
    static const ct_structural anything = {0};
    if (ct_node_type(node) != CT_MAP || (values && !values->len))
        return &anything;
    source from = {.node = node, .values = values, .in_junctor = in_junctor};
    size_t others = 0; /* than those that most nodes have */
    for (size_t i = 0; i < node->len; i++) {
        ct_keyword keyword = ct_keyword_find(node->kids[i]);
        from.keywords[keyword] = node->kids[i]->type == CT_NULL ? NULL : node->kids[i];
        others += keyword > CT_KW_ITEMS;
    }
    ct_structural schema;
    memset(&schema, 0, sizeof schema); /* its padding too, since its bytes are a table's key */
    read_type(&from, &schema);
    schema.is_resource = is_root || ct_node_is_true(from.keywords[CT_KW_EMBEDDED]);
    schema.declares_meta =
        schema.is_resource && ct_cel_declares_resource_fields(from.keywords[CT_KW_PROPERTIES]);
    if (others) {
        schema.is_nullable = ct_node_is_true(from.keywords[CT_KW_NULLABLE]);
        schema.preserves_unknown = ct_node_is_true(from.keywords[CT_KW_PRESERVE]);
        schema.is_atomic_map = ct_str_is(ct_node_string(from.keywords[CT_KW_MAP_TYPE]), "atomic");
        schema.default_value = values ? NULL : kept(c, from.keywords[CT_KW_DEFAULT]);
        schema.list_keys =
            schema.list_type == CT_LIST_MAP ? kept(c, from.keywords[CT_KW_LIST_KEYS]) : NULL;
        schema.constraints = compile_constraints(c, &from);
        schema.rules = compile_rules(c, &from, is_root);
        schema.has_rules = schema.rules != NULL;
    }
    schema.has_resource = schema.is_resource;
    schema.has_keyed_list = schema.list_type != CT_LIST_ATOMIC;
    compile_children(c, &from, &schema);
    /* CEL has no type for such a value, and the server runs no rule anywhere within it. */
    schema.has_rules &= schema.type != CT_NULL || schema.is_int_or_string;
    return keep_schema(c, &schema);
}

const ct_structural *ct_structural_compile(const ct_compilation *compilation, const ct_node *schema,
                                           bool is_root) {
    compiler c = {compilation->keep, compilation->scratch, compilation->cache,
                  .decls.arena = compilation->scratch};
    const ct_node *value = compilation->only_for;
    return compile(&c, schema, value ? &(nodes){&value, 1, 1} : NULL, is_root, false);
}

ct_served ct_served_compile(const ct_compilation *compilation, const ct_node *version,
                            bool is_namespaced) {
    ct_arena *keep = compilation->keep;
    const ct_node *schema = CT_GET(CT_GET(version, "schema"), "openAPIV3Schema");
    const ct_node *subresources = CT_GET(version, "subresources");
    const ct_node *scale = CT_GET(subresources, "scale");
    return (ct_served){
        .schema = ct_structural_compile(compilation, schema, true),
        .is_storage = ct_node_is_true(CT_GET(version, "storage")),
        .is_namespaced = is_namespaced,
        .has_status = ct_node_type(CT_GET(subresources, "status")) == CT_MAP,
        .spec_replicas = ct_str_copy(keep, ct_node_string(CT_GET(scale, "specReplicasPath"))),
        .status_replicas = ct_str_copy(keep, ct_node_string(CT_GET(scale, "statusReplicasPath"))),
        .label_selector = ct_str_copy(keep, ct_node_string(CT_GET(scale, "labelSelectorPath")))};
}
