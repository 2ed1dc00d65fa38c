/* Builds the tree of an object that no file holds, out of copies of a document's nodes and of JSON.
 * Every node has a place in that document, so findings can point at it. Such a tree is read like
 * any other, but must never be rewritten. All of it lives in the arena. */
#ifndef CT_CRD_DRAFT_H
#define CT_CRD_DRAFT_H

#include "manifest/node.h"

/* A deep copy, or NULL of NULL. */
ct_node *ct_draft_copy(ct_arena *arena, const ct_node *node);
/* The same for a schema, as Go decodes it: without the keys that it does not know. */
ct_node *ct_draft_schema(ct_arena *arena, const ct_node *schema);
/* Gives what a child becomes, under its own key, or NULL to leave it out. */
typedef ct_node *ct_draft_copier(ct_arena *arena, const ct_node *kid, const void *data);
ct_node *ct_draft_each(ct_arena *arena, const ct_node *node, ct_draft_copier *copy_kid,
                       const void *data);
/* A constant's JSON. All its nodes stand at the place of `at`. */
ct_node *ct_draft_json(ct_arena *arena, const char *json, const ct_node *at);
ct_node *ct_draft_string(ct_arena *arena, ct_str text, const ct_node *at);

/* The entry of a drafted map, or NULL. */
ct_node *ct_draft_get(const ct_node *map, const char *key);
/* Adds or replaces an entry. These do nothing if a node is NULL, or is not of the type they need.
 */
void ct_draft_put(ct_arena *arena, ct_node *map, const char *key, ct_node *value);
/* Puts in each entry or item of `more`. */
void ct_draft_extend(ct_arena *arena, ct_node *collection, const ct_node *more);
/* Puts in copies of those entries of `source`; `keys` ends with NULL. */
void ct_draft_take(ct_arena *arena, ct_node *map, const ct_node *source, const char *const *keys);

#define CT_KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
