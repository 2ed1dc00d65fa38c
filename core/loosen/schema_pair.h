/* One place in two schemas, for a walk over both that cannot use the model. */
#ifndef CT_LOOSEN_SCHEMA_PAIR_H
#define CT_LOOSEN_SCHEMA_PAIR_H

#include "manifest/node.h"

typedef struct ct_schema_pair {
    const struct ct_schema_pair *parent; /* NULL where the walk began */
    const ct_node *before, *after;       /* NULL on the side that lacks the node */
    bool is_property;
} ct_schema_pair;

/* From where the walk began, spelled as a FIELD. It is "" for that place itself. */
const char *ct_schema_pair_path(ct_arena *arena, const ct_schema_pair *at);

#endif
