#include "engine/objects/webhooks.h"

#include "crd/conversion.h"
#include "engine/objects/overlays.h"
#include "manifest/template.h"
#include "usage/scan.h"

/* Only a file whose path suggests a webhook is read, since all are read again in the pass. */
static void survey_file(ct_webhook_sources *sources, ct_arena *arena, const ct_input *input) {
    ct_str path = ct_str_of(ct_or_empty(input->route.relative));
    bool is_of_olm = ct_str_has(path, "clusterserviceversion");
    /* A pipe can be read only once. */
    if (!(input->real || input->text) ||
        !(is_of_olm || ct_str_any(path, ct_str_has, CT_WORDS("conversion", "webhook"))))
        return;
    ct_arena scratch = {0};
    ct_str text = ct_input_text(&scratch, input);
    const char *list = is_of_olm ? ct_str_find(text, CT_STR("conversionCRDs")) : NULL;
    if (list)
        CT_PUSH(arena, sources->of_olm,
                ct_str_copy(arena, ct_str_between(list, text.ptr + text.len)));
    else if (ct_str_has(text, "conversionReviewVersions") && !ct_str_has(text, "openAPIV3Schema"))
        CT_PUSH(arena, sources->patches, ct_str_copy(arena, text));
    ct_arena_free(&scratch);
}

const ct_webhook_sources *ct_webhooks_survey(const ct_options *options, ct_result *result,
                                             ct_inputs *inputs) {
    ct_webhook_sources *sources = CT_NEW(&result->arena, ct_webhook_sources);
    ct_kustomizations_read(options, &sources->overlays, result, inputs);
    for (size_t i = 0; i < inputs->files.len; i++) {
        const ct_input *input = &inputs->files.at[i];
        sources->has_packed_kustomization |=
            input->text && ct_is_kustomization_name(ct_path_name(input->path));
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
    /* Unless a kustomization says which patches the CRD gets, users may be told to apply one. */
    bool may_be_patched = (!over.len && any_names(sources->patches, crd)) ||
                          (doc->input->text && sources->has_packed_kustomization);
    if (is_added(sources, over, doc, crd))
        found = CT_WEBHOOK_ADDED;
    else if (ct_names_webhook(crd->node))
        found = CT_WEBHOOK_WRITTEN;
    else if (is_up_to_helm(doc, crd) || is_among_tests(doc->input) || may_be_patched)
        found = CT_WEBHOOK_UNKNOWN;
    ((ct_crd *)crd)->webhook = found;
}
