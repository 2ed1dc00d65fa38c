#include "pack.h"

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    int64_t unserved = 0, replaced = 0;
    for (const ct_version *version = crd->versions; version; version = version->next) {
        bool served = ct_docs_are_served(version);
        for (const ct_schema *schema = version->schema; schema; schema = schema->next) {
            if (!served) {
                unserved += ct_docs_remove_all(h, run, schema, CT_RANK_UNREAD);
                continue;
            }
            if (schema->depth == 1 && ct_docs_are_replaced(schema))
                replaced += ct_docs_remove(h, run, schema->docs[CT_DESCRIPTION], CT_RANK_UNREAD);
        }
    }
    int64_t bytes = unserved + replaced;
    if (bytes == 0 || bytes < h->option(run, "min-size"))
        return;

    ct_finding *f =
        h->report(run, NULL,
                  h->format(run, "%.*s has documentation that the API server shows to nobody",
                            CT_FMT(crd->name)));
    h->identify(f, "", crd->cost->doc_bytes);
    if (unserved > 0)
        h->detail(f, "%s bytes in versions that are not served", h->number(run, unserved));
    if (replaced > 0)
        h->detail(f, "%s bytes on `apiVersion` and `kind`, which the server describes itself",
                  h->number(run, replaced));
    h->fix(f, "strip --fix docs/unpublished");
}

static const ct_option options[] = {
    {sizeof(ct_option), "min-size", CT_OPTION_BYTES, "8Ki",
     "The bytes of unpublished documentation from which a CRD is reported"},
    {0},
};

const ct_rule ct_docs_unpublished = {
    .size = sizeof(ct_rule),
    .id = "docs/unpublished",
    .summary = "A CRD has documentation that the API server shows to nobody",
    .help = "The API server stores the documentation of unserved versions, and publishes none of "
            "it. It also replaces the descriptions of the root's `apiVersion` and `kind` with its "
            "own. `kubectl explain` reads the same without them, so they are the first that `fit` "
            "removes. A served version's `example` and `externalDocs` are not among them: servers "
            "publish those from 1.36.\n\n"
            "Where all versions have equal schemas, an unserved one keeps its descriptions: etcd "
            "stores equal schemas once, and would otherwise store each.\n\n"
            "Every generated version has about 700 bytes on `apiVersion` and `kind`. The rule "
            "speaks from 8 KiB, so that those alone are not reported; the fix works below that "
            "too.",
    .bad = "- name: v1alpha1\n"
           "  served: false\n"
           "  schema:\n"
           "    openAPIV3Schema:\n"
           "      description: A backup that runs on a schedule.\n"
           "      type: object\n",
    .good = "- name: v1alpha1\n"
            "  served: false\n"
            "  schema:\n"
            "    openAPIV3Schema:\n"
            "      type: object\n",
    .severity = CT_NOTE,
    .flags = CT_RULE_EDITS_DOCS,
    .options = options,
    .on_crd = on_crd,
};
