#include "engine/fit/crd_fit.h"

#include "base/units.h"
#include "engine/pass/loosening.h"

ct_goal ct_fit_goal(const ct_options *options, const ct_settings *settings) {
    return (ct_goal){
        .limits = settings->limits, .max_size = settings->max_size, .headroom = options->headroom};
}

/* With the highest floors that the set, or one of the file's packages, needs. */
static ct_goal goal_of(const ct_doc *doc, const ct_crd *crd, const ct_fitting *fitting) {
    const ct_input *input = doc->input;
    ct_goal goal = fitting->goal ? *fitting->goal : ct_fit_goal(fitting->options, input->settings);
    goal.floors = fitting->floors;
    goal.added_bytes = fitting->added_bytes ? fitting->added_bytes(doc->tree->arena, crd) : 0;
    for (size_t i = 0; i < input->roles.packages.len; i++) {
        const ct_input_package *package = input->roles.packages.at[i];
        if (!package->files)
            continue;
        ct_floors own = package == fitting->package ? fitting->package_floors : package->floors;
        /* What Helm prints is no file of the chart, but is to be loosened as its template is. */
        if (input->roles.is_rendered)
            own.docs = 0;
        else if (!(ct_package_roles(package->files, input->real) & CT_FILE_COUNTS))
            continue;
        goal.floors = (ct_floors){CT_MAX(goal.floors.docs, own.docs),
                                  CT_MAX(goal.floors.validation, own.validation)};
    }
    return goal;
}

static ct_fit_choices rank(ct_doc *doc, const ct_crd *crd, const ct_fitting *fitting) {
    const ct_settings *settings =
        ct_settings_like(fitting->options->settings, doc->input->settings);
    /* Rules that edit versions give no hints, and some of them take long. */
    ct_loaded_rules rules = ct_rules_by_flag(doc->tree->arena, &settings->enabled,
                                             CT_RULE_EDITS_VERSIONS | CT_RULE_NO_HINTS, false);
    ct_linter linter = ct_linter_beside(&doc->linter, &rules);
    linter.policy = NULL;
    linter.kept = &fitting->options->keep.fields;
    linter.may_loosen = fitting->allowed & CT_ALLOW_LOOSEN;
    ct_edits hints = ct_doc_rule_edits(doc, linter, crd);
    ct_protected protect = {linter.kept, fitting->usage};
    ct_fit_choices choices = {.docs = ct_fit_candidates(doc->tree, crd, hints)};
    if (fitting->allowed)
        choices.validation =
            ct_validation_candidates(doc->tree, crd, fitting->allowed, protect, hints);
    return choices;
}

static ct_candidates copy_of(ct_arena *arena, ct_candidates candidates) {
    ct_candidates copy = {ct_arena_take(arena, candidates.len * sizeof(ct_candidate)), 0,
                          candidates.len};
    CT_APPEND(arena, copy, candidates);
    return copy;
}

/* A search filters its choices in place, so it gets a copy of those that are remembered. */
static ct_fit_choices rank_once(ct_doc *doc, const ct_crd *crd, const ct_fitting *fitting) {
    ct_arena *arena = doc->tree->arena;
    uintptr_t key[] = {(uintptr_t)crd, fitting->allowed};
    const ct_fit_choices *known = ct_doc_recall(doc, CT_BYTES(key));
    ct_fit_choices choices = known ? *known : rank(doc, crd, fitting);
    if (!known && !doc->linter.fatal)
        ct_doc_remember(doc, CT_BYTES(key), CT_COPY(arena, choices));
    return (ct_fit_choices){.docs = copy_of(arena, choices.docs),
                            .validation = copy_of(arena, choices.validation)};
}

ct_fit_choices ct_fit_choices_of(ct_doc *doc, const ct_crd *crd, const ct_fitting *fitting) {
    ct_fit_choices choices = doc->cached ? rank_once(doc, crd, fitting) : rank(doc, crd, fitting);
    choices.given = fitting->given;
    return choices;
}

ct_fit ct_fit_survey(ct_doc *doc, const ct_crd *crd, const ct_fitting *fitting) {
    ct_goal goal = goal_of(doc, crd, fitting);
    return ct_fit_search(doc->tree, crd, ct_fit_choices_of(doc, crd, fitting), &goal);
}

const char *ct_fit_means(unsigned allowed) {
    if (allowed & CT_ALLOW_UNUSED_VERSIONS)
        return allowed & (CT_ALLOW_LOOSEN | CT_ALLOW_STUB)
                   ? "removing documentation, unused versions and validation"
                   : "removing documentation and unused versions";
    if (allowed & CT_ALLOW_LOOSEN)
        return "removing documentation and loosening";
    return allowed & CT_ALLOW_STUB ? "removing documentation and stubbing"
                                   : "removing documentation";
}

void ct_fit_explain_shortfall(ct_arena *arena, ct_finding *finding, ct_overrun overrun,
                              unsigned allowed) {
    ct_finding_detail(
        arena, finding, "the smallest that %s reaches is %s bytes, %lld%% of the %s allowed",
        ct_fit_means(allowed), ct_show_number(arena, overrun.bytes),
        (long long)ct_percent(overrun.bytes, overrun.limit), ct_show_number(arena, overrun.limit));
    if (overrun.bytes <= overrun.limit)
        ct_finding_advise(arena, finding, "it would fit without the headroom: pass --headroom 0");
}

static void advise_on_loosening(ct_doc *doc, const ct_crd *crd, const ct_fitting *fitting,
                                ct_finding *finding) {
    ct_fitting looser = *fitting;
    looser.allowed |= CT_ALLOW_LOOSEN;
    ct_fit fit = ct_fit_survey(doc, crd, &looser);
    ct_price price = fit.overrun.name ? (ct_price){0} : ct_doc_price(doc, crd, fit.edits);
    ct_arena *keep = doc->linter.keep;
    if (price.changes)
        ct_finding_alternative(
            keep, finding, "some validation",
            "add `--allow loosen`, which fits and saves an estimated %s of API server memory",
            ct_show_bytes(keep, price.saves.heap_bytes));
}

static void report_cannot_fit(ct_doc *doc, const ct_crd *crd, const ct_fitting *fitting,
                              ct_overrun overrun) {
    ct_arena *keep = doc->linter.keep;
    ct_finding *finding = ct_linter_report(&doc->linter, CT_ID_CANNOT_FIT, CT_ERROR, crd, NULL,
                                           "%.*s cannot fit the limit of %s, and is left as it was",
                                           CT_FMT(crd->name), overrun.name);
    finding->estimate = doc->view.is_template;
    ct_fit_explain_shortfall(keep, finding, overrun, fitting->allowed);
    if (doc->pass->options->keep.fields.len || doc->pass->options->keep.patterns.len)
        ct_finding_alternative(
            keep, finding, "some of what is protected now",
            "narrow --keep, --keep-matching or `keep`, since that figure includes all that they protect");
    if (fitting->usage && fitting->allowed & CT_ALLOW_LOOSEN)
        ct_finding_alternative(
            keep, finding, "the validation of fields that are in use",
            "leave out --used-by: that figure includes all that it shows in use");
    if (overrun.kind == CT_LIMIT_APPLY)
        ct_finding_advise(
            keep, finding,
            "install with `kubectl apply --server-side`, and fit with `--limits etcd,helm,olm`");
    if (!(fitting->allowed & CT_ALLOW_LOOSEN))
        advise_on_loosening(doc, crd, fitting, finding);
    ct_finding_alternative(
        keep, finding, "some validation, defaults and merging",
        "find the largest subtrees with `crdtrim size --by field`, and open them with `strip --collapse`");
    if (crd->cost->versions > 1)
        ct_finding_alternative(
            keep, finding, "versions that clients may use",
            "remove old versions with `--allow unused-versions` and --used-by, or with `strip --drop-version`");
}

ct_request ct_fit_removals(ct_doc *doc, ct_doc_crd one, const ct_fitting *fitting,
                           ct_fitting *own) {
    ct_request request = fitting->removals ? fitting->removals(doc, one, fitting->removals_data)
                                           : (ct_request){.crd = one.crd};
    *own = *fitting;
    own->given = request.edits;
    return request;
}

static ct_request request_for(ct_doc *doc, const ct_fitting *of_all, ct_doc_crd one) {
    const ct_crd *crd = one.crd;
    ct_fitting fitting;
    ct_request request = ct_fit_removals(doc, one, of_all, &fitting);
    ct_goal goal = goal_of(doc, crd, &fitting);
    if (request.kind == CT_REQUEST_REMOVAL ||
        (!goal.floors.docs && !goal.floors.validation && !ct_goal_overrun(&goal, crd->cost).name))
        return request;
    ct_fit fit = ct_fit_survey(doc, crd, &fitting);
    if (fitting.allowed & CT_ALLOW_LOOSEN && fitting.usage &&
        (fit.overrun.name || goal.floors.validation))
        ct_loosening_warn_if_whole(doc, one, fitting.usage);
    if (!fit.overrun.name)
        return (ct_request){crd, CT_REQUEST_EDIT, fit.edits};
    report_cannot_fit(doc, crd, &fitting, fit.overrun);
    return (ct_request){.crd = crd};
}

ct_request *ct_fit_requests(ct_doc *doc, const ct_fitting *fitting) {
    ct_request *requests = ct_doc_requests(doc);
    for (size_t i = 0; i < doc->crds.len && ct_doc_protect(doc, requests[i].crd); i++)
        requests[i] = request_for(doc, fitting, doc->crds.at[i]);
    return requests;
}

void ct_fit_document(ct_doc *doc, const void *data) {
    if (!ct_input_is_left_alone(doc->input))
        ct_doc_rewrite(doc, ct_fit_requests(doc, data), false);
}

ct_pass ct_fit_pass(const ct_inputs *inputs, const ct_fitting *fitting) {
    return (ct_pass){fitting->options,
                     inputs,
                     ct_fit_document,
                     fitting,
                     .definitions = fitting->definitions,
                     .history = fitting->history,
                     .usage = fitting->usage,
                     .cache = fitting->cache};
}
