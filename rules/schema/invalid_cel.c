/* The entries of x-kubernetes-validations. Their expressions are not compiled. */
#include "invalid.h"

static bool is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static ct_str trim(ct_str text) {
    while (text.len && is_space(text.ptr[0]))
        text = ct_str_from(text, 1);
    while (text.len && is_space(text.ptr[text.len - 1]))
        text.len--;
    return text;
}

static bool has_line_break(ct_str text) {
    return text.len && (memchr(text.ptr, '\n', text.len) || memchr(text.ptr, '\r', text.len));
}

/* The trimmed text under `key`, which may be absent but not blank. */
static ct_str check_not_blank(ct_check *c, const ct_node *rule, const char *key) {
    ct_str text = ct_get_string(c, rule, key);
    ct_str trimmed = trim(text);
    if (text.len && !trimmed.len)
        ct_check_value(c, ct_get(c, rule, key), "fill it in, or remove it", "`%s` is blank", key);
    return trimmed;
}

static void check_cel_rule(ct_check *c, const ct_node *rule) {
    ct_check_required(c, rule, "rule");
    ct_str expression = check_not_blank(c, rule, "rule");
    ct_str message = check_not_blank(c, rule, "message");
    check_not_blank(c, rule, "messageExpression");
    if (has_line_break(message))
        ct_check_value(c, ct_get(c, rule, "message"),
                       "write it on one line, or as a block with `>-`",
                       "a rule's `message` has a line break");
    if (!message.len && has_line_break(expression))
        ct_check_relation(c, rule, "add a `message`", "a rule of several lines has no `message`");
    ct_check_choice(c, ct_get(c, rule, "reason"),
                    CT_CHOICES("FieldValueInvalid", "FieldValueForbidden", "FieldValueRequired",
                               "FieldValueDuplicate"));
    ct_str path = ct_get_string(c, rule, "fieldPath");
    if (has_line_break(path) || !ct_invalid_resolve(c, c->schema->node, path, true))
        ct_check_relation(
            c, ct_get(c, rule, "fieldPath"),
            "write a path like `.name` or `['a.b']`, from the schema that has the rule",
            "a rule's `fieldPath` \"%s\" leads to no field", ct_excerpt_of(path).text);
}

void ct_invalid_cel_rules(ct_check *c, const ct_node *rules) {
    const ct_node *rule = NULL;
    CT_EACH(rule, c, rules) {
        check_cel_rule(c, rule);
    }
}
