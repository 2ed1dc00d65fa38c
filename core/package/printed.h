/* Which CRDs a chart's templates put into its release. `helm upgrade` deletes an object that the
 * last release had and the next one lacks, so this is what `diff` must compare. */
#ifndef CT_PACKAGE_PRINTED_H
#define CT_PACKAGE_PRINTED_H

#include "package/package.h"

typedef struct ct_printed_crd {
    ct_str name;
    const char *path, *real; /* of the template that prints it */
    bool has_computed_name;  /* so `name` is a guess, and may hold values that must not be shown */
    bool is_off;             /* only other values would print it */
    bool is_sure;            /* neither its name nor its being printed rests on a stand-in */
    bool has_doubt;          /* some action of its template was not followed */
    bool is_install_only;    /* an upgrade would not print it, though `helm template` does */
    bool is_kept;            /* surely, by `helm.sh/resource-policy: keep` */
    bool is_hook;            /* Helm runs a hook, and does not count it as a part of the release */
} ct_printed_crd;

typedef struct ct_printed_crds {
    const ct_package_files *files;
    const char *chart; /* its name */
    CT_VEC(ct_printed_crd *) list;
    ct_table by_name;
} ct_printed_crds;

/* What is switched on is Helm's word if Helm has rendered the chart. Otherwise a CRD counts as
 * switched on unless the values surely switch it off. `files` may be NULL. */
ct_printed_crds ct_printed_crds_of(ct_arena *arena, const ct_package_files *files);
/* Sets the package's `unkept_crds` and `unkept_template`. */
void ct_count_unkept_crds(ct_arena *arena, const ct_package_files *files, ct_package *package);
/* Whether `now` may print a CRD of `old` that it does not list, by a way that is not followed. */
bool ct_printed_crds_may_hide(const ct_printed_crds *old, const ct_printed_crds *now,
                              const ct_printed_crd *crd);

struct ct_guessed;
/* Whether the manifest of this number prints a CRD that stands in none of the files that are read
 * for CRDs, as one from the values does. */
bool ct_prints_unread_crd(const ct_package_files *files, size_t manifest,
                          const struct ct_guessed *guessed);

#endif
