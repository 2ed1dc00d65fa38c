#include "engine/commands/generated.h"

#include "engine/commands/error_ids.h"

/* What a finding says and where, whichever of an XRD's two CRDs it is about. */
static ct_str key_of(ct_arena *arena, const ct_finding *finding, ct_place anchor) {
    bool at_anchor = finding->place.line == anchor.line && finding->place.column == anchor.column;
    ct_place place = at_anchor ? (ct_place){0} : finding->place;
    return ct_str_printf(arena, "%s %d %u:%u %s", finding->rule, (int)finding->severity, place.line,
                         place.column, ct_or_empty(finding->field));
}

void ct_generated_lint(ct_doc *doc) {
    ct_arena *scratch = doc->tree->arena;
    ct_findings *findings = &doc->linter.findings;
    ct_table of_composite = {0};
    for (size_t i = 0; i < doc->generated.len; i++) {
        ct_doc_crd one = doc->generated.at[i];
        size_t first = findings->len;
        ct_doc_lint(doc, one);
        ct_error_ids_add(doc, one.crd, first);
        size_t end = findings->len;
        findings->len = first;
        if (!one.is_claim)
            of_composite = (ct_table){0};
        /* A claim has its composite's schema, and one mistake in that needs one finding. */
        for (size_t j = first; j < end; j++) {
            ct_finding *finding = findings->at[j];
            ct_str key = key_of(scratch, finding, one.result->crd.place);
            if (!one.is_claim)
                *ct_table_put(&of_composite, scratch, key) = finding;
            else if (ct_table_get(&of_composite, key))
                continue;
            findings->at[findings->len++] = finding;
        }
    }
}
