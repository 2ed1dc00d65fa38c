/* Strings as pointer and length, and UTF-8. Pure functions. */
#ifndef CT_BASE_STR_H
#define CT_BASE_STR_H

#include "base/arena.h"

#include <assert.h>

static inline ct_str ct_str_between(const char *start, const char *end) {
    return (ct_str){start, (size_t)(end - start)};
}

static inline ct_str ct_str_slice(ct_str text, size_t start, size_t end) {
#ifdef CT_SANITIZED
    assert(start <= end);
#endif
    return (ct_str){text.ptr + start, end - start};
}

static inline ct_str ct_str_from(ct_str text, size_t start) {
    return ct_str_slice(text, start, text.len);
}

static inline const char *ct_or_empty(const char *text) {
    return text ? text : "";
}

static inline bool ct_str_starts(ct_str text, const char *prefix) {
    size_t len = strlen(prefix);
    return text.len >= len && memcmp(text.ptr, prefix, len) == 0;
}

static inline bool ct_str_ends(ct_str text, const char *suffix) {
    size_t len = strlen(suffix);
    return text.len >= len && memcmp(text.ptr + text.len - len, suffix, len) == 0;
}

/* Takes the prefix off, if the text starts with it. */
static inline bool ct_str_take(ct_str *text, const char *prefix) {
    bool found = ct_str_starts(*text, prefix);
    *text = ct_str_from(*text, found ? strlen(prefix) : 0);
    return found;
}

static inline bool ct_is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline bool ct_is_space(char c) {
    return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

static inline bool ct_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* In any base up to 16; otherwise 16. */
static inline int ct_digit_value(char c) {
    if (ct_is_digit(c))
        return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : 16;
}

static inline bool ct_is_alpha(char c) {
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'z';
}

static inline bool ct_is_printable(char c) {
    return (unsigned char)(c - ' ') < 0x5f;
}

/* Of the printable characters, as Go writes JSON. */
static inline bool ct_is_escaped_in_json(char c) {
    return c == '"' || c == '\\' || c == '<' || c == '>' || c == '&';
}

static inline bool ct_is_word(char c) {
    return ct_is_digit(c) || c == '_' || ct_is_alpha(c);
}

/* As in the placeholder `__App.Count__`. */
static inline bool ct_is_in_variable_name(char c) {
    return ct_is_word(c) || c == '.' || c == '-';
}

/* The offset of the first byte from `at` on that is not of the kind, or the length of the text. */
static inline size_t ct_str_skip(ct_str text, size_t at, bool (*is_of_kind)(char)) {
    while (at < text.len && is_of_kind(text.ptr[at]))
        at++;
    return at;
}

/* A list of words ends with NULL. */
#define CT_WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
bool ct_str_among(ct_str text, const char *const *words);
/* Whether a test such as ct_str_has() holds for one of the words. */
bool ct_str_any(ct_str text, bool (*test)(ct_str, const char *), const char *const *words);

bool ct_strvec_has(ct_strvec texts, const char *text);
void ct_strvec_sort(ct_strvec texts);
const char *ct_strvec_join(ct_arena *arena, ct_strvec texts, const char *separator);

ct_str ct_str_join(ct_arena *arena, const ct_str *pieces, size_t count);
const char *ct_str_find(ct_str text, ct_str part); /* NULL if it is not there */
int ct_str_compare(ct_str a, ct_str b);
bool ct_str_is_nocase(ct_str text, const char *other);
bool ct_str_has(ct_str text, const char *part);
bool ct_str_has_nocase(ct_str text, const char *lower_part); /* of two bytes or more */
ct_str ct_str_trim(ct_str text);
/* Its first `most` bytes, on one line and with "..." for the rest, to be quoted in a message. */
const char *ct_str_excerpt(ct_arena *arena, ct_str text, size_t most);
/* Gives the text before the next `separator`, and leaves in `rest` what follows it. */
ct_str ct_str_cut(ct_str *rest, char separator);
/* The last piece that cutting gives, so a separator at the very end does not count. */
ct_str ct_str_last(ct_str text, char separator);
/* What commas part, without the space around it. There is at least one, which may be empty. */
ct_strvec ct_str_items(ct_arena *arena, ct_str list);
uint64_t ct_str_hash(ct_str text);

static inline uint64_t ct_hash_mix(uint64_t a, uint64_t b) {
    uint64_t x = (a ^ (a >> 29)) * 0xbf58476d1ce4e5b9U + b;
    x = (x ^ (x >> 32)) * 0x9e3779b97f4a7c15U;
    return x ^ (x >> 31);
}

/* Offsets: of the line's first byte, and just past its line feed (or the end of the text). */
size_t ct_line_start(ct_str text, size_t offset);
size_t ct_line_next(ct_str text, size_t offset);
/* In bytes, from 0. */
static inline size_t ct_column_of(ct_str text, size_t offset) {
    return offset - ct_line_start(text, offset);
}

/* The length of the character at `text`, or 0 if it is not UTF-8. */
size_t ct_utf8_decode(ct_str text, uint32_t *code);
size_t ct_utf8_encode(uint32_t code, char out[4]);
size_t ct_utf8_count(ct_str text);

static inline uint64_t ct_bytes_at(const char *at, size_t count) {
    uint64_t bytes = 0;
    memcpy(&bytes, at, count);
    return bytes;
}

/* As ct_str_equal(), for loops over keys and other short texts. Two loads that overlap beat a call.
 */
static inline bool ct_str_same(ct_str a, ct_str b) {
    size_t len = a.len;
    if (len != b.len)
        return false;
    if (len >= 8 && len <= 16)
        return !((ct_bytes_at(a.ptr, 8) ^ ct_bytes_at(b.ptr, 8)) |
                 (ct_bytes_at(a.ptr + len - 8, 8) ^ ct_bytes_at(b.ptr + len - 8, 8)));
    if (len >= 4 && len < 8)
        return !((ct_bytes_at(a.ptr, 4) ^ ct_bytes_at(b.ptr, 4)) |
                 (ct_bytes_at(a.ptr + len - 4, 4) ^ ct_bytes_at(b.ptr + len - 4, 4)));
    return ct_str_equal(a, b);
}

#endif
