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

/* The severity counts, so that a warning that has become an error is a new issue. A command's own
 * findings are told apart by their order, since their identities may hold figures. */
static const char *fingerprint_of(issue_list *list, const ct_finding *finding) {
    const char *file = finding->place.file;
    ct_str key = ct_str_printf(
        list->scratch, "%s\n%s\n%s\n%s\n%s\n%s\n%s", finding->rule,
        ct_severity_name(finding->severity), file ? ct_phrase_relative(list->scratch, file) : "",
        ct_or_empty(finding->crd), ct_or_empty(finding->version), ct_or_empty(finding->field),
        finding->id ? "" : ct_or_empty(finding->identity));
    const char *hash = ct_arena_printf(list->scratch, "%016" PRIx64, stable_hash(key));
    return ct_phrase_unique(list->scratch, &list->fingerprints, hash);
}

static void write_issue(issue_list *list, const ct_finding *finding, const char *severity) {
    ct_json_writer *s = &list->json;
    /* GitLab shows them as one paragraph. */
    ct_strvec lines = ct_phrase_finding(list->scratch, list->report, finding);
    ct_place place = ct_place_or_first_crd(list->report->result, finding->place);
    ct_json_begin(ct_json_on_new_line(s), NULL, '{');
    ct_json_write_string(s, "check_name", finding->rule);
    ct_json_write_string(s, "description", ct_strvec_join(list->scratch, lines, " · "));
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
    ct_findings all = ct_result_with_problems(scratch, report->result);
    issue_list list = {
        .json = {.out = out, .dialect = CT_JSON_PORTABLE}, .report = report, .scratch = scratch};
    ct_json_begin(&list.json, NULL, '[');
    for (size_t i = 0; i < all.len; i++)
        write_issue(&list, all.at[i],
                    all.at[i]->id == CT_ID_PROBLEM ? "critical" : severities[all.at[i]->severity]);
    ct_json_end(&list.json, ']');
}
