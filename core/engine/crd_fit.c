#include "engine/crd_fit.h"

#include "base/units.h"

/* The highest that one of the file's packages needs. */
static uint64_t floor_of(const ct_input *input) {
    uint64_t floor = 0;
    for (size_t i = 0; i < input->packages.len; i++) {
        const ct_input_package *package = input->packages.at[i];
        if (package->floor > floor &&
            ct_package_roles(package->files, input->real) & CT_FILE_COUNTS)
            floor = package->floor;
    }
    return floor;
}

ct_goal ct_fit_goal(const ct_options *options, const ct_settings *settings) {
    return (ct_goal){
        .limits = settings->limits, .max_size = settings->max_size, .headroom = options->headroom};
}

ct_candidates ct_fit_candidates_of(ct_doc *doc, const ct_crd *crd) {
    ct_edits hints = ct_doc_rule_edits(doc, &doc->input->settings->of_fit->enabled, crd, false);
    return ct_fit_candidates(doc->tree, crd, hints);
}

void ct_fit_explain_shortfall(ct_arena *arena, ct_finding *finding, ct_overrun overrun) {
    CT_PUSH(
        arena, finding->details,
        ct_arena_printf(
            arena,
            "the smallest that removing documentation reaches is %s bytes, %lld%% of the %s allowed",
            ct_show_number(arena, overrun.bytes),
            (long long)ct_percent(overrun.bytes, overrun.limit),
            ct_show_number(arena, overrun.limit)));
    if (overrun.bytes <= overrun.limit)
        ct_finding_advise(arena, finding, "it would fit without the headroom: pass --headroom 0");
}

static void report_cannot_fit(ct_doc *doc, const ct_crd *crd, ct_overrun overrun) {
    ct_arena *keep = doc->linter.keep;
    ct_finding *finding = ct_linter_report(
        &doc->linter, "fit/cannot-fit", CT_ERROR, crd, NULL,
        ct_arena_printf(keep, "%.*s cannot fit the limit of %s, and is left as it was",
                        CT_FMT(crd->name), overrun.name));
    finding->estimate = doc->view.is_template;
    ct_fit_explain_shortfall(keep, finding, overrun);
    if (doc->pass->options->keep.fields.len || doc->pass->options->keep.patterns.len)
        ct_finding_advise(
            keep, finding,
            "protect less with --keep, --keep-matching or `keep`: that figure includes it");
    if (overrun.kind == CT_LIMIT_APPLY)
        ct_finding_advise(
            keep, finding,
            "install with `kubectl apply --server-side`, and fit with `--limits etcd`");
    ct_finding_advise(
        keep, finding,
        crd->cost->versions > 1
            ? "remove old versions with `strip --stub-unserved` or `--drop-version`, or large subtrees with `--collapse`"
            : "find the largest subtrees with `crdtrim size --by field`, and open them with `strip --collapse`");
}

static void fill_request(ct_doc *doc, const ct_goal *goal, ct_request *request) {
    const ct_crd *crd = request->crd;
    if (!goal->floor && !ct_goal_overrun(goal, crd->cost).name)
        return;
    ct_fit fit = ct_fit_search(doc->tree, crd, ct_fit_candidates_of(doc, crd), goal);
    if (fit.overrun.name)
        report_cannot_fit(doc, crd, fit.overrun);
    else
        *request = (ct_request){crd, CT_REQUEST_EDIT, fit.edits};
}

void ct_fit_document(ct_doc *doc, const void *data) {
    const ct_goal *given = data;
    const ct_settings *settings = doc->input->settings;
    ct_goal goal = given ? *given : ct_fit_goal(doc->pass->options, settings);
    if (ct_input_is_left_alone(doc->input))
        return;
    goal.floor = floor_of(doc->input);
    ct_request *requests = ct_doc_requests(doc);
    for (size_t i = 0; i < doc->crds.len && ct_doc_protect(doc, requests[i].crd); i++)
        fill_request(doc, &goal, &requests[i]);
    ct_doc_rewrite(doc, &(ct_safeguards){.guards = settings->guards}, requests, false);
}
