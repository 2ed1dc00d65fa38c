/* What points at fields: selectableFields, and the entries of x-kubernetes-validations. */
#include "invalid.h"

#include "words.h"

enum { MAX_SELECTABLE = 8 };

/* Takes `'quoted'` off `path`, and gives it in `name` without quotes and escapes. */
static bool take_quoted(const ct_check *c, ct_str *path, ct_str *name) {
    static const char escapes[] = "abfnrtv'\\";
    static const char meanings[] = "\a\b\f\n\r\t\v'\\";
    if (!ct_word_starts(*path, "'"))
        return false;
    size_t end = 1;
    while (end < path->len && (path->ptr[end] != '\'' || path->ptr[end - 1] == '\\'))
        end++;
    if (end == path->len)
        return false;
    char *text = c->h->alloc(c->run, end);
    *name = (ct_str){text, 0};
    for (size_t at = 1; at < end; at++) {
        char byte = path->ptr[at];
        if (byte == '\\') {
            const char *escape = memchr(escapes, path->ptr[++at], sizeof escapes - 1);
            if (!escape)
                return false;
            byte = meanings[escape - escapes];
        }
        text[name->len++] = byte;
    }
    *path = ct_word_from(*path, end + 1);
    return true;
}

/* Takes `.name` or, if `brackets` are allowed, `['name']` off `path`. */
static bool take_step(const ct_check *c, ct_str *path, bool brackets, ct_str *name) {
    char opener = path->ptr[0];
    *path = ct_word_from(*path, 1);
    if (opener == '.' && path->len) {
        /* The server takes any token for a name, a delimiter too. */
        size_t len = ct_word_find(*path, ".[]");
        *name = (ct_str){path->ptr, len ? len : 1};
        *path = ct_word_from(*path, name->len);
        return true;
    }
    if (opener != '[' || !brackets || !take_quoted(c, path, name) || !ct_word_starts(*path, "]"))
        return false;
    *path = ct_word_from(*path, 1);
    return true;
}

/* What `path` leads to from `schema`, or NULL. It passes through maps, but not through arrays. */
static const ct_node *resolve(const ct_check *c, const ct_node *schema, ct_str path,
                              bool brackets) {
    while (schema && path.len) {
        ct_str name;
        if (!take_step(c, &path, brackets, &name))
            return NULL;
        const ct_node *properties = ct_get(c, schema, "properties");
        schema = c->h->count(properties) ? c->h->get(properties, name)
                                         : ct_get(c, schema, "additionalProperties");
    }
    return schema;
}

static void check_selectable(ct_check *c, const ct_node *entry) {
    ct_str path = ct_check_required(c, entry, "jsonPath");
    if (!path.len)
        return;
    const ct_node *field = resolve(c, c->version->schema->node, path, false);
    if (ct_word_starts(path, ".metadata."))
        ct_check_value(c, ct_get(c, entry, "jsonPath"),
                       "remove it: the name and namespace can always be selected",
                       "the selectable field `%s` is in `metadata`", ct_excerpt_of(path).text);
    else if (!field)
        ct_check_relation(
            c, entry, "write a path like `.spec.color` to a declared field outside any array",
            "the selectable field `%s` is not in the schema", ct_excerpt_of(path).text);
    else if (!ct_word_among(ct_get_string(c, field, "type"),
                            CT_CHOICES("string", "integer", "boolean")))
        ct_check_relation(c, entry, "select a field of one of those types",
                          "the selectable field `%s` is not a string, an integer or a boolean",
                          ct_excerpt_of(path).text);
}

static const ct_node *selectable_fields(const ct_check *c, const ct_version *version) {
    const ct_node *list = ct_get(c, version->node, "selectableFields");
    return c->h->count(list) ? list : NULL;
}

void ct_invalid_selectable_fields(ct_check *c) {
    const ct_node *list = selectable_fields(c, c->version);
    if (!list || !c->version->schema)
        return;
    const ct_node *entry = NULL;
    CT_EACH(entry, c, list) {
        check_selectable(c, entry);
    }
    ct_words_check_unique(c, list, "jsonPath");
    if (c->h->count(list) > MAX_SELECTABLE)
        ct_check_relation(c, list, "remove the least needed",
                          "there are %zu selectable fields, and %d are allowed", c->h->count(list),
                          MAX_SELECTABLE);
}

/* The host's answer counts unknown keywords, which the server may have dropped by now. */
static bool schemas_agree(const ct_check *c) {
    const ct_version *first = c->crd->versions;
    for (const ct_version *other = first->next; other && !c->crd->equal_schemas;
         other = other->next)
        if (!first->schema || !other->schema ||
            !ct_keywords_equal(c, first->schema->node, other->schema->node))
            return false;
    return true;
}

/* The server moves what all versions have in common to the top of the spec, schemas and selectable
 * fields each by themselves, and then looks for the schema only beside the selectable fields. */
void ct_invalid_selectable_agreement(ct_check *c) {
    const ct_version *first = c->crd->versions;
    if (!first || !first->next)
        return;
    const ct_node *any = NULL;
    bool equal = true;
    for (const ct_version *version = first; version; version = version->next) {
        const ct_node *list = selectable_fields(c, version);
        any = any ? any : list;
        equal = equal && c->h->equal(list, selectable_fields(c, first));
    }
    if (!any || equal == schemas_agree(c))
        return;
    if (equal)
        ct_check_relation(
            c, any,
            "make the schemas equal, or list the selectable fields differently in one version",
            "all versions have the same `selectableFields`, but not the same schema");
    else
        ct_check_relation(
            c, any,
            "give all versions the same selectable fields, or let one schema differ, if only in a description",
            "all versions have the same schema, but not the same `selectableFields`");
}

static bool is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static ct_str trim(ct_str text) {
    while (text.len && is_space(text.ptr[0]))
        text = ct_word_from(text, 1);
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
    if (has_line_break(path) || !resolve(c, c->schema->node, path, true))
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
