/* Private to this folder: a chart's values, and the conditions that they decide. */
#ifndef CT_PACKAGE_VALUES_H
#define CT_PACKAGE_VALUES_H

#include "manifest/node.h"

/* As Helm merges them: maps entry by entry, and otherwise `over` wins. Either may be NULL. */
const ct_node *ct_values_merge(ct_arena *arena, const ct_node *over, const ct_node *under);
/* A map of one entry. */
const ct_node *ct_values_under(ct_arena *arena, ct_str key, const ct_node *value);
/* What a path like `a.b` leads to, or NULL. */
const ct_node *ct_values_at(const ct_node *values, ct_str path);
/* Whether the `condition` and the `tags` of an entry of `dependencies` leave it switched on. */
bool ct_values_enable(const ct_node *dependency, const ct_node *values, const ct_node *tags);
/* What its `import-values` copy from a subchart's values into its parent's, or NULL. */
const ct_node *ct_values_imported(ct_arena *arena, const ct_node *dependency,
                                  const ct_node *values);

/* What is known of an expression in a template. */
typedef struct ct_value {
    enum { CT_UNKNOWN, CT_FALSE, CT_TRUE } truth;
    const ct_node *node; /* if it is one of the values */
    ct_str text;         /* of a scalar; otherwise its `ptr` is NULL */
} ct_value;

/* It knows literals, paths into `.Values` and into `dot`, and `and`, `or`, `not`, `eq`, `ne` and
 * `contains`. That is all that most conditions use. `values` and `dot` are NULL where they are not
 * known. */
ct_value ct_values_evaluate(const ct_node *values, const ct_node *dot, ct_str expression);
/* The first operand in a pipeline that is one of the values, or NULL. */
const ct_node *ct_values_first_in(const ct_node *values, const ct_node *dot, ct_str pipeline);

#endif
