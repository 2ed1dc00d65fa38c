#include "engine/commands/diff_rendered.h"

#include "compare/values.h"
#include "crd/signs.h"
#include "engine/inputs/render_output.h"

static void place_in_sources(ct_result *result) {
    for (size_t i = 0; i < result->changes.len; i++)
        result->changes.at[i]->place = ct_place_in_sources(result, result->changes.at[i]->place);
    for (size_t i = 0; i < result->findings.len; i++)
        result->findings.at[i]->place = ct_place_in_sources(result, result->findings.at[i]->place);
    for (size_t i = 0; i < result->crds.len; i++)
        result->crds.at[i]->crd.place = ct_place_in_sources(result, result->crds.at[i]->crd.place);
}

static bool has_name_of(const char *path, const ct_input *template) {
    return strcmp(ct_path_name(path), ct_path_name(template->path)) == 0;
}

static bool has_printed_crd(const ct_result *result, const ct_input *template) {
    for (size_t i = 0; i < result->crds.len; i++)
        if (has_name_of(result->crds.at[i]->crd.place.file, template))
            return true;
    return false;
}

/* `helm template` answers these as for a first install into an empty cluster. */
static bool asks_cluster(ct_str action) {
    return ct_str_has(action, ".Release.Is") || ct_str_has(action, ".Release.Revision") ||
           ct_str_has(action, "lookup ") || ct_str_has(action, ".APIVersions");
}

static bool had_action(ct_arena *arena, const ct_inputs *old, const ct_input *template,
                       ct_str action) {
    for (size_t i = 0; i < old->files.len; i++) {
        ct_str text = has_name_of(old->files.at[i].path, template)
                          ? ct_input_text(arena, &old->files.at[i])
                          : CT_STR("");
        if (ct_str_find(text, action))
            return true;
    }
    return false;
}

static void report_new_question(ct_result *result, ct_arena *scratch, const ct_inputs *old,
                                const ct_input *template, ct_str text) {
    ct_texts actions = ct_actions_in(scratch, text);
    for (size_t i = 0; i < actions.len; i++) {
        ct_str action = actions.at[i];
        if (!asks_cluster(action) || had_action(scratch, old, template, action))
            continue;
        ct_result_add_change(
            result,
            (ct_change){
                .class_ = CT_CHANGE_RISKY,
                .kind = CT_KIND_TEMPLATE,
                .place = ct_place_in(template->path, text, (size_t)(action.ptr - text.ptr)),
                .what = ct_arena_printf(
                    &result->arena,
                    "a template with CRDs has the new action `%s`, which may come out otherwise in an upgrade",
                    ct_excerpt(scratch, action, CT_STR("")))});
        return;
    }
}

void ct_diff_rendered_finish(ct_result *result, const ct_inputs *old, const ct_inputs *now) {
    place_in_sources(result);
    ct_arena scratch = {0};
    for (size_t i = 0; i < now->files.len; i++, ct_arena_reset(&scratch)) {
        const ct_input *input = &now->files.at[i];
        if (!input->roles.is_template || !input->roles.packages.len ||
            ct_path_name(input->path)[0] == '_')
            continue;
        ct_str text = ct_input_text(&scratch, input);
        if (has_printed_crd(result, input))
            report_new_question(result, &scratch, old, input, text);
        /* Many charts print their CRDs only if a value says so. */
        else if (ct_crd_shows_in(text))
            ct_finding_advise(
                &result->arena,
                ct_result_report(result, CT_ID_OPAQUE, CT_WARNING, (ct_place){.file = input->path},
                                 "with these values Helm prints no CRD from this template"),
                "switch it on with --values, or compare without --render");
    }
    ct_arena_free(&scratch);
}
