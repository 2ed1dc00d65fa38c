/* From the changes to the parts of a large List (manifest/list.h) to the change of the whole. */
#ifndef CT_REWRITE_LIST_CUTS_H
#define CT_REWRITE_LIST_CUTS_H

#include "rewrite/file_cuts.h"

/* `parts` has a change for each part. Its `chunk` is the whole List, and its cuts are in the text
 * that ct_chunk_part() gives. `whole` may be one of them. Gives a constant that says why the List
 * must stay as it is, or NULL. */
const char *ct_list_change_of(ct_arena *arena, const ct_document_change *const *parts,
                              ct_document_change *whole);

#endif
