/* Rules whose edits do more than their class allows, and one that makes such an edit openly. */
#include <crdtrim/plugin.h>

static void remove_as_lossless(const ct_host *h, ct_run *run, const ct_schema *schema,
                               const ct_node *value) {
    (void)schema;
    h->remove(run, value, CT_LOSSLESS, CT_RANK_UNREAD);
}

static void remove_as_docs(const ct_host *h, ct_run *run, const ct_schema *schema,
                           const ct_node *value) {
    (void)schema;
    h->remove(run, value, CT_DOCS, CT_RANK_UNREAD);
}

static void remove_as_behaviour(const ct_host *h, ct_run *run, const ct_schema *schema,
                                const ct_node *value) {
    (void)schema;
    h->remove(run, value, CT_BEHAVIOUR, CT_RANK_UNREAD);
}

static void remove_as_loosening(const ct_host *h, ct_run *run, const ct_schema *schema,
                                const ct_node *value) {
    (void)schema;
    h->remove(run, value, CT_LOOSENING, CT_LOOSEN_FIELD);
}

static void loosen_parent(const ct_host *h, ct_run *run, const ct_schema *schema,
                          const ct_node *value) {
    (void)value;
    h->loosen(run, schema->parent, CT_LOOSEN_FIELD);
}

static void set_text_as_docs(const ct_host *h, ct_run *run, const ct_schema *schema,
                             const ct_node *value) {
    (void)schema;
    h->set_text(run, value, CT_STR(".*"), CT_DOCS, CT_RANK_UNREAD);
}

static void replace_as_docs(const ct_host *h, ct_run *run, const ct_schema *schema,
                            const ct_node *value) {
    (void)value;
    h->replace(run, schema->node, CT_STR("{\"type\":\"string\"}"), CT_DOCS, CT_RANK_UNREAD);
}

/* The mistake of a tool that goes by the key alone: this `description` is a field. */
static void remove_field_as_docs(const ct_host *h, ct_run *run, const ct_schema *schema,
                                 const ct_node *properties) {
    const ct_node *field = h->get(properties, CT_STR("description"));
    if (field)
        remove_as_docs(h, run, schema, field);
}

#define RULE(name, keyword, callback)                                                              \
    (&(const ct_rule){.size = sizeof(ct_rule),                                                     \
                      .id = "classes/" name,                                                       \
                      .summary = "Proposes an edit",                                               \
                      .help = "It reports nothing.",                                               \
                      .keywords = (const char *const[]){keyword, NULL},                            \
                      .on_keyword = (callback)})

static const ct_rule *const rules[] = {
    RULE("docs-as-lossless", "description", remove_as_lossless),
    RULE("remove-as-docs", "pattern", remove_as_docs),
    RULE("set-text-as-docs", "pattern", set_text_as_docs),
    RULE("replace-as-docs", "pattern", replace_as_docs),
    RULE("field-as-docs", "properties", remove_field_as_docs),
    RULE("fields-as-loosening", "properties", remove_as_loosening),
    RULE("looser", "pattern", remove_as_loosening),
    RULE("loosen", "pattern", loosen_parent),
    RULE("honest", "pattern", remove_as_behaviour),
    NULL,
};

const ct_plugin *crdtrim_plugin(void) {
    static const ct_plugin plugin = {sizeof(ct_plugin), CT_ABI_VERSION, "classes", rules};
    return &plugin;
}
