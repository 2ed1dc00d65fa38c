/* The apiVersion, kind and metadata that a default gives an embedded resource. A default may sit on
 * the resource or on any part of those, so there is a check for each level. */
#include "defaults.h"

#include "api_type.h"
#include "syntax.h"

static const char advice[] = "correct the default: it must make a valid resource";

static bool expect(ct_check *c, ct_part part, ct_type wanted) {
    static const char *const names[] = {[CT_NUMBER] = "a number",
                                        [CT_STRING] = "a string",
                                        [CT_SEQ] = "a list",
                                        [CT_MAP] = "a map"};
    ct_type type = c->h->type(part.node);
    if (type != wanted && type != CT_NULL)
        ct_default_fault(c, part, advice, "is %s, but a resource has %s there",
                         ct_value_describe(c, part.node), names[wanted]);
    return type == wanted;
}

static void demand(ct_check *c, ct_part part, bool holds, ct_str text, const char *what) {
    if (!holds)
        ct_default_fault(c, part, advice, "gives \"%s\", which cannot be %s",
                         ct_quote(c, text).text, what);
}

static bool has_any(ct_str text, const char *bytes) {
    return ct_str_find_any(text, bytes) < text.len;
}

static bool is_map_field(ct_str field) {
    return ct_str_is(field, "labels") || ct_str_is(field, "annotations");
}

static bool is_list_field(ct_str field) {
    return ct_str_among(field, CT_CHOICES("finalizers", "ownerReferences", "managedFields"));
}

/* An entry of the map, or an item of the list, that is the metadata's `field`. */
static void check_member(ct_check *c, ct_str field, ct_str key, ct_part part) {
    ct_str text = ct_string(c, part.node);
    bool is_label = ct_str_is(field, "labels");
    if (is_map_field(field)) {
        demand(c, part, ct_syntax_is_qualified_name(key, !is_label), key,
               is_label ? "the name of a label" : "the name of an annotation");
        if (expect(c, part, CT_STRING) && is_label)
            demand(c, part, ct_syntax_is_label_value(text), text, "the value of a label");
    } else if (ct_str_is(field, "finalizers")) {
        if (expect(c, part, CT_STRING))
            demand(c, part, ct_syntax_is_qualified_name(text, false), text, "a finalizer");
    } else if (is_list_field(field)) {
        expect(c, part, CT_MAP);
    }
}

static void check_text(ct_check *c, ct_str field, ct_part part) {
    ct_str text = c->h->text(part.node);
    if (ct_str_is(field, "name"))
        demand(c, part, !has_any(text, "/%") && !ct_str_among(text, CT_CHOICES(".", "..")), text,
               "a name");
    else if (ct_str_is(field, "generateName"))
        demand(c, part, !has_any(text, "/%"), text, "the start of a name");
    else if (ct_str_is(field, "namespace") && text.len)
        demand(c, part, text.len <= 63 && !has_any(text, ".") && ct_syntax_is_subdomain(text), text,
               "a namespace");
    else if (ct_str_ends(field, "Timestamp"))
        demand(c, part, has_any(text, "T"), text, "a time like 2006-01-02T15:04:05Z");
}

/* Gives whether the server is sure to keep the field as it is. */
static bool check_field(ct_check *c, ct_str field, ct_part part) {
    if (ct_str_among(field,
                     CT_CHOICES("name", "generateName", "namespace", "selfLink", "uid",
                                "resourceVersion", "creationTimestamp", "deletionTimestamp"))) {
        if (expect(c, part, CT_STRING))
            check_text(c, field, part);
        return ct_string(c, part.node).len && !ct_str_ends(field, "Timestamp");
    }
    if (ct_str_among(field, CT_CHOICES("generation", "deletionGracePeriodSeconds")))
        expect(c, part, CT_NUMBER);
    bool is_map = is_map_field(field);
    if ((!is_map && !is_list_field(field)) || !expect(c, part, is_map ? CT_MAP : CT_SEQ))
        return false;
    bool is_kept = c->h->count(part.node) > 0;
    const ct_node *member = NULL;
    CT_EACH(member, c, part.node) {
        check_member(c, field, c->h->key(member),
                     is_map ? ct_part_field(c, member) : ct_part_item(part, member));
        is_kept &= c->h->type(member) == CT_STRING;
    }
    return is_kept;
}

static bool check_metadata(ct_check *c, ct_part metadata) {
    if (!expect(c, metadata, CT_MAP))
        return false;
    bool is_kept = true;
    const ct_node *entry = NULL;
    CT_EACH(entry, c, metadata.node) {
        is_kept &= check_field(c, c->h->key(entry), ct_part_field(c, entry));
    }
    return is_kept;
}

/* `field` is apiVersion or kind. */
static void check_type_meta(ct_check *c, ct_str field, ct_part part) {
    if (c->h->type(part.node) != CT_NULL && !expect(c, part, CT_STRING))
        return;
    ct_str text = ct_string(c, part.node);
    ct_str version = text;
    ct_str_cut_any(&version, "/");
    if (ct_str_is(field, "kind"))
        demand(c, part, ct_syntax_is_kind(text), text, "a kind");
    else
        demand(c, part, text.len && !has_any(version, "/"), text, "an apiVersion");
}

bool ct_default_check_resource(ct_check *c, ct_part resource) {
    for (const char *const *name = CT_CHOICES("apiVersion", "kind"); *name; name++) {
        const ct_node *entry = c->h->get(resource.node, ct_str_of(*name));
        if (entry)
            check_type_meta(c, ct_str_of(*name), ct_part_field(c, entry));
        else
            ct_default_fault(c, resource, advice, "lacks `%s`, which a resource must have", *name);
    }
    const ct_node *metadata = c->h->get(resource.node, CT_STR("metadata"));
    return metadata && !check_metadata(c, ct_part_field(c, metadata));
}

void ct_default_check_in_meta(ct_check *c, const ct_schema *meta, const ct_node *value) {
    const ct_schema *schema = c->schema;
    ct_part part = {.node = value};
    if (schema == meta && ct_str_is(meta->name, "metadata"))
        check_metadata(c, part);
    else if (schema == meta)
        check_type_meta(c, meta->name, part);
    else if (schema->parent == meta && schema->link == CT_LINK_PROPERTY)
        check_field(c, schema->name, part);
    else if (schema->parent->parent == meta)
        check_member(c, schema->parent->name, schema->name, part);
}
