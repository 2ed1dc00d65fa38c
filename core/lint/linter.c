#include "lint/linter.h"

const ct_node *ct_crd_anchor(const ct_crd *crd) {
    const ct_node *kind = CT_GET(crd->node, "kind");
    return kind ? kind : crd->node;
}

ct_place ct_linter_place(ct_linter *linter, const ct_node *node) {
    if (!linter->locator)
        return (ct_place){0};
    size_t offset = node && node->entry <= linter->locator->text.len ? node->entry : 0;
    return ct_locate(linter->locator, linter->file, offset);
}

ct_finding *ct_linter_report(ct_linter *linter, const char *rule, ct_severity severity,
                             const ct_crd *crd, const ct_node *node, const char *message) {
    ct_finding *finding = CT_NEW(linter->keep, ct_finding);
    *finding =
        (ct_finding){.rule = rule,
                     .severity = severity,
                     .place = ct_linter_place(linter, node || !crd ? node : ct_crd_anchor(crd)),
                     .crd = crd ? ct_arena_copy(linter->keep, crd->name) : NULL,
                     .message = message};
    CT_PUSH(linter->keep, linter->findings, finding);
    return finding;
}

void ct_linter_abort(ct_linter *linter, const ct_node *node, const char *message) {
    if (linter->fatal)
        return;
    linter->fatal = ct_arena_copy(linter->keep, ct_str_of(message));
    linter->fatal_place = ct_linter_place(linter, node);
}
