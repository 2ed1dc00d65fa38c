/* Where Helm fails, or loses an object, in a chart's templates with CRDs under the given values. */
#ifndef CT_PACKAGE_FAILURES_H
#define CT_PACKAGE_FAILURES_H

#include "package/package.h"

/* The first one, as a sentence without its full stop that quotes nothing of the chart; its `what`
 * is NULL if there is none. A template with CRDs that does not even parse is left to those who read
 * its file. */
ct_unseen ct_chart_failure(ct_arena *arena, const ct_package_files *files);

#endif
