#include "engine/input.h"

bool ct_input_open(const ct_input *input, ct_source *source) {
    if (input->verbatim && !input->text)
        return ct_source_open_raw(source, input->path);
    if (!input->text)
        return ct_source_open(source, input->path, input->is_template);
    bool opened = true;
    if (input->verbatim)
        *source = (ct_source){.file = ct_file_borrow(*input->text)};
    else
        opened = ct_source_open_borrowed(source, *input->text, input->is_template);
    source->file.stat.st_mode = S_IRUSR | (input->packed ? input->packed->member->mode : 0);
    return opened;
}

bool ct_input_lies_in(const ct_input *input, const ct_input_package *package) {
    for (size_t i = 0; i < input->packages.len; i++)
        if (input->packages.at[i] == package)
            return true;
    return false;
}

const char *ct_input_needs_output(const ct_input *input) {
    return (input->container ? input->container : input)->packed ? "slim" : NULL;
}

bool ct_input_is_left_alone(const ct_input *input) {
    for (size_t i = 0; i < input->packages.len; i++)
        if (input->packages.at[i]->left_alone)
            return true;
    return false;
}

static const struct language {
    const char *extension, *name;
    bool is_general;
} languages[] = {
    {"k", "KCL", false},        {"py", "Python", false},       {"go", "Go", false},
    {"cue", "CUE", false},      {"jsonnet", "Jsonnet", false}, {"libsonnet", "Jsonnet", false},
    {"pkl", "Pkl", false},      {"dhall", "Dhall", false},     {"ts", "TypeScript", false},
    {"tf", "Terraform", false}, {"tofu", "OpenTofu", false},   {"star", "Starlark", false},
    {"js", "JavaScript", true}, {"mjs", "JavaScript", true},   {"java", "Java", true},
    {"cs", "C#", true},         {"rb", "Ruby", true},          {"rs", "Rust", true},
    {"nix", "Nix", true},       {"hcl", "HCL", true},
};

static const struct language *language_of(const char *path) {
    for (size_t i = 0; i < CT_LENGTH(languages); i++)
        if (ct_path_has_extension(path, languages[i].extension))
            return &languages[i];
    return NULL;
}

const char *ct_program_language(const char *path) {
    const struct language *language = language_of(path);
    return language ? language->name : NULL;
}

bool ct_is_general_language(const char *path) {
    const struct language *language = language_of(path);
    return language && language->is_general;
}

bool ct_is_archive_name(const char *path) {
    return ct_path_has_extension(path, "tgz") || ct_path_has_extension(path, "xpkg") ||
           ct_path_has_extension(path, "tar");
}

bool ct_is_packed_name(const char *path) {
    static const char *const extensions[] = {"gz", "xz", "bz2", "zst", "zip", "age", "gpg"};
    for (size_t i = 0; i < CT_LENGTH(extensions); i++)
        if (ct_path_has_extension(path, extensions[i]))
            return true;
    return ct_is_archive_name(path);
}

bool ct_is_evidence_name(const char *path) {
    return ct_program_language(path) || ct_path_has_extension(path, "tpl") ||
           ct_path_has_extension(path, "tmpl") || ct_path_has_extension(path, "gotmpl");
}

bool ct_input_lies_below(const ct_input *input, const char *folder) {
    return strcmp(folder, ".") == 0 || ct_path_below(input->found_at, folder) ||
           ct_path_below(input->path, folder);
}
