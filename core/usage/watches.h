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
    /* If it is, or adds to, the built-in view, edit or admin: whether a service account has it. */
    const bool *is_bound;
} ct_watch;

/* Whether a controller may run under it, and not only people. False for NULL. */
static inline bool ct_watch_may_run(const ct_watch *watch) {
    return watch && (!watch->is_bound || *watch->is_bound);
}

/* A zeroed one is empty. */
typedef struct ct_watches {
    ct_table by_group;      /* and then by resource */
    ct_table bound;         /* from the name of a role to its `is_bound` */
    ct_watch cluster_admin; /* a service account's binding to that role, if there is one */
} ct_watches;

/* Adds the map, if it is a role or a binding. */
void ct_watches_add(ct_arena *arena, ct_watches *watches, const ct_node *map, ct_use_site site);
/* The most telling rule that covers the CRD of that name, or NULL. A rule for all resources of all
 * groups says nothing of any one CRD, and only the next function finds it. */
const ct_watch *ct_watches_find(const ct_watches *watches, ct_str name);
const ct_watch *ct_watches_find_all(const ct_watches *watches);

#endif
