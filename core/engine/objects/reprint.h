/* An object as kustomize prints it, but for its edits. kustomize reads YAML otherwise than kubectl
 * does, and changes names, namespaces and labels. */
#ifndef CT_ENGINE_OBJECTS_REPRINT_H
#define CT_ENGINE_OBJECTS_REPRINT_H

#include "engine/objects/kustomizations.h"
#include "manifest/tree.h"

typedef struct ct_reprint {
    const ct_node *object;   /* NULL if it is printed as it is written */
    const ct_node *repeated; /* an entry whose key makes kustomize fail; or NULL */
} ct_reprint;

/* `over` are those whose output has the object. The result is in the tree's arena. */
ct_reprint ct_reprint_object(ct_kustomizations over, const ct_tree *tree, const ct_node *object);

#endif
