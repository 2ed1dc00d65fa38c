/* Whether Helm actions may print something that points into a subtree: a CEL rule, a junctor, a
 * selectable field or the like. What they print cannot be read, so the subtree must stay. */
#ifndef CT_REWRITE_HIDDEN_RULES_H
#define CT_REWRITE_HIDDEN_RULES_H

#include "crd/model.h"
#include "manifest/tree.h"

/* Why the schema cannot be collapsed, loosened or stubbed, or NULL. */
const char *ct_hidden_rules_obstacle(const ct_tree *tree, const ct_schema *schema);

/* The same for a loosening, which also leaves parts of the subtree standing. */
const char *ct_hidden_rules_loosening_obstacle(const ct_tree *tree, const ct_schema *top);

#endif
