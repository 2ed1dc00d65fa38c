/* Private to this folder: why Helm has failed, in our own words. Helm's messages quote values,
 * which may be secrets, and reports end up in public logs. */
#ifndef CT_PACKAGE_HELM_ERROR_H
#define CT_PACKAGE_HELM_ERROR_H

#include "package/chart.h"

typedef struct ct_helm_error {
    ct_place place;   /* in one of the chart's files, or else its Chart.yaml */
    const char *what; /* a clause */
} ct_helm_error;

/* From what Helm has printed on standard error. The result holds none of that text. */
ct_helm_error ct_helm_error_read(const ct_package_files *files, ct_str complaint);

#endif
