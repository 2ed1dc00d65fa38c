/* The steps that the commands which rewrite have in common. */
#include "cli/pass.h"

#include "rewrite/actions.h"
#include "rewrite/plan.h"
#include "rewrite/rewrite.h"

ct_edits ct_doc_proposals(ct_doc *doc, const ct_loaded_rules *rules, const ct_crd *crd,
                          bool obey_ignore) {
    if (!rules->len)
        return (ct_edits){0};
    ct_linter aside = doc->linter;
    aside.config = obey_ignore ? aside.config : NULL;
    aside.rules = rules;
    aside.keep = aside.scratch;
    aside.findings = (ct_findings){0};
    aside.records = (ct_records){0};
    ct_proposals proposals = ct_lint_crd(&aside, crd);
    if (aside.fatal)
        ct_linter_abort(&doc->linter, ct_crd_anchor(crd), aside.fatal);
    return ct_proposals_all(aside.scratch, &proposals);
}

bool ct_doc_protect(ct_doc *doc, const ct_crd *crd) {
    const ct_node *at = NULL;
    const char *complaint = ct_docs_protect(crd, &doc->session->keep, &at);
    if (complaint)
        ct_linter_abort(&doc->linter, at, complaint);
    return !doc->linter.fatal;
}

static void refuse(ct_doc *doc, const ct_crd *crd, const ct_node *node, const char *why) {
    ct_arena *keep = doc->linter.keep;
    ct_linter_report(&doc->linter, "strip/refused", CT_ERROR, crd, node,
                     ct_arena_printf(keep, "%.*s is left as it was: %s", CT_FMT(crd->name), why));
}

void ct_doc_accept(ct_doc *doc, const ct_doc_crd *crd, const ct_plan *plan, ct_edits *edits) {
    ct_arena *keep = doc->linter.keep;
    if (plan->refusal)
        refuse(doc, crd->crd, plan->refused, plan->refusal);
    for (size_t i = 0; i < plan->held.len; i++) {
        const ct_skipped_edits *held = &plan->held.at[i];
        const char *more =
            held->count > 1 ? ct_arena_printf(keep, " and %zu more like it", held->count - 1) : "";
        ct_linter_report(&doc->linter, "strip/kept", CT_NOTE, crd->crd, held->node,
                         ct_arena_printf(keep, "%.*s keeps this `%.*s`%s: %s",
                                         CT_FMT(crd->crd->name), CT_FMT(ct_node_key(held->node)),
                                         more, held->reason));
    }
    const ct_node *unread = doc->view.is_template ? ct_actions_unread(doc->tree, crd->crd) : NULL;
    if (unread && !plan->refusal)
        ct_linter_report(
            &doc->linter, "strip/kept", CT_NOTE, crd->crd, unread,
            ct_arena_printf(keep,
                            "%.*s keeps the documentation here: Helm actions decide on this key",
                            CT_FMT(crd->crd->name)));
    crd->row->after = plan->cost;
    if (edits->len)
        CT_APPEND(doc->tree->arena, *edits, plan->edits);
    else
        *edits = plan->edits;
}

static int64_t source_after(const ct_doc *doc, const ct_doc_crd *crd, bool minify) {
    const ct_node *node = crd->crd->node;
    ct_cuts cuts = doc->cuts;
    if (node != doc->tree->root && minify && cuts.len)
        return crd->row->after.request_bytes - 1;
    if (node != doc->tree->root)
        cuts = ct_cuts_within(cuts, node->entry, node->end);
    return crd->row->left_out ? 0 : crd->row->cost.source_bytes - ct_cuts_saving(cuts);
}

bool ct_doc_rewrite(ct_doc *doc, ct_edits edits, bool minify) {
    if (!doc->crds.len || doc->linter.fatal)
        return false;
    const char *refusal = ct_rewrite(doc->tree, doc->chunk, edits, minify, &doc->cuts);
    if (refusal)
        doc->linter.findings.len = 0;
    for (size_t i = 0; i < doc->crds.len; i++) {
        const ct_doc_crd *crd = &doc->crds.at[i];
        if (refusal) {
            refuse(doc, crd->crd, NULL, refusal);
            crd->row->after = crd->row->cost;
            crd->row->left_out = false;
        } else {
            crd->row->after.source_bytes = source_after(doc, crd, minify);
        }
    }
    return !refusal;
}
