#include "engine/output.h"

static const char *target_of(const ct_output_options *output, ct_arena *arena,
                             const ct_input *input) {
    return ct_path_join(arena, output->folder, input->relative);
}

static bool check_folder(const ct_output_options *output, const ct_inputs *inputs,
                         ct_result *result) {
    ct_arena *arena = &result->arena;
    ct_table sources = {0};
    ct_table targets = {0};
    for (size_t i = 0; i < inputs->files.len; i++)
        *ct_table_put(&sources, arena, ct_str_of(inputs->files.at[i].real)) = &inputs->files.at[i];
    for (size_t i = 0; i < inputs->files.len; i++) {
        ct_input *input = &inputs->files.at[i];
        const char *target = target_of(output, arena, input);
        const char *real = ct_path_real(arena, target);
        const ct_input *source = real ? ct_table_get(&sources, ct_str_of(real)) : NULL;
        if (source)
            return ct_result_fail(result, "-o would overwrite the input `%s`; nothing was written",
                                  source->path);
        void **other = ct_table_put(&targets, arena, ct_str_of(real ? real : target));
        if (*other)
            return ct_result_fail(
                result, "`%s` and `%s` would both be written to `%s`; nothing was written",
                ((const ct_input *)*other)->path, input->path, target);
        *other = input;
    }
    return true;
}

bool ct_output_check_targets(const ct_output_options *output, const ct_inputs *inputs,
                             ct_result *result) {
    if (!ct_output_writes_files(output))
        return true;
    const char *folder = output->destination == CT_TO_FOLDER ? output->folder : NULL;
    if (folder && (!*folder || (ct_file_exists(folder) && !ct_file_is_folder(folder))))
        return ct_result_fail(result, "-o takes a folder, and `%s` is not one", folder);
    for (size_t i = 0; i < inputs->files.len; i++)
        if (!inputs->files.at[i].real)
            return ct_result_fail(
                result, "`%s` is not a file, so its result can only go to standard output",
                inputs->files.at[i].path);
    return !folder || check_folder(output, inputs, result);
}

static bool write_file(ct_file_task *task, const char *path, bool in_place) {
    const struct stat *original = &task->source.file.stat;
    /* A copy is its maker's own, and writable. */
    struct stat copy = {
        .st_mode = (original->st_mode & 0777) | S_IWUSR, .st_uid = -1U, .st_gid = -1U};
    ct_atomic_file file;
    int error = in_place ? 0 : ct_file_make_parents(path);
    if (!error)
        error = ct_atomic_file_open(&file, path, in_place ? original : &copy);
    if (!error) {
        ct_file_task_put(task, file.stream);
        error = ct_atomic_file_commit(&file, in_place ? original : NULL);
    }
    if (error)
        task->problem = (ct_problem){{.file = path},
                                     ct_arena_printf(&task->arena, "cannot write: %s%s",
                                                     ct_file_strerror(error),
                                                     in_place ? "; it is left as it was" : "")};
    return !error;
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
    if (output->destination == CT_TO_FOLDER) {
        const char *target = target_of(output, &task->arena, task->input);
        if (task->emptied && ct_file_exists(target))
            task->stale_output = target;
        return task->emptied || write_file(task, target, false);
    }
    if (!task->cuts.len)
        return true;
    if (output->destination == CT_IN_PLACE)
        return write_file(task, task->input->path, true);
    return output->destination != CT_TO_DIFF || prepare_diff(task, scratch);
}
