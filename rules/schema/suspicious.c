/* schema/suspicious: what the API server accepts although nobody can have meant it. */
#include "suspicious.h"

#include "api_type.h"
#include "keywords.h"

static const ct_keyword_set lower_bounds =
    CT_KW(MINIMUM) | CT_KW(MIN_LENGTH) | CT_KW(MIN_ITEMS) | CT_KW(MIN_PROPERTIES);

/* Whether the server keeps fields here that `properties` does not declare. */
static bool keeps_undeclared(const ct_check *c, const ct_schema *schema) {
    const ct_node *additional = ct_get(c, schema->node, "additionalProperties");
    if (c->h->type(additional) == CT_MAP || c->h->is_true(additional))
        return true;
    /* x-kubernetes-preserve-unknown-fields on an array holds for its items too. */
    for (; !ct_get_flag(c, schema->node, "x-kubernetes-preserve-unknown-fields");
         schema = schema->parent)
        if (schema->link != CT_LINK_ITEMS)
            return false;
    return true;
}

static bool is_resource(const ct_check *c, const ct_schema *schema) {
    return !schema->parent || ct_get_flag(c, schema->node, "x-kubernetes-embedded-resource");
}

/* Every resource has apiVersion, kind and all of metadata, declared or not. */
static bool is_implied(const ct_check *c, ct_str name) {
    if (is_resource(c, c->schema) &&
        ct_str_among(name, CT_CHOICES("apiVersion", "kind", "metadata")))
        return true;
    for (const ct_schema *schema = c->schema; schema->parent; schema = schema->parent)
        if (ct_str_is(schema->name, "metadata") && is_resource(c, schema->parent))
            return true;
    return false;
}

static void check_required(ct_check *c, const ct_node *names) {
    const ct_schema *schema = c->schema;
    const ct_node *name = NULL;
    CT_EACH(name, c, names) {
        if (c->h->type(name) != CT_STRING || c->h->get(schema->properties, c->h->text(name)) ||
            is_implied(c, c->h->text(name)))
            continue;
        /* v1beta1 keeps unknown fields unless it is told not to. */
        if (c->crd->legacy || keeps_undeclared(c, schema) ||
            !ct_str_is(ct_get_string(c, schema->node, "type"), "object"))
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
    ct_str type = ct_get_string(c, c->schema->node, "type");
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

static void check_entry(ct_check *c, const ct_node *entry, bool lenient) {
    ct_keyword keyword = c->h->keyword(entry);
    /* Where the server is strict, schema/invalid reports an unknown keyword. */
    if (keyword == CT_KW_UNKNOWN && lenient && !c->crd->legacy)
        ct_check_value(ct_giving_up(c, "the objects that the keyword refuses once it counts"),
                       entry, "correct its spelling or its indentation, or remove it",
                       "`%s` is no keyword, and the server drops it in silence",
                       ct_quote(c, c->h->key(entry)).text);
    /* In a junctor, a branch that no value can match may be intended. */
    if (c->schema->in_junctor)
        return;
    if (keyword == CT_KW_REQUIRED)
        check_required(c, entry);
    else if (keyword == CT_KW_ENUM)
        check_enum(c, entry);
    else if (lower_bounds >> keyword & 1)
        check_bounds(c, entry);
}

/* One pass over each node's keys costs less than six subscriptions to keywords. */
static void on_version(const ct_host *h, ct_run *run, const ct_version *version) {
    if (!version->schema || version->crd->fragment)
        return;
    ct_check *c = ct_check_at_schema(h, run, version->schema);
    for (uint32_t lenient = 0; c->schema; c->schema = c->schema->next) {
        if (!lenient && ct_api_ignores_unknown_below(c->schema))
            lenient = c->schema->nodes;
        const ct_node *entry = NULL;
        CT_EACH(entry, c, c->schema->node) {
            check_entry(c, entry, lenient > 0);
        }
        lenient -= lenient > 0;
    }
}

static void on_crd_end(const ct_host *h, ct_run *run, const ct_crd *crd) {
    ct_check_report(ct_check_at_crd(h, run, crd), "has a likely mistake");
}

const ct_rule ct_schema_suspicious = {
    .size = sizeof(ct_rule),
    .id = "schema/suspicious",
    .summary = "The API server accepts it, but it is surely a mistake",
    .help = "These mistakes pass the API server's checks, and show only when somebody's object is "
            "refused or a constraint turns out not to hold. `required` names a field that is not "
            "declared, and so is pruned before it is looked for. A minimum is above its maximum. "
            "An `enum` has a value of another type, often an unquoted `on` or `no`. A keyword "
            "under `items` or `additionalProperties` is misspelled, where strict validation does "
            "not look. Two CRDs of a group have one kind, so the second is never served.\n\n"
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
    .on_version = on_version,
    .on_crd_end = on_crd_end,
    .on_set = ct_suspicious_kinds,
};
