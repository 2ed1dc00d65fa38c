#include "cli/reports.h"

#include "engine/overwrite.h"
#include "report/report.h"
#include "report/rules.h"
#include "report/selection.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* In the order of --format's choices. */
enum { TEXT, JSON, GITHUB, SARIF, MARKDOWN, HTML, GITLAB, JUNIT };
typedef void report_writer(ct_buf *out, const ct_report *report, ct_arena *scratch);
static report_writer *const writers[] = {ct_report_text,   ct_report_json,     ct_report_github,
                                         ct_report_sarif,  ct_report_markdown, ct_report_html,
                                         ct_report_gitlab, ct_report_junit};

/* Splits FORMAT=FILE. */
static int format_of(const char *request, const char **path) {
    ct_str rest = ct_str_of(request);
    int format = ct_flag_choice(CT_FLAG_FORMAT, ct_str_cut(&rest, '='));
    *path = rest.ptr;
    return rest.len ? format : -1;
}

const char *ct_reports_prepare(ct_arena *arena, ct_options *options) {
    const ct_invocation *args = &options->invocation;
    ct_strvec requests = ct_arg_values(arena, args, CT_FLAG_REPORT);
    options->field_sizes = ct_arg_choice(args, CT_FLAG_FORMAT) == HTML ||
                           ct_arg_choice(args, CT_FLAG_BY) == CT_BY_FIELD;
    bool has_json = ct_arg_choice(args, CT_FLAG_FORMAT) == JSON;
    options->all_levers = ct_arg_choice(args, CT_FLAG_SORT) == CT_MEASURE_MEMORY;
    for (size_t i = 0; i < requests.len; i++) {
        const char *path = NULL;
        int format = format_of(requests.at[i], &path);
        if (format < 0)
            return ct_arena_printf(arena,
                                   "--report takes FORMAT=FILE, where FORMAT is %s, not `%s`",
                                   ct_flags[CT_FLAG_FORMAT].value, requests.at[i]);
        options->field_sizes |= format == HTML;
        has_json |= format == JSON;
    }
    options->hides_cel_costs = !has_json && !options->field_sizes;
    return NULL;
}

/* Whoever closes a pipe has seen enough, so that gets no message; the exit status still tells. */
static void report_stream_error(ct_result *result) {
    if (result->stream_error && result->stream_error != EPIPE)
        ct_result_fail(result, "cannot write to standard output: %s",
                       strerror(result->stream_error));
}

void ct_reports_print(ct_result *result, ct_str text) {
    if (fwrite(text.ptr, 1, text.len, stdout) == text.len && fflush(stdout) == 0)
        return;
    result->stream_error = errno;
    report_stream_error(result);
}

static bool wants_color(const ct_invocation *args, int fd) {
    enum { AUTO, ALWAYS };
    int choice = ct_arg_choice(args, CT_FLAG_COLOR);
    if (choice != AUTO)
        return choice == ALWAYS;
    const char *veto = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(veto && *veto) && isatty(fd) && !(terminal && strcmp(terminal, "dumb") == 0);
}

/* Either those in JUnit, or all others. */
static void write_report_files(const ct_options *options, const ct_report *report, bool junit,
                               ct_result *result) {
    ct_strvec requests = ct_arg_values(&result->arena, &options->invocation, CT_FLAG_REPORT);
    for (size_t i = 0; i < requests.len; i++) {
        const char *path = NULL;
        int format = format_of(requests.at[i], &path);
        assert(format >= 0); /* ct_reports_prepare() saw to it */
        if ((format == JUNIT) != junit)
            continue;
        ct_buf out = {0};
        if (format == TEXT)
            ct_report_problems(&out, result);
        writers[format](&out, report, &result->arena);
        ct_overwrite_write(options, result, path, ct_buf_str(&out), false);
        ct_buf_free(&out);
    }
}

static void print_selection(const ct_invocation *args, ct_result *result) {
    ct_buf out = {0};
    /* --emit lists `manifests`, and then the formats of a list. */
    ct_list_format format = (ct_list_format)(ct_arg_choice(args, CT_FLAG_EMIT) - 1);
    ct_report_selection(&out, result, format, &result->arena);
    ct_reports_print(result, ct_buf_str(&out));
    ct_buf_free(&out);
}

static void print_stored(ct_result *result) {
    ct_buf out = {0};
    for (size_t i = 0; i < result->stored.len; i++) {
        ct_buf_puts(&out, "---\n");
        ct_buf_add(&out, result->stored.at[i]);
    }
    ct_reports_print(result, ct_buf_str(&out));
    ct_buf_free(&out);
}

/* False if the format is one that has no list of its own, and prints an empty report. */
static bool print_rules(const ct_invocation *args, const ct_registry *registry, ct_result *result) {
    const ct_strvec *ids = &args->paths;
    ct_loaded_rules rules = ids->len ? (ct_loaded_rules){0} : registry->rules;
    for (size_t i = 0; i < ids->len; i++) {
        const char *error = ct_registry_select(registry, &result->arena, ids->at[i], &rules);
        if (error)
            return !ct_result_fail_at(result, (ct_place){0}, "%s", error);
    }
    ct_buf out = {0};
    int format = ct_arg_choice(args, CT_FLAG_FORMAT);
    if (format == TEXT)
        ct_report_rules_text(&out, &rules, ct_arg(args, CT_FLAG_QUIET), ids->len && rules.len == 1);
    else if (format == MARKDOWN)
        ct_report_rules_markdown(&out, &rules);
    else if (format == JSON)
        ct_report_rules_json(&out, &rules);
    else
        return false;
    ct_reports_print(result, ct_buf_str(&out));
    ct_buf_free(&out);
    return true;
}

void ct_reports_write(const ct_options *options, ct_result *result) {
    const ct_invocation *args = &options->invocation;
    const ct_registry *registry = &options->settings->registry;
    if (result->command == CT_RULES && print_rules(args, registry, result))
        return;
    report_stream_error(result);
    if (options->select.prints_list)
        print_selection(args, result);
    if (options->validate.emits_stored)
        print_stored(result);
    ct_destination destination = options->output.destination;
    bool stdout_is_taken = destination == CT_TO_STREAM || destination == CT_TO_DIFF ||
                           options->select.prints_list || options->validate.emits_stored;
    ct_report report = {.result = result,
                        .version = CT_VERSION,
                        .rules = registry->rules,
                        .fail_on = options->fail_on,
                        .dry_run = destination == CT_TO_DIFF || options->output.check ||
                                   result->stream_error,
                        .by = (ct_grouping)ct_arg_choice(args, CT_FLAG_BY),
                        .sort = (ct_measure)ct_arg_choice(args, CT_FLAG_SORT),
                        .all = ct_arg(args, CT_FLAG_ALL),
                        .why = ct_arg(args, CT_FLAG_WHY),
                        .quiet = ct_arg(args, CT_FLAG_QUIET)};
    write_report_files(options, &report, false, result);
    report.color = wants_color(args, stdout_is_taken ? STDERR_FILENO : STDOUT_FILENO);
    ct_buf out = {0};
    writers[ct_arg_choice(args, CT_FLAG_FORMAT)](&out, &report, &result->arena);
    if (!stdout_is_taken)
        ct_reports_print(result, ct_buf_str(&out));
    else if (result->stream_error != EPIPE)
        fputs(ct_buf_str(&out).ptr, stderr);
    ct_buf_free(&out);
    /* Last, because it must also fail if another report could not be written. */
    write_report_files(options, &report, true, result);
}

int ct_reports_finish(const ct_options *options, ct_result *result) {
    ct_buf out = {0};
    ct_report_problems(&out, result);
    fputs(ct_buf_str(&out).ptr, stderr);
    ct_buf_free(&out);
    if (result->problems.len || result->stream_error)
        return 2;
    for (size_t i = 0; i < result->findings.len; i++)
        if (ct_finding_fails(result->findings.at[i], options->fail_on))
            return 1;
    return 0;
}
