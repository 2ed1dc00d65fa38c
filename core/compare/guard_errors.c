#include "compare/guard_errors.h"

#include "lint/dispatch.h"
#include "manifest/template.h"

static bool fails(ct_guard_errors all, const char *rule) {
    for (size_t i = 0; i < all.len; i++)
        if (strcmp(all.at[i].rule, rule) == 0)
            return true;
    return false;
}

ct_guard_errors ct_guard_errors_of(ct_linter linter, const ct_tree *tree, const ct_crd *crd) {
    ct_arena *keep = linter.keep;
    linter.keep = linter.scratch;
    linter.is_guarding = true;
    ct_lint_crd(&linter, crd);
    ct_guard_errors all = {0};
    for (size_t i = 0; i < linter.findings.len; i++) {
        const ct_finding *finding = linter.findings.at[i];
        if (fails(all, finding->rule) ||
            ct_template_may_hold_mask(tree, ct_str_of(finding->identity)))
            continue;
        /* The report names the CRD already. */
        const char *text = finding->predicate ? ct_arena_printf(keep, "it %s", finding->predicate)
                                              : ct_arena_strdup(keep, finding->message);
        CT_PUSH(keep, all, (ct_guard_error){finding->rule, text, finding->place});
    }
    if (crd->legacy && crd->equal_schemas && crd->versions && crd->versions->next)
        CT_PUSH(keep, all,
                (ct_guard_error){.rule = "a check of v1beta1",
                                 .text = "all versions' schemas are equal"});
    return all;
}

const ct_guard_error *ct_guard_error_new_in(ct_guard_errors now, ct_guard_errors old) {
    for (size_t i = 0; i < now.len; i++)
        if (!fails(old, now.at[i].rule))
            return &now.at[i];
    return NULL;
}

void ct_compare_guard_errors(ct_arena *arena, ct_guard_errors old, ct_guard_errors now,
                             ct_differences *found) {
    for (size_t i = 0; i < found->len; i++)
        if (ct_difference_is_change(&found->at[i]) && found->at[i].kind != CT_DIFFERENCE_UNKNOWN)
            return;
    const ct_guard_error *lone = ct_guard_error_new_in(now, old);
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
