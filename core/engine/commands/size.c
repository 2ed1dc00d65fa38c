/* `size`: measures each CRD, and prices the levers that would shrink it and the whole set. */
#include "engine/commands/commands.h"

#include "engine/advice/remedies.h"
#include "engine/advice/set_paths.h"
#include "engine/advice/trial.h"
#include "engine/fit/package_fit.h"
#include "engine/inputs/chart_gaps.h"
#include "engine/inputs/evidence.h"
#include "engine/inputs/own_use.h"
#include "engine/inputs/packages.h"
#include "engine/inputs/saved.h"
#include "engine/pass/loosening.h"
#include "engine/unseen.h"
#include "rewrite/reshape.h"

/* In the order of reports: what meets the limits, and then from the least loss to the most. */
enum { FIT, DOCS, STUBS, LOOSEN_STATUS, LOOSEN_ALL, UNUSED_VERSIONS, STORAGE_ONLY, LEVERS };

static const struct {
    const char *id, *action;
    ct_argument of_strip; /* its value is NULL where `strip` needs no flag */
    const char *gives_up; /* where that can be said more exactly than the command's loss does */
} levers[LEVERS] = {
    [FIT] = {"fit", "fit the limits", {0}, NULL},
    [DOCS] = {"docs", "remove documentation", {0}, NULL},
    [STUBS] = {"stub-unserved",
               "stub unserved versions",
               {CT_FLAG_STUB_UNSERVED, .value = ""},
               NULL},
    [LOOSEN_STATUS] = {"loosen-status",
                       "loosen status",
                       {CT_FLAG_LOOSEN, .value = "status"},
                       "the validation of status"},
    [UNUSED_VERSIONS] = {"unused-versions",
                         "drop unused versions",
                         {CT_FLAG_DROP_UNUSED_VERSIONS, .value = ""},
                         "the versions that nothing uses"},
    [LOOSEN_ALL] = {"loosen-all",
                    "loosen every field",
                    {CT_FLAG_LOOSEN, .value = "*"},
                    "nearly all validation"},
    [STORAGE_ONLY] = {"storage-only",
                      "keep only storage versions",
                      {CT_FLAG_DROP_VERSION, .value = "*"},
                      NULL},
};

typedef struct pricing {
    const ct_advisor *advisor;
    ct_fields any; /* `*`: of versions, or of fields */
    ct_fields status;
    const ct_usage *usage; /* NULL without --used-by */
    atomic_size_t *crds_seen;
} pricing;

/* What each lever would do to one CRD. */
typedef struct crd_prices {
    const ct_input *input;
    ct_crd_result *row;
    ct_price of[LEVERS];
    bool is_over;     /* a limit, and not only its headroom */
    bool fit_loosens; /* documentation is not enough */
} crd_prices;

static bool prices_loosening(const ct_options *options, size_t crds) {
    return options->all_levers || crds <= CT_MOST_CRDS_FOR_LOOSENING_LEVERS;
}

static void price_fit(const ct_advisor *advisor, ct_doc *doc, const ct_crd *crd,
                      crd_prices *prices) {
    ct_offer offer = CT_FIT_OFFER;
    ct_goal goal = ct_advisor_goal(advisor, doc->input->settings, offer);
    if (!ct_goal_overrun(&goal, crd->cost).name)
        return;
    goal.headroom = (ct_headroom){0};
    prices->is_over = ct_goal_overrun(&goal, crd->cost).name != NULL;
    if (!ct_remedies_try_fit(advisor, doc, crd, &offer, &prices->of[FIT]))
        prices->of[FIT].refusal = "it cannot fit";
    prices->fit_loosens = offer.loosens;
}

static void price_levers(ct_doc *doc, const void *data) {
    const pricing *p = data;
    ct_arena *arena = doc->tree->arena;
    const ct_fields *keep = &doc->pass->options->keep.fields;
    for (size_t i = 0; i < doc->crds.len && ct_doc_protect(doc, doc->crds.at[i].crd); i++) {
        const ct_crd *crd = doc->crds.at[i].crd;
        bool loosens = prices_loosening(doc->pass->options, ++*p->crds_seen);
        ct_edits edits[LEVERS] = {0};
        ct_docs_propose(arena, crd, &CT_ALL_DOCS, &edits[DOCS]);
        ct_propose_stubs(arena, crd, &edits[STUBS]);
        ct_protected protect = {keep, p->usage};
        if (p->usage && ct_propose_unused_versions(arena, crd, protect, &edits[UNUSED_VERSIONS]))
            doc->crds.at[i].result->use_is_unseen = true;
        CT_EACH_VERSION(version, crd) {
            ct_propose_drop(arena, version, &p->any, &edits[STORAGE_ONLY]);
            if (!loosens)
                continue;
            ct_propose_loosenings(doc->tree, version, &p->status, keep, &edits[LOOSEN_STATUS]);
            ct_propose_loosenings(doc->tree, version, &p->any, keep, &edits[LOOSEN_ALL]);
        }
        crd_prices *prices = CT_NEW(doc->linter.keep, crd_prices);
        prices->input = doc->input;
        prices->row = doc->crds.at[i].result;
        for (int lever = DOCS; lever < LEVERS; lever++)
            prices->of[lever] = ct_doc_price(doc, crd, edits[lever]);
        price_fit(p->advisor, doc, crd, prices);
        CT_PUSH(doc->linter.keep, doc->results->items, prices);
    }
}

/* What the pass has found, from which the levers are made. */
typedef struct survey {
    const ct_advisor *advisor;
    const ct_inputs *inputs;
    ct_pass_result done;
} survey;

/* The files that a lever's command must leave alone: it would fail on them, or make them bigger. */
static ct_table find_blocked(ct_arena *arena, const survey *s, int lever) {
    ct_table blocked = {0};
    for (size_t i = 0; i < s->done.unedited.len; i++)
        ct_table_add(&blocked, arena, ct_str_of(s->done.unedited.at[i]));
    for (size_t i = 0; i < s->done.docs.items.len; i++) {
        const crd_prices *prices = s->done.docs.items.at[i];
        if (prices->of[lever].refusal || prices->of[lever].saves.etcd_bytes < 0)
            ct_table_add(&blocked, arena, ct_str_of(prices->input->path));
    }
    return blocked;
}

/* A CRD counts by its largest copy, which may be another one after the lever. `lowered` has a row
 * for each that the lever changes, in their order. */
static void add_up_savings(ct_lever *lever, ct_arena *arena, const ct_result *result,
                           ct_crd_results lowered) {
    ct_crd_results after = {0};
    for (size_t i = 0, next = 0; i < result->crds.len; i++) {
        ct_crd_result *row = result->crds.at[i];
        bool changes = next < lowered.len && lowered.at[next]->crd.cost == &row->cost;
        CT_PUSH(arena, after, changes ? lowered.at[next++] : row);
    }
    ct_total left = ct_total_of(arena, after, false);
    lever->saves = result->total.cost;
    ct_cost_add(&lever->saves, &left.cost, -1);
    lever->crds = ct_total_of(arena, lowered, false).crds;
}

static ct_remedy remedy_for(const survey *s, ct_arena *arena, int lever, bool fit_loosens,
                            const ct_target *target) {
    ct_offer offer = lever == FIT ? CT_FIT_OFFER : (ct_offer){.asked.command = CT_STRIP};
    offer.loosens = fit_loosens && lever == FIT;
    if (levers[lever].of_strip.value)
        CT_PUSH(arena, offer.asked.arguments, levers[lever].of_strip);
    const ct_strvec *used_by = &s->advisor->options.used_by;
    for (size_t i = 0; lever == UNUSED_VERSIONS && i < used_by->len; i++)
        ct_invocation_add(&offer.asked, arena, CT_FLAG_USED_BY, used_by->at[i]);
    ct_remedy remedy = ct_advisor_remedy(s->advisor, arena, offer, target);
    remedy.gives_up = levers[lever].gives_up;
    return remedy;
}

static ct_str operand_of(const ct_input *input) {
    return ct_str_of(input->route.operand ? input->route.operand : "-");
}

static void add_levers_of_crds(const survey *s, ct_arena *arena, int index) {
    ct_table blocked = find_blocked(arena, s, index);
    /* A command names an archive as a whole, so one blocked member blocks all. */
    for (size_t i = 0; i < s->inputs->files.len; i++) {
        const ct_input *input = &s->inputs->files.at[i];
        if (input->obstacle || ct_table_get(&blocked, ct_str_of(input->path)))
            ct_table_add(&blocked, arena, operand_of(input));
    }
    /* The command of one CRD fits all of its file. */
    ct_table loosened = {0};
    for (size_t i = 0; index == FIT && i < s->done.docs.items.len; i++) {
        const crd_prices *prices = s->done.docs.items.at[i];
        if (prices->fit_loosens)
            ct_table_add(&loosened, arena, operand_of(prices->input));
    }
    for (size_t i = 0; i < s->done.docs.items.len; i++) {
        const crd_prices *prices = s->done.docs.items.at[i];
        ct_str operand = operand_of(prices->input);
        if (prices->of[index].saves.apply_bytes <= 0 || ct_table_get(&blocked, operand))
            continue;
        ct_lever lever = {.id = levers[index].id,
                          .action = levers[index].action,
                          .saves = prices->of[index].saves,
                          .crds = 1};
        ct_target target = ct_input_target(arena, prices->input);
        lever.remedy = remedy_for(s, arena, index, ct_table_get(&loosened, operand), &target);
        CT_PUSH(arena, prices->row->levers, lever);
    }
}

static void add_lever(const survey *s, ct_result *result, int index) {
    ct_arena *arena = &result->arena;
    ct_table blocked = find_blocked(arena, s, index);
    ct_lever lever = {.id = levers[index].id, .action = levers[index].action};
    ct_table changed = {0};
    const char *output = NULL;
    ct_crd_results lowered = {0};
    bool is_due = index != FIT;
    bool fit_loosens = false;
    for (size_t i = 0; i < s->done.docs.items.len; i++) {
        const crd_prices *prices = s->done.docs.items.at[i];
        const char *path = prices->input->path;
        if (!prices->of[index].changes || ct_table_get(&blocked, ct_str_of(path)))
            continue;
        is_due |= prices->is_over;
        fit_loosens |= prices->fit_loosens;
        ct_crd_result *row = CT_COPY(arena, *prices->row);
        ct_cost_add(&row->cost, &prices->of[index].saves, -1);
        CT_PUSH(arena, lowered, row);
        ct_table_add(&changed, arena, operand_of(prices->input));
        output = output ? output : ct_input_needs_output(prices->input);
    }
    add_up_savings(&lever, arena, result, lowered);
    if (!is_due || lever.saves.apply_bytes <= 0)
        return;
    ct_target target = {.builder = ct_set_builder(s->inputs)};
    if (!ct_set_reads_pipe(s->inputs)) {
        target = ct_set_paths(arena, &s->advisor->options, s->inputs, blocked.keys, changed.keys);
        target.output = output;
    }
    target.rendered = index == FIT;
    lever.remedy = remedy_for(s, arena, index, fit_loosens, &target);
    CT_PUSH(arena, result->levers, lever);
}

/* Whether a chart or a bundle leaves less than that room under a limit that counts. */
static bool has_full_package(const ct_inputs *inputs, ct_headroom room) {
    for (size_t i = 0; i < inputs->packages.len; i++) {
        const ct_input_package *package = inputs->packages.at[i];
        if (package->files && package->settings->limits & ct_input_package_limit(package) &&
            ct_package_overrun(room, &package->before).name)
            return true;
    }
    return false;
}

/* Compressed sizes do not add up, so only a trial can price the fitting of a package. */
static void add_fit_by_trial(const survey *s, ct_result *result) {
    bool is_due = has_full_package(s->inputs, (ct_headroom){0});
    for (size_t i = 0; i < s->done.docs.items.len; i++)
        is_due |= ((const crd_prices *)s->done.docs.items.at[i])->is_over;
    if (!is_due || ct_set_reads_pipe(s->inputs))
        return;
    ct_lever lever = {.id = levers[FIT].id, .action = levers[FIT].action};
    ct_target target = ct_set_target(&result->arena, &s->advisor->options, s->inputs);
    target.renders = s->advisor->options.input.render;
    bool fits = false;
    for (int loosens = 0; !fits && loosens <= 1; loosens++) {
        lever.remedy = remedy_for(s, &result->arena, FIT, loosens, &target);
        fits = ct_trial_price(s->advisor, result, &lever.remedy, &lever);
    }
    if (fits && lever.crds)
        CT_PUSH(&result->arena, result->levers, lever);
}

static void record_gaps(ct_result *result, const ct_inputs *inputs,
                        const ct_input_package *package) {
    if (package->files && !(ct_package_record_gaps(result, inputs, package) & CT_GAPS_BOUNDED) &&
        ct_chart_size_is_rough(&package->before))
        ct_chart_gaps_record(result, package, CT_GAPS_BOUNDED, "the size of");
}

bool ct_run_size(const ct_options *options, ct_result *result) {
    ct_usage usage = {0};
    ct_table history = {0};
    if (options->used_by.len &&
        (!ct_evidence_read(options, result, &options->used_by, &usage, &history) ||
         !ct_loosening_has_evidence(result, &usage)))
        return false;
    ct_inputs inputs;
    if (!ct_main_pass_open(options, result, (ct_input_needs){.builds = CT_BUILD_CRDS}, &inputs))
        return false;
    for (size_t i = 0; i < inputs.packages.len; i++)
        record_gaps(result, &inputs, inputs.packages.at[i]);
    atomic_size_t crds_seen = 0;
    pricing p = {.advisor = ct_advisor_new(&result->arena, options), .crds_seen = &crds_seen};
    ct_fields_add(&p.any, &result->arena, "*");
    ct_fields_add(&p.status, &result->arena, "status");
    p.usage = options->used_by.len ? &usage : NULL;
    if (p.usage)
        ct_own_use_read(options, result, &inputs, &usage);
    ct_saved_read_inputs(result, &inputs, &history);
    ct_pass pass = {.options = &p.advisor->options,
                    .inputs = &inputs,
                    .visit = price_levers,
                    .data = &p,
                    .definitions = CT_DEFINITIONS_AS_CRDS,
                    .version_sizes = true,
                    .history = &history};
    survey s = {p.advisor, &inputs, ct_main_pass_run(&pass, result, NULL)};
    bool loosens = prices_loosening(options, result->crds.len);
    for (int lever = FIT; lever < LEVERS; lever++) {
        if (!loosens && (lever == LOOSEN_STATUS || lever == LOOSEN_ALL))
            continue;
        if (lever == FIT && has_full_package(&inputs, p.advisor->fit.headroom))
            add_fit_by_trial(&s, result);
        else
            add_lever(&s, result, lever);
        if (options->field_sizes)
            add_levers_of_crds(&s, &result->arena, lever);
    }
    ct_unseen_withhold(
        options, result, CT_UNSEEN_USE, CT_WARNING,
        ct_arena_printf(&result->arena, "no version of %s counts as unused",
                        ct_evidence_record_for_crds(result, &usage, CT_USE_OF_VERSIONS)));
    return true;
}
