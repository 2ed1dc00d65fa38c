/* A schema as Go decodes it. */
#ifndef CT_SCHEMA_DECODE_H
#define CT_SCHEMA_DECODE_H

#include "manifest/node.h"

/* A deep copy without the keys that Go does not know, or NULL of NULL. */
ct_node *ct_schema_decode(ct_arena *arena, const ct_node *schema);

#endif
