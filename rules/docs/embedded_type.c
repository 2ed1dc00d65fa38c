#include "pack.h"

typedef struct tally {
    ct_site site;
    int64_t bytes;
} tally;

typedef struct search {
    const ct_host *h;
    ct_run *run;
    int64_t places, bytes;
    tally current, largest;
} search;

static void visit(void *context, const ct_schema *schema, const ct_site *site) {
    search *s = context;
    if (!site->embedding)
        return;
    if (site->embedding != s->current.site.embedding) {
        s->current = (tally){*site, 0};
        s->places++;
    }
    int64_t bytes = ct_docs_remove_all(s->h, s->run, schema, CT_RANK_EMBEDDED);
    s->bytes += bytes;
    s->current.bytes += bytes;
    if (s->current.bytes > s->largest.bytes)
        s->largest = s->current;
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    search s = {.h = h, .run = run};
    for (const ct_version *version = crd->versions; version; version = version->next)
        ct_docs_walk(h, version, visit, &s);
    if (s.bytes == 0 || s.bytes < h->option(run, "min-size"))
        return;

    const ct_site *largest = &s.largest.site;
    ct_finding *f =
        h->report(run, NULL,
                  h->format(run, "%.*s carries the documentation of Kubernetes' own types",
                            CT_FMT(crd->name)));
    h->detail(f, "%s bytes in %s place%s, %d%% of the CRD; the largest is the %s at %s",
              h->number(run, s.bytes), h->number(run, s.places), s.places == 1 ? "" : "s",
              ct_percent(s.bytes, crd->cost->apply_bytes), ct_kube_type_name(largest->type),
              h->path(run, largest->embedding));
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
    .options = options,
    .on_crd = on_crd,
};
