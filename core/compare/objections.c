#include "compare/objections.h"

#include "lint/dispatch.h"
#include "manifest/template.h"

static bool fails(ct_objections all, const char *rule) {
    for (size_t i = 0; i < all.len; i++)
        if (strcmp(all.at[i].rule, rule) == 0)
            return true;
    return false;
}

ct_objections ct_objections_to(ct_linter linter, const ct_tree *tree, const ct_crd *crd) {
    ct_arena *keep = linter.keep;
    linter.keep = linter.scratch;
    linter.is_guarding = true;
    ct_lint_crd(&linter, crd);
    ct_objections all = {0};
    for (size_t i = 0; i < linter.findings.len; i++) {
        const ct_finding *finding = linter.findings.at[i];
        if (fails(all, finding->rule) ||
            ct_template_may_hold_mask(tree, ct_str_of(finding->identity)))
            continue;
        /* The report names the CRD already. */
        const char *text = finding->predicate ? ct_arena_printf(keep, "it %s", finding->predicate)
                                              : ct_arena_strdup(keep, finding->message);
        CT_PUSH(keep, all, (ct_objection){finding->rule, text, finding->place});
    }
    if (crd->legacy && crd->equal_schemas && crd->versions && crd->versions->next)
        CT_PUSH(keep, all,
                (ct_objection){.rule = "a check of v1beta1",
                               .text = "all versions' schemas are equal"});
    return all;
}

const ct_objection *ct_objection_new_in(ct_objections now, ct_objections old) {
    for (size_t i = 0; i < now.len; i++)
        if (!fails(old, now.at[i].rule))
            return &now.at[i];
    return NULL;
}

void ct_compare_objections(ct_arena *arena, ct_objections old, ct_objections now,
                           ct_differences *found) {
    for (size_t i = 0; i < found->len; i++)
        if (ct_difference_is_change(&found->at[i]) && found->at[i].kind != CT_DIFFERENCE_UNKNOWN)
            return;
    const ct_objection *lone = ct_objection_new_in(now, old);
    if (!lone)
        return;
    /* The server stores nothing of a CRD that it refuses, so it does not store the same. */
    CT_FILTER(*found, i, !found->at[i].no_op);
    CT_PUSH(arena, *found,
            (ct_difference){
                .kind = CT_DIFFERENCE_NOW_REFUSED,
                .what = ct_arena_printf(arena, "only NEW fails %s: %s", lone->rule, lone->text),
                .new_place = lone->place});
}
