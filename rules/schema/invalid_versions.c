/* The list of versions, and what each has besides its schema. */
#include "invalid.h"

#include "string_set.h"
#include "syntax.h"

enum { MAX_WARNING = 256 };

static void check_deprecation(ct_check *c, const ct_node *version) {
    const ct_node *warning = ct_get(c, version, "deprecationWarning");
    if (c->h->type(warning) != CT_STRING)
        return;
    ct_str text = c->h->text(warning);
    if (!ct_get_flag(c, version, "deprecated"))
        ct_check_relation(c, warning, "add `deprecated: true`, or remove the warning",
                          "`deprecationWarning` is for deprecated versions only");
    else if (!text.len || text.len > MAX_WARNING)
        ct_check_value(c, warning, "write a short warning, or remove it for the default one",
                       "`deprecationWarning` has %zu bytes, and 1 to %d are allowed", text.len,
                       MAX_WARNING);
    else if (!ct_syntax_is_printable(text))
        ct_check_value(c, warning, "write it on one line, or as a block with `>-`",
                       "`deprecationWarning` has a line break or an invisible character");
}

static void check_column(ct_check *c, const ct_node *column) {
    ct_check_required(c, column, "name");
    if (ct_check_required(c, column, "type").len)
        ct_check_choice(c, ct_get(c, column, "type"),
                        CT_CHOICES("string", "integer", "number", "boolean", "date"));
    if (ct_get_string(c, column, "format").len)
        ct_check_choice(c, ct_get(c, column, "format"),
                        CT_CHOICES("int32", "int64", "float", "double", "byte", "date", "date-time",
                                   "password"));
    ct_str path = ct_check_required(c, column, "jsonPath");
    if (path.len && path.ptr[0] != '.')
        ct_check_value(c, ct_get(c, column, "jsonPath"), "write a path like `.spec.replicas`",
                       "a column's `jsonPath` must start with a dot");
}

static void check_scale_path(ct_check *c, const ct_node *scale, const char *key, bool in_spec,
                             bool in_status) {
    ct_str path = ct_get_string(c, scale, key);
    if (!path.len || (in_spec && ct_str_starts(path, ".spec.")) ||
        (in_status && ct_str_starts(path, ".status.")))
        return;
    ct_check_value(c, ct_get(c, scale, key), "correct the path", "`%s` must start with %s%s%s", key,
                   in_spec ? "`.spec.`" : "", in_spec && in_status ? " or " : "",
                   in_status ? "`.status.`" : "");
}

static void check_scale(ct_check *c, const ct_node *scale) {
    ct_check_required(c, scale, "specReplicasPath");
    ct_check_required(c, scale, "statusReplicasPath");
    check_scale_path(c, scale, "specReplicasPath", true, false);
    check_scale_path(c, scale, "statusReplicasPath", false, true);
    check_scale_path(c, scale, "labelSelectorPath", true, true);
}

static void check_version(ct_check *c, const ct_node *version) {
    if (!c->version->schema)
        ct_check_relation(
            ct_because(c, "schema"), version,
            "add a schema; `{type: object, x-kubernetes-preserve-unknown-fields: true}` accepts anything",
            "`schema.openAPIV3Schema` is missing");
    check_deprecation(c, version);
    const ct_node *columns = ct_get(c, version, "additionalPrinterColumns");
    const ct_node *column = NULL;
    CT_EACH(column, c, columns) {
        check_column(c, column);
    }
    const ct_node *scale = ct_get(c, ct_get(c, version, "subresources"), "scale");
    if (scale)
        check_scale(c, scale);
    ct_invalid_selectable_fields(c);
}

/* The author of a CRD that Crossplane generates from an XRD writes `storage` under another name. */
static const char *storage_advice(const ct_check *c) {
    const ct_node *owners = ct_get(c, ct_get(c, c->crd->node, "metadata"), "ownerReferences");
    return ct_str_is(ct_get_string(c, c->h->at(owners, 0), "kind"), "CompositeResourceDefinition")
               ? "set `referenceable: true` on exactly one version"
               : "set `storage: true` on exactly one version";
}

static void check_list(ct_check *c, const ct_node *versions) {
    size_t stored = 0;
    const ct_node *version = NULL;
    CT_EACH(version, c, versions) {
        if (ct_check_required(c, version, "name").len)
            ct_invalid_dns_label(c, ct_get(c, version, "name"), "the version");
        stored += ct_get_flag(c, version, "storage");
    }
    ct_check_unique(c, versions, "name");
    if (stored != 1)
        ct_check_relation(ct_because(c, "storage"), versions, storage_advice(c),
                          "it has %zu storage versions", stored);
}

void ct_invalid_versions(ct_check *c) {
    const ct_node *versions = ct_get(c, c->crd->spec, "versions");
    if (c->h->count(versions))
        check_list(c, versions);
    else if (!c->crd->legacy || !ct_get(c, c->crd->spec, "version"))
        ct_check_relation(c, c->crd->spec, "add `versions`, with a name and a schema for each",
                          "it has no versions");
    if (c->crd->legacy)
        return;
    for (c->version = c->crd->versions; c->version; c->version = c->version->next)
        check_version(c, c->version->node);
    ct_invalid_selectable_agreement(c);

    const ct_node *preserve = ct_get(c, c->crd->spec, "preserveUnknownFields");
    if (c->h->is_true(preserve))
        ct_check_value(c, preserve,
                       "set `x-kubernetes-preserve-unknown-fields: true` in the schemas instead",
                       "`preserveUnknownFields` cannot be true in a new CRD");
}
