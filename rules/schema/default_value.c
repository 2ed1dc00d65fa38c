/* Validates a default as the API server does, which is not quite as JSON Schema says. Under anyOf,
 * oneOf and not a failure may be what is wanted, so each check has three answers. */
#include "defaults.h"

#include "api_type.h"
#include "formats.h"
#include "numbers.h"

#include <stdarg.h>
#include <stdio.h>

/* A long list under a long enum, or under a slow pattern, could take minutes. A step is one value
 * held to one schema or one choice, and what is left when they run out is not judged. */
enum { MAX_STEPS = 1000000, STEPS_PER_MATCH = 500 };

typedef struct validator {
    ct_check *c;
    int64_t steps_left;
    bool is_quiet; /* under anyOf, oneOf or not */
    bool is_rewritten;
} validator;

static const ct_keyword_set string_keywords =
    CT_KW(MIN_LENGTH) | CT_KW(MAX_LENGTH) | CT_KW(PATTERN) | CT_KW(FORMAT);
static const ct_keyword_set junctors = CT_KW(ALL_OF) | CT_KW(ANY_OF) | CT_KW(ONE_OF) | CT_KW(NOT);

static const char correct_either[] = "correct the default, or the schema";

static void note(ct_check *c, ct_part part, const char *advice, const char *format,
                 va_list arguments) {
    char text[4 * CT_EXCERPT_BYTES];
    vsnprintf(text, sizeof text, format, arguments);
    const char *item = part.is_item ? "an item of " : "";
    if (part.field.ptr)
        ct_check_relation(c, part.node, advice, "%s`%s` in the default %s", item,
                          ct_quote(c, part.field).text, text);
    else
        ct_check_relation(c, part.node, advice, "%sthe default %s", item, text);
}

void ct_default_fault(ct_check *c, ct_part part, const char *advice, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    note(c, part, advice, format, arguments);
    va_end(arguments);
}

static CT_PRINTF(4, 5) ct_answer
    fail(validator *v, ct_part part, const char *advice, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!v->is_quiet)
        note(v->c, part, advice, format, arguments);
    va_end(arguments);
    return CT_NO;
}

static ct_answer both(ct_answer a, ct_answer b) {
    return a < b ? a : b;
}

static ct_answer either(ct_answer a, ct_answer b) {
    return a > b ? a : b;
}

static const char *describe(const validator *v, ct_part part) {
    if (v->is_quiet || v->c->h->type(part.node) == CT_NULL)
        return "null";
    return ct_value_describe(v->c, part.node);
}

/* A keyword whose value has the wrong type has been reported as that. */
static const ct_node *keyword_of(const validator *v, const ct_keywords *k, ct_keyword keyword,
                                 ct_type type) {
    const ct_node *value = ct_keywords_get(k, keyword);
    return value && v->c->h->type(value) == type ? value : NULL;
}

static ct_answer has_type(const ct_check *c, const ct_node *value, ct_str type) {
    static const char *const names[] = {[CT_BOOL] = "boolean",
                                        [CT_NUMBER] = "number",
                                        [CT_STRING] = "string",
                                        [CT_SEQ] = "array",
                                        [CT_MAP] = "object"};
    if (c->h->type(value) == CT_NUMBER && ct_str_is(type, "integer"))
        return ct_json_number_is_whole(ct_json_number_of(c, value));
    return ct_answer_of(ct_str_is(type, names[c->h->type(value)]));
}

static ct_answer check_type(validator *v, const ct_keywords *k, ct_part part) {
    const ct_host *h = v->c->h;
    ct_str type = ct_string(v->c, ct_keywords_get(k, CT_KW_TYPE));
    ct_str format = ct_string(v->c, ct_keywords_get(k, CT_KW_FORMAT));
    ct_type actual = h->type(part.node);
    if (actual == CT_NULL)
        return !type.len || h->is_true(ct_keywords_get(k, CT_KW_NULLABLE))
                   ? CT_YES
                   : fail(v, part, "remove it, or set `nullable: true` in its schema", "is null");
    /* With any format, a string or a list passes for all types but the numbers. */
    if (format.len && (actual == CT_STRING || actual == CT_SEQ) &&
        !ct_str_among(type, CT_CHOICES("integer", "number")))
        return CT_YES;
    if (!type.len)
        return !format.len
                   ? CT_YES
                   : fail(v, part, "remove `format`, or add a `type`",
                          "is %s, which the server refuses under a `format` without a `type`",
                          describe(v, part));
    ct_answer answer = has_type(v->c, part.node, type);
    if (answer != CT_NO)
        return answer;
    const char *advice = correct_either;
    if (actual < CT_STRING && ct_str_is(type, "string"))
        advice = "put the value in quotes";
    return fail(v, part, advice, "is %s, but the type is `%s`", describe(v, part),
                ct_quote(v->c, type).text);
}

static ct_answer check_enum(validator *v, const ct_node *choices, ct_part part) {
    ct_check *c = v->c;
    ct_type type = c->h->type(part.node);
    if (!c->h->count(choices))
        return CT_YES;
    if (type == CT_NULL)
        return fail(v, part, "remove it", "is null, which no `enum` allows");
    ct_json_number number = {0};
    if (type == CT_NUMBER)
        number = ct_json_number_of(c, part.node);
    ct_answer answer = CT_NO;
    const ct_node *choice = NULL;
    CT_EACH(choice, c, choices) {
        v->steps_left--;
        if (v->is_rewritten && type >= CT_SEQ && c->h->type(choice) == type)
            return CT_UNSURE;
        answer = either(answer, type == CT_NUMBER ? ct_json_number_is_choice(c, number, choice)
                                                  : ct_answer_of(c->h->equal(part.node, choice)));
        if (answer == CT_YES)
            break;
    }
    if (answer != CT_NO)
        return answer;
    return fail(v, part, "use one of the values in `enum`, or add it there",
                "is %s, which is not in `enum`", describe(v, part));
}

/* `least` is minLength, minItems or minProperties, and `most` its twin. */
static ct_answer check_size(validator *v, const ct_keywords *k, ct_part part, size_t size,
                            ct_keyword least, ct_keyword most) {
    for (int side = -1; side <= 1; side += 2) {
        ct_keyword keyword = side < 0 ? least : most;
        const ct_node *bound = keyword_of(v, k, keyword, CT_NUMBER);
        if (bound && CT_ORDER((double)size, ct_number(v->c, bound)) == side)
            return fail(v, part, correct_either, "has a %s of %zu, but `%s` is %s",
                        least == CT_KW_MIN_LENGTH ? "length" : "size", size,
                        v->c->h->keyword_name(keyword), ct_quote(v->c, v->c->h->text(bound)).text);
    }
    return CT_YES;
}

static ct_answer check_number_by(validator *v, const ct_keywords *k, ct_part part,
                                 ct_keyword keyword) {
    const ct_host *h = v->c->h;
    const ct_node *limit = keyword_of(v, k, keyword, CT_NUMBER);
    if (!limit)
        return CT_YES;
    ct_json_number number = ct_json_number_of(v->c, part.node);
    ct_json_number bound = ct_json_number_of(v->c, limit);
    bool is_maximum = keyword == CT_KW_MAXIMUM;
    bool exclusive = keyword != CT_KW_MULTIPLE_OF &&
                     h->is_true(ct_keywords_get(k, is_maximum ? CT_KW_EXCLUSIVE_MAXIMUM
                                                              : CT_KW_EXCLUSIVE_MINIMUM));
    ct_answer answer =
        keyword == CT_KW_MULTIPLE_OF
            ? ct_json_number_is_multiple(number, bound.real)
            : ct_json_number_is_within(number, bound.real, is_maximum ? 1 : -1, exclusive);
    if (answer != CT_NO)
        return answer;
    return fail(v, part, correct_either, "is %s, but %s`%s` is %s%s",
                ct_quote(v->c, h->text(part.node)).text, exclusive ? "the exclusive " : "",
                h->keyword_name(keyword), ct_quote(v->c, h->text(limit)).text,
                number.is_int && !bound.is_int
                    ? ", whose fraction the server drops when the value has none"
                    : "");
}

static ct_answer check_number(validator *v, const ct_keywords *k, ct_part part) {
    ct_answer answer = check_number_by(v, k, part, CT_KW_MINIMUM);
    answer = both(answer, check_number_by(v, k, part, CT_KW_MAXIMUM));
    return both(answer, check_number_by(v, k, part, CT_KW_MULTIPLE_OF));
}

/* `keyword` is `pattern` or `format`. */
static ct_answer check_text_by(validator *v, const ct_keywords *k, ct_part part,
                               ct_keyword keyword) {
    ct_check *c = v->c;
    ct_str form = ct_string(c, ct_keywords_get(k, keyword));
    if (!form.len)
        return CT_YES;
    ct_str text = c->h->text(part.node);
    ct_answer answer = keyword == CT_KW_PATTERN ? c->h->regexp_match(c->run, form, text)
                                                : ct_format_admits(c, form, text);
    v->steps_left -= STEPS_PER_MATCH;
    if (answer != CT_NO)
        return answer;
    return fail(v, part, correct_either, "is %s, which does not match the %s `%s`",
                describe(v, part), c->h->keyword_name(keyword), ct_excerpt_of(form).text);
}

static ct_answer check_string(validator *v, const ct_keywords *k, ct_part part) {
    ct_str text = v->c->h->text(part.node);
    size_t characters = 0;
    for (size_t i = 0; i < text.len; i++)
        characters += (text.ptr[i] & 0xc0) != 0x80;
    ct_answer answer = check_size(v, k, part, characters, CT_KW_MIN_LENGTH, CT_KW_MAX_LENGTH);
    answer = both(answer, check_text_by(v, k, part, CT_KW_PATTERN));
    return both(answer, check_text_by(v, k, part, CT_KW_FORMAT));
}

static ct_answer validate(validator *v, const ct_node *schema, ct_part part, bool in_junctor);

static ct_answer check_list(validator *v, const ct_keywords *k, ct_part part, bool in_junctor) {
    ct_answer answer =
        check_size(v, k, part, v->c->h->count(part.node), CT_KW_MIN_ITEMS, CT_KW_MAX_ITEMS);
    const ct_node *items = ct_keywords_get(k, CT_KW_ITEMS);
    const ct_node *item = NULL;
    CT_EACH(item, v->c, part.node) {
        answer = both(answer, validate(v, items, ct_part_item(part, item), in_junctor));
    }
    return answer;
}

static ct_answer check_field(validator *v, const ct_keywords *k, ct_part field, bool in_junctor) {
    const ct_host *h = v->c->h;
    if (v->is_rewritten && ct_str_is(field.field, "metadata"))
        return CT_UNSURE;
    const ct_node *schema = h->get(ct_keywords_get(k, CT_KW_PROPERTIES), field.field);
    /* The server overlooks additionalProperties in a junctor. */
    if (!schema && !in_junctor) {
        schema = ct_keywords_get(k, CT_KW_ADDITIONAL);
        if (h->type(schema) == CT_BOOL && !h->is_true(schema))
            return fail(v, field, correct_either, "is refused by `additionalProperties: false`");
    }
    return validate(v, schema, field, in_junctor);
}

static ct_answer check_map(validator *v, const ct_keywords *k, ct_part part, bool in_junctor) {
    ct_check *c = v->c;
    ct_answer answer =
        check_size(v, k, part, c->h->count(part.node), CT_KW_MIN_PROPERTIES, CT_KW_MAX_PROPERTIES);
    const ct_node *required = keyword_of(v, k, CT_KW_REQUIRED, CT_SEQ);
    const ct_node *name = NULL;
    CT_EACH(name, c, required) {
        v->steps_left--;
        if (!c->h->get(part.node, ct_string(c, name)))
            answer = fail(v, part, "add the field to this default: its own default does not count",
                          "lacks `%s`, which is required", ct_quote(c, ct_string(c, name)).text);
    }
    const ct_node *entry = NULL;
    CT_EACH(entry, c, part.node) {
        answer = both(answer, check_field(v, k, ct_part_field(c, entry), in_junctor));
    }
    return answer;
}

/* anyOf, oneOf or not: each wants the number of its schemas that pass to lie in a range. */
static ct_answer check_choices(validator *v, const ct_keywords *k, ct_part part,
                               ct_keyword keyword) {
    bool is_not = keyword == CT_KW_NOT;
    const ct_node *given = keyword_of(v, k, keyword, is_not ? CT_MAP : CT_SEQ);
    size_t count = given && is_not ? 1 : v->c->h->count(given);
    if (!count)
        return CT_YES;
    size_t tally[CT_YES + 1] = {0};
    bool was_quiet = v->is_quiet;
    v->is_quiet = true;
    for (size_t i = 0; i < count; i++)
        tally[validate(v, is_not ? given : v->c->h->at(given, i), part, true)]++;
    v->is_quiet = was_quiet;
    size_t least = !is_not;
    size_t most = keyword == CT_KW_ANY_OF ? count : least;
    size_t sure = tally[CT_YES];
    size_t possible = sure + tally[CT_UNSURE];
    if (possible >= least && sure <= most)
        return sure >= least && possible <= most ? CT_YES : CT_UNSURE;
    const char *how_many = is_not ? "the schema" : "more than one schema";
    return fail(v, part, correct_either, "matches %s in `%s`", sure ? how_many : "no schema",
                v->c->h->keyword_name(keyword));
}

static ct_answer check_junctors(validator *v, const ct_keywords *k, ct_part part) {
    ct_answer answer = check_choices(v, k, part, CT_KW_ANY_OF);
    answer = both(answer, check_choices(v, k, part, CT_KW_ONE_OF));
    answer = both(answer, check_choices(v, k, part, CT_KW_NOT));
    const ct_node *all = keyword_of(v, k, CT_KW_ALL_OF, CT_SEQ);
    const ct_node *schema = NULL;
    CT_EACH(schema, v->c, all) {
        answer = both(answer, validate(v, schema, part, true));
    }
    return answer;
}

/* Most schemas have few keywords, so each check runs only if one of its own is there. */
static ct_answer check_value(validator *v, const ct_keywords *k, ct_part part, bool in_junctor) {
    ct_type type = v->c->h->type(part.node);
    ct_answer answer = check_type(v, k, part);
    if (answer == CT_NO)
        return CT_NO;
    if (k->given & CT_KW(ENUM))
        answer = both(answer, check_enum(v, keyword_of(v, k, CT_KW_ENUM, CT_SEQ), part));
    if (type == CT_NUMBER)
        answer = both(answer, check_number(v, k, part));
    else if (type == CT_STRING && k->given & string_keywords)
        answer = both(answer, check_string(v, k, part));
    else if (type == CT_SEQ)
        answer = both(answer, check_list(v, k, part, in_junctor));
    else if (type == CT_MAP)
        answer = both(answer, check_map(v, k, part, in_junctor));
    if (type != CT_NULL && k->given & junctors)
        answer = both(answer, check_junctors(v, k, part));
    return answer;
}

static ct_answer validate(validator *v, const ct_node *schema, ct_part part, bool in_junctor) {
    if (v->c->h->type(schema) != CT_MAP)
        return CT_YES;
    if (--v->steps_left < 0)
        return CT_UNSURE;
    ct_keywords k;
    ct_keywords_read(v->c, schema, &k);
    return check_value(v, &k, part, in_junctor);
}

void ct_default_validate(ct_check *c, const ct_keywords *k, bool is_rewritten) {
    validator v = {.c = c, .steps_left = MAX_STEPS, .is_rewritten = is_rewritten};
    check_value(&v, k, (ct_part){.node = k->values[CT_KW_DEFAULT]}, false);
}
