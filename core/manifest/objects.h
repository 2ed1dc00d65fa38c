/* The Kubernetes objects in a document: itself or, if it has `items`, those. */
#ifndef CT_MANIFEST_OBJECTS_H
#define CT_MANIFEST_OBJECTS_H

#include "manifest/node.h"

typedef struct ct_object {
    const ct_node *node;
    ct_str api_version, kind; /* the items of a FooList may leave both to the list */
} ct_object;

typedef struct ct_objects {
    CT_VEC(ct_object) list;
    /* Something that kubectl would not take for an object, if any, and why. */
    const ct_node *stray;
    const char *complaint;
} ct_objects;

ct_objects ct_objects_find(ct_arena *arena, const ct_node *root);
/* Whether a stray value was surely meant as a manifest, unlike values.yaml or a JSON patch. */
bool ct_objects_meant_as_manifest(const ct_node *stray);
/* Where a second object starts in a document that lacks a `---` before it; or NULL. */
const ct_node *ct_second_object(const ct_node *root);

/* The group of an apiVersion; empty for "v1". `*version` may be NULL. */
ct_str ct_api_group(ct_str api_version, ct_str *version);
ct_str ct_kind_key(ct_arena *arena, ct_str group, ct_str kind);
/* Whether a map with an apiVersion and a kind is one that kubectl sends: it has metadata, and is
 * the root of its document or an item of that. */
bool ct_object_is_sent(const ct_node *map);
/* Whether it has what a server gives to an object. */
bool ct_object_is_saved(const ct_node *object);

#endif
