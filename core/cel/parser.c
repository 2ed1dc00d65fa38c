/* Recursive descent. After an error the lexer gives only CT_TOKEN_END, so every loop ends. */
#include "cel/parser.h"

#include "cel/lexer.h"
#include "cel/macros.h"
#include "cel/names.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

/* The first two are the server's. A chain of optMap() doubles its weight with each link. */
enum { MOST_CODE_POINTS = 100000, MOST_DEPTH = 250, MOST_WEIGHT = 1000000 };

/* The server limits the nesting of each of these rules of its grammar, and that of the result. */
typedef enum grammar_rule { EXPRESSION, RELATION, CALCULATION, GRAMMAR_RULES } grammar_rule;

typedef struct parser {
    ct_cel_builder b;
    ct_cel_lexer lexer;
    ct_cel_token token; /* the next */
    uint32_t taken_end; /* of the one before */
    int nesting[GRAMMAR_RULES];
    CT_VEC(ct_cel_expr *) pending; /* a stack of the operands of unfinished nodes */
} parser;

#define REFUSE(p, ...) ct_cel_refuse((p)->lexer.outcome, (p)->b.arena, __VA_ARGS__)

static ct_cel_token take(parser *p) {
    ct_cel_token taken = p->token;
    p->taken_end = taken.end;
    p->token = ct_cel_lex(&p->lexer, taken.end);
    return taken;
}

static bool is_sign(ct_cel_token token, const char *sign) {
    return token.kind == CT_TOKEN_SIGN && token.text.ptr[0] == sign[0] &&
           ct_str_is(token.text, sign);
}

static bool accept(parser *p, const char *sign) {
    bool is_there = is_sign(p->token, sign);
    if (is_there)
        take(p);
    return is_there;
}

static void refuse_token(parser *p, const char *wanted) {
    ct_str text = ct_str_slice(p->lexer.source, p->token.start, p->token.end);
    if (p->token.kind == CT_TOKEN_END)
        REFUSE(p, p->token.start, "complete the expression", "it ends where %s should follow",
               wanted);
    else
        REFUSE(p, p->token.start, "correct the syntax", "`%s` stands where %s should",
               ct_cel_excerpt(p->b.arena, text), wanted);
    p->token.kind = CT_TOKEN_END;
}

static void expect(parser *p, const char *sign) {
    if (!accept(p, sign))
        refuse_token(p, ct_arena_printf(p->b.arena, "`%s`", sign));
}

static void limit_depth(parser *p, int depth) {
    if (depth <= MOST_DEPTH)
        return;
    REFUSE(p, p->token.start, "split it into several rules",
           "it nests deeper than the %d levels allowed", MOST_DEPTH);
    p->token.kind = CT_TOKEN_END;
}

/* Ends the node at the last token taken, and counts it as one level above its operands. */
static ct_cel_expr *nest(parser *p, ct_cel_expr *expr) {
    expr->end = p->taken_end;
    limit_depth(p, ++expr->depth);
    return expr;
}

static ct_cel_expr *leaf(parser *p, ct_cel_form form, size_t start) {
    ct_cel_expr *expr = ct_cel_expr_new(&p->b, form, start, NULL, 0);
    expr->end = p->taken_end > start ? p->taken_end : (uint32_t)start;
    return expr;
}

static void push(parser *p, ct_cel_expr *operand) {
    CT_PUSH(p->b.arena, p->pending, operand);
}

/* A node of all that was pushed since the stack was `base` high. */
static ct_cel_expr *gather(parser *p, ct_cel_form form, size_t at, size_t base) {
    size_t count = p->pending.len - base;
    ct_cel_expr *expr =
        ct_cel_expr_new(&p->b, form, at, count ? p->pending.at + base : NULL, count);
    expr->end = p->taken_end > expr->end ? p->taken_end : expr->end;
    p->pending.len = base;
    return expr;
}

static bool accept_optional(parser *p, const char *feature) {
    if (is_sign(p->token, "?"))
        ct_cel_require(p->lexer.outcome, 29, p->token.start, ct_str_of(feature), NULL);
    return accept(p, "?");
}

static ct_cel_expr *expression(parser *p);

static ct_cel_expr *number(parser *p, size_t start, bool is_negative) {
    ct_cel_token token = take(p);
    const char *digits = ct_arena_copy(p->b.arena, token.text);
    ct_cel_expr *expr = leaf(p, CT_EXPR_LITERAL, start);
    bool fits = false;
    if (token.kind == CT_TOKEN_DOUBLE) {
        expr->kind = CT_CEL_DOUBLE;
        expr->real = strtod(digits, NULL) * (is_negative ? -1 : 1);
        fits = !isinf(expr->real);
    } else {
        errno = 0;
        uint64_t value = strtoull(digits, NULL, ct_str_starts(token.text, "0x") ? 16 : 10);
        expr->kind = token.kind == CT_TOKEN_UINT ? CT_CEL_UINT : CT_CEL_INT;
        expr->integer = is_negative ? 0 - value : value;
        fits = !errno && (expr->kind == CT_CEL_UINT || value <= (uint64_t)INT64_MAX + is_negative);
    }
    if (!fits)
        REFUSE(p, start, "use a smaller one", "a number is too large for its type");
    return expr;
}

static ct_cel_expr *aggregate(parser *p, ct_cel_form form, size_t start, const char *closer) {
    size_t base = p->pending.len;
    bool has_more = !accept(p, ",");
    while (has_more && !is_sign(p->token, closer)) {
        bool is_optional = accept_optional(p, form == CT_EXPR_LIST ? "[?item]" : "{?key: value}");
        if (form == CT_EXPR_MAP) {
            push(p, expression(p));
            expect(p, ":");
        }
        ct_cel_expr *value = expression(p);
        value->is_optional = is_optional;
        push(p, value);
        has_more = accept(p, ",");
    }
    expect(p, closer);
    return gather(p, form, start, base);
}

/* "a.b.c" for names and dots alone; otherwise empty. */
static ct_str dotted_name(parser *p, const ct_cel_expr *expr) {
    if (expr->form != CT_EXPR_SELECT)
        return expr->form == CT_EXPR_NAME ? expr->text : CT_STR("");
    ct_str first = dotted_name(p, expr->operands[0]);
    if (!first.len)
        return first;
    return ct_str_printf(p->b.arena, "%.*s.%.*s", CT_FMT(first), CT_FMT(expr->text));
}

/* Leaves the values as the operands. False if a field is optional, or is not known. */
static bool find_fields(parser *p, ct_cel_expr *expr) {
    expr->count /= 2;
    expr->fields = CT_NEW_ARRAY(p->b.arena, uint8_t, expr->count + 1);
    for (size_t i = 0; i < expr->count; i++) {
        const ct_cel_expr *key = expr->operands[2 * i];
        expr->operands[i] = expr->operands[2 * i + 1];
        uint8_t at = 0;
        while (at < CT_CEL_MOST_FIELDS && !(expr->message->fields[at].name &&
                                            ct_str_is(key->text, expr->message->fields[at].name)))
            at++;
        if (key->form != CT_EXPR_NAME || at == CT_CEL_MOST_FIELDS || expr->operands[i]->is_optional)
            return false;
        expr->fields[i] = at;
    }
    return true;
}

/* `Name{field: value}`, whose fields are read as a map's entries. */
static ct_cel_expr *message(parser *p, const ct_cel_expr *name) {
    ct_cel_expr *expr = aggregate(p, CT_EXPR_MAP, take(p).start, "}");
    expr->start = name->start;
    expr->text = dotted_name(p, name);
    expr->form = CT_EXPR_MESSAGE;
    expr->message = ct_cel_message_named(expr->text);
    if (expr->message && find_fields(p, expr))
        return expr;
    expr->form = CT_EXPR_UNKNOWN;
    expr->count = 0;
    static const char *const aliases[] = {"duration", "timestamp", "list",
                                          "map",      "null_type", NULL};
    if (ct_str_starts(expr->text, "google.protobuf.") || ct_str_among(expr->text, aliases))
        ct_cel_give_up(p->lexer.outcome, name->start, NULL, "it builds a protobuf message");
    else
        REFUSE(p, name->start, "write a map, as in `{'name': 1}`", "`%s` is no type of message",
               ct_cel_excerpt(p->b.arena, expr->text));
    return expr;
}

/* After the opening bracket. `receiver` is NULL for a global call. */
static ct_cel_expr *call(parser *p, ct_cel_expr *receiver, ct_cel_token name, bool may_be_macro) {
    ct_str prefix = receiver && receiver->form == CT_EXPR_NAME ? receiver->text : CT_STR("");
    const ct_cel_function *function = prefix.len ? ct_cel_function_find(prefix, name.text) : NULL;
    bool is_method = receiver && !function;
    size_t base = p->pending.len;
    if (is_method)
        push(p, receiver);
    for (bool has_more = !is_sign(p->token, ")"); has_more; has_more = accept(p, ","))
        push(p, expression(p));
    expect(p, ")");
    ct_cel_expr *expr = gather(p, CT_EXPR_CALL, name.start, base);
    expr->start = receiver ? receiver->start : name.start;
    expr->is_method = is_method;
    ct_cel_call written = {name.text, name.start, is_method, expr->operands, expr->count};
    ct_cel_expr *expanded = may_be_macro ? ct_cel_expand(&p->b, &written) : NULL;
    if (expanded) {
        expanded->start = expr->start;
        expanded->end = expr->end;
        expanded->depth = expr->depth;
        return expanded;
    }
    expr->text = name.text;
    expr->function = function ? function : ct_cel_function_find(CT_STR(""), name.text);
    if (!expr->function) {
        /* It may be a macro, whose arguments mean nothing on their own. */
        expr->form = CT_EXPR_UNKNOWN;
        expr->count = is_method;
    }
    return expr;
}

static bool is_keyword(ct_str word) {
    return ct_str_is(word, "true") || ct_str_is(word, "false") || ct_str_is(word, "null");
}

static ct_cel_expr *name_or_call(parser *p) {
    size_t start = p->token.start;
    bool has_dot = accept(p, ".");
    if (p->token.kind != CT_TOKEN_NAME) {
        refuse_token(p, has_dot ? "a name" : "a value");
        return leaf(p, CT_EXPR_UNKNOWN, start);
    }
    ct_cel_token name = take(p);
    if (!has_dot && is_keyword(name.text)) {
        ct_cel_expr *expr = leaf(p, CT_EXPR_LITERAL, start);
        expr->kind = name.text.ptr[0] == 'n' ? CT_CEL_NULL : CT_CEL_BOOL;
        expr->integer = name.text.ptr[0] == 't';
        return expr;
    }
    if (ct_cel_is_reserved(name.text))
        REFUSE(p, name.start, "choose another name", "`%.*s` is a reserved word",
               CT_FMT(name.text));
    if (accept(p, "("))
        return call(p, NULL, name, !has_dot);
    ct_cel_expr *expr = leaf(p, CT_EXPR_NAME, start);
    expr->text = name.text;
    return expr;
}

/* Whether the next token is a minus that belongs to a number. */
static bool starts_negative_number(const parser *p) {
    if (!is_sign(p->token, "-"))
        return false;
    ct_cel_token_kind next = ct_cel_lex(&p->lexer, p->token.end).kind;
    return next == CT_TOKEN_INT || next == CT_TOKEN_DOUBLE;
}

static ct_cel_expr *primary(parser *p) {
    ct_cel_token token = p->token;
    if (token.kind == CT_TOKEN_STRING || token.kind == CT_TOKEN_BYTES) {
        ct_cel_expr *expr = leaf(p, CT_EXPR_LITERAL, take(p).start);
        expr->kind = token.kind == CT_TOKEN_STRING ? CT_CEL_STRING : CT_CEL_BYTES;
        expr->text = token.text;
        return expr;
    }
    if (token.kind >= CT_TOKEN_INT || starts_negative_number(p))
        return number(p, token.start, accept(p, "-"));
    if (accept(p, "["))
        return aggregate(p, CT_EXPR_LIST, token.start, "]");
    if (accept(p, "{"))
        return aggregate(p, CT_EXPR_MAP, token.start, "}");
    if (!accept(p, "("))
        return name_or_call(p);
    ct_cel_expr *expr = expression(p);
    expect(p, ")");
    expr->start = token.start;
    expr->end = p->taken_end;
    return expr;
}

/* After the dot. */
static ct_cel_expr *selection(parser *p, ct_cel_expr *operand) {
    bool is_optional = accept_optional(p, ".?");
    ct_cel_token name = p->token;
    if (is_sign(name, "in") || (name.kind == CT_TOKEN_NAME && is_keyword(name.text)))
        REFUSE(p, name.start, ct_arena_printf(p->b.arena, "write `__%.*s__`", CT_FMT(name.text)),
               "`%.*s` is a reserved word", CT_FMT(name.text));
    if (name.kind == CT_TOKEN_QUOTED_NAME) {
        name.text = ct_str_slice(name.text, 1, name.text.len - 1);
        ct_cel_require(&p->b.program->outcome, 37, name.start, name.text,
                       "in place of backticks, write `['key']`");
    } else if (name.kind != CT_TOKEN_NAME) {
        refuse_token(p, "the name of a field");
    }
    take(p);
    if (!is_optional && name.kind == CT_TOKEN_NAME && accept(p, "("))
        return call(p, operand, name, true);
    ct_cel_expr *expr = ct_cel_expr_new(
        &p->b, is_optional ? CT_EXPR_OPTIONAL_SELECT : CT_EXPR_SELECT, name.start, &operand, 1);
    expr->text = name.text;
    /* The only names with dots in them are those of a few types. */
    bool may_be_type = !is_optional && operand->form == CT_EXPR_NAME &&
                       (ct_str_starts(operand->text, "google") || ct_str_is(operand->text, "net"));
    ct_str full = may_be_type ? dotted_name(p, expr) : CT_STR("");
    int since = 0;
    if (may_be_type &&
        (ct_str_starts(full, "google.protobuf") || ct_cel_type_named(full, &since))) {
        expr->form = CT_EXPR_NAME;
        expr->text = full;
        expr->count = 0;
    }
    return expr;
}

static ct_cel_expr *member(parser *p) {
    bool is_bracketed = is_sign(p->token, "(");
    ct_cel_expr *expr = primary(p);
    for (;;) {
        size_t at = p->token.start;
        if (accept(p, ".")) {
            expr = nest(p, selection(p, expr));
        } else if (accept(p, "[")) {
            ct_str name = accept_optional(p, "[?index]") ? CT_STR("[?]") : CT_STR("[]");
            ct_cel_expr *operands[] = {expr, expression(p)};
            expect(p, "]");
            expr = nest(p, ct_cel_expr_call(&p->b, name, at, operands, 2));
        } else if (is_sign(p->token, "{") && !is_bracketed && dotted_name(p, expr).len) {
            expr = message(p, expr);
        } else {
            return expr;
        }
    }
}

/* A run of `!` or of `-`, in which pairs cancel. */
static ct_cel_expr *unary(parser *p) {
    ct_cel_token first = p->token;
    const char *sign = is_sign(first, "-") && !starts_negative_number(p) ? "-" : "!";
    bool applies = false;
    while (accept(p, sign))
        applies = !applies;
    ct_cel_expr *operand = member(p);
    return applies ? ct_cel_expr_call(&p->b, first.text, first.start, &operand, 1) : operand;
}

enum { COMPARISONS = 1, SUMS, PRODUCTS };

static int precedence(ct_cel_token token) {
    if (token.kind != CT_TOKEN_SIGN)
        return 0;
    char c = token.text.ptr[0];
    if (c == '*' || c == '/' || c == '%')
        return PRODUCTS;
    if (c == '+' || c == '-')
        return SUMS;
    bool compares =
        c == '<' || c == '>' || c == '=' || c == 'i' || (c == '!' && token.text.len == 2);
    return compares ? COMPARISONS : 0;
}

/* The operators of at least that precedence. */
static ct_cel_expr *binary(parser *p, grammar_rule rule, int least) {
    limit_depth(p, ++p->nesting[rule]);
    ct_cel_expr *left = rule == RELATION ? binary(p, CALCULATION, SUMS) : unary(p);
    while (precedence(p->token) >= least) {
        ct_cel_token sign = take(p);
        ct_cel_expr *operands[] = {left, binary(p, rule, precedence(sign) + 1)};
        left = nest(p, ct_cel_expr_call(&p->b, sign.text, sign.start, operands, 2));
    }
    p->nesting[rule]--;
    return left;
}

static ct_cel_expr *logic(parser *p, bool is_or) {
    size_t base = p->pending.len;
    size_t at = p->token.start;
    do
        push(p, is_or ? logic(p, false) : binary(p, RELATION, COMPARISONS));
    while (accept(p, is_or ? "||" : "&&"));
    if (p->pending.len == base + 1)
        return p->pending.at[--p->pending.len];
    ct_cel_expr *run = gather(p, CT_EXPR_LOGIC, at, base);
    run->is_or = is_or;
    return run;
}

static ct_cel_expr *expression(parser *p) {
    limit_depth(p, ++p->nesting[EXPRESSION]);
    ct_cel_expr *expr = logic(p, true);
    size_t at = p->token.start;
    if (accept(p, "?")) {
        ct_cel_expr *operands[] = {expr, logic(p, true), NULL};
        expect(p, ":");
        operands[2] = expression(p);
        expr = nest(p, ct_cel_expr_call(&p->b, CT_STR("?:"), at, operands, 3));
    }
    p->nesting[EXPRESSION]--;
    return expr;
}

const ct_cel_program *ct_cel_parse(ct_arena *arena, ct_str source) {
    ct_cel_program *program = CT_NEW(arena, ct_cel_program);
    program->source = source;
    parser p = {.b = {arena, program}, .lexer = {source, arena, &program->outcome}};
    if (source.len > MOST_CODE_POINTS && ct_utf8_count(source) > MOST_CODE_POINTS) {
        REFUSE(&p, 0, "split it into several rules", "it is longer than 100,000 characters");
        return program;
    }
    take(&p);
    const ct_cel_expr *root = expression(&p);
    if (p.token.kind != CT_TOKEN_END)
        refuse_token(&p, "an operator");
    if (root->weight > MOST_WEIGHT)
        ct_cel_give_up(&program->outcome, 0, NULL, "its macros expand to too much");
    else if (!ct_cel_is_refused(&program->outcome))
        program->root = root;
    return program;
}
