#include "cel/macros.h"

typedef enum macro_kind {
    ALL,
    EXISTS,
    EXISTS_ONE,
    FILTER,
    TO_LIST,
    TO_MAP,
    TO_ENTRIES,
    SORT_BY,
    OPTIONAL_MAP,
    OPTIONAL_FLAT_MAP
} macro_kind;

typedef struct macro {
    const char *name;
    macro_kind kind;
    size_t variables;
    bool may_filter; /* a predicate may come before the last argument */
    int since;
    const char *usage;
} macro;

static const macro macros[] = {
    {"all", ALL, 1, false, 0, "all(x, test)"},
    {"exists", EXISTS, 1, false, 0, "exists(x, test)"},
    {"exists_one", EXISTS_ONE, 1, false, 0, "exists_one(x, test)"},
    {"map", TO_LIST, 1, true, 0, "map(x, value)"},
    {"filter", FILTER, 1, false, 0, "filter(x, test)"},
    {"optMap", OPTIONAL_MAP, 1, false, 29, "optMap(x, value)"},
    {"optFlatMap", OPTIONAL_FLAT_MAP, 1, false, 29, "optFlatMap(x, value)"},
    {"all", ALL, 2, false, 33, "all(key, x, test)"},
    {"exists", EXISTS, 2, false, 33, "exists(key, x, test)"},
    {"exists_one", EXISTS_ONE, 2, false, 33, "exists_one(key, x, test)"},
    {"existsOne", EXISTS_ONE, 2, false, 33, "existsOne(key, x, test)"},
    {"transformList", TO_LIST, 2, true, 33, "transformList(key, x, value)"},
    {"transformMap", TO_MAP, 2, true, 33, "transformMap(key, x, value)"},
    {"transformMapEntry", TO_ENTRIES, 2, true, 33, "transformMapEntry(key, x, entries)"},
    {"sortBy", SORT_BY, 1, false, 35, "sortBy(x, key)"}};

/* The nodes that a macro adds are all shown at its name. */
typedef struct expansion {
    const ct_cel_builder *b;
    size_t at;
} expansion;

#define NODE(x, form, ...) ct_cel_expr_new((x)->b, CT_EXPR_##form, (x)->at, __VA_ARGS__)

static ct_cel_expr *literal(const expansion *x, ct_cel_kind kind, uint64_t value) {
    ct_cel_expr *expr = NODE(x, LITERAL, NULL, 0);
    expr->kind = kind;
    expr->integer = value;
    return expr;
}

static ct_cel_expr *variable_named(const expansion *x, ct_str name) {
    ct_cel_expr *expr = NODE(x, NAME, NULL, 0);
    expr->text = name;
    return expr;
}

static ct_cel_expr *accumulator(const expansion *x) {
    return variable_named(x, CT_CEL_ACCUMULATOR);
}

/* The operands end at the first NULL. */
static ct_cel_expr *call_of(const expansion *x, const char *name, ct_cel_expr *first,
                            ct_cel_expr *second, ct_cel_expr *third) {
    ct_cel_expr *operands[] = {first, second, third};
    size_t count = (size_t)(first != NULL) + (second != NULL) + (third != NULL);
    ct_cel_expr *call = ct_cel_expr_call(x->b, ct_str_of(name), x->at, operands, count);
    call->is_method = call->function->overloads[0].is_method;
    return call;
}

static ct_cel_expr *optional_map(const expansion *x, const macro *m, const ct_cel_call *call) {
    ct_cel_expr *target = call->operands[0];
    ct_cel_expr *parts[] = {call_of(x, "value", target, NULL, NULL), call->operands[2]};
    ct_cel_expr *value = NODE(x, BIND, parts, CT_LENGTH(parts));
    value->text = call->operands[1]->text;
    if (m->kind == OPTIONAL_MAP)
        value = call_of(x, "optional.of", value, NULL, NULL);
    return call_of(x, "?:", call_of(x, "hasValue", target, NULL, NULL), value,
                   call_of(x, "optional.none", NULL, NULL, NULL));
}

static void fill_quantifier(const expansion *x, bool is_all, ct_cel_expr *test,
                            ct_cel_expr **parts) {
    ct_cel_expr *goes_on = is_all ? accumulator(x) : call_of(x, "!", accumulator(x), NULL, NULL);
    ct_cel_expr *terms[] = {accumulator(x), test};
    parts[CT_LOOP_INITIAL] = literal(x, CT_CEL_BOOL, is_all);
    parts[CT_LOOP_CONDITION] = call_of(x, "@not_false", goes_on, NULL, NULL);
    parts[CT_LOOP_STEP] = NODE(x, LOGIC, terms, CT_LENGTH(terms));
    parts[CT_LOOP_STEP]->is_or = !is_all;
}

/* The macros that count or collect. `predicate` may be NULL. */
static void fill_collector(const expansion *x, macro_kind kind, const ct_cel_call *call,
                           ct_cel_expr *predicate, ct_cel_expr **parts) {
    ct_cel_expr *variable = call->operands[1];
    ct_cel_expr *value = kind == FILTER ? variable : call->operands[call->count - 1];
    ct_cel_expr *step = NULL;
    if (kind == EXISTS_ONE) {
        parts[CT_LOOP_INITIAL] = literal(x, CT_CEL_INT, 0);
        parts[CT_LOOP_RESULT] = call_of(x, "==", accumulator(x), literal(x, CT_CEL_INT, 1), NULL);
        step = call_of(x, "+", accumulator(x), literal(x, CT_CEL_INT, 1), NULL);
    } else if (kind == FILTER || kind == TO_LIST) {
        parts[CT_LOOP_INITIAL] = NODE(x, LIST, NULL, 0);
        step = call_of(x, "+", accumulator(x), NODE(x, LIST, &value, 1), NULL);
    } else {
        parts[CT_LOOP_INITIAL] = NODE(x, MAP, NULL, 0);
        step = kind == TO_MAP ? call_of(x, "@insert", accumulator(x), variable, value)
                              : call_of(x, "@insert", accumulator(x), value, NULL);
    }
    parts[CT_LOOP_CONDITION] = literal(x, CT_CEL_BOOL, true);
    parts[CT_LOOP_STEP] = predicate ? call_of(x, "?:", predicate, step, accumulator(x)) : step;
}

static ct_cel_expr *loop(const expansion *x, const macro *m, const ct_cel_call *call) {
    ct_cel_expr *parts[] = {call->operands[0], NULL, NULL, NULL, accumulator(x)};
    ct_cel_expr *first = call->operands[m->variables + 1];
    bool has_predicate = !m->may_filter || call->count == m->variables + 3;
    if (m->kind == ALL || m->kind == EXISTS)
        fill_quantifier(x, m->kind == ALL, first, parts);
    else
        fill_collector(x, m->kind, call, has_predicate ? first : NULL, parts);
    ct_cel_expr *expr = NODE(x, LOOP, parts, CT_LENGTH(parts));
    expr->text = call->operands[1]->text;
    expr->second = m->variables == 2 ? call->operands[2]->text : CT_STR("");
    return expr;
}

/* The receiver is bound to a variable, which is then sorted by `map(x, key)` of itself. */
static ct_cel_expr *sort_by(const expansion *x, const ct_cel_call *call) {
    static const macro map = {.kind = TO_LIST, .variables = 1, .may_filter = true};
    ct_str name = CT_STR("@unsorted");
    ct_cel_expr *operands[] = {variable_named(x, name), call->operands[1], call->operands[2]};
    operands[0]->start = call->operands[0]->start;
    operands[0]->end = call->operands[0]->end;
    ct_cel_expr *keys =
        loop(x, &map, &(ct_cel_call){.operands = operands, .count = CT_LENGTH(operands)});
    ct_cel_expr *parts[] = {call->operands[0],
                            call_of(x, "sortBy", variable_named(x, name), keys, NULL)};
    ct_cel_expr *sorted = NODE(x, BIND, parts, CT_LENGTH(parts));
    sorted->text = name;
    return sorted;
}

static bool has_variables(const macro *m, const ct_cel_call *call) {
    bool is_loop = m->kind != OPTIONAL_MAP && m->kind != OPTIONAL_FLAT_MAP;
    for (size_t i = 1; i <= m->variables; i++)
        if (call->operands[i]->form != CT_EXPR_NAME ||
            (is_loop && ct_str_is(call->operands[i]->text, "__result__")))
            return false;
    return m->variables == 1 || !ct_str_equal(call->operands[1]->text, call->operands[2]->text);
}

static ct_cel_expr *presence_test(const expansion *x, const ct_cel_call *call) {
    ct_cel_expr *field = call->count == 1 && !call->is_method ? call->operands[0] : NULL;
    if (field && (field->form == CT_EXPR_SELECT || field->form == CT_EXPR_HAS)) {
        field->form = CT_EXPR_HAS;
        return field;
    }
    ct_cel_refuse(&x->b->program->outcome, x->b->arena, x->at,
                  "write `has(self.field)`; for a key of a map, `'key' in self.map`",
                  "`has` takes one field, selected with a dot");
    return literal(x, CT_CEL_BOOL, false);
}

ct_cel_expr *ct_cel_expand(const ct_cel_builder *b, const ct_cel_call *call) {
    expansion x = {b, call->at};
    if (ct_str_is(call->name, "has"))
        return presence_test(&x, call);
    const macro *named = NULL;
    for (const macro *m = macros; m < macros + CT_LENGTH(macros); m++) {
        if (m->name[0] != call->name.ptr[0] || !ct_str_is(call->name, m->name))
            continue;
        named = named ? named : m;
        size_t least = m->variables + 2;
        if (!call->is_method || call->count < least || call->count > least + m->may_filter ||
            !has_variables(m, call))
            continue;
        ct_cel_require(&b->program->outcome, m->since, call->at, ct_str_of(m->usage), NULL);
        if (m->kind == SORT_BY)
            return sort_by(&x, call);
        bool binds = m->kind == OPTIONAL_MAP || m->kind == OPTIONAL_FLAT_MAP;
        return binds ? optional_map(&x, m, call) : loop(&x, m, call);
    }
    if (!named)
        return NULL;
    ct_cel_refuse(&b->program->outcome, b->arena, call->at,
                  ct_arena_printf(b->arena, "write it as in `self.%s`", named->usage),
                  "`%s` is not given the arguments that it takes", named->name);
    return literal(&x, CT_CEL_BOOL, false);
}
