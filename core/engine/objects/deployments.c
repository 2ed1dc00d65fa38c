#include "engine/objects/deployments.h"

#include "engine/inputs/others.h"
#include "engine/pass/doc.h"
#include "manifest/build.h"

static const char flux_api[] = "kustomize.toolkit.fluxcd.io/v";
static const char argo_api[] = "argoproj.io/";

bool ct_may_deploy(const ct_input *input, ct_str document) {
    return input->real && (ct_str_has(document, flux_api) ||
                           (ct_str_has(document, "patches") && ct_str_has(document, argo_api)));
}

static bool may_name_path(const ct_input *input, ct_str document, const void *data) {
    (void)data;
    return input->real && (ct_str_has(document, flux_api) || ct_str_has(document, argo_api));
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
        if (ct_str_starts(object->api_version, flux_api))
            note_deployment(doc, CT_GET(spec, "path"), spec);
        if (!ct_str_starts(object->api_version, argo_api))
            continue;
        note_source(doc, CT_GET(spec, "source"));
        CT_EACH(source, CT_GET(spec, "sources")) {
            note_source(doc, source);
        }
    }
}

/* Flux leaves the files of git and of its hosts out of what it fetches. */
static bool may_be_deployed(const ct_input *other) {
    ct_str name = ct_str_of(ct_path_name(other->path));
    if (!ct_str_starts(name, ".") || ct_str_among(name, CT_WORDS(".git", ".github", ".circleci")))
        return false;
    ct_arena scratch = {0};
    bool may =
        ct_file_size(other->real) < 0 || (ct_is_manifest_name(other->path) &&
                                          ct_str_has(ct_input_text(&scratch, other), "apiVersion"));
    ct_arena_free(&scratch);
    return may;
}

bool ct_inputs_hide_deployable(const ct_inputs *inputs) {
    for (size_t i = 0; i < inputs->others.len; i++)
        if (may_be_deployed(&inputs->others.at[i]))
            return true;
    return false;
}

/* What is hidden on the way to a deployed folder, or below it unless a kustomization chooses. */
static void add_hidden_paths(const ct_inputs *inputs, const ct_table *others, ct_arena *arena,
                             const char *real, ct_strvec *paths) {
    const char *path = ct_others_find(others, arena, real);
    if (path)
        CT_PUSH(arena, *paths, path);
    for (size_t i = 0; i < inputs->others.len; i++) {
        const ct_input *other = &inputs->others.at[i];
        const char *folder =
            ct_path_below(other->real, real) ? ct_path_folder(arena, other->real) : NULL;
        while (folder && ct_table_get(&inputs->plain_folders, ct_str_of(folder)) &&
               strcmp(folder, real) != 0)
            folder = ct_path_folder(arena, folder);
        if (folder && ct_table_get(&inputs->plain_folders, ct_str_of(folder)))
            CT_PUSH(arena, *paths, other->path);
    }
}

void ct_deployments_read(const ct_options *options, ct_overlays *overlays, ct_result *result,
                         ct_inputs *inputs) {
    ct_arena *arena = &result->arena;
    ct_inputs hidden = {.plain_folders = inputs->plain_folders};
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
            if (real && ct_table_add(&folders, arena, ct_str_of(real)))
                add_hidden_paths(&hidden, &others, arena, real, &paths);
        }
        ct_inputs_add_others(options, result, inputs, paths);
        if (read < inputs->files.len)
            ct_kustomizations_read(options, overlays, result, inputs);
    }
}
