/* Where rewritten files go. */
#include "cli/job.h"

static const char *target_of(const ct_pass *pass, ct_arena *arena, const ct_input *input) {
    return ct_path_join(arena, ct_arg(&pass->session->args, CT_FLAG_OUTPUT), input->relative);
}

static bool check_targets(const ct_pass *pass) {
    ct_session *session = pass->session;
    ct_arena *arena = &session->arena;
    ct_table sources = {0};
    ct_table targets = {0};
    for (size_t i = 0; i < pass->inputs->files.len; i++) {
        ct_input *input = &pass->inputs->files.at[i];
        if (!input->real)
            return ct_fail(session,
                           "`%s` is not a file, so its result can only go to standard output",
                           input->path);
        *ct_table_put(&sources, arena, ct_str_of(input->real)) = input;
    }
    for (size_t i = 0; pass->destination == CT_TO_FOLDER && i < pass->inputs->files.len; i++) {
        ct_input *input = &pass->inputs->files.at[i];
        const char *target = target_of(pass, arena, input);
        const char *real = ct_path_real(arena, target);
        const ct_input *source = real ? ct_table_get(&sources, ct_str_of(real)) : NULL;
        if (source)
            return ct_fail(session, "-o would overwrite the input `%s`; nothing was written",
                           source->path);
        void **other = ct_table_put(&targets, arena, ct_str_of(real ? real : target));
        if (*other)
            return ct_fail(session,
                           "`%s` and `%s` would both be written to `%s`; nothing was written",
                           ((const ct_input *)*other)->path, input->path, target);
        *other = input;
    }
    return true;
}

bool ct_pass_choose_destination(ct_pass *pass) {
    ct_session *session = pass->session;
    const ct_args *args = &session->args;
    bool in_place = ct_arg(args, CT_FLAG_IN_PLACE);
    const char *folder = ct_arg(args, CT_FLAG_OUTPUT);
    bool diff = ct_arg(args, CT_FLAG_DIFF);
    bool check = ct_arg(args, CT_FLAG_CHECK);
    if (in_place + (folder != NULL) + (diff || check) > 1)
        return ct_fail(session, "choose one of -i, -o and --diff or --check");
    if (folder && (!*folder || (ct_file_exists(folder) && !ct_file_is_folder(folder))))
        return ct_fail(session, "-o takes a folder, and `%s` is not one", folder);
    pass->rewrites = session->report.rewrites = true;
    pass->destination = in_place ? CT_IN_PLACE
                        : folder ? CT_TO_FOLDER
                        : diff   ? CT_TO_DIFF
                        : check  ? CT_NOWHERE
                                 : CT_TO_STDOUT;
    session->report.dry_run = diff || check;
    session->payload_on_stdout = pass->destination == CT_TO_STDOUT || diff;
    return !(in_place || folder) || check_targets(pass);
}

void ct_output_bytes(ct_buf *out, const ct_job *job) {
    ct_str text = ct_source_text(&job->source);
    ct_buf utf8 = {0};
    ct_cuts_apply(&utf8, text, 0, text.len, job->cuts);
    ct_buf_add(out, ct_encoding_bom(job->source.encoding));
    ct_encoding_add(out, ct_buf_str(&utf8), job->source.encoding);
    ct_buf_free(&utf8);
}

/* Some cuts at a time, so that a large file is never held twice. */
char ct_output_range(FILE *stream, const ct_job *job, size_t start, size_t end) {
    enum { CUTS_AT_A_TIME = 1024, LONG_STRETCH = 1 << 20 };
    ct_str text = ct_source_text(&job->source);
    ct_buf out = {0};
    char last = '\n';
    for (size_t i = ct_cuts_after(job->cuts, start); start < end;) {
        ct_cuts some = {.at = i < job->cuts.len ? job->cuts.at + i : NULL};
        size_t stop = end - start > LONG_STRETCH ? start + LONG_STRETCH : end;
        for (; i < job->cuts.len && job->cuts.at[i].start < stop; i++, some.len++)
            stop = job->cuts.at[i].end > stop || some.len == CUTS_AT_A_TIME ? job->cuts.at[i].end
                                                                            : stop;
        out.len = 0;
        ct_cuts_apply(&out, text, start, stop, some);
        ct_put(stream, ct_buf_str(&out));
        last = (char)(out.len ? out.data[out.len - 1] : last);
        start = stop;
    }
    ct_buf_free(&out);
    return last;
}

static void put_file(FILE *stream, const ct_job *job) {
    if (job->source.encoding < CT_UTF16_LE) {
        ct_put(stream, ct_encoding_bom(job->source.encoding));
        ct_output_range(stream, job, 0, ct_source_text(&job->source).len);
        return;
    }
    ct_buf bytes = {0};
    ct_output_bytes(&bytes, job);
    ct_put(stream, ct_buf_str(&bytes));
    ct_buf_free(&bytes);
}

static bool write_file(ct_job *job, const char *path, bool in_place) {
    const struct stat *original = &job->source.file.stat;
    /* A copy is its maker's own, and writable. */
    struct stat copy = {
        .st_mode = (original->st_mode & 0777) | S_IWUSR, .st_uid = -1U, .st_gid = -1U};
    ct_atomic_file draft;
    int error = in_place ? 0 : ct_file_make_parents(path);
    if (!error)
        error = ct_atomic_file_open(&draft, path, in_place ? original : &copy);
    if (!error) {
        put_file(draft.stream, job);
        error = ct_atomic_file_commit(&draft, in_place ? original : NULL);
    }
    if (error)
        job->problem =
            (ct_problem){{.file = path},
                         ct_arena_printf(&job->arena, "cannot write: %s%s", ct_file_strerror(error),
                                         in_place ? "; it is left as it was" : "")};
    return !error;
}

static bool prepare_diff(ct_job *job, ct_arena *scratch) {
    if (job->source.encoding >= CT_UTF16_LE) {
        job->problem.message = "a patch cannot express a change to UTF-16; use -i or -o";
        return false;
    }
    /* git apply wants the file itself, by a path from the working folder. */
    const char *path = job->input->real ? ct_path_local(scratch, job->input->real) : NULL;
    size_t bom = job->source.skip;
    ct_cuts cuts = {0};
    for (size_t i = 0; i < job->cuts.len; i++) {
        ct_cut cut = job->cuts.at[i];
        ct_cuts_add(&cuts, scratch, job->emptied ? 0 : cut.start + bom, cut.end + bom, cut.text);
    }
    ct_cuts_diff(&job->diff, path ? path : job->input->path, ct_buf_str(&job->source.file.bytes),
                 cuts, job->emptied);
    return true;
}

bool ct_output_prepare(const ct_pass *pass, ct_job *job, ct_arena *scratch) {
    if (pass->destination == CT_TO_FOLDER && !job->emptied)
        return write_file(job, target_of(pass, &job->arena, job->input), false);
    if (pass->destination == CT_IN_PLACE && job->cuts.len)
        return write_file(job, job->input->path, true);
    return pass->destination != CT_TO_DIFF || !job->cuts.len || prepare_diff(job, scratch);
}

bool ct_output_deliver(ct_pass *pass, const ct_job *job, ct_stream *stream) {
    if (pass->destination == CT_TO_FOLDER && job->emptied) {
        const char *target = target_of(pass, pass->arena, job->input);
        if (ct_file_exists(target))
            CT_PUSH(pass->arena, pass->stale, target);
    }
    if (pass->destination == CT_TO_DIFF)
        ct_put(stdout, ct_buf_str(&job->diff));
    else if (pass->destination != CT_TO_STDOUT || job->emptied)
        return true;
    else if (pass->inputs->files.len == 1)
        put_file(stdout, job);
    else
        ct_output_join(pass, job, stream);
    return !ferror(stdout);
}
