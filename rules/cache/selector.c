#include "selector.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#define ALPHANUMERIC "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

enum { MAX_NAME = 63 };

typedef struct parser {
    const ct_host *h;
    const ct_node *labels;
    const char *at;
    const char *expected; /* after the first error, `at` stays where it is */
} parser;

static bool fail(parser *p, const char *expected) {
    if (!p->expected)
        p->expected = expected;
    return false;
}

static void skip_blanks(parser *p) {
    if (!p->expected)
        p->at += strspn(p->at, " \t\r\n");
}

static bool take(parser *p, const char *token) {
    skip_blanks(p);
    if (p->expected || strncmp(p->at, token, strlen(token)) != 0)
        return false;
    p->at += strlen(token);
    return true;
}

static ct_str peek_word(parser *p) {
    skip_blanks(p);
    return (ct_str){p->at, p->expected ? 0 : strspn(p->at, ALPHANUMERIC "-_./")};
}

static bool take_keyword(parser *p, const char *keyword) {
    return ct_str_is(peek_word(p), keyword) && take(p, keyword);
}

static bool is_name(ct_str name) {
    return name.len && name.len <= MAX_NAME && !memchr(name.ptr, '/', name.len) &&
           strchr(ALPHANUMERIC, name.ptr[0]) && strchr(ALPHANUMERIC, name.ptr[name.len - 1]);
}

static ct_str take_key(parser *p) {
    ct_str key = peek_word(p);
    const char *slash = memchr(key.ptr, '/', key.len);
    size_t prefix = slash && slash > key.ptr ? (size_t)(slash - key.ptr) + 1 : 0;
    if (is_name((ct_str){key.ptr + prefix, key.len - prefix}))
        p->at += key.len;
    else
        fail(p, "the name of a label");
    return key;
}

/* Takes a value, which may be empty, and says whether `label` has it. */
static bool take_value(parser *p, const ct_node *label) {
    ct_str value = peek_word(p);
    if (value.len && !is_name(value))
        return fail(p, "the value of a label");
    p->at += value.len;
    return label &&
           ct_str_equal(p->h->type(label) == CT_NULL ? CT_STR("") : p->h->text(label), value);
}

static bool take_set(parser *p, const ct_node *label) {
    if (!take(p, "("))
        return fail(p, "`(`");
    bool found = false;
    do
        found |= take_value(p, label);
    while (take(p, ","));
    return take(p, ")") ? found : fail(p, "`,` or `)`");
}

static bool read_integer(ct_str text, long long *value) {
    char digits[MAX_NAME + 1];
    char *end = NULL;
    snprintf(digits, sizeof digits, "%.*s", CT_FMT(text));
    errno = 0;
    *value = strtoll(digits, &end, 10);
    return text.len && !*end && !errno;
}

static bool take_bound(parser *p, const ct_node *label, bool above) {
    ct_str word = peek_word(p);
    long long bound = 0;
    long long value = 0;
    if (!is_name(word) || !read_integer(word, &bound))
        return fail(p, "a whole number");
    p->at += word.len;
    return label && read_integer(p->h->text(label), &value) &&
           (above ? value > bound : value < bound);
}

static bool take_requirement(parser *p) {
    bool absent = take(p, "!");
    const ct_node *label = p->h->get(p->labels, take_key(p));
    if (absent)
        return !label;
    if (take(p, "==") || take(p, "="))
        return take_value(p, label);
    if (take(p, "!="))
        return !take_value(p, label);
    if (take_keyword(p, "in"))
        return take_set(p, label);
    if (take_keyword(p, "notin"))
        return !take_set(p, label);
    if (take(p, ">"))
        return take_bound(p, label, true);
    if (take(p, "<"))
        return take_bound(p, label, false);
    return label != NULL;
}

ct_selection ct_selector_apply(const ct_host *h, const char *selector, const ct_node *labels) {
    parser p = {h, labels, selector, NULL};
    bool matches = true;
    skip_blanks(&p);
    for (bool more = *p.at != '\0'; more; more = take(&p, ","))
        matches &= take_requirement(&p);
    if (*p.at)
        fail(&p, "`,` or the end");
    return (ct_selection){matches && !p.expected, p.expected, (size_t)(p.at - selector)};
}
