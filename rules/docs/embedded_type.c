#include "pack.h"

typedef struct tally {
    ct_docs_location first;
    int64_t places, bytes;
    struct tally *next;
} tally;

typedef struct search {
    const ct_host *h;
    ct_run *run;
    const ct_schema *latest; /* embedding */
    tally *by_type;
} search;

static void visit(void *context, const ct_schema *schema, const ct_docs_location *location) {
    search *s = context;
    if (!location->embedding)
        return;
    tally **link = &s->by_type;
    while (*link && (*link)->first.type != location->type)
        link = &(*link)->next;
    if (!*link) {
        *link = s->h->alloc(s->run, sizeof **link);
        (*link)->first = *location;
    }
    tally *t = *link;
    t->places += location->embedding != s->latest;
    s->latest = location->embedding;
    t->bytes += ct_docs_remove_all(s->h, s->run, schema, CT_RANK_EMBEDDED);
}

/* Kubernetes validates such a value again when it makes a pod or the like of it. */
static void rank_validation(const ct_host *h, ct_run *run, const ct_schema *schema) {
    if (schema->parent && h->kube_type(schema->properties)) {
        h->loosen(run, schema, CT_LOOSEN_EMBEDDED);
        return;
    }
    for (const ct_schema *child = schema->first_child; child; child = child->next_sibling)
        rank_validation(h, run, child);
}

static void on_version(const ct_host *h, ct_run *run, const ct_version *version) {
    if (version->schema && h->ranks_validation(run))
        rank_validation(h, run, version->schema);
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    if (ct_docs_are_too_few(h, run, crd))
        return;
    search s = {.h = h, .run = run};
    for (const ct_version *version = crd->versions; version; version = version->next)
        ct_docs_walk(h, version, visit, &s);
    int64_t bytes = 0;
    const tally *most = s.by_type;
    for (const tally *t = s.by_type; t; t = t->next) {
        bytes += t->bytes;
        most = t->bytes > most->bytes ? t : most;
    }
    if (bytes == 0 || bytes < h->option(run, "min-size"))
        return;

    ct_finding *f =
        h->report(run, NULL,
                  h->format(run, "%.*s carries the documentation of Kubernetes' own types",
                            CT_FMT(crd->name)));
    h->identify(f, "", bytes);
    h->detail(f, "%s bytes, %lld%% of the CRD; %s has the most, at %s%s", h->number(run, bytes),
              ct_rounded_percent(bytes, crd->cost->apply_bytes), most->first.type->name,
              h->path(run, most->first.embedding),
              most->places > 1 ? h->format(run, " and %s more", h->number(run, most->places - 1))
                               : "");
    h->fix(f, "strip --fix docs/embedded-type");
}

static const ct_option options[] = {
    {sizeof(ct_option), "min-size", CT_OPTION_BYTES, "32Ki",
     "The bytes of embedded documentation from which a CRD is reported"},
    {0},
};

const ct_rule ct_docs_embedded_type = {
    .size = sizeof(ct_rule),
    .id = "docs/embedded-type",
    .summary = "A CRD carries the documentation of PodSpec and its kin",
    .help = "A field of type PodSpec, Container, Volume, Affinity or the like brings along "
            "Kubernetes' descriptions of everything inside it. Users can read those with "
            "`kubectl explain pod.spec`, so they are seldom missed.\n\n"
            "A type is known by the names of its fields, whatever the field that holds it is "
            "called and whichever Kubernetes release it is from. The description of that field "
            "stays, and so do those of fields that the operator has added to the type.\n\n"
            "Nearly every CRD has a few selectors and conditions. The rule speaks from 32 KiB, "
            "which takes something as large as a container or a volume; the fix works below that "
            "too.",
    .bad = "podSelector:\n"
           "  description: The pods to back up.\n"
           "  properties:\n"
           "    matchExpressions:\n"
           "      description: matchExpressions is a list of label selector requirements.\n"
           "    matchLabels:\n"
           "      description: matchLabels is a map of {key,value} pairs.\n",
    .good = "podSelector:\n"
            "  description: The pods to back up.\n"
            "  properties:\n"
            "    matchExpressions: {}\n"
            "    matchLabels: {}\n",
    .severity = CT_NOTE,
    .flags = CT_RULE_EDITS_DOCS,
    .options = options,
    .on_crd = on_crd,
    .on_version = on_version,
};
