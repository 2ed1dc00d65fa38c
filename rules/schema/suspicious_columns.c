/* The part of schema/suspicious that looks at printer columns. */
#include "suspicious.h"

#include "fields.h"

/* The step of a JSONPath that no stored object can have, or nothing. It follows only names and
 * brackets after a list, and takes any other path to be sound. */
static ct_str dead_step(const ct_check *c, ct_str path) {
    for (const ct_schema *schema = c->version->schema; schema && path.len;) {
        if (path.ptr[0] == '[') {
            ct_str_cut_any(&path, "]");
            schema = ct_schema_child(schema, CT_LINK_ITEMS, path);
            continue;
        }
        ct_str rest = ct_str_from(path, 1);
        ct_str name = {rest.ptr, ct_str_find_any(rest, ".[")};
        if (path.ptr[0] != '.' || !name.len || ct_str_find_any(name, "\\*,{}@$ '\"") < name.len ||
            ct_is_implied(c, schema, name))
            break;
        const ct_schema *field = ct_schema_child(schema, CT_LINK_PROPERTY, name);
        bool is_sound = c->h->type(schema->properties) != CT_SEQ; /* else schema/invalid tells */
        if (!field && is_sound && !ct_keeps_undeclared(c, schema))
            return name;
        schema = field ? field : ct_schema_child(schema, CT_LINK_ADDITIONAL, name);
        path = ct_str_from(rest, name.len);
    }
    return CT_STR("");
}

void ct_suspicious_columns(ct_check *c) {
    const ct_node *column = NULL;
    CT_EACH(column, c, ct_get(c, c->version->node, "additionalPrinterColumns")) {
        const ct_node *path = ct_get(c, column, "jsonPath");
        ct_str step = dead_step(c, ct_string(c, path));
        if (step.len)
            ct_check_relation(c, path, "correct the column's `jsonPath`, or remove the column",
                              "the column `%s` is always empty: the schema has no `%s` at `%s`",
                              ct_quote(c, ct_get_string(c, column, "name")).text,
                              ct_quote(c, step).text, ct_quote(c, ct_string(c, path)).text);
    }
}
