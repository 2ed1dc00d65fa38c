/* Times and durations as Go reads and writes them. Pure functions. */
#ifndef CT_SCHEMA_TIME_H
#define CT_SCHEMA_TIME_H

#include "base/arena.h"

#include <time.h>

enum { CT_NANOS_PER_SECOND = 1000000000, CT_SECONDS_PER_DAY = 86400 };

typedef struct ct_time {
    int64_t seconds; /* since 1970 */
    int32_t nanos;
    int32_t offset; /* of the zone that it was written in, in seconds east of UTC */
} ct_time;

/* January is 1. */
int ct_days_in_month(int64_t year, int month);
int64_t ct_days_since_1970(int64_t year, int month, int day);
/* The date and the time of day in UTC. */
struct tm ct_calendar(int64_t seconds);

/* "2006-01-02". */
bool ct_date_parse(ct_str text, ct_time *time);
/* RFC 3339, where the hour may have one digit and a comma may start the fraction. */
bool ct_time_parse(ct_str text, ct_time *time);
ct_str ct_time_show(ct_arena *arena, ct_time time);

/* As in "1h30m" or "-1.5s". */
bool ct_duration_parse(ct_str text, int64_t *nanos);
/* For `format: duration`: that, or numbers with units anywhere in the text, as in "3 days". */
bool ct_duration_parse_loosely(ct_str text, int64_t *nanos);

#endif
