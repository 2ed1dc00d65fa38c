#include "engine/inputs/others.h"

const char *ct_others_find(const ct_table *others, ct_arena *arena, const char *real) {
    for (const char *at = real; strlen(at) > 1; at = ct_path_folder(arena, at)) {
        const ct_input *other = ct_table_get(others, ct_str_of(at));
        if (other)
            return at == real ? other->path
                              : ct_path_join(arena, other->path, ct_path_below(real, at));
    }
    return NULL;
}

ct_table ct_others_by_real(const ct_inputs *inputs, ct_arena *arena) {
    ct_table others = {0};
    for (size_t i = 0; i < inputs->others.len; i++)
        *ct_table_put(&others, arena, ct_str_of(inputs->others.at[i].real)) = &inputs->others.at[i];
    return others;
}

void ct_inputs_add_others(const ct_options *options, ct_result *result, ct_inputs *inputs,
                          ct_strvec paths) {
    ct_inputs found = ct_inputs_find(options, result, paths, inputs->needs);
    ct_table known = {0};
    for (size_t i = 0; found.files.len && i < inputs->files.len; i++)
        ct_table_add(&known, &result->arena, ct_str_of(ct_or_empty(inputs->files.at[i].real)));
    for (size_t i = 0; i < found.files.len; i++) {
        found.files.at[i].named = false;
        if (!ct_table_get(&known, ct_str_of(ct_or_empty(found.files.at[i].real))))
            CT_PUSH(&result->arena, inputs->files, found.files.at[i]);
    }
}
