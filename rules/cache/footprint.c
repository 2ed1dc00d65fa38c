/* cache/footprint: what a label selector would keep out of an operator's cache.
 *
 * Of an object, only its kind, namespace, name and size are remembered, so that nothing of a
 * Secret's data or annotations can reach a report. */
#include "common.h"
#include "selector.h"

#include <stdlib.h>

enum { MISSED_SHOWN = 10 };

typedef struct record {
    ct_place place;
    int64_t bytes;
    bool selected;
    char text[]; /* the kind, then the name, each with a NUL */
} record;

typedef struct object {
    const record *record;
    const char *kind, *name;
    size_t order;
} object;

static const char *selector_of(const ct_host *h, ct_run *run) {
    return h->option_text(run, "selector");
}

static void remember(const ct_host *h, ct_run *run, const ct_node *node, ct_str api_version,
                     ct_str kind) {
    const ct_node *metadata = h->get(node, CT_STR("metadata"));
    ct_str name = ct_known_string(h, metadata, "name");
    ct_str space = ct_known_string(h, metadata, "namespace");
    const char *selector = selector_of(h, run);
    /* Without a selector, nothing says that an operator's own manifests are meant. */
    if (!name.len || (!*selector && !ct_known_string(h, metadata, "uid").len))
        return;
    const char *slash = memchr(api_version.ptr, '/', api_version.len);
    ct_str group = {api_version.ptr, slash ? (size_t)(slash - api_version.ptr) : 0};
    const char *full_kind =
        h->format(run, "%.*s%s%.*s", CT_FMT(kind), group.len ? "." : "", CT_FMT(group));
    const char *full_name =
        h->format(run, "%.*s%s%.*s", CT_FMT(space), space.len ? "/" : "", CT_FMT(name));
    size_t kind_size = strlen(full_kind) + 1;
    size_t name_size = strlen(full_name) + 1;
    record *r = h->alloc(run, sizeof *r + kind_size + name_size);
    r->place = h->place(run, node);
    r->bytes = h->json_bytes(node);
    r->selected = ct_selector_apply(h, selector, h->get(metadata, CT_STR("labels"))).matches;
    memcpy(r->text, full_kind, kind_size);
    memcpy(r->text + kind_size, full_name, name_size);
    h->remember(run, r, sizeof *r + kind_size + name_size);
}

static void on_document(const ct_host *h, ct_run *run, const ct_document *document) {
    (void)document;
    ct_str api_version, kind;
    const ct_node *node = NULL;
    for (size_t i = 0; (node = h->object_at(run, i, &api_version, &kind)); i++)
        if (kind.len && !ct_str_is(kind, "CustomResourceDefinition"))
            remember(h, run, node, api_version, kind);
}

static int by_identity(const void *a, const void *b) {
    const object *x = a;
    const object *y = b;
    int order = strcmp(x->kind, y->kind);
    order = order ? order : strcmp(x->name, y->name);
    return order ? order : CT_ORDER(x->order, y->order);
}

static int by_falling_size(const void *a, const void *b) {
    int64_t x = ((const object *)a)->record->bytes;
    int64_t y = ((const object *)b)->record->bytes;
    return x == y ? by_identity(a, b) : CT_ORDER(y, x);
}

/* Sorted by kind and name. An object that was saved twice is there once, as in a cache. */
static object *recall_objects(const ct_host *h, ct_run *run, size_t *count) {
    size_t all = 0;
    while (h->recall(run, all, NULL))
        all++;
    object *objects = h->alloc(run, (all + 1) * sizeof *objects);
    for (size_t i = 0; i < all; i++) {
        const record *r = h->recall(run, i, NULL);
        objects[i] = (object){r, r->text, r->text + strlen(r->text) + 1, i};
    }
    qsort(objects, all, sizeof *objects, by_identity);
    *count = 0;
    for (size_t i = 0; i < all; i++)
        if (!*count || strcmp(objects[i].kind, objects[*count - 1].kind) != 0 ||
            strcmp(objects[i].name, objects[*count - 1].name) != 0)
            objects[(*count)++] = objects[i];
    return objects;
}

typedef struct total {
    int64_t objects, bytes;
} total;

static const char *describe(const ct_host *h, ct_run *run, total sum) {
    return h->format(run, "%s bytes in %s", h->number(run, sum.bytes),
                     ct_counted(h, run, sum.objects, "object"));
}

static void list_missed(const ct_host *h, ct_run *run, ct_finding *finding, object *objects,
                        size_t count) {
    qsort(objects, count, sizeof *objects, by_falling_size);
    int64_t missed = 0;
    for (const object *each = objects; each < objects + count; each++)
        if (!each->record->selected && missed++ < MISSED_SHOWN)
            h->detail(finding, "it would miss %s (%s bytes)", each->name,
                      h->number(run, each->record->bytes));
    if (missed > MISSED_SHOWN)
        h->detail(finding, "and %s more", h->number(run, missed - MISSED_SHOWN));
}

static void report_kind(const ct_host *h, ct_run *run, object *objects, size_t count) {
    total all = {0};
    total selected = {0};
    const object *first = objects;
    for (const object *each = objects; each < objects + count; each++) {
        all = (total){all.objects + 1, all.bytes + each->record->bytes};
        if (each->record->selected)
            selected = (total){selected.objects + 1, selected.bytes + each->record->bytes};
        first = each->order < first->order ? each : first;
    }
    const char *selector = selector_of(h, run);
    const char *message =
        h->format(run, "a cache of %s would hold %s", first->kind, describe(h, run, all));
    if (*selector)
        message =
            h->format(run, "%s, or %s with `%s`", message, describe(h, run, selected), selector);
    ct_finding *finding = h->report_set(run, first->record->place, NULL, message);
    list_missed(h, run, finding, objects, count);
    if (!*selector)
        h->advise(finding, "try a selector with `--set cache/footprint.selector=KEY=VALUE`");
    else if (selected.objects < all.objects)
        h->alternative(finding, "the operator's sight of objects without the label",
                       "label those that the operator needs, then give its cache the selector");
    else
        h->advise(finding, "try a narrower selector: this one keeps nothing out");
}

static void report_bad_selector(const ct_host *h, ct_run *run, ct_place place,
                                ct_selection selection) {
    const char *selector = selector_of(h, run);
    const char *rest = selector + selection.offset;
    ct_finding *finding = h->report_set(
        run, place, NULL,
        h->format(run, "`%s` is not a label selector: expected %s %s", selector, selection.expected,
                  *rest ? h->format(run, "at `%s`", rest) : "at its end"));
    h->advise(finding, "write it as for `kubectl get -l`: `app=web,tier in (a,b),!legacy`");
}

static void on_set(const ct_host *h, ct_run *run, const ct_set *set) {
    if (set->partial)
        return;
    size_t count = 0;
    object *objects = recall_objects(h, run, &count);
    ct_selection selection = ct_selector_apply(h, selector_of(h, run), NULL);
    if (selection.expected) {
        ct_place place = set->crds ? set->crds->place : (ct_place){".", 0, 0};
        report_bad_selector(h, run, count ? objects->record->place : place, selection);
        return;
    }
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && strcmp(objects[end].kind, objects[start].kind) == 0)
            end++;
        report_kind(h, run, objects + start, end - start);
    }
}

static const ct_option options[] = {{sizeof(ct_option), "selector", CT_OPTION_TEXT, "",
                                     "A label selector, as for `kubectl get -l`"},
                                    {0}};

const ct_rule ct_cache_footprint = {
    .size = sizeof(ct_rule),
    .id = "cache/footprint",
    .summary = "What a label selector would keep out of an operator's cache",
    .help = "A label selector is the usual way to shrink an operator's cache, and an object that "
            "it misses looks deleted to the operator. Save the objects with `kubectl get "
            "configmaps,secrets -A -o yaml --show-managed-fields`, pass the file to `check`, and "
            "set `selector`. For each kind, the rule gives the bytes with and without the "
            "selector, and names the largest objects that it would miss. With no selector it "
            "gives the totals of the objects that came from a cluster, known by their `uid`.\n\n"
            "Bytes are those of compact JSON. The operator's heap differs: Go's structs add to "
            "small objects, and a Secret's data is a quarter smaller once decoded. Only kinds, "
            "names and sizes are printed, never data or annotations. The rule is silent on one "
            "batch of a larger set.",
    .bad = "# selector: app.kubernetes.io/managed-by=widget-operator\n"
           "kind: ConfigMap\n"
           "metadata:\n"
           "  name: widget-settings\n",
    .good = "kind: ConfigMap\n"
            "metadata:\n"
            "  name: widget-settings\n"
            "  labels:\n"
            "    app.kubernetes.io/managed-by: widget-operator\n",
    .severity = CT_NOTE,
    .flags = CT_RULE_OFF,
    .options = options,
    .on_document = on_document,
    .on_set = on_set,
};
