#include "pack.h"

#include <stdlib.h>

enum { MOST_CURES = 20, MOST_BOUNDS_OFFERED = 3, RULE_BYTES_SHOWN = 120 };

/* A cost, and the budget that it is held to. */
typedef struct spending {
    const ct_cel_expression *expression; /* of a total: the dearest */
    uint64_t cost, budget;
    bool is_total;
    size_t rank; /* in the schema, and later by cost */
} spending;

static const char *share(const ct_host *h, ct_run *run, spending s) {
    const char *cost = ct_cel_figure(h, run, s.cost), *budget = ct_cel_figure(h, run, s.budget);
    if (s.cost > 100 * s.budget)
        return h->format(run, "%s, over 100 times the %s allowed", cost, budget);
    long long percent = ct_rounded_percent((int64_t)s.cost, (int64_t)s.budget);
    if (percent == 100 && s.cost != s.budget)
        return h->format(run, "%s, just %s the %s allowed", cost,
                         s.cost > s.budget ? "over" : "under", budget);
    return h->format(run, "%s, %s%% of the %s allowed", cost, h->number(run, percent), budget);
}

/* Items and values share their field's path, and get a suffix here. */
static const char *path_of(const ct_host *h, ct_run *run, const ct_schema *schema) {
    if (schema->link != CT_LINK_ITEMS && schema->link != CT_LINK_ADDITIONAL)
        return h->path(run, schema);
    return h->format(run, "%s[*]", path_of(h, run, schema->parent));
}

static const char *node_name(const ct_host *h, ct_run *run, const ct_schema *schema) {
    return schema->parent ? h->format(run, "`%s`", path_of(h, run, schema)) : "the root";
}

static const char *on_one_line(const ct_host *h, ct_run *run, ct_str text) {
    char *line = h->alloc(run, RULE_BYTES_SHOWN + sizeof "xxx...");
    size_t len = 0;
    size_t at = 0;
    for (; at < text.len && (len < RULE_BYTES_SHOWN || (text.ptr[at] & 0xc0) == 0x80); at++) {
        bool is_space = (unsigned char)text.ptr[at] <= ' ';
        if (len < RULE_BYTES_SHOWN + 3 && (!is_space || (len && line[len - 1] != ' ')))
            line[len++] = (char)(is_space ? ' ' : text.ptr[at]);
    }
    len -= len && line[len - 1] == ' ';
    return h->format(run, "%.*s%s", (int)len, line, at < text.len ? "..." : "");
}

static void explain(const ct_host *h, ct_run *run, ct_finding *f, spending s) {
    const ct_cel_expression *e = s.expression;
    const char *text = h->may_quote(run, h->text(e->node)) ? on_one_line(h, run, h->text(e->node))
                                                           : "(Helm fills in a part of it)";
    if (s.is_total) {
        h->detail(f, "their estimated cost is %s", share(h, run, s));
        h->detail(f, "the dearest costs %s, on %s: %s", ct_cel_figure(h, run, e->cost),
                  node_name(h, run, e->schema), text);
    } else {
        h->detail(f, "%s: %s", e->is_message ? "messageExpression" : "rule", text);
        h->detail(f, "its estimated cost is %s", share(h, run, s));
    }
    if (e->times > 1 && !e->unsized)
        h->detail(f, "that is %s for each of up to %s values", ct_cel_figure(h, run, e->once),
                  ct_cel_figure(h, run, e->times));
    if (e->priced_by < CT_KUBERNETES_NEWEST)
        h->detail(f, "this is the estimate of Kubernetes 1.%d; newer servers make a lower one",
                  e->priced_by);
    if (e->unsized)
        h->detail(f, "the server knows no size for `%s`, and assumes the worst", e->unsized);
}

static bool is_a_cure(const ct_cel_cure *cure, const ct_cel_bound *bound) {
    return bound->largest || (cure->together && bound->is_needed_together);
}

static void name_drivers(const ct_host *h, ct_run *run, ct_finding *f, const ct_cel_cure *cure) {
    bool has_cure = cure->together || (cure->bounds && cure->bounds->largest);
    const char *list = NULL;
    for (const ct_cel_bound *each = cure->bounds; each; each = each->next)
        if (each->written < 0 && (!has_cure || is_a_cure(cure, each)))
            list = h->format(run, "%s%s%s has no `%s`", list ? list : "", list ? "; " : "",
                             node_name(h, run, each->schema), each->keyword);
    if (list)
        h->detail(f, "%s", list);
}

/* The server refuses such an object from then on, unless an update leaves the value as it is. */
static const char bound_loss[] = "objects with larger values";

static void offer_together(const ct_host *h, ct_run *run, ct_finding *f, const ct_cel_cure *cure) {
    const char *list = NULL;
    for (const ct_cel_bound *each = cure->bounds; cure->together && each; each = each->next)
        if (each->is_needed_together)
            list = h->format(run, "%s%s`%s` on %s", list ? list : "", list ? ", " : "",
                             each->keyword, node_name(h, run, each->schema));
    if (list)
        h->alternative(f, bound_loss, "set all of these, each to %lld or less: %s",
                       (long long)cure->together, list);
}

/* Gives whether there was anything to offer. Numbers are written so that they can be pasted. */
static bool offer_bounds(const ct_host *h, ct_run *run, ct_finding *f, const ct_cel_cure *cure,
                         const char *aim) {
    const ct_cel_bound *best = cure->bounds;
    while (best && !best->largest)
        best = best->next;
    bool together_is_best = !best || best->largest < cure->together / 10;
    if (together_is_best)
        offer_together(h, run, f, cure);
    size_t offered = 0;
    for (const ct_cel_bound *each = best; each && offered < MOST_BOUNDS_OFFERED;
         each = each->next) {
        /* A further one is of no use if it is far below what is written, or one bound for all. */
        int64_t usual = each->written < 0 ? cure->together : each->written;
        if (!each->largest || (offered && each->largest < usual / 10))
            continue;
        h->alternative(f, bound_loss, "set `%s: %lld` on %s (line %u), the most that %s",
                       each->keyword, (long long)each->largest, node_name(h, run, each->schema),
                       h->place(run, each->schema->node).line, aim);
        offered++;
    }
    if (!together_is_best)
        offer_together(h, run, f, cure);
    return best || cure->together;
}

static uint64_t warning_level(const ct_host *h, ct_run *run, uint64_t budget) {
    uint64_t percent = (uint64_t)h->option(run, "warn-at");
    return h->is_guarding(run) || percent > 100 ? budget + 1 : budget / 100 * percent;
}

static void report(const ct_host *h, ct_run *run, spending s) {
    const ct_cel_expression *e = s.expression;
    const ct_version *version = e->schema->version;
    const char *nearly = s.cost > s.budget ? "" : "nearly ";
    const char *where = version->crd->equal_schemas && !h->is_guarding(run)
                            ? "each version"
                            : h->format(run, "%.*s", CT_FMT(version->name));
    const char *subject =
        s.is_total
            ? "the CEL rules together are"
            : h->format(run, "%s on %s is", e->is_message ? "a `messageExpression`" : "a CEL rule",
                        node_name(h, run, e->schema));
    ct_finding *f = h->report(run, e->node,
                              h->format(run, "in %s of %.*s, %s %stoo costly for the API server",
                                        where, CT_FMT(version->crd->name), subject, nearly));
    int64_t cost = s.cost > INT64_MAX ? INT64_MAX : (int64_t)s.cost;
    h->identify(f,
                s.is_total || h->is_guarding(run)
                    ? subject
                    : h->format(run, "%s %s%.*s", subject, nearly, CT_FMT(h->text(e->node))),
                cost);
    h->set_version(f, version);
    if (!s.is_total)
        h->set_field(f, e->schema);
    if (h->is_guarding(run)) {
        h->detail(f, "it would cost %s", h->number(run, cost));
        return;
    }
    if (*nearly)
        h->soften(f, CT_WARNING);
    explain(h, run, f, s);
    if (e->unsized) {
        h->advise(f, "%s", e->sizing_advice);
        return;
    }
    if (s.rank >= MOST_CURES) {
        h->advise(f, "mend the dearer rules first; this one then gets a bound too");
        return;
    }
    uint64_t level = warning_level(h, run, s.budget);
    const ct_cel_cure *cure =
        h->cel_cure(run, version, s.is_total ? NULL : e, *nearly && level ? level - 1 : s.budget);
    name_drivers(h, run, f, cure);
    if (cure->reads_added_field) {
        h->detail(
            f,
            "it reads `apiVersion`, `kind` or, before Kubernetes 1.37, `metadata.name`, whose lengths count as unbounded");
        h->advise(
            f,
            "give that field a `maxLength`; it counts only if `apiVersion`, `kind`, `metadata.name` and `metadata.generateName` are all declared");
    }
    if (!offer_bounds(h, run, f, cure, *nearly ? "ends this warning" : "fits"))
        h->alternative(f, "some validation",
                       s.is_total ? "use fewer or simpler rules"
                                  : "simplify the rule: no bound is enough");
}

static int compare_dearest_first(const void *left, const void *right) {
    const spending *a = left, *b = right;
    return a->cost != b->cost ? CT_ORDER(b->cost, a->cost) : CT_ORDER(a->rank, b->rank);
}

static void on_version(const ct_host *h, ct_run *run, const ct_version *version) {
    const ct_crd *crd = version->crd;
    bool repeats = crd->equal_schemas && version != crd->versions && !h->is_guarding(run);
    if (!h->cel_expressions(version) || crd->fragment || crd->legacy || repeats)
        return;
    uint64_t level = warning_level(h, run, CT_MAX_CEL_RULE);
    spending total = {.budget = CT_MAX_CEL_TOTAL, .is_total = true};
    size_t count = 0;
    uint64_t once_mended = 0; /* the total, if each rule just kept to its own budget */
    for (const ct_cel_expression *each = h->cel_expressions(version); each; each = each->next) {
        if (!each->is_priced)
            continue;
        count += each->cost >= level;
        once_mended += each->cost > CT_MAX_CEL_RULE ? CT_MAX_CEL_RULE : each->cost;
        total.cost = total.cost + each->cost < total.cost ? UINT64_MAX : total.cost + each->cost;
        if (!total.expression || each->cost > total.expression->cost)
            total.expression = each;
    }
    if (total.expression &&
        (h->is_guarding(run) ? total.cost : once_mended) >= warning_level(h, run, CT_MAX_CEL_TOTAL))
        report(h, run, total);
    if (!count)
        return;
    spending *rules = h->alloc(run, count * sizeof *rules);
    count = 0;
    for (const ct_cel_expression *each = h->cel_expressions(version); each; each = each->next) {
        if (each->is_priced && each->cost >= level) {
            rules[count] = (spending){each, each->cost, CT_MAX_CEL_RULE, false, count};
            count++;
        }
    }
    qsort(rules, count, sizeof *rules, compare_dearest_first);
    for (size_t i = 0; i < count; i++) {
        rules[i].rank = i;
        report(h, run, rules[i]);
    }
}

static const ct_option options[] = {
    {sizeof(ct_option), "warn-at", CT_OPTION_PERCENT, "90%",
     "The share of a budget from which there is a warning"},
    {0},
};

const ct_rule ct_size_cel_cost = {
    .size = sizeof(ct_rule),
    .id = "size/cel-cost",
    .summary = "A CEL rule costs more than the API server allows",
    .help =
        "The API server estimates what each rule could cost at worst, from the largest values that "
        "the schema allows and how many of them there can be. It refuses a CRD in which a rule or "
        "a `messageExpression` is over 10,000,000, or all those of one version are over "
        "100,000,000. Without a bound, a list, map or string is taken to fill a request of 3 MiB.\n\n"
        "The finding gives the server's exact figure, what drives it, and the largest `maxItems`, "
        "`maxProperties` or `maxLength` that fits. A new bound refuses larger values, so choose "
        "one that existing objects keep to.\n\n"
        "A rule counts once for each value that it may run on. If one list or map around it has no bound, the server ignores all their bounds. No bound helps where it knows no size for a value, as for `string(self.n)`; the finding then says what to write instead.\n\n"
        "With an older server in `--kubernetes`, the higher of its estimate and 1.34's counts. Servers before 1.29 are priced as 1.29, and may estimate more. With a newer server, its own estimate counts: 1.37 takes `metadata.name` to be at most 253 characters long and `generateName` 252, and prices `matches(a, b)` as it does `a.matches(b)`. The verdict is that for a new CRD: an update may keep a stored rule that is over its budget.\n\n"
        "From 90% of a budget this is a warning, since a small change, even a required field made "
        "optional, can raise the cost. \n\n"
        "`strip` and `fit` refuse an edit that would put a CRD over a budget.",
    .bad = "hosts:\n"
           "  type: array\n"
           "  items: {type: string}\n"
           "  x-kubernetes-validations:\n"
           "  - rule: self.all(h, h.matches('^[a-z.]+$'))\n",
    .good = "hosts:\n"
            "  type: array\n"
            "  maxItems: 100\n"
            "  items: {type: string, maxLength: 253}\n"
            "  x-kubernetes-validations:\n"
            "  - rule: self.all(h, h.matches('^[a-z.]+$'))\n",
    .severity = CT_ERROR,
    .flags = CT_RULE_GUARD | CT_RULE_IGNORES_DOCS | CT_RULE_MEASURES_CEL | CT_RULE_LIMIT |
             CT_RULE_NO_HINTS,
    .options = options,
    .on_version = on_version,
};
