#include "engine/objects/deployments.h"

#include "engine/inputs/others.h"
#include "engine/pass/doc.h"
#include "manifest/build.h"
#include "usage/scan.h"

static bool may_name_path(const ct_input *input, ct_str document, const void *data) {
    (void)data;
    return input->real &&
           (ct_str_has(document, CT_FLUX_KUSTOMIZE_API) || ct_str_has(document, CT_ARGO_API));
}

static void note_deployment(ct_doc *doc, const ct_node *path, const ct_node *settings) {
    ct_arena *keep = doc->linter.keep;
    if (path)
        CT_PUSH(
            keep, doc->results->items,
            CT_COPY(keep, (ct_deployment){doc->input->real, ct_build_detached(keep, path),
                                          settings ? ct_build_detached(keep, settings) : NULL}));
}

static void note_source(ct_doc *doc, const ct_node *source) {
    const ct_node *settings = CT_GET(source, "kustomize");
    note_deployment(doc, CT_GET(source, "path"), CT_GET(settings, "patches") ? settings : NULL);
}

static void find_deployments(ct_doc *doc, const void *data) {
    (void)data;
    for (size_t i = 0; i < doc->objects.list.len; i++) {
        const ct_object *object = &doc->objects.list.at[i];
        const ct_node *spec = CT_GET(object->node, "spec");
        const ct_node *source = NULL;
        if (ct_str_starts(object->api_version, CT_FLUX_KUSTOMIZE_API))
            note_deployment(doc, CT_GET(spec, "path"), spec);
        if (!ct_str_starts(object->api_version, CT_ARGO_API))
            continue;
        if (ct_str_is(object->kind, "ApplicationSet"))
            spec = CT_GET(CT_GET(spec, "template"), "spec");
        note_source(doc, CT_GET(spec, "source"));
        CT_EACH(source, CT_GET(spec, "sources")) {
            note_source(doc, source);
        }
    }
}

/* Flux leaves the files of git and of its hosts out of what it fetches. */
static bool may_be_deployed(const ct_input *other) {
    ct_str name = ct_str_of(ct_path_name(other->path));
    return ct_str_starts(name, ".") && ct_file_size(other->real) < 0 &&
           !ct_str_among(name, CT_WORDS(".git", ".github", ".circleci"));
}

bool ct_inputs_hide_deployable(const ct_inputs *inputs) {
    for (size_t i = 0; i < inputs->others.len; i++)
        if (may_be_deployed(&inputs->others.at[i]))
            return true;
    return false;
}

void ct_deployments_read(const ct_options *options, ct_overlays *overlays, ct_result *result,
                         ct_inputs *inputs) {
    ct_arena *arena = &result->arena;
    ct_inputs hidden = {0};
    for (size_t i = 0; i < inputs->others.len; i++)
        if (may_be_deployed(&inputs->others.at[i]))
            CT_PUSH(arena, hidden.others, inputs->others.at[i]);
    ct_table others = ct_others_by_real(&hidden, arena);
    ct_table folders = {0};
    /* What a deployment adds may hold further ones. */
    for (size_t read = 0; read < inputs->files.len;) {
        ct_inputs unread = *inputs;
        unread.files.at += read;
        unread.files.len -= read;
        read = inputs->files.len;
        ct_pass pass = {options, &unread, find_deployments, .only_finds_objects = true,
                        .wants = may_name_path};
        ct_doc_results found = ct_pass_run(&pass, arena).docs;
        ct_strvec paths = {0};
        for (size_t i = 0; i < found.items.len; i++) {
            const char *real = ct_deployment_add(overlays, arena, found.items.at[i]);
            const char *path = real ? ct_others_find(&others, arena, real) : NULL;
            if (path && ct_table_add(&folders, arena, ct_str_of(real)))
                CT_PUSH(arena, paths, path);
        }
        ct_inputs_add_others(options, result, inputs, paths);
        if (read < inputs->files.len)
            ct_kustomizations_read(options, overlays, result, inputs);
    }
}
