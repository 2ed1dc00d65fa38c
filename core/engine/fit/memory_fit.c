#include "engine/fit/memory_fit.h"

#include "base/units.h"

#include <stdlib.h>

/* A trial takes as long as the rewrite. For a large set it is spared if the headroom covers the
 * error of the sum, which comes from commas and from what edits in one CRD do to each other. */
enum { MOST_TRIALS = 4, LARGE_SET_BYTES = 32 << 20, SUM_ERROR_PER_MILLE = 10 };

typedef struct step {
    uint64_t priority;
    int64_t heap_bytes;
} step;

typedef CT_VEC(step) steps;

/* What one copy of a CRD could still give up, after what its own limits take. */
typedef struct crd_steps {
    const ct_crd_result *crd;
    steps docs, validation;
} crd_steps;

typedef struct survey {
    ct_arena arena;
    ct_total total; /* with no floor */
    steps docs, validation;
    int64_t docs_heap, validation_heap;
} survey;

/* On the heap, so that it can go once the survey has a copy. */
static steps steps_of(ct_candidates candidates) {
    steps list = {ct_heap_resize(NULL, candidates.len * sizeof(step)), 0, candidates.len};
    for (size_t i = 0; i < candidates.len; i++)
        if (candidates.at[i].heap_bytes)
            list.at[list.len++] = (step){candidates.at[i].priority, candidates.at[i].heap_bytes};
    return list;
}

static void list_steps(ct_doc *doc, const void *data) {
    ct_arena *keep = doc->linter.keep;
    for (size_t i = 0; !ct_input_is_left_alone(doc->input) && i < doc->crds.len &&
                       ct_doc_protect(doc, doc->crds.at[i].crd);
         i++) {
        const ct_doc_crd *one = &doc->crds.at[i];
        ct_fitting fitting;
        if (ct_fit_removals(doc, *one, data, &fitting).kind == CT_REQUEST_REMOVAL) {
            one->result->after = (ct_crd_outcome){.left_out = true};
            continue;
        }
        ct_fit fit = ct_fit_survey(doc, one->crd, &fitting);
        if (fit.overrun.name)
            continue;
        if (fit.edits.len)
            one->result->after.cost = ct_plan_make(doc->tree, one->crd, fit.edits).cost;
        crd_steps *own = CT_COPY(
            keep, (crd_steps){one->result, steps_of(fit.docs_left), steps_of(fit.validation_left)});
        CT_PUSH(keep, doc->results->items, own);
    }
}

static int compare_steps(const void *a, const void *b) {
    return CT_ORDER(((const step *)a)->priority, ((const step *)b)->priority);
}

/* Adds to `all`, which is on the heap too. Gives the heap that those steps save. */
static int64_t add_steps(steps *all, steps more) {
    if (all->len + more.len > all->cap) {
        all->cap = 2 * (all->len + more.len);
        all->at = ct_heap_resize(all->at, all->cap * sizeof(step));
    }
    int64_t heap = 0;
    for (size_t i = 0; i < more.len; i++) {
        all->at[all->len++] = more.at[i];
        heap += more.at[i].heap_bytes;
    }
    return heap;
}

/* The steps in order, in the arena. Those of one priority are only taken together, and become one.
 */
static steps in_order(ct_arena *arena, steps all) {
    CT_SORT(all, compare_steps);
    steps merged = {0};
    for (size_t i = 0; i < all.len; i++) {
        if (i && all.at[i].priority == all.at[i - 1].priority)
            merged.at[merged.len - 1].heap_bytes += all.at[i].heap_bytes;
        else
            CT_PUSH(arena, merged, all.at[i]);
    }
    free(all.at);
    return merged;
}

static void make_survey(survey *s, const ct_inputs *inputs, const ct_fitting *fitting) {
    ct_arena *arena = &s->arena;
    ct_pass pass = ct_fit_pass(inputs, fitting);
    pass.visit = list_steps;
    ct_pass_result done = ct_pass_run(&pass, arena);
    s->total = ct_total_of(arena, done.docs.crds, true);
    ct_table counted = {0};
    for (size_t i = 0; i < s->total.distinct.len; i++)
        ct_table_add(&counted, arena, CT_BYTES(s->total.distinct.at[i]));
    for (size_t i = 0; i < done.docs.items.len; i++) {
        const crd_steps *own = done.docs.items.at[i];
        if (ct_table_get(&counted, CT_BYTES(own->crd))) {
            s->docs_heap += add_steps(&s->docs, own->docs);
            s->validation_heap += add_steps(&s->validation, own->validation);
        }
        free(own->docs.at);
        free(own->validation.at);
    }
    s->docs = in_order(arena, s->docs);
    s->validation = in_order(arena, s->validation);
}

static int64_t least_heap(const survey *s) {
    return s->total.cost.heap_bytes - s->docs_heap - s->validation_heap;
}

/* The lowest floor that frees `*excess`, which falls by what it does free. */
static uint64_t floor_for(steps list, int64_t *excess) {
    uint64_t floor = 0;
    for (size_t i = 0; i < list.len && (*excess > 0 || list.at[i].priority < floor); i++) {
        floor = list.at[i].priority + 1;
        *excess -= list.at[i].heap_bytes;
    }
    return floor;
}

/* Validation goes only for what all documentation cannot free, and documentation for the rest. */
static ct_floors floors_for(const survey *s, int64_t target) {
    int64_t excess = s->total.cost.heap_bytes - target - s->docs_heap;
    ct_floors floors = {.validation = floor_for(s->validation, &excess)};
    excess += s->docs_heap;
    floors.docs = floor_for(s->docs, &excess);
    return floors;
}

static int64_t try_floors(const ct_inputs *inputs, const ct_fitting *fitting) {
    ct_arena arena = {0};
    ct_pass_result done = ct_pass_try(ct_fit_pass(inputs, fitting), &arena);
    int64_t heap = ct_total_of(&arena, done.docs.crds, true).cost.heap_bytes;
    ct_arena_free(&arena);
    return heap;
}

/* Aims lower, by what a trial has missed, until one meets the target. Gives the heap reached. */
static int64_t settle_floors(const ct_options *options, const ct_inputs *inputs, const survey *s,
                             int64_t target, ct_fitting *fitting) {
    int64_t budget = options->fit.max_memory;
    fitting->floors = floors_for(s, target);
    if (s->total.cost.source_bytes > LARGE_SET_BYTES && least_heap(s) <= target &&
        budget - target >= budget / 1000 * SUM_ERROR_PER_MILLE)
        return target;
    int64_t heap = try_floors(inputs, fitting);
    int64_t aim = target;
    for (int trial = 1; heap > target && trial <= MOST_TRIALS; trial++) {
        aim -= (heap - target) << (trial - 1);
        bool is_last = trial == MOST_TRIALS || aim < least_heap(s);
        fitting->floors = is_last ? (ct_floors){UINT64_MAX, UINT64_MAX} : floors_for(s, aim);
        heap = try_floors(inputs, fitting);
        if (is_last)
            break;
    }
    return heap;
}

static void advise_on_versions(ct_result *result, ct_finding *finding, const ct_total *total) {
    const ct_crd_result *most = NULL;
    for (size_t i = 0; i < total->distinct.len; i++)
        if (!most || total->distinct.at[i]->cost.versions > most->cost.versions)
            most = total->distinct.at[i];
    int64_t extra = total->cost.versions - total->crds;
    if (!most || extra <= 0)
        return;
    ct_arena *arena = &result->arena;
    ct_finding_alternative(
        arena, finding, "versions that clients may use",
        "drop old versions with `--allow unused-versions` and --used-by, or with `strip --drop-version`: %s besides the stored ones; %s has %lld in all",
        ct_show_count(arena, extra, "version"), most->crd.name, (long long)most->cost.versions);
}

static void advise_on_loosening(ct_result *result, const ct_inputs *inputs,
                                const ct_fitting *fitting, ct_finding *finding) {
    ct_fitting looser = *fitting;
    looser.allowed |= CT_ALLOW_GROWTH | CT_ALLOW_STUB | CT_ALLOW_LOOSEN;
    survey s = {0};
    make_survey(&s, inputs, &looser);
    ct_finding_alternative(&result->arena, finding, "some validation",
                           "add `--allow stub,loosen`, which can reach about %s",
                           ct_show_bytes(&result->arena, least_heap(&s)));
    ct_arena_free(&s.arena);
}

static void give_up(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                    const ct_fitting *fitting, const ct_total *total, int64_t least) {
    ct_arena *arena = &result->arena;
    int64_t budget = options->fit.max_memory;
    ct_finding *finding = ct_result_report(
        result, CT_ID_CANNOT_FIT, CT_ERROR, (ct_place){0},
        "the CRDs cannot fit %s of API server memory, and nothing is removed for that",
        ct_show_bytes(arena, budget));
    ct_finding_detail(arena, finding,
                      "the least that %s reaches is an estimated %s, %lld%% of that",
                      ct_fit_means(fitting->allowed), ct_show_bytes(arena, least),
                      (long long)ct_percent(least, budget));
    int64_t inactive = total->inactive_heap_bytes;
    if (inactive)
        ct_finding_detail(
            arena, finding,
            "inactive Crossplane definitions take %s of that, and are never rewritten",
            ct_show_bytes(arena, inactive));
    if (inactive > budget)
        return;
    if (least <= budget)
        ct_finding_advise(arena, finding, "it would fit without the headroom: pass --headroom 0");
    if (!(fitting->allowed & CT_ALLOW_LOOSEN))
        advise_on_loosening(result, inputs, fitting, finding);
    else if (fitting->usage || options->keep.fields.len || options->keep.patterns.len)
        ct_finding_alternative(
            arena, finding, "validation that is protected now",
            "narrow --used-by, --keep or --keep-matching, since that figure includes all that they protect");
    int64_t fitting_crds =
        least > budget ? (budget - inactive) * total->crds / (least - inactive) : 0;
    if (total->crds > 1 && fitting_crds > 0)
        ct_finding_alternative(
            arena, finding, "the objects of any CRD that is deleted from a cluster",
            "keep about %s of the %s with `%s --used-by PATH`", ct_show_number(arena, fitting_crds),
            ct_show_count(arena, total->crds, "CRD"),
            fitting->removals ? "--remove unused-crds" : "crdtrim select");
    if (!(fitting->allowed & CT_ALLOW_UNUSED_VERSIONS))
        advise_on_versions(result, finding, total);
}

bool ct_memory_fit(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                   ct_fitting *fitting) {
    int64_t target = ct_headroom_target(options->headroom, options->fit.max_memory);
    fitting->allowed |= fitting->allowed ? CT_ALLOW_GROWTH : 0;
    /* To rank documentation alone again costs no more than the memory that would hold it. */
    if (fitting->allowed)
        ct_doc_cache_admit(fitting->cache, inputs);
    survey s = {0};
    make_survey(&s, inputs, fitting);
    int64_t heap = s.total.cost.heap_bytes;
    if (heap > target)
        heap = settle_floors(options, inputs, &s, target, fitting);
    if (heap > target) {
        fitting->floors = (ct_floors){0};
        give_up(options, result, inputs, fitting, &s.total, heap);
    }
    ct_arena_free(&s.arena);
    return heap <= target;
}
