#include "engine/inputs.h"

#include "files/glob.h"
#include "files/walk.h"

#include <strings.h>

typedef struct finder {
    const ct_options *options;
    ct_result *result;
    ct_arena *arena;
    ct_inputs inputs;
    ct_table seen; /* real paths of files and folders */
    const char *working_folder, *output_folder;
    bool as_evidence;
    bool copies_packages;
} finder;

static bool has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot + 1, extension) == 0;
}

const char *ct_program_language(const char *path) {
    static const char *const languages[][2] = {
        {"k", "KCL"},           {"py", "Python"},     {"go", "Go"},       {"cue", "CUE"},
        {"jsonnet", "Jsonnet"}, {"ts", "TypeScript"}, {"tf", "Terraform"}};
    for (size_t i = 0; i < CT_LENGTH(languages); i++)
        if (has_extension(path, languages[i][0]))
            return languages[i][1];
    return NULL;
}

static bool is_wanted(const finder *f, const char *name) {
    if (has_extension(name, "yaml") || has_extension(name, "yml") || has_extension(name, "json"))
        return true;
    return f->as_evidence && (ct_program_language(name) || has_extension(name, "tpl") ||
                              has_extension(name, "tmpl") || has_extension(name, "gotmpl"));
}

static bool is_excluded(const finder *f, const ct_walk_entry *entry, const char *relative) {
    const ct_config *config = &f->options->settings->config;
    const ct_strvec *globs = &f->options->input.exclude;
    if (f->as_evidence || !entry->real)
        return false;
    const char *local = ct_path_below(entry->real, f->working_folder);
    const char *configured = config->folder ? ct_path_below(entry->real, config->folder) : NULL;
    return ct_globs_cover(f->arena, globs, local ? local : entry->path) ||
           ct_globs_cover(f->arena, globs, relative) ||
           ct_globs_cover(f->arena, &config->exclude, configured ? configured : local);
}

static bool is_new(finder *f, const char *real) {
    void **slot = ct_table_put(&f->seen, f->arena, ct_str_of(real));
    bool fresh = !*slot;
    *slot = f;
    return fresh;
}

static void add_file(finder *f, const ct_walk_entry *entry) {
    bool named = !entry->parent;
    ct_input input = {.path = entry->path,
                      .relative = named ? ct_path_name(entry->path) : entry->relative,
                      .real = entry->real,
                      .package = entry->data,
                      .named = named && !f->options->input.batch};
    input.verbatim = (!named && !is_wanted(f, ct_path_name(entry->path))) ||
                     is_excluded(f, entry, input.relative);
    if (input.verbatim && !(f->copies_packages && input.package))
        return;
    if (input.real && !is_new(f, input.real))
        return;
    input.settings = ct_settings_for(f->options->settings, input.real);
    input.is_template = input.real && ct_package_is_template(f->arena, input.path);
    CT_PUSH(f->arena, f->inputs.files, input);
}

static void add_standard_input(finder *f) {
    const ct_input_options *input = &f->options->input;
    CT_PUSH(f->arena, f->inputs.files,
            (ct_input){.path = "-",
                       .relative = "-",
                       .text = input->text,
                       .settings = f->options->settings,
                       .named = !input->batch,
                       .is_template = input->text && input->text_is_template});
}

static bool is_hidden(const char *name) {
    return (name[0] == '.' && strcmp(name, ".helmignore") != 0) ||
           strcmp(name, "node_modules") == 0;
}

/* What an earlier run wrote is no input, and a link that leads back up is a loop. */
static bool is_skipped_folder(const finder *f, const ct_walk_entry *folder) {
    return is_excluded(f, folder, folder->relative) ||
           ct_path_below(folder->parent->real, folder->real) ||
           (f->output_folder && strcmp(folder->real, f->output_folder) == 0);
}

static ct_walk_step add_folder(finder *f, ct_walk_entry *folder) {
    if ((folder->parent && is_skipped_folder(f, folder)) || !is_new(f, folder->real))
        return CT_WALK_NEXT;
    ct_package_type type = CT_PACKAGE_HELM;
    if (!folder->data && !f->as_evidence && ct_package_detect(f->arena, folder->path, &type)) {
        ct_input_package *package = folder->data = CT_NEW(f->arena, ct_input_package);
        const char *marker = ct_path_join(f->arena, folder->real, ct_package_marker(type));
        *package = (ct_input_package){.type = type,
                                      .folder = folder->path,
                                      .settings = ct_settings_for(f->options->settings, marker)};
        CT_PUSH(f->arena, f->inputs.packages, package);
    }
    return CT_WALK_ENTER;
}

/* An entry's `data` is the package that it lies in. */
static ct_walk_step visit(void *context, ct_walk_entry *entry) {
    finder *f = context;
    const char *name = ct_path_name(entry->path);
    bool named = !entry->parent;
    if (!named && is_hidden(name))
        return CT_WALK_NEXT;
    if (entry->error) {
        if (named || entry->type == CT_WALK_FOLDER || is_wanted(f, name))
            ct_result_fail_at(f->result, (ct_place){.file = entry->path},
                              ct_arena_printf(f->arena, "cannot read: %s", strerror(entry->error)));
        return CT_WALK_NEXT;
    }
    if (entry->type == CT_WALK_FOLDER)
        return add_folder(f, entry);
    if (named || entry->type == CT_WALK_FILE)
        add_file(f, entry);
    return CT_WALK_NEXT;
}

/* A file may have been named before the package that it lies in. */
static void assign_packages(finder *f) {
    for (size_t i = 0; i < f->inputs.packages.len; i++) {
        ct_input_package *package = f->inputs.packages.at[i];
        const char *real = ct_path_real(f->arena, package->folder);
        for (size_t j = 0; real && j < f->inputs.files.len; j++) {
            ct_input *input = &f->inputs.files.at[j];
            if (!input->package && input->real && ct_path_below(input->real, real))
                input->package = package;
        }
    }
}

static ct_inputs find(const ct_options *options, ct_result *result, const char *const *paths,
                      size_t count, bool as_evidence) {
    ct_arena *arena = &result->arena;
    const char *output = options->output.folder;
    const char *working = ct_path_real(arena, ".");
    finder f = {.options = options,
                .result = result,
                .arena = arena,
                .working_folder = working ? working : "/",
                .output_folder = output ? ct_path_real(arena, output) : NULL,
                .as_evidence = as_evidence,
                .copies_packages = output && !as_evidence};
    for (size_t i = 0; i < count; i++) {
        if (strcmp(paths[i], "-") == 0)
            add_standard_input(&f);
        else
            ct_walk(arena, paths[i], visit, &f);
    }
    assign_packages(&f);
    return f.inputs;
}

ct_inputs ct_inputs_find(const ct_options *options, ct_result *result, const char *const *paths,
                         size_t count) {
    return find(options, result, paths, count, false);
}

ct_inputs ct_inputs_find_evidence(const ct_options *options, ct_result *result,
                                  const char *const *paths, size_t count) {
    return find(options, result, paths, count, true);
}

bool ct_input_open(const ct_input *input, ct_source *source) {
    if (input->text)
        return ct_source_open_bytes(source, *input->text, input->is_template);
    if (input->verbatim)
        return ct_source_open_raw(source, input->path);
    return ct_source_open(source, input->path, input->is_template);
}
