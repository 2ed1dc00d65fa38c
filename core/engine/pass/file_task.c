#include "engine/pass/file_task.h"

#include "base/os.h"
#include "crd/signs.h"
#include "engine/inputs/broken_templates.h"
#include "rewrite/list_cuts.h"
#include "usage/metrics.h"

#include <stdlib.h>

/* With one so large in memory, what the work on its documents has freed is worth giving back. */
enum { LARGE_FILE_BYTES = 32 << 20 };

ct_file_task *ct_file_task_open(const ct_input *input) {
    ct_file_task *task = ct_heap_zeroed(1, sizeof *task);
    task->input = input;
    task->opened = ct_input_open(input, &task->source);
    return task;
}

static ct_doc_task *add_doc(ct_file_task *task, const ct_chunk *chunk, size_t part) {
    ct_doc_task *doc = CT_NEW(&task->arena, ct_doc_task);
    doc->change.chunk = *chunk;
    doc->part = part;
    CT_PUSH(&task->arena, task->docs, doc);
    return doc;
}

ct_doc_task *ct_file_task_next_doc(ct_file_task *task, const ct_pass *pass) {
    const ct_doc_task *last = task->docs.len ? task->docs.at[task->docs.len - 1] : NULL;
    if (last && !ct_doc_task_is_last_part(last))
        return add_doc(task, &last->change.chunk, last->part + 1);
    ct_chunk chunk;
    while (task->opened && !task->input->verbatim && ct_source_next(&task->source, &chunk)) {
        if (pass->wants && !pass->wants(task->input, chunk.text, pass->data)) {
            task->has_object = true;
            continue;
        }
        return add_doc(task, &chunk, 0);
    }
    return NULL;
}

void ct_file_task_free(ct_file_task *task) {
    bool is_large = task->source.at > LARGE_FILE_BYTES;
    for (size_t i = 0; i < task->docs.len; i++) {
        ct_arena_free(&task->docs.at[i]->keep);
        ct_arena_free(&task->docs.at[i]->cuts_arena);
    }
    ct_source_close(&task->source);
    ct_buf_free(&task->diff);
    ct_arena_free(&task->arena);
    free(task);
    if (is_large)
        ct_os_advise_freed();
}

/* kubectl takes a List or refuses it as a whole. So nothing counts of one in which a part does not
 * parse, and only its first mistake is reported. */
static void judge_list(ct_doc_task *const *parts, size_t count) {
    size_t unread = 0;
    while (unread < count && !parts[unread]->is_unread)
        unread++;
    bool is_rejected = unread < count;
    for (size_t i = 0; i < count; i++) {
        if (is_rejected)
            parts[i]->rejection.message = NULL;
        is_rejected |= parts[i]->rejection.message != NULL;
        if (unread < count && i != unread && !parts[i]->fatal) {
            parts[i]->results = (ct_doc_results){0};
            parts[i]->has_object = false;
        }
    }
}

/* Text that kubectl would reject is a problem in a manifest, and none in values.yaml. */
static void report_rejections(ct_file_task *task) {
    bool has_crd = false;
    for (size_t i = 0; i < task->docs.len; i++) {
        task->has_object |= task->docs.at[i]->has_object;
        has_crd |= task->docs.at[i]->results.crds.len > 0;
    }
    for (size_t i = 0; i < task->docs.len; i++) {
        ct_doc_task *doc = task->docs.at[i];
        bool is_manifest =
            has_crd || (task->input->named && (task->has_object || doc->looks_like_manifest));
        if (doc->rejection.message && is_manifest)
            CT_PUSH(&doc->keep, doc->results.problems, doc->rejection);
    }
}

static ct_file_state state_of_docs(const ct_file_task *task) {
    ct_file_state state = CT_FILE_SOUND;
    for (size_t i = 0; i < task->docs.len; i++) {
        if (task->docs.at[i]->results.problems.len)
            return CT_FILE_BROKEN;
        if (task->docs.at[i]->too_dynamic)
            state = CT_FILE_PASSED_OVER;
    }
    return state;
}

/* Splitting stops at a file's first mistake. Gives whether the rest of it could still be read. */
static bool read_rest(ct_file_task *task) {
    ct_source *source = &task->source;
    bool read_failed = !task->opened || source->error == source->message;
    return !read_failed && !ct_file_read_rest(&source->file);
}

static ct_file_state judge(ct_file_task *task, const ct_pass *pass) {
    const ct_source *source = &task->source;
    ct_destination destination = pass->output ? pass->output->destination : CT_NOWHERE;
    bool is_copied = destination == CT_TO_STREAM || destination == CT_TO_FOLDER;
    /* A repository, or a hook's batch of it, has YAML and JSON of all kinds, and a chart's
     * templates need not be YAML. The syntax of those without a CRD is not our business: an output
     * folder gets them as they are. Only a stream has no room for them. */
    bool may_be_foreign = pass->options->input.batch ||
                          (!task->input->named && destination != CT_TO_STREAM) ||
                          (task->input->roles.is_template && source->error);
    ct_file_state state = state_of_docs(task);
    if (source->error) {
        task->problem = (ct_problem){source->error_place, source->error};
        if (!(may_be_foreign || is_copied) || !read_rest(task))
            return CT_FILE_UNREAD;
        state = CT_FILE_BROKEN;
    }
    if (state != CT_FILE_BROKEN || !may_be_foreign ||
        (pass->shows_in ? pass->shows_in(ct_source_text(source), pass->data)
                        : ct_crd_shows_in(ct_source_text(source))))
        return state;
    for (size_t i = task->docs.len; i-- > 0;) {
        ct_problems *problems = &task->docs.at[i]->results.problems;
        task->problem = problems->len ? problems->at[0] : task->problem;
        problems->len = 0;
    }
    return CT_FILE_SKIPPED;
}

/* A chart's values may be empty, and a named file may be of any kind; but a pipe is there to bring
 * manifests. */
static bool is_void(const ct_file_task *task) {
    const ct_input *input = task->input;
    ct_str text = ct_source_text(&task->source);
    return !task->has_object && !input->roles.is_template && !input->verbatim &&
           !strstr(ct_path_name(input->path), "values") &&
           ((input->named && !input->real) || !ct_str_trim(text).len || ct_is_error_output(text) ||
            ct_str_starts(text, "version https://git-lfs."));
}

static void join_cuts(ct_file_task *task, ct_arena *scratch) {
    const ct_document_change **changes =
        CT_NEW_ARRAY(scratch, const ct_document_change *, task->docs.len);
    ct_file_cuts joined = {0};
    size_t count = 0;
    for (size_t i = 0; i < task->docs.len && !joined.refusal; i++) {
        ct_doc_task *doc = task->docs.at[i];
        changes[count++] = &doc->change;
        if (!doc->change.chunk.parts.len || !ct_doc_task_is_last_part(doc))
            continue;
        count -= doc->part;
        joined.refusal = ct_list_change_of(&task->arena, changes + count - 1, &doc->change);
        changes[count - 1] = &doc->change;
    }
    if (!joined.refusal)
        joined = ct_file_cuts_of(&task->arena, &task->source, changes, count);
    if (joined.cuts.len && task->input->obstacle)
        joined = (ct_file_cuts){.refusal = task->input->obstacle};
    task->cuts = joined.cuts;
    task->emptied = joined.emptied;
    task->refusal = joined.refusal;
    if (joined.refusal)
        task->state = CT_FILE_PASSED_OVER;
}

static bool is_reported(const ct_file_task *task, const ct_finding *finding) {
    ct_place place = finding->place;
    for (size_t i = 0; i < task->docs.len; i++) {
        ct_findings findings = task->docs.at[i]->results.findings;
        for (size_t j = 0; j < findings.len; j++)
            if (findings.at[j]->severity == finding->severity &&
                findings.at[j]->place.line == place.line &&
                findings.at[j]->place.column == place.column)
                return true;
    }
    return false;
}

/* Helm parses a file as a whole, so no one document can tell. What counts is the new text. */
static void judge_template(ct_file_task *task) {
    ct_doc_task *last = task->docs.at[task->docs.len - 1];
    const char *path = task->input->path;
    ct_str text = ct_source_text(&task->source);
    ct_finding *finding = ct_broken_template_finding(&last->keep, path, text);
    if (task->cuts.len) {
        ct_buf out = {0};
        ct_cuts_apply(&out, text, 0, text.len, task->cuts);
        ct_finding *after = ct_broken_template_finding(&last->keep, path, ct_buf_str(&out));
        ct_buf_free(&out);
        if (after && !finding) {
            task->cuts.len = 0;
            task->refusal = "Helm could no longer render it";
            task->state = CT_FILE_PASSED_OVER;
            return;
        }
        finding = after;
    }
    if (finding && ct_helm_skips(task->input)) {
        finding->severity = CT_WARNING;
        finding->message =
            ct_arena_printf(&last->keep, "once its subchart is switched on, %s", finding->message);
    }
    if (finding && !is_reported(task, finding))
        CT_PUSH(&last->keep, last->results.findings, finding);
}

void ct_file_task_finish(ct_file_task *task, const ct_pass *pass, ct_arena *scratch) {
    if (task->source.at > LARGE_FILE_BYTES)
        ct_os_advise_freed();
    for (size_t i = 0; i < task->docs.len; i++)
        if (task->docs.at[i]->change.chunk.parts.len && !task->docs.at[i]->part && !pass->is_survey)
            judge_list(task->docs.at + i, task->docs.at[i]->change.chunk.parts.len);
    report_rejections(task);
    task->state = judge(task, pass);
    task->is_void = task->state == CT_FILE_SOUND && is_void(task);
    if (pass->output && task->state == CT_FILE_SOUND && ct_input_is_left_alone(task->input))
        task->state = CT_FILE_PASSED_OVER;
    if (pass->output && task->state == CT_FILE_SOUND)
        join_cuts(task, scratch);
    else if (task->input->obstacle && task->state == CT_FILE_SOUND)
        task->state = CT_FILE_PASSED_OVER;
    if (pass->judges_templates && task->docs.len && !task->source.error &&
        ct_helm_parses(pass->inputs, scratch, task->input))
        judge_template(task);
}

void ct_file_task_add_bytes(const ct_file_task *task, ct_buf *out) {
    ct_str text = ct_source_text(&task->source);
    ct_buf utf8 = {0};
    ct_cuts_apply(&utf8, text, 0, text.len, task->cuts);
    ct_buf_add(out, ct_encoding_bom(task->source.encoding));
    ct_encoding_add(out, ct_buf_str(&utf8), task->source.encoding);
    ct_buf_free(&utf8);
}

/* Some cuts at a time, so that a large file is never held twice. */
char ct_file_task_put_range(const ct_file_task *task, FILE *stream, size_t start, size_t end) {
    enum { CUTS_AT_A_TIME = 1024, LONG_STRETCH = 1 << 20 };
    ct_str text = ct_source_text(&task->source);
    ct_buf out = {0};
    char last = '\n';
    ct_cuts cuts = ct_cuts_within(task->cuts, start, end);
    for (size_t i = 0; start < end;) {
        ct_cuts some = {.at = i < cuts.len ? cuts.at + i : NULL};
        size_t stop = end - start > LONG_STRETCH ? start + LONG_STRETCH : end;
        for (bool is_full = false; !is_full && i < cuts.len && cuts.at[i].start <= stop;
             i++, some.len++) {
            is_full = (cuts.at[i].end > stop || some.len == CUTS_AT_A_TIME) && cuts.at[i].end < end;
            stop = is_full ? cuts.at[i].end : CT_MAX(stop, cuts.at[i].end);
        }
        out.len = 0;
        ct_cuts_apply(&out, text, start, stop, some);
        ct_put(stream, ct_buf_str(&out));
        last = (char)(out.len ? out.data[out.len - 1] : last);
        start = stop;
    }
    ct_buf_free(&out);
    return last;
}

void ct_file_task_put(const ct_file_task *task, FILE *stream) {
    if (task->source.encoding < CT_UTF16_LE) {
        ct_put(stream, ct_encoding_bom(task->source.encoding));
        ct_file_task_put_range(task, stream, 0, ct_source_text(&task->source).len);
        return;
    }
    ct_buf bytes = {0};
    ct_file_task_add_bytes(task, &bytes);
    ct_put(stream, ct_buf_str(&bytes));
    ct_buf_free(&bytes);
}
