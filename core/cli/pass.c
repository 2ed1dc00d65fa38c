#include "cli/job.h"

#include "base/pool.h"
#include "cli/progress.h"

#include <signal.h>
#include <stdlib.h>

typedef struct running {
    ct_pass *pass;
    ct_job **jobs;
    ct_stream stream;
    ct_progress progress;
    sigset_t deferred;
    bool stopped;
} running;

static void *split(void *context, size_t index) {
    running *run = context;
    ct_job *job = run->jobs[index];
    if (!job) {
        job = run->jobs[index] = ct_heap_zeroed(1, sizeof *job);
        job->input = &run->pass->inputs->files.at[index];
        job->opened = job->input->verbatim
                          ? ct_source_open_raw(&job->source, job->input->path)
                          : ct_source_open(&job->source, job->input->path, job->input->is_template);
    }
    ct_chunk chunk;
    if (!job->opened || job->input->verbatim || !ct_source_next(&job->source, &chunk))
        return NULL;
    ct_piece *piece = CT_NEW(&job->arena, ct_piece);
    piece->chunk = chunk;
    *(job->last ? &job->last->next : &job->first) = piece;
    return job->last = piece;
}

static void work(void *context, size_t index, void *argument, ct_arena *scratch) {
    running *run = context;
    ct_job *job = run->jobs[index];
    ct_piece *piece = argument;
    size_t fatal_at = atomic_load(&job->fatal_at);
    if (fatal_at && fatal_at <= piece->chunk.offset)
        return;
    ct_piece_work(run->pass, job, piece, scratch);
    if (piece->fatal)
        atomic_store(&job->fatal_at, piece->chunk.offset + 1);
    ct_progress_add(&run->progress, piece->results.rows.len);
}

/* Text that kubectl would reject is a problem in a manifest, and none in values.yaml. */
static void judge(const ct_pass *pass, ct_job *job) {
    ct_source *source = &job->source;
    bool has_crd = false;
    for (const ct_piece *piece = job->first; piece; piece = piece->next) {
        job->has_object |= piece->has_object;
        has_crd |= piece->has_crd;
    }
    for (ct_piece *piece = job->first; piece; piece = piece->next) {
        if (piece->stray.message &&
            (has_crd || (job->input->named && (job->has_object || piece->stray_is_sure))))
            CT_PUSH(&piece->keep, piece->results.problems, piece->stray);
        job->broken |= piece->results.problems.len > 0;
        job->untouched |= piece->too_dynamic != NULL;
    }
    /* A hook is handed every YAML and JSON file, and the others' syntax is not its business. */
    bool foreign = pass->session->report.partial || (job->input->is_template && source->error);
    bool wanted_whole =
        foreign || pass->destination == CT_TO_STDOUT || pass->destination == CT_TO_FOLDER;
    job->readable =
        job->opened && (!source->error || (source->error != source->message && wanted_whole &&
                                           !ct_file_read_rest(&source->file)));
    if (source->error) {
        job->problem = (ct_problem){source->error_place, source->error};
        job->broken = true;
    }
    job->untouched |= job->broken;
    if (job->broken && job->readable && foreign &&
        !ct_str_has(ct_source_text(source), "CustomResourceDefinition")) {
        job->problem.message = NULL;
        job->broken = false;
        for (ct_piece *piece = job->first; piece; piece = piece->next)
            piece->results.problems.len = 0;
    }
}

static void cut_tail(ct_job *job, size_t start) {
    while (job->cuts.len && job->cuts.at[job->cuts.len - 1].start >= start)
        job->cuts.len--;
    ct_cuts_add(&job->cuts, &job->arena, start, ct_source_text(&job->source).len, CT_STR(""));
}

static void join_cuts(ct_job *job) {
    size_t count = 0;
    for (const ct_piece *piece = job->first; piece; piece = piece->next)
        count += piece->cuts.len + piece->dropped;
    job->cuts = (ct_cuts){.at = ct_arena_take(&job->arena, count * sizeof(ct_cut)), .cap = count};
    bool stays = false;
    size_t kept_end = 0;
    for (const ct_piece *piece = job->first; piece; piece = piece->next) {
        size_t offset = piece->chunk.offset;
        /* A document goes with the separator after it; the last ones take the one before. */
        if (!piece->dropped)
            kept_end = offset + piece->chunk.text.len;
        else if (piece->next)
            ct_cuts_add(&job->cuts, &job->arena, offset, piece->next->chunk.offset, CT_STR(""));
        else
            cut_tail(job, kept_end);
        for (size_t i = 0; i < piece->cuts.len; i++) {
            const ct_cut *cut = &piece->cuts.at[i];
            ct_cuts_add(&job->cuts, &job->arena, offset + cut->start, offset + cut->end, cut->text);
        }
        stays |= piece->has_object && !piece->dropped;
    }
    job->emptied = job->has_object && !stays;
    if (job->emptied)
        cut_tail(job, 0);
}

static void finish(void *context, size_t index, ct_arena *scratch) {
    const running *run = context;
    ct_job *job = run->jobs[index];
    judge(run->pass, job);
    const ct_pass *pass = run->pass;
    if (pass->rewrites && !job->untouched)
        join_cuts(job);
    if (pass->rewrites && job->readable && !ct_output_prepare(pass, job, scratch)) {
        job->untouched = true;
        job->cuts.len = 0;
    }
    if (!pass->rewrites)
        ct_source_close(&job->source);
}

static void gather(ct_pass *pass, const ct_job *job, ct_piece *piece) {
    ct_results *all = &pass->results;
    ct_results *own = &piece->results;
    /* What was planned for a file that stays as it was did not happen. */
    if (pass->rewrites && job->untouched) {
        own->findings.len = 0;
        for (size_t i = 0; i < own->rows.len; i++) {
            own->rows.at[i]->after = own->rows.at[i]->cost;
            own->rows.at[i]->left_out = false;
        }
    }
    CT_APPEND(pass->arena, all->rows, own->rows);
    CT_APPEND(pass->arena, all->findings, own->findings);
    CT_APPEND(pass->arena, all->records, own->records);
    CT_APPEND(pass->arena, all->problems, own->problems);
    CT_APPEND(pass->arena, all->items, own->items);
    if (piece->too_dynamic)
        CT_PUSH(pass->arena, all->findings, piece->too_dynamic);
    all->ignored += own->ignored;
}

static void remember_change(ct_pass *pass, const ct_job *job) {
    const ct_input *input = job->input;
    CT_PUSH(pass->arena, pass->changed, input->path);
    if (!input->package || !input->package->files)
        return;
    ct_buf bytes = {0};
    ct_output_bytes(&bytes, job);
    ct_str *text = CT_NEW(pass->arena, ct_str);
    *text = ct_buf_finish(&bytes, pass->arena);
    *ct_table_put(&pass->rewritten, pass->arena, ct_str_of(input->real)) = text;
}

static bool is_interrupted(const running *run) {
    sigset_t pending;
    sigpending(&pending);
    sigandset(&pending, &pending, &run->deferred);
    return !sigisemptyset(&pending);
}

static bool deliver(void *context, size_t index) {
    running *run = context;
    ct_pass *pass = run->pass;
    ct_job *job = run->jobs[index];
    /* Files begun before a stop are still told of if they were written. */
    bool counts =
        !run->stopped || pass->destination == CT_IN_PLACE || pass->destination == CT_TO_FOLDER;
    if (counts && pass->rewrites && job->readable && !ct_output_deliver(pass, job, &run->stream)) {
        ct_session_stdout_failed(pass->session);
        run->stopped = true;
    }
    if (counts && job->cuts.len)
        remember_change(pass, job);
    for (ct_piece *piece = job->first; piece; piece = piece->next) {
        if (counts)
            gather(pass, job, piece);
        counts &= !piece->fatal;
        run->stopped |= piece->fatal;
        ct_arena_adopt(pass->arena, &piece->keep);
        ct_arena_free(&piece->brief);
    }
    if (counts && job->problem.message) {
        job->problem.place.file =
            job->problem.place.file ? job->problem.place.file : job->input->path;
        job->problem.message = ct_arena_copy(pass->arena, ct_str_of(job->problem.message));
        job->problem.place.file = ct_arena_copy(pass->arena, ct_str_of(job->problem.place.file));
        CT_PUSH(pass->arena, pass->results.problems, job->problem);
    }
    ct_source_close(&job->source);
    ct_buf_free(&job->diff);
    ct_arena_free(&job->arena);
    free(job);
    ct_progress_file_done(&run->progress);
    return !run->stopped && (sigisemptyset(&run->deferred) || !is_interrupted(run));
}

void ct_pass_run(ct_pass *pass) {
    size_t count = pass->inputs->files.len;
    running run = {.pass = pass, .jobs = ct_heap_zeroed(count, sizeof(ct_job *))};
    ct_progress_start(&run.progress, count, pass->session->report.quiet);
    /* An interrupt waits for the files in hand, so that it leaves no draft behind. */
    sigset_t before;
    sigemptyset(&run.deferred);
    if (pass->destination == CT_IN_PLACE || pass->destination == CT_TO_FOLDER) {
        static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
        for (size_t i = 0; i < CT_LENGTH(signals); i++) {
            struct sigaction action;
            if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
                sigaddset(&run.deferred, signals[i]);
        }
    }
    pthread_sigmask(SIG_BLOCK, &run.deferred, &before);
    ct_pool_run(&(ct_pool_work){&run, count, split, work, finish, deliver, !pass->rewrites},
                pass->session->threads);
    ct_progress_stop(&run.progress);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    free(run.jobs);
    if (!run.stopped && fflush(stdout) != 0)
        ct_session_stdout_failed(pass->session);
}

void ct_pass_run_for_report(ct_pass *pass) {
    ct_session *session = pass->session;
    ct_report *report = &session->report;
    pass->arena = &session->arena;
    report->rewrites = pass->rewrites;
    ct_pass_run(pass);
    CT_APPEND(pass->arena, report->rows, pass->results.rows);
    CT_APPEND(pass->arena, report->findings, pass->results.findings);
    CT_APPEND(pass->arena, report->problems, pass->results.problems);
    session->records = pass->results.records;
    report->accepted = pass->results.ignored;
    report->files = pass->inputs->files.len;
    report->changed_files = pass->changed.len;
    ct_inputs_report_packages(session, pass->inputs, &pass->rewritten);
    if (!ct_arg(&session->args, CT_FLAG_CHECK))
        return;
    session->failed |= pass->changed.len > 0;
    for (size_t i = 0; i < pass->changed.len; i++)
        ct_session_note(session, "input/would-change", CT_NOTE,
                        (ct_place){.file = pass->changed.at[i]},
                        "`crdtrim %s` would change this file", session->args.verb);
}
