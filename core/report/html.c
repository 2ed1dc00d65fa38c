/* One self-contained page with a treemap. This file writes its data; page/ has all the rest. */
#include "base/table.h"
#include "report/json_writer.h"
#include "report/page.h"
#include "report/phrase.h"
#include "report/ranking.h"
#include "report/tables.h"

/* Beyond this, the smallest fields are folded into their parents: the page stays under 3 MB. */
enum { MOST_FIELDS = 100000 };

/* The same as FLAG in page/model.js. */
enum { SERVED = 1, STORAGE = 2, ESTIMATE = 4 };

typedef struct page {
    ct_json_writer writer;
    ct_arena *scratch;
    int64_t floor;    /* of the size of a field that is shown */
    ct_strvec names;  /* each once: fields of generated CRDs share theirs */
    ct_table indexes; /* from a name to its place in `names` */
} page;

static void write_name(page *p, const char *name) {
    void **slot = ct_table_put(&p->indexes, p->scratch, ct_str_of(name));
    if (!*slot) {
        *slot = memcpy(CT_NEW(p->scratch, size_t), &p->names.len, sizeof(size_t));
        CT_PUSH(p->scratch, p->names, name);
    }
    ct_json_write_number(&p->writer, NULL, (int64_t) * (size_t *)*slot);
}

/* [name, bytes, documentation, heap, nodes, flags if a version, ...fields] */
static void write_part(page *p, const ct_breakdown_node *part, bool is_version) {
    ct_json_writer *s = &p->writer;
    ct_json_begin(s, NULL, '[');
    write_name(p, part->name);
    ct_json_write_number(s, NULL, part->bytes);
    ct_json_write_number(s, NULL, part->doc_bytes);
    ct_json_write_number(s, NULL, part->heap_bytes);
    ct_json_write_number(s, NULL, part->nodes);
    if (is_version)
        ct_json_write_number(s, NULL, part->served * SERVED + part->storage * STORAGE);
    for (size_t i = 0; i < part->part_count; i++)
        if (part->parts[i].bytes >= p->floor)
            write_part(p, &part->parts[i], false);
    ct_json_end(s, ']');
}

/* [name, bytes, documentation, heap, nodes, flags, group, etcd bytes, place, ...versions] */
static void write_crd(page *p, const ct_crd_result *row) {
    ct_json_writer *s = &p->writer;
    ct_json_begin(ct_json_on_new_line(s), NULL, '[');
    write_name(p, ct_phrase_or_empty(row->crd.name));
    ct_json_write_number(s, NULL, row->cost.apply_bytes);
    ct_json_write_number(s, NULL, row->cost.doc_bytes);
    ct_json_write_number(s, NULL, row->cost.heap_bytes);
    ct_json_write_number(s, NULL, row->cost.schema_nodes);
    ct_json_write_number(s, NULL, row->estimate ? ESTIMATE : 0);
    write_name(p, ct_phrase_or_empty(row->crd.group));
    ct_json_write_number(s, NULL, row->cost.etcd_bytes);
    ct_json_write_string(s, NULL, ct_phrase_place(p->scratch, row->crd.place));
    for (size_t i = 0; i < row->breakdown.version_count; i++)
        write_part(p, &row->breakdown.versions[i], true);
    ct_json_end(s, ']');
}

static void write_grid(ct_json_writer *s, ct_grid grid) {
    if (!grid.cells.len)
        return;
    ct_json_begin(ct_json_on_new_line(s), NULL, '{');
    ct_json_write_string(s, "title", grid.title);
    ct_json_write_string(s, "note", grid.note);
    ct_json_begin(s, "columns", '[');
    for (size_t i = 0; i < grid.columns.len; i++) {
        ct_json_begin(s, NULL, '{');
        ct_json_write_string(s, "title", grid.columns.at[i].title);
        ct_json_write_bool(s, "right", grid.columns.at[i].align == CT_RIGHT);
        ct_json_end(s, '}');
    }
    ct_json_end(s, ']');
    ct_json_begin(s, "cells", '[');
    for (size_t i = 0; i < grid.cells.len; i++)
        ct_json_write_string(s, NULL, grid.cells.at[i].text);
    ct_json_end(s, ']');
    ct_json_end(s, '}');
}

static void write_tables(ct_json_writer *s, const ct_report *report, ct_arena *scratch) {
    ct_json_begin(ct_json_on_new_line(s), "tables", '[');
    write_grid(s, ct_tables_totals(scratch, report));
    write_grid(s, ct_tables_packages(scratch, report));
    if (report->result->command == CT_SIZE)
        write_grid(s, ct_tables_levers(scratch, report));
    if (report->result->has_baseline)
        write_grid(s, ct_tables_growth(scratch, report));
    ct_json_end(s, ']');
}

static void write_finding(ct_json_writer *s, const ct_report *report, const ct_finding *finding,
                          ct_arena *scratch) {
    ct_sentences body = ct_phrase_body(scratch, report, finding);
    ct_json_begin(ct_json_on_new_line(s), NULL, '{');
    ct_json_write_string(s, "severity", ct_severity_name(finding->severity));
    ct_json_write_string(s, "rule", finding->rule);
    ct_json_write_string(s, "crd", finding->crd);
    ct_json_write_string(s, "place", ct_phrase_place(scratch, finding->place));
    ct_json_write_string(s, "message", finding->message);
    ct_json_begin(s, "body", '[');
    for (size_t i = 0; i < body.len; i++) {
        ct_json_begin(s, NULL, '[');
        ct_json_write_string(s, NULL, ct_phrase_label(body.at[i].role));
        ct_json_write_string(s, NULL, body.at[i].text);
        ct_json_write_bool(s, NULL, body.at[i].is_command);
        ct_json_end(s, ']');
    }
    ct_json_end(s, ']');
    ct_json_end(s, '}');
}

static void write_findings(ct_json_writer *s, const ct_report *report, ct_arena *scratch) {
    ct_json_begin(ct_json_on_new_line(s), "findings", '[');
    for (size_t i = 0; i < report->result->problems.len; i++) {
        ct_finding problem = {.rule = "input or output",
                              .severity = CT_ERROR,
                              .place = report->result->problems.at[i].place,
                              .message = report->result->problems.at[i].message};
        write_finding(s, report, &problem, scratch);
    }
    for (size_t i = 0; i < report->result->findings.len; i++)
        write_finding(s, report, report->result->findings.at[i], scratch);
    ct_json_end(s, ']');
}

/* For shading by memory: the model's rate in a version that is not served, and in one that is. */
static void write_doc_rates(ct_json_writer *s) {
    const ct_schema_totals kilobyte = {.description_bytes = 1000};
    ct_json_begin(s, "heapPerDocKilobyte", '[');
    ct_json_write_number(s, NULL, ct_memory_heap_of_schemas(&kilobyte, false));
    ct_json_write_number(s, NULL, ct_memory_heap_of_schemas(&kilobyte, true));
    ct_json_end(s, ']');
}

static void write_data(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    page p = {
        .writer = {.out = out, .dialect = CT_JSON_GO, .compact = true},
        .scratch = scratch,
        .floor =
            ct_ranking_field_floor(report, CT_MEASURE_BYTES, report->all ? SIZE_MAX : MOST_FIELDS),
    };
    ct_json_writer *s = &p.writer;
    ct_json_begin(s, NULL, '{');
    ct_json_write_string(s, "command", ct_command_name(report->result->command));
    ct_json_write_string(s, "outcome", ct_phrase_outcome(scratch, report));
    ct_json_write_bool(s, "rewrites", report->result->has_after);
    ct_json_write_string(s, "metric", report->sort == CT_MEASURE_MEMORY ? "heap" : "bytes");
    ct_json_write_number(s, "floor", p.floor);
    ct_json_write_number(s, "applyLimit",
                         report->result->limits & CT_LIMIT_APPLY ? CT_MAX_APPLY : 0);
    ct_json_write_number(s, "etcdLimit", report->result->limits & CT_LIMIT_ETCD ? CT_MAX_ETCD : 0);
    write_doc_rates(s);
    write_tables(s, report, scratch);
    write_findings(s, report, scratch);
    ct_json_begin(ct_json_on_new_line(s), "crds", '[');
    for (size_t i = 0; i < report->result->total.distinct.len; i++)
        write_crd(&p, report->result->total.distinct.at[i]);
    ct_json_end(s, ']');
    ct_json_write_strings(ct_json_on_new_line(s), "names", p.names);
    ct_json_end(s, '}');
}

void ct_report_html(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    ct_buf_puts(out, (const char *)ct_page_before_data);
    write_data(out, report, scratch);
    ct_buf_puts(out, (const char *)ct_page_after_data);
}
