/* What an unquoted scalar means to kubectl: YAML 1.1 without timestamps or base 60, on its way
 * through Go's JSON. */
#ifndef CT_MANIFEST_TYPING_H
#define CT_MANIFEST_TYPING_H

#include "manifest/tree.h"

typedef struct ct_typed {
    ct_type type;
    ct_str text; /* as JSON spells it; a string's own text */
    bool is_float, not_finite, beyond_int64;
    double value; /* of a float */
} ct_typed;

/* False if the text is surely a string, which is quick to tell for most. */
static inline bool ct_typing_needed(ct_str plain) {
    if (plain.len == 0)
        return true;
    char first = plain.ptr[0];
    if (first <= '9')
        return true;
    char lower = (char)(first | 0x20);
    return plain.len <= 5 && (lower == 't' || lower == 'f' || lower == 'n' || lower == 'y' ||
                              lower == 'o' || first == '~');
}

ct_typed ct_typing_resolve(ct_arena *arena, ct_str plain);
ct_typed ct_typing_float(ct_arena *arena, double value);

/* Each gives false, having failed the tree, where kubectl refuses the scalar. */
bool ct_typing_set_value(ct_tree *tree, ct_node *node, ct_typed typed);
bool ct_typing_set_key(ct_tree *tree, ct_node *node, ct_typed typed, ct_str written);

#endif
