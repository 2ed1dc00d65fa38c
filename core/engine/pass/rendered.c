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

static ct_pass_index index_of(ct_arena *arena, const ct_doc_results *results, bool by_file) {
    ct_pass_index all = {0};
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

const ct_printed *ct_printed_pass(const ct_pass *pass, ct_arena *arena) {
    ct_inputs inputs = all_printed(arena, pass->inputs);
    if (!inputs.files.len)
        return NULL;
    ct_pass over_printed = *pass;
    over_printed.inputs = &inputs;
    over_printed.judges_templates = false;
    ct_doc_results results = ct_pass_run(&over_printed, arena).docs;
    return CT_COPY(arena, (ct_printed){results, index_of(arena, &results, true)});
}

/* A CRD whose name a template computes is known by the names that Helm has printed. */
static bool is_superseded(const ct_printed *printed, const char *file, const char *name) {
    return ct_printed_covers(printed, file) && name && strstr(name, "{{");
}

static const ct_crd_result *printed_crd(const ct_printed *printed, ct_arena *scratch,
                                        const char *file, const char *name) {
    return ct_table_get(&printed->by_file.crds, key_of_crd(scratch, file, name));
}

const ct_finding *ct_printed_verdict(const ct_printed *printed, ct_arena *scratch,
                                     const ct_finding *draft) {
    const char *file = draft->place.file;
    if (!ct_printed_covers(printed, file))
        return draft;
    if (draft->until_rendered || is_superseded(printed, file, draft->crd))
        return NULL;
    ct_finding as_error = *draft;
    as_error.severity = CT_ERROR;
    const ct_finding *real =
        ct_table_get(&printed->by_file.findings, key_of_finding(scratch, file, &as_error));
    if (draft->rule_flags & CT_RULE_MEASURES_SIZE && draft->estimate &&
        printed_crd(printed, scratch, file, draft->crd))
        return real;
    /* What a template only might print is an error once Helm has printed it. */
    bool is_confirmed =
        real && real->severity == CT_ERROR && strcmp(real->identity, draft->identity) == 0;
    return is_confirmed ? CT_COPY(scratch, as_error) : draft;
}

static void take_printed_cost(ct_crd_result *row, const ct_crd_result *real) {
    int64_t source_bytes = row->cost.source_bytes;
    row->cost = real->cost;
    row->cost.source_bytes = source_bytes;
    row->after.cost = row->cost;
    row->breakdown = real->breakdown;
    row->estimate = false;
}

/* It has only its file, since the lines of what Helm prints are not those of the template. */
static ct_finding *without_template(ct_arena *arena, const ct_finding *printed) {
    ct_finding *finding = CT_COPY(arena, *printed);
    finding->place = (ct_place){.file = printed->place.file};
    ct_finding_withdraw_commands(finding);
    ct_finding_detail(arena, finding, "this is about what `helm template` prints for the file");
    return finding;
}

void ct_printed_complete(const ct_printed *printed, ct_doc_results *results, ct_arena *arena) {
    ct_crd_result **rows = results->crds.at;
    CT_FILTER(results->crds, i,
              !is_superseded(printed, rows[i]->crd.place.file, rows[i]->crd.name));
    for (size_t i = 0; i < results->crds.len; i++) {
        const ct_crd_result *real =
            printed_crd(printed, arena, rows[i]->crd.place.file, rows[i]->crd.name);
        if (real && rows[i]->estimate)
            take_printed_cost(rows[i], real);
    }
    ct_pass_index known = index_of(arena, results, false);
    for (size_t i = 0; i < printed->results.crds.len; i++) {
        ct_crd_result *row = printed->results.crds.at[i];
        row->crd.place = (ct_place){.file = row->crd.place.file};
        if (!ct_table_get(&known.crds, key_of_crd(arena, NULL, row->crd.name)))
            CT_PUSH(arena, results->crds, row);
    }
    for (size_t i = 0; i < printed->results.findings.len; i++) {
        const ct_finding *finding = printed->results.findings.at[i];
        const ct_finding *same =
            ct_table_get(&known.findings, key_of_finding(arena, NULL, finding));
        if (!same || same->severity < finding->severity)
            CT_PUSH(arena, results->findings, without_template(arena, finding));
    }
}
