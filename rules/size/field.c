#include "pack.h"

const ct_schema *ct_schema_largest(const ct_host *h, const ct_crd *crd) {
    const ct_schema *largest = NULL;
    for (const ct_version *version = crd->versions; version; version = version->next) {
        const ct_schema *root = version->schema;
        if (root && (!largest || root->nodes > largest->nodes ||
                     (root->nodes == largest->nodes &&
                      h->compare_versions(version->name, largest->version->name) < 0)))
            largest = root;
    }
    return largest;
}

static const ct_schema *child_by_link(const ct_schema *schema, ct_link link) {
    const ct_schema *child = schema->first_child;
    while (child && child->link != link)
        child = child->next_sibling;
    return child;
}

const ct_schema *ct_field_target(const ct_schema *field) {
    for (const ct_schema *items; (items = child_by_link(field, CT_LINK_ITEMS));)
        field = items;
    return field;
}

/* A FIELD has at most so many segments, and none of them is empty. */
static bool can_be_named(const ct_schema *field) {
    enum { MOST_SEGMENTS = 62 };
    if (field->depth > MOST_SEGMENTS)
        return false;
    for (; field; field = field->parent)
        if (field->link == CT_LINK_PROPERTY && !field->name.len)
            return false;
    return true;
}

bool ct_field_is_candidate(const ct_schema *schema) {
    if (schema->link != CT_LINK_PROPERTY || schema->in_junctor || !can_be_named(schema))
        return false;
    /* These are the whole of what a user writes; Crossplane puts it one level further down. */
    return !(schema->depth == 1 && ct_str_is(schema->name, "spec")) &&
           !(schema->depth == 2 && ct_str_is(schema->name, "forProvider"));
}

/* Arrays and maps add no segment to a path, so the field may be inside any number of them. */
static const ct_schema *find_field(const ct_schema *holder, ct_str name) {
    while (holder) {
        const ct_schema *inner = NULL;
        for (const ct_schema *child = holder->first_child; child; child = child->next_sibling) {
            if (child->link == CT_LINK_PROPERTY && ct_str_equal(child->name, name))
                return child;
            if (child->link == CT_LINK_ITEMS || child->link == CT_LINK_ADDITIONAL)
                inner = child;
        }
        holder = inner;
    }
    return NULL;
}

/* The field at the same path in another version, or NULL. */
static const ct_schema *counterpart(const ct_schema *field, const ct_version *version) {
    if (field->version == version)
        return field;
    if (!field->parent)
        return version->schema;
    const ct_schema *holder = counterpart(field->parent, version);
    return field->link == CT_LINK_PROPERTY ? find_field(holder, field->name) : holder;
}

bool ct_field_propose_collapse(const ct_host *h, ct_run *run, const ct_schema *field) {
    const ct_version *versions = field->version->crd->versions;
    for (const ct_version *version = versions; version; version = version->next) {
        const ct_schema *same = counterpart(field, version);
        if (same && h->collapse_obstacle(run, ct_field_target(same)))
            return false;
    }
    for (const ct_version *version = versions; version; version = version->next) {
        const ct_schema *same = counterpart(field, version);
        if (same)
            h->collapse(run, ct_field_target(same));
    }
    return true;
}

const char *ct_field_collapse_flag(const ct_host *h, ct_run *run, const ct_schema *field) {
    const char *word =
        h->format(run, "%.*s:%s", CT_FMT(field->version->crd->name), h->path(run, field));
    return h->format(run, "--collapse %s", h->quote(run, ct_str_of(word)));
}
