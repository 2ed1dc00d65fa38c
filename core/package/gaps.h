/* Private to this folder: finds what keeps a chart's size from being told exactly. */
#ifndef CT_PACKAGE_GAPS_H
#define CT_PACKAGE_GAPS_H

#include "package/guess.h"

/* Fills `files->gaps` and `files->unseen`. Unless the chart is rendered, `rendering` is what the
 * guesser has made of it. */
void ct_chart_find_gaps(ct_package_files *files, ct_guesser *guesser, ct_rendering rendering);

#endif
