#include "object/decode.h"

#include "base/suggest.h"
#include "manifest/build.h"
#include "manifest/tree.h"
#include "object/metadata.h"
#include "schema/access.h"

/* etcd's own limit. CT_MAX_ETCD is a little lower, to leave room for what the server adds. */
enum { MOST_BYTES = 1572864 };

typedef enum pruning {
    PRUNES,
    KEEPS,      /* unknown fields at this level, as under `x-kubernetes-preserve-unknown-fields` */
    KEEPS_ALL,  /* at every level */
    AS_METADATA /* those of Go's struct are kept, whatever the schema declares */
} pruning;

typedef struct decoder {
    ct_judge *judge;
    ct_decoding how;
    size_t bytes; /* no more than the copy takes as JSON */
    bool in_default;
    const ct_structural *metadata; /* the schema of the metadata that is being defaulted */
} decoder;

/* What a copy has from its place in a map. */
typedef struct label {
    ct_str key;
    uint32_t mark;
} label;

static label label_of(const ct_structural *schema, const ct_property *property) {
    uint32_t position = (uint32_t)(property - schema->properties);
    return (label){property->name, CT_MARK_DECLARED | position << CT_POSITION_SHIFT};
}

static void fill(decoder *d, ct_node *copy, const ct_node *node, const ct_structural *schema,
                 pruning prunes);

/* Adds a copy of the node, as yet without children, to `parent`, which may be NULL. */
static ct_node *start_copy(decoder *d, ct_node *parent, label as, const ct_node *node,
                           const ct_structural *schema) {
    size_t room = ct_node_count(node);
    for (size_t i = 0; schema && schema->has_defaults && i < schema->property_count; i++)
        room += schema->properties[i].schema->default_value != NULL;
    ct_node *copy = ct_build_alone(d->judge->arena, node, room);
    ct_node_set_key(copy, as.key);
    copy->mark = as.mark | (d->in_default ? CT_MARK_DEFAULTED : 0);
    if (parent)
        ct_build_adopt(parent, copy);
    if (parent && d->in_default)
        copy->entry = copy->start = copy->end = parent->entry;
    d->bytes += 2 + as.key.len + (copy->type == CT_STRING ? copy->len : 0);
    const char *why = copy->type == CT_STRING && d->how.why_unknown && !d->in_default
                          ? d->how.why_unknown(ct_node_text(copy), schema)
                          : NULL;
    if (why) {
        copy->flags |= CT_NODE_DYNAMIC;
        ct_doubt_value(d->judge, copy, "%s", why);
    }
    return copy;
}

static ct_node *add_copy(decoder *d, ct_node *parent, label as, const ct_node *node,
                         const ct_structural *schema, pruning prunes) {
    ct_node *copy = start_copy(d, parent, as, node, schema);
    fill(d, copy, node, schema, prunes);
    return copy;
}

/* Nulls are dropped before the server reads metadata into its struct, and defaults are added after.
 * Those have been through the struct too. */
static void add_metadata(decoder *d, ct_node *resource, label as, const ct_node *metadata,
                         const ct_structural *schema) {
    bool adds_defaults = d->how.adds_defaults;
    d->how.adds_defaults = false;
    ct_node *copy = add_copy(d, resource, as, metadata, schema, KEEPS_ALL);
    d->how.adds_defaults = adds_defaults;
    ct_metadata_coerce(d->judge, copy);
    if (!adds_defaults || !schema)
        return;
    resource->len--;
    d->metadata = schema;
    d->judge->quiet++;
    ct_metadata_coerce(d->judge, add_copy(d, resource, as, copy, schema, KEEPS_ALL));
    d->judge->quiet--;
}

/* The server prunes its defaults without a word when it takes up the CRD. */
static void add_default(decoder *d, ct_node *parent, label as, const ct_structural *schema,
                        pruning prunes) {
    bool was_in_default = d->in_default;
    d->in_default = true;
    d->judge->quiet++;
    if (prunes == AS_METADATA)
        add_metadata(d, parent, as, schema->default_value, schema);
    else
        add_copy(d, parent, as, schema->default_value, schema, prunes);
    d->judge->quiet--;
    d->in_default = was_in_default;
}

/* A null that the schema does not allow gives way to a default. Without one, it is dropped from a
 * map, but stays in a list. */
static bool is_dropped(const decoder *d, const ct_node *entry, const ct_structural *schema) {
    return entry->type == CT_NULL && schema && !schema->is_nullable && !schema->default_value &&
           d->how.drops_nulls && !d->in_default;
}

static void add_child(decoder *d, ct_node *parent, label as, const ct_node *kid,
                      const ct_structural *schema, pruning prunes) {
    if (kid->type == CT_NULL && schema && !schema->is_nullable && schema->default_value &&
        d->how.adds_defaults)
        add_default(d, parent, as, schema, prunes);
    else if (parent->type != CT_MAP || !is_dropped(d, kid, schema))
        add_copy(d, parent, as, kid, schema, prunes);
}

/* The server reads these before it adds defaults, so a null does not give way to one. */
static void add_resource_field(decoder *d, ct_node *resource, label as, const ct_node *field,
                               const ct_structural *schema) {
    schema = resource->parent ? schema : NULL;
    if (is_dropped(d, field, schema))
        return;
    if (ct_str_is(as.key, "metadata"))
        add_metadata(d, resource, as, field, schema);
    else
        ct_metadata_coerce_type(d->judge, add_copy(d, resource, as, field, schema, KEEPS_ALL));
}

/* Gives `copy` the defaults of the properties that `map` lacks. Go's struct omits what is empty, so
 * an empty default in metadata is none. */
static void add_defaults(decoder *d, ct_node *copy, const ct_node *map, const ct_structural *schema,
                         pruning prunes) {
    bool in_metadata = schema == d->metadata;
    for (size_t i = 0; i < schema->property_count && d->bytes <= MOST_BYTES; i++) {
        const ct_property *property = &schema->properties[i];
        const ct_node *value = property->schema->default_value;
        if (!value || ct_node_get(map, property->name) || (in_metadata && ct_node_is_empty(value)))
            continue;
        bool is_metadata = schema->is_resource && ct_str_is(property->name, "metadata");
        add_default(d, copy, label_of(schema, property), property->schema,
                    is_metadata ? AS_METADATA : prunes);
    }
}

/* The path that a field would have if it were indented by one more level; or NULL. */
static const char *field_below(ct_arena *arena, const ct_structural *schema, ct_str name) {
    const char *parent = NULL;
    for (size_t i = 0; schema && i < schema->property_count; i++)
        if (!ct_str_is(schema->properties[i].name, "status") &&
            ct_structural_find(schema->properties[i].schema, name))
            parent = parent ? parent : schema->properties[i].name.ptr;
    if (schema && schema->is_resource &&
        ct_str_among(name, CT_WORDS("labels", "annotations", "namespace")))
        parent = "metadata";
    return parent ? ct_arena_printf(arena, "%s.%.*s", parent, CT_FMT(name)) : NULL;
}

static void report_unknown(decoder *d, ct_node *map, const ct_node *entry,
                           const ct_structural *schema) {
    ct_judge *judge = d->judge;
    if (!ct_judge_listens(judge))
        return;
    ct_suggestion suggestion = {.typed = ct_arena_copy(judge->arena, ct_node_key(entry))};
    for (size_t i = 0; schema && i < schema->property_count; i++)
        ct_suggestion_offer(&suggestion, schema->properties[i].name.ptr);
    ct_node *copy = ct_build_alone(judge->arena, entry, 0);
    copy->parent = map;
    const char *below = field_below(judge->arena, schema, ct_node_key(entry));
    bool is_slip = suggestion.best && suggestion.distance <= 1;
    ct_refuse_field(judge, copy, below && !is_slip ? below : suggestion.best);
}

static void fill_map(decoder *d, ct_node *copy, const ct_node *map, const ct_structural *schema,
                     pruning prunes) {
    pruning within = prunes == KEEPS_ALL ? KEEPS_ALL : PRUNES;
    for (size_t i = 0; i < map->len && d->bytes <= MOST_BYTES; i++) {
        const ct_node *kid = map->kids[i];
        ct_str name = ct_node_key(kid);
        const ct_property *property = ct_structural_find(schema, name);
        const ct_structural *field = schema && schema->has_additional ? schema->element : NULL;
        field = property ? property->schema : field;
        label as = schema && property ? label_of(schema, property) : (label){.key = name};
        if (schema && schema->is_resource && ct_is_resource_field(name)) {
            add_resource_field(d, copy, as, kid, field);
        } else if (field || (schema && schema->has_additional)) {
            /* `additionalProperties: true` keeps a field, but no field within that. */
            add_child(d, copy, as, kid, field, within);
        } else if (prunes != PRUNES) {
            add_child(d, copy, as, kid, NULL, KEEPS_ALL);
        } else {
            report_unknown(d, copy, kid, schema);
        }
    }
    if (d->how.adds_defaults && schema && schema->has_defaults)
        add_defaults(d, copy, map, schema, within);
    ct_node_index(copy, d->judge->arena);
}

/* A wrong value is forgiven if it is unchanged, or in a status that the server drops. */
static bool may_be_forgiven(const decoder *d, const ct_node *node) {
    while (node->parent && node->parent->parent)
        node = node->parent;
    return d->judge->may_forgive || ct_str_is(ct_node_key(node), "status");
}

static void fill(decoder *d, ct_node *copy, const ct_node *node, const ct_structural *schema,
                 pruning prunes) {
    if (prunes == PRUNES && schema && schema->preserves_unknown)
        prunes = KEEPS;
    /* What lies in a value of the wrong type is not worth a word each. */
    if (schema && schema->type != node->type &&
        (schema->type != CT_NULL || schema->is_int_or_string) && node->type == CT_MAP &&
        ct_judge_listens(d->judge) && !may_be_forgiven(d, copy))
        prunes = KEEPS_ALL;
    if (node->type == CT_MAP)
        fill_map(d, copy, node, schema, prunes);
    const ct_structural *items = schema && !schema->has_additional ? schema->element : NULL;
    for (size_t i = 0; node->type == CT_SEQ && i < node->len && d->bytes <= MOST_BYTES; i++)
        add_child(d, copy, (label){0}, node->kids[i], items, prunes);
}

ct_node *ct_decode_value(ct_judge *judge, const ct_structural *schema, const ct_node *value,
                         ct_decoding how) {
    decoder d = {.judge = judge, .how = how};
    ct_node *copy = add_copy(&d, NULL, (label){0}, value, schema, PRUNES);
    if (d.bytes <= MOST_BYTES)
        return copy;
    ct_refuse(judge, copy, "size", "is larger than the 1.5 MiB that etcd stores");
    return NULL;
}
