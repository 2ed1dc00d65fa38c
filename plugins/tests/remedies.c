/* Rules whose findings adopt an edit of documentation, whatever their commands would do. It builds
 * against the first ABI too. */
#include <crdtrim/plugin.h>

static void offer(const ct_host *h, ct_run *run, const ct_crd *crd) {
    if (!ct_str_is(crd->plural, "widgets"))
        return;
    for (const ct_schema *schema = crd->versions->schema; schema; schema = schema->next)
        if (schema->docs[CT_DESCRIPTION])
            h->remove(run, schema->docs[CT_DESCRIPTION], CT_DOCS, CT_RANK_FIELD);
    ct_finding *finding = h->report(run, NULL, "it has descriptions");
    h->fix(finding, "%s", h->option_text(run, "words"));
    h->advise(finding, "think again");
}

/* In any other CRD, and without a finding. */
static void remove_pattern(const ct_host *h, ct_run *run, const ct_schema *schema,
                           const ct_node *value) {
    if (!ct_str_is(schema->version->crd->plural, "widgets"))
        h->remove(run, value, CT_BEHAVIOUR, 0);
}

static const char *const patterns[] = {"pattern", NULL};

static const ct_option options[] = {
    {sizeof(ct_option), "words", CT_OPTION_TEXT, "strip --fix remedies/offer", "The command"},
    {0},
};

static const ct_rule *const rules[] = {
    &(const ct_rule){.size = sizeof(ct_rule),
                     .id = "remedies/offer",
                     .options = options,
                     .keywords = patterns,
                     .on_crd = offer,
                     .on_keyword = remove_pattern},
#if CT_ABI_VERSION >= 4
    &(const ct_rule){.size = sizeof(ct_rule),
                     .id = "promises/docs",
                     .flags = CT_RULE_OFF | CT_RULE_EDITS_DOCS,
                     .keywords = patterns,
                     .on_keyword = remove_pattern},
#endif
    NULL,
};

const ct_plugin *crdtrim_plugin(void) {
    static const ct_plugin plugin = {sizeof(ct_plugin), CT_ABI_VERSION, "remedies", rules};
    return &plugin;
}
