#include "engine/objects/webhooks.h"

#include "crd/conversion.h"
#include "engine/objects/overlays.h"
#include "manifest/template.h"
#include "usage/scan.h"

const ct_webhook_sources *ct_webhooks_survey(const ct_options *options, ct_result *result,
                                             ct_inputs *inputs) {
    ct_arena *arena = &result->arena;
    ct_webhook_sources *sources = CT_NEW(arena, ct_webhook_sources);
    ct_kustomizations_read(options, &sources->overlays, result, inputs);
    ct_arena scratch = {0};
    for (size_t i = 0; i < inputs->files.len; i++, ct_arena_reset(&scratch)) {
        const ct_input *input = &inputs->files.at[i];
        const char *name = ct_path_name(input->path);
        sources->has_packed_kustomization |= input->text && ct_is_kustomization_name(name);
        /* A pipe can be read only once. */
        if (!(input->real || input->text) || !strstr(name, "clusterserviceversion"))
            continue;
        ct_str text = ct_input_text(&scratch, input);
        const char *list = ct_str_find(text, CT_STR("conversionCRDs"));
        if (list)
            CT_PUSH(arena, sources->of_olm,
                    ct_str_copy(arena, ct_str_between(list, text.ptr + text.len)));
    }
    ct_arena_free(&scratch);
    return sources;
}

/* A provider's build adds the strategy to these, and Crossplane the rest. */
static bool is_managed_resource(const ct_crd *crd) {
    const ct_node *categories = CT_GET(CT_GET(crd->spec, "names"), "categories");
    return ct_node_has_item(categories, CT_STR("crossplane")) &&
           ct_node_has_item(categories, CT_STR("managed"));
}

static bool is_added(const ct_webhook_sources *sources, const ct_doc *doc, const ct_crd *crd) {
    if (is_managed_resource(crd) || (crd->saved_conversion && crd->saved_conversion->is_injected))
        return true;
    for (size_t i = 0; i < sources->of_olm.len; i++)
        if (ct_str_find(sources->of_olm.at[i], crd->name))
            return true;
    ct_kustomizations over =
        ct_overlays_over(&sources->overlays, doc->tree->arena, doc->input->real);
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
    if (is_added(sources, doc, crd))
        found = CT_WEBHOOK_ADDED;
    else if (ct_names_webhook(crd->node))
        found = CT_WEBHOOK_WRITTEN;
    else if (is_up_to_helm(doc, crd) || is_among_tests(doc->input) ||
             (doc->input->text && sources->has_packed_kustomization))
        found = CT_WEBHOOK_UNKNOWN;
    ((ct_crd *)crd)->webhook = found;
}
