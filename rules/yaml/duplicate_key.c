/* yaml/duplicate-key: an entry that a later one with the same key replaces. */
#include "quirks.h"

static const char *describe(const ct_host *h, ct_run *run, const ct_quirk *quirk) {
    return h->format(run, "kubectl drops this `%s`, because the key comes again",
                     ct_quirks_excerpt(h, run, h->key(quirk->node)));
}

static void on_document(const ct_host *h, ct_run *run, const ct_document *document) {
    if (document->crd_count && !document->is_template)
        ct_quirks_report(h, run, document, CT_QUIRK_DUPLICATE_KEY, describe,
                         "merge the two entries, or remove the one that is not meant");
}

const ct_rule ct_yaml_duplicate_key = {
    .size = sizeof(ct_rule),
    .id = "yaml/duplicate-key",
    .summary = "A map has a key twice, and only the last counts",
    .help = "kubectl keeps the last entry with a key and drops the others without a word, so the "
            "fields or constraints in them never reach the server. A merge conflict resolved by "
            "keeping both sides leaves this behind, as does a missing `---`.\n\n"
            "Only documents with a CRD in them are checked. Helm templates are not, because the "
            "branches of an `if` rightly repeat keys. Overriding a key that `<<` brought in is "
            "no duplicate.",
    .bad = "type: object\n"
           "required: [name]\n"
           "required: [port]\n",
    .good = "type: object\n"
            "required: [name, port]\n",
    .severity = CT_WARNING,
    .on_document = on_document,
};
