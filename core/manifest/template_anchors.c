#include "manifest/template_anchors.h"

#include "base/table.h"
#include "manifest/space.h"
#include "manifest/template.h"

bool ct_spans_overlap(ct_spans spans, size_t start, size_t end) {
    CT_BISECT(first, spans.len, spans.at[first].end <= start);
    return first < spans.len && spans.at[first].start < end;
}

static void add_span(ct_tree *tree, ct_spans *spans, const ct_node *node) {
    CT_PUSH(tree->arena, *spans, (ct_span){node->start, node->end});
}

static int compare_spans(const void *a, const void *b) {
    return CT_ORDER(((const ct_span *)a)->start, ((const ct_span *)b)->start);
}

static void sort_and_join(ct_spans *spans) {
    CT_SORT(*spans, compare_spans);
    size_t count = 0;
    for (size_t i = 0; i < spans->len; i++) {
        ct_span *last = count ? &spans->at[count - 1] : NULL;
        if (!last || last->end < spans->at[i].start)
            spans->at[count++] = spans->at[i];
        else if (last->end < spans->at[i].end)
            last->end = spans->at[i].end;
    }
    spans->len = count;
}

/* From the name of each anchor to the number of times that `&name` or `*name` is in the source. */
static ct_table count_mentions(ct_tree *tree) {
    ct_table mentions = {0};
    for (size_t i = 0; i < tree->anchors.len; i++)
        *CT_ENTRY(&mentions, tree->arena, tree->anchors.at[i]->name, size_t) = 0;
    ct_str text = tree->source;
    for (size_t at = 0; at < text.len; at++) {
        if (text.ptr[at] != '&' && text.ptr[at] != '*')
            continue;
        size_t end = at + 1;
        while (end < text.len && (ct_is_word(text.ptr[end]) || text.ptr[end] == '-'))
            end++;
        size_t *count = ct_table_get(&mentions, ct_str_slice(text, at + 1, end));
        if (count)
            ++*count;
    }
    return mentions;
}

static size_t last_include(const ct_tree *tree) {
    for (size_t i = tree->actions.len; i-- > 0;)
        if (tree->actions.at[i].includes)
            return tree->actions.at[i].start;
    return 0;
}

/* Whether actions stand in the value or could add to it, or it repeats a key as branches do. */
static bool depends_on_actions(const ct_tree *tree, const ct_node *node) {
    /* Space and comments lie between the value and the action, or the action is in the value. */
    return node->flags & CT_NODE_UNSURE_PLACE || ct_template_varies(node) ||
           ct_template_has_action(tree, node->start, ct_next_token(tree->source, node->end) + 1);
}

void ct_template_trace_anchors(ct_tree *tree) {
    if (!tree->anchors.len)
        return;
    ct_table mentions = count_mentions(tree);
    size_t include = last_include(tree);
    for (size_t i = 0; i < tree->anchors.len; i++) {
        ct_anchor *anchor = tree->anchors.at[i];
        const size_t *count = ct_table_get(&mentions, anchor->name);
        anchor->is_untraced = *count != anchor->aliases + 1 || include > anchor->node->start;
        anchor->is_dynamic =
            anchor->is_untraced || (anchor->aliases && depends_on_actions(tree, anchor->node));
        if (anchor->is_untraced)
            add_span(tree, &tree->untraced_anchors, anchor->node);
    }
    /* The aliases within an anchored value come before those that name it. */
    ct_spans *dynamic = &tree->dynamic_anchors;
    for (const ct_alias *alias = tree->aliases.at;
         tree->aliases.len && alias < tree->aliases.at + tree->aliases.len; alias++) {
        alias->anchor->is_dynamic |=
            ct_spans_overlap(*dynamic, alias->origin->start, alias->origin->end);
        if (alias->anchor->is_dynamic)
            add_span(tree, dynamic, alias->node);
        if (alias->anchor->is_untraced)
            add_span(tree, &tree->untraced_anchors, alias->node);
    }
    for (size_t i = 0; i < tree->anchors.len; i++)
        if (tree->anchors.at[i]->is_dynamic)
            add_span(tree, dynamic, tree->anchors.at[i]->node);
    sort_and_join(dynamic);
    sort_and_join(&tree->untraced_anchors);
}
