#include "engine/commands/diff_kustomizations.h"

#include "engine/inputs/builds.h"
#include "engine/inputs/render_output.h"
#include "manifest/emit.h"
#include "package/kustomize_edits.h"

typedef struct side {
    ct_arena *arena;
    const ct_inputs *inputs;
    ct_table files; /* by their real paths, to the ct_crd_results in them */
    ct_table names; /* of all CRDs */
} side;

static side side_of(ct_result *result, const ct_read_side *read) {
    ct_arena *arena = &result->arena;
    side s = {arena, .inputs = &read->sources};
    ct_table by_path = {0};
    for (size_t i = 0; s.inputs->kustomizations.len && i < s.inputs->files.len; i++) {
        const ct_input *file = &s.inputs->files.at[i];
        *ct_table_put(&by_path, arena, ct_str_of(file->path)) =
            CT_ENTRY(&s.files, arena, ct_str_of(ct_or_empty(file->real)), ct_crd_results);
    }
    for (size_t i = 0; i < read->crds.len; i++) {
        ct_crd_result *crd = read->crds.at[i];
        ct_crd_results *own =
            ct_table_get(&by_path, ct_str_of(ct_place_in_sources(result, crd->crd.place).file));
        if (crd->is_partial || !own)
            continue;
        CT_PUSH(arena, *own, crd);
        *ct_table_put(&s.names, arena, ct_str_of(crd->crd.name)) = crd;
    }
    return s;
}

/* What a kustomization builds from. */
typedef struct build {
    const char *file;
    ct_table crds; /* their names */
    /* Its own entries that may bring or patch CRDs in a way that is not read, each under a key that
     * is equal on both sides if the entry is. */
    ct_table unread;
} build;

/* Equal for two texts that differ only in layout and comments. */
static ct_str meaning_of(ct_arena *arena, ct_str text) {
    const ct_tree *tree = ct_tree_read(arena, text, CT_SYNTAX_YAML);
    return tree->error || !tree->root ? text : ct_json_text(arena, tree->root);
}

/* NULL if the entry does not matter. */
static const char *key_of(const side *s, const ct_input_kustomization *top, const build *b,
                          const ct_kustomize_entry *entry) {
    ct_arena *arena = s->arena;
    const char *written = ct_arena_copy(arena, entry->listed.path);
    const char *path =
        ct_path_absolute(arena, ct_arena_printf(arena, "/top/%s/%s", top->relative, written));
    bool is_elsewhere = *written && (*written == '/' || ct_is_remote_base(entry->listed.path) ||
                                     !(ct_path_below(path, "/top") || strcmp(path, "/top") == 0));
    if (is_elsewhere && entry->listed.kind & (CT_LISTS_PART | CT_LISTS_PATCH |
                                              CT_LISTS_REPLACEMENT | CT_LISTS_TRANSFORMER))
        return path;
    if (!ct_kustomize_may_change_crd(arena, entry, !b->crds.len))
        return NULL;
    /* A file that names the CRD which it patches is compared as a part of that CRD. */
    if (*written && entry->listed.kind == CT_LISTS_PATCH &&
        !ct_kustomize_get(entry->listed.node, "target"))
        return path;
    return ct_arena_printf(arena, "%.*s %.*s", CT_FMT(ct_json_text(arena, entry->listed.node)),
                           CT_FMT(meaning_of(arena, entry->text)));
}

static build build_of(const side *s, const ct_input_kustomization *top) {
    const ct_kustomized *k =
        ct_kustomized_read(s->inputs->archives, s->arena, top->folder, top->real);
    build b = {.file = k->files.place.file};
    for (size_t i = 0; i < k->files.members.len; i++) {
        const ct_crd_results *crds =
            ct_table_get(&s->files, ct_str_of(k->files.members.at[i].real_path));
        for (size_t j = 0; crds && j < crds->len; j++)
            ct_table_add(&b.crds, s->arena, ct_str_of(crds->at[j]->crd.name));
    }
    for (size_t i = 0; i < k->entries.len; i++) {
        const ct_kustomize_entry *entry = &k->entries.at[i];
        const char *key = strcmp(entry->by, k->real) == 0 ? key_of(s, top, &b, entry) : NULL;
        if (key && !ct_table_get(&b.unread, ct_str_of(key)))
            *CT_ENTRY(&b.unread, s->arena, ct_str_of(key), ct_kustomize_entry) = *entry;
    }
    return b;
}

/* Adds the entries that the other build lacks. */
static void add_lone(ct_arena *arena, const build *own, const build *other, bool only_patches,
                     const char *what, ct_unseen_list *found) {
    for (size_t i = 0; i < own->unread.len; i++) {
        const ct_kustomize_entry *entry = own->unread.entries.at[i];
        if ((entry->listed.kind != CT_LISTS_PART || !only_patches) &&
            !ct_table_get(&other->unread, ct_str_of(own->unread.keys.at[i])))
            CT_PUSH(arena, *found, (ct_unseen){entry->place, what});
    }
}

static bool is_built(const side *s, const ct_input_kustomization *one) {
    for (const char *const *name = ct_kustomization_names; *name; name++)
        if (ct_build_that_read(s->inputs, ct_path_join(s->arena, one->real, *name)))
            return true;
    return false;
}

static void compare(const side *old, side *now, const ct_input_kustomization *twin,
                    const ct_input_kustomization *own, ct_unseen_list *found) {
    ct_arena *arena = now->arena;
    build before = build_of(old, twin);
    build after = build_of(now, own);
    if (!is_built(old, twin) || !is_built(now, own)) {
        add_lone(
            arena, &before, &after, false,
            "this entry of the kustomization, which may bring or patch CRDs, differs or is gone",
            found);
        add_lone(arena, &after, &before, true,
                 "this patch of the kustomization, which may change CRDs, differs or is new",
                 found);
    }
    /* A CRD that is gone from NEW altogether shows in the comparison of the CRDs. */
    for (size_t i = 0; i < before.crds.len; i++) {
        ct_str name = ct_str_of(before.crds.keys.at[i]);
        if (ct_table_get(&after.crds, name) || !ct_table_get(&now->names, name))
            continue;
        *ct_table_put(&now->names, arena, name) = NULL; /* once for all kustomizations */
        CT_PUSH(
            arena, *found,
            (ct_unseen){
                {after.file, 1, 1},
                ct_arena_printf(
                    arena,
                    "the kustomization no longer builds %s; a tool that prunes then deletes the CRD with all its objects",
                    name.ptr)});
    }
}

ct_unseen_list ct_diff_kustomizations(ct_result *result, const ct_sides *sides) {
    ct_unseen_list found = {0};
    side old = side_of(result, &sides->old);
    side now = side_of(result, &sides->now);
    for (size_t i = 0; i < now.inputs->kustomizations.len; i++) {
        const ct_input_kustomization *own = now.inputs->kustomizations.at[i];
        const ct_input_kustomization *twin = ct_kustomization_twin(old.inputs, own);
        if (twin)
            compare(&old, &now, twin, own, &found);
    }
    return found;
}
