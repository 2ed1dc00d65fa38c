/* Private to this folder: about what a template prints, for the sake of its size. This is no
 * template engine. It follows the conditions that the values decide, and copies in the helpers,
 * files and values that an action names. All else prints nothing. */
#ifndef CT_PACKAGE_GUESS_H
#define CT_PACKAGE_GUESS_H

#include "package/chart.h"

typedef enum ct_branches {
    CT_BY_VALUES,    /* and where they do not decide, the longest */
    CT_LONGEST,      /* of each `if`, whatever the values */
    CT_EVERY_BRANCH, /* and every file that a computed path may name */
    CT_UNLESS_OFF,   /* the same, but for the branches that the values switch off */
} ct_branches;

typedef struct ct_guesser {
    /* Given. */
    ct_arena *arena;
    const ct_chart *chart;
    const ct_table *rewritten;
    ct_branches branches;

    /* About all guesses so far. */
    bool has_logic;  /* Helm could print something else */
    bool has_choice; /* the values have switched something off */
    ct_unseen_list unseen;
    ct_members printed; /* the files, and the templates that the helpers stand in */

    ct_table helpers;
    bool knows_helpers;
    size_t work;
} ct_guesser;

/* The text is in the arena, or the template's own. */
ct_str ct_guess(ct_guesser *guesser, const ct_chart_scope *scope, const ct_member *template);

#endif
