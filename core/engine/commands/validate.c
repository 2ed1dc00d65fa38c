/* `validate`: compiles the CRDs that the objects need, and then judges the objects. */
#include "engine/commands/commands.h"

#include "base/units.h"
#include "crd/signs.h"
#include "engine/commands/baseline_file.h"
#include "engine/commands/unknown_server.h"
#include "engine/commands/validate_objects.h"
#include "engine/inputs/builds.h"
#include "engine/inputs/render_output.h"
#include "engine/objects/deployments.h"
#include "engine/unseen.h"
#include "lint/object_baseline.h"
#include "object/passed.h"
#include "usage/scan.h"

/* To learn which kinds are needed, the objects are read twice. With more than so many, that takes
 * longer than to compile every CRD while its tree is at hand. */
enum { MOST_SURVEYED = 2000 };
enum { MOST_GROUPS_SHOWN = 20 };

typedef struct survey {
    const ct_inputs *inputs;
    atomic_size_t documents;
    atomic_bool *has_objects; /* for each input */
} survey;

static bool is_to_be_surveyed(const ct_input *input, ct_str document, const void *data) {
    survey *s = *(survey *const *)data;
    if (ct_is_surely_crd(document))
        return false;
    atomic_store(&s->has_objects[input - s->inputs->files.at], true);
    return atomic_fetch_add(&s->documents, 1) < MOST_SURVEYED;
}

static void note_kinds(ct_doc *doc, const void *data) {
    (void)data;
    for (size_t i = 0; i < doc->objects.list.len; i++)
        ct_note_custom_kind(doc, &doc->objects.list.at[i]);
}

/* Gives the kinds of the objects, or NULL if there are too many to read. It also takes the files
 * that hold only CRDs out of the inputs. */
static const ct_table *survey_kinds(const ct_options *options, ct_arena *arena, ct_inputs *inputs) {
    if (inputs->files.len > 2 * (size_t)MOST_SURVEYED)
        return NULL;
    survey *s =
        CT_COPY(arena, (survey){inputs, 0, CT_NEW_ARRAY(arena, atomic_bool, inputs->files.len)});
    ct_pass_result done =
        ct_pass_run(&(ct_pass){options, inputs, note_kinds, &s, .only_finds_objects = true,
                               .wants = is_to_be_surveyed, .is_survey = true},
                    arena);
    ct_inputs all = *inputs;
    memset(&inputs->files, 0, sizeof inputs->files);
    bool is_sound = !done.docs.problems.len && !done.skipped.len && !done.voids.len;
    for (size_t i = 0; i < all.files.len; i++)
        if (s->has_objects[i] || !is_sound)
            CT_PUSH(arena, inputs->files, all.files.at[i]);
    ct_table *kinds = CT_NEW(arena, ct_table);
    for (size_t i = 0; i < done.docs.items.len; i++)
        ct_table_add(kinds, arena, *(const ct_str *)done.docs.items.at[i]);
    return s->documents <= MOST_SURVEYED ? kinds : NULL;
}

static ct_inputs find_inputs(const ct_options *options, ct_result *result, ct_strvec paths,
                             bool is_reference) {
    ct_inputs inputs =
        ct_inputs_find(options, result, paths,
                       (ct_input_needs){.are_objects = true, .serve_as_reference = is_reference});
    result->ignored_paths += inputs.ignored.len;
    ct_builds_run(options, result, &inputs);
    return inputs;
}

/* What the user names with --crds is read whole, whatever the objects' inputs leave out. */
static ct_inputs find_crd_inputs(const ct_options *options, ct_result *result) {
    ct_options named = *options;
    named.input.obeys_git = named.input.batch = false;
    return find_inputs(&named, result, options->validate.crds, true);
}

static ct_inputs with_files(ct_arena *arena, ct_inputs more, const ct_inputs *inputs) {
    ct_inputs all = *inputs;
    memset(&all.files, 0, sizeof all.files);
    CT_APPEND(arena, all.files, inputs->files);
    CT_APPEND(arena, all.files, more.files);
    return all;
}

/* A template may print an object only if the cluster has its CRD, so Helm is told of the CRDs.
 * Without --crds, those include what the charts print when they are first installed. */
static void render(const ct_options *options, ct_result *result, ct_inputs *objects,
                   ct_inputs *crds) {
    if (!objects->packages.len && !crds->packages.len && !objects->kustomizations.len &&
        !crds->kustomizations.len && !result->partial)
        ct_result_report(
            result, CT_ID_UNMATCHED, CT_WARNING, (ct_place){0},
            "--render has nothing to render: no PATH holds a whole chart or a kustomization");
    /* --values is for the charts of the objects, if there are any. */
    ct_options of_crds = *options;
    of_crds.input.values.len = objects->packages.len ? 0 : options->input.values.len;
    bool names_crds = options->validate.crds.len > 0;
    if (names_crds && (crds->packages.len || crds->kustomizations.len)) {
        ct_catalog_drop_readable_charts(options, &result->arena, crds);
        ct_inputs_render(&of_crds, result, crds);
    }
    ct_inputs first =
        names_crds ? (ct_inputs){0} : ct_inputs_render_first(options, result, objects);
    if (!names_crds)
        *crds = with_files(&result->arena, first, objects);
    if (objects->packages.len)
        objects->needs.api_versions = ct_catalog_list_apis(options, &result->arena, crds);
    ct_inputs_render(options, result, objects);
    if (!names_crds)
        *crds = with_files(&result->arena, first, objects);
}

static bool shows_in(ct_str file, const void *data) {
    return ct_catalog_shows_in(&((const ct_validation *)data)->catalog, file);
}

static int most_first(const void *a, const void *b) {
    const ct_stray_group *x = *(const ct_stray_group *const *)a;
    const ct_stray_group *y = *(const ct_stray_group *const *)b;
    int order = CT_ORDER(y->count, x->count);
    return order ? order : strcmp(x->name, y->name);
}

static void report_strays(ct_result *result, const ct_catalog *catalog, ct_tally *tally) {
    ct_arena *arena = &result->arena;
    size_t count = tally->counts.without_crd;
    if (!count)
        return;
    ct_finding *finding = ct_result_report(
        result, CT_ID_NO_CRD, CT_NOTE, (ct_place){0}, "%s no CRD here, and %s not judged",
        ct_arena_printf(arena, "%s %s", ct_show_count(arena, (int64_t)count, "object"),
                        count == 1 ? "has" : "have"),
        count == 1 ? "was" : "were");
    finding->identity = "";
    CT_SORT(tally->strays.entries, most_first);
    ct_strvec groups = {0};
    for (size_t i = 0; i < tally->strays.entries.len; i++) {
        const ct_stray_group *group = tally->strays.entries.at[i];
        CT_PUSH(arena, groups,
                ct_arena_printf(arena, "%s of %s", ct_show_number(arena, (int64_t)group->count),
                                group->name));
    }
    ct_finding_detail(arena, finding, "by API group: %s",
                      ct_show_list(arena, groups, MOST_GROUPS_SHOWN));
    if (catalog->unread.len)
        ct_finding_detail(
            arena, finding,
            "%s is a template whose CRD cannot be read; pass --render for a chart, or else what the template prints",
            catalog->unread.at[0]);
}

/* A hook's batch may well have no custom object. */
static void require_objects(const ct_options *options, ct_result *result,
                            const ct_validation *validation) {
    const ct_tally *tally = validation->tally;
    if (options->saved.len && !tally->updates && tally->judged && !result->partial)
        ct_result_report(result, CT_ID_UNMATCHED, CT_WARNING, (ct_place){0},
                         "--saved has none of the objects, so each was judged as new");
    if (tally->judged || result->problems.len || (result->partial && validation->catalog.all.len))
        return;
    result->is_withheld = true;
    ct_finding *finding =
        ct_result_report(result, CT_ID_UNCHECKED, CT_ERROR, (ct_place){0}, "no object was judged%s",
                         validation->catalog.all.len ? "" : ", since no CRD was found");
    finding->always_fails = true;
    if (!validation->catalog.all.len)
        ct_finding_advise(
            &result->arena, finding,
            "say where the CRDs are with --crds, or with `crds` under `validate` in .crdtrim.yaml");
    else if (!tally->counts.unchecked)
        ct_finding_advise(&result->arena, finding, "pass a PATH that has objects of these CRDs");
}

/* Both passes may come upon one broken file. */
static void add_problems(ct_result *result, ct_problems problems) {
    ct_table files = {0};
    for (size_t i = 0; i < result->problems.len; i++)
        ct_table_add(&files, &result->arena,
                     ct_str_of(ct_or_empty(result->problems.at[i].place.file)));
    CT_FILTER(problems, i,
              !ct_table_get(&files, ct_str_of(ct_or_empty(problems.at[i].place.file))));
    CT_APPEND(&result->arena, result->problems, problems);
}

/* Most repositories are not built by Flux, nor patched by Argo CD. So the objects are judged
 * without that, and that is given up at the first sign of either. */
static bool is_to_be_judged(const ct_input *input, ct_str document, const void *data) {
    const ct_validation *validation = data;
    if (ct_is_surely_crd(document))
        return false;
    if (!validation->has_read_deployments && input->real && ct_may_have_kustomized(document))
        atomic_store(&validation->tally->has_met_deployment, true);
    return !atomic_load(&validation->tally->has_met_deployment);
}

static ct_pass_result judge_objects(const ct_options *options, ct_result *result, ct_inputs *inputs,
                                    ct_validation *validation) {
    ct_arena *arena = &result->arena;
    ct_tally *tally = validation->tally =
        CT_COPY(arena, (ct_tally){.lock = PTHREAD_MUTEX_INITIALIZER});
    validation->patterns = ct_regexp_cache_new();
    validation->passed = ct_passed_new();
    ct_pass pass = {options,
                    inputs,
                    ct_validate_document,
                    validation,
                    .only_finds_objects = true,
                    .wants = is_to_be_judged,
                    .shows_in = shows_in};
    ct_pass_result done = ct_pass_run(&pass, arena);
    if (tally->has_met_deployment) {
        ct_deployments_read(options, &validation->overlays, result, inputs);
        validation->has_read_deployments = true;
        ct_arena_adopt(arena, &tally->arena);
        *tally = (ct_tally){.lock = PTHREAD_MUTEX_INITIALIZER};
        done = ct_pass_run(&pass, arena);
    }
    ct_regexp_cache_free(validation->patterns);
    ct_passed_free(validation->passed);
    ct_arena_adopt(arena, &tally->arena);
    for (size_t i = 0; i < done.docs.findings.len; i++) {
        done.docs.findings.at[i]->place =
            ct_place_in_sources(result, done.docs.findings.at[i]->place);
        CT_PUSH(arena, result->findings, done.docs.findings.at[i]);
    }
    add_problems(result, done.docs.problems);
    return done;
}

static void conclude(const ct_options *options, ct_result *result, const ct_validation *validation,
                     const ct_pass_result *done) {
    for (size_t i = 0; i < done->docs.items.len; i++)
        CT_PUSH(&result->arena, result->stored, *(const ct_str *)done->docs.items.at[i]);
    result->skipped = done->skipped;
    result->objects = validation->tally->counts;
    ct_record_void_inputs(done, result, false);
    report_strays(result, &validation->catalog, validation->tally);
    require_objects(options, result, validation);
    ct_unknown_server_report(result, validation->tally->kubernetes);
}

static void read_overlays(const ct_options *options, ct_result *result, ct_inputs *objects,
                          ct_validation *validation) {
    ct_kustomizations_read(options, &validation->overlays, result, objects);
    validation->has_read_deployments = ct_inputs_hide_deployable(objects) ||
                                       (options->input.render && objects->kustomizations.len);
    if (validation->has_read_deployments)
        ct_deployments_read(options, &validation->overlays, result, objects);
}

void ct_validate_evidence(const ct_options *options, ct_result *result, ct_inputs *objects,
                          const ct_inputs *crds) {
    ct_validation validation = {.has_some_crds = true};
    read_overlays(options, result, objects, &validation);
    /* The path in a Flux Kustomization is known only by the file that holds it. */
    ct_deployments_read(
        options, &validation.overlays, result,
        &(ct_inputs){objects->needs, objects->replaced, .archives = objects->archives});
    const ct_table *needed = survey_kinds(options, &result->arena, objects);
    validation.catalog = ct_catalog_find(options, &result->arena, crds, needed);
    judge_objects(options, result, objects, &validation);
}

bool ct_run_validate(const ct_options *options, ct_result *result) {
    ct_baseline baseline = {0};
    if (!ct_baseline_file_load(options, result, &baseline))
        return false;
    ct_validation validation = {0};
    ct_inputs objects = find_inputs(options, result, options->input.paths, false);
    read_overlays(options, result, &objects, &validation);
    bool names_crds = options->validate.crds.len > 0;
    ct_inputs crds = names_crds ? find_crd_inputs(options, result) : objects;
    if (names_crds)
        ct_kustomizations_read(options, &validation.overlays, result, &crds);
    if (options->input.render)
        render(options, result, &objects, &crds);
    result->files = objects.files.len;
    const ct_table *needed = survey_kinds(options, &result->arena, &objects);
    validation.catalog = ct_catalog_read(options, result, &crds, needed);
    if (options->saved.len &&
        !ct_saved_objects_read(options, result, &validation.catalog, &validation.saved))
        return false;
    ct_pass_result done = judge_objects(options, result, &objects, &validation);
    conclude(options, result, &validation, &done);
    /* These come now, so that the baseline sees what a report would show. */
    ct_unseen_report(options, result);
    ct_result_obey(result, &options->settings->policy);
    if (options->check.write_baseline)
        ct_baseline_file_write_objects(options, result);
    else
        result->accepted += ct_object_baseline_filter(&baseline, &result->arena, &result->findings);
    return true;
}
