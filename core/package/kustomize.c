#include "package/kustomize.h"

#include "base/escape.h"
#include "files/file.h"
#include "files/process.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_SECONDS = 120 };

static const ct_renderer alone, in_kubectl;

/* Why kustomize has failed, in our own words, since its messages quote whole manifests. */
static const char *read_error(ct_str complaint) {
    static const struct {
        const char *sign, *what;
    } kinds[] = {
        {"cycle detected", "its bases include each other"},
        {"already registered id", "it has one object twice"},
        {"is not in or below", "it lists a file outside its own folder"},
        {"no matches for", "a patch has no target"},
        {"no resource matches", "a patch has no target"},
        {"failed to find unique target", "a patch has no single target"},
        {"operation does not apply", "a JSON patch does not apply"},
        {"nothing selected by", "a replacement has no source"},
        {"unable to find field", "a replacement has no field to set"},
        {"MalformedYAMLError", "one of its files is not valid YAML"},
        {"missing metadata.name", "one of its objects has no name"},
        {"is empty", "it is empty"},
        {"invalid Kustomization", "a kustomization is not valid"},
    };
    for (size_t i = 0; i < CT_LENGTH(kinds); i++)
        if (ct_str_has(complaint, kinds[i].sign))
            return kinds[i].what;
    return "kustomize refuses it";
}

/* The folder is absolute, or kustomize could take it for a flag or a repository. */
static const char *build(const ct_renderer *by, const char *folder, ct_arena *arena,
                         ct_rendering *rendering) {
    const char *arguments[] = {by == &alone ? "kustomize" : "kubectl",
                               by == &alone ? "build" : "kustomize", folder, NULL};
    /* A kuberc could add the flags that enable plugins. */
    ct_process process = {arguments,
                          CT_WORDS("KUBECONFIG=/dev/null", "KUBERC=off", "GIT_ALLOW_PROTOCOL=none"),
                          .seconds = MOST_SECONDS};
    const char *failure = ct_process_run(&process, arena);
    if (!failure)
        ct_rendering_add(rendering, arena,
                         (ct_rendered){.text = ct_buf_finish(&process.out, arena)});
    else if (process.has_ended)
        failure = read_error(ct_buf_str(&process.err));
    ct_process_free(&process);
    return failure;
}

static const char *in_copy(ct_arena *arena, const char *top, const ct_packed *packed) {
    const char *below = ct_path_below(packed->real, packed->archive->top.real);
    return below ? ct_path_join(arena, top, below) : top;
}

/* NULL unless it lies in an archive. */
static const ct_packed *packed_folder(const ct_package_files *files, ct_arena *arena) {
    return ct_archives_find(files->archives, ct_arena_printf(arena, "%s/", files->folder));
}

/* kustomize reads no archive, so it gets a copy of the members, which only the user can read. */
static const char *build_copy(const ct_package_files *files, ct_arena *arena,
                              ct_rendering *rendering) {
    char *top = ct_arena_printf(arena, "%s/crdtrim-XXXXXX", ct_temporary_folder());
    int error = mkdtemp(top) ? 0 : errno;
    ct_strvec written = {0};
    for (size_t i = 0; !error && i < files->members.len; i++) {
        const ct_packed *packed = files->members.at[i].packed;
        const char *path = in_copy(arena, top, packed);
        CT_PUSH(arena, written, path);
        error = ct_file_make_parents(path);
        error = error ? error : ct_file_write(path, packed->member->bytes);
    }
    const char *failure =
        error ? ct_arena_printf(arena, "cannot write a copy in %s: %s", top, strerror(error))
              : build(files->renderer, in_copy(arena, top, packed_folder(files, arena)), arena,
                      rendering);
    for (size_t i = 0; i < written.len; i++) {
        const char *path = written.at[i];
        for (; ct_path_below(path, top); path = ct_path_folder(arena, path))
            remove(path);
    }
    rmdir(top);
    return failure;
}

static ct_unseen run(const ct_package_files *files, const ct_table *rewritten, ct_arena *arena,
                     ct_rendering *rendering) {
    (void)rewritten;
    if (files->error.what)
        return files->error;
    return (ct_unseen){
        files->place,
        packed_folder(files, arena)
            ? build_copy(files, arena, rendering)
            : build(files->renderer, ct_path_real(arena, files->folder), arena, rendering)};
}

static const char *command_for(const ct_package_files *files, ct_arena *arena) {
    const ct_packed *packed = packed_folder(files, arena);
    const char *folder = packed ? in_copy(arena, ".", packed) : files->folder;
    bool is_ambiguous = folder[0] == '-' || ct_is_remote_base(ct_str_of(folder));
    return ct_arena_printf(arena, "%s %s%s", files->renderer->command,
                           is_ambiguous && folder[0] != '/' ? "./" : "",
                           ct_shell_quote(arena, ct_str_of(folder)));
}

static const ct_renderer alone = {"kustomize", "kustomize build", run, command_for};
static const ct_renderer in_kubectl = {"kustomize", "kubectl kustomize", run, command_for};

const ct_renderer *ct_kustomize(ct_arena *arena) {
    if (ct_process_find(arena, "kustomize"))
        return &alone;
    return ct_process_find(arena, "kubectl") ? &in_kubectl : NULL;
}
