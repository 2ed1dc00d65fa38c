/* Whether a check that is new at a schema node held in OLD already, in another form: under an
 * `allOf` of that node or of one above it, or because of its `enum`. */
#ifndef CT_DIFF_IMPLIED_H
#define CT_DIFF_IMPLIED_H

#include "schema/pair.h"

/* `keyword` is an entry of `at->after`. False where that cannot be shown. */
bool ct_keyword_is_implied(ct_arena *arena, const ct_schema_pair *at, const ct_node *keyword);
/* The same for one name of its `required`. */
bool ct_required_is_implied(ct_arena *arena, const ct_schema_pair *at, ct_str name);

#endif
