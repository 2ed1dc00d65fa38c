/* A CRD's conversion webhook, and the way from one of its versions to another. Each `crd` is the
 * node of a CRD. */
#ifndef CT_CRD_CONVERSION_H
#define CT_CRD_CONVERSION_H

#include "base/arena.h"
#include "manifest/node.h"

/* What a cluster's copies of a CRD tell, which no manifest can. */
typedef struct ct_crd_history {
    ct_strvec stored; /* the versions in status.storedVersions; a NULL follows the last */
    ct_saved_conversion conversion;
} ct_crd_history;

bool ct_names_webhook(const ct_node *crd);
/* As in ct_host. */
const ct_node *ct_placeholder_bundle(const ct_node *crd);
/* Adds what a saved CRD shows. */
void ct_saved_conversion_add(ct_arena *arena, ct_saved_conversion *saved, const ct_node *crd);

/* A shell command that stores each object anew, and makes the entries of its managedFields that
 * name `from` name `to`. The managers keep their fields. */
const char *ct_migration_command(ct_arena *arena, const ct_node *crd, ct_str from, ct_str to);

#endif
