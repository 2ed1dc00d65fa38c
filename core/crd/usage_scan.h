/* Finds evidence of use in manifests and in text. */
#ifndef CT_CRD_USAGE_SCAN_H
#define CT_CRD_USAGE_SCAN_H

#include "crd/usage.h"
#include "manifest/read.h"

/* Finds `apiVersion` and `kind` pairs at any depth, and in the text of strings. */
void ct_usage_scan_tree(ct_usage *usage, const ct_tree *tree, const char *file,
                        ct_locator *locator);
/* The same in text that is not YAML yet. `start` is the place of its first line; if
 * `lines_count`, its other lines follow that one in the file. */
void ct_usage_scan_text(ct_usage *usage, ct_str text, ct_place start, bool lines_count);

#endif
