#include "engine/commands/generated.h"

#include "engine/commands/error_ids.h"

/* What a finding says and where, whichever of an XRD's two CRDs it is about. */
static ct_str key_of(ct_arena *arena, const ct_finding *finding, ct_place anchor) {
    bool at_anchor = finding->place.line == anchor.line && finding->place.column == anchor.column;
    ct_place place = at_anchor ? (ct_place){0} : finding->place;
    return ct_str_printf(arena, "%s %d %u:%u %s", finding->rule, (int)finding->severity, place.line,
                         place.column, ct_or_empty(finding->field));
}

/* A claim has its composite's schema, and one mistake in that needs one finding. */
static bool is_news(ct_arena *arena, ct_table *of_composite, ct_doc_crd one,
                    const ct_finding *finding) {
    ct_str key = key_of(arena, finding, one.result->crd.place);
    if (!one.is_claim)
        ct_table_add(of_composite, arena, key);
    return !one.is_claim || !ct_table_get(of_composite, key);
}

void ct_generated_lint(ct_doc *doc) {
    ct_findings *all = &doc->linter.findings;
    ct_table of_composite = {0};
    for (size_t i = 0; i < doc->generated.len; i++) {
        ct_doc_crd one = doc->generated.at[i];
        size_t first = all->len;
        ct_doc_lint(doc, one);
        ct_error_ids_add(doc, one.crd, first);
        of_composite = one.is_claim ? of_composite : (ct_table){0};
        CT_FILTER(*all, j, j < first || is_news(doc->tree->arena, &of_composite, one, all->at[j]));
    }
}
