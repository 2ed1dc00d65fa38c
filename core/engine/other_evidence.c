#include "engine/other_evidence.h"

#include "crd/metrics.h"
#include "files/walk.h"

typedef struct finder {
    ct_arena *arena;
    ct_inputs *evidence;
    ct_table visited; /* real paths */
} finder;

static bool opens_as_manifest(ct_str text) {
    while (text.len) {
        ct_str line = ct_str_trim(ct_str_cut(&text, '\n'));
        if (!line.len || line.ptr[0] == '#' || ct_str_starts(line, "---"))
            continue;
        if (line.ptr[0] == '{')
            return ct_str_has(line, "\"apiVersion\"") ||
                   ct_str_starts(ct_str_trim(text), "\"apiVersion\"");
        return ct_str_starts(line, "apiVersion:") || ct_str_starts(line, "kind:");
    }
    return false;
}

/* Opening a file reads its start, which is enough. */
static bool is_evidence(const char *path) {
    const char *name = ct_path_name(path);
    if (strstr(name, ".yaml.") || strstr(name, ".yml.") || ct_path_has_extension(name, "j2") ||
        strcmp(name, "Kustomization") == 0)
        return true;
    ct_source source;
    bool found =
        ct_source_open(&source, path, false) &&
        (ct_is_metrics(ct_source_text(&source)) || ct_is_kubectl_error(ct_source_text(&source)) ||
         opens_as_manifest(ct_source_text(&source)));
    ct_source_close(&source);
    return found;
}

static ct_walk_step visit(void *context, ct_walk_entry *entry) {
    finder *f = context;
    const char *name = ct_path_name(entry->path);
    if (entry->error || !entry->real || entry->packed ||
        (entry->parent && (name[0] == '.' || strcmp(name, "node_modules") == 0)))
        return CT_WALK_NEXT;
    void **visited = ct_table_put(&f->visited, f->arena, ct_str_of(entry->real));
    if (*visited)
        return CT_WALK_NEXT;
    *visited = f;
    if (entry->type == CT_WALK_FOLDER)
        return entry->parent && ct_path_below(entry->parent->real, entry->real) ? CT_WALK_NEXT
                                                                                : CT_WALK_ENTER;
    if (entry->parent && !ct_is_manifest_name(name) && !ct_is_evidence_name(name) &&
        is_evidence(entry->path))
        CT_PUSH(f->arena, f->evidence->files, (ct_input){.path = entry->path, .is_guess = true});
    return CT_WALK_NEXT;
}

void ct_other_evidence_find(ct_result *result, const char *path, ct_inputs *evidence) {
    finder f = {.arena = &result->arena, .evidence = evidence};
    if (strcmp(path, "-") != 0)
        ct_walk(&result->archives, &result->arena, path, visit, &f);
}
