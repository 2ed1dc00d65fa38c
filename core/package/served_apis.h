/* `helm template` starts `.Capabilities.APIVersions` with every version that Helm has ever known,
 * such as policy/v1beta1, and no flag takes those away. So it is given a copy of the chart and the
 * values whose actions read only the end of that list, which is what --api-versions has added. */
#ifndef CT_PACKAGE_SERVED_APIS_H
#define CT_PACKAGE_SERVED_APIS_H

#include "package/files.h"

/* Of a loaded chart, with the user's values. */
bool ct_chart_asks_for_apis(const ct_package_files *files);
/* The APIs of CRDs that it may ask for: all that its templates and values spell out. */
ct_strvec ct_chart_named_apis(const ct_package_files *files);
/* Whether Helm may run the actions in the file. */
bool ct_member_may_run(const ct_package_files *files, const ct_member *member);
/* What the copy has for such a text, if Helm is told of so many APIs. Lines keep their numbers. A
 * text that needs no change is given back. */
ct_str ct_with_served_apis(ct_arena *arena, ct_str text, size_t count);
/* Whether Helm has printed such a change as text, since it was in a value that no `tpl` runs. */
bool ct_shows_changed_action(ct_str printed);

#endif
