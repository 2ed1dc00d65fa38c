#include "engine/inputs/saved.h"

#include "crd/conversion.h"
#include "usage/scan.h"

static void add_version(ct_arena *arena, ct_strvec *versions, ct_str name) {
    const char *copy = ct_arena_copy(arena, name);
    if (ct_strvec_has(*versions, copy))
        return;
    CT_PUSH(arena, *versions, copy);
    /* Rules get the array, and find its end by this. */
    CT_PUSH(arena, *versions, NULL);
    versions->len--;
}

void ct_saved_add(ct_arena *arena, const ct_objects *objects, ct_table *history, ct_table *names) {
    for (size_t i = 0; i < objects->list.len; i++) {
        const ct_node *crd = objects->list.at[i].node;
        const ct_node *stored = CT_GET(CT_GET(crd, "status"), "storedVersions");
        if (!ct_str_is(objects->list.at[i].kind, "CustomResourceDefinition") ||
            !ct_node_count(stored))
            continue;
        ct_str name = ct_node_text(CT_GET(CT_GET(crd, "metadata"), "name"));
        ct_crd_history *known = CT_ENTRY(history, arena, name, ct_crd_history);
        ct_saved_conversion_add(arena, &known->conversion, crd);
        const ct_node *version = NULL;
        CT_EACH(version, stored) {
            add_version(arena, &known->stored, ct_node_text(version));
        }
        if (names)
            ct_table_add(names, arena, name);
    }
}

/* `path` is NULL for one of the command's own inputs, whose mistakes the main pass reports. */
static void read_file(ct_result *result, const ct_input *input, ct_table *history,
                      ct_saved_path *path, ct_usage *usage) {
    ct_table *names = path ? &path->names : NULL;
    ct_source source;
    ct_arena scratch = {0};
    bool opened = ct_input_open(input, &source);
    for (ct_chunk chunk; opened && ct_source_next_part(&source, &chunk); ct_arena_reset(&scratch)) {
        if (!names && !ct_str_has(chunk.text, "storedVersions"))
            continue;
        const ct_tree *tree = ct_tree_read(&scratch, chunk.text, chunk.syntax);
        ct_objects objects = ct_objects_find(&scratch, tree->error ? NULL : tree->root);
        ct_saved_add(&result->arena, &objects, history, names);
        ct_locator locator = ct_chunk_locator(&chunk);
        ct_scan scan = {usage, tree, .site = {{.file = input->path}, &locator}};
        for (size_t i = 0; path && usage && i < objects.list.len; i++)
            path->has_objects |= ct_usage_scan_managers(&scan, objects.list.at[i].node);
        if (names && tree->error && (input->named || ct_str_has(chunk.text, "apiVersion")))
            ct_result_fail_at(result, ct_locate(&locator, input->path, tree->error_offset), "%s",
                              tree->error);
    }
    if (names && source.error)
        ct_result_fail_at(
            result, (ct_place){input->path, source.error_place.line, source.error_place.column},
            "%s", source.error);
    ct_arena_free(&scratch);
    ct_source_close(&source);
}

bool ct_saved_read(const ct_options *options, ct_result *result, ct_saved *saved) {
    size_t problems = result->problems.len;
    size_t crds = 0;
    saved->paths = CT_NEW_ARRAY(&result->arena, ct_saved_path, options->saved.len);
    if (saved->usage)
        saved->usage->arena = &result->arena;
    for (size_t i = 0; i < options->saved.len; i++) {
        ct_inputs inputs = ct_inputs_find(options, result, (ct_strvec){options->saved.at + i, 1, 1},
                                          (ct_input_needs){.purpose = CT_FOR_DUMPS});
        for (size_t j = 0; j < inputs.files.len; j++)
            read_file(result, &inputs.files.at[j], &saved->history, &saved->paths[i], saved->usage);
        crds += saved->paths[i].names.len;
    }
    if (result->problems.len > problems)
        return false;
    return !options->saved.len || crds ||
           ct_result_fail(
               result,
               "--saved holds no CRD with status.storedVersions; save `kubectl get crd -o yaml`");
}

static bool holds_any(const ct_table *names, ct_crd_results crds) {
    for (size_t i = 0; i < crds.len; i++)
        if (ct_table_get(names, ct_str_of(crds.at[i]->crd.name)))
            return true;
    return false;
}

void ct_saved_warn_of_unmatched(const ct_options *options, ct_result *result,
                                const ct_saved *saved) {
    /* A batch may be just one new CRD. */
    for (size_t i = 0; !result->partial && i < options->saved.len; i++) {
        const ct_saved_path *path = &saved->paths[i];
        if (holds_any(&path->names, result->crds) || (path->has_objects && !path->names.len))
            continue;
        ct_finding *finding = ct_result_report(
            result, CT_ID_UNMATCHED, CT_WARNING, (ct_place){.file = options->saved.at[i]},
            "--saved holds none of the CRDs that were checked, so no update was checked against it");
        ct_finding_advise(
            &result->arena, finding,
            "unless they are new there, save `kubectl get crd -o yaml` from the cluster that has them");
    }
}

void ct_saved_read_inputs(ct_result *result, const ct_inputs *inputs, ct_table *history) {
    for (size_t i = 0; i < inputs->files.len; i++)
        if (!inputs->files.at[i].verbatim)
            read_file(result, &inputs->files.at[i], history, NULL, NULL);
}
