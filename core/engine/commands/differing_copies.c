#include "engine/commands/differing_copies.h"

#include "crd/fingerprint.h"

#include <pthread.h>

struct ct_seen_names {
    pthread_mutex_t lock;
    ct_arena arena;
    ct_table names;
};

ct_seen_names *ct_seen_names_new(ct_arena *arena) {
    return CT_COPY(arena, (ct_seen_names){.lock = PTHREAD_MUTEX_INITIALIZER});
}

static bool is_first_of_name(ct_seen_names *seen, ct_str name) {
    pthread_mutex_lock(&seen->lock);
    bool is_first = ct_table_add(&seen->names, &seen->arena, name);
    pthread_mutex_unlock(&seen->lock);
    return is_first;
}

void ct_take_fingerprints(ct_doc *doc, ct_seen_names *seen) {
    for (size_t i = 0; i < doc->crds.len + doc->generated.len; i++) {
        ct_doc_crd one = i < doc->crds.len ? doc->crds.at[i] : doc->generated.at[i - doc->crds.len];
        /* What kustomize prints is later placed in another file. */
        if (seen && (is_first_of_name(seen, one.crd->name) || doc->input->roles.built_by))
            continue;
        /* A claim differs where its composite does. */
        if (!one.crd->fragment && !one.is_claim)
            one.result->fingerprint = ct_fingerprint_of(doc->linter.keep, doc->tree, one.crd);
    }
}

static void take_all_fingerprints(ct_doc *doc, const void *data) {
    (void)data;
    ct_take_fingerprints(doc, NULL);
}

/* To the ct_crd_results of each name. */
static ct_table copies_by_name(ct_arena *arena, ct_crd_results crds) {
    ct_table all = {0};
    for (size_t i = 0; i < crds.len; i++) {
        if (!crds.at[i]->name_is_known || crds.at[i]->is_partial)
            continue;
        ct_crd_results *copies =
            CT_ENTRY(&all, arena, ct_str_of(crds.at[i]->crd.name), ct_crd_results);
        CT_PUSH(arena, *copies, crds.at[i]);
    }
    return all;
}

/* To the ct_crd_results of each path. */
static ct_table rows_by_file(ct_arena *arena, ct_crd_results crds) {
    ct_table files = {0};
    for (size_t i = 0; i < crds.len; i++) {
        ct_crd_results *rows =
            CT_ENTRY(&files, arena, ct_str_of(crds.at[i]->crd.place.file), ct_crd_results);
        CT_PUSH(arena, *rows, crds.at[i]);
    }
    return files;
}

static ct_inputs files_lacking_fingerprints(ct_arena *arena, const ct_inputs *inputs,
                                            ct_crd_results crds) {
    ct_table all = copies_by_name(arena, crds);
    ct_table paths = {0};
    for (size_t i = 0; i < all.entries.len; i++) {
        const ct_crd_results *copies = all.entries.at[i];
        for (size_t j = 0; copies->len > 1 && j < copies->len; j++)
            if (!copies->at[j]->fingerprint)
                ct_table_add(&paths, arena, ct_str_of(copies->at[j]->crd.place.file));
    }
    ct_inputs some = *inputs;
    memset(&some.files, 0, sizeof some.files);
    for (size_t i = 0; i < inputs->files.len; i++) {
        const ct_input *input = &inputs->files.at[i];
        if (ct_table_get(&paths, ct_str_of(input->path)))
            CT_PUSH(arena, some.files, *input);
    }
    return some;
}

/* The CRDs in the order of the inputs, of which each that has copies has its fingerprint. */
static ct_crd_results with_fingerprints(const ct_pass *pass, ct_result *result) {
    ct_arena *arena = &result->arena;
    ct_inputs lacking = files_lacking_fingerprints(arena, pass->inputs, result->crds);
    ct_pass again = {.options = pass->options,
                     .inputs = &lacking,
                     .visit = take_all_fingerprints,
                     .definitions = pass->definitions};
    ct_table read_again = rows_by_file(arena, ct_pass_run(&again, arena).docs.crds);
    ct_table read_once = rows_by_file(arena, result->crds);
    ct_crd_results crds = {0};
    for (size_t i = 0; i < pass->inputs->files.len; i++) {
        ct_str path = ct_str_of(pass->inputs->files.at[i].path);
        const ct_crd_results *rows = ct_table_get(&read_again, path);
        rows = rows ? rows : ct_table_get(&read_once, path);
        if (rows)
            CT_APPEND(arena, crds, *rows);
    }
    return crds;
}

/* The first that is no template, since all of it is known. */
static const ct_crd_result *original_among(const ct_crd_results *copies) {
    for (size_t i = 0; i < copies->len; i++)
        if (!copies->at[i]->estimate)
            return copies->at[i];
    return copies->at[0];
}

static ct_finding *report(ct_result *result, const ct_crd_result *original,
                          const ct_crd_result *copy, const char *difference) {
    ct_arena *arena = &result->arena;
    ct_finding *finding =
        ct_result_report(result, CT_ID_DIFFERING_COPIES, CT_NOTE, copy->crd.place,
                         "%s has copies that differ in more than documentation", copy->crd.name);
    finding->crd = copy->crd.name;
    ct_finding_detail(arena, finding, "unlike the one at %s:%u, this copy %s",
                      original->crd.place.file, original->crd.place.line, difference);
    ct_finding_advise(arena, finding,
                      "if one is stale, generate it again; `crdtrim verify` lists all differences");
    return finding;
}

static void compare(const ct_policy *policy, ct_result *result, const ct_crd_results *copies) {
    const ct_crd_result *original = original_among(copies);
    ct_finding *findings[CT_TREATMENTS] = {0};
    for (size_t i = 0; i < copies->len; i++) {
        const ct_crd_result *copy = copies->at[i];
        const char *difference =
            ct_fingerprint_difference(&result->arena, original->fingerprint, copy->fingerprint);
        if (!difference)
            continue;
        ct_finding **finding = &findings[ct_policy_treatment(policy, copy->crd.place.file,
                                                             ct_id_name(CT_ID_DIFFERING_COPIES))];
        if (*finding)
            CT_PUSH(&result->arena, (*finding)->also_in, (ct_occurrence){copy->crd.place, CT_NOTE});
        else
            *finding = report(result, original, copy, difference);
    }
}

/* An ignored copy, such as a test's old release, is no measure for the others either. */
static bool is_compared(const ct_policy *policy, const ct_crd_result *row) {
    return row->fingerprint &&
           !ct_policy_ignores(ct_policy_for(policy, row->crd.place.file),
                              ct_id_name(CT_ID_DIFFERING_COPIES), row->crd.name);
}

void ct_differing_copies_report(const ct_pass *pass, ct_seen_names *seen, ct_result *result) {
    ct_arena_free(&seen->arena);
    if (!result->total.copies)
        return;
    ct_arena *arena = &result->arena;
    const ct_policy *policy = &pass->options->settings->policy;
    ct_crd_results crds = with_fingerprints(pass, result);
    CT_FILTER(crds, i, is_compared(policy, crds.at[i]));
    ct_table all = copies_by_name(arena, crds);
    for (size_t i = 0; i < all.entries.len; i++)
        compare(policy, result, all.entries.at[i]);
}
