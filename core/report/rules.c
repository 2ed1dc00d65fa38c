#include "report/rules.h"

#include "report/json_writer.h"
#include "report/wrap.h"

static const char *state_of(const ct_loaded_rule *loaded) {
    if (!loaded->enabled)
        return "off";
    return loaded->authorship == CT_OWN_CHANGE && !loaded->has_severity
               ? "by class"
               : ct_severity_name(loaded->severity);
}

static void explain(ct_buf *out, const ct_loaded_rule *loaded) {
    const ct_rule *rule = &loaded->rule;
    ct_buf_printf(out, "%s (%s)\n", rule->id, state_of(loaded));
    ct_wrap(out, rule->summary, 0);
    ct_buf_putc(out, '\n');
    ct_wrap(out, rule->help, 0);
    for (size_t i = 0; i < loaded->settings.len; i++) {
        const ct_setting *setting = &loaded->settings.at[i];
        ct_buf_printf(out, "%s  %s = %s\n      ", i ? "" : "\nOptions:\n", setting->option.name,
                      *setting->text ? setting->text : "\"\"");
        ct_wrap(out, setting->option.help, 6);
    }
    for (int good = 0; good < 2; good++) {
        const char *example = good ? rule->good : rule->bad;
        if (!example)
            continue;
        ct_buf_puts(out, good ? "\nGood:\n" : "\nBad:\n");
        ct_indent(out, example, 4);
    }
}

void ct_report_rule_examples(ct_buf *out, const ct_rule *rule) {
    for (int good = 0; good < 2; good++) {
        const char *example = good ? rule->good : rule->bad;
        if (example)
            ct_buf_printf(out, "\n\n%s:\n\n```yaml\n%.*s\n```", good ? "Good" : "Bad",
                          CT_FMT(ct_str_trim(ct_str_of(example))));
    }
}

void ct_report_rules_text(ct_buf *out, const ct_loaded_rules *rules, bool ids_only, bool in_full) {
    for (size_t i = 0; i < rules->len; i++) {
        const ct_loaded_rule *loaded = rules->at[i];
        if (in_full)
            explain(out, loaded);
        else if (ids_only)
            ct_buf_printf(out, "%s\n", loaded->rule.id);
        else
            ct_buf_printf(out, "%-25s %-8s %s\n", loaded->rule.id, state_of(loaded),
                          loaded->rule.summary);
    }
}

void ct_report_rules_markdown(ct_buf *out, const ct_loaded_rules *rules) {
    ct_buf_puts(
        out, "# Rules\n\nThis page is the output of `crdtrim rules --format markdown`. "
             "`crdtrim rules ID` shows one rule.\n\n| Rule | Severity | Finds |\n|---|---|---|\n");
    for (size_t i = 0; i < rules->len; i++) {
        const ct_rule *rule = &rules->at[i]->rule;
        const char *name = strchr(rule->id, '/') + 1;
        ct_buf_printf(out, "| [`%s`](#%.*s%s) | %s | %s |\n", rule->id, (int)(name - 1 - rule->id),
                      rule->id, name, state_of(rules->at[i]), rule->summary);
    }
    for (size_t i = 0; i < rules->len; i++) {
        const ct_loaded_rule *loaded = rules->at[i];
        ct_buf_printf(out, "\n## %s\n\n%s", loaded->rule.id, loaded->rule.help);
        for (size_t j = 0; j < loaded->settings.len; j++) {
            const ct_option *option = &loaded->settings.at[j].option;
            ct_buf_printf(out, "%s\n| `%s` | %s | %s |",
                          j ? "" : "\n\n| Option | Default | Meaning |\n|---|---|---|",
                          option->name, *option->initial ? option->initial : "none", option->help);
        }
        ct_report_rule_examples(out, &loaded->rule);
        ct_buf_putc(out, '\n');
    }
}

void ct_report_rules_json(ct_buf *out, const ct_loaded_rules *rules) {
    ct_json_writer *s = &(ct_json_writer){.out = out, .dialect = CT_JSON_PORTABLE};
    ct_json_begin(s, NULL, '{');
    ct_json_write_number(s, "report", 1);
    ct_json_begin(s, "rules", '[');
    for (size_t i = 0; i < rules->len; i++) {
        const ct_loaded_rule *loaded = rules->at[i];
        ct_json_begin(ct_json_on_new_line(s), NULL, '{');
        ct_json_write_string(s, "id", loaded->rule.id);
        ct_json_write_string(s, "severity", ct_severity_name(loaded->severity));
        ct_json_write_bool(s, "enabled", loaded->enabled);
        ct_json_write_string(s, "summary", loaded->rule.summary);
        ct_json_write_string(s, "help", loaded->rule.help);
        ct_json_begin(s, "options", '[');
        for (size_t j = 0; j < loaded->settings.len; j++) {
            const ct_setting *setting = &loaded->settings.at[j];
            ct_json_begin(s, NULL, '{');
            ct_json_write_string(s, "name", setting->option.name);
            ct_json_write_string(s, "value", setting->text);
            ct_json_write_string(s, "help", setting->option.help);
            ct_json_end(s, '}');
        }
        ct_json_end(s, ']');
        ct_json_end(s, '}');
    }
    ct_json_end(s, ']');
    ct_json_end(s, '}');
}
