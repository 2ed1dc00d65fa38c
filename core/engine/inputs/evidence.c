#include "engine/inputs/evidence.h"

#include "base/units.h"
#include "engine/inputs/builds.h"
#include "engine/inputs/evidence_file.h"
#include "engine/inputs/references.h"
#include "engine/inputs/release_charts.h"
#include "engine/inputs/render_output.h"
#include "engine/unseen.h"
#include "usage/scan.h"

static const ct_input_needs of_evidence = {.purpose = CT_FOR_EVIDENCE};

/* The patches of Flux and Argo CD are read from the files that hold them. */
static bool may_deploy(const ct_input *input) {
    ct_arena scratch = {0};
    bool may = ct_may_have_kustomized(ct_input_text(&scratch, input));
    ct_arena_free(&scratch);
    return may;
}

/* What a chart prints adds to its templates, which also show what other values would use. But a
 * release has no other values. */
static void read_file(ct_evidence_reader *r, const ct_inputs *rendered, const ct_input *input) {
    size_t spots = r->usage->blind_spots.len;
    bool is_built = ct_build_that_read(rendered, input->real);
    const ct_input_package *released = ct_released_chart_over(r->result, input->path);
    const ct_input_package *chart =
        released ? released : ct_rendered_chart_over(rendered, input->path);
    bool is_printed = input->roles.is_template && chart;
    bool is_exact = r->usage->takes_charts_as_printed;
    if ((is_printed && (is_exact || released) && !ct_depends_on_cluster(input, chart, is_exact)) ||
        (is_built && is_exact && !may_deploy(input)) ||
        (released && ct_is_archive_name(input->path)))
        return;
    bool has_manifests = ct_evidence_read_file(r, input);
    /* Helm or kustomize has shown what the file hides. */
    if (is_printed || is_built)
        r->usage->blind_spots.len = spots;
    if (!has_manifests || !r->applied || is_printed || input->is_guess || input->roles.is_supposed)
        return;
    if (is_built)
        CT_PUSH(&r->result->arena, r->applied->replaced, *input);
    else if (!chart || input->roles.is_rendered || input->roles.in_chart)
        CT_PUSH(&r->result->arena, r->applied->files, *input);
}

/* Reading one may add more. */
static void follow_references(const ct_options *options, ct_evidence_reader *r,
                              const ct_inputs *rendered) {
    ct_table followed = {0};
    for (size_t i = 0; i < r->usage->references.len; i++) {
        ct_reference reference = r->usage->references.at[i];
        reference.place = ct_place_in_sources(r->result, reference.place);
        const char *path = ct_reference_follow(&r->result->archives, r->usage, reference);
        if (!path || !ct_table_add(&followed, &r->result->arena, ct_str_of(path)))
            continue;
        ct_inputs inputs =
            ct_inputs_find(options, r->result, (ct_strvec){&path, 1, 1}, of_evidence);
        for (size_t j = 0; j < inputs.files.len; j++) {
            ct_input *input = &inputs.files.at[j];
            input->named = false;
            input->is_guess |= reference.kind == CT_TO_CARRIED_FILE && !ct_is_manifest_name(path);
            read_file(r, rendered, input);
        }
    }
}

/* Reads the evidence from `first` on, and what that refers to. */
static void read_files(const ct_options *options, ct_evidence_reader *r, const ct_inputs *rendered,
                       const ct_inputs *evidence, size_t first) {
    ct_tell_progress(options, CT_STEP_EVIDENCE, evidence->files.len - first);
    for (size_t i = first; i < evidence->files.len; i++) {
        read_file(r, rendered, &evidence->files.at[i]);
        ct_tell_progress(options, CT_PROGRESS_DONE, 1);
    }
    follow_references(options, r, rendered);
}

/* Reads the evidence from `*done` on, and adds to it what the releases in it print. */
static void add_released(ct_evidence_reader *r, ct_release_charts *charts,
                         const ct_inputs *rendered, ct_inputs *evidence, size_t *done) {
    while (*done < evidence->files.len) {
        read_files(charts->options, r, rendered, evidence, *done);
        *done = evidence->files.len;
        ct_inputs printed = ct_release_charts_render(charts);
        CT_APPEND(&r->result->arena, evidence->files, printed.files);
    }
}

static void add_printed(ct_result *result, ct_inputs *evidence, const ct_inputs *inputs) {
    for (size_t i = 0; i < inputs->files.len; i++)
        if (inputs->files.at[i].roles.is_rendered || inputs->files.at[i].roles.built_by)
            CT_PUSH(&result->arena, evidence->files, inputs->files.at[i]);
}

/* Adds what kustomize and Helm print to the evidence, and gives those of their sources that have no
 * release. A chart is rendered with the user's values only if no release gives it others, so the
 * evidence is read a first time to find the releases. */
static ct_inputs add_rendered(const ct_options *options, ct_result *result, ct_strvec paths,
                              ct_usage *usage, ct_inputs *evidence) {
    ct_arena *arena = &result->arena;
    ct_inputs found = ct_inputs_find_charts(options, result, paths, usage->api_versions);
    ct_inputs built = found;
    ct_builds_replace(options, result, &built);
    add_printed(result, evidence, &built);
    ct_inputs rendered = {0};
    CT_APPEND(arena, rendered.kustomizations, built.kustomizations);

    usage->releases = CT_COPY(arena, (ct_releases){.is_gathering = true});
    ct_usage first = {.api_versions = usage->api_versions,
                      .takes_charts_as_printed = true,
                      .arena = arena,
                      .releases = usage->releases};
    ct_evidence_reader r = {.result = result, .usage = &first};
    ct_release_charts charts = {options, result, &first, evidence,
                                .tries_named_apis = !usage->takes_charts_as_printed};
    CT_APPEND(arena, charts.at_hand.packages, found.packages);
    result->released_charts.len = 0;
    size_t done = 0;
    add_released(&r, &charts, &rendered, evidence, &done);

    found.kustomizations.len = 0;
    CT_FILTER(found.packages, i, !ct_released_chart_over(result, found.packages.at[i]->folder));
    CT_APPEND(arena, rendered.packages, found.packages);
    ct_inputs_render(options, result, &found);
    add_printed(result, evidence, &found);
    add_released(&r, &charts, &rendered, evidence, &done);
    usage->releases->is_gathering = false;
    return rendered;
}

static bool is_accepted(const ct_options *options, ct_result *result, ct_blind_spot *spot) {
    spot->place = ct_place_in_sources(result, spot->place);
    return ct_unseen_accept(options, result, spot->place.file, false);
}

bool ct_evidence_read(const ct_options *options, ct_result *result, const ct_strvec *paths,
                      ct_usage *usage, ct_table *history) {
    return ct_evidence_read_with(options, paths,
                                 (ct_evidence_reader){result, usage, .history = history});
}

bool ct_evidence_read_with(const ct_options *options, const ct_strvec *paths,
                           ct_evidence_reader r) {
    ct_result *result = r.result;
    ct_usage *usage = r.usage;
    size_t problems = result->problems.len;
    usage->arena = &result->arena;
    usage->vendored = options->input.vendored;
    ct_inputs inputs = ct_inputs_find(options, result, *paths, of_evidence);
    bool renders = paths->len && options->input.render && result->problems.len == problems;
    ct_inputs charts =
        renders ? add_rendered(options, result, *paths, usage, &inputs) : (ct_inputs){0};
    if (renders && result->problems.len > problems)
        return false;
    if (r.applied)
        *r.applied = (ct_inputs){.needs = {.are_objects = true, .serve_as_reference = true},
                                 .kustomizations = charts.kustomizations,
                                 .archives = inputs.archives};
    read_files(options, &r, &charts, &inputs, 0);
    /* The program of such a function has blind spots of its own. */
    for (size_t i = 0; i < usage->blind_spots.len; i++)
        if (ct_table_get(&usage->functions, usage->blind_spots.at[i].function))
            usage->blind_spots.at[i].hides = CT_USE_OF_FIELDS;
    CT_FILTER(usage->blind_spots, i, !is_accepted(options, result, &usage->blind_spots.at[i]));
    ct_usage_index_blind_spots(usage);
    return result->problems.len == problems;
}

void ct_evidence_record_unseen(ct_result *result, ct_usage *usage, ct_use_question question) {
    static const char *const details[] = {[CT_USE_OF_KINDS] = "kinds",
                                          [CT_USE_OF_VERSIONS] = "versions or fields",
                                          [CT_USE_OF_FIELDS] = "fields"};
    for (size_t i = 0; i < usage->blind_spots.len; i++) {
        ct_blind_spot *spot = &usage->blind_spots.at[i];
        if (spot->is_recorded || !ct_blind_spot_hides(usage, spot, &question))
            continue;
        spot->is_recorded = true;
        ct_finding *finding = ct_unseen_record(result, CT_UNSEEN_USE, spot->place,
                                               "%s does not show which %s are in use", spot->what,
                                               details[spot->hides]);
        ct_finding_advise(
            &result->arena, finding, "%s",
            spot->advice
                ? spot->advice
                : "add the objects that it makes to --used-by, rendered or saved from a cluster; then add the entry to `ignore`");
    }
}

const char *ct_evidence_record_for_crds(ct_result *result, ct_usage *usage, ct_use_detail detail) {
    ct_table names = {0};

    for (size_t i = 0; i < result->crds.len; i++) {
        const ct_crd_result *row = result->crds.at[i];
        if (!row->use_is_unseen)
            continue;
        ct_table_add(&names, &result->arena, ct_str_of(row->crd.name));
        ct_evidence_record_unseen(result, usage, ct_use_question_of(&row->crd, detail));
    }
    return names.len == 1 ? names.keys.at[0]
                          : ct_show_count(&result->arena, (int64_t)names.len, "CRD");
}
