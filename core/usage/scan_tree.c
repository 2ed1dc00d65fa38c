#include "usage/scan.h"

#include "manifest/template.h"
#include "usage/composition.h"

/* Whether an action prints something inside the node or right after it. */
static bool has_output(const ct_tree *tree, const ct_node *node) {
    size_t next = ct_str_skip(tree->text, node->end, ct_is_space);
    return ct_template_prints_in(tree, node->entry, next + 1, false);
}

static bool has_path(ct_str patch, const char *path) {
    for (const char *at; (at = ct_str_find(patch, ct_str_of(path)));
         patch = ct_str_from(patch, (size_t)(at - patch.ptr) + 1))
        if (at > patch.ptr && strchr(" \"'", at[-1]))
            return true;
    return false;
}

/* For a patch of Crossplane's, a JSON patch, or a kustomize patch that holds the text of one. */
static bool patches_type(const ct_node *map) {
    static const char *const paths[] = {"kind", "apiVersion", "/kind", "/apiVersion", NULL};
    ct_str field = ct_node_string(CT_GET(map, "toFieldPath"));
    ct_str text = ct_node_string(CT_GET(map, "patch"));
    return ct_str_among(field, paths) || ct_str_ends(field, ".manifest.kind") ||
           ct_str_ends(field, ".manifest") ||
           (CT_GET(map, "op") && ct_str_among(ct_node_string(CT_GET(map, "path")), paths)) ||
           has_path(text, "/kind");
}

/* A reference without an apiVersion. A rule that matches a whole kind names no object, so is none.
 */
static void scan_reference(const ct_scan *s, const ct_node *map) {
    ct_str key = ct_node_key(map->key ? map : map->parent);
    bool is_ref = ct_str_ends(key, "Ref") || ct_str_ends(key, "Refs");
    if (!is_ref && !CT_GET(map, "name"))
        return;
    const ct_node *written = CT_GET(map, "group") ? CT_GET(map, "group") : CT_GET(map, "apiGroup");
    ct_str group = ct_usage_name(written);
    ct_str kind = CT_GET(map, "kind") ? ct_usage_name(CT_GET(map, "kind")) : ct_referred_kind(key);
    bool is_computed = ct_usage_is_computed(kind);
    const ct_node *object = map;
    while (object && !CT_GET(object, "apiVersion"))
        object = object->parent;
    if (is_ref && (!written || (is_computed ? ct_usage_is_computed(group) : !group.len)))
        group = ct_referred_group(ct_node_string(CT_GET(object, "apiVersion")));
    if (!is_computed && !ct_usage_is_computed(group))
        ct_usage_refer(s->usage, group, kind, ct_scan_place(s, map));
    else if (is_ref && group.len && kind.len)
        ct_usage_hide_type(s->usage, group, kind, ct_scan_place(s, map));
}

bool ct_usage_scan_managers(const ct_scan *s, const ct_node *object) {
    ct_str kind = ct_node_string(CT_GET(object, "kind"));
    bool has_any = false;
    const ct_node *entry = NULL;
    CT_EACH(entry, CT_GET(CT_GET(object, "metadata"), "managedFields")) {
        const ct_node *api_version = CT_GET(entry, "apiVersion");
        ct_str api = ct_node_string(api_version);
        if (!ct_is_custom_group(api) || ct_str_is(kind, "CustomResourceDefinition"))
            continue;
        has_any = true;
        ct_place place = ct_scan_place(s, api_version);
        ct_use *use = ct_usage_add(s->usage, api, kind, place, true);
        if (use && !use->managed_at.file)
            use->managed_at = place;
    }
    return has_any;
}

static void scan_map(const ct_scan *s, const ct_node *map) {
    ct_usage *usage = s->usage;
    const ct_node *api_version = CT_GET(map, "apiVersion");
    ct_str kind = ct_node_string(CT_GET(map, "kind"));
    /* The items of a `WidgetList` need not say what they are. */
    bool is_list = ct_str_ends(kind, "List") && CT_GET(map, "items");
    /* In a template the pairs are taken from the text, where every branch shows. */
    if (api_version && kind.len && !s->tree->actions.len) {
        ct_str api = ct_node_string(api_version);
        ct_usage_add_pair(usage, api, kind, ct_scan_place(s, api_version), !is_list);
        if (is_list)
            ct_usage_add_pair(usage, api, ct_str_slice(kind, 0, kind.len - 4),
                              ct_scan_place(s, api_version), false);
        ct_usage_scan_installer(s, map);
        ct_usage_scan_managers(s, map);
    }
    ct_releases_gather(s, map);
    if (!api_version)
        scan_reference(s, map);
    if (!map->parent)
        ct_usage_scan_root(s, map);
    ct_usage_scan_setting(s, map);
    /* As in ytt, where a comment gives the value. */
    if (api_version && CT_GET(map, "kind") && !s->tree->actions.len &&
        (!kind.len || !ct_node_string(api_version).len) &&
        (CT_GET(map, "metadata") || (!map->parent && ct_str_has(s->tree->source, "#@"))))
        ct_usage_hide_type(usage, ct_node_string(api_version), kind, ct_scan_place(s, map));
    /* Ansible's module k8s takes the kind beside the definition. */
    if (CT_GET(map, "api_version") && kind.len) {
        ct_usage_add_pair(usage, ct_node_string(CT_GET(map, "api_version")), kind,
                          ct_scan_place(s, map), true);
        ct_usage_hide(usage, ct_node_string(CT_GET(map, "api_version")), kind,
                      ct_scan_place(s, map), "a task of Ansible");
    }
    if (patches_type(map))
        ct_usage_hide_kinds(usage, ct_scan_place(s, map),
                            "a patch that decides an object's apiVersion or kind");
    else if (has_path(ct_node_string(CT_GET(map, "patch")), "/apiVersion"))
        ct_usage_hide_type(usage, CT_STR(""),
                           ct_selected_name(CT_GET(CT_GET(map, "target"), "kind")),
                           ct_scan_place(s, map));
    if (!map->parent && !api_version != !CT_GET(map, "kind") &&
        ct_template_prints_in(s->tree, 0, SIZE_MAX, true))
        ct_usage_hide_type(usage, ct_usage_name(api_version), ct_usage_name(CT_GET(map, "kind")),
                           ct_scan_place(s, map));
    const char *hidden =
        CT_GET(map, "step") && CT_GET(map, "functionRef") ? ct_composition_hidden_step(map) : NULL;
    if (hidden)
        ct_usage_hide_step(usage,
                           CT_GET(map, "input")
                               ? CT_STR("")
                               : ct_node_string(CT_GET(CT_GET(map, "functionRef"), "name")),
                           ct_scan_place(s, map), hidden);
    ct_watches_add(usage->arena, &usage->watches, map, s->site);
    if (!ct_str_is(kind, "ManagedResourceActivationPolicy"))
        return;
    usage->policies++;
    const ct_node *entries = CT_GET(CT_GET(map, "spec"), "activate");
    if (s->tree->actions.len && (!ct_node_count(entries) || has_output(s->tree, entries)))
        ct_usage_hide_kinds(usage, ct_scan_place(s, map),
                            "an activation policy whose entries are computed");
    const ct_node *entry = NULL;
    CT_EACH(entry, entries) {
        ct_usage_add_activation(usage, ct_node_string(entry), ct_scan_place(s, entry));
    }
}

static void scan_node(const ct_scan *s, const ct_node *node) {
    if (node->type == CT_MAP)
        scan_map(s, node);
    ct_str text = ct_usage_string(s->tree->arena, node);
    /* Prose may tell people to run Helm. */
    bool is_prose = ct_str_has_nocase(ct_node_key(node), "description") ||
                    ct_str_is(ct_node_key(node), "message");
    const char *obstacle = is_prose ? NULL : ct_usage_obstacle_in(text);
    if (obstacle)
        ct_usage_hide_kinds(s->usage, ct_scan_place(s, node), obstacle);
    /* The text of a template is scanned as a whole, but that does not show what is encoded. */
    if ((!s->tree->actions.len || text.ptr != ct_node_string(node).ptr) &&
        ct_str_has(text, "apiVersion")) {
        ct_place start = ct_scan_place(s, node);
        start.line += node->style == CT_STYLE_LITERAL;
        if (ct_str_is(ct_node_key(node), "patch") ||
            ct_str_is(ct_node_key(node->parent), "patchesStrategicMerge"))
            ct_usage_scan_patch(s->usage, text, start, node->style == CT_STYLE_LITERAL);
        else
            ct_usage_scan_text(s->usage, text, start, node->style == CT_STYLE_LITERAL);
    }
    const ct_node *kid = NULL;
    CT_EACH(kid, node) {
        scan_node(s, kid);
    }
}

void ct_usage_scan_tree(const ct_scan *s) {
    if (s->tree->root)
        scan_node(s, s->tree->root);
}
