/* versions/lossy: fields that objects lose between versions, since no webhook converts them. */
#include "pack.h"

enum { FIELDS_NAMED = 3, FIELDS_LISTED = 12 };

/* A version that takes any key, as a loosened one does, promises nothing about such keys. And a
 * controller writes the status anew, in the one version that it was built for. */
static bool matters(const ct_version_loss *loss) {
    ct_str path = ct_str_of(loss->field);
    return loss->is_whole &&
           (loss->cause == CT_LOST_DEFAULT || !ct_str_is(ct_str_cut_any(&path, "."), "status"));
}

/* The first from `loss` on that matters, or NULL. */
static const ct_version_loss *next_from(const ct_version_loss *loss) {
    while (loss && !matters(loss))
        loss = loss->next;
    return loss;
}

static bool are_alike(const ct_version_loss *a, const ct_version_loss *b) {
    return b && a->cause == b->cause && a->holder == b->holder && a->lacker == b->lacker;
}

/* Names at most `most` of `count` fields. */
static const char *list(const ct_host *h, ct_run *run, const ct_version_loss *loss, size_t count,
                        size_t most) {
    const char *text = "";
    for (size_t i = 0; i < count && i < most; i++, loss = next_from(loss->next)) {
        const char *joint = i + 1 == count ? " and " : ", ";
        text = h->format(run, "%s%s`%s`", text, i ? joint : "", loss->field);
    }
    return count > most ? h->format(run, "%s and %zu more", text, count - most) : text;
}

static void report(const ct_host *h, ct_run *run, const ct_version_loss *first, size_t count) {
    static const char *const roles[] = {[CT_LOST_IN_STORAGE] = "the storage version ",
                                        [CT_LOST_IN_PREFERRED] = "the preferred version ",
                                        [CT_LOST_DEFAULT] = ""};
    ct_str holder = first->holder->name;
    ct_str lacker = first->lacker->name;
    const char *predicate =
        h->format(run, "has %s%s, which %s%.*s lacks",
                  first->cause == CT_LOST_DEFAULT ? "a default for " : "",
                  list(h, run, first, count, FIELDS_NAMED), roles[first->cause], CT_FMT(lacker));
    ct_finding *f = ct_version_report_at(h, run, first->holder, first->node, predicate);
    h->identify(f, h->format(run, "%s%.*s", roles[first->cause], CT_FMT(lacker)), (int64_t)count);
    if (count > FIELDS_NAMED)
        h->detail(f, "%s", list(h, run, first, count, FIELDS_LISTED));
    if (first->cause == CT_LOST_IN_STORAGE)
        h->detail(
            f, "with no conversion webhook, the server takes such a field and does not store it");
    else if (first->cause == CT_LOST_IN_PREFERRED)
        h->detail(
            f,
            "with no conversion webhook, an update through %.*s erases such a field; `kubectl label` is one",
            CT_FMT(lacker));
    else
        h->detail(
            f,
            "with no conversion webhook, server-side apply in %.*s fails on an object that was written in %.*s",
            CT_FMT(holder), CT_FMT(lacker));
    h->advise(f, "declare the same fields in %.*s, or add a conversion webhook", CT_FMT(lacker));
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    if (crd->webhook != CT_WEBHOOK_NONE || crd->fragment || crd->document->is_patch)
        return;
    const ct_version_loss *loss = next_from(h->version_losses(run, crd));
    while (loss && !ct_versions_reported_enough(h, run)) {
        const ct_version_loss *first = loss;
        size_t count = 0;
        for (; are_alike(first, loss); loss = next_from(loss->next))
            count++;
        report(h, run, first, count);
    }
}

const ct_rule ct_versions_lossy = {
    .size = sizeof(ct_rule),
    .id = "versions/lossy",
    .summary = "Objects lose fields between versions, since no webhook converts them",
    .help =
        "Without a conversion webhook, the API server converts an object by changing its "
        "`apiVersion`, and each version drops the fields that its own schema lacks. Nobody is "
        "told, even under strict validation. The rule reports three cases.\n\n"
        "A served version has a field that the storage version lacks. The server accepts the field "
        "and does not store it.\n\n"
        "A served version has a field that the preferred version lacks. That is the served version "
        "that Kubernetes ranks first: stable before beta before alpha, and then by number. kubectl "
        "uses it unless it is given another. So `kubectl label` "
        "erases the field. In these two cases, fields under `status` do not count.\n\n"
        "The storage version has a default for a field that a served version lacks. Server-side "
        "apply in the storage version then fails, with \"field not declared in schema\", on an "
        "object that was written in the other version.\n\n"
        "The rule is silent where something else may bring the webhook: a Helm template, a patch "
        "that a kustomization applies, another copy of the CRD, any patch for a CRD that no kustomization lists, a ClusterServiceVersion among the inputs, the build of a "
        "Crossplane provider, or envtest for a CRD in a folder of tests. If your operator adds the "
        "webhook when it starts, pass `--saved` with the output of `kubectl get crd -o yaml "
        "--show-managed-fields`, or ignore the rule for that CRD.",
    .bad = "versions:\n"
           "- {name: v1beta1, served: true, storage: false}  # spec: {litres, whistle}\n"
           "- {name: v1, served: true, storage: true}        # spec: {litres}\n",
    .good = "versions:\n"
            "- {name: v1beta1, served: true, storage: false}  # spec: {litres, whistle}\n"
            "- {name: v1, served: true, storage: true}        # spec: {litres, whistle}\n",
    .severity = CT_WARNING,
    .on_crd = on_crd,
};
