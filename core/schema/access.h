/* What the keywords of one schema node mean. Each function that takes a ct_node also takes NULL, or
 * a node that is no map, and reads it as a schema without keywords. */
#ifndef CT_SCHEMA_ACCESS_H
#define CT_SCHEMA_ACCESS_H

#include "schema/keyword.h"

/* Whether a keyword is `true`, as in CT_IS_SET(schema, NULLABLE). */
#define CT_IS_SET(schema, name) ct_node_is_true(CT_KEYWORD(schema, name))

/* Empty if the schema has no `type`. */
static inline ct_str ct_schema_type(const ct_node *schema) {
    return ct_node_string(CT_KEYWORD(schema, TYPE));
}

static inline bool ct_schema_has_type(const ct_node *schema, const char *type) {
    return ct_str_is(ct_schema_type(schema), type);
}

static inline const ct_node *ct_schema_property(const ct_node *schema, ct_str name) {
    return ct_node_get(CT_KEYWORD(schema, PROPERTIES), name);
}

static inline bool ct_schema_has_list_type(const ct_node *schema, const char *type) {
    return ct_str_is(ct_node_string(CT_KEYWORD(schema, LIST_TYPE)), type);
}

/* Whether server-side apply merges the list item by item, so that its order does not count. */
static inline bool ct_schema_is_merged_list(const ct_node *schema) {
    return ct_schema_has_list_type(schema, "map") || ct_schema_has_list_type(schema, "set");
}

static inline bool ct_schema_is_atomic_map(const ct_node *schema) {
    return ct_str_is(ct_node_string(CT_KEYWORD(schema, MAP_TYPE)), "atomic");
}

/* Whether every resource, at the root or embedded, has a field of that name. The server has its
 * own schema for those fields, and never prunes them. */
static inline bool ct_is_resource_field(ct_str name) {
    return ct_str_is(name, "apiVersion") || ct_str_is(name, "kind") || ct_str_is(name, "metadata");
}

static inline bool ct_schema_is_resource(const ct_schema *schema) {
    return !schema->parent || ct_node_is_true(CT_KEYWORD_IN(schema, EMBEDDED));
}

/* The schema of a list's items, or NULL. */
static inline const ct_schema *ct_schema_items(const ct_schema *list) {
    const ct_schema *child = list->first_child;
    while (child && child->link != CT_LINK_ITEMS)
        child = child->next_sibling;
    return child;
}

#endif
