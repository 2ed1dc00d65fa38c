/* Private to this folder: rebuilds the JSON that Helm 4 keeps of a first install, and packs it as
 * Helm does. */
#ifndef CT_PACKAGE_RELEASE_H
#define CT_PACKAGE_RELEASE_H

#include "package/chart.h"

/* Sets `packed_bytes` and `needs_rendering`. */
void ct_release_measure(const ct_package_files *files, const ct_table *rewritten,
                        ct_package *package);

#endif
