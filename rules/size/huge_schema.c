#include "pack.h"

enum { MOST_FIELDS = 20 }; /* in one command */

/* The fields that are to be loosened or collapsed. None of them is inside another. */
typedef struct choice {
    ct_field_edit edit;
    const ct_schema *fields[MOST_FIELDS];
    const char *paths[MOST_FIELDS];
    size_t count;
    bool is_enough; /* to bring every version within the limit */
} choice;

/* Whether a field below this one is the better choice: it saves nearly as much, or this one is
 * nearly all of the schema and so would leave nothing validated. */
static bool is_wrapper(const ct_host *h, const ct_schema *field, const ct_schema *root) {
    int64_t nodes = field->nodes;
    int64_t enough = nodes * 10 > (int64_t)root->nodes * 9 ? nodes / 4 : nodes * 2 / 3;
    for (const ct_schema *child = h->collapse_target(field)->first_child; child;
         child = child->next_sibling)
        if (child->link == CT_LINK_PROPERTY && child->nodes > enough)
            return true;
    return false;
}

static bool is_at_or_below(const char *path, const char *outer) {
    size_t len = strlen(outer);
    return strncmp(path, outer, len) == 0 && (path[len] == '.' || !path[len]);
}

static bool overlaps_chosen(const choice *c, const ct_schema *field) {
    const char *path = c->count ? c->edit.h->path(c->edit.run, field) : "";
    for (size_t i = 0; i < c->count; i++)
        if (is_at_or_below(path, c->paths[i]) || is_at_or_below(c->paths[i], path))
            return true;
    return false;
}

static bool choose_among(choice *c, const ct_schema *root, uint32_t least, bool wrappers) {
    const ct_schema *best[CT_FIELD_TRIES + 1] = {0}; /* largest first; the last slot overflows */
    size_t count = 0;
    for (const ct_schema *schema = root->next; schema; schema = schema->next) {
        if (schema->nodes < 3 || schema->nodes < least || !ct_field_is_candidate(schema) ||
            is_wrapper(c->edit.h, schema, root) != wrappers || overlaps_chosen(c, schema))
            continue;
        size_t at = count;
        for (; at > 0 && best[at - 1]->nodes < schema->nodes; at--)
            best[at] = best[at - 1];
        best[at] = schema;
        count += count < CT_FIELD_TRIES;
    }
    const ct_schema *chosen = NULL;
    int64_t most_freed = least / 2;
    /* Loosening may leave much of a field, so a smaller one may free more. */
    for (size_t i = 0; i < count && best[i]->nodes > most_freed + 1; i++) {
        int64_t freed = ct_field_nodes_freed(&c->edit, best[i], root->version);
        if (freed <= most_freed || !ct_fields_allow(&c->edit, &best[i], 1))
            continue;
        chosen = best[i];
        most_freed = freed;
    }
    if (!chosen)
        return false;
    c->fields[c->count] = chosen;
    c->paths[c->count++] = c->edit.h->path(c->edit.run, chosen);
    return true;
}

/* Adds the field of at least `least` nodes whose edit frees most. False if there is none. */
static bool choose_field(choice *c, const ct_schema *root, uint32_t least) {
    return c->count < MOST_FIELDS &&
           (choose_among(c, root, least, false) || choose_among(c, root, least, true));
}

/* Adds fields until the version has at most `most` nodes. False if that is out of reach. */
static bool choose_enough(choice *c, const ct_version *version, int64_t most) {
    if (!version->schema)
        return true;
    int64_t left = version->schema->nodes;
    for (size_t i = 0; left > most; i++) {
        if (i == c->count && !choose_field(c, version->schema, (uint32_t)(left / MOST_FIELDS)))
            return false;
        left -= ct_field_nodes_freed(&c->edit, c->fields[i], version);
    }
    return true;
}

/* There is no field at all unless one has a tenth of the nodes. */
static choice choose(ct_field_edit edit, const ct_schema *root, int64_t most) {
    choice c = {.edit = edit};
    c.is_enough = choose_field(&c, root, root->nodes / 10);
    for (const ct_version *each = root->version->crd->versions; each && c.is_enough;
         each = each->next)
        c.is_enough = choose_enough(&c, each, most);
    return c;
}

/* For a loosening that helps, but would leave the finding. */
static void advise_partial(const ct_host *h, ct_run *run, ct_finding *f, const choice *c) {
    const ct_version *version = c->fields[0]->version;
    h->alternative(
        f, CT_LOOSENING_LOSS,
        "loosen large fields, which keeps defaults and merging but leaves over %s nodes: "
        "`crdtrim strip --loosen %s` takes away %s",
        h->number(run, h->option(run, "max-nodes")), h->field_argument(run, c->fields[0]),
        h->number(run, ct_field_nodes_freed(&c->edit, c->fields[0], version)));
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    const ct_schema *root = ct_schema_largest(h, crd);
    int64_t most = h->option(run, "max-nodes");
    if (!root || root->nodes <= most)
        return;

    choice loosened = choose(ct_field_loosening(h, run, crd), root, most);
    choice c = loosened.is_enough ? loosened : choose(ct_field_collapsing(h, run), root, most);
    if (!c.is_enough && loosened.count)
        c = loosened;
    const ct_schema *field = c.fields[0];
    const char *command = c.is_enough ? ct_fields_propose(&c.edit, c.fields, c.count) : NULL;
    ct_finding *f = h->report(run, field ? field->node : NULL,
                              h->format(run, "%.*s has a schema of %s nodes", CT_FMT(crd->name),
                                        h->number(run, root->nodes)));
    h->identify(f, "", root->nodes);
    h->set_version(f, root->version);
    h->detail(f, "the CRD takes an estimated %s of each API server's heap",
              h->bytes(run, crd->cost->heap_bytes));
    if (!field) {
        h->detail(
            f,
            "no field with a tenth of the nodes can be loosened or collapsed; `crdtrim size --by field --sort memory` shows where they are");
        return;
    }
    h->set_field(f, field);
    h->detail(f, "%s has %s of the nodes; %s", h->path(run, field), h->number(run, field->nodes),
              ct_field_edit_loss(&c.edit));
    if (loosened.count && !loosened.is_enough && !crd->generated)
        advise_partial(h, run, f, &loosened);
    if (!command) {
        h->detail(
            f,
            "collapsing the large fields that allow it leaves over %s nodes; `crdtrim size --by field --sort memory` shows where they are",
            h->number(run, most));
        return;
    }
    if (c.count > 1)
        h->detail(f, "the command %s %s, to bring every version down to %s nodes",
                  loosened.is_enough ? "loosens" : "collapses",
                  ct_counted(h, run, (int64_t)c.count - 1, "more field"), h->number(run, most));
    h->fix(f, "%s", command);
    if (loosened.is_enough)
        ct_fields_advise_collapse(h, run, f, c.fields, c.count);
}

static const ct_option options[] = {
    {sizeof(ct_option), "max-nodes", CT_OPTION_COUNT, "2000",
     "The schema nodes that one version may have"},
    {0},
};

const ct_rule ct_size_huge_schema = {
    .size = sizeof(ct_rule),
    .id = "size/huge-schema",
    .summary = "A version's schema has thousands of nodes",
    .help =
        "An API server holds several forms of every schema node, so a schema's memory follows "
        "its nodes, and removing documentation frees little of it. The command that is offered loosens as many large "
        "fields as it takes, up to 20. They are then no longer validated or pruned, but a valid "
        "object is stored and merged as before.\n\n"
        "Loosening keeps the nodes that lead to defaults and merge markers. Where those are too "
        "many, the command collapses the fields to the open schema instead. Objects keep their data "
        "there too, but it is no longer defaulted, and its lists are no longer merged by key. "
        "The field's own `default` and `x-kubernetes-map-type` stay.\n\n"
        "2,000 nodes take over 10 MiB of heap. That leaves room for one embedded pod "
        "template, which has about 1,300, beside an operator's own fields.",
    .bad = "template:\n"
           "  type: object\n"
           "  properties:\n"
           "    containers: {type: array} # and thousands of nodes\n",
    .good = "template:\n"
            "  type: object\n"
            "  x-kubernetes-preserve-unknown-fields: true\n",
    .severity = CT_WARNING,
    .flags = CT_RULE_MEASURES_SIZE,
    .options = options,
    .on_crd = on_crd,
};
