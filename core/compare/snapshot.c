#include "compare/snapshot.h"

#include "manifest/emit.h"

#include <stdlib.h>

/* The hexadecimal digits of a digest. */
enum { HASH_DIGITS = 10, SIZE_DIGITS = 6, DIGEST_DIGITS = HASH_DIGITS + SIZE_DIGITS };

/* What a server would leave out stays as it is, so that a comparison can know that. */
static bool is_digested(const ct_node *node) {
    return node->flags & CT_NODE_DOC && (ct_node_text(node).len || ct_node_count(node)) &&
           node->type != CT_NULL;
}

static bool put_digest(ct_buf *out, const ct_node *node) {
    if (!is_digested(node))
        return false;
    const int64_t most = (INT64_C(1) << 4 * SIZE_DIGITS) - 1;
    int64_t size = ct_json_bytes(node);
    uint64_t digest = ct_node_hash(node) << 4 * SIZE_DIGITS | (uint64_t)(size < most ? size : most);
    char text[DIGEST_DIGITS + 2] = {[0] = '"', [DIGEST_DIGITS + 1] = '"'};
    for (size_t i = DIGEST_DIGITS; i; i--, digest >>= 4)
        text[i] = "0123456789abcdef"[digest & 15];
    ct_buf_add(out, (ct_str){text, sizeof text});
    return true;
}

static int64_t digested_bytes(const ct_node *node) {
    ct_str text = ct_node_string(node);
    if (node->flags & CT_NODE_DOC && text.len == DIGEST_DIGITS) {
        char size[SIZE_DIGITS + 1] = {0};
        memcpy(size, text.ptr + HASH_DIGITS, SIZE_DIGITS);
        return strtol(size, NULL, 16) - ct_json_bytes(node);
    }
    int64_t bytes = 0;
    for (size_t i = 0; i < ct_node_count(node); i++)
        bytes += digested_bytes(node->kids[i]);
    return bytes;
}

int64_t ct_snapshot_entry_bytes(const ct_node *entry) {
    if (!entry)
        return 0;
    return (entry->key ? ct_json_entry_bytes(entry) : ct_json_bytes(entry)) + 1 +
           digested_bytes(entry);
}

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
static void put_places(ct_buf *out, const ct_node *node, bool digests, ct_locator *locator,
                       ct_place *last) {
    ct_place place = ct_locate(locator, NULL, node->entry);
    put_number(out, place.line - last->line);
    put_number(out, place.line == last->line ? place.column - last->column : place.column);
    *last = place;
    for (size_t i = 0; i < ct_node_count(node) && !(digests && is_digested(node)); i++)
        put_places(out, node->kids[i], digests, locator, last);
}

ct_snapshot ct_snapshot_take(ct_arena *arena, const ct_node *node, bool digests,
                             ct_locator *locator, const char *file, const ct_snapshot *like) {
    ct_buf out = {0};
    ct_json_add_with(&out, node, CT_JSON_PORTABLE, digests ? put_digest : NULL);
    if (like && ct_str_equal(like->json, ct_buf_str(&out))) {
        ct_buf_free(&out);
        return (ct_snapshot){.json = like->json, .file = file};
    }
    size_t json_len = out.len;
    put_places(&out, node, digests, locator, &(ct_place){0});
    ct_str both = ct_buf_finish(&out, arena);
    return (ct_snapshot){ct_str_slice(both, 0, json_len), ct_str_from(both, json_len), file};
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
    ct_placed_tree tree = {.root = root, .json = snapshot->json};
    const char *at = snapshot->places.ptr;
    if (root)
        get_places(arena, &tree, root, &at, &(ct_place){.file = snapshot->file});
    return tree;
}
