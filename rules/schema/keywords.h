/* The keywords of a schema node, read in one pass over its keys. */
#ifndef CT_SCHEMA_KEYWORDS_H
#define CT_SCHEMA_KEYWORDS_H

#include "check.h"

/* The most frequent come first, because they are looked for in this order. */
typedef enum ct_keyword {
    CT_KW_TYPE,
    CT_KW_DESCRIPTION,
    CT_KW_PROPERTIES,
    CT_KW_ITEMS,
    CT_KW_ENUM,
    CT_KW_REQUIRED,
    CT_KW_DEFAULT,
    CT_KW_ADDITIONAL,
    CT_KW_MAP_TYPE,
    CT_KW_LIST_TYPE,
    CT_KW_FORMAT,
    CT_KW_VALIDATIONS,
    CT_KW_LIST_KEYS,
    CT_KW_PATTERN,
    CT_KW_INT_OR_STRING,
    CT_KW_PRESERVE,
    CT_KW_EMBEDDED,
    CT_KW_ANY_OF,
    CT_KW_ALL_OF,
    CT_KW_ONE_OF,
    CT_KW_NOT,
    CT_KW_NULLABLE,
    CT_KW_MINIMUM,
    CT_KW_MAXIMUM,
    CT_KW_MIN_LENGTH,
    CT_KW_MAX_LENGTH,
    CT_KW_MIN_ITEMS,
    CT_KW_MAX_ITEMS,
    CT_KW_MIN_PROPERTIES,
    CT_KW_MAX_PROPERTIES,
    CT_KW_EXCLUSIVE_MINIMUM,
    CT_KW_EXCLUSIVE_MAXIMUM,
    CT_KW_MULTIPLE_OF,
    CT_KW_UNIQUE_ITEMS,
    CT_KW_TITLE,
    CT_KW_EXAMPLE,
    CT_KW_EXTERNAL_DOCS,
    CT_KW_ID,
    CT_KW_SCHEMA,
    CT_KW_REF,
    CT_KW_DEFINITIONS,
    CT_KW_PATTERN_PROPERTIES,
    CT_KW_DEPENDENCIES,
    CT_KW_ADDITIONAL_ITEMS,
    CT_KW_UNKNOWN
} ct_keyword;

typedef uint64_t ct_keyword_set;
#define CT_KW(name) ((ct_keyword_set)1 << CT_KW_##name)

typedef struct ct_keywords {
    ct_keyword_set given;                 /* those that are there and are not null */
    const ct_node *values[CT_KW_UNKNOWN]; /* undefined unless given */
} ct_keywords;

ct_keyword ct_keyword_find(ct_str key);
const char *ct_keyword_name(ct_keyword keyword);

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
/* Whether two schemas are the same in all the keywords that have an effect, at every depth. */
bool ct_keywords_equal(const ct_check *c, const ct_node *a, const ct_node *b);

static inline const ct_node *ct_keywords_get(const ct_keywords *keywords, ct_keyword keyword) {
    return keywords->given >> keyword & 1 ? keywords->values[keyword] : NULL;
}

#endif
