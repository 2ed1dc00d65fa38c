#include "api_type.h"

#include "syntax.h"

#include <errno.h>
#include <stdlib.h>

static const char *const form_names[] = {[CT_FORM_STRING] = "a string",
                                         [CT_FORM_BOOL] = "true or false",
                                         [CT_FORM_INT32] = "a 32-bit integer",
                                         [CT_FORM_INT64] = "a 64-bit integer",
                                         [CT_FORM_NUMBER] = "a number",
                                         [CT_FORM_TIME] = "a time like 2006-01-02T15:04:05Z",
                                         [CT_FORM_BYTES] = "base64",
                                         [CT_FORM_SCHEMA] = "a schema",
                                         [CT_FORM_SCHEMA_OR_BOOL] = "a schema, true or false",
                                         [CT_FORM_STRUCT] = "a map"};

const char *ct_value_describe(const ct_check *c, const ct_node *value) {
    ct_type type = c->h->type(value);
    ct_excerpt excerpt = ct_quote(c, c->h->text(value));
    if (type >= CT_SEQ)
        return type == CT_SEQ ? "a list" : "a map";
    if (type != CT_BOOL && !c->h->may_quote(c->run, c->h->text(value)))
        return type == CT_STRING ? "a string that Helm fills in" : "a number that Helm fills in";
    if (type == CT_STRING)
        return c->h->format(c->run, "the string \"%s\"", excerpt.text);
    return c->h->format(c->run, "the %s %s", type == CT_BOOL ? "boolean" : "number", excerpt.text);
}

bool ct_number_is_integer(ct_str number) {
    return ct_str_find_any(number, ".e") == number.len;
}

static bool is_integer_to(ct_str number, long long most) {
    errno = 0;
    long long value = strtoll(ct_excerpt_of(number).text, NULL, 10);
    return ct_number_is_integer(number) && !errno && value <= most && value >= -most - 1;
}

static bool is_byte_list(const ct_check *c, const ct_node *list) {
    const ct_node *item = NULL;
    CT_EACH(item, c, list) {
        if (c->h->type(item) != CT_NUMBER && c->h->type(item) != CT_NULL)
            return false;
    }
    return true;
}

static bool fits(const ct_check *c, const ct_node *value, ct_type type, ct_json_form form) {
    switch (form) {
    case CT_FORM_STRING:
        return type == CT_STRING;
    case CT_FORM_BOOL:
        return type == CT_BOOL;
    case CT_FORM_INT32:
        return type == CT_NUMBER && is_integer_to(c->h->text(value), INT32_MAX);
    case CT_FORM_INT64:
        return type == CT_NUMBER && is_integer_to(c->h->text(value), INT64_MAX);
    case CT_FORM_NUMBER:
        return type == CT_NUMBER;
    case CT_FORM_TIME:
        return type == CT_STRING && ct_syntax_is_time(c->h->text(value));
    case CT_FORM_BYTES:
        /* Go takes a list of numbers too. */
        return type == CT_STRING ? ct_syntax_is_base64(c->h->text(value))
                                 : type == CT_SEQ && is_byte_list(c, value);
    case CT_FORM_SCHEMA_OR_BOOL:
        return type == CT_MAP || type == CT_BOOL;
    case CT_FORM_SCHEMA:
    case CT_FORM_STRUCT:
        return type == CT_MAP;
    default:
        return true;
    }
}

/* `value` is `entry` itself, or one of its members. */
static void mismatch(ct_check *c, const ct_node *value, const ct_node *entry,
                     const ct_api_field *field, const char *wanted) {
    ct_type type = c->h->type(value);
    const char *advice = type < CT_STRING && wanted == form_names[CT_FORM_STRING]
                             ? "put the value in quotes"
                             : "correct the value, its quoting or its indentation";
    const char *part = field->container == CT_LIST_OF ? "an item of " : "a value in ";
    ct_check_value(c, value, advice, "%s`%s` must be %s, but is %s", value != entry ? part : "",
                   ct_quote(c, c->h->key(entry)).text, wanted, ct_value_describe(c, value));
}

bool ct_api_ignores_unknown_below(const ct_schema *schema) {
    return schema->link == CT_LINK_ITEMS || schema->link == CT_LINK_ADDITIONAL;
}

void ct_api_check_unknown(ct_check *c, const ct_node *entry) {
    for (const ct_schema *schema = c->schema; schema; schema = schema->parent)
        if (ct_api_ignores_unknown_below(schema))
            return;
    ct_check_value(c, entry, "correct its spelling or its indentation, or remove it",
                   "`%s` is an unknown key", ct_quote(c, c->h->key(entry)).text);
}

static void check_struct(ct_check *c, const ct_node *map, const ct_api_field *fields) {
    const ct_node *entry = NULL;
    CT_EACH(entry, c, map) {
        ct_str key = c->h->key(entry);
        const ct_api_field *field = fields;
        while (field->name.len && !ct_str_equal(field->name, key))
            field++;
        if (field->name.len)
            ct_api_check_value(c, entry, field);
        else
            ct_api_check_unknown(c, entry);
    }
}

static void check_one(ct_check *c, const ct_node *value, const ct_node *entry,
                      const ct_api_field *field) {
    ct_type type = c->h->type(value);
    if (type != CT_NULL && !fits(c, value, type, field->form))
        mismatch(c, value, entry, field, form_names[field->form]);
    else if (field->fields)
        check_struct(c, value, field->fields);
}

void ct_api_check_value(ct_check *c, const ct_node *value, const ct_api_field *field) {
    if (field->container == CT_ONE) {
        check_one(c, value, value, field);
        return;
    }
    ct_type type = c->h->type(value);
    ct_type wanted = field->container == CT_LIST_OF ? CT_SEQ : CT_MAP;
    if (type != wanted && type != CT_NULL) {
        mismatch(c, value, value, field, wanted == CT_SEQ ? "a list" : "a map");
        return;
    }
    const ct_node *member = NULL;
    CT_EACH(member, c, value) {
        /* Nearly every schema node passes through here. */
        if (field->form != CT_FORM_SCHEMA || c->h->type(member) != CT_MAP)
            check_one(c, member, value, field);
    }
}
