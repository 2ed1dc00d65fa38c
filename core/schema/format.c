/* The server's formats are often looser or stricter than the standards that they are named for, and
 * these follow the server. Corners that vary with its release of Go are left in doubt. */
#include "schema/format.h"

#include "regexp/regexp.h"
#include "schema/address.h"
#include "schema/name.h"
#include "schema/number.h"
#include "schema/time.h"
#include "schema/url.h"

struct ct_format {
    const char *name;                /* without hyphens, which the server ignores */
    const char *pattern;             /* that a valid text matches, or NULL */
    const char *doubt;               /* a pattern for the texts that are not judged, or NULL */
    ct_answer (*check)(ct_str text); /* for a text that matches, or NULL */
    int since;                       /* the first minor version that knows it */
};

static ct_answer check_date(ct_str text) {
    return ct_answer_of(ct_date_parse(text, &(ct_time){0}));
}

/* The text starts with four, two and two digits. */
static ct_answer check_calendar(ct_str text) {
    return check_date(ct_str_slice(text, 0, strlen("2006-01-02")));
}

static ct_answer check_duration(ct_str text) {
    return ct_answer_of(ct_duration_parse_loosely(text, &(int64_t){0}));
}

/* Of an address, or of a range up to its slash. The pattern has judged IPv4. */
static ct_answer check_ipv6(ct_str text) {
    ct_str address = ct_str_cut(&text, '/');
    return ct_answer_of(!ct_str_has(address, ":") || ct_address_parse(address, &(ct_address){0}));
}

static ct_answer check_long_name(ct_str text) {
    return ct_answer_of(ct_is_name(CT_NAME_SUBDOMAIN, text));
}

/* The text has ten digits, of which the last may be X, or thirteen. */
static ct_answer check_isbn(ct_str text) {
    int count = 0;
    int sum_of_ten = 0;
    int sum_of_thirteen = 0;
    for (size_t i = 0; i < text.len; i++) {
        int digit = text.ptr[i] == 'X' ? 10 : text.ptr[i] - '0';
        if (digit < 0)
            continue;
        sum_of_thirteen += digit * (count % 2 ? 3 : 1);
        sum_of_ten += digit * ++count;
    }
    return ct_answer_of((count == 10 ? sum_of_ten % 11 : sum_of_thirteen % 10) == 0);
}

static bool is_of_an_issuer(ct_str digits) {
    static const struct {
        size_t length;
        const char *starts[8];
    } issuers[] = {{13, {"4"}},
                   {14, {"300", "301", "302", "303", "304", "305", "36", "38"}},
                   {15, {"34", "37", "2131", "1800"}},
                   {16, {"4", "51", "52", "53", "54", "55"}},
                   {16, {"6011", "65", "35"}}};
    for (size_t i = 0; i < CT_LENGTH(issuers); i++)
        for (size_t k = 0; k < CT_LENGTH(issuers[i].starts) && issuers[i].starts[k]; k++)
            if (digits.len == issuers[i].length && ct_str_starts(digits, issuers[i].starts[k]))
                return true;
    return false;
}

/* The text has at most sixteen digits, which must pass Luhn's test. */
static ct_answer check_card(ct_str text) {
    char digits[16];
    size_t count = 0;
    for (size_t i = 0; i < text.len && count < sizeof digits; i++)
        if (ct_is_digit(text.ptr[i]))
            digits[count++] = text.ptr[i];
    int sum = 0;
    for (size_t i = 0; i < count; i++) {
        int digit = digits[i] - '0';
        sum += (count - i) % 2 ? digit : digit * 2 % 10 + digit / 5;
    }
    return ct_answer_of(sum % 10 == 0 && is_of_an_issuer((ct_str){digits, count}));
}

static ct_answer check_host_length(ct_str text) {
    bool fits = text.len <= 255;
    while (fits && text.len)
        fits = ct_str_cut(&text, '.').len <= 63;
    return ct_answer_of(fits);
}

#define HEX "[[:xdigit:]]"
#define UUID(version, variant)                                                                     \
    "^" HEX "{8}-?" HEX "{4}-?" version HEX "{3}-?" variant HEX "{3}-?" HEX "{12}$"
#define DATE "^\\d{4}-\\d\\d-\\d\\d"
#define BYTE "(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)"
#define IPV4 "0*" BYTE "(?:\\.0*" BYTE "){3}"
#define IPV6 "[[:xdigit:].]*:[[:xdigit:].:]*"
#define IPV6_WITH_ZEROS "^0" HEX "{4,}:|:(?:0" HEX "{4}|0\\d+\\.|.*\\.0\\d)"
#define HOST "\\d\\pL\\pS"
#define ATOM "[\\w!#$%&'*+/=?^`{|}~-]+"
#define IN_NAME "[[\"<(;\\s[:^ascii:]]"
#define ISBN10 "(?:\\d[\\s-]*){9}[\\dX][\\s-]*"
#define ISBN13 "(?:\\d[\\s-]*){13}"

static const ct_format formats[] = {
    {.name = "bsonobjectid", .pattern = "^" HEX "{24}$"},
    {.name = "byte",
     .pattern = "^(?:[A-Za-z\\d+/]{4})*[A-Za-z\\d+/]{2}(?:==|[A-Za-z\\d+/][A-Za-z\\d+/=])$"},
    {.name = "cidr",
     .pattern = "^(?:" IPV4 "/0*(?:3[0-2]|[12]?\\d)|" IPV6 "/0*(?:12[0-8]|1[01]\\d|\\d?\\d))$",
     .doubt = IPV6_WITH_ZEROS,
     .check = check_ipv6},
    {.name = "creditcard", .pattern = "^\\D*(?:\\d\\D*){13,16}$", .check = check_card},
    {.name = "date", .check = check_date},
    /* Any character may start the fraction, and all after a second T is overlooked. */
    {.name = "datetime",
     .pattern = DATE "[Tt](?:[01]\\d|2[0-3])(?::[0-5]\\d){2}(?:[^Tt\\n]\\d+)?"
                     "(?:[Zz]|[+-]\\d\\d:\\d\\d)(?:[Tt]|$)",
     .check = check_calendar},
    {.name = "duration", .check = check_duration},
    /* The doubt is for names, comments and quotes. */
    {.name = "email",
     .pattern = "^" ATOM "(?:\\." ATOM ")*@" ATOM "(?:\\." ATOM ")*$",
     .doubt = "(?s)" IN_NAME ".*@|@.*" IN_NAME "|:.*;"},
    {.name = "hexcolor", .pattern = "^#?(?:" HEX "{3}){1,2}$"},
    {.name = "hostname",
     .pattern =
         "^(?:[" HOST "]-?[" HOST "]*|(?:[" HOST "](?:[" HOST "-]*[" HOST "])?\\.)+\\pL{2,})$",
     .check = check_host_length},
    {.name = "ipv4",
     .pattern = "^(?:" IPV4 "|" IPV6 "\\.\\d+)$",
     .doubt = IPV6_WITH_ZEROS,
     .check = check_ipv6},
    {.name = "ipv6", .pattern = "^" IPV6 "$", .doubt = IPV6_WITH_ZEROS, .check = check_ipv6},
    {.name = "isbn", .pattern = "^[\\s-]*(?:" ISBN10 "|" ISBN13 ")$", .check = check_isbn},
    {.name = "isbn10", .pattern = "^[\\s-]*" ISBN10 "$", .check = check_isbn},
    {.name = "isbn13", .pattern = "^[\\s-]*" ISBN13 "$", .check = check_isbn},
    {.name = "k8slongname", .check = check_long_name, .since = 34},
    {.name = "k8sshortname", .pattern = "^[a-z\\d](?:[a-z\\d-]{0,61}[a-z\\d])?$", .since = 34},
    {.name = "mac",
     .pattern = "^" HEX "{2}(?:(?::" HEX "{2}){5}(?:(?::" HEX "{2}){2}|(?::" HEX "{2}){14})?|"
                "(?:-" HEX "{2}){5}(?:(?:-" HEX "{2}){2}|(?:-" HEX "{2}){14})?|" HEX "{2}(?:\\." HEX
                "{4}){2}(?:\\." HEX "{4}|(?:\\." HEX "{4}){7})?)$",
     .doubt = "^(?:" HEX "{4}){3,10}$"},
    {.name = "password"},
    {.name = "rgbcolor", .pattern = "^rgb\\(\\s*" BYTE "(?:\\s*,\\s*" BYTE "){2}\\s*\\)$"},
    {.name = "ssn", .pattern = "^\\d{3}[ -]\\d\\d[ -]\\d{4}$"},
    {.name = "uri", .check = ct_url_is_request},
    {.name = "uuid", .pattern = UUID(HEX, HEX)},
    {.name = "uuid3", .pattern = UUID("3", HEX)},
    {.name = "uuid4", .pattern = UUID("4", "[89ABab]")},
    {.name = "uuid5", .pattern = UUID("5", "[89ABab]")}};

static bool is_named(const ct_format *known, ct_str name) {
    const char *rest = known->name;
    for (size_t i = 0; i < name.len; i++)
        if (name.ptr[i] != '-' && (!*rest || name.ptr[i] != *rest++))
            return false;
    return !*rest;
}

const ct_format *ct_format_find(ct_str name) {
    for (const ct_format *known = formats; known < formats + CT_LENGTH(formats); known++)
        if (is_named(known, name))
            return known;
    return NULL;
}

/* A server validates objects as the release before it can, so that it may be rolled back. */
bool ct_format_applies_to_objects(const ct_format *format, int kubernetes) {
    return !format->since || kubernetes > format->since;
}

ct_answer ct_format_admits(ct_matcher *matcher, int kubernetes, const ct_format *format,
                           ct_str text) {
    if (format->doubt && ct_regexp_search(matcher, ct_str_of(format->doubt), text) != CT_NO)
        return CT_UNSURE;
    ct_answer answer =
        format->pattern ? ct_regexp_search(matcher, ct_str_of(format->pattern), text) : CT_YES;
    answer = answer == CT_YES && format->check ? format->check(text) : answer;
    return answer == CT_NO && kubernetes < format->since ? CT_UNSURE : answer;
}
