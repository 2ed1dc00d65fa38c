/* Anchors in a Helm template. An alias is read as a copy of masked text, which is not what Helm
 * gives it if the anchored value has actions. */
#ifndef CT_MANIFEST_TEMPLATE_ANCHORS_H
#define CT_MANIFEST_TEMPLATE_ANCHORS_H

#include "manifest/tree.h"

/* After ct_template_trace_lines(): fills `dynamic_anchors`, `untraced_anchors`, and each anchor's
 * `is_dynamic`. */
void ct_template_trace_anchors(ct_tree *tree);
/* Whether [start, end) reaches into one of the spans. */
bool ct_spans_overlap(ct_spans spans, size_t start, size_t end);

#endif
