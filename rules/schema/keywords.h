/* The keywords of a schema node, read in one pass over its keys. */
#ifndef CT_SCHEMA_KEYWORDS_H
#define CT_SCHEMA_KEYWORDS_H

#include "check.h"

enum { CT_KEYWORD_COUNT = CT_KW_ADDITIONAL_ITEMS + 1 };

typedef uint64_t ct_keyword_set;
#define CT_KW(name) ((ct_keyword_set)1 << CT_KW_##name)

typedef struct ct_keywords {
    ct_keyword_set given;                    /* those that are there and are not null */
    const ct_node *values[CT_KEYWORD_COUNT]; /* undefined unless given */
} ct_keywords;

void ct_keywords_read(const ct_check *c, const ct_node *schema, ct_keywords *keywords);
/* As above, noting each unknown keyword and each value of the wrong JSON type. */
void ct_keywords_check(ct_check *c, const ct_node *schema, ct_keywords *keywords);

/* Takes from `among` the next keyword that has an effect; CT_KW_UNKNOWN if there is none.
 * `nullable: false` and `title: ""` have none, while `minLength: 0` and `default: ""` do. Some of
 * the server's checks tell an empty list or map from an absent one: those in `even_empty`. */
ct_keyword ct_keywords_next(const ct_check *c, const ct_keywords *keywords, ct_keyword_set *among,
                            ct_keyword_set even_empty);
/* The first keyword besides `allowed` that would constrain values or describe them. */
ct_keyword ct_keywords_beyond(const ct_check *c, const ct_keywords *keywords,
                              ct_keyword_set allowed, ct_keyword_set even_empty);

static inline const ct_node *ct_keywords_get(const ct_keywords *keywords, ct_keyword keyword) {
    return keywords->given >> keyword & 1 ? keywords->values[keyword] : NULL;
}

#endif
