/* The values of the strings that the block scanner only measured. */
#ifndef CT_MANIFEST_DECODE_H
#define CT_MANIFEST_DECODE_H

#include "manifest/tree.h"

/* Replaces a CT_NODE_ENCODED node's tree with its text. */
void ct_decode_scalar(ct_node *node);

/* The length of the escape that starts with the backslash at `text`, or 0 unless kubectl and
 * libyaml both know it. An escaped line break is not one. */
size_t ct_decode_escape(ct_str text, uint32_t *code);
bool ct_decode_hex(ct_str text, size_t digits, uint32_t *value);

#endif
