#include "engine/pass/output.h"

#include "base/os.h"
#include "engine/overwrite.h"

static const char *target_of(const ct_output_options *output, ct_arena *arena,
                             const ct_input *input, size_t name) {
    return ct_path_join(arena, output->folder,
                        name ? input->route.aliases.at[name - 1] : input->route.relative);
}

/* `crossplane xpkg build` looks there for a package's metadata. */
static const char *metadata_target(const ct_output_options *output, ct_arena *arena) {
    return ct_path_join(arena, output->folder, "crossplane.yaml");
}

typedef CT_VEC(const ct_input *) input_list;

/* The folder that an earlier run has copied a chart to may lie under --used-by. */
static bool is_protected(const ct_result *result, const ct_input *input, const char *real) {
    unsigned readings = ct_overwrite_readings(result, real);
    return readings & CT_READ_AS_INPUT ||
           (readings && (input->packing.member || !ct_files_equal(input->path, real)));
}

static bool check_folder(const ct_options *options, input_list written, ct_result *result) {
    ct_arena *arena = &result->arena;
    /* `new/../crds` does not exist yet, and is `crds` all the same. */
    ct_output_options resolved = options->output;
    if (strstr(resolved.folder, ".."))
        resolved.folder = ct_path_once_made(arena, resolved.folder);
    const ct_output_options *output = &resolved;
    ct_table sources = {0};
    ct_table targets = {0};
    for (size_t i = 0; i < written.len; i++)
        *ct_table_put(&sources, arena, ct_str_of(written.at[i]->real)) = (void *)written.at[i];
    for (size_t i = 0; i < written.len; i++) {
        const ct_input *input = written.at[i];
        bool is_image =
            input->packing.member && input->packing.member->archive->kind == CT_ARCHIVE_IMAGE;
        for (size_t name = 0; name <= input->route.aliases.len + is_image; name++) {
            const char *target = name > input->route.aliases.len
                                     ? metadata_target(output, arena)
                                     : target_of(output, arena, input, name);
            const char *real = ct_path_real(arena, target);
            const ct_input *source = real ? ct_table_get(&sources, ct_str_of(real)) : NULL;
            if (real &&
                (ct_overwrite_is_named(options, arena, real) || is_protected(result, input, real)))
                return ct_result_fail(result,
                                      "-o would overwrite the input `%s`; nothing was written",
                                      source ? source->path : target);
            void **other =
                ct_table_put(&targets, arena, ct_os_path_key(arena, real ? real : target));
            if (*other && *other != input)
                return ct_result_fail(
                    result, "`%s` and `%s` would both be written to `%s`; nothing was written",
                    ((const ct_input *)*other)->path, input->path, target);
            *other = (void *)input;
        }
    }
    return true;
}

static bool check_input(const ct_output_options *output, const ct_input *input, ct_result *result) {
    if (input->packing.member && output->destination == CT_IN_PLACE)
        return ct_result_fail(result,
                              "`%s` is no packed chart, so -i cannot rewrite it; use -o DIR",
                              input->packing.member->archive->path);
    return input->route.operand || input->packing.member ||
           ct_result_fail(result,
                          "`%s` is not a file, so its result can only go to standard output",
                          input->path);
}

bool ct_output_check_targets(const ct_options *options, const ct_inputs *inputs,
                             ct_result *result) {
    const ct_output_options *output = &options->output;
    if (!ct_output_writes_files(output))
        return true;
    const char *folder = output->destination == CT_TO_FOLDER ? output->folder : NULL;
    if (folder && (!*folder || (ct_file_exists(folder) && !ct_file_is_folder(folder))))
        return ct_result_fail(result, "-o takes a folder, and `%s` is not one", folder);
    input_list written = {0};
    for (size_t i = 0; i < inputs->files.len; i++)
        if (!inputs->files.at[i].packing.container)
            CT_PUSH(&result->arena, written, &inputs->files.at[i]);
    CT_APPEND(&result->arena, written, inputs->containers);
    for (size_t i = 0; i < written.len; i++)
        if (!check_input(output, written.at[i], result))
            return false;
    return !folder || check_folder(options, written, result);
}

/* What a file is to hold: the new text of a task or, without one, the bytes. */
typedef struct content {
    const ct_file_task *task;
    ct_str bytes;
    const struct stat *original;
} content;

/* The document that describes a Crossplane package, or NULL. */
static const ct_chunk *package_metadata(const ct_file_task *task) {
    const ct_packed *packed = task->input->packing.member;
    for (size_t i = 0; packed && packed->archive->kind == CT_ARCHIVE_IMAGE && i < task->docs.len;
         i++) {
        const ct_doc_task *doc = task->docs.at[i];
        if (!doc->results.crds.len && !doc->change.chunk.parts.len &&
            ct_str_has(doc->change.chunk.text, "meta.pkg.crossplane.io/"))
            return &doc->change.chunk;
    }
    return NULL;
}

/* A package's metadata goes to a file of its own. */
static void put(content what, FILE *stream) {
    const ct_chunk *metadata = what.task ? package_metadata(what.task) : NULL;
    if (metadata) {
        ct_file_task_put_range(what.task, stream, 0, metadata->offset);
        ct_file_task_put_range(what.task, stream, metadata->offset + metadata->text.len,
                               ct_source_text(&what.task->source).len);
    } else if (what.task) {
        ct_file_task_put(what.task, stream);
    } else {
        ct_put(stream, what.bytes);
    }
}

/* The problem's message is NULL if it was written. */
static ct_problem write_file(ct_arena *arena, const char *path, bool in_place, content what) {
    /* A copy is its maker's own, and writable. */
    struct stat copy = {
        .st_mode = (what.original->st_mode & 0777) | S_IWUSR, .st_uid = -1U, .st_gid = -1U};
    ct_atomic_file file;
    int error = in_place ? 0 : ct_file_make_parents(path);
    if (!error)
        error = ct_atomic_file_open(&file, path, in_place ? what.original : &copy);
    if (!error) {
        put(what, file.stream);
        error = ct_atomic_file_commit(&file, in_place ? what.original : NULL);
    }
    if (!error)
        return (ct_problem){0};
    return (ct_problem){{.file = path},
                        ct_arena_printf(arena, "cannot write: %s%s", ct_file_strerror(error),
                                        in_place ? "; it is left as it was" : "")};
}

/* In place, or under each of its names in the output folder. */
static ct_problem write_input(const ct_output_options *output, ct_arena *arena,
                              const ct_input *input, content what) {
    if (output->destination == CT_IN_PLACE)
        return write_file(arena, input->path, true, what);
    ct_problem problem = {0};
    for (size_t name = 0; !problem.message && name <= input->route.aliases.len; name++)
        problem = write_file(arena, target_of(output, arena, input, name), false, what);
    return problem;
}

ct_problem ct_output_write_container(const ct_output_options *output, ct_arena *arena,
                                     const ct_input *container, ct_str bytes) {
    return write_input(output, arena, container,
                       (content){NULL, bytes, &container->packing.content->stat});
}

static ct_problem write_task(const ct_output_options *output, ct_file_task *task) {
    const struct stat *original = &task->source.file.stat;
    const ct_chunk *metadata = package_metadata(task);
    ct_problem problem =
        write_input(output, &task->arena, task->input, (content){task, .original = original});
    if (problem.message || !metadata)
        return problem;
    return write_file(&task->arena, metadata_target(output, &task->arena), false,
                      (content){NULL, metadata->text, original});
}

static bool prepare_diff(ct_file_task *task, ct_arena *scratch) {
    if (task->source.encoding >= CT_UTF16_LE) {
        task->problem.message = "a patch cannot express a change to UTF-16; use -i or -o";
        return false;
    }
    /* git apply wants the file itself, by a path from the working folder. */
    const char *path = task->input->real ? ct_path_local(scratch, task->input->real) : NULL;
    size_t bom = task->source.skip;
    ct_cuts cuts = {0};
    for (size_t i = 0; i < task->cuts.len; i++) {
        ct_cut cut = task->cuts.at[i];
        ct_cuts_add(&cuts, scratch, task->emptied ? 0 : cut.start + bom, cut.end + bom, cut.text);
    }
    ct_cuts_diff(&task->diff, path ? path : task->input->path, ct_buf_str(&task->source.file.bytes),
                 cuts, task->emptied);
    return true;
}

bool ct_output_write(const ct_output_options *output, ct_file_task *task, ct_arena *scratch) {
    if (output->destination == CT_TO_DIFF)
        return !task->cuts.len || task->input->packing.member || prepare_diff(task, scratch);
    if (!ct_output_writes_files(output) || task->input->packing.container ||
        (output->destination == CT_IN_PLACE && !task->cuts.len))
        return true;
    if (task->emptied) {
        const char *target = target_of(output, &task->arena, task->input, 0);
        task->stale_output = ct_file_exists(target) ? target : NULL;
        return true;
    }
    ct_problem problem = write_task(output, task);
    if (problem.message)
        task->problem = problem;
    return !problem.message;
}
