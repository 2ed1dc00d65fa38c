/* The order of two scalars. Pure functions. */
#ifndef CT_CEL_RUNTIME_ORDER_H
#define CT_CEL_RUNTIME_ORDER_H

#include "cel/value.h"

typedef enum ct_cel_ordering {
    CT_CEL_LESS = -1,
    CT_CEL_SAME,
    CT_CEL_GREATER,
    CT_CEL_INCOMPARABLE /* they are of different kinds, or of one that has no order, or one is NaN
                         */
} ct_cel_ordering;

/* Numbers of all three kinds compare with each other. */
ct_cel_ordering ct_cel_order(ct_cel_value a, ct_cel_value b);

#endif
