#include "cel/runtime/evaluate.h"

#include "cel/conversions.h"
#include "cel/runtime/collections.h"
#include "cel/runtime/messages.h"
#include "cel/runtime/order.h"
#include "cel/runtime/price.h"

static inline void charge(ct_cel_run *run, const ct_cel_step *step) {
    run->cost += step->cost;
    run->matcher->steps_left -= 4;
}

/* The steps that rules run most put their result in place; see ct_cel_start(). */
static inline void evaluate_to(ct_cel_run *run, const ct_cel_step *step, ct_cel_value *out);

static ct_cel_value evaluate(ct_cel_run *run, const ct_cel_step *step) {
    ct_cel_value value;
    evaluate_to(run, step, &value);
    return value;
}

static bool find_item(ct_cel_run *run, const ct_cel_value *list, ct_cel_value key,
                      ct_cel_value *found) {
    ct_cel_value index = key.kind == CT_CEL_UINT || key.kind == CT_CEL_DOUBLE
                             ? ct_cel_convert(run->matcher->arena, key, CT_CEL_INT)
                             : key;
    if (index.kind != CT_CEL_INT || ct_cel_order(index, key) != CT_CEL_SAME)
        *found = ct_cel_no_overload();
    else if (index.natural >= ct_cel_count(*list))
        return false;
    else if (key.kind != CT_CEL_INT && !list->is_built && list->schema)
        *found = ct_cel_error("a list of the object takes only an int as an index");
    else if (ct_cel_lacks_order(run, *list))
        *found = ct_cel_unordered();
    else
        ct_cel_item_to(run, list, index.natural, found);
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
    return ct_cel_error(ct_arena_printf(run->matcher->arena, CT_CEL_NO_SUCH_KEY "%.*s",
                                        CT_FMT(key->constant.text)));
}

static ct_cel_value as_go_data(ct_cel_run *run, ct_cel_value value) {
    if (value.kind == CT_CEL_OPTIONAL)
        return value.inner ? as_go_data(run, *value.inner) : ct_cel_whole(CT_CEL_NULL, 0);
    if (value.kind == CT_CEL_TYPE)
        return ct_cel_type_name(value);
    if (value.kind >= CT_CEL_IP && value.kind <= CT_CEL_SEMVER)
        return ct_cel_error("the server cannot take a value of that type out of an optional");
    bool is_collection = value.kind == CT_CEL_LIST || value.kind == CT_CEL_MAP;
    if (value.kind == CT_CEL_PRESERVED || (is_collection && !value.is_built))
        return ct_cel_value_of(run, value.node, NULL);
    if (!value.is_joined)
        return value;
    ct_cel_value list = ct_cel_empty(CT_CEL_LIST);
    list.is_unordered = value.is_unordered;
    for (size_t i = 0; i < value.count; i++)
        if (!ct_cel_add(run, &list, as_go_data(run, value.items[i])))
            return ct_cel_exhausted();
    return list;
}

/* When the server reads an optional from a variable or a branch, or looks into one, it takes the
 * content out as Go's own data and wraps that anew. So `oldSelf.value()` has lost its schema. */
static inline void rewrap(ct_cel_run *run, ct_cel_value *value) {
    if (value->kind != CT_CEL_OPTIONAL)
        return;
    value->is_member = false;
    if (value->inner)
        *value = ct_cel_some(run, as_go_data(run, *value->inner));
}

/* What one attribute hands to another is not wrapped anew. */
static inline void resolve(ct_cel_run *run, const ct_cel_step *step, ct_cel_value *out) {
    evaluate_to(run, step, out);
    if (!ct_cel_is_attribute(step))
        rewrap(run, out);
}

/* A constant, or a variable that needs no rewrapping, is not copied. NULL for any other step, which
 * has then not run. */
static inline const ct_cel_value *peek(ct_cel_run *run, const ct_cel_step *step) {
    const ct_cel_value *value = step->operation == CT_STEP_CONSTANT   ? &step->constant
                                : step->operation == CT_STEP_VARIABLE ? &run->variables[step->slot]
                                                                      : NULL;
    if (!value || value->kind == CT_CEL_OPTIONAL || value->is_unread)
        return NULL;
    charge(run, step);
    return value;
}

static bool find(ct_cel_run *run, const ct_cel_step *step, const ct_cel_value *from,
                 const ct_cel_value *key, ct_cel_value *found) {
    if (from->kind == CT_CEL_LIST)
        return find_item(run, from, *key, found);
    if (from->kind == CT_CEL_MAP && step->field.len && !from->is_built)
        return ct_cel_find_field(run, from, key->text, step->field, found);
    return from->kind == CT_CEL_MAP && ct_cel_find(run, *from, *key, found);
}

static void look_up(ct_cel_run *run, const ct_cel_step *step, ct_cel_value *out) {
    ct_cel_value operands[2];
    const ct_cel_value *from = peek(run, &step->operands[0]);
    if (!from) {
        resolve(run, &step->operands[0], &operands[0]);
        from = &operands[0];
    }
    bool is_in_optional = from->kind == CT_CEL_OPTIONAL && !from->is_member;
    if (from->kind == CT_CEL_ERROR || (is_in_optional && !from->inner)) {
        *out = is_in_optional && step->is_test ? ct_cel_bool(false) : *from;
        return;
    }
    from = is_in_optional ? from->inner : from;
    const ct_cel_value *key = peek(run, &step->operands[1]);
    if (!key) {
        evaluate_to(run, &step->operands[1], &operands[1]);
        key = &operands[1];
    }
    run->cost++;
    if (ct_cel_has_failed(*from) || !ct_cel_is_plain(*key)) {
        *out = ct_cel_has_failed(*from)  ? *from
               : ct_cel_has_failed(*key) ? *key
                                         : ct_cel_no_overload();
        return;
    }
    bool is_there = find(run, step, from, key, out);
    if (is_there && out->kind == CT_CEL_ERROR)
        return;
    if (step->is_test) {
        ct_cel_start(out, CT_CEL_BOOL)->integer = is_there;
    } else if (step->is_optional || is_in_optional) {
        /* Looking in vain for what is optional costs nothing. */
        run->cost -= !is_there;
        *out = is_there ? ct_cel_some(run, *out) : ct_cel_none();
    } else if (!is_there) {
        *out = missing(run, step, *from);
    } else if (out->kind == CT_CEL_OPTIONAL) {
        out->is_member = true;
    }
}

/* A term that decides does so even if another has failed. */
static void logic(ct_cel_run *run, const ct_cel_step *step, ct_cel_value *out) {
    bool deciding = step->operation == CT_STEP_OR;
    ct_cel_value worst;
    worst.kind = CT_CEL_BOOL;
    size_t i = 0;
    do {
        const char *panic = run->panic;
        evaluate_to(run, &step->operands[i], out);
        /* The server may have stopped at an earlier term. */
        run->panic = worst.kind == CT_CEL_UNSURE ? panic : run->panic;
        if (out->kind == CT_CEL_BOOL && out->integer == deciding)
            return;
        if (out->kind != CT_CEL_BOOL && !ct_cel_has_failed(*out))
            *out = ct_cel_no_overload();
        if (out->kind > worst.kind)
            worst = *out;
    } while (++i < step->count);
    if (worst.kind != CT_CEL_BOOL)
        *out = worst;
}

static void choose(ct_cel_run *run, const ct_cel_step *step, ct_cel_value *out) {
    evaluate_to(run, &step->operands[0], out);
    if (out->kind == CT_CEL_BOOL)
        resolve(run, &step->operands[out->integer ? 1 : 2], out);
    else if (!ct_cel_has_failed(*out))
        *out = ct_cel_no_overload();
}

static ct_cel_value or_else(ct_cel_run *run, const ct_cel_step *step) {
    ct_cel_value first = evaluate(run, &step->operands[0]);
    if (first.kind != CT_CEL_OPTIONAL)
        return run->kubernetes < 37 || ct_cel_has_failed(first) ? first : ct_cel_no_overload();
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
    for (uint32_t left = step->overloads; left; left &= left - 1) {
        const ct_cel_overload *overload = &step->function->overloads[__builtin_ctz(left)];
        size_t fitting = 0;
        while (fitting < step->count && fits(run, overload->operands[fitting], &values[fitting]))
            fitting++;
        if (fitting == step->count)
            return overload;
    }
    return NULL;
}

/* What a call gives if its operands are not plainly those of the expected overload. It has no
 * overload if the result is already in `*out`. An error in one operand is sure, whatever the others
 * are. */
static const ct_cel_overload *dispatch(ct_cel_run *run, const ct_cel_step *step,
                                       const ct_cel_value *values, ct_cel_value *out) {
    const ct_cel_value *failure = NULL;
    for (const ct_cel_value *each = values; each < values + step->count; each++)
        if (ct_cel_has_failed(*each) && (!failure || each->kind < failure->kind))
            failure = each;
    const ct_cel_overload *overload = failure ? NULL : overload_for(run, step, values);
    if (!overload)
        *out = failure ? *failure : ct_cel_no_overload();
    return overload;
}

/* A call has its price even if it fails, unless an operand was never evaluated. */
static void call(ct_cel_run *run, const ct_cel_step *step, ct_cel_value *restrict out) {
    ct_cel_value values[CT_CEL_MOST_OPERANDS];
    uint32_t is_expected = 1;
    size_t bytes = 0;
    for (size_t i = 0; i < step->count; i++) {
        evaluate_to(run, &step->operands[i], &values[i]);
        if (values[i].kind == CT_CEL_ERROR && step->stops_at_error && i + 1 < step->count) {
            *out = values[i];
            return;
        }
        is_expected &= step->operands[i].fitting_kinds >> values[i].kind;
        bytes += ct_cel_is_text(values[i]) ? values[i].text.len : 0;
    }
    /* This covers the pricing, and any function that reads its strings once and makes no more than
     * a few copies. */
    if (!ct_cel_spend(run, bytes / 4, step->is_operator ? 0 : 64)) {
        *out = ct_cel_exhausted();
        return;
    }
    const ct_cel_overload *overload =
        is_expected ? &step->function->overloads[step->expected] : dispatch(run, step, values, out);
    if (is_expected || overload) {
        ct_cel_value result = step->binding->code(&(ct_cel_args){
            run, run->matcher->arena, values, step->count, overload, step->binding->variant});
        ct_cel_put(out, &result);
    }
    if (step->is_priced && run->matcher->steps_left >= 0)
        run->cost += step->pricing == CT_PRICE_UNIT
                         ? 1
                         : ct_cel_running_cost(run, step->pricing, values, step->count, out);
}

/* A later entry replaces one of the same key, and an empty optional removes it. */
static ct_cel_value with_entry(ct_cel_run *run, ct_cel_value map, ct_cel_value key,
                               const ct_cel_value *value) {
    if (!ct_cel_is_plain(key))
        return ct_cel_unsure("it makes a map whose keys are not plain values");
    size_t at = ct_cel_place_of_key(run, map, key);
    if (at < map.count) {
        map.count -= 2;
        memmove(&map.items[at], &map.items[map.count], 2 * sizeof key);
    }
    bool has_room = !value || (ct_cel_add(run, &map, key) && ct_cel_add(run, &map, *value));
    return has_room && ct_cel_spend(run, 0, 0) ? map : ct_cel_exhausted();
}

static ct_cel_value build(ct_cel_run *run, const ct_cel_step *step) {
    bool is_map = step->operation == CT_STEP_MAP;
    ct_cel_value built = ct_cel_empty(is_map ? CT_CEL_MAP : CT_CEL_LIST);
    for (size_t i = 0; i < step->count && !ct_cel_has_failed(built); i++) {
        ct_cel_value key = is_map ? evaluate(run, &step->operands[i++]) : ct_cel_none();
        ct_cel_value item = ct_cel_has_failed(key) ? key : evaluate(run, &step->operands[i]);
        if (ct_cel_has_failed(item))
            return item;
        bool is_optional = step->operands[i].is_optional_entry;
        if (is_optional && item.kind != CT_CEL_OPTIONAL)
            return ct_cel_no_overload();
        const ct_cel_value *content = is_optional ? item.inner : &item;
        if (is_map)
            built = with_entry(run, built, key, content);
        else if (content && !ct_cel_add(run, &built, *content))
            return ct_cel_exhausted();
    }
    return built;
}

static ct_cel_value build_message(ct_cel_run *run, const ct_cel_step *step) {
    ct_cel_value fields[CT_CEL_MOST_FIELDS] = {0};
    for (size_t i = 0; i < step->count; i++) {
        ct_cel_value value = evaluate(run, &step->operands[i]);
        if (ct_cel_has_failed(value))
            return value;
        fields[step->fields[i]] = value;
    }
    return ct_cel_message_value(run, step->message, fields);
}

/* Leaves the accumulator in the first of the loop's variables. False if a budget is used up. */
static bool take_turns(ct_cel_run *run, const ct_cel_step *step, const ct_cel_value *range) {
    bool is_map = range->kind == CT_CEL_MAP;
    ct_cel_value *variables = &run->variables[step->slot];
    ct_arena before = *run->matcher->arena;
    int64_t bytes_before = run->bytes_left;
    const struct ct_cel_sum *sums_before = run->sums;
    for (size_t i = 0; i < ct_cel_count(*range); i++) {
        if (run->cost > run->cost_limit || !ct_cel_spend(run, 1, 0))
            return false;
        if (is_map || step->has_two_variables)
            variables[1] = is_map ? ct_cel_key(run, *range, i) : ct_cel_int((int64_t)i);
        if (!is_map || step->has_two_variables)
            ct_cel_item_to(run, range, i, &variables[1 + step->has_two_variables]);
        /* A loop goes on after a failure, which a later item may overrule. */
        ct_cel_value turn;
        evaluate_to(run, &step->operands[CT_LOOP_CONDITION], &turn);
        if (ct_cel_is(turn, false))
            break;
        evaluate_to(run, &step->operands[CT_LOOP_STEP], &turn);
        ct_cel_put(&variables[0], &turn);
        /* A bool or a count holds on to nothing that the turn has made. */
        if (turn.kind == CT_CEL_BOOL || turn.kind == CT_CEL_INT) {
            ct_arena_rewind(run->matcher->arena, &before);
            run->bytes_left = bytes_before;
            run->sums = sums_before;
        }
    }
    return true;
}

__attribute__((noinline)) static void loop(ct_cel_run *run, const ct_cel_step *step,
                                           ct_cel_value *out) {
    ct_cel_value range;
    evaluate_to(run, &step->operands[CT_LOOP_RANGE], &range);
    if (range.kind != CT_CEL_LIST && range.kind != CT_CEL_MAP) {
        *out = ct_cel_has_failed(range) ? range : ct_cel_no_overload();
        return;
    }
    if (step->has_two_variables && ct_cel_lacks_order(run, range)) {
        *out = ct_cel_unordered();
        return;
    }
    ct_cel_value *accumulator = &run->variables[step->slot];
    evaluate_to(run, &step->operands[CT_LOOP_INITIAL], out);
    ct_cel_put(accumulator, out);
    accumulator->is_accumulator = true;
    if (!take_turns(run, step, &range)) {
        *out = ct_cel_exhausted();
        return;
    }
    accumulator->is_accumulator = false;
    accumulator->is_unordered |=
        accumulator->kind == CT_CEL_LIST && (range.kind == CT_CEL_MAP || range.is_unordered);
    evaluate_to(run, &step->operands[CT_LOOP_RESULT], out);
}

/* The server works the variable out only when it is read, so one that is not read costs nothing. */
static ct_cel_value with_binding(ct_cel_run *run, const ct_cel_step *step) {
    uint64_t before = run->cost;
    ct_cel_value bound = evaluate(run, &step->operands[0]);
    uint64_t cost = run->cost - before;
    run->variables[step->slot] = bound;
    run->variables[step->slot].is_unread = true;
    ct_cel_value result = evaluate(run, &step->operands[1]);
    run->cost -= run->variables[step->slot].is_unread ? cost : 0;
    return result;
}

/* It is not inlined, so that the frequent steps need no room for these. */
__attribute__((noinline)) static void evaluate_rare(ct_cel_run *run, const ct_cel_step *step,
                                                    ct_cel_value *out) {
    switch (step->operation) {
    case CT_STEP_OR_OPTIONAL:
    case CT_STEP_OR_VALUE:
        *out = or_else(run, step);
        break;
    case CT_STEP_MESSAGE:
        *out = build_message(run, step);
        break;
    case CT_STEP_BIND:
        *out = with_binding(run, step);
        break;
    default:
        *out = build(run, step);
    }
}

__attribute__((always_inline)) static inline void
evaluate_to(ct_cel_run *run, const ct_cel_step *step, ct_cel_value *out) {
    charge(run, step);
    if (step->operation == CT_STEP_CONSTANT) {
        *out = step->constant;
    } else if (step->operation == CT_STEP_VARIABLE) {
        if (run->variables[step->slot].is_unread)
            run->variables[step->slot].is_unread = false;
        ct_cel_put(out, &run->variables[step->slot]);
        rewrap(run, out);
    } else if (step->operation == CT_STEP_LOOK_UP) {
        look_up(run, step, out);
        run->cost -= step->is_test && run->cost;
    } else if (step->operation == CT_STEP_CALL) {
        call(run, step, out);
    } else if (step->operation == CT_STEP_AND || step->operation == CT_STEP_OR) {
        logic(run, step, out);
    } else if (step->operation == CT_STEP_CHOOSE) {
        choose(run, step, out);
    } else if (step->operation == CT_STEP_LOOP) {
        loop(run, step, out);
    } else {
        evaluate_rare(run, step, out);
    }
}

void ct_cel_evaluate(ct_cel_run *run, const ct_cel_plan *plan, const ct_cel_value *self,
                     const ct_cel_value *old_self, ct_cel_value *result) {
    run->cost = 0;
    if (!ct_cel_spend(run, 0, plan->slots * sizeof *self)) {
        *result = ct_cel_exhausted();
        return;
    }
    run->variables = ct_arena_take(run->matcher->arena, plan->slots * sizeof *self);
    run->variables[CT_CEL_SELF] = *self;
    run->variables[CT_CEL_OLD_SELF] = *old_self;
    run->panic = NULL;
    run->sums = NULL;
    evaluate_to(run, &plan->root, result);
    if (run->panic)
        *result = ct_cel_error(run->panic);
}
