#include "rewrite/escapes.h"

#include "manifest/read.h"
#include "manifest/template.h"
#include "manifest/template_literals.h"
#include "schema/keyword.h"

/* A node of documentation, with the actions that follow its text and may be its last words. */
typedef struct passage {
    const ct_node *node;
    size_t end;
} passage;

typedef CT_VEC(passage) passages;

/* While the actions of a document are read in order. */
typedef struct finder {
    ct_tree *tree;
    ct_template_scope scope;
    size_t next;                    /* the index of an action */
    size_t open_meant, open_strays; /* in the passage at hand */
} finder;

/* A line of nothing but actions is masked as empty, so it is no part of the node. */
static size_t end_of_passage(const ct_tree *tree, const ct_node *node) {
    ct_str text = tree->source;
    if (node->type != CT_STRING ||
        (node->style != CT_STYLE_PLAIN && !ct_node_is_block_scalar(node)))
        return node->end;
    size_t column = ct_column_of(text, node->entry);
    size_t end = node->end;
    for (size_t at = end; at < tree->text.len && ct_is_space(tree->text.ptr[at]); at++) {
        if (ct_is_space(text.ptr[at]) || (at > end && text.ptr[at] != '{'))
            continue;
        if (ct_column_of(text, at) <= column)
            break;
        end = at + 1;
    }
    return end;
}

static int compare_passages(const void *a, const void *b) {
    return CT_ORDER(((const passage *)a)->node->start, ((const passage *)b)->node->start);
}

static passages passages_with_actions(const ct_tree *tree, const ct_crd *crd) {
    passages all = {0};
    CT_EACH_SCHEMA_OF_CRD(schema, crd) {
        for (int i = 0; i < CT_DOC_KEYWORDS; i++) {
            const ct_node *node = schema->docs[i];
            size_t end = node ? end_of_passage(tree, node) : 0;
            if (node && ct_template_has_action(tree, node->start, end))
                CT_PUSH(tree->arena, all, (passage){node, end});
        }
    }
    CT_SORT(all, compare_passages);
    return all;
}

static bool uses_chart(ct_str action) {
    static const char *const words[] = {".Values",       ".Release", ".Chart",      ".Files",
                                        ".Capabilities", "include ", "template \"", NULL};
    /* Braces that are never closed reach to the end of the next action. */
    ct_str own = ct_str_from(action, 2);
    own = ct_str_cut(&own, '{');
    return ct_str_any(own, ct_str_has, words);
}

/* As `{{ date }}` is, although Helm has a function of that name; and `{{ . }}` at the top. */
static bool is_placeholder(const finder *f, ct_str action) {
    ct_str rest = ct_action_body(action);
    if (ct_str_starts(rest, ".") && ct_template_scope_is_top(&f->scope))
        return ct_str_is(ct_str_trim(ct_str_from(rest, 1)), "}}");
    return ct_take_word(&rest).ptr && ct_str_is(ct_str_trim(rest), "}}");
}

/* Parses the action, which takes effect only if it is meant. */
static bool is_stray(finder *f, const ct_action *action, const char **fault) {
    ct_str text = ct_action_text(f->tree, action);
    bool closes = action->flow >= CT_FLOW_ELSE;
    bool amid_text = f->tree->text.ptr[action->start] == 'x';
    if (f->open_strays && action->kind != CT_ACTION_TEXT && closes)
        return true;
    ct_template_scope before = f->scope;
    if (closes && !f->open_meant && amid_text && before.open.len)
        return true;
    ct_parsed_action parsed = ct_template_parse_action(&f->scope, f->tree->source, action->start);
    *fault = f->open_strays ? NULL : parsed.fault;
    bool is_text = parsed.fault || parsed.reads_unknown_field ||
                   (action->kind == CT_ACTION_OUTPUT && is_placeholder(f, text));
    bool stray = f->open_strays ? action->kind != CT_ACTION_TEXT : is_text && !uses_chart(text);
    /* A trimmed `end` too many is a mistake in the chart's own conditions. */
    stray &= !(closes && (f->open_meant || ct_str_starts(text, "{{-")) && !amid_text);
    if (stray && !closes) {
        f->scope.open.len = before.open.len;
        f->scope.variables.len = before.variables.len;
    }
    return stray;
}

static void read_passage(finder *f, passage p) {
    ct_tree *tree = f->tree;
    const ct_action *shown = NULL;
    const char *shown_fault = NULL;
    bool has_stray = false;
    f->open_meant = f->open_strays = 0;
    for (; f->next < tree->actions.len && tree->actions.at[f->next].start < p.end; f->next++) {
        const ct_action *action = &tree->actions.at[f->next];
        if (action->end <= p.node->start) {
            ct_template_parse_action(&f->scope, tree->source, action->start);
            continue;
        }
        const char *fault = NULL;
        bool stray = is_stray(f, action, &fault);
        size_t *open = stray ? &f->open_strays : &f->open_meant;
        *open += (size_t)(action->flow == CT_FLOW_OPEN) - (action->flow == CT_FLOW_END && *open);
        if (stray)
            CT_PUSH(tree->arena, tree->strays, (ct_stray){p.node, {action->start, action->end}});
        has_stray |= stray;
        bool counts = stray || (action->start < p.node->end && action->kind != CT_ACTION_TEXT);
        if (counts && (!shown || (fault && !shown_fault))) {
            shown = action;
            shown_fault = fault;
        }
    }
    if (!shown)
        return;
    ct_tree_quirk(tree, CT_QUIRK_DOC_ACTION, p.node, shown->start, ct_action_text(tree, shown));
    tree->last_quirk->fault = shown_fault;
    tree->last_quirk->can_escape = has_stray;
}

static bool has_logic(const ct_tree *tree, passages all) {
    for (size_t i = 0; i < all.len; i++)
        CT_EACH_ACTION(action, tree, all.at[i].node->start, all.at[i].end) {
            if (action->kind != CT_ACTION_TEXT)
                return true;
        }
    return false;
}

void ct_escapes_find(ct_tree *tree, ct_str before, const ct_crd *crd) {
    passages all = tree->actions.len ? passages_with_actions(tree, crd) : (passages){0};
    if (!has_logic(tree, all))
        return;
    finder f = {.tree = tree, .scope = {.arena = tree->arena}};
    ct_template_parse_all(&f.scope, before);
    const ct_quirk *last = tree->last_quirk;
    size_t first = tree->strays.len;
    for (size_t i = 0; i < all.len; i++)
        read_passage(&f, all.at[i]);
    if (tree->strays.len == first)
        return;
    ct_strays own = {.at = tree->strays.at + first, .len = tree->strays.len - first};
    if (ct_escapes_add(tree, own, &(ct_cuts){0}))
        for (const ct_quirk *quirk = last ? last->next : tree->quirks; quirk; quirk = quirk->next)
            ((ct_quirk *)quirk)->can_escape = false;
}

/* Where one literal on one line cannot hold all of it, only the opening braces are escaped. */
static void add_escape(const ct_tree *tree, ct_span span, ct_cuts *cuts) {
    ct_str text = ct_str_slice(tree->source, span.start, span.end);
    bool is_simple = true;
    for (size_t i = 0; i < text.len; i++)
        is_simple &= !strchr("`\\\r\n", text.ptr[i]);
    size_t end = span.start + 2;
    while (end < span.end && tree->source.ptr[end] == '{')
        end++;
    text.len = is_simple ? text.len : end - span.start;
    CT_PUSH(tree->arena, *cuts,
            (ct_cut){span.start, span.start + (uint32_t)text.len,
                     ct_str_printf(tree->arena, "{{`%.*s`}}", CT_FMT(text))});
}

static int compare_cuts(const void *a, const void *b) {
    return CT_ORDER(((const ct_cut *)a)->start, ((const ct_cut *)b)->start);
}

static bool lies_in_documentation(const ct_node *node, size_t start, size_t end) {
    if (start < node->start || end > node->end)
        return false;
    if (node->key && ct_keyword_of(node) < CT_DOC_KEYWORDS)
        return true;
    ct_written written = node->type >= CT_SEQ ? ct_node_written(node) : (ct_written){0};
    for (size_t i = 0; i < written.count; i++)
        if (lies_in_documentation(written.entries[i], start, end))
            return true;
    return false;
}

/* Whether `back` has, at `start`, an action in documentation that prints just the old text. */
static bool prints_old_text(const ct_tree *back, size_t start, ct_str old) {
    const ct_action *action =
        ct_template_action_before(back, ct_template_action_after(back, start), SIZE_MAX);
    if (!action || action->start != start || action->kind != CT_ACTION_TEXT)
        return false;
    ct_str body = ct_action_body(ct_action_text(back, action));
    return ct_str_equal(ct_take_literal(&body), old) &&
           lies_in_documentation(back->root, action->start, action->end);
}

/* The other cuts put no braces in. */
static bool reads_back(const ct_tree *tree, ct_cuts cuts) {
    for (size_t i = 1; i < cuts.len; i++)
        if (cuts.at[i].start < cuts.at[i - 1].end)
            return false;
    ct_buf out = {0};
    ct_cuts_apply(&out, tree->source, 0, tree->source.len, cuts);
    ct_str text = ct_buf_finish(&out, tree->arena);
    const ct_tree *back = ct_tree_read(tree->arena, text, CT_SYNTAX_TEMPLATE);
    bool is_sound = !back->error && back->root &&
                    ct_template_find_separator(text, 0, &(bool){false}) == text.len &&
                    !ct_template_literal_fault(back).why;
    size_t added = 0;
    size_t removed = 0;
    for (size_t i = 0; is_sound && i < cuts.len; i++) {
        ct_cut cut = cuts.at[i];
        is_sound = !ct_str_starts(cut.text, "{{") ||
                   prints_old_text(back, cut.start + added - removed,
                                   ct_str_slice(tree->source, cut.start, cut.end));
        added += cut.text.len;
        removed += cut.end - cut.start;
    }
    return is_sound;
}

const char *ct_escapes_add(const ct_tree *tree, ct_strays strays, ct_cuts *cuts) {
    ct_cuts all = {0};
    CT_APPEND(tree->arena, all, *cuts);
    for (size_t i = 0; i < strays.len; i++)
        add_escape(tree, strays.at[i].span, &all);
    CT_SORT(all, compare_cuts);
    if (!reads_back(tree, all))
        return "with its braces printed as text, its documentation would not be YAML; put it in a `|` block";
    *cuts = all;
    return NULL;
}
