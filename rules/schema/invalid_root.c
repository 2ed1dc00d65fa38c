/* Schemas of whole resources: the root, and what x-kubernetes-embedded-resource marks. */
#include "invalid.h"

/* The server validates /status with the schema of that field alone, so the root may have nothing
 * that would be lost that way. */
static const ct_keyword_set refused_with_status =
    CT_KW(ALL_OF) | CT_KW(ANY_OF) | CT_KW(ONE_OF) | CT_KW(NOT) | CT_KW(ENUM) | CT_KW(DEFAULT) |
    CT_KW(MIN_PROPERTIES) | CT_KW(MAX_PROPERTIES) | CT_KW(DEFINITIONS) | CT_KW(PATTERN_PROPERTIES) |
    CT_KW(EMBEDDED) | CT_KW(INT_OR_STRING) | CT_KW(LIST_KEYS) | CT_KW(MAP_TYPE);

bool ct_invalid_is_resource_meta(const ct_check *c, const ct_schema *schema) {
    return schema->link == CT_LINK_PROPERTY &&
           (ct_str_is(schema->name, "metadata") || ct_str_is(schema->name, "kind") ||
            ct_str_is(schema->name, "apiVersion")) &&
           (!schema->parent->parent ||
            ct_get_flag(c, schema->parent->node, "x-kubernetes-embedded-resource"));
}

static void check_meta_type(ct_check *c, const ct_node *properties, const char *name,
                            const char *type) {
    const ct_node *field = ct_get(c, properties, name);
    if (field && !ct_str_is(ct_get_string(c, field, "type"), type))
        ct_check_relation(ct_because(c, "resource"), field,
                          "correct its type, or leave the field out: it is implied",
                          "the `%s` of a resource must have `type: %s`", name, type);
}

static void check_resource(ct_check *c, const ct_keywords *k) {
    const ct_node *properties = ct_keywords_get(k, CT_KW_PROPERTIES);
    check_meta_type(c, properties, "apiVersion", "string");
    check_meta_type(c, properties, "kind", "string");
    check_meta_type(c, properties, "metadata", "object");
    if (k->given & CT_KW(ADDITIONAL))
        ct_check_relation(
            ct_giving_up(c, "the validation of other fields"), k->values[CT_KW_ADDITIONAL],
            "remove it; `x-kubernetes-preserve-unknown-fields: true` keeps other fields",
            "a resource cannot have `additionalProperties`");
}

void ct_invalid_embedded(ct_check *c, const ct_keywords *k) {
    const ct_node *mark = k->values[CT_KW_EMBEDDED];
    if (c->schema->parent)
        check_resource(c, k);
    if (!ct_str_is(ct_string(c, ct_keywords_get(k, CT_KW_TYPE)), "object"))
        ct_check_relation(ct_because(c, "type"), mark, "set `type: object`",
                          "an embedded resource must be an object");
    if (!c->h->count(ct_keywords_get(k, CT_KW_PROPERTIES)) && !(k->given & CT_KW(PRESERVE)))
        ct_check_relation(ct_because(c, "properties"), mark,
                          "add `properties` or `x-kubernetes-preserve-unknown-fields: true`",
                          "an embedded resource has no fields");
    for (const ct_schema *schema = c->schema; schema; schema = schema->parent)
        if (ct_invalid_is_resource_meta(c, schema))
            ct_check_relation(ct_giving_up(c, "its validation as a resource"), mark,
                              "remove `x-kubernetes-embedded-resource`",
                              "a resource cannot be embedded in another's `%s`",
                              ct_quote(c, schema->name).text);
}

static void check_root_metadata(ct_check *c, const ct_node *metadata) {
    static const char advice[] = "leave `metadata` as `type: object`, which the server fills in";
    ct_keywords k;
    ct_keywords_read(c, metadata, &k);
    ct_keyword extra =
        ct_keywords_beyond(c, &k, CT_KW(TYPE) | CT_KW(PROPERTIES) | CT_KW(DEFAULT), 0);
    if (extra != CT_KW_UNKNOWN)
        ct_check_value(c, k.values[extra], advice, "`metadata` cannot have `%s`",
                       c->h->keyword_name(extra));
    const ct_node *properties = ct_keywords_get(&k, CT_KW_PROPERTIES);
    const ct_node *field = NULL;
    CT_EACH(field, c, properties) {
        if (!ct_str_among(c->h->key(field), CT_CHOICES("name", "generateName")))
            ct_check_value(c, field, advice,
                           "`metadata` can constrain `name` and `generateName`, but not `%s`",
                           ct_quote(c, c->h->key(field)).text);
    }
}

static void check_junctors(ct_check *c, const ct_node *holder, const ct_node *schema);

/* All that `constraint`, which is inside a junctor, speaks of must be in `schema`. */
static void check_declared(ct_check *c, const ct_node *constraint, const ct_node *schema) {
    static const char advice[] = "declare it outside the junctor too";
    check_junctors(c, constraint, schema);
    const ct_node *items = ct_get(c, constraint, "items");
    const ct_node *declared = ct_get(c, schema, "items");
    if (c->h->type(items) == CT_MAP && c->h->type(declared) == CT_MAP)
        check_declared(c, items, declared);
    else if (c->h->type(items) == CT_MAP)
        ct_check_relation(c, items, advice, "a junctor constrains `items` that are not declared");
    const ct_node *properties = ct_get(c, constraint, "properties");
    const ct_node *field = NULL;
    CT_EACH(field, c, properties) {
        declared = c->h->get(ct_get(c, schema, "properties"), c->h->key(field));
        if (declared)
            check_declared(c, field, declared);
        else
            ct_check_relation(c, field, advice, "a junctor constrains `%s`, which is not declared",
                              ct_quote(c, c->h->key(field)).text);
    }
}

static void check_junctors(ct_check *c, const ct_node *holder, const ct_node *schema) {
    static const char *const lists[] = {"allOf", "anyOf", "oneOf", NULL};
    for (const char *const *name = lists; *name; name++) {
        const ct_node *list = ct_get(c, holder, *name);
        const ct_node *constraint = NULL;
        CT_EACH(constraint, c, list) {
            check_declared(c, constraint, schema);
        }
    }
    const ct_node *negated = ct_get(c, holder, "not");
    if (negated)
        check_declared(c, negated, schema);
}

void ct_invalid_root(ct_check *c, const ct_keywords *k) {
    const ct_node *type = ct_keywords_get(k, CT_KW_TYPE);
    if (ct_string(c, type).len && !ct_str_is(c->h->text(type), "object"))
        ct_check_value(c, type, "set `type: object`", "the type must be `object`");
    const ct_node *nullable = ct_keywords_get(k, CT_KW_NULLABLE);
    if (c->h->is_true(nullable))
        ct_check_value(c, nullable, "remove it", "`nullable` cannot be true");
    check_resource(c, k);
    check_root_metadata(c, ct_get(c, ct_keywords_get(k, CT_KW_PROPERTIES), "metadata"));
    /* The server asks this of the root's junctors only. */
    check_junctors(c, c->schema->node, c->schema->node);

    if (!ct_get(c, ct_get(c, c->version->node, "subresources"), "status"))
        return;
    ct_keyword_set left = refused_with_status;
    ct_keyword keyword = 0;
    while ((keyword = ct_keywords_next(c, k, &left, refused_with_status)) != CT_KW_UNKNOWN)
        ct_check_relation(c, k->values[keyword],
                          "move it down to `spec`, or use `x-kubernetes-validations`",
                          "`%s` cannot be used together with the status subresource",
                          c->h->keyword_name(keyword));
}
