#include "package/reads.h"

#include "files/file.h"
#include "manifest/tokens.h"

/* Gives the next word outside literals, or one whose `ptr` is NULL. */
static ct_str next_word(ct_str *rest) {
    while ((*rest = ct_str_trim(*rest)).len) {
        if (ct_take_literal(rest).ptr)
            continue;
        ct_str word = ct_take_word(rest);
        if (word.ptr)
            return word;
        *rest = ct_str_slice(*rest, 1, rest->len);
    }
    return (ct_str){0};
}

ct_str ct_action_after(ct_str action, const char *wanted) {
    ct_str rest = ct_str_has(action, wanted) ? ct_action_body(action) : CT_STR("");
    for (ct_str word; !ct_str_starts(rest, "/*") && (word = next_word(&rest)).ptr;)
        if (ct_str_is(word, wanted))
            return rest;
    return (ct_str){0};
}

/* `(printf "crds/%s.yaml" .)` can give only what starts as its format does. */
static ct_str cover_of(ct_arena *arena, ct_str argument) {
    ct_str rest = ct_str_trim(argument);
    rest = ct_str_slice(rest, ct_str_starts(rest, "("), rest.len);
    ct_str function = ct_take_word(&rest);
    ct_str format = ct_take_literal(&rest);
    if (!function.ptr || !ct_str_starts(function, "print") || !format.ptr)
        return CT_STR("**");
    ct_str start = ct_str_cut(&format, '%');
    return ct_str_of(ct_arena_printf(arena, "%.*s**", CT_FMT(start)));
}

ct_read ct_read_of(ct_arena *arena, ct_str action) {
    ct_str rest = ct_action_after(action, "Files");
    if (!rest.ptr)
        return (ct_read){0};
    ct_str method = ct_str_starts(rest, ".") ? next_word(&rest) : CT_STR("");
    ct_str literal = method.len ? ct_take_literal(&rest) : (ct_str){0};
    if (literal.ptr)
        return (ct_read){ct_str_is(method, "Glob") ? CT_READS_GLOB : CT_READS_FILE, literal};
    if (!method.len || ct_str_starts(method, "As"))
        return (ct_read){CT_READS_GLOB, CT_STR("**")};
    return (ct_read){CT_READS_COMPUTED, cover_of(arena, rest)};
}

static ct_str after(ct_str text, size_t count) {
    return ct_str_slice(text, count, text.len);
}

/* Whether the character is in a class, as "!a-c" without its brackets. */
static bool class_has(ct_str class, char c) {
    bool is_negated = ct_str_starts(class, "!");
    bool has = false;
    for (size_t i = is_negated; i < class.len; i++) {
        bool is_range = i + 2 < class.len && class.ptr[i + 1] == '-';
        has |= c >= class.ptr[i] && c <= class.ptr[i + (is_range ? 2 : 0)];
        i += is_range ? 2 : 0;
    }
    return has != is_negated;
}

static bool glob_matches(ct_str glob, ct_str name, int *steps);

/* `glob` follows the opening brace. */
static bool choice_matches(ct_str glob, ct_str name, int *steps) {
    for (ct_str choices = ct_str_cut(&glob, '}'); choices.len;) {
        ct_str choice = ct_str_cut(&choices, ',');
        for (size_t len = 0; len <= name.len; len++)
            if (--*steps < 0 || (glob_matches(choice, ct_str_slice(name, 0, len), steps) &&
                                 glob_matches(glob, after(name, len), steps)))
                return true;
    }
    return false;
}

/* As Helm's library: `*` stops at a slash and `**` does not. `steps` bounds the backtracking, past
 * which any name matches. */
static bool glob_matches(ct_str glob, ct_str name, int *steps) {
    for (; glob.len && !strchr("*{", glob.ptr[0]); name = after(name, 1)) {
        char first = glob.ptr[0];
        glob = after(glob, 1);
        if (!name.len || (first == '[' ? !class_has(ct_str_cut(&glob, ']'), name.ptr[0])
                                       : first != name.ptr[0] && first != '?'))
            return false;
    }
    if (!glob.len)
        return !name.len;
    if (glob.ptr[0] == '{')
        return choice_matches(after(glob, 1), name, steps);
    bool crosses = ct_str_starts(glob, "**");
    for (glob = after(glob, crosses ? 2 : 1);; name = after(name, 1)) {
        if (--*steps < 0 || glob_matches(glob, name, steps))
            return true;
        if (!name.len || (name.ptr[0] == '/' && !crosses))
            return false;
    }
}

bool ct_read_matches(ct_read read, ct_str name) {
    if (read.kind == CT_READS_FILE)
        return ct_str_equal(read.pattern, name);
    return read.kind != CT_READS_NOTHING && glob_matches(read.pattern, name, &(int){10000});
}

/* Whether the action may do more with text than to print it. */
static bool processes_text(ct_str action) {
    static const char *const starts[] = {"regex",   "mustRegex",  "from",       "mustFrom", "split",
                                         "replace", "trimPrefix", "trimSuffix", "Lines"};
    ct_str rest = ct_action_body(action);
    for (ct_str word; (word = next_word(&rest)).ptr;)
        for (size_t i = 0; i < CT_LENGTH(starts); i++)
            if (ct_str_starts(word, starts[i]))
                return true;
    return false;
}

/* `include (print $.Template.BasePath "/a.yaml")`, or `include "chart/templates/a.yaml"`. */
static void mark_included(ct_package_files *files, const ct_chart_scope *scope, ct_str action) {
    if (!ct_str_has(action, "BasePath") && !ct_str_has(action, "/templates/"))
        return;
    for (size_t i = 0; i < scope->templates.len; i++)
        if (ct_str_has(action, ct_path_name(scope->templates.at[i]->name)))
            ct_package_add_role(files, scope->templates.at[i], CT_FILE_NEEDED);
}

/* A variable may carry a file's text to any other action of the template. */
static void find_roles_in(ct_package_files *files, const ct_chart_scope *scope, ct_texts actions,
                          ct_arena *scratch) {
    unsigned role = CT_FILE_READ;
    for (size_t i = 0; i < actions.len; i++) {
        role |= ct_action_calls(actions.at[i], "tpl") ? CT_FILE_RENDERED : 0;
        role |= processes_text(actions.at[i]) ? CT_FILE_PROCESSED : 0;
    }
    bool has_glob = false;
    for (size_t i = 0; i < actions.len; i++) {
        mark_included(files, scope, actions.at[i]);
        ct_read read = ct_read_of(scratch, actions.at[i]);
        /* After a glob, a computed path is nearly always one of its files. */
        if (!read.kind || (read.kind == CT_READS_COMPUTED && has_glob))
            continue;
        has_glob |= read.kind == CT_READS_GLOB;
        bool is_needed = read.kind != CT_READS_GLOB && role & CT_FILE_PROCESSED;
        for (size_t j = 0; j < scope->files.len; j++)
            if (ct_read_matches(read, ct_chart_name_in(scope, scope->files.at[j])))
                ct_package_add_role(files, scope->files.at[j],
                                    role | (is_needed ? CT_FILE_NEEDED : 0));
    }
}

void ct_chart_find_roles(ct_package_files *files) {
    ct_arena scratch = {0};
    for (size_t i = 0; i < files->chart->scopes.len; i++) {
        const ct_chart_scope *scope = files->chart->scopes.at[i];
        for (size_t j = 0; j < scope->templates.len; j++, ct_arena_reset(&scratch)) {
            ct_str text = scope->templates.at[j]->bytes;
            if (ct_str_has(text, "Files") || ct_str_has(text, "include"))
                find_roles_in(files, scope, ct_actions_in(&scratch, text), &scratch);
        }
    }
    ct_arena_free(&scratch);
}
