#include "base/units.h"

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

const char *ct_show_list(ct_arena *arena, ct_strvec texts, size_t most) {
    if (texts.len < 2)
        return texts.len ? texts.at[0] : "";
    const char *last =
        texts.len > most
            ? ct_arena_printf(arena, "%s more", ct_show_number(arena, (int64_t)(texts.len - most)))
            : texts.at[texts.len - 1];
    texts.len = CT_MIN(most, texts.len - 1);
    return ct_arena_printf(arena, "%s and %s", ct_strvec_join(arena, texts, ", "), last);
}

int64_t ct_percent(int64_t part, int64_t whole) {
    return whole > 0 ? (part * 100 + whole / 2) / whole : 0;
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
