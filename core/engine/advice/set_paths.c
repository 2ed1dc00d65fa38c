#include "engine/advice/set_paths.h"

/* A glob for just that file or folder, or NULL. One without a slash would match at every depth. */
static const char *glob_for(ct_arena *arena, const char *path) {
    const char *local = ct_path_local(arena, path);
    const char *glob = local ? local : path;
    if (strpbrk(glob, "*?[\\") || ct_str_starts(ct_str_of(glob), "./"))
        return NULL;
    if (ct_file_is_folder(path))
        return ct_path_join(arena, glob, "*");
    return strchr(glob, '/') ? glob : NULL;
}

ct_target ct_set_paths(ct_arena *arena, const ct_options *options, const ct_inputs *inputs,
                       ct_strvec blocked, ct_strvec changed) {
    const ct_input_options *input = &options->input;
    CT_APPEND(arena, blocked, inputs->ignored); /* since a named path is read whole */
    ct_target target = {.paths = input->paths};
    CT_APPEND(arena, target.exclude, input->exclude);
    for (size_t i = 0; i < blocked.len; i++) {
        const char *glob = glob_for(arena, blocked.at[i]);
        if (!glob || blocked.len >= changed.len)
            return (ct_target){.paths = changed};
        CT_PUSH(arena, target.exclude, glob);
    }
    return target;
}

bool ct_set_reads_pipe(const ct_inputs *inputs) {
    for (size_t i = 0; i < inputs->files.len; i++)
        if (!inputs->files.at[i].route.operand)
            return true;
    return false;
}

const char *ct_set_builder(const ct_inputs *inputs) {
    for (size_t i = 0; i < inputs->files.len; i++) {
        const ct_input_kustomization *by = inputs->files.at[i].roles.built_by;
        if (by)
            return by->named ? by->command : by->built->files.renderer->command;
    }
    return NULL;
}

ct_target ct_set_target(ct_arena *arena, const ct_options *options, const ct_inputs *inputs) {
    ct_table files = {0};
    const char *output = NULL;
    for (const ct_input *input = inputs->files.at; input < inputs->files.at + inputs->files.len;
         input++) {
        ct_table_add(&files, arena, ct_str_of(input->route.operand));
        output = output ? output : ct_input_needs_output(input);
    }
    ct_target target = ct_set_paths(arena, options, inputs, (ct_strvec){0}, files.keys);
    target.output = output;
    target.rendered = true;
    return target;
}
