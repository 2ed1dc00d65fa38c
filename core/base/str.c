#include "base/str.h"

#include "base/buf.h"
#include "base/bytes.h"
#include "base/os.h"

#include <ctype.h>
#include <strings.h>

int ct_str_compare(ct_str a, ct_str b) {
    size_t shared = a.len < b.len ? a.len : b.len;
    int order = shared ? memcmp(a.ptr, b.ptr, shared) : 0;
    return order ? order : CT_ORDER(a.len, b.len);
}

bool ct_str_is_nocase(ct_str text, const char *other) {
    return text.len == strlen(other) && strncasecmp(text.ptr, other, text.len) == 0;
}

bool ct_str_has(ct_str text, const char *part) {
    return text.len && ct_str_find(text, ct_str_of(part));
}

bool ct_str_has_nocase(ct_str text, const char *lower_part) {
    size_t len = strlen(lower_part);
    if (text.len < len)
        return false;
    const char *end = text.ptr + text.len - len + 1;
    for (const char *at = text.ptr; (at = ct_bytes_find_letters(at, end, lower_part)) < end; at++)
        if (!strncasecmp(at, lower_part, len))
            return true;
    return false;
}

bool ct_str_among(ct_str text, const char *const *words) {
    for (; *words; words++)
        if ((!text.len || text.ptr[0] == **words) && ct_str_is(text, *words))
            return true;
    return false;
}

bool ct_str_any(ct_str text, bool (*test)(ct_str, const char *), const char *const *words) {
    while (*words && !test(text, *words))
        words++;
    return *words != NULL;
}

bool ct_strvec_has(ct_strvec texts, const char *text) {
    for (size_t i = 0; i < texts.len; i++)
        if (strcmp(texts.at[i], text) == 0)
            return true;
    return false;
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

void ct_strvec_sort(ct_strvec texts) {
    CT_SORT(texts, compare_texts);
}

const char *ct_strvec_join(ct_arena *arena, ct_strvec texts, const char *separator) {
    ct_buf joined = {0};
    for (size_t i = 0; i < texts.len; i++)
        ct_buf_printf(&joined, "%s%s", i ? separator : "", texts.at[i]);
    return ct_buf_finish(&joined, arena).ptr;
}

const char *ct_str_find(ct_str text, ct_str part) {
    /* memmem() takes a linear time for any part, but is slow to start. */
    enum { MOST_OF_WORD = 32 };
    if (!text.len || !part.len || part.len > MOST_OF_WORD)
        return ct_memmem(text.ptr, text.len, part.ptr, part.len);
    const char *end = text.ptr + text.len;
    const char *found = ct_bytes_find_word(text.ptr, end, part.ptr, part.len);
    return found < end ? found : NULL;
}

ct_str ct_str_trim(ct_str text) {
    while (text.len && ct_is_space(text.ptr[0]))
        text = ct_str_from(text, 1);
    while (text.len && ct_is_space(text.ptr[text.len - 1]))
        text.len--;
    return text;
}

ct_str ct_str_cut(ct_str *rest, char separator) {
    const char *found = rest->len ? memchr(rest->ptr, separator, rest->len) : NULL;
    ct_str head = found ? ct_str_between(rest->ptr, found) : *rest;
    *rest = ct_str_from(*rest, head.len + (found ? 1 : 0));
    return head;
}

ct_str ct_str_last(ct_str text, char separator) {
    ct_str piece = text;
    while (text.len)
        piece = ct_str_cut(&text, separator);
    return piece;
}

ct_str ct_str_join(ct_arena *arena, const ct_str *pieces, size_t count) {
    size_t len = 0;
    for (size_t i = 0; i < count; i++)
        len += pieces[i].len;
    char *text = ct_arena_take(arena, len);
    for (size_t i = 0, at = 0; i < count; at += pieces[i++].len)
        if (pieces[i].len)
            memcpy(text + at, pieces[i].ptr, pieces[i].len);
    return (ct_str){text, len};
}

static uint64_t word_at(const char *bytes) {
    uint64_t word = 0;
    memcpy(&word, bytes, sizeof word);
    return word;
}

static uint64_t four_in_order(const char *at) {
    const unsigned char *bytes = (const unsigned char *)at;
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static uint64_t absorb(uint64_t state, uint64_t word) {
    state = (state ^ word) * 0x9e3779b97f4a7c15U;
    return state ^ (state >> 32);
}

uint64_t ct_str_hash(ct_str text) {
    uint64_t a = text.len + 1;
    uint64_t b = 0;
    size_t i = 0;
    /* Two lanes, so that the multiplications overlap. */
    for (; i + 16 <= text.len; i += 16) {
        a = absorb(a, word_at(text.ptr + i));
        b = absorb(b, word_at(text.ptr + i + 8));
    }
    if (i + 8 <= text.len)
        b = absorb(b, word_at(text.ptr + i));
    uint64_t tail = 0;
    if (text.len >= 8)
        tail = word_at(text.ptr + text.len - 8);
    else if (text.len >= 4) /* as below, by two reads that overlap */
        tail =
            four_in_order(text.ptr) << 8 * (text.len - 4) | four_in_order(text.ptr + text.len - 4);
    else
        for (i = 0; i < text.len; i++)
            tail = tail << 8 | (unsigned char)text.ptr[i];
    return ct_hash_mix(ct_hash_mix(a, b), tail);
}

size_t ct_line_start(ct_str text, size_t offset) {
    const char *found = offset ? ct_memrchr(text.ptr, '\n', offset) : NULL;
    return found ? (size_t)(found - text.ptr) + 1 : 0;
}

size_t ct_line_next(ct_str text, size_t offset) {
    const char *found = memchr(text.ptr + offset, '\n', text.len - offset);
    return found ? (size_t)(found - text.ptr) + 1 : text.len;
}

size_t ct_utf8_decode(ct_str text, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text.ptr;
    *code = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    size_t len = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || len > text.len)
        return 0;
    *code &= 0x7fU >> len;
    for (size_t i = 1; i < len; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        *code = *code << 6 | (bytes[i] & 0x3fU);
    }
    bool surrogate = *code >= 0xd800 && *code <= 0xdfff;
    return *code < least[len] || *code > 0x10ffff || surrogate ? 0 : len;
}

size_t ct_utf8_encode(uint32_t code, char out[4]) {
    static const unsigned char lead[] = {0, 0, 0xc0, 0xe0, 0xf0};
    size_t len = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = len - 1; i > 0; i--, code >>= 6)
        out[i] = (char)(0x80 | (code & 0x3f));
    out[0] = (char)(lead[len] | code);
    return len;
}

size_t ct_utf8_count(ct_str text) {
    size_t count = 0;
    /* Most text is ASCII, which is counted eight bytes at a time. */
    while (count + 8 <= text.len && !(word_at(text.ptr + count) & 0x8080808080808080U))
        count += 8;
    for (size_t i = count; i < text.len; i++)
        count += (text.ptr[i] & 0xc0) != 0x80;
    return count;
}

ct_strvec ct_str_items(ct_arena *arena, ct_str list) {
    ct_strvec items = {0};
    do
        CT_PUSH(arena, items, ct_arena_copy(arena, ct_str_trim(ct_str_cut(&list, ','))));
    while (list.len);
    return items;
}

const char *ct_str_excerpt(ct_arena *arena, ct_str text, size_t most) {
    char *excerpt = ct_arena_zeroed(arena, most + sizeof "...");
    size_t len = 0;
    size_t at = 0;
    for (; at < text.len && len < most; at++) {
        bool is_space = (unsigned char)text.ptr[at] <= ' ';
        if (!is_space || (len && excerpt[len - 1] != ' '))
            excerpt[len++] = (char)(is_space ? ' ' : text.ptr[at]);
    }
    if (at == text.len)
        return excerpt;
    for (; len && (text.ptr[at] & 0xc0) == 0x80; at--)
        len--;
    memcpy(excerpt + len, "...", sizeof "...");
    return excerpt;
}
