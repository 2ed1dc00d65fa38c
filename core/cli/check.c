#include "cli/pass.h"

#include "base/words.h"
#include "lint/custom.h"
#include "rewrite/fit.h"

/* Each price takes a copy of the CRD, so a rule that reports on every field gets the first few. */
enum { MOST_PRICED = 100 };

/* A command that would fail, or change nothing, is no remedy. */
static void withdraw_commands(ct_finding *finding) {
    size_t count = finding->remedies.len;
    finding->remedies.len = 0;
    for (size_t i = 0; i < count; i++)
        if (!finding->remedies.at[i].is_command)
            finding->remedies.at[finding->remedies.len++] = finding->remedies.at[i];
}

static void set_saving(ct_doc *doc, const ct_crd *crd, ct_finding *finding, const ct_plan *plan) {
    ct_arena *keep = doc->linter.keep;
    if (plan->refusal)
        CT_PUSH(keep, finding->details,
                ct_arena_printf(keep, "its edit would be refused: %s", plan->refusal));
    if (!plan->edits.len)
        withdraw_commands(finding);
    if (!plan->edits.len || plan->cost.etcd_bytes > crd->cost->etcd_bytes)
        return;
    ct_cost *saves = CT_NEW(keep, ct_cost);
    *saves = ct_plan_saving(doc->tree, crd, plan);
    finding->saves = saves;
}

/* `fit`, with the flags that give it this goal. */
static const char *fit_words(ct_doc *doc, const ct_finding *finding, const ct_goal *goal) {
    const ct_args *args = &doc->session->args;
    ct_buf words = {0};
    ct_buf_puts(&words, "fit");
    for (size_t i = 0; i < args->in_order.len; i++) {
        ct_flag_value given = args->in_order.at[i];
        if (given.flag == CT_FLAG_CONFIG || (given.flag == CT_FLAG_LIMITS && !finding->fit_limit))
            ct_buf_printf(&words, " --%s %s", ct_flags[given.flag].name,
                          ct_shell_quote(doc->tree->arena, ct_str_of(given.value)));
    }
    if (finding->fit_limit)
        ct_buf_puts(&words, finding->fit_limit == CT_LIMIT_ETCD ? " --limits etcd"
                                                                : " --limits apply,etcd");
    if (goal->max_size)
        ct_buf_printf(&words, " --max-size %lld", (long long)goal->max_size);
    if (finding->fit_headroom)
        ct_buf_printf(&words, " --headroom %d%%", finding->fit_headroom);
    return ct_buf_finish(&words, doc->tree->arena).ptr;
}

static void price_fit(ct_doc *doc, const ct_crd *crd, ct_finding *finding, ct_units units) {
    ct_arena *keep = doc->linter.keep;
    ct_goal goal = {
        .limits = finding->fit_limit ? finding->fit_limit | CT_LIMIT_ETCD : doc->session->limits,
        .max_size = doc->session->max_size,
        .headroom = {finding->fit_headroom ? finding->fit_headroom : CT_USUAL_HEADROOM, 0}};
    ct_plan plan = ct_fit(doc->tree, crd, units, &goal);
    ct_remedy *remedy = &finding->remedies.at[finding->fit_remedy - 1];
    if (ct_goal_overrun(&goal, &plan.cost).name) {
        *remedy = (ct_remedy){
            "removing documentation leaves too little room; `crdtrim size --by field` shows what else is large",
            false};
        return;
    }
    remedy->text = ct_fix_command(keep, fit_words(doc, finding, &goal), doc->input->path);
    set_saving(doc, crd, finding, &plan);
}

static void check_crd(ct_doc *doc, const ct_crd *crd) {
    ct_proposals proposals = ct_lint_crd(&doc->linter, crd);
    if (!proposals.by_finding.len || !ct_doc_protect(doc, crd))
        return;
    for (size_t i = 0; i < proposals.by_finding.len && i < MOST_PRICED; i++) {
        const ct_finding_edits *claim = &proposals.by_finding.at[i];
        ct_arena before = *doc->tree->arena;
        if (claim->finding->fit_remedy) {
            ct_edits hints = ct_proposals_all(doc->tree->arena, &proposals);
            price_fit(doc, crd, claim->finding, ct_fit_units(doc->tree, crd, hints));
        } else if (claim->edits.len) {
            ct_plan plan = ct_plan_make(doc->tree, crd, claim->edits);
            set_saving(doc, crd, claim->finding, &plan);
        }
        ct_arena_rewind(doc->tree->arena, &before);
    }
}

static void check_document(ct_doc *doc, const void *data) {
    (void)data;
    ct_lint_document(&doc->linter, &doc->view);
    for (size_t i = 0, crd = 0; i < doc->objects.list.len; i++) {
        const ct_node *node = doc->objects.list.at[i].node;
        if (crd < doc->crds.len && doc->crds.at[crd].crd->node == node)
            check_crd(doc, doc->crds.at[crd++].crd);
        else
            ct_lint_object(&doc->linter, node);
    }
}

static ct_set set_of(ct_session *session) {
    ct_report *report = &session->report;
    report->total = ct_total_of(&session->arena, report, false);
    ct_set set = {.total = &report->total.cost,
                  .crd_count = report->rows.len,
                  .rss_low = report->total.rss.low,
                  .rss_high = report->total.rss.high,
                  .partial = report->partial};
    for (size_t i = report->rows.len; i-- > 0;) {
        report->rows.at[i]->crd.next = set.crds;
        set.crds = &report->rows.at[i]->crd;
    }
    for (size_t i = report->packages.len; i-- > 0;) {
        report->packages.at[i].before.next = set.packages;
        set.packages = &report->packages.at[i].before;
    }
    return set;
}

static void check_set(ct_session *session, const ct_set *set) {
    ct_linter linter = {.rules = &session->enabled,
                        .config = &session->config,
                        .limits = session->limits,
                        .scratch = &session->arena,
                        .keep = &session->arena,
                        .findings = session->report.findings,
                        .records = session->records};
    ct_lint_set(&linter, set);
    session->report.findings = linter.findings;
    session->report.accepted += linter.ignored;
}

static void write_baseline(ct_session *session, const ct_set *set, const char *path) {
    ct_report *report = &session->report;
    if (report->problems.len || report->partial) {
        ct_fail_at(session, (ct_place){.file = path},
                   "no baseline was written, because it would miss some inputs");
        return;
    }
    ct_buf out = {0};
    ct_baseline_write(&out, &session->arena, set, &report->findings);
    bool written =
        out.len <= (size_t)CT_MAX_BASELINE_MIB << 20
            ? ct_session_write(session, path, ct_buf_str(&out))
            : ct_fail(
                  session,
                  "no baseline was written, because it would be larger than the limit of %d MiB",
                  CT_MAX_BASELINE_MIB);
    ct_buf_free(&out);
    if (!written)
        return;
    report->accepted += report->findings.len;
    report->findings.len = 0;
}

void ct_run_check(ct_session *session) {
    ct_report *report = &session->report;
    const char *baseline = ct_arg(&session->args, CT_FLAG_BASELINE);
    const char *new_baseline = ct_arg(&session->args, CT_FLAG_WRITE_BASELINE);
    ct_place place = {0};
    const char *error =
        baseline ? ct_baseline_load(&session->baseline, &session->arena, baseline, &place) : NULL;
    ct_inputs inputs;
    if (error ? !ct_fail_at(session, place, error) : !ct_inputs_of_command(session, &inputs))
        return;
    report->has_baseline = baseline || new_baseline;
    ct_pass_run_for_report(
        &(ct_pass){.session = session, .inputs = &inputs, .document = check_document});
    for (size_t i = 0; i < session->enabled.len; i++)
        if (ct_custom_fields(session->enabled.at[i]))
            ct_session_warn_unmatched(session, "a custom rule's field",
                                      ct_custom_fields(session->enabled.at[i]));
    ct_set set = set_of(session);
    check_set(session, &set);
    if (new_baseline)
        write_baseline(session, &set, new_baseline);
    else if (baseline)
        report->accepted +=
            ct_baseline_filter(&session->baseline, &session->arena, &set, &report->findings);
    ct_session_report(session);
}
