/* The CEL rules of one version's schema, compiled and priced as the API server would. They live in
 * the tree's arena, and belong to its thread. */
#ifndef CT_CEL_RULES_H
#define CT_CEL_RULES_H

#include "cel/cache.h"
#include "cel/estimator.h"
#include "manifest/tree.h"

/* What stands behind each ct_cel_expression. */
typedef struct ct_cel_compiled {
    ct_cel_expression view;
    ct_cel_checked checked;
    ct_cel_decl_list sized; /* the nodes whose bounds its cost depends on */
} ct_cel_compiled;

typedef struct ct_cel_rules {
    ct_cel_decls decls;
    const ct_cel_expression *first;
    ct_table by_owner; /* a schema's node to its first expression; the others follow that */
    uint64_t total;    /* of those that are priced */
    bool is_priced;    /* all are */
} ct_cel_rules;

/* `kubernetes` is the oldest server that must accept them. `cache` may be NULL. */
const ct_cel_rules *ct_cel_compile(const ct_tree *tree, const ct_schema *root, int kubernetes,
                                   ct_cel_cache *cache);

/* The first expression of that node, or NULL. */
const ct_cel_expression *ct_cel_rules_of(const ct_cel_rules *rules, const ct_schema *schema);
/* What an expression that compiles would add to the total under the trial. */
uint64_t ct_cel_try(const ct_cel_rules *rules, const ct_cel_expression *expression,
                    const ct_cel_trial *trial);
/* The keyword that bounds how many children the node has, or NULL if it is no list or map. */
const char *ct_cel_count_keyword(const ct_node *schema);

#endif
