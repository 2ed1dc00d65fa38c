/* What the entries of a kustomization may change, and in which objects. Nothing is applied. */
#ifndef CT_PACKAGE_KUSTOMIZE_EDITS_H
#define CT_PACKAGE_KUSTOMIZE_EDITS_H

#include "package/kustomize_files.h"

/* A patch, a replacement, a transformer, or a field spec of transformers. */
typedef struct ct_kustomize_edit {
    ct_str text;
    ct_str group, kind, name; /* of its targets; empty for any, and for a pattern */
    const ct_node *selector;  /* that they come from, or NULL; for the main thread only */
    bool is_opaque;           /* its targets are taken to be the kinds that its text names */
    const ct_kustomize_entry *entry;
} ct_kustomize_edit;

typedef CT_VEC(ct_kustomize_edit) ct_kustomize_edits;

/* The entry must outlast the edits. */
void ct_kustomize_edits_add(ct_arena *arena, const ct_kustomize_entry *entry,
                            ct_kustomize_edits *edits);
/* Whether the entry has an edit that may change a CRD. With `by_kind`, the edit must name that
 * kind.
 */
bool ct_kustomize_may_change_crd(ct_arena *arena, const ct_kustomize_entry *entry, bool by_kind);
/* Whether the edit may remove a CRD, or change its group, its kind, its scope or which versions it
 * serves. */
bool ct_kustomize_may_change_serving(ct_arena *arena, const ct_kustomize_edit *edit);

#endif
