#include "engine/diff_kustomizations.h"

#include "crd/signs.h"
#include "crd/usage_scan.h"

static ct_str text_of(ct_arena *arena, const ct_inputs *side, const ct_input *file) {
    return ct_side_file_text(
        side->archives, arena,
        (ct_side_file){.path = file->found_at, .real = file->real, .text = file->text});
}

/* What the kustomization lists. */
static ct_usage read_entries(ct_arena *arena, const ct_inputs *side, const ct_input *file) {
    ct_usage usage = {.arena = arena};
    ct_str text = text_of(arena, side, file);
    const ct_tree *tree = ct_tree_read(arena, text, CT_SYNTAX_YAML);
    if (!tree->error && ct_node_type(tree->root) == CT_MAP)
        ct_usage_scan_root(&usage, tree->root, file->path,
                           &(ct_locator){.text = text, .first_line = 1, .first_column = 1});
    return usage;
}

/* As an absolute path, with the side's top at /top. */
static const char *target_of(ct_arena *arena, const ct_input *file, const ct_reference *entry) {
    return ct_path_absolute(arena,
                            ct_arena_printf(arena, "/top/%s/../%s", file->relative, entry->path));
}

/* What is gone from the side itself shows in the comparison of the files. */
static bool may_bring_crds(ct_arena *arena, const ct_inputs *side, const ct_reference *entry,
                           const char *target) {
    const char *inside = ct_path_below(target, "/top");
    if (!inside || ct_is_remote_base(ct_str_of(entry->path)))
        return true;
    for (size_t i = 0; i < side->files.len; i++) {
        const ct_input *file = &side->files.at[i];
        if ((strcmp(file->relative, inside) == 0 || ct_path_below(file->relative, inside)) &&
            ct_crd_kind_shows_in(text_of(arena, side, file)))
            return true;
    }
    return false;
}

/* A kustomization, and the side that it is of. */
typedef struct listing {
    const ct_inputs *side;
    const ct_input *file;
} listing;

static void add_entries_only_in(ct_arena *arena, listing own, listing other, bool only_patches,
                                const char *what, ct_side_faults *found) {
    ct_usage others = read_entries(arena, other.side, other.file);
    ct_table listed = {0};
    for (size_t i = 0; i < others.references.len; i++)
        *ct_table_put(&listed, arena,
                      ct_str_of(target_of(arena, other.file, &others.references.at[i]))) = arena;
    ct_usage entries = read_entries(arena, own.side, own.file);
    for (size_t i = 0; i < entries.references.len; i++) {
        const ct_reference *entry = &entries.references.at[i];
        const char *target = target_of(arena, own.file, entry);
        if ((entry->is_patch || !only_patches) && !ct_table_get(&listed, ct_str_of(target)) &&
            may_bring_crds(arena, other.side, entry, target))
            CT_PUSH(arena, *found, (ct_side_fault){.place = entry->place, .what = what});
    }
}

ct_side_faults ct_diff_kustomizations(ct_arena *arena, const ct_sides *sides) {
    const ct_inputs *old = &sides->old.sources;
    const ct_inputs *now = &sides->now.sources;
    ct_table of_old = {0};
    for (size_t i = 0; i < old->files.len; i++)
        if (ct_is_kustomization_name(ct_path_name(old->files.at[i].relative)))
            *ct_table_put(&of_old, arena, ct_str_of(old->files.at[i].relative)) = &old->files.at[i];
    ct_side_faults found = {0};
    for (size_t i = 0; of_old.len && i < now->files.len; i++) {
        listing after = {now, &now->files.at[i]};
        listing before = {old, ct_table_get(&of_old, ct_str_of(after.file->relative))};
        if (!before.file)
            continue;
        add_entries_only_in(
            arena, before, after, false,
            "the kustomization no longer has this entry, which may bring or patch CRDs; pruning deletes a CRD that is no longer built, with all its objects",
            &found);
        add_entries_only_in(arena, after, before, true,
                            "the kustomization has this new patch, which may change CRDs", &found);
    }
    return found;
}
