#include "manifest/template_syntax.h"

#include "manifest/template.h"
#include "manifest/template_functions.h"
#include "manifest/tokens.h"
#include "manifest/typing.h"

enum { MOST_BRACKETS = 1000, MOST_VARIABLES = 10000, LONGEST_SHOWN = 40 };

typedef struct ct_open_action {
    ct_str word;
    size_t offset;
    size_t variables;      /* how many there were before it */
    size_t first_variable; /* of those that can be seen within it */
    bool takes_else;
    bool in_loop, moves_dot, in_definition; /* of the text within it */
} open_action;

typedef enum token_kind {
    CLOSER, /* the braces that end the action */
    WORD,
    VARIABLE,
    FIELD,
    DOT,
    STRING,
    CONSTANT, /* a number, a character, a boolean or `nil` */
    ASSIGN,
    SIGN, /* a bracket, a pipe or a comma */
    BAD
} token_kind;

typedef struct parser {
    ct_template_scope *scope;
    ct_str text;
    size_t at;
    token_kind kind; /* of the token at hand */
    ct_str token;
    bool follows_space;
    int brackets;
    ct_parsed_action result;
} parser;

/* `rest` follows a backslash. */
static bool take_escape(ct_buf *out, ct_str *rest) {
    static const char letters[] = "abfnrtv\\\"";
    const char *letter = rest->len && rest->ptr[0] ? strchr(letters, rest->ptr[0]) : NULL;
    if (letter) {
        ct_buf_putc(out, "\a\b\f\n\r\t\v\\\""[letter - letters]);
        *rest = ct_str_from(*rest, 1);
        return true;
    }
    bool is_rune = ct_str_starts(*rest, "u") || ct_str_starts(*rest, "U");
    bool is_hex = is_rune || ct_str_starts(*rest, "x");
    size_t end = !is_rune ? 3 : rest->ptr[0] == 'u' ? 5 : 9;
    uint32_t base = is_hex ? 16 : 8;
    uint32_t code = 0;
    for (size_t i = is_hex; i < end; i++) {
        if (i >= rest->len || (uint32_t)ct_digit_value(rest->ptr[i]) >= base)
            return false;
        code = code * base + (uint32_t)ct_digit_value(rest->ptr[i]);
    }
    if (code > (is_rune ? 0x10ffffU : 0xffU))
        return false;
    char bytes[4] = {(char)code};
    ct_buf_add(out, (ct_str){bytes, is_rune ? ct_utf8_encode(code, bytes) : 1});
    *rest = ct_str_from(*rest, end);
    return true;
}

bool ct_template_unquote(ct_buf *out, ct_str literal) {
    ct_str rest = ct_str_slice(literal, 1, literal.len - 1);
    bool is_raw = literal.ptr[0] == '`';
    while (rest.len) {
        char c = rest.ptr[0];
        rest = ct_str_from(rest, 1);
        if (c == '\\' && !is_raw) {
            if (!take_escape(out, &rest))
                return false;
        } else if (c != '\r' || !is_raw) {
            ct_buf_putc(out, c);
        }
    }
    return true;
}

/* Keeps the first fault, and gives false. */
static bool fail(parser *p, const char *why) {
    p->result.fault = p->result.fault ? p->result.fault : why;
    p->kind = BAD;
    return false;
}

static bool fail_at_token(parser *p, const char *before, const char *after) {
    if (p->kind == BAD)
        return false;
    p->result.quotes = true;
    ct_str shown = p->token;
    if (p->kind == STRING || shown.len > LONGEST_SHOWN)
        shown = CT_STR("...");
    return fail(p, ct_arena_printf(p->scope->arena, "%s`%.*s`%s", before, CT_FMT(shown), after));
}

static bool unexpected(parser *p) {
    return fail_at_token(p, "", " is out of place in this action");
}

static ct_str rest_of(const parser *p) {
    return ct_str_from(p->text, p->at);
}

static char peek(const parser *p, size_t ahead) {
    return (char)(p->at + ahead < p->text.len ? p->text.ptr[p->at + ahead] : '\0');
}

/* The length of the closing braces here, with any mark that trims; or 0. */
static size_t closer_length(const parser *p) {
    size_t mark = ct_is_space(peek(p, 0)) && peek(p, 1) == '-' ? 2 : 0;
    return peek(p, mark) == '}' && peek(p, mark + 1) == '}' ? mark + 2 : 0;
}

static token_kind scan_quoted(parser *p) {
    size_t start = p->at;
    char quote = peek(p, 0);
    p->at = ct_literal_end(p->text, start);
    if (peek(p, 0) != quote) {
        fail(p, "a quote in this action is never closed");
        return BAD;
    }
    ct_str literal = ct_str_slice(p->text, start, ++p->at);
    ct_buf text = {0};
    bool is_valid = quote == '\'' ? ct_utf8_count(literal) == 3 || literal.ptr[1] == '\\'
                                  : quote == '`' || ct_template_unquote(&text, literal);
    ct_buf_free(&text);
    if (!is_valid)
        fail(p, quote == '"' ? "a string in this action has an escape that Go does not know"
                             : "single quotes in an action may hold only one character");
    return !is_valid ? BAD : quote == '\'' ? CONSTANT : STRING;
}

/* Go spells numbers as kubectl's YAML does, but has imaginary and hexadecimal floats too, and takes
 * no integer such as `08` for a float. */
static token_kind scan_number(parser *p, ct_str number) {
    p->at += number.len;
    ct_typed typed = ct_typing_resolve(p->scope->arena, number);
    bool has_fraction = ct_str_any(number, ct_str_has, CT_WORDS(".", "e", "E"));
    if ((typed.type == CT_NUMBER && (has_fraction || !typed.is_float || typed.beyond_int64)) ||
        ct_str_ends(number, "i") ||
        (ct_str_has_nocase(number, "0x") && ct_str_any(number, ct_str_has, CT_WORDS("p", "P"))))
        return CONSTANT;
    fail(p, "this action has a number that Go cannot read");
    return BAD;
}

static token_kind scan_name(parser *p) {
    size_t start = p->at;
    p->at = ct_str_skip(p->text, start + 1, ct_is_letter);
    char next = peek(p, 0);
    if (next && !ct_is_space(next) && !strchr(".,|:()", next) && !closer_length(p)) {
        fail(p, "a name in this action runs into a character that no name may have");
        return BAD;
    }
    static const char *const constants[] = {"true", "false", "nil", NULL};
    ct_str name = ct_str_slice(p->text, start, p->at);
    if (name.ptr[0] == '.')
        return name.len > 1 ? FIELD : DOT;
    if (name.ptr[0] == '$')
        return VARIABLE;
    return ct_str_among(name, constants) ? CONSTANT : WORD;
}

static token_kind scan(parser *p) {
    char c = peek(p, 0);
    size_t closer = closer_length(p);
    if (closer) {
        p->at += closer;
        return CLOSER;
    }
    if (p->at >= p->text.len) {
        fail(p, "this action has no closing `}}`");
        return BAD;
    }
    if (ct_opens_literal(c))
        return scan_quoted(p);
    ct_str rest = rest_of(p);
    ct_str number = ct_take_number(&rest);
    if (number.ptr)
        return scan_number(p, number);
    if (c == '.' || c == '$' || ct_is_letter(c))
        return scan_name(p);
    size_t assign = c == '=' ? 1 : ct_str_starts(rest, ":=") ? 2 : 0;
    p->at += assign ? assign : 1;
    return assign ? ASSIGN : SIGN;
}

static void advance(parser *p) {
    if (p->result.fault)
        return;
    size_t start = p->at;
    while (ct_is_space(peek(p, 0)) && !closer_length(p))
        p->at++;
    p->follows_space = p->at > start;
    start = p->at;
    p->kind = scan(p);
    p->token = ct_str_trim(ct_str_slice(p->text, start, p->at));
}

static bool is_at(const parser *p, token_kind kind, const char *token) {
    return p->kind == kind && ct_str_is(p->token, token);
}

static ct_verb verb_at(const parser *p) {
    return p->kind == WORD ? ct_take_verb(&(ct_str){p->token.ptr, p->token.len}) : CT_VERB_NONE;
}

static open_action innermost(const ct_template_scope *scope) {
    return scope->open.len ? scope->open.at[scope->open.len - 1] : (open_action){0};
}

bool ct_template_scope_is_top(const ct_template_scope *scope) {
    return !innermost(scope).moves_dot;
}

static bool is_declared(const ct_template_scope *scope, ct_str name) {
    size_t first = innermost(scope).first_variable;
    if (name.len == 1 || scope->variables.len - first > MOST_VARIABLES)
        return true;
    for (size_t i = scope->variables.len; i-- > first;)
        if (ct_str_equal(scope->variables.at[i], name))
            return true;
    return false;
}

/* The token at hand is a field of Helm's top object. */
static void note_top_field(parser *p) {
    static const char *const fields[] = {".Values",   ".Release",      ".Chart",     ".Files",
                                         ".Template", ".Capabilities", ".Subcharts", NULL};
    p->result.reads_unknown_field |= !ct_str_among(p->token, fields);
}

static bool take_pipeline(parser *p, bool is_range);

static bool take_brackets(parser *p) {
    if (++p->brackets > MOST_BRACKETS)
        return fail(p, "brackets nest deeper than the limit of 1,000 levels");
    advance(p);
    if (!take_pipeline(p, false))
        return false;
    p->brackets--;
    return is_at(p, SIGN, ")") || fail(p, "a bracket in this action is never closed");
}

static bool take_operand(parser *p) {
    token_kind kind = p->kind;
    open_action around = innermost(p->scope);
    bool is_top = is_at(p, VARIABLE, "$") && !around.in_definition;
    if (is_at(p, SIGN, "(")) {
        if (!take_brackets(p))
            return false;
    } else if (kind == CLOSER || kind >= ASSIGN || verb_at(p)) {
        return unexpected(p);
    } else if (kind == WORD && !ct_template_has_function(p->token)) {
        return fail_at_token(p, "Helm has no function ", "");
    } else if (kind == VARIABLE && !is_declared(p->scope, p->token)) {
        return fail_at_token(p, "the variable ", " is not declared");
    } else if (kind == FIELD && !around.moves_dot) {
        note_top_field(p);
    }
    for (advance(p); p->kind == FIELD && !p->follows_space; advance(p), is_top = false) {
        if (kind == DOT || kind == STRING || kind == CONSTANT)
            return unexpected(p);
        if (is_top)
            note_top_field(p);
    }
    return p->kind != BAD;
}

static bool ends_pipeline(const parser *p) {
    return p->kind == CLOSER || is_at(p, SIGN, ")");
}

static bool take_command(parser *p) {
    while (take_operand(p)) {
        if (ends_pipeline(p) || is_at(p, SIGN, "|"))
            return true;
        if (!p->follows_space)
            return unexpected(p);
    }
    return false;
}

/* `$a :=`, or for a range also `$i, $a :=`. */
static void take_declarations(parser *p, bool is_range) {
    for (int count = 0; p->kind == VARIABLE; count++) {
        parser ahead = *p;
        advance(&ahead);
        bool has_next = is_range && !count && is_at(&ahead, SIGN, ",");
        if (ahead.kind != ASSIGN && !has_next)
            return;
        CT_PUSH(p->scope->arena, p->scope->variables, p->token);
        *p = ahead;
        advance(p);
        if (!has_next)
            return;
    }
}

/* Up to a closing bracket, or the end of the action. */
static bool take_pipeline(parser *p, bool is_range) {
    take_declarations(p, is_range);
    if (ends_pipeline(p))
        return fail(p, "this action lacks a value");
    while (take_command(p)) {
        if (!ends_pipeline(p))
            advance(p);
        if (ends_pipeline(p))
            return true;
        if (p->kind == DOT || p->kind == STRING || p->kind == CONSTANT)
            return unexpected(p);
    }
    return false;
}

static bool take_closer(parser *p) {
    return p->kind == CLOSER || unexpected(p);
}

static bool take_name(parser *p) {
    advance(p);
    if (p->kind != STRING)
        return unexpected(p);
    advance(p);
    return p->kind != BAD;
}

static void take_opener(parser *p, ct_verb verb, size_t offset) {
    ct_template_scope *scope = p->scope;
    open_action opened = innermost(scope);
    opened.word = p->token;
    opened.offset = offset;
    opened.variables = scope->variables.len;
    bool is_define = verb == CT_VERB_DEFINE;
    bool is_definition = is_define || verb == CT_VERB_BLOCK;
    opened.takes_else = !is_definition;
    if (is_define && scope->open.len)
        fail(p, "a `define` may not lie within another action");
    if (is_definition)
        take_name(p);
    else
        advance(p);
    if ((!is_define && !take_pipeline(p, verb == CT_VERB_RANGE)) || !take_closer(p))
        return;
    opened.in_loop = verb == CT_VERB_RANGE || (opened.in_loop && !is_definition);
    opened.moves_dot |= verb != CT_VERB_IF;
    opened.in_definition |= is_definition;
    if (is_definition)
        opened.first_variable = opened.variables = scope->variables.len;
    CT_PUSH(scope->arena, scope->open, opened);
}

static void take_else(parser *p) {
    ct_template_scope *scope = p->scope;
    open_action around = innermost(scope);
    advance(p);
    bool goes_on = verb_at(p) == CT_VERB_IF || verb_at(p) == CT_VERB_WITH;
    if (!around.takes_else) {
        fail(p, "this `else` belongs to no `if`, `with` or `range`");
        return;
    }
    if (goes_on && !ct_str_equal(p->token, around.word)) {
        unexpected(p);
        return;
    }
    if (goes_on)
        advance(p);
    if ((goes_on && !take_pipeline(p, false)) || !take_closer(p))
        return;
    open_action *own = &scope->open.at[scope->open.len - 1];
    own->takes_else = goes_on;
    own->in_loop = scope->open.len > 1 && own[-1].in_loop;
}

static void take_end(parser *p) {
    ct_template_scope *scope = p->scope;
    advance(p);
    if (!take_closer(p))
        return;
    if (scope->open.len)
        scope->variables.len = scope->open.at[--scope->open.len].variables;
    else
        fail(p, "this `end` closes nothing");
}

static void take_comment(parser *p) {
    ct_str rest = ct_str_from(rest_of(p), 2);
    const char *end = ct_str_find(rest, ct_str_of("*/"));
    p->at = end ? (size_t)(end - p->text.ptr) + 2 : p->text.len;
    if (!end || !closer_length(p))
        fail(p, "this comment does not end in `*/}}`");
    p->at += closer_length(p);
}

static void take_action(parser *p, size_t offset) {
    advance(p);
    ct_verb verb = verb_at(p);
    if (ct_verb_nesting(verb) > 0) {
        take_opener(p, verb, offset);
    } else if (verb == CT_VERB_ELSE) {
        take_else(p);
    } else if (verb == CT_VERB_END) {
        take_end(p);
    } else if (verb == CT_VERB_BREAK || verb == CT_VERB_CONTINUE) {
        if (!innermost(p->scope).in_loop)
            fail_at_token(p, "this ", " lies in no `range`");
        advance(p);
        take_closer(p);
    } else if (verb != CT_VERB_TEMPLATE || (take_name(p) && p->kind != CLOSER)) {
        if (take_pipeline(p, false))
            take_closer(p);
    }
}

ct_parsed_action ct_template_parse_action(ct_template_scope *scope, ct_str text, size_t at) {
    parser p = {.scope = scope, .text = text, .at = at + 2};
    size_t variables = scope->variables.len;
    p.at += peek(&p, 0) == '-' && ct_is_space(peek(&p, 1)) ? 2 : 0;
    if (ct_str_starts(rest_of(&p), "/*"))
        take_comment(&p);
    else
        take_action(&p, at);
    if (p.result.fault)
        scope->variables.len = variables;
    p.result.end = p.at;
    return p.result;
}

ct_template_fault ct_template_parse_all(ct_template_scope *scope, ct_str text) {
    ct_template_fault first = {0};
    for (size_t at = 0; (at = ct_template_find_opening(text, at)) < text.len;) {
        ct_parsed_action action = ct_template_parse_action(scope, text, at);
        if (action.fault && !first.why)
            first = (ct_template_fault){.why = action.fault, .offset = at, .quotes = action.quotes};
        at = action.end;
    }
    return first;
}

ct_template_fault ct_template_parse(ct_arena *arena, ct_str text) {
    ct_template_scope scope = {.arena = arena};
    ct_template_fault fault = ct_template_parse_all(&scope, text);
    if (fault.why || !scope.open.len)
        return fault;
    open_action last = innermost(&scope);
    return (ct_template_fault){
        .why = ct_arena_printf(arena, "this `%.*s` has no `end`", CT_FMT(last.word)),
        .offset = last.offset};
}
