#include "config/custom.h"

#include "base/pattern.h"
#include "base/suggest.h"
#include "lint/run.h"
#include "manifest/emit.h"
#include "schema/keyword.h"

enum { SHOWN = 4 };

typedef struct custom {
    const char *keywords[2];
    const char *message;
    const ct_pattern *pattern;
    ct_fields fields;
} custom;

typedef struct matches {
    const ct_schema *schemas[SHOWN];
    const ct_node *first;
    int64_t count;
} matches;

static ct_finding *report(const ct_host *h, ct_run *run, const ct_schema *schema,
                          const ct_node *value) {
    const custom *rule = run->loaded->data;
    ct_finding *finding = h->report(
        run, value, h->format(run, "%.*s: %s", CT_FMT(schema->version->crd->name), rule->message));
    h->set_field(finding, schema);
    return finding;
}

static void on_keyword(const ct_host *h, ct_run *run, const ct_schema *schema,
                       const ct_node *value) {
    const custom *rule = run->loaded->data;
    if (run->linter->fatal || (rule->fields.len && !ct_fields_cover(&rule->fields, schema)))
        return;
    ct_match match = ct_json_match(rule->pattern, value);
    if (match == CT_MATCH_GAVE_UP)
        ct_linter_abort(
            run->linter, value,
            h->format(run, "%s: %s", run->loaded->rule.id, ct_pattern_complaint(rule->pattern)));
    if (match != CT_MATCH)
        return;
    if (h->is_guarding(run)) {
        h->set_version(report(h, run, schema, value), schema->version);
        return;
    }
    matches *found = h->state(run, sizeof *found);
    found->first = found->first ? found->first : value;
    if (found->count < SHOWN)
        found->schemas[found->count] = schema;
    found->count++;
}

static void on_crd_end(const ct_host *h, ct_run *run, const ct_crd *crd) {
    (void)crd;
    const custom *rule = run->loaded->data;
    const matches *found = h->state(run, sizeof *found);
    if (!found->count)
        return;
    ct_finding *finding = report(h, run, found->schemas[0], found->first);
    for (int64_t i = 0; i < found->count && i < SHOWN; i++) {
        const ct_schema *schema = found->schemas[i];
        h->detail(finding, "in the %s of %s (%.*s)", rule->keywords[0],
                  schema->depth ? h->path(run, schema) : "the root", CT_FMT(schema->version->name));
    }
    if (found->count > SHOWN)
        h->detail(finding, "and in %s more", h->number(run, found->count - SHOWN));
}

const ct_fields *ct_custom_fields(const ct_loaded_rule *loaded) {
    return loaded->data ? &((const custom *)loaded->data)->fields : NULL;
}

/* A mistyped keyword would make a rule that never fires. Extensions (`x-`) are too many to know. */
static void check_keyword(ct_conf_file *file, struct fy_node *node, const char *keyword) {
    const char *const *known = ct_keyword_names + 1;
    if (ct_word_index(keyword, known) < 0 && !ct_str_starts(ct_str_of(keyword), "x-"))
        ct_conf_fail(file, node,
                     ct_arena_printf(file->arena, "unknown keyword `%s`%s", keyword,
                                     ct_suggestion_among(file->arena, keyword, known)));
}

enum { ID, KEYWORD, MATCHES, MESSAGE, SEVERITY, FIELD, KEYS };

void ct_custom_read(ct_conf_file *file, ct_registry *registry, struct fy_node *node) {
    static const char *const keys[] = {"id",       "keyword", "matches", "message",
                                       "severity", "field",   NULL};
    ct_arena *arena = file->arena;
    struct fy_node *values[KEYS] = {0};
    ct_conf_pairs pairs = ct_conf_map(file, node, keys);
    for (size_t i = 0; i < pairs.len; i++)
        values[ct_word_index(pairs.at[i].name, keys)] = pairs.at[i].value;
    const char *texts[FIELD];
    for (int key = 0; key < FIELD; key++) {
        texts[key] = ct_conf_text(file, values[key]);
        if (key <= MATCHES && !*texts[key])
            ct_conf_fail(file, node, ct_arena_printf(arena, "a custom rule needs `%s`", keys[key]));
    }
    check_keyword(file, values[KEYWORD], texts[KEYWORD]);
    custom *data = CT_NEW(arena, custom);
    data->keywords[0] = texts[KEYWORD];
    const char *help = ct_arena_printf(arena, "a %s matches `%s`", texts[KEYWORD], texts[MATCHES]);
    data->message = *texts[MESSAGE] ? texts[MESSAGE] : help;
    const char *error = NULL;
    data->pattern = ct_pattern_compile(arena, texts[MATCHES], &error);
    ct_conf_fail(file, values[MATCHES], error);
    ct_conf_pairs fields = ct_conf_list(file, values[FIELD]);
    for (size_t i = 0; i < fields.len; i++)
        ct_conf_fail(file, fields.at[i].value,
                     ct_fields_add(&data->fields, arena, ct_conf_text(file, fields.at[i].value)));
    ct_rule rule = {.size = sizeof rule,
                    .id = strchr(texts[ID], '/') ? texts[ID]
                                                 : ct_arena_printf(arena, "custom/%s", texts[ID]),
                    .summary = data->message,
                    .help = ct_arena_printf(arena, "A rule from the configuration: %s.", help),
                    .severity = CT_WARNING,
                    .keywords = data->keywords,
                    .on_keyword = on_keyword,
                    .on_crd_end = on_crd_end};
    if (*texts[SEVERITY])
        ct_conf_fail(file, values[SEVERITY],
                     ct_severity_parse(arena, texts[SEVERITY], &rule.severity));
    if (!file->error)
        ct_conf_fail(file, values[ID], ct_registry_add(registry, &rule, file->place.file, data));
}
