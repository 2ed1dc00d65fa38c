#include "crd/draft.h"

#include "crd/keyword.h"
#include "manifest/read.h"

#include <strings.h>

/* A copy without children, and with room for `room` of them. */
static ct_node *copy_alone(ct_arena *arena, const ct_node *node, size_t room) {
    ct_node_text(node); /* decodes a string */
    ct_node *copy = CT_NEW(arena, ct_node);
    *copy = *node;
    copy->parent = NULL;
    copy->written = NULL;
    copy->json_bytes = 0;
    copy->flags &= CT_NODE_DYNAMIC | CT_NODE_UNSURE_PLACE;
    if (node->type >= CT_SEQ) {
        copy->style = CT_STYLE_BLOCK;
        copy->kids = CT_NEW_ARRAY(arena, ct_node *, room);
        copy->len = 0;
    }
    return copy;
}

static void adopt(ct_node *parent, ct_node *kid) {
    kid->parent = parent;
    parent->kids[parent->len++] = kid;
}

ct_node *ct_draft_each(ct_arena *arena, const ct_node *node, ct_draft_copier *copy_kid,
                       const void *data) {
    if (!node)
        return NULL;
    ct_node *copy = copy_alone(arena, node, ct_node_count(node));
    const ct_node *kid = NULL;
    CT_EACH(kid, node) {
        ct_node *kid_copy = copy_kid(arena, kid, data);
        if (kid_copy)
            adopt(copy, kid_copy);
    }
    ct_node_index(copy, arena);
    return copy;
}

static ct_node *copy_all(ct_arena *arena, const ct_node *node, const void *data) {
    return ct_draft_each(arena, node, copy_all, data);
}

ct_node *ct_draft_copy(ct_arena *arena, const ct_node *node) {
    return copy_all(arena, node, NULL);
}

/* Go matches a key to a field whatever its case. Gives the entry under the field's own name, or
 * NULL. */
static const ct_node *as_field(ct_arena *arena, const ct_node *entry, const char *const *fields) {
    ct_str key = ct_node_key(entry);
    if (key.len && ct_str_among(key, fields))
        return entry;
    for (; key.len && *fields; fields++) {
        if (strlen(*fields) != key.len || strncasecmp(*fields, key.ptr, key.len) != 0)
            continue;
        if (ct_node_get(entry->parent, ct_str_of(*fields)))
            return NULL;
        ct_node_text(entry);
        ct_node *renamed = memcpy(CT_NEW(arena, ct_node), entry, sizeof *entry);
        ct_node_set_key(renamed, ct_str_of(*fields));
        return renamed;
    }
    return NULL;
}

static ct_node *copy_rule_entry(ct_arena *arena, const ct_node *entry, const void *data) {
    return copy_all(arena,
                    as_field(arena, entry,
                             CT_KEYS("rule", "message", "messageExpression", "reason", "fieldPath",
                                     "optionalOldSelf")),
                    data);
}

static ct_node *copy_rule(ct_arena *arena, const ct_node *rule, const void *data) {
    return ct_draft_each(arena, rule, rule->type == CT_MAP ? copy_rule_entry : copy_all, data);
}

static ct_draft_copier copy_schema;

static ct_node *copy_keyword(ct_arena *arena, const ct_node *written, const void *data) {
    const ct_node *entry = as_field(arena, written, ct_keyword_names);
    switch (entry ? ct_keyword_of(entry) : CT_KEY_OTHER) {
    case CT_KEY_PROPERTIES:
    case CT_KEY_JUNCTORS:
        return ct_draft_each(arena, entry, copy_schema, data);
    case CT_KEY_ITEMS:
    case CT_KEY_ADDITIONAL:
    case CT_KEY_NOT:
        return ct_draft_schema(arena, entry);
    case CT_KEY_VALIDATIONS:
        return ct_draft_each(arena, entry, copy_rule, data);
    default:
        return ct_draft_copy(arena, entry);
    }
}

static ct_node *copy_schema(ct_arena *arena, const ct_node *schema, const void *data) {
    return ct_draft_each(arena, schema, ct_node_type(schema) == CT_MAP ? copy_keyword : copy_all,
                         data);
}

ct_node *ct_draft_schema(ct_arena *arena, const ct_node *schema) {
    return copy_schema(arena, schema, NULL);
}

static ct_node *move_to(ct_node *node, const ct_node *at) {
    node->entry = node->start = node->end = at->entry;
    for (size_t i = 0; i < ct_node_count(node); i++)
        move_to(node->kids[i], at);
    return node;
}

ct_node *ct_draft_json(ct_arena *arena, const char *json, const ct_node *at) {
    const ct_tree *tree = ct_tree_read(arena, ct_str_of(json), CT_SYNTAX_JSON);
    assert(!tree->error);
    return move_to(ct_draft_copy(arena, tree->root), at);
}

ct_node *ct_draft_string(ct_arena *arena, ct_str text, const ct_node *at) {
    ct_node *node = CT_NEW(arena, ct_node);
    node->type = CT_STRING;
    ct_node_set_text(node, text);
    return move_to(node, at);
}

ct_node *ct_draft_get(const ct_node *map, const char *key) {
    return ct_node_mutable(ct_node_get(map, ct_str_of(key)));
}

static void add_kids(ct_arena *arena, ct_node *collection, const ct_node *more) {
    ct_node old = *collection;
    collection->kids = CT_NEW_ARRAY(arena, ct_node *, old.len + more->len);
    collection->len = 0;
    for (size_t i = 0; i < old.len; i++)
        if (!ct_node_get(more, ct_node_key(old.kids[i])))
            adopt(collection, old.kids[i]);
    for (size_t i = 0; i < more->len; i++)
        adopt(collection, more->kids[i]);
    ct_node_index(collection, arena);
}

void ct_draft_extend(ct_arena *arena, ct_node *collection, const ct_node *more) {
    if (ct_node_count(more) && ct_node_type(collection) == more->type)
        add_kids(arena, collection, more);
}

void ct_draft_put(ct_arena *arena, ct_node *map, const char *key, ct_node *value) {
    if (!value)
        return;
    ct_node_set_key(value, ct_str_of(key));
    ct_draft_extend(arena, map, &(ct_node){.type = CT_MAP, .kids = &value, .len = 1});
}

void ct_draft_take(ct_arena *arena, ct_node *map, const ct_node *source, const char *const *keys) {
    for (; *keys; keys++)
        ct_draft_put(arena, map, *keys,
                     ct_draft_copy(arena, ct_node_get(source, ct_str_of(*keys))));
}
