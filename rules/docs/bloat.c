#include "pack.h"

static int64_t kept_bytes(const ct_host *h, const ct_crd *crd) {
    int64_t bytes = 0;
    for (const ct_version *version = crd->versions; version; version = version->next)
        for (const ct_schema *schema = version->schema; schema; schema = schema->next)
            for (int i = 0; i < CT_DOC_KEYWORDS; i++)
                if (schema->docs[i] && h->is_kept(schema->docs[i]))
                    bytes += ct_entry_bytes(h, schema->docs[i]);
    return bytes;
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    const ct_cost *cost = crd->cost;
    int64_t allowed = cost->apply_bytes * h->option(run, "max-share");
    if (cost->apply_bytes < h->option(run, "min-size") || cost->doc_bytes * 100 <= allowed)
        return;
    int64_t kept = kept_bytes(h, crd);
    if ((cost->doc_bytes - kept) * 100 <= allowed)
        return;

    /* The highest rank: these edits must not tell `fit` what to remove first. */
    for (const ct_version *version = crd->versions; version; version = version->next)
        for (const ct_schema *schema = version->schema; schema; schema = schema->next)
            ct_docs_remove_all(h, run, schema, CT_RANK_DEPRECATION);

    ct_finding *f = h->report(run, NULL,
                              h->format(run, "%.*s is %lld%% documentation", CT_FMT(crd->name),
                                        ct_rounded_percent(cost->doc_bytes, cost->apply_bytes)));
    h->identify(f, "", cost->doc_bytes);
    h->detail(f, "%s of its %s bytes; the API server needs none of them to validate objects",
              h->number(run, cost->doc_bytes), h->number(run, cost->apply_bytes));
    if (kept)
        h->detail(f, "the configuration keeps %s bytes of that", h->number(run, kept));
    h->fix(f, "strip");
    h->advise(f, "add `--keep-depth 2`, so that `kubectl explain` still describes the top fields");
}

static const ct_option options[] = {
    {sizeof(ct_option), "max-share", CT_OPTION_PERCENT, "50%",
     "The share of a CRD's bytes that may be documentation"},
    {sizeof(ct_option), "min-size", CT_OPTION_BYTES, "128Ki", "Smaller CRDs are not reported"},
    {0},
};

const ct_rule ct_docs_bloat = {
    .size = sizeof(ct_rule),
    .id = "docs/bloat",
    .summary = "Most of a large CRD is documentation",
    .help = "`description`, `title`, `example` and `externalDocs` do not change what a CRD "
            "accepts, but they count towards every size limit, and clients download descriptions "
            "with the OpenAPI document. Removing them saves many bytes and little memory; "
            "`kubectl explain` and editors then have no text to show.\n\n"
            "Nearly every generated CRD is over half documentation, so the share alone says "
            "little. The rule speaks from 128 KiB, half of what `kubectl apply` takes: there one "
            "more version is enough to pass that limit. Documentation that the configuration "
            "keeps does not count towards the share.",
    .bad = "replicas:\n"
           "  description: |-\n"
           "    Number of desired pods. This is a pointer to distinguish between explicit\n"
           "    zero and not specified. (And so on, for each of 2,000 fields.)\n"
           "  type: integer\n",
    .good = "replicas:\n"
            "  type: integer\n",
    .severity = CT_WARNING,
    .flags = CT_RULE_EDITS_DOCS,
    .options = options,
    .on_crd = on_crd,
};
