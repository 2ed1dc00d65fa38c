/* Functions on lists, on lists taken as sets, and on optionals. */
#include "cel/runtime/equality.h"
#include "cel/runtime/order.h"

static bool has_order(ct_cel_value value) {
    return (value.kind >= CT_CEL_BOOL && value.kind <= CT_CEL_BYTES) ||
           value.kind == CT_CEL_DURATION || value.kind == CT_CEL_TIMESTAMP;
}

/* An item that is about to be compared, or why it cannot be. */
static ct_cel_value ordered_item(const ct_cel_args *args, size_t index) {
    ct_cel_value item = ct_cel_item(args->run, args->at[0], index);
    if (!ct_cel_spend(args->run, 1 + (ct_cel_is_text(item) ? item.text.len / 16 : 0), 0))
        return ct_cel_exhausted();
    return has_order(item) || ct_cel_has_failed(item) ? item : ct_cel_no_overload();
}

/* The variant is the order in which the best item so far stands to a better one. */
static ct_cel_value extreme(const ct_cel_args *args) {
    ct_cel_value best = ct_cel_error("a list is empty");
    for (size_t i = 0; i < ct_cel_count(args->at[0]); i++) {
        ct_cel_value item = ordered_item(args, i);
        if (ct_cel_has_failed(item))
            return item;
        if (!i || ct_cel_order(best, item) == (ct_cel_ordering)args->variant)
            best = item;
    }
    return best;
}

static ct_cel_value is_sorted(const ct_cel_args *args) {
    if (ct_cel_lacks_order(args->run, args->at[0]))
        return ct_cel_unordered();
    ct_cel_value last = ct_cel_none();
    for (size_t i = 0; i < ct_cel_count(args->at[0]); i++) {
        ct_cel_value item = ordered_item(args, i);
        if (ct_cel_has_failed(item))
            return item;
        if (ct_cel_order(last, item) == CT_CEL_GREATER)
            return ct_cel_bool(false);
        last = item;
    }
    return ct_cel_bool(true);
}

static ct_cel_value contains_all(ct_cel_run *run, ct_cel_value list, ct_cel_value items) {
    ct_cel_value result = ct_cel_bool(true);
    for (size_t i = 0; i < ct_cel_count(items) && ct_cel_is(result, true); i++)
        result = ct_cel_contains(run, list, ct_cel_item(run, items, i));
    return result;
}

/* The variant says whether each must contain the other. */
static ct_cel_value set_contains(const ct_cel_args *args) {
    ct_cel_value result = contains_all(args->run, args->at[0], args->at[1]);
    return args->variant && ct_cel_is(result, true)
               ? contains_all(args->run, args->at[1], args->at[0])
               : result;
}

static ct_cel_value set_intersects(const ct_cel_args *args) {
    ct_cel_value result = ct_cel_bool(false);
    for (size_t i = 0; i < ct_cel_count(args->at[0]) && !ct_cel_is(result, true); i++) {
        ct_cel_value found =
            ct_cel_contains(args->run, args->at[1], ct_cel_item(args->run, args->at[0], i));
        result = ct_cel_is(found, true) || found.kind == CT_CEL_UNSURE ? found : result;
    }
    return result;
}

/* A receiver that is no list counts as its own only item. A comparison that fails is a no. */
static ct_cel_value includes(const ct_cel_args *args) {
    bool is_list = args->at[0].kind == CT_CEL_LIST;
    size_t count = is_list ? ct_cel_count(args->at[0]) : 1;
    ct_cel_value result = ct_cel_bool(false);
    for (size_t i = 0; i < count && !ct_cel_is(result, true); i++) {
        ct_cel_value item = is_list ? ct_cel_item(args->run, args->at[0], i) : args->at[0];
        ct_cel_value same = ct_cel_equal_strictly(args->run, item, args->at[1]);
        result = ct_cel_is(same, true) || same.kind == CT_CEL_UNSURE ? same : result;
    }
    return result;
}

/* The variant says whether it is the last. */
static ct_cel_value end_of(const ct_cel_args *args) {
    size_t count = ct_cel_count(args->at[0]);
    if (ct_cel_lacks_order(args->run, args->at[0]))
        return ct_cel_some(args->run, ct_cel_unordered());
    return count ? ct_cel_some(args->run,
                               ct_cel_item(args->run, args->at[0], args->variant ? count - 1 : 0))
                 : ct_cel_none();
}

static ct_cel_value has_value(const ct_cel_args *args) {
    return ct_cel_bool(args->at[0].inner != NULL);
}

static ct_cel_value value_of(const ct_cel_args *args) {
    return args->at[0].inner ? *args->at[0].inner : ct_cel_error("an optional has no value");
}

/* A list or a map of the object never counts as zero. */
static bool is_zero(ct_cel_value value) {
    switch (value.kind) {
    case CT_CEL_DOUBLE:
        return value.real == 0;
    case CT_CEL_STRING:
    case CT_CEL_BYTES:
        return !value.text.len;
    case CT_CEL_LIST:
    case CT_CEL_MAP:
        return (value.is_built || !value.schema) && !ct_cel_count(value);
    case CT_CEL_TIMESTAMP:
        return value.time.seconds == ct_days_since_1970(1, 1, 1) * CT_SECONDS_PER_DAY &&
               !value.time.nanos;
    default:
        return (value.kind <= CT_CEL_UINT || value.kind == CT_CEL_DURATION) && !value.integer;
    }
}

/* The variant says whether a zero value gives none. */
static ct_cel_value wrap(const ct_cel_args *args) {
    if (!args->count || (args->variant && is_zero(args->at[0])))
        return ct_cel_none();
    return ct_cel_some(args->run, args->at[0]);
}

static ct_cel_value unwrap_all(const ct_cel_args *args) {
    ct_cel_value list = ct_cel_empty(CT_CEL_LIST);
    list.is_unordered = args->at[0].is_unordered;
    for (size_t i = 0; i < ct_cel_count(args->at[0]); i++) {
        ct_cel_value item = ct_cel_item(args->run, args->at[0], i);
        if (item.kind != CT_CEL_OPTIONAL)
            return ct_cel_has_failed(item) ? item : ct_cel_no_overload();
        if (!ct_cel_spend(args->run, 1, 0) ||
            (item.inner && !ct_cel_add(args->run, &list, *item.inner)))
            return ct_cel_exhausted();
    }
    return list;
}

const ct_cel_binding ct_cel_list_functions[] = {{"min", extreme, CT_CEL_GREATER},
                                                {"max", extreme, CT_CEL_LESS},
                                                {"isSorted", is_sorted, 0},
                                                {"sets.contains", set_contains, false},
                                                {"sets.equivalent", set_contains, true},
                                                {"sets.intersects", set_intersects, 0},
                                                {"includes", includes, 0},
                                                {"first", end_of, false},
                                                {"last", end_of, true},
                                                {"hasValue", has_value, 0},
                                                {"value", value_of, 0},
                                                {"optional.none", wrap, false},
                                                {"optional.of", wrap, false},
                                                {"optional.ofNonZeroValue", wrap, true},
                                                {"optional.unwrap", unwrap_all, 0},
                                                {"unwrapOpt", unwrap_all, 0},
                                                {0}};
