/* Sends the report and the problems where they belong, and settles the exit status. */
#include "cli/session.h"

#include "manifest/source.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* In the order of --format's choices. */
enum { TEXT, JSON, GITHUB, SARIF, MARKDOWN, HTML };
static void (*const writers[])(ct_buf *, const ct_report *,
                               ct_arena *) = {ct_report_text,  ct_report_json,     ct_report_github,
                                              ct_report_sarif, ct_report_markdown, ct_report_html};

/* Splits FORMAT=FILE. */
static int format_of(const char *request, const char **path) {
    ct_str rest = ct_str_of(request);
    int format = ct_flag_choice(CT_FLAG_FORMAT, ct_str_cut(&rest, '='));
    *path = rest.ptr;
    return rest.len ? format : -1;
}

bool ct_session_check_reports(ct_session *session) {
    const ct_strvec *requests = &session->args.values[CT_FLAG_REPORT];
    session->wants_html = ct_arg_choice(&session->args, CT_FLAG_FORMAT) == HTML;
    for (size_t i = 0; i < requests->len; i++) {
        const char *path = NULL;
        int format = format_of(requests->at[i], &path);
        if (format < 0)
            return ct_fail(session, "--report takes FORMAT=FILE, where FORMAT is %s, not `%s`",
                           ct_flags[CT_FLAG_FORMAT].value, requests->at[i]);
        session->wants_html |= format == HTML;
    }
    return true;
}

void ct_session_stdout_failed(ct_session *session) {
    session->report.dry_run |= session->payload_on_stdout; /* the change has reached nobody */
    if (errno == EPIPE)
        session->closed_pipe = true;
    else
        ct_fail(session, "cannot write to standard output: %s", strerror(errno));
}

bool ct_session_print(ct_session *session, ct_str text) {
    if (fwrite(text.ptr, 1, text.len, stdout) == text.len && fflush(stdout) == 0)
        return true;
    ct_session_stdout_failed(session);
    return false;
}

static bool holds_manifests(const char *path) {
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode))
        return false;
    ct_source source;
    ct_arena arena = {0};
    bool found = false;
    bool opened = ct_source_open(&source, path, false);
    for (ct_chunk chunk; opened && !found && ct_source_next(&source, &chunk);
         ct_arena_reset(&arena)) {
        if (!ct_str_has(chunk.text, "apiVersion"))
            continue;
        const ct_tree *tree = ct_tree_read(&arena, chunk.text, chunk.syntax);
        found = !tree->error && CT_GET(tree->root, "apiVersion") && CT_GET(tree->root, "kind");
    }
    ct_arena_free(&arena);
    ct_source_close(&source);
    return found;
}

bool ct_session_write(ct_session *session, const char *path, ct_str text) {
    /* As after `--write-baseline *.yaml`, where the flag takes the first of the files. */
    if (holds_manifests(path))
        return ct_fail_at(session, (ct_place){.file = path},
                          "it holds a manifest, so no report or baseline is written over it");
    int error = ct_file_write(path, text);
    return !error || ct_fail_at(session, (ct_place){.file = path},
                                ct_arena_printf(&session->arena, "cannot write: %s",
                                                ct_file_strerror(error)));
}

static bool wants_color(const ct_session *session, int fd) {
    enum { AUTO, ALWAYS };
    int choice = ct_arg_choice(&session->args, CT_FLAG_COLOR);
    const char *veto = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return choice == ALWAYS || (choice == AUTO && !(veto && *veto) && isatty(fd) &&
                                !(terminal && strcmp(terminal, "dumb") == 0));
}

ct_total ct_total_of(ct_arena *arena, const ct_report *report, bool after) {
    ct_total total = {0};
    ct_table groups = {0};
    for (size_t i = 0; i < report->rows.len; i++) {
        const ct_row *row = report->rows.at[i];
        if (after && row->left_out)
            continue;
        ct_cost_add(&total.cost, after ? &row->after : &row->cost, 1);
        ct_table_put(&groups, arena, ct_str_of(row->crd.group));
        total.crds++;
    }
    total.groups = (int64_t)groups.len;
    total.rss = ct_memory_rss(total.cost.heap_bytes);
    return total;
}

static void write_further_reports(ct_session *session, ct_buf *out) {
    const ct_strvec *requests = &session->args.values[CT_FLAG_REPORT];
    for (size_t i = 0; i < requests->len; i++) {
        const char *path = NULL;
        int format = format_of(requests->at[i], &path);
        assert(format >= 0); /* ct_session_check_reports() saw to it */
        out->len = 0;
        if (format == TEXT)
            ct_report_problems(out, &session->report);
        writers[format](out, &session->report, &session->arena);
        ct_session_write(session, path, ct_buf_str(out));
    }
}

void ct_session_report(ct_session *session) {
    ct_report *report = &session->report;
    report->total = ct_total_of(&session->arena, report, false);
    report->total_after = ct_total_of(&session->arena, report, true);
    for (size_t i = 0; i < report->rows.len; i++)
        report->estimate |= report->rows.at[i]->estimate;
    CT_SORT(report->findings, ct_finding_compare);
    ct_buf out = {0};
    write_further_reports(session, &out);
    out.len = 0;
    report->color =
        wants_color(session, session->payload_on_stdout ? STDERR_FILENO : STDOUT_FILENO);
    writers[ct_arg_choice(&session->args, CT_FLAG_FORMAT)](&out, report, &session->arena);
    if (!session->payload_on_stdout)
        ct_session_print(session, ct_buf_str(&out));
    else if (!session->closed_pipe)
        fputs(ct_buf_str(&out).ptr, stderr);
    ct_buf_free(&out);
}

int ct_session_finish(ct_session *session) {
    ct_report *report = &session->report;
    ct_buf out = {0};
    report->color = wants_color(session, STDERR_FILENO);
    ct_report_problems(&out, report);
    fputs(ct_buf_str(&out).ptr, stderr);
    ct_buf_free(&out);
    if (report->problems.len || session->closed_pipe)
        return 2;
    /* --fail-on lists error, warning, note, never. It cannot excuse a refusal or a difference. */
    int choice = ct_arg_choice(&session->args, CT_FLAG_FAIL_ON);
    int least = choice <= CT_ERROR ? CT_ERROR - choice : CT_ERROR + (report->command == CT_CHECK);
    for (size_t i = 0; i < report->findings.len; i++)
        session->failed |= (int)report->findings.at[i]->severity >= least;
    return session->failed;
}
