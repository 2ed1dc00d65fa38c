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

/* The further copies of a group that can be collapsed. */
typedef struct choice {
    const ct_schema *fields[CT_FIELD_TRIES];
    size_t count, tries;
} choice;

static void choose_further_copies(const ct_host *h, ct_run *run, const group *g, choice *r) {
    for (size_t i = 1; i < g->count && r->tries < CT_FIELD_TRIES; i++) {
        const ct_schema *field = g->copies[i].field;
        r->tries++;
        if (ct_field_is_candidate(field) && ct_field_can_collapse(h, run, field))
            r->fields[r->count++] = field;
    }
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    const ct_schema *root = ct_schema_largest(h, crd);
    if (!root || root->nodes <= h->option(run, "min-nodes"))
        return;
    group *groups = h->alloc(run, root->nodes / 2 * sizeof *groups);
    size_t count = find_groups(h, run, root, groups);
    if (count == 0)
        return;

    const group *g = groups;
    choice r = {0};
    for (size_t i = 0; i < count && r.count == 0; i++) {
        choose_further_copies(h, run, &groups[i], &r);
        g = r.count > 0 ? &groups[i] : g;
    }
    const ct_schema *first = g->copies->field;
    const char *command = ct_fields_propose_collapse(h, run, r.fields, r.count);
    ct_finding *f =
        h->report(run, first->node,
                  h->format(run, "%.*s has the schema of %s in %s places", CT_FMT(crd->name),
                            h->path(run, first), h->number(run, (int64_t)g->count)));
    h->set_version(f, root->version);
    h->set_field(f, first);
    h->detail(f, "%s nodes each; the further copies are %lld%% of the version's %s nodes",
              h->number(run, g->copies->target->nodes),
              ct_rounded_percent(repeated_nodes(g), root->nodes), h->number(run, root->nodes));
    if (r.count > 0) {
        if (r.count < g->count - 1)
            h->detail(f, "the fix collapses %s of the %s further copies",
                      h->number(run, (int64_t)r.count), h->number(run, (int64_t)g->count - 1));
        h->detail(f, "a collapsed copy is no longer validated, defaulted or pruned");
        h->fix(f, "%s", command);
    }
    h->advise(f, "if the API is yours, define it in one place and refer to it by name");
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
    .help = "A CRD cannot refer to a type, so each use of one is a full copy, in bytes and in "
            "memory. The rule finds fields whose schemas are equal but for documentation, in the "
            "CRD's largest version. The fix keeps the copy nearest to the root, and replaces the "
            "others with the open schema, up to 100 at a time and where the API server allows it; "
            "those are then no longer validated, defaulted or pruned. One subtree is reported for "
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
