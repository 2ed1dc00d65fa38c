/* Under anyOf, oneOf and not a failure may be what is wanted, so each check has three answers. */
#include "object/keywords.h"

#include "schema/format.h"
#include "schema/keyword.h"
#include "schema/number.h"

enum { STEPS_PER_CHECK = 10, MOST_EXPLAINED = 3 };

/* One value, held to one schema. */
typedef struct check {
    ct_judge *judge;
    const ct_structural *schema;
    const ct_node *value;
    bool in_junctor; /* where the server forgives no unchanged value */
} check;

static ct_answer validate(const check *c);

static ct_answer both(ct_answer a, ct_answer b) {
    return a < b ? a : b;
}

static void mark_broken(const check *c) {
    if (c->judge->quiet || c->judge->is_explaining)
        return;
    for (ct_node *node = ct_node_mutable(c->value); node; node = node->parent)
        node->mark |= CT_MARK_BROKEN;
}

/* For objects, the server first takes out the formats that it does not apply. */
static bool keeps_format(const check *c, const ct_format *format) {
    ct_judge *judge = c->judge;
    int kubernetes = judge->validator->kubernetes;
    if (judge->is_default || !format)
        return judge->is_default;
    bool is_misplaced = c->schema->type != CT_NULL && c->schema->type != CT_STRING;
    bool applies = ct_format_applies_to_objects(format, kubernetes);
    judge->newer_may_refuse |= is_misplaced || !applies;
    return applies && !(is_misplaced && kubernetes >= CT_FIRST_TO_CHECK_RANGE);
}

static bool has_format(const check *c) {
    for (const ct_constraint *each = c->schema->constraints; each; each = each->next)
        if (each->keyword == CT_KW_FORMAT)
            return keeps_format(c, each->format);
    return false;
}

static ct_answer check_type(const check *c) {
    const ct_structural *schema = c->schema;
    ct_type actual = c->value->type;
    bool is_either = schema->is_int_or_string && !c->judge->is_default;
    if (actual == CT_NULL)
        return ct_answer_of(schema->is_nullable || (schema->type == CT_NULL && !is_either));
    if (actual == CT_NUMBER && (schema->is_integer || is_either))
        return ct_number_is_whole(ct_number_of(c->value));
    if (is_either || actual == schema->type)
        return ct_answer_of(!is_either || actual == CT_STRING);
    /* With any format, a string or a list passes for all types but the numbers. */
    if (has_format(c))
        return ct_answer_of((actual == CT_STRING || actual == CT_SEQ) && schema->type != CT_NUMBER);
    return ct_answer_of(schema->type == CT_NULL);
}

static bool is_in_range(const ct_structural *schema, ct_number number) {
    return ct_number_is_in_range(number, schema->is_integer, schema->is_narrow);
}

/* A limit that is out of range gets every number refused. */
static ct_answer check_range(const check *c) {
    const ct_structural *schema = c->schema;
    if (c->value->type != CT_NUMBER || schema->type != CT_NUMBER || schema->is_int_or_string)
        return CT_YES;
    const ct_constraint *limit = schema->constraints;
    while (limit && (!(limit->keyword == CT_KW_MINIMUM || limit->keyword == CT_KW_MAXIMUM ||
                       limit->keyword == CT_KW_MULTIPLE_OF) ||
                     is_in_range(schema, (ct_number){.real = limit->number})))
        limit = limit->next;
    if (!limit && is_in_range(schema, ct_number_of(c->value)))
        return CT_YES;
    c->judge->newer_may_refuse = true;
    if (c->judge->validator->kubernetes < CT_FIRST_TO_CHECK_RANGE)
        return CT_YES;
    if (ct_judge_listens(c->judge))
        ct_refuse_range(c->judge, schema, limit, c->value);
    return CT_NO;
}

static bool has_unknown(const ct_node *node) {
    bool found = ct_node_is_dynamic(node);
    for (size_t i = 0; !found && i < ct_node_count(node); i++)
        found = has_unknown(node->kids[i]);
    return found;
}

/* No choice allows a null. */
static ct_answer check_enum(const check *c, const ct_node *choices) {
    const ct_node *value = c->value;
    ct_number number = value->type == CT_NUMBER ? ct_number_of(value) : (ct_number){0};
    ct_answer best = has_unknown(value) ? CT_UNSURE : CT_NO;
    for (size_t i = 0; value->type != CT_NULL && best != CT_YES && i < choices->len; i++) {
        c->judge->matcher.steps_left -= value->type == CT_STRING ? 1 : STEPS_PER_CHECK;
        ct_answer answer = value->type == CT_NUMBER
                               ? ct_number_is_choice(number, choices->kids[i])
                               : ct_answer_of(ct_node_equal(value, choices->kids[i]));
        best = CT_MAX(answer, best);
    }
    return best;
}

static ct_answer check_required(const check *c, const ct_node *names) {
    ct_judge *judge = c->judge;
    ct_answer answer = CT_YES;
    judge->matcher.steps_left -= STEPS_PER_CHECK * (int64_t)names->len;
    for (size_t i = 0; i < names->len; i++) {
        ct_str name = ct_node_string(names->kids[i]);
        if (ct_node_get(c->value, name))
            continue;
        answer = CT_NO;
        if (!ct_judge_listens(judge))
            break;
        mark_broken(c);
        ct_objection *objection = ct_refuse(judge, ct_absent_field(judge, c->value, name),
                                            "required", "is required, but is not set");
        if (judge->is_default)
            objection->violation.advice =
                "add the field to this default: its own default does not count";
    }
    return answer;
}

/* anyOf, oneOf and not each want the number of their schemas that pass to lie in a range. */
static ct_answer check_choices(const check *c, const ct_constraint *junctor, size_t *matched) {
    size_t tally[CT_YES + 1] = {0};
    c->judge->quiet++;
    for (const ct_structural *const *branch = junctor->branches; *branch; branch++)
        tally[validate(&(check){c->judge, *branch, c->value, true})]++;
    c->judge->quiet--;
    size_t least = junctor->keyword != CT_KW_NOT;
    size_t most = junctor->keyword == CT_KW_ANY_OF ? SIZE_MAX : least;
    size_t possible = tally[CT_YES] + tally[CT_UNSURE];
    *matched = tally[CT_YES];
    if (possible < least || *matched > most)
        return CT_NO;
    return *matched >= least && possible <= most ? CT_YES : CT_UNSURE;
}

static ct_answer check_size(const check *c, const ct_constraint *bound, ct_type type, bool is_most,
                            size_t *size) {
    if (c->value->type != type)
        return CT_YES;
    /* A character takes from one to four bytes. */
    size_t bytes = ct_node_text(c->value).len;
    if (type == CT_STRING &&
        (is_most ? (double)bytes <= bound->number : (double)bytes > 4 * (bound->number - 1)))
        return CT_YES;
    *size = type == CT_STRING ? ct_utf8_count(ct_node_text(c->value)) : c->value->len;
    c->judge->matcher.steps_left -= (int64_t)(type == CT_STRING ? *size / 8 : 0);
    return ct_answer_of(is_most ? (double)*size <= bound->number : (double)*size >= bound->number);
}

/* Of the constraints that judge the value as a whole. It reports nothing. */
static ct_answer meets(const check *c, const ct_constraint *each, size_t *count) {
    ct_judge *judge = c->judge;
    const ct_node *value = c->value;
    ct_keyword keyword = each->keyword;
    switch (keyword) {
    case CT_KW_ENUM:
        return check_enum(c, each->limit);
    case CT_KW_MINIMUM:
    case CT_KW_MAXIMUM:
        return value->type != CT_NUMBER
                   ? CT_YES
                   : ct_number_is_within(ct_number_of(value), each->number,
                                         keyword == CT_KW_MAXIMUM ? 1 : -1, each->is_exclusive);
    case CT_KW_MULTIPLE_OF:
        return value->type != CT_NUMBER ? CT_YES
                                        : ct_number_is_multiple(ct_number_of(value), each->number);
    case CT_KW_PATTERN:
        return value->type != CT_STRING
                   ? CT_YES
                   : ct_regexp_search(&judge->matcher, ct_node_text(each->limit),
                                      ct_node_text(value));
    case CT_KW_FORMAT:
        return value->type != CT_STRING || !each->format || !keeps_format(c, each->format)
                   ? CT_YES
                   : ct_format_admits(&judge->matcher, judge->validator->kubernetes, each->format,
                                      ct_node_text(value));
    case CT_KW_MIN_LENGTH:
    case CT_KW_MAX_LENGTH:
        return check_size(c, each, CT_STRING, keyword == CT_KW_MAX_LENGTH, count);
    case CT_KW_MIN_ITEMS:
    case CT_KW_MAX_ITEMS:
        return check_size(c, each, CT_SEQ, keyword == CT_KW_MAX_ITEMS, count);
    case CT_KW_MIN_PROPERTIES:
    case CT_KW_MAX_PROPERTIES:
        return check_size(c, each, CT_MAP, keyword == CT_KW_MAX_PROPERTIES, count);
    default:
        return value->type == CT_NULL ? CT_YES : check_choices(c, each, count);
    }
}

/* What the first few schemas of a junctor have against a value that matches none of them. */
static const char *reasons_of(const check *c, const ct_constraint *junctor) {
    static const char *const ordinals[MOST_EXPLAINED] = {"first", "second", "third"};
    ct_judge *judge = c->judge;
    const char *text = "";
    for (size_t i = 0; i < MOST_EXPLAINED && junctor->branches[i]; i++) {
        /* It has room for one objection, and none for a doubt. */
        ct_judge trial = {judge->validator,
                          judge->arena,
                          judge->matcher,
                          .is_explaining = true,
                          .refusals = CT_MOST_OBJECTIONS - 1,
                          .is_unsure = true};
        validate(&(check){&trial, junctor->branches[i], c->value, true});
        judge->matcher = trial.matcher;
        const ct_violation *v = trial.found.len ? &trial.found.at[0].violation : NULL;
        if (v)
            text = ct_arena_printf(
                judge->arena, "%s; for the %s, %s %s", text, ordinals[i],
                v->value == c->value ? "it" : ct_arena_printf(judge->arena, "`%s`", v->path),
                v->problem);
    }
    return text;
}

static ct_answer check_constraint(const check *c, const ct_constraint *each) {
    ct_keyword keyword = each->keyword;
    ct_answer answer = CT_YES;
    if (keyword == CT_KW_REQUIRED)
        return c->value->type == CT_MAP ? check_required(c, each->limit) : answer;
    if (keyword == CT_KW_ALL_OF) {
        for (const ct_structural *const *branch = each->branches;
             *branch && c->value->type != CT_NULL; branch++)
            answer = both(answer, validate(&(check){c->judge, *branch, c->value, true}));
        return answer;
    }
    size_t count = 0;
    answer = meets(c, each, &count);
    if (answer == CT_UNSURE)
        ct_doubt_value(c->judge, c->value,
                       "may break `%s`, which crdtrim cannot tell for this value",
                       ct_keyword_names[keyword]);
    if (answer == CT_NO && ct_judge_listens(c->judge)) {
        bool is_explained = (keyword == CT_KW_ANY_OF || keyword == CT_KW_ONE_OF) && !count &&
                            !c->judge->is_explaining && !c->judge->is_default;
        ct_refuse_constraint(c->judge, c->schema, each, c->value, count,
                             is_explained ? reasons_of(c, each) : "");
    }
    if (answer == CT_NO &&
        (keyword == CT_KW_ENUM || keyword == CT_KW_FORMAT || keyword == CT_KW_MAX_LENGTH ||
         keyword == CT_KW_MAX_ITEMS || keyword == CT_KW_MAX_PROPERTIES))
        mark_broken(c);
    return answer;
}

static ct_answer check_children(const check *c) {
    const ct_structural *schema = c->schema;
    ct_answer answer = CT_YES;
    for (size_t i = 0; i < ct_node_count(c->value); i++) {
        check inner = {c->judge, NULL, c->value->kids[i], c->in_junctor};
        c->judge->matcher.steps_left--;
        if (c->value->type == CT_MAP)
            inner.schema = ct_structural_field(schema, inner.value);
        else if (!schema->has_additional)
            inner.schema = schema->element;
        if (inner.schema && (c->in_junctor || !(inner.value->mark & CT_MARK_UNCHANGED))) {
            answer = both(answer, validate(&inner));
        } else if (!inner.schema && schema->forbids_additional && c->value->type == CT_MAP) {
            answer = CT_NO;
            if (ct_judge_listens(c->judge))
                ct_refuse(c->judge, inner.value, "additionalProperties",
                          "is refused by `additionalProperties: false`")
                    ->offset = inner.value->entry;
        }
    }
    return answer;
}

static ct_answer validate(const check *c) {
    ct_judge *judge = c->judge;
    if (ct_node_is_dynamic(c->value))
        return CT_UNSURE;
    judge->matcher.steps_left -= STEPS_PER_CHECK;
    if (judge->matcher.steps_left < 0) {
        ct_doubt_value(judge, c->value,
                       "was not reached in the time that crdtrim gives to one object");
        return CT_UNSURE;
    }
    if (c->schema->has_wrong_type) {
        ct_doubt_value(
            judge, c->value,
            "has a `type` in its CRD that no server knows; run `crdtrim check` on the CRD");
        return CT_UNSURE;
    }
    ct_answer answer = check_type(c);
    if (answer != CT_NO && check_range(c) == CT_NO)
        return CT_NO;
    if (answer == CT_UNSURE)
        ct_doubt_value(judge, c->value,
                       "is so near to an integer that releases of the server differ on it");
    if (answer == CT_NO) {
        if (ct_judge_listens(judge))
            ct_refuse_type(judge, c->schema, c->value);
        mark_broken(c);
        return answer;
    }
    for (const ct_constraint *each = c->schema->constraints; each; each = each->next)
        answer = both(answer, check_constraint(c, each));
    return both(answer, check_children(c));
}

void ct_check_keywords(ct_judge *judge, const ct_structural *schema, const ct_node *value) {
    validate(&(check){judge, schema, value, false});
}
