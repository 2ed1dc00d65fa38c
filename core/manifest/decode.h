/* The values of the strings that the block scanner only measured, and of JSON's fractions. */
#ifndef CT_MANIFEST_DECODE_H
#define CT_MANIFEST_DECODE_H

#include "manifest/tree.h"

/* The room for the text is set aside beforehand, so a string may be decoded at any time, even in a
 * stretch of work over which the arena is then rewound. */
typedef struct ct_encoded {
    ct_str raw;
    const char *limit; /* the end of the document */
    size_t indent;     /* of a block scalar */
    char room[];
} ct_encoded;

/* Makes a scalar CT_NODE_ENCODED, once it has its style and its span. */
static inline void ct_decode_later(ct_tree *tree, ct_node *node, size_t indent) {
    ct_str raw = {tree->text.ptr + node->start, node->end - node->start};
    /* Only `\L` and `\P` grow, from two bytes to three. */
    size_t room = node->style == CT_STYLE_DOUBLE ? raw.len + raw.len / 2 : raw.len;
    node->flags |= CT_NODE_ENCODED;
    node->encoded = ct_arena_take(tree->arena, sizeof(ct_encoded) + room);
    *node->encoded = (ct_encoded){raw, tree->text.ptr + tree->text.len, indent};
}

/* Gives a CT_NODE_ENCODED node its text. */
void ct_decode_scalar(ct_node *node);
/* Whether two such nodes are written alike, and so are equal. */
bool ct_decode_alike(const ct_node *a, const ct_node *b);

/* The length of the escape that starts with the backslash at `text`, or 0 unless kubectl and
 * libyaml both know it. An escaped line break is not one. */
size_t ct_decode_escape(ct_str text, uint32_t *code);
bool ct_decode_hex(ct_str text, size_t digits, uint32_t *value);

#endif
