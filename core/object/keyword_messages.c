/* The words for a value that breaks a keyword. */
#include "base/suggest.h"
#include "base/units.h"
#include "object/keywords.h"
#include "schema/keyword.h"
#include "schema/number.h"

enum { MOST_LISTED = 8 };

static bool spells(ct_str text, ct_type type) {
    if (type == CT_BOOL)
        return ct_str_among(text, CT_WORDS("true", "false"));
    return type == CT_NUMBER && text.len && ct_str_skip(text, 0, ct_is_digit) == text.len;
}

void ct_refuse_type(ct_judge *judge, const ct_structural *schema, const ct_node *value) {
    static const char *const types[] = {[CT_BOOL] = "a boolean",
                                        [CT_NUMBER] = "a number",
                                        [CT_STRING] = "a string",
                                        [CT_SEQ] = "a list",
                                        [CT_MAP] = "a map"};
    const char *wanted = schema->is_int_or_string && !judge->is_default ? "an integer or a string"
                         : schema->is_integer                           ? "an integer"
                                                                        : types[schema->type];
    const char *is = ct_judge_describe(judge, schema, value);
    if (!wanted) {
        ct_refuse(judge, value, "type",
                  "is %s, which the server refuses under a `format` without a `type`", is);
        return;
    }
    ct_violation *v =
        &ct_refuse(judge, value, "type", "is %s, but must be %s", is, wanted)->violation;
    if (value->type == CT_NULL)
        v->advice = "remove it, or give it a value";
    else if (value->type < CT_STRING && (schema->type == CT_STRING || schema->is_int_or_string))
        v->advice = "put the value in quotes";
    else if (value->type == CT_STRING && !judge->is_default &&
             spells(ct_node_text(value), schema->type))
        v->advice = "remove the quotes";
}

void ct_refuse_range(ct_judge *judge, const ct_structural *schema, const ct_constraint *limit,
                     const ct_node *value) {
    const char *type = !schema->is_integer ? "float" : schema->is_narrow ? "int32" : "int64";
    if (limit)
        ct_refuse(
            judge, value, "format",
            "is refused from Kubernetes 1.%d on, like any number, since its `%s` of %s is no %s",
            CT_FIRST_TO_CHECK_RANGE, ct_keyword_names[limit->keyword],
            ct_judge_quote(judge, ct_node_text(limit->limit)), type)
            ->violation.advice = "in the CRD, change that limit, or the field's `type` or `format`";
    else
        ct_refuse(judge, value, "format", "is %s, but from Kubernetes 1.%d on must fit in `%s`",
                  ct_judge_describe(judge, schema, value), CT_FIRST_TO_CHECK_RANGE, type);
}

static const char *list_of(const ct_judge *judge, ct_strvec texts) {
    return ct_show_list(judge->arena, texts, MOST_LISTED);
}

static const char *quoted(const ct_judge *judge, const ct_node *scalar) {
    return ct_arena_printf(judge->arena, "`%s`", ct_judge_quote(judge, ct_node_text(scalar)));
}

/* The nearest choice would tell of a value that may not be shown. */
static const char *enum_hint(const ct_judge *judge, const ct_structural *schema,
                             const ct_node *choices, const ct_node *value) {
    bool is_near = value->type == CT_STRING && ct_judge_may_show(judge, schema, value);
    ct_suggestion suggestion = {.typed = ct_arena_copy(judge->arena, ct_node_text(value))};
    ct_strvec texts = {0};
    const ct_node *choice = NULL;
    CT_EACH(choice, choices) {
        if (choice->type >= CT_SEQ)
            return "";
        if (is_near && choice->type == CT_STRING)
            ct_suggestion_offer(&suggestion, ct_node_text(choice).ptr);
        bool is_listed = texts.len < MOST_LISTED; /* the rest are only counted */
        if (choice->type != CT_NULL)
            CT_PUSH(judge->arena, texts, is_listed ? quoted(judge, choice) : "");
    }
    if (suggestion.best)
        return ct_arena_printf(judge->arena, "; did you mean `%s`?",
                               ct_judge_quote(judge, ct_str_of(suggestion.best)));
    return texts.len ? ct_arena_printf(judge->arena, "; it allows %s", list_of(judge, texts)) : "";
}

/* The fields, if each schema of the junctor does no more than require one. */
static ct_strvec alternatives(const ct_judge *judge, const ct_constraint *junctor) {
    ct_strvec names = {0};
    for (const ct_structural *const *branch = junctor->branches; *branch; branch++) {
        const ct_constraint *only = (*branch)->constraints;
        if (!only || only->next || only->keyword != CT_KW_REQUIRED || only->limit->len != 1 ||
            (*branch)->property_count)
            return (ct_strvec){0};
        CT_PUSH(judge->arena, names, quoted(judge, only->limit->kids[0]));
    }
    return names;
}

static const char *junctor_problem(const ct_judge *judge, const ct_constraint *junctor,
                                   size_t matched, const char *reasons) {
    ct_strvec names = alternatives(judge, junctor);
    if (junctor->keyword == CT_KW_NOT)
        return names.len ? ct_arena_printf(judge->arena, "must not set %s", names.at[0])
                         : "matches the schema in `not`";
    if (names.len)
        return ct_arena_printf(judge->arena, "must set %s one of %s",
                               junctor->keyword == CT_KW_ONE_OF ? "exactly" : "at least",
                               list_of(judge, names));
    return ct_arena_printf(judge->arena, "matches %s schema in `%s`%s",
                           matched ? "more than one" : "no", ct_keyword_names[junctor->keyword],
                           reasons);
}

/* What becomes of a limit that the server compares with an integer. */
static const char *loss_of(const ct_constraint *bound) {
    if (ct_number_overflows(bound->number))
        return ", which a server on x86-64 rounds up and then takes for a negative number";
    ct_number limit = ct_number_of(bound->limit);
    return limit.fits && !limit.is_int ? ", whose fraction the server drops when the value has none"
                                       : "";
}

static const char *problem_of(const ct_judge *judge, const ct_structural *schema,
                              const ct_constraint *constraint, const ct_node *value, size_t count,
                              const char *reasons) {
    ct_arena *arena = judge->arena;
    const char *keyword = ct_keyword_names[constraint->keyword];
    const char *limit = ct_judge_quote(judge, ct_node_text(constraint->limit));
    const char *is = ct_judge_describe(judge, schema, value);
    switch (constraint->keyword) {
    case CT_KW_ENUM:
        return ct_arena_printf(arena, "is %s, which is not in `enum`%s", is,
                               enum_hint(judge, schema, constraint->limit, value));
    case CT_KW_MINIMUM:
    case CT_KW_MAXIMUM:
    case CT_KW_MULTIPLE_OF:
        return ct_arena_printf(arena, "is %s, but %s`%s` is %s%s", is,
                               constraint->is_exclusive ? "the exclusive " : "", keyword, limit,
                               ct_number_of(value).is_int ? loss_of(constraint) : "");
    case CT_KW_PATTERN:
    case CT_KW_FORMAT:
        return ct_arena_printf(arena, "is %s, which does not match the %s `%s`", is, keyword,
                               limit);
    case CT_KW_ANY_OF:
    case CT_KW_ONE_OF:
    case CT_KW_NOT:
        return junctor_problem(judge, constraint, count, reasons);
    default: {
        const char *noun = value->type == CT_STRING ? "character"
                           : value->type == CT_SEQ  ? "item"
                                                    : "field";
        return ct_arena_printf(arena, "has %s, but `%s` is %s",
                               ct_show_count(arena, (int64_t)count, noun), keyword, limit);
    }
    }
}

void ct_refuse_constraint(ct_judge *judge, const ct_structural *schema,
                          const ct_constraint *constraint, const ct_node *value, size_t count,
                          const char *reasons) {
    ct_refuse(judge, value, ct_keyword_names[constraint->keyword], "%s",
              problem_of(judge, schema, constraint, value, count, reasons));
}
