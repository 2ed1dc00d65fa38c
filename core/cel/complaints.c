#include "cel/complaints.h"

#include "base/buf.h"
#include "base/suggest.h"
#include "cel/names.h"

/* Looking for the nearest name takes time for each field, and a schema may have many mistakes. */
enum { MOST_CANDIDATES = 500 };

#define REFUSE(c, ...) ct_cel_refuse((c)->outcome, (c)->arena, __VA_ARGS__)

static const char *quote(const ct_cel_complainer *c, const ct_cel_expr *expr) {
    return ct_cel_excerpt(c->arena, ct_cel_expr_source(c->program, expr));
}

void ct_cel_complain_of_name(const ct_cel_complainer *c, const ct_cel_expr *name, ct_strvec known) {
    if (ct_str_starts(name->text, "google.protobuf.")) {
        ct_cel_give_up(c->outcome, name->start, NULL, "it names a protobuf type");
        return;
    }
    ct_suggestion nearest = {.typed = ct_cel_excerpt(c->arena, name->text)};
    for (size_t i = 0; i < known.len; i++)
        if (ct_is_word(known.at[i][0]))
            ct_suggestion_offer(&nearest, known.at[i]);
    REFUSE(c, name->start, "reach fields from `self` or `oldSelf`, and put text in quotes",
           "there is no variable `%s`%s", nearest.typed,
           ct_suggestion_hint(&nearest, c->arena, ""));
}

static const char *nearest_field(const ct_cel_complainer *c, const char *typed,
                                 ct_cel_decl *object) {
    static const char *const added[] = {"apiVersion", "kind", "metadata", "name", "generateName"};
    ct_suggestion nearest = {.typed = typed};
    const char *prefixed = NULL;
    for (size_t i = 0; (object->added_string || object->added_name) && i < CT_LENGTH(added); i++)
        if (ct_cel_decl_field(object, ct_str_of(added[i])))
            ct_suggestion_offer(&nearest, added[i]);
    for (size_t i = 0; i < ct_node_count(object->properties) && i < MOST_CANDIDATES; i++) {
        ct_str field = ct_node_key(ct_node_at(object->properties, i));
        ct_str name = ct_cel_escape(c->arena, field);
        if (!name.len || !ct_cel_decl_field(object, field))
            continue;
        ct_suggestion_offer(&nearest, name.ptr);
        /* `self.a-b` is read as `self.a` minus `b`. */
        if (ct_str_starts(name, typed) && ct_str_starts(ct_str_of(name.ptr + strlen(typed)), "__"))
            prefixed = name.ptr;
    }
    nearest.best = prefixed ? prefixed : nearest.best;
    return ct_suggestion_hint(&nearest, c->arena, "");
}

void ct_cel_complain_of_field(const ct_cel_complainer *c, const ct_cel_expr *selection,
                              ct_cel_decl *object) {
    const char *typed = ct_cel_excerpt(c->arena, selection->text);
    const char *owner = quote(c, selection->operands[0]);
    ct_str field = ct_cel_unescape(c->arena, selection->text);
    if (!ct_cel_is_name(selection->text))
        REFUSE(c, selection->at, CT_CEL_ESCAPING,
               "`%s` is an object, and a name in backticks can only be the key of a map", owner);
    else if (field.len && ct_node_get(object->properties, field))
        REFUSE(c, selection->at, "give the field, and its items or values, a `type`",
               "rules cannot see the field `%s` of `%s`, which has no type", typed, owner);
    else
        REFUSE(c, selection->at,
               object->node ? "name a field that the schema declares"
                            : "of a resource's `metadata`, use only `name` and `generateName`",
               "`%s` has no field `%s`%s", owner, typed, nearest_field(c, typed, object));
}

void ct_cel_complain_of_type(const ct_cel_complainer *c, const ct_cel_expr *expr,
                             const ct_cel_type *type, const char *wanted) {
    REFUSE(c, expr->start, ct_arena_printf(c->arena, "make it %s", wanted),
           "`%s` has the type %s, and must be %s", quote(c, expr), ct_cel_type_show(c->arena, type),
           wanted);
}

static bool has_kind(const ct_cel_type *const *given, ct_cel_kind kind) {
    for (size_t i = 0; i < CT_CEL_MOST_OPERANDS && given[i]; i++)
        if (given[i]->kind == kind)
            return true;
    return false;
}

static const char *call_advice(const ct_cel_expr *call, const ct_cel_type *const *given) {
    bool has_style = false;
    for (size_t i = 0; i < call->function->count; i++)
        has_style |= call->function->overloads[i].is_method == call->is_method;
    if (!has_style)
        return call->is_method ? "call it as `f(x)`, not as `x.f()`"
                               : "call it as `x.f()`, not as `f(x)`";
    if (ct_cel_expr_calls(call, "contains") && given[0]->kind == CT_CEL_LIST)
        return "for a list, write `item in list`";
    if (ct_cel_expr_calls(call, "duration") && has_kind(given, CT_CEL_INT))
        return "from Kubernetes 1.37 it takes no int; give it a string such as '90s'";
    if (has_kind(given, CT_CEL_NULL))
        return "test whether a field is set with `has()`";
    if (has_kind(given, CT_CEL_OPTIONAL))
        return "take an optional's value with `.value()` or `.orValue()`";
    if (given[0] && given[1] && given[0]->kind == CT_CEL_OBJECT && given[1]->kind == CT_CEL_OBJECT)
        return "compare their fields: objects at two places of a schema have different types";
    return "give it the types that it takes; `int()`, `double()` and `string()` convert";
}

void ct_cel_complain_of_call(const ct_cel_complainer *c, const ct_cel_expr *call,
                             const ct_cel_type *const *given) {
    ct_buf types = {0};
    for (size_t i = 0; i < CT_CEL_MOST_OPERANDS && given[i]; i++)
        ct_buf_printf(&types, "%s%s", i ? ", " : "", ct_cel_type_show(c->arena, given[i]));
    ct_buf_puts(&types, call->count > CT_CEL_MOST_OPERANDS ? ", ..." : "");
    REFUSE(c, call->at, call_advice(call, given), "`%.*s` cannot be applied to (%s)",
           CT_FMT(call->function->name), ct_buf_finish(&types, c->arena).ptr);
}

void ct_cel_complain_of_function(const ct_cel_complainer *c, const ct_cel_expr *call,
                                 ct_str prefix) {
    const char *name = ct_arena_printf(c->arena, "%s%s%s", ct_cel_excerpt(c->arena, prefix),
                                       prefix.len ? "." : "", ct_cel_excerpt(c->arena, call->text));
    ct_suggestion nearest = {.best = ct_cel_function_suggest(name)};
    const char *hint = ct_suggestion_hint(&nearest, c->arena, "");
    if (c->kubernetes > CT_KUBERNETES_LAST_KNOWN || ct_cel_function_is_for_authorizers(call->text))
        ct_cel_give_up(
            c->outcome, call->at, NULL,
            ct_arena_printf(c->arena, "`%s` is no function that crdtrim knows%s", name, hint));
    else
        REFUSE(c, call->at, "correct the name, or do without that function",
               "no Kubernetes up to 1.%d has a function `%s` for CRDs%s", CT_KUBERNETES_LAST_KNOWN,
               name, hint);
}
