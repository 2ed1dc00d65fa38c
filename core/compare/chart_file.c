#include "compare/chart_file.h"

#include "manifest/source.h"
#include "manifest/tokens.h"
#include "package/detect.h"

bool ct_chart_file_text(ct_arena *arena, const ct_chart_file *file, ct_str *text) {
    struct stat info;
    *text = CT_STR("");
    if (stat(file->path, &info) == 0 && !S_ISREG(info.st_mode))
        return false;
    bool read = ct_source_read_text(file->archives, arena, file->path, text, NULL);
    if (!memchr(text->ptr, '\0', text->len))
        *text = ct_with_line_feeds(arena, *text);
    return read;
}

/* Chart.yaml as `helm package` writes it back: without empty values and unknown keys, with text in
 * place of numbers, and with the description on one line. */
static ct_node *as_loaded(const ct_tree *tree, const ct_node *node) {
    enum { EXACT_DIGITS = 6 }; /* Helm may round a longer number, or give it an exponent */
    ct_node *copy = CT_NEW(tree->arena, ct_node);
    *copy =
        (ct_node){.type = node->type == CT_NUMBER ? CT_STRING : node->type, .entry = node->entry};
    ct_node_set_key(copy, ct_node_key(node));
    if (node->type < CT_SEQ) {
        bool is_long = node->type == CT_NUMBER && node->end - node->start > EXACT_DIGITS;
        ct_str text =
            is_long ? ct_str_slice(tree->source, node->start, node->end) : ct_node_text(node);
        char *own = ct_arena_copy(tree->arena, text);
        for (char *at = own;
             ct_str_is(ct_node_key(node), "description") && (at = strchr(at, '\n'));)
            *at = ' ';
        ct_node_set_text(copy, (ct_str){own, text.len});
        return copy;
    }
    copy->kids = CT_NEW_ARRAY(tree->arena, ct_node *, node->len);
    const ct_node *kid = NULL;
    CT_EACH(kid, node) {
        if (!ct_node_is_empty(kid) &&
            (node != tree->root || ct_is_chart_metadata_key(ct_node_key(kid))))
            copy->kids[copy->len++] = as_loaded(tree, kid);
    }
    return copy;
}

bool ct_chart_file_parse(ct_arena *arena, ct_chart_file *file) {
    ct_str text;
    if (!file->tree && ct_chart_file_text(arena, file, &text)) {
        file->tree = ct_tree_read(arena, text, CT_SYNTAX_YAML);
        file->root = file->tree->error ? NULL : file->tree->root;
        if (file->root && file->kinds & CT_CHART_METADATA)
            file->root = as_loaded(file->tree, file->root);
    }
    const ct_tree *tree = file->tree;
    if (!tree || tree->error || tree->actions.len)
        return false;
    size_t start = ct_node_count(tree->root) ? tree->root->kids[0]->entry : 0;
    return !ct_str_has(ct_str_slice(tree->source, start, tree->source.len), "\n---");
}

bool ct_chart_files_equal(ct_arena *arena, ct_chart_file *a, ct_chart_file *b) {
    if (!a || !b)
        return a == b;
    ct_arena scratch = {0};
    ct_str first;
    ct_str second;
    bool equal = ct_chart_file_text(&scratch, a, &first) &&
                 ct_chart_file_text(&scratch, b, &second) && ct_str_equal(first, second);
    ct_arena_free(&scratch);
    return equal ||
           (a->kinds & (CT_CHART_VALUES | CT_CHART_METADATA) && ct_chart_file_parse(arena, a) &&
            ct_chart_file_parse(arena, b) && ct_node_equal(a->root, b->root));
}
