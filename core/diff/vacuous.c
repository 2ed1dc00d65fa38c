#include "diff/vacuous.h"

#include "cel/names.h"
#include "cel/parser.h"
#include "diff/classifier.h"

/* What is known where an expression stands: a variable's schema, or a field that is set. */
typedef struct fact {
    const struct fact *outer;
    ct_str variable;
    const ct_schema_pair *schema; /* NULL if the variable's is not known */
    const ct_cel_expr *is_set;    /* a `has`, or NULL */
} fact;

static bool is_selection(const ct_cel_expr *expr) {
    return expr->form == CT_EXPR_SELECT || expr->form == CT_EXPR_HAS;
}

static bool is_same_path(const ct_cel_expr *a, const ct_cel_expr *b) {
    if (is_selection(a) && is_selection(b))
        return ct_str_equal(a->text, b->text) && is_same_path(a->operands[0], b->operands[0]);
    return a->form == CT_EXPR_NAME && b->form == CT_EXPR_NAME && ct_str_equal(a->text, b->text);
}

static bool is_known_set(const fact *facts, const ct_cel_expr *path) {
    const ct_cel_expr *root = path;
    while (is_selection(root))
        root = root->operands[0];
    /* Beyond the variable's own loop, its name means another. */
    for (; facts && !ct_str_equal(facts->variable, root->text); facts = facts->outer)
        if (facts->is_set && is_same_path(facts->is_set, path))
            return true;
    return false;
}

static const ct_schema_pair *property_of(ct_arena *arena, const ct_schema_pair *owner,
                                         ct_str name) {
    ct_schema_pair *field = CT_NEW(arena, ct_schema_pair);
    *field = ct_pair_property(owner, ct_cel_unescape(arena, name));
    return field;
}

/* The schema of a value that is sure to be there, so that reading it is no error; or NULL. */
static const ct_schema_pair *present_value(ct_arena *arena, const fact *facts,
                                           const ct_cel_expr *expr) {
    if (expr->form == CT_EXPR_NAME) {
        while (facts && !ct_str_equal(facts->variable, expr->text))
            facts = facts->outer;
        return facts ? facts->schema : NULL;
    }
    const ct_schema_pair *owner =
        expr->form == CT_EXPR_SELECT ? present_value(arena, facts, expr->operands[0]) : NULL;
    const ct_schema_pair *field = owner ? property_of(arena, owner, expr->text) : NULL;
    if (!field || !field->before || !field->after || CT_EFFECTIVE(field->before, "nullable"))
        return NULL;
    bool is_required =
        ct_node_has_item(CT_KEYWORD(owner->before, REQUIRED), ct_node_key(field->before));
    return is_required || CT_EFFECTIVE(field->after, "default") || is_known_set(facts, expr) ? field
                                                                                             : NULL;
}

static ct_answer evaluate_has(ct_arena *arena, const fact *facts, const ct_cel_expr *expr) {
    const ct_schema_pair *owner = present_value(arena, facts, expr->operands[0]);
    if (!owner || ct_pair_preserves_unknown(owner, false) || CT_KEYWORD(owner->before, ADDITIONAL))
        return CT_UNSURE;
    for (const ct_schema_pair *above = owner; above; above = above->parent)
        if (above->is_property && ct_str_is(ct_node_key(above->before), "metadata"))
            return CT_UNSURE;
    const ct_schema_pair *field = property_of(arena, owner, expr->text);
    bool is_new = !field->before && field->after && !ct_is_resource_field(expr->text);
    return is_new && !CT_EFFECTIVE(field->after, "default") ? CT_NO : CT_UNSURE;
}

static ct_answer negate(ct_answer answer) {
    return (ct_answer)(CT_YES - answer);
}

/* Adds what follows if the expression has this value. */
static const fact *assume(ct_arena *arena, const fact *facts, const ct_cel_expr *expr, bool value) {
    if (ct_cel_expr_calls(expr, "!"))
        return assume(arena, facts, expr->operands[0], !value);
    if (expr->form != CT_EXPR_HAS || !value || !present_value(arena, facts, expr->operands[0]))
        return facts;
    return CT_COPY(arena, (fact){.outer = facts, .is_set = expr});
}

static ct_answer evaluate(ct_arena *arena, const fact *facts, const ct_cel_expr *expr);

/* One operand can settle the run, whatever errors the others give. So each may be taken as if none
 * before it has done so. */
static ct_answer evaluate_logic(ct_arena *arena, const fact *facts, const ct_cel_expr *expr) {
    ct_answer settles = expr->is_or ? CT_YES : CT_NO;
    ct_answer answer = negate(settles);
    for (size_t i = 0; i < expr->count; i++) {
        ct_answer operand = evaluate(arena, facts, expr->operands[i]);
        if (operand == settles)
            return settles;
        answer = operand == CT_UNSURE ? CT_UNSURE : answer;
        facts = assume(arena, facts, expr->operands[i], !expr->is_or);
    }
    return answer;
}

static ct_answer evaluate_choice(ct_arena *arena, const fact *facts, const ct_cel_expr *expr) {
    const ct_cel_expr *condition = expr->operands[0];
    ct_answer choice = evaluate(arena, facts, condition);
    if (choice != CT_UNSURE)
        return evaluate(arena, facts, expr->operands[choice == CT_YES ? 1 : 2]);
    const fact *if_true = assume(arena, facts, condition, true);
    const fact *if_false = assume(arena, facts, condition, false);
    /* Any other condition may be an error. */
    if (if_true == if_false)
        return CT_UNSURE;
    ct_answer answer = evaluate(arena, if_true, expr->operands[1]);
    return answer == evaluate(arena, if_false, expr->operands[2]) ? answer : CT_UNSURE;
}

/* `all` and `exists` over a list: the answer for no items stands, if no item can change it. */
static ct_answer evaluate_quantifier(ct_arena *arena, const fact *facts, const ct_cel_expr *loop) {
    const ct_cel_expr *step = loop->operands[CT_LOOP_STEP];
    const ct_schema_pair *list = present_value(arena, facts, loop->operands[CT_LOOP_RANGE]);
    if (step->form != CT_EXPR_LOGIC || loop->second.len || !list)
        return CT_UNSURE;
    ct_schema_pair items = ct_pair_items(list);
    if (!items.before || !items.after || CT_EFFECTIVE(items.before, "nullable"))
        return CT_UNSURE;
    ct_answer of_none = step->is_or ? CT_NO : CT_YES;
    fact item = {facts, loop->text, &items, NULL};
    return evaluate(arena, &item, step->operands[1]) == of_none ? of_none : CT_UNSURE;
}

/* CT_UNSURE also stands for an error, and for any value that is no boolean. */
static ct_answer evaluate(ct_arena *arena, const fact *facts, const ct_cel_expr *expr) {
    if (expr->form == CT_EXPR_LITERAL && expr->kind == CT_CEL_BOOL)
        return expr->integer ? CT_YES : CT_NO;
    if (expr->form == CT_EXPR_HAS)
        return evaluate_has(arena, facts, expr);
    if (expr->form == CT_EXPR_LOGIC)
        return evaluate_logic(arena, facts, expr);
    if (expr->form == CT_EXPR_LOOP)
        return evaluate_quantifier(arena, facts, expr);
    if (ct_cel_expr_calls(expr, "!"))
        return negate(evaluate(arena, facts, expr->operands[0]));
    if (ct_cel_expr_calls(expr, "?:"))
        return evaluate_choice(arena, facts, expr);
    if (!ct_cel_expr_calls(expr, "==") && !ct_cel_expr_calls(expr, "!="))
        return CT_UNSURE;
    ct_answer left = evaluate(arena, facts, expr->operands[0]);
    ct_answer right = evaluate(arena, facts, expr->operands[1]);
    if (left == CT_UNSURE || right == CT_UNSURE)
        return CT_UNSURE;
    return (left == right) == ct_cel_expr_calls(expr, "==") ? CT_YES : CT_NO;
}

bool ct_rule_is_vacuous(ct_arena *arena, const ct_schema_pair *at, const ct_node *rule) {
    const ct_cel_program *program = ct_cel_parse(arena, ct_node_string(CT_GET(rule, "rule")));
    fact old_self = {.variable = CT_STR("oldSelf"),
                     .schema = ct_node_is_true(CT_GET(rule, "optionalOldSelf")) ? NULL : at};
    fact self = {&old_self, CT_STR("self"), at, NULL};
    return program->root && evaluate(arena, &self, program->root) == CT_YES;
}
