#include "cel/runtime/price.h"

#include "cel/call_cost.h"
#include "cel/runtime/addresses.h"
#include "cel/runtime/collections.h"

/* As size() gives it, or else 1. */
static inline uint64_t size_of(ct_cel_value value) {
    switch (value.kind) {
    case CT_CEL_STRING:
        return ct_utf8_count(value.text);
    case CT_CEL_BYTES:
        return value.text.len;
    case CT_CEL_LIST:
    case CT_CEL_MAP:
        return ct_cel_count(value);
    case CT_CEL_IP:
    case CT_CEL_CIDR:
        return ct_cel_address_bytes(value);
    case CT_CEL_OPTIONAL:
        return value.inner ? size_of(*value.inner) : 1;
    default:
        return 1;
    }
}

/* The cost of reading so many characters. */
static uint64_t scan(uint64_t size) {
    double cost = (double)(int64_t)size * 0.1;
    int64_t whole = (int64_t)cost;
    return (uint64_t)whole + ((double)whole < cost);
}

static uint64_t traversal(ct_cel_run *run, ct_cel_value value) {
    if (value.kind != CT_CEL_LIST && value.kind != CT_CEL_MAP)
        return ct_cel_is_text(value) ? value.text.len / 10 : 1;
    uint64_t cost = 0;
    for (size_t i = 0; i < ct_cel_count(value) && ct_cel_spend(run, 4, 0); i++) {
        cost += traversal(run, ct_cel_item(run, value, i));
        cost += value.kind == CT_CEL_MAP ? traversal(run, ct_cel_key(run, value, i)) : 0;
    }
    return cost;
}

static inline uint64_t comparison(ct_cel_value a, ct_cel_value b) {
    if (ct_cel_is_text(a) && ct_cel_is_text(b) && CT_MIN(a.text.len, b.text.len) <= 10)
        return a.text.len && b.text.len;
    /* A character has at most four bytes, so a text that is far longer need not be counted. */
    if (ct_cel_is_text(a) && ct_cel_is_text(b) &&
        CT_MAX(a.text.len, b.text.len) / 4 >= CT_MIN(a.text.len, b.text.len))
        return scan(size_of(a.text.len < b.text.len ? a : b));
    uint64_t sizes[] = {size_of(a), size_of(b)};
    return scan(CT_MIN(sizes[0], sizes[1]));
}

static uint64_t new_list(uint64_t size, double factor) {
    return (uint64_t)CT_MIN((double)size * factor, 0x1p40) + CT_CEL_NEW_LIST_COST;
}

/* In pricing such a call, the server does not expect an operand that has failed. */
static bool has_kind(ct_cel_run *run, ct_cel_value operand, int kind) {
    if (operand.kind != kind && operand.kind != CT_CEL_UNSURE)
        ct_cel_panic(run, "a function of lists is given a missing field, or a wrong value");
    return operand.kind == kind;
}

static uint64_t pairwise(ct_cel_run *run, ct_cel_value list) {
    uint64_t count = has_kind(run, list, CT_CEL_LIST) ? ct_cel_count(list) : 0;
    return new_list(count * count, count ? ct_cel_pair_cost(ct_cel_item(run, list, 0).kind) : 0);
}

static uint64_t regexp_cost(ct_cel_value text, ct_cel_value pattern) {
    return scan(1 + size_of(text)) * ((size_of(pattern) + 3) / 4);
}

uint64_t ct_cel_running_cost(ct_cel_run *run, ct_cel_pricing pricing, const ct_cel_value *at,
                             size_t count, const ct_cel_value *result) {
    switch (pricing) {
    case CT_PRICE_EQUALS:
        return at[0].kind >= CT_CEL_IP && at[0].kind <= CT_CEL_FORMAT ? 1
                                                                      : comparison(at[0], at[1]);
    case CT_PRICE_COMPARE:
        return comparison(at[0], at[1]);
    case CT_PRICE_IN_LIST:
        return size_of(at[1]);
    case CT_PRICE_ADD_TEXT:
        return scan(size_of(at[0]) + size_of(at[1]));
    case CT_PRICE_SCAN_SECOND:
        return scan(size_of(at[run->kubernetes >= 37]));
    case CT_PRICE_SCAN_FIRST:
    case CT_PRICE_URL:
    case CT_PRICE_COPY:
    case CT_PRICE_TO_BYTES:
    case CT_PRICE_FROM_BYTES:
    case CT_PRICE_QUOTE:
        return scan(size_of(at[0]));
    case CT_PRICE_SCAN_TWICE:
    case CT_PRICE_SPLIT:
    case CT_PRICE_REPLACE:
        return scan(2 * size_of(at[0]));
    case CT_PRICE_JOIN:
        return scan(2 * size_of(*result));
    case CT_PRICE_CONTAINS:
        return scan(size_of(at[0])) * scan(size_of(at[1]));
    case CT_PRICE_MATCHES:
    case CT_PRICE_FIND:
        return regexp_cost(at[0], at[1]);
    case CT_PRICE_GLOBAL_MATCHES:
        return run->kubernetes < 37 ? 1 : regexp_cost(at[0], at[1]);
    case CT_PRICE_RANGE:
    case CT_PRICE_SLICE:
    case CT_PRICE_REVERSE:
        return new_list(size_of(*result), 1);
    case CT_PRICE_FLATTEN: {
        bool has_depth = count == 2 && has_kind(run, at[1], CT_CEL_INT) && at[1].integer >= 0;
        return new_list(size_of(at[0]), has_depth ? (double)at[1].integer : 1);
    }
    case CT_PRICE_DISTINCT:
    case CT_PRICE_SORT:
    case CT_PRICE_SORT_BY:
        return pairwise(run, at[count - 1]);
    case CT_PRICE_SEARCH:
    case CT_PRICE_INCLUDES:
        return traversal(run, at[0]);
    case CT_PRICE_SETS:
    case CT_PRICE_SETS_TWICE:
        return 1 + size_of(at[0]) * size_of(at[1]) * (pricing == CT_PRICE_SETS ? 1 : 2);
    case CT_PRICE_CONTAINS_IP:
        return scan(2 * size_of(at[0])) + (ct_cel_is_text(at[1]) ? scan(size_of(at[1])) : 0);
    case CT_PRICE_CONTAINS_CIDR:
        return scan(2 * size_of(at[0])) + scan(size_of(at[0])) + 1 +
               (ct_cel_is_text(at[1]) ? scan(size_of(at[1])) : 0);
    case CT_PRICE_VALIDATE:
        return at[0].kind == CT_CEL_FORMAT ? scan(1 + size_of(at[1])) * ct_cel_format_cost(at[0])
                                           : 1;
    default:
        return 1;
    }
}
