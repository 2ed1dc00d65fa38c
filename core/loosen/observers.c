#include "loosen/observers.h"

#include "cel/dependents.h"
#include "crd/model.h"

struct ct_observed_version {
    ct_arena *arena;
    const ct_node *root;
    const ct_cel_rules *rules; /* NULL until the walk meets one */
};

/* `schema` is the one of this place, or a branch of a junctor that applies to it. */
static void add_junctors(ct_observers *o, const ct_node *schema, const ct_observer *outer);

static void add_branch(ct_observers *o, const ct_node *schema, ct_observer junctor) {
    if (ct_node_type(schema) != CT_MAP)
        return;
    CT_PUSH(o->version->arena, o->branches, (ct_junctor_branch){schema, junctor});
    if (!o->of_all.what && ct_node_count(CT_KEYWORD(schema, ENUM)))
        o->of_all = junctor;
    add_junctors(o, schema, &junctor);
}

static void add_junctors(ct_observers *o, const ct_node *schema, const ct_observer *outer) {
    for (size_t i = 0; i < schema->len; i++) {
        const ct_node *entry = schema->kids[i];
        int role = ct_keyword_of(entry);
        if (role != CT_KEY_NOT && role != CT_KEY_JUNCTORS)
            continue;
        ct_observer junctor = outer ? *outer
                                    : (ct_observer){ct_arena_printf(o->version->arena, "the `%.*s`",
                                                                    CT_FMT(ct_node_key(entry))),
                                                    o->at};
        if (role == CT_KEY_NOT)
            add_branch(o, entry, junctor);
        for (size_t j = 0; entry->type == CT_SEQ && j < entry->len; j++)
            add_branch(o, entry->kids[j], junctor);
    }
}

static const ct_schema_pair *place_of_rule(const ct_observers *o, const ct_cel_expression *rule) {
    const ct_schema_pair *at = o->at;
    while (at->parent && at->after != rule->schema->node)
        at = at->parent;
    return at;
}

static void add_rules(ct_observers *o) {
    struct ct_observed_version *version = o->version;
    o->has_rule |= ct_node_count(CT_KEYWORD(o->at->after, VALIDATIONS)) > 0;
    if (!o->has_rule)
        return;
    if (!version->rules)
        version->rules = ct_rules_of_root(version->arena, version->root);
    const ct_cel_decl *decl = ct_cel_declared(version->rules, o->at->after);
    o->is_read = decl != NULL;
    const ct_cel_expression *rule = decl ? decl->compared_by : NULL;
    if (decl && !rule)
        rule = decl->exposed_by;
    o->is_compared |= rule != NULL;
    if (rule && !o->of_all.what)
        o->of_all = (ct_observer){"a CEL rule", place_of_rule(o, rule)};
}

/* Adds those that stand at this place. */
static void add_own(ct_observers *o) {
    const ct_node *schema = o->at->after;
    if (ct_node_type(schema) != CT_MAP)
        return;
    add_junctors(o, schema, NULL);
    add_rules(o);
    if (!o->of_all.what && ct_node_count(CT_KEYWORD(schema, ENUM)))
        o->of_all = (ct_observer){"the `enum`", o->at};
    if (!o->of_all.what && ct_schema_has_list_type(schema, "set"))
        o->of_all = (ct_observer){"the check for duplicates", o->at};
    const ct_node *before = o->at->before;
    o->is_atomic |= ct_schema_is_atomic_map(before) ||
                    (CT_KEYWORD(before, ITEMS) && !ct_node_count(CT_KEYWORD(before, LIST_KEYS)));
}

ct_observers ct_observers_of_root(ct_arena *arena, const ct_schema_pair *root,
                                  const ct_node *version) {
    ct_observers o = {.version = CT_NEW(arena, struct ct_observed_version), .at = root};
    *o.version = (struct ct_observed_version){.arena = arena, .root = root->after};
    const ct_node *entry = NULL;
    CT_EACH(entry, CT_GET(CT_GET(version, "subresources"), "scale")) {
        ct_str path = ct_node_string(entry);
        if (ct_str_starts(path, "."))
            CT_PUSH(arena, o.scale_paths, ct_str_from(path, 1));
    }
    add_own(&o);
    return o;
}

static bool is_declared(const ct_observers *o, ct_str name) {
    return ct_schema_property(o->at->before, name) != NULL;
}

/* Whether `at`, a child of `outer->at`, is the schema of the value under that key. */
static bool holds_key(const ct_observers *outer, const ct_schema_pair *at, ct_str key) {
    return at->is_property ? ct_str_equal(ct_node_key(at->before), key)
                           : at->before == CT_KEYWORD(outer->at->before, ADDITIONAL) &&
                                 !is_declared(outer, key);
}

ct_observers ct_observers_within(const ct_observers *outer, const ct_schema_pair *at) {
    ct_observers o = {.version = outer->version,
                      .at = at,
                      .of_all = outer->of_all,
                      .has_rule = outer->has_rule,
                      .is_compared = outer->is_compared,
                      .is_atomic = outer->is_atomic};
    for (size_t i = 0; i < outer->branches.len; i++) {
        ct_junctor_branch branch = outer->branches.at[i];
        if (at->before == CT_KEYWORD(outer->at->before, ITEMS))
            add_branch(&o, CT_KEYWORD(branch.schema, ITEMS), branch.junctor);
        const ct_node *field = NULL;
        CT_EACH(field, CT_KEYWORD(branch.schema, PROPERTIES)) {
            if (holds_key(outer, at, ct_node_key(field)))
                add_branch(&o, field, branch.junctor);
        }
    }
    for (size_t i = 0; i < outer->scale_paths.len; i++) {
        ct_str rest = outer->scale_paths.at[i];
        if (holds_key(outer, at, ct_str_cut(&rest, '.')) && rest.len)
            CT_PUSH(o.version->arena, o.scale_paths, rest);
    }
    add_own(&o);
    return o;
}

/* `wanted` is NULL for any key that is not declared. */
static bool is_wanted(const ct_observers *o, const ct_str *wanted, ct_str key) {
    return wanted ? ct_str_equal(*wanted, key) : !is_declared(o, key);
}

/* The keyword by which the schema asks whether such a key is set, or NULL. */
static const char *asks_for_key(const ct_observers *o, const ct_node *schema, const ct_str *key) {
    const ct_node *least = CT_KEYWORD(schema, MIN_PROPERTIES);
    if (ct_node_type(CT_KEYWORD(schema, MAX_PROPERTIES)) != CT_NULL)
        return "the `maxProperties`";
    if (ct_node_type(least) != CT_NULL && !ct_str_is(ct_node_text(least), "0"))
        return "the `minProperties`";
    const ct_node *name = NULL;
    CT_EACH(name, CT_KEYWORD(schema, REQUIRED)) {
        if (is_wanted(o, key, ct_node_string(name)))
            return "the `required`";
    }
    return NULL;
}

static bool branch_sees_key(const ct_observers *o, const ct_node *branch, const ct_str *key) {
    const ct_node *field = NULL;
    CT_EACH(field, CT_KEYWORD(branch, PROPERTIES)) {
        if (is_wanted(o, key, ct_node_key(field)))
            return true;
    }
    return asks_for_key(o, branch, key) != NULL;
}

static ct_observer observer_of_key(const ct_observers *o, const ct_str *key) {
    if (o->of_all.what)
        return o->of_all;
    for (size_t i = 0; i < o->branches.len; i++)
        if (branch_sees_key(o, o->branches.at[i].schema, key))
            return o->branches.at[i].junctor;
    for (size_t i = 0; i < o->scale_paths.len; i++) {
        ct_str rest = o->scale_paths.at[i];
        if (is_wanted(o, key, ct_str_cut(&rest, '.')))
            return (ct_observer){"the `scale` subresource", NULL};
    }
    return (ct_observer){asks_for_key(o, o->at->after, key), o->at};
}

ct_observer ct_observer_of_field(const ct_observers *observers, ct_str name) {
    return observer_of_key(observers, &name);
}

ct_observer ct_observer_of_other_keys(const ct_observers *observers) {
    /* A rule sees each key of a map, but only the declared fields of any other object. */
    if (observers->is_read && !observers->of_all.what &&
        ct_node_type(CT_KEYWORD(observers->at->after, ADDITIONAL)) == CT_MAP)
        return (ct_observer){"a CEL rule", NULL};
    return observer_of_key(observers, NULL);
}

const char *ct_observer_name(ct_arena *arena, ct_observer observer) {
    if (!observer.at)
        return observer.what;
    const char *path = ct_schema_pair_path(arena, observer.at);
    return *path ? ct_arena_printf(arena, "%s of `%s`", observer.what, path)
                 : ct_arena_printf(arena, "%s of the root", observer.what);
}
