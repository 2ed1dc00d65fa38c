#include "cli/inputs.h"

#include "files/file.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <strings.h>

typedef struct finder {
    ct_session *session;
    ct_arena *arena;
    ct_inputs inputs;
    ct_table seen; /* real paths of files and folders */
    const char *working_folder, *output_folder;
    bool as_evidence, copies;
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

/* `*` crosses slashes. A glob that names a folder covers what is in it, and one without a slash
 * is tried at every depth. */
static bool glob_covers(ct_arena *arena, const char *written, const char *path) {
    ct_str glob = ct_str_of(written);
    glob = ct_str_slice(glob, ct_str_starts(glob, "./") ? 2 : 0, glob.len);
    glob.len -= ct_str_ends(glob, "/");
    bool anywhere = !ct_str_has(glob, "/") || ct_str_starts(glob, "**/");
    const char *pattern =
        ct_arena_copy(arena, ct_str_slice(glob, ct_str_starts(glob, "**/") ? 3 : 0, glob.len));
    for (const char *start = path; start;
         start = anywhere && strchr(start, '/') ? strchr(start, '/') + 1 : NULL)
        for (size_t len = 1; start[len - 1]; len++)
            if ((!start[len] || start[len] == '/') &&
                ct_glob_match(pattern, (ct_str){start, len}, false))
                return true;
    return false;
}

static bool any_covers(const finder *f, const ct_strvec *globs, const char *path) {
    for (size_t i = 0; path && i < globs->len; i++)
        if (glob_covers(f->arena, globs->at[i], path))
            return true;
    return false;
}

static bool is_excluded(const finder *f, const ct_input *input) {
    const ct_config *config = &f->session->config;
    const ct_strvec *flags = &f->session->args.values[CT_FLAG_EXCLUDE];
    if (f->as_evidence || !input->real)
        return false;
    const char *local = ct_path_below(input->real, f->working_folder);
    const char *configured = config->folder ? ct_path_below(input->real, config->folder) : NULL;
    return any_covers(f, flags, local ? local : input->path) ||
           any_covers(f, flags, input->relative) ||
           any_covers(f, &config->exclude, configured ? configured : local);
}

static bool is_new(finder *f, const char *real) {
    void **slot = ct_table_put(&f->seen, f->arena, ct_str_of(real));
    bool fresh = !*slot;
    *slot = f;
    return fresh;
}

static void complain(const finder *f, const char *path) {
    ct_fail_at(f->session, (ct_place){.file = path},
               ct_arena_printf(f->arena, "cannot read: %s", strerror(errno)));
}

static void add_file(finder *f, ct_input input) {
    input.verbatim |= is_excluded(f, &input);
    if ((input.verbatim && !(f->copies && input.package)) || (input.real && !is_new(f, input.real)))
        return;
    input.is_template = input.real && ct_package_is_template(f->arena, input.path);
    CT_PUSH(f->arena, f->inputs.files, input);
}

static int is_visible(const struct dirent *entry) {
    return (entry->d_name[0] != '.' || strcmp(entry->d_name, ".helmignore") == 0) &&
           strcmp(entry->d_name, "node_modules") != 0;
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void add_folder(finder *f, ct_input folder);

static void add_entry(finder *f, const ct_input *folder, const struct dirent *entry) {
    ct_input input = {.path = ct_path_join(f->arena, folder->path, entry->d_name),
                      .relative = ct_path_join(f->arena, folder->relative, entry->d_name),
                      .real = ct_path_join(f->arena, folder->real, entry->d_name),
                      .package = folder->package};
    struct stat info = {.st_mode = DTTOIF(entry->d_type)};
    if (entry->d_type == DT_LNK || entry->d_type == DT_UNKNOWN) {
        input.real = ct_path_real(f->arena, input.path);
        if (!input.real || stat(input.real, &info) != 0) {
            if (is_wanted(f, entry->d_name))
                complain(f, input.path);
            return;
        }
    }
    input.verbatim = !is_wanted(f, entry->d_name);
    if (S_ISREG(info.st_mode))
        add_file(f, input);
    /* What an earlier run wrote is no input, and a link that leads back up is a loop. */
    else if (S_ISDIR(info.st_mode) && !is_excluded(f, &input) &&
             !ct_path_below(folder->real, input.real) &&
             !(f->output_folder && strcmp(input.real, f->output_folder) == 0))
        add_folder(f, input);
}

static void add_folder(finder *f, ct_input folder) {
    if (!is_new(f, folder.real))
        return;
    ct_package_type type = CT_PACKAGE_HELM;
    if (!folder.package && !f->as_evidence && ct_package_detect(f->arena, folder.path, &type)) {
        folder.package = CT_NEW(f->arena, ct_input_package);
        *folder.package = (ct_input_package){.type = type, .folder = folder.path};
        CT_PUSH(f->arena, f->inputs.packages, folder.package);
    }
    struct dirent **entries = NULL;
    int count = scandir(folder.path, &entries, is_visible, by_bytes);
    if (count < 0)
        complain(f, folder.path);
    for (int i = 0; i < count; i++) {
        add_entry(f, &folder, entries[i]);
        free(entries[i]);
    }
    free(entries);
}

/* A file may have been named before the package that it lies in. */
static void adopt_strays(finder *f) {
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

ct_inputs ct_inputs_find(ct_session *session, const char *const *paths, size_t count,
                         bool as_evidence) {
    ct_arena *arena = &session->arena;
    const char *output = ct_arg(&session->args, CT_FLAG_OUTPUT);
    const char *working = ct_path_real(arena, ".");
    finder f = {.session = session,
                .arena = arena,
                .working_folder = working ? working : "/",
                .output_folder = output ? ct_path_real(arena, output) : NULL,
                .as_evidence = as_evidence,
                .copies = output && !as_evidence};
    for (size_t i = 0; i < count; i++) {
        ct_input input = {.path = paths[i],
                          .relative = ct_path_name(paths[i]),
                          .named = !session->report.partial};
        struct stat info = {0};
        if (strcmp(input.path, "-") != 0 && stat(input.path, &info) != 0) {
            complain(&f, input.path);
            continue;
        }
        input.real =
            S_ISREG(info.st_mode) || S_ISDIR(info.st_mode) ? ct_path_real(arena, input.path) : NULL;
        if (S_ISDIR(info.st_mode) && input.real)
            add_folder(&f, (ct_input){.path = input.path, .relative = "", .real = input.real});
        else
            add_file(&f, input);
    }
    adopt_strays(&f);
    return f.inputs;
}
