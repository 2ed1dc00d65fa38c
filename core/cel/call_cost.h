/* The server's price for one call, given the sizes of its operands. Pure functions.
 * All sums and products stop at UINT64_MAX, which also stands for an unknown size. */
#ifndef CT_CEL_CALL_COST_H
#define CT_CEL_CALL_COST_H

#include "cel/expr.h"

static inline uint64_t ct_cel_plus(uint64_t a, uint64_t b) {
    return a + b < a ? UINT64_MAX : a + b;
}

static inline uint64_t ct_cel_times(uint64_t a, uint64_t b) {
    uint64_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? UINT64_MAX : product;
}

/* Of characters, bytes, items or entries. */
typedef struct ct_cel_size {
    uint64_t min, max;
    bool is_known;
} ct_cel_size;

#define CT_CEL_UNSIZED ((ct_cel_size){0, UINT64_MAX, false})

static inline ct_cel_size ct_cel_size_union(ct_cel_size a, ct_cel_size b) {
    return (ct_cel_size){a.min < b.min ? a.min : b.min, a.max > b.max ? a.max : b.max, true};
}

/* What a function of lists costs at least, for the call and the new list. */
enum { CT_CEL_NEW_LIST_COST = 11 };

/* What sorting or distinct() costs for each pair of items. */
static inline double ct_cel_pair_cost(int kind) {
    return kind == CT_CEL_STRING || kind == CT_CEL_BYTES ? 2.1 : 2;
}

typedef struct ct_cel_operand {
    const ct_cel_expr *expr;
    const ct_cel_type *type;
    ct_cel_size size;
    ct_cel_size item_size; /* of a list that is searched or joined */
} ct_cel_operand;

typedef struct ct_cel_call_cost {
    uint64_t cost;    /* beyond that of the operands */
    ct_cel_size size; /* of the result */
} ct_cel_call_cost;

/* The operands that the call lacks are zeroed. `kubernetes` is the server's minor version. */
ct_cel_call_cost ct_cel_price_call(const ct_cel_overload *overload,
                                   const ct_cel_operand operands[CT_CEL_MOST_OPERANDS],
                                   int kubernetes);

#endif
