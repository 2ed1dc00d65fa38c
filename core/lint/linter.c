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

ct_finding *ct_linter_report(ct_linter *linter, ct_id id, ct_severity severity, const ct_crd *crd,
                             const ct_node *node, const char *format, ...) {
    CT_FORMAT_TEXT(linter->keep, format);
    ct_place place = ct_linter_place(linter, node || !crd ? node : ct_crd_anchor(crd));
    ct_finding *finding = ct_finding_new(linter->keep, id, severity, place, "%s", text);
    finding->crd = crd ? ct_arena_copy(linter->keep, crd->name) : NULL;
    CT_PUSH(linter->keep, linter->findings, finding);
    return finding;
}

ct_linter ct_linter_beside(const ct_linter *linter, const ct_loaded_rules *rules) {
    ct_linter other = *linter;
    other.rules = rules;
    other.findings = (ct_findings){0};
    other.records = (ct_records){0};
    return other;
}

void ct_linter_abort(ct_linter *linter, const ct_node *node, const char *message) {
    if (linter->fatal)
        return;
    linter->fatal = ct_arena_strdup(linter->keep, message);
    linter->fatal_place = ct_linter_place(linter, node);
}
