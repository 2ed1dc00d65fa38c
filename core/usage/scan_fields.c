/* Finds the fields that objects set, and the kinds whose fields cannot be seen. */
#include "manifest/objects.h"
#include "manifest/template.h"
#include "usage/composition.h"
#include "usage/scan.h"

static bool is_left_to_caller(const ct_scan *s, ct_str api, ct_str kind, const ct_node *map) {
    ct_str group = ct_api_group(api, NULL);
    if (!s->kept || !ct_table_get(s->usage->kept_kinds, ct_kind_key(s->tree->arena, group, kind)))
        return false;
    s->kept->file = s->site.place.file;
    if (!s->kept->is_plain || !ct_object_is_sent(map))
        return false;
    ct_kind_fields *fields = ct_usage_fields(s->usage, api, kind);
    if (fields)
        fields->has_object = true;
    return true;
}

/* kubectl's copy of what it applied to a saved object shows no more than that object, unless it
 * is in another version. */
static bool repeats_its_object(const ct_scan *s, const ct_node *node, ct_str text) {
    if (!s->kept || !s->kept->is_plain ||
        !ct_str_is(ct_node_key(node), "kubectl.kubernetes.io/last-applied-configuration"))
        return false;
    const ct_node *object = node->parent->parent ? node->parent->parent->parent : NULL;
    ct_str api = ct_node_string(CT_GET(object, "apiVersion"));
    return object && ct_object_is_sent(object) && ct_str_take(&text, "{\"apiVersion\":\"") &&
           ct_str_equal(ct_str_cut(&text, '"'), api);
}

static void add_object(const ct_scan *s, const ct_node *map) {
    ct_str api = ct_usage_name(CT_GET(map, "apiVersion"));
    ct_str kind = ct_usage_name(CT_GET(map, "kind"));
    if (!api.len || !kind.len)
        return;
    if (!is_left_to_caller(s, api, kind, map))
        ct_usage_add_object(s->usage, api, kind, map, s->site);
    if (ct_str_is(ct_node_key(map), "generate") && CT_GET(map, "data")) /* a Kyverno rule */
        ct_usage_add_object(s->usage, api, kind, CT_GET(map, "data"), s->site);
    if (!ct_str_ends(kind, "List"))
        return;
    /* The items of a `WidgetList` need not say what they are. */
    const ct_node *item = NULL;
    CT_EACH(item, CT_GET(map, "items")) {
        if (!CT_GET(item, "kind") || !CT_GET(item, "apiVersion"))
            ct_usage_add_object(s->usage, api, ct_str_slice(kind, 0, kind.len - 4), item, s->site);
    }
}

ct_str ct_selected_name(const ct_node *node) {
    ct_str name = ct_usage_name(node);
    for (size_t i = 0; i < name.len; i++)
        if (!ct_is_word(name.ptr[i]) && name.ptr[i] != '.' && name.ptr[i] != '-')
            return CT_STR("");
    return name;
}

const ct_node *ct_kustomize_target(const ct_node *map) {
    ct_str list = ct_node_key(map->parent);
    if (ct_str_is(list, "targets") && CT_GET(map, "fieldPaths"))
        return CT_GET(map, "select");
    ct_str path = ct_node_string(CT_GET(map, "path"));
    if (path.len && ct_node_is_true(CT_GET(map, "create")) && !ct_str_starts(path, "metadata/") &&
        (CT_GET(map, "kind") || ct_str_starts(list, "field")))
        return map; /* a field spec, as of `labels` */
    bool is_patch = ct_str_starts(list, "patches") ||
                    ct_str_ends(ct_node_string(CT_GET(map, "kind")), "Transformer");
    return is_patch ? CT_GET(map, "target") : NULL;
}

/* Kyverno and Gatekeeper list kinds, and a MutatingAdmissionPolicy lists resources. */
static void hide_matched(const ct_scan *s, const ct_node *node) {
    ct_str name = ct_usage_name(node);
    bool is_listed = name.len && !node->key &&
                     ct_str_among(ct_node_key(node->parent), CT_WORDS("kinds", "resources"));
    if (is_listed || (ct_str_is(ct_node_key(node), "kind") && CT_GET(node->parent, "apiVersion"))) {
        /* Kyverno writes [GROUP/][VERSION/]KIND[/SUBRESOURCE]. */
        ct_str kind = ct_str_cut(&name, '/');
        for (ct_str part; (part = ct_str_cut(&name, '/')).len;)
            kind = part.ptr[0] >= 'A' && part.ptr[0] <= 'Z' ? part : kind;
        ct_usage_hide_resource(s->usage, kind, ct_scan_place(s, node),
                               "a policy that changes objects");
    }
    const ct_node *kid = NULL;
    CT_EACH(kid, node) {
        hide_matched(s, kid);
    }
}

/* What selects the objects whose fields this rule or policy changes, or NULL. */
static const ct_node *mutation_target(const ct_node *map) {
    const ct_node *mutate = CT_GET(map, "mutate");
    const ct_node *patch = CT_GET(mutate, "patchStrategicMerge");
    if (mutate && !(ct_node_count(patch) == 1 && CT_GET(patch, "metadata")))
        return CT_GET(mutate, "targets") ? CT_GET(mutate, "targets") : CT_GET(map, "match");
    if (CT_GET(map, "mutations"))
        return CT_GET(map, "matchConstraints");
    return CT_GET(map, "location") ? CT_GET(map, "applyTo") : NULL;
}

static void scan_map(const ct_scan *s, const ct_node *map) {
    add_object(s, map);
    if (ct_is_crossplane_object(map))
        ct_crossplane_scan_fields(s->usage, map,
                                  (ct_use_site){ct_scan_place(s, map), s->site.locator});
    hide_matched(s, mutation_target(map));
    const ct_node *target = ct_kustomize_target(map);
    if (ct_node_type(target) == CT_MAP)
        ct_usage_hide_patched(s->usage, ct_selected_name(CT_GET(target, "group")),
                              ct_selected_name(CT_GET(target, "kind")), ct_scan_place(s, target));
}

/* A string may hold manifests, as an Argo Workflows step or a last-applied annotation does. */
static void scan_string(const ct_scan *s, const ct_node *node, ct_str text) {
    enum { MOST_STRINGS = 4 };
    ct_scan inner = {
        .usage = s->usage, .site.place = ct_scan_place(s, node), .strings = s->strings + 1};
    ct_source source;
    ct_arena arena = {0};
    bool opened = ct_source_open_bytes(&source, text, false) && inner.strings <= MOST_STRINGS;
    for (ct_chunk chunk; opened && ct_source_next(&source, &chunk); ct_arena_reset(&arena)) {
        inner.tree = ct_tree_read(&arena, chunk.text, chunk.syntax);
        if (inner.tree->error && ct_str_has(chunk.text, "{{"))
            inner.tree = ct_tree_read(&arena, chunk.text, CT_SYNTAX_TEMPLATE);
        ct_usage_scan_fields(&inner);
    }
    if (!opened || source.error)
        ct_usage_hide_text(s->usage, text, inner.site.place, false, "text that is not YAML");
    ct_arena_free(&arena);
    ct_source_close(&source);
}

static void scan_node(const ct_scan *s, const ct_node *node) {
    if (node->type == CT_MAP)
        scan_map(s, node);
    ct_str text = ct_usage_string(s->tree->arena, node);
    if ((ct_str_has(text, "apiVersion") && !repeats_its_object(s, node, text)) ||
        (ct_str_is(ct_node_key(node), "template") && ct_str_has(text, "{{") &&
         ct_str_is(ct_node_key(node->parent), "inline")))
        scan_string(s, node, text);
    const ct_node *kid = NULL;
    CT_EACH(kid, node) {
        scan_node(s, kid);
    }
}

static bool computes_keys(const ct_tree *tree, const ct_node *node) {
    const ct_node *kid = NULL;
    CT_EACH(kid, node) {
        if (ct_template_has_action(tree, kid->entry, kid->start) || computes_keys(tree, kid))
            return true;
    }
    return false;
}

/* Whether each action only stands for a value, as in `name: {{workflow.name}}`. */
static bool has_only_placeholders(const ct_tree *tree) {
    for (size_t i = 0; i < tree->actions.len; i++) {
        const ct_action *action = &tree->actions.at[i];
        if (action->kind == CT_ACTION_CONTROL || action->own_line || action->includes ||
            action->indent >= 0)
            return false;
    }
    return !computes_keys(tree, tree->root);
}

/* Whether an action prints whole lines at the top of the document, outside a `define`. */
static bool prints_top_lines(const ct_tree *tree) {
    for (size_t i = 0; i < tree->actions.len; i++) {
        const ct_action *action = &tree->actions.at[i];
        const ct_branch *branch = action->branch;
        while (branch && !branch->is_definition)
            branch = branch->outer;
        if (action->kind == CT_ACTION_OUTPUT && action->own_line && action->indent <= 0 && !branch)
            return true;
    }
    return false;
}

/* What keeps the document's fields from being read, or NULL. */
static const char *obstacle_of(const ct_scan *s) {
    const ct_tree *tree = s->tree;
    if (tree->error)
        return ct_str_has(tree->source, "{{") ? "a template" : "text that is not YAML";
    if (tree->actions.len && !(s->strings && has_only_placeholders(tree)))
        return "a template";
    if (ct_str_has(tree->source, "#@ "))
        return "a ytt template";
    return tree->root && tree->root->type < CT_SEQ ? "text that is not YAML" : NULL;
}

void ct_usage_scan_fields(const ct_scan *s) {
    const ct_tree *tree = s->tree;
    const char *obstacle = obstacle_of(s);
    if (s->kept)
        s->kept->is_plain = !obstacle;
    if (obstacle)
        ct_usage_hide_text(s->usage, tree->source, s->site.place, s->site.locator != NULL,
                           obstacle);
    if (!s->strings)
        ct_usage_hide_changed(s->usage, tree->source, s->site.place);
    if (tree->error)
        return;
    ct_str api = ct_usage_name(CT_GET(tree->root, "apiVersion"));
    ct_str kind = ct_usage_name(CT_GET(tree->root, "kind"));
    if ((!api.len || !kind.len) && prints_top_lines(tree))
        ct_usage_hide(s->usage, api, kind, s->site.place, "a template that prints whole objects");
    if (ct_node_count(tree->root))
        scan_node(s, tree->root);
}
