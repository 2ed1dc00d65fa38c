#include "schema/keyword.h"

#include "manifest/emit.h"

/* Each keyword, its name and its role. They are tried in this order, the most frequent first. */
#define KEYWORDS(X)                                                                                \
    X(CT_KW_TYPE, "type", CT_KEY_OTHER)                                                            \
    X(CT_KW_DESCRIPTION, "description", CT_DESCRIPTION)                                            \
    X(CT_KW_PROPERTIES, "properties", CT_KEY_PROPERTIES)                                           \
    X(CT_KW_ITEMS, "items", CT_KEY_ITEMS)                                                          \
    X(CT_KW_ENUM, "enum", CT_KEY_OTHER)                                                            \
    X(CT_KW_REQUIRED, "required", CT_KEY_OTHER)                                                    \
    X(CT_KW_DEFAULT, "default", CT_KEY_DEFAULT)                                                    \
    X(CT_KW_ADDITIONAL, "additionalProperties", CT_KEY_ADDITIONAL)                                 \
    X(CT_KW_MAP_TYPE, "x-kubernetes-map-type", CT_KEY_OTHER)                                       \
    X(CT_KW_LIST_TYPE, "x-kubernetes-list-type", CT_KEY_OTHER)                                     \
    X(CT_KW_FORMAT, "format", CT_KEY_OTHER)                                                        \
    X(CT_KW_VALIDATIONS, "x-kubernetes-validations", CT_KEY_VALIDATIONS)                           \
    X(CT_KW_LIST_KEYS, "x-kubernetes-list-map-keys", CT_KEY_OTHER)                                 \
    X(CT_KW_PATTERN, "pattern", CT_KEY_OTHER)                                                      \
    X(CT_KW_INT_OR_STRING, "x-kubernetes-int-or-string", CT_KEY_OTHER)                             \
    X(CT_KW_PRESERVE, "x-kubernetes-preserve-unknown-fields", CT_KEY_OTHER)                        \
    X(CT_KW_EMBEDDED, "x-kubernetes-embedded-resource", CT_KEY_OTHER)                              \
    X(CT_KW_ANY_OF, "anyOf", CT_KEY_JUNCTORS)                                                      \
    X(CT_KW_ALL_OF, "allOf", CT_KEY_JUNCTORS)                                                      \
    X(CT_KW_ONE_OF, "oneOf", CT_KEY_JUNCTORS)                                                      \
    X(CT_KW_NOT, "not", CT_KEY_NOT)                                                                \
    X(CT_KW_NULLABLE, "nullable", CT_KEY_OTHER)                                                    \
    X(CT_KW_MINIMUM, "minimum", CT_KEY_OTHER)                                                      \
    X(CT_KW_MAXIMUM, "maximum", CT_KEY_OTHER)                                                      \
    X(CT_KW_MIN_LENGTH, "minLength", CT_KEY_OTHER)                                                 \
    X(CT_KW_MAX_LENGTH, "maxLength", CT_KEY_OTHER)                                                 \
    X(CT_KW_MIN_ITEMS, "minItems", CT_KEY_OTHER)                                                   \
    X(CT_KW_MAX_ITEMS, "maxItems", CT_KEY_OTHER)                                                   \
    X(CT_KW_MIN_PROPERTIES, "minProperties", CT_KEY_OTHER)                                         \
    X(CT_KW_MAX_PROPERTIES, "maxProperties", CT_KEY_OTHER)                                         \
    X(CT_KW_EXCLUSIVE_MINIMUM, "exclusiveMinimum", CT_KEY_OTHER)                                   \
    X(CT_KW_EXCLUSIVE_MAXIMUM, "exclusiveMaximum", CT_KEY_OTHER)                                   \
    X(CT_KW_MULTIPLE_OF, "multipleOf", CT_KEY_OTHER)                                               \
    X(CT_KW_UNIQUE_ITEMS, "uniqueItems", CT_KEY_OTHER)                                             \
    X(CT_KW_TITLE, "title", CT_TITLE)                                                              \
    X(CT_KW_EXAMPLE, "example", CT_EXAMPLE)                                                        \
    X(CT_KW_EXTERNAL_DOCS, "externalDocs", CT_EXTERNAL_DOCS)                                       \
    X(CT_KW_ID, "id", CT_KEY_OTHER)                                                                \
    X(CT_KW_SCHEMA, "$schema", CT_KEY_OTHER)                                                       \
    X(CT_KW_REF, "$ref", CT_KEY_OTHER)                                                             \
    X(CT_KW_DEFINITIONS, "definitions", CT_KEY_LEGACY_MAP)                                         \
    X(CT_KW_PATTERN_PROPERTIES, "patternProperties", CT_KEY_LEGACY_MAP)                            \
    X(CT_KW_DEPENDENCIES, "dependencies", CT_KEY_LEGACY_MAP)                                       \
    X(CT_KW_ADDITIONAL_ITEMS, "additionalItems", CT_KEY_LEGACY_ONE)

#define NAME(keyword, name, role) [keyword] = (name),
const char *const ct_keyword_names[] = {[CT_KW_UNKNOWN] = "", KEYWORDS(NAME) NULL};
#undef NAME

const ct_node *ct_keyword_get(const ct_node *schema, ct_keyword keyword) {
#define KEY(keyword, name, role) [keyword] = {name, sizeof(name) - 1},
    static const ct_str keys[] = {KEYWORDS(KEY)};
#undef KEY
    return ct_node_get(schema, keys[keyword]);
}

#define ROLE(keyword, name, role) [keyword] = (role),
const uint8_t ct_keyword_roles[] = {[CT_KW_UNKNOWN] = CT_KEY_OTHER, KEYWORDS(ROLE)};
#undef ROLE

ct_keyword ct_keyword_look_up(ct_str key) {
#define TRY(keyword, name, role)                                                                   \
    if (key.len == sizeof(name) - 1 && !memcmp(key.ptr, name, sizeof(name) - 1))                   \
        return keyword;
    KEYWORDS(TRY)
#undef TRY
    return CT_KW_UNKNOWN;
}

bool ct_keyword_is_omitted(int keyword, const ct_node *entry) {
    /* These are pointers in Go, so even an empty value is there. */
    const unsigned pointers = 1U << CT_KEY_DEFAULT | 1U << CT_EXAMPLE | 1U << CT_EXTERNAL_DOCS |
                              1U << CT_KEY_ITEMS | 1U << CT_KEY_ADDITIONAL | 1U << CT_KEY_NOT |
                              1U << CT_KEY_LEGACY_ONE;
    return pointers >> keyword & 1 ? entry->type == CT_NULL : ct_node_is_empty(entry);
}

bool ct_rule_entry_is_omitted(const ct_node *entry) {
    return ct_node_is_empty(entry) &&
           (entry->type == CT_NULL || !ct_str_is(ct_node_key(entry), "optionalOldSelf"));
}

int64_t ct_omitted_bytes(const ct_node *map, ct_omitted *omitted) {
    int64_t bytes = 0;
    size_t gone = 0;
    for (size_t i = 0; ct_node_type(map) == CT_MAP && i < map->len; i++) {
        if (omitted(map->kids[i])) {
            bytes += ct_json_entry_bytes(map->kids[i]) + 1;
            gone++;
        }
    }
    return bytes - (gone && gone == map->len);
}
