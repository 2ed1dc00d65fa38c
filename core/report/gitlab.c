/* GitLab's code quality report: an array of issues, each with a place and a fingerprint. GitLab
 * shows equal fingerprints as one issue, and compares them to tell what a merge request adds. */
#include "base/str.h"
#include "report/json_writer.h"
#include "report/phrase.h"

#include <inttypes.h>

/* FNV-1a. Unlike ct_str_hash(), it must be the same on every machine and in every release. */
static uint64_t stable_hash(ct_str text) {
    uint64_t hash = 0xcbf29ce484222325U;
    for (size_t i = 0; i < text.len; i++)
        hash = (hash ^ (unsigned char)text.ptr[i]) * 0x100000001b3U;
    return hash;
}

/* The severity counts, so that a warning that has become an error is a new issue. A command's own
 * findings are told apart by their object and cause, or else by their order, since their identities
 * may hold figures. */
static const char *fingerprint_of(ct_arena *arena, const ct_finding *finding) {
    const char *file = finding->place.file;
    ct_str key = ct_str_printf(
        arena, "%s\n%s\n%s\n%s\n%s\n%s\n%s", finding->rule, ct_severity_name(finding->severity),
        file ? ct_phrase_relative(arena, file) : "", ct_or_empty(finding->crd),
        ct_or_empty(finding->version), ct_or_empty(finding->field),
        finding->id ? "" : ct_or_empty(finding->identity));
    if (finding->object)
        key = ct_str_printf(arena, "%.*s\n%s\n%s", CT_FMT(key), finding->object,
                            ct_or_empty(finding->cause));
    return ct_arena_printf(arena, "%016" PRIx64, stable_hash(key));
}

static void write_issue(ct_json_writer *s, const ct_report *report, const ct_finding *finding,
                        ct_table *fingerprints, ct_arena *scratch) {
    static const char *const severities[] = {
        [CT_NOTE] = "info", [CT_WARNING] = "minor", [CT_ERROR] = "major"};
    /* GitLab shows them as one paragraph. */
    ct_strvec lines = ct_phrase_finding(scratch, report, finding);
    ct_place place = ct_place_or_first_crd(report->result, finding->place);
    ct_json_begin(ct_json_on_new_line(s), NULL, '{');
    ct_json_write_string(s, "check_name", finding->rule);
    ct_json_write_string(s, "description", ct_strvec_join(scratch, lines, " · "));
    ct_json_write_string(s, "severity",
                         finding->id == CT_ID_PROBLEM ? "critical" : severities[finding->severity]);
    ct_json_write_string(s, "fingerprint",
                         ct_phrase_unique(scratch, fingerprints, fingerprint_of(scratch, finding)));
    ct_json_begin(s, "location", '{');
    ct_json_write_string(s, "path", ct_phrase_relative(scratch, place.file));
    ct_json_begin(s, "lines", '{');
    ct_json_write_number(s, "begin", place.line ? place.line : 1);
    ct_json_end(s, '}');
    ct_json_end(s, '}');
    ct_json_end(s, '}');
}

void ct_report_gitlab(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    ct_findings all = ct_result_with_problems(scratch, report->result);
    ct_json_writer writer = {.out = out, .dialect = CT_JSON_PORTABLE};
    ct_table fingerprints = {0};
    ct_json_begin(&writer, NULL, '[');
    for (size_t i = 0; i < all.len; i++)
        write_issue(&writer, report, all.at[i], &fingerprints, scratch);
    ct_json_end(&writer, ']');
}
