#include "engine/commands/differing_copies.h"

#include "crd/fingerprint.h"

static bool is_comparable(const ct_crd_result *row) {
    return row->name_is_known && !row->is_partial;
}

static void take_fingerprint(ct_doc *doc, ct_doc_crd one) {
    /* A claim differs where its composite does. */
    if (!one.crd->fragment && !one.is_claim)
        one.result->fingerprint = ct_fingerprint_of(doc->linter.keep, doc->tree, one.crd);
}

static void take_fingerprints(ct_doc *doc, const void *data) {
    (void)data;
    for (size_t i = 0; i < doc->crds.len; i++)
        take_fingerprint(doc, doc->crds.at[i]);
    for (size_t i = 0; i < doc->generated.len; i++)
        take_fingerprint(doc, doc->generated.at[i]);
}

typedef struct groups {
    ct_table by_name;
    CT_VEC(ct_crd_results *) list;
} groups;

static void add_to_groups(groups *all, ct_arena *arena, ct_crd_result *row) {
    void **slot = ct_table_put(&all->by_name, arena, ct_str_of(row->crd.name));
    if (!*slot) {
        *slot = CT_NEW(arena, ct_crd_results);
        CT_PUSH(arena, all->list, *slot);
    }
    ct_crd_results *copies = *slot;
    CT_PUSH(arena, *copies, row);
}

/* Comparing bytes costs a tenth of reading them as YAML. Files with several CRDs are not tried,
 * since each would be compared once for every one of them. */
static bool are_identical_files(const ct_crd_results *copies) {
    ct_buf first = {0};
    bool same = true;
    for (size_t i = 0; same && i < copies->len; i++) {
        const char *path = copies->at[i]->crd.place.file;
        struct stat info;
        ct_buf other = {0};
        same = strcmp(path, "-") != 0 && stat(path, &info) == 0 && S_ISREG(info.st_mode) &&
               info.st_size == copies->at[i]->cost.source_bytes &&
               !ct_file_read(path, i ? &other : &first) &&
               (!i || ct_str_equal(ct_buf_str(&first), ct_buf_str(&other)));
        ct_buf_free(&other);
    }
    ct_buf_free(&first);
    return same;
}

static ct_inputs files_with_copies(ct_arena *arena, const ct_inputs *inputs, ct_crd_results crds) {
    groups all = {0};
    for (size_t i = 0; i < crds.len; i++)
        if (is_comparable(crds.at[i]))
            add_to_groups(&all, arena, crds.at[i]);
    ct_table paths = {0};
    for (size_t i = 0; i < all.list.len; i++) {
        const ct_crd_results *copies = all.list.at[i];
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
    CT_PUSH(arena, finding->details,
            ct_arena_printf(arena, "unlike the one at %s:%u, this copy %s",
                            original->crd.place.file, original->crd.place.line, difference));
    ct_finding_advise(arena, finding,
                      "if one is stale, generate it again; `crdtrim verify` lists all differences");
    return finding;
}

static void compare(ct_result *result, const ct_crd_results *copies) {
    const ct_crd_result *original = original_among(copies);
    ct_finding *finding = NULL;
    for (size_t i = 0; i < copies->len; i++) {
        const ct_crd_result *copy = copies->at[i];
        const char *difference =
            ct_fingerprint_difference(&result->arena, original->fingerprint, copy->fingerprint);
        if (!difference)
            continue;
        if (finding)
            CT_PUSH(&result->arena, finding->also_in, (ct_occurrence){copy->crd.place, CT_NOTE});
        else
            finding = report(result, original, copy, difference);
    }
}

static bool is_ignored(const ct_policy *policy, const ct_summary *crd) {
    return ct_policy_ignores(ct_policy_for(policy, crd->place.file),
                             ct_id_name(CT_ID_DIFFERING_COPIES), crd->name);
}

/* An ignored copy, such as a test's old release, is no measure for the others either. */
static void add_fingerprinted(groups *all, ct_arena *arena, const ct_policy *policy,
                              ct_crd_results crds) {
    for (size_t i = 0; i < crds.len; i++)
        if (crds.at[i]->fingerprint && is_comparable(crds.at[i]) &&
            !is_ignored(policy, &crds.at[i]->crd))
            add_to_groups(all, arena, crds.at[i]);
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
    groups all = {0};
    const ct_policy *policy = &pass->options->settings->policy;
    if (inputs.files.len)
        add_fingerprinted(&all, arena, policy, ct_pass_run(&again, arena).docs.crds);
    for (size_t i = 0; i < all.list.len; i++)
        compare(result, all.list.at[i]);
}
