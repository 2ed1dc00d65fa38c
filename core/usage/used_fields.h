/* Which nodes of a schema the evidence shows to be in use. When in doubt, a node is. */
#ifndef CT_USAGE_USED_FIELDS_H
#define CT_USAGE_USED_FIELDS_H

#include "usage/blind_spots.h"

typedef struct ct_used_fields {
    /* By ct_schema_index(): some object sets this node, or one below it. The root is not set if
     * nothing shows an object of the kind. */
    const bool *is_set;
    /* With either of these, every node counts as set. */
    bool kind_is_computed; /* the CRD's group or kind depends on a chart's values */
    bool blind;            /* a blind spot may use the kind */
} ct_used_fields;

/* `usage` must have been gathered with `wants_fields`. It is only read, so any thread may ask.
 * Evidence for one version of a kind counts for all, so that equal schemas get equal answers. */
ct_used_fields ct_used_fields_of(ct_arena *arena, const ct_usage *usage, const ct_version *version);

#endif
