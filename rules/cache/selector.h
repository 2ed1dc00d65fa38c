/* Label selectors as `kubectl get -l` takes them. One is read and applied in a single pass, which
 * allocates nothing. */
#ifndef CT_CACHE_SELECTOR_H
#define CT_CACHE_SELECTOR_H

#include <crdtrim/plugin.h>

typedef struct ct_selection {
    bool matches;
    const char *expected; /* NULL, or what a selector that cannot be read lacks at `offset` */
    size_t offset;
} ct_selection;

/* `labels` is a map, or NULL. An empty selector matches everything. */
ct_selection ct_selector_apply(const ct_host *h, const char *selector, const ct_node *labels);

#endif
