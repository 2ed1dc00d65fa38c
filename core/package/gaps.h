/* Private to this folder: finds what keeps a chart's size from being told exactly. */
#ifndef CT_PACKAGE_GAPS_H
#define CT_PACKAGE_GAPS_H

#include "package/chart.h"

/* Once the chart is loaded and rendered: fills `files->gaps` and `files->unseen`. */
void ct_chart_find_gaps(ct_package_files *files);

#endif
