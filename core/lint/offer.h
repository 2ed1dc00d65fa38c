/* A crdtrim command that a rule offers, without its paths. A plugin gives it as words of a shell.
 * They are read once, here, and the rest of the program asks only the members. */
#ifndef CT_LINT_OFFER_H
#define CT_LINT_OFFER_H

#include "lint/loss.h"

typedef struct ct_offer {
    const char *verb;  /* NULL for `fit` with no flags but those of its goal */
    const char *flags; /* quoted for a shell; set if `verb` is */

    /* The goal of `fit`. */
    unsigned fit_limit; /* one CT_LIMIT_*, or 0 for all that count */
    int fit_headroom;   /* in percent, or 0 for the default */
    bool fit_loosens;   /* documentation is not enough */

    /* What the flags ask for. */
    ct_losses loss;  /* of their own edits; unknown if some word was not understood */
    ct_strvec fixes; /* rules or packs, whose edits come on top */
    int64_t max_memory;
    bool names_removal; /* so the removal in the configuration's `strip` is set aside */
    bool names_limits, names_allow;
    bool only_minifies;
} ct_offer;

/* `words` are what follows `crdtrim`. The offer is in the arena. */
ct_offer ct_offer_read(ct_arena *arena, const char *words);

static inline bool ct_offer_strips(const ct_offer *offer) {
    return offer->verb && strcmp(offer->verb, "strip") == 0;
}

static inline bool ct_offer_fits(const ct_offer *offer) {
    return !offer->verb || strcmp(offer->verb, "fit") == 0;
}

#endif
