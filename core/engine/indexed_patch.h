/* Warns of kustomize patches among the inputs that a rewrite may leave without their target. */
#ifndef CT_ENGINE_INDEXED_PATCH_H
#define CT_ENGINE_INDEXED_PATCH_H

#include "engine/doc.h"

/* For a pass that may drop, stub or collapse: any patch that names a version by its index. */
void ct_indexed_patch_warn_of_versions(ct_doc *doc);
/* For a pass that may loosen: any patch that reaches into a schema. */
void ct_indexed_patch_warn_of_schemas(ct_doc *doc);
/* After the pass: withdraws the latter warnings if every schema has stayed whole. */
void ct_indexed_patch_conclude(ct_result *result);

#endif
