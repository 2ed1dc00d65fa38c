#include "loosen/looser.h"

#include "loosen/cross_pruning.h"
#include "loosen/observers.h"
#include "schema/equal.h"

typedef struct proof {
    ct_arena *arena;
    const char *objection;            /* the first */
    const ct_loss_handlers *handlers; /* NULL if only that is asked for */
    ct_cross_pruning across;
} proof;

/* Gives false. `entry` is the keyword that `what` is said of, or NULL for the field itself. */
static bool object(proof *p, const ct_schema_pair *at, const ct_node *entry, const char *what) {
    if (p->objection || p->handlers)
        return false;
    const char *path = ct_schema_pair_path(p->arena, at);
    const char *field = *path ? ct_arena_printf(p->arena, "`%s`", path) : "the schema";
    if (entry)
        field = ct_arena_printf(p->arena, "`%.*s` of %s", CT_FMT(ct_node_key(entry)), field);
    p->objection = ct_arena_printf(p->arena, "%s %s", field, what);
    return false;
}

static void lose(const proof *p, const ct_schema_pair *at, const ct_node *entry, ct_loss loss) {
    if (p->handlers)
        p->handlers->lose(p->handlers->context, at, entry, loss);
}

/* `entry` is a keyword of `at`, or else the field `at` itself. `change` says what became of it. */
static void do_harm(proof *p, const ct_schema_pair *at, const ct_node *entry, const char *change,
                    ct_harm harm) {
    if (p->handlers)
        p->handlers->harm(p->handlers->context, entry, harm);
    else
        object(p, at, entry == at->before ? NULL : entry,
               ct_arena_printf(p->arena, "%s, so %s", change, harm.effect));
}

static ct_harm harm_of(const proof *p, ct_observer observer, const char *value) {
    return (ct_harm){.effect = ct_arena_printf(p->arena, "%s may see %s that used to be dropped",
                                               ct_observer_name(p->arena, observer), value)};
}

/* Its effect is NULL if the table does not have the schema. */
static ct_harm harm_across(const proof *p, const ct_table *table, const ct_node *schema) {
    const ct_node *version = ct_table_get(table, ct_node_address(&schema));
    if (!version)
        return (ct_harm){0};
    return (ct_harm){true,
                     ct_arena_printf(p->arena,
                                     "a valid object of %.*s keeps what used to be dropped from it",
                                     CT_FMT(ct_node_string(CT_GET(version, "name"))))};
}

/* NULL for a keyword that the server would not store. */
static const ct_node *if_stored(const ct_node *entry) {
    return entry && !ct_keyword_is_omitted(ct_keyword_of(entry), entry) ? entry : NULL;
}

/* Nor is documentation of any account. */
static const ct_node *if_effective(const ct_node *entry) {
    return entry && ct_keyword_of(entry) >= CT_DOC_KEYWORDS ? if_stored(entry) : NULL;
}

static bool has_text(const ct_node *node, const char *text) {
    return ct_str_is(ct_node_string(node), text);
}

/* Whether a field that the schema does not name is stored. A list's marker serves its items. */
static bool stores_unknown_fields(const ct_node *schema) {
    const ct_node *type = CT_KEYWORD(schema, TYPE);
    if (CT_IS_SET(schema, PRESERVE) || if_stored(CT_KEYWORD(schema, ADDITIONAL)))
        return true;
    if (has_text(type, "array"))
        return stores_unknown_fields(CT_KEYWORD(schema, ITEMS));
    return type ? !has_text(type, "object") : CT_IS_SET(schema, INT_OR_STRING);
}

static bool is_usual_marker(const ct_node *entry) {
    ct_keyword keyword = ct_keyword_find(entry);
    return (keyword == CT_KW_LIST_TYPE && has_text(entry, "atomic")) ||
           (keyword == CT_KW_MAP_TYPE && has_text(entry, "granular"));
}

/* In a template, any other key may stand for a keyword. */
static bool has_plain_key(const ct_node *entry) {
    for (size_t i = 0; i < entry->key_len; i++)
        if (!ct_is_word(entry->key[i]) && entry->key[i] != '-')
            return false;
    return true;
}

/* Whether a keyword of `at->before` may go, alone or with its node. */
static bool may_go(proof *p, const ct_schema_pair *at, const ct_node *entry) {
    switch (ct_keyword_find(entry)) {
    case CT_KW_TYPE:
    case CT_KW_NULLABLE:
    case CT_KW_INT_OR_STRING:
        return !at->after || object(p, at, entry, "is gone");
    case CT_KW_PRESERVE:
        return !at->after || stores_unknown_fields(at->after) || object(p, at, entry, "is gone");
    case CT_KW_LIST_TYPE:
    case CT_KW_MAP_TYPE:
        return is_usual_marker(entry) || object(p, at, entry, "is gone");
    case CT_KW_DEFAULT:
    case CT_KW_LIST_KEYS:
    case CT_KW_EMBEDDED:
    /* Nothing is known of what these held. */
    case CT_KW_REF:
    case CT_KW_DEFINITIONS:
    case CT_KW_PATTERN_PROPERTIES:
    case CT_KW_DEPENDENCIES:
    case CT_KW_ADDITIONAL_ITEMS:
        return object(p, at, entry, "is gone");
    case CT_KW_UNKNOWN:
        return has_plain_key(entry) || object(p, at, entry, "is gone");
    default:
        return true;
    }
}

/* Whether nothing at or below a node that is gone decided how an object is stored. */
static bool may_go_whole(proof *p, const ct_schema_pair *parent, const ct_node *schema,
                         bool is_property) {
    ct_schema_pair at = {parent, schema, NULL, is_property};
    if (schema->type != CT_MAP)
        return schema->type <= CT_BOOL || object(p, &at, NULL, "is gone, and was no schema");
    const ct_node *entry = NULL;
    CT_EACH(entry, schema) {
        if (!if_effective(entry))
            continue;
        int role = ct_keyword_of(entry);
        if (role == CT_KEY_PROPERTIES && entry->type != CT_MAP)
            return object(p, &at, entry, "is gone, and was no map");
        for (size_t i = 0; role == CT_KEY_PROPERTIES && i < entry->len; i++)
            if (!may_go_whole(p, &at, entry->kids[i], true))
                return false;
        bool is_schema = role == CT_KEY_ITEMS || role == CT_KEY_ADDITIONAL;
        if (is_schema ? !may_go_whole(p, &at, entry, false) : !may_go(p, &at, entry))
            return false;
    }
    return true;
}

/* Whether the values that a lost schema described are stored whole. `additionalProperties: true`
 * empties each object among them, even where unknown fields are preserved. */
static bool keeps_undeclared(proof *p, const ct_schema_pair *at, const ct_node *lost) {
    if (lost == CT_KEYWORD(at->before, ITEMS) && CT_KEYWORD(at->after, TYPE))
        return object(p, at, lost, "is gone");
    if (!CT_IS_SET(at->after, PRESERVE))
        return object(p, at, NULL, "has lost fields, and does not preserve unknown ones");
    return !if_stored(CT_KEYWORD(at->after, ADDITIONAL)) ||
           object(p, at, NULL, "has lost fields, which its `additionalProperties` would prune");
}

/* The server has a schema of its own for these, whatever the CRD declares. */
static bool is_servers_field(const ct_schema_pair *lost) {
    const ct_schema_pair *owner = lost->parent;
    return lost->is_property && ct_is_resource_field(ct_node_key(lost->before)) &&
           (!owner->parent || CT_IS_SET(owner->after, EMBEDDED));
}

/* Whether several managers may have set fields in a value of the schema. */
static bool is_shared(const ct_observers *of_owner, const ct_schema_pair *lost) {
    const ct_node *type = CT_KEYWORD(lost->before, TYPE);
    return !of_owner->is_atomic && !is_servers_field(lost) &&
           (type ? has_text(type, "object") : CT_IS_SET(lost->before, PRESERVE));
}

static void lose_child(proof *p, const ct_observers *o, const ct_node *old, bool is_property) {
    ct_schema_pair lost = {o->at, old, NULL, is_property};
    ct_observer observer =
        is_property ? ct_observer_of_field(o, ct_node_key(old)) : ct_observer_of_other_keys(o);
    ct_harm across = harm_across(p, &p->across.within, old);
    /* Server-side apply takes an undeclared object as one thing that its first applier owns. */
    if (is_shared(o, &lost))
        do_harm(
            p, &lost, old, "is no longer declared",
            (ct_harm){
                true,
                "server-side apply deletes other managers' fields in it when one manager drops its own"});
    else if (observer.what)
        do_harm(p, &lost, old, "is no longer declared", harm_of(p, observer, "a null"));
    else if (across.effect)
        do_harm(p, &lost, old, "is no longer declared", across);
    else
        lose(p, o->at, old, is_property ? CT_LOST_FIELD : CT_LOST_ELEMENTS);
}

static void compare(proof *p, const ct_observers *o);

static void compare_child(proof *p, const ct_observers *o, const ct_node *old, const ct_node *now,
                          bool is_property) {
    if (now && now != old) {
        ct_schema_pair inner = {o->at, old, now, is_property};
        ct_observers within = ct_observers_within(o, &inner);
        compare(p, &within);
    } else if (!now && keeps_undeclared(p, o->at, old) &&
               may_go_whole(p, o->at, old, is_property)) {
        lose_child(p, o, old, is_property);
    }
}

static void compare_properties(proof *p, const ct_observers *o, const ct_node *old,
                               const ct_node *now) {
    const ct_schema_pair *at = o->at;
    size_t kept = 0;
    const ct_node *field = NULL;
    CT_EACH(field, old) {
        const ct_node *twin = ct_node_get(now, ct_node_key(field));
        kept += twin != NULL;
        compare_child(p, o, field, twin, true);
    }
    for (size_t i = 0; kept < ct_node_count(now) && i < now->len; i++)
        if (!ct_node_get(old, ct_node_key(now->kids[i])))
            object(p, &(ct_schema_pair){at, now->kids[i], NULL, true}, NULL, "is new");
}

/* A junctor may lose only documentation, since less validation below a `not` or a `oneOf` can
 * refuse more. */
static bool junctors_are_equal(const ct_node *old, const ct_node *now) {
    return ct_equal(old, now, (ct_equality){ct_role_of(CT_ROLE_SCHEMA, old), .ignores_docs = true});
}

static bool is_subsequence(const ct_node *part, const ct_node *whole) {
    size_t found = 0;
    for (size_t i = 0; i < whole->len && found < part->len; i++)
        found += ct_node_equal(whole->kids[i], part->kids[found]);
    return found == part->len;
}

static bool is_subset(const ct_node *part, const ct_node *whole) {
    for (size_t i = 0; i < part->len; i++)
        if (!ct_node_has_item(whole, ct_node_string(part->kids[i])))
            return false;
    return true;
}

static bool has_only_lost_items(const ct_node *old, const ct_node *now) {
    if (old->type != CT_SEQ || now->type != CT_SEQ)
        return false;
    ct_keyword keyword = ct_keyword_find(old);
    if (keyword == CT_KW_REQUIRED)
        return is_subsequence(now, old) || is_subset(now, old);
    return keyword == CT_KW_VALIDATIONS && is_subsequence(now, old);
}

static void lose_keyword(proof *p, const ct_observers *o, const ct_node *old) {
    static const char *const cel_types[] = {"byte", "date", "date-time", "duration", NULL};
    ct_keyword keyword = ct_keyword_find(old);
    bool is_idle = is_usual_marker(old) || keyword == CT_KW_PRESERVE || keyword == CT_KW_UNKNOWN;
    /* As durations, "60s" and "1m" are equal, and "9s" is less than both. */
    if (keyword == CT_KW_FORMAT && (o->is_read || o->is_compared) &&
        ct_str_among(ct_node_string(old), cel_types))
        do_harm(p, o->at, old, "is gone",
                (ct_harm){.effect = "a CEL rule would see a plain string there"});
    else if (may_go(p, o->at, old))
        lose(p, o->at, old, is_idle ? CT_LOST_NOTHING : CT_LOST_CONSTRAINT);
}

/* What would see the fields that a new marker preserves. A list's marker serves its items. */
static void lose_pruning(proof *p, const ct_observers *o, const ct_schema_pair *marked,
                         const ct_node *marker) {
    ct_schema_pair items = ct_pair_items(o->at);
    ct_harm across = harm_across(p, &p->across.of_keys, o->at->before);
    if (across.effect) {
        do_harm(p, marked, marker, "is new", across);
        return;
    }
    if (items.before && items.after) {
        ct_observers within = ct_observers_within(o, &items);
        lose_pruning(p, &within, marked, marker);
        return;
    }
    ct_observer observer = ct_observer_of_other_keys(o);
    if (observer.what && !stores_unknown_fields(o->at->before))
        do_harm(p, marked, marker, "is new", harm_of(p, observer, "an unknown field"));
    else
        lose(p, marked, marker, CT_LOST_PRUNING);
}

/* `now` is NULL if the keyword is gone. */
static void compare_keyword(proof *p, const ct_observers *o, const ct_node *old,
                            const ct_node *now) {
    const ct_schema_pair *at = o->at;
    int role = ct_keyword_of(old);
    bool is_junctor = role == CT_KEY_NOT || role == CT_KEY_JUNCTORS;
    if (role == CT_KEY_PROPERTIES) {
        if (old->type == CT_MAP && (!now || now->type == CT_MAP))
            compare_properties(p, o, old, now);
        else if (!ct_node_equal(old, now))
            object(p, at, old, "differs");
    } else if (role == CT_KEY_ITEMS || role == CT_KEY_ADDITIONAL) {
        compare_child(p, o, old, now, false);
    } else if (!now) {
        lose_keyword(p, o, old);
    } else if (is_junctor ? !junctors_are_equal(old, now) : !ct_node_equal(old, now)) {
        if (!has_only_lost_items(old, now))
            object(p, at, old, "differs");
        else if (now->len < old->len)
            lose(p, at, old, CT_LOST_CONSTRAINT);
    }
}

static void compare(proof *p, const ct_observers *o) {
    const ct_schema_pair *at = o->at;
    if (p->objection)
        return;
    if (ct_node_type(at->before) != CT_MAP || ct_node_type(at->after) != CT_MAP) {
        if (!ct_node_equal(at->before, at->after))
            object(p, at, NULL, "has another kind of schema");
        return;
    }
    const ct_node *entry = NULL;
    CT_EACH(entry, at->after) {
        if (!if_effective(entry) || if_stored(ct_node_get(at->before, ct_node_key(entry))))
            continue;
        if (ct_keyword_find(entry) == CT_KW_PRESERVE && ct_node_is_true(entry))
            lose_pruning(p, o, at, entry);
        else
            object(p, at, entry, "is new");
    }
    CT_EACH(entry, at->before) {
        if (!if_effective(entry))
            continue;
        const ct_node *twin = ct_node_get(at->after, ct_node_key(entry));
        if (twin != entry)
            compare_keyword(p, o, entry, if_stored(twin));
    }
}

static void compare_roots(proof *p, const ct_node *before, const ct_node *after,
                          const ct_node *version) {
    if (before == after)
        return;
    ct_schema_pair root = {.before = before, .after = after};
    p->across = ct_cross_pruning_of(p->arena, before, version);
    ct_observers observers = ct_observers_of_root(p->arena, &root, version);
    compare(p, &observers);
}

const char *ct_looser_objection(ct_arena *arena, const ct_node *before, const ct_node *after,
                                const ct_node *version) {
    proof p = {.arena = arena};
    compare_roots(&p, before, after, version);
    return p.objection;
}

void ct_looser_losses(ct_arena *arena, const ct_node *before, const ct_node *after,
                      const ct_node *version, const ct_loss_handlers *handlers) {
    compare_roots(&(proof){.arena = arena, .handlers = handlers}, before, after, version);
}
