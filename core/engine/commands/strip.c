/* `strip`: makes the edits that the options name. */
#include "engine/commands/commands.h"

#include "engine/commands/dry_run.h"
#include "engine/inputs/evidence.h"
#include "engine/inputs/own_use.h"
#include "engine/inputs/saved.h"
#include "engine/pass/indexed_patch.h"
#include "engine/pass/loosening.h"
#include "engine/unseen.h"
#include "loosen/stub.h"
#include "rewrite/reshape.h"

typedef struct stripping {
    const ct_strip_options *options;
    ct_usage usage;
    ct_saved saved;
} stripping;

static void note_unstubbed(ct_doc *doc, const ct_crd *crd) {
    static const char *const reasons[] = {
        [CT_STUB_IS_STORAGE] = "it is the storage version",
        [CT_STUB_EQUAL_SCHEMAS] =
            "etcd stores its equal schemas once, so a stub would make it bigger",
        [CT_STUB_WORTHWHILE] = NULL};
    CT_EACH_VERSION(version, crd) {
        const char *reason = reasons[ct_stub_verdict_of(doc->tree->arena, version)];
        if (!version->served && version->schema && crd->legacy)
            reason = ct_loosen_root_obstacle(version);
        if (reason)
            ct_linter_report(&doc->linter, CT_ID_KEPT, CT_NOTE, crd, version->node,
                             "%.*s keeps the schema of its unserved version %.*s: %s",
                             CT_FMT(crd->name), CT_FMT(version->name), reason);
    }
}

static void note_unloosened(ct_doc *doc, const ct_schema *field) {
    const ct_version *version = field->version;
    ct_linter_report(
        &doc->linter, CT_ID_KEPT, CT_NOTE, version->crd, field->node,
        "%.*s: `%s` of %.*s is not loosened, since each part that could be holds something that is kept",
        CT_FMT(version->crd->name), ct_schema_field_name(doc->tree->arena, field),
        CT_FMT(version->name));
}

static void propose_unused(ct_doc *doc, const ct_usage *usage, const ct_version *version,
                           ct_edits *edits) {
    ct_protected protect = {&doc->pass->options->keep.fields, usage};
    ct_loosenable loosenable = ct_loosenable_find(doc->tree, version, protect);
    ct_loosenable_propose(&loosenable, version->schema, "--loosen-unused", edits);
}

static ct_edits edits_for(ct_doc *doc, const stripping *s, const ct_crd *crd) {
    const ct_strip_options *options = s->options;
    ct_arena *arena = doc->tree->arena;
    ct_edits edits = ct_doc_rule_edits(doc, ct_linter_beside(&doc->linter, &options->fixes), crd);
    if (options->stub_unserved)
        ct_propose_stubs(arena, crd, &edits);
    CT_EACH_VERSION(version, crd) {
        ct_propose_drop(arena, version, &options->drop_versions, &edits);
        ct_propose_collapses(arena, version, &options->collapses, &edits);
        const ct_schema *kept = ct_propose_loosenings(doc->tree, version, &options->loosenings,
                                                      &doc->pass->options->keep.fields, &edits);
        if (kept)
            note_unloosened(doc, kept);
        if (options->loosen_unused && version->schema)
            propose_unused(doc, &s->usage, version, &edits);
    }
    if (options->docs)
        ct_docs_propose(arena, crd, &options->docs_request, &edits);
    return edits;
}

/* The safeguards will refuse that. */
static bool drops_version_in_doubt(const stripping *s, const ct_request *request) {
    if (!ct_usage_find_blind(&s->usage, ct_use_question_about(request->crd, CT_USE_OF_VERSIONS)))
        return false;
    for (size_t i = 0; i < request->edits.len; i++)
        if (ct_crd_version_at(request->crd, request->edits.at[i].node))
            return true;
    return false;
}

static ct_patch_risk patch_risk_of(const ct_strip_options *strip) {
    bool reshapes = strip->drop_versions.len || strip->drop_unused_versions ||
                    strip->collapses.len || strip->stub_unserved;
    for (size_t i = 0; i < strip->fixes.len; i++)
        reshapes |= (strip->fixes.at[i]->rule.flags & CT_RULE_EDITS_VERSIONS) != 0;
    if (reshapes)
        return CT_VERSIONS_MAY_GO;
    return strip->loosenings.len || strip->loosen_unused || strip->fixes.len ? CT_SCHEMAS_MAY_SHRINK
                                                                             : CT_NO_PATCH_RISK;
}

static void strip_document(ct_doc *doc, const void *data) {
    const stripping *s = data;
    ct_request *requests = ct_doc_requests(doc);
    for (size_t i = 0; i < doc->crds.len && ct_doc_protect(doc, requests[i].crd); i++) {
        bool is_in_doubt = false;
        requests[i].kind = CT_REQUEST_EDIT;
        requests[i].edits = edits_for(doc, s, requests[i].crd);
        if (s->options->drop_unused_versions)
            is_in_doubt = ct_propose_unused_versions(
                doc->tree->arena, requests[i].crd,
                (ct_protected){&doc->pass->options->keep.fields, &s->usage}, &requests[i].edits);
        for (size_t j = 0; s->options->fixes.len && j < requests[i].edits.len; j++)
            doc->crds.at[i].result->after.loss |=
                ct_loss_of_edit(requests[i].crd, &requests[i].edits.at[j]);
        if (s->options->loosen_unused)
            ct_loosening_warn_if_whole(doc, doc->crds.at[i], &s->usage);
        doc->crds.at[i].result->use_is_unseen |=
            is_in_doubt || drops_version_in_doubt(s, &requests[i]);
    }
    const ct_checked_plan *checked = ct_doc_rewrite(doc, requests, s->options->minify);
    for (size_t i = 0; checked && s->options->stub_unserved && i < doc->crds.len; i++)
        if (!ct_checked_plan_at(checked, i)->refusal)
            note_unstubbed(doc, requests[i].crd);
}

bool ct_run_strip(const ct_options *options, ct_result *result) {
    const ct_strip_options *strip = &options->strip;
    stripping s = {.options = strip, .usage.wants_fields = strip->loosen_unused};
    s.saved.usage = &s.usage;
    ct_inputs inputs;
    if (!ct_evidence_read(options, result, &options->used_by, &s.usage, &s.saved.history) ||
        ((strip->loosen_unused || strip->drop_unused_versions) &&
         !ct_loosening_has_evidence(result, &s.usage)) ||
        !ct_saved_read(options, result, &s.saved) ||
        !ct_main_pass_open(options, result, (ct_input_needs){.rewrites = true}, &inputs))
        return false;
    if (strip->drop_versions.len || strip->drop_unused_versions || strip->fixes.len)
        ct_saved_read_inputs(result, &inputs, &s.saved.history);
    if (strip->drop_unused_versions)
        ct_own_use_read(options, result, &inputs, &s.usage);
    ct_patches patches = ct_patches_read(&result->arena, &inputs, patch_risk_of(strip));
    ct_pass pass = {.options = options,
                    .inputs = &inputs,
                    .visit = strip_document,
                    .data = &s,
                    .output = &options->output,
                    .only_edits_docs = patch_risk_of(strip) == CT_NO_PATCH_RISK,
                    .judges_templates = strip->fixes.len > 0,
                    .history = &s.saved.history,
                    .usage = &s.usage,
                    .patches = &patches};
    ct_pass_result done = ct_main_pass_run(&pass, result, NULL);
    ct_dry_run_report(options, &done, result);
    ct_patches_report(&patches, &done, result);
    ct_loosening_conclude(options, result, strip->loosen_unused ? &s.usage : NULL);
    if (strip->loosen_unused)
        ct_loosening_withhold(options, result, &s.usage, CT_ERROR);
    else
        ct_unseen_withhold(
            options, result, CT_UNSEEN_USE, CT_ERROR,
            ct_arena_printf(&result->arena, "no version of %s can be dropped",
                            ct_evidence_record_for_crds(result, &s.usage, CT_USE_OF_VERSIONS)));
    ct_result_warn_unmatched(result, "keep", &options->keep.fields);
    ct_result_warn_unmatched(result, "--only", &strip->docs_request.only);
    ct_result_warn_unmatched(result, "--loosen", &strip->loosenings);
    ct_result_warn_unmatched(result, "--collapse", &strip->collapses);
    ct_result_warn_unmatched(result, "--drop-version", &strip->drop_versions);
    return true;
}
