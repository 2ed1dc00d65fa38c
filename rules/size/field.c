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

ct_field_edit ct_field_loosening(const ct_host *h, ct_run *run, const ct_crd *crd) {
    size_t versions = 1;
    for (const ct_version *each = crd->versions; each; each = each->next)
        versions++;
    return (ct_field_edit){h, run, h->alloc(run, versions * sizeof(struct ct_loosener *))};
}

ct_field_edit ct_field_collapsing(const ct_host *h, ct_run *run) {
    return (ct_field_edit){h, run, NULL};
}

static int64_t nodes_loosened(const ct_field_edit *edit, const ct_schema *field) {
    const struct ct_loosener **own = edit->looseners;
    for (const ct_version *each = field->version->crd->versions; each != field->version;
         each = each->next)
        own++;
    if (!*own)
        *own = edit->h->loosener(edit->run, field->version);
    return edit->h->nodes_loosened(edit->run, *own, field);
}

int64_t ct_field_nodes_freed(const ct_field_edit *edit, const ct_schema *field,
                             const ct_version *version) {
    const ct_schema *same = counterpart(field, version);
    if (!same)
        return 0;
    if (!edit->looseners)
        return edit->h->collapse_target(same)->nodes - 1;
    int64_t nodes = nodes_loosened(edit, same);
    return nodes > 0 ? nodes : 0;
}

static bool allows(const ct_field_edit *edit, const ct_schema *field) {
    const ct_host *h = edit->h;
    for (const ct_version *each = field->version->crd->versions; each; each = each->next) {
        const ct_schema *same = counterpart(field, each);
        if (same && edit->looseners && nodes_loosened(edit, same) < 0)
            return false;
        if (same && !edit->looseners && h->collapse_obstacle(edit->run, h->collapse_target(same)))
            return false;
    }
    return h->field_argument(edit->run, field) != NULL;
}

bool ct_fields_allow(const ct_field_edit *edit, const ct_schema *const *fields, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!allows(edit, fields[i]))
            return false;
    return true;
}

const char *ct_fields_propose(const ct_field_edit *edit, const ct_schema *const *fields,
                              size_t count) {
    const ct_host *h = edit->h;
    ct_run *run = edit->run;
    const char **flags = h->alloc(run, count * sizeof *flags);
    for (size_t i = 0; i < count; i++) {
        for (const ct_version *each = fields[i]->version->crd->versions; each; each = each->next) {
            const ct_schema *same = counterpart(fields[i], each);
            if (same && edit->looseners)
                h->loosen(run, same, 0);
            else if (same)
                h->collapse(run, h->collapse_target(same));
        }
        flags[i] = h->format(run, "--%s %s", edit->looseners ? "loosen" : "collapse",
                             h->field_argument(run, fields[i]));
    }
    return h->format(run, "strip%s", ct_joined(h, run, flags, count));
}

void ct_fields_advise_collapse(const ct_host *h, ct_run *run, ct_finding *f,
                               const ct_schema *const *fields, size_t count) {
    ct_field_edit collapsing = ct_field_collapsing(h, run);
    if (!fields[0]->version->crd->generated && ct_fields_allow(&collapsing, fields, count))
        h->alternative(f, CT_COLLAPSE_LOSS, "write `--collapse` for `--loosen` in that command");
}

const char *ct_field_edit_loss(const ct_field_edit *edit) {
    return edit->looseners
               ? "loosened, it is no longer validated or pruned, but is defaulted and merged as before"
               : "collapsed, it is no longer validated, defaulted or pruned";
}
