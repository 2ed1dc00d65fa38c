#include "engine/package_fit.h"

#include "engine/crd_fit.h"
#include "engine/packages.h"

#include <math.h>

typedef CT_VEC(uint64_t) priorities;

static void list_priorities(ct_doc *doc, const void *data) {
    (void)data;
    ct_arena *keep = doc->linter.keep;
    priorities *list = CT_NEW(keep, priorities);
    for (size_t i = 0; i < doc->crds.len && ct_doc_protect(doc, doc->crds.at[i].crd); i++) {
        ct_candidates candidates = ct_fit_candidates_of(doc, doc->crds.at[i].crd);
        for (size_t j = 0; j < candidates.len; j++)
            CT_PUSH(keep, *list, candidates.at[j].priority);
    }
    CT_PUSH(keep, doc->results->items, list);
}

static int compare_priorities(const void *a, const void *b) {
    return CT_ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

typedef struct search {
    const ct_options *options;
    const ct_goal *goal;
    ct_input_package *package;
    ct_inputs inputs; /* the package's files */
    ct_arena arena;
    bool by_defaults; /* the goal is for the default values, and not for the longest branches */
} search;

static search open_search(const ct_options *options, const ct_inputs *inputs,
                          ct_input_package *package, const ct_goal *goal) {
    search s = {.options = options, .goal = goal, .package = package};
    s.inputs = ct_inputs_of_package(&s.arena, inputs, package);
    return s;
}

/* A chart is fitted for any values, as far as that is known and possible. */
static ct_package judged(const search *s, ct_package size) {
    if (!s->by_defaults && size.with_all_branches > size.packed_bytes)
        size.packed_bytes = size.with_all_branches;
    return size;
}

static ct_overrun package_overrun(const search *s, const ct_package *size) {
    bool is_chart = size->type == CT_PACKAGE_HELM;
    int64_t limit = is_chart ? CT_MAX_HELM : CT_MAX_OLM;
    ct_overrun packed = {is_chart ? "Helm's release Secret" : "an OLM bundle", size->packed_bytes,
                         ct_headroom_target(s->goal->headroom, limit), limit, 0};
    if (packed.bytes > packed.target)
        return packed;
    ct_overrun file = {"a file in a chart", size->largest_file_bytes,
                       ct_headroom_target(s->goal->headroom, CT_MAX_CHART_FILE), CT_MAX_CHART_FILE,
                       0};
    return is_chart && file.bytes > file.target ? file : (ct_overrun){0};
}

/* `changed` gets the paths of the files that change, in the search's arena; none if one is refused.
 */
static ct_package try_pass(search *s, ct_pass pass, ct_strvec *changed) {
    ct_arena arena = {0};
    pass.options = s->options;
    pass.output = &(ct_output_options){.destination = CT_NOWHERE};
    pass.arena = &arena;
    ct_pass_run(&pass);
    ct_package size;
    ct_package_measure(s->package->files, &pass.rewritten, &size);
    bool is_refused = pass.unedited.len > 0;
    for (size_t i = 0; i < pass.results.findings.len; i++)
        is_refused |= pass.results.findings.at[i]->severity == CT_ERROR;
    if (changed && !is_refused)
        CT_APPEND(&s->arena, *changed, pass.changed);
    ct_arena_free(&arena);
    return judged(s, size);
}

static ct_package try_floor(search *s, uint64_t floor) {
    s->package->floor = floor;
    ct_package size = try_pass(
        s, (ct_pass){.inputs = &s->inputs, .visit = ct_fit_document, .data = s->goal}, NULL);
    s->package->floor = 0;
    return size;
}

/* Where between two trials, from 0.1 to 0.9, the target is likely to be met. */
static double aim(const ct_package *over, const ct_package *under, int64_t target) {
    if (over->packed_bytes <= target)
        return 0.5; /* it is a single file that is too big */
    double share =
        (double)(over->packed_bytes - target) / (double)(over->packed_bytes - under->packed_bytes);
    return fmin(fmax(share, 0.1), 0.9);
}

/* Trials are slow, so each aims where the sizes so far point, and near enough is enough. */
static uint64_t least_floor(search *s, priorities floors, ct_package over, ct_package under) {
    enum { NEAR_PER_MILLE = 997 };
    int64_t target = ct_headroom_target(s->goal->headroom,
                                        over.type == CT_PACKAGE_HELM ? CT_MAX_HELM : CT_MAX_OLM);
    if (!floors.len)
        return 0;
    size_t low = 0;
    size_t enough = floors.len - 1;
    while (low < enough &&
           (over.packed_bytes <= target || under.packed_bytes * 1000 < target * NEAR_PER_MILLE)) {
        size_t middle = low + (size_t)(aim(&over, &under, target) * (double)(enough - low));
        ct_package size = try_floor(s, floors.at[middle]);
        if (package_overrun(s, &size).name) {
            low = middle + 1;
            over = size;
        } else {
            enough = middle;
            under = size;
        }
    }
    return floors.at[enough];
}

/* The floors worth trying: just above each priority. */
static priorities floors_of(search *s) {
    ct_arena *arena = &s->arena;
    ct_pass pass = {
        .options = s->options, .inputs = &s->inputs, .visit = list_priorities, .arena = arena};
    ct_pass_run(&pass);
    priorities all = {0};
    for (size_t i = 0; i < pass.results.items.len; i++)
        CT_APPEND(arena, all, *(const priorities *)pass.results.items.at[i]);
    CT_SORT(all, compare_priorities);
    priorities floors = {0};
    for (size_t i = 0; i < all.len; i++)
        if (!i || all.at[i] != all.at[i - 1])
            CT_PUSH(arena, floors, all.at[i] + 1);
    return floors;
}

static void give_up(const search *s, ct_result *result, ct_overrun overrun) {
    ct_arena *arena = &result->arena;
    s->package->left_alone = true;
    ct_finding *finding = ct_result_report(
        result, "fit/cannot-fit", CT_ERROR, s->package->before.place,
        "%s cannot fit the limit of %s, and is left as it was", s->package->folder, overrun.name);
    ct_fit_explain_shortfall(arena, finding, overrun);
    if (s->package->is_signed)
        CT_PUSH(arena, finding->details,
                "a .prov file signs its bytes, so nothing in it may change");
    if (s->goal->limits & CT_LIMIT_APPLY)
        ct_finding_advise(
            arena, finding,
            "if a CRD is too big for `kubectl apply` even without documentation, leave `apply` out of --limits");
    ct_finding_advise(
        arena, finding,
        "`crdtrim check` shows what else would work, such as another place for the CRDs");
}

/* Gives what is still too big with all documentation gone, or sets the floor. */
static ct_overrun find_floor(search *s) {
    ct_package before = judged(s, s->package->before);
    if (!package_overrun(s, &before).name)
        return (ct_overrun){0};
    ct_package most = try_floor(s, 0);
    if (!package_overrun(s, &most).name)
        return (ct_overrun){0};
    ct_package least = try_floor(s, UINT64_MAX);
    ct_overrun overrun = package_overrun(s, &least);
    if (!overrun.name)
        s->package->floor = least_floor(s, floors_of(s), most, least);
    return overrun;
}

static void warn_of_unseen(const ct_package *size, ct_result *result) {
    for (size_t i = 0; i < size->unseen_count; i++) {
        ct_finding *finding = ct_result_report(
            result, "input/opaque", CT_WARNING, size->unseen[i].place,
            "%s may not fit Helm's release Secret: %s", size->path, size->unseen[i].what);
        ct_finding_advise(&result->arena, finding,
                          "fit it with --render, once its dependencies are in charts/");
    }
}

void ct_package_fit(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                    ct_input_package *package, const ct_goal *goal) {
    search s = open_search(options, inputs, package, goal);
    ct_overrun overrun = find_floor(&s);
    s.by_defaults = true;
    if (overrun.name && package->before.with_all_branches)
        overrun = find_floor(&s);
    if (overrun.name)
        give_up(&s, result, overrun);
    else
        warn_of_unseen(&package->before, result);
    ct_arena_free(&s.arena);
}

static bool mends(const search *s, ct_package size) {
    return !package_overrun(s, &size).name;
}

/* For a remedy, which has to meet the goal only where the package misses it. */
static search open_trial(const ct_options *options, const ct_inputs *inputs,
                         ct_input_package *package, const ct_goal *goal) {
    search s = open_search(options, inputs, package, goal);
    s.by_defaults = package_overrun(&s, &package->before).name != NULL;
    return s;
}

bool ct_package_can_fit(const ct_options *options, const ct_inputs *inputs,
                        ct_input_package *package, const ct_goal *goal) {
    search s = open_trial(options, inputs, package, goal);
    bool fits = mends(&s, try_floor(&s, UINT64_MAX));
    ct_arena_free(&s.arena);
    return fits;
}

static void minify_document(ct_doc *doc, const void *data) {
    (void)data;
    ct_doc_rewrite(doc, &(ct_safeguards){0}, ct_doc_requests(doc), true);
}

ct_strvec ct_package_files_to_minify(const ct_options *options, ct_arena *arena,
                                     const ct_inputs *inputs, ct_input_package *package,
                                     const ct_goal *goal) {
    search s = open_trial(options, inputs, package, goal);
    /* Flux prints what templates render as YAML again, which undoes it. */
    ct_inputs plain = {0};
    for (size_t i = 0; i < s.inputs.files.len; i++) {
        const ct_input *input = &s.inputs.files.at[i];
        if (!input->is_template && !input->packed &&
            !(ct_package_roles(package->files, input->real) & CT_FILE_READ))
            CT_PUSH(&s.arena, plain.files, *input);
    }
    ct_strvec changed = {0};
    ct_strvec paths = {0};
    if (plain.files.len &&
        mends(&s, try_pass(&s, (ct_pass){.inputs = &plain, .visit = minify_document}, &changed)))
        CT_APPEND(arena, paths, changed);
    ct_arena_free(&s.arena);
    return paths;
}
