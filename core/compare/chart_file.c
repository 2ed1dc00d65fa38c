#include "compare/chart_file.h"

/* Chart.yaml as `helm package` writes it back: without empty values and unknown keys, with text in
 * place of numbers, and with the description on one line. */
static ct_node *as_loaded(ct_arena *arena, const ct_tree *tree, const ct_node *node) {
    enum { EXACT_DIGITS = 6 }; /* Helm may round a longer number, or give it an exponent */
    ct_node *copy =
        CT_COPY(arena, (ct_node){.type = node->type == CT_NUMBER ? CT_STRING : node->type,
                                 .entry = node->entry});
    ct_node_set_key(copy, ct_node_key(node));
    if (node->type < CT_SEQ) {
        bool is_long = node->type == CT_NUMBER && node->end - node->start > EXACT_DIGITS;
        ct_str text =
            is_long ? ct_str_slice(tree->source, node->start, node->end) : ct_node_text(node);
        char *own = ct_arena_copy(arena, text);
        for (char *at = own;
             ct_str_is(ct_node_key(node), "description") && (at = strchr(at, '\n'));)
            *at = ' ';
        ct_node_set_text(copy, (ct_str){own, text.len});
        return copy;
    }
    copy->kids = CT_NEW_ARRAY(arena, ct_node *, node->len);
    const ct_node *kid = NULL;
    CT_EACH(kid, node) {
        if (!ct_node_is_empty(kid) &&
            (node != tree->root || ct_is_chart_metadata_key(ct_node_key(kid))))
            copy->kids[copy->len++] = as_loaded(arena, tree, kid);
    }
    return copy;
}

bool ct_chart_file_is_plain(const ct_member *file) {
    return file->kinds & (CT_CHART_VALUES | CT_CHART_METADATA) && !file->is_unreadable &&
           !file->yaml.mistake.what && (file->yaml.only || !file->yaml.root);
}

const ct_node *ct_chart_file_content(ct_arena *arena, const ct_member *file) {
    const ct_node *root = file->yaml.root;
    return root && file->kinds & CT_CHART_METADATA ? as_loaded(arena, file->yaml.only, root) : root;
}

bool ct_chart_files_equal(const ct_member *a, const ct_member *b) {
    if (!a || !b || a->is_unreadable || b->is_unreadable)
        return !a && !b;
    ct_arena scratch = {0};
    bool equal =
        ct_str_equal(ct_chart_text(&scratch, a), ct_chart_text(&scratch, b)) ||
        (ct_chart_file_is_plain(a) && ct_chart_file_is_plain(b) &&
         ct_node_equal(ct_chart_file_content(&scratch, a), ct_chart_file_content(&scratch, b)));
    ct_arena_free(&scratch);
    return equal;
}
