/* schema/suspicious: what the API server accepts although nobody can have meant it. */
#include "suspicious.h"

#include "api_type.h"
#include "fields.h"
#include "keywords.h"

#define LOWER_BOUNDS (CT_KW(MINIMUM) | CT_KW(MIN_LENGTH) | CT_KW(MIN_ITEMS) | CT_KW(MIN_PROPERTIES))

static void check_required(ct_check *c, const ct_node *names) {
    const ct_schema *schema = c->schema;
    const ct_node *name = NULL;
    CT_EACH(name, c, names) {
        if (c->h->type(name) != CT_STRING || c->h->get(schema->properties, c->h->text(name)) ||
            ct_is_implied(c, schema, c->h->text(name)))
            continue;
        /* v1beta1 keeps unknown fields unless it is told not to. */
        if (c->crd->legacy || ct_keeps_undeclared(c, schema) ||
            !ct_str_is(ct_string(c, schema->type), "object"))
            return;
        ct_check_relation(c, name, "correct its spelling, declare the field, or stop requiring it",
                          "`%s` is required but not declared, so no value here is valid",
                          ct_quote(c, c->h->text(name)).text);
    }
}

static bool has_type(const ct_check *c, const ct_node *value, ct_str type) {
    switch (c->h->type(value)) {
    case CT_BOOL:
        return ct_str_is(type, "boolean");
    case CT_NUMBER:
        return ct_str_is(type, "number") ||
               (ct_str_is(type, "integer") && ct_number_is_integer(c->h->text(value)));
    case CT_STRING:
        return ct_str_is(type, "string");
    case CT_SEQ:
        return ct_str_is(type, "array");
    case CT_MAP:
        return ct_str_is(type, "object");
    default:
        return true;
    }
}

static void check_enum(ct_check *c, const ct_node *values) {
    ct_str type = ct_string(c, c->schema->type);
    const ct_node *value = NULL;
    CT_EACH(value, c, values) {
        if (!type.len || has_type(c, value, type) ||
            ct_get_flag(c, c->schema->node, "x-kubernetes-int-or-string"))
            continue;
        ct_type found = c->h->type(value);
        const char *advice = "correct the value or the type";
        if (ct_str_is(type, "string") && found < CT_STRING)
            advice =
                "put the value in quotes: YAML reads 1.10 as a number, and on or no as a boolean";
        else if (ct_str_is(type, "array"))
            advice = "move `enum` under `items`";
        ct_check_relation(c, value, advice, "the type is `%s`, but `enum` has %s",
                          ct_quote(c, type).text, ct_value_describe(c, value));
    }
}

/* `lower` is the value of minimum, minLength, minItems or minProperties. */
static void check_bounds(ct_check *c, const ct_node *lower) {
    const ct_node *node = c->schema->node;
    ct_excerpt lower_name = ct_quote(c, c->h->key(lower));
    ct_excerpt upper_name = lower_name;
    memcpy(upper_name.text, "max", strlen("max"));
    const ct_node *upper = ct_get(c, node, upper_name.text);
    if (c->h->type(lower) != CT_NUMBER || c->h->type(upper) != CT_NUMBER)
        return;
    bool exclusive =
        ct_str_is(c->h->key(lower), "minimum") &&
        (ct_get_flag(c, node, "exclusiveMinimum") || ct_get_flag(c, node, "exclusiveMaximum"));
    double room = ct_number(c, upper) - ct_number(c, lower);
    if (room < 0 || (room == 0 && exclusive))
        ct_check_relation(c, lower, "correct one of the bounds",
                          "nothing lies between `%s: %s` and `%s: %s`", lower_name.text,
                          ct_quote(c, c->h->text(lower)).text, upper_name.text,
                          ct_quote(c, c->h->text(upper)).text);
}

static void check_limit(ct_check *c, const ct_node *limit) {
    const char *fault = c->h->bound_fault(limit);
    if (fault)
        ct_check_relation(
            c, limit, "remove the bound, or make it an integer that the field's format can hold",
            "`%s` is %s: %s", ct_quote(c, c->h->key(limit)).text,
            ct_quote(c, c->h->text(limit)).text, fault);
}

/* OpenAPI's `binary` admits any text, so nothing is lost where the server ignores it. */
static void check_format(ct_check *c, const ct_node *format) {
    const ct_node *node = c->schema->node;
    ct_str name = ct_string(c, format);
    ct_str type = ct_string(c, c->schema->type);
    if (ct_str_is(type, "string") && name.len && !c->h->is_format(name) &&
        !ct_str_is(name, "binary"))
        ct_check_value(ct_giving_up(c, "the objects that a corrected format would refuse"), format,
                       "correct the format, or remove it",
                       "the server knows no `format: %s` for a string, and so checks nothing",
                       ct_quote(c, name).text);
    const ct_node *value = ct_str_is(name, "int32") ? ct_get(c, node, "default") : NULL;
    if (c->h->type(value) == CT_NUMBER && ct_str_is(type, "integer") &&
        (ct_number(c, value) < INT32_MIN || ct_number(c, value) > INT32_MAX))
        ct_check_relation(
            c, value, "write `format: int64`",
            "the default lies beyond `format: int32`, so from Kubernetes 1.36 the CRD is refused");
}

/* The keywords that check_entry() has something to say about. */
static const ct_keyword_set checked = CT_KW(UNKNOWN) | CT_KW(REQUIRED) | CT_KW(ENUM) |
                                      CT_KW(FORMAT) | CT_KW(MAXIMUM) | CT_KW(MULTIPLE_OF) |
                                      LOWER_BOUNDS;

static void check_entry(ct_check *c, const ct_node *entry, bool lenient) {
    ct_keyword keyword = c->h->keyword(entry);
    /* Where the server is strict, schema/invalid reports an unknown keyword. */
    if (keyword == CT_KW_UNKNOWN && lenient && !c->crd->legacy)
        ct_check_value(ct_giving_up(c, "the objects that a corrected keyword would refuse"), entry,
                       "correct its spelling or its indentation, or remove it",
                       "`%s` is no keyword, and the server drops it in silence",
                       ct_quote(c, c->h->key(entry)).text);
    /* In a junctor, a branch that no value can match may be intended. */
    if (c->schema->in_junctor)
        return;
    if (keyword == CT_KW_REQUIRED)
        check_required(c, entry);
    else if (keyword == CT_KW_ENUM)
        check_enum(c, entry);
    else if (LOWER_BOUNDS >> keyword & 1)
        check_bounds(c, entry);
    else if (keyword == CT_KW_FORMAT)
        check_format(c, entry);
    if (keyword == CT_KW_MINIMUM || keyword == CT_KW_MAXIMUM || keyword == CT_KW_MULTIPLE_OF)
        check_limit(c, entry);
}

/* One pass over each node's keys costs less than six subscriptions to keywords. */
static void on_version(const ct_host *h, ct_run *run, const ct_version *version) {
    if (!version->schema || version->crd->fragment)
        return;
    ct_check *c = ct_check_at_schema(h, run, version->schema);
    for (uint32_t lenient = 0; c->schema; c->schema = c->schema->next) {
        if (!lenient && ct_api_ignores_unknown_below(c->schema))
            lenient = c->schema->nodes;
        size_t count = c->schema->keywords & checked ? h->count(c->schema->node) : 0;
        for (size_t i = 0; i < count; i++)
            check_entry(c, h->at(c->schema->node, i), lenient > 0);
        lenient -= lenient > 0;
    }
}

static void on_crd_end(const ct_host *h, ct_run *run, const ct_crd *crd) {
    ct_check *c = ct_check_at_crd(h, run, crd);
    c->is_minor = !c->count;
    for (c->version = crd->versions; c->version; c->version = c->version->next)
        if (c->version->served && !crd->fragment && !crd->legacy)
            ct_suspicious_columns(c);
    ct_check_report(c, "has a likely mistake");
}

const ct_rule ct_schema_suspicious = {
    .size = sizeof(ct_rule),
    .id = "schema/suspicious",
    .summary = "The API server accepts it, but it is surely a mistake",
    .help =
        "These mistakes pass the API server's checks, and show only when somebody's object is "
        "refused or a constraint turns out not to hold. `required` names a field that is not "
        "declared, and so is pruned before it is looked for. A minimum is above its maximum. "
        "An `enum` has a value of another type, often an unquoted `on` or `no`. A keyword "
        "under `items` or `additionalProperties` is misspelled, where strict validation does "
        "not look. Two CRDs of a group have one kind, so the second is never served.\n\n"
        "A bound makes the server refuse every integer: `maximum: 9223372036854775807` overflows, `multipleOf: 0.5` is cut to 0, and from Kubernetes 1.36 a bound must lie within `format: int32`. A string has a `format` that the server does not know. A printer column's `jsonPath` leads to no field, so that `kubectl get` shows nothing there; on its own, that is only a note.\n\n"
        "Constraints inside `allOf`, `anyOf`, `oneOf` and `not` are left alone, and so are "
        "those in Helm templates and patches, which show only a part of the schema.",
    .bad = "type: object\n"
           "required: [replica]\n"
           "properties:\n"
           "  replicas: {type: integer}\n"
           "  tls: {type: string, enum: [on, off]}\n",
    .good = "type: object\n"
            "required: [replicas]\n"
            "properties:\n"
            "  replicas: {type: integer}\n"
            "  tls: {type: string, enum: [\"on\", \"off\"]}\n",
    .severity = CT_WARNING,
    .flags = CT_RULE_NO_HINTS,
    .on_version = on_version,
    .on_crd_end = on_crd_end,
    .on_set = ct_suspicious_kinds,
};
