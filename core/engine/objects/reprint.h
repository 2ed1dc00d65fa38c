/* An object as kustomize prints it, but for its edits. kustomize reads YAML otherwise than kubectl
 * does, and changes names, namespaces and labels. */
#ifndef CT_ENGINE_OBJECTS_REPRINT_H
#define CT_ENGINE_OBJECTS_REPRINT_H

#include "engine/inputs/kustomizations.h"
#include "manifest/tree.h"

typedef enum ct_key_fault { CT_KEY_REPEATED, CT_KEY_NO_STRING } ct_key_fault;

typedef struct ct_reprint {
    const ct_node *object;    /* NULL if it is printed as it is written */
    const ct_node *bad_entry; /* one whose key makes kustomize fail; or NULL */
    ct_key_fault fault;
} ct_reprint;

/* `over` are those whose output has the object. The result is in the tree's arena. */
ct_reprint ct_reprint_object(ct_kustomizations over, const ct_tree *tree, const ct_node *object);

#endif
