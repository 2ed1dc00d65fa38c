/* `vendor`: writes the CRDs of a source as plain files, shrunk to what a cluster needs. */
#include "engine/commands/commands.h"

#include "base/units.h"
#include "engine/commands/select_warnings.h"
#include "engine/commands/vendor_crd.h"
#include "engine/commands/vendor_source.h"
#include "engine/commands/vendor_upgrade.h"
#include "engine/fit/memory_fit.h"
#include "engine/inputs/evidence.h"
#include "engine/inputs/render_output.h"
#include "engine/inputs/saved.h"
#include "engine/pass/loosening.h"
#include "engine/unseen.h"
#include "rewrite/price.h"

enum { MOST_NAMED = 3 };

/* One source on its way to its folder. */
typedef struct vendoring {
    ct_options options;
    ct_options of_evidence; /* without the source, and without what is only for its chart */
    ct_result *result;
    size_t findings, problems; /* how many the result had before */
    ct_vendor_source source;
    ct_usage usage;
    ct_saved saved;
    ct_vendor_needs needs;
    ct_fitting fitting;
    ct_vendor_folder folder;
} vendoring;

/* What the pass has made of a CRD that stays. */
typedef struct item {
    const ct_crd_result *row;
    const ct_vendor_obstacle *obstacle; /* if there is one, it has no file */
    ct_vendor_file file;
    const char *builder; /* the folder of the kustomization that prints it, or NULL */
    ct_vendored_crd crd; /* without its text */
} item;

static void stage_crd(ct_doc *doc, const vendoring *v, ct_doc_crd one, const ct_plan *plan) {
    ct_arena *keep = doc->linter.keep;
    const ct_crd *after = ct_plan_after(plan, doc->tree, one.crd);
    item *made =
        CT_COPY(keep, (item){one.result, .crd = ct_vendored_crd_make(doc, one, plan, after)});
    const char *refusal = made->crd.text.len ? ct_vendored_crd_refusal(doc, one.crd, after)
                                             : "it does not read back the same";
    if (refusal) {
        ct_linter_report(&doc->linter, CT_ID_VENDOR_REFUSED, CT_ERROR, one.crd, NULL,
                         "%s cannot be vendored: %s", one.result->crd.name, refusal);
        return;
    }
    made->file = ct_vendor_folder_stage(
        &v->folder, keep, doc->tree->arena,
        ct_arena_printf(doc->tree->arena, "%s.yaml", one.result->crd.name), made->crd.text);
    made->crd.text = CT_STR("");
    made->builder = doc->input->roles.built_by ? doc->input->roles.built_by->folder : NULL;
    CT_PUSH(keep, doc->results->items, made);
}

static bool can_be_written(ct_doc *doc, ct_doc_crd one) {
    const ct_vendor_obstacle *obstacle =
        one.result->is_partial ? NULL : ct_vendor_obstacle_of(doc, one.crd);
    if (obstacle)
        CT_PUSH(doc->linter.keep, doc->results->items,
                CT_COPY(doc->linter.keep, (item){one.result, obstacle, .file.name = NULL}));
    return !obstacle && !one.result->is_partial;
}

static void vendor_document(ct_doc *doc, const void *data) {
    const vendoring *v = data;
    CT_FILTER(doc->crds, i, can_be_written(doc, doc->crds.at[i]));
    ct_request *requests = ct_fit_requests(doc, &v->fitting);
    if (!doc->crds.len || doc->linter.fatal)
        return;
    for (size_t i = 0; i < doc->crds.len; i++) {
        ct_crd_outcome *after = &doc->crds.at[i].result->after;
        if (requests[i].kind == CT_REQUEST_REMOVAL) {
            *after = (ct_crd_outcome){.left_out = true};
            requests[i].kind = CT_REQUEST_NOTHING;
        }
    }
    const ct_checked_plan *checked = ct_doc_plan(doc, requests);
    for (size_t i = 0; i < doc->crds.len; i++)
        if (!doc->crds.at[i].result->after.left_out)
            stage_crd(doc, v, doc->crds.at[i], ct_checked_plan_at(checked, i));
}

static bool has_failed(const vendoring *v) {
    const ct_result *result = v->result;
    bool failed = result->problems.len > v->problems;
    for (size_t i = v->findings; i < result->findings.len; i++)
        failed |= result->findings.at[i]->severity == CT_ERROR;
    return failed;
}

static void set_options(vendoring *v, const ct_options *entry, const ct_options *of_run) {
    ct_arena *arena = &v->result->arena;
    v->options = *entry;
    v->options.field_sizes = of_run->field_sizes;
    v->of_evidence = v->options;
    ct_input_options *input = &v->of_evidence.input;
    input->values.len = 0;
    for (size_t i = 0; i < of_run->vendor.entries.len; i++)
        CT_PUSH(arena, input->vendored,
                ct_path_absolute(arena, of_run->vendor.entries.at[i]->output.folder));
    input->release = input->namespace = v->of_evidence.output.folder = NULL;
    for (size_t i = 0; i < input->paths.len; i++)
        CT_PUSH(arena, input->left_out, ct_or_empty(ct_path_real(arena, input->paths.at[i])));
}

static bool goes_by_use(const ct_options *options) {
    return options->vendor.removals & ~(unsigned)CT_REMOVE_DOCS ||
           options->fit.allowed & (CT_ALLOW_LOOSEN | CT_ALLOW_UNUSED_VERSIONS);
}

static bool read_needs(vendoring *v) {
    ct_result *result = v->result;
    const ct_options *options = &v->of_evidence;
    v->usage.wants_fields = true;
    v->saved.usage = &v->usage;
    v->needs.usage = &v->usage;
    v->usage.api_versions = v->source.apis;
    ct_inputs objects = {0};
    /* No CRD of the source is missing for what the evidence hides. */
    ct_findings of_source = result->unseen;
    result->unseen = (ct_findings){0};
    bool is_read = ct_evidence_read_with(
        options, &options->used_by,
        (ct_evidence_reader){result, &v->usage, &v->saved.history, .applied = &objects});
    ct_unseen_report(options, result);
    result->unseen = of_source;
    if (!is_read ||
        (goes_by_use(options) && options->used_by.len && !v->usage.metrics.len &&
         !v->usage.policies && !ct_loosening_has_evidence(result, &v->usage)) ||
        !ct_saved_read(options, result, &v->saved))
        return false;
    if (goes_by_use(options))
        v->needs.watches = ct_vendor_source_read_needs(&v->options, result, &v->source, &v->usage);
    if (options->used_by.len)
        ct_validate_evidence(options, result, &objects, &v->source.inputs);
    return true;
}

/* One finding for each, however many CRDs it concerns. It takes those out of the items. */
static void report_obstacles(ct_result *result, ct_doc_results *done) {
    ct_arena *arena = &result->arena;
    ct_table names = {0};
    CT_VEC(const item *) firsts = {0};
    for (size_t i = 0; i < done->items.len; i++) {
        const item *one = done->items.at[i];
        ct_strvec *own = one->obstacle
                             ? CT_ENTRY(&names, arena, ct_str_of(one->obstacle->what), ct_strvec)
                             : NULL;
        if (own && !own->len)
            CT_PUSH(arena, firsts, one);
        if (own)
            CT_PUSH(arena, *own, one->row->crd.name);
    }
    for (size_t i = 0; i < firsts.len; i++) {
        const item *first = firsts.at[i];
        ct_finding *finding =
            ct_result_report(result, CT_ID_VENDOR_REFUSED, CT_ERROR, first->row->crd.place, "%s %s",
                             first->obstacle->what,
                             ct_show_list(arena, *(ct_strvec *)names.entries.at[i], MOST_NAMED));
        ct_finding_advise(arena, finding, "%s", first->obstacle->advice);
    }
    CT_FILTER(done->items, i, !((const item *)done->items.at[i])->obstacle);
}

/* Gives the folder one file for each name. */
static void gather_files(vendoring *v, const ct_doc_results *done) {
    ct_result *result = v->result;
    ct_table by_name = {0};
    for (size_t i = 0; i < done->items.len; i++) {
        const item *one = done->items.at[i];
        void **slot = ct_table_put(&by_name, &result->arena, ct_str_of(one->file.name));
        const item *first = *slot;
        if (!first) {
            *slot = done->items.at[i];
            CT_PUSH(&result->arena, v->folder.files, one->file);
        } else if (first->file.hash != one->file.hash) {
            ct_finding *finding = ct_result_report(
                result, CT_ID_VENDOR_REFUSED, CT_ERROR, one->row->crd.place,
                "%s has two copies that differ, in %s and in %s", one->row->crd.name,
                first->builder ? first->builder : first->row->crd.place.file,
                one->builder ? one->builder : one->row->crd.place.file);
            ct_finding_advise(
                &result->arena, finding,
                "name only the files that are installed, or leave the others out with --exclude");
        }
    }
}

static void require_crds(vendoring *v) {
    ct_result *result = v->result;
    if (v->folder.files.len || has_failed(v))
        return;
    ct_finding *finding =
        ct_result_report(result, CT_ID_VENDOR_REFUSED, CT_ERROR, (ct_place){0},
                         result->crds.len ? "no CRD of %s is in use" : "%s has no CRD",
                         v->options.input.paths.at[0]);
    ct_finding_advise(
        &result->arena, finding,
        result->crds.len
            ? "check that --used-by names the right files, or name the CRDs with --match"
        : v->source.unrendered.packages.len
            ? "pass values that switch its CRDs on with --values"
            : "name the chart or the folder that has them, and pass --render if they are in templates");
}

/* One finding for each thing that is given up, however many CRDs it concerns. */
static void explain_losses(vendoring *v, const ct_doc_results *done) {
    ct_result *result = v->result;
    ct_arena *arena = &result->arena;
    ct_strvec versions = {0};
    int64_t loosened = 0;
    bool knows_history = true;
    for (size_t i = 0; i < done->items.len; i++) {
        const item *one = done->items.at[i];
        loosened += one->crd.is_loosened;
        for (size_t k = 0; k < one->crd.dropped_versions.len; k++) {
            CT_PUSH(arena, versions,
                    ct_arena_printf(arena, "%s of %s", one->crd.dropped_versions.at[k],
                                    one->row->crd.kind));
            knows_history &= ct_table_get(&v->saved.history, ct_str_of(one->row->crd.name)) != NULL;
        }
    }
    if (loosened)
        ct_finding_advise(
            arena,
            ct_result_report(result, CT_ID_LOOSENED, CT_NOTE, (ct_place){0},
                             "%s less than in the source",
                             ct_arena_printf(arena, "%s %s", ct_show_count(arena, loosened, "CRD"),
                                             loosened == 1 ? "validates" : "validate")),
            "run `crdtrim vendor --check` in CI, which holds your objects to the full CRDs");
    if (versions.len) {
        ct_finding *finding = ct_result_report(
            result, CT_ID_DROPPED_VERSION, knows_history ? CT_NOTE : CT_WARNING, (ct_place){0},
            "%s left out: %s",
            ct_arena_printf(arena, "%s %s", ct_show_count(arena, (int64_t)versions.len, "version"),
                            versions.len == 1 ? "is" : "are"),
            ct_show_list(arena, versions, MOST_NAMED));
        ct_finding_detail(
            arena, finding,
            "a controller that asks for such a version fails, and so does server-side apply on objects whose managedFields name it");
        if (!knows_history)
            ct_finding_advise(
                arena, finding,
                "if a cluster has these CRDs already, pass its `kubectl get crd -o yaml` as --saved, and its objects, with --show-managed-fields, under --used-by");
    }
}

/* Only the roles tell whether a controller needs a CRD that has no objects. */
static void check_left_out(vendoring *v) {
    ct_result *result = v->result;
    ct_arena *arena = &result->arena;
    int64_t count = result->total.crds - result->total_after.crds;
    const char *role = count && !v->options.input.render
                           ? ct_vendor_source_unprinted_role(arena, &v->source)
                           : NULL;
    if (role)
        ct_finding_advise(
            arena,
            ct_result_report(
                result, CT_ID_VENDOR_REFUSED, CT_ERROR, (ct_place){.file = role},
                "only Helm or kustomize can tell whether this role watches the %s that no object uses",
                ct_show_count(arena, count, "CRD")),
            "pass --render");
    else if (count && !has_failed(v) && !v->options.output.check &&
             !v->needs.watches.by_group.len && !v->usage.watches.by_group.len)
        ct_finding_advise(
            arena,
            ct_result_report(
                result, CT_ID_WATCHED, CT_WARNING, (ct_place){0},
                "the source has no roles, so crdtrim cannot tell whether a controller needs the %s left out",
                ct_show_count(arena, count, "CRD")),
            "add the controller's roles to --used-by, or keep the CRDs that it watches with --match");
}

static void withhold_for_use(vendoring *v) {
    const ct_options *options = &v->options;
    unsigned removals = options->vendor.removals;
    ct_use_detail detail =
        removals & CT_REMOVE_FIELDS || options->fit.allowed & CT_ALLOW_LOOSEN ? CT_USE_OF_FIELDS
        : removals == (removals & (CT_REMOVE_DOCS | CT_REMOVE_CRDS))          ? CT_USE_OF_KINDS
                                                                              : CT_USE_OF_VERSIONS;
    const char *in_doubt = ct_evidence_record_for_crds(v->result, &v->usage, detail);
    ct_unseen_withhold(options, v->result, CT_UNSEEN_USE, CT_ERROR,
                       ct_arena_printf(&v->result->arena,
                                       "nothing is written, since %s cannot be shrunk", in_doubt));
}

/* The one pass over the source. */
static ct_doc_results shrink(vendoring *v) {
    ct_result *result = v->result;
    const ct_options *options = &v->options;
    v->fitting = (ct_fitting){options,
                              .allowed = options->fit.allowed,
                              .usage = options->used_by.len ? &v->usage : NULL,
                              .history = &v->saved.history,
                              .cache = ct_doc_cache_new(),
                              .removals = ct_vendor_removals,
                              .removals_data = &v->needs,
                              .added_bytes = ct_vendor_added_bytes};
    if (options->fit.max_memory)
        ct_memory_fit(options, result, &v->source.inputs, &v->fitting);
    ct_pass pass = ct_fit_pass(&v->source.inputs, &v->fitting);
    pass.visit = vendor_document;
    pass.data = v;
    ct_pass_result done = ct_pass_run(&pass, &result->arena);
    ct_doc_cache_free(v->fitting.cache, &result->arena);
    ct_main_pass_gather(&pass, &done, result);
    result->total_after = ct_total_of(&result->arena, result->crds, true);
    withhold_for_use(v);
    ct_unseen_withhold(options, result, CT_UNSEEN_CRDS | CT_UNSEEN_INPUT, CT_ERROR,
                       "nothing is written, since a CRD may be missing");
    report_obstacles(result, &done.docs);
    gather_files(v, &done.docs);
    check_left_out(v);
    require_crds(v);
    ct_select_warn_of_patterns(options, result);
    ct_vendor_source_report_switched_off(options, result, &v->source, &v->usage);
    ct_result_warn_unmatched(result, "keep", &options->keep.fields);
    return done.docs;
}

/* Gives how many files have changed, or would. */
static size_t write_folder(vendoring *v) {
    ct_result *result = v->result;
    ct_doc_results done = shrink(v);
    size_t changes = has_failed(v) ? 0 : ct_vendor_folder_complete(&v->folder, result);
    if (has_failed(v) || !changes)
        return 0;
    if (v->options.output.check) {
        ct_vendor_folder_report_stale(&v->folder, result);
        return changes;
    }
    /* The files spell out what Helm or kustomize has filled in, but the report must not. */
    const ct_input_list *files = &v->source.inputs.files;
    for (size_t i = 0; i < files->len; i++)
        if (files->at[i].roles.built_by ||
            (files->at[i].roles.is_rendered && v->options.input.values.len))
            v->of_evidence.input.quotable = files->at[i].roles.quotable;
    if (ct_vendor_folder_prepare(&v->folder, result) && ct_vendor_folder_replaces_crds(&v->folder))
        ct_vendor_upgrade_judge(&v->of_evidence, result, &v->folder);
    if (has_failed(v) || !ct_vendor_folder_commit(&v->folder, result))
        return 0;
    explain_losses(v, &done);
    return changes;
}

/* Gives how many files have changed, or would. */
static size_t vendor(vendoring *v) {
    ct_result *result = v->result;
    if (!ct_vendor_source_open(&v->options, result, &v->source) || !read_needs(v))
        return 0;
    ct_result_obey(result, &v->options.settings->policy);
    size_t changes =
        ct_vendor_folder_open(&v->folder, result, &v->options.output) ? write_folder(v) : 0;
    ct_vendor_folder_close(&v->folder, &result->arena);
    return changes;
}

bool ct_run_vendor(const ct_options *options, ct_result *result) {
    ct_arena *arena = &result->arena;
    ct_crd_results crds = {0};
    size_t files = 0;
    size_t changed = 0;
    for (size_t i = 0; i < options->vendor.entries.len; i++) {
        vendoring v = {
            .result = result, .findings = result->findings.len, .problems = result->problems.len};
        result->crds = (ct_crd_results){0};
        set_options(&v, options->vendor.entries.at[i], options);
        size_t changes = vendor(&v);
        changed += changes;
        files += v.source.inputs.files.len;
        result->refused_sources += !changes && has_failed(&v);
        CT_APPEND(arena, crds, result->crds);
        ct_unseen_report(&v.options, result);
        ct_result_obey(result, &v.options.settings->policy);
    }
    result->crds = crds;
    result->files = files;
    result->changed_files = changed;
    result->has_after = true;
    result->total = ct_total_of(arena, crds, false);
    result->total_after = ct_total_of(arena, crds, true);
    return crds.len || result->findings.len || !result->problems.len;
}
