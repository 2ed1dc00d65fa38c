#include "files/git.h"

#include "base/str.h"
#include "files/file.h"
#include "files/process.h"

void ct_git_add_ignored(ct_table *ignored, ct_arena *arena, const char *folder) {
    /* A repository's configuration has two ways to make this command run a program: a monitor of
     * the file system, and the transport by which a partial clone fetches a missing .gitignore. */
    const char *const arguments[] = {
        "git",      "-C", folder,     "-c",        "core.fsmonitor=",    "--no-optional-locks",
        "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory",
        NULL};
    static const char *const variables[] = {"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", NULL};
    ct_process git = {.arguments = arguments, .variables = variables, .seconds = 30};
    ct_str rest = ct_process_run(&git, arena) ? CT_STR("") : ct_buf_finish(&git.out, arena);
    ct_process_free(&git);
    while (rest.len) {
        ct_str path = ct_str_cut(&rest, '\0');
        path.len -= ct_str_ends(path, "/");
        if (ct_str_is(path, "."))
            return;
        const char *key = ct_path_join(arena, folder, ct_arena_copy(arena, path));
        ct_table_add(ignored, arena, ct_str_of(key));
    }
}

ct_strvec ct_git_missing_submodules(ct_arena *arena, const char *folder) {
    ct_strvec missing = {0};
    ct_str text = {0};
    const char *list = ct_path_join(arena, folder, ".gitmodules");
    if (ct_archives_read(NULL, arena, list, &text))
        return missing;
    while (text.len) {
        ct_str value = ct_str_cut(&text, '\n');
        if (!ct_str_is(ct_str_trim(ct_str_cut(&value, '=')), "path"))
            continue;
        value = ct_str_trim(value);
        if (value.len > 1 && value.ptr[0] == '"')
            value = ct_str_slice(value, 1, value.len - 1);
        const char *path = ct_arena_copy(arena, value);
        const char *submodule = ct_path_join(arena, folder, path);
        if (!ct_file_exists(submodule) || ct_folder_is_empty(submodule))
            CT_PUSH(arena, missing, path);
    }
    return missing;
}
