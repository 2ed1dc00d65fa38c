/* `size`: measures each CRD, and prices the levers that would shrink it and the whole set. */
#include "engine/command.h"

#include "engine/doc.h"
#include "engine/remedies.h"
#include "engine/saved.h"
#include "engine/set_paths.h"
#include "rewrite/reshape.h"

/* FIT is a lever only of single CRDs. */
enum { FIT, DOCS, STUBS, STORAGE_ONLY, LOOSEN_STATUS, LOOSEN_ALL, LEVERS };

static const struct {
    const char *id, *action, *arguments;
} levers[LEVERS] = {
    [FIT] = {"fit", "fit the limits", NULL},
    [DOCS] = {"docs", "remove documentation", "strip"},
    [STUBS] = {"stub-unserved", "stub unserved versions", "strip --stub-unserved"},
    [STORAGE_ONLY] = {"storage-only", "keep only storage versions", "strip --drop-version '*'"},
    [LOOSEN_STATUS] = {"loosen-status", "loosen status", "strip --loosen status"},
    [LOOSEN_ALL] = {"loosen-all", "loosen every field", "strip --loosen '*'"},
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
} crd_prices;

static bool prices_loosening(const ct_options *options, size_t crds) {
    return options->all_levers || crds <= CT_MOST_CRDS_FOR_LOOSENING_LEVERS;
}

static ct_price price_fit(ct_doc *doc, const ct_crd *crd) {
    ct_offer offer = {0};
    ct_price price = {0};
    ct_goal goal = ct_offer_goal(doc->input->settings, offer);
    if (!doc->pass->options->field_sizes || !ct_goal_overrun(&goal, crd->cost).name)
        return price;
    if (!ct_remedies_try_fit(doc, crd, &offer, &price) || offer.fit_loosens)
        return (ct_price){.refusal = "removing documentation is not enough"};
    return price;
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
        prices->of[FIT] = price_fit(doc, crd);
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

static void write_command(ct_lever *lever, ct_arena *arena, const ct_options *options,
                          const ct_command_line *line) {
    ct_remedy remedy = ct_command_line_remedy(arena, options, line);
    lever->command = remedy.text;
    lever->is_advice = !remedy.is_command;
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
        if (levers[index].arguments)
            line.offer = ct_offer_read(arena, levers[index].arguments);
        write_command(&lever, arena, pass->options, &line);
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
    for (size_t i = 0; i < pass->results.items.len; i++) {
        const crd_prices *prices = pass->results.items.at[i];
        const char *path = prices->input->path;
        if (!prices->of[index].changes || ct_table_get(&blocked.paths, ct_str_of(path)))
            continue;
        ct_crd_result *row = CT_NEW(arena, ct_crd_result);
        *row = *prices->row;
        ct_cost_add(&row->cost, &prices->of[index].saves, -1);
        CT_PUSH(arena, lowered, row);
        if (!changed.len || changed.at[changed.len - 1] != prices->input->operand)
            CT_PUSH(arena, changed, prices->input->operand);
        output = output ? output : ct_input_needs_output(prices->input);
    }
    add_up_savings(&lever, arena, result, lowered);
    if (lever.saves.apply_bytes <= 0)
        return;
    ct_command_line line = {0};
    if (!ct_set_reads_pipe(pass->inputs)) {
        line = ct_set_paths(arena, pass->options, pass->inputs, blocked.list, changed);
        line.output = output;
    }
    if (levers[index].arguments)
        line.offer = ct_offer_read(arena, levers[index].arguments);
    write_command(&lever, arena, pass->options, &line);
    CT_PUSH(arena, result->levers, lever);
}

static int compare_levers(const void *left, const void *right) {
    const ct_lever *a = left;
    const ct_lever *b = right;
    int order = CT_ORDER(b->saves.heap_bytes, a->saves.heap_bytes);
    return order ? order : strcmp(a->id, b->id);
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
    int priced = prices_loosening(options, result->crds.len) ? LEVERS : LOOSEN_STATUS;
    for (int lever = DOCS; lever < priced; lever++)
        add_lever(&pass, result, lever);
    for (int lever = FIT; options->field_sizes && lever < priced; lever++)
        add_levers_of_crds(&pass, &result->arena, lever);
    CT_SORT(result->levers, compare_levers);
    return true;
}
