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

bool ct_field_is_candidate(const ct_schema *schema) {
    if (schema->link != CT_LINK_PROPERTY || schema->in_junctor)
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

const ct_schema *ct_field_target_in(const ct_host *h, const ct_schema *field,
                                    const ct_version *version) {
    const ct_schema *same = counterpart(field, version);
    return same ? h->collapse_target(same) : NULL;
}

bool ct_field_can_collapse(const ct_host *h, ct_run *run, const ct_schema *field) {
    for (const ct_version *each = field->version->crd->versions; each; each = each->next) {
        const ct_schema *target = ct_field_target_in(h, field, each);
        if (target && h->collapse_obstacle(run, target))
            return false;
    }
    return h->field_argument(run, field) != NULL;
}

const char *ct_fields_propose_collapse(const ct_host *h, ct_run *run,
                                       const ct_schema *const *fields, size_t count) {
    const char **flags = h->alloc(run, count * sizeof *flags);
    for (size_t i = 0; i < count; i++) {
        for (const ct_version *each = fields[i]->version->crd->versions; each; each = each->next)
            h->collapse(run, ct_field_target_in(h, fields[i], each));
        flags[i] = h->format(run, "--collapse %s", h->field_argument(run, fields[i]));
    }
    return h->format(run, "strip%s", ct_joined(h, run, flags, count));
}
