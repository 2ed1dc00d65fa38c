#include "cel/literals.h"

#include "cel/complaints.h"
#include "cel/conversions.h"
#include "regexp/regexp.h"

typedef struct validator {
    const ct_cel_checked *checked;
    ct_cel_complainer complainer;
} validator;

#define REFUSE(v, ...) ct_cel_refuse((v)->complainer.outcome, (v)->complainer.arena, __VA_ARGS__)

static const char *quote(const validator *v, const ct_cel_expr *expr) {
    return ct_cel_excerpt(v->complainer.arena, ct_cel_expr_source(v->checked->program, expr));
}

/* The server works out conversions of constants, and lists and maps of them. False if the
 * expression is no constant. Of a list or a map, only the kind is given. */
static bool fold(const validator *v, const ct_cel_expr *expr, ct_cel_value *value) {
    ct_cel_kind kind = ct_cel_type_of(v->checked, expr)->kind;
    if (ct_cel_is_conversion(expr)) {
        if (!fold(v, expr->operands[0], value))
            return false;
        *value = kind == CT_CEL_DYN ? *value : ct_cel_convert(v->complainer.arena, *value, kind);
        return value->kind != CT_CEL_ERROR;
    }
    if (expr->form != CT_EXPR_LITERAL && expr->form != CT_EXPR_LIST && expr->form != CT_EXPR_MAP)
        return false;
    for (size_t i = 0; i < expr->count; i++)
        if (!fold(v, expr->operands[i], value))
            return false;
    *value = expr->form == CT_EXPR_LITERAL ? ct_cel_literal(expr) : ct_cel_whole(kind, 0);
    return true;
}

/* Every `stride`th operand from `first` on must have the type of the first. */
static void check_uniform(const validator *v, const ct_cel_expr *expr, size_t first,
                          size_t stride) {
    const ct_cel_type *common = NULL;
    for (size_t i = first; i < expr->count; i += stride) {
        const ct_cel_expr *entry = expr->operands[i];
        const ct_cel_type *type = ct_cel_type_of(v->checked, entry);
        if (entry->is_optional && type->kind != CT_CEL_OPTIONAL) {
            ct_cel_complain_of_type(&v->complainer, entry, type, "an optional");
            return;
        }
        type = entry->is_optional ? type->of[0] : type;
        common = common ? common : type;
        if (!ct_cel_type_equal(common, type)) {
            REFUSE(v, entry->start, "give all of them one type, or put each in `dyn()`",
                   "`%s` has the type %s, unlike the %s before it", quote(v, entry),
                   ct_cel_type_show(v->complainer.arena, type),
                   ct_cel_type_show(v->complainer.arena, common));
            return;
        }
    }
}

static void check_regexp(const validator *v, const ct_cel_expr *pattern) {
    ct_cel_value value;
    if (!fold(v, pattern, &value) || value.kind != CT_CEL_STRING)
        return;
    const char *error = ct_regexp_error(v->complainer.arena, value.text);
    if (error)
        REFUSE(v, pattern->start, "write it in the syntax of Go's regexp",
               "a regular expression is not valid: %s", error);
}

static void check_conversion(const validator *v, const ct_cel_expr *call) {
    ct_cel_kind to = ct_cel_type_of(v->checked, call)->kind;
    const ct_cel_expr *operand = call->operands[0];
    ct_cel_value value;
    if (to == CT_CEL_DYN || !fold(v, operand, &value) ||
        ct_cel_convert(v->complainer.arena, value, to).kind != CT_CEL_ERROR)
        return;
    const char *advice = "correct the value";
    if (to == CT_CEL_DURATION)
        advice = "write a duration as in '1h30m'; there is no unit for days";
    else if (to == CT_CEL_TIMESTAMP)
        advice = "write a time as in '2030-01-31T12:00:00Z'";
    REFUSE(v, operand->start, advice, "%s is no %.*s", quote(v, operand),
           CT_FMT(call->function->name));
}

static void check_index(const validator *v, const ct_cel_expr *index) {
    ct_cel_value value;
    if (fold(v, index, &value) && !ct_cel_has_failed(value) &&
        (value.kind < CT_CEL_BOOL || value.kind > CT_CEL_STRING))
        ct_cel_complain_of_type(&v->complainer, index, ct_cel_type_of(v->checked, index),
                                "a number, a string or a bool");
}

/* The server looks up any name whose value is a type among its own types. */
static void check_name(const validator *v, const ct_cel_expr *name) {
    if (ct_cel_type_of(v->checked, name)->kind == CT_CEL_TYPE &&
        !ct_cel_type_named(name->text, &(int){0}))
        REFUSE(v, name->start, "compare with each type by its name",
               "the variable `%s` holds a type", quote(v, name));
}

#define KIND(name) (1U << CT_CEL_##name)

/* The kinds of value that a clause such as `%d` takes; 0 if there is no such clause. */
static uint32_t kinds_for(char verb) {
    uint32_t integers = KIND(DYN) | KIND(INT) | KIND(UINT);
    switch (verb) {
    case 's':
        return (KIND(OPTIONAL) - 1) & ~KIND(VARIABLE);
    case 'd':
    case 'o':
        return integers;
    case 'b':
        return integers | KIND(BOOL);
    case 'x':
    case 'X':
        return integers | KIND(STRING) | KIND(BYTES);
    case 'f':
    case 'e':
        return KIND(DYN) | KIND(DOUBLE) | KIND(STRING);
    default:
        return 0;
    }
}

static void check_clause(const validator *v, char verb, const ct_cel_expr *value) {
    const ct_cel_type *type = ct_cel_type_of(v->checked, value);
    if (!(kinds_for(verb) & 1U << type->kind))
        REFUSE(v, value->start,
               "use %d for an integer, %f for a double and %s for other plain values",
               "`%s` has the type %s, which %%%c does not format", quote(v, value),
               ct_cel_type_show(v->complainer.arena, type), verb);
    for (size_t i = 0;
         (value->form == CT_EXPR_LIST || value->form == CT_EXPR_MAP) && i < value->count; i++)
        check_clause(v, verb, value->operands[i]);
}

static void check_format(const validator *v, const ct_cel_expr *format, const ct_cel_expr *values) {
    if (format->form != CT_EXPR_LITERAL || values->form != CT_EXPR_LIST)
        return;
    const char *at = format->text.ptr;
    const char *end = at + format->text.len;
    size_t clauses = 0;
    while ((at = memchr(at, '%', (size_t)(end - at)))) {
        const char *start = ++at;
        if (at < end && *at == '.')
            while (++at < end && ct_is_digit(*at))
                continue;
        if (at < end && at == start && *at == '%') {
            at++;
            continue;
        }
        if (at == end || at == start + 1 || !kinds_for(*at)) {
            REFUSE(v, format->start, "use %s, %d, %f, %e, %b, %o or %x, and %% for a percent sign",
                   "a format string has a clause that CEL does not know");
            return;
        }
        if (clauses < values->count)
            check_clause(v, *at, values->operands[clauses]);
        clauses++;
    }
    if (clauses != values->count)
        REFUSE(v, values->start, "give one value for each clause",
               "a format string's clauses and values differ in number: %zu and %u", clauses,
               values->count);
}

static void check_call(const validator *v, const ct_cel_expr *call) {
    ct_str name = call->function->name;
    if (name.ptr[0] == '[')
        check_index(v, call->operands[1]);
    if (!ct_is_word(name.ptr[0]) || !call->count)
        return;
    if (ct_cel_is_conversion(call))
        check_conversion(v, call);
    if (ct_str_is(name, "format"))
        check_format(v, call->operands[0], call->operands[1]);
    if (ct_str_is(name, "matches") || ct_str_is(name, "find") || ct_str_is(name, "findAll"))
        check_regexp(v, call->operands[1]);
    /* The server takes the first argument for the pattern too, even where it is the text. */
    if (ct_str_is(name, "matches") && !call->is_method &&
        call->operands[0]->form == CT_EXPR_LITERAL)
        check_regexp(v, call->operands[0]);
}

/* Within a call of format(), lists and maps may mix types. */
static void visit(const validator *v, const ct_cel_expr *expr, bool may_mix) {
    if (expr->form == CT_EXPR_CALL) {
        check_call(v, expr);
        may_mix |= ct_cel_expr_calls(expr, "format");
    } else if (expr->form == CT_EXPR_NAME) {
        check_name(v, expr);
    } else if (expr->form == CT_EXPR_LIST && !may_mix) {
        check_uniform(v, expr, 0, 1);
    } else if (expr->form == CT_EXPR_MAP && !may_mix) {
        check_uniform(v, expr, 0, 2);
        check_uniform(v, expr, 1, 2);
    }
    for (size_t i = 0; i < expr->count && !ct_cel_is_refused(v->complainer.outcome); i++)
        visit(v, expr->operands[i], may_mix);
}

void ct_cel_check_literals(ct_arena *arena, const ct_cel_checked *checked,
                           ct_cel_outcome *outcome) {
    validator v = {checked, {arena, checked->program, outcome, checked->self->all->kubernetes}};
    visit(&v, checked->program->root, false);
}
