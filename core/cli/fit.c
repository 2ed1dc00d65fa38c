#include "cli/fit.h"

#include "base/words.h"

static bool counts_in_package(const ct_input *input) {
    const ct_input_package *package = input->package;
    return package && package->files && ct_package_counts(package->files, input->real);
}

ct_units ct_fit_units_of(ct_doc *doc, const ct_crd *crd) {
    return ct_fit_units(doc->tree, crd, ct_doc_proposals(doc, &doc->session->enabled, crd, false));
}

void ct_fit_explain_shortfall(ct_arena *arena, ct_finding *finding, ct_overrun excess) {
    CT_PUSH(
        arena, finding->details,
        ct_arena_printf(
            arena,
            "the smallest that removing documentation reaches is %s bytes, %lld%% of the %s allowed",
            ct_show_number(arena, excess.bytes), (long long)ct_percent(excess.bytes, excess.limit),
            ct_show_number(arena, excess.limit)));
    if (excess.bytes <= excess.limit)
        ct_finding_advise(arena, finding, "it would fit without the headroom: pass --headroom 0");
}

static void cannot_fit(ct_doc *doc, const ct_crd *crd, ct_overrun excess) {
    ct_arena *keep = doc->linter.keep;
    ct_finding *finding = ct_linter_report(
        &doc->linter, "fit/cannot-fit", CT_ERROR, crd, NULL,
        ct_arena_printf(keep, "%.*s cannot fit the limit of %s, and is left as it was",
                        CT_FMT(crd->name), excess.name));
    finding->estimate = doc->view.is_template;
    ct_fit_explain_shortfall(keep, finding, excess);
    if (doc->session->keep.fields.len || doc->session->keep.patterns.len)
        ct_finding_advise(
            keep, finding,
            "protect less with --keep, --keep-matching or `keep`: that figure includes it");
    if (excess.kind == CT_LIMIT_APPLY)
        ct_finding_advise(
            keep, finding,
            "install with `kubectl apply --server-side`, and fit with `--limits etcd`");
    ct_finding_advise(
        keep, finding,
        crd->cost->versions > 1
            ? "remove old versions with `strip --stub-unserved` or `--drop-version`, or large subtrees with `--collapse`"
            : "find the largest subtrees with `crdtrim size --by field`, and open them with `strip --collapse`");
}

void ct_fit_document(ct_doc *doc, const void *data) {
    ct_goal goal = *(const ct_goal *)data;
    if (doc->input->package && doc->input->package->left_alone)
        return;
    goal.floor = counts_in_package(doc->input) ? doc->input->package->floor : 0;
    ct_edits accepted = {0};
    for (size_t i = 0; i < doc->crds.len && ct_doc_protect(doc, doc->crds.at[i].crd); i++) {
        const ct_crd *crd = doc->crds.at[i].crd;
        if (!goal.floor && !ct_goal_overrun(&goal, crd->cost).name)
            continue;
        ct_plan plan = ct_fit(doc->tree, crd, ct_fit_units_of(doc, crd), &goal);
        ct_overrun excess = ct_goal_overrun(&goal, &plan.cost);
        if (excess.name)
            cannot_fit(doc, crd, excess);
        else
            ct_doc_accept(doc, &doc->crds.at[i], &plan, &accepted);
    }
    ct_doc_rewrite(doc, accepted, false);
}

static bool read_headroom(ct_session *session, ct_headroom *headroom) {
    const char *text = ct_arg(&session->args, CT_FLAG_HEADROOM);
    double percent = CT_USUAL_HEADROOM;
    if (!text || ct_parse_percent(text, &percent))
        headroom->percent = percent;
    else if (!ct_parse_bytes(text, &headroom->bytes))
        return ct_fail(session,
                       "--headroom takes a percentage such as 2%% or a size such as 4Ki, not `%s`",
                       text);
    return true;
}

void ct_run_fit(ct_session *session) {
    ct_goal goal = {.limits = session->limits, .max_size = session->max_size};
    ct_inputs inputs;
    ct_pass pass = {
        .session = session, .inputs = &inputs, .document = ct_fit_document, .data = &goal};
    if (!read_headroom(session, &goal.headroom) || !ct_inputs_of_command(session, &inputs) ||
        !ct_pass_choose_destination(&pass))
        return;
    for (size_t i = 0; i < inputs.packages.len; i++) {
        ct_input_package *package = inputs.packages.at[i];
        if (package->files &&
            session->limits & (package->type == CT_PACKAGE_HELM ? CT_LIMIT_HELM : CT_LIMIT_OLM))
            ct_fit_package(session, &inputs, package, &goal);
    }
    ct_pass_run_for_report(&pass);
    ct_session_warn_unmatched(session, "keep", &session->keep.fields);
    ct_session_report(session);
}
