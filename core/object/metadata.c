#include "object/metadata.h"

#include "base/suggest.h"
#include "manifest/tree.h"
#include "schema/name.h"
#include "schema/number.h"
#include "schema/time.h"

enum { MOST_ANNOTATION_BYTES = 262144 };

/* The Go type of a field. */
typedef struct shape {
    const char *name;
    ct_type type;                /* CT_NULL for any */
    const struct shape *members; /* of a struct, up to a NULL name */
    const struct shape *element; /* of a list or a map */
    bool is_pointer, is_time;
} shape;

static const shape text = {.type = CT_STRING};
static const shape owner = {
    .type = CT_MAP,
    .members = (const shape[]){{"apiVersion", .type = CT_STRING},
                               {"kind", .type = CT_STRING},
                               {"name", .type = CT_STRING},
                               {"uid", .type = CT_STRING},
                               {"controller", .type = CT_BOOL, .is_pointer = true},
                               {"blockOwnerDeletion", .type = CT_BOOL, .is_pointer = true},
                               {0}}};
static const shape manager = {.type = CT_MAP,
                              .members =
                                  (const shape[]){{"manager", .type = CT_STRING},
                                                  {"operation", .type = CT_STRING},
                                                  {"apiVersion", .type = CT_STRING},
                                                  {"time", .type = CT_STRING, .is_time = true},
                                                  {"fieldsType", .type = CT_STRING},
                                                  {"fieldsV1", .type = CT_NULL, .is_pointer = true},
                                                  {"subresource", .type = CT_STRING},
                                                  {0}}};
static const shape object_meta = {
    .type = CT_MAP,
    .members =
        (const shape[]){{"name", .type = CT_STRING},
                        {"generateName", .type = CT_STRING},
                        {"namespace", .type = CT_STRING},
                        {"selfLink", .type = CT_STRING},
                        {"uid", .type = CT_STRING},
                        {"resourceVersion", .type = CT_STRING},
                        {"generation", .type = CT_NUMBER},
                        {"creationTimestamp", .type = CT_STRING, .is_time = true},
                        {"deletionTimestamp", .type = CT_STRING, .is_time = true},
                        {"deletionGracePeriodSeconds", .type = CT_NUMBER, .is_pointer = true},
                        {"labels", .type = CT_MAP, .element = &text},
                        {"annotations", .type = CT_MAP, .element = &text},
                        {"ownerReferences", .type = CT_SEQ, .element = &owner},
                        {"finalizers", .type = CT_SEQ, .element = &text},
                        {"managedFields", .type = CT_SEQ, .element = &manager},
                        {0}}};

/* Gives it the zero value of a string, a list or a map. */
static void clear(ct_node *node, ct_type type) {
    node->type = (uint8_t)type;
    node->len = 0;
    if (type == CT_STRING)
        ct_node_set_text(node, CT_STR(""));
}

static bool coerce_time(ct_judge *judge, ct_node *node) {
    ct_time time;
    if (!ct_time_parse(ct_node_text(node), &time)) {
        ct_refuse(judge, node, "format", "is %s, which is not a time like 2006-01-02T15:04:05Z",
                  ct_judge_describe(judge, NULL, node));
        return false;
    }
    ct_node_set_text(node, ct_time_show(judge->arena, (ct_time){.seconds = time.seconds}));
    return true;
}

static bool has_type(ct_judge *judge, const ct_node *node, ct_type type) {
    static const char *const names[] = {[CT_BOOL] = "a boolean",
                                        [CT_NUMBER] = "an integer",
                                        [CT_STRING] = "a string",
                                        [CT_SEQ] = "a list",
                                        [CT_MAP] = "a map"};
    if (node->type == type && (type != CT_NUMBER || ct_number_of(node).is_int))
        return true;
    ct_objection *objection = ct_refuse(judge, node, "type", "is %s, but must be %s",
                                        ct_judge_describe(judge, NULL, node), names[type]);
    if (type == CT_STRING && node->type != CT_NULL && node->type < CT_STRING)
        objection->violation.advice = "put the value in quotes";
    return false;
}

static void coerce(ct_judge *judge, ct_node *node, const shape *wanted);

/* Gives whether the entry stays. */
static bool coerce_member(ct_judge *judge, ct_node *entry, const shape *members) {
    const shape *member = members;
    while (member->name && !ct_str_is(ct_node_key(entry), member->name))
        member++;
    if (member->name && entry->type != CT_NULL) {
        coerce(judge, entry, member);
        bool is_zero = entry->type == CT_NUMBER ? ct_str_is(ct_node_text(entry), "0")
                                                : ct_node_is_empty(entry);
        return member->is_pointer || !is_zero || ct_node_is_dynamic(entry);
    }
    /* In a default, the server lets an unknown field pass. */
    if (!member->name && !judge->is_default && ct_judge_listens(judge)) {
        ct_suggestion suggestion = {.typed = ct_arena_copy(judge->arena, ct_node_key(entry))};
        for (member = members; member->name; member++)
            ct_suggestion_offer(&suggestion, member->name);
        ct_refuse_field(judge, entry, suggestion.best);
    }
    return false;
}

static bool holds_misfit(const ct_node *node) {
    bool holds = ct_node_is_dynamic(node);
    for (size_t i = 0; !holds && i < ct_node_count(node); i++)
        holds = holds_misfit(node->kids[i]);
    return holds;
}

/* The server does not check the defaults below `additionalProperties` when it takes a CRD, and
 * later forgets one that does not fit the struct. */
static bool is_forgotten_default(const ct_judge *judge, const ct_node *node,
                                 const shape *of_parent) {
    return !judge->is_default && node->mark & CT_MARK_DEFAULTED &&
           (of_parent == &object_meta || !(node->parent->mark & CT_MARK_DEFAULTED)) &&
           holds_misfit(node);
}

/* What does not fit counts as unknown from then on, so that it is not reported again. */
static void coerce(ct_judge *judge, ct_node *node, const shape *wanted) {
    if (wanted->type == CT_NULL || ct_node_is_dynamic(node))
        return;
    if (node->type == CT_NULL)
        clear(node, wanted->type);
    if (!has_type(judge, node, wanted->type) || (wanted->is_time && !coerce_time(judge, node)))
        node->flags |= CT_NODE_DYNAMIC;
    if (node->type < CT_SEQ || ct_node_is_dynamic(node))
        return;
    size_t kept = 0;
    for (size_t i = 0; i < node->len; i++) {
        ct_node *kid = node->kids[i];
        if (wanted->element)
            coerce(judge, kid, wanted->element);
        if ((!wanted->members || coerce_member(judge, kid, wanted->members)) &&
            !is_forgotten_default(judge, kid, wanted))
            node->kids[kept++] = kid;
    }
    node->len = (uint32_t)kept;
    ct_node_index(node, judge->arena);
}

void ct_metadata_coerce(ct_judge *judge, ct_node *metadata) {
    coerce(judge, metadata, &object_meta);
}

void ct_metadata_coerce_type(ct_judge *judge, ct_node *field) {
    if (!ct_node_is_dynamic(field) && !has_type(judge, field, CT_STRING))
        field->flags |= CT_NODE_DYNAMIC;
}

static const char *requirement(ct_name_form form) {
    switch (form) {
    case CT_NAME_KIND:
        return "a kind has up to 63 letters, digits and `-`, and starts with a letter";
    case CT_NAME_SUBDOMAIN:
        return "a name has up to 253 lowercase letters, digits, `-` and `.`, with a letter or a digit at each end";
    case CT_NAME_NAMESPACE:
        return "a namespace has up to 63 lowercase letters, digits and `-`, with a letter or a digit at each end";
    case CT_NAME_OBJECT:
    case CT_NAME_PREFIX:
        return "a name has no `/` or `%`, and is not `.` or `..`";
    case CT_NAME_API_VERSION:
        return "an apiVersion is a version, or a group, a `/` and a version";
    case CT_NAME_LABEL_VALUE:
        return "a label's value has up to 63 letters, digits, `-`, `_` and `.`, with a letter or a digit at each end";
    default:
        return "such a name has up to 63 letters, digits, `-`, `_` and `.`, with a letter or a digit at each end, and may follow a domain and a `/`";
    }
}

void ct_metadata_check_name(ct_judge *judge, const ct_node *node, ct_name_form form,
                            bool is_prefix) {
    if (ct_node_type(node) != CT_STRING || ct_node_is_dynamic(node) ||
        (is_prefix ? ct_is_name_prefix : ct_is_name)(form, ct_node_text(node)))
        return;
    ct_refuse(judge, node, "name", "is %s, but %s", ct_judge_describe(judge, NULL, node),
              requirement(form));
}

/* Gives the bytes of its keys and values. */
static size_t check_keys(ct_judge *judge, const ct_node *map, ct_name_form form) {
    size_t bytes = 0;
    const ct_node *entry = NULL;
    CT_EACH(entry, ct_node_is_dynamic(map) ? NULL : map) {
        bytes += entry->key_len + (ct_node_is_dynamic(entry) ? 0 : ct_node_text(entry).len);
        if (!ct_is_name(form, ct_node_key(entry)))
            ct_refuse(judge, entry, "key", "is not a valid key: %s", requirement(form))->offset =
                entry->entry;
        if (form == CT_NAME_LABEL)
            ct_metadata_check_name(judge, entry, CT_NAME_LABEL_VALUE, false);
    }
    return bytes;
}

static void require(ct_judge *judge, const ct_node *map, const char *const *names) {
    for (; *names; names++)
        if (!ct_node_get(map, ct_str_of(*names)))
            ct_refuse(judge, ct_absent_field(judge, map, ct_str_of(*names)), "required",
                      "is required, but is not set");
}

static void check_owners(ct_judge *judge, const ct_node *owners) {
    size_t controllers = 0;
    const ct_node *each = NULL;
    CT_EACH(each, ct_node_is_dynamic(owners) ? NULL : owners) {
        if (ct_node_is_dynamic(each))
            continue;
        require(judge, each, CT_WORDS("apiVersion", "kind", "name", "uid"));
        const ct_node *api_version = CT_GET(each, "apiVersion");
        ct_metadata_check_name(judge, api_version, CT_NAME_API_VERSION, false);
        if (ct_str_ends(ct_node_text(api_version), "/"))
            ct_refuse(judge, api_version, "name", "has no version");
        if (ct_str_is(ct_node_text(api_version), "v1") &&
            ct_str_is(ct_node_text(CT_GET(each, "kind")), "Event"))
            ct_refuse(judge, each, "owner", "is an Event, which cannot be an owner");
        if (ct_node_is_true(CT_GET(each, "controller")) && controllers++)
            ct_refuse(judge, each, "controller", "is a second owner with `controller: true`");
    }
}

void ct_metadata_check(ct_judge *judge, const ct_node *metadata) {
    const ct_node *annotations = CT_GET(metadata, "annotations");
    check_keys(judge, CT_GET(metadata, "labels"), CT_NAME_LABEL);
    if (check_keys(judge, annotations, CT_NAME_ANNOTATION) > MOST_ANNOTATION_BYTES)
        ct_refuse(judge, annotations, "size", "has more than the 262,144 bytes that are allowed");
    check_owners(judge, CT_GET(metadata, "ownerReferences"));
    const ct_node *finalizers = CT_GET(metadata, "finalizers");
    const ct_node *each = NULL;
    CT_EACH(each, finalizers) {
        ct_metadata_check_name(judge, each, CT_NAME_FINALIZER, false);
    }
    if (ct_node_has_item(finalizers, CT_STR("orphan")) &&
        ct_node_has_item(finalizers, CT_STR("foregroundDeletion")))
        ct_refuse(judge, finalizers, "finalizers", "has both `orphan` and `foregroundDeletion`");
}

void ct_metadata_check_embedded(ct_judge *judge, const ct_node *resource) {
    require(judge, resource, CT_WORDS("apiVersion", "kind"));
    ct_metadata_check_name(judge, CT_GET(resource, "apiVersion"), CT_NAME_API_VERSION, false);
    ct_metadata_check_name(judge, CT_GET(resource, "kind"), CT_NAME_KIND, false);
    const ct_node *metadata = CT_GET(resource, "metadata");
    ct_metadata_check_name(judge, CT_GET(metadata, "name"), CT_NAME_OBJECT, false);
    ct_metadata_check_name(judge, CT_GET(metadata, "generateName"), CT_NAME_PREFIX, false);
    ct_metadata_check_name(judge, CT_GET(metadata, "namespace"), CT_NAME_NAMESPACE, false);
    const ct_node *generation = CT_GET(metadata, "generation");
    if (ct_node_type(generation) == CT_NUMBER && ct_node_text(generation).ptr[0] == '-')
        ct_refuse(judge, generation, "minimum", "is negative");
    ct_metadata_check(judge, metadata);
}
