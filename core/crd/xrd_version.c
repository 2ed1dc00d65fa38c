#include "crd/xrd_version.h"

#include "schema/access.h"
#include "schema/decode.h"
#include "schema/number.h"

/* clang-format off */
#define JSON(...) #__VA_ARGS__
#define STRING JSON({"type": "string"})
#define TIME JSON({"type": "string", "format": "date-time"})
#define FIELD(name, schema) "\"" name "\": " schema
#define TEXT(name) FIELD(name, STRING)
#define OBJECT(required, fields) \
    "{\"type\": \"object\", \"required\": " required ", \"properties\": {" fields "}}"
#define REFERENCE OBJECT(JSON(["name"]), TEXT("name"))
#define TYPED_NAME TEXT("apiVersion") "," TEXT("kind") "," TEXT("name")
#define SELECTOR OBJECT(JSON(["matchLabels"]), \
    JSON("matchLabels": {"type": "object", "additionalProperties": {"type": "string"}}))
#define RESOURCE_REFS(fields) FIELD("resourceRefs", \
    "{\"type\": \"array\", \"x-kubernetes-list-type\": \"atomic\", \"items\": " \
    OBJECT(JSON(["apiVersion", "kind"]), fields) "}")
#define COMPOSITION \
    FIELD("compositionRef", REFERENCE) "," \
    FIELD("compositionSelector", SELECTOR) "," \
    FIELD("compositionRevisionRef", REFERENCE) "," \
    FIELD("compositionRevisionSelector", SELECTOR) "," \
    JSON("compositionUpdatePolicy": {"type": "string", "enum": ["Automatic", "Manual"]})
#define UNDER_CROSSPLANE(fields) FIELD("crossplane", \
    "{\"type\": \"object\", \"properties\": {" fields "}, " \
    "\"description\": \"Configures how Crossplane will reconcile this composite resource\"}")
#define COLUMN(name, path) \
    "{\"name\": \"" name "\", \"type\": \"string\", \"jsonPath\": \"" path "\""
#define COLUMNS(own) "[" \
    COLUMN("SYNCED", ".status.conditions[?(@.type=='Synced')].status") "}," \
    COLUMN("READY", ".status.conditions[?(@.type=='Ready')].status") "}," own "," \
    JSON({"name": "AGE", "type": "date", "jsonPath": ".metadata.creationTimestamp"}) "]"
#define COMPOSITE_COLUMNS(parent) COLUMNS( \
    COLUMN("COMPOSITION", parent ".compositionRef.name") "}," \
    COLUMN("COMPOSITIONREVISION", parent ".compositionRevisionRef.name") ", \"priority\": 1}")

static const char base_schema[] = JSON({
    "type": "object",
    "required": ["spec"],
    "properties": {
        "apiVersion": {"type": "string"},
        "kind": {"type": "string"},
        "metadata": {"type": "object", "properties": {"name": {"type": "string", "maxLength": 63}}}
    }
});

static const struct {
    const char *spec, *columns;
} own[] = {
    [CT_XRD_NAMESPACED] = {
        "{" UNDER_CROSSPLANE(COMPOSITION "," RESOURCE_REFS(TYPED_NAME)) "}",
        COMPOSITE_COLUMNS(".spec.crossplane")},
    [CT_XRD_CLUSTER] = {
        "{" UNDER_CROSSPLANE(COMPOSITION "," RESOURCE_REFS(TYPED_NAME "," TEXT("namespace"))) "}",
        COMPOSITE_COLUMNS(".spec.crossplane")},
    [CT_XRD_LEGACY_CLUSTER] = {
        "{" COMPOSITION "," RESOURCE_REFS(TYPED_NAME "," TEXT("namespace")) ","
        FIELD("claimRef", OBJECT(JSON(["apiVersion", "kind", "namespace", "name"]),
                                 TYPED_NAME "," TEXT("namespace"))) ","
        FIELD("writeConnectionSecretToRef",
              OBJECT(JSON(["name", "namespace"]), TEXT("name") "," TEXT("namespace"))) "}",
        COMPOSITE_COLUMNS(".spec")},
    [CT_XRD_CLAIM] = {
        "{" COMPOSITION ","
        JSON("compositeDeletePolicy": {"type": "string", "enum": ["Background", "Foreground"]}) ","
        FIELD("resourceRef", OBJECT(JSON(["apiVersion", "kind", "name"]), TYPED_NAME)) ","
        FIELD("writeConnectionSecretToRef", REFERENCE) "}",
        COLUMNS(COLUMN("CONNECTION-SECRET", ".spec.writeConnectionSecretToRef.name") "}")},
};

static const char conditions[] = "{\"conditions\": {"
    JSON("description": "Conditions of the resource.", "type": "array",
         "x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": ["type"], "items":)
    OBJECT(JSON(["lastTransitionTime", "reason", "status", "type"]),
           FIELD("lastTransitionTime", TIME) "," TEXT("message") "," TEXT("reason") ","
           TEXT("status") "," TEXT("type") ","
           JSON("observedGeneration": {"type": "integer", "format": "int64"})) "}}";

static const char legacy_status[] = JSON({
    "connectionDetails": {
        "type": "object",
        "properties": {"lastPublishedTime": {"type": "string", "format": "date-time"}}
    },
    "claimConditionTypes": {
        "type": "array", "x-kubernetes-list-type": "set", "items": {"type": "string"}
    }
});
/* clang-format on */

static const ct_node *field_of(const ct_node *schema, const char *name) {
    return ct_schema_property(schema, ct_str_of(name));
}

/* Adds the author's entry to the collection under its key. One of the wrong type takes the place of
 * that, so that it is reported. */
static void add_written(ct_arena *arena, ct_node *map, const char *key, const ct_node *source) {
    ct_node *written = ct_build_get(source, key);
    ct_node *collection = ct_build_get(map, key);
    if (ct_node_type(written) == ct_node_type(collection))
        ct_build_extend(arena, collection, ct_build_copy(arena, written));
    else if (ct_node_type(written) != CT_NULL)
        ct_build_take(arena, map, source, CT_WORDS(key));
}

/* Adds `spec` or `status` to the root, with the author's fields and those of its `keywords`. Gives
 * its `properties`. */
static ct_node *add_section(ct_arena *arena, ct_node *root, const ct_node *written,
                            const char *name, const char *const *keywords) {
    const ct_node *source = field_of(written, name);
    ct_node *section = ct_build_json(arena, "{\"type\": \"object\", \"properties\": {}}",
                                     source ? source : written);
    ct_build_take(arena, section, source, keywords);
    add_written(arena, section, "properties", source);
    ct_build_put(arena, ct_build_get(root, "properties"), name, section);
    return ct_build_get(section, "properties");
}

static void default_policy(ct_arena *arena, const ct_node *spec_fields, const ct_xrd *xrd) {
    bool is_claim = xrd->form == CT_XRD_CLAIM;
    const ct_node *given = is_claim ? CT_GET(xrd->spec, "defaultCompositeDeletePolicy")
                                    : CT_GET(xrd->spec, "defaultCompositionUpdatePolicy");
    const ct_node *parent = xrd->form < CT_XRD_LEGACY_CLUSTER
                                ? CT_KEYWORD(CT_GET(spec_fields, "crossplane"), PROPERTIES)
                                : spec_fields;
    ct_node *policy =
        ct_build_get(parent, is_claim ? "compositeDeletePolicy" : "compositionUpdatePolicy");
    ct_build_put(arena, policy, "default",
                 ct_build_copy(arena, given ? given : ct_node_at(CT_KEYWORD(policy, ENUM), 0)));
}

static void limit_name(ct_arena *arena, const ct_node *root, const ct_node *written) {
    enum { LONGEST_NAME = 63 };
    const ct_node *name = field_of(field_of(written, "metadata"), "name");
    const ct_node *limit = CT_KEYWORD(name, MAX_LENGTH);
    if (ct_node_type(limit) == CT_NUMBER && ct_number_of(limit).real < LONGEST_NAME)
        ct_build_take(arena, ct_node_mutable(field_of(field_of(root, "metadata"), "name")), name,
                      CT_WORDS("maxLength"));
}

static ct_node *schema_of(ct_arena *arena, const ct_node *source, const ct_xrd *xrd) {
    const ct_node *written = ct_schema_decode(arena, source);
    ct_node *root = ct_build_json(arena, base_schema, written);
    ct_build_take(arena, root, written, CT_WORDS("description", "x-kubernetes-validations"));
    limit_name(arena, root, written);

    ct_node *spec =
        add_section(arena, root, written, "spec",
                    CT_WORDS("description", "required", "oneOf", "x-kubernetes-validations",
                             "x-kubernetes-preserve-unknown-fields"));
    ct_build_extend(arena, spec, ct_build_json(arena, own[xrd->form].spec, spec));
    default_policy(arena, spec, xrd);

    ct_node *status =
        add_section(arena, root, written, "status",
                    CT_WORDS("description", "required", "oneOf", "x-kubernetes-validations"));
    ct_build_extend(arena, status, ct_build_json(arena, conditions, status));
    if (xrd->form >= CT_XRD_LEGACY_CLUSTER)
        ct_build_extend(arena, status, ct_build_json(arena, legacy_status, status));
    return root;
}

ct_node *ct_xrd_version(ct_arena *arena, const ct_node *version, const void *xrd) {
    ct_node *made = ct_build_json(
        arena, "{\"additionalPrinterColumns\": [], \"subresources\": {\"status\": {}}}", version);
    ct_build_take(arena, made, version,
                  CT_WORDS("name", "served", "deprecated", "deprecationWarning"));
    ct_build_put(arena, made, "storage", ct_build_copy(arena, CT_GET(version, "referenceable")));
    ct_build_take(arena, ct_build_get(made, "subresources"), CT_GET(version, "subresources"),
                  CT_WORDS("scale"));

    add_written(arena, made, "additionalPrinterColumns", version);
    ct_build_extend(arena, ct_build_get(made, "additionalPrinterColumns"),
                    ct_build_json(arena, own[((const ct_xrd *)xrd)->form].columns, version));

    const ct_node *source = CT_GET(CT_GET(version, "schema"), "openAPIV3Schema");
    if (ct_node_type(source) != CT_MAP) /* then Crossplane makes no CRD */
        return made;
    ct_node *holder = ct_build_json(arena, "{}", CT_GET(version, "schema"));
    ct_build_put(arena, holder, "openAPIV3Schema", schema_of(arena, source, xrd));
    ct_build_put(arena, made, "schema", holder);
    return made;
}
