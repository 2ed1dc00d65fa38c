#include "engine/pass/rendered.h"

#include "crd/signs.h"
#include "engine/inputs/render_output.h"

static void add_input(ct_arena *arena, ct_inputs *printed, const ct_inputs *inputs,
                      const ct_input_package *package, const ct_member *source, ct_buf *documents) {
    const char *path = source ? source->path : package->before.place.file;
    const char *real = source ? source->real_path : NULL;
    const ct_input *template = real ? ct_table_get(&inputs->by_real, ct_str_of(real)) : NULL;
    ct_input input = ct_input_of_rendered(arena, package, template ? template->path : path,
                                          ct_buf_finish(documents, arena));
    input.settings = template ? template->settings : input.settings;
    input.roles.in_chart = true;
    bool is_excluded = real && ct_is_manifest_name(path) && (!template || template->verbatim);
    if (!is_excluded)
        CT_PUSH(arena, printed->files, input);
}

ct_inputs ct_rendered_inputs(ct_arena *arena, const ct_inputs *inputs,
                             const ct_input_package *package, const ct_rendering *rendering) {
    ct_inputs printed = {.archives = inputs->archives};
    ct_buf documents = {0};
    for (size_t i = 0; i < rendering->len; i++) {
        const ct_rendered *document = &rendering->at[i];
        if (ct_crd_shows_in(document->text))
            ct_buf_printf(&documents, "---\n%.*s\n", CT_FMT(document->text));
        bool is_last =
            i + 1 == rendering->len || !ct_str_equal(document[1].source, document->source);
        if (is_last && documents.len)
            add_input(arena, &printed, inputs, package, document->template, &documents);
    }
    return printed;
}

static ct_inputs all_printed(ct_arena *arena, const ct_inputs *inputs) {
    ct_inputs all = {.archives = inputs->archives};
    for (size_t i = 0; i < inputs->packages.len; i++) {
        const ct_input_package *package = inputs->packages.at[i];
        const ct_rendering *rendering = ct_package_rendering(package->files);
        ct_inputs printed =
            rendering ? ct_rendered_inputs(arena, inputs, package, rendering) : (ct_inputs){0};
        CT_APPEND(arena, all.files, printed.files);
    }
    return all;
}

void ct_rendered_read_costs(const ct_options *options, ct_result *result, ct_inputs *inputs) {
    const char *path = options->input.rendered;
    ct_inputs printed = path ? ct_inputs_find(options, result, (ct_strvec){&path, 1, 1},
                                              (ct_input_needs){.purpose = CT_FOR_DUMPS})
                             : all_printed(&result->arena, inputs);
    ct_pass_result done =
        ct_pass_run(&(ct_pass){.options = options, .inputs = &printed}, &result->arena);
    CT_APPEND(&result->arena, result->problems, done.docs.problems);
    for (size_t i = 0; i < done.docs.crds.len; i++) {
        ct_crd_result *crd = done.docs.crds.at[i];
        void **slot = ct_table_put(&inputs->rendered, &result->arena, ct_str_of(crd->crd.name));
        if (!*slot || ((const ct_cost *)*slot)->apply_bytes < crd->cost.apply_bytes)
            *slot = &crd->cost;
    }
}

/* What one pass has found, by keys that two passes share. */
typedef struct summary {
    ct_arena *arena;
    ct_table crds, findings, files;
} summary;

/* Without `file`, the key is that of any file. */
static ct_str key_of_crd(ct_arena *arena, const char *file, const char *name) {
    return ct_str_printf(arena, "%s\n%s", ct_or_empty(file), ct_or_empty(name));
}

static ct_str key_of_finding(ct_arena *arena, const char *file, const ct_finding *f) {
    return ct_str_printf(arena, "%s\n%s\n%s\n%s\n%s\n%s", ct_or_empty(file), ct_or_empty(f->crd),
                         f->rule, ct_or_empty(f->version), ct_or_empty(f->field),
                         f->rule_flags & CT_RULE_MEASURES_SIZE ? ""
                                                               : ct_severity_name(f->severity));
}

static summary summary_of(ct_arena *arena, const ct_doc_results *results, bool by_file) {
    summary all = {.arena = arena};
    for (size_t i = 0; i < results->crds.len; i++) {
        const ct_summary *crd = &results->crds.at[i]->crd;
        ct_table_add(&all.files, arena, ct_str_of(crd->place.file));
        *ct_table_put(&all.crds, arena,
                      key_of_crd(arena, by_file ? crd->place.file : NULL, crd->name)) =
            results->crds.at[i];
    }
    for (size_t i = 0; i < results->findings.len; i++) {
        ct_finding *finding = results->findings.at[i];
        *ct_table_put(&all.findings, arena,
                      key_of_finding(arena, by_file ? finding->place.file : NULL, finding)) =
            finding;
    }
    return all;
}

/* A template that has printed CRDs is known by those, where its own names are not. */
static bool is_superseded(const summary *printed, const char *file, const char *name) {
    return file && ct_table_get(&printed->files, ct_str_of(file)) && name && strstr(name, "{{");
}

/* False if the row is to go. */
static bool correct_crd(ct_crd_result *row, const summary *printed) {
    const ct_crd_result *real = ct_table_get(
        &printed->crds, key_of_crd(printed->arena, row->crd.place.file, row->crd.name));
    if (real && row->estimate) {
        int64_t source_bytes = row->cost.source_bytes;
        row->cost = real->cost;
        row->cost.source_bytes = source_bytes;
        row->after.cost = row->cost;
        row->breakdown = real->breakdown;
        row->estimate = false;
    }
    return !is_superseded(printed, row->crd.place.file, row->crd.name);
}

/* What a template only might print is an error once Helm has printed it. */
static void confirm(ct_finding *finding, const summary *printed) {
    ct_finding as_error = *finding;
    as_error.severity = CT_ERROR;
    const ct_finding *real = ct_table_get(
        &printed->findings, key_of_finding(printed->arena, finding->place.file, &as_error));
    if (real && strcmp(real->identity, finding->identity) == 0)
        finding->severity = real->severity;
}

/* False if the finding does not hold for what Helm prints. */
static bool correct_finding(ct_finding *finding, const summary *printed) {
    const char *file = finding->place.file;
    if (finding->until_rendered)
        return !ct_table_get(&printed->files, ct_str_of(file));
    confirm(finding, printed);
    if (!(finding->rule_flags & CT_RULE_MEASURES_SIZE) || !finding->estimate ||
        !ct_table_get(&printed->crds, key_of_crd(printed->arena, file, finding->crd)))
        return !is_superseded(printed, file, finding->crd);
    const ct_finding *real =
        ct_table_get(&printed->findings, key_of_finding(printed->arena, file, finding));
    if (!real)
        return false;
    finding->severity = real->severity;
    finding->magnitude = real->magnitude;
    finding->message = real->message;
    finding->details = real->details;
    finding->estimate = false;
    return true;
}

void ct_rendered_merge(const ct_pass *pass, ct_doc_results *results, ct_arena *arena) {
    ct_inputs inputs = all_printed(arena, pass->inputs);
    if (!inputs.files.len)
        return;
    ct_pass over_printed = *pass;
    over_printed.inputs = &inputs;
    over_printed.judges_templates = false;
    ct_pass_result second = ct_pass_run(&over_printed, arena);
    summary printed = summary_of(arena, &second.docs, true);
    CT_FILTER(results->crds, i, correct_crd(results->crds.at[i], &printed));
    CT_FILTER(results->findings, i, correct_finding(results->findings.at[i], &printed));

    /* What is added keeps only its file, since its lines are not those of the template. */
    summary known = summary_of(arena, results, false);
    for (size_t i = 0; i < second.docs.crds.len; i++) {
        ct_crd_result *row = second.docs.crds.at[i];
        row->crd.place = (ct_place){.file = row->crd.place.file};
        if (!ct_table_get(&known.crds, key_of_crd(arena, NULL, row->crd.name)))
            CT_PUSH(arena, results->crds, row);
    }
    for (size_t i = 0; i < second.docs.findings.len; i++) {
        ct_finding *finding = second.docs.findings.at[i];
        const ct_finding *same =
            ct_table_get(&known.findings, key_of_finding(arena, NULL, finding));
        if (same && same->severity >= finding->severity)
            continue;
        finding->place = (ct_place){.file = finding->place.file};
        ct_finding_withdraw_commands(finding);
        ct_finding_detail(arena, finding, "this is about what `helm template` prints for the file");
        CT_PUSH(arena, results->findings, finding);
    }
}
