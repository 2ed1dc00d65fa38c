/* Fits a whole chart or bundle. */
#include "cli/fit.h"

typedef CT_VEC(uint64_t) priorities;

static void list_priorities(ct_doc *doc, const void *data) {
    (void)data;
    ct_arena *keep = doc->linter.keep;
    priorities *list = CT_NEW(keep, priorities);
    for (size_t i = 0; i < doc->crds.len && ct_doc_protect(doc, doc->crds.at[i].crd); i++) {
        ct_units units = ct_fit_units_of(doc, doc->crds.at[i].crd);
        for (size_t j = 0; j < units.len; j++)
            CT_PUSH(keep, *list, units.at[j].priority);
    }
    CT_PUSH(keep, doc->results->items, list);
}

static int compare_priorities(const void *a, const void *b) {
    return CT_ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

/* Compressed sizes do not add up, so a package is fitted by trial: each trial rewrites its files
 * in memory, with one floor for all of its CRDs, and packs them. */
typedef struct search {
    ct_session *session;
    ct_input_package *package;
    ct_inputs inputs;
    const ct_goal *goal;
} search;

static ct_overrun package_excess(const search *s, const ct_package *size) {
    bool is_chart = size->type == CT_PACKAGE_HELM;
    int64_t limit = is_chart ? CT_MAX_HELM : CT_MAX_OLM;
    ct_overrun packed = {is_chart ? "Helm's release Secret" : "an OLM bundle", size->packed_bytes,
                         ct_headroom_target(s->goal->headroom, limit), limit, 0};
    ct_overrun file = {"a file in a chart", size->largest_file_bytes,
                       ct_headroom_target(s->goal->headroom, CT_MAX_CHART_FILE), CT_MAX_CHART_FILE,
                       0};
    return packed.bytes > packed.target           ? packed
           : is_chart && file.bytes > file.target ? file
                                                  : (ct_overrun){0};
}

static ct_package try_floor(const search *s, uint64_t floor) {
    ct_arena arena = {0};
    s->package->floor = floor;
    ct_pass pass = {.session = s->session,
                    .inputs = &s->inputs,
                    .document = ct_fit_document,
                    .data = s->goal,
                    .rewrites = true,
                    .arena = &arena};
    ct_pass_run(&pass);
    ct_package size;
    ct_package_measure(s->package->files, &pass.rewritten, &size);
    ct_arena_free(&arena);
    return size;
}

/* Trials are slow, so each aims where the sizes so far point, and near enough is enough. */
static uint64_t least_floor(const search *s, priorities floors, ct_package over, ct_package under) {
    enum { NEAR_PER_MILLE = 997 };
    int64_t target = ct_headroom_target(s->goal->headroom,
                                        over.type == CT_PACKAGE_HELM ? CT_MAX_HELM : CT_MAX_OLM);
    size_t low = 0;
    size_t enough = floors.len - 1;
    while (low < enough &&
           (over.packed_bytes <= target || under.packed_bytes * 1000 < target * NEAR_PER_MILLE)) {
        double share = over.packed_bytes > target
                           ? (double)(over.packed_bytes - target) /
                                 (double)(over.packed_bytes - under.packed_bytes)
                           : 0.5;
        share = share < 0.1 ? 0.1 : share > 0.9 ? 0.9 : share;
        size_t middle = low + (size_t)(share * (double)(enough - low));
        ct_package size = try_floor(s, floors.at[middle]);
        if (package_excess(s, &size).name) {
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
static priorities floors_of(const search *s) {
    ct_arena *arena = &s->session->arena;
    ct_pass pass = {
        .session = s->session, .inputs = &s->inputs, .document = list_priorities, .arena = arena};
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

static void give_up(const search *s, ct_overrun excess) {
    ct_arena *arena = &s->session->arena;
    s->package->left_alone = true;
    ct_finding *finding = ct_session_note(
        s->session, "fit/cannot-fit", CT_ERROR, s->package->before.place,
        "%s cannot fit the limit of %s, and is left as it was", s->package->folder, excess.name);
    ct_fit_explain_shortfall(arena, finding, excess);
    if (s->session->limits & CT_LIMIT_APPLY)
        ct_finding_advise(
            arena, finding,
            "if a CRD is too big for `kubectl apply` even without documentation, leave `apply` out of --limits");
    if (s->package->type == CT_PACKAGE_HELM)
        ct_finding_advise(arena, finding,
                          "move the CRDs to a subchart's crds/, which the release does not hold");
    ct_finding_advise(arena, finding,
                      "shrink the files with `strip --minify`, or remove versions or CRDs");
}

void ct_fit_package(ct_session *session, const ct_inputs *inputs, ct_input_package *package,
                    const ct_goal *goal) {
    search *s = &(search){.session = session, .package = package, .goal = goal};
    if (!package_excess(s, &s->package->before).name)
        return;
    for (size_t i = 0; i < inputs->files.len; i++)
        if (inputs->files.at[i].package == s->package)
            CT_PUSH(&s->session->arena, s->inputs.files, inputs->files.at[i]);
    ct_package most = try_floor(s, 0);
    if (!package_excess(s, &most).name)
        return;
    ct_package least = try_floor(s, UINT64_MAX);
    ct_overrun excess = package_excess(s, &least);
    priorities floors = excess.name ? (priorities){0} : floors_of(s);
    if (floors.len)
        s->package->floor = least_floor(s, floors, most, least);
    else
        give_up(s, excess);
}
