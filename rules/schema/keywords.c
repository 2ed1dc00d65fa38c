#include "keywords.h"

#include "shape.h"

static const ct_field cel_rule[] = {CT_PLAIN("rule", STRING),
                                    CT_PLAIN("message", STRING),
                                    CT_PLAIN("messageExpression", STRING),
                                    CT_PLAIN("reason", STRING),
                                    CT_PLAIN("fieldPath", STRING),
                                    CT_PLAIN("optionalOldSelf", BOOL),
                                    CT_END_OF_FIELDS};

static const ct_field external_docs[] = {CT_PLAIN("description", STRING), CT_PLAIN("url", STRING),
                                         CT_END_OF_FIELDS};

static const ct_field table[CT_KW_UNKNOWN] = {
    [CT_KW_TYPE] = CT_PLAIN("type", STRING),
    [CT_KW_DESCRIPTION] = CT_PLAIN("description", STRING),
    [CT_KW_PROPERTIES] = CT_FIELD("properties", SCHEMA, CT_MAP_OF, NULL),
    [CT_KW_ITEMS] = CT_PLAIN("items", ANY), /* the server reads a scalar as no schema */
    [CT_KW_ENUM] = CT_FIELD("enum", ANY, CT_LIST_OF, NULL),
    [CT_KW_REQUIRED] = CT_STRINGS("required"),
    [CT_KW_DEFAULT] = CT_PLAIN("default", ANY),
    [CT_KW_ADDITIONAL] = CT_PLAIN("additionalProperties", SCHEMA_OR_BOOL),
    [CT_KW_MAP_TYPE] = CT_PLAIN("x-kubernetes-map-type", STRING),
    [CT_KW_LIST_TYPE] = CT_PLAIN("x-kubernetes-list-type", STRING),
    [CT_KW_FORMAT] = CT_PLAIN("format", STRING),
    [CT_KW_VALIDATIONS] = CT_STRUCTS("x-kubernetes-validations", cel_rule),
    [CT_KW_LIST_KEYS] = CT_STRINGS("x-kubernetes-list-map-keys"),
    [CT_KW_PATTERN] = CT_PLAIN("pattern", STRING),
    [CT_KW_INT_OR_STRING] = CT_PLAIN("x-kubernetes-int-or-string", BOOL),
    [CT_KW_PRESERVE] = CT_PLAIN("x-kubernetes-preserve-unknown-fields", BOOL),
    [CT_KW_EMBEDDED] = CT_PLAIN("x-kubernetes-embedded-resource", BOOL),
    [CT_KW_ANY_OF] = CT_FIELD("anyOf", SCHEMA, CT_LIST_OF, NULL),
    [CT_KW_ALL_OF] = CT_FIELD("allOf", SCHEMA, CT_LIST_OF, NULL),
    [CT_KW_ONE_OF] = CT_FIELD("oneOf", SCHEMA, CT_LIST_OF, NULL),
    [CT_KW_NOT] = CT_PLAIN("not", SCHEMA),
    [CT_KW_NULLABLE] = CT_PLAIN("nullable", BOOL),
    [CT_KW_MINIMUM] = CT_PLAIN("minimum", NUMBER),
    [CT_KW_MAXIMUM] = CT_PLAIN("maximum", NUMBER),
    [CT_KW_MIN_LENGTH] = CT_PLAIN("minLength", INT64),
    [CT_KW_MAX_LENGTH] = CT_PLAIN("maxLength", INT64),
    [CT_KW_MIN_ITEMS] = CT_PLAIN("minItems", INT64),
    [CT_KW_MAX_ITEMS] = CT_PLAIN("maxItems", INT64),
    [CT_KW_MIN_PROPERTIES] = CT_PLAIN("minProperties", INT64),
    [CT_KW_MAX_PROPERTIES] = CT_PLAIN("maxProperties", INT64),
    [CT_KW_EXCLUSIVE_MINIMUM] = CT_PLAIN("exclusiveMinimum", BOOL),
    [CT_KW_EXCLUSIVE_MAXIMUM] = CT_PLAIN("exclusiveMaximum", BOOL),
    [CT_KW_MULTIPLE_OF] = CT_PLAIN("multipleOf", NUMBER),
    [CT_KW_UNIQUE_ITEMS] = CT_PLAIN("uniqueItems", BOOL),
    [CT_KW_TITLE] = CT_PLAIN("title", STRING),
    [CT_KW_EXAMPLE] = CT_PLAIN("example", ANY),
    [CT_KW_EXTERNAL_DOCS] = CT_STRUCT("externalDocs", external_docs),
    [CT_KW_ID] = CT_PLAIN("id", STRING),
    [CT_KW_SCHEMA] = CT_PLAIN("$schema", STRING),
    [CT_KW_REF] = CT_PLAIN("$ref", STRING),
    [CT_KW_DEFINITIONS] = CT_FIELD("definitions", SCHEMA, CT_MAP_OF, NULL),
    [CT_KW_PATTERN_PROPERTIES] = CT_FIELD("patternProperties", SCHEMA, CT_MAP_OF, NULL),
    [CT_KW_DEPENDENCIES] = CT_FIELD("dependencies", ANY, CT_MAP_OF, NULL),
    [CT_KW_ADDITIONAL_ITEMS] = CT_PLAIN("additionalItems", SCHEMA_OR_BOOL)};

/* Pointers in the server's struct: any value sets them. Numbers are pointers too. */
static const ct_keyword_set set_by_any_value =
    CT_KW(DEFAULT) | CT_KW(EXAMPLE) | CT_KW(EXTERNAL_DOCS) | CT_KW(ITEMS) | CT_KW(ADDITIONAL) |
    CT_KW(ADDITIONAL_ITEMS) | CT_KW(NOT) | CT_KW(REF) | CT_KW(PRESERVE) | CT_KW(LIST_TYPE) |
    CT_KW(MAP_TYPE);

static inline ct_keyword find(ct_str key) {
    /* Nine keys in ten. Literals compare without a call. */
    if (ct_str_is(key, "type"))
        return CT_KW_TYPE;
    if (ct_str_is(key, "description"))
        return CT_KW_DESCRIPTION;
    if (ct_str_is(key, "properties"))
        return CT_KW_PROPERTIES;
    ct_keyword keyword = CT_KW_ITEMS;
    while (keyword < CT_KW_UNKNOWN && !ct_str_equal(table[keyword].name, key))
        keyword++;
    return keyword;
}

ct_keyword ct_keyword_find(ct_str key) {
    return find(key);
}

const char *ct_keyword_name(ct_keyword keyword) {
    return table[keyword].name.ptr;
}

/* `checker` may be NULL. */
static void read_keywords(const ct_check *c, const ct_node *schema, ct_keywords *keywords,
                          ct_check *checker) {
    keywords->given = 0;
    const ct_node *entry = NULL;
    CT_EACH(entry, c, schema) {
        ct_keyword keyword = find(c->h->key(entry));
        if (keyword == CT_KW_UNKNOWN) {
            if (checker)
                ct_shape_unknown(checker, entry);
            continue;
        }
        ct_type type = c->h->type(entry);
        keywords->values[keyword] = entry;
        keywords->given |= (ct_keyword_set)(type != CT_NULL) << keyword;
        /* Two entries in three are a good `type` or `description`. */
        if (checker && !(keyword <= CT_KW_DESCRIPTION && type == CT_STRING))
            ct_shape_check(checker, entry, &table[keyword]);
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

static bool values_equal(const ct_check *c, ct_keyword keyword, const ct_node *a,
                         const ct_node *b) {
    const ct_field *field = &table[keyword];
    if (field->form != CT_FORM_SCHEMA && keyword != CT_KW_ITEMS && keyword != CT_KW_ADDITIONAL)
        return c->h->equal(a, b);
    if (field->plurality == CT_ONE)
        return ct_keywords_equal(c, a, b);
    const ct_node *member = NULL;
    CT_EACH(member, c, a) {
        const ct_node *twin = field->plurality == CT_LIST_OF ? c->h->at(b, member_index)
                                                             : c->h->get(b, c->h->key(member));
        if (!twin || !ct_keywords_equal(c, member, twin))
            return false;
    }
    return c->h->count(a) == c->h->count(b);
}

bool ct_keywords_equal(const ct_check *c, const ct_node *a, const ct_node *b) {
    if (c->h->type(a) != CT_MAP || c->h->type(b) != CT_MAP)
        return c->h->equal(a, b);
    ct_keywords ours;
    ct_keywords theirs;
    ct_keywords_read(c, a, &ours);
    ct_keywords_read(c, b, &theirs);
    ct_keyword_set ours_left = ours.given;
    ct_keyword_set theirs_left = theirs.given;
    for (;;) {
        ct_keyword keyword = ct_keywords_next(c, &ours, &ours_left, 0);
        if (keyword != ct_keywords_next(c, &theirs, &theirs_left, 0))
            return false;
        if (keyword == CT_KW_UNKNOWN)
            return true;
        if (!values_equal(c, keyword, ours.values[keyword], theirs.values[keyword]))
            return false;
    }
}
