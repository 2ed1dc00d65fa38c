#include "lint/object_baseline.h"

#include "base/escape.h"
#include "base/str.h"
#include "files/file.h"
#include "lint/conf.h"

/* Baselines store this. It has no file or line, which move, and no value, which may be a secret.
 * NULL for a finding that is about no object and no file, such as a sum. */
static const char *id_of(ct_arena *arena, const ct_finding *finding) {
    const char *local =
        finding->object || !finding->place.file ? NULL : ct_path_local(arena, finding->place.file);
    const char *where = finding->object ? finding->object : local ? local : finding->place.file;
    if (!where)
        return NULL;
    const char *parts[] = {finding->rule, finding->crd, where, finding->field,
                           finding->severity == CT_ERROR ? finding->cause : NULL};
    ct_buf id = {0};
    for (size_t i = 0; i < CT_LENGTH(parts); i++) {
        ct_buf_puts(&id, i && parts[i] && *parts[i] ? " " : "");
        ct_buf_add_printable(&id, ct_str_of(ct_or_empty(parts[i])));
    }
    return ct_buf_finish(&id, arena).ptr;
}

static bool accepts(const ct_baseline *baseline, ct_arena *arena, ct_table *used,
                    const ct_finding *finding) {
    const char *id = baseline->objects.len ? id_of(arena, finding) : NULL;
    const size_t *count = id ? ct_table_get(&baseline->objects, ct_str_of(id)) : NULL;
    return count && ++*CT_ENTRY(used, arena, ct_str_of(id), size_t) <= *count;
}

size_t ct_object_baseline_filter(const ct_baseline *baseline, ct_arena *arena,
                                 ct_findings *findings) {
    ct_table used = {0};
    size_t before = findings->len;
    CT_FILTER(*findings, i, !accepts(baseline, arena, &used, findings->at[i]));
    return before - findings->len;
}

void ct_object_baseline_write(ct_buf *out, ct_arena *arena, ct_findings findings) {
    ct_strvec ids = {0};
    for (size_t i = 0; i < findings.len; i++)
        CT_PUSH(arena, ids, id_of(arena, findings.at[i]));
    CT_FILTER(ids, i, ids.at[i]);
    if (!ids.len)
        return;
    ct_strvec_sort(ids);
    ct_conf_writer writer;
    ct_conf_begin(&writer, out);
    ct_conf_push(&writer, "objects", CT_SEQ);
    for (size_t i = 0; i < ids.len; i++)
        ct_conf_put(&writer, NULL, ids.at[i]);
    ct_conf_pop(&writer, CT_SEQ);
    ct_conf_end(&writer);
}

ct_str ct_object_baseline_find(ct_str text) {
    size_t start = 0;
    while (start < text.len && !ct_str_starts(ct_str_from(text, start), "objects:"))
        start = ct_line_next(text, start);
    size_t end = ct_line_next(text, start);
    while (end < text.len && !ct_is_word(text.ptr[end]))
        end = ct_line_next(text, end);
    return ct_str_slice(text, start, end);
}
