/* The little of Go's template language that comparing and measuring charts need. */
#ifndef CT_MANIFEST_TOKENS_H
#define CT_MANIFEST_TOKENS_H

#include "base/str.h"

typedef CT_VEC(ct_str) ct_texts;

/* Of a name or a word. Every byte beyond ASCII counts as one. */
static inline bool ct_is_letter(char c) {
    return ct_is_word(c) || c & 0x80;
}

/* Without the CR at the end of each line; a copy only if it has a CR. */
ct_str ct_with_line_feeds(ct_arena *arena, ct_str text);
/* Takes the next document as Helm cuts them: with its last line feed, and without its `---`. */
ct_str ct_take_document(ct_str *rest);
/* The actions of any text, up to the first that is not closed. They point into the text. */
ct_texts ct_actions_in(ct_arena *arena, ct_str text);
/* What follows the braces, the mark that trims and the space. */
ct_str ct_action_body(ct_str action);
/* Each takes a token, and the space before it, from `rest`; or gives a NULL `ptr`. */
ct_str ct_take_word(ct_str *rest);
ct_str ct_take_literal(ct_str *rest); /* without its quotes */
/* The next word or literal of an action's body. A comment has none. */
typedef struct ct_token {
    enum {
        CT_TOKEN_END,
        CT_TOKEN_LITERAL,
        CT_TOKEN_MEMBER,
        CT_TOKEN_VARIABLE,
        CT_TOKEN_FUNCTION
    } kind;
    ct_str text; /* without its quotes, its dot or its `$` */
} ct_token;

ct_token ct_take_token(ct_str *rest);
/* 1 for an action that opens a branch, -1 for `end`, otherwise 0. */
int ct_action_nesting(ct_str action);
/* For each action in turn: keeps in `open` every `if` or the like that is not closed yet, followed
 * by its `else`s so far. */
void ct_branches_follow(ct_texts *open, ct_arena *arena, ct_str action);

#endif
