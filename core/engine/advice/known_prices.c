#include "engine/advice/known_prices.h"

#include <pthread.h>
#include <stdlib.h>

struct ct_known_prices {
    pthread_mutex_t lock;
    ct_arena arena;
    ct_table by_key;
};

ct_known_prices *ct_known_prices_new(void) {
    ct_known_prices *known = ct_heap_zeroed(1, sizeof *known);
    pthread_mutex_init(&known->lock, NULL);
    return known;
}

void ct_known_prices_free(ct_known_prices *known) {
    pthread_mutex_destroy(&known->lock);
    ct_arena_free(&known->arena);
    free(known);
}

static uint64_t with_edits(uint64_t hash, ct_edits edits) {
    for (const ct_edit *edit = edits.at; edit < edits.at + edits.len; edit++) {
        uint64_t facts[] = {
            edit->node->entry, edit->node->end,         edit->kind,
            edit->class_,      (uintptr_t)edit->origin, ct_node_hash(edit->replacement)};
        hash = ct_hash_mix(hash, ct_str_hash(CT_BYTES(facts)));
    }
    return ct_hash_mix(hash, edits.len);
}

uint64_t ct_known_prices_key(const ct_doc *doc, const ct_crd *crd, const ct_proposals *proposals) {
    const ct_document *view = &doc->view;
    uint64_t facts[] = {ct_str_hash(doc->tree->source),
                        doc->chunk->syntax,
                        ct_chunk_opens_yaml(doc->chunk),
                        doc->chunk->separator_has_action,
                        doc->trial_rewrites,
                        (uintptr_t)doc->input->settings,
                        view->in_chart,
                        view->is_patch,
                        crd->node->entry,
                        crd->webhook,
                        crd->condition};
    uint64_t hash = ct_str_hash(CT_BYTES(facts));
    /* Which findings there are also depends on what `ignore` says of the file. */
    for (size_t i = 0; i < proposals->by_finding.len; i++) {
        const ct_finding_edits *own = &proposals->by_finding.at[i];
        hash = with_edits(ct_hash_mix(hash, (uintptr_t)own->finding->rule), own->edits);
        for (size_t j = 0; j < own->finding->remedies.len; j++) {
            const ct_offer *offer = &own->finding->remedies.at[j].offer;
            uint64_t asked[] = {offer->has_goal, offer->limit, (uint64_t)offer->headroom,
                                offer->asked.arguments.len};
            hash = ct_hash_mix(hash, ct_str_hash(CT_BYTES(asked)));
        }
    }
    for (size_t i = 0; i < proposals->by_rule.len; i++)
        hash = with_edits(hash, proposals->by_rule.at[i]);
    return hash;
}

const ct_outcomes *ct_known_prices_get(ct_known_prices *known, uint64_t key) {
    pthread_mutex_lock(&known->lock);
    const ct_outcomes *outcomes = ct_table_get(&known->by_key, CT_BYTES(key));
    pthread_mutex_unlock(&known->lock);
    return outcomes;
}

void ct_known_prices_put(ct_known_prices *known, uint64_t key, ct_outcomes outcomes) {
    pthread_mutex_lock(&known->lock);
    ct_outcomes *kept = CT_ENTRY(&known->by_key, &known->arena, CT_BYTES(key), ct_outcomes);
    /* Another thread may have been quicker. */
    for (size_t i = kept->len; i < outcomes.len; i++) {
        CT_PUSH(&known->arena, *kept, outcomes.at[i]);
        kept->at[i].price.refusal = ct_arena_strdup(&known->arena, outcomes.at[i].price.refusal);
    }
    pthread_mutex_unlock(&known->lock);
}
