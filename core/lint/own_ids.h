/* The ids of the findings that commands make themselves. They are registered as rules without
 * events, so each has help, and can be ignored, turned off or given a severity. So can the kinds of
 * `diff`. */
#ifndef CT_LINT_OWN_IDS_H
#define CT_LINT_OWN_IDS_H

#include "lint/registry.h"

typedef enum ct_id {
    CT_ID_OF_RULE, /* a plugin's, a custom one, or a kind of `diff` */
    CT_ID_OPAQUE,
    CT_ID_TOO_DYNAMIC,
    CT_ID_UNKNOWN_VERSION,
    CT_ID_MISSHAPEN,
    CT_ID_BROKEN_TEMPLATE,
    CT_ID_DIFFERING_COPIES,
    CT_ID_UNMATCHED,
    CT_ID_LINK_LEADS_OUT,
    CT_ID_WOULD_CHANGE,
    CT_ID_REFUSED,
    CT_ID_KEPT,
    CT_ID_UNPROVEN,
    CT_ID_STUBBED,
    CT_ID_LOOSENED,
    CT_ID_COLLAPSED,
    CT_ID_DROPPED_VERSION,
    CT_ID_CHANGED,
    CT_ID_GROWS,
    CT_ID_INDEXED_PATCH,
    CT_ID_OLM_UPGRADE,
    CT_ID_CANNOT_FIT,
    CT_ID_UNUSED,
    CT_ID_WATCHED,
    CT_ID_UNKNOWN_COUNT,
    CT_ID_NOT_OFFERED,
    CT_ID_LEFT_OVER,
    CT_ID_NOT_ACTIVATED,
    CT_ID_UNCHECKED_POLICY,
    CT_ID_EMPTY_POLICY,
    CT_ID_VERIFY_CHANGED,
    CT_ID_VERIFY_MISSING,
    CT_ID_VERIFY_ADDED,
    CT_ID_VERIFY_LOOSENED,
    CT_ID_VERIFY_NO_OP,
    CT_ID_VERIFY_UNKNOWN,
    CT_ID_PROBLEM,
    CT_ID_COUNT
} ct_id;

const char *ct_id_name(ct_id id);
/* Gives the mistake, if a plugin has taken one of the ids; otherwise NULL. */
const char *ct_own_ids_register(ct_registry *registry);

#endif
