#include "package/served_apis.h"

#include "manifest/source.h"
#include "package/builtin_apis.h"

/* The count is spelled so that it shows in what Helm prints, even if a line is folded. */
#define COUNT "0x0_0000"

static const char list_name[] = ".APIVersions";

/* `tpl` may run a value, or a file that a template reads. */
bool ct_member_may_run(const ct_package_files *files, const ct_member *member) {
    return member->kinds & (CT_CHART_TEMPLATE | CT_CHART_VALUES) ||
           ct_package_roles(files, member->real_path) & CT_FILE_RENDERED;
}

bool ct_chart_asks_for_apis(const ct_package_files *files) {
    for (size_t i = 0; i < files->members.len; i++)
        if (ct_member_may_run(files, &files->members.at[i]) &&
            ct_str_has(files->members.at[i].bytes, list_name))
            return true;
    for (size_t i = 0; i < files->options.values.len; i++)
        if (ct_str_has(ct_source_whole(files->arena, files->options.values.at[i], NULL), list_name))
            return true;
    for (size_t i = 0; i < files->options.release.values.len; i++)
        if (strstr(files->options.release.values.at[i], list_name))
            return true;
    return false;
}

static bool is_in_api(char c) {
    return ct_is_in_variable_name(c) || c == '/';
}

static void add_named_apis(ct_arena *arena, ct_str text, ct_table *apis) {
    for (size_t at = 0; at < text.len; at++) {
        size_t end = ct_str_skip(text, at, is_in_api);
        ct_str version = ct_str_slice(text, at, end);
        ct_str group = ct_str_cut(&version, '/');
        if (version.len > 1 && version.ptr[0] == 'v' && ct_is_digit(version.ptr[1]) &&
            ct_str_has(group, ".") && ct_is_alpha(group.ptr[0]) && !ct_is_builtin_group(group))
            ct_table_add(apis, arena, ct_str_slice(text, at, end));
        at = end;
    }
}

ct_strvec ct_chart_named_apis(const ct_package_files *files) {
    ct_table apis = {0};
    for (size_t i = 0; i < files->members.len; i++)
        if (ct_member_may_run(files, &files->members.at[i]))
            add_named_apis(files->arena, files->members.at[i].bytes, &apis);
    for (size_t i = 0; i < files->options.values.len; i++)
        add_named_apis(files->arena,
                       ct_source_whole(files->arena, files->options.values.at[i], NULL), &apis);
    return apis.keys;
}

/* Whether an operand that ends in the list's name is Helm's list. `rest` follows it. */
static bool is_helms_list(ct_str operand, ct_str rest) {
    return ct_str_starts(rest, ".Has") ||
           (ct_str_has(operand, "Capabilities") && !ct_str_has(operand, ".Values"));
}

/* Adds the operands that are the list, such as `$.Capabilities.APIVersions` and
 * `(index . 0).Capabilities.APIVersions`. */
static void find_lists(ct_arena *arena, ct_str action, ct_texts *lists) {
    CT_VEC(size_t) open = {0};
    size_t start = 0;
    for (size_t at = 1; at < action.len; at++) {
        char c = action.ptr[at];
        char before = action.ptr[at - 1];
        if (ct_opens_literal(c))
            at = ct_literal_end(action, at);
        else if (c == '(')
            CT_PUSH(arena, open, at);
        else if (c == ')' && open.len)
            start = open.at[--open.len];
        else if (c == '$' || (c == '.' && !ct_is_letter(before) && !strchr("$)", before)))
            start = at;
        size_t end = c == '.' ? ct_str_skip(action, at + 1, ct_is_letter) : 0;
        if (end && start && ct_str_is(ct_str_slice(action, at, end), list_name) &&
            is_helms_list(ct_str_slice(action, start, end), ct_str_from(action, end)))
            CT_PUSH(arena, *lists, ct_str_slice(action, start, end));
    }
}

bool ct_shows_changed_action(ct_str printed) {
    return ct_str_has(printed, COUNT);
}

/* A slice keeps the type of the list, and with it the method `Has`. */
ct_str ct_with_served_apis(ct_arena *arena, ct_str text, size_t count) {
    if (!ct_str_has(text, list_name))
        return text;
    ct_texts actions = ct_actions_in(arena, text);
    ct_texts lists = {0};
    for (size_t i = 0; i < actions.len; i++)
        find_lists(arena, actions.at[i], &lists);
    if (!lists.len)
        return text;
    ct_buf out = {0};
    for (size_t i = 0; i < lists.len; i++) {
        ct_str list = lists.at[i];
        if (list.ptr < text.ptr)
            continue;
        ct_buf_add(&out, ct_str_between(text.ptr, list.ptr));
        ct_buf_printf(&out, "(slice %.*s (max 0 (sub (len %.*s) " COUNT "%zx)))", CT_FMT(list),
                      CT_FMT(list), count);
        text = ct_str_from(text, (size_t)(list.ptr - text.ptr) + list.len);
    }
    ct_buf_add(&out, text);
    return ct_buf_finish(&out, arena);
}
