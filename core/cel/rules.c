#include "cel/rules.h"

#include "cel/call_cost.h"
#include "cel/literals.h"
#include "cel/names.h"
#include "cel/templated.h"
#include "schema/access.h"
#include "schema/path.h"

typedef struct compiler {
    ct_cel_rules *rules;
    ct_cel_cache *cache;
    const ct_cel_expression **tail;
} compiler;

/* A schema node that has rules. */
typedef struct owner {
    const ct_schema *schema;
    ct_cel_decl *self;        /* NULL if it has no type for CEL */
    const ct_schema *untyped; /* the node that is to blame for that */
    bool depends_on_values;
} owner;

const char *ct_cel_count_keyword(const ct_node *schema) {
    ct_str type = ct_schema_type(schema);
    if (ct_str_is(type, "array"))
        return "maxItems";
    bool is_map =
        ct_str_is(type, "object") && ct_node_type(CT_KEYWORD(schema, ADDITIONAL)) != CT_NULL;
    return is_map ? "maxProperties" : NULL;
}

/* How often a rule may run on one object. If any list or map around it is unbounded, all bounds are
 * ignored, and it is as often as its smallest value fits in a request. */
static uint64_t cardinality(const ct_cel_compiled *compiled, const ct_cel_trial *trial) {
    uint64_t product = 1;
    for (const ct_schema *outer = compiled->view.schema->parent; outer; outer = outer->parent) {
        const char *keyword = ct_cel_count_keyword(outer->node);
        if (!keyword)
            continue;
        int64_t bound =
            ct_cel_trial_bound(trial, outer->node, ct_cel_written_bound(outer->node, keyword));
        if (bound < 0)
            return CT_MAX_REQUEST / (ct_cel_min_bytes(compiled->checked.self, trial) + 1);
        product = ct_cel_times(product, (uint64_t)bound);
    }
    return product;
}

/* The oldest server's estimate, or that of CT_KUBERNETES_NEWEST if that is later and no cheaper.
 * `*kubernetes` says whose it is. */
static ct_cel_estimate estimate(ct_arena *arena, const ct_cel_compiled *compiled,
                                const ct_cel_trial *trial, int *kubernetes) {
    int later = CT_MIN(CT_MAX(*kubernetes, CT_KUBERNETES_NEWEST), CT_KUBERNETES_LAST_KNOWN);
    ct_cel_estimate newest = ct_cel_estimate_cost(arena, &compiled->checked, trial, later);
    if (*kubernetes < later) {
        ct_cel_estimate oldest =
            ct_cel_estimate_cost(arena, &compiled->checked, trial, *kubernetes);
        if (oldest.cost > newest.cost)
            return oldest;
    }
    *kubernetes = later;
    return newest;
}

uint64_t ct_cel_try(const ct_cel_rules *rules, const ct_cel_expression *expression,
                    const ct_cel_trial *trial) {
    const ct_cel_compiled *compiled = (const ct_cel_compiled *)expression;
    ct_arena *arena = rules->decls.arena;
    ct_arena earlier = *arena;
    uint64_t once = estimate(arena, compiled, trial, &(int){rules->decls.kubernetes}).cost;
    ct_arena_rewind(arena, &earlier);
    return ct_cel_times(once, expression->is_message ? 1 : cardinality(compiled, trial));
}

/* How to give the server a size for a value that it has none for. */
static const char *sizing_advice(ct_arena *arena, const ct_cel_checked *checked,
                                 const ct_cel_expr *expr) {
    for (const ct_cel_expr *step = expr; step->form == CT_EXPR_SELECT; step = step->operands[0]) {
        if (ct_cel_is_reserved(step->text) &&
            ct_cel_type_of(checked, step->operands[0])->kind == CT_CEL_OBJECT)
            return ct_arena_printf(arena, "write `__%.*s__` for `%.*s`", CT_FMT(step->text),
                                   CT_FMT(step->text));
        if (ct_cel_type_of(checked, step->operands[0])->kind == CT_CEL_MAP)
            return ct_arena_printf(arena, "write `['%s']` for that key of the map",
                                   ct_cel_excerpt(arena, step->text));
    }
    if (ct_cel_expr_calls(expr, "string"))
        return "leave out `string()`; from Kubernetes 1.30, a message can use `'%d'.format([n])`";
    if (ct_cel_expr_calls(expr, "orValue") || ct_cel_expr_calls(expr, "value"))
        return "test the field with `has()`, and then name it directly";
    return "rewrite it so that it works on fields of `self` directly";
}

static void price(ct_cel_rules *rules, ct_cel_compiled *compiled) {
    static const ct_cel_trial as_written = {0};
    ct_arena *arena = rules->decls.arena;
    ct_cel_expression *view = &compiled->view;
    view->priced_by = rules->decls.kubernetes;
    ct_cel_estimate result = estimate(arena, compiled, &as_written, &view->priced_by);
    compiled->sized = result.sized;
    view->once = result.cost;
    view->times = view->is_message ? 1 : cardinality(compiled, &as_written);
    view->cost = ct_cel_times(view->once, view->times);
    view->is_priced = !view->depends_on_values;
    rules->total = ct_cel_plus(rules->total, view->is_priced ? view->cost : 0);
    if (!result.unsized)
        return;
    view->unsized =
        ct_cel_excerpt(arena, ct_cel_expr_source(compiled->checked.program, result.unsized));
    view->sizing_advice = sizing_advice(arena, &compiled->checked, result.unsized);
}

/* Before 1.30 the server drops `optionalOldSelf`, and compiles the rule without it. */
static bool compiles_without_optional(ct_arena *arena, const ct_cel_compiled *compiled) {
    ct_cel_compiled *other = CT_COPY(arena, *compiled);
    ct_cel_check(arena, &other->checked, false, &other->view);
    return !ct_cel_is_refused(&other->view.outcome);
}

static void type_check(const compiler *c, const owner *o, ct_cel_compiled *compiled) {
    ct_arena *arena = c->rules->decls.arena;
    ct_cel_expression *view = &compiled->view;
    if (!o->self) {
        ct_cel_refuse(&view->outcome, arena, 0, "add a `type`, also to any items or values",
                      "%s has no type that CEL can use",
                      o->untyped == o->schema ? "its schema"
                                              : "a schema between it and a rule above");
        return;
    }
    compiled->checked = (ct_cel_checked){
        ct_cel_cache_parse(c->cache, arena, ct_node_string(view->node)), o->self, NULL};
    bool is_optional = ct_node_is_true(CT_GET(view->entry, "optionalOldSelf"));
    ct_cel_check(arena, &compiled->checked, is_optional, view);
    if (view->outcome.verdict != CT_CEL_COMPILES)
        return;
    ct_cel_check_literals(arena, &compiled->checked, &view->outcome);
    if (is_optional && !compiles_without_optional(arena, compiled))
        ct_cel_require(&view->outcome, 30, 0, CT_STR("optionalOldSelf"), NULL);
}

/* NULL if the entry has no such expression. */
static ct_cel_expression *compile(compiler *c, const owner *o, const ct_node *entry,
                                  bool is_message) {
    ct_cel_rules *rules = c->rules;
    const ct_node *node = is_message ? CT_GET(entry, "messageExpression") : CT_GET(entry, "rule");
    if (!ct_str_trim(ct_node_string(node)).len)
        return NULL;
    ct_cel_compiled *compiled = CT_NEW(rules->decls.arena, ct_cel_compiled);
    ct_cel_expression *view = &compiled->view;
    view->schema = o->schema;
    view->entry = entry;
    view->node = node;
    view->is_message = is_message;
    view->depends_on_values = o->depends_on_values;
    *c->tail = view;
    c->tail = &view->next;
    type_check(c, o, compiled);
    if (view->outcome.verdict == CT_CEL_COMPILES)
        price(rules, compiled);
    ct_cel_decl *own = ct_cel_declare(&rules->decls, o->schema->node, !o->schema->parent);
    if (view->outcome.verdict != CT_CEL_COMPILES && !own->exposed_by)
        own->exposed_by = view;
    rules->is_priced &= view->is_priced;
    return view;
}

static void note_passed(ct_cel_decl *decl, const ct_cel_expression *rule, bool goes_on) {
    if (goes_on && !decl->passed_by)
        decl->passed_by = rule;
}

/* Each node that a `fieldPath` leads to must stay, and those on the way must keep their fields. */
static void note_field_path(ct_cel_rules *rules, const ct_cel_expression *rule) {
    ct_str path = ct_node_string(CT_GET(rule->entry, "fieldPath"));
    for (const ct_node *node = rule->schema->node; node && path.len;) {
        node = ct_field_path_step(rules->decls.arena, node, &path, true);
        if (node)
            note_passed(ct_cel_declare(&rules->decls, node, false), rule, path.len > 0);
    }
}

/* Below a node with rules, the server takes each type from the one above, which must have one.
 * `*has_rules` says whether the node or one above it has rules. */
static ct_cel_decl *declare_self(ct_cel_decls *decls, const ct_schema *schema, owner *o,
                                 bool *has_rules) {
    ct_cel_decl *outer = schema->parent ? declare_self(decls, schema->parent, o, has_rules) : NULL;
    *has_rules |= ct_node_count(schema->validations) > 0;
    if (!*has_rules || o->untyped)
        return NULL;
    ct_cel_decl *decl =
        outer && schema->link == CT_LINK_PROPERTY ? ct_cel_decl_field(outer, schema->name) : NULL;
    decl = decl ? decl : ct_cel_declare(decls, schema->node, !schema->parent);
    o->untyped = decl->type ? NULL : schema;
    return decl->type ? decl : NULL;
}

const ct_cel_rules *ct_cel_compile(const ct_tree *tree, const ct_schema *root, int kubernetes,
                                   ct_cel_cache *cache) {
    ct_arena *arena = tree->arena;
    ct_cel_rules *rules =
        CT_COPY(arena, (ct_cel_rules){.decls = {.arena = arena, .kubernetes = kubernetes},
                                      .is_priced = true});
    compiler c = {rules, cache, &rules->first};
    ct_cel_actions actions = ct_cel_actions_find(tree, root);
    for (const ct_schema *schema = root; schema; schema = schema->next) {
        if (!schema->validations || schema->in_junctor)
            continue;
        owner o = {.schema = schema, .depends_on_values = ct_cel_actions_reach(&actions, schema)};
        rules->decls.owner = schema;
        o.self = declare_self(&rules->decls, schema, &o, &(bool){false});
        const ct_cel_expression **first = c.tail;
        const ct_node *entry = NULL;
        CT_EACH(entry, schema->validations) {
            const ct_cel_expression *rule = compile(&c, &o, entry, false);
            compile(&c, &o, entry, true);
            if (rule)
                note_field_path(rules, rule);
        }
        *ct_table_put(&rules->by_owner, arena, ct_node_address(&schema->node)) = (void *)*first;
    }
    return rules;
}

const ct_cel_expression *ct_cel_rules_of(const ct_cel_rules *rules, const ct_schema *schema) {
    return ct_table_get(&rules->by_owner, ct_node_address(&schema->node));
}
