#include "engine/rule_trial.h"

#include "engine/doc.h"

typedef struct trial {
    ct_loaded_rules rules;
    atomic_uint *loss;
} trial;

static void collect_losses(ct_doc *doc, const void *data) {
    const trial *t = data;
    for (size_t i = 0; i < doc->crds.len && ct_doc_protect(doc, doc->crds.at[i].crd); i++) {
        const ct_crd *crd = doc->crds.at[i].crd;
        ct_edits edits = ct_doc_rule_edits(doc, &t->rules, crd, true);
        for (size_t j = 0; j < edits.len; j++)
            *t->loss |= ct_loss_of_edit(crd, &edits.at[j]);
    }
}

static ct_losses try_fixes(const ct_options *options, const ct_remedy *remedy) {
    atomic_uint loss = 0;
    trial t = {.loss = &loss};
    ct_result scratch = {.command = CT_STRIP};
    for (size_t i = 0; i < remedy->offer.fixes.len; i++)
        if (ct_registry_select(&options->settings->registry, &scratch.arena,
                               remedy->offer.fixes.at[i], &t.rules))
            loss = CT_LOSS_UNKNOWN;
    ct_options of_strip = {
        .command = CT_STRIP, .settings = options->settings, .threads = 1, .keep = options->keep};
    ct_inputs inputs = ct_inputs_find(&of_strip, &scratch, remedy->untried.at, remedy->untried.len);
    ct_pass pass = {.options = &of_strip,
                    .inputs = &inputs,
                    .visit = collect_losses,
                    .data = &t,
                    .arena = &scratch.arena};
    ct_pass_run(&pass);
    if (scratch.problems.len || pass.results.problems.len)
        loss |= CT_LOSS_UNKNOWN;
    ct_result_free(&scratch);
    return loss;
}

void ct_rule_trial_run(const ct_options *options, ct_findings findings) {
    ct_arena arena = {0};
    ct_table tried = {0}; /* a file of many CRDs has the same command in many findings */
    for (size_t i = 0; i < findings.len; i++) {
        for (size_t j = 0; j < findings.at[i]->remedies.len; j++) {
            ct_remedy *remedy = &findings.at[i]->remedies.at[j];
            if (!remedy->untried.len)
                continue;
            void **slot = ct_table_put(&tried, &arena, ct_str_of(remedy->text));
            if (!*slot) {
                ct_losses *loss = *slot = CT_NEW(&arena, ct_losses);
                *loss = try_fixes(options, remedy);
            }
            remedy->loss = (remedy->loss & ~(ct_losses)CT_LOSS_UNKNOWN) | *(const ct_losses *)*slot;
            remedy->untried.len = 0;
        }
    }
    ct_arena_free(&arena);
}
