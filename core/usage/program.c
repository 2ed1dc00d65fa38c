#include "usage/program.h"

static bool is_in_name(char c) {
    return ct_is_word(c) || c == '.';
}

/* Takes a string off `rest`, which starts with its quote. */
static ct_str take_string(ct_str *rest) {
    char quote[] = {rest->ptr[0], rest->ptr[0], rest->ptr[0], '\0'};
    if (!ct_str_starts(*rest, quote))
        quote[1] = '\0';
    ct_str_take(rest, quote);
    size_t end = 0;
    while (end < rest->len && !ct_str_starts(ct_str_from(*rest, end), quote))
        end += rest->ptr[end] == '\\' && end + 1 < rest->len ? 2 : 1;
    ct_str content = ct_str_slice(*rest, 0, end);
    *rest = ct_str_from(*rest, end);
    ct_str_take(rest, quote);
    return content;
}

/* The type of a blank or a comment is 0. */
static ct_code_token take_token(ct_str *rest) {
    ct_code_token token = {.type = rest->ptr[0]};
    size_t len = 1;
    if (token.type == '"' || token.type == '\'')
        return (ct_code_token){CT_CODE_STRING, .text = take_string(rest)};
    if (token.type == '#' || token.type == '\\') {
        len = ct_line_next(*rest, 0);
        len -= token.type == '#' && rest->ptr[len - 1] == '\n';
        token.type = 0;
    } else if (is_in_name(token.type)) {
        len = ct_str_skip(*rest, 0, is_in_name);
        token.type = CT_CODE_NAME;
    } else if (ct_str_any(*rest, ct_str_starts, CT_WORDS("==", "!=", "<=", ">="))) {
        len = 2;
        token.type = CT_CODE_COMPARISON;
    } else if (ct_str_any(*rest, ct_str_starts, CT_WORDS("+=", "|=", "**"))) {
        len = 2;
        token.type = token.type == '*' ? CT_CODE_SPREAD : '=';
    } else if (token.type != '\n' && ct_is_space(token.type)) {
        token.type = 0;
    }
    token.text = ct_str_slice(*rest, 0, len);
    *rest = ct_str_from(*rest, len);
    return token;
}

static void read_tokens(ct_program *p, ct_str text) {
    CT_PUSH(p->arena, p->tokens, (ct_code_token){.type = '('});
    size_t open = 0;
    for (uint32_t line = 1; text.len;) {
        const char *start = text.ptr;
        ct_code_token token = take_token(&text);
        token.line = line;
        token.outer = open;
        token.next = p->tokens.len + 1;
        for (; start < text.ptr; start++)
            line += *start == '\n';
        if (!token.type)
            continue;
        if (strchr("([{", token.type)) {
            open = p->tokens.len;
        } else if (strchr(")]}", token.type)) {
            p->is_balanced &= open != 0;
            p->tokens.at[open].next = token.next;
            open = p->tokens.at[open].outer;
        }
        CT_PUSH(p->arena, p->tokens, token);
    }
    p->is_balanced &= open == 0;
    size_t end = p->tokens.at[0].next = p->tokens.len + 1;
    CT_PUSH(p->arena, p->tokens, (ct_code_token){')', CT_STR(""), .next = end});
    CT_PUSH(p->arena, p->tokens, (ct_code_token){'\n', CT_STR(""), .next = end + 1});
}

/* For `import PATH`, and for each name after `from PATH import`. Either may have an `as`. */
static void read_import(ct_program *p, const ct_code_token *at) {
    ct_str from = at - p->tokens.at > 2 && ct_code_is(at - 2, "from") ? at[-1].text : CT_STR("");
    const ct_code_token *end = &p->tokens.at[at[1].type == '(' ? at[1].next : at->next];
    for (at++; at < end || (at->type != '\n' && at->type != ';' && at->line); at++) {
        if (ct_code_is(at, "import"))
            return;
        if (at->type != CT_CODE_NAME)
            continue;
        ct_str path = ct_str_printf(p->arena, "%.*s.%.*s.", CT_FMT(from), CT_FMT(at->text));
        bool has_alias = ct_code_is(at + 1, "as") && at[2].type == CT_CODE_NAME;
        at += has_alias ? 2 : 0;
        while (path.len && path.ptr[0] == '.')
            path = ct_str_from(path, 1);
        if (ct_str_take(&path, "models.") || ct_str_take(&path, "model."))
            *ct_table_put(&p->models, p->arena, ct_str_last(at->text, '.')) = (void *)path.ptr;
    }
}

ct_program ct_program_read(ct_arena *arena, ct_str text) {
    ct_program p = {arena, .is_balanced = true};
    read_tokens(&p, text);
    for (size_t i = 1; i < p.tokens.len; i++)
        if (ct_code_is(&p.tokens.at[i], "import"))
            read_import(&p, &p.tokens.at[i]);
    return p;
}

bool ct_code_sets(const ct_code_token *token, const char *key) {
    return (token->type == CT_CODE_NAME || token->type == CT_CODE_STRING) &&
           (token[1].type == '=' || token[1].type == ':') &&
           ct_str_is(ct_str_last(token->text, '.'), key);
}

static ct_model model_at(ct_str path) {
    ct_model model = {CT_STR(""), CT_STR(""), CT_STR("")};
    for (ct_str rest = path; rest.len && !model.kind.len;) {
        ct_str label = ct_str_cut(&rest, '.');
        if (model.version.len && label.len && label.ptr[0] >= 'A' && label.ptr[0] <= 'Z')
            model.kind = label;
        else if (label.len > 1 && label.ptr[0] == 'v' && ct_is_digit(label.ptr[1]) &&
                 !ct_str_has(label, "_"))
            model = (ct_model){ct_str_between(path.ptr, label.ptr), label, model.kind};
    }
    return model;
}

ct_model ct_program_model(const ct_program *program, const ct_code_token *token) {
    ct_str rest = token->text;
    const char *path =
        token->type == CT_CODE_NAME ? ct_table_get(&program->models, ct_str_cut(&rest, '.')) : NULL;
    return path ? model_at(ct_str_printf(program->arena, "%s%.*s", path, CT_FMT(rest)))
                : (ct_model){0};
}

ct_code_type ct_program_type_in(const ct_program *program, size_t brace) {
    const ct_code_token *all = program->tokens.at;
    ct_code_type type = {CT_STR(""), CT_STR(""), false};
    for (size_t i = brace + 1; i + 1 < all[brace].next; i = all[i].next) {
        const ct_code_token *key = &all[i];
        bool is_key = key[1].type == '=' || key[1].type == ':';
        type.is_computed |= ct_code_is(key, "for") || (is_key && ct_str_has(key->text, "${"));
        ct_str *part = !is_key                              ? NULL
                       : ct_str_is(key->text, "apiVersion") ? &type.api_version
                       : ct_str_is(key->text, "kind")       ? &type.kind
                                                            : NULL;
        if (!part)
            continue;
        if (part->len || key[2].type != CT_CODE_STRING || ct_str_has(key[2].text, "{") ||
            !strchr(",\n}", key[3].type))
            type.is_computed = true;
        else
            *part = key[2].text;
    }
    return type;
}
