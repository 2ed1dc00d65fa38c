#include "manifest/tokens.h"

#include "base/bytes.h"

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

static bool is_of_number(char c) {
    return ct_is_letter(c) || c == '.' || c == '+' || c == '-';
}

ct_str ct_take_number(ct_str *rest) {
    size_t digit = ct_str_starts(*rest, "-") || ct_str_starts(*rest, "+");
    digit += ct_str_starts(ct_str_from(*rest, digit), ".");
    if (digit == rest->len || !ct_is_digit(rest->ptr[digit]))
        return (ct_str){0};
    ct_str number = ct_str_slice(*rest, 0, ct_str_skip(*rest, digit, is_of_number));
    *rest = ct_str_from(*rest, number.len);
    return number;
}

size_t ct_literal_end(ct_str text, size_t at) {
    char quote = text.ptr[at++];
    while (at < text.len && text.ptr[at] != quote && (quote == '`' || text.ptr[at] != '\n'))
        at += quote != '`' && text.ptr[at] == '\\' ? 2 : 1;
    return CT_MIN(at, text.len);
}

ct_str ct_take_literal(ct_str *rest) {
    ct_str text = ct_str_trim(*rest);
    if (!text.len || !ct_opens_literal(text.ptr[0]))
        return (ct_str){0};
    size_t end = ct_literal_end(text, 0);
    if (end == text.len || text.ptr[end] == '\n')
        return (ct_str){0};
    *rest = ct_str_from(text, end + 1);
    return ct_str_slice(text, 1, end);
}

bool ct_is_literal(ct_str body) {
    return ct_take_literal(&body).ptr && !body.len;
}

ct_str ct_chain_at(ct_str text) {
    size_t len = ct_str_starts(text, "$");
    while (len < text.len && (ct_is_letter(text.ptr[len]) || text.ptr[len] == '.'))
        len++;
    return (ct_str){text.ptr, len};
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
        if (before != ':' && ct_str_take(rest, "="))
            return (ct_token){CT_TOKEN_ASSIGN, CT_STR("=")};
        /* A literal that is never closed is passed whole, or each quote in it would be tried. */
        *rest = ct_str_from(*rest, ct_opens_literal(rest->ptr[0]) ? ct_literal_end(*rest, 0) : 1);
    }
    return (ct_token){0};
}

ct_verb ct_take_verb(ct_str *body) {
    static const char *const keywords[] = {
        [CT_VERB_TEMPLATE] = "template", [CT_VERB_BREAK] = "break",
        [CT_VERB_CONTINUE] = "continue", [CT_VERB_IF] = "if",
        [CT_VERB_WITH] = "with",         [CT_VERB_RANGE] = "range",
        [CT_VERB_DEFINE] = "define",     [CT_VERB_BLOCK] = "block",
        [CT_VERB_ELSE] = "else",         [CT_VERB_END] = "end"};
    ct_str rest = *body;
    ct_str word = ct_take_word(&rest);
    for (size_t verb = CT_VERB_TEMPLATE; word.ptr && verb < CT_LENGTH(keywords); verb++) {
        if (ct_str_is(word, keywords[verb])) {
            *body = rest;
            return (ct_verb)verb;
        }
    }
    return ct_str_starts(*body, "/*") ? CT_VERB_COMMENT : CT_VERB_NONE;
}

ct_verb ct_action_verb(ct_str action) {
    ct_str body = ct_action_body(action);
    return ct_take_verb(&body);
}

int ct_verb_nesting(ct_verb verb) {
    return (verb >= CT_VERB_IF && verb <= CT_VERB_BLOCK) - (verb == CT_VERB_END);
}

void ct_branches_follow(ct_texts *open, ct_arena *arena, ct_str action) {
    ct_verb verb = ct_action_verb(action);
    if (ct_verb_nesting(verb) > 0 || verb == CT_VERB_ELSE)
        CT_PUSH(arena, *open, action);
    while (verb == CT_VERB_END && open->len &&
           ct_action_verb(open->at[--open->len]) == CT_VERB_ELSE)
        continue;
}
