/* Private to this folder: which of a chart's files its templates read. */
#ifndef CT_PACKAGE_READS_H
#define CT_PACKAGE_READS_H

#include "package/chart.h"

/* What follows a function, or a member such as ".Files", in the action. Its `ptr` is NULL if that
 * is not there. */
ct_str ct_action_after(ct_str action, const char *word);

static inline bool ct_action_calls(ct_str action, const char *word) {
    return ct_action_after(action, word).ptr != NULL;
}

/* Gives the chart's files the roles that its templates' actions give them, whatever the values. */
void ct_chart_find_roles(ct_package_files *files);

#endif
