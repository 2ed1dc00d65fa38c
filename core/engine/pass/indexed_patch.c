#include "engine/pass/indexed_patch.h"

#include "base/os.h"
#include "engine/inputs/kustomizations.h"
#include "rewrite/price.h"

#include <stdlib.h>

/* An operation of a JSON patch, which fails if its CRD lacks a node. */
typedef struct ct_patch_need {
    const char *crd;     /* the name of its target; empty for any */
    const char *pointer; /* to that node */
    ct_place place;
} ct_patch_need;

/* `text` starts at `start`. An `add` needs only the parent of its path. */
static void add_needs(ct_arena *arena, const char *crd, ct_str text, ct_place start,
                      ct_patches *patches) {
    const ct_tree *tree = ct_tree_read(arena, text, CT_SYNTAX_YAML);
    const ct_node *operation = NULL;
    CT_EACH(operation, tree->error ? NULL : tree->root) {
        const ct_node *path =
            CT_GET(operation, "from") ? CT_GET(operation, "from") : CT_GET(operation, "path");
        const char *pointer = ct_arena_copy(arena, ct_node_string(path));
        if (*pointer != '/')
            continue;
        if (ct_str_is(ct_node_string(CT_GET(operation, "op")), "add"))
            pointer = ct_arena_copy(arena, ct_str_between(pointer, strrchr(pointer, '/')));
        uint32_t lines = ct_place_in(start.file, text, path->start).line - 1;
        CT_PUSH(arena, patches->needs,
                (ct_patch_need){crd, pointer, {start.file, start.line + lines, 1}});
    }
}

ct_patches ct_patches_read(ct_arena *arena, const ct_inputs *inputs, ct_patch_risk risk) {
    ct_patches patches = {.risk = risk};
    for (size_t i = 0; inputs->overlays && i < inputs->overlays->all.len; i++) {
        ct_kustomize_edits edits = inputs->overlays->all.at[i]->edits;
        for (size_t j = 0; j < edits.len; j++) {
            const ct_kustomize_edit *edit = &edits.at[j];
            if (edit->entry->listed.kind == CT_LISTS_PATCH && edit->selector &&
                (!edit->kind.len || ct_str_is(edit->kind, "CustomResourceDefinition")))
                add_needs(arena, ct_arena_copy(arena, edit->name), ct_str_copy(arena, edit->text),
                          edit->entry->start, &patches);
        }
    }
    return patches;
}

/* The node at a JSON pointer, or NULL. */
static const ct_node *follow(const ct_node *node, const char *pointer) {
    ct_buf key = {0};
    for (const char *at = pointer; node && *at;) {
        key.len = 0;
        ct_buf_puts(&key, "");
        for (at++; *at && *at != '/'; at++) {
            bool is_escape = *at == '~' && at[1];
            at += is_escape;
            ct_buf_add(&key, (ct_str){is_escape ? &"~/"[*at == '1'] : at, 1});
        }
        node = node->type == CT_SEQ ? ct_node_at(node, strtoul(key.data, NULL, 10))
                                    : ct_node_get(node, ct_buf_str(&key));
    }
    ct_buf_free(&key);
    return node;
}

/* Warns of each need whose node the document's rewrite has removed. */
static void check_needs(const ct_patches *patches, ct_doc *doc) {
    ct_arena *keep = doc->linter.keep;
    for (size_t i = 0; doc->checked && i < doc->crds.len; i++) {
        const ct_crd *crd = doc->crds.at[i].crd;
        const ct_plan *plan = ct_checked_plan_at(doc->checked, i);
        const ct_crd *after =
            patches->needs.len && !plan->removes_crd ? ct_plan_after(plan, doc->tree, crd) : crd;
        for (size_t j = 0; after != crd && j < patches->needs.len; j++) {
            ct_patch_need need = patches->needs.at[j];
            if ((*need.crd && !ct_str_is(crd->name, need.crd)) ||
                !follow(crd->node, need.pointer) || follow(after->node, need.pointer))
                continue;
            ct_finding *finding = ct_finding_new(
                keep, CT_ID_INDEXED_PATCH, CT_WARNING, need.place,
                "this kustomize patch needs `%s`, which is removed, so `kustomize build` will fail",
                ct_path_name(need.pointer));
            ct_finding_advise(
                keep, finding,
                "delete the operation, or rewrite the output of `kustomize build` in place of its sources");
            CT_PUSH(keep, doc->linter.findings, finding);
        }
    }
}

/* The first JSON patch or replacement with a path such as /spec/versions/1/... that goes on to
 * `below`. It searches the text, since a kustomization may hold its patches in strings. */
static void find(ct_doc *doc, const char *below) {
    static const char *const spellings[] = {"/spec/versions/", "spec.versions."};
    ct_str text = doc->tree->source;
    const char *end = text.ptr + text.len;
    for (size_t i = 0; !doc->crds.len && i < CT_LENGTH(spellings); i++) {
        size_t len = strlen(spellings[i]);
        for (const char *at = text.ptr; (at = ct_memmem(at, (size_t)(end - at), spellings[i], len));
             at += len) {
            const char *path_end = at + len;
            while (path_end < end && !strchr(" \t\r\n,", *path_end))
                path_end++;
            ct_str rest = ct_str_between(at + len, path_end);
            if (!rest.len || !ct_is_digit(rest.ptr[0]) || (below && !ct_str_has(rest, below)))
                continue;
            ct_place *place = CT_NEW(doc->linter.keep, ct_place);
            *place = ct_locate(doc->linter.locator, doc->input->path, (size_t)(at - text.ptr));
            CT_PUSH(doc->linter.keep, doc->results->items, place);
            return;
        }
    }
}

void ct_patches_check(const ct_patches *patches, ct_doc *doc) {
    check_needs(patches, doc);
    if (patches->risk != CT_NO_PATCH_RISK)
        find(doc, patches->risk == CT_SCHEMAS_MAY_SHRINK ? "openAPIV3Schema" : NULL);
}

static bool has_cut_a_schema(const ct_result *result) {
    for (size_t i = 0; i < result->findings.len; i++)
        if (result->findings.at[i]->id == CT_ID_LOOSENED)
            return true;
    for (size_t i = 0; i < result->crds.len; i++)
        if (result->crds.at[i]->after.cost.schema_nodes < result->crds.at[i]->cost.schema_nodes)
            return true;
    return false;
}

static bool is_first_at(ct_table *lines, ct_arena *arena, ct_place place) {
    return ct_table_add(lines, arena, ct_str_printf(arena, "%s:%u", place.file, place.line));
}

void ct_patches_report(const ct_patches *patches, const ct_pass_result *done, ct_result *result) {
    /* One patch may be for many CRDs. */
    ct_table lines = {0};
    CT_FILTER(result->findings, i,
              result->findings.at[i]->id != CT_ID_INDEXED_PATCH ||
                  is_first_at(&lines, &result->arena, result->findings.at[i]->place));
    bool of_schemas = patches->risk == CT_SCHEMAS_MAY_SHRINK;
    if (of_schemas && !has_cut_a_schema(result))
        return;
    for (size_t i = 0; i < done->docs.items.len; i++) {
        const ct_place *place = done->docs.items.at[i];
        if (!is_first_at(&lines, &result->arena, *place))
            continue;
        ct_finding *finding = ct_result_report(
            result, CT_ID_INDEXED_PATCH, CT_WARNING, *place,
            of_schemas ? "this kustomize patch reaches into a CRD's schema"
                       : "this kustomize patch addresses a CRD's version by its index");
        CT_PUSH(
            &result->arena, finding->details,
            of_schemas
                ? "check it: a field that it changes, or that a rule in it reads, may be gone now; --keep protects a field from loosening"
                : "check it: once a version is dropped or stubbed, it may hit another version, or nothing");
    }
}
