#include "engine/evidence.h"

#include "crd/usage_scan.h"
#include "engine/other_evidence.h"
#include "engine/render_output.h"

/* Where the stored versions go. */
typedef struct history_reader {
    ct_table *history;
    ct_table *names; /* of the CRDs in a file of --saved; NULL for any other file */
} history_reader;

static void add_version(ct_arena *arena, ct_strvec *versions, ct_str name) {
    for (size_t i = 0; i < versions->len; i++)
        if (ct_str_is(name, versions->at[i]))
            return;
    CT_PUSH(arena, *versions, ct_arena_copy(arena, name));
    /* Rules get the array, and find its end by this. */
    CT_PUSH(arena, *versions, NULL);
    versions->len--;
}

static void add_history(ct_arena *arena, history_reader into, const ct_node *crd) {
    const ct_node *stored = CT_GET(CT_GET(crd, "status"), "storedVersions");
    if (!ct_node_count(stored))
        return;
    const char *name = ct_arena_copy(arena, ct_node_text(CT_GET(CT_GET(crd, "metadata"), "name")));
    void **slot = ct_table_put(into.history, arena, ct_str_of(name));
    ct_strvec *versions = *slot ? *slot : (*slot = CT_NEW(arena, ct_strvec));
    const ct_node *version = NULL;
    CT_EACH(version, stored) {
        add_version(arena, versions, ct_node_text(version));
    }
    if (into.names)
        *ct_table_put(into.names, arena, ct_str_of(name)) = versions;
}

/* False if it is not plain YAML or JSON. */
static bool read_chunk(ct_result *result, const ct_input *input, const ct_chunk *chunk,
                       ct_usage *usage, history_reader into) {
    if (!usage && !into.names && !ct_str_has(chunk->text, "storedVersions"))
        return true;
    ct_arena scratch = {0};
    const ct_tree *tree = ct_tree_read(&scratch, chunk->text, chunk->syntax);
    ct_locator locator = ct_chunk_locator(chunk);
    ct_objects objects = ct_objects_find(&scratch, tree->error ? NULL : tree->root);
    size_t crds = 0;
    for (size_t i = 0; i < objects.list.len; i++) {
        bool is_crd = ct_str_is(objects.list.at[i].kind, "CustomResourceDefinition");
        crds += is_crd;
        if (is_crd && into.history)
            add_history(&result->arena, into, objects.list.at[i].node);
    }
    bool plain = !tree->error && !tree->actions.len;
    /* What a CRD's examples and defaults name is not in use. */
    bool shows_use = usage && (!crds || crds < objects.list.len);
    if (shows_use && !tree->error)
        ct_usage_scan_tree(usage, tree, input->path, &locator);
    /* helm-docs makes a chart's README from a template, which prints no object. */
    if (shows_use && usage->wants_fields && !ct_str_ends(ct_str_of(input->path), ".md.gotmpl"))
        ct_usage_scan_fields(usage, tree, input->path, &locator);
    if (usage && tree->error && ct_str_has(chunk->text, "ManagedResourceActivationPolicy"))
        ct_usage_blind_spot(usage, ct_locate(&locator, input->path, 0),
                            "an activation policy that is not YAML yet");
    bool matters = input->named || (!input->is_guess && ct_str_has(chunk->text, "apiVersion"));
    if (tree->error && matters && (into.names || (usage && !ct_str_has(chunk->text, "{{"))))
        ct_result_fail_at(result, ct_locate(&locator, input->path, tree->error_offset),
                          ct_arena_copy(&result->arena, ct_str_of(tree->error)));
    ct_arena_free(&scratch);
    return plain;
}

/* False if the file is something else. */
static bool read_metrics(ct_result *result, const ct_input *input, ct_source *source,
                         ct_usage *usage) {
    if (ct_is_kubectl_error(ct_source_text(source))) {
        ct_result_fail_at(result, (ct_place){input->path, 1, 1},
                          "this is an error message of kubectl, and shows nothing of the cluster");
        return true;
    }
    if (!ct_is_metrics(ct_source_text(source)) || ct_file_read_rest(&source->file))
        return false;
    if (!ct_metrics_add(&result->arena, &usage->metrics, input->path, ct_source_text(source)) &&
        input->named)
        ct_result_fail_at(
            result, (ct_place){.file = input->path},
            "these metrics count no objects; save the API server's with `kubectl get --raw /metrics`");
    return true;
}

static void add_program(ct_usage *usage, ct_str code, ct_place start, const char *language) {
    const char *what = ct_arena_printf(usage->arena, "a program in %s", language);
    ct_usage_blind_spot(usage, start, what);
    if (usage->wants_fields)
        ct_usage_hide_program(usage, code, start, true, what);
}

static void read_file(ct_result *result, const ct_input *input, ct_usage *usage,
                      history_reader into, bool quietly) {
    ct_place start = {input->path, 1, 1};
    const char *language = ct_program_language(input->path);
    ct_source source;
    bool opened = ct_input_open(input, &source);
    if (usage && opened && read_metrics(result, input, &source, usage)) {
        ct_source_close(&source);
        return;
    }
    bool as_text = language != NULL;
    for (ct_chunk chunk; opened && !language && ct_source_next(&source, &chunk);)
        as_text |= !read_chunk(result, input, &chunk, usage, into);
    bool whole = opened && !ct_file_read_rest(&source.file);
    bool excused = whole && (input->is_guess || ct_str_has(ct_source_text(&source), "{{"));
    if ((!whole || (source.error && !excused)) && !quietly) {
        ct_place place = {input->path, source.error_place.line, source.error_place.column};
        ct_result_fail_at(
            result, place,
            ct_arena_copy(&result->arena, ct_str_of(source.error ? source.error : "cannot read")));
    }
    if (usage && language)
        add_program(usage, ct_source_text(&source), start, language);
    if (usage && usage->wants_fields && source.error)
        ct_usage_hide_text(usage, ct_source_text(&source), start, true, "a template");
    if (usage && whole && input->named && !ct_str_trim(ct_source_text(&source)).len)
        usage->empty_file = input->path;
    if (usage && whole && (as_text || source.error))
        ct_usage_scan_text(usage, ct_source_text(&source), start, true);
    ct_source_close(&source);
}

/* What a chart prints adds to its templates, which also show what other values would use. */
static void add_rendered(const ct_options *options, ct_result *result, const ct_strvec *paths,
                         ct_inputs *evidence) {
    ct_strvec files = {0};
    for (size_t i = 0; i < paths->len; i++)
        if (ct_path_real(&result->arena, paths->at[i]))
            CT_PUSH(&result->arena, files, paths->at[i]);
    ct_inputs inputs = ct_inputs_find(options, result, files.at, files.len);
    ct_inputs_render(options, result, &inputs);
    for (size_t i = 0; i < inputs.files.len; i++)
        if (!inputs.files.at[i].real)
            CT_PUSH(&result->arena, evidence->files, inputs.files.at[i]);
}

bool ct_evidence_read(const ct_options *options, ct_result *result, const ct_strvec *paths,
                      ct_usage *usage, ct_table *history) {
    size_t problems = result->problems.len;
    ct_inputs inputs = ct_inputs_find_evidence(options, result, paths->at, paths->len);
    if (usage && paths->len && options->input.render)
        add_rendered(options, result, paths, &inputs);
    for (size_t i = 0; usage && i < paths->len; i++)
        ct_other_evidence_find(result, paths->at[i], &inputs);
    if (usage)
        usage->arena = &result->arena;
    for (size_t i = 0; i < inputs.files.len; i++)
        read_file(result, &inputs.files.at[i], usage, (history_reader){.history = history}, false);
    return result->problems.len == problems;
}

bool ct_evidence_read_saved(const ct_options *options, ct_result *result, ct_table *history,
                            ct_saved_files *files) {
    size_t problems = result->problems.len;
    size_t crds = 0;
    for (size_t i = 0; i < options->saved.len; i++) {
        ct_saved_file file = {.path = options->saved.at[i]};
        ct_inputs inputs = ct_inputs_find_evidence(options, result, &file.path, 1);
        for (size_t j = 0; j < inputs.files.len; j++)
            read_file(result, &inputs.files.at[j], NULL, (history_reader){history, &file.names},
                      false);
        crds += file.names.len;
        CT_PUSH(&result->arena, *files, file);
    }
    if (result->problems.len > problems)
        return false;
    return !options->saved.len || crds ||
           ct_result_fail(
               result,
               "--saved holds no CRD with status.storedVersions; save `kubectl get crd -o yaml`");
}

static bool holds_any(const ct_saved_file *file, ct_crd_results crds) {
    for (size_t i = 0; i < crds.len; i++)
        if (ct_table_get(&file->names, ct_str_of(crds.at[i]->crd.name)))
            return true;
    return false;
}

void ct_evidence_warn_of_unmatched_saved(ct_result *result, const ct_saved_files *files) {
    /* A batch may be just one new CRD. */
    for (size_t i = 0; !result->partial && i < files->len; i++) {
        if (holds_any(&files->at[i], result->crds))
            continue;
        ct_finding *finding = ct_result_report(
            result, "input/unmatched", CT_WARNING, (ct_place){.file = files->at[i].path},
            "--saved holds none of the CRDs that were checked, so no update was checked against it");
        ct_finding_advise(
            &result->arena, finding,
            "unless they are new there, save `kubectl get crd -o yaml` from the cluster that has them");
    }
}

static bool mentions_history(const ct_input *input) {
    ct_source source;
    bool mentions = ct_input_open(input, &source) && !ct_file_read_rest(&source.file) &&
                    strstr(ct_source_text(&source).ptr, "storedVersions");
    ct_source_close(&source);
    return mentions;
}

void ct_evidence_read_history(ct_result *result, const ct_inputs *inputs, ct_table *history) {
    /* The main pass reports what is wrong with a file. */
    for (size_t i = 0; i < inputs->files.len; i++)
        if (!inputs->files.at[i].verbatim && mentions_history(&inputs->files.at[i]))
            read_file(result, &inputs->files.at[i], NULL, (history_reader){.history = history},
                      true);
}

void ct_evidence_warn_of_blind_spots(ct_result *result, const ct_usage *usage) {
    bool wants_versions = result->command != CT_SELECT && !usage->wants_fields;
    for (size_t i = 0; wants_versions && i < usage->metrics.len; i++)
        ct_result_report(result, "input/opaque", CT_WARNING,
                         (ct_place){.file = usage->metrics.at[i].path},
                         "metrics do not show which versions are in use");
    for (size_t i = 0; i < usage->blind_spots.len; i++) {
        const ct_mention *spot = &usage->blind_spots.at[i];
        ct_finding *finding = ct_result_report(result, "input/opaque", CT_WARNING, spot->place,
                                               "cannot see which kinds %s uses: it holds %s",
                                               spot->place.file, spot->text);
        ct_finding_advise(
            &result->arena, finding,
            "add its rendered output to --used-by, or name its kinds with `select --match`");
    }
}
