/* One self-contained page with a treemap. This file writes its data; page/ has all the rest. */
#include "base/table.h"
#include "report/json_writer.h"
#include "report/page.h"
#include "report/phrase.h"
#include "report/ranking.h"
#include "report/tables.h"

/* Beyond this, the smallest fields are folded into their parents: the page stays near 3 MB. */
enum { MOST_FIELDS = 100000 };

/* The same as FLAG in page/model.js. */
enum { SERVED = 1, STORAGE = 2, ESTIMATE = 4, GENERATED = 8, FIELDS_ARE_AFTER = 16 };

typedef struct page {
    const ct_report *report;
    ct_json_writer writer;
    ct_arena *scratch;
    int64_t floor;    /* of the size of a field that is shown */
    ct_strvec names;  /* each once: fields of generated CRDs share theirs */
    ct_table indexes; /* from a name to its place in `names` */
} page;

/* Writes its place in `names`. NULL is the empty name. */
static void write_name(page *p, const char *name) {
    name = ct_phrase_or_empty(name);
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

/* [bytes, documentation, heap, nodes, etcd bytes, CEL cost], or null. */
static void write_cost(ct_json_writer *s, const ct_cost *cost) {
    if (!cost) {
        ct_json_write_null(s, NULL);
        return;
    }
    const int64_t figures[] = {cost->apply_bytes,  cost->doc_bytes,  cost->heap_bytes,
                               cost->schema_nodes, cost->etcd_bytes, cost->cel_cost};
    ct_json_begin(s, NULL, '[');
    for (size_t i = 0; i < CT_LENGTH(figures); i++)
        ct_json_write_number(s, NULL, figures[i]);
    ct_json_end(s, ']');
}

/* Each is [action, bytes saved, heap saved, whether it is a command, ...its words]. A CRD's
 * commands differ from the next one's only in the file, so their words are names. */
static void write_levers(page *p, const char *key, ct_levers levers) {
    ct_json_writer *s = &p->writer;
    ct_json_begin(s, key, '[');
    for (size_t i = 0; i < levers.len; i++) {
        ct_json_begin(s, NULL, '[');
        write_name(p, levers.at[i].action);
        ct_json_write_number(s, NULL, levers.at[i].saves.apply_bytes);
        ct_json_write_number(s, NULL, levers.at[i].saves.heap_bytes);
        ct_json_write_number(s, NULL, !levers.at[i].is_advice);
        for (ct_str rest = ct_str_of(levers.at[i].command); rest.len;)
            write_name(p, ct_arena_copy(p->scratch, ct_str_cut(&rest, ' ')));
        ct_json_end(s, ']');
    }
    ct_json_end(s, ']');
}

/* [name, group, kind, file, line, flags, cost before, cost after, why and for what place it is
 * kept, levers, ...versions]. `before` is NULL for a new CRD, and `after` for one that is left out.
 */
static void write_crd(page *p, const ct_crd_result *row, const ct_cost *before,
                      const ct_cost *after) {
    ct_json_writer *s = &p->writer;
    ct_json_begin(ct_json_on_new_line(s), NULL, '[');
    write_name(p, row->crd.name);
    write_name(p, row->crd.group);
    write_name(p, row->crd.kind);
    write_name(p, row->crd.place.file);
    ct_json_write_number(s, NULL, row->crd.place.line);
    ct_json_write_number(s, NULL,
                         (row->estimate ? ESTIMATE : 0) | (row->defined_by ? GENERATED : 0) |
                             (before ? 0 : FIELDS_ARE_AFTER));
    write_cost(s, before);
    write_cost(s, after);
    write_name(p, row->after.kept_for.text);
    write_name(p, ct_phrase_place(p->scratch, row->after.kept_for.place));
    write_levers(p, NULL, row->levers);
    for (size_t i = 0; i < row->breakdown.version_count; i++)
        write_part(p, &row->breakdown.versions[i], true);
    ct_json_end(s, ']');
}

static void write_crds(page *p) {
    const ct_result *result = p->report->result;
    ct_table names = {0};
    ct_json_begin(ct_json_on_new_line(&p->writer), "crds", '[');
    for (size_t i = 0; i < result->total.distinct.len; i++) {
        const ct_crd_result *row = result->total.distinct.at[i];
        bool stays = result->has_after && !row->after.left_out;
        write_crd(p, row, &row->cost, stays ? &row->after.cost : NULL);
        *ct_table_put(&names, p->scratch, ct_str_of(ct_phrase_or_empty(row->crd.name))) = p;
    }
    /* What only NEW holds. */
    for (size_t i = 0; i < result->total_after.distinct.len; i++) {
        const ct_crd_result *row = result->total_after.distinct.at[i];
        if (!ct_table_get(&names, ct_str_of(ct_phrase_or_empty(row->crd.name))))
            write_crd(p, row, NULL, &row->cost);
    }
    ct_json_end(&p->writer, ']');
}

/* Each is [name, file], for every copy of a CRD; none if each has only one. */
static void write_copies(page *p) {
    const ct_result *result = p->report->result;
    ct_json_begin(ct_json_on_new_line(&p->writer), "copies", '[');
    for (size_t i = 0; result->total.copies && i < result->crds.len; i++) {
        ct_json_begin(&p->writer, NULL, '[');
        write_name(p, result->crds.at[i]->crd.name);
        write_name(p, result->crds.at[i]->crd.place.file);
        ct_json_end(&p->writer, ']');
    }
    ct_json_end(&p->writer, ']');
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
    ct_json_write_string(s, "file", finding->place.file);
    ct_json_write_number(s, "line", finding->place.line);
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

/* Those that count on a single CRD. */
static void write_limits(ct_json_writer *s, unsigned limits) {
    ct_json_begin(s, "limits", '{');
    if (limits & CT_LIMIT_APPLY)
        ct_json_write_number(s, "apply", CT_MAX_APPLY);
    if (limits & CT_LIMIT_ETCD)
        ct_json_write_number(s, "etcd", CT_MAX_ETCD);
    ct_json_write_number(s, "CEL", CT_MAX_CEL_TOTAL);
    ct_json_end(s, '}');
}

static void write_data(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    const ct_result *result = report->result;
    page p = {
        .report = report,
        .writer = {.out = out, .dialect = CT_JSON_GO, .compact = true},
        .scratch = scratch,
        .floor =
            ct_ranking_field_floor(report, CT_MEASURE_BYTES, report->all ? SIZE_MAX : MOST_FIELDS),
    };
    ct_json_writer *s = &p.writer;
    ct_json_begin(s, NULL, '{');
    ct_json_write_string(s, "command", ct_command_name(result->command));
    ct_json_write_string(s, "outcome", ct_phrase_outcome(scratch, report));
    ct_json_write_bool(s, "hasAfter", result->has_after);
    ct_json_write_string(s, "metric", report->sort == CT_MEASURE_MEMORY ? "heap" : "bytes");
    ct_json_write_number(s, "floor", p.floor);
    write_limits(s, result->limits);
    write_doc_rates(s);
    write_levers(&p, "levers", result->levers);
    ct_json_write_string(s, "leversNote", ct_tables_levers(scratch, report).note);
    write_tables(s, report, scratch);
    write_findings(s, report, scratch);
    write_crds(&p);
    write_copies(&p);
    ct_json_write_strings(ct_json_on_new_line(s), "names", p.names);
    ct_json_end(s, '}');
}

void ct_report_html(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    ct_buf_puts(out, (const char *)ct_page_before_data);
    write_data(out, report, scratch);
    ct_buf_puts(out, (const char *)ct_page_after_data);
}
