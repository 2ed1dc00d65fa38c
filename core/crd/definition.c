#include "crd/definition.h"

#include "crd/xrd_version.h"
#include "schema/decode.h"

ct_definition ct_definition_of(const ct_object *object) {
    if (!ct_str_starts(object->api_version, "apiextensions.crossplane.io/"))
        return CT_NO_DEFINITION;
    const ct_node *spec = CT_GET(object->node, "spec");
    if (!CT_GET(spec, "group") || !CT_GET(spec, "names"))
        return CT_NO_DEFINITION;
    if (ct_str_is(object->kind, "CompositeResourceDefinition"))
        return CT_COMPOSITE_DEFINITION;
    return ct_str_is(object->kind, "ManagedResourceDefinition") ? CT_MANAGED_DEFINITION
                                                                : CT_NO_DEFINITION;
}

bool ct_definition_is_inactive(const ct_object *object) {
    const ct_node *state = CT_GET(CT_GET(object->node, "spec"), "state");
    return ct_definition_of(object) == CT_MANAGED_DEFINITION && !ct_node_is_dynamic(state) &&
           !ct_str_is(ct_node_string(state), "Active");
}

/* The definition owns its CRD. The server gives it a UID, of which only the length matters here. */
static ct_node *owners_of(ct_arena *arena, const ct_object *object, const ct_node *at) {
    ct_node *owners =
        ct_build_json(arena,
                      "[{\"uid\": \"00000000-0000-0000-0000-000000000000\", \"controller\": true, "
                      "\"blockOwnerDeletion\": true}]",
                      at);
    ct_node *owner = owners->kids[0];
    ct_build_put(arena, owner, "apiVersion", ct_build_string(arena, object->api_version, at));
    ct_build_put(arena, owner, "kind", ct_build_string(arena, object->kind, at));
    ct_build_take(arena, owner, CT_GET(object->node, "metadata"), CT_WORDS("name"));
    return owners;
}

/* What every generated CRD has. Findings about all of it are shown at `at`. */
static ct_node *begin_crd(ct_arena *arena, const ct_object *object, const ct_node *at) {
    const ct_node *written = CT_GET(object->node, "spec");
    ct_node *crd = ct_build_json(arena,
                                 "{\"apiVersion\": \"apiextensions.k8s.io/v1\", "
                                 "\"kind\": \"CustomResourceDefinition\", \"metadata\": {}}",
                                 at);
    ct_node *metadata = ct_build_get(crd, "metadata");
    ct_build_take(arena, metadata, CT_GET(object->node, "metadata"), CT_WORDS("name"));
    ct_build_put(arena, metadata, "ownerReferences", owners_of(arena, object, at));
    ct_node *spec = ct_build_json(arena, "{\"scope\": \"Namespaced\"}", written);
    ct_build_take(arena, spec, written, CT_WORDS("group", "conversion"));
    ct_build_put(arena, crd, "spec", spec);
    return crd;
}

static const ct_node *anchor_of(const ct_object *object) {
    const ct_node *kind = CT_GET(object->node, "kind");
    return kind ? kind : object->node;
}

static ct_node *managed_version(ct_arena *arena, const ct_node *version, const void *data) {
    (void)data;
    ct_node *made = ct_build_json(arena, "{}", version);
    ct_build_take(arena, made, version,
                  CT_WORDS("name", "served", "storage", "deprecated", "deprecationWarning",
                           "subresources", "additionalPrinterColumns", "selectableFields"));
    const ct_node *schema = CT_GET(version, "schema");
    if (!schema)
        return made;
    ct_node *holder = ct_build_json(arena, "{}", schema);
    ct_build_put(arena, holder, "openAPIV3Schema",
                 ct_schema_decode(arena, CT_GET(schema, "openAPIV3Schema")));
    ct_build_put(arena, made, "schema", holder);
    return made;
}

static void add_versions(ct_arena *arena, const ct_node *crd, const ct_node *written,
                         ct_build_copier *make, const void *data) {
    const ct_node *versions = CT_GET(written, "versions");
    ct_build_put(arena, ct_build_get(crd, "spec"), "versions",
                 ct_node_type(versions) == CT_SEQ ? ct_build_each(arena, versions, make, data)
                                                  : ct_build_copy(arena, versions));
}

static const ct_node *managed_crd(ct_arena *arena, const ct_object *object) {
    const ct_node *written = CT_GET(object->node, "spec");
    ct_node *crd = begin_crd(arena, object, anchor_of(object));
    ct_build_take(arena, ct_build_get(crd, "spec"), written,
                  CT_WORDS("names", "scope", "preserveUnknownFields"));
    add_versions(arena, crd, written, managed_version, NULL);
    return crd;
}

static void add_names(ct_arena *arena, ct_node *spec, const ct_node *written,
                      const char *category) {
    ct_node *names = ct_build_copy(arena, written);
    if (ct_node_type(CT_GET(names, "categories")) == CT_NULL)
        ct_build_put(arena, names, "categories", ct_build_json(arena, "[]", written));
    ct_build_extend(arena, ct_build_get(names, "categories"),
                    ct_build_json(arena, category, written));
    ct_build_put(arena, spec, "names", names);
}

/* The XRD's own labels, and then what its `spec.metadata` asks for. */
static void add_metadata(ct_arena *arena, ct_node *metadata, const ct_node *xrd) {
    const ct_node *asked = CT_GET(CT_GET(xrd, "spec"), "metadata");
    ct_build_take(arena, metadata, CT_GET(xrd, "metadata"), CT_WORDS("labels"));
    ct_node *labels = ct_build_get(metadata, "labels");
    if (ct_node_count(labels))
        ct_build_extend(arena, labels, ct_build_copy(arena, CT_GET(asked, "labels")));
    else
        ct_build_take(arena, metadata, asked, CT_WORDS("labels"));
    ct_build_take(arena, metadata, asked, CT_WORDS("annotations"));
}

static ct_xrd_form form_of(const ct_object *object) {
    const ct_node *scope = CT_GET(CT_GET(object->node, "spec"), "scope");
    if (ct_node_type(scope) == CT_NULL)
        return ct_str_ends(object->api_version, "/v2") ? CT_XRD_NAMESPACED : CT_XRD_LEGACY_CLUSTER;
    if (ct_str_is(ct_node_string(scope), "LegacyCluster"))
        return CT_XRD_LEGACY_CLUSTER;
    return ct_str_is(ct_node_string(scope), "Cluster") ? CT_XRD_CLUSTER : CT_XRD_NAMESPACED;
}

static const ct_node *composite_crd(ct_arena *arena, const ct_object *object) {
    ct_xrd xrd = {CT_GET(object->node, "spec"), form_of(object)};
    ct_node *crd = begin_crd(arena, object, anchor_of(object));
    ct_node *spec = ct_build_get(crd, "spec");
    if (xrd.form == CT_XRD_LEGACY_CLUSTER)
        ct_build_put(arena, spec, "scope", ct_build_string(arena, CT_STR("Cluster"), xrd.spec));
    else if (ct_node_type(CT_GET(xrd.spec, "scope")) != CT_NULL)
        ct_build_take(arena, spec, xrd.spec, CT_WORDS("scope"));
    add_metadata(arena, ct_build_get(crd, "metadata"), object->node);
    add_names(arena, spec, CT_GET(xrd.spec, "names"), "[\"composite\"]");
    add_versions(arena, crd, xrd.spec, ct_xrd_version, &xrd);
    return crd;
}

const ct_node *ct_definition_crd(ct_arena *arena, const ct_object *object) {
    return ct_definition_of(object) == CT_MANAGED_DEFINITION ? managed_crd(arena, object)
                                                             : composite_crd(arena, object);
}

const ct_node *ct_definition_claim_crd(ct_arena *arena, const ct_object *object) {
    ct_xrd xrd = {CT_GET(object->node, "spec"), CT_XRD_CLAIM};
    const ct_node *names = CT_GET(xrd.spec, "claimNames");
    if (ct_definition_of(object) != CT_COMPOSITE_DEFINITION || ct_node_type(names) != CT_MAP ||
        form_of(object) != CT_XRD_LEGACY_CLUSTER || ct_str_ends(object->api_version, "/v2"))
        return NULL;
    ct_node *crd = begin_crd(arena, object, names);
    const ct_node *plural = CT_GET(names, "plural");
    const ct_node *group = CT_GET(xrd.spec, "group");
    const char *text = ct_arena_printf(arena, "%.*s.%.*s", CT_FMT(ct_node_text(plural)),
                                       CT_FMT(ct_node_text(group)));
    ct_node *name = ct_build_string(arena, ct_str_of(text), names);
    if (ct_node_is_dynamic(plural) || ct_node_is_dynamic(group))
        name->flags |= CT_NODE_DYNAMIC;
    ct_build_put(arena, ct_build_get(crd, "metadata"), "name", name);
    add_metadata(arena, ct_build_get(crd, "metadata"), object->node);
    add_names(arena, ct_build_get(crd, "spec"), names, "[\"claim\"]");
    add_versions(arena, crd, xrd.spec, ct_xrd_version, &xrd);
    return crd;
}
