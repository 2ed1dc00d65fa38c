#include "crd/skeleton.h"

#include "base/table.h"

typedef CT_VEC(ct_node *) entries;

/* The keywords of a new node, in the alphabetical order in which generators write them. */
enum {
    ADDITIONAL,
    DEFAULT,
    ITEMS,
    NULLABLE,
    PROPERTIES,
    REQUIRED,
    TYPE,
    EMBEDDED,
    INT_OR_STRING,
    LIST_KEYS,
    LIST_TYPE,
    MAP_TYPE,
    PRESERVE,
    KEYWORDS
};

static ct_node *new_node(ct_arena *arena, ct_type type, ct_str key) {
    ct_node *node = CT_NEW(arena, ct_node);
    *node = (ct_node){.type = (uint8_t)type, .key = key.ptr, .key_len = (uint32_t)key.len};
    return node;
}

static ct_node *new_scalar(ct_arena *arena, ct_type type, ct_str key, const char *text) {
    ct_node *node = new_node(arena, type, key);
    node->text = text;
    node->len = (uint32_t)strlen(text);
    return node;
}

/* A map or a list like `original` and under its key, which holds `kids`. */
static const ct_node *new_collection(ct_arena *arena, const ct_node *original, entries kids) {
    ct_node *node = new_node(arena, original->type, (ct_str){original->key, original->key_len});
    node->kids = kids.at;
    node->len = (uint32_t)kids.len;
    ct_node_index(node, arena);
    return node;
}

static const ct_node *new_schema(ct_arena *arena, const ct_node *original,
                                 const ct_node *const keywords[KEYWORDS]) {
    entries kids = {0};
    for (size_t i = 0; i < KEYWORDS; i++)
        if (keywords[i])
            CT_PUSH(arena, kids, ct_node_mutable(keywords[i]));
    return new_collection(arena, original, kids);
}

const ct_node *ct_preserve_unknown_fields(ct_arena *arena) {
    return new_scalar(arena, CT_BOOL, CT_STR("x-kubernetes-preserve-unknown-fields"), "true");
}

/* The server reads null as absent. */
static const ct_node *if_given(const ct_node *value) {
    return ct_node_type(value) == CT_NULL ? NULL : value;
}

/* These two drop a value only if it is known to be the default. Any other stays, so that a value
 * that Helm has yet to fill in makes the plan refuse the edit and is not lost in silence. */
static const ct_node *unless_false(const ct_node *value) {
    return ct_node_type(value) == CT_BOOL && !ct_node_is_true(value) ? NULL : if_given(value);
}

static const ct_node *unless_text(const ct_node *value, const char *usual) {
    return ct_str_is(ct_node_string(value), usual) ? NULL : if_given(value);
}

const ct_node *ct_open_schema_of(ct_arena *arena, const ct_node *schema) {
    const ct_node *keywords[KEYWORDS] = {
        [DEFAULT] = if_given(CT_GET(schema, "default")),
        [NULLABLE] = unless_false(CT_GET(schema, "nullable")),
        [TYPE] = new_scalar(arena, CT_STRING, CT_STR("type"), "object"),
        [MAP_TYPE] = if_given(CT_GET(schema, "x-kubernetes-map-type")),
        [PRESERVE] = ct_preserve_unknown_fields(arena)};
    return new_schema(arena, schema, keywords);
}

static const ct_node *skeleton(ct_arena *arena, const ct_node *schema, bool is_needed,
                               const ct_node *list_keys);

static const ct_node *properties_of(ct_arena *arena, const ct_node *properties,
                                    const ct_table *keys) {
    if (ct_node_type(properties) != CT_MAP)
        return NULL;
    entries kept = {0};
    const ct_node *field = NULL;
    CT_EACH(field, properties) {
        bool is_key = ct_table_get(keys, ct_node_key(field)) != NULL;
        const ct_node *rest = skeleton(arena, field, is_key, NULL);
        if (rest)
            CT_PUSH(arena, kept, ct_node_mutable(rest));
    }
    return kept.len ? new_collection(arena, properties, kept) : NULL;
}

/* The server wants each key of a map list to be required or to have a default. */
static const ct_node *required_keys(ct_arena *arena, const ct_node *required,
                                    const ct_table *keys) {
    entries kept = {0};
    const ct_node *name = NULL;
    CT_EACH(name, required) {
        if (ct_table_get(keys, ct_node_string(name)))
            CT_PUSH(arena, kept, ct_node_mutable(name));
    }
    return kept.len ? new_collection(arena, required, kept) : NULL;
}

static void keep_fields(ct_arena *arena, const ct_node *schema, const ct_node *list_keys,
                        const ct_node *keywords[KEYWORDS]) {
    ct_table keys = {0};
    for (size_t i = 0; list_keys && i < ct_node_count(list_keys); i++)
        *ct_table_put(&keys, arena, ct_node_string(list_keys->kids[i])) = list_keys->kids[i];
    keywords[PROPERTIES] = properties_of(arena, CT_GET(schema, "properties"), &keys);
    if (keys.len)
        keywords[REQUIRED] = required_keys(arena, CT_GET(schema, "required"), &keys);
    keywords[ADDITIONAL] = skeleton(arena, CT_GET(schema, "additionalProperties"), false, NULL);
}

static bool has_any(const ct_node *const keywords[KEYWORDS]) {
    for (size_t i = 0; i < KEYWORDS; i++)
        if (keywords[i])
            return true;
    return false;
}

/* NULL if nothing in the schema matters, unless it `is_needed`. For the items of a map list,
 * `list_keys` names the fields that must stay. */
static const ct_node *skeleton(ct_arena *arena, const ct_node *schema, bool is_needed,
                               const ct_node *list_keys) {
    if (ct_node_type(schema) != CT_MAP)
        return NULL;
    const ct_node *keywords[KEYWORDS] = {
        [DEFAULT] = if_given(CT_GET(schema, "default")),
        [EMBEDDED] = unless_false(CT_GET(schema, "x-kubernetes-embedded-resource")),
        [LIST_TYPE] = unless_text(CT_GET(schema, "x-kubernetes-list-type"), "atomic"),
        [MAP_TYPE] = unless_text(CT_GET(schema, "x-kubernetes-map-type"), "granular")};
    if (keywords[LIST_TYPE])
        keywords[LIST_KEYS] = if_given(CT_GET(schema, "x-kubernetes-list-map-keys"));
    keep_fields(arena, schema, list_keys, keywords);
    is_needed |= has_any(keywords);
    keywords[ITEMS] = skeleton(arena, CT_GET(schema, "items"), is_needed, keywords[LIST_KEYS]);
    if (!is_needed && !keywords[ITEMS])
        return NULL;

    keywords[TYPE] = if_given(CT_GET(schema, "type"));
    keywords[NULLABLE] = unless_false(CT_GET(schema, "nullable"));
    keywords[INT_OR_STRING] = unless_false(CT_GET(schema, "x-kubernetes-int-or-string"));
    ct_str type = ct_node_string(keywords[TYPE]);
    bool is_untyped = !type.len && !keywords[INT_OR_STRING];
    if (is_untyped || (ct_str_is(type, "object") && !keywords[ADDITIONAL]))
        keywords[PRESERVE] = ct_preserve_unknown_fields(arena);
    return new_schema(arena, schema, keywords);
}

const ct_node *ct_skeleton_of(ct_arena *arena, const ct_node *schema) {
    return skeleton(arena, schema, true, NULL);
}
