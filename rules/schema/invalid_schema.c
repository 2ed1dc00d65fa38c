/* One schema node: the keywords that it may have, and what makes it structural. This runs for every
 * node, so each of the rarer checks runs only if the node has its keywords. */
#include "invalid.h"

static const ct_keyword_set unsupported = CT_KW(ID) | CT_KW(SCHEMA) | CT_KW(REF) |
                                          CT_KW(DEFINITIONS) | CT_KW(PATTERN_PROPERTIES) |
                                          CT_KW(DEPENDENCIES) | CT_KW(ADDITIONAL_ITEMS);

/* The keywords that declare a field. The server refuses them inside allOf, anyOf, oneOf and not. */
static const ct_keyword_set structural =
    CT_KW(TYPE) | CT_KW(DESCRIPTION) | CT_KW(TITLE) | CT_KW(DEFAULT) | CT_KW(NULLABLE) |
    CT_KW(ADDITIONAL) | CT_KW(PRESERVE) | CT_KW(EMBEDDED) | CT_KW(INT_OR_STRING) |
    CT_KW(LIST_TYPE) | CT_KW(LIST_KEYS) | CT_KW(MAP_TYPE) | CT_KW(VALIDATIONS);

static const char give_type[] =
    "add a `type`, or `x-kubernetes-preserve-unknown-fields: true` to accept any value";

static bool flag(const ct_check *c, const ct_keywords *k, ct_keyword keyword) {
    return c->h->is_true(ct_keywords_get(k, keyword));
}

static void check_support(ct_check *c, const ct_keywords *k) {
    ct_keyword_set left = unsupported;
    ct_keyword keyword = 0;
    while ((keyword = ct_keywords_next(c, k, &left, CT_KW(DEPENDENCIES))) != CT_KW_UNKNOWN)
        ct_check_value(c, k->values[keyword],
                       "remove it, and write out in place any schema that it stands for",
                       "`%s` is not supported in CRDs", c->h->keyword_name(keyword));
    if (flag(c, k, CT_KW_UNIQUE_ITEMS))
        ct_check_value(ct_giving_up(c, "the replacing of the whole list by server-side apply"),
                       k->values[CT_KW_UNIQUE_ITEMS], "use `x-kubernetes-list-type: set` instead",
                       "`uniqueItems` cannot be true");
    if (k->given & CT_KW(PRESERVE) && !flag(c, k, CT_KW_PRESERVE))
        ct_check_value(c, k->values[CT_KW_PRESERVE], "remove it",
                       "`x-kubernetes-preserve-unknown-fields` can only be true");
}

static void check_pattern(ct_check *c, const ct_node *pattern) {
    const char *error = c->h->regexp_error(c->run, ct_string(c, pattern));
    if (error)
        ct_check_value(c, pattern,
                       "write it in RE2's syntax, or state the rule in `x-kubernetes-validations`",
                       "`pattern` does not compile: %s", ct_about(c, pattern, error));
}

/* Inside a junctor, the server's check overlooks `additionalProperties: false`. */
static ct_keyword_set unseen_in_junctor(const ct_check *c, const ct_keywords *k) {
    const ct_node *additional = ct_keywords_get(k, CT_KW_ADDITIONAL);
    return c->h->type(additional) == CT_BOOL && !c->h->is_true(additional) ? CT_KW(ADDITIONAL) : 0;
}

static bool is_only_type(const ct_check *c, const ct_node *schema, const char *type) {
    ct_keywords k;
    ct_keywords_read(c, schema, &k);
    return ct_str_is(ct_get_string(c, schema, "type"), type) &&
           ct_keywords_beyond(c, &k, CT_KW(TYPE) | unseen_in_junctor(c, &k), CT_KW(PROPERTIES)) ==
               CT_KW_UNKNOWN;
}

/* `anyOf: [{type: integer}, {type: string}]`, directly under a field or under its first `allOf`. */
static bool is_int_or_string_choice(const ct_check *c) {
    const ct_schema *holder = c->schema->parent;
    if (holder->in_junctor &&
        (holder->parent->in_junctor ||
         c->h->at(ct_get(c, holder->parent->node, "allOf"), 0) != holder->node))
        return false;
    const ct_node *choices = ct_get(c, holder->node, "anyOf");
    const ct_node *first = c->h->at(choices, 0);
    const ct_node *second = c->h->at(choices, 1);
    return c->h->count(choices) == 2 && (c->schema->node == first || c->schema->node == second) &&
           is_only_type(c, first, "integer") && is_only_type(c, second, "string");
}

static void check_in_junctor(ct_check *c, const ct_keywords *k) {
    static const char advice[] =
        "state it on the field itself, outside allOf, anyOf, oneOf and not";
    if (k->given & CT_KW(TYPE) && is_int_or_string_choice(c))
        return;
    ct_keyword_set left = structural & ~unseen_in_junctor(c, k);
    ct_keyword keyword = 0;
    while ((keyword = ct_keywords_next(c, k, &left, 0)) != CT_KW_UNKNOWN)
        ct_check_relation(c, k->values[keyword], advice,
                          "`%s` cannot be used inside allOf, anyOf, oneOf or not",
                          c->h->keyword_name(keyword));
    const ct_node *metadata = c->h->get(ct_keywords_get(k, CT_KW_PROPERTIES), CT_STR("metadata"));
    if (metadata)
        ct_check_value(c, metadata, advice,
                       "a field named `metadata` cannot be used inside allOf, anyOf, oneOf or not");
}

/* The tests are spelled out because literals compare without a call. */
static inline bool is_known_type(ct_str type) {
    return ct_str_is(type, "string") || ct_str_is(type, "object") || ct_str_is(type, "array") ||
           ct_str_is(type, "number") || ct_str_is(type, "boolean") || ct_str_is(type, "integer");
}

/* Gives the type. */
static ct_str check_type(ct_check *c, const ct_keywords *k) {
    const ct_node *node = ct_keywords_get(k, CT_KW_TYPE);
    ct_str type = c->h->text(node);
    if (is_known_type(type))
        return type;
    if (node && type.len)
        ct_check_choice(c, node,
                        CT_CHOICES("string", "integer", "number", "boolean", "object", "array"));
    else if (!flag(c, k, CT_KW_INT_OR_STRING) && !flag(c, k, CT_KW_PRESERVE))
        ct_check_relation(c, c->schema->node, give_type, "`type` is missing");
    return node ? type : CT_STR("");
}

static void check_fields(ct_check *c, const ct_keywords *k) {
    const ct_node *properties = k->values[CT_KW_PROPERTIES];
    const ct_node *additional = ct_keywords_get(k, CT_KW_ADDITIONAL);
    if (additional && !c->h->is_true(additional) && c->h->count(properties))
        ct_check_relation(ct_giving_up(c, "every field that `properties` does not declare"),
                          additional,
                          "remove `additionalProperties`: the server drops unknown fields anyway",
                          "`properties` and `additionalProperties` exclude each other");
    if (c->schema->in_junctor)
        return;
    /* The host makes no schema node of a null field, and the server reads them as empty schemas. */
    const ct_node *property = NULL;
    CT_EACH(property, c, properties) {
        if (c->h->type(property) == CT_NULL)
            ct_check_relation(c, property, give_type, "the field `%s` has no schema",
                              ct_quote(c, c->h->key(property)).text);
    }
}

static void check_extensions(ct_check *c, const ct_keywords *k, ct_str type) {
    if (k->given & CT_KW(MAP_TYPE)) {
        ct_check_choice(c, k->values[CT_KW_MAP_TYPE], CT_CHOICES("atomic", "granular"));
        if (!ct_str_is(type, "object"))
            ct_check_relation(c, k->values[CT_KW_MAP_TYPE], "remove it, or correct the type",
                              "`x-kubernetes-map-type` needs `type: object`");
    }
    if (k->given & (CT_KW(LIST_TYPE) | CT_KW(LIST_KEYS)))
        ct_invalid_list(c, k);
    if (k->given & CT_KW(INT_OR_STRING) && flag(c, k, CT_KW_INT_OR_STRING) &&
        (flag(c, k, CT_KW_PRESERVE) || flag(c, k, CT_KW_EMBEDDED)))
        ct_check_relation(
            ct_giving_up(c, "the values that it allows"), k->values[CT_KW_INT_OR_STRING],
            "remove one of the two", "`x-kubernetes-int-or-string` excludes `%s`",
            c->h->keyword_name(flag(c, k, CT_KW_PRESERVE) ? CT_KW_PRESERVE : CT_KW_EMBEDDED));
    if (k->given & CT_KW(EMBEDDED) && flag(c, k, CT_KW_EMBEDDED))
        ct_invalid_embedded(c, k);
    if (k->given & CT_KW(VALIDATIONS))
        ct_invalid_cel_rules(c, k->values[CT_KW_VALIDATIONS]);
}

/* Whether the node has only a type, a description and the schemas of its fields or items, all in
 * their right forms. Most nodes do, and the model tells that without a look at their entries. */
static bool is_plain(const ct_check *c) {
    const ct_schema *schema = c->schema;
    ct_keyword_set others = schema->keywords & ~(CT_KW(TYPE) | CT_KW(DESCRIPTION));
    if (others & ~(CT_KW(PROPERTIES) | CT_KW(ITEMS)) || !schema->parent || schema->in_junctor ||
        (schema->keywords & CT_KW(DESCRIPTION) &&
         c->h->type(schema->docs[CT_DESCRIPTION]) != CT_STRING))
        return false;
    ct_str type = c->h->text(schema->type);
    if (!others)
        return is_known_type(type) && !ct_str_is(type, "array");
    if (others == CT_KW(ITEMS)) /* the schemas of a list have no key, and one alone has `items` */
        return ct_str_is(type, "array") && schema->first_child &&
               c->h->key(schema->first_child->node).len;
    size_t children = 0;
    for (const ct_schema *child = schema->first_child; child; child = child->next_sibling)
        children++;
    return others == CT_KW(PROPERTIES) && ct_str_is(type, "object") && children &&
           children == c->h->count(schema->properties);
}

void ct_invalid_schema(ct_check *c) {
    if (is_plain(c))
        return;
    ct_keywords k;
    ct_keywords_check(c, c->schema->node, &k);
    if (k.given & (unsupported | CT_KW(UNIQUE_ITEMS) | CT_KW(PRESERVE)))
        check_support(c, &k);
    const ct_node *items = ct_keywords_get(&k, CT_KW_ITEMS);
    ct_type items_type = items ? c->h->type(items) : CT_NULL;
    bool is_tuple = items_type == CT_SEQ && c->h->count(items);
    if (is_tuple)
        ct_check_value(c, items, "give one schema for all items", "`items` cannot be a list");
    if (k.given & CT_KW(PROPERTIES))
        check_fields(c, &k);
    if (k.given & CT_KW(PATTERN))
        check_pattern(c, k.values[CT_KW_PATTERN]);
    if (c->schema->in_junctor) {
        check_in_junctor(c, &k);
        return;
    }
    ct_str type = check_type(c, &k);
    if (items_type != CT_MAP && !is_tuple && ct_str_is(type, "array"))
        ct_check_relation(ct_because(c, "items"), c->schema->node,
                          "add `items`, with the schema of an item", "an array needs `items`");
    if (k.given & CT_KW(DEFAULT))
        ct_invalid_default(c, &k);
    check_extensions(c, &k, type);
    if (!c->schema->parent)
        ct_invalid_root(c, &k);
}
