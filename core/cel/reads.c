#include "cel/reads.h"

#include "cel/names.h"
#include "cel/rules.h"
#include "manifest/emit.h"
#include "schema/path.h"

typedef struct reader {
    ct_arena *arena;
    const ct_cel_compiled *compiled;
    const ct_cel_read **tail;
} reader;

/* An expression, with those around it. */
typedef struct nest {
    const ct_cel_expr *expr;
    const struct nest *outer;
} nest;

static bool is_within(const ct_node *node, const ct_node *outer) {
    while (node && node != outer)
        node = node->parent;
    return node != NULL;
}

/* The property that holds the node, or else the first child to try. */
static const ct_schema *child_toward(const ct_schema *schema, const ct_node *node) {
    while (node && node->parent != schema->properties)
        node = node->parent;
    return node && schema->properties ? ct_schema_child_named(schema, ct_node_key(node))
                                      : schema->first_child;
}

/* The field that a selection names; NULL if it is the key of a map, or the server adds it. */
static const ct_schema *field_of(const reader *r, const ct_cel_expr *expr) {
    const ct_cel_type *type = ct_cel_type_of(&r->compiled->checked, expr->operands[0]);
    if (type->kind != CT_CEL_OBJECT)
        return NULL;
    const ct_node *node = ct_node_get(type->decl->properties, expr->text);
    node = node ? node : ct_node_get(type->decl->properties, ct_cel_unescape(r->arena, expr->text));
    const ct_schema *schema = node ? r->compiled->view.schema : NULL;
    while (schema && schema->node != node)
        schema = is_within(node, schema->node) ? child_toward(schema, node) : schema->next_sibling;
    return schema;
}

/* Whether `test` surely gives `outcome` when the selection `read` finds no field. */
static bool gives_without(const reader *r, const ct_cel_expr *test, bool outcome,
                          const ct_cel_expr *read) {
    const ct_cel_program *program = r->compiled->checked.program;
    if (test->form == CT_EXPR_HAS)
        return !outcome && ct_str_equal(test->text, read->text) &&
               ct_str_equal(ct_cel_expr_source(program, test->operands[0]),
                            ct_cel_expr_source(program, read->operands[0]));
    if (test->form != CT_EXPR_LOGIC)
        return ct_cel_expr_calls(test, "!") && gives_without(r, test->operands[0], !outcome, read);
    bool one_is_enough = test->is_or == outcome;
    for (uint32_t i = 0; i < test->count; i++)
        if (gives_without(r, test->operands[i], outcome, read) == one_is_enough)
            return one_is_enough;
    return !one_is_enough;
}

/* `&&` and `||` overlook an error on either side of an operand that settles them. */
static bool is_guarded(const reader *r, const nest *read) {
    for (const nest *at = read; at->outer; at = at->outer) {
        const ct_cel_expr *outer = at->outer->expr;
        if (outer->form == CT_EXPR_LOGIC && gives_without(r, outer, outer->is_or, read->expr))
            return true;
        if (ct_cel_expr_calls(outer, "?:") && at->expr != outer->operands[0] &&
            gives_without(r, outer->operands[0], at->expr != outer->operands[1], read->expr))
            return true;
    }
    return false;
}

static const char *constant_beside(const reader *r, const nest *read) {
    const ct_cel_expr *call = read->outer ? read->outer->expr : NULL;
    if (!call || call->form != CT_EXPR_CALL || call->count != 2)
        return NULL;
    const ct_cel_expr *other = call->operands[call->operands[0] == read->expr];
    other = other->form == CT_EXPR_LIST && other->count ? other->operands[0] : other;
    if (other->form != CT_EXPR_LITERAL ||
        other->kind != ct_cel_type_of(&r->compiled->checked, read->expr)->kind)
        return NULL;
    if (other->kind == CT_CEL_INT)
        return ct_arena_printf(r->arena, "%lld", (long long)other->integer);
    if (other->kind != CT_CEL_STRING)
        return NULL;
    ct_buf json = {0};
    ct_json_add_string(&json, other->text, CT_JSON_PORTABLE);
    return ct_buf_finish(&json, r->arena).ptr;
}

static void walk(reader *r, const nest *at) {
    const ct_cel_expr *expr = at->expr;
    for (uint32_t i = 0; i < expr->count; i++)
        walk(r, &(nest){expr->operands[i], at});
    bool is_selection = expr->form >= CT_EXPR_SELECT && expr->form <= CT_EXPR_HAS;
    const ct_schema *field = is_selection ? field_of(r, expr) : NULL;
    if (!field)
        return;
    ct_cel_read *read =
        CT_COPY(r->arena, (ct_cel_read){NULL, field, constant_beside(r, at),
                                        expr->form != CT_EXPR_SELECT || is_guarded(r, at)});
    *r->tail = read;
    r->tail = &read->next;
}

const ct_cel_read *ct_cel_reads(ct_arena *arena, const ct_cel_expression *expression) {
    const ct_cel_read *first = NULL;
    reader r = {arena, (const ct_cel_compiled *)expression, &first};
    if (expression->outcome.verdict == CT_CEL_COMPILES)
        walk(&r, &(nest){r.compiled->checked.program->root, NULL});
    return first;
}
