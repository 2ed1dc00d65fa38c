/* Equality, and what rests on it: searching a list, and joining sets and map lists. A list or a map
 * of the object compares otherwise than one that a rule builds, and the left operand decides. */
#ifndef CT_CEL_RUNTIME_EQUALITY_H
#define CT_CEL_RUNTIME_EQUALITY_H

#include "cel/runtime/collections.h"

/* `a == b`: a bool, or a value that has failed. */
ct_cel_value ct_cel_equal(ct_cel_run *run, ct_cel_value a, ct_cel_value b);
/* The same as the server's libraries ask it, for which null is a value like any other. */
ct_cel_value ct_cel_equal_strictly(ct_cel_run *run, ct_cel_value a, ct_cel_value b);
/* `item in list`. */
ct_cel_value ct_cel_contains(ct_cel_run *run, ct_cel_value list, ct_cel_value item);
/* `a + b`. */
ct_cel_value ct_cel_concatenate(ct_cel_run *run, ct_cel_value a, ct_cel_value b);

/* Those of the libraries' types, each in its own file. The comparisons give -1, 0 or 1. */
ct_cel_value ct_cel_quantity_compare(ct_cel_value a, ct_cel_value b);
ct_cel_value ct_cel_semver_compare(ct_cel_run *run, ct_cel_value a, ct_cel_value b);
ct_cel_value ct_cel_url_equal(ct_cel_run *run, ct_cel_value a, ct_cel_value b);
bool ct_cel_address_equal(ct_cel_value a, ct_cel_value b);

#endif
