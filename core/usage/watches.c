#include "usage/watches.h"

typedef CT_VEC(ct_watch) watch_list;

/* Empty if the map is no role. */
static ct_str role_kind_of(const ct_node *map) {
    static const char *const kinds[] = {"Role", "ClusterRole", NULL};
    ct_str kind = ct_node_string(CT_GET(map, "kind"));
    /* An entry of `permissions` in an OLM bundle. */
    if (!kind.len && CT_GET(map, "serviceAccountName"))
        return CT_STR("role");
    ct_str list = ct_node_string(map->parent ? CT_GET(map->parent->parent, "kind") : NULL);
    if (!kind.len && ct_str_ends(list, "List"))
        kind = ct_str_slice(list, 0, list.len - 4);
    return ct_str_among(kind, kinds) ? kind : CT_STR("");
}

static const char *const built_in_roles[] = {"view", "edit", "admin", NULL};

static bool adds_to_built_in(const ct_node *metadata) {
    const ct_node *label = NULL;
    CT_EACH(label, CT_GET(metadata, "labels")) {
        ct_str key = ct_node_key(label);
        if (ct_str_take(&key, "rbac.authorization.k8s.io/aggregate-to-") &&
            ct_str_among(key, built_in_roles))
            return true;
    }
    return false;
}

/* The binding may come before its role or after it. */
static bool *binding_of(ct_arena *arena, ct_watches *watches, const ct_node *name) {
    return CT_ENTRY(&watches->bound, arena, ct_node_text(name), bool);
}

static void add_rule(ct_arena *arena, ct_watches *watches, const ct_node *rule, ct_watch watch) {
    const ct_node *group = NULL;
    CT_EACH(group, CT_GET(rule, "apiGroups")) {
        ct_table *resources = CT_ENTRY(&watches->by_group, arena, ct_node_string(group), ct_table);
        const ct_node *resource = NULL;
        CT_EACH(resource, CT_GET(rule, "resources")) {
            watch.is_wildcard = ct_str_is(ct_node_string(resource), "*");
            watch_list *all = CT_ENTRY(resources, arena, ct_node_string(resource), watch_list);
            CT_PUSH(arena, *all, watch);
        }
    }
}

static void add_binding(ct_arena *arena, ct_watches *watches, const ct_node *map,
                        ct_use_site site) {
    const ct_node *role = CT_GET(CT_GET(map, "roleRef"), "name");
    const ct_node *subject = NULL;
    CT_EACH(subject, role ? CT_GET(map, "subjects") : NULL) {
        if (!ct_str_is(ct_node_string(CT_GET(subject, "kind")), "ServiceAccount") ||
            ct_str_among(ct_node_text(role), built_in_roles))
            continue;
        *binding_of(arena, watches, role) = true;
        if (ct_str_is(ct_node_text(role), "cluster-admin"))
            watches->cluster_admin = (ct_watch){"ClusterRole cluster-admin",
                                                ct_use_place(site, role), .is_wildcard = true};
    }
}

void ct_watches_add(ct_arena *arena, ct_watches *watches, const ct_node *map, ct_use_site site) {
    add_binding(arena, watches, map, site);
    ct_str kind = CT_GET(map, "rules") ? role_kind_of(map) : CT_STR("");
    if (!kind.len)
        return;
    const ct_node *metadata = CT_GET(map, "metadata");
    const ct_node *name = CT_GET(metadata, "name");
    ct_watch watch = {0};
    if (adds_to_built_in(metadata) || ct_str_among(ct_node_string(name), built_in_roles))
        watch.is_bound = binding_of(arena, watches, name);
    watch.role =
        ct_node_is_dynamic(name) || !ct_node_text(name).len
            ? ct_arena_printf(arena, "a %.*s", CT_FMT(kind))
            : ct_arena_printf(arena, "%.*s %.*s", CT_FMT(kind), CT_FMT(ct_node_text(name)));
    const ct_node *rule = NULL;
    CT_EACH(rule, CT_GET(map, "rules")) {
        const ct_node *verbs = CT_GET(rule, "verbs");
        if (!ct_node_has_item(verbs, CT_STR("list")) && !ct_node_has_item(verbs, CT_STR("watch")) &&
            !ct_node_has_item(verbs, CT_STR("*")))
            continue;
        watch.place = ct_use_place(site, rule);
        add_rule(arena, watches, rule, watch);
    }
}

static const ct_watch *best_of(const ct_watches *watches, ct_str resource, ct_str group,
                               const ct_watch *best) {
    const ct_table *resources = ct_table_get(&watches->by_group, group);
    const watch_list *all = resources ? ct_table_get(resources, resource) : NULL;
    for (size_t i = 0; all && i < all->len; i++)
        if (!best || (!ct_watch_may_run(best) && ct_watch_may_run(&all->at[i])))
            best = &all->at[i];
    return best;
}

const ct_watch *ct_watches_find(const ct_watches *watches, ct_str name) {
    ct_str resource = ct_str_cut(&name, '.');
    const ct_watch *best = best_of(watches, resource, name, NULL);
    best = best_of(watches, resource, CT_STR("*"), best);
    return best_of(watches, CT_STR("*"), name, best);
}

const ct_watch *ct_watches_find_all(const ct_watches *watches) {
    return best_of(watches, CT_STR("*"), CT_STR("*"),
                   watches->cluster_admin.role ? &watches->cluster_admin : NULL);
}
