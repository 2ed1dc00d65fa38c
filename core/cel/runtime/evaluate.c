#include "cel/runtime/evaluate.h"

#include "cel/conversions.h"
#include "cel/runtime/collections.h"
#include "cel/runtime/order.h"
#include "cel/runtime/price.h"

static ct_cel_value evaluate(ct_cel_run *run, const ct_cel_step *step);

/* Of two operands that are both needed: an error in one is sure, whatever the other is. */
static ct_cel_value worse(ct_cel_value a, ct_cel_value b) {
    return a.kind == CT_CEL_ERROR || (b.kind != CT_CEL_ERROR && ct_cel_has_failed(a)) ? a : b;
}

static bool find_item(ct_cel_run *run, ct_cel_value list, ct_cel_value key, ct_cel_value *found) {
    ct_cel_value index = key.kind == CT_CEL_UINT || key.kind == CT_CEL_DOUBLE
                             ? ct_cel_convert(run->matcher->arena, key, CT_CEL_INT)
                             : key;
    if (index.kind != CT_CEL_INT || ct_cel_order(index, key) != CT_CEL_SAME)
        *found = ct_cel_no_overload();
    else if (index.natural >= ct_cel_count(list))
        return false;
    else if (key.kind != CT_CEL_INT && !list.is_built && list.schema)
        *found = ct_cel_error("a list of the object takes only an int as an index");
    else
        *found = ct_cel_lacks_order(run, list) ? ct_cel_unordered()
                                               : ct_cel_item(run, list, index.natural);
    return true;
}

/* A key that the rule does not spell out may be the object's data, and is not quoted. */
static ct_cel_value missing(ct_cel_run *run, const ct_cel_step *step, ct_cel_value from) {
    const ct_cel_step *key = &step->operands[1];
    if (from.kind == CT_CEL_LIST)
        return ct_cel_error("an index is out of bounds");
    if (key->operation != CT_STEP_CONSTANT || key->constant.kind != CT_CEL_STRING)
        return ct_cel_error("no such key");
    ct_cel_spend(run, 100, key->constant.text.len + 16);
    return ct_cel_error(
        ct_arena_printf(run->matcher->arena, "no such key: %.*s", CT_FMT(key->constant.text)));
}

static ct_cel_value look_up(ct_cel_run *run, const ct_cel_step *step) {
    ct_cel_value from = evaluate(run, &step->operands[0]);
    if (from.kind == CT_CEL_ERROR)
        return from;
    bool is_optional = step->is_optional;
    if (from.kind == CT_CEL_OPTIONAL) {
        if (!from.inner)
            return step->is_test ? ct_cel_bool(false) : from;
        is_optional = true;
        from = *from.inner;
        /* The server loses the schema when it unwraps a variable, or the result of a call. */
        if (step->is_first && (from.kind == CT_CEL_LIST || from.kind == CT_CEL_MAP) &&
            !from.is_built)
            from.schema = NULL;
    }
    ct_cel_value key = evaluate(run, &step->operands[1]);
    if (ct_cel_has_failed(from) || ct_cel_has_failed(key))
        return ct_cel_has_failed(from) ? from : key;
    if (key.kind < CT_CEL_BOOL || key.kind > CT_CEL_STRING)
        return ct_cel_no_overload();
    ct_cel_value found;
    bool is_there = (from.kind == CT_CEL_MAP && ct_cel_find(run, from, key, &found)) ||
                    (from.kind == CT_CEL_LIST && find_item(run, from, key, &found));
    if (is_there && found.kind == CT_CEL_ERROR)
        return found;
    if (step->is_test)
        return ct_cel_bool(is_there);
    if (is_optional)
        return is_there ? ct_cel_some(run, found) : ct_cel_none();
    return is_there ? found : missing(run, step, from);
}

/* A term that decides does so even if another has failed. */
static ct_cel_value logic(ct_cel_run *run, const ct_cel_step *step, bool deciding) {
    ct_cel_value result = ct_cel_bool(!deciding);
    for (size_t i = 0; i < step->count; i++) {
        ct_cel_value term = evaluate(run, &step->operands[i]);
        if (ct_cel_is(term, deciding))
            return term;
        if (term.kind != CT_CEL_BOOL && !ct_cel_has_failed(term))
            term = ct_cel_no_overload();
        result = term.kind > result.kind ? term : result;
    }
    return result;
}

static ct_cel_value choose(ct_cel_run *run, const ct_cel_step *step) {
    ct_cel_value condition = evaluate(run, &step->operands[0]);
    if (condition.kind == CT_CEL_BOOL)
        return evaluate(run, &step->operands[condition.integer ? 1 : 2]);
    return ct_cel_has_failed(condition) ? condition : ct_cel_no_overload();
}

static ct_cel_value or_else(ct_cel_run *run, const ct_cel_step *step) {
    ct_cel_value first = evaluate(run, &step->operands[0]);
    if (first.kind != CT_CEL_OPTIONAL)
        return first;
    if (!first.inner)
        return evaluate(run, &step->operands[1]);
    return step->operation == CT_STEP_OR_VALUE ? *first.inner : first;
}

/* The server judges a list by its first item. */
static bool fits(ct_cel_run *run, const ct_cel_type *type, const ct_cel_value *value) {
    if (type->kind == CT_CEL_DYN || type->kind == CT_CEL_VARIABLE)
        return true;
    if (type->kind != value->kind)
        return false;
    if (type->kind != CT_CEL_LIST || type->has_variable || !ct_cel_count(*value))
        return true;
    ct_cel_value first = ct_cel_item(run, *value, 0);
    return first.kind == CT_CEL_UNSURE || fits(run, type->of[0], &first);
}

static const ct_cel_overload *overload_for(ct_cel_run *run, const ct_cel_step *step,
                                           const ct_cel_value *values) {
    for (size_t i = 0; i < step->function->count; i++) {
        const ct_cel_overload *overload = &step->function->overloads[i];
        bool fit = step->overloads >> i & 1 && !overload->operands[step->count];
        for (size_t k = 0; fit && k < step->count; k++)
            fit = overload->operands[k] && fits(run, overload->operands[k], &values[k]);
        if (fit)
            return overload;
    }
    return NULL;
}

static ct_cel_value call(ct_cel_run *run, const ct_cel_step *step) {
    ct_cel_value values[CT_CEL_MOST_OPERANDS];
    ct_cel_value failure = ct_cel_none();
    size_t bytes = 0;
    for (size_t i = 0; i < step->count; i++) {
        values[i] = evaluate(run, &step->operands[i]);
        failure = worse(failure, values[i]);
        bytes += ct_cel_is_text(values[i]) ? values[i].text.len : 0;
    }
    /* A loop goes on after a failure, which a later item may overrule. */
    if (step->function->name.ptr[0] == '@' && step->count == 1)
        return ct_cel_bool(!ct_cel_is(values[0], false));
    if (ct_cel_has_failed(failure))
        return failure;
    ct_cel_args args = {run,
                        run->matcher->arena,
                        values,
                        step->count,
                        overload_for(run, step, values),
                        step->binding->variant};
    if (!args.overload)
        return ct_cel_no_overload();
    /* This covers any function that reads its strings once, and makes no more than a few copies. */
    bool is_operator = !ct_is_word(step->function->name.ptr[0]);
    if (!ct_cel_spend(run, bytes / 4, is_operator ? 0 : 64))
        return ct_cel_exhausted();
    ct_cel_value result = step->binding->code(&args);
    run->cost += step->is_priced ? ct_cel_running_cost(&args, result) : 0;
    return result;
}

/* A map whose keys are all different. */
static ct_cel_value without_repeats(ct_cel_run *run, ct_cel_value entries) {
    ct_cel_value map = ct_cel_empty(CT_CEL_MAP);
    for (size_t i = entries.count; i > 0; i -= 2) {
        ct_cel_value key = entries.items[i - 2];
        ct_cel_value later;
        if (key.kind < CT_CEL_BOOL || key.kind > CT_CEL_STRING)
            return ct_cel_unsure("it makes a map whose keys are not plain values");
        if (!ct_cel_find(run, map, key, &later) &&
            !(ct_cel_add(run, &map, key) && ct_cel_add(run, &map, entries.items[i - 1])))
            return ct_cel_exhausted();
    }
    return map;
}

static ct_cel_value build(ct_cel_run *run, const ct_cel_step *step) {
    bool is_map = step->operation == CT_STEP_MAP;
    ct_cel_value built = ct_cel_empty(is_map ? CT_CEL_MAP : CT_CEL_LIST);
    for (size_t i = 0; i < step->count; i++) {
        ct_cel_value item = evaluate(run, &step->operands[i]);
        if (ct_cel_has_failed(item))
            return item;
        if (step->operands[i].is_optional_entry) {
            if (item.kind != CT_CEL_OPTIONAL)
                return ct_cel_no_overload();
            if (!item.inner) {
                built.count -= is_map;
                continue;
            }
            item = *item.inner;
        }
        if (!ct_cel_add(run, &built, item))
            return ct_cel_exhausted();
    }
    return is_map ? without_repeats(run, built) : built;
}

static ct_cel_value loop(ct_cel_run *run, const ct_cel_step *step) {
    ct_cel_value range = evaluate(run, &step->operands[CT_LOOP_RANGE]);
    if (range.kind != CT_CEL_LIST && range.kind != CT_CEL_MAP)
        return ct_cel_has_failed(range) ? range : ct_cel_no_overload();
    bool is_map = range.kind == CT_CEL_MAP;
    if (step->has_two_variables && ct_cel_lacks_order(run, range))
        return ct_cel_unordered();
    ct_cel_value *variables = &run->variables[step->slot];
    variables[0] = evaluate(run, &step->operands[CT_LOOP_INITIAL]);
    variables[0].is_accumulator = true;
    ct_arena before = *run->matcher->arena;
    int64_t bytes_before = run->bytes_left;
    for (size_t i = 0; i < ct_cel_count(range); i++) {
        if (run->cost > run->cost_limit || !ct_cel_spend(run, 1, 0))
            return ct_cel_exhausted();
        if (is_map || step->has_two_variables)
            variables[1] = is_map ? ct_cel_key(run, range, i) : ct_cel_int((int64_t)i);
        if (!is_map || step->has_two_variables)
            variables[1 + step->has_two_variables] = ct_cel_item(run, range, i);
        if (ct_cel_is(evaluate(run, &step->operands[CT_LOOP_CONDITION]), false))
            break;
        variables[0] = evaluate(run, &step->operands[CT_LOOP_STEP]);
        /* A bool or a count holds on to nothing that the turn has made. */
        if (variables[0].kind == CT_CEL_BOOL || variables[0].kind == CT_CEL_INT) {
            ct_arena_rewind(run->matcher->arena, &before);
            run->bytes_left = bytes_before;
        }
    }
    variables[0].is_accumulator = false;
    variables[0].is_unordered |= variables[0].kind == CT_CEL_LIST && (is_map || range.is_unordered);
    return evaluate(run, &step->operands[CT_LOOP_RESULT]);
}

static ct_cel_value evaluate(ct_cel_run *run, const ct_cel_step *step) {
    run->cost += step->cost;
    run->matcher->steps_left -= 4;
    switch (step->operation) {
    case CT_STEP_CONSTANT:
        return step->constant;
    case CT_STEP_VARIABLE:
        return run->variables[step->slot];
    case CT_STEP_LOOK_UP:
        return look_up(run, step);
    case CT_STEP_AND:
    case CT_STEP_OR:
        return logic(run, step, step->operation == CT_STEP_OR);
    case CT_STEP_CHOOSE:
        return choose(run, step);
    case CT_STEP_OR_OPTIONAL:
    case CT_STEP_OR_VALUE:
        return or_else(run, step);
    case CT_STEP_CALL:
        return call(run, step);
    case CT_STEP_LOOP:
        return loop(run, step);
    case CT_STEP_BIND: {
        ct_cel_value bound = evaluate(run, &step->operands[0]);
        run->variables[step->slot] = bound;
        return evaluate(run, &step->operands[1]);
    }
    default:
        return build(run, step);
    }
}

ct_cel_value ct_cel_evaluate(ct_cel_run *run, const ct_cel_plan *plan, ct_cel_value self,
                             ct_cel_value old_self) {
    run->cost = 0;
    if (!ct_cel_spend(run, 0, plan->slots * sizeof self))
        return ct_cel_exhausted();
    run->variables = ct_arena_take(run->matcher->arena, plan->slots * sizeof self);
    run->variables[CT_CEL_SELF] = self;
    run->variables[CT_CEL_OLD_SELF] = old_self;
    return evaluate(run, &plan->root);
}
