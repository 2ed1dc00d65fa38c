#include "base/real.h"

#include "base/buf.h"
#include "base/str.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Lays out the digits of "-d.ddd", with the point moved by the exponent. */
static ct_str without_exponent(ct_arena *arena, const char *mantissa, int exponent) {
    ct_buf out = {0};
    ct_buf_puts(&out, *mantissa == '-' ? "-" : "");
    if (exponent < 0) {
        ct_buf_puts(&out, "0.");
        ct_buf_repeat(&out, "0", (size_t)(-exponent - 1));
    }
    int written = 0;
    for (const char *digit = mantissa; *digit; digit++) {
        if (!ct_is_digit(*digit))
            continue;
        if (exponent >= 0 && written == exponent + 1)
            ct_buf_putc(&out, '.');
        ct_buf_putc(&out, *digit);
        written++;
    }
    for (; written <= exponent; written++)
        ct_buf_putc(&out, '0');
    return ct_buf_finish(&out, arena);
}

ct_str ct_real_spell(ct_arena *arena, double value, ct_real_form form) {
    bool is_json = form == CT_REAL_JSON;
    if (value == 0)
        return ct_str_of(!is_json && signbit(value) ? "-0" : "0");
    if (!isfinite(value))
        return ct_str_of(isnan(value) ? "NaN" : value > 0 ? "+Inf" : "-Inf");
    /* A number of up to DBL_DIG digits is printed as it was read, so if there is such a spelling,
     * the first try gives it, with zeros at its end. Subnormal numbers have fewer digits. */
    bool is_single = form == CT_REAL_SINGLE;
    int digits = is_single ? FLT_DIG : DBL_DIG;
    digits = fabs(value) < (is_single ? FLT_MIN : DBL_MIN) ? 1 : digits;
    char text[40];
    do
        snprintf(text, sizeof text, "%.*e", digits - 1, value);
    while (digits++ < DBL_DECIMAL_DIG &&
           (is_single ? strtof(text, NULL) != (float)value : strtod(text, NULL) != value));
    char *mark = strchr(text, 'e');
    int exponent = (int)strtol(mark + 1, NULL, 10);
    while (mark[-1] == '0')
        mark--;
    mark[-(mark[-1] == '.')] = '\0';
    bool is_near_one = exponent >= (is_json ? -6 : -4) && exponent < (is_json ? 21 : 6);
    if (is_near_one || form == CT_REAL_DECIMAL)
        return without_exponent(arena, text, exponent);
    return ct_str_printf(arena, "%se%+0*d", text, is_json ? 0 : 3, exponent);
}
