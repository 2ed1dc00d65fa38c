/* The keywords of a schema node: their names, their roles in the model, and how they are stored. */
#ifndef CT_SCHEMA_KEYWORD_H
#define CT_SCHEMA_KEYWORD_H

#include "manifest/node.h"

/* By ct_keyword, from "" for CT_KW_UNKNOWN. It ends with NULL. */
extern const char *const ct_keyword_names[];
/* The slow part of ct_keyword_find(). */
ct_keyword ct_keyword_look_up(ct_str key);

static inline ct_keyword ct_keyword_find(const ct_node *entry) {
    if (!entry)
        return CT_KW_UNKNOWN;
    /* Three keywords make up most of any schema. */
    ct_str key = {entry->key, entry->key_len};
    if (ct_str_is(key, "type"))
        return CT_KW_TYPE;
    if (ct_str_is(key, "description"))
        return CT_KW_DESCRIPTION;
    return ct_str_is(key, "properties") ? CT_KW_PROPERTIES : ct_keyword_look_up(key);
}

/* The entry of a schema node for that keyword, or NULL. */
const ct_node *ct_keyword_get(const ct_node *schema, ct_keyword keyword);
#define CT_KEYWORD(schema, name) ct_keyword_get(schema, CT_KW_##name)

/* The same for a node of the model, which knows without a search what it lacks. */
static inline const ct_node *ct_keyword_in(const ct_schema *schema, ct_keyword keyword) {
    if (keyword == CT_KW_TYPE)
        return schema->type;
    return schema->keywords >> keyword & 1 ? ct_keyword_get(schema->node, keyword) : NULL;
}
#define CT_KEYWORD_IN(schema, name) ct_keyword_in(schema, CT_KW_##name)

/* A keyword's role. The first four are CT_DESCRIPTION, CT_TITLE, CT_EXAMPLE, CT_EXTERNAL_DOCS. */
enum {
    CT_KEY_PROPERTIES = CT_DOC_KEYWORDS,
    CT_KEY_ITEMS,
    CT_KEY_ADDITIONAL,
    CT_KEY_NOT,
    CT_KEY_JUNCTORS,   /* allOf, anyOf, oneOf */
    CT_KEY_LEGACY_MAP, /* patternProperties, definitions, dependencies */
    CT_KEY_LEGACY_ONE, /* additionalItems */
    CT_KEY_DEFAULT,
    CT_KEY_VALIDATIONS,
    CT_KEY_OTHER
};

extern const uint8_t ct_keyword_roles[]; /* by ct_keyword */

/* The role of an entry of a schema node. */
static inline int ct_keyword_of(const ct_node *entry) {
    return ct_keyword_roles[ct_keyword_find(entry)];
}

/* Whether the server leaves this entry of a schema node out of what it stores. */
bool ct_keyword_is_omitted(int keyword, const ct_node *entry);
/* The same for an entry of a CEL rule. */
bool ct_rule_entry_is_omitted(const ct_node *entry);
static inline int64_t ct_rule_text_bytes(const ct_node *rule) {
    return (int64_t)(ct_node_text(CT_GET(rule, "rule")).len +
                     ct_node_text(CT_GET(rule, "messageExpression")).len);
}

typedef bool ct_omitted(const ct_node *entry);
/* For a flat map: the bytes of JSON that go with its omitted entries. */
int64_t ct_omitted_bytes(const ct_node *map, ct_omitted *omitted);

/* Whether it is a `description` or a `title` that holds a map or a list. That is no documentation,
 * but a mistake, or a field of that name in a template. */
static inline bool ct_keyword_lacks_text(const ct_node *entry) {
    return entry->type >= CT_SEQ && ct_keyword_of(entry) <= CT_TITLE;
}

#endif
