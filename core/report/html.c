/* One self-contained page with a treemap. This file writes its data; page/ has all the rest. */
#include "base/table.h"
#include "report/json_writer.h"
#include "report/page.h"
#include "report/phrase.h"
#include "report/ranking.h"
#include "report/tables.h"

/* Beyond this, the smallest fields are folded into their parents: the page stays near 3 MB. */
enum { MOST_FIELDS = 100000 };

/* Beyond this, the changes of `diff` are only counted. */
enum { MOST_CHANGES = 10000 };

/* The same as FLAG in page/model.js. */
enum { SERVED = 1, STORAGE = 2, ESTIMATE = 4, GENERATED = 8, FIELDS_ARE_AFTER = 16, INACTIVE = 32 };

typedef struct page {
    const ct_report *report;
    ct_json_writer writer;
    ct_arena *scratch;
    int64_t floor;  /* of the size of a field that is shown */
    ct_table names; /* each once, with its place from 1: fields of generated CRDs share theirs */
} page;

/* The copy of a CRD that counts in each total. A new CRD has no `before`; one that is gone, or that
 * the command only measures, no `after`. */
typedef struct crd_sides {
    ct_crd_result *before, *after;
    ct_crd_result *shown; /* the one whose place and fields the page has */
    bool shows_after;
} crd_sides;

typedef CT_VEC(crd_sides *) crd_list;

/* Writes its place in `names`. NULL is the empty name. */
static void write_name(page *p, const char *name) {
    int64_t *place = CT_ENTRY(&p->names, p->scratch, ct_str_of(ct_or_empty(name)), int64_t);
    *place = *place ? *place : (int64_t)p->names.len;
    ct_json_write_number(&p->writer, NULL, *place - 1);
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

/* Each is [action, what it gives up, whether that is more than documentation, bytes saved, heap
 * saved, whether it is a command, ...its words]. A CRD's commands differ from the next one's only
 * in the file, so their words are names. */
static void write_levers(page *p, const char *key, ct_levers levers) {
    ct_json_writer *s = &p->writer;
    ct_json_begin(s, key, '[');
    for (size_t i = 0; i < levers.len; i++) {
        ct_json_begin(s, NULL, '[');
        const ct_remedy *remedy = &levers.at[i].remedy;
        write_name(p, levers.at[i].action);
        write_name(p, ct_phrase_loss(p->scratch, remedy));
        ct_json_write_number(s, NULL, !ct_loss_is_fix(remedy->loss));
        ct_json_write_number(s, NULL, levers.at[i].saves.apply_bytes);
        ct_json_write_number(s, NULL, levers.at[i].saves.heap_bytes);
        ct_json_write_number(s, NULL, !remedy->sentence);
        ct_strvec words = ct_invocation_words(p->scratch, &remedy->commands.at[0]);
        for (size_t j = 0; !remedy->sentence && j < words.len; j++)
            write_name(p, words.at[j]);
        if (remedy->sentence)
            write_name(p, remedy->sentence);
        ct_json_end(s, ']');
    }
    ct_json_end(s, ']');
}

/* Each is [version or field, bytes]. */
static void write_growth(page *p, ct_growth_causes causes) {
    ct_json_begin(&p->writer, NULL, '[');
    for (size_t i = 0; i < causes.len; i++) {
        const ct_growth_cause *cause = &causes.at[i];
        ct_json_begin(&p->writer, NULL, '[');
        write_name(p, cause->version ? ct_arena_printf(p->scratch, "version %s", cause->version)
                                     : cause->field);
        ct_json_write_number(&p->writer, NULL, cause->bytes);
        ct_json_end(&p->writer, ']');
    }
    ct_json_end(&p->writer, ']');
}

/* [name, group, kind, file, line, flags, cost before, cost after, why and for what place it is
 * kept, growth, levers, ...versions] */
static void write_crd(page *p, crd_sides crd) {
    ct_json_writer *s = &p->writer;
    const ct_crd_result *row = crd.shown;
    const ct_crd_outcome *outcome = crd.after ? &crd.after->after : &(ct_crd_outcome){0};
    ct_json_begin(ct_json_on_new_line(s), NULL, '[');
    write_name(p, row->crd.name);
    write_name(p, row->crd.group);
    write_name(p, row->crd.kind);
    write_name(p, row->crd.place.file);
    ct_json_write_number(s, NULL, row->crd.place.line);
    ct_json_write_number(s, NULL,
                         row->estimate * ESTIMATE + (row->defined_by != NULL) * GENERATED +
                             crd.shows_after * FIELDS_ARE_AFTER +
                             ct_crd_is_inactive(row, crd.shows_after) * INACTIVE);
    write_cost(s, crd.before ? &crd.before->cost : NULL);
    /* Of a CRD that is left out, the heap of its definition may stay. */
    bool leaves_heap = row->after.left_out && row->after.cost.heap_bytes;
    write_cost(s, crd.after ? &outcome->cost : leaves_heap ? &row->after.cost : NULL);
    write_name(p, outcome->kept_for.text);
    write_name(p, ct_phrase_place(p->scratch, outcome->kept_for.place));
    write_growth(p, outcome->growth);
    write_levers(p, NULL, row->levers);
    for (size_t i = 0; i < row->breakdown.version_count; i++)
        write_part(p, &row->breakdown.versions[i], true);
    ct_json_end(s, ']');
}

/* Pairs the CRDs of the two totals by name. One whose name is unknown is a single row of both. */
static crd_list pair_sides(ct_arena *arena, const ct_result *result) {
    crd_list list = {0};
    ct_table by_name = {0};
    for (size_t i = 0; i < result->total.distinct.len; i++) {
        crd_sides *crd = CT_NEW(arena, crd_sides);
        ct_crd_result *row = crd->shown = crd->before = result->total.distinct.at[i];
        if (!row->name_is_known && result->has_after && !row->after.left_out)
            crd->after = row;
        *ct_table_put(&by_name, arena, ct_str_of(ct_or_empty(row->crd.name))) = crd;
        CT_PUSH(arena, list, crd);
    }
    for (size_t i = 0; i < result->total_after.distinct.len; i++) {
        ct_crd_result *row = result->total_after.distinct.at[i];
        crd_sides *crd = ct_table_get(&by_name, ct_str_of(ct_or_empty(row->crd.name)));
        if (!crd)
            CT_PUSH(arena, list, crd = CT_NEW(arena, crd_sides));
        if (row->name_is_known || !crd->before)
            crd->after = row;
        crd->shows_after = !crd->before || (crd->after && result->command == CT_DIFF);
        if (crd->shows_after)
            crd->shown = crd->after;
    }
    return list;
}

static void write_crds(page *p) {
    crd_list crds = pair_sides(p->scratch, p->report->result);
    ct_crd_results shown = {0};
    for (size_t i = 0; i < crds.len; i++)
        CT_PUSH(p->scratch, shown, crds.at[i]->shown);
    p->floor =
        ct_ranking_field_floor(shown, CT_MEASURE_BYTES, p->report->all ? SIZE_MAX : MOST_FIELDS);
    ct_json_write_number(&p->writer, "floor", p->floor);
    ct_json_begin(ct_json_on_new_line(&p->writer), "crds", '[');
    for (size_t i = 0; i < crds.len; i++)
        write_crd(p, *crds.at[i]);
    ct_json_end(&p->writer, ']');
}

static bool is_excused(const ct_change *change) {
    return change->is_accepted || change->impact == CT_IMPACT_NONE;
}

static bool count_together(const ct_change *a, const ct_change *b) {
    return a->crd == b->crd && a->class_ == b->class_ && is_excused(a) == is_excused(b);
}

/* [CRD, class, whether it is excused, count, kind, version, field, message] */
static void write_change(page *p, const ct_change *change, int64_t count, bool is_listed) {
    ct_json_writer *s = &p->writer;
    ct_json_begin(ct_json_on_new_line(s), NULL, '[');
    write_name(p, change->crd->name);
    write_name(p, ct_change_class_name(change->class_));
    ct_json_write_number(s, NULL, is_excused(change));
    ct_json_write_number(s, NULL, count);
    if (is_listed) {
        write_name(p, ct_change_kind_id(change->kind));
        write_name(p, change->version);
        write_name(p, change->field);
        write_name(p, ct_arena_printf(p->scratch, "%s%s%s%s", ct_change_message(p->scratch, change),
                                      ct_phrase_remark(p->scratch, change),
                                      change->advice ? "; " : "", ct_or_empty(change->advice)));
    }
    ct_json_end(s, ']');
}

/* The worst come first. Of those that are not listed, a row counts each run of equal ones. */
static void write_changes(page *p) {
    ct_changes changes = p->report->result->changes;
    ct_json_begin(ct_json_on_new_line(&p->writer), "changes", '[');
    for (size_t i = 0, end = 1; i < changes.len; i = end++) {
        const ct_change *change = changes.at[i];
        bool is_listed = p->report->all || i < MOST_CHANGES;
        while (!is_listed && end < changes.len && count_together(change, changes.at[end]))
            end++;
        if (change->crd)
            write_change(p, change, (int64_t)(end - i), is_listed);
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
    ct_grid changes = ct_tables_change_counts(scratch, report);
    changes.note = "Each version counts on its own.";
    write_grid(s, changes);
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
    ct_json_write_string(s, "rule",
                         finding->id == CT_ID_PROBLEM ? "input or output" : finding->rule);
    ct_json_write_string(s, "crd", finding->crd);
    ct_json_write_string(s, "file", finding->place.file);
    ct_json_write_number(s, "line", finding->place.line);
    ct_json_write_string(s, "message", finding->message);
    ct_json_begin(s, "body", '[');
    for (size_t i = 0; i < body.len; i++) {
        ct_json_begin(s, NULL, '[');
        ct_json_write_string(s, NULL, ct_or_empty(body.at[i].label));
        ct_json_write_string(s, NULL, body.at[i].text);
        ct_json_write_bool(s, NULL, body.at[i].is_command);
        ct_json_write_bool(s, NULL, body.at[i].role == CT_ROLE_ALTERNATIVE);
        ct_json_end(s, ']');
    }
    ct_json_end(s, ']');
    ct_json_end(s, '}');
}

static void write_findings(ct_json_writer *s, const ct_report *report, ct_arena *scratch) {
    ct_json_begin(ct_json_on_new_line(s), "findings", '[');
    ct_findings all = ct_result_with_problems(scratch, report->result);
    for (size_t i = 0; i < all.len; i++)
        write_finding(s, report, all.at[i], scratch);
    ct_json_end(s, ']');
}

/* For shading by memory: the model's rate in a version that is not served, in one that is,
 * and in an inactive definition. */
static void write_doc_rates(ct_json_writer *s) {
    const ct_schema_totals kilobyte = {.description_bytes = 1000};
    ct_json_begin(s, "heapPerDocKilobyte", '[');
    ct_json_write_number(s, NULL, ct_memory_heap_of_schemas(&kilobyte, false));
    ct_json_write_number(s, NULL, ct_memory_heap_of_schemas(&kilobyte, true));
    ct_json_write_number(s, NULL, ct_memory_heap_of_definition(kilobyte.description_bytes, 0));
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
    };
    ct_json_writer *s = &p.writer;
    ct_json_begin(s, NULL, '{');
    ct_json_write_string(s, "command", ct_commands[result->command].name);
    ct_json_write_string(s, "outcome", ct_phrase_outcome(scratch, report));
    ct_json_write_bool(s, "hasAfter", result->has_after);
    ct_json_write_string(s, "metric", report->sort == CT_MEASURE_MEMORY ? "heap" : "bytes");
    write_limits(s, result->limits);
    write_doc_rates(s);
    write_levers(&p, "levers", result->levers);
    ct_json_write_string(s, "leversNote", ct_tables_levers(scratch, report).note);
    write_tables(s, report, scratch);
    write_findings(s, report, scratch);
    write_crds(&p);
    write_copies(&p);
    write_changes(&p);
    ct_json_write_strings(ct_json_on_new_line(s), "names", p.names.keys);
    ct_json_end(s, '}');
}

void ct_report_html(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    ct_buf_puts(out, (const char *)ct_page_before_data);
    write_data(out, report, scratch);
    ct_buf_puts(out, (const char *)ct_page_after_data);
}
