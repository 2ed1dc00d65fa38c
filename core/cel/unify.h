/* Type inference for one expression. It also notes, in the schema's declarations, which of them
 * the expression depends on. */
#ifndef CT_CEL_UNIFY_H
#define CT_CEL_UNIFY_H

#include "cel/decl.h"

typedef struct ct_cel_binding {
    ct_cel_type *variable;
    const ct_cel_type *before;
} ct_cel_binding;

typedef struct ct_cel_unifier {
    ct_arena *arena;
    const ct_cel_expression *reader;
    const ct_cel_decl *self;
    CT_VEC(ct_cel_binding) trail; /* of the attempt in progress */
    uint32_t steps, depth;
    /* Types can double with each nested loop. Past a limit all unify, and this is set. */
    bool is_exhausted;
    bool has_wrapper; /* a plain type may stand for a protobuf wrapper, which agrees with null */
} ct_cel_unifier;

/* Whether each type agrees with its counterpart. Variables are bound only if all do. */
bool ct_cel_unify(ct_cel_unifier *u, const ct_cel_type *const *a, const ct_cel_type *const *b,
                  size_t count);
/* The type of a collection that holds both: dyn if they do not agree. */
const ct_cel_type *ct_cel_join(ct_cel_unifier *u, const ct_cel_type *a, const ct_cel_type *b);
/* The type with its variables filled in. Those still free stay, or become dyn `at_last`. */
const ct_cel_type *ct_cel_resolve(ct_cel_unifier *u, const ct_cel_type *type, bool at_last);
/* A type from a signature, with new variables for its parameters. `fresh` starts zeroed. */
const ct_cel_type *ct_cel_instantiate(ct_cel_unifier *u, const ct_cel_type *type,
                                      const ct_cel_type *fresh[2]);
/* Notes that the expression looks inside a value of this type. */
void ct_cel_note_read(const ct_cel_unifier *u, const ct_cel_type *type);
/* Notes that it compares such values whole. */
void ct_cel_note_compared(ct_cel_unifier *u, const ct_cel_type *type);

#endif
