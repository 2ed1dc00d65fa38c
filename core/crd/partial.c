#include "crd/partial.h"

#include "crd/model.h"

typedef struct parts {
    bool names;    /* group, kind and plural */
    bool identity; /* those, and the scope */
    bool versions; /* some, each with all that it needs */
    bool any_served, any_schema;
} parts;

static parts parts_of(const ct_object *object) {
    const ct_node *spec = CT_GET(object->node, "spec");
    const ct_node *names = CT_GET(spec, "names");
    const ct_node *versions = CT_GET(spec, "versions");
    bool legacy = ct_crd_is_legacy(object);
    bool needs_scope = !legacy && ct_str_is(object->kind, "CustomResourceDefinition");
    bool one_version = legacy && CT_GET(spec, "version");
    bool has_names = CT_GET(spec, "group") && CT_GET(names, "kind") && CT_GET(names, "plural");
    parts has = {.names = has_names,
                 .identity = has_names && (!needs_scope || CT_GET(spec, "scope")),
                 .versions = ct_node_count(versions) || one_version,
                 .any_served = one_version,
                 .any_schema = CT_GET(spec, "validation") != NULL};
    const ct_node *version = NULL;
    CT_EACH(version, versions) {
        bool served = CT_GET(version, "served") != NULL;
        bool schema = CT_GET(version, "schema") != NULL;
        has.versions &= served && (schema || legacy);
        has.any_served |= served;
        has.any_schema |= schema;
    }
    return has;
}

/* Generators write a status of empty values. */
static bool has_value(const ct_node *node) {
    const ct_node *kid = NULL;
    CT_EACH(kid, node) {
        if (has_value(kid))
            return true;
    }
    return ct_node_text(node).len && ct_node_type(node) != CT_NULL;
}

/* As kuttl, Chainsaw and kubebuilder name them: 00-assert.yaml, errors.yaml, patches/webhook.yaml.
 * Only the file and the last word of its own folder count, since other folders, such as
 * error-pages, may have any name; so may a CRD. */
bool ct_is_named_as_part(const char *path, ct_str plural) {
    static const char *const words[] = {"assert", "asserts", "assertion", "assertions", "error",
                                        "errors", "patch",   "patches",   NULL};
    bool in_folder = false;
    for (const char *end = path + strlen(path); end > path;) {
        const char *start = end;
        while (start > path && !strchr("/-_.", start[-1]))
            start--;
        ct_str word = ct_str_between(start, end);
        if (ct_str_among(word, words) && !ct_str_equal(word, plural))
            return true;
        if (in_folder)
            break;
        end = start > path ? start - 1 : path;
        in_folder = *end == '/';
    }
    return false;
}

/* What a generator wrote was whole once. */
static bool is_generated(const ct_object *object) {
    return CT_GET(CT_GET(CT_GET(object->node, "metadata"), "annotations"),
                  "controller-gen.kubebuilder.io/version") != NULL;
}

bool ct_crd_is_cut_short(const ct_object *object, bool expected) {
    const ct_node *spec = CT_GET(object->node, "spec");
    /* A patch changes something, and never the group. */
    bool is_bare = ct_node_count(object->node) - (spec && !ct_node_count(spec)) <= 3 &&
                   ct_node_count(CT_GET(object->node, "metadata")) <= 1;
    return is_generated(object) || (expected && (CT_GET(spec, "group") || is_bare));
}

ct_extent ct_crd_extent_of_patch(const ct_object *object) {
    return parts_of(object).any_schema ? CT_PART_WITH_SCHEMA : CT_PART_WITHOUT_SCHEMA;
}

ct_extent ct_crd_extent(const ct_object *object, const char *path) {
    parts has = parts_of(object);
    if (has.identity && has.versions)
        return CT_WHOLE;
    const ct_node *spec = CT_GET(object->node, "spec");
    bool by_name = ct_is_named_as_part(path, ct_node_text(CT_GET(CT_GET(spec, "names"), "plural")));
    if (has.any_schema) {
        bool is_fragment = !CT_GET(spec, "group") && !CT_GET(spec, "names");
        return is_fragment || by_name ? CT_PART_WITH_SCHEMA : CT_WHOLE;
    }
    /* A patch would change something, and so have more than the group and the names. */
    bool ends_after_names = has.names && ct_node_count(spec) == 2;
    bool lacks_most =
        !has.identity && !has.any_served && !is_generated(object) && !ends_after_names;
    return lacks_most || has_value(CT_GET(object->node, "status")) || by_name
               ? CT_PART_WITHOUT_SCHEMA
               : CT_WHOLE;
}
