/* A proposed change to the tree. Rules and flags make edits; rewrite/ judges and applies them. */
#ifndef CT_LINT_EDIT_H
#define CT_LINT_EDIT_H

#include "manifest/node.h"

typedef struct ct_edit {
    const ct_node *node;
    const ct_node *replacement; /* NULL removes the node */
    const ct_node *addition;    /* an entry to follow a node that is replaced by itself, or NULL */
    const ct_schema *loosened;  /* set if it loosens this, or in a plan is a part of that */
    const ct_schema *collapsed; /* set if the replacement is the open schema */
    const char *origin;         /* a rule's id, or a flag */
    ct_class class_;
    int rank;
    bool is_optional; /* a loosening that a template does not allow is left out, and not refused */
    bool is_stub;     /* a loosening of an unserved version's root */
    bool escapes;     /* the node stays, and its stray braces are wrapped in literals */
} ct_edit;

typedef CT_VEC(ct_edit) ct_edits;

ct_edit ct_edit_set_text(ct_arena *arena, const ct_node *node, ct_str text, ct_class class_);
/* False if `json` is not JSON. */
bool ct_edit_replace(ct_arena *arena, ct_edit *edit, ct_str json);
ct_edit ct_edit_collapse(ct_arena *arena, const ct_schema *schema);
ct_edit ct_edit_loosen(const ct_schema *schema, const char *origin, bool is_optional);
ct_edit ct_edit_stub(const ct_version *version, const char *origin);

#endif
