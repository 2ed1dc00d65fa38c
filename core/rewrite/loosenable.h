/* Which fields may be loosened when crdtrim, and not the user, chooses them. */
#ifndef CT_REWRITE_LOOSENABLE_H
#define CT_REWRITE_LOOSENABLE_H

#include "crd/field.h"
#include "lint/edit.h"
#include "loosen/loosen.h"
#include "manifest/tree.h"
#include "usage/used_fields.h"

/* What must stay validated. */
typedef struct ct_protected {
    const ct_fields *keep;
    const ct_usage *usage; /* may be NULL */
} ct_protected;

typedef struct ct_loosenable {
    const ct_tree *tree;
    const ct_loosener *loosener;
    const bool *holds_protected; /* by index; kept documentation below a node counts too */
    bool is_unused;              /* there is evidence, and it shows no object of the kind */
} ct_loosenable;

/* The version must have a schema. The result is in the tree's arena. */
ct_loosenable ct_loosenable_find(const ct_tree *tree, const ct_version *version,
                                 ct_protected protect);
/* Whether the node is a field, with nothing protected in it, that can be loosened to some gain.
 * If so, `*away` says how much. */
bool ct_loosenable_has(const ct_loosenable *loosenable, const ct_schema *schema,
                       ct_schema_totals *away);
/* Proposes the largest such subtrees at or below `top`. */
void ct_loosenable_propose(const ct_loosenable *loosenable, const ct_schema *top,
                           const char *origin, ct_edits *edits);

#endif
