/* The CRDs that `select` keeps, or leaves out, as a list for another tool. */
#ifndef CT_REPORT_SELECTION_H
#define CT_REPORT_SELECTION_H

#include "base/buf.h"
#include "engine/result.h"

typedef enum ct_list_format {
    CT_LIST_NAMES,
    CT_LIST_ACTIVATION_POLICY, /* Crossplane's */
    CT_LIST_CRD_PATTERN,       /* Azure Service Operator's */
    CT_LIST_UNUSED
} ct_list_format;

/* A policy without entries is not written. */
void ct_report_selection(ct_buf *out, const ct_result *result, ct_list_format format,
                         ct_arena *scratch);

#endif
