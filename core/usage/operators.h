/* The operators that the evidence installs, as far as the names of charts and remote bases tell. An
 * operator makes and watches objects of its own API groups that no manifest shows. */
#ifndef CT_USAGE_OPERATORS_H
#define CT_USAGE_OPERATORS_H

#include "base/table.h"

/* By the word that each is named after, to its ct_place. A zeroed one is empty. */
typedef ct_table ct_operators;

/* `name` is that of a chart or a release, or the URL of a repository or a file. */
void ct_operators_add(ct_arena *arena, ct_operators *operators, ct_str name, ct_place place);
/* Where one is installed that is named after the CRD's kind or a label of its group, or NULL. So
 * kube-prometheus-stack is named after Prometheus, and cert-manager after acme.cert-manager.io. */
const ct_place *ct_operators_find(ct_arena *arena, const ct_operators *operators,
                                  const ct_summary *crd);

#endif
