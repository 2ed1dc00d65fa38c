/* Reads OLD and NEW for a command that compares them, each in a pass of its own. */
#ifndef CT_ENGINE_SIDES_H
#define CT_ENGINE_SIDES_H

#include "compare/side.h"
#include "engine/inputs.h"

typedef struct ct_read_side {
    ct_inputs sources; /* as they were found */
    ct_inputs inputs;  /* as they were read: the same, or with Helm's output for each chart */
    ct_side objects;   /* the `data` of a CRD's item is its ct_crd_result */
    ct_crd_results crds;
    bool has_problems; /* some of it could not be read */
} ct_read_side;

typedef struct ct_sides {
    ct_read_side old, now;
} ct_sides;

/* The options have two paths. The result gets the CRDs and the total of OLD, and what went wrong on
 * either side. `history` is as for a pass. NULL if nothing of a side could be read. */
ct_sides *ct_sides_read(const ct_options *options, ct_result *result, bool renders,
                        const ct_table *history);

#endif
