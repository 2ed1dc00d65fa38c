/* Which rules of a Helm template may compile or cost otherwise once it is rendered. */
#ifndef CT_CEL_TEMPLATED_H
#define CT_CEL_TEMPLATED_H

#include "manifest/tree.h"

/* The actions of a tree that could matter to one version's rules. */
typedef struct ct_cel_actions {
    const ct_tree *tree;
    uint32_t *before; /* for each index of an action, how many earlier ones matter */
} ct_cel_actions;

ct_cel_actions ct_cel_actions_find(const ct_tree *tree, const ct_schema *root);
/* Whether one lies in the node, or among the bounds of the lists and maps around it. */
bool ct_cel_actions_reach(const ct_cel_actions *actions, const ct_schema *owner);

#endif
