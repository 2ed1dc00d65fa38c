/* Every difference between two objects beyond documentation, whatever made the second. */
#ifndef CT_COMPARE_COMPARE_H
#define CT_COMPARE_COMPARE_H

#include "crd/model.h"

typedef struct ct_difference {
    const char *version; /* NULL outside a version */
    const char *field;   /* the field path inside a schema; outside one, the path in the object */
    const char *what;
    bool no_op; /* the API server stores the same */
} ct_difference;

typedef CT_VEC(ct_difference) ct_differences;

/* The results are in the arena and point into neither tree. Values are shown for CRDs only, since
 * another object may be a Secret. */
ct_differences ct_compare(ct_arena *arena, const ct_node *old, const ct_node *now, bool are_crds);

#endif
