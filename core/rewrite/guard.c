#include "rewrite/guard.h"

#include "base/table.h"
#include "lint/dispatch.h"
#include "rewrite/price.h"

/* Each old finding about the same matter excuses one new one, unless that is worse. `same` may be
 * NULL. */
static bool use_up_old(ct_findings *same, const ct_finding *now) {
    for (size_t i = 0; same && i < same->len; i++) {
        if (same->at[i]->magnitude >= now->magnitude) {
            same->at[i] = same->at[--same->len];
            return true;
        }
    }
    return false;
}

static ct_findings findings_of(ct_loaded_rule *guard, ct_arena *arena, const ct_crd *crd) {
    ct_loaded_rules one = {&guard, 1, 1};
    ct_linter linter = {.rules = &one, .is_guarding = true, .scratch = arena, .keep = arena};
    ct_lint_crd(&linter, crd);
    return linter.findings;
}

static const ct_finding *new_finding(ct_loaded_rule *guard, ct_arena *arena, const ct_crd *before,
                                     const ct_crd *after) {
    ct_findings now = findings_of(guard, arena, after);
    if (!now.len)
        return NULL;
    ct_findings old = findings_of(guard, arena, before);
    ct_table olds = {0};
    for (size_t i = 0; i < old.len; i++) {
        ct_findings *same = CT_ENTRY(&olds, arena, ct_finding_key(arena, old.at[i]), ct_findings);
        CT_PUSH(arena, *same, old.at[i]);
    }
    for (size_t i = 0; i < now.len; i++)
        if (!use_up_old(ct_table_get(&olds, ct_finding_key(arena, now.at[i])), now.at[i]))
            return now.at[i];
    return NULL;
}

const char *ct_guards_check(const ct_loaded_rules *guards, ct_tree *tree, const ct_crd *crd,
                            const ct_plan *plan) {
    ct_arena *arena = tree->arena;
    if (!plan->edits.len)
        return NULL;
    /* Whether schemas are equal bears on validity, and documentation alone can change it. */
    bool only_docs = !plan->changes_schemas && plan->equal_schemas == crd->equal_schemas;
    const ct_crd *after = NULL;
    for (size_t i = 0; i < guards->len; i++) {
        if (only_docs && guards->at[i]->rule.flags & CT_RULE_IGNORES_DOCS)
            continue;
        after = after ? after : ct_plan_after(plan, tree, crd);
        const ct_finding *found = new_finding(guards->at[i], arena, crd, after);
        if (found)
            return ct_arena_printf(arena, "the result would not pass %s: %s%s%s", found->rule,
                                   found->message, found->details.len ? ": " : "",
                                   found->details.len ? found->details.at[0] : "");
    }
    return NULL;
}

bool ct_guards_may_judge_docs(const ct_loaded_rules *guards, const ct_crd *crd) {
    for (size_t i = 0; i < guards->len; i++)
        if (!(guards->at[i]->rule.flags & CT_RULE_IGNORES_DOCS))
            return true;
    return crd->document->is_template || ct_crd_schemas_may_be_equal(crd);
}
