/* The ids of the findings that commands make themselves. They are registered as rules without
 * events, so each has help, and can be ignored, turned off or given a severity. So can the kinds of
 * `diff`. */
#ifndef CT_LINT_OWN_IDS_H
#define CT_LINT_OWN_IDS_H

#include "lint/registry.h"

typedef enum ct_id {
    CT_ID_OF_RULE, /* a plugin's, a custom one, or a kind of `diff` */
#define ID(id, ...) CT_ID_##id,
#include "lint/own_id_list.h"
#undef ID
    CT_ID_COUNT
} ct_id;

const char *ct_id_name(ct_id id);
/* Gives the mistake, if a plugin has taken one of the ids; otherwise NULL. */
const char *ct_own_ids_register(ct_registry *registry);

#endif
