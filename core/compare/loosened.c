#include "compare/loosened.h"

#include "base/buf.h"
#include "base/units.h"

/* A schema that lost something, below none that did, with all that was lost in it. */
typedef struct subtree {
    const ct_node *before, *after;
    const char *path; /* NULL until a loss is counted for it */
    int64_t fields, constraints;
    ct_str keyword; /* of the last of those constraints */

} subtree;

typedef struct tally {
    ct_arena *arena;
    ct_loosened *result;
    CT_VEC(subtree *) subtrees;
    bool has_only_markers; /* that had no effect; they are named only where nothing else is lost */
} tally;

static bool is_counted(const tally *t, const ct_node *entry, ct_loss loss) {
    return loss != CT_LOST_NOTHING ||
           (t->has_only_markers && ct_keyword_find(entry) != CT_KW_UNKNOWN);
}

static int64_t fields_below(const ct_node *schema) {
    if (ct_node_type(schema) != CT_MAP)
        return 0;
    int64_t count =
        fields_below(CT_KEYWORD(schema, ITEMS)) + fields_below(CT_KEYWORD(schema, ADDITIONAL));
    const ct_node *properties = CT_KEYWORD(schema, PROPERTIES);
    for (size_t i = 0; i < ct_node_count(properties); i++)
        count += 1 + fields_below(properties->kids[i]);
    return count;
}

static void note_schema(void *context, const ct_schema_pair *at, const ct_node *entry,
                        ct_loss loss) {
    tally *t = context;
    if (is_counted(t, entry, loss) && !ct_loosened_has_schema(t->result, at->before))
        *ct_node_slot(&t->result->schemas, t->arena, at->before) = CT_NEW(t->arena, subtree);
}

static subtree *subtree_around(tally *t, const ct_schema_pair *at) {
    const ct_schema_pair *top = at;
    for (const ct_schema_pair *above = at->parent; above; above = above->parent)
        if (ct_loosened_has_schema(t->result, above->before))
            top = above;
    subtree *found = ct_table_get(&t->result->schemas, ct_node_address(&top->before));
    if (!found->path) {
        *found =
            (subtree){top->before, top->after, ct_schema_pair_path(t->arena, top), .fields = 0};
        CT_PUSH(t->arena, t->subtrees, found);
    }
    return found;
}

static void note_harm(void *context, const ct_node *entry, ct_harm harm) {
    tally *t = context;
    *ct_node_slot(&t->result->harms, t->arena, entry) = CT_COPY(t->arena, harm);
}

static void count_loss(void *context, const ct_schema_pair *at, const ct_node *entry,
                       ct_loss loss) {
    tally *t = context;
    *ct_node_slot(&t->result->entries, t->arena, entry) = t;
    if (!is_counted(t, entry, loss))
        return;
    subtree *around = subtree_around(t, at);
    if (loss == CT_LOST_FIELD || loss == CT_LOST_ELEMENTS)
        around->fields += (loss == CT_LOST_FIELD) + fields_below(entry);
    if (loss != CT_LOST_FIELD && loss != CT_LOST_PRUNING) {
        around->constraints++;
        around->keyword = ct_node_key(entry);
    }
}

static int by_loss(const void *left, const void *right) {
    const subtree *a = *(subtree *const *)left;
    const subtree *b = *(subtree *const *)right;
    int order = CT_ORDER(b->fields, a->fields);
    return order ? order : CT_ORDER(b->constraints, a->constraints);
}

static const char *describe_loss(ct_arena *arena, const subtree *s) {
    if (s->fields)
        return ct_show_count(arena, s->fields, "field");
    if (s->constraints == 1)
        return ct_arena_printf(arena, "`%.*s`", CT_FMT(s->keyword));
    return s->constraints ? ct_show_count(arena, s->constraints, "constraint")
                          : "unknown fields are kept";
}

static const char *describe_largest(const tally *t) {
    enum { SHOWN = 3 };
    ct_buf out = {0};
    for (size_t i = 0; i < t->subtrees.len && i < SHOWN; i++) {
        const subtree *s = t->subtrees.at[i];
        ct_buf_printf(&out, "%s`%s` (%s)", i ? ", " : "at ", *s->path ? s->path : ".",
                      describe_loss(t->arena, s));
    }
    if (t->subtrees.len > SHOWN)
        ct_buf_printf(&out, " and %s more",
                      ct_show_number(t->arena, (int64_t)t->subtrees.len - SHOWN));
    return ct_buf_finish(&out, t->arena).ptr;
}

static const char *describe_total(const tally *t, const ct_node *before) {
    if (t->has_only_markers)
        return "the schema has lost only markers that had no effect";
    int64_t fields = 0;
    int64_t constraints = 0;
    for (size_t i = 0; i < t->subtrees.len; i++) {
        fields += t->subtrees.at[i]->fields;
        constraints += t->subtrees.at[i]->constraints;
    }
    ct_buf out = {0};
    ct_buf_puts(&out, "the schema is loosened");
    if (fields)
        ct_buf_printf(&out, " by %s of its %s", ct_show_number(t->arena, fields),
                      ct_show_count(t->arena, fields_below(before), "field"));
    if (constraints)
        ct_buf_printf(&out, "%s by %s%s", fields ? ", and" : "",
                      ct_show_count(t->arena, constraints, "constraint"),
                      fields ? " on the rest" : "");
    return ct_buf_finish(&out, t->arena).ptr;
}

ct_loosened ct_loosened_between(ct_arena *arena, const ct_node *before, const ct_node *after,
                                const ct_node *version) {
    ct_loosened result = {0};
    tally t = {.arena = arena, .result = &result};
    /* The schemas are noted first, since a schema's own loss may come after those below it. */
    ct_loss_handlers noting = {note_schema, note_harm, &t};
    ct_looser_losses(arena, before, after, version, &noting);
    t.has_only_markers = !result.schemas.len;
    if (t.has_only_markers)
        ct_looser_losses(arena, before, after, version, &noting);
    if (result.schemas.len)
        ct_looser_losses(arena, before, after, version,
                         &(ct_loss_handlers){count_loss, note_harm, &t});
    if (!t.subtrees.len)
        return result;
    CT_SORT(t.subtrees, by_loss);
    result.what = describe_total(&t, before);
    result.where = describe_largest(&t);
    result.field = t.subtrees.at[0]->path;
    result.before = t.subtrees.at[0]->before;
    result.after = t.subtrees.at[0]->after;
    return result;
}
