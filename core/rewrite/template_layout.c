#include "rewrite/template_layout.h"

#include "manifest/template.h"
#include "manifest/template_lines.h"
#include "rewrite/splice.h"

/* How many of an entry's siblings are looked at before it is left alone. */
enum { MOST_SIBLINGS = 1000 };

/* The branch at the end of the key, since `{{ if .a }}key:` starts outside of its own. */
static const ct_branch *branch_of(const ct_tree *tree, const ct_node *entry) {
    size_t key_end = entry->entry + entry->key_len;
    return ct_template_branch_at(tree, key_end < entry->start ? key_end : entry->start);
}

/* Whether the entry is rendered under the keys that it stands under here, whatever the values. */
static bool stays_in_place(const ct_tree *tree, const ct_node *entry) {
    const ct_branch *own = branch_of(tree, entry);
    for (const ct_node *above = entry->parent; above; above = above->parent)
        if (above->key && !ct_branch_lies_in(own, branch_of(tree, above)))
            return false;
    const ct_branch *whole = ct_template_branch_at(tree, tree->root->start);
    for (; own; own = own->outer)
        if (own->is_definition && !ct_branch_lies_in(whole, own))
            return false;
    return true;
}

static bool follows_trim(const ct_tree *tree, const ct_node *entry) {
    size_t next = ct_template_action_after(tree, entry->entry);
    const ct_action *before = next ? &tree->actions.at[next - 1] : NULL;
    size_t at = entry->entry;
    while (before && at > before->end && ct_is_space(tree->source.ptr[at - 1]))
        at--;
    return before && before->trims_next && at == before->end;
}

/* How many of the entries start before `entry`. */
static size_t count_before(ct_written siblings, const ct_node *entry) {
    CT_BISECT(count, siblings.count, siblings.entries[count]->entry < entry->entry);
    return count;
}

static bool ends_in_space(const ct_tree *tree, const ct_node *scalar) {
    ct_str value = ct_node_text(scalar);
    value.len -= ct_str_ends(value, "\n");
    return ct_splice_keeps_blank_lines(tree->source, scalar) || !value.len ||
           ct_is_space(value.ptr[value.len - 1]);
}

/* The block scalars that may be rendered right above a removed entry. */
typedef struct scalars_above {
    bool any;
    bool ends_in_space, ends_in_break;
    bool behind_action; /* so that the splicer may take another entry for the one above */
} scalars_above;

static bool prints_lines(const ct_tree *tree, size_t start, size_t end) {
    size_t seen = 0;
    CT_EACH_ACTION(action, tree, start, end) {
        if (action->lowest_level < CT_ANY_LEVEL || seen++ == MOST_SIBLINGS)
            return true;
    }
    return false;
}

/* Whether a whole line within [start, end) has only blanks, and more than `column` of them. */
static bool has_deep_blank_line(ct_str text, size_t start, size_t end, size_t column) {
    for (size_t line = ct_line_next(text, start), next = 0; line < end; line = next) {
        next = ct_line_next(text, line);
        if (next <= end && next - line > column + 1 &&
            !ct_str_trim(ct_str_slice(text, line, next)).len)
            return true;
    }
    return false;
}

/* Adds the scalars in `holder` that may end just before its entry number `count`, which starts at
 * `end` and is rendered in `branch`. False if there are too many entries to tell. */
static bool find_scalars(const ct_tree *tree, const ct_node *holder, size_t count, size_t end,
                         const ct_branch *branch, scalars_above *found, size_t *steps) {
    ct_written siblings = ct_node_written(holder);
    for (size_t i = count; i-- > 0; end = siblings.entries[i]->entry) {
        const ct_node *entry = siblings.entries[i];
        if (++*steps > MOST_SIBLINGS || prints_lines(tree, entry->end, end))
            return false;
        if (ct_template_has_action(tree, entry->end, end)) {
            found->behind_action = true;
            /* Such a line is a part of a scalar above, once the actions are gone. */
            found->ends_in_space |= has_deep_blank_line(tree->source, entry->end, end,
                                                        ct_column_of(tree->source, entry->entry));
        }
        if (ct_is_removed(entry))
            continue;
        if (ct_node_is_block_scalar(entry)) {
            found->any = true;
            found->ends_in_break |= ct_str_ends(ct_node_text(entry), "\n");
            found->ends_in_space |=
                ends_in_space(tree, entry) || ct_template_logic_in(tree, entry->entry, entry->end);
        } else if (entry->style == CT_STYLE_BLOCK) {
            size_t all = ct_node_written(entry).count;
            if (!find_scalars(tree, entry, all, entry->end, branch, found, steps))
                return false;
        } else if (prints_lines(tree, entry->entry, entry->end)) {
            return false;
        }
        if (ct_branch_lies_in(branch, branch_of(tree, entry)))
            return true;
    }
    /* An item's dash may be left out, and then the item before it comes next. */
    bool may_vanish = !holder->key && !ct_branch_lies_in(branch, branch_of(tree, holder));
    return !may_vanish && !prints_lines(tree, holder->entry, end);
}

/* Whether a collection may end with a block scalar that ends in space. `end` is where to look back
 * from. */
static bool may_end_in_space(const ct_tree *tree, const ct_node *node, size_t end) {
    if (node->style != CT_STYLE_BLOCK)
        return prints_lines(tree, node->end, end);
    scalars_above last = {0};
    size_t steps = 0;
    return !find_scalars(tree, node, ct_node_written(node).count, end, branch_of(tree, node), &last,
                         &steps) ||
           last.ends_in_space;
}

bool ct_layout_may_end_in_space(const ct_tree *tree) {
    return tree->root ? may_end_in_space(tree, tree->root, tree->source.len)
                      : tree->actions.len > 0;
}

/* Whether a block scalar above the entry would get another end without it. */
static bool changes_text_above(const ct_tree *tree, const ct_node *entry, ct_sequel sequel) {
    bool has_blanks = sequel.blank_line >= 0 || sequel.rest_blanks > 0;
    if (!sequel.has_action && !sequel.ends_document && !has_blanks)
        return false;
    scalars_above above = {0};
    size_t steps = 0;
    if (!find_scalars(tree, entry->parent, count_before(ct_node_written(entry->parent), entry),
                      entry->entry, branch_of(tree, entry), &above, &steps))
        return true;
    if (!above.any)
        return false;
    if (sequel.ends_document && (above.ends_in_space || above.ends_in_break))
        return true;
    if (!sequel.has_action && !above.behind_action)
        return false; /* the splicer sees these lines as they will be */
    return above.ends_in_space || (sequel.has_action && sequel.rest_blanks > 0) ||
           sequel.blank_line > (int)ct_column_of(tree->source, entry->entry);
}

/* Whether the entry's parent is a map or a list under all values, even without the entry. */
static bool parent_holds(ct_layout *layout, const ct_node *entry) {
    const ct_tree *tree = layout->tree;
    const ct_node *parent = entry->parent;
    const ct_branch *own = branch_of(tree, entry);
    const ct_branch *outer = branch_of(tree, parent);
    ct_written written = ct_node_written(parent);
    if (layout->parent != parent)
        *layout = (ct_layout){tree, parent, 0};
    while (layout->first_kept < written.count && ct_is_removed(written.entries[layout->first_kept]))
        layout->first_kept++;
    size_t first = layout->first_kept;
    for (size_t i = first; i < written.count && i - first < MOST_SIBLINGS; i++) {
        const ct_node *sibling = written.entries[i];
        if (ct_is_removed(sibling))
            continue;
        const ct_branch *branch = branch_of(tree, sibling);
        if ((branch == own || branch == outer) && !(sibling->flags & CT_NODE_UNSURE_PLACE))
            return true;
    }
    /* It will be written `{}`, to which nothing may be added. */
    if (first < written.count || ct_template_logic_in(tree, parent->entry, parent->end))
        return false;
    return parent->style != CT_STYLE_BLOCK ||
           ct_template_sequel(tree, parent->end).next_level <
               ct_line_level(ct_column_of(tree->source, written.entries[0]->entry),
                             parent->type == CT_SEQ);
}

/* The splicer cuts up to the entries on either side, for the sake of the commas. */
static const char *flow_obstacle(const ct_tree *tree, const ct_node *entry) {
    const ct_node *parent = entry->parent;
    ct_written siblings = ct_node_written(parent);
    size_t index = count_before(siblings, entry);
    size_t start = index ? siblings.entries[index - 1]->end : parent->start;
    size_t end = index + 1 < siblings.count ? siblings.entries[index + 1]->entry : parent->end;
    if (start < end && ct_template_has_action(tree, start, end))
        return "it holds a Helm action, or stands next to one between brackets";
    return NULL;
}

static const char *block_obstacle(const ct_tree *tree, const ct_node *entry, bool removes) {
    size_t end = ct_line_next(tree->source, entry->end);
    if (ct_template_logic_in(tree, entry->entry, end))
        return "it holds a Helm action";
    ct_sequel sequel = ct_template_sequel(tree, entry->end);
    bool takes_items = entry->key && (entry->type == CT_SEQ || entry->type == CT_NULL);
    if (sequel.has_action &&
        sequel.next_level > ct_line_level(ct_column_of(tree->source, entry->entry), !takes_items))
        return "the Helm action after it may print a part of it";
    if (sequel.rest_level >= 0)
        return "the Helm action after it trims the end of its line";
    if (removes && changes_text_above(tree, entry, sequel))
        return sequel.has_action
                   ? "the line of the Helm action after it would join the text above it"
                   : "without it, Helm could render another end for the text above it";
    if (!removes && (sequel.ends_document || sequel.has_action) &&
        may_end_in_space(tree, entry, entry->end))
        return "Helm decides how the text at its end is trimmed";
    if (follows_trim(tree, entry))
        return "the Helm action before it trims the start of its line";
    return NULL;
}

const char *ct_layout_obstacle(ct_layout *layout, const ct_node *entry, bool removes) {
    const ct_tree *tree = layout->tree;
    if (entry->flags & CT_NODE_UNSURE_PLACE)
        return "a Helm action above it may print, or trim, the key that it belongs to";
    if (!stays_in_place(tree, entry))
        return "Helm actions decide what it belongs to";
    if (!entry->parent)
        return tree->actions.len ? "it holds a Helm action" : NULL;
    if (entry->style == CT_STYLE_ALIAS && entry->entry == entry->start && entry->key)
        return NULL; /* part of an alias's copy, with no line of its own */
    const char *obstacle = entry->parent->style == CT_STYLE_FLOW
                               ? flow_obstacle(tree, entry)
                               : block_obstacle(tree, entry, removes);
    if (obstacle || !removes || parent_holds(layout, entry))
        return obstacle;
    return "without it, a Helm condition could leave its parent empty";
}
