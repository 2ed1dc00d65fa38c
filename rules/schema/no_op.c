/* schema/no-op: entries that the API server stores the same without. */
#include "common.h"

enum { KEYS_NAMED = 6 };

typedef struct tally {
    ct_str key;
    int64_t count;
} tally;

static void add_key(tally *tallies, ct_str key) {
    for (tally *each = tallies; each < tallies + KEYS_NAMED; each++)
        if (!each->count || ct_str_equal(each->key, key)) {
            *each = (tally){key, each->count + 1};
            return;
        }
}

static const char *list_keys(const ct_host *h, ct_run *run, const tally *tallies, int64_t count) {
    const char *list = "";
    for (size_t i = 0; i < KEYS_NAMED && tallies[i].count; i++) {
        list = h->format(run, "%s%s%s `%.*s`", list, i ? ", " : "",
                         h->number(run, tallies[i].count), CT_FMT(tallies[i].key));
        count -= tallies[i].count;
    }
    return count ? h->format(run, "%s and %s more", list, h->number(run, count)) : list;
}

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    const ct_node *first = h->next_no_op(run, NULL);
    tally tallies[KEYS_NAMED] = {0};
    int64_t count = 0;
    int64_t bytes = 0;
    for (const ct_node *entry = first; entry; entry = h->next_no_op(run, entry)) {
        h->remove(run, entry, CT_LOSSLESS, 0);
        add_key(tallies, h->key(entry));
        bytes += ct_entry_bytes(h, entry);
        count++;
    }
    if (!count || bytes < h->option(run, "min-bytes"))
        return;
    ct_finding *finding =
        h->report(run, first,
                  h->format(run, "%.*s has %s %s nothing", CT_FMT(crd->name), h->number(run, count),
                            count == 1 ? "entry that changes" : "entries that change"));
    h->identify(finding, "", count);
    h->detail(finding, "%s", list_keys(h, run, tallies, count));
    h->fix(finding, "strip --fix schema/no-op");
}

static const ct_option options[] = {
    {sizeof(ct_option), "min-bytes", CT_OPTION_BYTES, "512",
     "Report a CRD whose idle entries take at least this much as JSON"},
    {0}};

const ct_rule ct_schema_no_op = {
    .size = sizeof(ct_rule),
    .id = "schema/no-op",
    .summary = "Entries that change nothing on the server",
    .help = "Generators write entries that the API server drops or would fill in itself: `status`, "
            "`creationTimestamp: null`, `nullable: false` "
            "and its kin, an empty `required`, `enum` or `properties`, and `priority: 0`. They "
            "count against the limits of `kubectl apply` and Helm, and removing them loses "
            "nothing.\n\n"
            "What controller-gen writes into every CRD stays under 300 bytes, so the default of "
            "`min-bytes` passes over that. `strip --fix schema/no-op` removes all such entries, "
            "reported or not. `conversion: {strategy: None}` and `preserveUnknownFields: false` "
            "stay, because they matter on an upgrade. So do the default `singular` and `listKind`, "
            "which Crossplane copies into a definition that has no default for them.",
    .bad = "replicas:\n"
           "  type: integer\n"
           "  nullable: false\n"
           "  exclusiveMinimum: false\n"
           "  minimum: 0\n",
    .good = "replicas:\n"
            "  type: integer\n"
            "  minimum: 0\n",
    .severity = CT_NOTE,
    .flags = CT_RULE_EDITS_NO_OPS,
    .options = options,
    .on_crd = on_crd,
};
