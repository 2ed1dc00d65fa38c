/* What the host's compiler says of a version's CEL expressions. */
#include "invalid.h"

static const char *name_of(const ct_cel_expression *expression) {
    return expression->is_message ? "a `messageExpression`" : "a CEL rule";
}

/* "column 12", or "line 2, column 3" in an expression of several lines. */
static const char *position(const ct_check *c, const ct_cel_expression *expression, size_t offset) {
    ct_str text = c->h->text(expression->node);
    size_t line = 1;
    size_t column = 1;
    for (size_t at = 0; at < offset && at < text.len; at++) {
        line += text.ptr[at] == '\n';
        column = text.ptr[at] == '\n' ? 1 : column + ((text.ptr[at] & 0xc0) != 0x80);
    }
    if (line == 1 && ct_str_find_any(text, "\n") + 1 >= text.len)
        return c->h->format(c->run, "column %zu", column);
    return c->h->format(c->run, "line %zu, column %zu", line, column);
}

static bool is_too_new(const ct_check *c, const ct_cel_outcome *outcome) {
    return outcome->since > c->crd->document->kubernetes;
}

static void note_too_new(ct_check *c, const ct_cel_expression *expression) {
    const ct_cel_outcome *outcome = &expression->outcome;
    const char *place = position(c, expression, outcome->feature_offset);
    ct_excerpt feature = ct_excerpt_of(outcome->feature);
    const char *advice =
        c->h->format(c->run, "%s, or require Kubernetes 1.%d",
                     outcome->workaround ? outcome->workaround : "do without it", outcome->since);
    ct_check_value(c, expression->node, advice,
                   "%s is too new for Kubernetes 1.%d: `%s`, at its %s, needs 1.%d",
                   name_of(expression), c->crd->document->kubernetes, feature.text, place,
                   outcome->since);
}

/* The items of other lists cannot be paired with the stored ones. */
static const ct_schema *unpaired_list(const ct_check *c, const ct_schema *schema) {
    for (; schema->parent; schema = schema->parent)
        if (schema->link == CT_LINK_ITEMS &&
            !ct_str_is(ct_get_string(c, schema->parent->node, "x-kubernetes-list-type"), "map"))
            return schema->parent;
    return NULL;
}

static void check_old_self(ct_check *c, const ct_cel_expression *rule) {
    const ct_schema *list = rule->uses_old_self ? unpaired_list(c, rule->schema) : NULL;
    if (list)
        ct_check_value(ct_giving_up(ct_because(c, "oldSelf"),
                                    "the way in which the list is checked or merged today"),
                       rule->node,
                       "put the rule on the list, or give that `x-kubernetes-list-type: map`",
                       "a CEL rule uses `oldSelf` within the items of `%s`, which is no map list",
                       ct_excerpt_of(ct_str_of(c->h->path(c->run, list))).text);
    const ct_node *flag = ct_get(c, rule->entry, "optionalOldSelf");
    if (flag && !rule->uses_old_self && rule->outcome.verdict == CT_CEL_COMPILES)
        ct_check_value(c, flag, "remove it",
                       "`optionalOldSelf` is set, but the rule has no `oldSelf`");
}

static bool is_rejected(const ct_check *c, const ct_cel_expression *expression) {
    return expression->outcome.verdict == CT_CEL_REFUSED || is_too_new(c, &expression->outcome);
}

void ct_invalid_cel_expressions(ct_check *c, const ct_version *version) {
    for (const ct_cel_expression *each = c->h->cel_expressions(version); each; each = each->next) {
        const ct_cel_outcome *outcome = &each->outcome;
        c->schema = each->schema;
        if (each->depends_on_values)
            continue;
        if (outcome->verdict == CT_CEL_REFUSED)
            ct_check_value(c, each->node, outcome->advice, "%s does not compile at its %s: %s",
                           name_of(each), position(c, each, outcome->offset),
                           ct_about(c, each->node, outcome->problem));
        else if (is_too_new(c, outcome))
            note_too_new(c, each);
        else if (!each->is_message)
            check_old_self(c, each);
    }
}

static void explain_unknown(const ct_check *c, ct_finding *f, const ct_cel_expression *expression,
                            bool is_first) {
    const ct_host *h = c->h;
    h->detail(f, "%sat its %s, %s",
              is_first
                  ? ""
                  : h->format(c->run, "also line %u: ", h->place(c->run, expression->node).line),
              position(c, expression, expression->outcome.offset),
              ct_about(c, expression->node, expression->outcome.problem));
}

/* One warning for the expressions that depend on a chart's values, or for the others unchecked. */
static void warn_of_unchecked(const ct_check *c, bool by_values) {
    const ct_host *h = c->h;
    const ct_cel_expression *shown[CT_PROBLEMS_SHOWN] = {0};
    int64_t count = 0;
    for (const ct_version *version = c->crd->versions; version; version = version->next) {
        for (const ct_cel_expression *each = h->cel_expressions(version); each; each = each->next) {
            bool is_unknown = each->outcome.verdict == CT_CEL_UNKNOWN && !is_rejected(c, each);
            if (each->depends_on_values == by_values && (by_values || is_unknown) &&
                count++ < CT_PROBLEMS_SHOWN)
                shown[count - 1] = each;
        }
    }
    const ct_cel_expression *first = shown[0];
    if (!first)
        return;
    ct_finding *f = h->report(c->run, first->node,
                              h->format(c->run, "%.*s has %s that crdtrim cannot check or price",
                                        CT_FMT(ct_shown_name(c)),
                                        ct_counted(h, c->run, count, "CEL expression")));
    h->identify(f, by_values ? "CEL of a template" : "unknown CEL", count);
    h->soften(f, CT_WARNING);
    h->set_version(f, first->schema->version);
    h->set_field(f, first->schema);
    if (by_values) {
        h->until_rendered(f);
        h->detail(f, "the text, or the schema that it reads, depends on the chart's values");
        h->advise(f, "add --render, or check the output of `helm template`");
        return;
    }
    for (size_t i = 0; i < CT_PROBLEMS_SHOWN && shown[i]; i++)
        explain_unknown(c, f, shown[i], i == 0);
    h->advise(f,
              "correct it if it is a mistake, or ask a server: `kubectl apply --dry-run=server`");
}

void ct_invalid_cel_unchecked(const ct_check *c) {
    if (c->h->is_guarding(c->run) || c->crd->fragment || c->crd->legacy)
        return;
    warn_of_unchecked(c, false);
    if (c->crd->document->is_template)
        warn_of_unchecked(c, true);
}
