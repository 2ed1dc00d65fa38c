#include "cel/library.h"

#include "base/str.h"
#include "base/suggest.h"

const ct_cel_type ct_cel_parameters[2] = {{.kind = CT_CEL_VARIABLE, .has_variable = true},
                                          {.kind = CT_CEL_VARIABLE, .has_variable = true}};

#define A (&ct_cel_parameters[0])
#define B (&ct_cel_parameters[1])
#define DYN CT_CEL(DYN)
#define BOOL CT_CEL(BOOL)
#define INT CT_CEL(INT)
#define UINT CT_CEL(UINT)
#define DOUBLE CT_CEL(DOUBLE)
#define STRING CT_CEL(STRING)
#define BYTES CT_CEL(BYTES)
#define DURATION CT_CEL(DURATION)
#define TIMESTAMP CT_CEL(TIMESTAMP)
#define IP CT_CEL(IP)
#define CIDR CT_CEL(CIDR)
#define URL CT_CEL(URL)
#define QUANTITY CT_CEL(QUANTITY)
#define SEMVER CT_CEL(SEMVER)
#define FORMAT CT_CEL(FORMAT)

/* A type with parameters, and one that has A or B among them. */
#define OF(name, ...) (&(const ct_cel_type){.kind = CT_CEL_##name, .inner = 1, .of = {__VA_ARGS__}})
#define GENERIC(name, ...)                                                                         \
    (&(const ct_cel_type){                                                                         \
        .kind = CT_CEL_##name, .has_variable = true, .inner = 1, .of = {__VA_ARGS__}})
#define LIST_A GENERIC(LIST, A)
#define MAP_A_B GENERIC(MAP, A, B)
#define OPTIONAL_A GENERIC(OPTIONAL, A)
#define STRINGS OF(LIST, STRING)

/* An overload: its result, its operands, its pricing and the version that brought it. */
#define OPERANDS(...) __VA_ARGS__
#define GLOBAL(result, operands, pricing, since)                                                   \
    { false, result, {OPERANDS operands}, CT_PRICE_##pricing, since, 0 }
#define METHOD(result, operands, pricing, since)                                                   \
    { true, result, {OPERANDS operands}, CT_PRICE_##pricing, since, 0 }

#define SHARED(name, overloads)                                                                    \
    { {name, sizeof(name) - 1}, overloads, CT_LENGTH(overloads) }
#define FUNCTION(name, ...) SHARED(name, ((const ct_cel_overload[]){__VA_ARGS__}))

// clang-format off
static const ct_cel_overload orderings[] = {
    GLOBAL(BOOL, (BOOL, BOOL), UNIT, 0),
    GLOBAL(BOOL, (INT, INT), UNIT, 0),
    GLOBAL(BOOL, (INT, DOUBLE), UNIT, 29),
    GLOBAL(BOOL, (INT, UINT), UNIT, 29),
    GLOBAL(BOOL, (UINT, UINT), UNIT, 0),
    GLOBAL(BOOL, (UINT, DOUBLE), UNIT, 29),
    GLOBAL(BOOL, (UINT, INT), UNIT, 29),
    GLOBAL(BOOL, (DOUBLE, DOUBLE), UNIT, 0),
    GLOBAL(BOOL, (DOUBLE, INT), UNIT, 29),
    GLOBAL(BOOL, (DOUBLE, UINT), UNIT, 29),
    GLOBAL(BOOL, (STRING, STRING), COMPARE, 0),
    GLOBAL(BOOL, (BYTES, BYTES), COMPARE, 0),
    GLOBAL(BOOL, (TIMESTAMP, TIMESTAMP), UNIT, 0),
    GLOBAL(BOOL, (DURATION, DURATION), UNIT, 0)};

static const ct_cel_overload products[] = {
    GLOBAL(DOUBLE, (DOUBLE, DOUBLE), UNIT, 0),
    GLOBAL(INT, (INT, INT), UNIT, 0),
    GLOBAL(UINT, (UINT, UINT), UNIT, 0)};

static const ct_cel_overload date_parts[] = {
    METHOD(INT, (TIMESTAMP), UNIT, 0),
    METHOD(INT, (TIMESTAMP, STRING), UNIT, 0)};

static const ct_cel_overload time_parts[] = {
    METHOD(INT, (TIMESTAMP), UNIT, 0),
    METHOD(INT, (TIMESTAMP, STRING), UNIT, 0),
    METHOD(INT, (DURATION), UNIT, 0)};

static const ct_cel_overload searches[] = {
    METHOD(INT, (LIST_A, A), SEARCH, 0),
    METHOD(INT, (STRING, STRING), SEARCH, 0),
    METHOD(INT, (STRING, STRING, INT), SEARCH, 0)};

#define PICK(type) METHOD(type, (OF(LIST, type)), SEARCH, 0)
#define SORTED(type) METHOD(BOOL, (OF(LIST, type)), SEARCH, 0)
#define SORT(type) METHOD(OF(LIST, type), (OF(LIST, type)), SORT, 35)
#define SORT_BY(type) METHOD(LIST_A, (LIST_A, OF(LIST, type)), SORT_BY, 35)
#define FOR_ORDERED(overload) \
    overload(INT), overload(UINT), overload(DOUBLE), overload(BOOL), \
    overload(DURATION), overload(TIMESTAMP), overload(STRING), overload(BYTES)

static const ct_cel_overload extremes[] = {FOR_ORDERED(PICK)};

static const ct_cel_overload quantity_sums[] = {
    METHOD(QUANTITY, (QUANTITY, QUANTITY), UNIT, 29),
    METHOD(QUANTITY, (QUANTITY, INT), UNIT, 29)};

static const ct_cel_overload quantity_tests[] = {
    METHOD(BOOL, (QUANTITY, QUANTITY), UNIT, 29),
    METHOD(BOOL, (SEMVER, SEMVER), UNIT, 34)};

static const ct_cel_overload affixes[] = {METHOD(BOOL, (STRING, STRING), SCAN_SECOND, 0)};
static const ct_cel_overload string_copies[] = {METHOD(STRING, (STRING), COPY, 0)};
static const ct_cel_overload set_tests[] = {GLOBAL(BOOL, (LIST_A, LIST_A), SETS, 30)};
static const ct_cel_overload wrappers[] = {GLOBAL(OPTIONAL_A, (A), UNIT, 29)};
static const ct_cel_overload list_ends[] = {METHOD(OPTIONAL_A, (LIST_A), UNIT, 33)};
static const ct_cel_overload url_parts[] = {METHOD(STRING, (URL), UNIT, 0)};
static const ct_cel_overload semver_parts[] = {METHOD(INT, (SEMVER), UNIT, 34)};
static const ct_cel_overload address_syntax[] = {GLOBAL(BOOL, (STRING), SCAN_FIRST, 31)};
static const ct_cel_overload address_tests[] = {METHOD(BOOL, (IP), UNIT, 31)};
static const ct_cel_overload formats[] = {GLOBAL(FORMAT, (NULL), UNIT, 32)};

/* The search is linear, so the common ones come first. Names with `@` serve macros. */
static const ct_cel_function functions[] = {
    FUNCTION("!", GLOBAL(BOOL, (BOOL), UNIT, 0)),
    FUNCTION("==", GLOBAL(BOOL, (A, A), EQUALS, 0)),
    FUNCTION("in", GLOBAL(BOOL, (A, LIST_A), IN_LIST, 0), GLOBAL(BOOL, (A, MAP_A_B), UNIT, 0)),
    FUNCTION("!=", GLOBAL(BOOL, (A, A), COMPARE, 0)),
    FUNCTION("?:", GLOBAL(A, (BOOL, A, A), CONDITIONAL, 0)),
    SHARED("<", orderings), SHARED("<=", orderings), SHARED(">", orderings), SHARED(">=", orderings),
    FUNCTION("+",
        GLOBAL(BYTES, (BYTES, BYTES), ADD_TEXT, 0),
        GLOBAL(DOUBLE, (DOUBLE, DOUBLE), UNIT, 0),
        GLOBAL(DURATION, (DURATION, DURATION), UNIT, 0),
        GLOBAL(TIMESTAMP, (DURATION, TIMESTAMP), UNIT, 0),
        GLOBAL(TIMESTAMP, (TIMESTAMP, DURATION), UNIT, 0),
        GLOBAL(INT, (INT, INT), UNIT, 0),
        GLOBAL(LIST_A, (LIST_A, LIST_A), ADD_LIST, 0),
        GLOBAL(STRING, (STRING, STRING), ADD_TEXT, 0),
        GLOBAL(UINT, (UINT, UINT), UNIT, 0)),
    FUNCTION("-",
        GLOBAL(DOUBLE, (DOUBLE), UNIT, 0),
        GLOBAL(INT, (INT), UNIT, 0),
        GLOBAL(DOUBLE, (DOUBLE, DOUBLE), UNIT, 0),
        GLOBAL(DURATION, (DURATION, DURATION), UNIT, 0),
        GLOBAL(INT, (INT, INT), UNIT, 0),
        GLOBAL(TIMESTAMP, (TIMESTAMP, DURATION), UNIT, 0),
        GLOBAL(DURATION, (TIMESTAMP, TIMESTAMP), UNIT, 0),
        GLOBAL(UINT, (UINT, UINT), UNIT, 0)),
    SHARED("*", products), SHARED("/", products),
    FUNCTION("%", GLOBAL(INT, (INT, INT), UNIT, 0), GLOBAL(UINT, (UINT, UINT), UNIT, 0)),
    FUNCTION("[]",
        GLOBAL(A, (LIST_A, INT), LIST_INDEX, 0),
        GLOBAL(B, (MAP_A_B, A), MAP_INDEX, 0),
        GLOBAL(OPTIONAL_A, (GENERIC(OPTIONAL, LIST_A), INT), UNIT, 29),
        GLOBAL(GENERIC(OPTIONAL, B), (GENERIC(OPTIONAL, MAP_A_B), A), UNIT, 29)),
    FUNCTION("[?]",
        GLOBAL(OPTIONAL_A, (LIST_A, INT), UNIT, 29),
        GLOBAL(OPTIONAL_A, (GENERIC(OPTIONAL, LIST_A), INT), UNIT, 29),
        GLOBAL(GENERIC(OPTIONAL, B), (MAP_A_B, A), UNIT, 29),
        GLOBAL(GENERIC(OPTIONAL, B), (GENERIC(OPTIONAL, MAP_A_B), A), UNIT, 29)),
    FUNCTION("@not_false", GLOBAL(BOOL, (BOOL), UNIT, 0)),
    FUNCTION("@insert",
        GLOBAL(MAP_A_B, (MAP_A_B, A, B), UNIT, 0),
        GLOBAL(MAP_A_B, (MAP_A_B, MAP_A_B), UNIT, 0)),
    FUNCTION("size",
        GLOBAL(INT, (BYTES), UNIT, 0), METHOD(INT, (BYTES), UNIT, 0),
        GLOBAL(INT, (LIST_A), UNIT, 0), METHOD(INT, (LIST_A), UNIT, 0),
        GLOBAL(INT, (MAP_A_B), UNIT, 0), METHOD(INT, (MAP_A_B), UNIT, 0),
        GLOBAL(INT, (STRING), UNIT, 0), METHOD(INT, (STRING), UNIT, 0)),

    /* Conversions. */
    FUNCTION("type", GLOBAL(GENERIC(TYPE, A), (A), UNIT, 0)),
    FUNCTION("dyn", GLOBAL(DYN, (DYN), DYN, 0)),
    FUNCTION("bool", GLOBAL(BOOL, (BOOL), UNIT, 0), GLOBAL(BOOL, (STRING), UNIT, 0)),
    FUNCTION("bytes", GLOBAL(BYTES, (BYTES), UNIT, 0), GLOBAL(BYTES, (STRING), TO_BYTES, 0)),
    FUNCTION("double",
        GLOBAL(DOUBLE, (DOUBLE), UNIT, 0), GLOBAL(DOUBLE, (INT), UNIT, 0),
        GLOBAL(DOUBLE, (STRING), UNIT, 0), GLOBAL(DOUBLE, (UINT), UNIT, 0)),
    FUNCTION("duration",
        GLOBAL(DURATION, (DURATION), UNIT, 0), {false, DURATION, {INT}, CT_PRICE_UNIT, .until = 37},
        GLOBAL(DURATION, (STRING), UNIT, 0)),
    FUNCTION("int",
        GLOBAL(INT, (INT), UNIT, 0), GLOBAL(INT, (DOUBLE), UNIT, 0),
        GLOBAL(INT, (DURATION), UNIT, 0), GLOBAL(INT, (STRING), UNIT, 0),
        GLOBAL(INT, (TIMESTAMP), UNIT, 0), GLOBAL(INT, (UINT), UNIT, 0)),
    FUNCTION("string",
        GLOBAL(STRING, (STRING), UNIT, 0), GLOBAL(STRING, (BOOL), UNIT, 0),
        GLOBAL(STRING, (BYTES), FROM_BYTES, 0), GLOBAL(STRING, (DOUBLE), UNIT, 0),
        GLOBAL(STRING, (DURATION), UNIT, 0), GLOBAL(STRING, (INT), UNIT, 0),
        GLOBAL(STRING, (TIMESTAMP), UNIT, 0), GLOBAL(STRING, (UINT), UNIT, 0),
        GLOBAL(STRING, (IP), UNIT, 31), GLOBAL(STRING, (CIDR), UNIT, 31)),
    FUNCTION("timestamp",
        GLOBAL(TIMESTAMP, (TIMESTAMP), UNIT, 0), GLOBAL(TIMESTAMP, (INT), UNIT, 0),
        GLOBAL(TIMESTAMP, (STRING), UNIT, 0)),
    FUNCTION("uint",
        GLOBAL(UINT, (UINT), UNIT, 0), GLOBAL(UINT, (DOUBLE), UNIT, 0),
        GLOBAL(UINT, (INT), UNIT, 0), GLOBAL(UINT, (STRING), UNIT, 0)),

    /* Strings. */
    FUNCTION("matches",
        GLOBAL(BOOL, (STRING, STRING), GLOBAL_MATCHES, 29),
        METHOD(BOOL, (STRING, STRING), MATCHES, 0)),
    FUNCTION("contains", METHOD(BOOL, (STRING, STRING), CONTAINS, 0)),
    SHARED("startsWith", affixes), SHARED("endsWith", affixes),
    SHARED("lowerAscii", string_copies), SHARED("upperAscii", string_copies),
    SHARED("trim", string_copies),
    SHARED("indexOf", searches), SHARED("lastIndexOf", searches),
    FUNCTION("charAt", METHOD(STRING, (STRING, INT), UNIT, 0)),
    FUNCTION("replace",
        METHOD(STRING, (STRING, STRING, STRING), REPLACE, 0),
        METHOD(STRING, (STRING, STRING, STRING, INT), REPLACE, 0)),
    FUNCTION("split",
        METHOD(STRINGS, (STRING, STRING), SPLIT, 0),
        METHOD(STRINGS, (STRING, STRING, INT), SPLIT, 0)),
    FUNCTION("substring",
        METHOD(STRING, (STRING, INT), COPY, 0), METHOD(STRING, (STRING, INT, INT), COPY, 0)),
    FUNCTION("join", METHOD(STRING, (STRINGS), JOIN, 0), METHOD(STRING, (STRINGS, STRING), JOIN, 0)),
    FUNCTION("find", METHOD(STRING, (STRING, STRING), FIND, 0)),
    FUNCTION("findAll",
        METHOD(STRINGS, (STRING, STRING), FIND, 0),
        METHOD(STRINGS, (STRING, STRING, INT), FIND, 0)),
    FUNCTION("format", METHOD(STRING, (STRING, OF(LIST, DYN)), SCAN_FIRST, 30)),
    FUNCTION("strings.quote", GLOBAL(STRING, (STRING), QUOTE, 30)),

    /* Optionals. */
    FUNCTION("hasValue", METHOD(BOOL, (OPTIONAL_A), UNIT, 29)),
    FUNCTION("value", METHOD(A, (OPTIONAL_A), UNIT, 29)),
    FUNCTION("orValue", METHOD(A, (OPTIONAL_A, A), UNIT, 29)),
    FUNCTION("or", METHOD(OPTIONAL_A, (OPTIONAL_A, OPTIONAL_A), UNIT, 29)),
    SHARED("optional.of", wrappers), SHARED("optional.ofNonZeroValue", wrappers),
    FUNCTION("optional.none", GLOBAL(OPTIONAL_A, (NULL), UNIT, 29)),
    FUNCTION("optional.unwrap", GLOBAL(LIST_A, (GENERIC(LIST, OPTIONAL_A)), UNIT, 33)),
    FUNCTION("unwrapOpt", METHOD(LIST_A, (GENERIC(LIST, OPTIONAL_A)), UNIT, 33)),
    SHARED("first", list_ends), SHARED("last", list_ends),

    /* Lists and sets. */
    SHARED("min", extremes), SHARED("max", extremes),
    FUNCTION("sum", PICK(INT), PICK(UINT), PICK(DOUBLE), PICK(DURATION)),
    FUNCTION("isSorted", FOR_ORDERED(SORTED)),
    SHARED("sets.contains", set_tests), SHARED("sets.intersects", set_tests),
    FUNCTION("sets.equivalent", GLOBAL(BOOL, (LIST_A, LIST_A), SETS_TWICE, 30)),
    FUNCTION("distinct", METHOD(LIST_A, (LIST_A), DISTINCT, 35)),
    FUNCTION("sort", FOR_ORDERED(SORT)),
    FUNCTION("sortBy", FOR_ORDERED(SORT_BY)), /* the macro calls it with a list of the keys */
    FUNCTION("slice", METHOD(LIST_A, (LIST_A, INT, INT), SLICE, 35)),
    FUNCTION("reverse", METHOD(LIST_A, (LIST_A), REVERSE, 35)),
    FUNCTION("flatten",
        METHOD(LIST_A, (GENERIC(LIST, LIST_A)), FLATTEN, 35),
        METHOD(OF(LIST, DYN), (OF(LIST, DYN), INT), FLATTEN, 35)),
    FUNCTION("lists.range", GLOBAL(OF(LIST, INT), (INT), RANGE, 35)),
    FUNCTION("includes", METHOD(BOOL, (DYN, DYN), INCLUDES, 38)),

    /* Times. */
    SHARED("getFullYear", date_parts), SHARED("getMonth", date_parts),
    SHARED("getDayOfYear", date_parts), SHARED("getDayOfMonth", date_parts),
    SHARED("getDate", date_parts), SHARED("getDayOfWeek", date_parts),
    SHARED("getHours", time_parts), SHARED("getMinutes", time_parts),
    SHARED("getSeconds", time_parts), SHARED("getMilliseconds", time_parts),

    /* URLs. */
    FUNCTION("url", GLOBAL(URL, (STRING), URL, 0)),
    FUNCTION("isURL", GLOBAL(BOOL, (STRING), UNIT, 0)),
    SHARED("getScheme", url_parts), SHARED("getHost", url_parts), SHARED("getHostname", url_parts),
    SHARED("getPort", url_parts), SHARED("getEscapedPath", url_parts),
    FUNCTION("getQuery", METHOD(OF(MAP, STRING, STRINGS), (URL), UNIT, 0)),

    /* Quantities and semantic versions. */
    FUNCTION("quantity", GLOBAL(QUANTITY, (STRING), SCAN_FIRST, 29)),
    FUNCTION("isQuantity", GLOBAL(BOOL, (STRING), SCAN_FIRST, 29)),
    FUNCTION("sign", GLOBAL(INT, (QUANTITY), UNIT, 29)),
    FUNCTION("isInteger", METHOD(BOOL, (QUANTITY), UNIT, 29)),
    FUNCTION("asInteger", METHOD(INT, (QUANTITY), UNIT, 29)),
    FUNCTION("asApproximateFloat", METHOD(DOUBLE, (QUANTITY), UNIT, 29)),
    SHARED("add", quantity_sums), SHARED("sub", quantity_sums),
    SHARED("isLessThan", quantity_tests), SHARED("isGreaterThan", quantity_tests),
    FUNCTION("compareTo",
        METHOD(INT, (QUANTITY, QUANTITY), UNIT, 29), METHOD(INT, (SEMVER, SEMVER), UNIT, 34)),
    FUNCTION("semver",
        GLOBAL(SEMVER, (STRING), SCAN_FIRST, 34), GLOBAL(SEMVER, (STRING, BOOL), SCAN_FIRST, 34)),
    FUNCTION("isSemver",
        GLOBAL(BOOL, (STRING), SCAN_FIRST, 34), GLOBAL(BOOL, (STRING, BOOL), SCAN_FIRST, 34)),
    SHARED("major", semver_parts), SHARED("minor", semver_parts), SHARED("patch", semver_parts),

    /* Addresses. */
    FUNCTION("ip", GLOBAL(IP, (STRING), SCAN_FIRST, 31), METHOD(IP, (CIDR), UNIT, 31)),
    FUNCTION("cidr", GLOBAL(CIDR, (STRING), SCAN_FIRST, 31)),
    SHARED("isIP", address_syntax), SHARED("isCIDR", address_syntax),
    FUNCTION("ip.isCanonical", GLOBAL(BOOL, (STRING), SCAN_TWICE, 31)),
    FUNCTION("family", METHOD(INT, (IP), UNIT, 31)),
    SHARED("isUnspecified", address_tests), SHARED("isLoopback", address_tests),
    SHARED("isLinkLocalMulticast", address_tests), SHARED("isLinkLocalUnicast", address_tests),
    SHARED("isGlobalUnicast", address_tests),
    FUNCTION("containsIP",
        METHOD(BOOL, (CIDR, STRING), CONTAINS_IP, 31), METHOD(BOOL, (CIDR, IP), CONTAINS_IP, 31)),
    FUNCTION("containsCIDR",
        METHOD(BOOL, (CIDR, STRING), CONTAINS_CIDR, 31),
        METHOD(BOOL, (CIDR, CIDR), CONTAINS_CIDR, 31)),
    FUNCTION("prefixLength", METHOD(INT, (CIDR), UNIT, 31)),
    FUNCTION("masked", METHOD(CIDR, (CIDR), UNIT, 31)),

    /* Named formats. */
    FUNCTION("validate", METHOD(OF(OPTIONAL, STRINGS), (FORMAT, STRING), VALIDATE, 32)),
    FUNCTION("format.named", GLOBAL(OF(OPTIONAL, FORMAT), (STRING), UNIT, 32)),
    SHARED("format.dns1123Label", formats), SHARED("format.dns1123LabelPrefix", formats),
    SHARED("format.dns1123Subdomain", formats), SHARED("format.dns1123SubdomainPrefix", formats),
    SHARED("format.dns1035Label", formats), SHARED("format.dns1035LabelPrefix", formats),
    SHARED("format.qualifiedName", formats), SHARED("format.labelValue", formats),
    SHARED("format.uri", formats), SHARED("format.uuid", formats), SHARED("format.byte", formats),
    SHARED("format.date", formats), SHARED("format.datetime", formats)};

static const struct {
    const char *name;
    const ct_cel_type *type;
    int since;
} type_names[] = {
    {"string", OF(TYPE, STRING), 0}, {"int", OF(TYPE, INT), 0}, {"bool", OF(TYPE, BOOL), 0},
    {"uint", OF(TYPE, UINT), 0}, {"double", OF(TYPE, DOUBLE), 0}, {"bytes", OF(TYPE, BYTES), 0},
    {"list", OF(TYPE, OF(LIST, DYN)), 0}, {"map", OF(TYPE, OF(MAP, DYN, DYN)), 0},
    {"null_type", OF(TYPE, &ct_cel_simple_types[CT_CEL_NULL]), 0},
    {"type", OF(TYPE, CT_CEL(TYPE)), 0},
    {"google.protobuf.Duration", OF(TYPE, DURATION), 0},
    {"google.protobuf.Timestamp", OF(TYPE, TIMESTAMP), 0},
    {"optional_type", OF(TYPE, OF(OPTIONAL, DYN)), 31},
    {"net.IP", OF(TYPE, IP), 31}, {"net.CIDR", OF(TYPE, CIDR), 31}};

#define WRAPPER(name, type, is_narrow) {name, type, is_narrow, {{"value", type}}}
static const ct_cel_message messages[] = {
    {"Duration", DURATION, true, {{"seconds", INT}, {"nanos", INT}}},
    {"Timestamp", TIMESTAMP, true, {{"seconds", INT}, {"nanos", INT}}},
    WRAPPER("Int32Value", INT, true), WRAPPER("Int64Value", INT, false),
    WRAPPER("UInt32Value", UINT, true), WRAPPER("UInt64Value", UINT, false),
    WRAPPER("FloatValue", DOUBLE, true), WRAPPER("DoubleValue", DOUBLE, false),
    WRAPPER("StringValue", STRING, false), WRAPPER("BytesValue", BYTES, false),
    WRAPPER("BoolValue", BOOL, false), {.name = "Any", .type = DYN},
    {"ListValue", OF(LIST, DYN), false, {{"values", OF(LIST, DYN)}}},
    {"Struct", OF(MAP, STRING, DYN), false, {{"fields", OF(MAP, STRING, DYN)}}},
    {"Value", DYN, false, {{"bool_value", BOOL}, {"number_value", DOUBLE}, {"string_value", STRING},
                           {"list_value", OF(LIST, DYN)}, {"struct_value", OF(MAP, STRING, DYN)}}}};
// clang-format on

const ct_cel_function *ct_cel_function_find(ct_str prefix, ct_str name) {
    size_t skip = prefix.len ? prefix.len + 1 : 0;
    for (const ct_cel_function *each = functions; each < functions + CT_LENGTH(functions); each++) {
        ct_str full = each->name;
        if (full.len == skip + name.len && full.ptr[skip] == name.ptr[0] &&
            memcmp(full.ptr + skip, name.ptr, name.len) == 0 &&
            (!skip ||
             (full.ptr[prefix.len] == '.' && memcmp(full.ptr, prefix.ptr, prefix.len) == 0)))
            return each;
    }
    return NULL;
}

const char *ct_cel_function_suggest(const char *name) {
    static const char *const macros[] = {"has", "all", "exists", "exists_one", "map", "filter"};
    ct_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < CT_LENGTH(macros); i++)
        ct_suggestion_offer(&suggestion, macros[i]);
    for (size_t i = 0; i < CT_LENGTH(functions); i++)
        if (functions[i].name.len > 2 && ct_is_word(functions[i].name.ptr[0]))
            ct_suggestion_offer(&suggestion, functions[i].name.ptr);
    return suggestion.best;
}

bool ct_cel_function_is_for_authorizers(ct_str name) {
    return ct_str_among(name, CT_WORDS("path", "group", "serviceAccount", "resource", "subresource",
                                       "namespace", "name", "fieldSelector", "labelSelector",
                                       "check", "allowed", "reason", "errored", "error"));
}

const ct_cel_type *ct_cel_type_named(ct_str name, int *since) {
    for (size_t i = 0; i < CT_LENGTH(type_names); i++) {
        *since = type_names[i].since;
        if (ct_str_is(name, type_names[i].name))
            return type_names[i].type;
    }
    return NULL;
}

const ct_cel_message *ct_cel_message_named(ct_str name) {
    static const char package[] = "google.protobuf.";
    for (size_t i = 0; i < CT_LENGTH(messages) && ct_str_starts(name, package); i++)
        if (ct_str_is(ct_str_from(name, strlen(package)), messages[i].name))
            return &messages[i];
    return NULL;
}
