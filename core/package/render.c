#include "package/render.h"

#include "base/buf.h"
#include "base/bytes.h"
#include "manifest/template.h"

static ct_str trim_start(ct_str text) {
    while (text.len && ct_is_space(text.ptr[0]))
        text = ct_str_slice(text, 1, text.len);
    return text;
}

static ct_str trim_end(ct_str text) {
    while (text.len && ct_is_space(text.ptr[text.len - 1]))
        text.len--;
    return text;
}

/* Prints the action if it is one string. Escapes need only come out at the right length. */
static bool print_literal(ct_buf *out, ct_str body) {
    if (body.len < 2 || (body.ptr[0] != '"' && body.ptr[0] != '`'))
        return false;
    char quote = body.ptr[0];
    size_t start = out->len;
    size_t at = 1;
    for (; at + 1 < body.len && body.ptr[at] != quote; at++) {
        bool escaped = quote == '"' && body.ptr[at] == '\\';
        at += escaped;
        ct_buf_add(out, escaped && body.ptr[at] == 'n' ? CT_STR("\n") : (ct_str){body.ptr + at, 1});
    }
    if (at + 1 == body.len && body.ptr[at] == quote)
        return true;
    out->len = start;
    return false;
}

ct_str ct_render_guess(ct_arena *arena, ct_str template, bool *has_logic) {
    ct_tree tree = {.arena = arena, .source = template, .text = template};
    if (!ct_template_mask(&tree)) {
        *has_logic = true;
        return template;
    }
    if (!tree.actions.len)
        return template;
    ct_buf out = {0};
    ct_buf_reserve(&out, template.len);
    ct_str rest = template;
    for (size_t i = 0; i < tree.actions.len; i++) {
        const ct_action *action = &tree.actions.at[i];
        ct_str before = ct_str_between(rest.ptr, template.ptr + action->start);
        ct_str body = ct_str_slice(template, action->start + 2, action->end - 2);
        bool trims_before = body.len > 1 && body.ptr[0] == '-' && ct_is_space(body.ptr[1]);
        body = ct_str_trim(ct_str_slice(body, trims_before, body.len - action->trims_next));
        bool is_string = ct_str_starts(body, "\"") || ct_str_starts(body, "`");
        /* Trimming on both sides of a line of actions would join lines of different branches. */
        bool drops_line = action->own_line && !is_string;
        ct_buf_add(&out, trims_before || drops_line ? trim_end(before) : before);
        if (!print_literal(&out, body) && !ct_str_starts(body, "/*"))
            *has_logic = true;
        rest = ct_str_slice(template, action->end, template.len);
        if (action->trims_next && !drops_line)
            rest = trim_start(rest);
    }
    ct_buf_add(&out, rest);
    return ct_buf_finish(&out, arena);
}

ct_str ct_render_cut_document(ct_str *rest) {
    const char *end = rest->ptr + rest->len;
    const char *start = rest->ptr + (ct_str_starts(*rest, "---") ? 3 : 0);
    const char *stop = ct_bytes_find_separator(start, end);
    *rest = ct_str_between(stop < end ? stop + 1 : end, end);
    return ct_str_trim(ct_str_between(start, stop));
}

void ct_rendering_add(ct_rendering *rendering, ct_arena *arena, ct_str source, ct_str documents) {
    while (documents.len) {
        ct_str text = ct_render_cut_document(&documents);
        if (text.len)
            CT_PUSH(arena, *rendering, (ct_rendered){source, text});
    }
}

/* A source is CHART, then charts/SUBCHART for each level, then the file's name in that chart. */
static bool is_from_crds_folder(ct_str source) {
    ct_str_cut(&source, '/');
    while (ct_str_starts(source, "charts/")) {
        ct_str_cut(&source, '/');
        ct_str_cut(&source, '/');
    }
    return ct_str_starts(source, "crds/");
}

static ct_str without_carriage_returns(ct_arena *arena, ct_str text) {
    ct_buf out = {0};
    while (text.len)
        ct_buf_add(&out, ct_str_cut(&text, '\r'));
    return ct_buf_finish(&out, arena);
}

ct_rendering ct_rendering_read(ct_arena *arena, ct_str output) {
    static const char label[] = "# Source: ";
    /* Helm ends its own lines with a line feed, so these came from the way it was saved. */
    if (ct_str_starts(output, "---\r\n"))
        output = without_carriage_returns(arena, output);
    ct_rendering rendering = {0};
    ct_str source = CT_STR("");
    while (output.len) {
        ct_str text = ct_render_cut_document(&output);
        if (ct_str_starts(text, label)) {
            ct_str line = ct_str_cut(&text, '\n');
            source = ct_str_slice(line, sizeof label - 1, line.len);
        }
        if (text.len && !is_from_crds_folder(source))
            CT_PUSH(arena, rendering, (ct_rendered){source, text});
    }
    return rendering;
}
