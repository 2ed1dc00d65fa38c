/* yaml/duplicate-key: an entry that a later one with the same key replaces. */
#include "quirks.h"

/* How the key of `entry` is written, if kubectl reads it as another word; otherwise NULL. */
static const ct_str *spelling_of(const ct_document *document, const ct_node *entry) {
    for (const ct_quirk *other = document->quirks; other; other = other->next)
        if (other->kind == CT_QUIRK_RETYPED_KEY && other->node == entry)
            return &other->written;
    return NULL;
}

/* Whether the two keys may look different, as `y` and `yes` do. The entry that wins is not known
 * here, so any key from this one on that was retyped to the same word counts. */
static bool may_look_different(const ct_host *h, const ct_document *document,
                               const ct_quirk *quirk) {
    for (const ct_quirk *other = document->quirks; other; other = other->next)
        if (other->kind == CT_QUIRK_RETYPED_KEY && other->offset >= quirk->offset &&
            ct_str_equal(h->key(other->node), h->key(quirk->node)))
            return true;
    return false;
}

static const char *describe(const ct_host *h, ct_run *run, const ct_document *document,
                            const ct_quirk *quirk) {
    const char *key = ct_quirks_excerpt(h, run, h->key(quirk->node));
    if (!may_look_different(h, document, quirk))
        return h->format(run, "kubectl drops this `%s`, because the key comes again", key);
    const ct_str *spelling = spelling_of(document, quirk->node);
    return h->format(run, "kubectl drops this `%s`, because it reads it and a later key as \"%s\"",
                     spelling ? ct_quirks_excerpt(h, run, *spelling) : key, key);
}

static void on_document(const ct_host *h, ct_run *run, const ct_document *document) {
    const ct_quirk *first = ct_quirks_first(document, CT_QUIRK_DUPLICATE_KEY);
    if (!first || !document->crd_count || document->is_template)
        return;
    bool looks_different = may_look_different(h, document, first);
    ct_finding *finding = ct_quirks_report(
        h, run, document, CT_QUIRK_DUPLICATE_KEY, describe,
        looks_different ? "put both keys in quotes, or remove the entry that is not meant"
                        : "merge the two entries, or remove the one that is not meant");
    if (!looks_different)
        h->detail(finding, "`kustomize build` and `kubectl apply -k` refuse the whole file");
}

const ct_rule ct_yaml_duplicate_key = {
    .size = sizeof(ct_rule),
    .id = "yaml/duplicate-key",
    .summary = "A map has a key twice, and only the last counts",
    .help =
        "kubectl keeps the last entry with a key and drops the others without a word, so the "
        "fields or constraints in them never reach the server. A merge conflict resolved by "
        "keeping both sides leaves this behind, as does a missing `---`. Keys that look "
        "different can be the same too: kubectl reads both `y` and `yes` as \"true\". kustomize refuses a file that has the same key twice.\n\n"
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
