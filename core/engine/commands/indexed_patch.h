/* Warns of kustomize patches among the inputs that a rewrite may leave without their target. */
#ifndef CT_ENGINE_COMMANDS_INDEXED_PATCH_H
#define CT_ENGINE_COMMANDS_INDEXED_PATCH_H

#include "engine/pass/doc.h"

typedef enum ct_patch_risk {
    CT_NO_PATCH_RISK,
    CT_SCHEMAS_MAY_SHRINK, /* by loosening: a risk to a patch that reaches into a schema */
    CT_VERSIONS_MAY_GO /* or be stubbed or collapsed: a risk to any that has a version's index */
} ct_patch_risk;

/* An operation of a JSON patch, which fails if its CRD lacks a node. */
typedef struct ct_patch_need {
    const char *crd;     /* the name of its target; empty for any */
    const char *pointer; /* to that node */
    ct_place place;
} ct_patch_need;

typedef CT_VEC(ct_patch_need) ct_patch_needs;

/* Before the pass: those of the kustomizations among the inputs. */
ct_patch_needs ct_patch_needs_read(ct_arena *arena, const ct_inputs *inputs);
/* Warns of each need whose node the document's rewrite has removed. */
void ct_patch_needs_check(ct_patch_needs needs, ct_doc *doc);

/* For each document of a pass, whose items it takes. */
void ct_indexed_patch_find(ct_doc *doc, ct_patch_risk risk);
/* After the pass. */
void ct_indexed_patch_report(const ct_pass_result *done, ct_result *result, ct_patch_risk risk);

#endif
