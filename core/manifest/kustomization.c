#include "manifest/kustomization.h"

const char *const ct_kustomization_names[] = {"kustomization.yaml", "kustomization.yml",
                                              "Kustomization", NULL};

bool ct_is_kustomization_name(const char *name) {
    return ct_str_among(ct_str_of(name), ct_kustomization_names);
}

static bool starts_nocase(ct_str text, const char *prefix) {
    return ct_str_is_nocase(ct_str_slice(text, 0, CT_MIN(text.len, strlen(prefix))), prefix);
}

bool ct_is_remote_base(ct_str entry) {
    ct_str rest = entry;
    ct_str host = ct_str_cut(&rest, '/');
    return ct_str_any(entry, ct_str_has, CT_WORDS("://", "::", "_git/", "?ref=", "?version=")) ||
           (ct_str_has(host, "@") && (ct_str_has(host, ":") || host.len < entry.len)) ||
           ct_str_any(entry, starts_nocase,
                      CT_WORDS("github.com/", "github.com:", "gitlab.com/", "bitbucket.org/",
                               "git@", "gh:", "http:", "https:"));
}

const ct_node *ct_kustomize_get(const ct_node *map, const char *key) {
    const ct_node *entry = NULL;
    CT_EACH(entry, map) {
        if (ct_str_is_nocase(ct_node_key(entry), key))
            break;
    }
    return entry;
}

bool ct_kustomization_is_component(const ct_node *root) {
    return ct_str_is(ct_node_string(ct_kustomize_get(root, "kind")), "Component");
}

bool ct_listed_is_component(ct_listed listed) {
    return ct_str_is_nocase(ct_node_key(listed.node->parent), "components");
}

typedef struct lister {
    ct_arena *arena;
    ct_listing all;
} lister;

static bool has_key(const ct_node *entry, const char *const *keys) {
    return ct_str_any(ct_node_key(entry), ct_str_is_nocase, keys);
}

/* Some lists take the text of a manifest in place of a path. */
static void add_string(lister *l, ct_listed_kind kind, const ct_node *item, const ct_node *string) {
    ct_str path = ct_node_type(string) == CT_NULL ? CT_STR("") : ct_node_text(string);
    if (kind & (CT_LISTS_PATCH | CT_LISTS_PLUGIN) && string == item &&
        (ct_str_has(path, "\n") || ct_str_starts(path, "{"))) {
        CT_PUSH(l->arena, l->all, (ct_listed){kind, item, CT_STR(""), string});
        return;
    }
    if (kind == CT_LISTS_DATA && ct_str_has(path, "=")) /* KEY=PATH */
        ct_str_cut(&path, '=');
    if (path.len)
        CT_PUSH(l->arena, l->all, (ct_listed){kind, item, path, NULL});
}

static void add_item(lister *l, ct_listed_kind kind, const ct_node *item) {
    if (item->type != CT_MAP) {
        add_string(l, kind, item, item);
        return;
    }
    size_t before = l->all.len;
    const ct_node *entry = NULL;
    CT_EACH(entry, item) {
        if (has_key(entry, CT_WORDS("path")))
            add_string(l, kind, item, entry);
    }
    if (l->all.len == before)
        CT_PUSH(l->arena, l->all,
                (ct_listed){kind, item, CT_STR(""), ct_kustomize_get(item, "patch")});
}

/* Of a list, or of a value that stands alone. */
static void add_items(lister *l, ct_listed_kind kind, const ct_node *value) {
    if (value->type != CT_SEQ && value->type != CT_NULL)
        add_item(l, kind, value);
    for (size_t i = 0; value->type == CT_SEQ && i < value->len; i++)
        add_item(l, kind, value->kids[i]);
}

static void add_data(lister *l, const ct_node *generator) {
    const ct_node *entry = NULL;
    CT_EACH(entry, generator) {
        if (has_key(entry, CT_WORDS("files")))
            add_items(l, CT_LISTS_DATA, entry);
        else if (has_key(entry, CT_WORDS("envs", "env")))
            add_items(l, CT_LISTS_VARIABLES, entry);
    }
}

static const struct {
    const char *key;
    ct_listed_kind kind;
} lists[] = {
    {"resources", CT_LISTS_PART},
    {"bases", CT_LISTS_PART},
    {"components", CT_LISTS_PART},
    {"patches", CT_LISTS_PATCH},
    {"patchesStrategicMerge", CT_LISTS_PATCH},
    {"patchesJson6902", CT_LISTS_PATCH},
    {"replacements", CT_LISTS_REPLACEMENT},
    {"transformers", CT_LISTS_TRANSFORMER},
    {"generators", CT_LISTS_GENERATOR},
    {"validators", CT_LISTS_VALIDATOR},
    {"configurations", CT_LISTS_FIELD_SPECS},
    {"crds", CT_LISTS_SCHEMA},
    {"openapi", CT_LISTS_SCHEMA},
    {"helmCharts", CT_LISTS_CHART},
    {"helmChartInflationGenerator", CT_LISTS_CHART},
    {"images", CT_LISTS_IMAGE},
    {"imageTags", CT_LISTS_IMAGE},
    {"labels", CT_LISTS_LABELS},
};

static void add_entry(lister *l, const ct_node *entry) {
    static const char *const settings[] = {
        "apiVersion",       "kind",        "metadata",      "namespace",
        "namePrefix",       "nameSuffix",  "commonLabels",  "commonAnnotations",
        "generatorOptions", "helmGlobals", "buildMetadata", "replicas",
        "sortOptions",      "inventory",   "vars",          NULL};
    for (size_t i = 0; i < CT_LENGTH(lists); i++) {
        if (ct_str_is_nocase(ct_node_key(entry), lists[i].key)) {
            add_items(l, lists[i].kind, entry);
            return;
        }
    }
    if (has_key(entry, CT_WORDS("configMapGenerator", "secretGenerator")))
        for (size_t i = 0; i < ct_node_count(entry); i++)
            add_data(l, entry->kids[i]);
    else
        CT_PUSH(l->arena, l->all,
                (ct_listed){has_key(entry, settings) ? CT_LISTS_SETTING : CT_LISTS_UNKNOWN, entry,
                            CT_STR(""), NULL});
}

ct_listing ct_kustomization_list(ct_arena *arena, const ct_node *root) {
    lister l = {.arena = arena};
    for (size_t i = 0; ct_node_type(root) == CT_MAP && i < root->len; i++)
        add_entry(&l, root->kids[i]);
    return l.all;
}

ct_listing ct_kustomize_plugin_list(ct_arena *arena, const ct_node *root) {
    lister l = {.arena = arena};
    if (ct_node_type(root) == CT_MAP)
        CT_PUSH(arena, l.all, (ct_listed){CT_LISTS_CONFIGURATION, root, CT_STR(""), NULL});
    if (ct_kustomize_get(root, "patch") || ct_kustomize_get(root, "path"))
        add_item(&l, CT_LISTS_PATCH, root);
    add_data(&l, root);
    const ct_node *entry = NULL;
    CT_EACH(entry, root) {
        if (has_key(entry, CT_WORDS("paths")))
            add_items(&l, CT_LISTS_PATCH, entry);
        else if (has_key(entry, CT_WORDS("replacements")))
            add_items(&l, CT_LISTS_REPLACEMENT, entry);
        else if (has_key(entry, CT_WORDS("imageTag")))
            add_items(&l, CT_LISTS_IMAGE, entry);
        else if (has_key(entry, CT_WORDS("targetFilePath")))
            add_items(&l, CT_LISTS_FIELD_SPECS, entry);
    }
    return l.all;
}
