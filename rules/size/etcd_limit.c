#include "pack.h"

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    if (!h->limit_counts(run, CT_LIMIT_ETCD))
        return;
    const ct_cost *cost = crd->cost;
    int64_t copies = crd->equal_schemas && cost->versions > 0 ? cost->versions : 1;
    ct_limited_size stored = {cost->etcd_bytes, CT_MAX_ETCD, cost->doc_bytes / copies};
    ct_limited_size request = {cost->request_bytes, CT_MAX_REQUEST, cost->doc_bytes};

    /* One finding, for the limit that is nearer. */
    bool by_request = request.bytes * stored.limit > stored.bytes * request.limit;
    ct_limited_size size = by_request ? request : stored;
    if (!ct_limit_is_near(h, run, size))
        return;
    ct_finding *f =
        ct_limit_report(h, run, crd, size, by_request ? "a request to the API server" : "etcd");
    ct_limit_offer_fit(h, run, f, size, CT_LIMIT_ETCD, crd);
    if (cost->versions > 1)
        h->alternative(f, "a version that clients may use",
                       "drop one of its %s versions; `crdtrim size --by version` shows their sizes",
                       h->number(run, cost->versions));
}

const ct_rule ct_size_etcd_limit = {
    .size = sizeof(ct_rule),
    .id = "size/etcd-limit",
    .summary = "A CRD is too big for etcd, or for a request to the API server",
    .help = "By default etcd takes values of 1.5 MiB, which leaves 1,570,816 bytes for a CRD once "
            "its key and managedFields are counted. A larger one cannot be installed by any tool, "
            "and a server-side dry run does not notice.\n\n"
            "If all versions have equal schemas, etcd stores one of them. The limit of 3,145,728 "
            "bytes on a request's body can then be reached first, and is reported instead.\n\n"
            "Past 90% of either limit this is a warning, since the next release may not install.",
    .bad = "versions:\n"
           "- name: v1beta1 # 900,000 bytes of schema\n"
           "- name: v1 # 950,000 bytes of schema\n",
    .good = "versions:\n"
            "- name: v1 # 950,000 bytes of schema\n",
    .severity = CT_ERROR,
    .flags = CT_RULE_MEASURES_SIZE | CT_RULE_LIMIT,
    .options = ct_limit_options,
    .on_crd = on_crd,
};
