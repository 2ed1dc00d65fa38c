#include "example.h"

#include "fields.h"

enum { MOST_BYTES = 2000, MOST_CHOICES = 64 };

typedef struct writer {
    const ct_check *c;
    const ct_wish *wishes;
    size_t count;
} writer;

static const char *value_of(const writer *w, const ct_schema *schema);

static const ct_wish *wish_for(const writer *w, const ct_schema *schema) {
    for (size_t i = 0; i < w->count; i++)
        if (w->wishes[i].field == schema)
            return &w->wishes[i];
    return NULL;
}

static bool holds_wish(const writer *w, const ct_schema *schema) {
    for (size_t i = 0; i < w->count; i++)
        if (ct_schema_is_within(w->wishes[i].field, schema))
            return true;
    return false;
}

/* A list of items or entries with one more. NULL stands for a failure, here and below. */
static const char *joined(const writer *w, const char *list, const char *more) {
    if (!list || !more || strlen(list) + strlen(more) > MOST_BYTES)
        return NULL;
    return w->c->h->format(w->c->run, "%s%s%s", list, *list ? ", " : "", more);
}

static const char *quoted(const writer *w, ct_str text) {
    const ct_host *h = w->c->h;
    bool is_plain = ct_str_find_any(text, "\"\\\n\r\t") == text.len;
    return is_plain && h->may_quote(w->c->run, text)
               ? h->format(w->c->run, "\"%.*s\"", CT_FMT(text))
               : NULL;
}

static const char *entry_of(const writer *w, ct_str name, const char *value) {
    const char *key = quoted(w, name);
    return key && value ? w->c->h->format(w->c->run, "%s: %s", key, value) : NULL;
}

static const char *json_of(const writer *w, const ct_node *scalar) {
    const ct_host *h = w->c->h;
    if (h->type(scalar) == CT_STRING)
        return quoted(w, h->text(scalar));
    return h->type(scalar) == CT_NUMBER && h->may_quote(w->c->run, h->text(scalar))
               ? h->format(w->c->run, "%.*s", CT_FMT(h->text(scalar)))
               : NULL;
}

static void note_refusal(void *is_refused, const ct_violation *violation) {
    (void)violation;
    *(bool *)is_refused = true;
}

static bool is_valid(const writer *w, const ct_schema *schema, const char *json) {
    const ct_host *h = w->c->h;
    const ct_node *value = json ? h->parse(w->c->run, ct_str_of(json)) : NULL;
    bool is_refused = !value;
    if (value)
        h->validate(w->c->run, schema, value, note_refusal, &is_refused);
    return !is_refused;
}

static const char *scalar_of(const writer *w, const ct_schema *schema, ct_str type, size_t choice) {
    static const char *const texts[] = {"\"a\"",
                                        "\"example\"",
                                        "\"1\"",
                                        "\"1s\"",
                                        "\"A\"",
                                        "\"/a\"",
                                        "\"example.com\"",
                                        "\"example.com/a\"",
                                        "\"https://example.com\"",
                                        "\"192.0.2.1\"",
                                        "\"192.0.2.0/24\"",
                                        "\"YQ==\"",
                                        "\"2020-01-01T00:00:00Z\"",
                                        NULL};
    const ct_check *c = w->c;
    const ct_node *listed = ct_get(c, schema->node, "enum");
    const char *const *usual = ct_str_is(type, "string")    ? texts
                               : ct_str_is(type, "boolean") ? CT_CHOICES("false", "true")
                                                            : CT_CHOICES("1", "2", "0");
    const char *values[MOST_CHOICES];
    size_t count = 0;
    for (; count < MOST_CHOICES && count < c->h->count(listed); count++)
        values[count] = json_of(w, c->h->at(listed, count));
    if (!count) {
        for (; usual[count]; count++)
            values[count] = usual[count];
        values[count++] = json_of(w, ct_get(c, schema->node, "minimum"));
    }
    for (size_t i = 0; i < count; i++)
        if (is_valid(w, schema, values[(choice + i) % count]))
            return values[(choice + i) % count];
    return NULL;
}

/* Of `oneOf` and `anyOf`, it takes the first branch. */
static bool is_needed(const writer *w, const ct_schema *field) {
    const ct_check *c = w->c;
    const ct_node *object = field->parent->node;
    return !ct_get(c, field->node, "default") &&
           (ct_requires(c, object, field->name) ||
            ct_requires(c, c->h->at(ct_get(c, object, "oneOf"), 0), field->name) ||
            ct_requires(c, c->h->at(ct_get(c, object, "anyOf"), 0), field->name));
}

static const char *entries_of(const writer *w, const ct_schema *object, const char *entries) {
    double lacking = ct_number(w->c, ct_get(w->c, object->node, "minProperties"));
    for (const ct_schema *kid = object->first_child; kid && entries; kid = kid->next_sibling) {
        const ct_wish *wish = wish_for(w, kid);
        bool is_property = kid->link == CT_LINK_PROPERTY;
        if ((!is_property && kid->link != CT_LINK_ADDITIONAL) ||
            (wish && wish->presence == CT_ABSENT) ||
            (!object->parent && ct_is_resource_field(kid->name)) ||
            !(lacking > 0 || holds_wish(w, kid) || (is_property && is_needed(w, kid))))
            continue;
        ct_str name = is_property ? kid->name : CT_STR("a");
        entries = joined(w, entries, entry_of(w, name, value_of(w, kid)));
        lacking--;
    }
    return entries ? w->c->h->format(w->c->run, "{%s}", entries) : NULL;
}

static const char *items_of(const writer *w, const ct_schema *list) {
    const ct_schema *items = ct_schema_child(list, CT_LINK_ITEMS, CT_STR(""));
    const char *item = items ? value_of(w, items) : NULL;
    const char *all = item;
    double least = ct_number(w->c, ct_get(w->c, list->node, "minItems"));
    for (int count = 1; all && count < least; count++)
        all = joined(w, all, item);
    return all ? w->c->h->format(w->c->run, "[%s]", all) : NULL;
}

static const char *value_of(const writer *w, const ct_schema *schema) {
    const ct_wish *wish = wish_for(w, schema);
    bool is_zero = wish && wish->presence == CT_ZERO;
    ct_str type = ct_get_string(w->c, schema->node, "type");
    if (wish && wish->json)
        return w->c->h->may_quote(w->c->run, ct_str_of(wish->json)) ? wish->json : NULL;
    if (ct_str_is(type, "object"))
        return entries_of(w, schema, "");
    if (ct_str_is(type, "array"))
        return is_zero ? "[]" : items_of(w, schema);
    if (is_zero)
        return ct_str_is(type, "string") ? "\"\"" : ct_str_is(type, "boolean") ? "false" : "0";
    return scalar_of(w, schema, type, wish ? wish->choice : 0);
}

const char *ct_example(const ct_check *c, const ct_wish *wishes, size_t count) {
    const char *head = c->h->format(
        c->run,
        "\"apiVersion\": \"%.*s/%.*s\", \"kind\": \"%.*s\", \"metadata\": {\"name\": \"example\"}",
        CT_FMT(c->crd->group), CT_FMT(c->version->name), CT_FMT(c->crd->kind));
    return entries_of(&(writer){c, wishes, count}, c->version->schema, head);
}
