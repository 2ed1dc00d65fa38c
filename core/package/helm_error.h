/* Private to this folder: why Helm has failed, in our own words. Helm's messages quote values,
 * which may be secrets, and reports end up in public logs. */
#ifndef CT_PACKAGE_HELM_ERROR_H
#define CT_PACKAGE_HELM_ERROR_H

#include "package/chart.h"

/* From what Helm has printed on standard error. The result holds none of that text. Its place is in
 * one of the chart's files, or else its Chart.yaml. */
ct_unseen ct_helm_error_read(const ct_package_files *files, ct_str complaint);

#endif
