#include "engine/indexed_patch.h"

#include "base/os.h"
#include "rewrite/loosenings.h"

static const char into_schema[] = "this kustomize patch reaches into a CRD's schema";

/* Reports the first JSON patch or replacement with a path such as /spec/versions/1/... that goes on
 * to `below`. It searches the text, since a kustomization may hold its patches in strings. */
static void warn(ct_doc *doc, const char *below, const char *message, const char *detail) {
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
            ct_node place = {.entry = (uint32_t)(at - text.ptr)};
            ct_finding *finding = ct_linter_report(&doc->linter, "strip/indexed-patch", CT_WARNING,
                                                   NULL, &place, message);
            CT_PUSH(doc->linter.keep, finding->details, detail);
            return;
        }
    }
}

void ct_indexed_patch_warn_of_versions(ct_doc *doc) {
    warn(doc, NULL, "this kustomize patch addresses a CRD's version by its index",
         "check it: once a version is dropped or stubbed, it may hit another version, or nothing");
}

void ct_indexed_patch_warn_of_schemas(ct_doc *doc) {
    warn(
        doc, "openAPIV3Schema", into_schema,
        "check it: a field that it changes, or that a rule in it reads, may be gone now; --keep protects a field from loosening");
}

static bool has_cut_a_schema(const ct_result *result) {
    for (size_t i = 0; i < result->findings.len; i++)
        if (strcmp(result->findings.at[i]->rule, CT_LOOSENED) == 0)
            return true;
    /* A stub has no finding of its own. */
    for (size_t i = 0; i < result->crds.len; i++)
        if (result->crds.at[i]->after.cost.schema_nodes < result->crds.at[i]->cost.schema_nodes)
            return true;
    return false;
}

void ct_indexed_patch_conclude(ct_result *result) {
    if (has_cut_a_schema(result))
        return;
    size_t kept = 0;
    for (size_t i = 0; i < result->findings.len; i++)
        if (result->findings.at[i]->message != into_schema)
            result->findings.at[kept++] = result->findings.at[i];
    result->findings.len = kept;
}
