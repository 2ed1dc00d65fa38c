#include "lint/dispatch.h"

#include "lint/run.h"

void ct_lint_document(ct_linter *linter, const ct_document *document) {
    for (size_t i = 0; i < linter->rules->len; i++) {
        const ct_loaded_rule *loaded = linter->rules->at[i];
        if (!loaded->rule.on_document)
            continue;
        ct_run run = {
            .linter = linter, .loaded = loaded, .document = document, .subject = document->root};
        loaded->rule.on_document(&ct_host_table, &run, document);
    }
}

void ct_lint_object(ct_linter *linter, const ct_node *object) {
    for (size_t i = 0; i < linter->rules->len; i++) {
        const ct_loaded_rule *loaded = linter->rules->at[i];
        if (!loaded->rule.on_object)
            continue;
        ct_run run = {.linter = linter, .loaded = loaded, .subject = object};
        loaded->rule.on_object(&ct_host_table, &run, object);
    }
}

void ct_lint_set(ct_linter *linter, const ct_set *set) {
    for (size_t i = 0; i < linter->rules->len; i++) {
        const ct_loaded_rule *loaded = linter->rules->at[i];
        if (!loaded->rule.on_set)
            continue;
        ct_run run = {.linter = linter, .loaded = loaded, .set = set};
        for (size_t j = 0; j < linter->records.len; j++)
            if (linter->records.at[j].loaded == loaded)
                CT_PUSH(linter->scratch, run.records, linter->records.at[j]);
        loaded->rule.on_set(&ct_host_table, &run, set);
    }
}

typedef struct subscription {
    ct_run *run;
    ct_str keyword;
} subscription;

/* The runs of one CRD, and those among them that want schema nodes or keywords. */
typedef struct audience {
    CT_VEC(ct_run) all;
    CT_VEC(ct_run *) of_schemas;
    CT_VEC(subscription) of_keywords;
} audience;

static audience gather(ct_linter *linter, const ct_crd *crd, ct_proposals *proposals) {
    ct_arena *arena = linter->scratch;
    audience runs = {.all = {.at = ct_arena_take(arena, linter->rules->len * sizeof(ct_run))}};
    for (size_t i = 0; i < linter->rules->len; i++) {
        const ct_loaded_rule *loaded = linter->rules->at[i];
        ct_run *run = &runs.all.at[runs.all.len++];
        *run = (ct_run){.linter = linter, .loaded = loaded, .crd = crd, .proposals = proposals};
        if (loaded->rule.on_schema)
            CT_PUSH(arena, runs.of_schemas, run);
        const char *const *keyword = loaded->rule.on_keyword ? loaded->rule.keywords : NULL;
        for (; keyword && *keyword; keyword++)
            CT_PUSH(arena, runs.of_keywords, (subscription){run, ct_str_of(*keyword)});
    }
    return runs;
}

static void walk_version(const audience *runs, const ct_version *version) {
    const ct_host *h = &ct_host_table;
    for (size_t i = 0; i < runs->all.len; i++)
        if (runs->all.at[i].loaded->rule.on_version)
            runs->all.at[i].loaded->rule.on_version(h, &runs->all.at[i], version);
    if (!runs->of_schemas.len && !runs->of_keywords.len)
        return;
    CT_EACH_SCHEMA(schema, version) {
        for (size_t i = 0; i < runs->of_schemas.len; i++)
            runs->of_schemas.at[i]->loaded->rule.on_schema(h, runs->of_schemas.at[i], schema);
        for (size_t i = 0; i < runs->of_keywords.len; i++) {
            const subscription *wanted = &runs->of_keywords.at[i];
            const ct_node *value = ct_node_get(schema->node, wanted->keyword);
            if (value)
                wanted->run->loaded->rule.on_keyword(h, wanted->run, schema, value);
        }
    }
}

ct_proposals ct_lint_crd(ct_linter *linter, const ct_crd *crd) {
    const ct_host *h = &ct_host_table;
    ct_proposals proposals = {0};
    audience runs = gather(linter, crd, &proposals);
    for (size_t i = 0; i < runs.all.len; i++)
        if (runs.all.at[i].loaded->rule.on_crd)
            runs.all.at[i].loaded->rule.on_crd(h, &runs.all.at[i], crd);
    CT_EACH_VERSION(version, crd) {
        walk_version(&runs, version);
    }
    const char *name = ct_arena_copy(linter->scratch, crd->name);
    for (size_t i = 0; i < runs.all.len; i++) {
        ct_run *run = &runs.all.at[i];
        if (run->loaded->rule.on_crd_end)
            run->loaded->rule.on_crd_end(h, run, crd);
        if (run->patterns)
            ct_regexp_cache_free(run->patterns);
        if (run->edits.len && !ct_policy_ignores(linter->policy, run->loaded->rule.id, name))
            CT_PUSH(linter->scratch, proposals.by_rule, run->edits);
    }
    return proposals;
}

ct_edits ct_proposals_all(ct_arena *arena, const ct_proposals *proposals) {
    ct_edits all = {0};
    for (size_t i = 0; i < proposals->by_rule.len; i++)
        CT_APPEND(arena, all, proposals->by_rule.at[i]);
    return all;
}
