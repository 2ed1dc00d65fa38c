/* A finding is an old one if it reads the same but for numbers, and none of those has grown. So
 * "3 fields lack a type" may become "2 fields lack a type", and not "4". */
#include "rewrite/guard.h"

#include "base/buf.h"
#include "base/table.h"
#include "lint/dispatch.h"

typedef struct signature {
    ct_str text; /* with `#` for each number */
    CT_VEC(double) numbers;
    struct signature *next; /* with the same text */
} signature;

static void add_text(signature *sign, ct_buf *out, ct_arena *arena, const char *text) {
    while (*text) {
        if (!ct_is_digit(*text)) {
            ct_buf_putc(out, *text++);
            continue;
        }
        double number = 0;
        for (; ct_is_digit(*text) || (*text == ',' && ct_is_digit(text[1])); text++)
            number = *text == ',' ? number : number * 10 + (*text - '0');
        CT_PUSH(arena, sign->numbers, number);
        ct_buf_putc(out, '#');
    }
    ct_buf_putc(out, '\n');
}

static signature *signature_of(ct_arena *arena, const ct_finding *finding) {
    signature *sign = CT_NEW(arena, signature);
    ct_buf text = {0};
    ct_buf_printf(&text, "%s\n%s\n", finding->version ? finding->version : "",
                  finding->field ? finding->field : "");
    add_text(sign, &text, arena, finding->message);
    for (size_t i = 0; i < finding->details.len; i++)
        add_text(sign, &text, arena, finding->details.at[i]);
    sign->text = ct_buf_finish(&text, arena);
    return sign;
}

static bool has_grown(const signature *old, const signature *now) {
    for (size_t i = 0; i < now->numbers.len; i++)
        if (i == old->numbers.len || now->numbers.at[i] > old->numbers.at[i])
            return true;
    return false;
}

/* Each old finding excuses one new one. Gives whether there was one left for `now`. */
static bool use_up_old(ct_table *olds, ct_arena *arena, const signature *now) {
    signature **link = (signature **)ct_table_put(olds, arena, now->text);
    while (*link && has_grown(*link, now))
        link = &(*link)->next;
    if (!*link)
        return false;
    *link = (*link)->next;
    return true;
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
    for (size_t i = old.len; i-- > 0;) {
        signature *sign = signature_of(arena, old.at[i]);
        void **slot = ct_table_put(&olds, arena, sign->text);
        sign->next = *slot;
        *slot = sign;
    }
    for (size_t i = 0; i < now.len; i++)
        if (!use_up_old(&olds, arena, signature_of(arena, now.at[i])))
            return now.at[i];
    return NULL;
}

const char *ct_guards_check(const ct_loaded_rules *guards, ct_arena *arena, const ct_crd *crd,
                            const ct_plan *plan) {
    if (!plan->edits.len)
        return NULL;
    /* Whether schemas are equal bears on validity, and documentation alone can change it. */
    bool only_docs = !plan->changes_schemas && plan->after->equal_schemas == crd->equal_schemas;
    for (size_t i = 0; i < guards->len; i++) {
        if (only_docs && guards->at[i]->rule.flags & CT_RULE_IGNORES_DOCS)
            continue;
        const ct_finding *found = new_finding(guards->at[i], arena, crd, plan->after);
        if (found)
            return ct_arena_printf(arena, "the result would not pass %s: %s%s%s", found->rule,
                                   found->message, found->details.len ? ": " : "",
                                   found->details.len ? found->details.at[0] : "");
    }
    return NULL;
}
