#include "manifest/list.h"

#include "base/bytes.h"
#include "base/os.h"
#include "manifest/read.h"
#include "manifest/readers.h"

/* Each part is read with a copy of the head and the tail. */
enum { MOST_FRAME_BYTES = 64 * 1024 };

/* The offset of the key `items` at the start of a line, or the length of the text. */
static size_t find_items(ct_str text) {
    ct_str head = ct_str_slice(text, 0, CT_MIN(text.len, MOST_FRAME_BYTES));
    const char *found = ct_str_find(head, CT_STR("\nitems:"));
    return ct_str_starts(head, "items:") ? 0 : found ? (size_t)(found + 1 - text.ptr) : text.len;
}

bool ct_list_may_start(ct_str text, bool is_json) {
    return is_json
               ? ct_str_has(ct_str_slice(text, 0, CT_MIN(text.len, MOST_FRAME_BYTES)), "\"items\"")
               : find_items(text) < text.len;
}

ct_str ct_list_with(ct_arena *arena, ct_str text, ct_spans parts, ct_str items) {
    size_t head = parts.at[0].start;
    ct_str tail = ct_str_from(text, parts.at[parts.len - 1].end);
    char *copy = ct_arena_take(arena, head + items.len + tail.len + 1);
    memcpy(copy, text.ptr, head);
    memcpy(copy + head, items.ptr, items.len);
    memcpy(copy + head + items.len, tail.ptr, tail.len + 1);
    return (ct_str){copy, head + items.len + tail.len};
}

/* Whether head and tail make an object with a `kind`, whose one `items` is where the parts were. */
static bool has_plain_frame(ct_str text, ct_spans parts, bool (*read)(ct_tree *)) {
    if (parts.len < 2 ||
        text.len - (parts.at[parts.len - 1].end - parts.at[0].start) > MOST_FRAME_BYTES)
        return false;
    ct_arena arena = {0};
    ct_tree frame = {.arena = &arena, .text = ct_list_with(&arena, text, parts, CT_STR(""))};
    const ct_node *items = read(&frame) && !frame.quirks ? CT_GET(frame.root, "items") : NULL;
    bool is_plain =
        items && ct_node_is_empty(items) && ct_node_string(CT_GET(frame.root, "kind")).len &&
        (read == ct_json_read || (items->entry == find_items(text) && items->start == items->end));
    ct_arena_free(&arena);
    return is_plain;
}

ct_spans ct_list_parts_of_json(ct_str text, ct_spans items) {
    return has_plain_frame(text, items, ct_json_read) ? items : (ct_spans){0};
}

static bool may_precede_node(ct_str text, const char *at) {
    return at == text.ptr || ct_is_space(at[-1]) || strchr("[{,:", at[-1]);
}

/* Further lines of quoted text need no indentation, so one may look like an item. Such text has not
 * ended if its opening quote is the last that is neither escaped nor doubled. */
static bool may_end_within(ct_str text, char quote) {
    for (const char *at = text.ptr + text.len;
         (at = ct_memrchr(text.ptr, quote, (size_t)(at - text.ptr)));) {
        size_t run = 1;
        for (; quote == '\'' && at > text.ptr && at[-1] == quote; at--)
            run++;
        if (quote == '"' ? at == text.ptr || at[-1] != '\\' : run % 2)
            return may_precede_node(text, at);
    }
    return false;
}

static bool may_have_anchor(ct_str text) {
    const char *end = text.ptr + text.len;
    for (const char *at = text.ptr; (at = memchr(at, '&', (size_t)(end - at))); at++)
        if (may_precede_node(text, at) && (ct_is_word(at[1]) || at[1] == '-'))
            return true;
    return false;
}

/* A part cannot stand alone if it is cut inside quotes, or has an alias of an earlier part's
 * anchor. Nor can it if the List is a template. Only where that may be so is the part read to find
 * out. */
static bool stand_alone(ct_str text, ct_spans parts, bool has_actions) {
    ct_arena scratch = {0};
    bool follows_anchor = false;
    bool are_sound = true;
    for (size_t i = 0; are_sound && i < parts.len; i++, ct_arena_reset(&scratch)) {
        ct_str part = ct_str_slice(text, parts.at[i].start, parts.at[i].end);
        if (has_actions || (follows_anchor && ct_str_has(part, "*")) || may_end_within(part, '"') ||
            may_end_within(part, '\''))
            are_sound = part.len > CT_MAX_DOCUMENT_BYTES ||
                        !ct_tree_read(&scratch, part, CT_SYNTAX_PRINTED)->error;
        follows_anchor = follows_anchor || may_have_anchor(part);
    }
    ct_arena_free(&scratch);
    return are_sound;
}

static bool is_dash(ct_str rest) {
    return rest.ptr[0] == '-' && (rest.len == 1 || ct_is_space(rest.ptr[1]));
}

/* Between brackets, `- ` may continue plain text, but no such text goes on with a key or a brace.
 */
static bool opens_map(ct_str after_dash) {
    ct_str rest = ct_str_from(after_dash, ct_str_skip(after_dash, 0, ct_is_space));
    ct_str after_key =
        ct_str_from(rest, ct_str_skip(rest, rest.len && rest.ptr[0] == '"', ct_is_word));
    return ct_str_starts(rest, "{") || ct_str_starts(after_key, "\":") ||
           (ct_str_starts(after_key, ":") && after_key.len > 1 && ct_is_space(after_key.ptr[1]));
}

/* Whether a block scalar may keep the blank lines that follow it, as `|+` does. */
static bool may_keep_blank_lines(ct_str text) {
    const char *end = text.ptr + text.len;
    for (const char *at = text.ptr + 2; (at = memchr(at, '+', (size_t)(end - at))); at++)
        if (strchr("|>", at[ct_is_digit(at[-1]) ? -2 : -1]) &&
            (ct_is_space(at[1]) || ct_is_digit(at[1])))
            return true;
    return false;
}

/* Lines at the end of an item that stay if it is removed. They could then become part of a block
 * scalar above, which the splicer cannot see if that is in another part. Nor can it see whether the
 * line break before the last item may go, to leave a file without one at its end as it was. */
enum { BLANK_LINES = 1, INDENTED_LINES = 2, OPEN_END = 4 };

typedef struct outline {
    ct_spans parts;
    unsigned leftovers; /* of any item */
    bool has_actions;   /* a line starts with `{{` */
} outline;

static outline outline_of(ct_arena *arena, ct_str text, size_t part_bytes) {
    outline found = {0};
    const char *end = text.ptr + text.len;
    size_t column = SIZE_MAX; /* of the dashes */
    size_t item = 0;
    unsigned leftovers = 0;
    size_t line = ct_line_next(text, find_items(text));
    while (line < text.len) {
        const char *at = ct_bytes_skip_spaces(text.ptr + line, end);
        size_t indent = (size_t)(at - text.ptr) - line;
        if (at == end || *at == '#' || ct_is_space(*at)) {
            leftovers |= indent > column ? INDENTED_LINES : *at == '#' ? 0 : BLANK_LINES;
        } else if (indent > column) {
            found.has_actions |= *at == '{' && at[1] == '{';
            leftovers = 0;
        } else if (!is_dash(ct_str_between(at, end)) || (item && indent < column)) {
            break;
        } else {
            bool starts_item = !item || opens_map(ct_str_between(at + 1, end));
            if (item && starts_item)
                ct_spans_add_run(&found.parts, arena, (ct_span){(uint32_t)item, (uint32_t)line},
                                 part_bytes);
            found.leftovers |= item ? leftovers : 0;
            leftovers = 0;
            column = indent;
            item = starts_item ? line : item;
        }
        at = ct_bytes_find_either(at, end, '\n', '\n');
        line = (size_t)(at - text.ptr) + (at < end);
    }
    if (item)
        ct_spans_add_run(&found.parts, arena, (ct_span){(uint32_t)item, (uint32_t)line},
                         part_bytes);
    found.leftovers |= leftovers | (line == text.len && end[-1] != '\n' ? OPEN_END : 0);
    return found;
}

ct_spans ct_list_parts_of_yaml(ct_arena *arena, ct_str text, size_t part_bytes) {
    outline found = outline_of(arena, text, part_bytes);
    bool is_sure =
        has_plain_frame(text, found.parts, ct_scanner_read) &&
        (!found.leftovers || (found.leftovers == BLANK_LINES && !may_keep_blank_lines(text))) &&
        stand_alone(text, found.parts, found.has_actions);
    return is_sure ? found.parts : (ct_spans){0};
}
