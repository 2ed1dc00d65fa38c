#include "engine/objects/strays.h"

#include "base/suggest.h"
#include "engine/objects/submit.h"
#include "manifest/template.h"
#include "usage/usage.h"

/* A name that is this near to a known one is taken for a slip. */
enum { MOST_SLIPS = 2 };

/* A known group that is spelled nearly as the object's, and has its kind. Real groups of one
 * provider are that near to each other, so this is only ever a hint. */
static const char *group_meant(const ct_subject *s) {
    ct_suggestion suggestion = {.typed = ct_arena_copy(s->scratch, s->group)};
    const ct_catalog_crds *all = &s->validation->catalog.all;
    for (size_t i = 0; i < all->len; i++)
        if (ct_str_is(s->object->kind, all->at[i]->kind))
            ct_suggestion_offer(&suggestion, all->at[i]->group);
    return suggestion.distance <= MOST_SLIPS ? suggestion.best : NULL;
}

static ct_object_fate count_stray(const ct_subject *s) {
    ct_tally *tally = s->validation->tally;
    const char *meant = s->group.len ? group_meant(s) : NULL;
    if (meant) {
        ct_subject_report(
            s, CT_ID_UNCHECKED, ct_subject_offset(s, "apiVersion"), meant,
            ct_arena_printf(s->scratch,
                            " was not judged: no CRD has its API group; did you mean `%s`?",
                            meant));
        return CT_OBJECT_UNCHECKED;
    }
    const char *name = s->group.len ? ct_subject_quote(s, s->group) : "core";
    pthread_mutex_lock(&tally->lock);
    ct_stray_group *group =
        CT_ENTRY(&tally->strays, &tally->arena, ct_str_of(name), ct_stray_group);
    group->name = group->count++ ? group->name : ct_arena_strdup(&tally->arena, name);
    pthread_mutex_unlock(&tally->lock);
    return CT_OBJECT_WITHOUT_CRD;
}

/* A repository may hold only some CRDs of a group. So unless the user has said where the CRDs are,
 * a kind is wrong only if it is nearly a known one. */
static ct_object_fate judge_unknown_kind(const ct_subject *s) {
    const ct_catalog *catalog = &s->validation->catalog;
    const ct_catalog_crds *group = ct_table_get(&catalog->groups, s->group);
    if (!group || s->doc->view.is_template)
        return count_stray(s);
    ct_suggestion suggestion = {.typed = ct_arena_copy(s->scratch, s->object->kind)};
    for (size_t i = 0; i < group->len; i++)
        ct_suggestion_offer(&suggestion, group->at[i]->kind);
    bool is_slip = suggestion.best && suggestion.distance <= MOST_SLIPS;
    if (catalog->unread.len || (!is_slip && !s->doc->pass->options->validate.crds.len))
        return count_stray(s);
    const char *problem =
        ct_arena_printf(s->scratch, " has a kind that no CRD of %s defines%s", group->at[0]->group,
                        ct_suggestion_hint(&suggestion, s->scratch, ""));
    ct_finding *finding = ct_subject_report(
        s, CT_ID_UNKNOWN_KIND, ct_subject_offset(s, "kind"),
        ct_subject_quote(s, ct_kind_key(s->scratch, s->group, s->object->kind)), problem);
    if (!is_slip)
        ct_finding_advise(s->doc->linter.keep, finding,
                          "correct the kind, or add its CRD with --crds");
    return CT_OBJECT_INVALID;
}

/* Without a group, a kind may be any program's. A name in `metadata` shows a manifest. */
static bool lacks_api_version(const ct_subject *s) {
    const ct_catalog_crds *all = &s->validation->catalog.all;
    if (s->group.len || ct_str_is(s->version, "v1") || s->doc->view.is_template ||
        !ct_subject_meta(s, "name").len)
        return false;
    for (size_t i = 0; i < all->len; i++) {
        const ct_catalog_crd *crd = all->at[i];
        if (!ct_str_is(s->object->kind, crd->kind))
            continue;
        const char *version = "v1";
        for (size_t k = 0; k < crd->versions.len; k++)
            version = crd->versions.at[k].is_served ? crd->versions.at[k].name : version;
        return ct_subject_report(
            s, CT_ID_UNKNOWN_KIND, ct_subject_offset(s, s->version.len ? "apiVersion" : "kind"),
            "apiVersion",
            ct_arena_printf(s->scratch,
                            " needs an `apiVersion` with a group and a version, such as `%s/%s`",
                            crd->group, version));
    }
    return false;
}

/* Whether a kind of ours has an API group that is not written out. */
static bool has_computed_group(const ct_subject *s) {
    ct_str api = s->object->api_version;
    return (ct_has_placeholder(s->group.len ? s->group : api) ||
            (!ct_is_custom_group(s->group) &&
             ct_template_computes(s->doc->tree, CT_GET(s->object->node, "apiVersion")))) &&
           ct_catalog_has_kind(&s->validation->catalog, s->object->kind);
}

void ct_judge_stray_object(const ct_subject *s) {
    if (has_computed_group(s))
        ct_subject_count(s, ct_subject_pass_over(s, "its `apiVersion` is not written out",
                                                 ct_template_advice(s->doc)));
    else if (ct_str_starts(s->object->api_version, "ENC["))
        ct_subject_count(s,
                         ct_subject_pass_over(s, "SOPS has encrypted its kind",
                                              "pipe `sops -d` to crdtrim, with `-` as the PATH"));
    else if (lacks_api_version(s))
        ct_subject_count(s, CT_OBJECT_INVALID);
    else if (s->object->api_version.len &&
             !ct_str_among(s->group, CT_WORDS("apiextensions.k8s.io", "kustomize.config.k8s.io")))
        ct_subject_count(s, judge_unknown_kind(s));
}

/* However much it holds, it counts as one object. `advice` may be NULL. */
static void report_document(const ct_subject *s, const ct_node *at, const char *why,
                            const char *advice) {
    ct_linter *linter = &s->doc->linter;
    ct_finding *finding = ct_linter_report(linter, CT_ID_UNCHECKED, CT_WARNING, NULL, at,
                                           "this document was not judged: %s", why);
    finding->mistake = why;
    if (advice)
        ct_finding_advise(linter->keep, finding, "%s", advice);
    ct_subject_count(s, CT_OBJECT_UNCHECKED);
}

static void pass_over_document(const ct_subject *s, const ct_node *at, const char *why,
                               const char *advice) {
    if (ct_catalog_shows_in(&s->validation->catalog, s->doc->tree->source))
        report_document(s, at, why, advice);
}

static bool is_of_known_group(const ct_subject *s, const ct_node *node) {
    return ct_table_get(&s->validation->catalog.groups,
                        ct_api_group(ct_node_string(CT_GET(node, "apiVersion")), NULL));
}

/* Whether the document before this one is an object of a known group, or a list that ends in one.
 */
static bool follows_object(const ct_subject *s) {
    ct_str text = s->doc->chunk->previous;
    if (!text.len || !ct_catalog_shows_in(&s->validation->catalog, text))
        return false;
    const ct_tree *tree = ct_tree_read(s->scratch, text, CT_SYNTAX_YAML);
    ct_objects objects = ct_objects_find(s->scratch, tree->error ? NULL : tree->root);
    return objects.list.len && is_of_known_group(s, objects.list.at[objects.list.len - 1].node);
}

/* A `kind` in the tail of a spec makes that look like an object. */
static bool may_be_tail(const ct_subject *s, const ct_node *root) {
    if (s->doc->objects.stray)
        return !s->doc->input->named;
    return CT_GET(root, "kind") && !CT_GET(root, "apiVersion") && !CT_GET(root, "metadata");
}

void ct_judge_stray_document(ct_subject s) {
    const ct_objects *objects = &s.doc->objects;
    const ct_node *stray = objects->stray;
    if (s.doc->tree->error)
        pass_over_document(&s, NULL, "it is a template", ct_template_advice(s.doc));
    if (s.doc->view.is_template)
        return;
    const ct_node *root = s.doc->tree->root;
    if (ct_second_object(root))
        pass_over_document(&s, ct_second_object(root),
                           "it has two objects, of which kubectl reads only the second",
                           "put `---` between them");
    const ct_node *wrong = is_of_known_group(&s, stray) ? stray : root;
    if (stray && is_of_known_group(&s, wrong)) {
        ct_str kind = ct_node_string(CT_GET(wrong, "kind"));
        s.object = &(ct_object){wrong, ct_node_string(CT_GET(wrong, "apiVersion")), kind};
        ct_subject_report(&s, CT_ID_UNKNOWN_KIND, stray->start, "kind",
                          kind.len ? " has `items`, so kubectl takes it for a list, and rejects it"
                                   : " has no `kind`");
        ct_subject_count(&s, CT_OBJECT_INVALID);
    } else if (stray && ct_objects_meant_as_manifest(stray)) {
        /* In a file that the user has named, it is bad input. */
        if (!s.doc->input->named)
            pass_over_document(&s, stray, objects->complaint, NULL);
    } else if (stray && ct_str_starts(ct_str_trim(s.doc->tree->source), "//")) {
        pass_over_document(&s, stray, "it starts with `//`, and JSON has no comments", NULL);
    } else if (may_be_tail(&s, root) && follows_object(&s)) {
        report_document(&s, root, "it is no object, and may be the rest of the one before it",
                        "if so, remove the `---` between them; kubectl rejects the file as it is");
    }
}
