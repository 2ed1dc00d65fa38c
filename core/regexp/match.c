/* Matches a pattern of Go's through PCRE2. The two read the same text differently in many places,
 * so nothing is passed on as written: each token is spelled in a form that has only one meaning. */
#include "regexp/regexp.h"

#include "base/buf.h"
#include "base/pattern.h"
#include "regexp/lexer.h"

/* PCRE2 compiles no more than 64 KiB of code anyway. */
enum { MAX_PATTERN_BYTES = 16384 };
/* Far fewer than a user's own pattern gets, since one manifest may ask for thousands of matches. */
enum { BASE_STEPS = 20000, STEPS_PER_BYTE = 20 };

typedef struct translation {
    ct_arena *arena;
    ct_buf out;
    unsigned flags;
    CT_VEC(unsigned) outer_flags;
    bool in_brackets;
    bool after_repeat;
    bool needs_latin1; /* beyond it, cases and categories depend on the release of Unicode */
    bool differs;      /* the engines may disagree on any text */
} translation;

static void add_range(translation *x, uint32_t low, uint32_t high) {
    ct_buf_printf(&x->out, "\\x{%x}-\\x{%x}", low, high);
}

/* Where case is ignored, Go adds the other cases before it negates a class, and PCRE2 after. So a
 * negated class must hold neither case of a letter, nor the Kelvin sign, which would let k in. */
static void add_ascii_class(translation *x, const ct_regexp_token *t) {
    bool folds = x->flags & CT_REGEXP_FOLD;
    ct_str ranges = t->value;
    if (folds && (ct_str_is(ranges, "az") || ct_str_is(ranges, "AZ")))
        ranges = CT_STR("AZaz");
    uint32_t gap = 0;
    for (size_t i = 0; i < ranges.len; i += 2) {
        uint32_t low = (uint32_t)ranges.ptr[i];
        uint32_t high = (uint32_t)ranges.ptr[i + 1];
        if (!t->negated)
            add_range(x, low, high);
        else if (gap < low)
            add_range(x, gap, low - 1);
        gap = high + 1;
    }
    if (t->negated)
        add_range(x, gap, folds ? 0xff : 0x10ffff);
}

static void open_brackets(translation *x, bool negated) {
    bool folds = x->flags & CT_REGEXP_FOLD;
    x->needs_latin1 |= folds;
    ct_buf_printf(&x->out, "%s[%s", folds ? "(?i:" : "", negated ? "^" : "");
}

static void close_brackets(translation *x) {
    ct_buf_puts(&x->out, x->flags & CT_REGEXP_FOLD ? "])" : "]");
}

/* Where case is ignored, Go adds the other cases to a category or a script, and PCRE2 does not. */
static void add_unicode_class(translation *x, const ct_regexp_token *t) {
    ct_str name = t->value;
    if (x->flags & CT_REGEXP_FOLD) {
        if (ct_str_is(name, "Lu") || ct_str_is(name, "Ll"))
            name = CT_STR("L&");
        else
            x->differs |= name.len > 1;
    }
    x->needs_latin1 = true;
    ct_buf_printf(&x->out, "\\%c{%.*s}", t->negated ? 'P' : 'p', CT_FMT(name));
}

static void add_characters(translation *x, const ct_regexp_token *t) {
    if (!x->in_brackets)
        open_brackets(x, false);
    if (t->kind == CT_REGEXP_RANGE)
        add_range(x, t->low, t->high);
    else if (t->kind == CT_REGEXP_ASCII)
        add_ascii_class(x, t);
    else
        add_unicode_class(x, t);
    if (!x->in_brackets)
        close_brackets(x);
}

/* Each is a group, since Go lets an anchor be repeated. */
static const char *anchor(const translation *x, uint32_t sign) {
    bool by_lines = x->flags & CT_REGEXP_MULTILINE;
    if (sign == 'b' || sign == 'B')
        return sign == 'b' ? "(?:\\b)" : "(?:\\B)";
    if (sign == '^' && by_lines)
        return "(?:(?<![^\\n]))";
    if (sign == '$' && by_lines)
        return "(?:(?![^\\n]))";
    return sign == '^' || sign == 'A' ? "(?:\\A)" : "(?:\\z)";
}

static void add_token(translation *x, const ct_regexp_token *t) {
    switch (t->kind) {
    case CT_REGEXP_OPEN_BRACKET:
        open_brackets(x, t->negated);
        x->in_brackets = true;
        break;
    case CT_REGEXP_CLOSE_BRACKET:
        close_brackets(x);
        x->in_brackets = false;
        break;
    case CT_REGEXP_DOT:
        ct_buf_puts(&x->out, x->flags & CT_REGEXP_DOT_ALL ? "[\\x00-\\x{10ffff}]" : "[^\\n]");
        break;
    case CT_REGEXP_ANCHOR:
        ct_buf_puts(&x->out, anchor(x, t->low));
        break;
    case CT_REGEXP_CAPTURE:
    case CT_REGEXP_GROUP:
        CT_PUSH(x->arena, x->outer_flags, x->flags);
        ct_buf_puts(&x->out, "(?:");
        break;
    case CT_REGEXP_CLOSE:
        x->flags = x->outer_flags.at[--x->outer_flags.len];
        ct_buf_putc(&x->out, ')');
        break;
    case CT_REGEXP_BAR:
        ct_buf_putc(&x->out, '|');
        break;
    case CT_REGEXP_REPEAT:
        x->differs |= x->after_repeat; /* as in a*(?i)+ */
        ct_buf_printf(&x->out, t->high == CT_REGEXP_ENDLESS ? "{%u,}" : "{%u,%u}", t->low, t->high);
        break;
    case CT_REGEXP_FLAGS:
        break;
    default:
        add_characters(x, t);
    }
    x->flags = (x->flags | t->flags_on) & ~t->flags_off;
    if (t->kind != CT_REGEXP_FLAGS)
        x->after_repeat = t->kind == CT_REGEXP_REPEAT;
}

/* Without the middle dot, which newer releases of PCRE2 count among many scripts. */
static bool is_latin1(ct_str text) {
    for (size_t i = 0; i < text.len; i++)
        if ((unsigned char)text.ptr[i] > 0xc3)
            return false;
    return !ct_str_has(text, "\xc2\xb7");
}

static ct_answer match(ct_arena *arena, ct_str pattern, ct_str text) {
    if (pattern.len > MAX_PATTERN_BYTES || ct_regexp_error(arena, pattern))
        return CT_UNSURE;
    translation x = {.arena = arena};
    /* PCRE2's shortcuts have given wrong answers, and a default is too short to need them. Its
     * limit starts again at each place where it tries a match, so there is only one such place. */
    ct_buf_printf(&x.out, "(*NO_AUTO_POSSESS)(*NO_START_OPT)(*LIMIT_MATCH=%zu)\\A(?s:.*?)(?:",
                  BASE_STEPS + STEPS_PER_BYTE * text.len);
    ct_regexp_lexer lexer = {.rest = pattern};
    for (ct_regexp_token t; (t = ct_regexp_next(&lexer)).kind != CT_REGEXP_END;)
        add_token(&x, &t);
    ct_buf_putc(&x.out, ')');
    ct_str source = ct_buf_finish(&x.out, arena);
    if (x.differs || (x.needs_latin1 && !is_latin1(text)))
        return CT_UNSURE;
    const char *error = NULL;
    const ct_pattern *compiled = ct_pattern_compile(arena, source.ptr, &error);
    ct_match result = compiled ? ct_pattern_match(compiled, text) : CT_MATCH_GAVE_UP;
    if (result == CT_MATCH_GAVE_UP)
        return CT_UNSURE;
    return result == CT_MATCH ? CT_YES : CT_NO;
}

ct_answer ct_regexp_match(ct_arena *arena, ct_str pattern, ct_str text) {
    ct_arena before = *arena;
    ct_answer answer = match(arena, pattern, text);
    ct_arena_rewind(arena, &before);
    return answer;
}
