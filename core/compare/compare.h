/* Pairs the objects of two sets, and gives every difference between them beyond documentation,
 * whatever made the second set. */
#ifndef CT_COMPARE_COMPARE_H
#define CT_COMPARE_COMPARE_H

#include "compare/side.h"

/* The difference and its texts last for the call; `object` and the files as long as the sides. */
typedef void ct_difference_handler(void *context, const ct_difference *difference);

/* Sets each item's `twin`. */
void ct_compare(ct_side *old, ct_side *now, ct_difference_handler *handler, void *context);

#endif
