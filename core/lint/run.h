/* One rule at work: what the dispatcher and the host's functions share. Private to this folder. */
#ifndef CT_LINT_RUN_H
#define CT_LINT_RUN_H

#include "crd/no_op.h"
#include "lint/dispatch.h"
#include "object/validate.h"

struct ct_run {
    ct_linter *linter;
    const ct_loaded_rule *loaded;
    const ct_crd *crd;           /* NULL outside a CRD's events */
    const ct_document *document; /* during on_document */
    const ct_node *subject;      /* where a finding without a node is shown */
    const ct_set *set;           /* during on_set */
    ct_proposals *proposals;     /* NULL outside a CRD's events */
    ct_edits edits;
    size_t adopted;               /* of `edits` */
    const ct_finding *identified; /* the last finding whose identity the rule has given */
    void *state;
    size_t state_size;
    ct_records records; /* the rule's own, during on_set */
    ct_nodes no_ops;
    size_t next_no_op;
    ct_objects objects;                 /* of `document`, once the rule has asked for them */
    const ct_version *compiled_version; /* the last that an object was submitted to */
    ct_served compiled;
    ct_table sound_patterns, sound_values;
    ct_regexp_cache *patterns; /* from the first such object on; the dispatcher frees it */
};

extern const ct_host ct_host_table;

#endif
