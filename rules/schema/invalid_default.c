/* A default: where it may stand, and a sentence for each violation that the host finds in it. */
#include "invalid.h"

#include "api_type.h"

#include <stdarg.h>
#include <stdio.h>

static const char correct_either[] = "correct the default, or the schema";
static const char correct_resource[] = "correct the default: it must make a valid resource";

/* Notes a problem, given as what follows the subject in "the default is ...". */
static CT_PRINTF(4, 5) void note(ct_check *c, const ct_violation *v, const char *advice,
                                 const char *format, ...) {
    char text[4 * CT_EXCERPT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    c->cause = v->kind == CT_VIOLATION_KEYWORD ? c->h->keyword_name(v->keyword)
                                               : c->h->format(c->run, "%d", v->kind);
    if (v->text.len)
        c->cause = c->h->format(c->run, "%s:%s", c->cause, ct_quote(c, v->text).text);
    const char *item = v->is_item ? "an item of " : "";
    if (v->field.ptr)
        ct_check_relation(c, v->value, advice, "%s`%s` in the default %s", item,
                          ct_quote(c, v->field).text, text);
    else
        ct_check_relation(c, v->value, advice, "%sthe default %s", item, text);
}

static void note_type(ct_check *c, const ct_violation *v) {
    ct_str type = ct_string(c, v->limit);
    const char *value = ct_value_describe(c, v->value);
    bool lacks_quotes = c->h->type(v->value) < CT_STRING && ct_str_is(type, "string");
    if (type.len)
        note(c, v, lacks_quotes ? "put the value in quotes" : correct_either,
             "is %s, but the type is `%s`", value, ct_quote(c, type).text);
    else
        note(c, v, "remove `format`, or add a `type`",
             "is %s, which the server refuses under a `format` without a `type`", value);
}

static void note_keyword(ct_check *c, const ct_violation *v) {
    const char *keyword = c->h->keyword_name(v->keyword);
    ct_str limit = c->h->text(v->limit);
    switch (v->keyword) {
    case CT_KW_NULLABLE:
        note(c, v, "remove it, or set `nullable: true` in its schema", "is null");
        break;
    case CT_KW_TYPE:
        note_type(c, v);
        break;
    case CT_KW_ENUM:
        if (c->h->type(v->value) == CT_NULL)
            note(c, v, "remove it", "is null, which no `enum` allows");
        else
            note(c, v, "use one of the values in `enum`, or add it there",
                 "is %s, which is not in `enum`", ct_value_describe(c, v->value));
        break;
    case CT_KW_MINIMUM:
    case CT_KW_MAXIMUM:
    case CT_KW_MULTIPLE_OF:
        note(c, v, correct_either, "is %s, but %s`%s` is %s%s",
             ct_quote(c, c->h->text(v->value)).text, v->is_exclusive ? "the exclusive " : "",
             keyword, ct_quote(c, limit).text,
             v->drops_fraction ? ", whose fraction the server drops when the value has none" : "");
        break;
    case CT_KW_PATTERN:
    case CT_KW_FORMAT:
        note(c, v, correct_either, "is %s, which does not match the %s `%s`",
             ct_value_describe(c, v->value), keyword, ct_excerpt_of(limit).text);
        break;
    case CT_KW_ADDITIONAL:
        note(c, v, correct_either, "is refused by `additionalProperties: false`");
        break;
    case CT_KW_REQUIRED:
        note(c, v, "add the field to this default: its own default does not count",
             "lacks `%s`, which is required", ct_quote(c, v->text).text);
        break;
    case CT_KW_NOT:
        note(c, v, correct_either, "matches the schema in `not`");
        break;
    case CT_KW_ANY_OF:
    case CT_KW_ONE_OF:
        note(c, v, correct_either, "matches %s schema in `%s`", v->count ? "more than one" : "no",
             keyword);
        break;
    default: /* the bounds on characters, items and properties */
        note(c, v, correct_either, "has a %s of %zu, but `%s` is %s",
             c->h->type(v->value) == CT_STRING ? "length" : "size", v->count, keyword,
             ct_quote(c, limit).text);
    }
}

static void note_violation(void *context, const ct_violation *v) {
    static const char *const types[] = {[CT_NUMBER] = "a number",
                                        [CT_STRING] = "a string",
                                        [CT_SEQ] = "a list",
                                        [CT_MAP] = "a map"};
    static const char *const forms[] = {[CT_NAME_KIND] = "a kind",
                                        [CT_NAME_NAMESPACE] = "a namespace",
                                        [CT_NAME_OBJECT] = "a name",
                                        [CT_NAME_PREFIX] = "the start of a name",
                                        [CT_NAME_API_VERSION] = "an apiVersion",
                                        [CT_NAME_LABEL] = "the name of a label",
                                        [CT_NAME_LABEL_VALUE] = "the value of a label",
                                        [CT_NAME_ANNOTATION] = "the name of an annotation",
                                        [CT_NAME_FINALIZER] = "a finalizer"};
    ct_check *c = context;
    switch (v->kind) {
    case CT_VIOLATION_KEYWORD:
        note_keyword(c, v);
        break;
    case CT_VIOLATION_UNKNOWN_FIELD:
        note(c, v, "correct its name, declare it in `properties`, or remove it",
             "is not in the schema, so it would be pruned");
        break;
    case CT_VIOLATION_META_MISSING:
        note(c, v, correct_resource, "lacks `%.*s`, which a resource must have", CT_FMT(v->text));
        break;
    case CT_VIOLATION_META_TYPE:
        note(c, v, correct_resource, "is %s, but a resource has %s there",
             ct_value_describe(c, v->value), types[v->wanted]);
        break;
    case CT_VIOLATION_META_NAME:
    case CT_VIOLATION_META_TIME:
        note(c, v, correct_resource, "gives \"%s\", which cannot be %s", ct_quote(c, v->text).text,
             v->kind == CT_VIOLATION_META_NAME ? forms[v->form]
                                               : "a time like 2006-01-02T15:04:05Z");
        break;
    }
}

void ct_invalid_default(ct_check *c, const ct_keywords *k) {
    const ct_node *value = k->values[CT_KW_DEFAULT];
    bool in_map = false;
    for (const ct_schema *schema = c->schema; schema->parent; schema = schema->parent) {
        in_map |= schema->link == CT_LINK_ADDITIONAL;
        if (!ct_invalid_is_resource_meta(c, schema))
            continue;
        if (in_map || !schema->parent->parent) {
            ct_check_relation(ct_giving_up(c, "that default"), value, "remove the default",
                              "`default` cannot be used in this part of a resource's `%s`",
                              ct_quote(c, schema->name).text);
            return;
        }
    }
    /* The server never looks at a default below additionalProperties. In a template, both the
     * default and its schema may have parts that are not to be seen. */
    if (!in_map && !c->crd->document->is_template)
        c->h->validate(c->run, c->schema, value, note_violation, c);
}
