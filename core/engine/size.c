/* `size`: measures each CRD, and prices the levers that would shrink it and the whole set. */
#include "engine/command.h"

#include "engine/doc.h"
#include "engine/fit_trial.h"
#include "engine/remedies.h"
#include "engine/saved.h"
#include "engine/set_paths.h"
#include "rewrite/reshape.h"

/* In the order of reports: what meets the limits, and then from the least loss to the most. */
enum { FIT, DOCS, STUBS, LOOSEN_STATUS, LOOSEN_ALL, STORAGE_ONLY, LEVERS };

static const struct {
    const char *id, *action, *words;
    const char *gives_up; /* where that can be said more exactly than the command's loss does */
} levers[LEVERS] = {
    [FIT] = {"fit", "fit the limits", NULL, NULL},
    [DOCS] = {"docs", "remove documentation", "strip", NULL},
    [STUBS] = {"stub-unserved", "stub unserved versions", "strip --stub-unserved", NULL},
    [LOOSEN_STATUS] = {"loosen-status", "loosen status", "strip --loosen status",
                       "the validation of status"},
    [LOOSEN_ALL] = {"loosen-all", "loosen every field", "strip --loosen '*'",
                    "nearly all validation"},
    [STORAGE_ONLY] = {"storage-only", "keep only storage versions", "strip --drop-version '*'",
                      NULL},
};

typedef struct pricing {
    ct_safeguards safeguards;
    ct_fields any; /* `*`: of versions, or of fields */
    ct_fields status;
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

static void price_fit(ct_doc *doc, const ct_crd *crd, crd_prices *prices) {
    ct_offer offer = {0};
    ct_goal goal = ct_offer_goal(doc->input->settings, offer);
    if (!ct_goal_overrun(&goal, crd->cost).name)
        return;
    goal.headroom = (ct_headroom){0};
    prices->is_over = ct_goal_overrun(&goal, crd->cost).name != NULL;
    if (!ct_remedies_try_fit(doc, crd, &offer, &prices->of[FIT]))
        prices->of[FIT].refusal = "it cannot fit";
    prices->fit_loosens = offer.fit_loosens;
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
            prices->of[lever] = ct_doc_price(doc, &p->safeguards, crd, edits[lever]);
        price_fit(doc, crd, prices);
        CT_PUSH(doc->linter.keep, doc->results->items, prices);
    }
}

/* The files that a lever's command must leave alone: it would fail on them, or make them bigger. */
typedef struct blocked_files {
    ct_table paths;
    ct_strvec list;
} blocked_files;

static void block(blocked_files *blocked, ct_arena *arena, const char *path) {
    void **slot = ct_table_put(&blocked->paths, arena, ct_str_of(path));
    if (!*slot)
        CT_PUSH(arena, blocked->list, path);
    *slot = blocked;
}

static blocked_files find_blocked(ct_arena *arena, const ct_pass *pass, int lever) {
    blocked_files blocked = {0};
    for (size_t i = 0; i < pass->unedited.len; i++)
        block(&blocked, arena, pass->unedited.at[i]);
    for (size_t i = 0; i < pass->results.items.len; i++) {
        const crd_prices *prices = pass->results.items.at[i];
        if (prices->of[lever].refusal || prices->of[lever].saves.etcd_bytes < 0)
            block(&blocked, arena, prices->input->path);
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

static ct_offer offer_of(ct_arena *arena, int lever, bool fit_loosens) {
    return lever == FIT ? (ct_offer){.fit_loosens = fit_loosens}
                        : ct_offer_read(arena, levers[lever].words);
}

/* A command names an archive as a whole, so one blocked member blocks all. */
static void block_archives(blocked_files *blocked, ct_arena *arena, const ct_inputs *inputs) {
    for (size_t i = 0; i < inputs->files.len; i++) {
        const ct_input *input = &inputs->files.at[i];
        if (input->obstacle || ct_table_get(&blocked->paths, ct_str_of(input->path)))
            block(blocked, arena, input->operand ? input->operand : "-");
    }
}

static void add_levers_of_crds(const ct_pass *pass, ct_arena *arena, int index) {
    blocked_files blocked = find_blocked(arena, pass, index);
    block_archives(&blocked, arena, pass->inputs);
    /* The command of one CRD fits all of its file. */
    blocked_files loosened = {0};
    for (size_t i = 0; index == FIT && i < pass->results.items.len; i++) {
        const crd_prices *prices = pass->results.items.at[i];
        if (prices->fit_loosens)
            block(&loosened, arena, prices->input->operand ? prices->input->operand : "-");
    }
    for (size_t i = 0; i < pass->results.items.len; i++) {
        const crd_prices *prices = pass->results.items.at[i];
        const char *path = prices->input->operand;
        if (prices->of[index].saves.apply_bytes <= 0 ||
            ct_table_get(&blocked.paths, ct_str_of(path ? path : "-")))
            continue;
        ct_lever lever = {.id = levers[index].id,
                          .action = levers[index].action,
                          .saves = prices->of[index].saves,
                          .crds = 1};
        ct_command_line line = ct_remedies_line_for(arena, prices->input);
        line.offer =
            offer_of(arena, index, ct_table_get(&loosened.paths, ct_str_of(path ? path : "-")));
        lever.remedy = ct_command_line_remedy(arena, pass->options, &line);
        lever.remedy.gives_up = levers[index].gives_up;
        CT_PUSH(arena, prices->row->levers, lever);
    }
}

static void add_lever(const ct_pass *pass, ct_result *result, int index) {
    ct_arena *arena = &result->arena;
    blocked_files blocked = find_blocked(arena, pass, index);
    ct_lever lever = {.id = levers[index].id, .action = levers[index].action};
    ct_strvec changed = {0};
    const char *output = NULL;
    ct_crd_results lowered = {0};
    bool is_due = index != FIT;
    bool fit_loosens = false;
    for (size_t i = 0; i < pass->results.items.len; i++) {
        const crd_prices *prices = pass->results.items.at[i];
        const char *path = prices->input->path;
        if (!prices->of[index].changes || ct_table_get(&blocked.paths, ct_str_of(path)))
            continue;
        is_due |= prices->is_over;
        fit_loosens |= prices->fit_loosens;
        ct_crd_result *row = CT_NEW(arena, ct_crd_result);
        *row = *prices->row;
        ct_cost_add(&row->cost, &prices->of[index].saves, -1);
        CT_PUSH(arena, lowered, row);
        if (!changed.len || changed.at[changed.len - 1] != prices->input->operand)
            CT_PUSH(arena, changed, prices->input->operand);
        output = output ? output : ct_input_needs_output(prices->input);
    }
    add_up_savings(&lever, arena, result, lowered);
    if (!is_due || lever.saves.apply_bytes <= 0)
        return;
    ct_command_line line = {0};
    if (!ct_set_reads_pipe(pass->inputs)) {
        line = ct_set_paths(arena, pass->options, pass->inputs, blocked.list, changed);
        line.output = output;
    }
    line.offer = offer_of(arena, index, fit_loosens);
    line.rendered = index == FIT;
    lever.remedy = ct_command_line_remedy(arena, pass->options, &line);
    lever.remedy.gives_up = levers[index].gives_up;
    CT_PUSH(arena, result->levers, lever);
}

/* Whether a chart or a bundle is over a limit that counts, or over what `fit` would aim for. */
static bool has_full_package(const ct_inputs *inputs, bool with_headroom) {
    for (size_t i = 0; i < inputs->packages.len; i++) {
        const ct_input_package *package = inputs->packages.at[i];
        if (!package->files || !(package->settings->limits & ct_input_package_limit(package)))
            continue;
        ct_headroom room =
            with_headroom ? package->settings->sections.fit_headroom : (ct_headroom){0};
        bool is_chart = package->type == CT_PACKAGE_HELM;
        if (package->before.packed_bytes >
                ct_headroom_target(room, is_chart ? CT_MAX_HELM : CT_MAX_OLM) ||
            (is_chart &&
             package->before.largest_file_bytes > ct_headroom_target(room, CT_MAX_CHART_FILE)))
            return true;
    }
    return false;
}

/* Compressed sizes do not add up, so only a trial can price the fitting of a package. */
static void add_fit_by_trial(const ct_pass *pass, ct_result *result) {
    const ct_options *options = pass->options;
    bool is_due = has_full_package(pass->inputs, false);
    for (size_t i = 0; i < pass->results.items.len; i++)
        is_due |= ((const crd_prices *)pass->results.items.at[i])->is_over;
    if (!is_due || ct_set_reads_pipe(pass->inputs))
        return;
    ct_lever lever = {.id = levers[FIT].id, .action = levers[FIT].action};
    ct_command_line line = ct_fit_trial_line(&result->arena, options, pass->inputs);
    line.renders = options->input.render;
    bool fits = ct_fit_trial_run(options, result, &line, (ct_fit_options){0}, &lever);
    line.offer.fit_loosens = !fits && ct_remedies_may_loosen(options->settings);
    if (line.offer.fit_loosens)
        fits = ct_fit_trial_run(options, result, &line,
                                (ct_fit_options){.allowed = CT_ALLOW_LOOSEN}, &lever);
    if (!fits || !lever.crds)
        return;
    lever.remedy = ct_command_line_remedy(&result->arena, options, &line);
    CT_PUSH(&result->arena, result->levers, lever);
}

bool ct_run_size(const ct_options *options, ct_result *result) {
    ct_inputs inputs;
    if (!ct_command_open_inputs(options, result, &inputs))
        return false;
    atomic_size_t crds_seen = 0;
    pricing p = {.safeguards = {.guards = options->settings->guards}, .crds_seen = &crds_seen};
    ct_fields_add(&p.any, &result->arena, "*");
    ct_fields_add(&p.status, &result->arena, "status");
    ct_saved_read_inputs(result, &inputs, &p.safeguards.history);
    ct_pass pass = {.options = options,
                    .inputs = &inputs,
                    .visit = price_levers,
                    .data = &p,
                    .version_sizes = true};
    ct_command_run_pass(&pass, result);
    bool loosens = prices_loosening(options, result->crds.len);
    for (int lever = FIT; lever < LEVERS; lever++) {
        if (!loosens && (lever == LOOSEN_STATUS || lever == LOOSEN_ALL))
            continue;
        if (lever == FIT && has_full_package(&inputs, true))
            add_fit_by_trial(&pass, result);
        else
            add_lever(&pass, result, lever);
        if (options->field_sizes)
            add_levers_of_crds(&pass, &result->arena, lever);
    }
    return true;
}
