#include "object/validate.h"

#include "manifest/build.h"
#include "object/decode.h"
#include "object/keywords.h"
#include "object/metadata.h"
#include "object/rules.h"
#include "object/structure.h"
#include "schema/number.h"

/* Enough for all that the server's limit of cost allows. It is a second or two. */
enum { MOST_STEPS = 400000000 };
/* A generated name is the start of `generateName`, and five random characters. */
enum { MOST_OF_PREFIX = 58 };
/* Before this minor version, an update is refused for a wrong value that it leaves as it was. */
enum { FIRST_TO_RATCHET = 30 };

static void remove_fields(ct_arena *arena, ct_node *map, const char *const *names) {
    if (ct_node_type(map) != CT_MAP)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < map->len; i++)
        if (!ct_str_among(ct_node_key(map->kids[i]), names))
            map->kids[kept++] = map->kids[i];
    map->len = (uint32_t)kept;
    ct_node_index(map, arena);
}

/* An object is pruned and defaulted by the storage version's schema when it is read from etcd, and
 * then pruned by that of the version which is asked for. NULL if it is too large. */
static ct_node *read_back(ct_judge *judge, const ct_served *version, const ct_node *object) {
    ct_decoding how = {.drops_nulls = true, .adds_defaults = true};
    judge->quiet++;
    if (version->storage)
        object = ct_decode_value(judge, version->storage, object, how);
    how.adds_defaults = version->is_storage;
    ct_node *copy = object ? ct_decode_value(judge, version->schema, object, how) : NULL;
    judge->quiet--;
    return copy;
}

/* The server drops an owner that is the same as an earlier one. */
static void drop_repeated_owners(ct_arena *arena, ct_node *owners) {
    if (ct_node_type(owners) != CT_SEQ)
        return;
    ct_item_index index = ct_item_index_new(arena, NULL, owners->len);
    size_t kept = 0;
    for (size_t i = 0; i < owners->len; i++) {
        const ct_node **slot = ct_item_slot(&index, owners->kids[i]);
        if (!*slot)
            *slot = owners->kids[kept++] = owners->kids[i];
    }
    owners->len = (uint32_t)kept;
}

/* Gives whether the server would make the name up. */
static bool check_name(ct_judge *judge, ct_node *object, ct_node *metadata) {
    const ct_node *prefix = CT_GET(metadata, "generateName");
    ct_metadata_check_name(judge, prefix, CT_NAME_SUBDOMAIN, true);
    ct_metadata_check_name(judge, CT_GET(metadata, "name"), CT_NAME_SUBDOMAIN, false);
    if (CT_GET(metadata, "name") || ct_node_is_dynamic(metadata))
        return false;
    if (!prefix) {
        const ct_node *map =
            metadata ? metadata : ct_absent_field(judge, object, CT_STR("metadata"));
        ct_refuse(judge, ct_absent_field(judge, map, CT_STR("name")), "required",
                  "is required, but is not set");
        object->mark |= CT_MARK_BROKEN;
        return false;
    }
    ct_str start = ct_node_text(prefix);
    ct_node *name = ct_build_string(
        judge->arena,
        ct_str_printf(judge->arena, "%.*sxxxxx", (int)CT_MIN(start.len, MOST_OF_PREFIX), start.ptr),
        prefix);
    name->flags |= prefix->flags & CT_NODE_DYNAMIC;
    ct_build_put(judge->arena, metadata, "name", name);
    if (!judge->refusals)
        ct_metadata_check_name(judge, name, CT_NAME_SUBDOMAIN, false);
    return true;
}

static void check_new_finalizers(ct_judge *judge, const ct_node *metadata, const ct_node *old) {
    const ct_node *finalizer = NULL;
    CT_EACH(finalizer, CT_GET(old, "deletionTimestamp") ? CT_GET(metadata, "finalizers") : NULL) {
        if (!ct_node_has_item(CT_GET(old, "finalizers"), ct_node_text(finalizer)) &&
            ct_judge_listens(judge))
            ct_refuse(judge, finalizer, "finalizers", "is new, but the object is being deleted");
    }
}

static void remove_servers_fields(ct_arena *arena, ct_node *metadata, bool keeps_namespace) {
    remove_fields(arena, metadata,
                  CT_WORDS("uid", "resourceVersion", "generation", "creationTimestamp",
                           "deletionTimestamp", "deletionGracePeriodSeconds", "selfLink",
                           "managedFields", keeps_namespace ? NULL : "namespace"));
}

/* In an update, these say which object and which state of it is meant. */
static void check_preconditions(ct_judge *judge, const ct_node *metadata, const ct_node *old) {
    static const char *const names[] = {"uid", "resourceVersion", NULL};
    for (const char *const *name = names; *name; name++) {
        const ct_node *given = ct_node_get(metadata, ct_str_of(*name));
        const ct_node *stored = ct_node_get(old, ct_str_of(*name));
        if (given && stored && !ct_node_is_dynamic(given) && !ct_node_equal(given, stored))
            ct_refuse(judge, given, "precondition", "is not that of the object in the cluster")
                ->violation.advice = "remove the field; the server sets it";
    }
}

/* Gives whether the server would make the name up. */
static bool check_metadata(ct_judge *judge, const ct_served *version, ct_node *object,
                           ct_node *old) {
    ct_node *metadata = ct_build_get(object, "metadata");
    check_preconditions(judge, metadata, CT_GET(old, "metadata"));
    remove_servers_fields(judge->arena, metadata, version->is_namespaced);
    drop_repeated_owners(judge->arena, ct_build_get(metadata, "ownerReferences"));
    ct_metadata_check_name(judge, CT_GET(metadata, "namespace"), CT_NAME_NAMESPACE, false);
    ct_metadata_check(judge, metadata);
    check_new_finalizers(judge, metadata, CT_GET(old, "metadata"));
    if (!old)
        return check_name(judge, object, metadata);
    /* The server copies these to the new object, so a rule that compares the two finds them equal.
     */
    remove_servers_fields(judge->arena, ct_build_get(old, "metadata"),
                          CT_GET(metadata, "namespace") != NULL);
    return false;
}

/* `type` is CT_NUMBER for a count of replicas, and CT_STRING for a selector. */
static void check_scale(ct_judge *judge, const ct_node *node, ct_str path, ct_type type) {
    if (!ct_str_take(&path, "."))
        return;
    while (path.len && ct_node_type(node) == CT_MAP)
        node = ct_node_get(node, ct_str_cut(&path, '.'));
    if (!node || (path.len && node->type == CT_NULL) || ct_node_is_dynamic(node) ||
        (node->mark & CT_MARK_BROKEN && (node->type < CT_SEQ || path.len)))
        return;
    ct_number count = node->type == CT_NUMBER ? ct_number_of(node) : (ct_number){0};
    if (!path.len &&
        (type == CT_STRING ? node->type == type
                           : count.is_int && count.whole >= 0 && count.whole <= INT32_MAX))
        return;
    ct_refuse(judge, node, "scale", "is %s, but the `scale` subresource needs %s",
              ct_judge_describe(judge, NULL, node),
              path.len            ? "a map"
              : type == CT_STRING ? "a string"
                                  : "an integer from 0 to 2147483647");
}

/* With a `status` subresource, a request cannot set the status, and an update keeps the old one. */
static void settle_status(ct_arena *arena, ct_node *object, const ct_node *old) {
    remove_fields(arena, object, CT_WORDS("status"));
    ct_build_put(arena, object, "status", ct_build_placed(arena, CT_GET(old, "status"), object));
}

/* Whether `fields`, a part of a manager's `fieldsV1`, names a part of a value that is atomic. */
static bool divides_atomic(const ct_structural *schema, const ct_node *fields) {
    for (size_t i = 0; schema && i < ct_node_count(fields); i++) {
        const ct_node *entry = fields->kids[i];
        ct_str key = ct_node_key(entry);
        if (ct_str_is(key, "."))
            continue;
        const ct_property *property =
            ct_str_take(&key, "f:") ? ct_structural_find(schema, key) : NULL;
        if (schema->is_atomic_map ||
            (schema->type == CT_SEQ && schema->list_type == CT_LIST_ATOMIC) ||
            divides_atomic(property ? property->schema : schema->element, entry))
            return true;
    }
    return false;
}

static bool differs_beyond_metadata(const ct_node *object, const ct_node *old) {
    bool differs = object->len != old->len;
    for (size_t i = 0; !differs && i < object->len; i++) {
        ct_str key = ct_node_key(object->kids[i]);
        const ct_node *before = ct_node_get(old, key);
        differs =
            !before || (!ct_str_is(key, "metadata") && !ct_node_equal(object->kids[i], before));
    }
    return differs;
}

/* The server may rewrite them if the CRD has made a value atomic since they were recorded, or if
 * it cannot read a status that it then drops. */
static bool may_change_managers(const ct_structural *schema, const ct_submission *submission) {
    const ct_node *status = CT_GET(submission->object, "status");
    const ct_node *manager = NULL;
    CT_EACH(manager, CT_GET(CT_GET(submission->old, "metadata"), "managedFields")) {
        if (divides_atomic(schema, CT_GET(manager, "fieldsV1")) ||
            (status && !ct_node_equal(status, CT_GET(submission->old, "status"))))
            return true;
    }
    return false;
}

static void put_metadata(ct_arena *arena, ct_node *object, const char *key, const char *json,
                         uint16_t flags) {
    ct_node *value = ct_build_json(arena, json, object);
    value->flags |= flags;
    ct_build_put(arena, ct_build_get(object, "metadata"), key, value);
}

/* A rule that compares the whole objects compares the server's own fields too. `generation` counts
 * even a change that CEL overlooks, such as that of a set's order. */
static void add_servers_changes(ct_arena *arena, const ct_structural *schema,
                                const ct_submission *submission, ct_node *object, ct_node *old) {
    put_metadata(arena, old, "generation", "1", 0);
    put_metadata(arena, object, "generation", differs_beyond_metadata(object, old) ? "2" : "1", 0);
    if (may_change_managers(schema, submission)) {
        put_metadata(arena, old, "managedFields", "[]", CT_NODE_DYNAMIC);
        put_metadata(arena, object, "managedFields", "[]", CT_NODE_DYNAMIC);
    }
}

ct_verdict ct_validate_object(const ct_validator *validator, const ct_served *version,
                              const ct_submission *submission) {
    const ct_structural *schema = version->schema;
    ct_judge judge = ct_judge_new(validator, MOST_STEPS);
    ct_node *old = submission->old ? read_back(&judge, version, submission->old) : NULL;
    judge.may_forgive = old && validator->kubernetes >= FIRST_TO_RATCHET;
    ct_node *object = ct_decode_value(&judge, schema, submission->object,
                                      (ct_decoding){true, true, submission->why_unknown});
    if (!object)
        return (ct_verdict){judge.found, .is_refused = true};
    if (version->has_status)
        settle_status(judge.arena, object, old);
    bool has_generated_name = check_metadata(&judge, version, object, old);
    if (judge.may_forgive)
        ct_mark_unchanged(judge.arena, schema, object, old);
    ct_check_keywords(&judge, schema, object);
    check_scale(&judge, object, version->spec_replicas, CT_NUMBER);
    check_scale(&judge, object, version->status_replicas, CT_NUMBER);
    check_scale(&judge, object, version->label_selector, CT_STRING);
    ct_check_embedded(&judge, schema, object);
    /* If the old object has any duplicate, all are forgiven. */
    if (!old || ct_check_lists(&(ct_judge){validator, judge.arena, .quiet = 1}, schema, old))
        ct_check_lists(&judge, schema, object);
    if (old && schema->rules && !judge.is_unsure)
        add_servers_changes(judge.arena, schema, submission, object, old);
    ct_check_rules(&judge, schema, object, old);
    ct_verdict verdict = {judge.found, judge.refusals > 0, judge.is_unsure, NULL,
                          judge.newer_may_refuse};
    if (submission->wants_stored && !verdict.is_refused) {
        remove_fields(judge.arena, ct_build_get(object, "metadata"),
                      CT_WORDS("generation", "managedFields", has_generated_name ? "name" : NULL));
        verdict.stored = read_back(&judge, version, object);
    }
    return verdict;
}

const ct_node *ct_object_as_stored(const ct_validator *validator, const ct_served *version,
                                   const ct_node *object) {
    ct_judge judge = ct_judge_new(validator, MOST_STEPS);
    judge.quiet = 1;
    ct_node *decoded =
        ct_decode_value(&judge, version->schema, object, (ct_decoding){true, true, NULL});
    if (decoded && version->has_status)
        settle_status(judge.arena, decoded, NULL);
    bool may_change = version->storage || version->has_status;
    return decoded && may_change ? read_back(&judge, version, decoded) : decoded;
}
