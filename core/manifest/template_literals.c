#include "manifest/template_literals.h"

#include "manifest/read.h"
#include "manifest/template.h"

typedef CT_VEC(const ct_action *) literals;

static bool is_description(const ct_node *node) {
    ct_str key = ct_node_key(node);
    return node->type == CT_STRING && (ct_str_is(key, "description") || ct_str_is(key, "title"));
}

/* Those in values. Branches within one value may print literals that exclude each other. A block
 * scalar takes any text, unless the action trims the line breaks around it. */
static void find_literals(const ct_tree *tree, const ct_node *node, literals *found) {
    if (node->style == CT_STYLE_ALIAS || !ct_template_has_action(tree, node->start, node->end))
        return;
    ct_written written = node->type >= CT_SEQ ? ct_node_written(node) : (ct_written){0};
    for (size_t i = 0; i < written.count; i++)
        find_literals(tree, written.entries[i], found);
    if (node->type >= CT_SEQ)
        return;
    size_t before = found->len;
    CT_EACH_ACTION(action, tree, node->start, node->end) {
        if (action->flow == CT_FLOW_ELSE ||
            (action->kind != CT_ACTION_TEXT && !is_description(node))) {
            found->len = before;
            return;
        }
        bool trims = action->trims_next || action->trimmed_start < action->start;
        if (action->kind == CT_ACTION_TEXT && (trims || !ct_node_is_block_scalar(node)))
            CT_PUSH(tree->arena, *found, action);
    }
}

/* The masked text, but with what the first `count` of the actions print. */
static ct_str print_literals(const ct_tree *tree, literals all, size_t count) {
    ct_buf out = {0};
    size_t at = 0;
    for (size_t i = 0; i < count; i++) {
        const ct_action *action = all.at[i];
        if (action->trimmed_start > at)
            ct_buf_add(&out, ct_str_slice(tree->text, at, action->trimmed_start));
        ct_template_unquote(&out, ct_template_body(tree->source, action));
        at = ct_template_trimmed_end(tree->source, action);
    }
    ct_buf_add(&out, ct_str_from(tree->text, at));
    return ct_buf_finish(&out, tree->arena);
}

/* Outside documentation, a literal may be meant to print a list, a map or a number. */
static bool has_same_shape(const ct_node *masked, const ct_node *printed) {
    if (is_description(masked))
        return printed->type == CT_STRING || printed->type == CT_NULL;
    if (masked->type < CT_SEQ || masked->style == CT_STYLE_ALIAS)
        return true;
    if (printed->type != masked->type)
        return false;
    ct_written before = ct_node_written(masked);
    ct_written after = ct_node_written(printed);
    for (size_t i = 0; before.count == after.count && i < before.count; i++)
        if (!has_same_shape(before.entries[i], after.entries[i]))
            return false;
    return before.count == after.count || masked->type == CT_SEQ;
}

static bool prints_soundly(const ct_tree *tree, literals all, size_t count) {
    ct_arena before = *tree->arena;
    const ct_tree *printed =
        ct_tree_read(tree->arena, print_literals(tree, all, count), CT_SYNTAX_PRINTED);
    bool is_sound = !printed->error && printed->root && has_same_shape(tree->root, printed->root);
    ct_arena_rewind(tree->arena, &before);
    return is_sound;
}

ct_template_fault ct_template_literal_fault(const ct_tree *tree) {
    literals all = {0};
    if (tree->root)
        find_literals(tree, tree->root, &all);
    if (!all.len || prints_soundly(tree, all, all.len))
        return (ct_template_fault){0};
    size_t sound = 0;
    for (size_t unsound = all.len; unsound - sound > 1;) {
        size_t middle = sound + (unsound - sound) / 2;
        *(prints_soundly(tree, all, middle) ? &sound : &unsound) = middle;
    }
    return (ct_template_fault){.why = "the text that this action prints breaks the YAML around it",
                               .offset = all.at[sound]->start,
                               .is_of_literal = true};
}

/* Reading a document takes many times longer than looking at its actions. */
static bool has_literal(ct_str document) {
    for (size_t at = 0; (at = ct_template_find_opening(document, at)) < document.len; at++) {
        ct_str body = ct_action_body(ct_str_from(document, at));
        if (ct_str_starts(body, "\"") || ct_str_starts(body, "`"))
            return true;
    }
    return false;
}

ct_template_fault ct_template_fault_of(ct_arena *arena, ct_str text, bool (*is_judged)(ct_str)) {
    if (!is_judged(text))
        return (ct_template_fault){0};
    ct_template_fault fault = ct_template_parse(arena, text);
    ct_arena scratch = {0};
    for (size_t at = 0; (!fault.why || fault.offset >= at) && at < text.len;
         ct_arena_reset(&scratch)) {
        size_t end = ct_template_find_separator(text, at, &(bool){false});
        ct_str document = ct_str_slice(text, at, end < text.len ? end + 1 : end);
        if (fault.why && fault.offset <= end && !is_judged(document))
            fault.why = ct_fault_unquoted(fault);
        if (!fault.why && has_literal(document) && is_judged(document)) {
            document = ct_str_copy(&scratch, document);
            const ct_tree *tree = ct_tree_read(&scratch, document, CT_SYNTAX_TEMPLATE);
            fault = tree->error ? fault : ct_template_literal_fault(tree);
            fault.offset += at;
        }
        at = end < text.len ? ct_line_next(text, end + 1) : end;
    }
    ct_arena_free(&scratch);
    return fault;
}
