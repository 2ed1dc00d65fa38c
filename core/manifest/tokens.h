/* The words and literals of Go's template language, for all that read an action. */
#ifndef CT_MANIFEST_TOKENS_H
#define CT_MANIFEST_TOKENS_H

#include "base/str.h"

typedef CT_VEC(ct_str) ct_texts;

/* Of a name or a word. Every byte beyond ASCII counts as one. */
static inline bool ct_is_letter(char c) {
    return ct_is_word(c) || c & 0x80;
}

static inline bool ct_opens_literal(char c) {
    return c == '"' || c == '`' || c == '\'';
}

/* Without the CR at the end of each line; a copy only if it has a CR. */
ct_str ct_with_line_feeds(ct_arena *arena, ct_str text);
/* Takes the next document as Helm cuts them: with its last line feed, and without its `---`. */
ct_str ct_take_document(ct_str *rest);
/* What follows the braces, the mark that trims and the space. */
ct_str ct_action_body(ct_str action);
/* Each takes a token, and the space before it, from `rest`; or gives a NULL `ptr`. */
ct_str ct_take_word(ct_str *rest);
ct_str ct_take_literal(ct_str *rest); /* without its quotes */
/* Takes all that Go would read as one number, valid or not, from the very start of `rest`. */
ct_str ct_take_number(ct_str *rest);
/* For the quote at `at`: the offset of the one that closes it or, if none does, of the end of its
 * line or of the text. */
size_t ct_literal_end(ct_str text, size_t at);
/* Whether the body of an action is one literal. */
bool ct_is_literal(ct_str body);
/* The names and dots that the text starts with, as in `.a.b` or `$a.b`. */
ct_str ct_chain_at(ct_str text);

/* The next word, literal or `=` of an action's body. A comment has none. */
typedef struct ct_token {
    enum {
        CT_TOKEN_END,
        CT_TOKEN_LITERAL,
        CT_TOKEN_MEMBER,
        CT_TOKEN_VARIABLE,
        CT_TOKEN_FUNCTION,
        CT_TOKEN_ASSIGN /* but not `:=` */
    } kind;
    ct_str text; /* without its quotes, its dot or its `$` */
} ct_token;

ct_token ct_take_token(ct_str *rest);

/* What an action does, by its first word. */
typedef enum ct_verb {
    CT_VERB_NONE, /* it is a pipeline */
    CT_VERB_COMMENT,
    CT_VERB_TEMPLATE,
    CT_VERB_BREAK,
    CT_VERB_CONTINUE,
    CT_VERB_IF,
    CT_VERB_WITH,
    CT_VERB_RANGE,
    CT_VERB_DEFINE,
    CT_VERB_BLOCK,
    CT_VERB_ELSE,
    CT_VERB_END
} ct_verb;

/* Takes the keyword off the body, if there is one. */
ct_verb ct_take_verb(ct_str *body);
ct_verb ct_action_verb(ct_str action);
/* 1 for one that opens a branch, -1 for `end`, otherwise 0. */
int ct_verb_nesting(ct_verb verb);
/* For each action in turn: keeps in `open` every `if` or the like that is not closed yet, followed
 * by its `else`s so far. */
void ct_branches_follow(ct_texts *open, ct_arena *arena, ct_str action);

#endif
