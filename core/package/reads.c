#include "package/reads.h"

#include "files/file.h"
#include "package/go_glob.h"

typedef struct file_read {
    enum { NOTHING, ONE_FILE, GLOB, COMPUTED } kind;
    ct_str pattern; /* the path or the glob; of a computed path, a glob that covers it */
} file_read;

ct_str ct_action_after(ct_str action, const char *wanted) {
    bool is_member = *wanted == '.';
    ct_str rest = ct_str_has(action, wanted) ? ct_action_body(action) : CT_STR("");
    for (ct_token token; (token = ct_take_token(&rest)).kind;)
        if (token.kind == (is_member ? CT_TOKEN_MEMBER : CT_TOKEN_FUNCTION) &&
            ct_str_is(token.text, wanted + is_member))
            return rest;
    return (ct_str){0};
}

/* `(printf "crds/%s.yaml" .)` can give only what starts as its format does. */
static ct_str cover_of(ct_arena *arena, ct_str argument) {
    ct_str rest = ct_str_trim(argument);
    rest = ct_str_from(rest, ct_str_starts(rest, "("));
    ct_str function = ct_take_word(&rest);
    ct_str format = ct_take_literal(&rest);
    if (!function.ptr || !ct_str_starts(function, "print") || !format.ptr)
        return CT_STR("**");
    ct_str start = ct_str_cut(&format, '%');
    return ct_str_printf(arena, "%.*s**", CT_FMT(start));
}

/* The first use of `.Files` in an action. */
static file_read read_of(ct_arena *arena, ct_str action) {
    ct_str rest = ct_action_after(action, ".Files");
    if (!rest.ptr)
        return (file_read){0};
    ct_str method = ct_str_starts(rest, ".") ? ct_take_token(&rest).text : CT_STR("");
    ct_str literal = method.len ? ct_take_literal(&rest) : (ct_str){0};
    if (literal.ptr)
        return (file_read){ct_str_is(method, "Glob") ? GLOB : ONE_FILE, literal};
    if (!method.len || ct_str_starts(method, "As"))
        return (file_read){GLOB, CT_STR("**")};
    return (file_read){COMPUTED, cover_of(arena, rest)};
}

/* Whether the action may do more with text than to print it. */
static bool processes_text(ct_str action) {
    static const char *const starts[] = {"regex",   "mustRegex",  "from",       "mustFrom", "split",
                                         "replace", "trimPrefix", "trimSuffix", "Lines",    NULL};
    ct_str rest = ct_action_body(action);
    for (ct_token token; (token = ct_take_token(&rest)).kind;)
        if (token.kind != CT_TOKEN_LITERAL && ct_str_any(token.text, ct_str_starts, starts))
            return true;
    return false;
}

/* `include (print $.Template.BasePath "/a.yaml")`, or `include "chart/templates/a.yaml"`. */
static void mark_included(ct_package_files *files, ct_members templates, ct_str action) {
    if (!ct_str_has(action, "BasePath") && !ct_str_has(action, "/templates/"))
        return;
    for (size_t i = 0; i < templates.len; i++)
        if (ct_str_has(action, ct_path_name(templates.at[i]->name)))
            ct_package_add_role(files, templates.at[i], CT_FILE_NEEDED);
}

/* Whether a template gets the text of some file, and gives to `tpl` every text that it gets. */
static bool gives_all_to_tpl(ct_arena *scratch, ct_texts actions) {
    bool is_given = false;
    for (size_t i = 0; i < actions.len; i++) {
        file_read read = read_of(scratch, actions.at[i]);
        bool gets_text = read.kind == ONE_FILE || read.kind == COMPUTED;
        if (gets_text && !ct_action_calls(actions.at[i], "tpl"))
            return false;
        is_given |= gets_text;
    }
    return is_given;
}

/* A variable may carry a file's text to any other action of the template. */
static void find_roles_in(ct_package_files *files, const ct_member *template, ct_arena *scratch) {
    ct_texts actions = template->actions;
    ct_members readable = template->folder->files;
    unsigned role = CT_FILE_READ;
    for (size_t i = 0; i < actions.len; i++) {
        role |= ct_action_calls(actions.at[i], "tpl") ? CT_FILE_RENDERED : 0;
        role |= processes_text(actions.at[i]) ? CT_FILE_PROCESSED : 0;
    }
    unsigned if_named = gives_all_to_tpl(scratch, actions) ? CT_FILE_GIVEN_TO_TPL : 0;
    bool has_glob = false;
    for (size_t i = 0; i < actions.len; i++) {
        mark_included(files, template->folder->templates, actions.at[i]);
        file_read read = read_of(scratch, actions.at[i]);
        /* After a glob, a computed path is nearly always one of its files. */
        if (!read.kind || (read.kind == COMPUTED && has_glob))
            continue;
        has_glob |= read.kind == GLOB;
        unsigned own = role | (read.kind != COMPUTED ? if_named : 0);
        own |= read.kind != GLOB && role & CT_FILE_PROCESSED ? CT_FILE_NEEDED : 0;
        bool (*matches)(ct_str, ct_str) =
            read.kind == ONE_FILE ? ct_str_equal : ct_files_glob_matches;
        for (size_t j = 0; j < readable.len; j++)
            if (matches(read.pattern, readable.at[j]->own_name))
                ct_package_add_role(files, readable.at[j], own);
    }
}

void ct_chart_find_roles(ct_package_files *files) {
    ct_arena scratch = {0};
    for (size_t i = 0; i < files->members.len; i++, ct_arena_reset(&scratch)) {
        const ct_member *template = &files->members.at[i];
        if (template->actions.len &&
            (ct_str_has(template->text, "Files") || ct_str_has(template->text, "include")))
            find_roles_in(files, template, &scratch);
    }
    ct_arena_free(&scratch);
}
