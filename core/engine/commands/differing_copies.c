#include "engine/commands/differing_copies.h"

#include "crd/fingerprint.h"

static void take_fingerprints(ct_doc *doc, const void *data) {
    (void)data;
    for (size_t i = 0; i < doc->crds.len + doc->generated.len; i++) {
        ct_doc_crd one = i < doc->crds.len ? doc->crds.at[i] : doc->generated.at[i - doc->crds.len];
        /* A claim differs where its composite does. */
        if (!one.crd->fragment && !one.is_claim)
            one.result->fingerprint = ct_fingerprint_of(doc->linter.keep, doc->tree, one.crd);
    }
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

/* Comparing bytes costs a tenth of reading them as YAML. Files with several CRDs are not tried,
 * since each would be compared once for every one of them. */
static bool are_identical_files(const ct_crd_results *copies) {
    bool same = true;
    for (size_t i = 0; same && i < copies->len; i++) {
        const char *path = copies->at[i]->crd.place.file;
        same = ct_file_size(path) == copies->at[i]->cost.source_bytes &&
               (!i || ct_files_equal(copies->at[0]->crd.place.file, path));
    }
    return same;
}

static ct_inputs files_with_copies(ct_arena *arena, const ct_inputs *inputs, ct_crd_results crds) {
    ct_table all = copies_by_name(arena, crds);
    ct_table paths = {0};
    for (size_t i = 0; i < all.entries.len; i++) {
        const ct_crd_results *copies = all.entries.at[i];
        bool may_differ = copies->len > 1 && !are_identical_files(copies);
        for (size_t j = 0; may_differ && j < copies->len; j++)
            *ct_table_put(&paths, arena, ct_str_of(copies->at[j]->crd.place.file)) = copies->at[j];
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

void ct_differing_copies_report(const ct_pass *pass, ct_result *result) {
    if (!result->total.copies)
        return;
    ct_arena *arena = &result->arena;
    ct_inputs inputs = files_with_copies(arena, pass->inputs, result->crds);
    ct_pass again = {.options = pass->options,
                     .inputs = &inputs,
                     .visit = take_fingerprints,
                     .definitions = pass->definitions};
    const ct_policy *policy = &pass->options->settings->policy;
    ct_crd_results crds = ct_pass_run(&again, arena).docs.crds;
    CT_FILTER(crds, i, is_compared(policy, crds.at[i]));
    ct_table all = copies_by_name(arena, crds);
    for (size_t i = 0; i < all.entries.len; i++)
        compare(policy, result, all.entries.at[i]);
}
