/* The actions that change a chart's values while Helm renders it, as `set` and `merge` do. All
 * templates share those values, so such an action in any file may decide what a CRD's template
 * reads. */
#ifndef CT_COMPARE_SETTERS_H
#define CT_COMPARE_SETTERS_H

#include "compare/dependencies.h"

/* Such an action, or one that includes a helper which has one. */
typedef struct ct_setter {
    ct_str target; /* below `.Values`, as ".a.b"; empty if it may be any value */
    /* The conditions around it, the assignments of its variables, and then itself. */
    ct_texts actions;
    uint64_t helper_hash; /* of the actions by which a helper changes what this one passes to it */
    const ct_member *file;
    ct_place place;
} ct_setter;

typedef CT_VEC(const ct_setter *) ct_setters;

/* Those that may change what a template in `home` reads at `chain`, in the order of the files. The
 * list is in the comparison's `scratch`. */
ct_setters ct_setters_of(ct_comparison *c, ct_home home, ct_str chain);
bool ct_setter_equals(const ct_setter *a, const ct_setter *b);

#endif
