/* yaml/ignored-text: text that follows the end of a document with no `---` before it. */
#include "quirks.h"

/* The text is not quoted: it may be a Secret. */
static const char *describe(const ct_host *h, ct_run *run, const ct_document *document,
                            const ct_quirk *quirk) {
    (void)document;
    int64_t lines = 1;
    for (size_t i = 0; i + 1 < quirk->written.len; i++)
        lines += quirk->written.ptr[i] == '\n';
    return h->format(run, "kubectl ignores %s from here on: the document has ended",
                     ct_counted(h, run, lines, "line"));
}

static void on_document(const ct_host *h, ct_run *run, const ct_document *document) {
    ct_quirks_report(h, run, document, CT_QUIRK_IGNORED_TEXT, describe,
                     "put a line of `---` before it, correct its indentation, or remove it");
}

const ct_rule ct_yaml_ignored_text = {
    .size = sizeof(ct_rule),
    .id = "yaml/ignored-text",
    .summary = "kubectl silently drops text after the end of a document",
    .help = "kubectl splits a file at lines of `---` and reads one document from each part. What "
            "follows a `...`, a closing brace, or a line indented less than the first is dropped "
            "without an error, so an object there is never installed.\n\n"
            "Every document is checked, because the lost text may be the CRD. crdtrim does not "
            "read that text either: it is neither linted nor stripped.",
    .bad = "kind: Namespace\n"
           "...\n"
           "kind: CustomResourceDefinition\n",
    .good = "kind: Namespace\n"
            "---\n"
            "kind: CustomResourceDefinition\n",
    .severity = CT_WARNING,
    .on_document = on_document,
};
