#include "compare/snapshot.h"

#include "manifest/emit.h"

/* Seven bits to a byte, lowest first; the eighth says that more follow. */
static void put_number(ct_buf *out, uint32_t number) {
    for (; number >= 0x80; number >>= 7)
        ct_buf_putc(out, (char)(number | 0x80));
    ct_buf_putc(out, (char)number);
}

static uint32_t get_number(const char **at) {
    uint32_t number = 0;
    for (int shift = 0;; shift += 7) {
        uint32_t byte = (unsigned char)*(*at)++;
        number |= (byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
}

/* Parents first. A line is written as its distance from the last, and so is a column on the same
 * line. A step back wraps around. */
static void put_places(ct_buf *out, const ct_node *node, ct_locator *locator, ct_place *last) {
    ct_place place = ct_locate(locator, NULL, node->entry);
    put_number(out, place.line - last->line);
    put_number(out, place.line == last->line ? place.column - last->column : place.column);
    *last = place;
    for (size_t i = 0; i < ct_node_count(node); i++)
        put_places(out, node->kids[i], locator, last);
}

ct_snapshot ct_snapshot_take(ct_arena *arena, const ct_node *node, ct_locator *locator,
                             const char *file, const ct_snapshot *like) {
    ct_buf out = {0};
    ct_json_add(&out, node, CT_JSON_PORTABLE);
    if (like && ct_str_equal(like->json, ct_buf_str(&out))) {
        ct_buf_free(&out);
        return (ct_snapshot){.json = like->json, .file = file};
    }
    size_t json_len = out.len;
    put_places(&out, node, locator, &(ct_place){0});
    ct_str both = ct_buf_finish(&out, arena);
    return (ct_snapshot){ct_str_slice(both, 0, json_len), ct_str_slice(both, json_len, both.len),
                         file};
}

static void get_places(ct_arena *arena, ct_placed_tree *tree, ct_node *node, const char **at,
                       ct_place *last) {
    uint32_t lines = get_number(at);
    last->line += lines;
    last->column = get_number(at) + (lines ? 0 : last->column);
    node->mark = (uint32_t)tree->places.len;
    CT_PUSH(arena, tree->places, *last);
    for (size_t i = 0; i < ct_node_count(node); i++)
        get_places(arena, tree, node->kids[i], at, last);
}

ct_placed_tree ct_snapshot_open(ct_arena *arena, const ct_snapshot *snapshot) {
    ct_node *root = ct_tree_read(arena, snapshot->json, CT_SYNTAX_JSON)->root;
    ct_placed_tree tree = {.root = root};
    const char *at = snapshot->places.ptr;
    if (root)
        get_places(arena, &tree, root, &at, &(ct_place){.file = snapshot->file});
    return tree;
}
