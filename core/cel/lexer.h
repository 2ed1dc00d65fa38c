/* CEL's tokens, one at a time. */
#ifndef CT_CEL_LEXER_H
#define CT_CEL_LEXER_H

#include "cel/outcome.h"

typedef enum ct_cel_token_kind {
    CT_TOKEN_END,  /* also after an error */
    CT_TOKEN_SIGN, /* an operator or punctuation; `in` too */
    CT_TOKEN_NAME,
    CT_TOKEN_QUOTED_NAME, /* in backticks */
    CT_TOKEN_INT,
    CT_TOKEN_UINT,
    CT_TOKEN_DOUBLE,
    CT_TOKEN_STRING,
    CT_TOKEN_BYTES
} ct_cel_token_kind;

typedef struct ct_cel_token {
    ct_cel_token_kind kind;
    uint32_t start, end;
    ct_str text; /* as written; of a string or bytes, the value */
} ct_cel_token;

typedef struct ct_cel_lexer {
    ct_str source;
    ct_arena *arena;
    ct_cel_outcome *outcome;
} ct_cel_lexer;

/* The first token at or after `at`. */
ct_cel_token ct_cel_lex(const ct_cel_lexer *lexer, size_t at);

#endif
