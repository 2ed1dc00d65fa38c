/* What cannot be typed counts as dyn, which agrees with everything, so one mistake causes no more.
 */
#include "cel/checker.h"

#include "cel/complaints.h"
#include "cel/names.h"
#include "cel/unify.h"

#include <limits.h>

#define BUILDS_MESSAGE "it builds a protobuf message"

typedef struct variable {
    ct_str name;
    const ct_cel_type *type;
    const struct variable *outer;
} variable;

typedef struct checker {
    ct_cel_checked *checked;
    ct_cel_expression *expression;
    ct_cel_complainer complainer;
    ct_cel_unifier unifier;
    const variable *scope;
    const ct_cel_expr *made_dynamic; /* the operand of the latest dyn() */
} checker;

static const ct_cel_type *check(checker *c, const ct_cel_expr *expr);

static const ct_cel_type *new_type(checker *c, ct_cel_kind kind, const ct_cel_type *first,
                                   const ct_cel_type *second) {
    return ct_cel_type_new(c->unifier.arena, kind, first, second);
}

static bool agree(checker *c, const ct_cel_type *a, const ct_cel_type *b) {
    return ct_cel_unify(&c->unifier, &a, &b, 1);
}

static const ct_cel_type *resolve(checker *c, const ct_cel_type *type) {
    return ct_cel_resolve(&c->unifier, type, false);
}

static const variable *find_variable(const checker *c, ct_str name) {
    const variable *found = c->scope;
    while (found && !ct_str_equal(found->name, name))
        found = found->outer;
    return found;
}

static const ct_cel_type *check_name(checker *c, const ct_cel_expr *expr) {
    c->expression->uses_old_self |= ct_str_is(expr->text, "oldSelf");
    const variable *found = find_variable(c, expr->text);
    if (found)
        return found->type;
    int since = 0;
    const ct_cel_type *type = ct_cel_type_named(expr->text, &since);
    if (type) {
        ct_cel_require(&c->expression->outcome, since, expr->start, expr->text, NULL);
        return type;
    }
    ct_strvec known = {0};
    for (const variable *each = c->scope; each; each = each->outer)
        CT_PUSH(c->unifier.arena, known, ct_arena_copy(c->unifier.arena, each->name));
    ct_cel_complain_of_name(&c->complainer, expr, known);
    return CT_CEL(DYN);
}

static const ct_cel_type *field_type(checker *c, const ct_cel_expr *expr, ct_cel_decl *object) {
    ct_arena *arena = c->unifier.arena;
    bool is_reserved = ct_cel_is_reserved(expr->text);
    ct_str name = is_reserved ? expr->text : ct_cel_unescape(arena, expr->text);
    ct_cel_decl *field =
        name.len && ct_cel_is_name(expr->text) ? ct_cel_decl_field(object, name) : NULL;
    if (!field)
        ct_cel_complain_of_field(&c->complainer, expr, object);
    else if (is_reserved)
        ct_cel_require(&c->expression->outcome, 32, expr->at, name,
                       ct_arena_printf(arena, "write `__%.*s__`", CT_FMT(name)));
    return field ? field->type : CT_CEL(DYN);
}

static const ct_cel_type *check_selection(checker *c, const ct_cel_expr *expr) {
    const ct_cel_type *operand = resolve(c, check(c, expr->operands[0]));
    bool is_optional = operand->kind == CT_CEL_OPTIONAL;
    operand = is_optional ? operand->of[0] : operand;
    ct_cel_note_read(&c->unifier, operand);
    const ct_cel_type *type = CT_CEL(DYN);
    if (operand->kind == CT_CEL_OBJECT)
        type = field_type(c, expr, operand->decl);
    else if (operand->kind == CT_CEL_MAP)
        type = operand->of[1];
    else if (operand->kind == CT_CEL_VARIABLE)
        agree(c, CT_CEL(DYN), operand);
    else if (operand->kind != CT_CEL_DYN)
        ct_cel_complain_of_type(&c->complainer, expr->operands[0], operand, "an object or a map");
    if (expr->form == CT_EXPR_HAS)
        return CT_CEL(BOOL);
    if (is_optional || expr->form == CT_EXPR_OPTIONAL_SELECT)
        return new_type(c, CT_CEL_OPTIONAL, type, NULL);
    return type;
}

static void require(checker *c, const ct_cel_expr *expr, const ct_cel_type *wanted) {
    const ct_cel_type *type = check(c, expr);
    if (!agree(c, type, wanted))
        ct_cel_complain_of_type(&c->complainer, expr, resolve(c, type),
                                ct_arena_printf(c->unifier.arena, "%s %s",
                                                wanted->kind == CT_CEL_INT ? "an" : "a",
                                                ct_cel_type_show(c->unifier.arena, wanted)));
}

static bool is_wrapper(const ct_cel_expr *expr) {
    return expr->form == CT_EXPR_MESSAGE && expr->message->type->kind >= CT_CEL_BOOL &&
           expr->message->type->kind <= CT_CEL_BYTES;
}

static const ct_cel_type *check_message(checker *c, const ct_cel_expr *expr) {
    for (size_t i = 0; i < expr->count; i++)
        require(c, expr->operands[i], expr->message->fields[expr->fields[i]].type);
    c->unifier.has_wrapper |= is_wrapper(expr);
    /* The type of Any is only nearly dyn. */
    if (!expr->message->fields[0].name && expr != c->made_dynamic)
        ct_cel_give_up(&c->expression->outcome, expr->start, NULL, BUILDS_MESSAGE);
    return expr->message->type;
}

/* The overload's result, or NULL if it does not fit. */
static const ct_cel_type *try_overload(checker *c, const ct_cel_overload *overload,
                                       const ct_cel_expr *call, const ct_cel_type *const *given) {
    size_t count = call->count;
    if (overload->is_method != call->is_method || count > CT_CEL_MOST_OPERANDS ||
        overload->operands[count] || (count && !overload->operands[count - 1]) ||
        (overload->until && overload->until <= c->complainer.kubernetes))
        return NULL;
    const ct_cel_type *fresh[2] = {0};
    const ct_cel_type *wanted[CT_CEL_MOST_OPERANDS];
    for (size_t i = 0; i < count; i++)
        wanted[i] = ct_cel_instantiate(&c->unifier, overload->operands[i], fresh);
    if (!ct_cel_unify(&c->unifier, given, wanted, count))
        return NULL;
    return resolve(c, ct_cel_instantiate(&c->unifier, overload->result, fresh));
}

static void note_comparison(checker *c, const ct_cel_expr *call, const ct_cel_type *const *given) {
    ct_cel_pricing pricing = call->function->overloads[0].pricing;
    bool is_equality = pricing == CT_PRICE_EQUALS || pricing == CT_PRICE_COMPARE;
    bool is_search = pricing == CT_PRICE_IN_LIST || pricing == CT_PRICE_SEARCH ||
                     pricing == CT_PRICE_SETS || pricing == CT_PRICE_SETS_TWICE;
    if (pricing == CT_PRICE_DISTINCT)
        ct_cel_note_compared(&c->unifier, given[0]);
    if (call->count != 2 || !(is_equality || is_search) || given[0]->kind == CT_CEL_NULL ||
        given[1]->kind == CT_CEL_NULL)
        return;
    ct_cel_note_compared(&c->unifier, given[0]);
    /* `in` looks only at a map's keys. */
    if (pricing != CT_PRICE_IN_LIST || given[1]->kind != CT_CEL_MAP)
        ct_cel_note_compared(&c->unifier, given[1]);
}

static const ct_cel_type *check_call(checker *c, const ct_cel_expr *call) {
    const ct_cel_type *given[CT_CEL_MOST_OPERANDS] = {0};
    if (call->count == 1 && ct_cel_expr_calls(call, "dyn"))
        c->made_dynamic = call->operands[0];
    /* The receiver comes last, which matters to what an empty list is taken to hold. */
    for (size_t turn = 0; turn < call->count; turn++) {
        size_t i = (turn + call->is_method) % call->count;
        const ct_cel_type *type = check(c, call->operands[i]);
        if (i < CT_CEL_MOST_OPERANDS)
            given[i] = type;
    }
    /* A wrapper has the type of its value, but may also be compared with null. */
    for (size_t i = 0; call->count == 2 && i < 2; i++)
        if (given[1 - i]->kind == CT_CEL_NULL && is_wrapper(call->operands[i]) &&
            (ct_cel_expr_calls(call, "==") || ct_cel_expr_calls(call, "!=")))
            given[i] = given[1 - i];
    const ct_cel_function *function = call->function;
    const ct_cel_type *result = NULL;
    uint32_t fitting = 0;
    int since = INT_MAX;
    for (size_t i = 0; i < function->count; i++) {
        const ct_cel_type *type = try_overload(c, &function->overloads[i], call, given);
        if (!type)
            continue;
        result = !result || ct_cel_type_equal(result, type) ? type : CT_CEL(DYN);
        fitting |= 1U << i;
        since = function->overloads[i].since < since ? function->overloads[i].since : since;
    }
    c->checked->nodes[call->id].overloads = fitting;
    if (result) {
        note_comparison(c, call, given);
        bool is_operator = !ct_is_word(function->name.ptr[0]);
        ct_cel_require(&c->expression->outcome, since, call->at,
                       is_operator ? ct_cel_expr_source(c->checked->program, call) : function->name,
                       NULL);
        return result;
    }
    for (size_t i = 0; i < CT_CEL_MOST_OPERANDS; i++)
        given[i] = resolve(c, given[i]);
    ct_cel_complain_of_call(&c->complainer, call, given);
    return CT_CEL(DYN);
}

/* The type that every `stride`th operand from `first` on can be taken as. */
static const ct_cel_type *common_type(checker *c, const ct_cel_expr *expr, size_t first,
                                      size_t stride) {
    const ct_cel_type *common = NULL;
    for (size_t i = first; i < expr->count; i += stride) {
        const ct_cel_expr *entry = expr->operands[i];
        const ct_cel_type *type = check(c, entry);
        if (entry->is_optional && type->kind == CT_CEL_OPTIONAL)
            type = type->of[0];
        else if (entry->is_optional && type->kind != CT_CEL_DYN)
            ct_cel_complain_of_type(&c->complainer, entry, resolve(c, type), "an optional");
        common = common ? ct_cel_join(&c->unifier, common, type) : type;
    }
    return common ? common : new_type(c, CT_CEL_VARIABLE, NULL, NULL);
}

static const ct_cel_type *check_loop(checker *c, const ct_cel_expr *loop) {
    const ct_cel_type *range = check(c, loop->operands[CT_LOOP_RANGE]);
    const variable *outer = c->scope;
    variable accumulator = {CT_CEL_ACCUMULATOR, check(c, loop->operands[CT_LOOP_INITIAL]), outer};
    variable first = {loop->text, CT_CEL(DYN), &accumulator};
    variable second = {loop->second, CT_CEL(DYN), &first};
    range = resolve(c, range);
    if (range->kind == CT_CEL_LIST) {
        first.type = second.name.len ? CT_CEL(INT) : range->of[0];
        second.type = range->of[0];
    } else if (range->kind == CT_CEL_MAP) {
        ct_cel_note_read(&c->unifier, range);
        first.type = range->of[0];
        second.type = range->of[1];
    } else if (range->kind == CT_CEL_VARIABLE) {
        agree(c, CT_CEL(DYN), range);
    } else if (range->kind != CT_CEL_DYN) {
        ct_cel_complain_of_type(&c->complainer, loop->operands[CT_LOOP_RANGE], range,
                                "a list or a map");
    }
    c->scope = &second;
    check(c, loop->operands[CT_LOOP_CONDITION]);
    const ct_cel_type *step = check(c, loop->operands[CT_LOOP_STEP]);
    if (!agree(c, accumulator.type, step))
        ct_cel_complain_of_type(&c->complainer, loop, resolve(c, step), "of one type throughout");
    c->scope = &accumulator;
    const ct_cel_type *result = resolve(c, check(c, loop->operands[CT_LOOP_RESULT]));
    c->scope = outer;
    return result;
}

static const ct_cel_type *check_binding(checker *c, const ct_cel_expr *expr) {
    variable bound = {expr->text, check(c, expr->operands[0]), c->scope};
    c->scope = &bound;
    const ct_cel_type *result = resolve(c, check(c, expr->operands[1]));
    c->scope = bound.outer;
    return result;
}

static const ct_cel_type *check_unknown(checker *c, const ct_cel_expr *expr) {
    /* In `math.least(1, 2)`, `math` is part of the function's name. */
    const ct_cel_expr *receiver = expr->count ? expr->operands[0] : NULL;
    bool is_prefix =
        receiver && receiver->form == CT_EXPR_NAME && !find_variable(c, receiver->text);
    if (receiver && !is_prefix)
        check(c, receiver);
    ct_cel_complain_of_function(&c->complainer, expr, is_prefix ? receiver->text : CT_STR(""));
    return CT_CEL(DYN);
}

static const ct_cel_type *infer(checker *c, const ct_cel_expr *expr) {
    switch (expr->form) {
    case CT_EXPR_LITERAL:
        return &ct_cel_simple_types[expr->kind];
    case CT_EXPR_NAME:
        return check_name(c, expr);
    case CT_EXPR_LOGIC:
        for (size_t i = 0; i < expr->count; i++)
            require(c, expr->operands[i], CT_CEL(BOOL));
        return CT_CEL(BOOL);
    case CT_EXPR_MESSAGE:
        return check_message(c, expr);
    case CT_EXPR_CALL:
        return check_call(c, expr);
    case CT_EXPR_LIST:
        return new_type(c, CT_CEL_LIST, common_type(c, expr, 0, 1), NULL);
    case CT_EXPR_MAP: {
        const ct_cel_type *key = common_type(c, expr, 0, 2);
        return new_type(c, CT_CEL_MAP, key, common_type(c, expr, 1, 2));
    }
    case CT_EXPR_LOOP:
        return check_loop(c, expr);
    case CT_EXPR_BIND:
        return check_binding(c, expr);
    case CT_EXPR_UNKNOWN:
        return check_unknown(c, expr);
    default:
        return check_selection(c, expr);
    }
}

static const ct_cel_type *check(checker *c, const ct_cel_expr *expr) {
    if (ct_cel_is_refused(&c->expression->outcome) || c->unifier.is_exhausted)
        return CT_CEL(DYN);
    const ct_cel_type *type = infer(c, expr);
    return c->checked->nodes[expr->id].type = type->has_variable ? type : resolve(c, type);
}

/* False if the type may be that of an operand, or of a part of one. */
static bool has_own_type(const ct_cel_expr *expr) {
    if (expr->form == CT_EXPR_CALL)
        return !expr->function->overloads[0].result->has_variable;
    return expr->form == CT_EXPR_LOGIC || expr->form == CT_EXPR_LOOP || expr->form == CT_EXPR_HAS;
}

void ct_cel_check(ct_arena *arena, ct_cel_checked *checked, bool old_self_is_optional,
                  ct_cel_expression *expression) {
    const ct_cel_program *program = checked->program;
    ct_cel_outcome *outcome = &expression->outcome;
    *outcome = program->outcome;
    if (!program->root)
        return;
    checker c = {.checked = checked,
                 .expression = expression,
                 .complainer = {arena, program, outcome, checked->self->all->kubernetes},
                 .unifier = {.arena = arena, .reader = expression, .self = checked->self}};
    const ct_cel_type *type = checked->self->type;
    variable old = {CT_STR("oldSelf"),
                    old_self_is_optional ? new_type(&c, CT_CEL_OPTIONAL, type, NULL) : type, NULL};
    c.scope = &(variable){CT_STR("self"), type, &old};
    checked->nodes = CT_NEW_ARRAY(arena, ct_cel_typing, program->count);
    check(&c, program->root);
    for (size_t id = 0; id < program->count; id++)
        checked->nodes[id].type = ct_cel_resolve(&c.unifier, checked->nodes[id].type, true);
    if (c.unifier.is_exhausted) {
        *outcome = program->outcome;
        ct_cel_give_up(outcome, 0, NULL,
                       c.unifier.has_wrapper ? BUILDS_MESSAGE : "its types nest too deeply");
    }
    if (ct_cel_is_refused(outcome) || c.unifier.is_exhausted)
        return;
    /* The server refuses a wrapper as the result. */
    if (c.unifier.has_wrapper && !has_own_type(program->root))
        ct_cel_give_up(outcome, 0, NULL, BUILDS_MESSAGE);
    type = ct_cel_type_of(checked, program->root);
    bool may_be_right = type->kind == CT_CEL_DYN && outcome->verdict == CT_CEL_UNKNOWN;
    if (type->kind != (expression->is_message ? CT_CEL_STRING : CT_CEL_BOOL) && !may_be_right)
        ct_cel_complain_of_type(&c.complainer, program->root, type,
                                expression->is_message ? "a string" : "a bool");
}
