#include "files/names.h"

#include "base/str.h"
#include "files/file.h"

static const ct_language languages[] = {
    {"k", "KCL", false},        {"py", "Python", false},       {"go", "Go", false},
    {"cue", "CUE", false},      {"jsonnet", "Jsonnet", false}, {"libsonnet", "Jsonnet", false},
    {"pkl", "Pkl", false},      {"dhall", "Dhall", false},     {"ts", "TypeScript", false},
    {"tf", "Terraform", false}, {"tofu", "OpenTofu", false},   {"star", "Starlark", false},
    {"js", "JavaScript", true}, {"mjs", "JavaScript", true},   {"java", "Java", true},
    {"cs", "C#", true},         {"rb", "Ruby", true},          {"rs", "Rust", true},
    {"nix", "Nix", true},       {"hcl", "HCL", true},          {"kt", "Kotlin", true},
    {"bicep", "Bicep", true},
};

const ct_language *ct_program_language(const char *path) {
    for (size_t i = 0; i < CT_LENGTH(languages); i++)
        if (ct_path_has_extension(path, CT_WORDS(languages[i].extension)))
            return &languages[i];
    return NULL;
}

bool ct_is_archive_name(const char *path) {
    return ct_path_has_extension(path, CT_WORDS("tgz", "xpkg", "tar"));
}

bool ct_is_packed_name(const char *path) {
    return ct_is_archive_name(path) ||
           ct_path_has_extension(path, CT_WORDS("gz", "xz", "bz2", "zst", "zip", "age", "gpg"));
}

bool ct_is_evidence_name(const char *path) {
    return ct_program_language(path) ||
           ct_path_has_extension(path, CT_WORDS("tpl", "tmpl", "gotmpl"));
}
