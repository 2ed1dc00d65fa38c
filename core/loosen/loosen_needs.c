#include "loosen/loosen_needs.h"

#include "cel/dependents.h"
#include "loosen/collapse.h"

static const need always = UINT32_MAX;

static check outermost(check a, check b) {
    return b.need > a.need ? b : a;
}

static need need_of(const ct_schema *owner) {
    return owner ? owner->nodes : 0;
}

static need need_of_rule(const ct_cel_expression *rule) {
    return rule ? rule->schema->nodes : 0;
}

bool ct_is_marker(const ct_node *entry, ct_keyword keyword) {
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

static bool has_marker(const ct_schema *schema) {
    static const ct_keyword keywords[] = {CT_KW_DEFAULT, CT_KW_LIST_KEYS, CT_KW_EMBEDDED,
                                          CT_KW_LIST_TYPE, CT_KW_MAP_TYPE};
    for (size_t i = 0; i < CT_LENGTH(keywords); i++) {
        const ct_node *entry = ct_keyword_in(schema, keywords[i]);
        if (entry && ct_is_marker(entry, keywords[i]))
            return true;
    }
    return false;
}

/* What a node takes over from those around it. */
typedef struct surroundings {
    const ct_node *list_keys; /* of the map list whose item it is, or is a field of */
    need compared;            /* of a rule that compares a value around it */
    check sees_all;           /* the outermost that looks at a value around it as a whole */
    bool is_atomic;           /* one manager owns all of a value around it */
} surroundings;

static surroundings surroundings_of(const ct_schema *child, surroundings of_parent) {
    if (child->link == CT_LINK_ITEMS) {
        of_parent.list_keys = CT_KEYWORD_IN(child->parent, LIST_KEYS);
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
    ct_str type = ct_node_string(schema->type);
    return type.len ? ct_str_is(type, "object") : !CT_IS_SET(schema->node, INT_OR_STRING);
}

static needs *needs_for(const ct_loosener *l, const ct_schema *schema) {
    return &l->of[ct_schema_index(schema)];
}

/* The schema of the value under that key, or NULL. */
static const ct_schema *child_for(const ct_schema *object, ct_str key) {
    const ct_schema *found = ct_schema_child_named(object, key);
    const ct_schema *child =
        !found && CT_KEYWORD_IN(object, ADDITIONAL) ? object->first_child : NULL;
    for (; child && !found; child = child->next_sibling)
        found = child->link == CT_LINK_ADDITIONAL ? child : NULL;
    return found;
}

/* For a check that looks at one key: its schema must stay. If it has none, the key must still be
 * pruned. Gives that schema, or NULL. */
static const ct_schema *keep_key(ct_loosener *l, const ct_schema *object, ct_str key, need n) {
    const ct_schema *child = child_for(object, key);
    need *kept = child ? &needs_for(l, child)->presence : &needs_for(l, object)->closed;
    *kept = CT_MAX(*kept, n);
    return child;
}

static void close_throughout(ct_loosener *l, const ct_schema *top, check by) {
    needs *own = needs_for(l, top);
    for (uint32_t i = 0; i < top->nodes; i++)
        own[i].seen_by = outermost(own[i].seen_by, by);
}

/* `branch` is a schema within a junctor, and applies to the values of `declared`. */
static void keep_for_junctor(ct_loosener *l, const ct_schema *branch, const ct_schema *declared,
                             check junctor) {
    needs *own = needs_for(l, declared);
    if (ct_node_count(CT_KEYWORD_IN(branch, ENUM)))
        close_throughout(l, declared, junctor);
    if (ct_node_count(CT_KEYWORD_IN(branch, REQUIRED)) || CT_KEYWORD_IN(branch, MIN_PROPERTIES) ||
        CT_KEYWORD_IN(branch, MAX_PROPERTIES))
        own->seen_by = outermost(own->seen_by, junctor);
    for (const ct_schema *inner = branch->first_child; inner; inner = inner->next_sibling) {
        const ct_schema *twin = NULL;
        if (inner->link == CT_LINK_PROPERTY)
            twin = keep_key(l, declared, inner->name, junctor.need);
        else if (inner->link == CT_LINK_ITEMS)
            twin = ct_schema_items(declared);
        else if (inner->link == CT_LINK_JUNCTOR)
            twin = declared;
        if (twin)
            keep_for_junctor(l, inner, twin, junctor);
    }
}

static void keep_for_junctors(ct_loosener *l, const ct_schema *owner) {
    for (const ct_schema *child = owner->first_child; child; child = child->next_sibling)
        if (child->link == CT_LINK_JUNCTOR)
            keep_for_junctor(l, child, owner,
                             (check){owner->nodes, owner,
                                     ct_arena_printf(l->arena, "the `%.*s`", CT_FMT(child->name))});
}

/* For the rules that reach the node. They may make its `required` and `maxProperties` stay, on
 * which their cost depends. */
static void keep_for_rules(ct_loosener *l, const ct_schema *schema, const ct_cel_decl *decl,
                           surroundings *around) {
    needs *own = needs_for(l, schema);
    own->type = need_of(decl->reached_from);
    own->required = need_of(decl->measured_from);
    own->whole = need_of_rule(decl->exposed_by);
    const ct_cel_expression *rule = decl->compared_by;
    around->compared = CT_MAX(around->compared, need_of_rule(rule));
    if (rule)
        around->sees_all =
            outermost(around->sees_all, (check){need_of_rule(rule), rule->schema, "a CEL rule"});
    const ct_node *name = NULL;
    CT_EACH(name, own->required ? CT_KEYWORD_IN(schema, REQUIRED) : NULL) {
        keep_key(l, schema, ct_node_string(name), own->required);
    }
    if (CT_KEYWORD_IN(schema, MAX_PROPERTIES) && CT_KEYWORD_IN(schema, ADDITIONAL))
        own->closed = CT_MAX(own->closed, own->type);
}

/* The check by which the node looks at each of its values as a whole. Its need is 0 if it has none.
 */
static check own_check(const ct_schema *schema, bool is_marked) {
    if (is_marked && ct_schema_has_list_type(schema->node, "set"))
        return (check){always, schema, "the check for duplicates"};
    if (schema->first_child && ct_node_count(CT_KEYWORD_IN(schema, ENUM)))
        return (check){schema->nodes, schema, "the `enum`"};
    return (check){0};
}

/* Gives the need of its presence. */
static need find_needs(ct_loosener *l, const ct_schema *schema, surroundings around) {
    needs *own = needs_for(l, schema);
    own[1].rules_before = own->rules_before;
    if (schema->validations) {
        ct_schema_totals *sum = CT_COPY(l->arena, *own->rules_before);
        ct_totals_add_rules(sum, schema->validations);
        own[1].rules_before = sum;
    }
    const ct_cel_rules *rules = ct_version_rules(schema->version);
    const ct_cel_decl *decl = rules ? ct_cel_declared(rules, schema->node) : NULL;
    if (decl)
        keep_for_rules(l, schema, decl, &around);
    if (around.compared && CT_KEYWORD_IN(schema, FORMAT))
        own->type = CT_MAX(own->type, around.compared);
    if (!schema->in_junctor)
        keep_for_junctors(l, schema);
    bool is_marked = has_marker(schema);
    around.sees_all = outermost(around.sees_all, own_check(schema, is_marked));
    own->seen_by = outermost(own->seen_by, around.sees_all);
    own->closed = CT_MAX(own->closed, own->seen_by.need);
    own->is_key = schema->link == CT_LINK_PROPERTY && around.list_keys &&
                  ct_node_has_item(around.list_keys, schema->name);
    bool is_needed = is_marked || own->is_key || is_shared_object(schema, around);
    own->presence = CT_MAX(own->presence, is_needed ? always : CT_MAX(own->type, own->closed));
    around.is_atomic |= is_marked && ct_schema_is_atomic_map(schema->node);
    for (const ct_schema *child = schema->first_child; child; child = child->next_sibling) {
        need inner = find_needs(l, child, surroundings_of(child, around));
        own->presence = CT_MAX(own->presence, child->in_junctor ? 0 : inner);
    }
    return own->presence;
}

static void keep_selectable(ct_loosener *l, const ct_schema *schema, ct_str path) {
    while (schema && path.len) {
        const ct_node *node = ct_field_path_step(l->arena, schema->node, &path, false);
        for (schema = schema->first_child; schema && schema->node != node;)
            schema = schema->next_sibling;
    }
    if (schema)
        needs_for(l, schema)->presence = always;
}

/* The server refuses an object that has a null, or a value of another type, at such a path. The
 * path of another version may well be missing from this schema. */
static void keep_scale_path(ct_loosener *l, const ct_schema *schema, ct_str path, bool is_own) {
    ct_str_cut(&path, '.');
    while (schema && path.len) {
        ct_str key = ct_str_cut(&path, '.');
        schema = is_own || child_for(schema, key) ? keep_key(l, schema, key, always) : NULL;
    }
}

static bool preserves(const ct_schema *schema) {
    return CT_IS_SET(schema->node, PRESERVE) ||
           (schema->link == CT_LINK_ITEMS && preserves(schema->parent));
}

static bool is_never_pruned(const ct_schema *object, ct_str key) {
    return ct_schema_is_resource(object) && ct_is_resource_field(key);
}

/* Without a schema, a value may be anything. */
static bool admits(const ct_schema *schema, const char *type) {
    return !schema || ct_schema_has_type(schema->node, type) ||
           (!CT_KEYWORD_IN(schema, TYPE) && !CT_IS_SET(schema->node, INT_OR_STRING));
}

static void keep_pruning(ct_loosener *l, const ct_schema *own, const ct_schema *other);

/* Gives whether `own` itself prunes a field from an object that is valid under `other`. */
static bool keep_pruning_of_fields(ct_loosener *l, const ct_schema *own, const ct_schema *other) {
    /* `additionalProperties: true` empties each object among the values. */
    bool empties = CT_IS_SET(own->node, ADDITIONAL);
    bool prunes = empties || !preserves(own);
    bool takes_any = !other || preserves(other) || CT_IS_SET(other->node, ADDITIONAL) ||
                     (ct_schema_is_resource(other) && !ct_schema_is_resource(own));
    const ct_schema *values = NULL;
    for (const ct_schema *child = own->first_child; child; child = child->next_sibling) {
        if (child->link == CT_LINK_ADDITIONAL)
            values = child;
        if (child->link != CT_LINK_PROPERTY || is_never_pruned(own, child->name))
            continue;
        const ct_schema *twin = other ? child_for(other, child->name) : NULL;
        if (twin || takes_any)
            keep_pruning(l, child, twin);
    }
    bool has_more = takes_any && !(empties && other && CT_IS_SET(other->node, ADDITIONAL));
    if (values && takes_any)
        keep_pruning(l, values, NULL);
    const ct_node *fields = CT_KEYWORD_IN(own, PROPERTIES);
    for (const ct_schema *more = other ? other->first_child : NULL; more;
         more = more->next_sibling) {
        if (more->link == CT_LINK_PROPERTY
                ? ct_node_get(fields, more->name) || is_never_pruned(own, more->name)
                : more->link != CT_LINK_ADDITIONAL)
            continue;
        has_more = true;
        if (values)
            keep_pruning(l, values, more);
    }
    return has_more && prunes && !values;
}

/* Without a webhook, the server prunes an object of one version by the schema of any other in which
 * it stores or serves it. `other` is the schema of the same value in the first, or NULL. */
static void keep_pruning(ct_loosener *l, const ct_schema *own, const ct_schema *other) {
    needs *kept = needs_for(l, own);
    if (own->link != CT_LINK_ITEMS && !CT_IS_SET(own->node, NULLABLE) &&
        (!other || CT_IS_SET(other->node, NULLABLE)))
        kept->presence = always;
    if (admits(other, "object") && keep_pruning_of_fields(l, own, other))
        kept->closed = always;
    const ct_schema *items = admits(other, "array") ? ct_schema_items(own) : NULL;
    if (items)
        keep_pruning(l, items, other ? ct_schema_items(other) : NULL);
    else if (admits(other, "array") && !preserves(own)) /* it empties each object in the list */
        kept->closed = always;
}

static ct_loosener *find_all_needs(ct_arena *arena, const ct_version *version) {
    const ct_schema *root = version->schema;
    ct_loosener *l =
        CT_COPY(arena, (ct_loosener){arena, .of = CT_NEW_ARRAY(arena, needs, root->nodes + 1)});
    l->of[0].rules_before = CT_NEW(arena, ct_schema_totals);
    bool prunes_for_others = (version->served || version->storage) &&
                             !version->crd->equal_schemas && !ct_version_has_webhook(version);
    CT_EACH_VERSION(each, version->crd) {
        /* Objects may still be stored in one that is unserved. */
        if (prunes_for_others && each != version && each->schema)
            keep_pruning(l, root, each->schema);
        /* Those of every version, so that equal schemas stay equal. */
        const ct_node *entry = NULL;
        CT_EACH(entry, CT_GET(each->node, "selectableFields")) {
            keep_selectable(l, root, ct_node_string(CT_GET(entry, "jsonPath")));
        }
        CT_EACH(entry, CT_GET(CT_GET(each->node, "subresources"), "scale")) {
            keep_scale_path(l, root, ct_node_string(entry),
                            each == version || version->crd->equal_schemas);
        }
    }
    find_needs(l, root, (surroundings){0});
    return l;
}

const ct_loosener *ct_loosener_new(ct_arena *arena, const ct_version *version) {
    ct_version_memo *memo = ct_version_memo_of(version);
    if (memo->loosener)
        return memo->loosener;
    if (!memo->arena)
        return find_all_needs(arena, version);
    ct_loosener *l = find_all_needs(memo->arena, version);
    l->known = ct_arena_zeroed(memo->arena, version->schema->nodes * sizeof *l->known);
    return memo->loosener = l;
}

const char *ct_loosen_root_obstacle(const ct_version *version) {
    const ct_crd *crd = version->crd;
    if (crd->legacy || crd->shared_schema)
        return "v1beta1 may prune nothing and merge otherwise; convert the CRD to v1 first";
    return crd->fragment ? "this is a patch, and what it leaves out would stay in the CRD" : NULL;
}

static const char *rule_obstacle(ct_arena *arena, const ct_schema *schema) {
    const ct_cel_rules *rules = ct_version_rules(schema->version);
    const ct_cel_expression *rule = rules ? ct_cel_exposing_rule(rules, schema) : NULL;
    if (!rule)
        return NULL;
    return ct_arena_printf(arena, "a CEL rule above it %s, and may read all of it: %s",
                           rule->outcome.verdict == CT_CEL_COMPILES ? "takes it as dyn"
                                                                    : "cannot be compiled",
                           ct_cel_excerpt(arena, ct_node_text(rule->node)));
}

/* For a field whose own object, or whose items, would have to stay closed. */
static const char *check_obstacle(const ct_loosener *l, ct_arena *arena, const ct_schema *field) {
    const ct_schema *object = ct_collapse_target(field);
    check by = needs_for(l, object)->seen_by;
    bool drops_values = ct_schema_has_type(object->node, "object") &&
                        (object->first_child || !CT_KEYWORD_IN(object, PRESERVE));
    if (by.need <= field->nodes || !drops_values)
        return NULL;
    return ct_arena_printf(
        arena,
        "%s of %s would see the nulls and unknown fields in it, which the server drops at present",
        by.what, ct_schema_place(arena, by.owner));
}

const char *ct_loosener_obstacle(const ct_loosener *loosener, ct_arena *arena,
                                 const ct_schema *schema) {
    const char *obstacle = ct_loosen_root_obstacle(schema->version);
    if (obstacle)
        return obstacle;
    if (schema->in_junctor || schema->link == CT_LINK_LEGACY)
        return "it is part of a value validation";
    if (ct_schema_is_top_field(schema, "metadata"))
        return "the API server allows no open schema for the root's `metadata`";
    obstacle = rule_obstacle(arena, schema);
    return obstacle ? obstacle : check_obstacle(loosener, arena, schema);
}
