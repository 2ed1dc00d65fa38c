/* JUnit XML, as Jenkins's junit-10.xsd has it: a test case for each problem, one for each finding
 * and one for the run. It fails exactly when the exit status does. */
#include "base/escape.h"
#include "base/str.h"
#include "report/phrase.h"

typedef enum verdict { PASSES, FAILURE, ERROR } verdict;

typedef struct test_suite {
    ct_buf cases;
    const ct_report *report;
    ct_arena *scratch;
    size_t counts[ERROR + 1];
    ct_table names; /* a class's name and a case's: readers keep one case for each such pair */
} test_suite;

/* For content and for attributes. XML has no way to hold most control characters, U+FFFE or U+FFFF,
 * so they are spelled out. */
static const char *escaped(ct_arena *arena, const char *text) {
    static const char *const entities[] = {
        ['"'] = "&quot;", ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;"};
    ct_buf shown = {0};
    ct_buf out = {0};
    ct_buf_add_printable(&shown, ct_str_of(text));
    for (ct_str rest = ct_buf_str(&shown); rest.len;) {
        uint32_t code = 0;
        size_t len = ct_utf8_decode(rest, &code);
        if (code < CT_LENGTH(entities) && entities[code])
            ct_buf_puts(&out, entities[code]);
        else if (code == 0xfffe || code == 0xffff)
            ct_buf_printf(&out, "\\u%04x", code);
        else if (ct_str_starts(rest, "[[ATTACHMENT|")) /* Jenkins and GitLab would attach a file */
            ct_buf_puts(&out, "\\x5b");
        else
            ct_buf_add(&out, ct_str_slice(rest, 0, len));
        rest = ct_str_from(rest, len);
    }
    ct_buf_free(&shown);
    return ct_buf_finish(&out, arena).ptr;
}

/* With no line and no figure, so that a case has a history from run to run. */
static const char *name_of(ct_arena *arena, const ct_finding *finding) {
    const char *parts[] = {finding->crd, finding->version, finding->object, finding->field};
    ct_buf name = {0};
    ct_buf_puts(&name, finding->rule);
    for (size_t i = 0; i < CT_LENGTH(parts); i++)
        if (parts[i] && *parts[i])
            ct_buf_printf(&name, " %s", parts[i]);
    return ct_buf_finish(&name, arena).ptr;
}

/* Each later line is marked, so that in a CI log none starts with a name. */
static void write_text(test_suite *suite, const ct_finding *finding) {
    ct_arena *scratch = suite->scratch;
    ct_strvec lines = ct_phrase_finding(scratch, suite->report, finding);
    ct_buf_puts(&suite->cases, escaped(scratch, lines.at[0]));
    if (finding->place.file)
        ct_buf_printf(&suite->cases, "\n- at %s",
                      escaped(scratch, ct_phrase_place(scratch, finding->place)));
    for (size_t i = 1; i < lines.len; i++)
        ct_buf_printf(&suite->cases, "\n- %s", escaped(scratch, lines.at[i]));
}

static void write_case(test_suite *suite, const ct_finding *finding, verdict outcome) {
    static const char *const elements[] = {
        [PASSES] = "system-out", [FAILURE] = "failure", [ERROR] = "error"};
    ct_arena *scratch = suite->scratch;
    ct_buf *out = &suite->cases;
    const char *file = finding->place.file;
    const char *class_name = file ? ct_phrase_relative(scratch, file) : "crdtrim";
    const char *names =
        ct_arena_printf(scratch, "classname=\"%s\" name=\"%s", escaped(scratch, class_name),
                        escaped(scratch, name_of(scratch, finding)));
    ct_buf_printf(out, "    <testcase %s\">\n      <%s",
                  ct_phrase_unique(scratch, &suite->names, names), elements[outcome]);
    if (outcome != PASSES)
        ct_buf_printf(out, " type=\"%s\" message=\"%s\"", ct_severity_name(finding->severity),
                      escaped(scratch, finding->message));
    ct_buf_putc(out, '>');
    write_text(suite, finding);
    ct_buf_printf(out, "</%s>\n    </testcase>\n", elements[outcome]);
    suite->counts[outcome]++;
}

/* A reader takes a suite without cases for a mistake, so the run itself is one. A closed pipe is
 * the only cause of exit status 2 that is not among the problems. */
static void write_run(test_suite *suite, const char *name) {
    const ct_result *result = suite->report->result;
    ct_finding run = {.rule = name,
                      .severity = CT_ERROR,
                      .message = ct_phrase_outcome(suite->scratch, suite->report)};
    bool cut_short = result->stream_error && !result->problems.len;
    if (cut_short)
        run.message = "standard output was closed before all was written";
    write_case(suite, &run, cut_short ? ERROR : PASSES);
}

void ct_report_junit(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    const ct_result *result = report->result;
    const char *name = ct_arena_printf(scratch, "crdtrim %s", ct_commands[result->command].name);
    test_suite suite = {.report = report, .scratch = scratch};
    ct_findings all = ct_result_with_problems(scratch, result);
    for (size_t i = 0; i < all.len; i++) {
        verdict outcome = ct_finding_fails(all.at[i], report->fail_on) ? FAILURE : PASSES;
        write_case(&suite, all.at[i], all.at[i]->id == CT_ID_PROBLEM ? ERROR : outcome);
    }
    write_run(&suite, name);

    const size_t *counts = suite.counts;
    const char *totals = ct_arena_printf(
        scratch, "name=\"%s\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", name,
        counts[PASSES] + counts[FAILURE] + counts[ERROR], counts[FAILURE], counts[ERROR]);
    ct_buf_puts(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    ct_buf_printf(out, "<testsuites %s>\n  <testsuite %s>\n", totals, totals);
    ct_buf_add(out, ct_buf_str(&suite.cases));
    ct_buf_puts(out, "  </testsuite>\n</testsuites>\n");
    ct_buf_free(&suite.cases);
}
