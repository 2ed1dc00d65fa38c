#include "package/pipeline.h"

#include "manifest/template_syntax.h"
#include "manifest/tokens.h"
#include "manifest/typing.h"
#include "package/call.h"

#include <math.h>

const char ct_depends_on_release[] = "this action depends on the release's name or namespace";

static bool take(ct_str *rest, const char *sign) {
    ct_str text = ct_str_trim(*rest);
    if (!ct_str_take(&text, sign))
        return false;
    *rest = text;
    return true;
}

/* The first byte, which is `$` or `.`, and the name that may follow it. */
static ct_str take_name(ct_str *rest) {
    size_t len = ct_str_skip(*rest, 1, ct_is_letter);
    ct_str name = ct_str_slice(*rest, 0, len);
    *rest = ct_str_from(*rest, len);
    return name;
}

ct_declaration ct_declaration_take(ct_str *body) {
    ct_declaration found = {0};
    ct_str rest = *body;
    do {
        rest = ct_str_trim(rest);
        if (!ct_str_starts(rest, "$"))
            return (ct_declaration){0};
        found.names[found.count++] = take_name(&rest);
    } while (found.count < CT_LENGTH(found.names) && take(&rest, ","));
    found.is_new = take(&rest, ":=");
    if (!found.is_new && !take(&rest, "="))
        return (ct_declaration){0};
    *body = rest;
    return found;
}

static ct_variable *variable_named(const ct_frame *f, ct_str name) {
    ct_store_charge(f->store, f->variables->len);
    for (size_t i = f->variables->len; i-- > 0;)
        if (ct_str_equal(f->variables->at[i].name, name))
            return &f->variables->at[i];
    return NULL;
}

void ct_declaration_bind(const ct_frame *f, const ct_declaration *declaration, size_t index,
                         ct_datum *datum) {
    ct_str name = declaration->names[index];
    ct_variable *old = declaration->is_new ? NULL : variable_named(f, name);
    if (old)
        old->datum = ct_frame_assigned(f, old->born, old->datum, datum);
    else
        CT_PUSH(f->store->arena, *f->variables, (ct_variable){name, datum, f->store->clock});
}

/* Sprig has many functions twice, as `toJson` and as `mustToJson`. */
static const ct_function *function_named(ct_str name) {
    const ct_function *const tables[] = {ct_logic_functions, ct_helm_functions, ct_text_functions,
                                         ct_item_functions};
    if (!name.len)
        return NULL;
    bool is_strict = name.len > strlen("must") && ct_str_starts(name, "must");
    name = ct_str_from(name, is_strict ? strlen("must") : 0);
    char first = (char)(name.ptr[0] | (is_strict ? 0x20 : 0));
    for (size_t i = 0; i < CT_LENGTH(tables); i++)
        for (const ct_function *function = tables[i]; function->name; function++)
            if (function->name[0] == first && ct_str_is(ct_str_from(name, 1), function->name + 1))
                return function;
    return NULL;
}

/* Whether the function's result may pack to far more than its arguments, and they are not small. */
static bool is_unbounded(const ct_call *c) {
    enum { SMALL = 1000 };
    static const char *const names[] = {"b32enc",    "encryptAES", "seq", "shuffle",
                                        "untilStep", "wrapWith",   NULL};
    bool is_large = false;
    for (size_t i = 0; i < c->args.len; i++)
        is_large |=
            c->args.at[i]->text.len > SMALL || fabs(ct_datum_as_number(c->args.at[i])) > SMALL;
    return is_large && (ct_str_among(c->name, names) || ct_str_starts(c->name, "rand")) &&
           !ct_str_is(c->name, "randInt");
}

/* A function that is not followed is taken to give all that it was given. */
static ct_datum *stand_in_for(ct_call *c) {
    ct_buf all = {0};
    for (size_t i = 0; i < c->args.len; i++) {
        ct_datum *arg = c->args.at[i];
        ct_str text = arg->items ? ct_call_spell(c, arg, CT_AS_YAML) : arg->text;
        if (ct_store_charge(c->store, text.len))
            ct_buf_add(&all, text);
    }
    const char *what = c->frame->is_in_value || !c->name.len
                           ? "crdtrim cannot follow this action"
                           : ct_arena_printf(c->store->arena, "crdtrim cannot follow `%.*s` here",
                                             CT_FMT(c->name));
    if (is_unbounded(c))
        ct_frame_unseen(c->frame, what);
    if (c->frame->g->watches)
        c->frame->g->searches.unfollowed += ct_str_hash(ct_buf_str(&all));
    return ct_frame_stand_in(c->frame, what, ct_datum_finish(c->store, &all));
}

static bool searches_crd(const ct_call *c) {
    static const char *const carriers[] = {"b64enc",    "default",  "dict",  "include", "indent",
                                           "list",      "nindent",  "print", "printf",  "quote",
                                           "sha256sum", "toString", "tpl",   "trim",    NULL};
    if (ct_str_among(c->name, carriers))
        return false;
    for (size_t i = 0; i < c->args.len; i++)
        if (ct_store_charge(c->store, c->args.at[i]->text.len / 8) &&
            ct_str_has(c->args.at[i]->text, "openAPIV3Schema"))
            return true;
    return false;
}

/* Of a function that was given a text that `names_release`. */
static ct_datum *by_release(ct_call *c, ct_datum *result) {
    static const char *const blind[] = {"and", "or", "not", "empty", "kindIs", "typeIs", NULL};
    if (result->type == CT_BOOL && !ct_str_among(c->name, blind))
        return ct_datum_doubted(c->store, result,
                                ct_frame_doubt(c->frame, ct_depends_on_release, 0));
    for (size_t i = 0; i < c->args.len; i++)
        if (result == c->args.at[i])
            return result;
    if (result->type != CT_STRING || result->text.len > CT_LONGEST_NAME)
        return result;
    ct_datum *marked = ct_datum_null(c->store);
    *marked = *result;
    marked->names_release = true;
    return marked;
}

/* What a search gives may matter although it is not printed: under other values, or as a condition.
 * A text that still has actions is on its way to `tpl`, and is no manifest yet. */
static void note_search(const ct_call *c, const ct_datum *result) {
    ct_searches *searches = &c->frame->g->searches;
    if (result->type == CT_BOOL)
        searches->answers = ct_hash_mix(searches->answers, 1 + ct_datum_is_true(result));
    else if (ct_str_has(result->text, "openAPIV3Schema") && !ct_str_has(result->text, "{{"))
        CT_PUSH(c->frame->g->arena, searches->results, result->text);
    /* Whatever takes the place of that key may be any part of a schema. */
    ct_str wanted = c->args.at[0]->text;
    for (size_t i = 1; ct_str_has(wanted, "description:") && i < c->args.len; i++)
        searches->answers += ct_str_find(c->args.at[i]->text, wanted) != NULL;
}

static ct_datum *run(ct_call *c) {
    const ct_function *function = function_named(c->name);
    ct_datum *result = NULL;
    if (!ct_store_charge(c->store, sizeof *c))
        return ct_datum_null(c->store);
    ct_guesser *g = c->frame->g;
    bool searches = g->watches && searches_crd(c);
    g->searches.exist |= searches;
    if (function && function->least_args && !c->args.len)
        ct_frame_fail(c->frame, "this action calls a function without its arguments");
    if (function && c->args.len >= function->least_args) {
        c->variant = function->variant;
        result = function->run(c);
    }
    if (!result)
        return stand_in_for(c);
    if (searches)
        note_search(c, result);
    result = ct_datum_doubted(c->store, result, c->doubt);
    for (size_t i = 0; i < c->args.len; i++)
        if (c->args.at[i]->names_release)
            return by_release(c, result);
    return result;
}

static bool is_method(const ct_datum *datum, ct_str name) {
    ct_items_kind kind = datum->items ? datum->items->kind : CT_PLAIN_ITEMS;
    if (kind == CT_API_VERSIONS)
        return ct_str_is(name, "Has");
    static const char *const of_files[] = {"Get",      "GetBytes",  "Lines", "Glob",
                                           "AsConfig", "AsSecrets", NULL};
    return (kind == CT_ALL_FILES || kind == CT_SOME_FILES) && ct_str_among(name, of_files);
}

static ct_datum *string_of(const ct_frame *f, ct_str literal) {
    if (literal.ptr[-1] == '`' || !memchr(literal.ptr, '\\', literal.len))
        return ct_datum_string(f->store, literal);
    ct_buf text = {0};
    ct_template_unquote(&text, (ct_str){literal.ptr - 1, literal.len + 2});
    return ct_datum_finish(f->store, &text);
}

static ct_datum *number_of(const ct_frame *f, ct_str written) {
    ct_typed typed = ct_typing_resolve(f->store->arena, written);
    ct_datum *number = ct_datum_new(f->store, CT_NUMBER, typed.text);
    number->is_integer = !typed.is_float;
    return typed.type == CT_NUMBER
               ? number
               : ct_frame_stand_in(f, "crdtrim cannot read this number", number);
}

/* What stands before any fields. Gives NULL for the name of a function, which the call gets. */
static ct_datum *take_start(const ct_frame *f, ct_str *rest, ct_call *call) {
    ct_str literal = ct_take_literal(rest);
    if (literal.ptr)
        return string_of(f, literal);
    if (take(rest, "(")) {
        ct_datum *inner = ct_pipeline_take(f, rest);
        take(rest, ")");
        return inner;
    }
    ct_str number = ct_take_number(rest);
    if (number.ptr)
        return number_of(f, number);
    if (rest->ptr[0] == '.')
        return f->dot;
    if (rest->ptr[0] == '$') {
        const ct_variable *variable = variable_named(f, take_name(rest));
        return variable ? variable->datum : ct_datum_null(f->store);
    }
    ct_str word = ct_take_word(rest);
    if (!word.ptr) { /* a sign that is out of place */
        *rest = ct_str_from(*rest, 1);
        word = CT_STR("nil");
    }
    if (ct_str_is(word, "true") || ct_str_is(word, "false"))
        return ct_datum_new(f->store, CT_BOOL, word);
    if (ct_str_is(word, "nil"))
        return ct_datum_null(f->store);
    call->name = word;
    return NULL;
}

/* Gives NULL for a function or a method, which the call gets. */
static ct_datum *take_term(const ct_frame *f, ct_str *rest, ct_call *call) {
    ct_datum *datum = take_start(f, rest, call);
    for (bool in_values = false; datum && ct_str_starts(*rest, ".");) {
        ct_str name = take_name(rest);
        name = ct_str_from(name, 1);
        if (is_method(datum, name)) {
            call->name = name;
            CT_PUSH(f->store->arena, call->args, datum);
            return NULL;
        }
        ct_datum *field = name.len ? ct_datum_field(f->store, datum, name) : datum;
        bool is_top = datum->items && datum->items->kind == CT_CONTEXT;
        bool goes_on = name.len && ct_str_starts(*rest, ".") && !ct_datum_doubt(datum);
        if (goes_on && is_top && !ct_datum_find(datum, name))
            ct_frame_fail(f, "this action reads from a field that Helm's top object does not have");
        /* `AsMap` is a method of the values, and a missing dependency may bring further ones. */
        in_values &= !ct_str_is(name, "AsMap") && !f->g->chart->missing.len;
        if (goes_on && in_values && field->type != CT_MAP && !field->doubt)
            ct_frame_fail(f, "this action reads from a map that the chart's values do not have");
        in_values |= is_top && ct_str_is(name, "Values");
        datum = field;
    }
    if (datum && datum->file)
        CT_PUSH(f->store->arena, f->g->printed, datum->file);
    return datum;
}

static bool is_at_operand(const ct_frame *f, ct_str *rest) {
    *rest = ct_str_trim(*rest);
    return rest->len && rest->ptr[0] != ')' && rest->ptr[0] != '|' &&
           ct_store_charge(f->store, 4 * sizeof(void *));
}

ct_datum *ct_operand_take(const ct_frame *f, ct_str *rest) {
    if (!is_at_operand(f, rest))
        return ct_datum_null(f->store);
    ct_call call = {.frame = f, .store = f->store};
    ct_datum *datum = take_term(f, rest, &call);
    return datum ? datum : run(&call);
}

/* `piped` is the result of the command before it, or NULL. */
static ct_datum *take_command(const ct_frame *f, ct_str *rest, ct_datum *piped) {
    if (!is_at_operand(f, rest))
        return ct_datum_null(f->store);
    ct_call call = {.frame = f, .store = f->store};
    ct_datum *datum = take_term(f, rest, &call);
    ct_frame of_arg = *f;
    while (is_at_operand(f, rest)) {
        ct_datum *arg = ct_operand_take(&of_arg, rest);
        of_arg.is_optional |= !datum && (ct_str_is(call.name, "and") || ct_str_is(call.name, "or"));
        CT_PUSH(f->store->arena, call.args, arg);
    }
    if (piped)
        CT_PUSH(f->store->arena, call.args, piped);
    if (datum && !call.args.len)
        return datum;
    if (!datum)
        return run(&call);
    /* A method of something that is not known, such as `.Compare` of a `semver`. */
    CT_PUSH(f->store->arena, call.args, datum);
    return stand_in_for(&call);
}

ct_datum *ct_pipeline_take(const ct_frame *outer, ct_str *rest) {
    ct_frame f = *outer;
    if (!ct_frame_descend(&f))
        return ct_datum_null(f.store);
    ct_declaration declaration = ct_declaration_take(rest);
    ct_datum *result = take_command(&f, rest, NULL);
    while (take(rest, "|"))
        result = take_command(&f, rest, result);
    if (declaration.count)
        ct_declaration_bind(&f, &declaration, 0, result);
    return result;
}
