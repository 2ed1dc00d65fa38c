#include "loosen/loosen.h"

#include "loosen/loosen_needs.h"
#include "manifest/emit.h"

typedef struct walk {
    const needs *of;
    ct_arena *arena;
    const ct_schema *top;
    ct_loosening result;
} walk;

static bool holds(const walk *w, need n) {
    return n > w->top->nodes;
}

static const needs *needs_of(const walk *w, const ct_schema *schema) {
    return &w->of[ct_schema_index(schema)];
}

static void cut(walk *w, const ct_node *entry) {
    if (w->arena)
        CT_PUSH(w->arena, w->result.removed, entry);
}

static void remove_entry(walk *w, const ct_node *entry) {
    cut(w, entry);
    if (!(entry->flags & CT_NODE_DOC))
        w->result.away.other_bytes += ct_json_entry_bytes(entry) + 1;
}

/* Counts the rules of so many nodes from this one on. */
static void lose_rules(walk *w, const ct_schema *schema, uint32_t nodes) {
    const ct_schema_totals *from = needs_of(w, schema)->rules_before;
    const ct_schema_totals *to = needs_of(w, schema)[nodes].rules_before;
    if (from == to)
        return;
    w->result.away.cel_rules += to->cel_rules - from->cel_rules;
    w->result.away.cel_nodes += to->cel_nodes - from->cel_nodes;
    w->result.away.cel_bytes += to->cel_bytes - from->cel_bytes;
}

static bool stays(const walk *w, const ct_schema *child) {
    return !child->in_junctor &&
           (child->link == CT_LINK_ITEMS || holds(w, needs_of(w, child)->presence) ||
            holds(w, needs_of(w, child->parent)->closed));
}

static bool is_key(const walk *w, const ct_schema *object, ct_str name) {
    const ct_schema *child = ct_schema_child_named(object, name);
    return child && needs_of(w, child)->is_key;
}

/* The server wants each key of a map list to be required or to have a default. */
static void loosen_required(walk *w, const ct_schema *object, const ct_node *required) {
    size_t keys = 0;
    const ct_node *name = NULL;
    CT_EACH(name, object->link == CT_LINK_ITEMS ? required : NULL) {
        keys += is_key(w, object, ct_node_string(name));
    }
    if (!keys)
        remove_entry(w, required);
    CT_EACH(name, keys ? required : NULL) {
        if (is_key(w, object, ct_node_string(name)))
            continue;
        cut(w, name);
        w->result.away.other_bytes += ct_json_bytes(name) + 1;
    }
}

/* For the keywords that hold no schema. */
static bool keyword_stays(const walk *w, const ct_schema *schema, const ct_node *entry,
                          ct_keyword keyword) {
    static const char *const typed_formats[] = {"byte", "date", "date-time", "duration", NULL};
    const needs *own = needs_of(w, schema);
    switch (keyword) {
    case CT_KW_TYPE:
    case CT_KW_NULLABLE:
    case CT_KW_INT_OR_STRING:
    case CT_KW_PRESERVE:
        return true;
    case CT_KW_FORMAT:
        return holds(w, own->type) && ct_str_among(ct_node_string(entry), typed_formats);
    case CT_KW_ENUM:
        return holds(w, own->type) && ct_schema_has_type(schema->node, "string") &&
               !CT_KEYWORD_IN(schema, MAX_LENGTH);
    case CT_KW_MAX_LENGTH:
    case CT_KW_MAX_ITEMS:
        return holds(w, own->type);
    case CT_KW_MAX_PROPERTIES:
        return holds(w, own->type) && CT_KEYWORD_IN(schema, ADDITIONAL);
    case CT_KW_ADDITIONAL:
        return holds(w, own->closed);
    case CT_KW_REQUIRED:
        return holds(w, own->required);
    default:
        return ct_is_marker(entry, keyword) || (schema == w->top && entry->flags & CT_NODE_DOC);
    }
}

static void open_up(walk *w, const ct_schema *schema) {
    const ct_node *type = CT_KEYWORD_IN(schema, TYPE);
    if (!ct_str_is(ct_node_string(type), "object") || CT_KEYWORD_IN(schema, PRESERVE))
        return;
    if (w->arena)
        CT_PUSH(w->arena, w->result.opened, type);
    w->result.away.other_bytes -=
        (int64_t)(strlen(ct_keyword_names[CT_KW_PRESERVE]) + strlen("\"\":true,"));
}

static void loosen_node(walk *w, const ct_schema *schema) {
    if (holds(w, needs_of(w, schema)->whole) || ct_schema_is_top_field(schema, "metadata"))
        return;
    bool keeps[CT_LINK_LEGACY + 1] = {0}; /* a child that hangs so */
    for (const ct_schema *child = schema->first_child; child; child = child->next_sibling)
        keeps[child->link] |= stays(w, child);
    for (const ct_schema *child = schema->first_child; child; child = child->next_sibling) {
        if (stays(w, child)) {
            loosen_node(w, child);
            continue;
        }
        if (keeps[child->link]) /* otherwise it goes with the keyword that holds it */
            remove_entry(w, child->node);
        w->result.away.nodes += child->nodes;
        w->result.away.other_bytes -= child->doc_bytes;
        lose_rules(w, child, child->nodes);
    }
    lose_rules(w, schema, 1);
    for (size_t i = 0; i < schema->node->len; i++) {
        const ct_node *entry = schema->node->kids[i];
        ct_keyword keyword = ct_keyword_find(entry);
        if ((keyword == CT_KW_PROPERTIES && keeps[CT_LINK_PROPERTY]) || keyword == CT_KW_ITEMS ||
            (keyword == CT_KW_ADDITIONAL && keeps[CT_LINK_ADDITIONAL]) ||
            keyword_stays(w, schema, entry, keyword))
            continue;
        if (keyword == CT_KW_REQUIRED)
            loosen_required(w, schema, entry);
        else
            remove_entry(w, entry);
    }
    if (!keeps[CT_LINK_ADDITIONAL] && !holds(w, needs_of(w, schema)->closed))
        open_up(w, schema);
}

ct_loosening ct_loosen(const ct_loosener *loosener, ct_arena *arena, const ct_schema *schema) {
    const ct_loosening **known =
        loosener->known ? &loosener->known[ct_schema_index(schema)][arena != NULL] : NULL;
    if (known && *known)
        return **known;
    walk w = {.of = loosener->of, .arena = known && arena ? loosener->arena : arena, .top = schema};
    loosen_node(&w, schema);
    if (known)
        *known = CT_COPY(loosener->arena, w.result);
    return w.result;
}
