#include "engine/pass/loosening.h"

#include "base/units.h"
#include "engine/inputs/evidence.h"
#include "engine/unseen.h"

bool ct_loosening_has_evidence(ct_result *result, const ct_usage *usage) {
    return usage->uses.len || usage->blind_spots.len ||
           ct_result_fail(
               result,
               "--used-by shows no object of a custom kind, so everything would count as unused");
}

void ct_loosening_warn_if_whole(ct_doc *doc, ct_doc_crd one, const ct_usage *usage) {
    const ct_crd *crd = one.crd;
    const ct_version *version = crd->versions;
    if (!version || !version->schema)
        return;
    ct_arena *keep = doc->linter.keep;
    const char *obstacle = ct_loosen_root_obstacle(version);
    if (obstacle) {
        ct_linter_report(&doc->linter, CT_ID_KEPT, CT_NOTE, crd, NULL, "%.*s is not loosened: %s",
                         CT_FMT(crd->name), obstacle);
        return;
    }
    ct_used_fields used = ct_used_fields_of(doc->tree->arena, usage, version);
    if (!used.kind_is_computed) {
        one.result->use_is_unseen =
            used.blind && !ct_fields_cover(&doc->pass->options->keep.fields, version->schema);
        return;
    }
    ct_finding *finding = ct_linter_report(
        &doc->linter, CT_ID_KEPT, CT_WARNING, crd, NULL,
        "%.*s is not loosened, since its group or kind depends on a chart's values",
        CT_FMT(crd->name));
    ct_finding_advise(keep, finding, "run crdtrim on what the chart renders");
}

void ct_loosening_withhold(const ct_options *options, ct_result *result, ct_usage *usage,
                           ct_severity severity) {
    const char *in_doubt = ct_evidence_record_for_crds(result, usage, CT_USE_OF_FIELDS);
    ct_unseen_withhold(options, result, CT_UNSEEN_USE, severity,
                       ct_arena_printf(&result->arena, "%s cannot be loosened", in_doubt));
}

static void warn_if_unrelated(ct_result *result, const ct_usage *usage) {
    for (size_t i = 0; i < result->crds.len; i++)
        if (ct_usage_of(usage, ct_str_of(result->crds.at[i]->crd.group),
                        ct_str_of(result->crds.at[i]->crd.kind)))
            return;
    ct_finding *finding = ct_result_report(
        result, CT_ID_UNMATCHED, CT_WARNING, (ct_place){0},
        "--used-by shows no object of any of these CRDs, so all of their fields count as unused");
    ct_finding_advise(&result->arena, finding, "check that it names the right files");
}

static int64_t count_loosened(const ct_result *result) {
    int64_t count = 0;
    for (size_t i = 0; i < result->findings.len; i++)
        count += result->findings.at[i]->id == CT_ID_LOOSENED;
    return count;
}

void ct_loosening_conclude(const ct_options *options, ct_result *result, const ct_usage *usage) {
    if (usage && !result->partial && count_loosened(result))
        warn_if_unrelated(result, usage);
    ct_result_obey(result, &options->settings->policy);
    int64_t count = count_loosened(result);
    if (!count)
        return;
    ct_arena *arena = &result->arena;
    ct_finding *finding = ct_result_report(
        result, CT_ID_LOOSENED, CT_WARNING, (ct_place){0}, "%s now %s less than before",
        ct_show_count(arena, count, "CRD"), count == 1 ? "validates" : "validate");
    ct_finding_detail(
        arena, finding,
        "valid objects are stored and merged as before; inside a loosened field, a wrong or unknown value is now stored too, and so is a null that used to be dropped; that can upset a controller");
    ct_finding_detail(arena, finding, "OLM v1 refuses such a change as an upgrade");
}
