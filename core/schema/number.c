#include "schema/number.h"

#include "schema/access.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>

static bool fits_int64(double real) {
    return real >= -0x1p63 && real < 0x1p63;
}

/* As Go converts it on x86-64. On ARM, too large a number becomes the largest integer. */
static int64_t to_int64(double real) {
    return fits_int64(real) ? (int64_t)real : INT64_MIN;
}

ct_number ct_number_of(const ct_node *node) {
    ct_str written = ct_node_text(node);
    /* Nearly all are counts and ports, for which strtoll() takes ten times as long. */
    int64_t small = 0;
    size_t digits = 0;
    for (; digits < CT_MIN(written.len, 15) && ct_is_digit(written.ptr[digits]); digits++)
        small = small * 10 + (written.ptr[digits] - '0');
    if (digits == written.len)
        return (ct_number){.whole = small, .real = (double)small, .is_int = true, .fits = true};
    char text[80] = {0};
    memcpy(text, written.ptr, written.len < sizeof text ? written.len : sizeof text - 1);
    ct_number n = {0};
    char *end = NULL;
    errno = 0;
    n.whole = strtoll(text, &end, 10);
    n.is_int = !errno && !*end;
    n.real = n.is_int ? (double)n.whole : strtod(text, NULL);
    n.fits = n.is_int || fits_int64(n.real);
    if (!n.is_int)
        n.whole = n.fits ? (int64_t)n.real : 0;
    return n;
}

bool ct_number_overflows(double limit) {
    return limit >= 0x1p63;
}

bool ct_schema_is_narrow(const ct_node *schema) {
    ct_str format = ct_node_string(CT_KEYWORD(schema, FORMAT));
    return (ct_str_is(format, "int32") && ct_schema_has_type(schema, "integer")) ||
           (ct_str_is(format, "float") && ct_schema_has_type(schema, "number"));
}

/* The server prints the number in the fewest digits, and parses that as the type. So a double of
 * -2^63 is out of range too. */
bool ct_number_is_in_range(ct_number n, bool is_integer, bool is_narrow) {
    if (!is_integer)
        return !is_narrow || fabs(n.real) < 0x1.ffffffp127;
    if (!n.is_int && !(fabs(n.real) < 0x1p63 && n.real == (double)(int64_t)n.real))
        return false;
    return !is_narrow || (n.real >= INT32_MIN && n.real <= INT32_MAX);
}

/* The server forgives an error of about a billionth, on a side that depends on its release. */
static ct_answer is_whole(double real) {
    real = fabs(real);
    if (!(real < 0x1p53))
        return CT_NO;
    double above = real - (double)(int64_t)real;
    if (above == 0)
        return CT_YES;
    return above < real * 1e-8 || 1 - above < real * 1e-8 ? CT_UNSURE : CT_NO;
}

ct_answer ct_number_is_whole(ct_number n) {
    return n.is_int ? CT_YES : is_whole(n.real);
}

ct_answer ct_number_is_within(ct_number n, double bound, int side, bool exclusive) {
    int order = n.is_int ? CT_ORDER(n.whole, to_int64(bound)) : CT_ORDER(n.real, bound);
    return ct_answer_of(order == -side || (order == 0 && !exclusive));
}

ct_answer ct_number_is_multiple(ct_number n, double factor) {
    if (factor <= 0)
        return CT_NO;
    if (!n.is_int)
        return is_whole(factor < 1 ? 1 / factor * n.real : n.real / factor);
    return ct_answer_of(to_int64(factor) > 0 && n.whole % to_int64(factor) == 0);
}

/* The server converts the number to the choice's type, as Go does: 1.5 is 1, and 65 is "A". */
ct_answer ct_number_is_choice(ct_number n, const ct_node *choice) {
    ct_str text = ct_node_string(choice);
    if (n.is_int && text.len == 1)
        return ct_answer_of(n.whole == text.ptr[0]);
    if (n.is_int && text.len && text.len <= 4 && text.ptr[0] & 0x80)
        return CT_UNSURE;
    if (ct_node_type(choice) != CT_NUMBER)
        return CT_NO;
    ct_number other = ct_number_of(choice);
    if (!other.is_int)
        return ct_answer_of(n.real == other.real);
    return ct_answer_of((n.is_int ? n.whole : to_int64(n.real)) == other.whole);
}

const char *ct_bound_fault(const ct_node *entry) {
    ct_keyword keyword = ct_node_type(entry) == CT_NUMBER ? ct_keyword_find(entry) : CT_KW_UNKNOWN;
    if (keyword != CT_KW_MINIMUM && keyword != CT_KW_MAXIMUM && keyword != CT_KW_MULTIPLE_OF)
        return NULL;
    const ct_node *schema = entry->parent;
    bool is_integer = ct_schema_has_type(schema, "integer");
    if (!is_integer && !ct_schema_has_type(schema, "number") && !CT_IS_SET(schema, INT_OR_STRING))
        return NULL;
    double limit = ct_number_of(entry).real;
    if (keyword != CT_KW_MINIMUM && ct_number_overflows(limit))
        return "it overflows in the server, which then refuses every integer";
    if (keyword == CT_KW_MULTIPLE_OF && limit <= 0)
        return "it is not above 0, so the server refuses every number";
    if (keyword == CT_KW_MULTIPLE_OF && limit < 1)
        return "the server cuts it to 0 for an integer, and so refuses every integer";
    ct_number number = {.real = limit};
    if (!ct_number_is_in_range(number, is_integer, false))
        return "it is no int64, so from Kubernetes 1.36 every value is refused";
    if (ct_number_is_in_range(number, is_integer, ct_schema_is_narrow(schema)))
        return NULL;
    return is_integer
               ? "it lies beyond `format: int32`, so from Kubernetes 1.36 every value is refused"
               : "it lies beyond `format: float`, so from Kubernetes 1.36 every value is refused";
}
