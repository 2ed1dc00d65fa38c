/* The keywords of a schema node that the model treats apart, and how the server stores them. */
#ifndef CT_CRD_KEYWORD_H
#define CT_CRD_KEYWORD_H

#include "manifest/node.h"

/* The first four are CT_DESCRIPTION, CT_TITLE, CT_EXAMPLE and CT_EXTERNAL_DOCS. */
typedef enum ct_keyword {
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
} ct_keyword;

/* The less common ones, for ct_keyword_of(). */
int ct_keyword_look_up(const ct_node *entry);

static inline int ct_keyword_of(const ct_node *entry) {
    /* Three keywords make up most of any schema. */
    ct_str key = {entry->key, entry->key_len};
    if (ct_str_is(key, "type"))
        return CT_KEY_OTHER;
    if (ct_str_is(key, "description"))
        return CT_DESCRIPTION;
    return ct_str_is(key, "properties") ? CT_KEY_PROPERTIES : ct_keyword_look_up(entry);
}

/* Whether the server leaves this entry of a schema node out of what it stores. */
bool ct_keyword_is_omitted(int keyword, const ct_node *entry);
/* The same for an entry of a CEL rule. */
bool ct_rule_entry_is_omitted(const ct_node *entry);
/* Whether the server stores the same for two schemas. */
bool ct_stored_schemas_equal(const ct_node *a, const ct_node *b);

typedef bool ct_omitted(const ct_node *entry);
/* For a flat map: the bytes of JSON that go with its omitted entries. */
int64_t ct_omitted_bytes(const ct_node *map, ct_omitted *omitted);
/* For two lists of flat maps: whether they are equal without their omitted entries. */
bool ct_stored_lists_equal(const ct_node *a, const ct_node *b, ct_omitted *omitted);

#endif
