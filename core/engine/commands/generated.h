/* Findings about the CRDs that Crossplane generates. crdtrim never rewrites a definition, and
 * nobody gives such a CRD to kubectl. */
#ifndef CT_ENGINE_COMMANDS_GENERATED_H
#define CT_ENGINE_COMMANDS_GENERATED_H

#include "engine/pass/doc.h"

/* Runs the rules over the document's `generated` CRDs. */
void ct_generated_lint(ct_doc *doc);

#endif
