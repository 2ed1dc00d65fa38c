/* What the server does to an object before it validates it: pruning, dropping nulls, defaulting,
 * and reading each resource's metadata into a struct and back. */
#ifndef CT_OBJECT_DECODE_H
#define CT_OBJECT_DECODE_H

#include "object/judge.h"

typedef struct ct_decoding {
    bool drops_nulls, adds_defaults;
    /* May be NULL. Says why a string stands for a value that is not known, or gives NULL. */
    const char *(*why_unknown)(ct_str text, const ct_structural *schema);
} ct_decoding;

/* Gives a copy, and reports the fields that it prunes. NULL if the copy would be too large for
 * etcd, which is reported too. */
ct_node *ct_decode_value(ct_judge *judge, const ct_structural *schema, const ct_node *value,
                         ct_decoding how);

#endif
