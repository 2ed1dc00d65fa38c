/* Pairs `apiVersion` with `kind` in text that cannot be parsed yet: on one line, or on lines of
 * one block that start in the same column. Where conditions offer several of either, every pair
 * counts, because keeping a CRD too many costs less than missing one. */
#include "crd/usage.h"

enum { MOST_CHOICES = 16 };

typedef struct block {
    size_t column;
    size_t api_count, kind_count;
    ct_str apis[MOST_CHOICES], kinds[MOST_CHOICES];
    ct_place places[MOST_CHOICES];
} block;

static bool is_quote(char c) {
    return c == '"' || c == '\'' || c == '\\';
}

/* The value after `key:` or `key =` if the text starts so, quoted or not; otherwise empty. */
static ct_str value_of(ct_str text, const char *key) {
    size_t at = 0;
    while (at < text.len && is_quote(text.ptr[at]))
        at++;
    if (!ct_str_starts(ct_str_slice(text, at, text.len), key))
        return CT_STR("");
    for (at += strlen(key); at < text.len && (is_quote(text.ptr[at]) || text.ptr[at] == ' ');)
        at++;
    if (at == text.len || (text.ptr[at] != ':' && text.ptr[at] != '='))
        return CT_STR("");
    for (at++; at < text.len && (is_quote(text.ptr[at]) || ct_is_blank(text.ptr[at]));)
        at++;
    size_t end = at;
    while (end < text.len &&
           (ct_is_word(text.ptr[end]) || (text.ptr[end] && strchr("./-{", text.ptr[end]))))
        end++;
    return ct_str_slice(text, at, end);
}

static void offer(ct_usage *usage, block *b, ct_str text, ct_place place) {
    ct_str api = value_of(text, "apiVersion");
    ct_str kind = value_of(text, "kind");
    if (api.len) {
        size_t slot = b->api_count++ % MOST_CHOICES;
        b->apis[slot] = api;
        b->places[slot] = place;
        for (size_t i = 0; i < b->kind_count && i < MOST_CHOICES; i++)
            ct_usage_add(usage, api, b->kinds[i], place);
    } else if (kind.len) {
        b->kinds[b->kind_count++ % MOST_CHOICES] = kind;
        for (size_t i = 0; i < b->api_count && i < MOST_CHOICES; i++)
            ct_usage_add(usage, b->apis[i], kind, b->places[i]);
    }
}

/* `{apiVersion: x, kind: y}`: a block for each pair of braces. */
static void scan_braces(ct_usage *usage, ct_str line, ct_place place) {
    enum { DEEPEST = 32 };
    if (!ct_str_has(line, "apiVersion") || !ct_str_has(line, "kind"))
        return;
    block open[DEEPEST];
    size_t depth = 0;
    for (size_t i = 0; i < line.len; i++) {
        char c = line.ptr[i];
        depth -= c == '}' && depth;
        if (c == '{' && ++depth <= DEEPEST)
            open[depth - 1].api_count = open[depth - 1].kind_count = 0;
        if ((c != '{' && c != ',') || !depth || depth > DEEPEST)
            continue;
        size_t next = i + 1;
        while (next < line.len && ct_is_blank(line.ptr[next]))
            next++;
        offer(usage, &open[depth - 1], ct_str_slice(line, next, line.len), place);
    }
}

void ct_usage_scan_text(ct_usage *usage, ct_str text, ct_place start, bool lines_count) {
    ct_arena arena = {0};
    CT_VEC(block) open = {0};
    for (ct_place place = start; text.len; place.line += lines_count) {
        ct_str line = ct_str_cut(&text, '\n');
        ct_str bare = ct_str_trim(line);
        if (!bare.len || bare.ptr[0] == '#')
            continue;
        scan_braces(usage, bare, place);
        if (ct_str_starts(bare, "{{"))
            continue; /* its indentation means nothing */
        size_t column = (size_t)(bare.ptr - line.ptr);
        bool separates = ct_str_starts(bare, "---");
        bool item = ct_str_starts(bare, "- ");
        while (open.len && (separates || open.at[open.len - 1].column > column))
            open.len--;
        bare = item ? ct_str_trim(ct_str_slice(bare, 2, bare.len)) : bare;
        column = (size_t)(bare.ptr - line.ptr);
        if (!open.len || open.at[open.len - 1].column < column)
            CT_PUSH(&arena, open, (block){.column = column});
        place.column = lines_count ? (uint32_t)column + 1 : start.column;
        offer(usage, &open.at[open.len - 1], bare, place);
    }
    ct_arena_free(&arena);
}
