#include "rewrite/loosenings.h"

#include "base/buf.h"
#include "base/units.h"
#include "loosen/loosen.h"
#include "loosen/looser.h"
#include "rewrite/hidden_rules.h"

static void add_parts(ct_arena *arena, const ct_loosener *loosener, const ct_edit *whole,
                      ct_edits *edits) {
    ct_loosening loosening = ct_loosen(loosener, arena, whole->schema);
    ct_edit part = *whole;
    for (size_t i = 0; i < loosening.removed.len; i++) {
        part.node = loosening.removed.at[i];
        CT_PUSH(arena, *edits, part);
    }
    for (int i = 0; whole->kind == CT_EDIT_STUB && i < CT_DOC_KEYWORDS; i++) {
        part.node = whole->schema->docs[i];
        if (part.node)
            CT_PUSH(arena, *edits, part);
    }
    for (size_t i = 0; i < loosening.opened.len; i++) {
        part.node = part.replacement = loosening.opened.at[i];
        CT_PUSH(arena, *edits, part);
    }
}

static const char *expand_version(ct_tree *tree, const ct_version *version, ct_edits wholes,
                                  ct_edits *edits, const ct_edit **refused) {
    ct_arena *arena = tree->arena;
    const ct_edit **by_index = NULL;
    for (const ct_edit *edit = wholes.at; edit < wholes.at + wholes.len; edit++) {
        if (edit->schema->version != version)
            continue;
        by_index =
            by_index ? by_index : CT_NEW_ARRAY(arena, const ct_edit *, version->schema->nodes);
        const ct_edit **slot = &by_index[ct_schema_index(edit->schema)];
        if (!*slot || (*slot)->kind != CT_EDIT_STUB)
            *slot = edit;
    }
    const ct_loosener *loosener = by_index ? ct_loosener_new(arena, version) : NULL;
    for (size_t i = 0; by_index && i < version->schema->nodes;) {
        if (!(*refused = by_index[i++]))
            continue;
        const ct_schema *schema = (*refused)->schema;
        const char *obstacle = ct_hidden_rules_loosening_obstacle(tree, schema);
        if (obstacle || (obstacle = ct_loosener_obstacle(loosener, arena, schema)))
            return obstacle;
        add_parts(arena, loosener, *refused, edits);
        i += schema->nodes - 1;
    }
    return NULL;
}

const char *ct_loosenings_expand(ct_tree *tree, const ct_crd *crd, ct_edits *edits,
                                 const ct_edit **refused) {
    ct_edits wholes = {0};
    for (size_t i = 0; i < edits->len; i++)
        if (ct_edit_loosens(&edits->at[i]))
            CT_PUSH(tree->arena, wholes, edits->at[i]);
    if (!wholes.len)
        return NULL;
    CT_FILTER(*edits, i, !ct_edit_loosens(&edits->at[i]));
    const char *obstacle = NULL;
    for (const ct_version *version = crd->versions; version && !obstacle; version = version->next)
        obstacle = expand_version(tree, version, wholes, edits, refused);
    return obstacle;
}

const char *ct_loosenings_objection(ct_tree *tree, const ct_crd *crd, ct_edits edits) {
    ct_edits loosenings = {0};
    const char *origin = NULL;
    bool are_own = true; /* none is a rule's own removal or replacement, the likelier culprit */
    for (const ct_edit *edit = edits.at; edit < edits.at + edits.len; edit++) {
        if (edit->class_ != CT_LOOSENING)
            continue;
        CT_PUSH(tree->arena, loosenings, *edit);
        origin = are_own ? edit->origin : origin;
        are_own &= ct_edit_loosens(edit);
    }
    if (!loosenings.len)
        return NULL;
    ct_marks marks = ct_marks_set(tree, loosenings);
    const char *objection = NULL;
    for (const ct_version *version = crd->versions; version && !objection; version = version->next)
        if (version->schema)
            objection = ct_looser_objection(tree->arena, version->schema->node,
                                            ct_marks_intended(&marks, version->schema->node),
                                            version->node);
    ct_marks_clear(&marks);
    return objection
               ? ct_arena_printf(
                     tree->arena,
                     "%s proposed an edit that exceeds its class: it is called loosening, but %s",
                     origin, objection)
               : NULL;
}

typedef struct subtree {
    const ct_schema *schema;
    int64_t fields;
} subtree;

static int64_t count_fields(const ct_schema *top) {
    int64_t count = 0;
    const ct_schema *schema = top;
    for (uint32_t i = 0; i < top->nodes; i++, schema = schema->next)
        count += schema->link == CT_LINK_PROPERTY && !schema->in_junctor;
    return count;
}

static int compare_largest_first(const void *left, const void *right) {
    const subtree *a = left;
    const subtree *b = right;
    return a->fields != b->fields ? CT_ORDER(b->fields, a->fields)
                                  : CT_ORDER(a->schema->node->entry, b->schema->node->entry);
}

/* A field that several versions have is named once. */
static const char *name_largest(ct_arena *arena, const subtree *subtrees, size_t count) {
    enum { SHOWN = 3 };
    ct_buf text = {0};
    if (count > SHOWN)
        ct_buf_printf(&text, "of %s ", ct_show_count(arena, (int64_t)count, "subtree"));
    ct_buf_puts(&text, count > SHOWN ? "loosened, the largest: " : "loosened: ");
    ct_table shown = {0};
    for (size_t i = 0; i < count && shown.len < SHOWN; i++) {
        const char *name = ct_schema_field_name(arena, subtrees[i].schema);
        if (ct_table_add(&shown, arena, ct_str_of(name)))
            ct_buf_printf(&text, "%s`%s` (%s)", shown.len > 1 ? ", " : "", name,
                          ct_show_count(arena, subtrees[i].fields, "field"));
    }
    return ct_buf_finish(&text, arena).ptr;
}

static bool is_dropped(const ct_version *version, ct_edits edits) {
    for (const ct_edit *edit = edits.at; edit < edits.at + edits.len; edit++)
        if (edit->node == version->node && !edit->replacement)
            return true;
    return false;
}

static void explain_stub(ct_linter *linter, const ct_version *version) {
    ct_arena *keep = linter->keep;
    const ct_crd *crd = version->crd;
    ct_finding *finding = ct_linter_report(
        linter, CT_ID_STUBBED, CT_NOTE, crd, version->schema->node,
        "the unserved version %.*s of %.*s keeps only its defaults, merge markers and nested objects",
        CT_FMT(version->name), CT_FMT(crd->name));
    finding->version = ct_arena_copy(keep, version->name);
    ct_finding_detail(
        keep, finding,
        "valid objects are stored and merged as before; if the version is served again, it "
        "stores wrong, unknown and null values too");
    ct_finding_detail(
        keep, finding,
        "if an object stored in this version has a field that its schema no longer had, that "
        "field is read back wherever the version asked for allows it");
}

void ct_loosenings_explain(ct_linter *linter, const ct_crd *crd, ct_edits edits) {
    CT_VEC(subtree) subtrees = {0};
    int64_t lost = 0;
    int64_t single = 0; /* a plugin's own removals */
    const ct_schema *last = NULL;
    for (const ct_edit *edit = edits.at; edit < edits.at + edits.len; edit++) {
        single += edit->class_ == CT_LOOSENING && !ct_edit_loosens(edit);
        if (!ct_edit_loosens(edit) || edit->schema == last)
            continue;
        last = edit->schema;
        subtree loosened = {last, count_fields(last)};
        lost += loosened.fields;
        /* No request reaches an unserved version, so a stub lets no wrong value in. */
        if (edit->kind == CT_EDIT_STUB)
            explain_stub(linter, last->version);
        else
            CT_PUSH(linter->scratch, subtrees, loosened);
    }
    if (!subtrees.len && !single)
        return;
    int64_t all = 0;
    CT_EACH_VERSION(version, crd) {
        if (version->schema && !is_dropped(version, edits))
            all += count_fields(version->schema);
    }
    ct_arena *keep = linter->keep;
    long long percent = all ? (all - lost) * 100 / all : 0;
    const char *share =
        percent || lost == all ? ct_arena_printf(keep, "%lld%%", percent) : "under 1%";
    const char *message =
        subtrees.len ? ct_arena_printf(keep, "%.*s still validates %s of its %s", CT_FMT(crd->name),
                                       share, ct_show_count(keep, all, "field"))
                     : ct_arena_printf(keep, "%.*s validates less than before", CT_FMT(crd->name));
    ct_finding *finding =
        ct_linter_report(linter, CT_ID_LOOSENED, CT_NOTE, crd, NULL, "%s", message);
    CT_SORT(subtrees, compare_largest_first);
    if (subtrees.len)
        ct_finding_detail(keep, finding, "%s",
                          name_largest(linter->scratch, subtrees.at, subtrees.len));
    if (single)
        ct_finding_detail(keep, finding, "rules have removed %s",
                          ct_show_count(keep, single, "constraint"));
}
