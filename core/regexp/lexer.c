#include "regexp/lexer.h"

#include "base/os.h"
#include "regexp/classes.h"

typedef ct_regexp_lexer lexer;
typedef ct_regexp_token token;

static const char backreference[] = "is a backreference, which Go's regexp does not have";

static char peek(const lexer *l, size_t ahead) {
    return (char)(ahead < l->rest.len ? l->rest.ptr[ahead] : '\0');
}

static void skip(lexer *l, size_t bytes) {
    l->rest = ct_str_from(l->rest, bytes);
}

static bool take(lexer *l, const char *text) {
    if (!ct_str_starts(l->rest, text))
        return false;
    skip(l, strlen(text));
    return true;
}

/* Takes the text up to `closer`, and that too. Without one it takes all, and fails. */
static bool take_until(lexer *l, char closer, ct_str *text) {
    size_t len = l->rest.len;
    *text = ct_str_cut(&l->rest, closer);
    return text->len < len;
}

static void fail(token *t, const char *problem) {
    t->kind = CT_REGEXP_ERROR;
    t->problem = problem;
}

static void set_character(token *t, uint32_t code) {
    t->kind = CT_REGEXP_RANGE;
    t->low = t->high = code;
}

/* There must be a byte left. */
static void read_literal(lexer *l, token *t) {
    uint32_t code = (unsigned char)l->rest.ptr[0];
    size_t len = code < 0x80 ? 1 : ct_utf8_decode(l->rest, &code);
    skip(l, len ? len : 1);
    if (len)
        set_character(t, code);
    else
        fail(t, "is not UTF-8");
}

/* Takes up to `most` digits, and gives how many. The value stops growing beyond any limit. */
static size_t take_digits(lexer *l, uint32_t base, size_t most, uint32_t *value) {
    size_t count = 0;
    for (*value = 0; count < most; count++) {
        char c = peek(l, 0);
        uint32_t digit = (uint32_t)(ct_is_digit(c) ? c - '0' : (c | 0x20) - 'a' + 10);
        if (!ct_is_word(c) || digit >= base)
            break;
        if (*value < 1 << 24)
            *value = *value * base + digit;
        skip(l, 1);
    }
    return count;
}

static void read_hex(lexer *l, token *t) {
    uint32_t code = 0;
    bool is_whole = take(l, "{") ? take_digits(l, 16, SIZE_MAX, &code) && take(l, "}")
                                 : take_digits(l, 16, 2, &code) == 2;
    if (!is_whole)
        fail(t, "needs two hex digits, or some in braces");
    else if (code > 0x10ffff)
        fail(t, "is beyond Unicode");
    else
        set_character(t, code);
}

/* For the escapes that other dialects have. */
static const char *escape_problem(const lexer *l, uint32_t letter) {
    switch (letter) {
    case 'g':
    case 'k':
        return backreference;
    case 'u':
    case 'U':
        return "is no escape in Go's regexp: write the code as in `\\x{00e9}`";
    case 'Z':
        return "is no escape in Go's regexp: write `\\z` or `$`";
    case 'e':
        return "is no escape in Go's regexp: write `\\x1b`";
    case 'h':
        return "is no escape in Go's regexp: write a blank and `\\t` in brackets";
    case 'A':
    case 'b':
    case 'B':
    case 'z':
    case 'Q':
        return "cannot be used in brackets";
    case 'E':
        return l->bracket ? "cannot be used in brackets" : "has no `\\Q` before it";
    default:
        return letter < 0x80 && strchr("dDsSwWpP", (int)letter)
                   ? "cannot end a range: write `\\-` for a hyphen"
                   : "is no escape in Go's regexp";
    }
}

/* What follows a backslash and stands for one character. */
static void read_escaped(lexer *l, token *t) {
    static const char letters[] = "afnrtv";
    uint32_t code = 0;
    char c = peek(l, 0);
    if (!l->rest.len) {
        fail(t, "ends the pattern: write `\\\\` for a backslash");
    } else if (ct_is_digit(c)) {
        if (take_digits(l, 8, 3, &code) > 1 || c == '0') {
            set_character(t, code);
            return;
        }
        skip(l, c > '7');
        fail(t, backreference);
    } else if (take(l, "x")) {
        read_hex(l, t);
    } else if (c && strchr(letters, c)) {
        skip(l, 1);
        set_character(t, (uint32_t) "\a\f\n\r\t\v"[strchr(letters, c) - letters]);
    } else {
        read_literal(l, t);
        if (t->kind == CT_REGEXP_RANGE && (t->low >= 0x80 || (ct_is_word(c) && c != '_')))
            fail(t, escape_problem(l, t->low));
    }
}

static void read_character(lexer *l, token *t) {
    if (take(l, "\\"))
        read_escaped(l, t);
    else
        read_literal(l, t);
}

/* Drops a leading ^ from a class's name. */
static ct_str read_negation(token *t, ct_str name) {
    bool has_caret = ct_str_starts(name, "^");
    t->negated ^= has_caret;
    return ct_str_from(name, has_caret);
}

static void read_unicode_class(lexer *l, token *t) {
    ct_str name = {l->rest.ptr, 0};
    if (take(l, "{")) {
        if (!take_until(l, '}', &name)) {
            fail(t, "lacks its `}`");
            return;
        }
    } else if (l->rest.len) {
        read_literal(l, t);
        name = ct_str_between(name.ptr, l->rest.ptr);
    }
    t->kind = CT_REGEXP_UNICODE;
    t->value = read_negation(t, name);
    if (!ct_regexp_is_unicode_class(t->value))
        fail(t, "is no category such as `\\p{L}`, and no script such as `\\p{Greek}`");
}

/* \d, \p{L} and their like, if one comes next. */
static bool read_class_escape(lexer *l, token *t) {
    if (peek(l, 0) != '\\')
        return false;
    char letter = (char)(peek(l, 1) | 0x20);
    t->value = ct_regexp_perl_class(letter);
    if (!t->value.len && letter != 'p')
        return false;
    t->kind = CT_REGEXP_ASCII;
    t->negated = letter != peek(l, 1);
    skip(l, 2);
    if (letter == 'p')
        read_unicode_class(l, t);
    return true;
}

/* Go looks for the :] in all the rest of the pattern, even past the closing bracket. */
static bool read_posix_class(lexer *l, token *t) {
    if (l->lacks_posix_close || !ct_str_starts(l->rest, "[:"))
        return false;
    const char *name = l->rest.ptr + 2;
    const char *end = ct_memmem(name, l->rest.len - 2, ":]", 2);
    l->lacks_posix_close = !end;
    if (!end)
        return false;
    skip(l, (size_t)(end - l->rest.ptr) + 2);
    t->kind = CT_REGEXP_ASCII;
    t->value = ct_regexp_posix_class(read_negation(t, ct_str_between(name, end)));
    if (!t->value.len)
        fail(t, "is no POSIX class");
    return true;
}

static void read_range(lexer *l, token *t) {
    read_character(l, t);
    if (t->kind == CT_REGEXP_ERROR || l->rest.len < 2 || peek(l, 0) != '-' || peek(l, 1) == ']')
        return;
    uint32_t low = t->low;
    const char *last = l->rest.ptr + 1;
    skip(l, 1);
    read_character(l, t);
    t->low = low;
    if (t->kind == CT_REGEXP_ERROR)
        t->text.ptr = last;
    else if (t->high < low)
        fail(t, "is a range that runs backwards: write `\\-` for a hyphen");
}

static void read_in_brackets(lexer *l, token *t) {
    bool is_first = l->is_first;
    l->is_first = false;
    if (!l->rest.len) {
        t->text.ptr = l->bracket;
        fail(t, "lacks its `]`");
    } else if (!is_first && take(l, "]")) {
        t->kind = CT_REGEXP_CLOSE_BRACKET;
        l->bracket = NULL;
    } else if (!read_posix_class(l, t) && !read_class_escape(l, t)) {
        read_range(l, t);
    }
}

/* What follows "(?" in other dialects. */
static const char *take_foreign_group(lexer *l) {
    if (take(l, "=") || take(l, "!"))
        return "is a lookahead, which Go's regexp does not have";
    if (take(l, "<=") || take(l, "<!"))
        return "is a lookbehind, which Go's regexp does not have";
    if (take(l, ">"))
        return "is an atomic group, which Go's regexp does not have: write `(?:`";
    if (take(l, "'"))
        return "is no named group in Go's regexp: write `(?P<name>`";
    return take(l, "P=") ? backreference : NULL;
}

static void read_group_name(lexer *l, token *t) {
    size_t len = 0;
    while (ct_is_word(peek(l, len)))
        len++;
    ct_str name;
    t->kind = CT_REGEXP_CAPTURE;
    if (!take_until(l, '>', &name) || !len || name.len != len)
        fail(t, "needs a name of letters, digits and underscores, and then `>`");
}

static unsigned take_flags(lexer *l) {
    static const char letters[] = "imsU"; /* in the order of their bits */
    unsigned flags = 0;
    for (; peek(l, 0) && strchr(letters, peek(l, 0)); skip(l, 1))
        flags |= 1U << (strchr(letters, peek(l, 0)) - letters);
    return flags;
}

static void read_group(lexer *l, token *t) {
    t->kind = CT_REGEXP_CAPTURE;
    if (!take(l, "?"))
        return;
    const char *problem = take_foreign_group(l);
    if (problem) {
        fail(t, problem);
        return;
    }
    if (take(l, "P<") || take(l, "<")) {
        read_group_name(l, t);
        return;
    }
    t->flags_on = take_flags(l);
    bool has_minus = take(l, "-");
    t->flags_off = has_minus ? take_flags(l) : 0;
    char closer = peek(l, 0);
    if (l->rest.len)
        read_literal(l, t);
    t->kind = closer == ':' ? CT_REGEXP_GROUP : CT_REGEXP_FLAGS;
    if ((closer != ':' && closer != ')') || (has_minus && !t->flags_off))
        fail(t, "starts no group in Go's regexp, whose flags are i, m, s and U");
}

static void set_repeat(lexer *l, token *t, uint32_t low, uint32_t high) {
    t->negated = take(l, "?");
    t->kind = CT_REGEXP_REPEAT;
    t->low = low;
    t->high = high;
    if (low > CT_REGEXP_MAX_REPEAT || (high > CT_REGEXP_MAX_REPEAT && high != CT_REGEXP_ENDLESS))
        fail(t, "repeats more than 1,000 times: write `+` or `*`, and limit the length instead");
    else if (low > high)
        fail(t, "has a minimum above its maximum");
}

static bool take_count(lexer *l, uint32_t *count) {
    return !(peek(l, 0) == '0' && ct_is_digit(peek(l, 1))) && take_digits(l, 10, SIZE_MAX, count);
}

/* After a brace, which stands for itself unless it starts {n}, {n,} or {n,m}. */
static void read_counts(lexer *l, token *t) {
    ct_str start = l->rest;
    uint32_t low = 0;
    bool is_repeat = take_count(l, &low);
    uint32_t high = low;
    if (is_repeat && take(l, ",")) {
        high = CT_REGEXP_ENDLESS;
        is_repeat = peek(l, 0) == '}' || take_count(l, &high);
    }
    if (is_repeat && take(l, "}")) {
        set_repeat(l, t, low, high);
    } else {
        l->rest = start;
        set_character(t, '{');
    }
}

static void read_backslash(lexer *l, token *t) {
    char letter = peek(l, 1);
    if (letter == 'A' || letter == 'z' || letter == 'b' || letter == 'B') {
        skip(l, 2);
        t->kind = CT_REGEXP_ANCHOR;
        t->low = (uint32_t)letter;
    } else if (take(l, "\\Q")) {
        t->kind = CT_REGEXP_FLAGS;
        l->is_quoting = true;
    } else if (!read_class_escape(l, t)) {
        read_character(l, t);
    }
}

static void read_operator(lexer *l, token *t) {
    char c = peek(l, 0);
    skip(l, 1);
    switch (c) {
    case '(':
        read_group(l, t);
        break;
    case ')':
        t->kind = CT_REGEXP_CLOSE;
        break;
    case '|':
        t->kind = CT_REGEXP_BAR;
        break;
    case '.':
        t->kind = CT_REGEXP_DOT;
        break;
    case '^':
    case '$':
        t->kind = CT_REGEXP_ANCHOR;
        t->low = (uint32_t)c;
        break;
    case '[':
        t->kind = CT_REGEXP_OPEN_BRACKET;
        t->negated = take(l, "^");
        l->bracket = t->text.ptr;
        l->is_first = true;
        break;
    case '{':
        read_counts(l, t);
        break;
    default:
        set_repeat(l, t, c == '+', c == '?' ? 1 : CT_REGEXP_ENDLESS);
    }
}

ct_regexp_token ct_regexp_next(ct_regexp_lexer *l) {
    static const bool is_operator[256] = {
        ['('] = true, [')'] = true, ['|'] = true, ['.'] = true, ['^'] = true, ['$'] = true,
        ['['] = true, ['{'] = true, ['*'] = true, ['+'] = true, ['?'] = true};
    token t = {.kind = CT_REGEXP_END, .text.ptr = l->rest.ptr};
    if (l->bracket) {
        read_in_brackets(l, &t);
    } else if (!l->rest.len) {
        return t;
    } else if (l->is_quoting && take(l, "\\E")) {
        t.kind = CT_REGEXP_FLAGS;
        l->is_quoting = false;
    } else if (!l->is_quoting && is_operator[(unsigned char)peek(l, 0)]) {
        read_operator(l, &t);
    } else if (!l->is_quoting && peek(l, 0) == '\\') {
        read_backslash(l, &t);
    } else {
        read_literal(l, &t);
    }
    t.text = ct_str_between(t.text.ptr, l->rest.ptr);
    return t;
}
