/* Finds the kinds that a program in KCL or Python makes through the models that Upbound's `up`
 * generates. A model's path has the labels of its group in reverse, and then its version. In
 * Python, the kind in lower case stands between the two. */
#include "usage/program.h"
#include "usage/scan.h"

/* It may differ from the real group in its dots and dashes, as ct_usage_same_group() allows. */
static ct_str group_of(ct_arena *arena, ct_str package, bool is_python, ct_str *module) {
    ct_str group = CT_STR("");
    while (package.len) {
        ct_str label = ct_str_cut(&package, '.');
        if (is_python && !package.len)
            *module = label;
        else
            group = ct_str_printf(arena, "%.*s%s%.*s", CT_FMT(label), group.len ? "." : "",
                                  CT_FMT(group));
    }
    return group;
}

static void add_model(ct_usage *usage, ct_arena *arena, ct_model model, bool is_python,
                      ct_place place) {
    ct_str module = CT_STR("");
    ct_str group = group_of(arena, model.package, is_python, &module);
    if (!group.len) {
        ct_usage_hide_type(usage, group, model.kind, place);
        return;
    }
    /* The other classes of a module are the parts of its kind. */
    if (is_python && !ct_str_is_nocase(model.kind, ct_arena_copy(arena, module)))
        return;
    ct_str api = ct_str_printf(arena, "%.*s/%.*s", CT_FMT(group), CT_FMT(model.version));
    ct_usage_add(usage, api, model.kind, place, false);
    ct_usage_note_installer(usage, api, model.kind, place);
}

bool ct_usage_scan_program(ct_usage *usage, ct_str text, const char *file, bool is_python) {
    ct_arena arena = {0};
    ct_program program = ct_program_read(&arena, text);
    const ct_code_token *all = program.tokens.at;
    for (size_t i = 1; i < program.tokens.len; i++) {
        ct_place place = {file, all[i].line, 1};
        ct_model model = ct_program_model(&program, &all[i]);
        if (model.kind.len)
            add_model(usage, &arena, model, is_python, place);
        ct_code_type type =
            all[i].type == '{' ? ct_program_type_in(&program, i) : (ct_code_type){0};
        if (type.api_version.len && type.kind.len) {
            ct_usage_add_pair(usage, type.api_version, type.kind, place, true);
            ct_usage_note_installer(usage, type.api_version, type.kind, place);
        }
    }
    bool names_all = !is_python && ct_kcl_names_all_kinds(&program);
    ct_arena_free(&arena);
    return names_all;
}
