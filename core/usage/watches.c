#include "usage/watches.h"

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

static bool is_for_people(const ct_node *metadata) {
    static const char *const roles[] = {"view", "edit", "admin", NULL};
    const ct_node *label = NULL;
    CT_EACH(label, CT_GET(metadata, "labels")) {
        ct_str key = ct_node_key(label);
        if (ct_str_take(&key, "rbac.authorization.k8s.io/aggregate-to-") &&
            ct_str_among(key, roles))
            return true;
    }
    return ct_str_among(ct_node_string(CT_GET(metadata, "name")), roles);
}

static void add_rule(ct_arena *arena, ct_watches *watches, const ct_node *rule, ct_watch watch) {
    const ct_node *group = NULL;
    CT_EACH(group, CT_GET(rule, "apiGroups")) {
        ct_table *resources = CT_ENTRY(watches, arena, ct_node_string(group), ct_table);
        const ct_node *resource = NULL;
        CT_EACH(resource, CT_GET(rule, "resources")) {
            ct_watch *known = CT_ENTRY(resources, arena, ct_node_string(resource), ct_watch);
            watch.is_wildcard = ct_str_is(ct_node_string(resource), "*");
            if (!known->role || (known->for_people && !watch.for_people))
                *known = watch;
        }
    }
}

void ct_watches_add(ct_arena *arena, ct_watches *watches, const ct_node *map, ct_use_site site) {
    ct_str kind = CT_GET(map, "rules") ? role_kind_of(map) : CT_STR("");
    if (!kind.len)
        return;
    const ct_node *metadata = CT_GET(map, "metadata");
    const ct_node *name = CT_GET(metadata, "name");
    ct_watch watch = {.for_people = is_for_people(metadata)};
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

const ct_watch *ct_watches_find(const ct_watches *watches, ct_str name) {
    ct_str resource = ct_str_cut(&name, '.');
    ct_str group = name;
    const ct_str keys[][2] = {{resource, group}, {resource, CT_STR("*")}, {CT_STR("*"), group}};
    const ct_watch *best = NULL;

    for (size_t i = 0; i < CT_LENGTH(keys); i++) {
        const ct_table *resources = ct_table_get(watches, keys[i][1]);
        const ct_watch *watch = resources ? ct_table_get(resources, keys[i][0]) : NULL;
        if (watch && (!best || (best->for_people && !watch->for_people)))
            best = watch;
    }

    return best;
}
