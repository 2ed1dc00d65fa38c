#include "engine/commands/diff_item.h"

#include "compare/live.h"
#include "diff/conversion_changes.h"
#include "engine/commands/new_limits.h"
#include "manifest/template.h"
#include "rewrite/marks.h"

static ct_delivery delivery_of(const ct_input *input) {
    if (input->roles.is_rendered || (input->roles.in_chart && input->roles.is_template))
        return CT_FROM_TEMPLATES;
    return input->roles.in_chart ? CT_FROM_CRDS : CT_OUTSIDE_CHARTS;
}

static bool may_be_kept(const ct_tree *tree, const ct_crd *crd) {
    const ct_node *annotations = CT_GET(CT_GET(crd->node, "metadata"), "annotations");
    return annotations &&
           (CT_GET(annotations, "helm.sh/resource-policy") || CT_GET(annotations, "helm.sh/hook") ||
            (tree->actions.len && crd->spec &&
             ct_template_has_action(tree, annotations->entry,
                                    crd->spec->entry > annotations->entry ? crd->spec->entry
                                                                          : tree->source.len)));
}

static void remove_no_ops(ct_arena *arena, const ct_node *node, ct_edits *edits) {
    const ct_node *entry = NULL;
    CT_EACH(entry, node) {
        if (entry->flags & CT_NODE_NO_OP)
            CT_PUSH(arena, *edits, (ct_edit){.node = entry});
        else
            remove_no_ops(arena, entry, edits);
    }
}

/* A saved CRD without its status, and without what the server has put into its metadata. */
static const ct_crd *as_applied(ct_tree *tree, ct_doc_crd one) {
    ct_edits edits = {0};
    ct_live_mark(tree->arena, one.crd->node);
    remove_no_ops(tree->arena, CT_GET(one.crd->node, "metadata"), &edits);
    if (CT_GET(one.crd->node, "status"))
        CT_PUSH(tree->arena, edits, (ct_edit){.node = CT_GET(one.crd->node, "status")});
    ct_crd *crd =
        ct_crd_build(tree->arena, ct_edits_intended(tree, edits, one.crd->node), one.crd->legacy);
    crd->document = one.crd->document;
    ct_crd_compile(crd, tree, NULL);
    ct_cost *cost = &one.result->cost;
    int64_t source_bytes = cost->source_bytes;
    *cost = ct_cost_of(tree->arena, crd);
    cost->source_bytes = source_bytes;
    crd->cost = cost;
    return crd;
}

void ct_diff_item_complete(ct_doc *doc, ct_doc_crd one, ct_item *item) {
    item->crd.delivery = delivery_of(doc->input);
    item->crd.may_be_kept = may_be_kept(doc->tree, one.crd);
    item->crd.is_live = !one.result->defined_by && ct_crd_is_live(one.crd->node);
    item->crd.conversion = ct_item_conversion_of(&doc->linter, one.crd);
    item->crd.limits =
        ct_new_limits_of_crd(doc, item->crd.is_live ? as_applied(doc->tree, one) : one.crd);
    for (const char *const *stored = one.crd->saved_stored_versions; stored && *stored; stored++)
        if (!ct_crd_version_named(one.crd, ct_str_of(*stored)))
            CT_PUSH(doc->linter.keep, item->crd.lacks_stored, *stored);
}
