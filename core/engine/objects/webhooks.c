#include "engine/objects/webhooks.h"

#include "crd/conversion.h"
#include "engine/objects/overlays.h"
#include "manifest/template.h"
#include "usage/scan.h"

/* The name of a CRD stands before its schemas, so only that much of a copy is kept. */
static void survey_document(ct_webhook_sources *sources, ct_arena *arena, ct_str text) {
    const char *list = ct_str_find(text, CT_STR("conversionCRDs"));
    if (list)
        CT_PUSH(arena, sources->of_olm,
                ct_str_copy(arena, ct_str_between(list, text.ptr + text.len)));
    if (!ct_str_has(text, "conversionReviewVersions"))
        return;
    const char *schema = ct_str_find(text, CT_STR("openAPIV3Schema"));
    if (schema)
        CT_PUSH(arena, sources->copies, ct_str_copy(arena, ct_str_between(text.ptr, schema)));
    else
        CT_PUSH(arena, sources->patches, ct_str_copy(arena, text));
}

static void survey_file(ct_webhook_sources *sources, ct_arena *arena, const ct_input *input) {
    ct_source source;
    bool opened = ct_input_open(input, &source);
    for (ct_chunk chunk; opened && ct_source_next(&source, &chunk);)
        if (ct_str_has(chunk.text, "conversion"))
            survey_document(sources, arena, chunk.text);
    ct_source_close(&source);
}

/* The pass reads every file again, and the thousands of CRDs of one folder are no copies of each
 * other. So a file is surveyed only if the inputs lie in several folders, or for its name. */
static bool is_worth_reading(const ct_input *input, bool is_spread) {
    /* A pipe can be read only once. */
    return (input->real || input->text) &&
           (is_spread || ct_str_any(ct_str_of(ct_path_name(input->path)), ct_str_has,
                                    CT_WORDS("clusterserviceversion", "conversion", "webhook")));
}

static ct_str folder_of(const ct_input *input) {
    return ct_str_between(input->path, ct_path_name(input->path));
}

const ct_webhook_sources *ct_webhooks_survey(const ct_options *options, ct_result *result,
                                             ct_inputs *inputs) {
    ct_webhook_sources *sources = CT_NEW(&result->arena, ct_webhook_sources);
    ct_kustomizations_read(options, &sources->overlays, result, inputs);
    bool is_spread = false;
    for (size_t i = 1; !is_spread && i < inputs->files.len; i++)
        is_spread = !ct_str_equal(folder_of(&inputs->files.at[i]), folder_of(&inputs->files.at[0]));
    for (size_t i = 0; i < inputs->files.len; i++) {
        const ct_input *input = &inputs->files.at[i];
        sources->has_packed_kustomization |=
            input->text && ct_is_kustomization_name(ct_path_name(input->path));
        if (is_worth_reading(input, is_spread))
            survey_file(sources, &result->arena, input);
    }
    return sources;
}

static bool any_names(ct_texts texts, const ct_crd *crd) {
    for (size_t i = 0; i < texts.len; i++)
        if (ct_str_find(texts.at[i], crd->name))
            return true;
    return false;
}

/* A provider's build adds the strategy to these, and Crossplane the rest. */
static bool is_managed_resource(const ct_crd *crd) {
    const ct_node *categories = CT_GET(CT_GET(crd->spec, "names"), "categories");
    return ct_node_has_item(categories, CT_STR("crossplane")) &&
           ct_node_has_item(categories, CT_STR("managed"));
}

static bool is_added(const ct_webhook_sources *sources, ct_kustomizations over, const ct_doc *doc,
                     const ct_crd *crd) {
    if (is_managed_resource(crd) || any_names(sources->of_olm, crd) ||
        (crd->saved_conversion && crd->saved_conversion->is_injected))
        return true;
    for (size_t i = 0; over.len && i < doc->objects.list.len; i++) {
        const ct_object *object = &doc->objects.list.at[i];
        if ((crd->generated || object->node == crd->node) && ct_overlays_set_webhook(over, object))
            return true;
    }
    return false;
}

/* Whether Helm may print a webhook, or other versions than those that are written. */
static bool is_up_to_helm(const ct_doc *doc, const ct_crd *crd) {
    const ct_tree *tree = doc->tree;
    const ct_input_roles *roles = &doc->input->roles;
    if (roles->in_packages & CT_FILE_READ && !roles->in_chart)
        return true;
    const ct_node *versions = CT_GET(crd->spec, "versions");
    return tree->actions.len && versions &&
           (CT_GET(crd->spec, "conversion") ||
            ct_template_prints_in(tree, crd->spec->entry, SIZE_MAX, true) ||
            ct_template_logic_in(tree, versions->entry, versions->end));
}

/* envtest adds a webhook to each CRD whose Go types can be converted. Only the folders below the
 * path that the user has given count. */
static bool is_among_tests(const ct_input *input) {
    for (ct_str rest = ct_str_of(ct_or_empty(input->route.relative)); ct_str_has(rest, "/");) {
        ct_str folder = ct_str_cut(&rest, '/');
        if (ct_str_among(folder, CT_WORDS("test", "tests", "testdata")) ||
            ct_str_any(folder, ct_str_ends, CT_WORDS("-test", "-tests")))
            return true;
    }
    return false;
}

void ct_webhooks_find(const ct_webhook_sources *sources, const ct_doc *doc, const ct_crd *crd) {
    ct_webhook found = CT_WEBHOOK_NONE;
    ct_kustomizations over =
        ct_overlays_over(&sources->overlays, doc->tree->arena, doc->input->real);
    /* Unless a kustomization says which patches the CRD gets, users may be told to apply one.
     * And where another copy has a webhook, a script may make that copy from this one. */
    bool may_be_patched = any_names(sources->copies, crd) ||
                          (!over.len && any_names(sources->patches, crd)) ||
                          (doc->input->text && sources->has_packed_kustomization);
    if (is_added(sources, over, doc, crd))
        found = CT_WEBHOOK_ADDED;
    else if (ct_names_webhook(crd->node))
        found = CT_WEBHOOK_WRITTEN;
    else if (is_up_to_helm(doc, crd) || is_among_tests(doc->input) || may_be_patched)
        found = CT_WEBHOOK_UNKNOWN;
    ((ct_crd *)crd)->webhook = found;
}
