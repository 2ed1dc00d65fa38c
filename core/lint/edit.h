/* A proposed change to the tree. Rules and flags make edits; rewrite/ judges and applies them. */
#ifndef CT_LINT_EDIT_H
#define CT_LINT_EDIT_H

#include "manifest/node.h"

/* A plan splits a loosening into parts of the same kind and `schema`. A part removes its node, or
 * replaces the `type` of an object by itself, to have that object preserve unknown fields. */
typedef enum ct_edit_kind {
    CT_EDIT_REMOVE,
    CT_EDIT_REPLACE,
    CT_EDIT_ESCAPE,            /* the node stays, and its stray braces are wrapped in literals */
    CT_EDIT_COLLAPSE,          /* the replacement is the open schema */
    CT_EDIT_LOOSEN,            /* the plan is refused if a template does not allow it */
    CT_EDIT_LOOSEN_IF_ALLOWED, /* it is left out if a template does not allow it */
    CT_EDIT_STUB               /* loosens the root of an unserved version */
} ct_edit_kind;

typedef struct ct_edit {
    const ct_node *node;
    const ct_node *replacement; /* NULL removes the node */
    const ct_schema *schema;    /* that is collapsed or loosened; otherwise NULL */
    const char *origin;         /* a rule's id, or a flag */
    ct_edit_kind kind;
    ct_class class_;
    int rank;
} ct_edit;

typedef CT_VEC(ct_edit) ct_edits;

ct_edit ct_edit_set_text(ct_arena *arena, const ct_node *node, ct_str text, ct_class class_);
/* False if `json` is not JSON. */
bool ct_edit_replace(ct_arena *arena, ct_edit *edit, ct_str json);
ct_edit ct_edit_collapse(ct_arena *arena, const ct_schema *schema);
/* `kind` is one of the three that loosen. */
ct_edit ct_edit_loosen(ct_edit_kind kind, const ct_schema *schema, const char *origin);

static inline bool ct_edit_loosens(const ct_edit *edit) {
    return edit->kind >= CT_EDIT_LOOSEN;
}

#endif
