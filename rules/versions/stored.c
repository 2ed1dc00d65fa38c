/* versions/stored: an update that drops a version in status.storedVersions. */
#include "pack.h"

static bool has_version(const ct_crd *crd, const char *name) {
    for (const ct_version *version = crd->versions; version; version = version->next)
        if (ct_str_is(version->name, name))
            return true;
    return false;
}

/* A placeholder if the manifest does not say, or Helm has yet to. */
static ct_str storage_version(const ct_host *h, const ct_crd *crd) {
    for (const ct_version *version = crd->versions; version; version = version->next)
        if (version->storage && !h->is_dynamic(h->get(version->node, CT_STR("name"))))
            return version->name;
    return CT_STR("VERSION");
}

/* The order matters: the status is only a record, and the server lets anyone patch it. Objects
 * that are still stored in a dropped version can no longer be read. */
static void advise_migration(const ct_host *h, ct_run *run, ct_finding *f, const ct_crd *crd,
                             const char *dropped) {
    ct_str storage = storage_version(h, crd);
    const char *name = h->quote(run, crd->name);
    const char *patch =
        h->format(run, "{\"status\":{\"storedVersions\":[\"%.*s\"]}}", CT_FMT(storage));
    h->advise(f, "keep %s in `versions`, with `storage: false`", dropped);
    h->alternative(
        f,
        h->format(run, "any field that %.*s lacks, and any object that the migration misses",
                  CT_FMT(storage)),
        "keep %s for one more release, with %.*s as the storage version. Once that is "
        "installed, store every object anew with `%s`, and only then run `kubectl patch crd %s --subresource=status "
        "--type=merge -p %s`",
        dropped, CT_FMT(storage), h->migration(run, crd, ct_str_of(dropped), storage), name,
        h->quote(run, ct_str_of(patch)));
    h->alternative(f, h->format(run, "the clients of %s", dropped),
                   "leave %s in `versions` with `served: false`, which the server accepts",
                   dropped);
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    if (!crd->saved_stored_versions || crd->fragment || !crd->versions)
        return;
    for (const char *const *name = crd->saved_stored_versions; *name; name++) {
        if (has_version(crd, *name))
            continue;
        if (ct_versions_reported_enough(h, run))
            return;
        const ct_node *versions = h->get(crd->spec, CT_STR("versions"));
        ct_finding *f = h->report(
            run, versions,
            h->format(run, "%.*s drops %s, which is in the cluster's status.storedVersions",
                      CT_FMT(crd->name), *name));
        h->set_version(f, &(ct_version){.crd = crd, .name = ct_str_of(*name)});
        h->detail(f, "the API server would refuse the update");
        if (crd->document->is_template) {
            h->soften(f, CT_WARNING);
            h->detail(
                f,
                "a Helm action may add that version; with `--render`, it is an error if none does");
        }
        advise_migration(h, run, f, crd, *name);
    }
}

const ct_rule ct_versions_stored = {
    .size = sizeof(ct_rule),
    .id = "versions/stored",
    .summary = "The update drops a version that the cluster has stored",
    .help =
        "A CRD's `status.storedVersions` lists every version that has been its storage version "
        "in that cluster, even if no object is left in it. The API server refuses an update "
        "that drops one of them.\n\n"
        "Only a cluster knows that history, so this rule needs `--saved` with the output of "
        "`kubectl get crd -o yaml`. A `status` in the manifest itself does not count, since "
        "the server ignores it. In a Helm template the finding is a warning.\n\n"
        "To drop the version, first install a release that still lists it and stores another. "
        "Write every object again, so that it is stored in the new version. Only then take the "
        "old one out of the status: objects that are still stored in a dropped version can no "
        "longer be read. Server-side apply also fails on objects whose `managedFields` name the "
        "dropped version. One manager's apply does not clear another's entry, so the command that "
        "the finding prints renames the version in all entries while it writes the objects. It "
        "needs `jq`.",
    .bad = "# In the cluster: storedVersions: [v1beta1, v1]\n"
           "versions:\n"
           "- {name: v1, served: true, storage: true}\n",
    .good = "versions:\n"
            "- {name: v1beta1, served: false, storage: false}\n"
            "- {name: v1, served: true, storage: true}\n",
    .severity = CT_ERROR,
    .on_crd = on_crd,
};
