/* The report for scripts. Its names are a contract: add to them, never rename one. */
#include "report/levers.h"
#include "report/phrase.h"
#include "report/ranking.h"
#include "report/scribe.h"

enum { REPORT_VERSION = 1, MOST_FIELDS = 1000, TYPICAL_LINE = 700 };

static void write_cost_fields(ct_scribe *s, const ct_cost *cost) {
    ct_scribe_number(s, "source_bytes", cost->source_bytes);
    ct_scribe_number(s, "apply_bytes", cost->apply_bytes);
    ct_scribe_number(s, "etcd_bytes", cost->etcd_bytes);
    ct_scribe_number(s, "doc_bytes", cost->doc_bytes);
    ct_scribe_number(s, "schema_nodes", cost->schema_nodes);
    ct_scribe_number(s, "versions", cost->versions);
    ct_scribe_number(s, "served_versions", cost->served_versions);
    ct_scribe_number(s, "heap_bytes", cost->heap_bytes);
}

static void write_cost(ct_scribe *s, const char *key, const ct_cost *cost) {
    static const ct_cost nothing = {0};
    ct_scribe_open(s, key, '{');
    write_cost_fields(s, cost ? cost : &nothing);
    ct_scribe_close(s, '}');
}

static void write_place(ct_scribe *s, ct_place place) {
    ct_scribe_string(s, "file", place.file);
    ct_scribe_number(s, "line", place.line);
    ct_scribe_number(s, "column", place.column);
}

static void write_selection(ct_scribe *s, const ct_row *row) {
    ct_scribe_bool(s, "kept", !row->left_out);
    if (row->left_out) {
        ct_scribe_null(s, "kept_for");
        return;
    }
    ct_scribe_open(s, "kept_for", '{');
    ct_scribe_string(s, "reason", row->kept_why);
    write_place(s, row->kept_for);
    ct_scribe_close(s, '}');
}

static void write_baseline(ct_scribe *s, const ct_cost *baseline) {
    if (!baseline) {
        ct_scribe_null(s, "baseline");
        return;
    }
    ct_scribe_open(s, "baseline", '{');
    ct_scribe_number(s, "apply_bytes", baseline->apply_bytes);
    ct_scribe_number(s, "etcd_bytes", baseline->etcd_bytes);
    ct_scribe_number(s, "heap_bytes", baseline->heap_bytes);
    ct_scribe_close(s, '}');
}

static void write_crds(ct_scribe *s, const ct_report *report) {
    ct_scribe_open(ct_scribe_line(s), "crds", '[');
    for (size_t i = 0; i < report->rows.len; i++) {
        const ct_row *row = report->rows.at[i];
        ct_scribe_open(ct_scribe_line(s), NULL, '{');
        ct_scribe_string(s, "name", row->crd.name);
        ct_scribe_string(s, "group", row->crd.group);
        ct_scribe_string(s, "kind", row->crd.kind);
        ct_scribe_string(s, "file", row->crd.place.file);
        ct_scribe_number(s, "line", row->crd.place.line);
        ct_scribe_bool(s, "estimate", row->estimate);
        write_cost(s, "cost", &row->cost);
        if (report->rewrites)
            write_cost(s, "cost_after", &row->after);
        if (report->command == CT_SELECT)
            write_selection(s, row);
        if (report->has_baseline)
            write_baseline(s, row->baseline);
        ct_scribe_close(s, '}');
    }
    ct_scribe_close(s, ']');
}

static void write_total_cost(ct_scribe *s, const char *key, const ct_total *total) {
    ct_scribe_open(ct_scribe_line(s), key, '{');
    write_cost_fields(s, &total->cost);
    ct_scribe_number(s, "crds", total->crds);
    ct_scribe_number(s, "groups", total->groups);
    ct_scribe_number(s, "rss_bytes", total->rss.likely);
    ct_scribe_number(s, "rss_low_bytes", total->rss.low);
    ct_scribe_number(s, "rss_high_bytes", total->rss.high);
    ct_scribe_number(s, "openapi_v2_bytes", total->cost.openapi_v2_bytes);
    ct_scribe_close(s, '}');
}

static void write_total(ct_scribe *s, const ct_report *report) {
    ct_scribe_open(ct_scribe_line(s), "total", '{');
    ct_scribe_number(s, "files", (int64_t)report->files);
    if (report->rewrites)
        ct_scribe_number(s, "changed_files", (int64_t)report->changed_files);
    ct_scribe_number(s, "accepted_findings", (int64_t)report->accepted);
    ct_scribe_bool(s, "partial", report->partial);
    ct_scribe_bool(s, "estimate", report->estimate);
    write_total_cost(s, "cost", &report->total);
    if (report->rewrites)
        write_total_cost(s, "cost_after", &report->total_after);
    ct_scribe_close(s, '}');
}

static void write_packed(ct_scribe *s, const char *key, const ct_package *package) {
    ct_scribe_open(s, key, '{');
    ct_scribe_number(s, "packed_bytes", package->packed_bytes);
    ct_scribe_close(s, '}');
}

static void write_packages(ct_scribe *s, const ct_report *report) {
    ct_scribe_open(ct_scribe_line(s), "packages", '[');
    for (size_t i = 0; i < report->packages.len; i++) {
        const ct_package_row *row = &report->packages.at[i];
        bool helm = row->before.type == CT_PACKAGE_HELM;
        ct_scribe_open(ct_scribe_line(s), NULL, '{');
        ct_scribe_string(s, "type", helm ? "helm" : "olm");
        ct_scribe_string(s, "path", row->before.path);
        ct_scribe_bool(s, "estimate", true);
        write_packed(s, "cost", &row->before);
        if (report->rewrites)
            write_packed(s, "cost_after", &row->after);
        ct_scribe_close(s, '}');
    }
    ct_scribe_close(s, ']');
}

static void write_finding(ct_scribe *s, const ct_finding *finding) {
    const char *fix = ct_finding_fix(finding);
    ct_scribe_open(ct_scribe_line(s), NULL, '{');
    ct_scribe_string(s, "rule", finding->rule);
    ct_scribe_string(s, "severity", ct_severity_name(finding->severity));
    write_place(s, finding->place);
    ct_scribe_string(s, "crd", finding->crd);
    ct_scribe_string(s, "version", finding->version);
    ct_scribe_string(s, "field", finding->field);
    ct_scribe_string(s, "message", finding->message);
    ct_scribe_strings(s, "details", finding->details);
    ct_scribe_bool(s, "estimate", finding->estimate);
    write_cost(s, "saves", finding->saves);
    ct_scribe_string(s, "fix", fix);
    ct_scribe_open(s, "advice", '[');
    for (size_t i = 0; i < finding->remedies.len; i++)
        if (finding->remedies.at[i].text != fix)
            ct_scribe_string(s, NULL, finding->remedies.at[i].text);
    ct_scribe_close(s, ']');
    ct_scribe_close(s, '}');
}

static void write_errors(ct_scribe *s, const ct_report *report) {
    ct_scribe_open(ct_scribe_line(s), "errors", '[');
    for (size_t i = 0; i < report->problems.len; i++) {
        ct_scribe_open(ct_scribe_line(s), NULL, '{');
        write_place(s, report->problems.at[i].place);
        ct_scribe_string(s, "message", report->problems.at[i].message);
        ct_scribe_close(s, '}');
    }
    ct_scribe_close(s, ']');
}

static void write_entry(ct_scribe *s, const ct_ranked *entry) {
    ct_scribe_open(ct_scribe_line(s), NULL, '{');
    ct_scribe_string(s, "group", entry->group);
    if (entry->row)
        ct_scribe_string(s, "crd", entry->row->crd.name);
    else
        ct_scribe_number(s, "crds", entry->crds);
    if (entry->version) {
        ct_scribe_string(s, "version", entry->version->name);
        ct_scribe_bool(s, "served", entry->version->served);
        ct_scribe_bool(s, "storage", entry->version->storage);
    }
    if (entry->field)
        ct_scribe_string(s, "field", entry->field);
    ct_scribe_bool(s, "estimate", entry->estimate);
    ct_scribe_number(s, "bytes", entry->bytes);
    ct_scribe_number(s, "doc_bytes", entry->doc_bytes);
    ct_scribe_number(s, "schema_nodes", entry->nodes);
    ct_scribe_number(s, "heap_bytes", entry->heap_bytes);
    ct_scribe_close(s, '}');
}

static void write_size(ct_scribe *s, const ct_report *report, ct_arena *scratch) {
    size_t most = report->by == CT_BY_FIELD && !report->all ? MOST_FIELDS : SIZE_MAX;
    ct_ranking ranking = ct_ranking_of(scratch, report, report->by, most);
    ct_scribe_open(ct_scribe_line(s), "breakdown", '[');
    for (size_t i = 0; i < ranking.entries.len; i++)
        write_entry(s, &ranking.entries.at[i]);
    ct_scribe_close(s, ']');
    ct_scribe_number(ct_scribe_line(s), "breakdown_omitted", (int64_t)ranking.omitted);

    ct_levers levers = ct_levers_of(scratch, report);
    ct_scribe_open(ct_scribe_line(s), "levers", '[');
    for (size_t i = 0; i < levers.len; i++) {
        ct_scribe_open(ct_scribe_line(s), NULL, '{');
        ct_scribe_string(s, "lever", levers.at[i].id);
        ct_scribe_number(s, "crds", levers.at[i].crds);
        write_cost(s, "saves", &levers.at[i].saves);
        ct_scribe_string(s, "command", levers.at[i].command);
        ct_scribe_close(s, '}');
    }
    ct_scribe_close(s, ']');
}

void ct_report_json(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    const char *estimates[] = {"heap_bytes", "rss_bytes", "rss_low_bytes", "rss_high_bytes",
                               "openapi_v2_bytes"};
    ct_scribe scribe = {.out = out, .dialect = CT_JSON_PORTABLE};
    ct_scribe *s = &scribe;
    ct_buf_reserve(out, (report->rows.len + report->findings.len) * TYPICAL_LINE);
    ct_scribe_open(s, NULL, '{');
    ct_scribe_number(s, "report", REPORT_VERSION);
    ct_scribe_string(s, "command", ct_phrase_command(report->command));
    ct_scribe_strings(ct_scribe_line(s), "estimates",
                      (ct_words){.at = estimates, .len = CT_LENGTH(estimates)});
    write_crds(s, report);
    write_total(s, report);
    write_packages(s, report);
    if (report->command == CT_SIZE)
        write_size(s, report, scratch);
    ct_scribe_open(ct_scribe_line(s), "findings", '[');
    for (size_t i = 0; i < report->findings.len; i++)
        write_finding(s, report->findings.at[i]);
    ct_scribe_close(s, ']');
    write_errors(s, report);
    ct_scribe_close(s, '}');
}
