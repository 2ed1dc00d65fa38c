/* The apiVersion, kind and metadata of a resource. A default may sit on the resource or on any part
 * of those fields, so there is a check for each level. */
#include "object/walk.h"

#include "schema/name.h"

/* Gives whether the value has that type. A null has not, but is no violation. */
static bool check_type(const ct_validator *v, ct_value value, ct_type wanted) {
    ct_type type = ct_node_type(value.node);
    if (type != wanted && type != CT_NULL)
        ct_violate(v, value, (ct_violation){.kind = CT_VIOLATION_META_TYPE, .wanted = wanted});
    return type == wanted;
}

static void check_name(const ct_validator *v, ct_value value, ct_name_form form, ct_str text) {
    if (!ct_is_name(form, text))
        ct_violate(v, value,
                   (ct_violation){.kind = CT_VIOLATION_META_NAME, .text = text, .form = form});
}

static bool is_map_field(ct_str field) {
    return ct_str_is(field, "labels") || ct_str_is(field, "annotations");
}

static bool is_list_field(ct_str field) {
    static const char *const lists[] = {"finalizers", "ownerReferences", "managedFields", NULL};
    return ct_str_among(field, lists);
}

/* An entry of the map, or an item of the list, that is the metadata's `field`. */
static void check_member(const ct_validator *v, ct_str field, ct_str key, ct_value member) {
    ct_str text = ct_node_string(member.node);
    bool is_label = ct_str_is(field, "labels");
    if (is_map_field(field)) {
        check_name(v, member, is_label ? CT_NAME_LABEL : CT_NAME_ANNOTATION, key);
        if (check_type(v, member, CT_STRING) && is_label)
            check_name(v, member, CT_NAME_LABEL_VALUE, text);
    } else if (ct_str_is(field, "finalizers")) {
        if (check_type(v, member, CT_STRING))
            check_name(v, member, CT_NAME_FINALIZER, text);
    } else if (is_list_field(field)) {
        check_type(v, member, CT_MAP);
    }
}

static void check_text(const ct_validator *v, ct_str field, ct_value value) {
    ct_str text = ct_node_text(value.node);
    if (ct_str_is(field, "name"))
        check_name(v, value, CT_NAME_OBJECT, text);
    else if (ct_str_is(field, "generateName"))
        check_name(v, value, CT_NAME_PREFIX, text);
    else if (ct_str_is(field, "namespace") && text.len)
        check_name(v, value, CT_NAME_NAMESPACE, text);
    else if (ct_str_ends(field, "Timestamp") && !ct_str_has(text, "T"))
        ct_violate(v, value, (ct_violation){.kind = CT_VIOLATION_META_TIME, .text = text});
}

/* Gives whether the server is sure to keep this field of the metadata as it is. */
static bool check_field(const ct_validator *v, ct_str field, ct_value value) {
    static const char *const strings[] = {
        "name", "generateName",    "namespace",         "selfLink",
        "uid",  "resourceVersion", "creationTimestamp", "deletionTimestamp",
        NULL};
    if (ct_str_among(field, strings)) {
        if (check_type(v, value, CT_STRING))
            check_text(v, field, value);
        return ct_node_string(value.node).len && !ct_str_ends(field, "Timestamp");
    }
    if (ct_str_is(field, "generation") || ct_str_is(field, "deletionGracePeriodSeconds"))
        check_type(v, value, CT_NUMBER);
    bool is_map = is_map_field(field);
    if ((!is_map && !is_list_field(field)) || !check_type(v, value, is_map ? CT_MAP : CT_SEQ))
        return false;
    bool is_kept = ct_node_count(value.node) > 0;
    const ct_node *member = NULL;
    CT_EACH(member, value.node) {
        check_member(v, field, ct_node_key(member),
                     is_map ? ct_value_of_field(member) : ct_value_of_item(value, member));
        is_kept &= member->type == CT_STRING;
    }
    return is_kept;
}

/* Gives whether the server is sure to keep all of it as it is. */
static bool check_metadata(const ct_validator *v, ct_value metadata) {
    if (!check_type(v, metadata, CT_MAP))
        return false;
    bool is_kept = true;
    const ct_node *entry = NULL;
    CT_EACH(entry, metadata.node) {
        is_kept &= check_field(v, ct_node_key(entry), ct_value_of_field(entry));
    }
    return is_kept;
}

/* `field` is apiVersion or kind. */
static void check_type_meta(const ct_validator *v, ct_str field, ct_value value) {
    if (ct_node_type(value.node) == CT_NULL || check_type(v, value, CT_STRING))
        check_name(v, value, ct_str_is(field, "kind") ? CT_NAME_KIND : CT_NAME_API_VERSION,
                   ct_node_string(value.node));
}

bool ct_check_resource(const ct_validator *v, ct_value resource) {
    const ct_str names[] = {CT_STR("apiVersion"), CT_STR("kind")};
    for (size_t i = 0; i < CT_LENGTH(names); i++) {
        const ct_node *entry = ct_node_get(resource.node, names[i]);
        if (entry)
            check_type_meta(v, names[i], ct_value_of_field(entry));
        else
            ct_violate(v, resource,
                       (ct_violation){.kind = CT_VIOLATION_META_MISSING, .text = names[i]});
    }
    const ct_node *metadata = CT_GET(resource.node, "metadata");
    return metadata && !check_metadata(v, ct_value_of_field(metadata));
}

bool ct_check_resource_part(const ct_validator *v, const ct_schema *schema, ct_value value) {
    const ct_schema *meta = NULL; /* the outermost */
    for (const ct_schema *each = schema; each->parent; each = each->parent)
        if (each->link == CT_LINK_PROPERTY && ct_is_resource_field(each->name) &&
            ct_schema_is_resource(each->parent))
            meta = each;
    if (!meta)
        return false;
    if (schema == meta && ct_str_is(meta->name, "metadata"))
        check_metadata(v, value);
    else if (schema == meta)
        check_type_meta(v, meta->name, value);
    else if (schema->parent == meta && schema->link == CT_LINK_PROPERTY)
        check_field(v, schema->name, value);
    else if (schema->parent->parent == meta)
        check_member(v, schema->parent->name, schema->name, value);
    return true;
}
