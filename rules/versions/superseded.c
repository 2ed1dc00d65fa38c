#include "pack.h"

static bool skip(ct_str *text, const char *prefix) {
    if (!ct_str_starts(*text, prefix))
        return false;
    *text = ct_str_from(*text, strlen(prefix));
    return true;
}

static ct_str take_digits(ct_str *text) {
    ct_str digits = {text->ptr, 0};
    while (digits.len < text->len && text->ptr[digits.len] >= '0' && text->ptr[digits.len] <= '9')
        digits.len++;
    *text = ct_str_from(*text, digits.len);
    return digits;
}

/* The 2 of v2, v2alpha1 or v2beta3; empty if the name has another form. */
static ct_str major_of(ct_str name, bool *prerelease) {
    *prerelease = false;
    if (!skip(&name, "v"))
        return CT_STR("");
    ct_str major = take_digits(&name);
    *prerelease = skip(&name, "alpha") || skip(&name, "beta");
    if (*prerelease && take_digits(&name).len == 0)
        return CT_STR("");
    return name.len == 0 ? major : CT_STR("");
}

/* Kubernetes prefers v1 to v2alpha1, but v2alpha1 is the later of the two. */
static bool supersedes(const ct_version *current, const ct_version *version) {
    bool prerelease, ignored;
    ct_str old = major_of(version->name, &prerelease), new = major_of(current->name, &ignored);
    if (!prerelease || old.len == 0)
        return false;
    return new.len != old.len ? new.len > old.len : memcmp(new.ptr, old.ptr, old.len) >= 0;
}

static bool is_superseded(const ct_version *version, const ct_version *current) {
    return version != current && version->served && !version->deprecated &&
           supersedes(current, version);
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    const ct_version *current = crd->fragment ? NULL : ct_versions_current(h, crd);
    if (!current)
        return;
    const ct_version **originals = NULL;
    size_t order = 0;
    for (const ct_version *version = crd->versions; version; version = version->next, order++) {
        if (!is_superseded(version, current))
            continue;
        originals = originals ? originals : ct_versions_originals(h, run, crd);
        if (!originals[order])
            ct_version_report_drop(
                h, run, version, current,
                h->format(run, "is still served beside %.*s", CT_FMT(current->name)));
    }
    /* For `--fix`, which also drops those that `versions/duplicate` reports. */
    order = 0;
    for (const ct_version *version = crd->versions; version; version = version->next, order++)
        if (originals && originals[order] && is_superseded(version, current))
            ct_version_propose_drop(h, run, version);
}

const ct_rule ct_versions_superseded = {
    .size = sizeof(ct_rule),
    .id = "versions/superseded",
    .summary = "An alpha or beta version is served beside a later one",
    .help = "An API server's memory follows served versions and their schema nodes far more than "
            "bytes, so dropping an old version saves more of it than removing all documentation "
            "does. A fresh cluster whose manifests use the later version has no need of the old "
            "one. Elsewhere, deprecate it first: dropping it breaks every client and manifest that "
            "still names it.\n\n"
            "A preview of the next major version, such as v2alpha1 beside v1, is not reported. A "
            "version gets one finding, so one that `versions/deprecated` or `versions/duplicate` "
            "would report is left to that rule. There is no threshold: even a small served version "
            "takes about 0.7 MiB of heap.",
    .bad = "versions:\n"
           "- {name: v1alpha1, served: true, storage: false}\n"
           "- {name: v1, served: true, storage: true}\n",
    .good = "versions:\n"
            "- {name: v1, served: true, storage: true}\n",
    .severity = CT_NOTE,
    .flags = CT_RULE_EDITS_VERSIONS,
    .on_crd = on_crd,
};
