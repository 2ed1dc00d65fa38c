#include "engine/pass/selection.h"

#include "base/units.h"
#include "usage/blind_spots.h"

static bool has_dynamic_identity(const ct_crd *crd) {
    const ct_node *metadata = CT_GET(crd->node, "metadata");
    const ct_node *names = CT_GET(crd->spec, "names");
    const ct_node *parts[] = {metadata,  CT_GET(metadata, "name"),
                              crd->spec, CT_GET(crd->spec, "group"),
                              names,     CT_GET(names, "kind")};
    for (size_t i = 0; i < CT_LENGTH(parts); i++)
        if (ct_node_is_dynamic(parts[i]))
            return true;
    return false;
}

ct_keep_reason ct_reason_to_keep(const ct_doc *doc, const ct_usage *usage, ct_doc_crd one) {
    const ct_crd *crd = one.crd;
    ct_arena *keep = doc->linter.keep;
    const ct_place *used_at = ct_usage_place(usage, crd->group, crd->kind);
    if (used_at)
        return (ct_keep_reason){"used", .place = *used_at};
    ct_object_count count = ct_metrics_count(&usage->metrics, crd->name);
    if (count.objects > 0)
        return (ct_keep_reason){
            ct_arena_printf(keep, "has %s", ct_show_count(keep, count.objects, "object")),
            .place = count.place};
    const ct_mention *activation = ct_usage_activation(usage, crd->name);
    if (activation)
        return (ct_keep_reason){ct_arena_printf(keep, "activated by %s", activation->text),
                                .place = activation->place};
    const char *pattern = ct_patterns_find(doc->pass->options->select.patterns, &one.result->crd);
    if (pattern)
        return (ct_keep_reason){.text = ct_arena_printf(keep, "matches %s", pattern)};
    if (ct_is_provider_config(crd->kind))
        return (ct_keep_reason){.text = "configures the provider"};
    if (has_dynamic_identity(crd))
        return (ct_keep_reason){.text = "its name depends on the chart's values"};
    if (count.objects == CT_COUNT_UNKNOWN)
        return (ct_keep_reason){"its count of objects is unknown", count.place, true};
    const ct_blind_spot *blind =
        ct_usage_find_blind(usage, ct_use_question_about(crd, CT_USE_OF_KINDS));
    one.result->use_is_unseen = blind != NULL;
    return blind ? (ct_keep_reason){"may be used", .place = blind->place} : (ct_keep_reason){0};
}
