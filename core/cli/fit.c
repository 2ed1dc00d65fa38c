#include "cli/pass.h"

#include "base/words.h"
#include "rewrite/fit.h"

static bool counts_in_package(const ct_input *input) {
    const ct_input_package *package = input->package;
    return package && package->files && ct_package_counts(package->files, input->real);
}

static ct_units units_of(ct_doc *doc, const ct_crd *crd) {
    return ct_fit_units(doc->tree, crd, ct_doc_proposals(doc, &doc->session->enabled, crd, false));
}

static void advise(ct_arena *arena, ct_finding *finding, const char *text) {
    CT_PUSH(arena, finding->remedies, (ct_remedy){text, false});
}

static void explain_shortfall(ct_arena *arena, ct_finding *finding, ct_excess excess) {
    CT_PUSH(
        arena, finding->details,
        ct_arena_printf(
            arena,
            "the smallest that removing documentation reaches is %s bytes, %lld%% of the %s allowed",
            ct_show_number(arena, excess.bytes), (long long)ct_percent(excess.bytes, excess.limit),
            ct_show_number(arena, excess.limit)));
    if (excess.bytes <= excess.limit)
        advise(arena, finding, "it would fit without the headroom: pass --headroom 0");
}

static void cannot_fit(ct_doc *doc, const ct_crd *crd, ct_excess excess) {
    ct_arena *keep = doc->inspection.keep;
    ct_finding *finding = ct_inspection_report(
        &doc->inspection, "fit/cannot-fit", CT_ERROR, crd, NULL,
        ct_arena_printf(keep, "%.*s cannot fit the limit of %s, and is left as it was",
                        CT_FMT(crd->name), excess.name));
    finding->estimate = doc->view.is_template;
    explain_shortfall(keep, finding, excess);
    if (doc->session->keep.fields.len || doc->session->keep.patterns.len)
        advise(keep, finding,
               "protect less with --keep, --keep-matching or `keep`: that figure includes it");
    if (excess.kind == CT_LIMIT_APPLY)
        advise(keep, finding,
               "install with `kubectl apply --server-side`, and fit with `--limits etcd`");
    advise(
        keep, finding,
        crd->cost->versions > 1
            ? "remove old versions with `strip --stub-unserved` or `--drop-version`, or large subtrees with `--collapse`"
            : "find the largest subtrees with `crdtrim size --by field`, and open them with `strip --collapse`");
}

static void fit_document(ct_doc *doc, const void *data) {
    ct_goal goal = *(const ct_goal *)data;
    if (doc->input->package && doc->input->package->left_alone)
        return;
    goal.floor = counts_in_package(doc->input) ? doc->input->package->floor : 0;
    ct_edits accepted = {0};
    for (size_t i = 0; i < doc->crds.len && ct_doc_protect(doc, doc->crds.at[i].crd); i++) {
        const ct_crd *crd = doc->crds.at[i].crd;
        if (!goal.floor && !ct_goal_excess(&goal, crd->cost).name)
            continue;
        ct_plan plan = ct_fit(doc->tree, crd, units_of(doc, crd), &goal);
        ct_excess excess = ct_goal_excess(&goal, &plan.cost);
        if (excess.name)
            cannot_fit(doc, crd, excess);
        else
            ct_doc_accept(doc, &doc->crds.at[i], &plan, &accepted);
    }
    ct_doc_rewrite(doc, accepted, false);
}

typedef CT_VEC(uint64_t) priorities;

static void list_priorities(ct_doc *doc, const void *data) {
    (void)data;
    ct_arena *keep = doc->inspection.keep;
    priorities *list = CT_NEW(keep, priorities);
    for (size_t i = 0; i < doc->crds.len && ct_doc_protect(doc, doc->crds.at[i].crd); i++) {
        ct_units units = units_of(doc, doc->crds.at[i].crd);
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

static ct_excess package_excess(const search *s, const ct_package *size) {
    bool is_chart = size->type == CT_PACKAGE_HELM;
    int64_t limit = is_chart ? CT_MAX_HELM : CT_MAX_OLM;
    ct_excess packed = {is_chart ? "Helm's release Secret" : "an OLM bundle", size->packed_bytes,
                        ct_headroom_target(s->goal->headroom, limit), limit, 0};
    ct_excess file = {"a file in a chart", size->largest_file_bytes,
                      ct_headroom_target(s->goal->headroom, CT_MAX_CHART_FILE), CT_MAX_CHART_FILE,
                      0};
    return packed.bytes > packed.target           ? packed
           : is_chart && file.bytes > file.target ? file
                                                  : (ct_excess){0};
}

static ct_excess try_floor(const search *s, uint64_t floor) {
    ct_arena arena = {0};
    s->package->floor = floor;
    ct_pass pass = {.session = s->session,
                    .inputs = &s->inputs,
                    .document = fit_document,
                    .data = s->goal,
                    .rewrites = true,
                    .arena = &arena};
    ct_pass_run(&pass);
    ct_package size;
    ct_package_measure(s->package->files, &pass.rewritten, &size);
    ct_arena_free(&arena);
    return package_excess(s, &size);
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

static void give_up(const search *s, ct_excess excess) {
    ct_arena *arena = &s->session->arena;
    s->package->left_alone = true;
    ct_finding *finding = ct_session_note(
        s->session, "fit/cannot-fit", CT_ERROR, s->package->before.place,
        "%s cannot fit the limit of %s, and is left as it was", s->package->folder, excess.name);
    explain_shortfall(arena, finding, excess);
    if (s->session->limits & CT_LIMIT_APPLY)
        advise(
            arena, finding,
            "if a CRD is too big for `kubectl apply` even without documentation, leave `apply` out of --limits");
    if (s->package->type == CT_PACKAGE_HELM)
        advise(arena, finding,
               "move the CRDs to a subchart's crds/, which the release does not hold");
    advise(arena, finding, "shrink the files with `strip --minify`, or remove versions or CRDs");
}

static void fit_package(search *s, const ct_inputs *inputs) {
    if (!package_excess(s, &s->package->before).name)
        return;
    for (size_t i = 0; i < inputs->files.len; i++)
        if (inputs->files.at[i].package == s->package)
            CT_PUSH(&s->session->arena, s->inputs.files, inputs->files.at[i]);
    if (!try_floor(s, 0).name)
        return;
    ct_excess least = try_floor(s, UINT64_MAX);
    priorities floors = least.name ? (priorities){0} : floors_of(s);
    if (!floors.len) {
        give_up(s, least);
        return;
    }
    size_t low = 0;
    for (size_t enough = floors.len - 1; low < enough;) {
        size_t middle = low + (enough - low) / 2;
        if (try_floor(s, floors.at[middle]).name)
            low = middle + 1;
        else
            enough = middle;
    }
    s->package->floor = floors.at[low];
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
    ct_pass pass = {.session = session, .inputs = &inputs, .document = fit_document, .data = &goal};
    if (!read_headroom(session, &goal.headroom) || !ct_inputs_of_command(session, &inputs) ||
        !ct_pass_choose_destination(&pass))
        return;
    for (size_t i = 0; i < inputs.packages.len; i++) {
        ct_input_package *package = inputs.packages.at[i];
        if (package->files &&
            session->limits & (package->type == CT_PACKAGE_HELM ? CT_LIMIT_HELM : CT_LIMIT_OLM))
            fit_package(&(search){.session = session, .package = package, .goal = &goal}, &inputs);
    }
    ct_pass_run_for_report(&pass);
    ct_session_warn_unmatched(session, "keep", &session->keep.fields);
    ct_session_report(session);
}
