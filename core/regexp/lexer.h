/* Splits a pattern of Go's regexp into tokens, and refuses those that are wrong in themselves. */
#ifndef CT_REGEXP_LEXER_H
#define CT_REGEXP_LEXER_H

#include "base/str.h"

typedef enum ct_regexp_kind {
    CT_REGEXP_END,
    CT_REGEXP_ERROR,
    CT_REGEXP_RANGE,   /* `low` to `high`: one character or, in brackets, a range */
    CT_REGEXP_ASCII,   /* \d or [:alpha:]; `value` has its ranges, as in classes.h */
    CT_REGEXP_UNICODE, /* \p{Greek}; `value` is the name */
    CT_REGEXP_OPEN_BRACKET,
    CT_REGEXP_CLOSE_BRACKET,
    CT_REGEXP_DOT,
    CT_REGEXP_ANCHOR,  /* `low` is ^ or $, or the letter of \A, \z, \b or \B */
    CT_REGEXP_CAPTURE, /* ( or (?P<name> */
    CT_REGEXP_GROUP,   /* (?: or (?i: */
    CT_REGEXP_FLAGS,   /* (?i), and \Q or \E: nothing to match, but it parts two repeats */
    CT_REGEXP_CLOSE,
    CT_REGEXP_BAR,
    CT_REGEXP_REPEAT /* `low` to `high` times, which may be CT_REGEXP_ENDLESS */
} ct_regexp_kind;

enum { CT_REGEXP_MAX_REPEAT = 1000, CT_REGEXP_ENDLESS = INT32_MAX };
enum { CT_REGEXP_FOLD = 1, CT_REGEXP_MULTILINE = 2, CT_REGEXP_DOT_ALL = 4, CT_REGEXP_LAZY = 8 };

typedef struct ct_regexp_token {
    ct_regexp_kind kind;
    ct_str text; /* as written; of an error, the offending part */
    ct_str value;
    uint32_t low, high;
    unsigned flags_on, flags_off;
    bool negated;        /* of a repeat: a `?` follows it */
    const char *problem; /* of an error: a clause whose subject is `text` */
} ct_regexp_token;

/* To begin, set `rest` to the pattern and leave the others zero. */
typedef struct ct_regexp_lexer {
    ct_str rest;
    const char *bracket;    /* the [ that is open */
    bool is_first;          /* of the items in brackets, where ] stands for itself */
    bool is_quoting;        /* after \Q */
    bool lacks_posix_close; /* there is no :] in `rest`, so it need not be searched again */
} ct_regexp_lexer;

ct_regexp_token ct_regexp_next(ct_regexp_lexer *lexer);

#endif
