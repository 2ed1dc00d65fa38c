#include "crd/keyword.h"

#include "manifest/emit.h"

int ct_keyword_look_up(const ct_node *entry) {
#define KEYWORD(name, keyword)                                                                     \
    if (entry->key_len == sizeof(name) - 1 && !memcmp(entry->key, name, sizeof(name) - 1))         \
    return keyword

    KEYWORD("items", CT_KEY_ITEMS);
    KEYWORD("default", CT_KEY_DEFAULT);
    KEYWORD("additionalProperties", CT_KEY_ADDITIONAL);
    KEYWORD("x-kubernetes-validations", CT_KEY_VALIDATIONS);
    KEYWORD("title", CT_TITLE);
    KEYWORD("example", CT_EXAMPLE);
    KEYWORD("externalDocs", CT_EXTERNAL_DOCS);
    KEYWORD("not", CT_KEY_NOT);
    KEYWORD("allOf", CT_KEY_JUNCTORS);
    KEYWORD("anyOf", CT_KEY_JUNCTORS);
    KEYWORD("oneOf", CT_KEY_JUNCTORS);
    KEYWORD("patternProperties", CT_KEY_LEGACY_MAP);
    KEYWORD("definitions", CT_KEY_LEGACY_MAP);
    KEYWORD("dependencies", CT_KEY_LEGACY_MAP);
    KEYWORD("additionalItems", CT_KEY_LEGACY_ONE);
#undef KEYWORD
    return CT_KEY_OTHER;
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

typedef bool same_value(const ct_node *a, const ct_node *b);

static bool maps_equal(const ct_node *a, const ct_node *b, ct_omitted *omitted, same_value *same) {
    size_t unmatched = 0;
    const ct_node *entry = NULL;
    CT_EACH(entry, b) {
        unmatched += !omitted || !omitted(entry);
    }
    CT_EACH(entry, a) {
        if (omitted && omitted(entry))
            continue;
        const ct_node *twin = ct_node_get(b, ct_node_key(entry));
        if (!twin || !same(entry, twin))
            return false;
        unmatched--;
    }
    return unmatched == 0;
}

bool ct_stored_lists_equal(const ct_node *a, const ct_node *b, ct_omitted *omitted) {
    bool equal = ct_node_count(a) == ct_node_count(b);
    for (size_t i = 0; equal && i < ct_node_count(a); i++)
        equal = maps_equal(a->kids[i], b->kids[i], omitted, ct_node_equal);
    return equal;
}

static bool entry_is_omitted(const ct_node *entry) {
    return ct_keyword_is_omitted(ct_keyword_of(entry), entry);
}

static bool entries_equal(const ct_node *a, const ct_node *b) {
    int keyword = ct_keyword_of(a);
    if (a->type != b->type || a->type < CT_SEQ)
        return ct_node_equal(a, b);
    if (keyword == CT_KEY_VALIDATIONS)
        return ct_stored_lists_equal(a, b, ct_rule_entry_is_omitted);
    if (keyword < CT_KEY_PROPERTIES || keyword > CT_KEY_LEGACY_ONE)
        return ct_node_equal(a, b);
    if (a->type == CT_MAP && (keyword == CT_KEY_PROPERTIES || keyword == CT_KEY_LEGACY_MAP))
        return maps_equal(a, b, NULL, ct_stored_schemas_equal);
    if (a->type == CT_MAP)
        return ct_stored_schemas_equal(a, b);
    bool equal = a->len == b->len;
    for (size_t i = 0; equal && i < a->len; i++)
        equal = ct_stored_schemas_equal(a->kids[i], b->kids[i]);
    return equal;
}

bool ct_stored_schemas_equal(const ct_node *a, const ct_node *b) {
    if (ct_node_type(a) != CT_MAP || ct_node_type(b) != CT_MAP)
        return ct_node_equal(a, b);
    return maps_equal(a, b, entry_is_omitted, entries_equal);
}
