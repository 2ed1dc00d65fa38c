/* Go and PCRE2 read the same text differently in many places, so nothing is passed on as written:
 * each token is spelled in a form that has only one meaning. */
#include "regexp/translate.h"

#include "base/buf.h"
#include "regexp/lexer.h"
#include "regexp/regexp.h"

/* PCRE2 compiles no more than 64 KiB of code anyway. */
enum { MAX_PATTERN_BYTES = 16384 };

/* Which parts of an open group may match the empty text. */
typedef struct emptiness {
    bool earlier_branch, earlier_atoms, last_atom;
} emptiness;

typedef struct translation {
    ct_arena *arena;
    ct_buf out;
    unsigned flags;
    CT_VEC(unsigned) outer_flags;
    bool in_brackets;
    bool after_repeat;
    CT_VEC(emptiness) groups;
    bool needs_latin1, repeats_empty;
    bool differs; /* the engines may disagree on any text */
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
        ct_buf_puts(&x->out, t->negated != !!(x->flags & CT_REGEXP_LAZY) ? "?" : "");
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

static void follow_emptiness(translation *x, const ct_regexp_token *t) {
    emptiness *group = &x->groups.at[x->groups.len - 1];
    bool so_far = group->earlier_atoms && group->last_atom;
    if (t->kind == CT_REGEXP_REPEAT) {
        x->repeats_empty |= group->last_atom && t->high > 1;
        group->last_atom |= t->low == 0;
    } else if (t->kind == CT_REGEXP_BAR) {
        *group = (emptiness){group->earlier_branch || so_far, true, true};
    } else if (t->kind == CT_REGEXP_CLOSE) {
        x->groups.at[--x->groups.len - 1].last_atom = group->earlier_branch || so_far;
    } else if (t->kind != CT_REGEXP_FLAGS) {
        *group = (emptiness){group->earlier_branch, so_far, t->kind == CT_REGEXP_ANCHOR};
        if (t->kind == CT_REGEXP_CAPTURE || t->kind == CT_REGEXP_GROUP)
            CT_PUSH(x->arena, x->groups, (emptiness){false, true, true});
    }
}

ct_translated ct_regexp_translate(ct_arena *arena, ct_str pattern) {
    if (pattern.len > MAX_PATTERN_BYTES || ct_regexp_error(arena, pattern))
        return (ct_translated){0};
    translation x = {.arena = arena};
    CT_PUSH(arena, x.groups, (emptiness){false, true, true});
    /* PCRE2's shortcuts have given wrong answers. Its limit starts again at each place where it
     * tries a match, so there is only one such place. */
    ct_buf_puts(&x.out, "(*NO_AUTO_POSSESS)(*NO_START_OPT)\\G(?s:.*?)\\K(?:");
    ct_regexp_lexer lexer = {.rest = pattern};
    for (ct_regexp_token t; (t = ct_regexp_next(&lexer)).kind != CT_REGEXP_END;) {
        add_token(&x, &t);
        follow_emptiness(&x, &t);
    }
    ct_buf_putc(&x.out, ')');
    ct_str source = ct_buf_finish(&x.out, arena);
    return (ct_translated){x.differs ? CT_STR("") : source, x.needs_latin1, x.repeats_empty};
}
