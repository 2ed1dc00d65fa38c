#include "usage/releases.h"

#include "manifest/emit.h"
#include "usage/scan.h"

bool ct_is_release(const ct_node *object) {
    ct_str api = ct_node_string(CT_GET(object, "apiVersion"));
    ct_str kind = ct_node_string(CT_GET(object, "kind"));
    return (ct_str_is(kind, "HelmRelease") && ct_str_starts(api, "helm.toolkit.fluxcd.io/")) ||
           (ct_str_is(kind, "Application") && ct_str_starts(api, CT_ARGO_API));
}

ct_str ct_release_key(const ct_scan *s, const ct_node *object) {
    ct_arena *arena = s->tree->arena;
    return ct_str_printf(arena, "%s\n%s", s->site.place.file, ct_json_text(arena, object).ptr);
}

const ct_release_object *ct_releases_find(const ct_scan *s, const ct_node *object) {
    return s->usage->releases && ct_is_release(object)
               ? ct_table_get(&s->usage->releases->by_key, ct_release_key(s, object))
               : NULL;
}

bool ct_releases_may_edit(const ct_releases *releases, const ct_node *object) {
    ct_str kind = ct_node_string(CT_GET(object, "kind"));
    ct_str name = ct_release_name(object);
    for (size_t i = 0; i < releases->edits.len; i++) {
        ct_release_edit edit = releases->edits.at[i];
        if ((!edit.kind.len || ct_str_equal(edit.kind, kind)) &&
            (!edit.name.len || ct_str_equal(edit.name, name)) &&
            (!edit.text.len || (ct_str_find(edit.text, kind) && ct_str_find(edit.text, name))))
            return true;
    }
    return false;
}
