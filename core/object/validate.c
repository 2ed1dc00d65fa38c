/* The keywords of a schema, as the API server applies them, which is not quite as JSON Schema says.
 * Under anyOf, oneOf and not a failure may be what is wanted, so each check has three answers. */
#include "object/walk.h"

#include "regexp/regexp.h"
#include "schema/format.h"
#include "schema/number.h"

/* A long list under a long enum, or under a slow pattern, could take minutes. A step is one value
 * held to one schema or one choice, and what is left when they run out is not judged. */
enum { MAX_STEPS = 1000000, STEPS_PER_MATCH = 500 };

typedef struct walk {
    const ct_validator *validator;
    int64_t steps_left;
    bool is_quiet;          /* under anyOf, oneOf or not */
    bool rewrites_metadata; /* the server changes some metadata in the value before it validates */
} walk;

/* One value, held to one schema. */
typedef struct check {
    walk *walk;
    ct_value value;
    bool in_junctor;
    const ct_node *keywords[CT_KW_ADDITIONAL_ITEMS + 1]; /* NULL where absent or null */
} check;

static ct_answer fail_with(const check *c, ct_keyword keyword, ct_violation details) {
    details.kind = CT_VIOLATION_KEYWORD;
    details.keyword = keyword;
    details.limit = c->keywords[keyword];
    if (!c->walk->is_quiet)
        ct_violate(c->walk->validator, c->value, details);
    return CT_NO;
}

/* Gives the answer, and reports it if it is CT_NO. */
static ct_answer judge(const check *c, ct_keyword keyword, ct_answer answer) {
    return answer == CT_NO ? fail_with(c, keyword, (ct_violation){0}) : answer;
}

static ct_answer both(ct_answer a, ct_answer b) {
    return a < b ? a : b;
}

/* A keyword whose value has the wrong type is a fault of the schema, and is passed over. */
static const ct_node *keyword_of(const check *c, ct_keyword keyword, ct_type type) {
    return ct_node_type(c->keywords[keyword]) == type ? c->keywords[keyword] : NULL;
}

static ct_answer check_type(const check *c) {
    static const char *const names[] = {[CT_BOOL] = "boolean",
                                        [CT_NUMBER] = "number",
                                        [CT_STRING] = "string",
                                        [CT_SEQ] = "array",
                                        [CT_MAP] = "object"};
    ct_str type = ct_node_string(c->keywords[CT_KW_TYPE]);
    bool has_format = ct_node_string(c->keywords[CT_KW_FORMAT]).len > 0;
    ct_type actual = ct_node_type(c->value.node);
    if (actual == CT_NULL)
        return judge(c, CT_KW_NULLABLE,
                     ct_answer_of(!type.len || ct_node_is_true(c->keywords[CT_KW_NULLABLE])));
    /* With any format, a string or a list passes for all types but the numbers. */
    if (has_format && (actual == CT_STRING || actual == CT_SEQ) && !ct_str_is(type, "integer") &&
        !ct_str_is(type, "number"))
        return CT_YES;
    if (actual == CT_NUMBER && ct_str_is(type, "integer"))
        return judge(c, CT_KW_TYPE, ct_number_is_whole(ct_number_of(c->value.node)));
    return judge(c, CT_KW_TYPE,
                 ct_answer_of(type.len ? ct_str_is(type, names[actual]) : !has_format));
}

static ct_answer check_enum(const check *c) {
    const ct_node *choices = keyword_of(c, CT_KW_ENUM, CT_SEQ);
    if (!ct_node_count(choices))
        return CT_YES;
    const ct_node *node = c->value.node;
    ct_type type = ct_node_type(node);
    ct_number number = type == CT_NUMBER ? ct_number_of(node) : (ct_number){0};
    ct_answer best = CT_NO; /* and so it stays for a null, whatever the choices */
    for (size_t i = 0; type != CT_NULL && best != CT_YES && i < choices->len; i++) {
        const ct_node *choice = choices->kids[i];
        c->walk->steps_left--;
        if (c->walk->rewrites_metadata && type >= CT_SEQ && choice->type == type)
            return CT_UNSURE;
        ct_answer answer = type == CT_NUMBER ? ct_number_is_choice(number, choice)
                                             : ct_answer_of(ct_node_equal(node, choice));
        best = answer > best ? answer : best;
    }
    return judge(c, CT_KW_ENUM, best);
}

/* `least` and `most` are the keywords for a length, for items or for properties. */
static ct_answer check_size(const check *c, size_t size, ct_keyword least, ct_keyword most) {
    if (keyword_of(c, least, CT_NUMBER) && (double)size < ct_number_of(c->keywords[least]).real)
        return fail_with(c, least, (ct_violation){.count = size});
    if (keyword_of(c, most, CT_NUMBER) && (double)size > ct_number_of(c->keywords[most]).real)
        return fail_with(c, most, (ct_violation){.count = size});
    return CT_YES;
}

/* `keyword` is minimum, maximum or multipleOf. */
static ct_answer check_number_by(const check *c, ct_keyword keyword) {
    if (!keyword_of(c, keyword, CT_NUMBER))
        return CT_YES;
    ct_number number = ct_number_of(c->value.node);
    ct_number bound = ct_number_of(c->keywords[keyword]);
    bool is_maximum = keyword == CT_KW_MAXIMUM;
    bool exclusive =
        keyword != CT_KW_MULTIPLE_OF &&
        ct_node_is_true(
            c->keywords[is_maximum ? CT_KW_EXCLUSIVE_MAXIMUM : CT_KW_EXCLUSIVE_MINIMUM]);
    ct_answer answer =
        keyword == CT_KW_MULTIPLE_OF
            ? ct_number_is_multiple(number, bound.real)
            : ct_number_is_within(number, bound.real, is_maximum ? 1 : -1, exclusive);
    if (answer != CT_NO)
        return answer;
    return fail_with(c, keyword,
                     (ct_violation){.is_exclusive = exclusive,
                                    .drops_fraction = number.is_int && !bound.is_int});
}

static ct_answer check_number(const check *c) {
    ct_answer answer = check_number_by(c, CT_KW_MINIMUM);
    answer = both(answer, check_number_by(c, CT_KW_MAXIMUM));
    return both(answer, check_number_by(c, CT_KW_MULTIPLE_OF));
}

/* `keyword` is pattern or format. */
static ct_answer check_string_by(const check *c, ct_keyword keyword) {
    ct_str form = ct_node_string(c->keywords[keyword]);
    if (!form.len)
        return CT_YES;
    const ct_validator *v = c->walk->validator;
    ct_str text = ct_node_text(c->value.node);
    c->walk->steps_left -= STEPS_PER_MATCH;
    return judge(c, keyword,
                 keyword == CT_KW_PATTERN ? ct_regexp_match(v->arena, form, text)
                                          : ct_format_admits(v->arena, v->kubernetes, form, text));
}

static ct_answer check_string(const check *c) {
    ct_answer answer = check_size(c, ct_utf8_count(ct_node_text(c->value.node)), CT_KW_MIN_LENGTH,
                                  CT_KW_MAX_LENGTH);
    answer = both(answer, check_string_by(c, CT_KW_PATTERN));
    return both(answer, check_string_by(c, CT_KW_FORMAT));
}

static ct_answer validate(walk *w, const ct_node *schema, ct_value value, bool in_junctor);

static ct_answer check_list(const check *c) {
    ct_answer answer =
        check_size(c, ct_node_count(c->value.node), CT_KW_MIN_ITEMS, CT_KW_MAX_ITEMS);
    const ct_node *item = NULL;
    CT_EACH(item, c->value.node) {
        answer = both(answer, validate(c->walk, c->keywords[CT_KW_ITEMS],
                                       ct_value_of_item(c->value, item), c->in_junctor));
    }
    return answer;
}

static ct_answer check_field(const check *c, ct_value field) {
    if (c->walk->rewrites_metadata && ct_str_is(field.field, "metadata"))
        return CT_UNSURE;
    const ct_node *schema = ct_node_get(c->keywords[CT_KW_PROPERTIES], field.field);
    /* The server overlooks additionalProperties in a junctor. */
    if (!schema && !c->in_junctor) {
        schema = c->keywords[CT_KW_ADDITIONAL];
        if (ct_node_type(schema) == CT_BOOL && !ct_node_is_true(schema))
            return judge(&(check){c->walk, field, .keywords[CT_KW_ADDITIONAL] = schema},
                         CT_KW_ADDITIONAL, CT_NO);
    }
    return validate(c->walk, schema, field, c->in_junctor);
}

static ct_answer check_map(const check *c) {
    const ct_node *map = c->value.node;
    ct_answer answer =
        check_size(c, ct_node_count(map), CT_KW_MIN_PROPERTIES, CT_KW_MAX_PROPERTIES);
    const ct_node *kid = NULL;
    CT_EACH(kid, keyword_of(c, CT_KW_REQUIRED, CT_SEQ)) {
        c->walk->steps_left--;
        if (!ct_node_get(map, ct_node_string(kid)))
            answer = fail_with(c, CT_KW_REQUIRED, (ct_violation){.text = ct_node_string(kid)});
    }
    CT_EACH(kid, map) {
        answer = both(answer, check_field(c, ct_value_of_field(kid)));
    }
    return answer;
}

/* anyOf, oneOf or not: each wants the number of its schemas that pass to lie in a range. */
static ct_answer check_choices(const check *c, ct_keyword keyword) {
    bool is_not = keyword == CT_KW_NOT;
    const ct_node *given = keyword_of(c, keyword, is_not ? CT_MAP : CT_SEQ);
    size_t count = given && is_not ? 1 : ct_node_count(given);
    if (!count)
        return CT_YES;
    size_t tally[CT_YES + 1] = {0};
    bool was_quiet = c->walk->is_quiet;
    c->walk->is_quiet = true;
    for (size_t i = 0; i < count; i++)
        tally[validate(c->walk, is_not ? given : ct_node_at(given, i), c->value, true)]++;
    c->walk->is_quiet = was_quiet;
    size_t least = !is_not;
    size_t most = keyword == CT_KW_ANY_OF ? count : least;
    size_t sure = tally[CT_YES];
    size_t possible = sure + tally[CT_UNSURE];
    if (possible < least || sure > most)
        return fail_with(c, keyword, (ct_violation){.count = sure});
    return sure >= least && possible <= most ? CT_YES : CT_UNSURE;
}

static ct_answer check_junctors(const check *c) {
    ct_answer answer = check_choices(c, CT_KW_ANY_OF);
    answer = both(answer, check_choices(c, CT_KW_ONE_OF));
    answer = both(answer, check_choices(c, CT_KW_NOT));
    const ct_node *schema = NULL;
    CT_EACH(schema, keyword_of(c, CT_KW_ALL_OF, CT_SEQ)) {
        answer = both(answer, validate(c->walk, schema, c->value, true));
    }
    return answer;
}

static ct_answer validate(walk *w, const ct_node *schema, ct_value value, bool in_junctor) {
    static ct_answer (*const by_type[])(const check *) = {[CT_NUMBER] = check_number,
                                                          [CT_STRING] = check_string,
                                                          [CT_SEQ] = check_list,
                                                          [CT_MAP] = check_map};
    if (ct_node_type(schema) != CT_MAP)
        return CT_YES;
    if (w->steps_left-- < 0)
        return CT_UNSURE;
    check c = {.walk = w, .value = value, .in_junctor = in_junctor};
    const ct_node *entry = NULL;
    CT_EACH(entry, schema) {
        c.keywords[ct_keyword_find(entry)] = entry->type == CT_NULL ? NULL : entry;
    }
    ct_answer answer = check_type(&c);
    if (answer == CT_NO)
        return CT_NO;
    answer = both(answer, check_enum(&c));
    ct_type type = ct_node_type(value.node);
    if (by_type[type])
        answer = both(answer, by_type[type](&c));
    return type == CT_NULL ? answer : both(answer, check_junctors(&c));
}

void ct_validate_default(const ct_validator *validator, const ct_schema *schema,
                         const ct_node *value) {
    ct_value whole = {.node = value};
    walk w = {.validator = validator, .steps_left = MAX_STEPS};
    if (!ct_check_resource_part(validator, schema, whole))
        w.rewrites_metadata = ct_check_pruning(validator, schema, whole);
    validate(&w, schema->node, whole, false);
}
