#include "pack.h"

/* One description, with what decides whether it is the copy that stays. */
typedef struct copy {
    const ct_schema *schema;
    uint64_t hash;
    int exposure; /* the higher, the sooner `fit` would remove it anyway */
    uint32_t count;
} copy;

typedef struct search {
    const ct_host *h;
    ct_run *run;
    copy *keepers; /* open addressing, by text; at most one for each schema node */
    size_t slots;
    int64_t repeats, bytes;
    copy commonest;
} search;

enum { OWN_FIELD, IN_STATUS, IN_EMBEDDED_TYPE, UNREAD };

/* By names and not by position, since equal schemas may have their keys in different orders. */
static int compare_paths(const ct_schema *a, const ct_schema *b) {
    if (a == b || !a || !b)
        return (a != NULL) - (b != NULL);
    int order = compare_paths(a->parent, b->parent);
    size_t common = a->name.len < b->name.len ? a->name.len : b->name.len;
    if (order == 0 && common > 0)
        order = memcmp(a->name.ptr, b->name.ptr, common);
    return order ? order : CT_ORDER(a->name.len, b->name.len);
}

static bool is_better(const ct_host *h, const copy *a, const copy *b) {
    const ct_schema *x = a->schema, *y = b->schema;
    if (a->exposure != b->exposure)
        return a->exposure < b->exposure;
    if (x->version != y->version)
        return h->compare_versions(x->version->name, y->version->name) < 0;
    return x->depth != y->depth ? x->depth < y->depth : compare_paths(x, y) < 0;
}

static copy *find_keeper(const search *s, const ct_node *text, uint64_t hash) {
    for (size_t i = hash & (s->slots - 1);; i = (i + 1) & (s->slots - 1)) {
        copy *slot = &s->keepers[i];
        if (!slot->schema ||
            (slot->hash == hash && s->h->equal(slot->schema->docs[CT_DESCRIPTION], text)))
            return slot;
    }
}

static void visit(void *context, const ct_schema *schema, const ct_docs_location *location) {
    search *s = context;
    const ct_node *text = schema->docs[CT_DESCRIPTION];
    if (!text || s->h->type(text) != CT_STRING)
        return;
    int exposure = location->embedding   ? IN_EMBEDDED_TYPE
                   : location->in_status ? IN_STATUS
                                         : OWN_FIELD;
    if (!ct_docs_are_served(schema->version) || ct_docs_are_replaced(schema))
        exposure = UNREAD;
    copy met = {schema, s->h->hash(text), exposure, 1};
    copy *keeper = find_keeper(s, text, met.hash);
    if (!keeper->schema) {
        *keeper = met;
        return;
    }
    if (keeper->exposure == UNREAD && exposure == UNREAD)
        return; /* no published copy has this text, so it is left to docs/unpublished */

    met.count = ++keeper->count;
    if (is_better(s->h, &met, keeper)) {
        text = keeper->schema->docs[CT_DESCRIPTION];
        *keeper = met;
    }
    s->repeats += !s->h->is_kept(text);
    s->bytes += ct_docs_remove(s->h, s->run, text, CT_RANK_REPEAT);
    if (keeper->count >= s->commonest.count)
        s->commonest = *keeper;
}

static void start_table(search *s, int64_t nodes) {
    for (s->slots = 16; (int64_t)s->slots < nodes + nodes / 4 + 1;)
        s->slots *= 2;
    s->keepers = s->h->alloc(s->run, s->slots * sizeof *s->keepers);
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    if (ct_docs_are_too_few(h, run, crd))
        return;
    search s = {.h = h, .run = run};
    int64_t nodes = 0;
    for (const ct_version *v = crd->versions; v; v = v->next)
        nodes += v->schema ? v->schema->nodes : 0;
    if (!crd->equal_schemas)
        start_table(&s, nodes);

    /* Served versions first, so that the others meet every text that can be read. */
    for (int served = 1; served >= 0; served--)
        for (const ct_version *v = crd->versions; v; v = v->next) {
            if (!v->schema || ct_docs_are_served(v) != served)
                continue;
            if (crd->equal_schemas)
                start_table(&s, v->schema->nodes);
            ct_docs_walk(h, v, visit, &s);
        }
    if (s.repeats == 0 || s.bytes < h->option(run, "min-size"))
        return;

    ct_finding *f = h->report(run, NULL,
                              h->format(run, "%.*s has %s", CT_FMT(crd->name),
                                        ct_counted(h, run, s.repeats, "repeated description")));
    h->identify(f, "", s.repeats);
    const char *path = h->path(run, s.commonest.schema);
    h->detail(f, "%s bytes, %lld%% of the CRD; the text of %s is there %s times",
              h->number(run, s.bytes), ct_rounded_percent(s.bytes, crd->cost->apply_bytes),
              *path ? path : "the root", h->number(run, s.commonest.count));
    h->fix(f, "strip --fix docs/repeated");
}

static const ct_option options[] = {
    {sizeof(ct_option), "min-size", CT_OPTION_BYTES, "64Ki",
     "The bytes of repeated descriptions from which a CRD is reported"},
    {0},
};

const ct_rule ct_docs_repeated = {
    .size = sizeof(ct_rule),
    .id = "docs/repeated",
    .summary = "The same descriptions are in a CRD many times",
    .help = "A CRD cannot refer to a type, so a generator writes out the type's descriptions "
            "wherever it is used. Removing all copies but one loses no text, and `fit` does so "
            "before it removes anything unique.\n\n"
            "The copy that stays is outside `status` and embedded Kubernetes types if it can be, "
            "in the served version that clients prefer, and nearest to the root. Where all "
            "versions have equal schemas, each keeps a copy, so that etcd still stores one "
            "schema.\n\n"
            "Most generated CRDs repeat something. The rule speaks from 64 KiB of repeats, a "
            "quarter of what `kubectl apply` takes; the fix works below that too.",
    .bad = "primary:\n"
           "  description: The address of a server, as host:port.\n"
           "  type: string\n"
           "standby:\n"
           "  description: The address of a server, as host:port.\n"
           "  type: string\n",
    .good = "primary:\n"
            "  description: The address of a server, as host:port.\n"
            "  type: string\n"
            "standby:\n"
            "  type: string\n",
    .severity = CT_NOTE,
    .flags = CT_RULE_EDITS_DOCS,
    .options = options,
    .on_crd = on_crd,
};
