#include "base/words.h"

#include "base/str.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

const char *ct_show_number(ct_arena *arena, int64_t value) {
    char digits[24];
    int len = snprintf(digits, sizeof digits, "%" PRId64, value);
    char *text = ct_arena_zeroed(arena, 32);
    char *out = text;
    for (int i = 0; i < len; i++) {
        if (i > (value < 0) && (len - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return text;
}

const char *ct_show_bytes(ct_arena *arena, int64_t value) {
    static const char *const units[] = {"B", "KiB", "MiB", "GiB", "TiB"};
    double size = (double)llabs(value);
    size_t unit = 0;
    for (; size >= 1000 && unit + 1 < CT_LENGTH(units); unit++)
        size /= 1024;
    return ct_arena_printf(arena, "%s%.*f %s", value < 0 ? "-" : "", unit && size < 100 ? 1 : 0,
                           size, units[unit]);
}

const char *ct_show_count(ct_arena *arena, int64_t value, const char *noun) {
    return ct_arena_printf(arena, "%s %s%s", ct_show_number(arena, value), noun,
                           value == 1 ? "" : "s");
}

int64_t ct_percent(int64_t part, int64_t whole) {
    return whole > 0 ? (part * 100 + whole / 2) / whole : 0;
}

const char *ct_shell_quote(ct_arena *arena, ct_str word) {
    bool plain = word.len > 0;
    for (size_t i = 0; i < word.len; i++)
        plain &= ct_is_word(word.ptr[i]) || (word.ptr[i] && strchr("-./:,=+@%", word.ptr[i]));
    if (plain)
        return ct_arena_copy(arena, word);
    ct_buf buf = {0};
    ct_buf_putc(&buf, '\'');
    for (size_t i = 0; i < word.len; i++)
        ct_buf_add(&buf, word.ptr[i] == '\'' ? CT_STR("'\\''") : ct_str_slice(word, i, i + 1));
    ct_buf_putc(&buf, '\'');
    return ct_buf_finish(&buf, arena).ptr;
}

void ct_buf_add_printable(ct_buf *buf, ct_str text) {
    while (text.len) {
        uint32_t code = 0;
        size_t len = ct_utf8_decode(text, &code);
        if (code == '\n')
            ct_buf_puts(buf, "\\n");
        else if (!len || code < ' ' || code == 0x7f || ct_str_starts(text, "##["))
            ct_buf_printf(buf, "\\x%02x", (unsigned char)text.ptr[0]);
        else if ((code >= 0x80 && code < 0xa0) || code == 0x2028 || code == 0x2029)
            ct_buf_printf(buf, "\\u%04x", code);
        else
            ct_buf_add(buf, (ct_str){text.ptr, len});
        text = ct_str_slice(text, len ? len : 1, text.len);
    }
}

/* Reads digits with at most one dot, and gives what follows them, or NULL. */
static const char *parse_decimal(const char *text, double *value) {
    char *end = NULL;
    *value = strtod(text, &end);
    if (end == text || end != text + strspn(text, "0123456789."))
        return NULL;
    return end + strspn(end, " ");
}

bool ct_parse_count(const char *text, int64_t *value) {
    size_t digits = strspn(text, "0123456789");
    *value = strtoll(text, NULL, 10);
    return digits > 0 && digits < 16 && !text[digits];
}

bool ct_parse_bytes(const char *text, int64_t *value) {
    static const char letters[] = "kmg";
    double number = 0;
    const char *unit = parse_decimal(text, &number);
    if (!unit)
        return false;
    const char *letter = *unit ? strchr(letters, *unit | 0x20) : NULL;
    if (letter) {
        bool binary = *++unit == 'i';
        unit += binary;
        for (const char *step = letters; step <= letter; step++)
            number *= binary ? 1024 : 1000;
    } else if (strchr(text, '.')) {
        return false; /* 262.144 may be meant as thousands */
    }
    if (number > 1e15 || (*unit && strcasecmp(unit, "b") != 0))
        return false;
    *value = llround(number);
    return true;
}

bool ct_parse_percent(const char *text, double *value) {
    const char *unit = parse_decimal(text, value);
    return unit && strcmp(unit, "%") == 0 && *value <= 100;
}

enum { LONGEST_WORD = 63 };

/* Edits from one word to the other; swapping two neighbours counts as one. */
static size_t distance(ct_str a, ct_str b) {
    unsigned char d[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a.len; i++) {
        for (size_t j = 0; j <= b.len; j++) {
            int best = (int)(i + j);
            if (i && j) {
                best = d[i - 1][j - 1] + ((a.ptr[i - 1] | 0x20) != (b.ptr[j - 1] | 0x20));
                best = d[i - 1][j] < best ? d[i - 1][j] + 1 : best;
                best = d[i][j - 1] < best ? d[i][j - 1] + 1 : best;
            }
            if (i > 1 && j > 1 && a.ptr[i - 1] == b.ptr[j - 2] && a.ptr[i - 2] == b.ptr[j - 1])
                best = d[i - 2][j - 2] < best ? d[i - 2][j - 2] + 1 : best;
            d[i][j] = (unsigned char)best;
        }
    }
    return d[a.len][b.len];
}

void ct_suggestion_offer(ct_suggestion *guess, const char *candidate) {
    ct_str typed = ct_str_of(guess->typed);
    if (typed.len > LONGEST_WORD || strlen(candidate) > LONGEST_WORD)
        return;
    size_t allowed = typed.len / 3 + 1;
    size_t edits = distance(typed, ct_str_of(candidate));
    if (edits > allowed && typed.len >= 3 && strstr(candidate, guess->typed))
        edits = allowed;
    if (edits <= allowed && (!guess->best || edits < guess->distance)) {
        guess->best = candidate;
        guess->distance = edits;
    }
}

const char *ct_suggestion_hint(const ct_suggestion *guess, ct_arena *arena, const char *prefix) {
    return guess->best ? ct_arena_printf(arena, "; did you mean `%s%s`?", prefix, guess->best) : "";
}

const char *ct_suggestion_among(ct_arena *arena, const char *typed, const char *const *candidates) {
    ct_suggestion guess = {.typed = typed};
    for (size_t i = 0; candidates[i]; i++)
        ct_suggestion_offer(&guess, candidates[i]);
    if (guess.best)
        return ct_suggestion_hint(&guess, arena, "");
    ct_buf list = {0};
    for (size_t i = 0; candidates[i]; i++)
        ct_buf_printf(&list, "%s%s", i ? ", " : "; known: ", candidates[i]);
    return ct_buf_finish(&list, arena).ptr;
}

int ct_word_index(const char *word, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (strcmp(word, words[i]) == 0)
            return i;
    return -1;
}
