#include "engine/objects/webhooks.h"

#include "crd/conversion.h"
#include "engine/objects/overlays.h"
#include "loosen/version_losses.h"
#include "manifest/template.h"

/* The name of a CRD stands before its schemas, so only that much of a copy is kept. */
static void search_document(ct_webhook_signs *signs, ct_str text) {
    ct_arena *arena = &signs->arena;
    bool has_list = false;
    bool has_webhook = false;
    const char *end = text.ptr + text.len;
    for (const char *at = text.ptr;
         (at = ct_str_find(ct_str_between(at, end), CT_STR("conversion"))); at++) {
        ct_str rest = ct_str_between(at, end);
        has_webhook |= ct_str_starts(rest, "conversionReviewVersions");
        if (!has_list && (has_list = ct_str_starts(rest, "conversionCRDs")))
            CT_PUSH(arena, signs->of_olm, ct_str_copy(arena, rest));
    }
    if (!has_webhook)
        return;
    const char *schema = ct_str_find(text, CT_STR("openAPIV3Schema"));
    if (schema)
        CT_PUSH(arena, signs->copies, ct_str_copy(arena, ct_str_between(text.ptr, schema)));
    else
        CT_PUSH(arena, signs->patches, ct_str_copy(arena, text));
}

static void search_file(ct_webhook_signs *signs, const ct_input *input) {
    /* A pipe can be read only once. */
    if (!input->real && !input->text)
        return;
    ct_source source;
    bool opened = ct_input_open(input, &source);
    /* Most files need not even be cut into documents. */
    bool may_tell = opened && !ct_file_read_rest(&source.file) &&
                    ct_str_has(ct_source_text(&source), "conversion");
    for (ct_chunk chunk; may_tell && ct_source_next(&source, &chunk);)
        search_document(signs, chunk.text);
    ct_source_close(&source);
}

static const ct_webhook_signs *signs_of(ct_webhook_sources *sources) {
    const ct_inputs *inputs = sources->inputs;
    pthread_mutex_lock(&sources->lock);
    for (size_t i = 0; !sources->has_signs && i < inputs->files.len; i++)
        search_file(&sources->signs, &inputs->files.at[i]);
    sources->has_signs = true;
    pthread_mutex_unlock(&sources->lock);
    return &sources->signs;
}

ct_webhook_sources *ct_webhooks_open(const ct_options *options, ct_result *result,
                                     ct_inputs *inputs) {
    ct_webhook_sources *sources = CT_NEW(&result->arena, ct_webhook_sources);
    sources->inputs = inputs;
    pthread_mutex_init(&sources->lock, NULL);
    sources->overlays = ct_overlays_of(options, result, inputs);
    return sources;
}

void ct_webhooks_close(ct_webhook_sources *sources) {
    if (!sources)
        return;
    pthread_mutex_destroy(&sources->lock);
    ct_arena_free(&sources->signs.arena);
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

static bool is_added(ct_kustomizations over, const ct_doc *doc, const ct_crd *crd) {
    if (is_managed_resource(crd) || (crd->saved_conversion && crd->saved_conversion->is_injected))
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

static void note_loss(void *has_loss, const ct_version_loss *loss, const ct_schema_pair *at) {
    (void)loss;
    (void)at;
    *(bool *)has_loss = true;
}

/* Whether a finding about the CRD depends on where its webhook comes from. */
static bool is_in_question(ct_arena *arena, const ct_crd *crd) {
    if (ct_names_webhook(crd->node))
        return ct_placeholder_bundle(crd->node) != NULL;
    bool has_loss = false;
    ct_each_version_loss(arena, crd, note_loss, &has_loss);
    return has_loss || (crd->saved_conversion && crd->saved_conversion->bundle_owner);
}

static ct_webhook webhook_of(ct_webhook_sources *sources, const ct_doc *doc, const ct_crd *crd) {
    static const ct_webhook_signs none;
    ct_arena *arena = doc->tree->arena;
    ct_kustomizations over = ct_overlays_over(sources->overlays, arena, doc->input->real);
    if (is_added(over, doc, crd))
        return CT_WEBHOOK_ADDED;
    const ct_webhook_signs *signs = is_in_question(arena, crd) ? signs_of(sources) : &none;
    if (any_names(signs->of_olm, crd))
        return CT_WEBHOOK_ADDED;
    if (ct_names_webhook(crd->node))
        return CT_WEBHOOK_WRITTEN;
    /* A script may make another copy from this one. And unless a kustomization says which patches
     * the CRD gets, users may be told to apply one. */
    bool may_be_patched =
        any_names(signs->copies, crd) ||
        (!over.len && !doc->input->roles.built_by && any_names(signs->patches, crd));
    return may_be_patched || is_up_to_helm(doc, crd) || is_among_tests(doc->input)
               ? CT_WEBHOOK_UNKNOWN
               : CT_WEBHOOK_NONE;
}

void ct_webhooks_find(ct_webhook_sources *sources, const ct_doc *doc, const ct_crd *crd) {
    ((ct_crd *)crd)->webhook = webhook_of(sources, doc, crd);
}
