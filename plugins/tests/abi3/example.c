/* A plugin with one rule. It finds developers' notes in descriptions, and proposes to cut them. */
#include <crdtrim/plugin.h>

/* What the rule has seen of the current CRD. */
typedef struct notes {
    const ct_schema *first;
    int64_t count;
} notes;

/* Where the first line that starts with `marker` begins, or `text.len`. */
static size_t find_note(ct_str text, ct_str marker) {
    for (size_t at = 0; marker.len && at + marker.len <= text.len; at++)
        if ((at == 0 || text.ptr[at - 1] == '\n') &&
            ct_str_equal((ct_str){text.ptr + at, marker.len}, marker))
            return at;
    return text.len;
}

static void on_description(const ct_host *h, ct_run *run, const ct_schema *schema,
                           const ct_node *description) {
    if (h->type(description) != CT_STRING || h->is_dynamic(description))
        return;
    ct_str text = h->text(description);
    size_t end = find_note(text, ct_str_of(h->option_text(run, "marker")));
    if (end == text.len)
        return;

    while (end && text.ptr[end - 1] == '\n')
        end--;
    if (end)
        h->set_text(run, description, (ct_str){text.ptr, end}, CT_DOCS, CT_RANK_UNREAD);
    else
        h->remove(run, description, CT_DOCS, CT_RANK_UNREAD);

    notes *seen = h->state(run, sizeof *seen);
    if (seen->count++ == 0)
        seen->first = schema;
}

/* One finding for the whole CRD. It adopts the edits above, and the host says what they save. */
static void on_crd_end(const ct_host *h, ct_run *run, const ct_crd *crd) {
    const notes *seen = h->state(run, sizeof *seen);
    if (!seen->count)
        return;
    ct_finding *finding =
        h->report(run, seen->first->docs[CT_DESCRIPTION],
                  h->format(run, "%.*s publishes notes meant for developers", CT_FMT(crd->name)));
    h->set_field(finding, seen->first);
    h->detail(finding, "descriptions with a note: %s", h->number(run, seen->count));
    h->fix(finding, "strip --fix example/notes");
}

static const ct_option options[] = {
    {sizeof(ct_option), "marker", CT_OPTION_TEXT, "TODO", "The text that starts a note's line."},
    {0},
};

static const char *const keywords[] = {"description", NULL};

static const ct_rule rule = {
    .size = sizeof(ct_rule),
    .id = "example/notes",
    .summary = "A description ends in a note meant for developers",
    .help = "Generators copy a field's whole comment into its description, and `kubectl explain` "
            "shows it to users. The fix cuts the description at the line where the note starts.",
    .bad = "description: |-\n  The number of replicas.\n  TODO: rename this field.\n",
    .good = "description: The number of replicas.\n",
    .severity = CT_WARNING,
    .options = options,
    .keywords = keywords,
    .on_keyword = on_description,
    .on_crd_end = on_crd_end,
};

const ct_plugin *crdtrim_plugin(void) {
    static const ct_rule *const rules[] = {&rule, NULL};
    static const ct_plugin plugin = {sizeof(ct_plugin), CT_ABI_VERSION, "example", rules};
    return &plugin;
}
