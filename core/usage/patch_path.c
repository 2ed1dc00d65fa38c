#include "usage/patch_path.h"

#include "usage/blind_spots.h"

typedef struct patch {
    ct_usage *usage;
    ct_place place;
    bool writes;
} patch;

static void add_to_object(const patch *p, const ct_node *object, ct_str path);

/* Takes the first segment off the path. Gives an empty one at the end, and where the rest is
 * malformed or computed: what is known of the path then stands for all of it. */
static ct_str next_segment(ct_str *path) {
    ct_str rest = *path;
    ct_str_take(&rest, ".");
    bool in_brackets = ct_str_starts(rest, "[");
    size_t start = in_brackets;
    size_t end = start;
    while (end < rest.len && !strchr(in_brackets ? "]" : ".[", rest.ptr[end]))
        end++;
    *path = CT_STR("");
    if (in_brackets && end == rest.len)
        return CT_STR("");
    while (start < end && strchr("'\"", rest.ptr[start]))
        start++;
    size_t next = end + in_brackets;
    while (start < end && strchr("'\"", rest.ptr[end - 1]))
        end--;
    ct_str segment = ct_str_slice(rest, start, end);
    if (!segment.len || ct_usage_is_computed(segment))
        return CT_STR("");
    *path = ct_str_from(rest, next);
    return segment;
}

static bool is_index(ct_str segment) {
    size_t digits = ct_str_skip(segment, 0, ct_is_digit);
    return digits == segment.len || ct_str_is(segment, "*");
}

static void add_to_trie(ct_arena *arena, ct_field_trie *trie, ct_str path,
                        const ct_origin *origin) {
    ct_field_trie_mention(arena, trie, origin);
    for (ct_str segment = next_segment(&path); segment.len; segment = next_segment(&path)) {
        trie = is_index(segment) ? ct_field_trie_any(arena, trie)
                                 : ct_field_trie_child(arena, trie, segment);
        ct_field_trie_mention(arena, trie, origin);
    }
    trie->whole = true;
}

/* Follows the path through what is written out, to the objects that are nested there. */
static void add_to_nested(const patch *p, const ct_node *node, ct_str path) {
    ct_str segment = next_segment(&path);
    const ct_node *kid = NULL;
    CT_EACH(kid, node) {
        if (!is_index(segment) && !ct_str_equal(ct_node_key(kid), segment))
            continue;
        if (CT_GET(kid, "apiVersion") && CT_GET(kid, "kind") &&
            (CT_GET(kid, "metadata") || CT_GET(kid, "spec")))
            add_to_object(p, kid, path);
        else
            add_to_nested(p, kid, path);
    }
}

bool ct_is_kubernetes_object(const ct_node *object) {
    ct_str api = ct_node_string(CT_GET(object, "apiVersion"));
    return ct_str_starts(api, "kubernetes.") && ct_str_has(api, ".crossplane.io/") &&
           ct_str_is(ct_node_string(CT_GET(object, "kind")), "Object");
}

/* Moves the path past `prefix`. True also if it ends on the way there, and so covers it. */
static bool leads_into(ct_str *path, const char *prefix) {
    ct_str rest = *path;
    for (ct_str wanted = ct_str_of(prefix); wanted.len;) {
        ct_str name = ct_str_cut(&wanted, '.');
        ct_str segment = next_segment(&rest);
        if (!is_index(segment) && !ct_str_equal(segment, name))
            return false;
    }
    *path = rest;
    return true;
}

static void add_to_manifest(const patch *p, const ct_node *object, ct_str path) {
    const ct_node *manifest = CT_GET(CT_GET(CT_GET(object, "spec"), "forProvider"), "manifest");
    /* The provider shows the live object in its status. */
    if (leads_into(&path, "spec.forProvider.manifest") ||
        (!p->writes && leads_into(&path, "status.atProvider.manifest")))
        add_to_object(p, manifest, path);
}

static void add_to_object(const patch *p, const ct_node *object, ct_str path) {
    ct_str api = ct_usage_name(CT_GET(object, "apiVersion"));
    ct_str kind = ct_usage_name(CT_GET(object, "kind"));
    ct_str unknown = CT_STR("");
    bool sets_api = ct_str_is(path, "apiVersion") || ct_str_is(path, ".apiVersion");
    bool sets_kind = ct_str_is(path, "kind") || ct_str_is(path, ".kind");
    if (p->writes && (sets_api || sets_kind || !api.len || !kind.len))
        ct_usage_hide(p->usage, sets_api ? unknown : api, sets_kind ? unknown : kind, p->place,
                      "a patch that decides an object's apiVersion or kind");
    ct_kind_fields *fields = ct_usage_fields(p->usage, api, kind);
    if (fields) {
        ct_origin origin = {.version = api, .site.place = p->place};
        ct_str_cut(&origin.version, '/');
        add_to_trie(p->usage->arena, &fields->trie, path, &origin);
        fields->has_object |= p->writes && ct_str_is(ct_node_key(object), "base");
    }
    if (ct_is_kubernetes_object(object))
        add_to_manifest(p, object, path);
    else
        add_to_nested(p, object, path);
}

void ct_patch_path_read(ct_usage *usage, const ct_node *object, ct_str path, ct_place place) {
    if (object && path.len)
        add_to_object(&(patch){usage, place, false}, object, path);
}

void ct_patch_path_write(ct_usage *usage, const ct_node *object, ct_str path, ct_place place) {
    if (object && path.len)
        add_to_object(&(patch){usage, place, true}, object, path);
}
