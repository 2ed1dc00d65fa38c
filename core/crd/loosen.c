/* A rule or a junctor needs a node only for as long as it stays itself, which it does if it stands
 * above what is loosened. So a need is kept as the size of the subtree that it stands on: it holds
 * against the loosening of any smaller one. */
#include "crd/loosen.h"

#include "cel/dependents.h"
#include "cel/field_path.h"
#include "crd/keyword.h"
#include "manifest/emit.h"

typedef uint32_t need;

static const need always = UINT32_MAX;

typedef struct needs {
    need presence;                 /* of the node, for its own sake or that of one below */
    need type;                     /* also of what makes its type and size for CEL */
    need required;                 /* of its `required`, which bears on costs */
    need whole;                    /* of everything in it */
    bool is_key;                   /* of a map list */
    ct_loosened_away rules_before; /* the rules of all earlier nodes */
} needs;

struct ct_loosener {
    needs *of; /* by index, and one past the last */
};

static need larger(need a, need b) {
    return a > b ? a : b;
}

static need need_of(const ct_schema *owner) {
    return owner ? owner->nodes : 0;
}

static need need_of_rule(const ct_cel_expression *rule) {
    return rule ? rule->schema->nodes : 0;
}

/* The server reads null as absent. What Helm has yet to fill in counts as a marker. */
static bool is_marker(const ct_node *entry, ct_keyword keyword) {
    if (entry->type == CT_NULL)
        return false;
    switch (keyword) {
    case CT_KW_DEFAULT:
    case CT_KW_LIST_KEYS:
        return true;
    case CT_KW_EMBEDDED:
        return entry->type != CT_BOOL || ct_node_is_true(entry);
    case CT_KW_LIST_TYPE:
        return !ct_str_is(ct_node_string(entry), "atomic");
    case CT_KW_MAP_TYPE:
        return !ct_str_is(ct_node_string(entry), "granular");
    default:
        return false;
    }
}

static bool has_marker(const ct_node *node) {
    for (size_t i = 0; i < node->len; i++) {
        const ct_node *entry = node->kids[i];
        bool may_be =
            entry->key_len && (entry->key[0] == 'x' || ct_str_is(ct_node_key(entry), "default"));
        if (may_be && is_marker(entry, ct_keyword_find(entry)))
            return true;
    }
    return false;
}

static void count_rules(ct_loosened_away *sum, const ct_node *rules) {
    sum->cel_nodes += ct_node_count(rules) > 0;
    const ct_node *rule = NULL;
    CT_EACH(rule, rules) {
        sum->cel_rules++;
        sum->cel_bytes += ct_rule_text_bytes(rule);
    }
}

/* What a node takes over from those around it. */
typedef struct surroundings {
    const ct_node *list_keys; /* of the map list whose item it is, or is a field of */
    need compared;            /* of a rule that compares a value around it */
    bool is_atomic;           /* one manager owns all of a value around it */
} surroundings;

static surroundings surroundings_of(const ct_schema *child, surroundings of_parent) {
    const ct_node *parent = child->parent->node;
    if (child->link == CT_LINK_ITEMS) {
        of_parent.list_keys = CT_GET(parent, "x-kubernetes-list-map-keys");
        of_parent.is_atomic |= !of_parent.list_keys;
    } else if (child->parent->link != CT_LINK_ITEMS) {
        of_parent.list_keys = NULL;
    }
    return of_parent;
}

/* Server-side apply makes whoever sets a field of an undeclared object the owner of that object,
 * and deletes it whole, with other managers' fields, when they withdraw theirs. So it stays
 * declared, as does a node without a type, which may hold an object. */
static bool is_shared_object(const ct_schema *schema, surroundings around) {
    if (around.is_atomic || schema->link == CT_LINK_ITEMS)
        return false;
    ct_str type = ct_node_string(CT_GET(schema->node, "type"));
    return type.len ? ct_str_is(type, "object")
                    : !ct_node_is_true(CT_GET(schema->node, "x-kubernetes-int-or-string"));
}

/* Gives the need of its presence. */
static need find_needs(ct_loosener *l, const ct_schema *schema, surroundings around) {
    needs *own = &l->of[ct_schema_index(schema)];
    own[1].rules_before = own->rules_before;
    count_rules(&own[1].rules_before, schema->validations);
    const ct_cel_rules *rules = ct_version_rules(schema->version);
    const ct_cel_decl *decl = rules ? ct_cel_declared(rules, schema) : NULL;
    if (decl) {
        own->type = need_of(decl->reached_from);
        own->required = need_of(decl->measured_from);
        own->whole = need_of_rule(decl->exposed_by);
        around.compared = larger(around.compared, need_of_rule(decl->compared_by));
    }
    if (around.compared && ct_cel_bears_on_equality(schema->node))
        own->type = larger(own->type, around.compared);
    own->is_key = schema->link == CT_LINK_PROPERTY && around.list_keys &&
                  ct_node_has_item(around.list_keys, schema->name);
    bool is_marked = has_marker(schema->node);
    bool is_needed = is_marked || own->is_key || is_shared_object(schema, around);
    own->presence = larger(own->presence, is_needed ? always : own->type);
    around.is_atomic |=
        is_marked &&
        ct_str_is(ct_node_string(CT_GET(schema->node, "x-kubernetes-map-type")), "atomic");
    for (const ct_schema *child = schema->first_child; child; child = child->next_sibling) {
        need inner = find_needs(l, child, surroundings_of(child, around));
        own->presence = larger(own->presence, child->in_junctor ? 0 : inner);
    }
    return own->presence;
}

static const ct_schema *child_like(const ct_schema *parent, const ct_schema *like) {
    const ct_schema *child = parent->first_child;
    while (child && (child->link != like->link || !ct_str_equal(child->name, like->name)))
        child = child->next_sibling;
    return child;
}

/* What a junctor of the root names must be declared outside of it too. */
static void keep_named(ct_loosener *l, const ct_schema *in_junctor, const ct_schema *declared) {
    l->of[ct_schema_index(declared)].presence = declared->version->schema->nodes;
    for (const ct_schema *child = in_junctor->first_child; child; child = child->next_sibling) {
        const ct_schema *twin =
            child->link == CT_LINK_JUNCTOR ? declared : child_like(declared, child);
        if (twin)
            keep_named(l, child, twin);
    }
}

static void keep_selectable(ct_loosener *l, ct_arena *arena, const ct_schema *schema, ct_str path) {
    while (schema && path.len) {
        const ct_node *node = ct_field_path_step(arena, schema->node, &path, false);
        for (schema = schema->first_child; schema && schema->node != node;)
            schema = schema->next_sibling;
    }
    if (schema)
        l->of[ct_schema_index(schema)].presence = always;
}

const ct_loosener *ct_loosener_new(ct_arena *arena, const ct_version *version) {
    const ct_schema *root = version->schema;
    ct_loosener *l = CT_NEW(arena, ct_loosener);
    l->of = CT_NEW_ARRAY(arena, needs, root->nodes + 1);
    for (const ct_schema *child = root->first_child; child; child = child->next_sibling)
        if (child->link == CT_LINK_JUNCTOR)
            keep_named(l, child, root);
    /* Those of every version, so that equal schemas stay equal. */
    CT_EACH_VERSION(each, version->crd) {
        const ct_node *field = NULL;
        CT_EACH(field, CT_GET(each->node, "selectableFields")) {
            keep_selectable(l, arena, root, ct_node_string(CT_GET(field, "jsonPath")));
        }
    }
    find_needs(l, root, (surroundings){0});
    return l;
}

const char *ct_loosen_obstacle(ct_arena *arena, const ct_schema *schema) {
    const ct_crd *crd = schema->version->crd;
    if (crd->legacy || crd->shared_schema)
        return "v1beta1 may prune nothing and merge otherwise; convert the CRD to v1 first";
    if (crd->fragment)
        return "this is a patch, and what it leaves out would stay in the CRD";
    if (schema->in_junctor || schema->link == CT_LINK_LEGACY)
        return "it is part of a value validation";
    if (ct_schema_is_top_field(schema, "metadata"))
        return "the API server allows no open schema for the root's `metadata`";
    const ct_cel_rules *rules = ct_version_rules(schema->version);
    const ct_cel_expression *rule = rules ? ct_cel_exposing_rule(rules, schema) : NULL;
    if (!rule)
        return NULL;
    return ct_arena_printf(arena, "a CEL rule above it %s, and may read all of it: %s",
                           rule->outcome.verdict == CT_CEL_COMPILES ? "takes it as dyn"
                                                                    : "cannot be compiled",
                           ct_cel_excerpt(arena, ct_node_text(rule->node)));
}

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
        w->result.away.bytes += ct_json_entry_bytes(entry) + 1;
}

/* Counts the rules of so many nodes from this one on. */
static void lose_rules(walk *w, const ct_schema *schema, uint32_t nodes) {
    const ct_loosened_away *from = &needs_of(w, schema)->rules_before;
    const ct_loosened_away *to = &needs_of(w, schema)[nodes].rules_before;
    w->result.away.cel_rules += to->cel_rules - from->cel_rules;
    w->result.away.cel_nodes += to->cel_nodes - from->cel_nodes;
    w->result.away.cel_bytes += to->cel_bytes - from->cel_bytes;
}

static bool stays(const walk *w, const ct_schema *child) {
    return !child->in_junctor &&
           (child->link == CT_LINK_ITEMS || holds(w, needs_of(w, child)->presence));
}

static bool is_key(const walk *w, const ct_schema *object, ct_str name) {
    for (const ct_schema *child = object->first_child; child; child = child->next_sibling)
        if (needs_of(w, child)->is_key && ct_str_equal(child->name, name))
            return true;
    return false;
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
        w->result.away.bytes += ct_json_bytes(name) + 1;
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
        return holds(w, own->type) && !CT_GET(schema->node, "maxLength");
    case CT_KW_MAX_LENGTH:
    case CT_KW_MAX_ITEMS:
    case CT_KW_MAX_PROPERTIES:
        return holds(w, own->type);
    case CT_KW_REQUIRED:
        return holds(w, own->required);
    default:
        return is_marker(entry, keyword) || (schema == w->top && entry->flags & CT_NODE_DOC);
    }
}

static void open_up(walk *w, const ct_schema *schema) {
    const ct_node *type = CT_GET(schema->node, "type");
    if (!ct_str_is(ct_node_string(type), "object") ||
        CT_GET(schema->node, "x-kubernetes-preserve-unknown-fields"))
        return;
    if (w->arena)
        CT_PUSH(w->arena, w->result.opened, type);
    w->result.away.bytes -= (int64_t)strlen("\"x-kubernetes-preserve-unknown-fields\":true,");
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
        w->result.away.bytes -= child->doc_bytes;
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
    if (!keeps[CT_LINK_ADDITIONAL])
        open_up(w, schema);
}

ct_loosening ct_loosen(const ct_loosener *loosener, ct_arena *arena, const ct_schema *schema) {
    walk w = {.of = loosener->of, .arena = arena, .top = schema};
    loosen_node(&w, schema);
    return w.result;
}
