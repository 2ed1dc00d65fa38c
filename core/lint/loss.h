/* What an edit, a command or a piece of advice gives up. */
#ifndef CT_LINT_LOSS_H
#define CT_LINT_LOSS_H

#include "invocation/invocation.h"
#include "lint/edit.h"

/* A set of CT_LOSS_*. The empty set is lossless. */
typedef unsigned ct_losses;

enum {
    CT_LOSS_DOCS = 1,
    CT_LOSS_STUB = 2,        /* the validation of versions that are not served */
    CT_LOSS_VALIDATION = 4,  /* of a version that may be served */
    CT_LOSS_CONFIGURED = 8,  /* validation, if the `allow` of the configuration's `fit` is needed */
    CT_LOSS_COLLAPSE = 16,   /* the validation, defaults and merge markers of a field */
    CT_LOSS_VERSION = 32,    /* one version */
    CT_LOSS_VERSIONS = 64,   /* any number of them */
    CT_LOSS_BEHAVIOUR = 128, /* of another kind */
    CT_LOSS_UNKNOWN = 256
};

/* Whether a remedy with this loss may be called a fix. */
static inline bool ct_loss_is_fix(ct_losses loss) {
    return !(loss & ~(ct_losses)CT_LOSS_DOCS);
}

/* The class of the worst part. What is not known may change anything. */
ct_class ct_loss_class(ct_losses loss);
/* By the class that the edit claims: a checked plan refuses one that does more. */
ct_losses ct_loss_of_edit(const ct_crd *crd, const ct_edit *edit);
/* What the flags lose by themselves: without the configuration, and without the rules of --fix. */
ct_losses ct_loss_of_flags(const ct_invocation *asked);
/* The most that the edits of a rule with these CT_RULE_* flags can lose. */
ct_losses ct_loss_of_rule(unsigned flags);

#endif
