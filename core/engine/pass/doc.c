#include "engine/pass/doc.h"

#include "package/detect.h"
#include "rewrite/actions.h"
#include "rewrite/olm_upgrade.h"
#include "rewrite/read_back.h"
#include "rewrite/rewrite.h"

/* A trial reads the whole document again, and a list may hold thousands of CRDs. */
enum { MOST_TRIAL_REWRITES = 100 };

ct_edits ct_doc_rule_edits(ct_doc *doc, ct_linter linter, const ct_crd *crd) {
    if (!linter.rules->len)
        return (ct_edits){0};
    linter.keep = linter.scratch;
    ct_proposals proposals = ct_lint_crd(&linter, crd);
    if (linter.fatal)
        ct_linter_abort(&doc->linter, ct_crd_anchor(crd), linter.fatal);
    return ct_proposals_all(linter.scratch, &proposals);
}

bool ct_doc_protect(ct_doc *doc, const ct_crd *crd) {
    const ct_node *at = NULL;
    const char *complaint = ct_docs_protect(crd, &doc->pass->options->keep, &at);
    if (complaint)
        ct_linter_abort(&doc->linter, at, complaint);
    return !doc->linter.fatal;
}

/* Reading back would add a quarter to the time of `check`, so a price does it only for the layouts
 * that are known to fail. A rewrite always does. */
static const char *try_rewrite(ct_doc *doc, const ct_checked_plan *checked) {
    if (doc->trial_rewrites == MOST_TRIAL_REWRITES)
        return NULL;
    if (ct_layout_is_plain(doc->tree)) {
        doc->trial_rewrites = MOST_TRIAL_REWRITES; /* so that the text is searched only once */
        return NULL;
    }
    doc->trial_rewrites++;
    ct_cuts cuts;
    return ct_rewrite(checked, doc->chunk, false, &cuts);
}

static ct_safeguards safeguards_of(const ct_doc *doc) {
    static const ct_usage none;
    return (ct_safeguards){.guards = doc->input->settings->guards,
                           .usage = doc->pass->usage ? doc->pass->usage : &none,
                           .has_saved = doc->pass->options->saved.len > 0};
}

ct_price ct_doc_price(ct_doc *doc, const ct_crd *crd, ct_edits edits) {
    ct_price price = {0};
    if (!edits.len)
        return price;
    ct_arena before = *doc->tree->arena;
    ct_safeguards safeguards = safeguards_of(doc);
    const ct_checked_plan *checked =
        ct_plan_check(&safeguards, doc->tree, &(ct_request){crd, CT_REQUEST_EDIT, edits}, 1);
    const ct_plan *plan = ct_checked_plan_at(checked, 0);
    const char *refusal = plan->edits.len ? try_rewrite(doc, checked) : plan->refusal;
    if (refusal) {
        price.refusal = ct_arena_strdup(doc->linter.keep, refusal);
    } else if (plan->edits.len) {
        price.changes = true;
        price.saves = *crd->cost;
        ct_cost_add(&price.saves, &plan->cost, -1);
        price.saves.source_bytes = ct_rewrite_saving(checked);
    }
    ct_arena_rewind(doc->tree->arena, &before);
    return price;
}

ct_request *ct_doc_requests(ct_doc *doc) {
    ct_request *requests = CT_NEW_ARRAY(doc->tree->arena, ct_request, doc->crds.len);
    for (size_t i = 0; i < doc->crds.len; i++)
        requests[i].crd = doc->crds.at[i].crd;
    return requests;
}

static void report_refusal(ct_doc *doc, const ct_crd *crd, const ct_node *node, const char *why) {
    ct_linter_report(&doc->linter, CT_ID_REFUSED, CT_ERROR, crd, node, "%.*s is left as it was: %s",
                     CT_FMT(crd->name), why);
}

static void report_skipped(ct_doc *doc, const ct_crd *crd, const ct_skipped_edits *skipped) {
    ct_arena *keep = doc->linter.keep;
    const char *more = skipped->count > 1
                           ? ct_arena_printf(keep, " and %zu more like it", skipped->count - 1)
                           : "";
    ct_linter_report(&doc->linter, CT_ID_KEPT, CT_NOTE, crd, skipped->node,
                     "%.*s keeps this `%.*s`%s: %s", CT_FMT(crd->name),
                     CT_FMT(ct_node_key(skipped->node)), more, skipped->reason);
}

/* A pipe has no real path, and no walk has found what Helm prints. */
static bool lies_in_bundle(const ct_doc *doc) {
    const ct_input *input = doc->input;
    return input->real && input->route.path &&
           ct_package_is_in_bundle(doc->pass->inputs->archives, doc->tree->arena,
                                   input->route.path);
}

static void report_plan(ct_doc *doc, const ct_safeguards *safeguards, const ct_crd *crd,
                        const ct_plan *plan) {
    if (plan->refusal) {
        report_refusal(doc, crd, plan->refused, plan->refusal);
        return;
    }
    ct_safety_explain(safeguards, &doc->linter, crd, plan);
    if (plan->edits.len && lies_in_bundle(doc))
        ct_olm_upgrade_warn(&doc->linter, crd, plan);
    for (size_t i = 0; i < plan->held.len; i++)
        report_skipped(doc, crd, &plan->held.at[i]);
    const ct_node *unread = doc->view.is_template ? ct_actions_unread(doc->tree, crd) : NULL;
    if (unread)
        ct_linter_report(&doc->linter, CT_ID_KEPT, CT_NOTE, crd, unread,
                         "%.*s keeps the documentation here: Helm actions decide on this key",
                         CT_FMT(crd->name));
}

static int64_t source_bytes_after(const ct_doc *doc, const ct_crd *crd, const ct_plan *plan,
                                  bool minify) {
    ct_cuts cuts = doc->cuts;
    if (crd->node == doc->tree->root)
        return crd->cost->source_bytes - ct_cuts_saving(cuts);
    if (minify && cuts.len)
        return ct_rewrite_minified_bytes(doc->tree, crd, plan->edits);
    return crd->cost->source_bytes -
           ct_cuts_saving(ct_cuts_within(cuts, crd->node->entry, crd->node->end));
}

static bool has_refusal(const ct_doc *doc, const ct_checked_plan *checked) {
    for (size_t i = 0; i < doc->crds.len; i++)
        if (ct_checked_plan_at(checked, i)->refusal)
            return true;
    return false;
}

const ct_checked_plan *ct_doc_plan(ct_doc *doc, const ct_request *requests) {
    ct_safeguards safeguards = safeguards_of(doc);
    const ct_checked_plan *checked = ct_plan_check(&safeguards, doc->tree, requests, doc->crds.len);
    for (size_t i = 0; i < doc->crds.len; i++) {
        const ct_plan *plan = ct_checked_plan_at(checked, i);
        if (plan->refusal)
            report_refusal(doc, doc->crds.at[i].crd, plan->refused, plan->refusal);
    }
    return checked;
}

const ct_checked_plan *ct_doc_rewrite(ct_doc *doc, const ct_request *requests, bool minify) {
    if (!doc->crds.len && minify && doc->tree->is_part_of_list)
        doc->is_minified = !ct_rewrite_minify(doc->tree, doc->chunk, doc->tree->root, &doc->cuts);
    if (!doc->crds.len || doc->linter.fatal)
        return NULL;
    ct_safeguards safeguards = safeguards_of(doc);
    const ct_checked_plan *checked = ct_plan_check(&safeguards, doc->tree, requests, doc->crds.len);
    minify = minify && !has_refusal(doc, checked);
    const char *refusal = ct_rewrite(checked, doc->chunk, minify, &doc->cuts);
    if (refusal) {
        for (size_t i = 0; i < doc->crds.len; i++)
            report_refusal(doc, doc->crds.at[i].crd, NULL, refusal);
        return NULL;
    }
    doc->checked = checked;
    doc->is_minified = minify;
    doc->dropped = ct_checked_plan_drops_document(checked);
    for (size_t i = 0; i < doc->crds.len; i++) {
        const ct_crd *crd = doc->crds.at[i].crd;
        const ct_plan *plan = ct_checked_plan_at(checked, i);
        ct_crd_outcome *after = &doc->crds.at[i].result->after;
        after->cost = plan->cost;
        after->left_out = plan->removes_crd;
        if (!plan->removes_crd)
            after->cost.source_bytes = source_bytes_after(doc, crd, plan, minify);
        if (requests[i].kind == CT_REQUEST_EDIT)
            report_plan(doc, &safeguards, crd, plan);
    }
    return checked;
}
