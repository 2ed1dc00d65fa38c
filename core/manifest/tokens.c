#include "manifest/tokens.h"

#include "base/bytes.h"
#include "manifest/template.h"

ct_str ct_with_line_feeds(ct_arena *arena, ct_str text) {
    if (!ct_str_has(text, "\r"))
        return text;
    char *copy = ct_arena_copy(arena, text);
    size_t len = 0;
    for (size_t i = 0; i < text.len; i++)
        if (copy[i] != '\r' || (i + 1 < text.len && copy[i + 1] != '\n'))
            copy[len++] = copy[i];
    copy[len] = '\0';
    return (ct_str){copy, len};
}

ct_str ct_take_document(ct_str *rest) {
    ct_str_take(rest, "---");
    size_t len = (size_t)(ct_bytes_find_separator(rest->ptr, rest->ptr + rest->len) - rest->ptr);
    ct_str document = ct_str_slice(*rest, 0, len + (len < rest->len));
    *rest = ct_str_from(*rest, document.len);
    return document;
}

ct_texts ct_actions_in(ct_arena *arena, ct_str text) {
    ct_arena scratch = {0};
    ct_tree tree = {.arena = &scratch, .source = text, .text = text};
    ct_template_find_actions(&tree);
    ct_texts actions = {0};
    for (size_t i = 0; i < tree.actions.len; i++)
        CT_PUSH(arena, actions,
                ct_str_slice(text, tree.actions.at[i].start, tree.actions.at[i].end));
    ct_arena_free(&scratch);
    return actions;
}

ct_str ct_action_body(ct_str action) {
    return ct_str_trim(ct_str_from(action, ct_str_starts(action, "{{-") ? 3 : 2));
}

ct_str ct_take_word(ct_str *rest) {
    ct_str text = ct_str_trim(*rest);
    size_t len = ct_str_skip(text, 0, ct_is_letter);
    if (!len)
        return (ct_str){0};
    *rest = ct_str_from(text, len);
    return (ct_str){text.ptr, len};
}

ct_str ct_take_literal(ct_str *rest) {
    ct_str text = ct_str_trim(*rest);
    if (!text.len || !text.ptr[0] || !strchr("\"`'", text.ptr[0]))
        return (ct_str){0};
    char quote = text.ptr[0];
    size_t end = 1;
    while (end < text.len && text.ptr[end] != quote)
        end += quote != '`' && text.ptr[end] == '\\' ? 2 : 1;
    if (end >= text.len)
        return (ct_str){0};
    *rest = ct_str_from(text, end + 1);
    return ct_str_slice(text, 1, end);
}

int ct_action_nesting(ct_str action) {
    ct_str body = ct_action_body(action);
    ct_str word = ct_take_word(&body);
    return word.ptr ? ct_template_nesting(word) : 0;
}

ct_token ct_take_token(ct_str *rest) {
    while ((*rest = ct_str_trim(*rest)).len && !ct_str_starts(*rest, "/*")) {
        char before = rest->ptr[-1];
        ct_str text = ct_take_literal(rest);
        if (text.ptr)
            return (ct_token){CT_TOKEN_LITERAL, text};
        text = ct_take_word(rest);
        if (text.ptr && before == '.')
            return (ct_token){CT_TOKEN_MEMBER, text};
        if (text.ptr)
            return (ct_token){before == '$' ? CT_TOKEN_VARIABLE : CT_TOKEN_FUNCTION, text};
        *rest = ct_str_from(*rest, 1);
    }
    return (ct_token){0};
}

void ct_branches_follow(ct_texts *open, ct_arena *arena, ct_str action) {
    int nesting = ct_action_nesting(action);
    if (nesting > 0 || ct_str_starts(ct_action_body(action), "else"))
        CT_PUSH(arena, *open, action);
    while (nesting < 0 && open->len && !ct_action_nesting(open->at[--open->len]))
        continue;
}
