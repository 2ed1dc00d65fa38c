#include "engine/pass/stream.h"

#include "rewrite/rewrite.h"
#include "rewrite/splice.h"

static bool all_named_json(const ct_inputs *inputs) {
    for (size_t i = 0; i < inputs->files.len; i++)
        if (!ct_str_ends(ct_str_of(inputs->files.at[i].path), ".json"))
            return false;
    return true;
}

/* False if YAML reads the JSON value as it stands. */
static bool put_respelled(const ct_stream *stream, ct_file_task *task, size_t start, size_t end) {
    ct_buf json = {0};
    ct_arena arena = {0};
    ct_cuts_apply(&json, ct_source_text(&task->source), start, end,
                  ct_cuts_within(task->cuts, start, end));
    ct_str respelled = {0};
    task->problem.message = task->problem.message
                                ? task->problem.message
                                : ct_rewrite_for_yaml(&arena, ct_buf_str(&json), &respelled);
    if (respelled.len)
        ct_put(stream->file, respelled);
    ct_arena_free(&arena);
    ct_buf_free(&json);
    return respelled.len > 0;
}

static void put_joined(ct_file_task *task, ct_stream *stream, size_t start, size_t end,
                       bool is_json) {
    ct_str text = ct_source_text(&task->source);
    ct_str newline = ct_splice_newline(ct_str_slice(text, start, end));
    size_t first = ct_cuts_after(task->cuts, start);
    bool starts_cut = first < task->cuts.len && task->cuts.at[first].start <= start;
    ct_str opening = ct_str_from(text, starts_cut ? task->cuts.at[first].end : start);
    opening = starts_cut && task->cuts.at[first].text.len ? task->cuts.at[first].text : opening;
    if (stream->parts && !stream->ends_line)
        ct_put(stream->file, newline);
    /* A YAML stream must not open with a brace, or kubectl takes it for JSON. */
    bool parted = stream->parts || ct_str_starts(ct_str_trim(opening), "{");
    if (parted && !stream->all_json && !ct_str_starts(opening, "---")) {
        ct_put(stream->file, CT_STR("---"));
        ct_put(stream->file, newline);
    }
    bool as_yaml = is_json && !stream->all_json;
    stream->ends_line = (as_yaml && put_respelled(stream, task, start, end)) ||
                        ct_file_task_put_range(task, stream->file, start, end) == '\n';
    stream->parts++;
}

/* Several files make one stream, in UTF-8, of what kubectl can read. */
static void join(ct_stream *stream, ct_file_task *task) {
    if (task->state == CT_FILE_BROKEN || (!task->has_object && !task->input->named))
        return;
    if (!stream->parts)
        stream->all_json = all_named_json(stream->inputs);
    size_t start = 0;
    bool ends_in_json = false;
    for (size_t i = 0; i < task->docs.len; i++) {
        const ct_document_change *change = &task->docs.at[i]->change;
        ends_in_json = change->chunk.syntax == CT_SYNTAX_JSON;
        if (!ends_in_json || i + 1 == task->docs.len ||
            !ct_doc_task_is_last_part(task->docs.at[i]) || (change->dropped && task->cuts.len))
            continue;
        /* In YAML, kubectl would read only the first of a row of JSON values. */
        size_t end = task->docs.at[i + 1]->change.chunk.offset;
        put_joined(task, stream, start, end, true);
        start = end;
    }
    put_joined(task, stream, start, ct_source_text(&task->source).len, ends_in_json);
}

bool ct_stream_put(ct_stream *stream, ct_file_task *task) {
    if (stream->is_diff)
        ct_put(stream->file, ct_buf_str(&task->diff));
    else if (task->emptied)
        return true;
    else if (stream->inputs->files.len == 1)
        ct_file_task_put(task, stream->file);
    else
        join(stream, task);
    return !ferror(stream->file);
}
