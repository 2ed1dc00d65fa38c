/* What actions that only print a literal do to the YAML around them. The masked text has a run of
 * letters for each, which hides that `{{ "a: b" }}` prints a colon. */
#ifndef CT_MANIFEST_TEMPLATE_LITERALS_H
#define CT_MANIFEST_TEMPLATE_LITERALS_H

#include "manifest/template_syntax.h"
#include "manifest/tree.h"

/* For a document that was read without an error: the first such action after whose printing it is
 * no YAML, or a description is no longer text in the same place. */
ct_template_fault ct_template_literal_fault(const ct_tree *tree);
/* Why Helm cannot render a whole file: it does not parse, or a document has such an action. Only a
 * file and a document for which `is_judged` holds can have a fault. Its text is in the arena. */
ct_template_fault ct_template_fault_of(ct_arena *arena, ct_str text, bool (*is_judged)(ct_str));

#endif
