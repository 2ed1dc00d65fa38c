#include "engine/legacy_choice.h"

#include "manifest/tokens.h"

/* When a chart installs a document, from the surest to the least. */
typedef enum choice { ALWAYS, BY_VALUES, BY_CLUSTER } choice;

/* `.Capabilities` itself, or a helper that is named or compared in such words. */
static choice choice_by(ct_str condition) {
    static const char *const words[] = {"capabilities", "kubeversion", "apiextensions", "v1beta1"};
    for (size_t i = 0; i < CT_LENGTH(words); i++)
        if (ct_str_has_nocase(condition, words[i]))
            return BY_CLUSTER;
    return BY_VALUES;
}

/* By the conditions that are open at the end of the text. An `else` depends on its `if` too. */
static choice choice_after(ct_arena *arena, ct_str text) {
    CT_VEC(choice) open = {0};
    CT_PUSH(arena, open, ALWAYS);
    ct_texts actions = ct_actions_in(arena, text);
    for (size_t i = 0; i < actions.len; i++) {
        int nesting = ct_action_nesting(actions.at[i]);
        choice outer = open.at[open.len - 1];
        if (nesting > 0)
            CT_PUSH(arena, open, outer);
        if (nesting < 0 && open.len > 1)
            open.len--;
        bool is_condition = nesting > 0 || ct_str_starts(ct_action_body(actions.at[i]), "else");
        if (is_condition && outer != BY_CLUSTER)
            open.at[open.len - 1] = choice_by(actions.at[i]);
    }
    return open.at[open.len - 1];
}

static choice choice_in_template(const ct_doc *doc, const ct_node *node) {
    ct_arena scratch = {0};
    ct_source source = {.file = {.fd = -1}};
    ct_str before = ct_str_slice(doc->chunk->text, 0, node->entry);
    size_t end = doc->chunk->offset + node->entry;
    /* A pipe cannot be read again. */
    if (doc->input->real && ct_input_open(doc->input, &source) &&
        !ct_file_read_rest(&source.file) && end <= ct_source_text(&source).len)
        before = ct_str_slice(ct_source_text(&source), 0, end);
    choice found = choice_after(&scratch, before);
    ct_source_close(&source);
    ct_arena_free(&scratch);
    return found;
}

/* Whether it is installed only if some template asks for it through `.Files`. */
static bool is_read_by_template(const ct_doc *doc) {
    const ct_input *input = doc->input;
    for (size_t i = 0; i < input->packages.len; i++) {
        const ct_package_files *files = input->packages.at[i]->files;
        if (files && ct_package_roles(files, input->real) & CT_FILE_READ)
            return !ct_package_is_in_crds(doc->pass->inputs->archives, doc->tree->arena,
                                          input->found_at);
    }
    return false;
}

static choice choice_of(const ct_doc *doc, const ct_node *api_version) {
    bool is_template = doc->input->is_template || doc->view.is_template;
    choice found = is_template ? choice_in_template(doc, api_version) : ALWAYS;
    return found == ALWAYS && is_read_by_template(doc) ? BY_VALUES : found;
}

static void soften(ct_doc *doc, ct_finding *finding) {
    if (finding->severity == CT_ERROR)
        finding->severity = CT_WARNING;
    CT_PUSH(doc->linter.keep, finding->details,
            "its chart may leave it out; with `--render`, it is an error if Helm prints it");
    CT_PUSH(doc->linter.keep, doc->results->items, finding);
}

void ct_legacy_choice_judge(ct_doc *doc, const ct_crd *crd, size_t first) {
    const ct_node *api_version = crd->legacy ? CT_GET(crd->node, "apiVersion") : NULL;
    if (!api_version)
        return;
    ct_place place = ct_linter_place(&doc->linter, api_version);
    ct_findings *findings = &doc->linter.findings;
    size_t left = first;
    for (size_t i = first; i < findings->len; i++) {
        ct_finding *finding = findings->at[i];
        /* The CRD as a whole starts at the same place, and a guard may point there. */
        bool is_about_it = finding->place.line == place.line &&
                           finding->place.column == place.column &&
                           !(finding->rule_flags & CT_RULE_GUARD);
        choice found = is_about_it ? choice_of(doc, api_version) : ALWAYS;
        if (found == BY_VALUES)
            soften(doc, finding);
        if (found != BY_CLUSTER)
            findings->at[left++] = finding;
    }
    findings->len = left;
}

void ct_legacy_choice_finish(const ct_pass *pass, ct_result *result) {
    if (!pass->results.items.len)
        return;
    ct_arena *arena = &result->arena;
    ct_table in_v1 = {0};
    for (size_t i = 0; i < result->crds.len; i++)
        if (result->crds.at[i]->is_v1_in_chart)
            *ct_table_put(&in_v1, arena, ct_str_of(result->crds.at[i]->crd.name)) = arena;
    ct_table dropped = {0};
    for (size_t i = 0; i < pass->results.items.len; i++) {
        void *const *item = &pass->results.items.at[i];
        const ct_finding *finding = *item;
        if (finding->crd && ct_table_get(&in_v1, ct_str_of(finding->crd)))
            *ct_table_put(&dropped, arena, (ct_str){(const char *)item, sizeof(void *)}) = arena;
    }
    size_t left = 0;
    for (size_t i = 0; i < result->findings.len; i++)
        if (!ct_table_get(&dropped,
                          (ct_str){(const char *)&result->findings.at[i], sizeof(void *)}))
            result->findings.at[left++] = result->findings.at[i];
    result->findings.len = left;
}
