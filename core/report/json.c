/* The report for scripts. Its names are a contract: add to them, never rename one. */
#include "report/json_writer.h"
#include "report/phrase.h"
#include "report/ranking.h"

enum { REPORT_VERSION = 1, MOST_FIELDS = 1000, TYPICAL_LINE = 700 };

static void write_cel_cost(ct_json_writer *s, int64_t cost) {
    if (cost == CT_CEL_UNPRICED)
        ct_json_write_null(s, "cel_cost");
    else
        ct_json_write_number(s, "cel_cost", cost);
}

static void write_cost_fields(ct_json_writer *s, const ct_cost *cost) {
    ct_json_write_number(s, "source_bytes", cost->source_bytes);
    ct_json_write_number(s, "apply_bytes", cost->apply_bytes);
    ct_json_write_number(s, "etcd_bytes", cost->etcd_bytes);
    ct_json_write_number(s, "doc_bytes", cost->doc_bytes);
    ct_json_write_number(s, "schema_nodes", cost->schema_nodes);
    ct_json_write_number(s, "versions", cost->versions);
    ct_json_write_number(s, "served_versions", cost->served_versions);
    ct_json_write_number(s, "heap_bytes", cost->heap_bytes);
    write_cel_cost(s, cost->cel_cost);
}

static void write_cost(ct_json_writer *s, const char *key, const ct_cost *cost) {
    static const ct_cost nothing = {0};
    ct_json_begin(s, key, '{');
    write_cost_fields(s, cost ? cost : &nothing);
    ct_json_end(s, '}');
}

static void write_place(ct_json_writer *s, ct_place place) {
    ct_json_write_string(s, "file", place.file);
    ct_json_write_number(s, "line", place.line);
    ct_json_write_number(s, "column", place.column);
}

static void write_selection(ct_json_writer *s, const ct_crd_result *row) {
    ct_json_write_bool(s, "kept", !row->after.left_out);
    if (row->after.left_out) {
        ct_json_write_null(s, "kept_for");
        return;
    }
    ct_json_begin(s, "kept_for", '{');
    ct_json_write_string(s, "reason", row->after.kept_for.text);
    write_place(s, row->after.kept_for.place);
    ct_json_end(s, '}');
}

static void write_baseline(ct_json_writer *s, const ct_cost *baseline) {
    if (!baseline) {
        ct_json_write_null(s, "baseline");
        return;
    }
    ct_json_begin(s, "baseline", '{');
    ct_json_write_number(s, "apply_bytes", baseline->apply_bytes);
    ct_json_write_number(s, "etcd_bytes", baseline->etcd_bytes);
    ct_json_write_number(s, "heap_bytes", baseline->heap_bytes);
    write_cel_cost(s, baseline->cel_cost);
    ct_json_end(s, '}');
}

static void write_growth(ct_json_writer *s, const ct_crd_result *row) {
    ct_json_write_bool(s, "in_old", !row->is_new);
    ct_json_write_bool(s, "in_new", !row->after.left_out);
    ct_json_begin(s, "growth", '[');
    for (size_t i = 0; i < row->after.growth.len; i++) {
        ct_json_begin(s, NULL, '{');
        ct_json_write_string(s, "version", row->after.growth.at[i].version);
        ct_json_write_string(s, "field", row->after.growth.at[i].field);
        ct_json_write_number(s, "bytes", row->after.growth.at[i].bytes);
        ct_json_end(s, '}');
    }
    ct_json_end(s, ']');
}

static void write_crds(ct_json_writer *s, const ct_report *report) {
    ct_json_begin(ct_json_on_new_line(s), "crds", '[');
    for (size_t i = 0; i < report->result->crds.len; i++) {
        const ct_crd_result *row = report->result->crds.at[i];
        ct_json_begin(ct_json_on_new_line(s), NULL, '{');
        ct_json_write_string(s, "name", row->crd.name);
        ct_json_write_string(s, "group", row->crd.group);
        ct_json_write_string(s, "kind", row->crd.kind);
        ct_json_write_string(s, "file", row->crd.place.file);
        ct_json_write_number(s, "line", row->crd.place.line);
        ct_json_write_bool(s, "estimate", row->estimate);
        if (row->is_partial)
            ct_json_write_bool(s, "partial", true);
        if (row->defined_by) {
            ct_json_write_string(s, "defined_by", row->defined_by);
            ct_json_write_bool(s, "active", !row->awaits_activation);
        }
        write_cost(s, "cost", &row->cost);
        if (report->result->has_after)
            write_cost(s, "cost_after", &row->after.cost);
        if (report->result->command == CT_SELECT || report->result->command == CT_VENDOR)
            write_selection(s, row);
        if (report->result->command == CT_DIFF)
            write_growth(s, row);
        if (report->result->has_baseline)
            write_baseline(s, row->baseline);
        ct_json_end(s, '}');
    }
    ct_json_end(s, ']');
}

static void write_rss(ct_json_writer *s, ct_range rss) {
    ct_json_write_number(s, "rss_bytes", rss.likely);
    ct_json_write_number(s, "rss_low_bytes", rss.low);
    ct_json_write_number(s, "rss_high_bytes", rss.high);
}

static void write_total_cost(ct_json_writer *s, const char *key, const ct_total *total) {
    ct_json_begin(ct_json_on_new_line(s), key, '{');
    write_cost_fields(s, &total->cost);
    ct_json_write_number(s, "crds", total->crds);
    ct_json_write_number(s, "groups", total->groups);
    if (total->inactive_heap_bytes)
        ct_json_write_number(s, "inactive_heap_bytes", total->inactive_heap_bytes);
    write_rss(s, total->rss);
    ct_json_write_number(s, "openapi_v2_bytes", total->cost.openapi_v2_bytes);
    ct_json_end(s, '}');
}

static void write_object_counts(ct_json_writer *s, const ct_object_counts *objects) {
    ct_json_begin(s, "objects", '{');
    ct_json_write_number(s, "valid", (int64_t)objects->valid);
    ct_json_write_number(s, "invalid", (int64_t)objects->invalid);
    ct_json_write_number(s, "unchecked", (int64_t)objects->unchecked);
    ct_json_write_number(s, "without_crd", (int64_t)objects->without_crd);
    ct_json_end(s, '}');
}

static void write_peaks(ct_json_writer *s, ct_peaks peaks) {
    ct_json_begin(ct_json_on_new_line(s), "peak", '{');
    ct_json_begin(s, "install", '{');
    write_rss(s, peaks.install);
    ct_json_end(s, '}');
    ct_json_begin(s, "upgrade", '{');
    write_rss(s, peaks.upgrade);
    ct_json_end(s, '}');
    ct_json_end(s, '}');
}

static void write_total(ct_json_writer *s, const ct_report *report) {
    ct_json_begin(ct_json_on_new_line(s), "total", '{');
    ct_json_write_number(s, "files", (int64_t)report->result->files);
    if (report->result->has_after)
        ct_json_write_number(s, "changed_files", (int64_t)report->result->changed_files);
    ct_json_write_number(s, "skipped_files", (int64_t)report->result->skipped.len);
    ct_json_write_number(s, "accepted_findings", (int64_t)report->result->accepted);
    ct_json_write_bool(s, "partial", report->result->partial);
    ct_json_write_bool(s, "estimate", report->result->estimate);
    if (report->result->command == CT_VALIDATE)
        write_object_counts(s, &report->result->objects);
    write_total_cost(s, "cost", &report->result->total);
    if (report->result->command == CT_SIZE)
        write_peaks(s, report->result->total.peaks);
    if (report->result->has_after)
        write_total_cost(s, "cost_after", &report->result->total_after);
    ct_json_end(s, '}');
}

static void write_packed(ct_json_writer *s, const char *key, const ct_package *package) {
    ct_json_begin(s, key, '{');
    ct_json_write_number(s, "packed_bytes", package->packed_bytes);
    ct_json_end(s, '}');
}

static void write_packages(ct_json_writer *s, const ct_report *report) {
    ct_json_begin(ct_json_on_new_line(s), "packages", '[');
    for (size_t i = 0; i < report->result->packages.len; i++) {
        const ct_package_result *row = &report->result->packages.at[i];
        bool helm = row->before.type == CT_PACKAGE_HELM;
        ct_json_begin(ct_json_on_new_line(s), NULL, '{');
        ct_json_write_string(s, "type", helm ? "helm" : "olm");
        ct_json_write_string(s, "path", row->before.path);
        ct_json_write_bool(s, "estimate", true);
        write_packed(s, "cost", &row->before);
        if (report->result->has_after)
            write_packed(s, "cost_after", &row->after);
        ct_json_end(s, '}');
    }
    ct_json_end(s, ']');
}

static void write_remedy(ct_json_writer *s, const ct_remedy *remedy, ct_arena *scratch) {
    ct_json_begin(s, NULL, '{');
    ct_json_write_string(s, remedy->sentence ? "advice" : "command",
                         ct_remedy_print(scratch, remedy));
    if (!remedy->sentence)
        ct_json_write_string(s, "class", ct_phrase_class(remedy->loss));
    if (!ct_loss_is_fix(remedy->loss))
        ct_json_write_string(s, "gives_up", ct_phrase_loss(scratch, remedy));
    ct_json_end(s, '}');
}

/* `fix` is a command that is safe to run, and `advice` has all the other remedies as sentences. */
static void write_remedies(ct_json_writer *s, const ct_finding *finding, ct_arena *scratch) {
    const ct_remedy *all = finding->remedies.at;
    const ct_remedy *fix = NULL;
    for (size_t i = 0; !fix && i < finding->remedies.len; i++)
        if (!all[i].sentence && ct_loss_is_fix(all[i].loss))
            fix = &all[i];
    ct_json_write_string(s, "fix", fix ? ct_remedy_print(scratch, fix) : NULL);
    ct_json_begin(s, "advice", '[');
    for (size_t i = 0; i < finding->remedies.len; i++) {
        if (!ct_loss_is_fix(all[i].loss))
            ct_json_write_string(s, NULL,
                                 ct_arena_printf(scratch, "giving up %s: %s",
                                                 ct_phrase_loss(scratch, &all[i]),
                                                 ct_remedy_print(scratch, &all[i])));
        else if (&all[i] != fix)
            ct_json_write_string(s, NULL, ct_remedy_print(scratch, &all[i]));
    }
    ct_json_end(s, ']');
    ct_json_begin(s, "remedies", '[');
    for (size_t i = 0; i < finding->remedies.len; i++)
        write_remedy(s, &all[i], scratch);
    ct_json_end(s, ']');
}

static void write_copies(ct_json_writer *s, const ct_finding *finding) {
    ct_json_begin(s, "also_in", '[');
    for (size_t i = 0; i < finding->also_in.len; i++) {
        ct_json_begin(s, NULL, '{');
        write_place(s, finding->also_in.at[i].place);
        ct_json_write_string(s, "severity", ct_severity_name(finding->also_in.at[i].severity));
        ct_json_end(s, '}');
    }
    ct_json_end(s, ']');
}

static void write_finding(ct_json_writer *s, const ct_finding *finding, ct_arena *scratch) {
    ct_json_begin(ct_json_on_new_line(s), NULL, '{');
    ct_json_write_string(s, "rule", finding->rule);
    ct_json_write_string(s, "severity", ct_severity_name(finding->severity));
    write_place(s, finding->place);
    ct_json_write_string(s, "crd", finding->crd);
    ct_json_write_string(s, "version", finding->version);
    if (finding->object)
        ct_json_write_string(s, "object", finding->object);
    ct_json_write_string(s, "field", finding->field);
    ct_json_write_string(s, "message", finding->message);
    ct_json_write_strings(s, "details", finding->details);
    ct_json_write_bool(s, "estimate", finding->estimate);
    write_cost(s, "saves", finding->saves);
    write_remedies(s, finding, scratch);
    write_copies(s, finding);
    ct_json_end(s, '}');
}

static void write_impact(ct_json_writer *s, const ct_change *change) {
    if (change->impact == CT_IMPACT_NOT_ASKED)
        return;
    ct_json_begin(s, "objects", '[');
    for (size_t i = 0; i < change->objects.len; i++) {
        const ct_affected *object = &change->objects.at[i];
        ct_json_begin(s, NULL, '{');
        write_place(s, object->place);
        ct_json_write_string(s, "name", *object->name ? object->name : NULL);
        ct_json_write_string(s, "effect", ct_fate_name(object->fate));
        ct_json_write_string(s, "reason", object->reason);
        ct_json_end(s, '}');
    }
    ct_json_end(s, ']');
    ct_json_write_bool(s, "used", change->impact != CT_IMPACT_NONE);
    if (!change->used_at.file) {
        ct_json_write_null(s, "used_by");
        return;
    }
    ct_json_begin(s, "used_by", '{');
    write_place(s, change->used_at);
    ct_json_write_bool(s, "certain", change->impact == CT_IMPACT_SEEN);
    ct_json_end(s, '}');
}

static void write_changes(ct_json_writer *s, const ct_report *report, ct_arena *scratch) {
    ct_json_begin(ct_json_on_new_line(s), "changes", '[');
    for (size_t i = 0; i < report->result->changes.len; i++) {
        const ct_change *change = report->result->changes.at[i];
        ct_json_begin(ct_json_on_new_line(s), NULL, '{');
        ct_json_write_string(s, "class", ct_change_class_name(change->class_));
        ct_json_write_string(s, "kind", ct_change_kind_id(change->kind));
        ct_json_write_string(s, "crd", change->crd ? change->crd->name : NULL);
        ct_json_write_string(s, "version", change->version);
        ct_json_write_string(s, "field", change->field);
        write_place(s, change->place);
        ct_json_write_string(s, "message", ct_change_message(scratch, change));
        ct_json_write_string(s, "embedded_type", change->kube_type);
        ct_json_write_bool(s, "in_status", change->in_status);
        ct_json_write_bool(s, "accepted", change->is_accepted);
        write_impact(s, change);
        ct_json_end(s, '}');
    }
    ct_json_end(s, ']');
}

static void write_problems(ct_json_writer *s, const char *key, const ct_problems *problems) {
    ct_json_begin(ct_json_on_new_line(s), key, '[');
    for (size_t i = 0; i < problems->len; i++) {
        ct_json_begin(ct_json_on_new_line(s), NULL, '{');
        write_place(s, problems->at[i].place);
        ct_json_write_string(s, "message", problems->at[i].message);
        ct_json_end(s, '}');
    }
    ct_json_end(s, ']');
}

static void write_entry(ct_json_writer *s, const ct_ranked *entry) {
    ct_json_begin(ct_json_on_new_line(s), NULL, '{');
    ct_json_write_string(s, "group", entry->group);
    if (entry->row)
        ct_json_write_string(s, "crd", entry->row->crd.name);
    else
        ct_json_write_number(s, "crds", entry->crds);
    if (entry->version) {
        ct_json_write_string(s, "version", entry->version->name);
        ct_json_write_bool(s, "served", entry->version->served);
        ct_json_write_bool(s, "storage", entry->version->storage);
    }
    if (entry->field)
        ct_json_write_string(s, "field", entry->field);
    ct_json_write_bool(s, "estimate", entry->estimate);
    ct_json_write_number(s, "bytes", entry->bytes);
    ct_json_write_number(s, "doc_bytes", entry->doc_bytes);
    ct_json_write_number(s, "schema_nodes", entry->nodes);
    ct_json_write_number(s, "heap_bytes", entry->heap_bytes);
    if (!entry->field)
        write_cel_cost(s, entry->cel_cost);
    ct_json_end(s, '}');
}

static void write_size(ct_json_writer *s, const ct_report *report, ct_arena *scratch) {
    size_t most = report->by == CT_BY_FIELD && !report->all ? MOST_FIELDS : SIZE_MAX;
    ct_ranking ranking = ct_ranking_of(scratch, report, report->by, most);
    ct_json_begin(ct_json_on_new_line(s), "breakdown", '[');
    for (size_t i = 0; i < ranking.entries.len; i++)
        write_entry(s, &ranking.entries.at[i]);
    ct_json_end(s, ']');
    ct_json_write_number(ct_json_on_new_line(s), "breakdown_omitted", (int64_t)ranking.omitted);

    ct_json_begin(ct_json_on_new_line(s), "levers", '[');
    for (size_t i = 0; i < report->result->levers.len; i++) {
        const ct_lever *lever = &report->result->levers.at[i];
        ct_json_begin(ct_json_on_new_line(s), NULL, '{');
        ct_json_write_string(s, "lever", lever->id);
        ct_json_write_number(s, "crds", lever->crds);
        write_cost(s, "saves", &lever->saves);
        ct_json_write_string(s, "command", ct_remedy_print(scratch, &lever->remedy));
        ct_json_write_string(s, "class", ct_phrase_class(lever->remedy.loss));
        ct_json_write_string(s, "gives_up", ct_phrase_loss(scratch, &lever->remedy));
        ct_json_end(s, '}');
    }
    ct_json_end(s, ']');
}

void ct_report_json(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    const char *estimates[] = {"heap_bytes",     "rss_bytes",        "rss_low_bytes",
                               "rss_high_bytes", "openapi_v2_bytes", "inactive_heap_bytes"};
    ct_json_writer writer = {.out = out, .dialect = CT_JSON_PORTABLE};
    ct_json_writer *s = &writer;
    ct_buf_reserve(out, (report->result->crds.len + report->result->findings.len) * TYPICAL_LINE);
    ct_json_begin(s, NULL, '{');
    ct_json_write_number(s, "report", REPORT_VERSION);
    ct_json_write_string(s, "command", ct_commands[report->result->command].name);
    ct_json_write_strings(ct_json_on_new_line(s), "estimates",
                          (ct_strvec){.at = estimates, .len = CT_LENGTH(estimates)});
    write_crds(s, report);
    write_total(s, report);
    write_packages(s, report);
    if (report->result->command == CT_SIZE)
        write_size(s, report, scratch);
    if (report->result->command == CT_DIFF)
        write_changes(s, report, scratch);
    ct_json_begin(ct_json_on_new_line(s), "findings", '[');
    for (size_t i = 0; i < report->result->findings.len; i++)
        write_finding(s, report->result->findings.at[i], scratch);
    ct_json_end(s, ']');
    write_problems(s, "skipped", &report->result->skipped);
    write_problems(s, "errors", &report->result->problems);
    ct_json_end(s, '}');
}
