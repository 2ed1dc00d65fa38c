/* The objects of a document, each with its type. The host's on_object gives only the node, and the
 * items of the server's own lists, such as a SecretList, leave their type to the list. */
#ifndef CT_CACHE_OBJECTS_H
#define CT_CACHE_OBJECTS_H

#include "common.h"

typedef struct ct_object {
    const ct_node *node;
    ct_str api_version, kind;
} ct_object;

typedef void ct_object_visit(const ct_host *h, ct_run *run, const ct_object *object);

/* Visits the document's root or, if that has `items`, those; but no CRD. */
void ct_objects_visit(const ct_host *h, ct_run *run, const ct_document *document,
                      ct_object_visit *visit);

/* The string under `key`; empty if there is none, or if Helm has yet to fill it in. */
ct_str ct_known_string(const ct_host *h, const ct_node *map, const char *key);

#endif
