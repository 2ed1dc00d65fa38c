/* GitLab's code quality report: an array of issues, each with a place and a fingerprint. GitLab
 * shows equal fingerprints as one issue, and compares them to tell what a merge request adds. */
#include "base/str.h"
#include "report/json_writer.h"
#include "report/phrase.h"

#include <inttypes.h>

typedef struct issue_list {
    ct_json_writer json;
    const ct_report *report;
    ct_arena *scratch;
    ct_table fingerprints;
} issue_list;

/* FNV-1a. Unlike ct_str_hash(), it must be the same on every machine and in every release. */
static uint64_t stable_hash(ct_str text) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < text.len; i++)
        hash = (hash ^ (unsigned char)text.ptr[i]) * 0x100000001b3U;
    return hash;
}

/* Without the numbers of a word such as "file:12:3". */
static ct_str without_line(ct_str word) {
    for (size_t i = 1; i < word.len; i++)
        if (word.ptr[i - 1] == ':' && ct_is_digit(word.ptr[i]))
            return ct_str_slice(word, 0, i);
    return word;
}

/* A figure changes with every generation of a CRD, and so does the unit or the noun after it. */
static void add_without_figures(ct_buf *out, const char *message) {
    bool follows_figure = false;
    for (ct_str rest = ct_str_of(message); rest.len;) {
        ct_str word = without_line(ct_str_cut(&rest, ' '));
        bool is_figure = ct_is_digit(word.ptr[strspn(word.ptr, "(~")]);
        if (!is_figure && !follows_figure)
            ct_buf_printf(out, "%.*s ", CT_FMT(word));
        follows_figure = is_figure;
    }
}

/* The severity counts, so that a warning that has become an error is a new issue. */
static const char *fingerprint_of(issue_list *list, const ct_finding *finding) {
    const char *file = finding->place.file;
    const char *parts[] = {finding->rule,
                           ct_severity_name(finding->severity),
                           file ? ct_phrase_relative(list->scratch, file) : NULL,
                           finding->crd,
                           finding->version,
                           finding->field};
    ct_buf identity = {0};
    for (size_t i = 0; i < CT_LENGTH(parts); i++)
        ct_buf_printf(&identity, "%s\n", ct_phrase_or_empty(parts[i]));
    add_without_figures(&identity, finding->message);
    const char *hash =
        ct_arena_printf(list->scratch, "%016" PRIx64, stable_hash(ct_buf_str(&identity)));
    ct_buf_free(&identity);
    return ct_phrase_unique(list->scratch, &list->fingerprints, hash);
}

/* GitLab shows it as one paragraph. */
static const char *description_of(const issue_list *list, const ct_finding *finding) {
    ct_strvec lines = ct_phrase_finding(list->scratch, list->report, finding);
    ct_buf text = {0};
    for (size_t i = 0; i < lines.len; i++)
        ct_buf_printf(&text, "%s%s", i ? " · " : "", lines.at[i]);
    return ct_buf_finish(&text, list->scratch).ptr;
}

static void write_issue(issue_list *list, const ct_finding *finding, const char *severity) {
    ct_json_writer *s = &list->json;
    ct_place place = ct_place_or_first_crd(list->report->result, finding->place);
    ct_json_begin(ct_json_on_new_line(s), NULL, '{');
    ct_json_write_string(s, "check_name", finding->rule);
    ct_json_write_string(s, "description", description_of(list, finding));
    ct_json_write_string(s, "severity", severity);
    ct_json_write_string(s, "fingerprint", fingerprint_of(list, finding));
    ct_json_begin(s, "location", '{');
    ct_json_write_string(s, "path", ct_phrase_relative(list->scratch, place.file));
    ct_json_begin(s, "lines", '{');
    ct_json_write_number(s, "begin", place.line ? place.line : 1);
    ct_json_end(s, '}');
    ct_json_end(s, '}');
    ct_json_end(s, '}');
}

void ct_report_gitlab(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    static const char *const severities[] = {
        [CT_NOTE] = "info", [CT_WARNING] = "minor", [CT_ERROR] = "major"};
    const ct_result *result = report->result;
    issue_list list = {
        .json = {.out = out, .dialect = CT_JSON_PORTABLE}, .report = report, .scratch = scratch};
    ct_json_begin(&list.json, NULL, '[');
    for (size_t i = 0; i < result->problems.len; i++) {
        ct_finding problem = ct_problem_as_finding(result->problems.at[i]);
        write_issue(&list, &problem, "critical");
    }
    for (size_t i = 0; i < result->findings.len; i++)
        write_issue(&list, result->findings.at[i], severities[result->findings.at[i]->severity]);
    ct_json_end(&list.json, ']');
}
