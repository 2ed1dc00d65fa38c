#include "schema/time.h"

#include "base/str.h"

#include <strings.h>

int ct_days_in_month(int64_t year, int month) {
    bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    return month == 2 ? 28 + is_leap : 30 + (month + month / 8) % 2;
}

int64_t ct_days_since_1970(int64_t year, int month, int day) {
    /* Counted from 400 years earlier, which have 146,097 days, so that no term is negative. */
    int64_t whole = year + 399;
    int64_t days = whole * 365 + whole / 4 - whole / 100 + whole / 400 - 146097 - 719162;
    for (int earlier = 1; earlier < month; earlier++)
        days += ct_days_in_month(year, earlier);
    return days + day - 1;
}

struct tm ct_calendar(int64_t seconds) {
    struct tm parts = {0};
    gmtime_r(&(time_t){seconds}, &parts);
    return parts;
}

/* Takes a number of exactly so many digits, and then the text `then`. */
static bool take_number(ct_str *text, size_t digits, int least, int most, const char *then,
                        int *value) {
    if (ct_str_skip(*text, 0, ct_is_digit) < digits)
        return false;
    *value = 0;
    for (size_t i = 0; i < digits; i++)
        *value = *value * 10 + text->ptr[i] - '0';
    *text = ct_str_from(*text, digits);
    return *value >= least && *value <= most && ct_str_take(text, then);
}

static bool take_date(ct_str *text, ct_time *time) {
    int year = 0;
    int month = 0;
    int day = 0;
    if (!take_number(text, 4, 0, 9999, "-", &year) || !take_number(text, 2, 1, 12, "-", &month) ||
        !take_number(text, 2, 1, ct_days_in_month(year, month), "", &day))
        return false;
    *time = (ct_time){.seconds = ct_days_since_1970(year, month, day) * CT_SECONDS_PER_DAY};
    return true;
}

bool ct_date_parse(ct_str text, ct_time *time) {
    return take_date(&text, time) && !text.len;
}

static bool parse_offset(ct_str text, int32_t *offset) {
    int sign = ct_str_take(&text, "-") ? -1 : ct_str_take(&text, "+");
    if (!sign)
        return ct_str_is(text, "Z");
    int hours = 0;
    int minutes = 0;
    bool is_offset = take_number(&text, 2, 0, 24, ":", &hours) &&
                     take_number(&text, 2, 0, 60, "", &minutes) && !text.len;
    *offset = sign * (hours * 60 + minutes) * 60;
    return is_offset;
}

bool ct_time_parse(ct_str text, ct_time *time) {
    int hour = 0;
    int minute = 0;
    int second = 0;
    if (!take_date(&text, time) || !ct_str_take(&text, "T") ||
        !take_number(&text, ct_str_skip(text, 0, ct_is_digit) == 1 ? 1 : 2, 0, 23, ":", &hour) ||
        !take_number(&text, 2, 0, 59, ":", &minute) || !take_number(&text, 2, 0, 59, "", &second))
        return false;
    if (text.len > 1 && (text.ptr[0] == '.' || text.ptr[0] == ',') && ct_is_digit(text.ptr[1])) {
        size_t end = ct_str_skip(text, 1, ct_is_digit);
        for (size_t i = 1; i <= 9; i++)
            time->nanos = time->nanos * 10 + (i < end ? text.ptr[i] - '0' : 0);
        text = ct_str_from(text, end);
    }
    bool has_zone = parse_offset(text, &time->offset);
    time->seconds += (hour * 60 + minute) * 60 + second - time->offset;
    return has_zone;
}

ct_str ct_time_show(ct_arena *arena, ct_time time) {
    struct tm parts = ct_calendar(time.seconds + time.offset);
    ct_str fraction = ct_str_printf(arena, ".%09d", time.nanos);
    while (ct_str_ends(fraction, "0") || ct_str_ends(fraction, "."))
        fraction.len--;
    int minutes = (time.offset < 0 ? -time.offset : time.offset) / 60;
    const char *zone = ct_arena_printf(arena, "%c%02d:%02d", time.offset < 0 ? '-' : '+',
                                       minutes / 60, minutes % 60);
    return ct_str_printf(arena, "%04d-%02d-%02dT%02d:%02d:%02d%.*s%s", parts.tm_year + 1900,
                         parts.tm_mon + 1, parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec,
                         CT_FMT(fraction), time.offset ? zone : "Z");
}

#define MICRO_SIGN "\xc2\xb5"
#define SECOND 1000000000ULL

static const struct unit {
    const char *name;
    uint64_t nanos;
    enum { BOTH, STRICT, LOOSE, LOOSE_PREFIX } use;
} units[] = {{"ns", 1, BOTH},
             {"nano", 1, LOOSE_PREFIX},
             {"us", 1000, BOTH},
             {MICRO_SIGN "s", 1000, BOTH},
             {"\xce\xbcs", 1000, STRICT},
             {"micro", 1000, LOOSE_PREFIX},
             {"ms", 1000000, BOTH},
             {"milli", 1000000, LOOSE_PREFIX},
             {"s", SECOND, BOTH},
             {"sec", SECOND, LOOSE_PREFIX},
             {"m", 60 * SECOND, BOTH},
             {"min", 60 * SECOND, LOOSE_PREFIX},
             {"h", 3600 * SECOND, BOTH},
             {"hr", 3600 * SECOND, LOOSE},
             {"hour", 3600 * SECOND, LOOSE_PREFIX},
             {"d", 86400 * SECOND, LOOSE},
             {"day", 86400 * SECOND, LOOSE_PREFIX},
             {"w", 604800 * SECOND, LOOSE},
             {"wk", 604800 * SECOND, LOOSE},
             {"week", 604800 * SECOND, LOOSE_PREFIX}};

/* 0 if there is no such unit. */
static uint64_t nanos_in(ct_str name, bool is_loose) {
    for (const struct unit *unit = units; unit < units + CT_LENGTH(units); unit++) {
        size_t len = strlen(unit->name);
        bool fits = name.len == len || (name.len > len && unit->use == LOOSE_PREFIX);
        if (is_loose ? unit->use != STRICT && fits && strncasecmp(name.ptr, unit->name, len) == 0
                     : unit->use <= STRICT && ct_str_is(name, unit->name))
            return unit->nanos;
    }
    return 0;
}

static const uint64_t most_nanos = 1ULL << 63;

/* Takes all digits, and gives how many of them `*value` holds: those that keep it within 2^63. */
static size_t take_digits(ct_str *text, uint64_t *value) {
    size_t end = ct_str_skip(*text, 0, ct_is_digit);
    size_t held = 0;
    for (*value = 0; held < end && *value <= (most_nanos - (uint64_t)(text->ptr[held] - '0')) / 10;
         held++)
        *value = *value * 10 + (uint64_t)(text->ptr[held] - '0');
    *text = ct_str_from(*text, end);
    return held;
}

static bool is_of_unit(char c) {
    return c != '.' && !ct_is_digit(c);
}

/* Takes one number and its unit. */
static bool take_term(ct_str *text, uint64_t *nanos) {
    uint64_t fraction = 0;
    size_t digits = ct_str_skip(*text, 0, ct_is_digit);
    if (take_digits(text, nanos) < digits)
        return false;
    size_t places = ct_str_take(text, ".") ? take_digits(text, &fraction) : 0;
    size_t end = ct_str_skip(*text, 0, is_of_unit);
    uint64_t unit = nanos_in(ct_str_slice(*text, 0, end), false);
    *text = ct_str_from(*text, end);
    if (!unit || digits + places == 0 || *nanos > most_nanos / unit)
        return false;
    double scale = 1;
    while (places--)
        scale *= 10;
    *nanos = *nanos * unit + (uint64_t)((double)fraction * ((double)unit / scale));
    return true;
}

bool ct_duration_parse(ct_str text, int64_t *nanos) {
    bool is_negative = ct_str_take(&text, "-");
    if (!is_negative)
        ct_str_take(&text, "+");
    uint64_t total = 0;
    for (bool has_more = !ct_str_is(text, "0"); has_more; has_more = text.len) {
        uint64_t term = 0;
        if (!take_term(&text, &term) || term > most_nanos - !is_negative - total)
            return false;
        total += term;
    }
    *nanos = (int64_t)(is_negative ? 0 - total : total);
    return true;
}

static bool is_space(char c) {
    return ct_is_space(c) || c == '\f';
}

static ct_str take_letters(ct_str *text) {
    const char *start = text->ptr;
    while (text->len && (ct_str_starts(*text, MICRO_SIGN) || ct_is_alpha(text->ptr[0])))
        *text = ct_str_from(*text, text->ptr[0] & 0x80 ? 2 : 1);
    return ct_str_between(start, text->ptr);
}

static bool is_no_digit(char c) {
    return !ct_is_digit(c);
}

bool ct_duration_parse_loosely(ct_str text, int64_t *nanos) {
    if (ct_duration_parse(text, nanos))
        return true;
    uint64_t total = 0; /* the server lets it overflow */
    bool has_term = false;
    while (text.len) {
        text = ct_str_from(text, ct_str_skip(text, 0, is_no_digit));
        uint64_t count = 0;
        size_t digits = ct_str_skip(text, 0, ct_is_digit);
        bool fits = take_digits(&text, &count) == digits && count < most_nanos;
        text = ct_str_from(text, ct_str_skip(text, 0, is_space));
        ct_str name = take_letters(&text);
        if (name.len && !fits)
            return false;
        uint64_t unit = nanos_in(name, true);
        total += count * unit;
        has_term |= unit > 0;
    }
    *nanos = (int64_t)total;
    return has_term;
}
