/* Reads OLD and NEW for a command that compares them, each in a pass of its own. */
#ifndef CT_ENGINE_COMMANDS_SIDES_H
#define CT_ENGINE_COMMANDS_SIDES_H

#include "compare/side.h"
#include "engine/inputs/inputs.h"

typedef struct ct_read_side {
    ct_inputs sources; /* as they were found */
    ct_inputs inputs;  /* as they were read: the same, or with Helm's output for each chart */
    ct_side objects;
    ct_crd_results crds;
    bool has_problems; /* some of it could not be read */
} ct_read_side;

typedef struct ct_sides {
    ct_read_side old, now;
} ct_sides;

typedef struct ct_sides_request {
    ct_input_needs needs;
    ct_scrutiny scrutiny;
    bool renders;            /* read what Helm prints, in place of each chart */
    const ct_table *history; /* as in a ct_pass */
} ct_sides_request;

/* The options have two paths. The result gets the CRDs and the total of OLD, and what went wrong on
 * either side. NULL if nothing of a side could be read. */
ct_sides *ct_sides_read(const ct_options *options, ct_result *result,
                        const ct_sides_request *request);

#endif
