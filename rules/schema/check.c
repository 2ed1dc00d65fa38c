#include "check.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

ct_check *ct_check_at_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    ct_check *c = h->state(run, sizeof *c);
    c->h = h;
    c->run = run;
    c->crd = crd;
    c->version = NULL;
    c->schema = NULL;
    return c;
}

ct_check *ct_check_at_schema(const ct_host *h, ct_run *run, const ct_schema *schema) {
    ct_check *c = ct_check_at_crd(h, run, schema->version->crd);
    c->version = schema->version;
    c->schema = schema;
    return c;
}

/* The reader masks an action with as many letters x, and the shortest action has five bytes. */
bool ct_text_has_action(ct_str text) {
    return text.len &&
           (memmem(text.ptr, text.len, "xxxxx", 5) || memmem(text.ptr, text.len, "{{", 2));
}

ct_str ct_shown_name(const ct_check *c) {
    ct_str name = c->crd->name;
    bool is_known = name.len && !(c->crd->document->is_template && ct_text_has_action(name));
    return is_known ? name : CT_STR("this CRD");
}

static const char *describe(const ct_check *c, const ct_check_problem *problem) {
    if (!problem->version || !problem->version->name.len)
        return problem->text;
    ct_excerpt version = ct_excerpt_of(problem->version->name);
    if (!problem->schema)
        return c->h->format(c->run, "in %s, %s", version.text, problem->text);
    const char *path = c->h->path(c->run, problem->schema);
    return c->h->format(c->run, "at %s of %s, %s", *path ? path : "the root", version.text,
                        problem->text);
}

static ct_finding *report(const ct_check *c, const ct_check_problem *problem, const char *verdict) {
    const ct_host *h = c->h;
    const char *text = describe(c, problem);
    ct_finding *finding =
        h->report_crd(c->run, problem->node, h->format(c->run, "%s: %s", verdict, text));
    h->identify(finding, text, 0);
    if (problem->cause)
        h->set_cause(finding, problem->cause);
    /* The branch that holds the mistake may never be rendered. */
    if (c->crd->document->is_template && !c->crd->document->is_plain_helper)
        h->soften(finding, CT_WARNING);
    if (problem->version)
        h->set_version(finding, problem->version);
    if (problem->schema)
        h->set_field(finding, problem->schema);
    return finding;
}

static void add(ct_check *c, bool is_known, const ct_node *node, const char *advice,
                const char *format, va_list arguments) {
    const char *gives_up = c->gives_up;
    const char *cause = c->cause;
    c->gives_up = c->cause = NULL;
    if (!is_known)
        return;
    bool is_guarding = c->h->is_guarding(c->run);
    if (!is_guarding && c->count++ >= CT_PROBLEMS_SHOWN)
        return;
    /* Users' text is only ever quoted as a ct_excerpt, so the message fits. */
    char text[8 * CT_EXCERPT_BYTES];
    vsnprintf(text, sizeof text, format, arguments);
    ct_check_problem problem = {node,   c->version, c->schema, c->h->format(c->run, "%s", text),
                                advice, gives_up,   cause};
    if (is_guarding)
        report(c, &problem, "would be rejected");
    else
        c->shown[c->count - 1] = problem;
}

void ct_check_value(ct_check *c, const ct_node *node, const char *advice, const char *format, ...) {
    bool is_dynamic = c->crd->document->is_template &&
                      (c->h->is_dynamic(node) || ct_text_has_action(c->h->key(node)) ||
                       ct_text_has_action(ct_string(c, node)));
    va_list arguments;
    va_start(arguments, format);
    add(c, !is_dynamic, node, advice, format, arguments);
    va_end(arguments);
}

void ct_check_relation(ct_check *c, const ct_node *node, const char *advice, const char *format,
                       ...) {
    va_list arguments;
    va_start(arguments, format);
    add(c, !c->crd->document->is_template, node, advice, format, arguments);
    va_end(arguments);
}

void ct_check_report(const ct_check *c, const char *verdict) {
    if (!c->count)
        return;
    const ct_host *h = c->h;
    const ct_check_problem *first = &c->shown[0];
    ct_finding *finding = report(c, first, verdict);
    if (c->is_minor)
        h->soften(finding, CT_NOTE);
    if (c->proof)
        h->detail(finding, "%s", c->proof);
    const char *problems = describe(c, first);
    for (size_t i = 1; i < c->count && i < CT_PROBLEMS_SHOWN; i++) {
        const char *problem = describe(c, &c->shown[i]);
        h->detail(finding, "also line %u: %s", h->place(c->run, c->shown[i].node).line, problem);
        problems = h->format(c->run, "%s\n%s", problems, problem);
    }
    h->identify(finding, problems, (int64_t)c->count);
    if (c->count > CT_PROBLEMS_SHOWN)
        h->detail(finding, "and %s more",
                  h->number(c->run, (int64_t)(c->count - CT_PROBLEMS_SHOWN)));
    if (first->gives_up)
        h->alternative(finding, first->gives_up, "%s", first->advice);
    else
        h->advise(finding, "%s", first->advice);
}

ct_str ct_check_required(ct_check *c, const ct_node *map, const char *key) {
    const ct_node *value = ct_get(c, map, key);
    ct_str text = ct_string(c, value);
    /* A value of another type has been reported as that. */
    if (!text.len && (!value || c->h->type(value) == CT_STRING))
        ct_check_relation(ct_because(c, key), value ? value : map, "give it a value", "`%s` is %s",
                          key, value ? "empty" : "missing");
    return text;
}

void ct_check_choice(ct_check *c, const ct_node *node, const char *const *choices) {
    if (c->h->type(node) != CT_STRING || ct_str_among(c->h->text(node), choices))
        return;
    const char *advice = "write";
    for (size_t i = 0; choices[i] && c->count == 0; i++) {
        const char *joint = choices[i + 1] ? "," : " or";
        advice = c->h->format(c->run, "%s%s `%s`", advice, i ? joint : "", choices[i]);
    }
    ct_check_value(c, node, advice, "`%s` cannot be \"%s\"", ct_quote(c, c->h->key(node)).text,
                   ct_quote(c, c->h->text(node)).text);
}

ct_excerpt ct_quote(const ct_check *c, ct_str text) {
    return ct_excerpt_of(c->h->may_quote(c->run, text) ? text : CT_STR("..."));
}

const char *ct_about(const ct_check *c, const ct_node *source, const char *clause) {
    return c->h->may_quote(c->run, c->h->text(source)) ? clause
                                                       : "Helm fills in a part that is not shown";
}

ct_excerpt ct_excerpt_of(ct_str text) {
    ct_excerpt excerpt = {{0}};
    size_t len = text.len < CT_EXCERPT_BYTES ? text.len : CT_EXCERPT_BYTES;
    while (len && len < text.len && (text.ptr[len] & 0xc0) == 0x80)
        len--;
    for (size_t i = 0; i < len; i++)
        excerpt.text[i] = (char)((unsigned char)text.ptr[i] < ' ' ? ' ' : text.ptr[i]);
    if (len < text.len)
        memcpy(excerpt.text + len, "...", sizeof "...");
    return excerpt;
}

double ct_number(const ct_check *c, const ct_node *node) {
    return strtod(ct_excerpt_of(c->h->text(node)).text, NULL);
}
