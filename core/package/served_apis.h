/* `helm template` starts `.Capabilities.APIVersions` with every version that Helm has ever known,
 * such as policy/v1beta1, and no flag takes those away. So it is given a copy of the chart whose
 * actions read only the end of that list, which is what --api-versions has added. */
#ifndef CT_PACKAGE_SERVED_APIS_H
#define CT_PACKAGE_SERVED_APIS_H

#include "package/files.h"

bool ct_chart_asks_for_apis(const ct_package_files *files);
/* What the copy has for a file's `text`, if Helm is told of so many APIs. Lines keep their numbers.
 */
ct_str ct_with_served_apis(ct_arena *arena, const ct_package_files *files, const ct_member *member,
                           ct_str text, size_t count);

#endif
