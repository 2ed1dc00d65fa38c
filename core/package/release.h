/* Private to this folder: what a chart's release weighs, as it is and as it would be. */
#ifndef CT_PACKAGE_RELEASE_H
#define CT_PACKAGE_RELEASE_H

#include "package/chart.h"

/* Sets `packed_bytes`, its bounds and what else qualifies it. */
void ct_release_measure(const ct_package_files *files, const ct_table *rewritten,
                        ct_package *package);
/* The same for the chart as it is, and it finds the chart's gaps and the files that count. */
void ct_release_survey(ct_package_files *files, bool only_for_limit, ct_package *package);

#endif
