/* Cuts a large List, such as `kubectl get -o yaml` prints, into parts that are read one at a time.
 *
 * A part is a run of items. The List's *head* is its text before the first item, and its *tail* is
 * that after the last. Head, part and tail together are the same List with only those items, so
 * whatever reads or edits a document can work on a part. */
#ifndef CT_MANIFEST_LIST_H
#define CT_MANIFEST_LIST_H

#include "manifest/tree.h"

/* Enough for a part to be worth its head and tail, and little enough to stay in a core's cache. */
enum { CT_LIST_PART_BYTES = 256 * 1024 };

/* Whether a document that starts so may be a List, and so may pass the limit for a document. */
bool ct_list_may_start(ct_str text, bool is_json);

/* The parts of a document, in the arena. Each has at most `part_bytes`, unless it cannot be cut.
 * There are none if the document is no List, or its items cannot surely be read apart. In JSON, a
 * comma lies between two parts. `items` has the runs that ct_json_measure_list() has found. */
ct_spans ct_list_parts_of_yaml(ct_arena *arena, ct_str text, size_t part_bytes);
ct_spans ct_list_parts_of_json(ct_str text, ct_spans items);

/* Head, `items` and tail, followed by the byte that follows `text`. */
ct_str ct_list_with(ct_arena *arena, ct_str text, ct_spans parts, ct_str items);

#endif
