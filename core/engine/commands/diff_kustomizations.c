#include "engine/commands/diff_kustomizations.h"

#include "crd/signs.h"
#include "engine/inputs/builds.h"
#include "manifest/emit.h"
#include "regexp/regexp.h"
#include "usage/scan.h"

/* One side's files. A path here is absolute, with the side's top at /top. */
typedef struct side {
    ct_arena *arena;
    ct_table files; /* by their paths, to their ct_input; a folder stands for its kustomization */
    ct_table crds;  /* by the path that reports give a file, to the ct_crd_results in it */
    ct_table names; /* of all CRDs */
} side;

static const char *path_of(ct_arena *arena, const ct_input *file, const char *beside) {
    return ct_path_absolute(
        arena, beside ? ct_arena_printf(arena, "/top/%s/../%s", file->route.relative, beside)
                      : ct_arena_printf(arena, "/top/%s", file->route.relative));
}

static bool is_kustomization(const ct_input *file) {
    return ct_is_kustomization_name(ct_path_name(file->route.relative));
}

static side side_of(ct_arena *arena, const ct_read_side *read) {
    side s = {.arena = arena};
    for (size_t i = 0; i < read->sources.files.len; i++) {
        ct_input *file = &read->sources.files.at[i];
        *ct_table_put(&s.files, arena, ct_str_of(path_of(arena, file, NULL))) = file;
        if (is_kustomization(file))
            *ct_table_put(&s.files, arena, ct_str_of(path_of(arena, file, "."))) = file;
    }
    for (size_t i = 0; i < read->crds.len; i++) {
        ct_crd_result *crd = read->crds.at[i];
        if (crd->is_partial)
            continue;
        ct_crd_results *own =
            CT_ENTRY(&s.crds, arena, ct_str_of(crd->crd.place.file), ct_crd_results);
        CT_PUSH(arena, *own, crd);
        *ct_table_put(&s.names, arena, ct_str_of(crd->crd.name)) = crd;
    }
    return s;
}

/* An entry of a kustomization that may bring or patch CRDs in a way that is not read. */
typedef struct unread_entry {
    const char *id; /* equal on both sides if the entry is */
    bool is_patch;
    ct_place place;
} unread_entry;

/* What a kustomization builds from. */
typedef struct build {
    ct_table reached; /* the paths of files, and the names of the CRDs in them */
    ct_crd_results crds;
    ct_table unread; /* by their ids */
} build;

static void add_unread(const side *s, build *b, unread_entry entry) {
    unread_entry *first = CT_ENTRY(&b->unread, s->arena, ct_str_of(entry.id), unread_entry);
    *first = first->id ? *first : entry;
}

/* kustomize takes a selector without a kind for all kinds, and its values for patterns. */
static bool may_select_crd(const side *s, const ct_node *selector, const build *b) {
    ct_str kind = ct_node_string(CT_GET(selector, "kind"));
    ct_str group = ct_node_string(CT_GET(selector, "group"));
    const char *name = ct_arena_copy(s->arena, ct_node_string(CT_GET(selector, "name")));
    return ct_node_type(selector) == CT_MAP && b->crds.len &&
           (!kind.len ||
            ct_regexp_match(s->arena, kind, CT_STR("CustomResourceDefinition")) != CT_NO) &&
           (!group.len ||
            ct_regexp_match(s->arena, group, CT_STR("apiextensions.k8s.io")) != CT_NO) &&
           (!*name || strpbrk(name, "*+?[(|") || ct_table_get(&b->reached, ct_str_of(name)));
}

/* For a patch, or for a replacement with its `targets`. */
static bool may_target_crd(const side *s, const ct_node *entry, const build *b) {
    const ct_node *target = NULL;
    CT_EACH(target, CT_GET(entry, "targets")) {
        if (may_select_crd(s, CT_GET(target, "select"), b))
            return true;
    }
    return may_select_crd(s, CT_GET(entry, "target"), b);
}

/* A patch with a target may lie in the entry, or in a file that does not name CRDs itself. */
static void add_targeted_patches(const side *s, const ct_input *file, const ct_node *root,
                                 ct_locator *locator, build *b) {
    const ct_node *list = NULL;
    CT_EACH(list, root) {
        const ct_node *entry = NULL;
        CT_EACH(entry, list) {
            ct_str json = ct_json_text(s->arena, entry);
            bool changes = ct_str_starts(ct_node_key(list), "patches") ||
                           ct_str_is(ct_node_key(list), "replacements");
            if (!changes || !(ct_crd_kind_shows_in(json) || may_target_crd(s, entry, b)))
                continue;
            const char *path = ct_arena_copy(s->arena, ct_node_string(CT_GET(entry, "path")));
            const ct_input *patch =
                *path ? ct_table_get(&s->files, ct_str_of(path_of(s->arena, file, path))) : NULL;
            ct_str text = patch ? ct_input_text(s->arena, patch) : CT_STR("");
            const ct_tree *tree = ct_tree_read(s->arena, text, CT_SYNTAX_YAML);
            ct_str body = tree->error || !tree->root ? text : ct_json_text(s->arena, tree->root);
            add_unread(
                s, b,
                (unread_entry){ct_arena_printf(s->arena, "%.*s %.*s", CT_FMT(json), CT_FMT(body)),
                               true, ct_locate(locator, file->path, entry->entry)});
        }
    }
}

static void add_file(const side *s, const ct_input *file, bool is_top, build *b) {
    ct_arena *arena = s->arena;
    if (!ct_table_add(&b->reached, arena, ct_str_of(path_of(arena, file, NULL))))
        return;
    const ct_crd_results *crds = ct_table_get(&s->crds, ct_str_of(file->path));
    for (size_t i = 0; crds && i < crds->len; i++) {
        CT_PUSH(arena, b->crds, crds->at[i]);
        ct_table_add(&b->reached, arena, ct_str_of(crds->at[i]->crd.name));
    }
    if (!is_kustomization(file))
        return;
    ct_locator locator = {
        .text = ct_input_text(s->arena, file), .first_line = 1, .first_column = 1};
    const ct_tree *tree = ct_tree_read(arena, locator.text, CT_SYNTAX_YAML);
    if (tree->error || ct_node_type(tree->root) != CT_MAP)
        return;
    ct_usage entries = {.arena = arena};
    ct_usage_scan_root(&(ct_scan){&entries, tree, .site = {{.file = file->path}, &locator}},
                       tree->root);
    for (size_t i = 0; i < entries.references.len; i++) {
        const ct_reference *entry = &entries.references.at[i];
        if (entry->kind != CT_TO_RESOURCE)
            continue;
        const char *path = path_of(arena, file, entry->path);
        const ct_input *target = ct_table_get(&s->files, ct_str_of(path));
        bool is_elsewhere =
            !ct_path_below(path, "/top") || ct_is_remote_base(ct_str_of(entry->path));
        if (target && !entry->is_patch)
            add_file(s, target, false, b);
        else if (is_top &&
                 (target ? ct_crd_kind_shows_in(ct_input_text(s->arena, target)) : is_elsewhere))
            add_unread(s, b,
                       (unread_entry){ct_arena_printf(arena, "%d %s", entry->is_patch, path),
                                      entry->is_patch, entry->place});
    }
    if (is_top)
        add_targeted_patches(s, file, tree->root, &locator, b);
}

/* Adds the entries that the other build lacks. */
static void add_lone(ct_arena *arena, const build *own, const build *other, bool only_patches,
                     const char *what, ct_unseen_list *found) {
    for (size_t i = 0; i < own->unread.entries.len; i++) {
        const unread_entry *entry = own->unread.entries.at[i];
        if ((entry->is_patch || !only_patches) &&
            !ct_table_get(&other->unread, ct_str_of(entry->id)))
            CT_PUSH(arena, *found, (ct_unseen){entry->place, what});
    }
}

ct_unseen_list ct_diff_kustomizations(ct_arena *arena, const ct_sides *sides) {
    ct_unseen_list found = {0};
    side old = side_of(arena, &sides->old);
    side now = side_of(arena, &sides->now);
    for (size_t i = 0; i < sides->now.sources.files.len; i++) {
        const ct_input *file = &sides->now.sources.files.at[i];
        const ct_input *twin = is_kustomization(file)
                                   ? ct_table_get(&old.files, ct_str_of(path_of(arena, file, NULL)))
                                   : NULL;
        if (!twin || ct_builds_have_read(&sides->now.sources, file->real))
            continue;
        build before = {0};
        build after = {0};
        add_file(&old, twin, true, &before);
        add_file(&now, file, true, &after);
        add_lone(
            arena, &before, &after, false,
            "this entry of the kustomization, which may bring or patch CRDs, differs or is gone",
            &found);
        add_lone(arena, &after, &before, true,
                 "this patch of the kustomization, which may change CRDs, differs or is new",
                 &found);
        /* A CRD that is gone from NEW altogether shows in the comparison of the CRDs. */
        for (size_t j = 0; j < before.crds.len; j++) {
            ct_str name = ct_str_of(before.crds.at[j]->crd.name);
            if (ct_table_get(&after.reached, name) || !ct_table_get(&now.names, name))
                continue;
            *ct_table_put(&now.names, arena, name) = NULL; /* once for all kustomizations */
            CT_PUSH(
                arena, found,
                (ct_unseen){
                    {file->path, 1, 1},
                    ct_arena_printf(
                        arena,
                        "the kustomization no longer builds %s; a tool that prunes then deletes the CRD with all its objects",
                        name.ptr)});
        }
    }
    return found;
}
