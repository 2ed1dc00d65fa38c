#include "engine/fit/package_fit.h"

#include "engine/inputs/chart_gaps.h"
#include "engine/inputs/packages.h"

#include <math.h>

typedef CT_VEC(uint64_t) priorities;

typedef enum stage { DOCS, VALIDATION } stage;

typedef struct listing {
    const ct_fitting *fitting;
    stage of;
} listing;

static void list_floors(ct_doc *doc, const void *data) {
    const listing *wanted = data;
    ct_arena *keep = doc->linter.keep;
    priorities *list = CT_NEW(keep, priorities);
    for (size_t i = 0; i < doc->crds.len && ct_doc_protect(doc, doc->crds.at[i].crd); i++) {
        ct_fit_choices choices = ct_fit_choices_of(doc, doc->crds.at[i].crd, wanted->fitting);
        ct_candidates candidates = wanted->of == DOCS ? choices.docs : choices.validation;
        for (size_t j = 0; j < candidates.len; j++)
            CT_PUSH(keep, *list, candidates.at[j].priority + 1);
    }
    CT_PUSH(keep, doc->results->items, list);
}

static int compare_priorities(const void *a, const void *b) {
    return CT_ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

typedef struct search {
    const ct_options *options;
    ct_fitting fitting; /* with a goal */
    ct_input_package *package;
    ct_inputs inputs; /* the package's files */
    ct_arena arena;
    ct_package_trial fitted; /* the last trial that has met the goal */
    ct_arena fitted_arena;
    bool by_defaults; /* the goal is for the default values, and not for the longest branches */
    bool by_estimate; /* the user has accepted what cannot be followed */
} search;

static search open_search(const ct_options *options, const ct_inputs *inputs,
                          ct_input_package *package, const ct_fitting *fitting) {
    search s = {.options = options, .fitting = *fitting, .package = package};
    s.by_estimate = !ct_chart_gaps_are_open(options, package, CT_GAPS_BOUNDED);
    s.inputs = ct_inputs_of_package(&s.arena, inputs, package);
    return s;
}

static void close_search(search *s) {
    ct_arena_free(&s->arena);
    ct_arena_free(&s->fitted_arena);
}

/* A chart is fitted for any values, as far as that is known and possible, and for the most that
 * the actions may print which cannot be followed. */
static ct_package judged(const search *s, ct_package size) {
    if (!s->by_estimate)
        size.packed_bytes = size.most_bytes;
    if (!s->by_defaults && size.with_all_branches > size.packed_bytes)
        size.packed_bytes = size.with_all_branches;
    return size;
}

ct_overrun ct_package_overrun(ct_headroom headroom, const ct_package *size) {
    bool is_chart = size->type == CT_PACKAGE_HELM;
    int64_t limit = is_chart ? CT_MAX_HELM : CT_MAX_OLM;
    ct_overrun packed = {is_chart ? "Helm's release Secret" : "an OLM bundle", size->packed_bytes,
                         ct_headroom_target(headroom, limit), limit, 0};
    if (packed.bytes > packed.target)
        return packed;
    ct_overrun file = {"a file in a chart", size->largest_file_bytes,
                       ct_headroom_target(headroom, CT_MAX_CHART_FILE), CT_MAX_CHART_FILE, 0};
    return is_chart && file.bytes > file.target ? file : (ct_overrun){0};
}

static bool fits(const search *s, ct_package size) {
    return !ct_package_overrun(s->fitting.goal->headroom, &size).name;
}

/* `changed` gets the paths of the files that change, in the search's arena; none if one is refused.
 */
static ct_package try_pass(search *s, ct_pass pass, ct_strvec *changed) {
    ct_arena arena = {0};
    pass.options = s->options;
    ct_pass_result done = ct_pass_try(pass, &arena);
    ct_package size = ct_input_package_measure(s->package, &done.rewritten);
    bool is_refused = done.unedited.len > 0;
    for (size_t i = 0; i < done.docs.findings.len; i++)
        is_refused |= done.docs.findings.at[i]->severity == CT_ERROR;
    if (changed && !is_refused)
        CT_APPEND(&s->arena, *changed, done.changed);
    if (fits(s, judged(s, size))) {
        s->fitted = (ct_package_trial){done.rewritten, size};
        ct_arena_free(&s->fitted_arena);
        ct_arena_adopt(&s->fitted_arena, &arena);
    }
    ct_arena_free(&arena);
    return judged(s, size);
}

static ct_package try_floors(search *s, ct_floors floors) {
    ct_fitting trial = s->fitting;
    trial.package = s->package;
    trial.package_floors = floors;
    ct_doc_cache_admit(trial.cache, &s->inputs);
    return try_pass(s, ct_fit_pass(&s->inputs, &trial), NULL);
}

/* Where between two trials, from 0.1 to 0.9, the target is likely to be met. */
static double aim(const ct_package *over, const ct_package *under, int64_t target) {
    if (over->packed_bytes <= target)
        return 0.5; /* it is a single file that is too big */
    double share =
        (double)(over->packed_bytes - target) / (double)(over->packed_bytes - under->packed_bytes);
    return fmin(fmax(share, 0.1), 0.9);
}

/* The floors worth trying: just above each priority. */
static priorities floors_of(search *s, stage of) {
    ct_arena *arena = &s->arena;
    /* This pass knows no history, so it cannot share the CRDs of trials that know some. */
    bool has_history = s->fitting.history && s->fitting.history->len;
    ct_pass pass = {.options = s->options,
                    .inputs = &s->inputs,
                    .visit = list_floors,
                    .data = &(listing){&s->fitting, of},
                    .cache = has_history ? NULL : s->fitting.cache};
    ct_pass_result done = ct_pass_run(&pass, arena);
    priorities all = {0};
    for (size_t i = 0; i < done.docs.items.len; i++)
        CT_APPEND(arena, all, *(const priorities *)done.docs.items.at[i]);
    CT_SORT(all, compare_priorities);
    CT_FILTER(all, i, i + 1 == all.len || all.at[i] != all.at[i + 1]);
    return all;
}

/* Lowers one of the floors, which give `*under`, as far as the goal allows; at 0 they give `over`.
 * Trials are slow, so each aims where the sizes so far point, and near enough is enough. */
static void lower_floor(search *s, stage of, ct_floors *both, ct_package over, ct_package *under) {
    uint64_t *floor = of == DOCS ? &both->docs : &both->validation;
    priorities floors = floors_of(s, of);
    enum { NEAR_PER_MILLE = 997 };
    int64_t target = ct_headroom_target(s->fitting.goal->headroom,
                                        over.type == CT_PACKAGE_HELM ? CT_MAX_HELM : CT_MAX_OLM);
    if (!floors.len)
        return;
    size_t low = 0;
    size_t enough = floors.len - 1;
    while (low < enough &&
           (over.packed_bytes <= target || under->packed_bytes * 1000 < target * NEAR_PER_MILLE)) {
        size_t middle = low + (size_t)(aim(&over, under, target) * (double)(enough - low));
        *floor = floors.at[middle];
        ct_package size = try_floors(s, *both);
        if (!fits(s, size)) {
            low = middle + 1;
            over = size;
        } else {
            enough = middle;
            *under = size;
        }
    }
    *floor = floors.at[enough];
}

static void give_up(const search *s, ct_result *result, ct_overrun overrun) {
    ct_arena *arena = &result->arena;
    s->package->left_alone = true;
    ct_finding *finding = ct_result_report(
        result, CT_ID_CANNOT_FIT, CT_ERROR, s->package->before.place,
        "%s cannot fit the limit of %s, and is left as it was", s->package->folder, overrun.name);
    ct_fit_explain_shortfall(arena, finding, overrun, s->fitting.allowed);
    if (s->package->before.needs_rendering)
        ct_finding_detail(arena, finding,
                          "its templates have logic: --render gives a closer figure");
    if (s->package->is_signed)
        ct_finding_detail(arena, finding,
                          "a .prov file signs its bytes, so nothing in it may change");
    if (s->fitting.goal->limits & CT_LIMIT_APPLY)
        ct_finding_advise(
            arena, finding,
            "leave `apply` out of --limits, since a CRD that cannot fit that limit is not shrunk for the package either");
    if (!(s->fitting.allowed & CT_ALLOW_LOOSEN) && !s->package->is_signed)
        ct_finding_alternative(arena, finding, "some validation", "add `--allow loosen`");
    ct_finding_advise(
        arena, finding,
        "look for large files that the package does not need, and run `crdtrim check` for further remedies");
}

/* Gives what is still too big with all gone that may go, or sets the floors. */
static ct_overrun find_floors(search *s) {
    ct_package most = judged(s, s->package->before);
    if (fits(s, most) || fits(s, most = try_floors(s, (ct_floors){0})))
        return (ct_overrun){0};
    ct_floors floors = {.docs = UINT64_MAX};
    ct_package without_docs = try_floors(s, floors);
    floors.validation = s->fitting.allowed && !fits(s, without_docs) ? UINT64_MAX : 0;
    ct_package least = floors.validation ? try_floors(s, floors) : without_docs;
    if (!fits(s, least))
        return ct_package_overrun(s->fitting.goal->headroom, &least);
    if (floors.validation) {
        lower_floor(s, VALIDATION, &floors, without_docs, &least);
        most = try_floors(s, (ct_floors){.validation = floors.validation});
    }
    if (fits(s, most))
        floors.docs = 0;
    else
        lower_floor(s, DOCS, &floors, most, &least);
    s->package->floors = floors;
    return (ct_overrun){0};
}

static int64_t secret_target(const search *s) {
    return ct_headroom_target(s->fitting.goal->headroom, CT_MAX_HELM);
}

/* The open gaps for which it is not even roughly known how much must go, so that none should. */
static unsigned gaps_in_the_way(const search *s) {
    enum { ROUGHLY = CT_MAX_HELM / 20 };
    const ct_package *size = &s->package->before;
    unsigned kinds =
        CT_GAPS_UNTRACED | (size->most_bytes - size->packed_bytes > ROUGHLY ? CT_GAPS_BOUNDED : 0);
    bool is_open = size->most_bytes > secret_target(s) &&
                   ct_chart_gaps_are_open(s->options, s->package, kinds);
    return is_open ? kinds : 0;
}

/* Whether it is only for what cannot be followed that the chart seems too big with all gone. */
static bool may_yet_fit(search *s) {
    if (s->by_estimate)
        return false;
    ct_package bare = try_floors(s, (ct_floors){UINT64_MAX, s->fitting.allowed ? UINT64_MAX : 0});
    bare.packed_bytes = bare.least_bytes;
    return fits(s, bare);
}

void ct_package_fit(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                    ct_input_package *package, const ct_fitting *fitting) {
    search s = open_search(options, inputs, package, fitting);
    unsigned gaps = gaps_in_the_way(&s);
    ct_overrun overrun = gaps ? (ct_overrun){0} : find_floors(&s);
    s.by_defaults = true;
    if (overrun.name && package->before.with_all_branches)
        overrun = find_floors(&s);
    if (overrun.name && may_yet_fit(&s))
        gaps = CT_GAPS_BOUNDED;
    else if (overrun.name)
        give_up(&s, result, overrun);
    package->left_alone |= gaps != 0;
    if (s.by_estimate && package->before.most_bytes > secret_target(&s))
        gaps |= CT_GAPS_BOUNDED; /* so that they count as accepted */
    if (package->before.unseen_count && ct_package_is_of_concern(inputs, package))
        gaps |= CT_GAPS_UNBOUNDED;
    ct_chart_gaps_record(result, package, gaps, "whether the chart fits");
    package->fitted = s.fitted;
    ct_arena_adopt(&result->arena, &s.fitted_arena);
    close_search(&s);
}

/* For a remedy, which has to meet the goal only where the package misses it. */
static search open_trial(const ct_options *options, const ct_inputs *inputs,
                         ct_input_package *package, const ct_goal *goal) {
    search s =
        open_search(options, inputs, package, &(ct_fitting){.options = options, .goal = goal});
    s.by_defaults = !fits(&s, package->before);
    return s;
}

bool ct_package_can_fit(const ct_options *options, const ct_inputs *inputs,
                        ct_input_package *package, const ct_goal *goal) {
    search s = open_trial(options, inputs, package, goal);
    bool can_fit = !gaps_in_the_way(&s) &&
                   !ct_chart_gaps_are_open(options, package, CT_GAPS_UNBOUNDED) &&
                   fits(&s, try_floors(&s, (ct_floors){.docs = UINT64_MAX}));
    close_search(&s);
    return can_fit;
}

static void minify_document(ct_doc *doc, const void *data) {
    (void)data;
    ct_doc_rewrite(doc, ct_doc_requests(doc), true);
}

ct_strvec ct_package_files_to_minify(const ct_options *options, ct_arena *arena,
                                     const ct_inputs *inputs, ct_input_package *package,
                                     const ct_goal *goal) {
    search s = open_trial(options, inputs, package, goal);
    /* Flux prints what templates render as YAML again, which undoes it. */
    ct_inputs plain = {0};
    for (size_t i = 0; i < s.inputs.files.len; i++) {
        const ct_input *input = &s.inputs.files.at[i];
        if (!input->roles.is_template && !input->packing.member &&
            !(ct_package_roles(package->files, input->real) & CT_FILE_READ))
            CT_PUSH(&s.arena, plain.files, *input);
    }
    ct_strvec changed = {0};
    ct_strvec paths = {0};
    if (plain.files.len &&
        fits(&s, try_pass(&s, (ct_pass){.inputs = &plain, .visit = minify_document}, &changed)))
        CT_APPEND(arena, paths, changed);
    close_search(&s);
    return paths;
}
