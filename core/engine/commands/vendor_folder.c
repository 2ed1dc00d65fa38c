#include "engine/commands/vendor_folder.h"

#include "base/units.h"
#include "engine/pass/pass.h"
#include "files/file.h"
#include "files/walk.h"
#include "manifest/source.h"
#include "manifest/tokens.h"
#include "usage/scan.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_NAMED = 5 };

static bool cannot_write(ct_result *result, const char *path, int error) {
    return ct_result_fail_at(result, (ct_place){.file = path},
                             "cannot write: %s; the earlier result is left as it was",
                             ct_file_strerror(error));
}

static const char *in_stage(const ct_vendor_folder *folder, ct_arena *arena, const char *side,
                            const char *name) {
    return ct_arena_printf(arena, "%s/%s/%s", folder->stage, side, name);
}

bool ct_vendor_folder_open(ct_vendor_folder *folder, ct_result *result,
                           const ct_output_options *output) {
    ct_arena *arena = &result->arena;
    *folder = (ct_vendor_folder){.path = output->folder};
    sigset_t deferred = ct_signals_to_defer(!output->check);
    pthread_sigmask(SIG_BLOCK, &deferred, &folder->signals);
    if (ct_file_exists(folder->path) && !ct_file_is_folder(folder->path))
        return ct_result_fail(result, "-o takes a folder, and `%s` is not one", folder->path);
    if (output->check)
        return true;
    for (const char *path = ct_path_once_made(arena, folder->path); !ct_file_exists(path);
         path = ct_path_folder(arena, path))
        CT_PUSH(arena, folder->made, path);
    char *stage = ct_arena_printf(arena, "%s/.crdtrim-XXXXXX", folder->path);
    int error = ct_file_make_parents(stage);
    if (error || !mkdtemp(stage))
        return cannot_write(result, folder->path, error ? error : errno);
    folder->stage = stage;
    if (mkdir(in_stage(folder, arena, "old", ""), S_IRWXU) ||
        mkdir(in_stage(folder, arena, "new", ""), S_IRWXU))
        return cannot_write(result, folder->path, errno);
    return true;
}

typedef struct listing {
    ct_arena *arena;
    ct_strvec paths;
    bool is_deep;
} listing;

static ct_walk_step list_paths(void *context, ct_walk_entry *entry) {
    listing *list = context;
    CT_PUSH(list->arena, list->paths, entry->path);
    return entry->type == CT_WALK_FOLDER && !entry->error && (list->is_deep || !entry->parent)
               ? CT_WALK_ENTER
               : CT_WALK_NEXT;
}

/* The folder itself comes first. */
static ct_strvec paths_in(ct_arena *arena, const char *folder, bool is_deep) {
    listing list = {arena, .is_deep = is_deep};
    ct_walk(NULL, arena, folder, list_paths, &list);
    return list.paths;
}

void ct_vendor_folder_close(ct_vendor_folder *folder, ct_arena *arena) {
    ct_strvec staged = folder->stage ? paths_in(arena, folder->stage, true) : (ct_strvec){0};
    while (staged.len)
        remove(staged.at[--staged.len]);
    /* That fails, as it should, for a folder that holds a result. */
    for (size_t i = 0; i < folder->made.len; i++)
        rmdir(folder->made.at[i]);
    pthread_sigmask(SIG_SETMASK, &folder->signals, NULL);
}

/* Git may have checked it out with CRLF. Empty unless it is a regular file with the mark. */
static ct_str own_text(ct_arena *scratch, const char *path) {
    struct stat info;
    ct_str text = lstat(path, &info) == 0 && S_ISREG(info.st_mode)
                      ? ct_with_line_feeds(scratch, ct_source_whole(scratch, path, NULL))
                      : CT_STR("");
    ct_str rest = text;
    ct_str_take(&rest, "---\n");
    return ct_str_starts(rest, CT_VENDOR_MARK) ? text : CT_STR("");
}

static int write_new(const char *path, ct_str text) {
    FILE *stream = fopen(path, "wxe");
    if (!stream)
        return errno;
    bool is_written = fwrite(text.ptr, 1, text.len, stream) == text.len;
    return fclose(stream) == 0 && is_written ? 0 : errno;
}

ct_vendor_file ct_vendor_folder_stage(const ct_vendor_folder *folder, ct_arena *keep,
                                      ct_arena *scratch, const char *name, ct_str text) {
    const char *path = ct_path_join(scratch, folder->path, name);
    ct_str earlier = own_text(scratch, path);
    ct_vendor_file file = {ct_arena_strdup(keep, name), ct_str_hash(text),
                           .has_changed = !ct_str_equal(earlier, text), .is_new = !earlier.len};
    file.is_foreign = !earlier.len && lstat(path, &(struct stat){0}) == 0;
    /* A second copy of the CRD finds the first one there. */
    if (file.has_changed && folder->stage &&
        (file.error = write_new(in_stage(folder, scratch, "new", name), text)) == EEXIST)
        file.error = 0;
    return file;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const ct_vendor_file *)a)->name, ((const ct_vendor_file *)b)->name);
}

static void add_kustomization(ct_vendor_folder *folder, ct_arena *arena) {
    ct_buf out = {0};
    ct_buf_puts(&out, CT_VENDOR_MARK
                "apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\nresources:\n");
    for (size_t i = 0; i < folder->files.len; i++)
        ct_buf_printf(&out, "  - %s\n", folder->files.at[i].name);
    ct_vendor_file file = ct_vendor_folder_stage(folder, arena, arena, CT_VENDOR_KUSTOMIZATION,
                                                 ct_buf_finish(&out, arena));
    CT_PUSH(arena, folder->files, file);
}

static void find_obsolete(ct_vendor_folder *folder, ct_arena *arena) {
    ct_table kept = {0};
    for (size_t i = 0; i < folder->files.len; i++)
        ct_table_add(&kept, arena, ct_str_of(folder->files.at[i].name));
    ct_strvec paths = paths_in(arena, folder->path, false);
    ct_arena scratch = {0};
    for (size_t i = 1; i < paths.len; i++, ct_arena_reset(&scratch)) {
        const char *name = ct_path_name(paths.at[i]);
        if (ct_str_ends(ct_str_of(name), ".yaml") && !ct_table_get(&kept, ct_str_of(name)) &&
            own_text(&scratch, paths.at[i]).len)
            CT_PUSH(arena, folder->obsolete, name);
    }
    ct_arena_free(&scratch);
}

static void report_foreign(const ct_vendor_folder *folder, ct_result *result, const char *name) {
    ct_finding *finding =
        ct_result_report(result, CT_ID_VENDOR_REFUSED, CT_ERROR,
                         (ct_place){.file = ct_path_join(&result->arena, folder->path, name)},
                         "this file is in the way, and `vendor` did not write it");
    ct_finding_advise(&result->arena, finding, "move it, or give `vendor` a folder of its own");
}

size_t ct_vendor_folder_complete(ct_vendor_folder *folder, ct_result *result) {
    ct_arena *arena = &result->arena;
    CT_SORT(folder->files, by_name);
    add_kustomization(folder, arena);
    find_obsolete(folder, arena);
    size_t changes = folder->obsolete.len;
    bool can_write = true;
    for (size_t i = 0; i < folder->files.len; i++) {
        const ct_vendor_file *file = &folder->files.at[i];
        changes += file->has_changed;
        if (file->is_foreign)
            report_foreign(folder, result, file->name);
        if (file->error && can_write)
            can_write =
                cannot_write(result, ct_path_join(arena, folder->path, file->name), file->error);
    }
    /* kustomize refuses a folder that has two. */
    for (const char *const *name = ct_kustomization_names; *name; name++)
        if (strcmp(*name, CT_VENDOR_KUSTOMIZATION) != 0 &&
            ct_file_exists(ct_path_join(arena, folder->path, *name)))
            report_foreign(folder, result, *name);
    return changes;
}

void ct_vendor_folder_report_stale(const ct_vendor_folder *folder, ct_result *result) {
    static const char *const verbs[] = {"change", "add", "remove"};
    ct_arena *arena = &result->arena;
    ct_strvec names[] = {{0}, {0}, folder->obsolete};
    for (size_t i = 0; i < folder->files.len; i++)
        if (folder->files.at[i].has_changed)
            CT_PUSH(arena, names[folder->files.at[i].is_new], folder->files.at[i].name);
    ct_finding *finding = ct_result_report(
        result, CT_ID_VENDOR_STALE, CT_ERROR,
        (ct_place){.file = ct_path_join(arena, folder->path, CT_VENDOR_KUSTOMIZATION)},
        "%s is not what `crdtrim vendor` would write", folder->path);
    for (size_t i = 0; i < CT_LENGTH(names); i++)
        if (names[i].len)
            ct_finding_detail(arena, finding, "it would %s %s", verbs[i],
                              ct_show_list(arena, names[i], MOST_NAMED));
    ct_finding_advise(arena, finding, "run the same command without --check");
}

/* The names of the files that are to change, come or go. */
static ct_strvec changed_names(const ct_vendor_folder *folder, ct_arena *arena) {
    ct_strvec names = {0};
    for (size_t i = 0; i < folder->files.len; i++)
        if (folder->files.at[i].has_changed)
            CT_PUSH(arena, names, folder->files.at[i].name);
    CT_APPEND(arena, names, folder->obsolete);
    return names;
}

bool ct_vendor_folder_prepare(const ct_vendor_folder *folder, ct_result *result) {
    ct_arena *arena = &result->arena;
    ct_strvec names = changed_names(folder, arena);
    for (size_t i = 0; i < names.len; i++) {
        const char *path = ct_path_join(arena, folder->path, names.at[i]);
        ct_buf bytes = {0};
        int error = ct_file_read(path, &bytes);
        error = error ? error
                      : write_new(in_stage(folder, arena, "old", names.at[i]), ct_buf_str(&bytes));
        ct_buf_free(&bytes);
        if (error && error != ENOENT)
            return cannot_write(result, path, error);
    }
    return true;
}

bool ct_vendor_folder_replaces_crds(const ct_vendor_folder *folder) {
    bool replaces = folder->obsolete.len > 0;
    /* The last is the kustomization. */
    for (size_t i = 0; i + 1 < folder->files.len; i++)
        replaces |= folder->files.at[i].has_changed && !folder->files.at[i].is_new;
    return replaces;
}

/* Gives the folder the file that one side of the stage has, or none if that side has none. */
static int take_from(const ct_vendor_folder *folder, ct_arena *arena, const char *side,
                     const char *name) {
    const char *staged = in_stage(folder, arena, side, name);
    const char *path = ct_path_join(arena, folder->path, name);
    return (ct_file_exists(staged) ? rename(staged, path) : unlink(path)) ? errno : 0;
}

bool ct_vendor_folder_commit(const ct_vendor_folder *folder, ct_result *result) {
    ct_arena *arena = &result->arena;
    ct_strvec names = changed_names(folder, arena);
    for (size_t i = 0; i < names.len; i++) {
        int error = take_from(folder, arena, "new", names.at[i]);
        if (!error)
            continue;
        for (size_t k = 0; k < i; k++)
            take_from(folder, arena, "old", names.at[k]);
        return cannot_write(result, ct_path_join(arena, folder->path, names.at[i]), error);
    }
    return true;
}
