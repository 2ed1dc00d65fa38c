/* etcd holds an established CRD as v1beta1 JSON, with defaults filled in, empty values left out,
 * and whatever all versions share written once. managedFields are not counted. */
#include "cost/cost.h"

#include "cost/sizer.h"
#include "schema/equal.h"
#include "schema/keyword.h"

static const char some_time[] = "2000-01-01T00:00:00Z";
static const char some_uid[] = "00000000-0000-0000-0000-000000000000";

enum { SCHEMA, SUBRESOURCES, COLUMNS, SELECTABLE, SHARABLE };
static const char *const sharable[] = {"schema", "subresources", "additionalPrinterColumns",
                                       "selectableFields", NULL};

static bool is_zero(const ct_node *entry) {
    return ct_node_is_empty(entry) ||
           (entry->type == CT_NUMBER && ct_str_is(ct_node_text(entry), "0"));
}

static bool is_null(const ct_node *entry) {
    return entry->type == CT_NULL;
}

static const ct_node *part_of(const ct_node *holder, int part) {
    const ct_node *node = ct_node_get(holder, ct_str_of(sharable[part]));
    return ct_node_type(node) == CT_NULL || (part != SUBRESOURCES && ct_node_is_empty(node)) ? NULL
                                                                                             : node;
}

static int64_t schema_bytes(const ct_version *version) {
    ct_sizer holder = {0};
    if (version->schema)
        ct_sizer_add(&holder, "openAPIV3Schema",
                     ct_json_bytes(version->schema->node) -
                         ct_version_stats(version)->omitted_bytes);
    return ct_sizer_total(holder);
}

static void add_part(ct_sizer *to, const ct_version *version, const ct_node *node, int part,
                     const char *key) {
    if (!node)
        return;
    int64_t bytes = part == SCHEMA ? schema_bytes(version) : ct_json_bytes(node);
    if (part == SUBRESOURCES)
        bytes -= ct_omitted_bytes(node, is_null);
    for (size_t i = 0; part == COLUMNS && i < ct_node_count(node); i++)
        bytes -= ct_omitted_bytes(node->kids[i], is_zero);
    ct_sizer_add(to, key, bytes);
}

static bool all_share(const ct_crd *crd, int part) {
    if (part == SCHEMA)
        return crd->equal_schemas || !crd->versions->next;
    const ct_node *first = part_of(crd->versions->node, part);
    CT_EACH_VERSION(version, crd) {
        const ct_node *other = part_of(version->node, part);
        if (!ct_equal(first, other, (ct_equality){.ignores = part == COLUMNS ? is_zero : NULL}))
            return false;
    }
    return true;
}

static void add_versions(ct_sizer *spec, const ct_crd *crd) {
    if (!crd->versions)
        return;
    bool shared[SHARABLE];
    for (int part = 0; part < SHARABLE; part++) {
        shared[part] = all_share(crd, part);
        const ct_node *node = shared[part] ? part_of(crd->versions->node, part) : NULL;
        if (!node && part != SCHEMA)
            node = part_of(crd->spec, part); /* where v1beta1 writes it */
        add_part(spec, crd->versions, node, part, part == SCHEMA ? "validation" : sharable[part]);
    }
    ct_sizer list = {0};
    CT_EACH_VERSION(version, crd) {
        ct_sizer item = {0};
        ct_sizer_add(&item, "name", ct_json_string_bytes(version->name));
        ct_sizer_add(&item, "served", version->served ? 4 : 5);
        ct_sizer_add(&item, "storage", version->storage ? 4 : 5);
        ct_sizer_copy(&item, version->deprecated ? CT_GET(version->node, "deprecated") : NULL);
        const ct_node *warning = CT_GET(version->node, "deprecationWarning");
        ct_sizer_copy(&item, ct_node_type(warning) == CT_NULL ? NULL : warning);
        for (int part = 0; part < SHARABLE; part++)
            if (!shared[part])
                add_part(&item, version, part_of(version->node, part), part, sharable[part]);
        if (crd->shared_schema && version->schema && !part_of(version->node, SCHEMA))
            ct_sizer_add(spec, "validation", schema_bytes(version));
        list.bytes += ct_sizer_total(item) + 1;
    }
    ct_sizer_add(spec, "version", ct_json_string_bytes(crd->versions->name));
    ct_sizer_add(spec, "versions", ct_sizer_total(list));
}

static int64_t names_bytes(const ct_crd *crd) {
    const ct_node *names = CT_GET(crd->spec, "names");
    ct_sizer sizer = {0};
    const ct_node *entry = NULL;
    CT_EACH(entry, names) {
        ct_sizer_copy(&sizer, ct_node_is_empty(entry) ? NULL : entry);
    }
    if (ct_node_is_empty(CT_GET(names, "singular")))
        ct_sizer_add(&sizer, "singular", ct_json_string_bytes(crd->kind));
    if (ct_node_is_empty(CT_GET(names, "listKind")))
        ct_sizer_add(&sizer, "listKind", ct_json_string_bytes(crd->kind) + 4);
    return ct_sizer_total(sizer);
}

static int64_t conversion_bytes(const ct_node *conversion) {
    const ct_node *webhook = CT_GET(conversion, "webhook");
    const ct_node *client =
        webhook ? CT_GET(webhook, "clientConfig") : CT_GET(conversion, "webhookClientConfig");
    ct_sizer sizer = {0};
    ct_str strategy = ct_node_string(CT_GET(conversion, "strategy"));
    ct_sizer_add(&sizer, "strategy",
                 ct_json_string_bytes(strategy.len ? strategy : CT_STR("None")));
    ct_sizer_copy(&sizer, CT_GET(webhook ? webhook : conversion, "conversionReviewVersions"));
    if (client) {
        const ct_node *service = CT_GET(client, "service");
        ct_sizer_add(&sizer, "webhookClientConfig",
                     ct_json_bytes(client) - ct_omitted_bytes(client, ct_node_is_empty));
        if (service && !CT_GET(service, "port"))
            ct_sizer_add(&sizer, "port", 3);
    }
    return ct_sizer_total(sizer);
}

static int64_t metadata_bytes(const ct_crd *crd) {
    const ct_node *metadata = CT_GET(crd->node, "metadata");
    ct_sizer sizer = {0};
    ct_sizer_add(&sizer, "name", ct_json_string_bytes(crd->name));
    ct_sizer_add_text(&sizer, "uid", some_uid);
    ct_sizer_add(&sizer, "generation", 1);
    ct_sizer_add_text(&sizer, "creationTimestamp", some_time);
    static const char *const maps[] = {"labels", "annotations"};
    for (size_t i = 0; i < CT_LENGTH(maps); i++) {
        ct_sizer strings = ct_sizer_of_strings(ct_node_get(metadata, ct_str_of(maps[i])));
        if (strings.bytes)
            ct_sizer_add(&sizer, maps[i], ct_sizer_total(strings));
    }
    return ct_sizer_total(sizer);
}

static void add_condition(ct_sizer *list, const char *type, const char *status, const char *reason,
                          const char *message) {
    ct_sizer sizer = {0};
    ct_sizer_add_text(&sizer, "type", type);
    ct_sizer_add_text(&sizer, "status", status);
    ct_sizer_add_text(&sizer, "lastTransitionTime", some_time);
    ct_sizer_add_text(&sizer, "reason", reason);
    ct_sizer_add_text(&sizer, "message", message);
    list->bytes += ct_sizer_total(sizer) + 1;
}

static void add_approval(ct_arena *arena, ct_sizer *conditions, const ct_crd *crd) {
    ct_str approval = ct_node_string(
        CT_GET(CT_GET(CT_GET(crd->node, "metadata"), "annotations"), "api-approved.kubernetes.io"));
    if (!approval.len)
        return;
    ct_str group = ct_str_printf(arena, ".%.*s", CT_FMT(crd->group));
    if (!ct_str_ends(group, ".k8s.io") && !ct_str_ends(group, ".kubernetes.io"))
        return;
    const char *type = "KubernetesAPIApprovalPolicyConformant";
    if (!ct_str_starts(approval, "unapproved")) {
        add_condition(conditions, type, "True", "ApprovedAnnotation",
                      ct_arena_printf(arena, "approved in %.*s", CT_FMT(approval)));
        return;
    }
    ct_buf message = {0};
    ct_buf_puts(&message, "not approved: ");
    ct_json_add_string(&message, approval, CT_JSON_PORTABLE);
    add_condition(conditions, type, "False", "UnapprovedAnnotation", message.data);
    ct_buf_free(&message);
}

static int64_t status_bytes(ct_arena *arena, const ct_crd *crd) {
    ct_sizer conditions = {0};
    add_condition(&conditions, "NamesAccepted", "True", "NoConflicts", "no conflicts found");
    add_condition(&conditions, "Established", "True", "InitialNamesAccepted",
                  "the initial names have been accepted");
    add_approval(arena, &conditions, crd);
    ct_sizer stored = {0};
    CT_EACH_VERSION(version, crd) {
        stored.bytes += version->storage ? ct_json_string_bytes(version->name) + 1 : 0;
    }
    ct_sizer status = {0};
    ct_sizer_add(&status, "conditions", ct_sizer_total(conditions));
    ct_sizer_add(&status, "acceptedNames", names_bytes(crd));
    ct_sizer_add(&status, "storedVersions", ct_sizer_total(stored));
    return ct_sizer_total(status);
}

int64_t ct_cost_etcd_bytes(ct_arena *arena, const ct_crd *crd) {
    ct_sizer spec = {0};
    ct_sizer_add(&spec, "group", ct_json_string_bytes(crd->group));
    ct_sizer_add(&spec, "names", names_bytes(crd));
    ct_sizer_copy(&spec, CT_GET(crd->spec, "scope"));
    const ct_node *preserves = CT_GET(crd->spec, "preserveUnknownFields");
    ct_sizer_add(&spec, "preserveUnknownFields",
                 (preserves ? ct_node_is_true(preserves) : crd->legacy) ? 4 : 5);
    ct_sizer_add(&spec, "conversion", conversion_bytes(CT_GET(crd->spec, "conversion")));
    add_versions(&spec, crd);

    ct_sizer object = {0};
    ct_sizer_add_text(&object, "kind", "CustomResourceDefinition");
    ct_sizer_add_text(&object, "apiVersion", "apiextensions.k8s.io/v1beta1");
    ct_sizer_add(&object, "metadata", metadata_bytes(crd));
    ct_sizer_add(&object, "spec", ct_sizer_total(spec));
    ct_sizer_add(&object, "status", status_bytes(arena, crd));
    return ct_sizer_total(object) + 1;
}
