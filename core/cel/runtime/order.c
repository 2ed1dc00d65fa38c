#include "cel/runtime/order.h"

#include <math.h>

static bool is_number(ct_cel_value value) {
    return value.kind >= CT_CEL_INT && value.kind <= CT_CEL_DOUBLE;
}

static double real_of(ct_cel_value number) {
    if (number.kind == CT_CEL_DOUBLE)
        return number.real;
    return number.kind == CT_CEL_INT ? (double)number.integer : (double)number.natural;
}

static ct_cel_ordering order_numbers(ct_cel_value a, ct_cel_value b) {
    if (a.kind == CT_CEL_DOUBLE || b.kind == CT_CEL_DOUBLE)
        return isnan(real_of(a)) || isnan(real_of(b)) ? CT_CEL_INCOMPARABLE
                                                      : CT_ORDER(real_of(a), real_of(b));
    bool a_is_negative = a.kind == CT_CEL_INT && a.integer < 0;
    bool b_is_negative = b.kind == CT_CEL_INT && b.integer < 0;
    return a_is_negative != b_is_negative ? CT_ORDER(b_is_negative, a_is_negative)
                                          : CT_ORDER(a.natural, b.natural);
}

ct_cel_ordering ct_cel_order(ct_cel_value a, ct_cel_value b) {
    if (is_number(a) && is_number(b))
        return order_numbers(a, b);
    if (a.kind != b.kind)
        return CT_CEL_INCOMPARABLE;
    switch (a.kind) {
    case CT_CEL_BOOL:
    case CT_CEL_DURATION:
        return CT_ORDER(a.integer, b.integer);
    case CT_CEL_STRING:
    case CT_CEL_BYTES: {
        int order = ct_str_compare(a.text, b.text);
        return CT_ORDER(order, 0);
    }
    case CT_CEL_TIMESTAMP:
        return a.time.seconds != b.time.seconds ? CT_ORDER(a.time.seconds, b.time.seconds)
                                                : CT_ORDER(a.time.nanos, b.time.nanos);
    default:
        return CT_CEL_INCOMPARABLE;
    }
}
