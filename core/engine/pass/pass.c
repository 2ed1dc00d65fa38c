#include "engine/pass/pass.h"

#include "base/pool.h"
#include "engine/pass/output.h"
#include "engine/pass/rendered.h"
#include "engine/pass/stream.h"

#include <errno.h>
#include <stdlib.h>

typedef struct pass_state {
    const ct_pass *pass;
    ct_arena *arena;
    ct_pass_result result;
    ct_table reported; /* the paths that the pass itself has made a finding about */
    ct_cel_cache *cel_cache;
    ct_file_task **tasks; /* of the files that were begun and are not yet delivered */
    ct_stream stream;
    sigset_t deferred;
    bool stopped;
} pass_state;

static void *next_doc(void *context, size_t index) {
    pass_state *state = context;
    if (!state->tasks[index])
        state->tasks[index] = ct_file_task_open(&state->pass->inputs->files.at[index]);
    return ct_file_task_next_doc(state->tasks[index], state->pass);
}

static void run_doc(void *context, size_t index, void *argument, ct_arena *scratch) {
    const pass_state *state = context;
    ct_file_task *file = state->tasks[index];
    ct_doc_task *doc = argument;
    size_t offset = doc->change.chunk.offset;
    size_t fatal_at = atomic_load(&file->fatal_at);
    if (fatal_at && fatal_at <= offset)
        return;
    ct_doc_task_run(doc, state->pass, file->input, state->cel_cache, scratch);
    if (doc->fatal)
        atomic_store(&file->fatal_at, offset + 1);
    ct_tell_progress(state->pass->options, CT_PROGRESS_CRDS, doc->results.crds.len);
}

static void finish_file(void *context, size_t index, ct_arena *scratch) {
    const pass_state *state = context;
    const ct_pass *pass = state->pass;
    ct_file_task *file = state->tasks[index];
    ct_file_task_finish(file, pass, scratch);
    if (!pass->output) {
        ct_source_close(&file->source);
    } else if (file->state != CT_FILE_UNREAD && !ct_output_write(pass->output, file, scratch)) {
        file->state = CT_FILE_UNWRITTEN;
        file->cuts.len = 0;
    }
}

/* That a file cannot be edited shows only when all of it is read. What was planned for its
 * documents then does not happen, and no command that was offered would help. */
static void leave_unedited(ct_doc_results *results) {
    for (size_t i = 0; i < results->findings.len; i++)
        ct_finding_withdraw_commands(results->findings.at[i]);
    for (size_t i = 0; i < results->crds.len; i++) {
        results->crds.at[i]->after.cost = results->crds.at[i]->cost;
        results->crds.at[i]->after.left_out = false;
    }
}

static void gather_doc(pass_state *state, const ct_file_task *file, ct_doc_task *doc) {
    ct_doc_results *all = &state->result.docs;
    ct_doc_results *own = &doc->results;
    if (file->state != CT_FILE_SOUND)
        leave_unedited(own);
    CT_APPEND(state->arena, all->crds, own->crds);
    if (file->state == CT_FILE_SOUND || !state->pass->output)
        CT_APPEND(state->arena, all->findings, own->findings);
    CT_APPEND(state->arena, all->records, own->records);
    CT_APPEND(state->arena, all->problems, own->problems);
    CT_APPEND(state->arena, all->items, own->items);
    if (doc->too_dynamic && !ct_printed_covers(state->pass->printed, file->input->path))
        CT_PUSH(state->arena, all->findings, doc->too_dynamic);
    all->ignored += own->ignored;
    ct_arena_adopt(state->arena, &doc->keep);
}

/* A link or an archive gets one finding for all of its files. NULL if it has had that. */
static ct_finding *report_once(pass_state *state, const char *path, ct_id id, ct_severity severity,
                               const char *message) {
    if (!ct_table_add(&state->reported, state->arena, ct_str_of(path)))
        return NULL;
    ct_finding *finding =
        ct_finding_new(state->arena, id, severity, (ct_place){.file = path}, "%s", message);
    CT_PUSH(state->arena, state->result.docs.findings, finding);
    return finding;
}

static void warn_of_link(pass_state *state, const ct_input *input) {
    ct_finding *finding = report_once(
        state, input->route.link_out, CT_ID_LINK_LEADS_OUT, CT_WARNING,
        ct_arena_printf(state->arena, "this link leads out of PATH, and %s was changed through it",
                        input->path));
    if (finding)
        ct_finding_advise(
            state->arena, finding,
            "to leave what it leads to as it is, write to a folder with -o, or copy with `cp -rL`");
}

static void remember_change(pass_state *state, const ct_file_task *file) {
    const ct_input *input = file->input;
    CT_PUSH(state->arena, state->result.changed, input->path);
    if (file->emptied)
        ct_table_add(&state->result.emptied, state->arena, ct_str_of(input->path));
    if (input->route.link_out && state->pass->output->destination == CT_IN_PLACE)
        warn_of_link(state, input);
    if (input->packing.member && state->pass->output->destination == CT_TO_DIFF)
        report_once(
            state,
            input->route.operand ? input->route.operand : input->packing.member->archive->path,
            CT_ID_KEPT, CT_WARNING, "the patch leaves this archive out; -i or -o would change it");
    if (!input->roles.packages.len && !input->packing.container)
        return;
    ct_buf bytes = {0};
    ct_file_task_add_bytes(file, &bytes);
    ct_str *text = CT_NEW(state->arena, ct_str);
    *text = ct_buf_finish(&bytes, state->arena);
    text->ptr = file->emptied ? NULL : text->ptr;
    *ct_table_put(&state->result.rewritten, state->arena, ct_str_of(input->real)) = text;
}

static void report_refusal(pass_state *state, const ct_file_task *file) {
    const ct_input *input = file->input;
    const char *path =
        input->packing.signed_archive ? input->packing.signed_archive->path : input->path;
    report_once(state, path, CT_ID_REFUSED, CT_ERROR,
                ct_arena_printf(state->arena, "this file is left as it was: %s", file->refusal));
}

/* False if one of its documents stops the run. */
static bool gather_file(pass_state *state, const ct_file_task *file) {
    if (file->cuts.len)
        remember_change(state, file);
    if (file->state != CT_FILE_SOUND && file->state != CT_FILE_SKIPPED)
        CT_PUSH(state->arena, state->result.unedited, file->input->path);
    if (file->is_void)
        CT_PUSH(state->arena, state->result.voids, file->input);
    if (file->stale_output)
        CT_PUSH(state->arena, state->result.stale,
                ct_arena_strdup(state->arena, file->stale_output));
    if (file->refusal)
        report_refusal(state, file);
    for (size_t i = 0; i < file->docs.len; i++) {
        gather_doc(state, file, file->docs.at[i]);
        if (file->docs.at[i]->fatal)
            return false;
    }
    ct_problem problem = file->problem;
    if (problem.message) {
        problem.place.file = ct_arena_strdup(state->arena, problem.place.file ? problem.place.file
                                                                              : file->input->path);
        problem.message = ct_arena_strdup(state->arena, problem.message);
        ct_problems *list =
            file->state == CT_FILE_SKIPPED ? &state->result.skipped : &state->result.docs.problems;
        CT_PUSH(state->arena, *list, problem);
    }
    return true;
}

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

static bool is_interrupted(const pass_state *state) {
    sigset_t pending;
    for (size_t i = 0; i < CT_LENGTH(stop_signals); i++)
        if (sigismember(&state->deferred, stop_signals[i]) && sigpending(&pending) == 0 &&
            sigismember(&pending, stop_signals[i]))
            return true;
    return false;
}

static void put_on_stream(pass_state *state, ct_file_task *file) {
    if (!ct_output_uses_stream(state->pass->output) || file->state == CT_FILE_UNREAD)
        return;
    if (!state->stream.is_diff || file->diff.len)
        ct_tell_progress(state->pass->options, CT_PROGRESS_PRINTING, 0);
    if (ct_stream_put(&state->stream, file))
        return;
    state->result.stream_error = errno ? errno : EIO;
    state->stopped = true;
}

static bool deliver_file(void *context, size_t index) {
    pass_state *state = context;
    ct_file_task *file = state->tasks[index];
    /* Files begun before a stop are still reported if they were written. */
    if (!state->stopped || ct_output_writes_files(state->pass->output)) {
        put_on_stream(state, file);
        state->stopped |= !gather_file(state, file);
    }
    ct_file_task_free(file);
    ct_tell_progress(state->pass->options, CT_PROGRESS_DONE, 1);
    return !state->stopped && !is_interrupted(state);
}

sigset_t ct_signals_to_defer(bool writes_files) {
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; writes_files && i < CT_LENGTH(stop_signals); i++) {
        struct sigaction action;
        if (sigaction(stop_signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&set, stop_signals[i]);
    }
    return set;
}

static const ct_output_options nowhere = {.destination = CT_NOWHERE};

ct_pass_result ct_pass_run(const ct_pass *pass, ct_arena *arena) {
    size_t count = pass->inputs->files.len;
    pass_state state = {.pass = pass,
                        .arena = arena,
                        .tasks = ct_heap_zeroed(count, sizeof(ct_file_task *)),
                        .deferred = ct_signals_to_defer(ct_output_writes_files(pass->output))};
    if (ct_output_uses_stream(pass->output))
        state.stream = (ct_stream){.file = pass->output->stream,
                                   .inputs = pass->inputs,
                                   .is_diff = pass->output->destination == CT_TO_DIFF};
    ct_pool_work work = {&state,      count,        next_doc,     run_doc,
                         finish_file, deliver_file, !pass->output};
    sigset_t before;
    pthread_sigmask(SIG_BLOCK, &state.deferred, &before);
    ct_tell_progress(pass->options, pass->output == &nowhere ? CT_STEP_TRIAL : CT_STEP_PASS, count);
    state.cel_cache = ct_cel_cache_new();
    ct_pool_run(&work, pass->options->threads);
    ct_cel_cache_free(state.cel_cache);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    free((void *)state.tasks);
    if (state.stream.file && !state.stopped && fflush(state.stream.file) != 0)
        state.result.stream_error = errno;
    return state.result;
}

ct_pass_result ct_pass_try(ct_pass pass, ct_arena *arena) {
    pass.output = &nowhere;
    return ct_pass_run(&pass, arena);
}
