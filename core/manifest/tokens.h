/* The little of Go's template language that comparing and measuring charts need. */
#ifndef CT_MANIFEST_TOKENS_H
#define CT_MANIFEST_TOKENS_H

#include "base/str.h"

typedef CT_VEC(ct_str) ct_texts;

/* Without the CR at the end of each line; a copy only if it has a CR. */
ct_str ct_with_line_feeds(ct_arena *arena, ct_str text);
/* The actions of any text, up to the first that is not closed. They point into the text. */
ct_texts ct_actions_in(ct_arena *arena, ct_str text);
/* What follows the braces, the mark that trims and the space. */
ct_str ct_action_body(ct_str action);
/* Each takes a token, and the space before it, from `rest`; or gives a NULL `ptr`. */
ct_str ct_take_word(ct_str *rest);
ct_str ct_take_literal(ct_str *rest); /* without its quotes */
/* 1 for an action that opens a branch, -1 for `end`, otherwise 0. */
int ct_action_nesting(ct_str action);

#endif
