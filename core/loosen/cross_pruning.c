#include "loosen/cross_pruning.h"

#include "schema/access.h"

typedef struct search {
    ct_arena *arena;
    const ct_node *other_version;
    ct_cross_pruning found;
    ct_drop_handler *handler; /* if there is one, `found` is not filled */
    void *context;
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
    if (!s->handler)
        *ct_node_slot(table, s->arena, schema) = (void *)s->other_version;
}

static void mark_keys(search *s, const ct_node *schema, const ct_schema_pair *at, bool is_whole) {
    mark(s, &s->found.of_keys, schema);
    if (s->handler)
        s->handler(s->context, at, is_whole);
}

/* In each pair, `before` is of the other version and `after` of the one that prunes. */
static bool drops(search *s, const ct_schema_pair *at, side own, side other, bool is_resource);

static bool field_drops(search *s, const ct_schema_pair *at, const ct_node *other) {
    const ct_node *own = at->after;
    side value = side_of(other, false);
    bool is_dropped = drops(s, at, side_of(own, false), value, CT_IS_SET(own, EMBEDDED)) ||
                      (!CT_IS_SET(own, NULLABLE) && (!value.schema || CT_IS_SET(other, NULLABLE)));
    if (is_dropped)
        mark(s, &s->found.within, own);
    return is_dropped;
}

/* For a key that `own` does not declare. `other` is the schema of its value. */
static bool other_key_drops(search *s, const ct_schema_pair *owner, side own, const ct_node *other,
                            bool is_property) {
    const ct_node *values = CT_KEYWORD(own.schema, ADDITIONAL);
    ct_schema_pair at = {owner, other, values, is_property};
    if (ct_node_type(values) == CT_MAP)
        return field_drops(s, &at, other);
    /* `true` empties each object, and so those that it admits in the other version are empty. */
    if (ct_node_is_true(values) ? ct_node_is_true(other) : own.is_open)
        return false;
    if (!values) {
        mark_keys(s, own.schema, is_property ? &at : owner, is_property);
        return true;
    }
    mark(s, &s->found.of_keys, own.schema);
    mark(s, &s->found.within, values);
    return true;
}

static bool object_drops(search *s, const ct_schema_pair *at, side own, side other,
                         bool is_resource) {
    const ct_node *own_fields = CT_KEYWORD(own.schema, PROPERTIES);
    const ct_node *fields = CT_KEYWORD(other.schema, PROPERTIES);
    const ct_node *values = CT_KEYWORD(other.schema, ADDITIONAL);
    bool takes_any_key = other.is_open || ct_node_type(values) == CT_MAP ||
                         ct_node_is_true(values) ||
                         (!is_resource && CT_IS_SET(other.schema, EMBEDDED));
    bool result = takes_any_key && other_key_drops(s, at, own, values, false);
    const ct_node *field = NULL;
    CT_EACH(field, fields) {
        if (!ct_node_get(own_fields, ct_node_key(field)) &&
            !(is_resource && ct_is_resource_field(ct_node_key(field))))
            result |= other_key_drops(s, at, own, field, true);
    }
    CT_EACH(field, own_fields) {
        const ct_node *twin = ct_node_get(fields, ct_node_key(field));
        if ((twin || takes_any_key) && !(is_resource && ct_is_resource_field(ct_node_key(field))))
            result |=
                field_drops(s, &(ct_schema_pair){at, twin, field, true}, twin ? twin : values);
    }
    return result;
}

static bool drops(search *s, const ct_schema_pair *at, side own, side other, bool is_resource) {
    if (!own.schema)
        return false;
    bool result = may_be(other, "object") && object_drops(s, at, own, other, is_resource);
    if (!may_be(other, "array"))
        return result;
    ct_schema_pair items = {at, CT_KEYWORD(other.schema, ITEMS), CT_KEYWORD(own.schema, ITEMS),
                            false};
    if (items.after)
        return drops(s, &items, side_of(items.after, own.is_open),
                     side_of(items.before, other.is_open), CT_IS_SET(items.after, EMBEDDED)) ||
               result;
    if (own.is_open)
        return result;
    /* Each object in the list is emptied. */
    if (may_be(side_of(items.before, false), "object"))
        mark_keys(s, own.schema, items.before ? &items : at, false);
    else
        mark(s, &s->found.of_keys, own.schema);
    return true;
}

static void compare(search *s, const ct_node *root, const ct_node *other) {
    drops(s, &(ct_schema_pair){NULL, other, root, false}, side_of(root, false),
          side_of(other, false), true);
}

void ct_each_dropped_field(const ct_node *holder, const ct_node *pruner, ct_drop_handler *handler,
                           void *context) {
    compare(&(search){.handler = handler, .context = context}, pruner, holder);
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
            compare(&s, root, other);
    }
    return s.found;
}
