/* What `diff` must know of a CRD besides its snapshot, taken while its document is at hand. */
#ifndef CT_ENGINE_COMMANDS_DIFF_ITEM_H
#define CT_ENGINE_COMMANDS_DIFF_ITEM_H

#include "compare/side.h"
#include "engine/pass/doc.h"

/* It also takes what a server has added out of the cost of a saved CRD. */
void ct_diff_item_complete(ct_doc *doc, ct_doc_crd one, ct_item *item);

#endif
