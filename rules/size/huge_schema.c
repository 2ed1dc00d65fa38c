#include "pack.h"

enum { MOST_FIELDS = 20 }; /* in one command */

/* The fields that are to be collapsed. None of them is inside another. */
typedef struct choice {
    const ct_host *h;
    ct_run *run;
    const ct_schema *fields[MOST_FIELDS];
    const char *paths[MOST_FIELDS];
    size_t count;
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
    const char *path = c->count ? c->h->path(c->run, field) : "";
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
            is_wrapper(c->h, schema, root) != wrappers || overlaps_chosen(c, schema))
            continue;
        size_t at = count;
        for (; at > 0 && best[at - 1]->nodes < schema->nodes; at--)
            best[at] = best[at - 1];
        best[at] = schema;
        count += count < CT_FIELD_TRIES;
    }
    for (size_t i = 0; i < count; i++) {
        if (!ct_field_can_collapse(c->h, c->run, best[i]))
            continue;
        c->fields[c->count] = best[i];
        c->paths[c->count++] = c->h->path(c->run, best[i]);
        return true;
    }
    return false;
}

/* Adds the largest field of at least `least` nodes that can be collapsed. False if there is none.
 */
static bool choose_field(choice *c, const ct_schema *root, uint32_t least) {
    return c->count < MOST_FIELDS &&
           (choose_among(c, root, least, false) || choose_among(c, root, least, true));
}

static int64_t nodes_left(const choice *c, const ct_version *version) {
    int64_t nodes = version->schema ? version->schema->nodes : 0;
    for (size_t i = 0; nodes && i < c->count; i++) {
        const ct_schema *target = ct_field_target_in(c->h, c->fields[i], version);
        nodes -= target ? target->nodes - 1 : 0;
    }
    return nodes;
}

/* Adds fields until no version has more than `most` nodes. False if that is out of reach. */
static bool choose_enough(choice *c, const ct_crd *crd, int64_t most) {
    for (const ct_version *version = crd->versions; version; version = version->next)
        for (int64_t left; (left = nodes_left(c, version)) > most;)
            if (!choose_field(c, version->schema, (uint32_t)(left / MOST_FIELDS)))
                return false;
    return true;
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    const ct_schema *root = ct_schema_largest(h, crd);
    int64_t most = h->option(run, "max-nodes");
    if (!root || root->nodes <= most)
        return;

    choice c = {.h = h, .run = run};
    const ct_schema *field = choose_field(&c, root, root->nodes / 10) ? c.fields[0] : NULL;
    const char *command = NULL;
    if (field && choose_enough(&c, crd, most))
        command = ct_fields_propose_collapse(h, run, c.fields, c.count);
    ct_finding *f = h->report(run, field ? field->node : NULL,
                              h->format(run, "%.*s has a schema of %s nodes", CT_FMT(crd->name),
                                        h->number(run, root->nodes)));
    h->set_version(f, root->version);
    h->detail(f, "the CRD takes an estimated %s of each API server's heap",
              h->bytes(run, crd->cost->heap_bytes));
    if (!field) {
        h->advise(f,
                  "see where the nodes are with `crdtrim size --by field`; no field with a tenth "
                  "of them can be collapsed");
        return;
    }
    h->set_field(f, field);
    h->detail(f,
              "%s has %s of the nodes; collapsed, it is no longer validated, defaulted or pruned",
              h->path(run, field), h->number(run, field->nodes));
    if (!command) {
        h->advise(f,
                  "see where the nodes are with `crdtrim size --by field`; collapsing the large "
                  "fields that allow it leaves over %s nodes",
                  h->number(run, most));
        return;
    }
    if (c.count > 1)
        h->detail(f, "the fix collapses %s, to bring every version down to %s nodes",
                  ct_counted(h, run, (int64_t)c.count - 1, "more field"), h->number(run, most));
    h->fix(f, "%s", command);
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
        "its nodes, and removing documentation frees little of it. The rule points at the "
        "largest field that can be replaced with the open schema and still be accepted by the "
        "server, and its fix collapses as many large fields as it takes, up to 20. Objects keep "
        "their data there, but it is no longer validated, defaulted or pruned, and its lists "
        "are no longer merged by key. The field's own `default` and `x-kubernetes-map-type` "
        "stay.\n\n"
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
