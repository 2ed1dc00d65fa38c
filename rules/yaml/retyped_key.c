/* yaml/retyped-key: a key that YAML 1.1 takes for a boolean or a number, and spells anew. */
#include "quirks.h"

static const char *describe(const ct_host *h, ct_run *run, const ct_document *document,
                            const ct_quirk *quirk) {
    (void)document;
    return h->format(run, "kubectl reads the key `%s` as \"%s\"",
                     ct_quirks_excerpt(h, run, quirk->written),
                     ct_quirks_excerpt(h, run, h->key(quirk->node)));
}

static void on_document(const ct_host *h, ct_run *run, const ct_document *document) {
    if (!document->crd_count)
        return;
    ct_finding *f = ct_quirks_report(h, run, document, CT_QUIRK_RETYPED_KEY, describe, NULL);
    if (f)
        h->alternative(f, "any value that is stored under the name as kubectl reads it",
                       "put the key in quotes");
}

const ct_rule ct_yaml_retyped_key = {
    .size = sizeof(ct_rule),
    .id = "yaml/retyped-key",
    .summary = "kubectl reads a key as another word",
    .help = "kubectl reads YAML 1.1, where `y`, `n`, `on`, `off`, `yes` and `no` are booleans and "
            "`017` is the number 15. That goes for keys too: a field written `y` is installed as "
            "\"true\", and a client that sends \"y\" has it pruned without an error.\n\n"
            "Only documents with a CRD in them are checked, since other YAML files may be meant "
            "for a reader of YAML 1.2.",
    .bad = "properties:\n"
           "  x: {type: number}\n"
           "  y: {type: number}\n",
    .good = "properties:\n"
            "  x: {type: number}\n"
            "  \"y\": {type: number}\n",
    .severity = CT_WARNING,
    .on_document = on_document,
};
