/* What Go asks of a pattern beyond its tokens: parentheses that pair, something to repeat, and its
 * three limits. Go measures height and size on a tree that it simplifies while it reads, so ours
 * are lower bounds: a pattern just past either limit may go unreported. */
#include "regexp/regexp.h"

#include "regexp/lexer.h"

enum { MAX_HEIGHT = 1000, MAX_SIZE = (128 << 20) / 40, QUOTED_BYTES = 40 };

/* Of a part of the pattern. All zero if there is nothing in it. */
typedef struct measure {
    uint32_t copies; /* the largest product of nested counts */
    uint32_t height; /* of Go's tree, without the node that would join several items */
    uint64_t size;   /* instructions, without those for literals, which Go may not count */
    bool has_several;
} measure;

typedef struct group {
    const char *start;
    bool captures;
    measure branches; /* those before the last | */
    measure items;    /* of the current branch, but for the last */
    measure last;     /* what a repeat would apply to */
} group;

typedef struct checker {
    ct_arena *arena;
    ct_str pattern;
    group inner;
    CT_VEC(group) outer;
    bool in_brackets, is_negated;
    const char *repeat; /* the start of the token before, if that is a repeat */
} checker;

static const char *complain(const checker *c, ct_str part, const char *problem) {
    char quoted[QUOTED_BYTES + 4];
    size_t len = 0;
    while (len < part.len && len < QUOTED_BYTES) {
        uint32_t code = 0;
        size_t bytes = ct_utf8_decode(ct_str_from(part, len), &code);
        if (bytes && code >= ' ') {
            memcpy(quoted + len, part.ptr + len, bytes);
            len += bytes;
        } else {
            quoted[len++] = bytes ? ' ' : '?';
        }
    }
    return ct_arena_printf(c->arena, "`%.*s%s` %s", (int)len, quoted, len < part.len ? "..." : "",
                           problem);
}

/* Go may share what branches have in common, so only the largest is sure to count. */
static measure join(measure a, measure b, bool as_branches) {
    return (measure){.copies = (uint32_t)CT_MAX(a.copies, b.copies),
                     .height = (uint32_t)CT_MAX(a.height, b.height),
                     .size = as_branches ? CT_MAX(a.size, b.size) : a.size + b.size,
                     .has_several = a.has_several || b.has_several || (a.height && b.height)};
}

/* Items that are all leaves may merge into one. */
static uint32_t full_height(measure m) {
    return m.height + (m.has_several && m.height > 1);
}

static measure under_node(measure m) {
    m.height = full_height(m) + 1;
    m.has_several = false;
    return m;
}

static void add_item(group *g, measure item) {
    g->items = join(g->items, g->last, false);
    g->last = item;
}

static void add_leaf(group *g, uint64_t size) {
    add_item(g, (measure){.copies = 1, .height = 1, .size = size});
}

static void end_branch(group *g) {
    if (!g->last.height)
        add_leaf(g, 0);
    g->branches = join(g->branches, join(g->items, g->last, false), true);
    g->items = g->last = (measure){0};
}

static const char *close_group(checker *c, const ct_regexp_token *t) {
    if (!c->outer.len)
        return complain(c, t->text, "closes no group: write `\\)` for a parenthesis");
    end_branch(&c->inner);
    measure whole = c->inner.captures ? under_node(c->inner.branches) : c->inner.branches;
    c->inner = c->outer.at[--c->outer.len];
    add_item(&c->inner, whole);
    return NULL;
}

static const char *repeat(checker *c, const ct_regexp_token *t) {
    measure *last = &c->inner.last;
    if (c->repeat)
        return complain(c, ct_str_between(c->repeat, t->text.ptr + t->text.len),
                        ct_str_is(t->text, "+")
                            ? "is possessive, which Go's regexp does not have: drop the last `+`"
                            : "repeats a repeat: put the first in a group");
    if (!last->height)
        return complain(c, t->text,
                        ct_str_is(t->text, "*")
                            ? "has nothing to repeat: write `.*` for any text, or `\\*` for a star"
                            : "has nothing to repeat");
    uint32_t times = t->high == CT_REGEXP_ENDLESS ? (uint32_t)CT_MAX(t->low, 1) : t->high;
    *last = under_node(*last);
    last->copies = (uint32_t)CT_MAX((uint64_t)last->copies * times, 1);
    last->size *= times;
    if (last->copies > CT_REGEXP_MAX_REPEAT)
        return complain(c, t->text,
                        "times the counts within it is more than 1,000: write `+` or `*`, and "
                        "limit the length instead");
    return NULL;
}

/* Go turns a class of one character, or of its two cases, into a literal. */
static void add_characters(checker *c, const ct_regexp_token *t) {
    bool is_class = t->kind == CT_REGEXP_ASCII || t->high > t->low + 1;
    if (!c->in_brackets)
        add_leaf(&c->inner, is_class);
    else if (is_class && !c->is_negated)
        c->inner.last.size = 1;
}

static const char *finish(checker *c) {
    if (c->outer.len)
        return complain(c, ct_str_between(c->inner.start, c->pattern.ptr + c->pattern.len),
                        "lacks its `)`");
    end_branch(&c->inner);
    if (full_height(c->inner.branches) > MAX_HEIGHT)
        return complain(c, c->pattern, "nests more than 1,000 deep");
    if (c->inner.branches.size > MAX_SIZE)
        return complain(c, c->pattern, "is too large once its repeats are written out");
    return NULL;
}

static const char *step(checker *c, const ct_regexp_token *t) {
    switch (t->kind) {
    case CT_REGEXP_END:
        return finish(c);
    case CT_REGEXP_ERROR:
        return complain(c, t->text, t->problem);
    case CT_REGEXP_REPEAT:
        return repeat(c, t);
    case CT_REGEXP_CLOSE:
        return close_group(c, t);
    case CT_REGEXP_RANGE:
    case CT_REGEXP_ASCII:
    case CT_REGEXP_UNICODE:
        add_characters(c, t);
        break;
    case CT_REGEXP_OPEN_BRACKET:
        add_leaf(&c->inner, 0);
        c->in_brackets = true;
        c->is_negated = t->negated;
        break;
    case CT_REGEXP_CLOSE_BRACKET:
        c->in_brackets = false;
        break;
    case CT_REGEXP_DOT:
    case CT_REGEXP_ANCHOR:
        add_leaf(&c->inner, 1);
        break;
    case CT_REGEXP_CAPTURE:
    case CT_REGEXP_GROUP:
        CT_PUSH(c->arena, c->outer, c->inner);
        c->inner = (group){.start = t->text.ptr, .captures = t->kind == CT_REGEXP_CAPTURE};
        break;
    case CT_REGEXP_BAR:
        end_branch(&c->inner);
        break;
    case CT_REGEXP_FLAGS:
        break;
    }
    return NULL;
}

const char *ct_regexp_error(ct_arena *arena, ct_str pattern) {
    checker c = {.arena = arena, .pattern = pattern};
    ct_regexp_lexer lexer = {.rest = pattern};
    for (;;) {
        ct_regexp_token t = ct_regexp_next(&lexer);
        const char *error = step(&c, &t);
        if (error || t.kind == CT_REGEXP_END)
            return error;
        c.repeat = t.kind == CT_REGEXP_REPEAT ? t.text.ptr : NULL;
    }
}
