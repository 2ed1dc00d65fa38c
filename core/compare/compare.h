/* Pairs the objects of two sets, and gives the differences between them, whatever made the second
 * set. */
#ifndef CT_COMPARE_COMPARE_H
#define CT_COMPARE_COMPARE_H

#include "compare/side.h"

/* Sets each item's `twin`. `scrutiny` is the one with which the sides were taken. */
ct_comparison ct_comparison_begin(ct_side *old, ct_side *now, ct_scrutiny scrutiny);
/* They and their texts are in `scratch`, but `object` and the files last as long as the sides. What
 * differs between two charts is given once, for the first pair in them, and has no `object`. */
ct_differences ct_compare_pair(ct_comparison *c, const ct_item *old, const ct_item *now);
/* Whether an item without a twin is only missing because `helm package` leaves it out. */
bool ct_comparison_excuses(const ct_comparison *c, const ct_item *item);

/* The difference lasts for the call. */
typedef void ct_difference_handler(void *context, const ct_difference *difference);

/* Every difference beyond documentation: those of all pairs, and the objects without a twin.
 * With `can_render`, it leaves to Helm whether a computed name is that of such an object. */
void ct_compare(ct_side *old, ct_side *now, bool can_render, ct_difference_handler *handler,
                void *context);

#endif
