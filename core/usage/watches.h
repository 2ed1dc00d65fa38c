/* What RBAC roles may list or watch. A controller fails without those CRDs, even if they have no
 * objects. */
#ifndef CT_USAGE_WATCHES_H
#define CT_USAGE_WATCHES_H

#include "base/table.h"
#include "usage/field_trie.h"

typedef struct ct_watch {
    const char *role; /* as in "ClusterRole cert-manager" */
    ct_place place;   /* of the rule */
    bool is_wildcard; /* it covers a whole group, and does not name the resource */
    bool for_people;  /* it is, or adds to, the built-in view, edit or admin */
} ct_watch;

/* By group and then by resource, to their ct_watch. A zeroed one is empty. */
typedef ct_table ct_watches;

/* Adds the rules of the map, if it is a role. A rule for all resources of all groups, as
 * cluster-admin's, says nothing of any CRD and is left out. */
void ct_watches_add(ct_arena *arena, ct_watches *watches, const ct_node *map, ct_use_site site);
/* The most telling rule that covers the CRD of that name, or NULL. */
const ct_watch *ct_watches_find(const ct_watches *watches, ct_str name);

#endif
