#include "cost/breakdown.h"

#include "manifest/emit.h"

typedef struct survey {
    ct_arena *keep, *scratch;
    bool served;
    bool shared; /* the server holds this version's nodes only once for all versions */
    CT_VEC(ct_breakdown_node) found; /* a stack: the fields whose parent is not yet complete */
} survey;

/* Gives `part` the fields that were found since the stack was `start` high. */
static void adopt_fields(survey *s, ct_breakdown_node *part, size_t start) {
    part->part_count = s->found.len - start;
    if (!part->part_count)
        return;
    size_t size = part->part_count * sizeof(ct_breakdown_node);
    part->parts = memcpy(ct_arena_take(s->keep, size), s->found.at + start, size);
    s->found.len = start;
}

/* Adds the subtree's descriptions, CEL and hidden part to `sum`. It is `hidden` as a whole if a
 * node above it hides its children. Arrays and maps are no fields, so what is below them goes to
 * the field above; a junctor only repeats the names of real fields. */
static void visit(survey *s, const ct_schema *schema, bool hidden, ct_schema_totals *sum) {
    size_t start = s->found.len;
    ct_schema_totals totals = {.description_bytes =
                                   (int64_t)ct_node_string(schema->docs[CT_DESCRIPTION]).len};
    ct_totals_add_rules(&totals, schema->validations);
    bool hides = hidden || ct_schema_hides_children(schema);
    for (const ct_schema *child = schema->first_child; child; child = child->next_sibling)
        visit(s, child, hides, &totals);
    if (hidden) {
        totals.hidden_nodes = schema->nodes;
        totals.hidden_description_bytes = totals.description_bytes;
        totals.hidden_other_bytes = ct_json_entry_bytes(schema->node) - schema->doc_bytes;
    }
    ct_totals_add(sum, totals);
    if (schema->link != CT_LINK_PROPERTY || schema->in_junctor)
        return;

    ct_breakdown_node field = {
        .name = ct_arena_copy(s->keep, schema->name),
        .bytes = ct_json_entry_bytes(schema->node),
        .doc_bytes = schema->doc_bytes,
        .nodes = schema->nodes,
    };
    totals.nodes = field.nodes;
    totals.shared_nodes = s->shared ? field.nodes : 0;
    totals.other_bytes = field.bytes - field.doc_bytes;
    field.heap_bytes = ct_memory_heap_of_schemas(&totals, s->served);
    adopt_fields(s, &field, start);
    CT_PUSH(s->scratch, s->found, field);
}

/* In v1beta1 the schema may stand outside the version's entry, and there may be no entry. */
static int64_t version_bytes(const ct_version *version) {
    int64_t bytes = ct_node_type(version->node) == CT_MAP ? ct_json_bytes(version->node) : 0;
    if (!version->schema)
        return bytes;
    for (const ct_node *above = version->schema->node; above; above = above->parent)
        if (above == version->node)
            return bytes;
    return bytes + ct_json_bytes(version->schema->node);
}

static ct_breakdown_node version_part(survey *s, const ct_version *version, bool fields) {
    ct_schema_totals totals = ct_cost_totals(version);
    ct_breakdown_node part = {
        .name = ct_arena_copy(s->keep, version->name),
        .bytes = version_bytes(version),
        .doc_bytes = version->schema ? version->schema->doc_bytes : 0,
        .heap_bytes = ct_memory_heap_of_schemas(&totals, version->served),
        .nodes = version->schema ? version->schema->nodes : 0,
        .cel_cost = ct_cost_cel(version),
        .served = version->served,
        .storage = version->storage,
    };
    if (fields && version->schema) {
        s->served = version->served;
        s->shared = totals.shared_nodes > 0;
        visit(s, version->schema, false, &(ct_schema_totals){0});
        adopt_fields(s, &part, 0);
    }
    return part;
}

ct_breakdown ct_breakdown_of(ct_arena *keep, ct_arena *scratch, const ct_crd *crd, bool fields) {
    survey s = {.keep = keep, .scratch = scratch};
    ct_breakdown breakdown = {0};
    CT_EACH_VERSION(version, crd) {
        breakdown.version_count++;
    }
    ct_breakdown_node *next = breakdown.versions =
        CT_NEW_ARRAY(keep, ct_breakdown_node, breakdown.version_count);
    CT_EACH_VERSION(version, crd) {
        *next++ = version_part(&s, version, fields);
    }
    return breakdown;
}
