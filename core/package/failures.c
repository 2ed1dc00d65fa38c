#include "package/failures.h"

#include "crd/signs.h"
#include "files/file.h"
#include "manifest/read.h"
#include "manifest/template_literals.h"
#include "manifest/template_syntax.h"
#include "package/guess.h"

static bool has_crd_template(const ct_chart *chart) {
    for (size_t i = 0; i < chart->run_order.len; i++) {
        ct_chart_template template = chart->run_order.at[i];
        if (template.scope->enabled && ct_crd_shows_in(template.member->bytes))
            return true;
    }
    return false;
}

static const ct_doubt *unparsed_helper(ct_arena *arena, const ct_chart *chart) {
    for (size_t i = 0; i < chart->run_order.len; i++) {
        const ct_member *member = chart->run_order.at[i].member;
        if (!chart->run_order.at[i].scope->enabled || ct_path_name(member->name)[0] != '_' ||
            ct_crd_shows_in(member->bytes))
            continue;
        ct_str text = ct_chart_bytes(member, NULL);
        ct_template_fault fault = ct_template_parse(arena, text);
        if (fault.why)
            return CT_COPY(arena, (ct_doubt){member, ct_str_slice(text, 0, fault.offset),
                                             ct_fault_unquoted(fault), 0});
    }
    return NULL;
}

static const char joined[] =
    "it prints two objects as one document, and Helm keeps only the last; look for a missing `---`, or a `-}}` before one";

static bool loses_object(const ct_tree *tree) {
    ct_str kept = ct_node_text(CT_GET(CT_GET(tree->root, "metadata"), "name"));
    for (const ct_quirk *quirk = tree->quirks; quirk; quirk = quirk->next) {
        const ct_node *lost = CT_GET(quirk->node, "name");
        if (quirk->kind == CT_QUIRK_DUPLICATE_KEY && quirk->node->parent == tree->root && lost &&
            ct_str_is(quirk->written, "metadata") && !ct_str_equal(ct_node_text(lost), kept))
            return true;
    }
    return false;
}

static bool trims_separator(ct_str text) {
    for (const char *at; (at = ct_str_find(text, CT_STR("-}}")));) {
        text = ct_str_trim(ct_str_between(at + strlen("-}}"), text.ptr + text.len));
        if (ct_str_starts(text, "---"))
            return true;
    }
    return false;
}

/* Why Helm would refuse or drop an object of a text that it has printed, or NULL. */
static const char *fault_in_printed(ct_str text) {
    const char *why = NULL;
    ct_arena scratch = {0};
    for (; text.len && !why; ct_arena_reset(&scratch)) {
        ct_str document = ct_rendering_cut(&text);
        if (!ct_crd_kind_shows_in(document))
            continue;
        const ct_tree *tree =
            ct_tree_read(&scratch, ct_str_copy(&scratch, document), CT_SYNTAX_PRINTED);
        if (tree->error)
            why =
                "what it prints is not YAML; look for a wrong indent, or a `-}}` that joins two lines";
        else if (CT_GET(tree->root, "kind") && !CT_GET(tree->root, "apiVersion"))
            why = "what it prints has no `apiVersion`; look for a `-}}` that joins two lines";
        else if (loses_object(tree))
            why = joined;
    }
    ct_arena_free(&scratch);
    return why;
}

static const ct_doubt *failed_action(ct_arena *arena, const ct_chart *chart) {
    ct_guesser g = {.arena = arena, .chart = chart, .branches = CT_UNLESS_OFF};
    const ct_guessed *all = ct_guess_manifests(&g, false);
    const ct_guessed *one_branch = NULL;
    for (size_t i = 0; i < chart->manifests.len; i++) {
        const ct_member *template = chart->manifests.at[i].member;
        if (!ct_crd_shows_in(all[i].text))
            continue;
        if (all[i].failure && !ct_template_parse(arena, all[i].failure->file->bytes).why)
            return all[i].failure;
        bool is_exact = template->actions.len && !all[i].has_doubt && !g.unseen.len;
        const char *why = is_exact ? fault_in_printed(all[i].text) : NULL;
        /* What is in doubt may hold a `---`, and of rival branches Helm prints only one. */
        if (!is_exact && trims_separator(template->bytes)) {
            ct_guesser other = {.arena = arena, .chart = chart, .branches = CT_BY_VALUES};
            one_branch = one_branch ? one_branch : ct_guess_manifests(&other, false);
            why = fault_in_printed(one_branch[i].text) == joined ? joined : NULL;
        }
        if (why && !ct_template_fault_of(arena, template->bytes, ct_crd_shows_in).why)
            return CT_COPY(arena,
                           (ct_doubt){template, ct_str_slice(template->bytes, 0, 0), why, 0});
    }
    return NULL;
}

static const ct_doubt *joined_by_helm(ct_arena *arena, const ct_chart *chart) {
    for (size_t i = 0; i < chart->rendering.len; i++) {
        const ct_member *template = chart->rendering.at[i].template;
        if (template && template->actions.len &&
            fault_in_printed(chart->rendering.at[i].text) == joined)
            return CT_COPY(arena,
                           (ct_doubt){template, ct_str_slice(template->bytes, 0, 0), joined, 0});
    }
    return NULL;
}

ct_unseen ct_chart_failure(ct_arena *arena, const ct_package_files *files) {
    const ct_chart *chart = files->chart;
    if (!chart || chart->is_library || !has_crd_template(chart))
        return (ct_unseen){0};
    ct_arena scratch = {0};
    const ct_doubt *found =
        chart->is_rendered ? joined_by_helm(&scratch, chart) : unparsed_helper(&scratch, chart);
    found = found || chart->is_rendered ? found : failed_action(&scratch, chart);
    ct_unseen failure = {0};
    if (found)
        failure =
            (ct_unseen){ct_doubt_place(found),
                        ct_arena_printf(arena, "%s: %s",
                                        found->what == joined ? "this template loses an object"
                                                              : "Helm cannot render this template",
                                        found->what)};
    ct_arena_free(&scratch);
    return failure;
}
