#include "tests/support/oracles.h"

#include "base/buf.h"
#include "cel/bounds.h"
#include "cel/dependents.h"
#include "crd/model.h"
#include "manifest/read.h"

/* Brackets deepen an expression, so only a short one is sure to stay within the server's limit. */
enum { MOST_WRAPPED_BYTES = 200 };

static const char before_rule[] =
    "{\"spec\": {\"versions\": [{\"schema\": {\"openAPIV3Schema\": {\"type\": \"object\", \"properties\": {"
    "\"s\": {\"type\": \"string\"}, \"n\": {\"type\": \"integer\"}, \"a-b\": {\"type\": \"number\"},"
    "\"v\": {\"x-kubernetes-int-or-string\": true}, \"if\": {\"type\": \"string\", \"format\": \"byte\"},"
    "\"m\": {\"type\": \"object\", \"additionalProperties\": {\"type\": \"string\", \"maxLength\": 9}},"
    "\"l\": {\"type\": \"array\", \"items\": {\"type\": \"object\", \"required\": [\"t\"], \"properties\": {"
    "\"t\": {\"type\": \"string\", \"format\": \"date\"}, \"l\": {\"type\": \"array\", \"items\": {\"type\": \"string\"}}}}}},"
    "\"x-kubernetes-validations\": [{\"rule\": \"";

/* NULL if the rule is blank, or no JSON string can hold it. */
static const ct_version *version_with(ct_arena *arena, const char *open, ct_str rule,
                                      const char *close) {
    static const ct_document document = {.kubernetes = 29};
    ct_buf json = {0};
    ct_buf_printf(&json, "%s%s", before_rule, open);
    for (size_t i = 0; i < rule.len; i++) {
        if (rule.ptr[i] == '"' || rule.ptr[i] == '\\' || (unsigned char)rule.ptr[i] < ' ')
            ct_buf_printf(&json, "\\u%04x", rule.ptr[i]);
        else
            ct_buf_putc(&json, rule.ptr[i]);
    }
    ct_buf_printf(&json, "%s\"}]}}}]}}", close);
    ct_tree *tree = ct_tree_read(arena, ct_buf_finish(&json, arena), CT_SYNTAX_JSON);
    if (tree->error)
        return NULL;
    ct_crd *crd = ct_crd_build(arena, tree->root, false);
    crd->document = &document;
    ct_crd_compile(crd, tree, NULL);
    return ct_version_rules(crd->versions)->first ? crd->versions : NULL;
}

static const char *check_cure(const ct_cel_rules *rules) {
    const ct_cel_cure *cure = ct_cel_find_cure(rules, rules->first, CT_MAX_CEL_RULE);
    for (const ct_cel_bound *each = cure->bounds; each; each = each->next) {
        ct_cel_trial trial = {&each->schema->node, 1, each->largest, 0};
        if (each->largest && ct_cel_try(rules, rules->first, &trial) > CT_MAX_CEL_RULE)
            return "a suggested bound does not fit";
    }
    return NULL;
}

const char *ct_oracle_cel(ct_arena *arena, ct_str bytes) {
    const ct_version *version = version_with(arena, "", bytes, "");
    if (!version)
        return NULL;
    const ct_cel_rules *rules = ct_version_rules(version);
    const ct_cel_expression *rule = rules->first;
    CT_EACH_SCHEMA(schema, version) {
        if (schema->parent && !ct_cel_dependent_of(rules, schema).need && !rule->is_priced)
            return "a field may be collapsed below a rule that is not understood";
    }
    if (!rule->is_priced) {
        if (rule->outcome.offset > ct_node_text(rule->node).len)
            return "the complaint points past the rule";
        return ct_is_one_line_of_utf8(ct_str_of(rule->outcome.problem))
                   ? NULL
                   : "the complaint is not one line of UTF-8";
    }
    if (ct_cel_try(rules, rule, &(ct_cel_trial){0}) != rule->cost)
        return "it costs otherwise when it is priced again";
    if (bytes.len <= MOST_WRAPPED_BYTES) {
        const ct_cel_expression *wrapped =
            ct_version_rules(version_with(arena, "(", bytes, "\\n) && true"))->first;
        if (!wrapped->is_priced || wrapped->cost != rule->cost)
            return "it compiles or costs otherwise in brackets";
    }
    return rule->cost > CT_MAX_CEL_RULE ? check_cure(rules) : NULL;
}
