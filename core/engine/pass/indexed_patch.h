/* Warns of kustomize patches among the inputs that a rewrite may leave without their target. */
#ifndef CT_ENGINE_PASS_INDEXED_PATCH_H
#define CT_ENGINE_PASS_INDEXED_PATCH_H

#include "engine/pass/doc.h"

typedef enum ct_patch_risk {
    CT_NO_PATCH_RISK,
    CT_SCHEMAS_MAY_SHRINK, /* by loosening: a risk to a patch that reaches into a schema */
    CT_VERSIONS_MAY_GO /* or be stubbed or collapsed: a risk to any that has a version's index */
} ct_patch_risk;

typedef struct ct_patches {
    ct_patch_risk risk;
    CT_VEC(struct ct_patch_need) needs;
} ct_patches;

/* Before the pass: takes the patches of the kustomizations around the inputs. */
ct_patches ct_patches_read(ct_arena *arena, const ct_inputs *inputs, ct_patch_risk risk);
/* For each document of the pass, once it is rewritten. It takes the document's items. */
void ct_patches_check(const ct_patches *patches, ct_doc *doc);
/* After the pass. */
void ct_patches_report(const ct_patches *patches, const ct_pass_result *done, ct_result *result);

#endif
