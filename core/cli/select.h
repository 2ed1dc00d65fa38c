/* The parts of `select`. */
#ifndef CT_CLI_SELECT_H
#define CT_CLI_SELECT_H

#include "cli/pass.h"
#include "crd/usage.h"

/* In the order of --emit's choices. */
enum { CT_EMIT_MANIFESTS, CT_EMIT_NAMES, CT_EMIT_ACTIVATION_POLICY, CT_EMIT_CRD_PATTERN };

typedef struct ct_selection {
    ct_usage usage;
    ct_strvec patterns;
} ct_selection;

static inline bool ct_pattern_names_row(const char *pattern, const ct_row *row) {
    return ct_pattern_names(pattern, ct_str_of(row->crd.name), ct_str_of(row->crd.group),
                            ct_str_of(row->crd.kind));
}

/* Each comes after the pass, and reads the report's rows. */
void ct_select_print_list(ct_session *session, int emit);
void ct_select_warn(const ct_pass *pass, const ct_selection *selection);
void ct_select_check_policy(ct_session *session, const ct_selection *r, const ct_usage *policy);

#endif
