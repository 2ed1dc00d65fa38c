#include "engine/commands/legacy_choice.h"

#include "manifest/template.h"

/* By the conditions that are open at the end of the text. One asks the cluster by `.Capabilities`,
 * or by a helper that is named or compared in such words. */
static ct_condition choice_after(ct_arena *arena, ct_str text) {
    static const char *const words[] = {"capabilities", "kubeversion", "apiextensions", "v1beta1",
                                        NULL};
    ct_texts actions = ct_actions_in(arena, text);
    ct_texts open = {0};
    for (size_t i = 0; i < actions.len; i++)
        ct_branches_follow(&open, arena, actions.at[i]);
    for (size_t i = 0; i < open.len; i++)
        if (ct_str_any(open.at[i], ct_str_has_nocase, words))
            return CT_IF_CLUSTER;
    return open.len ? CT_IF_VALUES : CT_ALWAYS;
}

static ct_condition choice_in_template(const ct_doc *doc, const ct_node *node) {
    ct_arena scratch = {0};
    /* A pipe cannot be read again. */
    ct_str file = doc->input->real ? ct_input_text(&scratch, doc->input) : CT_STR("");
    size_t end = doc->chunk->offset + node->entry;
    ct_condition found =
        choice_after(&scratch, end <= file.len ? ct_str_slice(file, 0, end)
                                               : ct_str_slice(doc->chunk->text, 0, node->entry));
    ct_arena_free(&scratch);
    return found;
}

/* Whether it is installed only if some template asks for it through `.Files`. */
static bool is_read_by_template(const ct_doc *doc) {
    return doc->input->roles.in_packages & CT_FILE_READ &&
           !ct_package_is_in_crds(doc->pass->inputs->archives, doc->tree->arena,
                                  doc->input->route.path);
}

static ct_condition choice_of(const ct_doc *doc, const ct_node *api_version) {
    bool is_template = doc->input->roles.is_template || doc->view.is_template;
    ct_condition found = is_template ? choice_in_template(doc, api_version) : CT_ALWAYS;
    return found == CT_ALWAYS && is_read_by_template(doc) ? CT_IF_VALUES : found;
}

void ct_legacy_choice_find(const ct_doc *doc, const ct_crd *crd) {
    const ct_node *api_version = crd->legacy ? CT_GET(crd->node, "apiVersion") : NULL;
    if (api_version)
        ((ct_crd *)crd)->condition = choice_of(doc, api_version);
}

void ct_legacy_choice_finish(ct_result *result) {
    ct_table in_v1 = {0};
    for (size_t i = 0; i < result->crds.len; i++)
        if (result->crds.at[i]->is_v1_in_chart)
            ct_table_add(&in_v1, &result->arena, ct_str_of(result->crds.at[i]->crd.name));
    ct_finding **all = result->findings.at;
    CT_FILTER(result->findings, i,
              !all[i]->is_about_optional_legacy || !ct_table_get(&in_v1, ct_str_of(all[i]->crd)));
}
