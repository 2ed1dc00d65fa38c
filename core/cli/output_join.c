/* Several files on standard output make one stream, in UTF-8, of what kubectl can read. */
#include "cli/job.h"

#include "manifest/emit.h"
#include "rewrite/splice.h"

static bool all_named_json(const ct_inputs *inputs) {
    for (size_t i = 0; i < inputs->files.len; i++)
        if (!ct_str_ends(ct_str_of(inputs->files.at[i].path), ".json"))
            return false;
    return true;
}

/* YAML takes most JSON, but not `\/` or surrogate pairs. Such a value is written anew, on a line.
 */
static bool put_respelled(const ct_job *job, size_t start, size_t end) {
    ct_cuts cuts = ct_cuts_within(job->cuts, start, end);
    ct_buf text = {0};
    ct_arena arena = {0};
    ct_cuts_apply(&text, ct_source_text(&job->source), start, end, cuts);
    const ct_tree *json = ct_tree_read(&arena, ct_buf_str(&text), CT_SYNTAX_JSON);
    const ct_tree *yaml = ct_tree_read(&arena, ct_buf_str(&text), CT_SYNTAX_YAML);
    bool differs = !json->error && (yaml->error || !ct_node_equal(json->root, yaml->root));
    if (differs) {
        ct_put(stdout, ct_json_text(&arena, json->root));
        ct_put(stdout, CT_STR("\n"));
    }
    ct_arena_free(&arena);
    ct_buf_free(&text);
    return differs;
}

static void put_joined(const ct_job *job, ct_stream *stream, size_t start, size_t end,
                       bool is_json) {
    ct_str text = ct_source_text(&job->source);
    ct_str newline = ct_splice_newline(ct_str_slice(text, start, end));
    size_t first = ct_cuts_after(job->cuts, start);
    bool starts_cut = first < job->cuts.len && job->cuts.at[first].start <= start;
    ct_str opening = ct_str_slice(text, starts_cut ? job->cuts.at[first].end : start, text.len);
    opening = starts_cut && job->cuts.at[first].text.len ? job->cuts.at[first].text : opening;
    if (stream->files && !stream->ends_line)
        ct_put(stdout, newline);
    /* A YAML stream must not open with a brace, or kubectl takes it for JSON. */
    bool parted = stream->files || ct_str_starts(ct_str_trim(opening), "{");
    if (parted && !stream->all_json && !ct_str_starts(opening, "---")) {
        ct_put(stdout, CT_STR("---"));
        ct_put(stdout, newline);
    }
    bool as_yaml = is_json && !stream->all_json;
    stream->ends_line = (as_yaml && put_respelled(job, start, end)) ||
                        ct_output_range(stdout, job, start, end) == '\n';
    stream->files++;
}

void ct_output_join(const ct_pass *pass, const ct_job *job, ct_stream *stream) {
    if (job->broken || (!job->has_object && !job->input->named))
        return;
    if (!stream->files)
        stream->all_json = all_named_json(pass->inputs);
    size_t start = 0;
    /* In YAML, kubectl would read only the first of a row of JSON values. */
    for (const ct_piece *piece = job->first; piece && piece->next; piece = piece->next) {
        if (piece->chunk.syntax != CT_SYNTAX_JSON || piece->dropped)
            continue;
        put_joined(job, stream, start, piece->next->chunk.offset, true);
        start = piece->next->chunk.offset;
    }
    put_joined(job, stream, start, ct_source_text(&job->source).len,
               job->last && job->last->chunk.syntax == CT_SYNTAX_JSON);
}
