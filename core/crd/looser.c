#include "crd/looser.h"

#include "crd/keyword.h"

typedef struct proof {
    ct_arena *arena;
    bool trusts_formats;
    const char *objection; /* the first */
    ct_loss_handler *handler;
    void *context;
} proof;

/* Gives false. `entry` is the keyword that `what` is said of, or NULL for the field itself. */
static bool object(proof *p, const ct_schema_pair *at, const ct_node *entry, const char *what) {
    if (p->objection || p->handler)
        return false;
    const char *path = ct_schema_pair_path(p->arena, at);
    const char *field = *path ? ct_arena_printf(p->arena, "`%s`", path) : "the schema";
    if (entry)
        field = ct_arena_printf(p->arena, "`%.*s` of %s", CT_FMT(ct_node_key(entry)), field);
    p->objection = ct_arena_printf(p->arena, "%s %s", field, what);
    return false;
}

static void lose(const proof *p, const ct_schema_pair *at, const ct_node *entry, ct_loss loss) {
    if (p->handler)
        p->handler(p->context, at, entry, loss);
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

static bool is_preserving(const ct_node *schema) {
    return ct_node_is_true(CT_GET(schema, "x-kubernetes-preserve-unknown-fields"));
}

/* Whether a field that the schema does not name is stored. A list's marker serves its items. */
static bool stores_unknown_fields(const ct_node *schema) {
    const ct_node *type = CT_GET(schema, "type");
    if (is_preserving(schema) || if_stored(CT_GET(schema, "additionalProperties")))
        return true;
    if (has_text(type, "array"))
        return stores_unknown_fields(CT_GET(schema, "items"));
    return type ? !has_text(type, "object")
                : ct_node_is_true(CT_GET(schema, "x-kubernetes-int-or-string"));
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
    static const char *const cel_types[] = {"byte", "date", "date-time", "duration", NULL};
    switch (ct_keyword_find(entry)) {
    case CT_KW_TYPE:
    case CT_KW_NULLABLE:
    case CT_KW_INT_OR_STRING:
        return !at->after || object(p, at, entry, "is gone");
    case CT_KW_PRESERVE:
        return !at->after || stores_unknown_fields(at->after) || object(p, at, entry, "is gone");
    case CT_KW_FORMAT:
        /* As durations, "60s" and "1m" are equal, and "9s" is less than both. */
        return p->trusts_formats || !ct_str_among(ct_node_string(entry), cel_types) ||
               !ct_schema_pair_is_seen_by_rule(p->arena, at) ||
               object(p, at, entry, "is gone, so a CEL rule would see a plain string there");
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
    if (lost == CT_GET(at->before, "items") && CT_GET(at->after, "type"))
        return object(p, at, lost, "is gone");
    if (!is_preserving(at->after))
        return object(p, at, NULL, "has lost fields, and does not preserve unknown ones");
    return !if_stored(CT_GET(at->after, "additionalProperties")) ||
           object(p, at, NULL, "has lost fields, which its `additionalProperties` would prune");
}

static void compare(proof *p, const ct_schema_pair *at);

static void compare_child(proof *p, const ct_schema_pair *at, const ct_node *old,
                          const ct_node *now, bool is_property) {
    if (now)
        compare(p, &(ct_schema_pair){at, old, now, is_property});
    else if (keeps_undeclared(p, at, old) && may_go_whole(p, at, old, is_property))
        lose(p, at, old, is_property ? CT_LOST_FIELD : CT_LOST_ELEMENTS);
}

static void compare_properties(proof *p, const ct_schema_pair *at, const ct_node *old,
                               const ct_node *now) {
    size_t kept = 0;
    const ct_node *field = NULL;
    CT_EACH(field, old) {
        const ct_node *twin = ct_node_get(now, ct_node_key(field));
        kept += twin != NULL;
        compare_child(p, at, field, twin, true);
    }
    for (size_t i = 0; kept < ct_node_count(now) && i < now->len; i++)
        if (!ct_node_get(old, ct_node_key(now->kids[i])))
            object(p, &(ct_schema_pair){at, now->kids[i], NULL, true}, NULL, "is new");
}

/* For junctors, where less validation below a `not` or a `oneOf` can refuse more. `are_names`
 * says that the keys of these maps are no keywords. */
static bool equal_but_for_docs(const ct_node *a, const ct_node *b, bool are_names) {
    if (a == b || ct_node_type(a) != ct_node_type(b) || ct_node_type(a) < CT_SEQ)
        return ct_node_equal(a, b);
    bool has_keywords = a->type == CT_MAP && !are_names;
    size_t unmatched = 0;
    for (size_t i = 0; i < b->len; i++)
        unmatched += !has_keywords || if_effective(b->kids[i]);
    for (size_t i = 0; i < a->len; i++) {
        const ct_node *entry = a->kids[i];
        if (has_keywords && !if_effective(entry))
            continue;
        int role = has_keywords ? ct_keyword_of(entry) : CT_KEY_ITEMS;
        const ct_node *twin = entry->key ? ct_node_get(b, ct_node_key(entry)) : ct_node_at(b, i);
        bool equal = role <= CT_KEY_JUNCTORS
                         ? equal_but_for_docs(entry, twin, role == CT_KEY_PROPERTIES)
                         : ct_node_equal(entry, twin);
        if (!twin || !equal)
            return false;
        unmatched--;
    }
    return unmatched == 0;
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

/* `now` is NULL if the keyword is gone. */
static void compare_keyword(proof *p, const ct_schema_pair *at, const ct_node *old,
                            const ct_node *now) {
    int role = ct_keyword_of(old);
    bool is_junctor = role == CT_KEY_NOT || role == CT_KEY_JUNCTORS;
    if (role == CT_KEY_PROPERTIES) {
        if (old->type == CT_MAP && (!now || now->type == CT_MAP))
            compare_properties(p, at, old, now);
        else if (!ct_node_equal(old, now))
            object(p, at, old, "differs");
    } else if (role == CT_KEY_ITEMS || role == CT_KEY_ADDITIONAL) {
        compare_child(p, at, old, now, false);
    } else if (!now) {
        ct_keyword keyword = ct_keyword_find(old);
        bool is_idle =
            is_usual_marker(old) || keyword == CT_KW_PRESERVE || keyword == CT_KW_UNKNOWN;
        if (may_go(p, at, old))
            lose(p, at, old, is_idle ? CT_LOST_NOTHING : CT_LOST_CONSTRAINT);
    } else if (is_junctor ? !equal_but_for_docs(old, now, false) : !ct_node_equal(old, now)) {
        if (!has_only_lost_items(old, now))
            object(p, at, old, "differs");
        else if (now->len < old->len)
            lose(p, at, old, CT_LOST_CONSTRAINT);
    }
}

static void compare(proof *p, const ct_schema_pair *at) {
    if (at->before == at->after || p->objection)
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
            lose(p, at, entry, CT_LOST_PRUNING);
        else
            object(p, at, entry, "is new");
    }
    CT_EACH(entry, at->before) {
        if (!if_effective(entry))
            continue;
        const ct_node *twin = ct_node_get(at->after, ct_node_key(entry));
        if (twin != entry)
            compare_keyword(p, at, entry, if_stored(twin));
    }
}

const char *ct_looser_objection(ct_arena *arena, const ct_node *before, const ct_node *after,
                                bool trusts_formats) {
    proof p = {.arena = arena, .trusts_formats = trusts_formats};
    compare(&p, &(ct_schema_pair){.before = before, .after = after});
    return p.objection;
}

void ct_looser_losses(ct_arena *arena, const ct_node *before, const ct_node *after,
                      ct_loss_handler *handler, void *context) {
    proof p = {.arena = arena, .handler = handler, .context = context};
    compare(&p, &(ct_schema_pair){.before = before, .after = after});
}
