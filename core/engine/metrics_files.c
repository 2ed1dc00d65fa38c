#include "engine/metrics_files.h"

#include "crd/metrics.h"
#include "files/walk.h"

typedef struct finder {
    ct_arena *arena;
    ct_inputs *evidence;
    ct_table visited; /* real paths */
} finder;

/* Opening a file reads its start, which is enough. */
static bool holds_metrics(const char *path) {
    ct_source source;
    bool found = ct_source_open(&source, path, false) && ct_is_metrics(ct_source_text(&source));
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
        holds_metrics(entry->path))
        CT_PUSH(f->arena, f->evidence->files, (ct_input){.path = entry->path});
    return CT_WALK_NEXT;
}

void ct_metrics_files_find(ct_result *result, const char *path, ct_inputs *evidence) {
    finder f = {.arena = &result->arena, .evidence = evidence};
    if (strcmp(path, "-") != 0)
        ct_walk(&result->archives, &result->arena, path, visit, &f);
}
