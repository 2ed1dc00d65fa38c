#include "engine/overwrite.h"

#include "manifest/source.h"

void ct_overwrite_protect(ct_result *result, const char *real, unsigned reading) {
    *CT_ENTRY(&result->protected_files, &result->arena, ct_str_of(real), unsigned) |= reading;
}

/* Whether `path`, which may be NULL, leads to the file or, if `may_be_folder`, to one above it. */
static bool leads_to(ct_arena *arena, const char *path, const char *real, bool may_be_folder) {
    const char *own = path ? ct_path_real(arena, path) : NULL;
    return own && (strcmp(own, real) == 0 || (may_be_folder && ct_path_below(real, own)));
}

bool ct_overwrite_is_record(const ct_options *options, ct_arena *arena, const char *real) {
    /* Also for a command that does not read them. */
    const ct_config *config = options->settings->config;
    for (size_t i = 0; i < config->saved.values.len; i++) {
        const char *path = config->saved.values.at[i].text;
        if (leads_to(arena, *path == '/' ? path : ct_path_join(arena, config->named_folder, path),
                     real, true))
            return true;
    }
    for (size_t i = 0; i < options->saved.len; i++)
        if (leads_to(arena, options->saved.at[i], real, true))
            return true;
    return leads_to(arena, options->input.rendered, real, true);
}

bool ct_overwrite_is_named(const ct_options *options, ct_arena *arena, const char *real) {
    ct_strvec plugins = ct_arg_values(arena, &options->invocation, CT_FLAG_PLUGIN);
    const ct_strvec *lists[] = {&options->used_by, &options->select.against, &options->input.values,
                                &options->validate.crds, &plugins};
    for (size_t i = 0; i < CT_LENGTH(lists); i++)
        for (size_t j = 0; j < lists[i]->len; j++)
            if (leads_to(arena, lists[i]->at[j], real, false))
                return true;
    return leads_to(arena, options->settings->config->path, real, false) ||
           leads_to(arena, options->check.baseline, real, false) ||
           ct_overwrite_is_record(options, arena, real);
}

unsigned ct_overwrite_readings(const ct_result *result, const char *real) {
    const unsigned *readings = ct_table_get(&result->protected_files, ct_str_of(real));
    return readings ? *readings : 0;
}

static bool holds_manifests(const char *path) {
    ct_source source;
    ct_arena arena = {0};
    bool found = false;
    bool opened = ct_source_open(&source, path, false);
    for (ct_chunk chunk; opened && !found && ct_source_next_part(&source, &chunk);
         ct_arena_reset(&arena)) {
        if (!ct_str_has(chunk.text, "apiVersion"))
            continue;
        const ct_tree *tree = ct_tree_read(&arena, chunk.text, chunk.syntax);
        found = !tree->error && CT_GET(tree->root, "apiVersion") && CT_GET(tree->root, "kind");
    }
    ct_arena_free(&arena);
    ct_source_close(&source);
    return found;
}

/* A folder that is read may hold what an earlier run wrote: a report in JSON, or a baseline. */
static bool may_be_earlier_output(const char *real, bool is_baseline) {
    ct_buf bytes = {0};
    ct_file_read(real, &bytes);
    ct_str text = ct_str_trim(ct_buf_str(&bytes));
    const char *format =
        ct_str_starts(text, "baseline: ") ? text.ptr : strstr(text.ptr, "\nbaseline: ");
    bool is_output = !text.len || (is_baseline ? format && ct_is_digit(strchr(format, ' ')[1])
                                               : ct_path_has_extension(real, CT_WORDS("json")) &&
                                                     !strstr(ct_path_name(real), "values"));
    ct_buf_free(&bytes);
    return is_output;
}

static const char *obstacle_to_writing(const ct_options *options, ct_result *result,
                                       const char *path, bool is_baseline) {
    ct_arena *arena = &result->arena;

    const char *real = ct_path_real(arena, path);
    if (!real || ct_file_size(real) < 0)
        return NULL;
    /* As after `--write-baseline *.yaml`, where the flag takes the first of the files. */
    if (holds_manifests(real))
        return "it holds a manifest";
    if (!is_baseline && leads_to(arena, options->check.write_baseline, real, false))
        return "it is the baseline";
    if (is_baseline && leads_to(arena, options->check.baseline, real, false))
        return NULL;
    /* Also where a PATH holds only a part of the chart. */
    if (ct_str_among(ct_str_of(ct_path_name(real)),
                     CT_WORDS(".helmignore", "Chart.yaml", "values.yaml")))
        return "it belongs to a chart";
    bool is_input =
        ct_overwrite_is_named(options, arena, real) ||
        (ct_overwrite_readings(result, real) && !may_be_earlier_output(real, is_baseline));
    return is_input ? "this command reads it" : NULL;
}

bool ct_overwrite_write(const ct_options *options, ct_result *result, const char *path, ct_str text,
                        bool is_baseline) {
    ct_place place = {.file = path};
    const char *obstacle = obstacle_to_writing(options, result, path, is_baseline);
    if (obstacle)
        return ct_result_fail_at(result, place, "%s, so no report or baseline is written over it",
                                 obstacle);
    int error = ct_file_write(path, text);
    return !error || ct_result_fail_at(result, place, "cannot write: %s", ct_file_strerror(error));
}
