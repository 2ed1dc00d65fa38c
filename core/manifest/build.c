#include "manifest/build.h"

#include "manifest/read.h"

ct_node *ct_build_alone(ct_arena *arena, const ct_node *node, size_t room) {
    ct_node_text(node); /* decodes a string */
    ct_node *copy = CT_COPY(arena, *node);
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

ct_node *ct_build_each(ct_arena *arena, const ct_node *node, ct_build_copier *copy_kid,
                       const void *data) {
    if (!node)
        return NULL;
    ct_node *copy = ct_build_alone(arena, node, ct_node_count(node));
    const ct_node *kid = NULL;
    CT_EACH(kid, node) {
        ct_node *kid_copy = copy_kid(arena, kid, data);
        if (kid_copy)
            ct_build_adopt(copy, kid_copy);
    }
    ct_node_index(copy, arena);
    return copy;
}

static ct_node *copy_all(ct_arena *arena, const ct_node *node, const void *data) {
    return ct_build_each(arena, node, copy_all, data);
}

ct_node *ct_build_copy(ct_arena *arena, const ct_node *node) {
    return copy_all(arena, node, NULL);
}

static ct_node *copy_with_texts(ct_arena *arena, const ct_node *node, const void *data) {
    ct_node *copy = ct_build_each(arena, node, copy_with_texts, data);
    if (copy && copy->key)
        ct_node_set_key(copy, ct_str_copy(arena, ct_node_key(copy)));
    if (copy && copy->type < CT_SEQ)
        ct_node_set_text(copy, ct_str_copy(arena, ct_node_text(copy)));
    return copy;
}

ct_node *ct_build_detached(ct_arena *arena, const ct_node *node) {
    return copy_with_texts(arena, node, NULL);
}

static ct_node *move_to(ct_node *node, const ct_node *at) {
    node->entry = node->start = node->end = at->entry;
    for (size_t i = 0; i < ct_node_count(node); i++)
        move_to(node->kids[i], at);
    return node;
}

ct_node *ct_build_placed(ct_arena *arena, const ct_node *node, const ct_node *at) {
    return node ? move_to(ct_build_copy(arena, node), at) : NULL;
}

ct_node *ct_build_json(ct_arena *arena, const char *json, const ct_node *at) {
    const ct_tree *tree = ct_tree_read(arena, ct_str_of(json), CT_SYNTAX_JSON);
    assert(!tree->error);
    return ct_build_placed(arena, tree->root, at);
}

ct_node *ct_build_scalar(ct_arena *arena, ct_str key, ct_type type, ct_str text) {
    ct_node *node = CT_NEW(arena, ct_node);
    node->type = (uint8_t)type;
    ct_node_set_key(node, key);
    ct_node_set_text(node, text);
    return node;
}

ct_node *ct_build_string(ct_arena *arena, ct_str text, const ct_node *at) {
    return move_to(ct_build_scalar(arena, (ct_str){0}, CT_STRING, text), at);
}

ct_node *ct_build_sharing(ct_arena *arena, const ct_node *collection) {
    ct_node *copy = CT_COPY(arena, *collection);
    copy->kids = CT_NEW_ARRAY(arena, ct_node *, collection->len);
    for (size_t i = 0; i < collection->len; i++)
        copy->kids[i] = collection->kids[i];
    copy->json_bytes = 0;
    copy->written = NULL;
    ct_node_index(copy, arena);
    return copy;
}

ct_node *ct_build_get(const ct_node *map, const char *key) {
    return ct_node_mutable(ct_node_get(map, ct_str_of(key)));
}

static void add_kids(ct_arena *arena, ct_node *collection, const ct_node *more) {
    ct_node old = *collection;
    collection->kids = CT_NEW_ARRAY(arena, ct_node *, old.len + more->len);
    collection->len = 0;
    for (size_t i = 0; i < old.len; i++)
        if (!ct_node_get(more, ct_node_key(old.kids[i])))
            ct_build_adopt(collection, old.kids[i]);
    for (size_t i = 0; i < more->len; i++)
        ct_build_adopt(collection, more->kids[i]);
    ct_node_index(collection, arena);
}

void ct_build_extend(ct_arena *arena, ct_node *collection, const ct_node *more) {
    if (ct_node_count(more) && ct_node_type(collection) == more->type)
        add_kids(arena, collection, more);
}

void ct_build_put(ct_arena *arena, ct_node *map, const char *key, ct_node *value) {
    if (!value)
        return;
    ct_node_set_key(value, ct_str_of(key));
    ct_build_extend(arena, map, &(ct_node){.type = CT_MAP, .kids = &value, .len = 1});
}

void ct_build_take(ct_arena *arena, ct_node *map, const ct_node *source, const char *const *keys) {
    for (; *keys; keys++)
        ct_build_put(arena, map, *keys,
                     ct_build_copy(arena, ct_node_get(source, ct_str_of(*keys))));
}
