#include "keywords.h"

#include "api_type.h"

static const ct_api_field cel_rule[] = {CT_PLAIN("rule", STRING),
                                        CT_PLAIN("message", STRING),
                                        CT_PLAIN("messageExpression", STRING),
                                        CT_PLAIN("reason", STRING),
                                        CT_PLAIN("fieldPath", STRING),
                                        CT_PLAIN("optionalOldSelf", BOOL),
                                        CT_END_OF_FIELDS};

static const ct_api_field external_docs[] = {CT_PLAIN("description", STRING),
                                             CT_PLAIN("url", STRING), CT_END_OF_FIELDS};

/* The JSON that each keyword takes. The host knows their names. */
static const ct_api_field table[CT_KEYWORD_COUNT] = {
    [CT_KW_TYPE] = {.form = CT_FORM_STRING},
    [CT_KW_DESCRIPTION] = {.form = CT_FORM_STRING},
    [CT_KW_PROPERTIES] = {.form = CT_FORM_SCHEMA, .container = CT_MAP_OF},
    [CT_KW_ITEMS] = {.form = CT_FORM_ANY}, /* the server reads a scalar as no schema */
    [CT_KW_ENUM] = {.form = CT_FORM_ANY, .container = CT_LIST_OF},
    [CT_KW_REQUIRED] = {.form = CT_FORM_STRING, .container = CT_LIST_OF},
    [CT_KW_DEFAULT] = {.form = CT_FORM_ANY},
    [CT_KW_ADDITIONAL] = {.form = CT_FORM_SCHEMA_OR_BOOL},
    [CT_KW_MAP_TYPE] = {.form = CT_FORM_STRING},
    [CT_KW_LIST_TYPE] = {.form = CT_FORM_STRING},
    [CT_KW_FORMAT] = {.form = CT_FORM_STRING},
    [CT_KW_VALIDATIONS] = {.form = CT_FORM_STRUCT, .container = CT_LIST_OF, .fields = cel_rule},
    [CT_KW_LIST_KEYS] = {.form = CT_FORM_STRING, .container = CT_LIST_OF},
    [CT_KW_PATTERN] = {.form = CT_FORM_STRING},
    [CT_KW_INT_OR_STRING] = {.form = CT_FORM_BOOL},
    [CT_KW_PRESERVE] = {.form = CT_FORM_BOOL},
    [CT_KW_EMBEDDED] = {.form = CT_FORM_BOOL},
    [CT_KW_ANY_OF] = {.form = CT_FORM_SCHEMA, .container = CT_LIST_OF},
    [CT_KW_ALL_OF] = {.form = CT_FORM_SCHEMA, .container = CT_LIST_OF},
    [CT_KW_ONE_OF] = {.form = CT_FORM_SCHEMA, .container = CT_LIST_OF},
    [CT_KW_NOT] = {.form = CT_FORM_SCHEMA},
    [CT_KW_NULLABLE] = {.form = CT_FORM_BOOL},
    [CT_KW_MINIMUM] = {.form = CT_FORM_NUMBER},
    [CT_KW_MAXIMUM] = {.form = CT_FORM_NUMBER},
    [CT_KW_MIN_LENGTH] = {.form = CT_FORM_INT64},
    [CT_KW_MAX_LENGTH] = {.form = CT_FORM_INT64},
    [CT_KW_MIN_ITEMS] = {.form = CT_FORM_INT64},
    [CT_KW_MAX_ITEMS] = {.form = CT_FORM_INT64},
    [CT_KW_MIN_PROPERTIES] = {.form = CT_FORM_INT64},
    [CT_KW_MAX_PROPERTIES] = {.form = CT_FORM_INT64},
    [CT_KW_EXCLUSIVE_MINIMUM] = {.form = CT_FORM_BOOL},
    [CT_KW_EXCLUSIVE_MAXIMUM] = {.form = CT_FORM_BOOL},
    [CT_KW_MULTIPLE_OF] = {.form = CT_FORM_NUMBER},
    [CT_KW_UNIQUE_ITEMS] = {.form = CT_FORM_BOOL},
    [CT_KW_TITLE] = {.form = CT_FORM_STRING},
    [CT_KW_EXAMPLE] = {.form = CT_FORM_ANY},
    [CT_KW_EXTERNAL_DOCS] = {.form = CT_FORM_STRUCT, .fields = external_docs},
    [CT_KW_ID] = {.form = CT_FORM_STRING},
    [CT_KW_SCHEMA] = {.form = CT_FORM_STRING},
    [CT_KW_REF] = {.form = CT_FORM_STRING},
    [CT_KW_DEFINITIONS] = {.form = CT_FORM_SCHEMA, .container = CT_MAP_OF},
    [CT_KW_PATTERN_PROPERTIES] = {.form = CT_FORM_SCHEMA, .container = CT_MAP_OF},
    [CT_KW_DEPENDENCIES] = {.form = CT_FORM_ANY, .container = CT_MAP_OF},
    [CT_KW_ADDITIONAL_ITEMS] = {.form = CT_FORM_SCHEMA_OR_BOOL}};

/* The server's struct holds these, and all numbers, as pointers: even an empty value sets them. */
static const ct_keyword_set set_by_any_value =
    CT_KW(DEFAULT) | CT_KW(EXAMPLE) | CT_KW(EXTERNAL_DOCS) | CT_KW(ITEMS) | CT_KW(ADDITIONAL) |
    CT_KW(ADDITIONAL_ITEMS) | CT_KW(NOT) | CT_KW(REF) | CT_KW(PRESERVE) | CT_KW(LIST_TYPE) |
    CT_KW(MAP_TYPE);

/* With a `checker`, it also notes unknown keywords and values of the wrong type. */
static void read_keywords(const ct_check *c, const ct_node *schema, ct_keywords *keywords,
                          ct_check *checker) {
    keywords->given = 0;
    const ct_node *entry = NULL;
    CT_EACH(entry, c, schema) {
        ct_keyword keyword = c->h->keyword(entry);
        if (keyword == CT_KW_UNKNOWN || (int)keyword >= CT_KEYWORD_COUNT) {
            if (checker)
                ct_api_check_unknown(checker, entry);
            continue;
        }
        ct_type type = c->h->type(entry);
        keywords->values[keyword] = entry;
        keywords->given |= (ct_keyword_set)(type != CT_NULL) << keyword;
        /* A shortcut for the commonest entries: a `type` or `description` that is a string. */
        if (checker && !(keyword <= CT_KW_DESCRIPTION && type == CT_STRING))
            ct_api_check_value(checker, entry, &table[keyword]);
    }
}

void ct_keywords_read(const ct_check *c, const ct_node *schema, ct_keywords *keywords) {
    read_keywords(c, schema, keywords, NULL);
}

void ct_keywords_check(ct_check *c, const ct_node *schema, ct_keywords *keywords) {
    read_keywords(c, schema, keywords, c);
}

static bool has_effect(const ct_check *c, const ct_node *value, bool even_empty) {
    switch (c->h->type(value)) {
    case CT_BOOL:
        return c->h->is_true(value);
    case CT_STRING:
        return c->h->text(value).len > 0;
    case CT_SEQ:
    case CT_MAP:
        return even_empty || c->h->count(value) > 0;
    default:
        return true;
    }
}

ct_keyword ct_keywords_next(const ct_check *c, const ct_keywords *keywords, ct_keyword_set *among,
                            ct_keyword_set even_empty) {
    /* Of schemas that are equal but for empty values, the server keeps and checks the first. */
    if (c->crd->equal_schemas && c->version != c->crd->versions)
        even_empty = 0;
    for (*among &= keywords->given; *among;) {
        ct_keyword keyword = (ct_keyword)__builtin_ctzll(*among);
        *among &= *among - 1;
        if (set_by_any_value >> keyword & 1 ||
            has_effect(c, keywords->values[keyword], even_empty >> keyword & 1))
            return keyword;
    }
    return CT_KW_UNKNOWN;
}

ct_keyword ct_keywords_beyond(const ct_check *c, const ct_keywords *keywords,
                              ct_keyword_set allowed, ct_keyword_set even_empty) {
    /* The server compares its structural form of the node, which lacks these. */
    allowed |= CT_KW(EXAMPLE) | CT_KW(EXTERNAL_DOCS);
    if (c->h->type(ct_keywords_get(keywords, CT_KW_ITEMS)) != CT_MAP)
        allowed |= CT_KW(ITEMS);
    ct_keyword_set others = ~allowed;
    return ct_keywords_next(c, keywords, &others,
                            even_empty | CT_KW(REQUIRED) | CT_KW(LIST_KEYS) | CT_KW(VALIDATIONS));
}
