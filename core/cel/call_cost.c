#include "cel/call_cost.h"

#include <math.h>

/* In doubles, as the server rounds. */
static uint64_t scale(uint64_t size, double factor) {
    double product = ceil((double)size * factor);
    return product >= 0x1p64 ? UINT64_MAX : (uint64_t)product;
}

/* One pass over text costs 1 for each ten bytes. */
static uint64_t scan(uint64_t size) {
    return scale(size, 0.1);
}

static uint64_t regexp_cost(ct_cel_size text, ct_cel_size pattern) {
    return ct_cel_times(scan(ct_cel_plus(text.max, 1)), scale(pattern.max, 0.25));
}

static ct_cel_size between(uint64_t min, uint64_t max) {
    return (ct_cel_size){min, max, true};
}

static ct_cel_size sum_of(ct_cel_size a, ct_cel_size b) {
    return between(ct_cel_plus(a.min, b.min), ct_cel_plus(a.max, b.max));
}

static ct_cel_call_cost unsized(uint64_t cost) {
    return (ct_cel_call_cost){cost, CT_CEL_UNSIZED};
}

static uint64_t comparison_cost(const ct_cel_operand *operands) {
    uint64_t a = operands[0].size.max;
    uint64_t b = operands[1].size.max;
    return scan(a < b ? a : b);
}

/* Since 1.32 the server knows that its own types compare quickly; with `==`, not with `!=`. */
static uint64_t equality_cost(const ct_cel_operand *operands, int kubernetes) {
    ct_cel_kind kind = operands[0].type->kind;
    if (kind < CT_CEL_IP || kind != operands[1].type->kind || kubernetes < 32)
        return comparison_cost(operands);
    if (kind == CT_CEL_URL && operands[1].size.is_known)
        return scan(operands[1].size.max);
    return kind == CT_CEL_FORMAT ? 7 : 1;
}

/* The length of `text` once each run of `old` characters has become `fresh` ones. */
static uint64_t replaced_length(uint64_t text, uint64_t old, uint64_t fresh, bool keeps_length) {
    if (old == 0)
        return ct_cel_plus(ct_cel_times(ct_cel_plus(text, 1), fresh), text);
    if (keeps_length)
        return text;
    double count = ceil((double)text / (double)old);
    /* What Go's conversion gives on amd64 for a number that is out of range. */
    return ct_cel_times(count >= 0x1p64 ? 1ULL << 63 : (uint64_t)count, fresh);
}

static ct_cel_size replaced_size(ct_cel_size text, ct_cel_size old, ct_cel_size fresh) {
    return between(replaced_length(text.min, old.max, fresh.min, old.max <= fresh.min),
                   replaced_length(text.max, old.min, fresh.max, fresh.max <= old.min));
}

static uint64_t joined_length(uint64_t items, uint64_t item, uint64_t separator) {
    return ct_cel_plus(ct_cel_times(items, item), ct_cel_times(items ? items - 1 : 0, separator));
}

static ct_cel_call_cost join_cost(const ct_cel_operand *list, ct_cel_size separator) {
    ct_cel_size item = list->type->of[0] ? list->item_size : between(0, 0);
    ct_cel_size size = between(joined_length(list->size.min, item.min, separator.min),
                               joined_length(list->size.max, item.max, separator.max));
    return (ct_cel_call_cost){scan(size.max), size};
}

static uint64_t search_cost(const ct_cel_operand *target) {
    const ct_cel_type *item = target->type->of[0];
    if (!item)
        return scan(target->size.max);
    bool is_text = item->kind == CT_CEL_STRING || item->kind == CT_CEL_BYTES;
    return ct_cel_times(target->size.max, 1 + (is_text ? scan(target->item_size.max) : 0));
}

static ct_cel_size split_size(const ct_cel_operand *operands) {
    const ct_cel_expr *limit = operands[2].expr;
    bool has_limit = limit && limit->form == CT_EXPR_LITERAL;
    return between(0, has_limit ? limit->integer : operands[0].size.max);
}

/* The operand if it is an int that is written out, with 0 for a negative one. */
static uint64_t written_count(const ct_cel_operand *operand, uint64_t otherwise) {
    const ct_cel_expr *expr = operand->expr;
    if (!expr || expr->form != CT_EXPR_LITERAL || expr->kind != CT_CEL_INT)
        return otherwise;
    return (int64_t)expr->integer < 0 ? 0 : expr->integer;
}

static ct_cel_call_cost new_list(uint64_t min, uint64_t max, double factor) {
    return (ct_cel_call_cost){ct_cel_plus(scale(max, factor), CT_CEL_NEW_LIST_COST),
                              between(min, max)};
}

/* The server takes the number of pairs for the size of the result, too. */
static ct_cel_call_cost pairwise(ct_cel_size list, int kind) {
    return new_list(ct_cel_times(list.min, list.min), ct_cel_times(list.max, list.max),
                    ct_cel_pair_cost(kind));
}

static ct_cel_call_cost list_cost(const ct_cel_overload *overload, const ct_cel_operand *operands) {
    ct_cel_size list = operands[0].size;
    switch (overload->pricing) {
    case CT_PRICE_RANGE: {
        uint64_t count = written_count(&operands[0], UINT64_MAX);
        return new_list(count, count, 1);
    }
    case CT_PRICE_SLICE: { /* it wraps around, as the server's does */
        uint64_t count = written_count(&operands[2], list.max) - written_count(&operands[1], 0);
        return new_list(count, count, 1);
    }
    case CT_PRICE_FLATTEN:
        return new_list(list.min, list.max,
                        operands[1].expr ? (double)written_count(&operands[1], UINT64_MAX) : 1);
    case CT_PRICE_DISTINCT:
        return pairwise(list, CT_CEL_DYN);
    case CT_PRICE_SORT:
        return pairwise(list, overload->operands[0]->of[0]->kind);
    case CT_PRICE_SORT_BY:
        return pairwise(operands[1].size, overload->operands[1]->of[0]->kind);
    default:
        return new_list(list.min, list.max, 1);
    }
}

ct_cel_call_cost ct_cel_price_call(const ct_cel_overload *overload,
                                   const ct_cel_operand operands[CT_CEL_MOST_OPERANDS],
                                   int kubernetes) {
    ct_cel_size a = operands[0].size;
    ct_cel_size b = operands[1].size;
    uint64_t parsing = overload->operands[1] == CT_CEL(STRING) ? scan(b.max) : 0;
    switch (overload->pricing) {
    case CT_PRICE_CONDITIONAL:
        return (ct_cel_call_cost){0, ct_cel_size_union(b, operands[2].size)};
    case CT_PRICE_EQUALS:
        return unsized(equality_cost(operands, kubernetes));
    case CT_PRICE_COMPARE:
        return unsized(comparison_cost(operands));
    case CT_PRICE_IN_LIST:
        return unsized(scale(b.max, 1));
    case CT_PRICE_ADD_TEXT:
        return (ct_cel_call_cost){scan(sum_of(a, b).max), sum_of(a, b)};
    case CT_PRICE_ADD_LIST:
        return (ct_cel_call_cost){1, sum_of(a, b)};
    case CT_PRICE_SCAN_FIRST:
        return unsized(scan(a.max));
    case CT_PRICE_SCAN_TWICE:
        return unsized(scale(a.max, 0.2));
    case CT_PRICE_SCAN_SECOND:
        return unsized(parsing);
    case CT_PRICE_URL:
        return (ct_cel_call_cost){scan(a.max),
                                  kubernetes < 32 ? CT_CEL_UNSIZED : between(a.min, a.max)};
    case CT_PRICE_COPY:
        return (ct_cel_call_cost){scan(a.max), between(a.min, a.max)};
    case CT_PRICE_CONTAINS:
        return unsized(ct_cel_times(scan(a.max), parsing));
    case CT_PRICE_MATCHES:
        return unsized(regexp_cost(a, b));
    case CT_PRICE_GLOBAL_MATCHES:
        return unsized(kubernetes < 37 ? 1 : regexp_cost(a, b));
    case CT_PRICE_FIND:
        return (ct_cel_call_cost){regexp_cost(a, b), between(0, a.max)};
    case CT_PRICE_TO_BYTES: /* this and quote() wrap around, as the server's do */
        return (ct_cel_call_cost){scan(a.max), between(a.min, a.max * 4)};
    case CT_PRICE_QUOTE:
        return (ct_cel_call_cost){scan(a.max), between(a.min + 2, a.max * 2 + 2)};
    case CT_PRICE_FROM_BYTES:
        return (ct_cel_call_cost){scan(a.max), between(a.min / 4, a.max)};
    case CT_PRICE_SPLIT:
        return (ct_cel_call_cost){scale(a.max, 0.2), split_size(operands)};
    case CT_PRICE_REPLACE:
        return (ct_cel_call_cost){scale(a.max, 0.2), replaced_size(a, b, operands[2].size)};
    case CT_PRICE_JOIN:
        return join_cost(&operands[0], b);
    case CT_PRICE_SEARCH:
        return unsized(search_cost(&operands[0]));
    case CT_PRICE_SETS:
        return unsized(ct_cel_plus(scale(ct_cel_times(a.max, b.max), 1), 1));
    case CT_PRICE_SETS_TWICE:
        return unsized(ct_cel_plus(scale(ct_cel_times(a.max, b.max), 2), 1));
    case CT_PRICE_CONTAINS_IP:
        return unsized(4 + parsing);
    case CT_PRICE_CONTAINS_CIDR:
        return unsized(7 + parsing);
    case CT_PRICE_VALIDATE:
        return unsized(scale(parsing, 32));
    case CT_PRICE_INCLUDES:
        return unsized(operands[0].type->of[0] ? search_cost(&operands[0]) : a.max);
    default:
        return overload->pricing >= CT_PRICE_RANGE ? list_cost(overload, operands) : unsized(1);
    }
}
