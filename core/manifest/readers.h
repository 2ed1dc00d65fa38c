/* The three readers. Each fills a tree whose `arena` and `text` are set. Use manifest/read.h,
 * which chooses between them; they are named here for it and for the tests.
 *
 * libyaml is the ancestor of kubectl's parser, and agrees with it best; tests and the fuzzer hold
 * the scanner to it. libfyaml reads no manifests: 0.7.12 misreads `''''` in a single-quoted scalar,
 * which Gateway API's CRDs have, and an empty `|-`. It is also quadratic in a map's keys, and puts
 * no bound on aliases. */
#ifndef CT_MANIFEST_READERS_H
#define CT_MANIFEST_READERS_H

#include "manifest/tree.h"

/* The block style that generators write. False at anything else, which is no verdict unless it has
 * counted more than CT_MAX_NODES. The text must end in a line feed, or be followed by a NUL. */
bool ct_scanner_read(ct_tree *tree);
/* Whether ct_scanner_read() would give a tree that equals `root`, with its keys in the same order.
 * False is no verdict. */
bool ct_scanner_confirms(ct_arena *arena, ct_str text, const ct_node *root);

/* All YAML, through libyaml, which also words every syntax error. */
bool ct_events_read(ct_tree *tree);

/* One strict JSON value, with nothing but space after it. */
bool ct_json_read(ct_tree *tree);
/* The offset past the JSON value that the text starts with, or 0 if it is none. Builds no nodes. */
size_t ct_json_measure(ct_tree *tree);
/* The same, and gathers the value's `items` into runs of at most `run_bytes`, in the tree's arena.
 * An item that starts a line has its indentation. */
size_t ct_json_measure_list(ct_tree *tree, size_t run_bytes, ct_spans *runs);

/* Each counts values in `nodes` and builds none, and fails the tree past CT_MAX_NODES. Any other
 * outcome is no verdict. */
void ct_events_count(ct_tree *tree);
void ct_json_count(ct_tree *tree);

#endif
