/* SARIF 2.1.0, with all that GitHub's code scanning asks for. */
#include "base/table.h"
#include "report/json_writer.h"
#include "report/phrase.h"
#include "report/rules.h"

/* Code scanning refuses a result with more than 1,000 locations, and shows 100. */
enum { MOST_RELATED = 100 };

static void write_text(ct_json_writer *s, const char *key, const char *text) {
    ct_json_begin(s, key, '{');
    ct_json_write_string(s, "text", text);
    ct_json_end(s, '}');
}

/* In a message, braces make a placeholder and "[text](target)" a link. */
static void write_message(ct_json_writer *s, ct_strvec lines) {
    ct_buf text = {0};
    for (size_t i = 0; i < lines.len; i++) {
        ct_buf_puts(&text, i ? "\n" : "");
        bool link = strstr(lines.at[i], "](") != NULL;
        for (const char *at = lines.at[i]; *at; at++) {
            if (*at == '{' || *at == '}')
                ct_buf_putc(&text, *at);
            else if (link && strchr("[]\\", *at))
                ct_buf_putc(&text, '\\');
            ct_buf_putc(&text, *at);
        }
    }
    write_text(s, "message", ct_buf_str(&text).ptr);
    ct_buf_free(&text);
}

static const char *uri_of(ct_arena *arena, const char *path) {
    ct_buf uri = {0};
    for (const char *at = ct_phrase_relative(arena, path); *at; at++) {
        if (ct_is_word(*at) || strchr("-./~", *at))
            ct_buf_putc(&uri, *at);
        else
            ct_buf_printf(&uri, "%%%02X", (unsigned char)*at);
    }
    return ct_buf_finish(&uri, arena).ptr;
}

static void write_location(ct_json_writer *s, ct_place place, ct_arena *scratch) {
    ct_json_begin(s, NULL, '{');
    ct_json_begin(s, "physicalLocation", '{');
    ct_json_begin(s, "artifactLocation", '{');
    ct_json_write_string(s, "uri", uri_of(scratch, place.file));
    ct_json_end(s, '}');
    ct_json_begin(s, "region", '{');
    ct_json_write_number(s, "startLine", place.line ? place.line : 1);
    if (place.line && place.column)
        ct_json_write_number(s, "startColumn", place.column);
    ct_json_end(s, '}');
    ct_json_end(s, '}');
    ct_json_end(s, '}');
}

static void write_locations(ct_json_writer *s, ct_place place, ct_arena *scratch) {
    if (!place.file)
        return;
    ct_json_begin(s, "locations", '[');
    write_location(s, place, scratch);
    ct_json_end(s, ']');
}

static void write_copies(ct_json_writer *s, const ct_finding *finding, ct_arena *scratch) {
    if (!finding->also_in.len)
        return;
    ct_json_begin(s, "relatedLocations", '[');
    for (size_t i = 0; i < finding->also_in.len && i < MOST_RELATED; i++)
        write_location(s, finding->also_in.at[i].place, scratch);
    ct_json_end(s, ']');
}

static void write_rule(ct_json_writer *s, const ct_rule *rule, ct_arena *scratch) {
    const char *help = rule->help;
    const char *gap = strstr(help, "\n\n");
    ct_json_begin(ct_json_on_new_line(s), NULL, '{');
    ct_json_write_string(s, "id", rule->id);
    write_text(s, "shortDescription", rule->summary);
    write_text(s, "fullDescription",
               gap ? ct_arena_copy(scratch, ct_str_between(help, gap)) : help);
    ct_json_begin(s, "help", '{');
    ct_json_write_string(s, "text", help);
    ct_buf markdown = {0};
    ct_buf_puts(&markdown, help);
    ct_report_rule_examples(&markdown, rule);
    ct_json_write_string(s, "markdown", ct_buf_finish(&markdown, scratch).ptr);
    ct_json_end(s, '}');
    ct_json_begin(s, "defaultConfiguration", '{');
    ct_json_write_string(s, "level", ct_severity_name(rule->severity));
    if (rule->flags & CT_RULE_OFF)
        ct_json_write_bool(s, "enabled", false);
    ct_json_end(s, '}');
    ct_json_end(s, '}');
}

static ct_table write_tool(ct_json_writer *s, const ct_report *report, ct_arena *scratch) {
    ct_table indexes = {0};
    ct_json_begin(ct_json_on_new_line(s), "tool", '{');
    ct_json_begin(s, "driver", '{');
    ct_json_write_string(s, "name", "crdtrim");
    ct_json_write_string(s, "version", ct_or_empty(report->version));
    ct_json_begin(s, "rules", '[');
    ct_table found = {0};
    for (size_t i = 0; i < report->result->findings.len; i++)
        ct_table_add(&found, scratch, ct_str_of(report->result->findings.at[i]->rule));
    for (size_t i = 0; i < report->rules.len; i++) {
        const ct_loaded_rule *loaded = report->rules.at[i];
        if (loaded->authorship != CT_OF_RULE && !ct_table_get(&found, ct_str_of(loaded->rule.id)))
            continue;
        size_t index = indexes.len;
        *CT_ENTRY(&indexes, scratch, ct_str_of(loaded->rule.id), size_t) = index;
        write_rule(s, &loaded->rule, scratch);
    }
    ct_json_end(s, ']');
    ct_json_end(s, '}');
    ct_json_end(s, '}');
    return indexes;
}

static void write_invocation(ct_json_writer *s, const ct_report *report, ct_arena *scratch) {
    ct_json_begin(ct_json_on_new_line(s), "invocations", '[');
    ct_json_begin(s, NULL, '{');
    ct_json_write_bool(s, "executionSuccessful", report->result->problems.len == 0);
    ct_json_begin(s, "toolExecutionNotifications", '[');
    for (size_t i = 0; i < report->result->problems.len; i++) {
        ct_problem problem = report->result->problems.at[i];
        ct_json_begin(ct_json_on_new_line(s), NULL, '{');
        ct_json_write_string(s, "level", "error");
        write_message(s, (ct_strvec){.at = &problem.message, .len = 1});
        write_locations(s, problem.place, scratch);
        ct_json_end(s, '}');
    }
    ct_json_end(s, ']');
    ct_json_end(s, '}');
    ct_json_end(s, ']');
}

static void write_results(ct_json_writer *s, const ct_report *report, const ct_table *indexes,
                          ct_arena *scratch) {
    ct_json_begin(ct_json_on_new_line(s), "results", '[');
    for (size_t i = 0; i < report->result->findings.len; i++) {
        const ct_finding *finding = report->result->findings.at[i];
        const size_t *index = ct_table_get(indexes, ct_str_of(finding->rule));
        ct_json_begin(ct_json_on_new_line(s), NULL, '{');
        ct_json_write_string(s, "ruleId", finding->rule);
        ct_json_write_number(s, "ruleIndex", (int64_t)*index);
        ct_json_write_string(s, "level", ct_severity_name(finding->severity));
        write_message(s, ct_phrase_finding(scratch, report, finding));
        write_locations(s, ct_place_or_first_crd(report->result, finding->place), scratch);
        write_copies(s, finding, scratch);
        ct_json_end(s, '}');
    }
    ct_json_end(s, ']');
}

void ct_report_sarif(ct_buf *out, const ct_report *report, ct_arena *scratch) {
    ct_json_writer writer = {.out = out, .dialect = CT_JSON_PORTABLE};
    ct_json_writer *s = &writer;
    ct_json_begin(s, NULL, '{');
    ct_json_write_string(s, "$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    ct_json_write_string(s, "version", "2.1.0");
    ct_json_begin(s, "runs", '[');
    ct_json_begin(s, NULL, '{');
    ct_table indexes = write_tool(s, report, scratch);
    ct_json_write_string(ct_json_on_new_line(s), "columnKind", "unicodeCodePoints");
    write_invocation(s, report, scratch);
    write_results(s, report, &indexes, scratch);
    ct_json_end(s, '}');
    ct_json_end(s, ']');
    ct_json_end(s, '}');
}
