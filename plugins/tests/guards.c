/* Guard rules, each silent until its option `active` is set, and a rule whose edit can upset
 * schema/invalid. */
#include <crdtrim/plugin.h>

static bool is_undocumented(const ct_schema *schema) {
    return schema->depth == 2 && !schema->docs[CT_DESCRIPTION];
}

static void report_each(const ct_host *h, ct_run *run, const ct_schema *schema) {
    if (h->option(run, "active") && is_undocumented(schema))
        h->set_field(h->report(run, schema->node, "a field has no description"), schema);
}

static void count_undocumented(const ct_host *h, ct_run *run, const ct_schema *schema) {
    *(int *)h->state(run, sizeof(int)) += is_undocumented(schema);
}

static void count_documented(const ct_host *h, ct_run *run, const ct_schema *schema) {
    *(int *)h->state(run, sizeof(int)) += schema->docs[CT_DESCRIPTION] != NULL;
}

static void report_count(const ct_host *h, ct_run *run, const ct_crd *crd) {
    int count = *(int *)h->state(run, sizeof(int));
    if (h->option(run, "active") && count)
        h->identify(h->report(run, crd->node, h->format(run, "%d nodes are at fault", count)), "",
                    count);
}

static void remove_keyword(const ct_host *h, ct_run *run, const ct_schema *schema) {
    if (strcmp(h->path(run, schema), h->option_text(run, "field")) == 0)
        h->remove(run, h->get(schema->node, ct_str_of(h->option_text(run, "keyword"))),
                  CT_BEHAVIOUR, 0);
}

static const ct_option guard_options[] = {
    {sizeof(ct_option), "active", CT_OPTION_COUNT, "0", "1 to report"},
    {0},
};

static const ct_option options[] = {
    {sizeof(ct_option), "field", CT_OPTION_TEXT, "none", "The field to edit"},
    {sizeof(ct_option), "keyword", CT_OPTION_TEXT, "type", "The keyword to remove"},
    {0},
};

#define RULE(name, ...)                                                                            \
    (&(const ct_rule){.size = sizeof(ct_rule),                                                     \
                      .id = "guards/" name,                                                        \
                      .summary = "For the tests of guards",                                        \
                      .help = "See the source.",                                                   \
                      __VA_ARGS__})

#define GUARD .flags = CT_RULE_GUARD, .options = guard_options

static const ct_rule *const rules[] = {
    RULE("each-undocumented", GUARD, .on_schema = report_each),
    RULE("undocumented", GUARD, .on_schema = count_undocumented, .on_crd_end = report_count),
    RULE("documented", GUARD, .on_schema = count_documented, .on_crd_end = report_count),
    RULE("remove", .options = options, .on_schema = remove_keyword),
    NULL,
};

const ct_plugin *crdtrim_plugin(void) {
    static const ct_plugin plugin = {sizeof(ct_plugin), CT_ABI_VERSION, "guards", rules};
    return &plugin;
}
