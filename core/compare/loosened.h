/* The part of the difference between two schemas that only loosens, summed up as one. */
#ifndef CT_COMPARE_LOOSENED_H
#define CT_COMPARE_LOOSENED_H

#include "base/table.h"
#include "loosen/looser.h"

typedef struct ct_loosened {
    const char *what, *where;      /* clauses; NULL if nothing was loosened */
    const char *field;             /* the subtree that lost most */
    const ct_node *before, *after; /* and its two schemas */
    ct_table entries;              /* that the summary stands for */
    ct_table schemas;              /* of OLD, which lost something themselves */
    ct_table harms;                /* a ct_harm for each entry that does more than loosen */
} ct_loosened;

/* For the roots of a version's schemas. `version` is the node of NEW's, or NULL. */
ct_loosened ct_loosened_between(ct_arena *arena, const ct_node *before, const ct_node *after,
                                const ct_node *version);

/* These take NULL for a node. */
static inline bool ct_loosened_explains(const ct_loosened *loosened, const ct_node *entry) {
    return ct_table_get(&loosened->entries, ct_node_address(&entry)) != NULL;
}

static inline bool ct_loosened_has_schema(const ct_loosened *loosened, const ct_node *schema) {
    return ct_table_get(&loosened->schemas, ct_node_address(&schema)) != NULL;
}

static inline const ct_harm *ct_loosened_harm(const ct_loosened *loosened, const ct_node *entry) {
    return ct_table_get(&loosened->harms, ct_node_address(&entry));
}

#endif
