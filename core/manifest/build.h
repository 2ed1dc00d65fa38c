/* Builds nodes that no file holds, out of copies of a document's nodes, of JSON and of text. A copy
 * keeps its place in the document, so findings can point at it. A built tree is read like any
 * other, but must never be rewritten. All of it lives in the arena. */
#ifndef CT_MANIFEST_BUILD_H
#define CT_MANIFEST_BUILD_H

#include "manifest/node.h"

/* A deep copy, or NULL of NULL. */
ct_node *ct_build_copy(ct_arena *arena, const ct_node *node);
/* The same with copies of all keys and texts, so that it outlives the document. */
ct_node *ct_build_detached(ct_arena *arena, const ct_node *node);
/* A copy without children, and with room for so many. It is for the caller to index a map. */
ct_node *ct_build_alone(ct_arena *arena, const ct_node *node, size_t room);
static inline void ct_build_adopt(ct_node *parent, ct_node *kid) {
    kid->parent = parent;
    parent->kids[parent->len++] = kid;
}
/* A copy of a map or a list that shares its children, whose `parent` stays as it is. The caller may
 * replace a child with another of the same key. */
ct_node *ct_build_sharing(ct_arena *arena, const ct_node *collection);
/* Gives what a child becomes, under its own key, or NULL to leave it out. */
typedef ct_node *ct_build_copier(ct_arena *arena, const ct_node *kid, const void *data);
ct_node *ct_build_each(ct_arena *arena, const ct_node *node, ct_build_copier *copy_kid,
                       const void *data);
/* A deep copy, all of whose nodes stand at the place of `at`. NULL of NULL. */
ct_node *ct_build_placed(ct_arena *arena, const ct_node *node, const ct_node *at);
/* A constant's JSON. All its nodes stand at the place of `at`. */
ct_node *ct_build_json(ct_arena *arena, const char *json, const ct_node *at);
ct_node *ct_build_string(ct_arena *arena, ct_str text, const ct_node *at);
/* A scalar without a place. `text` is not copied, and is spelled as ct_node_text() gives it. */
ct_node *ct_build_scalar(ct_arena *arena, ct_str key, ct_type type, ct_str text);

/* The entry of a built map, or NULL. */
ct_node *ct_build_get(const ct_node *map, const char *key);
/* Adds or replaces an entry. These do nothing if a node is NULL, or is not of the type they need.
 */
void ct_build_put(ct_arena *arena, ct_node *map, const char *key, ct_node *value);
/* Puts in each entry or item of `more`. */
void ct_build_extend(ct_arena *arena, ct_node *collection, const ct_node *more);
/* Puts in copies of those entries of `source`; `keys` ends with NULL. */
void ct_build_take(ct_arena *arena, ct_node *map, const ct_node *source, const char *const *keys);

#endif
