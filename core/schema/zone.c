/* The files are in the format of RFC 8536: a table of changes, and a POSIX rule for later times. */
#include "schema/zone.h"

#include "base/str.h"
#include "schema/time.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_FILE_BYTES = 8192,
    MOST_NAME_BYTES = 100,
    HEADER_BYTES = 44,
    TYPE_BYTES = 6,
    HOUR = 3600
};

static uint64_t big_endian(const char *bytes, size_t count) {
    uint64_t value = 0;
    for (size_t i = 0; i < count; i++)
        value = value << 8 | (unsigned char)bytes[i];
    return value;
}

typedef struct table {
    const char *times, *indices, *types;
    size_t changes, type_count;
} table;

/* Takes a header and its data off the file. A time has `width` bytes. */
static bool take_table(ct_str *file, size_t width, table *t) {
    if (file->len < HEADER_BYTES || !ct_str_starts(*file, "TZif"))
        return false;
    /* The header ends with six counts. These are the sizes of what they count. */
    const size_t sizes[] = {1, 1, width + 4, width + 1, TYPE_BYTES, 1};
    const char *counts = file->ptr + HEADER_BYTES - 4 * CT_LENGTH(sizes);
    uint64_t bytes = HEADER_BYTES;
    for (size_t i = 0; i < CT_LENGTH(sizes); i++)
        bytes += sizes[i] * big_endian(counts + 4 * i, 4);
    if (bytes > file->len)
        return false;
    *t = (table){.times = file->ptr + HEADER_BYTES,
                 .changes = big_endian(counts + 12, 4),
                 .type_count = big_endian(counts + 16, 4)};
    t->indices = t->times + t->changes * width;
    t->types = t->indices + t->changes;
    *file = ct_str_from(*file, bytes);
    return true;
}

/* "[+-]h[:mm[:ss]]", as seconds. */
static int32_t take_clock(const char **text) {
    int sign = **text == '-' ? -1 : 1;
    long seconds = 0;
    for (long unit = HOUR; unit; unit /= 60) {
        char *end = NULL;
        seconds += unit * (labs(strtol(*text, &end, 10)) % 1000);
        *text = end + (*end == ':');
        if (*end != ':')
            break;
    }
    return (int32_t)(sign * seconds);
}

/* "CET" or "<+03>". */
static void skip_abbreviation(const char **text) {
    *text += **text == '<' ? strcspn(*text, ">") : 0;
    while (ct_is_alpha(**text) || **text == '>')
        ++*text;
}

/* ",Mmonth.week.weekday[/clock]", as local seconds since 1970. Week 5 is the last. */
static bool take_change(const char **text, int64_t year, int64_t *seconds) {
    long parts[3];
    for (size_t i = 0; i < CT_LENGTH(parts); i++) {
        const char *lead = i ? "." : ",M";
        if (strncmp(*text, lead, strlen(lead)) != 0)
            return false;
        char *end = NULL;
        parts[i] = strtol(*text + strlen(lead), &end, 10);
        *text = end;
    }
    if (parts[0] < 1 || parts[0] > 12 || parts[1] < 1 || parts[1] > 5 || parts[2] < 0 ||
        parts[2] > 6)
        return false;
    int64_t first = ct_days_since_1970(year, (int)parts[0], 1);
    int64_t day =
        (parts[2] + 7 - ct_calendar(first * CT_SECONDS_PER_DAY).tm_wday) % 7 + 7 * (parts[1] - 1);
    day -= day >= ct_days_in_month(year, (int)parts[0]) ? 7 : 0;
    bool has_clock = **text == '/';
    *text += has_clock;
    *seconds = (first + day) * CT_SECONDS_PER_DAY + (has_clock ? take_clock(text) : 2 * HOUR);
    return true;
}

/* As in "CET-1CEST,M3.5.0,M10.5.0/3", where offsets count westwards. */
static bool offset_by_rule(const char *rule, int64_t seconds, int32_t *offset) {
    skip_abbreviation(&rule);
    *offset = -take_clock(&rule);
    if (*rule == '\n')
        return true;
    skip_abbreviation(&rule);
    int32_t summer = *rule == ',' ? *offset + HOUR : -take_clock(&rule);
    int64_t year = ct_calendar(seconds).tm_year + 1900;
    int64_t start = 0;
    int64_t end = 0;
    if (!take_change(&rule, year, &start) || !take_change(&rule, year, &end))
        return false;
    bool has_started = seconds >= start - *offset;
    bool has_ended = seconds >= end - summer;
    if (start < end ? has_started && !has_ended : has_started || !has_ended)
        *offset = summer;
    return true;
}

/* The file's text is followed by a NUL. */
static bool offset_by_file(ct_str file, int64_t seconds, int32_t *offset) {
    table t;
    if (!take_table(&file, 4, &t) || !take_table(&file, 8, &t))
        return false;
    size_t passed = 0;
    while (passed < t.changes && (int64_t)big_endian(t.times + 8 * passed, 8) <= seconds)
        passed++;
    if (passed == t.changes && file.len > strlen("\n\n"))
        return offset_by_rule(file.ptr + 1, seconds, offset);
    size_t type = passed ? (unsigned char)t.indices[passed - 1] : 0;
    if (type < t.type_count)
        *offset = (int32_t)big_endian(t.types + TYPE_BYTES * type, 4);
    return type < t.type_count;
}

static bool is_in_name(char c) {
    return ct_is_word(c) || c == '/' || c == '+' || c == '-';
}

ct_answer ct_zone_offset(ct_str name, int64_t seconds, int32_t *offset) {
    *offset = 0;
    if (!name.len || ct_str_is(name, "UTC"))
        return CT_YES;
    if (name.ptr[0] == '/' || ct_str_has(name, "..") || ct_str_has(name, " "))
        return CT_NO;
    /* "Local" and "localtime" depend on the server's machine. */
    if (name.len > MOST_NAME_BYTES || ct_str_skip(name, 0, is_in_name) < name.len ||
        ct_str_has_nocase(name, "local"))
        return CT_UNSURE;
    char text[MOST_FILE_BYTES];
    snprintf(text, sizeof text, "/usr/share/zoneinfo/%.*s", CT_FMT(name));
    FILE *file = fopen(text, "rb");
    if (!file)
        return CT_UNSURE;
    size_t len = fread(text, 1, sizeof text - 1, file);
    fclose(file);
    text[len] = '\0';
    return offset_by_file((ct_str){text, len}, seconds, offset) ? CT_YES : CT_UNSURE;
}
