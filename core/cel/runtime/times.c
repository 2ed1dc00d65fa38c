/* The parts of a timestamp or of a duration. */
#include "cel/conversions.h"
#include "cel/runtime/run.h"
#include "schema/zone.h"

enum {
    YEAR,
    MONTH,
    DAY_OF_YEAR,
    DAY_OF_MONTH,
    DATE,
    DAY_OF_WEEK,
    HOURS,
    MINUTES,
    SECONDS,
    MILLISECONDS
};
enum { STEPS_TO_READ_ZONE = 10000, MOST_IN_OFFSET = 10000 };

/* "+05:30", as seconds east of UTC. */
static ct_cel_value fixed_offset(const ct_cel_args *args, ct_str zone) {
    ct_arena *arena = args->arena;
    ct_str rest = zone;
    ct_cel_value hours = ct_cel_convert(arena, ct_cel_string(ct_str_cut(&rest, ':')), CT_CEL_INT);
    ct_cel_value minutes = ct_cel_convert(arena, ct_cel_string(rest), CT_CEL_INT);
    if (ct_cel_has_failed(hours) || ct_cel_has_failed(minutes) ||
        (args->run->kubernetes >= 37 && minutes.natural > 59))
        return ct_cel_error("a time zone's offset is not valid");
    if (CT_MAX(hours.integer, minutes.integer) > MOST_IN_OFFSET ||
        CT_MIN(hours.integer, minutes.integer) < -MOST_IN_OFFSET)
        return ct_cel_unsure("a time zone's offset is too large");
    return ct_cel_int(
        60 * (60 * hours.integer + (zone.ptr[0] == '-' ? -minutes.integer : minutes.integer)));
}

static ct_cel_value offset_in(const ct_cel_args *args, ct_str zone, int64_t seconds) {
    if (!ct_cel_spend(args->run, STEPS_TO_READ_ZONE, zone.len))
        return ct_cel_exhausted();
    if (ct_str_has(zone, ":"))
        return fixed_offset(args, zone);
    int32_t offset = 0;
    ct_answer is_zone = ct_zone_offset(zone, seconds, &offset);
    if (is_zone == CT_UNSURE)
        return ct_cel_unsure("it names a time zone that this system has no data for");
    return is_zone == CT_YES ? ct_cel_int(offset) : ct_cel_error("a time zone's name is not valid");
}

static ct_cel_value part_of_duration(int64_t nanos, int part) {
    static const int64_t milliseconds[] = {
        [HOURS] = 3600000, [MINUTES] = 60000, [SECONDS] = 1000, [MILLISECONDS] = 1};
    return ct_cel_int(nanos / (milliseconds[part] * 1000000));
}

static ct_cel_value part_of(const ct_cel_args *args) {
    if (args->at[0].kind == CT_CEL_DURATION)
        return part_of_duration(args->at[0].integer, args->variant);
    ct_time time = args->at[0].time;
    ct_cel_value offset =
        args->count == 2 ? offset_in(args, args->at[1].text, time.seconds) : ct_cel_int(0);
    if (ct_cel_has_failed(offset))
        return offset;
    struct tm local = ct_calendar(time.seconds + offset.integer);
    const int parts[] = {[YEAR] = local.tm_year + 1900, [MONTH] = local.tm_mon,
                         [DAY_OF_YEAR] = local.tm_yday, [DAY_OF_MONTH] = local.tm_mday - 1,
                         [DATE] = local.tm_mday,        [DAY_OF_WEEK] = local.tm_wday,
                         [HOURS] = local.tm_hour,       [MINUTES] = local.tm_min,
                         [SECONDS] = local.tm_sec,      [MILLISECONDS] = time.nanos / 1000000};
    return ct_cel_int(parts[args->variant]);
}

const ct_cel_binding ct_cel_time_functions[] = {{"getFullYear", part_of, YEAR},
                                                {"getMonth", part_of, MONTH},
                                                {"getDayOfYear", part_of, DAY_OF_YEAR},
                                                {"getDayOfMonth", part_of, DAY_OF_MONTH},
                                                {"getDate", part_of, DATE},
                                                {"getDayOfWeek", part_of, DAY_OF_WEEK},
                                                {"getHours", part_of, HOURS},
                                                {"getMinutes", part_of, MINUTES},
                                                {"getSeconds", part_of, SECONDS},
                                                {"getMilliseconds", part_of, MILLISECONDS},
                                                {0}};
