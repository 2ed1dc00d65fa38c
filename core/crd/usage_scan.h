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

/* Finds the fields that the document uses. Unlike the above, it takes a tree with an error too. */
void ct_usage_scan_fields(ct_usage *usage, const ct_tree *tree, const char *file,
                          ct_locator *locator);
/* Calls ct_usage_hide() for each kind that the text names. */
void ct_usage_hide_text(ct_usage *usage, ct_str text, ct_place start, bool lines_count,
                        const char *what);
/* The same for a program, if it imports nothing and spells out each apiVersion and kind. Any other
 * may use all kinds. */
void ct_usage_hide_program(ct_usage *usage, ct_str code, ct_place start, bool lines_count,
                           const char *what);

#endif
