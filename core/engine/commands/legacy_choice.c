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

void ct_legacy_choice_find(const ct_doc *doc, const ct_crd *crd, const ct_table *in_v1) {
    const ct_node *api_version = crd->legacy ? CT_GET(crd->node, "apiVersion") : NULL;
    if (!api_version)
        return;
    ct_condition found = choice_of(doc, api_version);
    /* Values that choose between the two forms stand for the cluster. */
    ((ct_crd *)crd)->condition =
        found == CT_IF_VALUES && ct_table_get(in_v1, crd->name) ? CT_IF_CLUSTER : found;
}

static void list_v1_names(ct_doc *doc, const void *data) {
    (void)data;
    for (size_t i = 0; i < doc->crds.len; i++)
        if (!doc->crds.at[i].crd->legacy)
            CT_PUSH(doc->linter.keep, doc->results->items,
                    (void *)doc->crds.at[i].result->crd.name);
}

ct_table ct_legacy_choice_survey(const ct_options *options, const ct_inputs *inputs,
                                 ct_arena *arena) {
    ct_inputs of_charts = {.archives = inputs->archives};
    bool has_legacy = false;
    ct_arena scratch = {0};
    for (size_t i = 0; i < inputs->files.len; i++, ct_arena_reset(&scratch)) {
        const ct_input *input = &inputs->files.at[i];
        /* A pipe can be read only once. */
        if (!input->real || !(input->roles.in_chart || input->roles.packages.len))
            continue;
        has_legacy = has_legacy ||
                     ct_str_has(ct_input_text(&scratch, input), "apiextensions.k8s.io/v1beta1");
        if (input->roles.in_chart)
            CT_PUSH(arena, of_charts.files, *input);
    }
    ct_arena_free(&scratch);
    ct_table names = {0};
    if (!has_legacy)
        return names;
    ct_pass pass = {.options = options, .inputs = &of_charts, .visit = list_v1_names};
    ct_doc_results found = ct_pass_run(&pass, arena).docs;
    for (size_t i = 0; i < found.items.len; i++)
        ct_table_add(&names, arena, ct_str_of(found.items.at[i]));
    return names;
}
