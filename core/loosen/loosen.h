/* Loosening: a subtree gives up its validation, and keeps what decides how a valid object is stored
 * and merged. That is its defaults, map and set lists with their keys, atomic maps and embedded
 * resources, the objects that several managers may share, and the nodes that lead to them; each
 * object left preserves unknown fields. It also keeps its own documentation, and what the rules
 * and junctors above it, selectable fields and the scale subresource need of it.
 *
 * An undeclared field keeps a null, and an open object its unknown fields. So an object stays
 * closed, with all of its fields declared, if a check that stays could see those. It does so too if
 * it prunes what is valid in another version, and no webhook converts between the two. */
#ifndef CT_LOOSEN_LOOSEN_H
#define CT_LOOSEN_LOOSEN_H

#include "crd/no_op.h"

/* What must stay of each node of one version. It lives in the arena, or in the version's memo. */
typedef struct ct_loosener ct_loosener;

/* The version must have a schema, and its CRD must have been compiled. */
const ct_loosener *ct_loosener_new(ct_arena *arena, const ct_version *version);

/* Why the subtree cannot be loosened, or NULL. */
const char *ct_loosener_obstacle(const ct_loosener *loosener, ct_arena *arena,
                                 const ct_schema *schema);
/* The same for the root of a version, which has nothing above it. */
const char *ct_loosen_root_obstacle(const ct_version *version);

typedef struct ct_loosening {
    ct_nodes removed;      /* entries of maps, and items of `required` */
    ct_nodes opened;       /* the `type` of each object that comes to preserve unknown fields */
    ct_schema_totals away; /* only `nodes`, `other_bytes` and the counts of CEL */
} ct_loosening;

/* With a NULL arena, it only counts. The lists may be shared, and must not be changed. */
ct_loosening ct_loosen(const ct_loosener *loosener, ct_arena *arena, const ct_schema *schema);

#endif
