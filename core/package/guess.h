/* Private to this folder: about what a template prints, for the sake of its size. It runs the
 * template, with the functions that most charts use. Where it cannot follow an action, it goes on
 * with a stand-in: the longest branch, or all that went into a function. Guesses that leave those
 * stand-ins out tell how much rests on them. */
#ifndef CT_PACKAGE_GUESS_H
#define CT_PACKAGE_GUESS_H

#include "manifest/tokens.h"
#include "package/chart.h"
#include "package/datum.h"

typedef enum ct_branches {
    CT_BY_VALUES,         /* and where they do not decide, the longest */
    CT_WITHOUT_STAND_INS, /* the same, but what cannot be followed gives nothing */
    CT_SHORTEST,          /* and the shortest branch, where the values do not decide */
    CT_LONGEST,           /* of each `if`, whatever the values */
    CT_EVERY_BRANCH,
    CT_UNLESS_OFF, /* every branch that the values do not switch off */
} ct_branches;

/* What a template does with the text of a CRD besides printing it. */
typedef struct ct_searches {
    bool exist;
    ct_texts results;    /* the CRDs that they give, printed or not */
    uint64_t answers;    /* a hash of whether they find what they look for */
    uint64_t unfollowed; /* a hash of what the template gives to functions that are not followed */
} ct_searches;

typedef struct ct_guesser {
    /* Given. */
    ct_arena *arena;
    const ct_chart *chart;
    const ct_table *rewritten;
    ct_branches branches;
    bool watches;              /* for `searches` */
    const ct_table *installed; /* for an upgrade: the names and groups of the release's CRDs */

    /* About all guesses so far. */
    bool has_logic;  /* there are actions that print no literal */
    bool has_choice; /* the values have switched something off */
    bool has_stand_in;
    CT_VEC(const ct_doubt *) doubts;    /* the heaviest of each template that has any */
    ct_unseen_list unseen;              /* actions that may print any amount */
    ct_members printed;                 /* the files, and the templates that the helpers stand in */
    const struct ct_guessed *manifests; /* the last result of ct_guess_manifests() */
    const ct_doubt *failure; /* the first action of the last template at which Helm surely stops */

    ct_searches searches; /* of the template in hand */
    ct_store store;
    ct_table contexts; /* a scope's address to its `$` */
    struct ct_helpers *helpers;
} ct_guesser;

typedef struct ct_guessed {
    ct_str text;
    ct_members sources; /* the template, and the files and helpers that it has used */
    ct_searches searches;
    bool has_doubt;
    const ct_doubt *failure;
} ct_guessed;

/* The text is in the arena, or the template's own. */
ct_str ct_guess(ct_guesser *guesser, const ct_chart_scope *scope, const ct_member *template);
/* One for each of the chart's `manifests`. They are run in Helm's order, since a template may
 * change the values for those that follow. */
ct_guessed *ct_guess_manifests(ct_guesser *guesser, bool with_disabled);
/* The documents of those that are switched on. */
ct_rendering ct_guess_rendering(ct_guesser *guesser);

#endif
