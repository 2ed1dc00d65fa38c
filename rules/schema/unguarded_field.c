/* schema/unguarded-field: a CEL rule that fails with an error when an optional field is not set.
 * Reading the rule only gives a suspect. The proof is an object that the server refuses for it. */
#include "example.h"
#include "fields.h"

enum { MOST_WISHES = 32, TRIES_FOR_FIELD = 24, TRIES_FOR_VERSION = 600 };

typedef struct suspect {
    ct_check *c;
    const ct_cel_expression *rule;
    const ct_cel_read *reads; /* all of the rule's */
    const ct_schema *field;
} suspect;

/* What the server has against one object. */
typedef struct verdict {
    const suspect *s;
    bool is_refused, misses_field, breaks_rule;
    bool has_other_fault; /* than a field that some rule misses */
} verdict;

static void note_violation(void *context, const ct_violation *violation) {
    verdict *v = context;
    bool is_of_rule =
        ct_str_equal(violation->rule, ct_str_strip(v->s->c->h->text(v->s->rule->node)));
    v->is_refused = true;
    v->breaks_rule |= is_of_rule;
    v->misses_field |= is_of_rule && ct_str_equal(violation->missing, v->s->field->name);
    v->has_other_fault |= !violation->missing.len;
}

/* The update changes nothing. */
static verdict submit(const suspect *s, const char *json, bool is_update) {
    const ct_check *c = s->c;
    const ct_node *object = json ? c->h->parse(c->run, ct_str_of(json)) : NULL;
    verdict v = {.s = s};
    if (!object ||
        !c->h->submit(c->run, c->version, object, is_update ? object : NULL, note_violation, &v))
        v.is_refused = v.breaks_rule = v.has_other_fault = true;
    return v;
}

/* The rule may reach the field only for some values of others. The first try sets none of those,
 * the second sets all, and the rest mix them by a fixed sequence. */
static size_t wish_for_others(const suspect *s, uint32_t try, ct_wish *wishes, size_t count) {
    uint32_t random = try;
    for (const ct_cel_read *read = s->reads; try && read && count < MOST_WISHES;
         read = read->next) {
        random = random * 1664525U + 1013904223U;
        uint32_t bits = try == 1 ? 7 : (random ^ random >> 15) * 2246822519U >> 24;
        if (bits & 3 && !ct_schema_is_within(read->field, s->field))
            wishes[count++] =
                (ct_wish){read->field, CT_PRESENT, bits & 4 ? read->constant : NULL, bits >> 3};
    }
    return count;
}

/* Whether the rule refuses an empty value too. Then it is likely meant to demand the field, and
 * only its message is poor. `wishes` starts with that for the field. */
static bool demands_field(const suspect *s, ct_wish *wishes, size_t count, bool is_update) {
    wishes[0].presence = CT_ZERO;
    for (const ct_cel_read *read = s->reads; read && count < 2 * (size_t)MOST_WISHES;
         read = read->next)
        if (!read->is_guarded && ct_schema_is_within(read->field, s->field))
            wishes[count++] = (ct_wish){.field = read->field, .presence = CT_ZERO};
    return submit(s, ct_example(s->c, wishes, count), is_update).breaks_rule;
}

static bool prove(const suspect *s, uint32_t try) {
    ct_check *c = s->c;
    ct_wish wishes[2 * MOST_WISHES] = {{.field = s->field, .presence = CT_ABSENT}};
    size_t count = wish_for_others(s, try, wishes, 1);
    const char *object = ct_example(c, wishes, count);
    verdict v = submit(s, object, false);
    bool is_update = !v.is_refused && s->rule->uses_old_self;
    v = is_update ? submit(s, object, true) : v;
    if (!v.misses_field || v.has_other_fault || demands_field(s, wishes, count, is_update))
        return false;
    if (!c->count)
        c->proof = c->h->format(c->run, "the server %s with \"no such key\": %s",
                                is_update ? "creates this object, and refuses to update it"
                                          : "refuses this object",
                                object);
    c->schema = s->field;
    ct_check_relation(c, s->rule->node,
                      "test the field with `has()` in the rule, or require it if it must be set",
                      "the field is optional, but a rule reads it without `has()`");
    return true;
}

/* Nobody writes an object without `spec`, though many schemas allow that; and a controller knows
 * what it puts in `status`. */
static bool may_be_missed(const ct_check *c, const ct_cel_read *read) {
    const ct_schema *field = read->field;
    const ct_schema *top = ct_top_field(field);
    return !read->is_guarded && !ct_get(c, field->node, "default") &&
           !ct_requires(c, field->parent->node, field->name) && !ct_is_resource_field(top->name) &&
           !ct_str_is(top->name, field == top ? "spec" : "status");
}

static bool is_first_suspicion(const ct_cel_read *reads, const ct_cel_read *read) {
    while (reads->field != read->field || reads->is_guarded)
        reads = reads->next;
    return reads == read;
}

static void on_version(const ct_host *h, ct_run *run, const ct_version *version) {
    const ct_crd *crd = version->crd;
    if (!version->served || crd->fragment || crd->legacy || crd->document->is_template)
        return;
    int tries_left = TRIES_FOR_VERSION;
    for (const ct_cel_expression *rule = h->cel_expressions(version); rule && tries_left > 0;
         rule = rule->next) {
        if (rule->is_message)
            continue;
        suspect s = {ct_check_at_schema(h, run, rule->schema), rule, h->cel_reads(run, rule), NULL};
        for (const ct_cel_read *read = s.reads; read && tries_left > 0; read = read->next) {
            if (!may_be_missed(s.c, read) || !is_first_suspicion(s.reads, read))
                continue;
            s.field = read->field;
            for (uint32_t try = 0; try < TRIES_FOR_FIELD && !prove(&s, try); try++)
                continue;
            tries_left -= TRIES_FOR_FIELD;
        }
    }
}

static void on_crd_end(const ct_host *h, ct_run *run, const ct_crd *crd) {
    ct_check_report(ct_check_at_crd(h, run, crd), "refuses objects that leave out a field");
}

const ct_rule ct_schema_unguarded_field = {
    .size = sizeof(ct_rule),
    .id = "schema/unguarded-field",
    .summary = "A CEL rule fails when an optional field is not set",
    .help =
        "A CEL rule that reads a field which is not set fails with \"no such key\", and the server "
        "refuses the object. So a rule that reads an optional field without `has()` makes that "
        "field required, with a message that does not say so. If the rule uses `oldSelf`, an "
        "object without the field can be created, but not updated.\n\n"
        "This is reported only with a proof, which the finding shows: an object that the schema "
        "accepts, and that is refused for nothing but missing fields. crdtrim tries a few small "
        "objects, so it misses a field that lies behind an unusual `pattern` or condition.\n\n"
        "A CEL rule that also refuses the field's empty value, such as `\"\"` or 0, is taken to "
        "demand the field. That is left alone, and so are fields within `status`, a missing `spec`, "
        "versions that are not served, and Helm templates without `--render`.",
    .bad = "type: object\n"
           "properties:\n"
           "  colour: {type: string}\n"
           "x-kubernetes-validations:\n"
           "- rule: self.colour != 'red'\n",
    .good = "type: object\n"
            "properties:\n"
            "  colour: {type: string}\n"
            "x-kubernetes-validations:\n"
            "- rule: \"!has(self.colour) || self.colour != 'red'\"\n",
    .severity = CT_WARNING,
    .flags = CT_RULE_NO_HINTS,
    .on_version = on_version,
    .on_crd_end = on_crd_end,
};
