/* Private to this folder: the `$` of a chart's templates, as at a first install of a release that
 * has the chart's name, in the default namespace. */
#ifndef CT_PACKAGE_CONTEXT_H
#define CT_PACKAGE_CONTEXT_H

#include "package/frame.h"

/* The templates of a scope share it, and see what the earlier ones have set in it. */
ct_datum *ct_context_of(const ct_frame *frame, const ct_chart_scope *scope,
                        const ct_member *template);

#endif
