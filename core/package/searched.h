/* What those templates of a chart print that search, edit or parse the text of a CRD. Even an edit
 * of documentation may change that, so it is compared before and after. */
#ifndef CT_PACKAGE_SEARCHED_H
#define CT_PACKAGE_SEARCHED_H

#include "package/package.h"

typedef struct ct_searched {
    const char *path; /* of the first such template; NULL if there is none */
    ct_rendering rendering;
    ct_rendering results; /* what the searches give, printed or not; some may be no YAML */
    uint64_t answers;     /* a hash of whether they find what they look for */
    uint64_t unfollowed;  /* a hash of all that they give to functions which are not followed */
} ct_searched;

/* Adds those of one chart, without Helm. `rewritten` is as for ct_package_measure(). */
void ct_searched_add(ct_searched *searched, ct_arena *arena, const ct_package_files *files,
                     const ct_table *rewritten);

#endif
