#include "package/rendering.h"

#include "manifest/tokens.h"

ct_str ct_rendering_cut(ct_str *rest) {
    return ct_str_trim(ct_take_document(rest));
}

void ct_rendering_add(ct_rendering *rendering, ct_arena *arena, ct_rendered printed) {
    for (ct_str rest = printed.text; rest.len;) {
        printed.text = ct_rendering_cut(&rest);
        if (printed.text.len)
            CT_PUSH(arena, *rendering, printed);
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

ct_rendering ct_rendering_read(ct_arena *arena, ct_str output) {
    /* Helm ends its own lines with a line feed, so these came from the way it was saved. */
    if (ct_str_starts(output, "---\r\n"))
        output = ct_with_line_feeds(arena, output);
    ct_rendering rendering = {0};
    ct_str source = CT_STR("");
    while (output.len) {
        ct_str text = ct_rendering_cut(&output);
        if (ct_str_take(&text, "# Source: "))
            source = ct_str_cut(&text, '\n');
        if (text.len && !is_from_crds_folder(source))
            CT_PUSH(arena, rendering, (ct_rendered){.source = source, .text = text});
    }
    return rendering;
}

int64_t ct_rendering_bytes(ct_rendering rendering) {
    int64_t sum = 0;
    for (size_t i = 0; i < rendering.len; i++)
        sum += (int64_t)rendering.at[i].text.len;
    return sum;
}
