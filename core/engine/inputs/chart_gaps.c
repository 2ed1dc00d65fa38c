#include "engine/inputs/chart_gaps.h"

#include "base/units.h"
#include "engine/unseen.h"

static const char *const remedies[] = {
    [CT_GAP_UNLOADABLE] = "correct the file; `helm lint` says more",
    [CT_GAP_DEPENDENCY] = "run `helm dependency build` first",
    [CT_GAP_UNBOUNDED] = "add --render, so that Helm renders the chart",
    [CT_GAP_ACTION] = "add --render, so that Helm renders the chart",
    [CT_GAP_COPIES] = "run `helm dependency update`, or keep only one copy in charts/",
    [CT_GAP_UNTRACED] = "use --render in place of --rendered, so that Helm renders the edits too",
};

bool ct_chart_gaps_are_open(const ct_options *options, const ct_input_package *package,
                            unsigned kinds) {
    ct_gaps gaps = package->files->gaps;
    for (size_t i = 0; i < gaps.len; i++)
        if (1U << gaps.at[i].kind & kinds &&
            !ct_settings_accept_unseen(options->settings, gaps.at[i].unseen.place.file, false))
            return true;
    return false;
}

static const char *size_text(ct_arena *arena, const ct_package *size, ct_gap_kind kind) {
    const char *limit = ct_show_number(arena, CT_MAX_HELM);
    if (1U << kind & CT_GAPS_BOUNDED)
        return ct_arena_printf(arena, "it takes between %s and %s bytes, of the %s allowed",
                               ct_show_number(arena, size->least_bytes),
                               ct_show_number(arena, size->most_bytes), limit);
    return ct_arena_printf(arena, "what can be seen takes an estimated %s bytes, of the %s allowed",
                           ct_show_number(arena, size->packed_bytes), limit);
}

void ct_chart_gaps_record(ct_result *result, const ct_input_package *package, unsigned kinds,
                          const char *question) {
    ct_arena *arena = &result->arena;
    ct_gaps gaps = package->files->gaps;
    for (const ct_gap *gap = gaps.at; gap && gap < gaps.at + gaps.len; gap++) {
        if (!(1U << gap->kind & kinds))
            continue;
        ct_finding *finding = NULL;
        if (gap->kind == CT_GAP_UNLOADABLE) {
            finding = ct_unseen_record(result, CT_UNSEEN_SIZE, gap->unseen.place,
                                       "Helm cannot load %s: %s", gap->unseen.place.file,
                                       gap->unseen.what);
        } else {
            finding = ct_unseen_record(result, CT_UNSEEN_SIZE, gap->unseen.place,
                                       "cannot tell %s Helm's release Secret: %s", question,
                                       gap->unseen.what);
            CT_PUSH(arena, finding->details, size_text(arena, &package->before, gap->kind));
        }
        ct_finding_advise(arena, finding, "%s", remedies[gap->kind]);
    }
}

unsigned ct_chart_gaps_that_matter(const ct_package *size) {
    if (size->least_bytes > CT_MAX_HELM)
        return CT_GAPS_UNLOADABLE;
    return CT_GAPS_UNBOUNDED | (size->most_bytes > CT_MAX_HELM ? CT_GAPS_BOUNDED : 0);
}

bool ct_chart_size_is_rough(const ct_package *size) {
    int64_t error =
        CT_MAX(size->packed_bytes - size->least_bytes, size->most_bytes - size->packed_bytes);
    return error > size->packed_bytes / 20 && error > CT_MAX_HELM / 100;
}
