#include "compare/live.h"

#include "cost/sizer.h"
#include "manifest/objects.h"
#include "schema/keyword.h"
#include "schema/number.h"
#include "schema/role.h"

#include <strings.h>

bool ct_crd_is_live(const ct_node *crd) {
    return ct_object_is_saved(crd) || ct_node_count(CT_GET(CT_GET(crd, "status"), "conditions"));
}

static void mark_if(const ct_node *node, bool condition) {
    if (node && condition)
        ct_node_mutable(node)->flags |= CT_NODE_NO_OP;
}

static void mark_keys(const ct_node *map, const char *const *keys) {
    for (; *keys; keys++)
        mark_if(ct_node_get(map, ct_str_of(*keys)), true);
}

static void mark_entries(const ct_node *map, ct_omitted *omitted) {
    const ct_node *entry = NULL;
    CT_EACH(entry, map) {
        mark_if(entry, omitted(entry));
    }
}

static bool is_null(const ct_node *node) {
    return ct_node_type(node) == CT_NULL;
}

static void mark_metadata(const ct_node *metadata, bool is_live) {
    /* A CRD has no namespace, and the server drops one that a tool has set. */
    static const char *const own[] = {
        "uid",      "resourceVersion", "generation", "creationTimestamp",
        "selfLink", "managedFields",   "namespace",  NULL};
    /* What kubectl and Helm add on the way there. */
    static const char *const stamps[] = {CT_LAST_APPLIED, "meta.helm.sh/release-name",
                                         "meta.helm.sh/release-namespace", NULL};
    mark_entries(metadata, ct_node_is_empty);
    mark_keys(metadata, own);
    mark_keys(CT_GET(metadata, "annotations"), stamps);
    const ct_node *manager = CT_GET(CT_GET(metadata, "labels"), "app.kubernetes.io/managed-by");
    mark_if(manager, is_live && ct_str_is(ct_node_string(manager), "Helm"));
}

static void mark_names(ct_arena *arena, const ct_node *names) {
    ct_str kind = ct_node_string(CT_GET(names, "kind"));
    const ct_node *singular = CT_GET(names, "singular");
    ct_str text = ct_node_string(singular);
    mark_if(singular, text.len == kind.len && strncasecmp(text.ptr, kind.ptr, kind.len) == 0);
    const ct_node *list_kind = CT_GET(names, "listKind");
    mark_if(list_kind,
            ct_str_is(ct_node_string(list_kind), ct_arena_printf(arena, "%.*sList", CT_FMT(kind))));
    mark_entries(names, ct_node_is_empty);
}

static void mark_conversion(const ct_node *conversion) {
    mark_entries(conversion, is_null);
    mark_if(conversion, ct_str_is(ct_node_string(CT_GET(conversion, "strategy")), "None") &&
                            is_null(CT_GET(conversion, "webhook")));
    const ct_node *client = CT_GET(CT_GET(conversion, "webhook"), "clientConfig");
    mark_entries(client, ct_node_is_empty);
    const ct_node *port = CT_GET(CT_GET(client, "service"), "port");
    mark_if(port, ct_str_is(ct_node_text(port), "443"));
}

static void mark_schemas(const ct_node *node, ct_role role) {
    const ct_node *kid = NULL;
    CT_EACH(kid, node) {
        mark_if(kid, ct_role_omits(role, kid));
        ct_role inner = ct_role_of(role, kid);
        if (inner != CT_ROLE_DATA)
            mark_schemas(kid, inner);
    }
}

/* `subresources: {status: {}}` means something, so only null goes there. */
static void mark_version(const ct_node *version) {
    mark_entries(version, ct_node_is_empty);
    mark_entries(CT_GET(version, "subresources"), is_null);
    mark_entries(CT_GET(CT_GET(version, "subresources"), "scale"), is_null);
    const ct_node *column = NULL;
    CT_EACH(column, CT_GET(version, "additionalPrinterColumns")) {
        mark_entries(column, ct_node_is_empty);
    }
}

void ct_live_mark(ct_arena *arena, const ct_node *crd) {
    mark_metadata(CT_GET(crd, "metadata"), ct_crd_is_live(crd));
    const ct_node *spec = CT_GET(crd, "spec");
    mark_entries(spec, ct_node_is_empty);
    mark_names(arena, CT_GET(spec, "names"));
    mark_conversion(CT_GET(spec, "conversion"));
    const ct_node *version = NULL;
    CT_EACH(version, CT_GET(spec, "versions")) {
        mark_version(version);
    }
    mark_schemas(crd, CT_ROLE_CRD);
}

bool ct_live_same_bound(const ct_node *a, const ct_node *b) {
    static const char *const bounds[] = {"minimum", "maximum", "multipleOf", NULL};
    return ct_node_type(a) == CT_NUMBER && ct_node_type(b) == CT_NUMBER &&
           ct_str_among(ct_node_key(a), bounds) && ct_number_of(a).real == ct_number_of(b).real;
}
