/* Gathers the releases of the evidence, what they may refer to, and the edits that may change them.
 */
#include "files/file.h"
#include "manifest/build.h"
#include "manifest/emit.h"
#include "manifest/objects.h"
#include "usage/scan.h"

/* The braces of another tool's template may stand in strings, where they parse. */
static bool is_as_written(const ct_scan *s) {
    const char *file = s->site.place.file;
    return !s->tree->actions.len && !ct_str_has(s->tree->source, "#@") &&
           (!ct_str_has(s->tree->source, "{{") || ct_is_manifest_name(file) || s->is_printed);
}

static void add_edit(const ct_scan *s, ct_str kind, ct_str name, ct_str text) {
    ct_arena *arena = s->usage->arena;
    CT_PUSH(arena, s->usage->releases->edits,
            (ct_release_edit){ct_str_copy(arena, kind), ct_str_copy(arena, name),
                              ct_str_copy(arena, text)});
}

static void gather_edits(const ct_scan *s, const ct_node *map) {
    const ct_str any = CT_STR("");
    const ct_node *target = ct_kustomize_target(map);
    if (ct_node_type(target) == CT_MAP)
        add_edit(s, ct_selected_name(CT_GET(target, "kind")),
                 ct_selected_name(CT_GET(target, "name")), any);
    else if (ct_node_string(CT_GET(map, "patch")).len)
        add_edit(s, any, any, ct_node_string(CT_GET(map, "patch")));
    const ct_node *patch = NULL;
    CT_EACH(patch, CT_GET(map, "patchesStrategicMerge")) {
        add_edit(s, any, any, ct_json_text(s->tree->arena, patch));
    }
    if (CT_GET(map, "behavior") && ct_str_ends(ct_node_key(map->parent), "Generator"))
        add_edit(s,
                 ct_str_starts(ct_node_key(map->parent), "secret") ? CT_STR("Secret")
                                                                   : CT_STR("ConfigMap"),
                 ct_node_string(CT_GET(map, "name")), any);
}

void ct_releases_gather(const ct_scan *s, const ct_node *map) {
    static const char *const referred[] = {"ConfigMap", "Secret", "OCIRepository", "HelmChart",
                                           NULL};
    ct_releases *releases = s->usage->releases;
    if (!releases || !releases->is_gathering)
        return;
    gather_edits(s, map);
    if (!(ct_is_release(map) || ct_str_among(ct_node_string(CT_GET(map, "kind")), referred)) ||
        !CT_GET(map, "metadata") || !ct_object_is_sent(map) || !is_as_written(s))
        return;
    ct_arena *arena = s->usage->arena;
    ct_release_object *object = CT_COPY(
        arena, (ct_release_object){ct_build_detached(arena, map), .file = s->site.place.file});
    if (ct_is_release(map)) {
        object->key = ct_arena_copy(arena, ct_release_key(s, map));
        void **slot = ct_table_put(&releases->by_key, arena, ct_str_of(object->key));
        if (*slot)
            return;
        *slot = object;
    }
    CT_PUSH(arena, releases->objects, object);
}
