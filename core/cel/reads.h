/* The fields that an expression names, and whether it allows for their absence. */
#ifndef CT_CEL_READS_H
#define CT_CEL_READS_H

#include "base/arena.h"

/* The first of them, or NULL. An expression that does not compile has none. */
const ct_cel_read *ct_cel_reads(ct_arena *arena, const ct_cel_expression *expression);

#endif
