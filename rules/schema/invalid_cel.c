/* The entries of x-kubernetes-validations. invalid_cel_compile.c has their expressions. */
#include "invalid.h"

/* The length of the space that the text starts or ends with, as Go's TrimSpace knows them; or 0. */
static size_t space_at(ct_str text, bool at_end) {
    static const char *const spaces[] = {
        " ",      "\t",     "\n",     "\v",     "\f",     "\r",     "\xc2\x85", "\u00a0", "\u1680",
        "\u2000", "\u2001", "\u2002", "\u2003", "\u2004", "\u2005", "\u2006",   "\u2007", "\u2008",
        "\u2009", "\u200a", "\u2028", "\u2029", "\u202f", "\u205f", "\u3000",   NULL};
    unsigned char byte = text.len ? (unsigned char)text.ptr[at_end ? text.len - 1 : 0] : 'a';
    if (byte > ' ' && byte < 0x80)
        return 0;
    for (const char *const *space = spaces; *space; space++)
        if (at_end ? ct_str_ends(text, *space) : ct_str_starts(text, *space))
            return strlen(*space);
    return 0;
}

static ct_str trim(ct_str text) {
    for (size_t len = 0; (len = space_at(text, false));)
        text = ct_str_from(text, len);
    for (size_t len = 0; (len = space_at(text, true));)
        text.len -= len;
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
    if (has_line_break(path) || !c->h->follow_path(c->run, c->schema->node, path, true))
        ct_check_relation(
            c, ct_get(c, rule, "fieldPath"),
            "write a path like `.name` or `['a.b']`, from the schema that has the rule",
            "a rule's `fieldPath` \"%s\" leads to no field", ct_quote(c, path).text);
}

void ct_invalid_cel_rules(ct_check *c, const ct_node *rules) {
    const ct_node *rule = NULL;
    CT_EACH(rule, c, rules) {
        check_cel_rule(c, rule);
    }
}
