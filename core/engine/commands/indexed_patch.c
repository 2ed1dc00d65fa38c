#include "engine/commands/indexed_patch.h"

#include "base/os.h"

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

void ct_indexed_patch_find(ct_doc *doc, ct_patch_risk risk) {
    if (risk != CT_NO_PATCH_RISK)
        find(doc, risk == CT_SCHEMAS_MAY_SHRINK ? "openAPIV3Schema" : NULL);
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

void ct_indexed_patch_report(const ct_pass_result *done, ct_result *result, ct_patch_risk risk) {
    bool of_schemas = risk == CT_SCHEMAS_MAY_SHRINK;
    if (of_schemas && !has_cut_a_schema(result))
        return;
    for (size_t i = 0; i < done->docs.items.len; i++) {
        ct_finding *finding = ct_result_report(
            result, CT_ID_INDEXED_PATCH, CT_WARNING, *(const ct_place *)done->docs.items.at[i],
            of_schemas ? "this kustomize patch reaches into a CRD's schema"
                       : "this kustomize patch addresses a CRD's version by its index");
        CT_PUSH(
            &result->arena, finding->details,
            of_schemas
                ? "check it: a field that it changes, or that a rule in it reads, may be gone now; --keep protects a field from loosening"
                : "check it: once a version is dropped or stubbed, it may hit another version, or nothing");
    }
}
