#include "pack.h"

#include <stdlib.h>

typedef struct copy {
    const ct_schema *field, *target;
    uint64_t shape;
    size_t order;
} copy;

/* Copies of one subtree, the shallowest first. */
typedef struct group {
    const copy *copies;
    size_t count;
} group;

static int compare_copies(const void *left, const void *right) {
    const copy *a = left, *b = right;
    int order = CT_ORDER(a->shape, b->shape);
    order = order ? order : CT_ORDER(a->field->depth, b->field->depth);
    return order ? order : CT_ORDER(a->order, b->order);
}

/* The nodes in the group's further copies. */
static int64_t repeated_nodes(const group *g) {
    return (int64_t)(g->count - 1) * g->copies->target->nodes;
}

/* The one that wastes most comes first. */
static int compare_groups(const void *left, const void *right) {
    const group *a = left, *b = right;
    int order = CT_ORDER(repeated_nodes(b), repeated_nodes(a));
    return order ? order : CT_ORDER(a->copies->order, b->copies->order);
}

static size_t find_groups(const ct_host *h, ct_run *run, const ct_schema *root, group *groups) {
    int64_t least = h->option(run, "min-subtree"), enough = h->option(run, "min-nodes");
    copy *copies = h->alloc(run, root->nodes * sizeof *copies);
    size_t count = 0, found = 0;
    for (const ct_schema *schema = root->next; schema; schema = schema->next) {
        if (schema->nodes < least || schema->link != CT_LINK_PROPERTY || schema->in_junctor)
            continue;
        const ct_schema *target = h->collapse_target(schema);
        if (target->nodes < least || target->nodes < 2)
            continue;
        copies[count] = (copy){schema, target, h->shape(target), count};
        count++;
    }
    qsort(copies, count, sizeof *copies, compare_copies);
    for (size_t i = 0; i < count;) {
        group g = {&copies[i], 0};
        for (; i < count && copies[i].shape == g.copies->shape; i++)
            g.count++;
        if (g.count > 1 && repeated_nodes(&g) >= enough)
            groups[found++] = g;
    }
    qsort(groups, found, sizeof *groups, compare_groups);
    return found;
}

/* The further copies of a group that allow the edit. */
typedef struct choice {
    ct_field_edit edit;
    const ct_schema *fields[CT_FIELD_TRIES];
    size_t count, tries;
} choice;

static void choose_further_copies(const group *g, choice *r) {
    for (size_t i = 1; i < g->count && r->tries < CT_FIELD_TRIES; i++) {
        const ct_schema *field = g->copies[i].field;
        r->tries++;
        if (ct_field_is_candidate(field) && ct_fields_allow(&r->edit, &field, 1))
            r->fields[r->count++] = field;
    }
}

/* What loosening leaves of the copies is alike too, and must not be a finding of its own. */
static bool loosening_mends(const ct_field_edit *loosening, const group *g) {
    const ct_host *h = loosening->h;
    const copy *last = &g->copies[g->count - 1];
    int64_t freed = ct_field_nodes_freed(loosening, last->field, last->field->version);
    int64_t left = last->target->nodes - freed;
    return freed > 0 && (left < 2 || left < h->option(loosening->run, "min-subtree") ||
                         (int64_t)(g->count - 2) * left < h->option(loosening->run, "min-nodes"));
}

/* Gives the first group with copies to loosen or else to collapse; the first of all if none has. */
static const group *choose(const ct_host *h, ct_run *run, const group *groups, size_t count,
                           choice *r) {
    ct_field_edit loosening = ct_field_loosening(h, run, groups->copies->field->version->crd);
    for (const group *g = groups; g < groups + count && r->tries < CT_FIELD_TRIES; g++) {
        size_t tries = r->tries;
        r->edit = loosening;
        if (loosening_mends(&loosening, g))
            choose_further_copies(g, r);
        if (r->count == 0) {
            r->edit = ct_field_collapsing(h, run);
            r->tries = tries;
            choose_further_copies(g, r);
        }
        if (r->count > 0)
            return g;
    }
    return groups;
}

/* Before a command that collapses them, since loosening would leave the finding. */
static void advise_partial(const ct_host *h, ct_run *run, ct_finding *f, const choice *r) {
    const ct_schema *field = r->fields[0];
    ct_field_edit loosening = ct_field_loosening(h, run, field->version->crd);
    int64_t freed = ct_field_nodes_freed(&loosening, field, field->version);
    if (freed > 0 && ct_fields_allow(&loosening, r->fields, r->count))
        h->alternative(
            f, CT_LOOSENING_LOSS,
            "loosen the copies with `crdtrim strip --loosen`, which keeps defaults and merging "
            "but leaves %s nodes of each",
            h->number(run, h->collapse_target(field)->nodes - freed));
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    const ct_schema *root = ct_schema_largest(h, crd);
    if (!root || root->nodes <= h->option(run, "min-nodes"))
        return;
    group *groups = h->alloc(run, root->nodes / 2 * sizeof *groups);
    size_t count = find_groups(h, run, root, groups);
    if (count == 0)
        return;

    choice r = {0};
    const group *g = choose(h, run, groups, count, &r);
    const ct_schema *first = g->copies->field;
    const char *command = r.count > 0 ? ct_fields_propose(&r.edit, r.fields, r.count) : NULL;
    ct_finding *f =
        h->report(run, first->node,
                  h->format(run, "%.*s has the schema of %s in %s places", CT_FMT(crd->name),
                            h->path(run, first), h->number(run, (int64_t)g->count)));
    h->identify(f, "", repeated_nodes(g));
    h->set_version(f, root->version);
    h->set_field(f, first);
    h->detail(f, "%s nodes each; the further copies are %lld%% of the version's %s nodes",
              h->number(run, g->copies->target->nodes),
              ct_rounded_percent(repeated_nodes(g), root->nodes), h->number(run, root->nodes));
    if (r.count > 0) {
        if (r.count < g->count - 1)
            h->detail(f, "the command %s %s of the %s further copies",
                      r.edit.looseners ? "loosens" : "collapses", h->number(run, (int64_t)r.count),
                      h->number(run, (int64_t)g->count - 1));
        h->detail(f, "once a copy is %s", ct_field_edit_loss(&r.edit));
        if (!r.edit.looseners && !crd->generated)
            advise_partial(h, run, f, &r);
        h->fix(f, "%s", command);
        if (r.edit.looseners)
            ct_fields_advise_collapse(h, run, f, r.fields, r.count);
    }
    h->alternative(f, "the objects and clients that use the old fields",
                   "if the API is yours, define it in one place and refer to it by name");
}

static const ct_option options[] = {
    {sizeof(ct_option), "min-nodes", CT_OPTION_COUNT, "500",
     "The nodes in further copies of one subtree from which a CRD is reported"},
    {sizeof(ct_option), "min-subtree", CT_OPTION_COUNT, "50",
     "The nodes from which a subtree's copies are counted"},
    {0},
};

const ct_rule ct_size_repeated_subtree = {
    .size = sizeof(ct_rule),
    .id = "size/repeated-subtree",
    .summary = "A large part of a schema is there several times",
    .help =
        "A CRD cannot refer to a type, so each use of one is a full copy, in bytes and in "
        "memory. The rule finds fields whose schemas are equal but for documentation, in the "
        "CRD's largest version. The command that is offered keeps the copy nearest to the root, and loosens the "
        "others, up to 100 at a time: they are no longer validated or pruned, but are "
        "defaulted and merged as before. Where that would leave too much of them, it "
        "collapses them, which gives up defaults and merging too. One subtree is reported for "
        "a CRD, and the next shows once that is mended.\n\n"
        "Subtrees under 50 nodes, such as selectors and references, are repeated everywhere "
        "and are not worth their validation. 500 repeated nodes take about 3 MiB of heap.",
    .bad = "worker:\n"
           "  properties: {containers: {}, volumes: {}} # 1,000 nodes\n"
           "canary:\n"
           "  properties: {containers: {}, volumes: {}} # the same 1,000\n",
    .good = "worker:\n"
            "  properties: {containers: {}, volumes: {}}\n"
            "canary:\n"
            "  type: object\n"
            "  x-kubernetes-preserve-unknown-fields: true\n",
    .severity = CT_NOTE,
    .flags = CT_RULE_MEASURES_SIZE,
    .options = options,
    .on_crd = on_crd,
};
