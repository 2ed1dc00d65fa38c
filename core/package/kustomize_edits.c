#include "package/kustomize_edits.h"

#include "manifest/emit.h"
#include "manifest/source.h"
#include "regexp/regexp.h"
#include "usage/scan.h"

typedef struct reader {
    ct_arena *arena;
    const ct_kustomize_entry *entry;
    ct_kustomize_edits *edits;
} reader;

static void add_selected(const reader *r, const ct_node *selector, ct_str text) {
    CT_PUSH(r->arena, *r->edits,
            (ct_kustomize_edit){text, ct_selected_name(ct_kustomize_get(selector, "group")),
                                ct_selected_name(ct_kustomize_get(selector, "kind")),
                                ct_selected_name(ct_kustomize_get(selector, "name")), selector,
                                .entry = r->entry});
}

/* A patch without a target is for the object that it names. */
static void add_named(const reader *r, const ct_node *root, ct_str text) {
    ct_kustomize_edit edit = {text, .kind = ct_node_string(CT_GET(root, "kind")),
                              .name = ct_node_string(CT_GET(CT_GET(root, "metadata"), "name")),
                              .entry = r->entry};
    if (edit.kind.len)
        CT_PUSH(r->arena, *r->edits, edit);
}

/* Of one replacement, or of a list of them. */
static void add_targets(const reader *r, const ct_node *replacement, ct_str text) {
    const ct_node *each = NULL;
    for (size_t i = 0; ct_node_type(replacement) == CT_SEQ && i < replacement->len; i++)
        add_targets(r, replacement->kids[i], text);
    CT_EACH(each, ct_kustomize_get(replacement, "targets")) {
        add_selected(r, ct_kustomize_get(each, "select"),
                     ct_json_text(r->arena, ct_kustomize_get(each, "fieldPaths")));
    }
}

/* A field spec is an item with a `path`, and without a `kind` it is for every object. Labels,
 * annotations and a namespace in their usual places are beyond the reach of a schema. */
static void add_field_specs(const reader *r, const ct_node *node) {
    ct_str path = ct_node_string(ct_kustomize_get(node, "path"));
    if (path.len && node->parent && node->parent->type == CT_SEQ &&
        !ct_str_any(path, ct_str_starts,
                    CT_WORDS("metadata/labels", "metadata/annotations", "metadata/namespace")))
        add_selected(r, node, path);
    for (size_t i = 0; i < ct_node_count(node); i++)
        if (!ct_str_is_nocase(ct_node_key(node->kids[i]), "replacements"))
            add_field_specs(r, node->kids[i]);
}

/* The patch of a PatchTransformer is an entry of its own. */
static void add_configuration(const reader *r, const ct_node *root, ct_str text) {
    if (!ct_kustomize_get(root, "patch") && !ct_kustomize_get(root, "path"))
        CT_PUSH(r->arena, *r->edits,
                (ct_kustomize_edit){text, .is_opaque = true, .entry = r->entry});
    add_field_specs(r, root);
}

/* For those documents of the entry's text that parse. */
static void each_document(const reader *r, void (*add)(const reader *, const ct_node *, ct_str)) {
    ct_source source;
    bool opened = ct_source_open_bytes(&source, r->entry->text, false);
    for (ct_chunk chunk; opened && ct_source_next(&source, &chunk);) {
        const ct_tree *tree =
            ct_tree_read(r->arena, ct_str_copy(r->arena, chunk.text), chunk.syntax);
        if (!tree->error)
            add(r, tree->root, tree->source);
    }
    ct_source_close(&source);
}

void ct_kustomize_edits_add(ct_arena *arena, const ct_kustomize_entry *entry,
                            ct_kustomize_edits *edits) {
    reader r = {arena, entry, edits};
    ct_listed_kind kind = entry->listed.kind;
    const ct_node *node = entry->listed.node;
    if (kind == CT_LISTS_PATCH && ct_kustomize_get(node, "target"))
        add_selected(&r, ct_kustomize_get(node, "target"), entry->text);
    else if (kind == CT_LISTS_PATCH)
        each_document(&r, add_named);
    else if (kind == CT_LISTS_REPLACEMENT && entry->listed.path.len)
        each_document(&r, add_targets);
    else if (kind == CT_LISTS_REPLACEMENT)
        add_targets(&r, node, entry->text);
    else if (kind == CT_LISTS_FIELD_SPECS)
        each_document(&r, add_configuration);
    else if (kind == CT_LISTS_CONFIGURATION)
        add_configuration(&r, node, entry->text);
    else if (kind == CT_LISTS_LABELS)
        add_field_specs(&r, node);
}

/* kustomize takes a selector's values for patterns, and one that is missing for any. */
static bool may_select(ct_arena *arena, const ct_node *selector, const char *key,
                       const char *value) {
    ct_str pattern = ct_node_string(ct_kustomize_get(selector, key));
    return !pattern.len ||
           ct_regexp_match(arena, ct_str_printf(arena, "^(?:%.*s)$", CT_FMT(pattern)),
                           ct_str_of(value)) != CT_NO;
}

static bool is_for_crd(ct_arena *arena, const ct_kustomize_edit *edit, bool by_kind) {
    static const char kind[] = "CustomResourceDefinition";
    if (ct_str_is(edit->kind, kind) || (edit->is_opaque && ct_str_has(edit->text, kind)))
        return true;
    /* The name of every CRD has a dot. */
    return !by_kind && edit->selector && may_select(arena, edit->selector, "kind", kind) &&
           may_select(arena, edit->selector, "group", "apiextensions.k8s.io") &&
           (!edit->name.len || ct_str_has(edit->name, "."));
}

bool ct_kustomize_may_change_crd(ct_arena *arena, const ct_kustomize_entry *entry, bool by_kind) {
    ct_kustomize_edits edits = {0};
    /* Field specs change nothing by themselves. */
    if (entry->listed.kind != CT_LISTS_FIELD_SPECS)
        ct_kustomize_edits_add(arena, entry, &edits);
    for (size_t i = 0; i < edits.len; i++)
        if (is_for_crd(arena, &edits.at[i], by_kind))
            return true;
    return false;
}

bool ct_kustomize_may_change_serving(ct_arena *arena, const ct_kustomize_edit *edit) {
    /* As a JSON pointer, as a replacement's path, or as a key in a merge patch. */
    static const char parts[] =
        "spec[/.](group|scope|names([/.]kind)?|versions([/.][^/.\\s\"',}]+([/.](name|served|schema))?)?)"
        "([\\s\"',}]|$)|\\b(served|scope|group)\"?:|\\$patch\"?: *\"?delete";
    return !edit->is_opaque && is_for_crd(arena, edit, false) &&
           ct_regexp_match(arena, ct_str_of(parts), edit->text) != CT_NO;
}
