/* The rule reference, from the rules' descriptors. */
#ifndef CT_REPORT_RULES_H
#define CT_REPORT_RULES_H

#include "base/buf.h"
#include "lint/finding.h"
#include "lint/registry.h"

/* A line for each rule or, `in_full`, all its help. */
void ct_report_rules_text(ct_buf *out, const ct_loaded_rules *rules, bool ids_only, bool in_full);
void ct_report_rules_markdown(ct_buf *out, const ct_loaded_rules *rules);
/* In Markdown, as further paragraphs. */
void ct_report_rule_examples(ct_buf *out, const ct_rule *rule);
void ct_report_rules_json(ct_buf *out, const ct_loaded_rules *rules);

#endif
