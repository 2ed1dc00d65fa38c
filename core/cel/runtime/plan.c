#include "cel/runtime/plan.h"

#include "cel/conversions.h"
#include "cel/runtime/collections.h"

/* optMap() uses its receiver twice, so a plan can be far larger than its expression. */
enum { MOST_STEPS = 200000 };
enum { LIST_COST = 10, MAP_COST = 30, MESSAGE_COST = 40 };

typedef struct variable {
    ct_str name;
    uint32_t slot;
    const struct variable *outer;
} variable;

typedef struct planner {
    ct_arena *keep;
    const ct_cel_checked *checked;
    ct_cel_plan *plan;
} planner;

static ct_cel_step plan(planner *p, const ct_cel_expr *expr, const variable *scope);

static const ct_cel_binding *binding_of(ct_str name) {
    static const ct_cel_binding *const tables[] = {
        ct_cel_operators,         ct_cel_string_functions,   ct_cel_text_formatting,
        ct_cel_list_functions,    ct_cel_time_functions,     ct_cel_url_functions,
        ct_cel_address_functions, ct_cel_quantity_functions, ct_cel_semver_functions,
        ct_cel_named_formats,     ct_cel_list_makers};
    for (size_t i = 0; i < CT_LENGTH(tables); i++)
        for (const ct_cel_binding *each = tables[i]; each->name; each++)
            if (each->name[0] == name.ptr[0] && ct_str_is(name, each->name))
                return each;
    return NULL;
}

static ct_cel_step constant(ct_cel_value value) {
    return (ct_cel_step){.operation = CT_STEP_CONSTANT, .constant = value};
}

static ct_cel_step new_step(planner *p, ct_cel_operation operation, size_t count) {
    return (ct_cel_step){.operation = (uint8_t)operation,
                         .count = (uint32_t)count,
                         .operands = CT_NEW_ARRAY(p->keep, ct_cel_step, count)};
}

static ct_cel_step with_operands(planner *p, ct_cel_operation operation, const ct_cel_expr *expr,
                                 const variable *scope) {
    ct_cel_step step = new_step(p, operation, expr->count);
    for (size_t i = 0; i < expr->count; i++) {
        step.operands[i] = plan(p, expr->operands[i], scope);
        step.operands[i].is_optional_entry = expr->operands[i]->is_optional;
    }
    return step;
}

/* The server works out lists, maps and conversions of constants beforehand, at no cost. */
static ct_cel_step folded(planner *p, ct_cel_step step) {
    for (size_t i = 0; i < step.count; i++)
        if (step.operands[i].operation != CT_STEP_CONSTANT)
            return step;
    ct_cel_run run = {.matcher = &(ct_matcher){p->keep, NULL, INT32_MAX},
                      .bytes_left = INT32_MAX,
                      .cost_limit = UINT64_MAX};
    ct_cel_plan alone = {step, .slots = CT_CEL_FIRST_LOCAL};
    const ct_cel_value none = ct_cel_none();
    ct_cel_value result;
    ct_cel_evaluate(&run, &alone, &none, &none, &result);
    return constant(result);
}

/* The server plans a name with its selections as one "attribute", which costs 1. As a branch of a
 * conditional or as an index it is only resolved, which costs nothing. */
static void resolve_only(ct_cel_step *step) {
    if (step->operation == CT_STEP_LOOK_UP && step->is_test)
        return;
    while (step->operation == CT_STEP_LOOK_UP && ct_cel_is_attribute(step->operands))
        step = step->operands;
    if (ct_cel_is_attribute(step))
        step->cost = 0;
}

static ct_cel_step finish_look_up(planner *p, ct_cel_step step, bool is_optional, bool is_test) {
    const ct_cel_step *key = &step.operands[1];
    if (key->operation == CT_STEP_CONSTANT && key->constant.kind == CT_CEL_STRING)
        step.field = ct_cel_field_named(p->keep, key->constant.text);
    p->plan->fields |= step.field.len ? ct_cel_field_bits(step.field) : 0;
    step.is_optional = is_optional;
    step.is_test = is_test;
    step.cost = !ct_cel_is_attribute(step.operands);
    resolve_only(&step.operands[1]);
    return step;
}

static ct_cel_step plan_selection(planner *p, const ct_cel_expr *expr, const variable *scope) {
    ct_cel_step step = new_step(p, CT_STEP_LOOK_UP, 2);
    step.operands[0] = plan(p, expr->operands[0], scope);
    step.operands[1] = constant(ct_cel_string(ct_str_copy(p->keep, expr->text)));
    return finish_look_up(p, step, expr->form == CT_EXPR_OPTIONAL_SELECT,
                          expr->form == CT_EXPR_HAS);
}

static ct_cel_step plan_name(const ct_cel_expr *expr, const variable *scope) {
    while (scope && !ct_str_equal(scope->name, expr->text))
        scope = scope->outer;
    if (scope)
        return (ct_cel_step){.operation = CT_STEP_VARIABLE, .cost = 1, .slot = scope->slot};
    return constant(
        ct_cel_whole(CT_CEL_TYPE, ct_cel_type_named(expr->text, &(int){0})->of[0]->kind));
}

/* The kinds of the values that have the type, whatever they hold; a bit for each. */
static uint32_t kinds_of(const ct_cel_type *type) {
    if (type->kind == CT_CEL_DYN || type->kind == CT_CEL_VARIABLE)
        return (1U << CT_CEL_ERROR) - 1;
    return type->kind == CT_CEL_LIST && !type->has_variable ? 0 : 1U << type->kind;
}

static ct_cel_step plan_function(planner *p, const ct_cel_expr *expr, ct_cel_step step) {
    const ct_cel_function *function = expr->function;
    uint32_t fitting = p->checked->nodes[expr->id].overloads;
    ct_cel_pricing pricing = function->overloads[__builtin_ctz(fitting)].pricing;
    /* Most prices go by the overload, which the server knows only if just one fits. */
    bool is_known = !(fitting & (fitting - 1));
    step.function = function;
    step.binding = binding_of(function->name);
    step.pricing = (uint8_t)(is_known || pricing == CT_PRICE_SEARCH ? pricing : CT_PRICE_UNIT);
    step.is_priced = true;
    bool is_matching = pricing == CT_PRICE_MATCHES || pricing == CT_PRICE_FIND;
    step.stops_at_error =
        step.count > 2 || (is_matching && step.operands[1].operation == CT_STEP_CONSTANT);
    /* An operator goes by the values that it gets, whatever their types were taken to be. */
    step.is_operator = !ct_is_word(function->name.ptr[0]);
    step.overloads = fitting;
    step.expected = (uint8_t)__builtin_ctz(fitting);
    for (size_t i = 0; i < step.count; i++)
        step.operands[i].fitting_kinds = kinds_of(function->overloads[step.expected].operands[i]);
    for (size_t i = 0; step.is_operator && i < function->count; i++) {
        const ct_cel_type *const *operands = function->overloads[i].operands;
        step.overloads |= (uint32_t)(operands[step.count - 1] && !operands[step.count]) << i;
    }
    if (is_known && pricing == CT_PRICE_IN_LIST && step.operands[1].operation == CT_STEP_CONSTANT &&
        step.operands[1].constant.kind == CT_CEL_LIST) {
        ct_cel_value list = step.operands[1].constant;
        if (!list.count)
            return constant(ct_cel_bool(false));
        /* The server makes a hash set of plain constants. */
        step.is_priced = false;
        for (size_t i = 0; i < list.count; i++)
            step.is_priced |= !ct_cel_is_plain(list.items[i]);
        if (!step.is_priced)
            step.binding = binding_of(CT_STR("@in_constants"));
    }
    return ct_cel_is_conversion(expr) || ct_cel_expr_calls(expr, "type") ? folded(p, step) : step;
}

static bool may_hold_object(const ct_cel_type *type) {
    return type && (type->kind == CT_CEL_OBJECT || type->kind == CT_CEL_DYN ||
                    type->kind == CT_CEL_VARIABLE || may_hold_object(type->of[0]) ||
                    may_hold_object(type->of[1]));
}

/* Whether a call or a loop may see fields that the rule does not name. To index a list, to count it
 * or to add to a loop's result shows nothing of its items. */
static bool sees_whole_object(const planner *p, const ct_cel_expr *expr) {
    if (!expr->count)
        return false;
    const ct_cel_expr *first = expr->operands[0];
    bool is_of_list = ct_cel_type_of(p->checked, first)->kind == CT_CEL_LIST;
    if (expr->form == CT_EXPR_LOOP)
        return !is_of_list && may_hold_object(ct_cel_type_of(p->checked, first));
    if (is_of_list &&
        (ct_cel_expr_calls(expr, "[]") || ct_cel_expr_calls(expr, "size") ||
         (first->form == CT_EXPR_NAME && ct_str_equal(first->text, CT_CEL_ACCUMULATOR))))
        return false;
    bool sees = false;
    for (size_t i = 0; i < expr->count; i++)
        sees |= may_hold_object(ct_cel_type_of(p->checked, expr->operands[i]));
    return sees && !ct_cel_expr_calls(expr, "?:");
}

static ct_cel_step plan_call(planner *p, const ct_cel_expr *expr, const variable *scope) {
    ct_cel_step step = with_operands(p, CT_STEP_CALL, expr, scope);
    ct_str name = expr->function->name;
    if (name.ptr[0] == '[') {
        step.operation = CT_STEP_LOOK_UP;
        return finish_look_up(p, step, ct_str_is(name, "[?]"), false);
    }
    /* A loop reads its condition so anyway, and only the cost of the call remains. */
    if (ct_str_is(name, "@not_false")) {
        step.operands->cost++;
        return *step.operands;
    }
    if (ct_str_is(name, "?:")) {
        step.operation = CT_STEP_CHOOSE;
        resolve_only(&step.operands[1]);
        resolve_only(&step.operands[2]);
    } else if (ct_str_is(name, "or")) {
        step.operation = CT_STEP_OR_OPTIONAL;
    } else if (ct_str_is(name, "orValue")) {
        step.operation = CT_STEP_OR_VALUE;
    }
    return step.operation == CT_STEP_CALL ? plan_function(p, expr, step) : step;
}

static variable declare(planner *p, ct_str name, const variable *outer) {
    p->plan->slots = CT_MAX(p->plan->slots, (size_t)outer->slot + 2);
    return (variable){name, outer->slot + 1, outer};
}

static ct_cel_step plan_loop(planner *p, const ct_cel_expr *loop, const variable *scope) {
    variable accumulator = declare(p, CT_CEL_ACCUMULATOR, scope);
    variable first = declare(p, loop->text, &accumulator);
    variable second = declare(p, loop->second, &first);
    const variable *scopes[] = {[CT_LOOP_RANGE] = scope,
                                [CT_LOOP_INITIAL] = scope,
                                [CT_LOOP_CONDITION] = &second,
                                [CT_LOOP_STEP] = &second,
                                [CT_LOOP_RESULT] = &accumulator};
    ct_cel_step step = new_step(p, CT_STEP_LOOP, CT_LENGTH(scopes));
    for (size_t i = 0; i < CT_LENGTH(scopes); i++)
        step.operands[i] = plan(p, loop->operands[i], scopes[i]);
    step.slot = accumulator.slot;
    step.has_two_variables = loop->second.len > 0;
    return step;
}

static ct_cel_step plan_binding(planner *p, const ct_cel_expr *expr, const variable *scope) {
    variable bound = declare(p, expr->text, scope);
    ct_cel_step step = new_step(p, CT_STEP_BIND, 2);
    step.operands[0] = plan(p, expr->operands[0], scope);
    step.operands[1] = plan(p, expr->operands[1], &bound);
    step.slot = bound.slot;
    return step;
}

static ct_cel_step plan_message(planner *p, const ct_cel_expr *expr, const variable *scope) {
    ct_cel_step step = with_operands(p, CT_STEP_MESSAGE, expr, scope);
    step.cost = MESSAGE_COST;
    step.message = expr->message;
    step.fields =
        memcpy(CT_NEW_ARRAY(p->keep, uint8_t, expr->count + 1), expr->fields, expr->count);
    return step;
}

static ct_cel_step plan(planner *p, const ct_cel_expr *expr, const variable *scope) {
    if ((expr->form == CT_EXPR_CALL || expr->form == CT_EXPR_LOOP ||
         expr->form == CT_EXPR_MESSAGE) &&
        sees_whole_object(p, expr))
        p->plan->fields = UINT64_MAX;
    switch (expr->form) {
    case CT_EXPR_LITERAL: {
        ct_cel_value value = ct_cel_literal(expr);
        return constant(ct_cel_is_text(value)
                            ? ct_cel_text(value.kind, ct_str_copy(p->keep, value.text))
                            : value);
    }
    case CT_EXPR_NAME:
        return plan_name(expr, scope);
    case CT_EXPR_SELECT:
    case CT_EXPR_OPTIONAL_SELECT:
    case CT_EXPR_HAS:
        return plan_selection(p, expr, scope);
    case CT_EXPR_LOGIC:
        return with_operands(p, expr->is_or ? CT_STEP_OR : CT_STEP_AND, expr, scope);
    case CT_EXPR_CALL:
        return plan_call(p, expr, scope);
    case CT_EXPR_LIST:
    case CT_EXPR_MAP: {
        bool is_list = expr->form == CT_EXPR_LIST;
        ct_cel_step step = with_operands(p, is_list ? CT_STEP_LIST : CT_STEP_MAP, expr, scope);
        step.cost = is_list ? LIST_COST : MAP_COST;
        return folded(p, step);
    }
    case CT_EXPR_LOOP:
        return plan_loop(p, expr, scope);
    case CT_EXPR_BIND:
        return plan_binding(p, expr, scope);
    default:
        return plan_message(p, expr, scope);
    }
}

const ct_cel_plan *ct_cel_plan_make(ct_arena *keep, const ct_cel_checked *checked) {
    if (checked->program->root->weight > MOST_STEPS)
        return NULL;
    planner p = {keep, checked, CT_COPY(keep, (ct_cel_plan){.slots = CT_CEL_FIRST_LOCAL})};
    variable self = {CT_STR("self"), CT_CEL_SELF, NULL};
    variable old_self = {CT_STR("oldSelf"), CT_CEL_OLD_SELF, &self};
    p.plan->root = plan(&p, checked->program->root, &old_self);
    return p.plan;
}
