#include "loosen/cross_pruning.h"

#include "schema/access.h"

typedef struct search {
    ct_arena *arena;
    const ct_node *other_version;
    ct_cross_pruning found;
} search;

/* What a version says of one value. With no schema, it may be anything. */
typedef struct side {
    const ct_node *schema;
    bool is_open; /* by its own marker, or by that of its list */
} side;

static side side_of(const ct_node *schema, bool in_open_list) {
    if (ct_node_type(schema) != CT_MAP)
        return (side){NULL, true};
    return (side){schema, in_open_list || CT_IS_SET(schema, PRESERVE)};
}

static bool may_be(side value, const char *type) {
    ct_str declared = ct_schema_type(value.schema);
    return declared.len ? ct_str_is(declared, type) : !CT_IS_SET(value.schema, INT_OR_STRING);
}

static void mark(search *s, ct_table *table, const ct_node *schema) {
    *ct_node_slot(table, s->arena, schema) = (void *)s->other_version;
}

static bool drops(search *s, side own, side other, bool is_resource);

static bool field_drops(search *s, const ct_node *own, const ct_node *other) {
    side value = side_of(other, false);
    bool is_dropped = drops(s, side_of(own, false), value, CT_IS_SET(own, EMBEDDED)) ||
                      (!CT_IS_SET(own, NULLABLE) && (!value.schema || CT_IS_SET(other, NULLABLE)));
    if (is_dropped)
        mark(s, &s->found.within, own);
    return is_dropped;
}

/* For a key that `own` does not declare. `other` is the schema of its value. */
static bool other_key_drops(search *s, side own, const ct_node *other) {
    const ct_node *values = CT_KEYWORD(own.schema, ADDITIONAL);
    if (ct_node_type(values) == CT_MAP)
        return field_drops(s, values, other);
    /* `true` empties each object, and so those that it admits in the other version are empty. */
    if (ct_node_is_true(values) ? ct_node_is_true(other) : own.is_open)
        return false;
    mark(s, &s->found.of_keys, own.schema);
    if (values)
        mark(s, &s->found.within, values);
    return true;
}

static bool object_drops(search *s, side own, side other, bool is_resource) {
    const ct_node *own_fields = CT_KEYWORD(own.schema, PROPERTIES);
    const ct_node *fields = CT_KEYWORD(other.schema, PROPERTIES);
    const ct_node *values = CT_KEYWORD(other.schema, ADDITIONAL);
    bool takes_any_key = other.is_open || ct_node_type(values) == CT_MAP ||
                         ct_node_is_true(values) ||
                         (!is_resource && CT_IS_SET(other.schema, EMBEDDED));
    bool result = takes_any_key && other_key_drops(s, own, values);
    const ct_node *field = NULL;
    CT_EACH(field, fields) {
        if (!ct_node_get(own_fields, ct_node_key(field)) &&
            !(is_resource && ct_is_resource_field(ct_node_key(field))))
            result |= other_key_drops(s, own, field);
    }
    CT_EACH(field, own_fields) {
        const ct_node *twin = ct_node_get(fields, ct_node_key(field));
        if ((twin || takes_any_key) && !(is_resource && ct_is_resource_field(ct_node_key(field))))
            result |= field_drops(s, field, twin ? twin : values);
    }
    return result;
}

static bool drops(search *s, side own, side other, bool is_resource) {
    if (!own.schema)
        return false;
    bool result = may_be(other, "object") && object_drops(s, own, other, is_resource);
    if (!may_be(other, "array"))
        return result;
    const ct_node *items = CT_KEYWORD(own.schema, ITEMS);
    if (items)
        return drops(s, side_of(items, own.is_open),
                     side_of(CT_KEYWORD(other.schema, ITEMS), other.is_open),
                     CT_IS_SET(items, EMBEDDED)) ||
               result;
    if (!own.is_open) /* each object in the list is emptied */
        mark(s, &s->found.of_keys, own.schema);
    return result || !own.is_open;
}

static const ct_node *grandparent(const ct_node *node) {
    return node && node->parent ? node->parent->parent : NULL;
}

ct_cross_pruning ct_cross_pruning_of(ct_arena *arena, const ct_node *root, const ct_node *version) {
    search s = {.arena = arena};
    const ct_node *strategy = CT_GET(CT_GET(grandparent(version), "conversion"), "strategy");
    if (ct_str_is(ct_node_string(strategy), "Webhook") ||
        !(ct_node_is_true(CT_GET(version, "served")) ||
          ct_node_is_true(CT_GET(version, "storage"))))
        return s.found;
    const ct_node *each = NULL;
    CT_EACH(each, CT_GET(grandparent(grandparent(root)), "versions")) {
        s.other_version = each;
        const ct_node *other = CT_GET(CT_GET(each, "schema"), "openAPIV3Schema");
        if (other && other != root)
            drops(&s, side_of(root, false), side_of(other, false), true);
    }
    return s.found;
}
