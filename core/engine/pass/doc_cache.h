/* Keeps documents of CRDs from one pass to the next, so that the trials of `fit` read, price and
 * rank each CRD once. The passes that share a cache must know the same of the CRDs: they have one
 * `history`, and ask for the same sizes. */
#ifndef CT_ENGINE_PASS_DOC_CACHE_H
#define CT_ENGINE_PASS_DOC_CACHE_H

#include "engine/pass/doc.h"

typedef struct ct_doc_cache ct_doc_cache;

/* These three are for the main thread, between passes. */
ct_doc_cache *ct_doc_cache_new(void);
/* Says that several passes are to read these files. They are kept only if there is room for all of
 * them, since a part of a large set would take much memory and save little. `cache` may be NULL. */
void ct_doc_cache_admit(ct_doc_cache *cache, const ct_inputs *inputs);
/* What the results of the passes still point at moves to the arena. */
void ct_doc_cache_free(ct_doc_cache *cache, ct_arena *results);

/* Gives `doc` its tree and its CRDs from `text`. False if the document is not to be kept. */
typedef bool ct_doc_reader(ct_doc *doc, ct_str text);

/* Completes `doc` from the cache of its pass, which calls `read` the first time. False if the
 * caller has to read it. */
bool ct_doc_cache_lend(ct_doc *doc, ct_doc_reader *read);
/* Takes back what the visit has put in the tree's arena, as one would rewind over a plan. */
void ct_doc_cache_take_back(const ct_doc *doc);

/* For a document that was lent: keeps `value`, and all else that the tree's arena holds by now, for
 * later visits. */
void ct_doc_remember(const ct_doc *doc, ct_str key, void *value);
/* NULL if there is none. */
const void *ct_doc_recall(const ct_doc *doc, ct_str key);

#endif
