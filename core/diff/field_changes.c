/* Changes to which fields a schema has, and to how their values are stored and merged. */
#include "diff/changes.h"

static ct_str type_of(const ct_node *schema) {
    if (CT_IS_SET(schema, INT_OR_STRING))
        return CT_STR("int-or-string");
    ct_str type = ct_schema_type(schema);
    return type.len ? type : CT_STR("any");
}

static bool holds_all(ct_str wide, ct_str narrow) {
    if (ct_str_is(wide, "int-or-string") && ct_str_is(narrow, "string"))
        return true;
    if (ct_str_is(narrow, "integer") &&
        (ct_str_is(wide, "int-or-string") || ct_str_is(wide, "number")))
        return true;
    return ct_str_is(wide, "any") || ct_str_equal(wide, narrow);
}

const ct_schema_pair *ct_retyped_around(const ct_schema_pair *at) {
    const ct_schema_pair *found = NULL;
    for (; at; at = at->parent) {
        ct_str was = type_of(at->before);
        ct_str is = type_of(at->after);
        if (!holds_all(is, was) && !ct_str_has(was, "{{") && !ct_str_has(is, "{{"))
            found = at;
    }
    return found;
}

static ct_str shown_type(const ct_classifier *c, const ct_node *schema) {
    const ct_node *type = CT_KEYWORD(schema, TYPE);
    bool is_keyword = ct_str_among(ct_node_string(type), CT_WORDS("object", "array", "string",
                                                                  "integer", "number", "boolean"));
    return !type || is_keyword || ct_classifier_may_quote(c, type)
               ? type_of(schema)
               : CT_STR("one that Helm fills in");
}

void ct_judge_retyped(ct_classifier *c, const ct_schema_pair *at) {
    ct_change *change =
        ct_change_add_at(c, at, CT_CHANGE_BREAKING, CT_KIND_TYPE, "changes type from %.*s to %.*s",
                         CT_FMT(shown_type(c, at->before)), CT_FMT(shown_type(c, at->after)));
    ct_change_move(c, change,
                   CT_KEYWORD(at->after, TYPE) ? CT_KEYWORD(at->after, TYPE) : at->after);
}

/* Only for a type that has widened. Two keywords may say so together. */
void ct_judge_type(ct_classifier *c, ct_entries e) {
    const ct_schema_pair *at = c->site->schema;
    if (!ct_str_is(ct_entries_key(e), "type") &&
        !ct_node_equal(CT_EFFECTIVE(at->before, "type"), CT_EFFECTIVE(at->after, "type")))
        return;
    ct_str was = type_of(at->before);
    ct_str is = type_of(at->after);
    if (ct_str_equal(was, is))
        CT_CHANGE_ADD(c, CT_CHANGE_RISKY, CT_KIND_TYPE, "%s", ct_describe_entries(c, e));
    else
        CT_CHANGE_ADD(c, CT_CHANGE_RISKY, CT_KIND_TYPE,
                      "widens its type from %.*s to %.*s, which a typed client may not decode",
                      CT_FMT(was), CT_FMT(is));
}

static bool is_resource(const ct_schema_pair *at) {
    return !at->parent || (CT_IS_SET(at->before, EMBEDDED) && CT_IS_SET(at->after, EMBEDDED));
}

/* Whether the server keeps the field, declared or not. */
static bool is_implicit(const ct_schema_pair *field) {
    for (; field->parent; field = field->parent)
        if (field->is_property && is_resource(field->parent) &&
            ct_is_resource_field(ct_pair_key(field)))
            return true;
    return false;
}

static bool has_default_within(const ct_node *schema) {
    const ct_node *property = NULL;
    CT_EACH(property, CT_KEYWORD(schema, PROPERTIES)) {
        if (has_default_within(property))
            return true;
    }
    return CT_EFFECTIVE(schema, "default") != NULL;
}

/* Whether the schema takes every value and keeps it whole. With `is_typed`, the value is known to
 * have its type, and is not pruned. */
static bool takes_anything(const ct_node *schema, bool is_typed) {
    const ct_node *entry = NULL;
    CT_EACH(entry, schema) {
        ct_keyword keyword = ct_keyword_find(entry);
        if (!ct_effective(entry) || ct_keyword_of(entry) < CT_DOC_KEYWORDS ||
            keyword == CT_KW_PRESERVE || keyword == CT_KW_NULLABLE)
            continue;
        bool nests = keyword == CT_KW_ITEMS || keyword == CT_KW_ADDITIONAL;
        if (!is_typed || !(keyword == CT_KW_TYPE || keyword == CT_KW_PROPERTIES || nests) ||
            (nests && !takes_anything(entry, true)))
            return false;
        for (size_t i = 0; keyword == CT_KW_PROPERTIES && i < ct_node_count(entry); i++)
            if (!takes_anything(entry->kids[i], true))
                return false;
    }
    return is_typed || CT_IS_SET(schema, PRESERVE);
}

/* Whether it has a constraint that may ask which of them are set. */
static bool minds_presence(const ct_node *schema) {
    return CT_EFFECTIVE(schema, "allOf") || CT_EFFECTIVE(schema, "anyOf") ||
           CT_EFFECTIVE(schema, "oneOf") || CT_EFFECTIVE(schema, "not") ||
           CT_EFFECTIVE(schema, "enum");
}

/* Whether a default may fail where it is used, although the server has checked it as it is written:
 * no rule is run here, and the defaults within it are filled in later. */
static bool may_refuse_default(const ct_node *schema) {
    const ct_node *kid = NULL;
    CT_EACH(kid, CT_KEYWORD(schema, VALIDATIONS)) {
        if (!ct_str_has(ct_node_string(CT_GET(kid, "rule")), "oldSelf"))
            return true;
    }
    bool counts = minds_presence(schema) || CT_EFFECTIVE(schema, "maxProperties");
    CT_EACH(kid, CT_KEYWORD(schema, PROPERTIES)) {
        if ((counts && has_default_within(kid)) || may_refuse_default(kid))
            return true;
    }
    return schema && (may_refuse_default(CT_KEYWORD(schema, ITEMS)) ||
                      may_refuse_default(CT_KEYWORD(schema, ADDITIONAL)));
}

static const char apply_conflicts[] = "a server-side apply of that value may now conflict";

static void judge_new_field(ct_classifier *c, const ct_schema_pair *field) {
    const ct_schema_pair *owner = field->parent;
    bool has_default = CT_EFFECTIVE(field->after, "default") != NULL;
    bool was_stored = is_implicit(field) || ct_pair_preserves_unknown(owner, false) ||
                      CT_IS_SET(owner->before, ADDITIONAL);
    if (was_stored && !takes_anything(field->after, is_implicit(field)))
        ct_change_add_at(c, field, CT_CHANGE_BREAKING, CT_KIND_FIELD_ADDED,
                         "is newly declared, where any value was taken and stored");
    else if (was_stored && !is_implicit(field) && !CT_IS_SET(field->after, NULLABLE))
        ct_change_add_at(c, field, CT_CHANGE_RISKY, CT_KIND_FIELD_ADDED,
                         "is newly declared, so a null that was stored there is dropped");
    else if (has_default && CT_EFFECTIVE(owner->after, "maxProperties"))
        ct_change_add_at(c, field, CT_CHANGE_BREAKING, CT_KIND_FIELD_ADDED,
                         "is new with a default, and so counts against `maxProperties`")
            ->victims = CT_OMITTERS;
    else if (has_default && minds_presence(owner->after))
        ct_change_add_at(c, field, CT_CHANGE_RISKY, CT_KIND_FIELD_ADDED,
                         "is new with a default, in an object that restricts which fields are set")
            ->victims = CT_OMITTERS;
    else if (has_default && may_refuse_default(field->after))
        ct_change_add_at(c, field, CT_CHANGE_RISKY, CT_KIND_FIELD_ADDED,
                         "is new with a default, which its own constraints may refuse")
            ->victims = CT_OMITTERS;
    /* A stored value gains the default, and so no longer equals the one that is applied again. */
    else if (has_default && ct_classifier_observers(c, owner).is_atomic)
        ct_change_add_at(c, field, CT_CHANGE_RISKY, CT_KIND_FIELD_ADDED,
                         "is new with a default inside an atomic value, so %s", apply_conflicts)
            ->victims = CT_OMITTERS;
    /* If it is required, that is the change. */
    else if (has_default ||
             !ct_node_has_item(CT_KEYWORD(owner->after, REQUIRED), ct_node_key(field->after)))
        ct_change_add_at(c, field, CT_CHANGE_COMPATIBLE, CT_KIND_FIELD_ADDED, "is new");
}

/* `what` says what became of the field or keyword. */
static void add_harm(ct_classifier *c, const ct_schema_pair *at, ct_change_kind kind,
                     const char *what, const ct_harm *harm) {
    what = ct_arena_printf(c->scratch, "%s, so %s", what, harm->effect);
    if (harm->changes_merging)
        ct_change_add_at(c, at, CT_CHANGE_RISKY, kind, "%s", what);
    else
        ct_change_add_on_data(c, at, CT_CHANGE_RISKY, kind, what);
}

static bool prunes_within(const ct_node *schema) {
    if (ct_node_type(schema) != CT_MAP)
        return false;
    const ct_node *field = NULL;
    CT_EACH(field, CT_KEYWORD(schema, PROPERTIES)) {
        if (prunes_within(field))
            return true;
    }
    const ct_node *values = ct_effective(CT_KEYWORD(schema, ADDITIONAL));
    if (values && values->type == CT_MAP)
        return prunes_within(values);
    if (CT_IS_SET(schema, PRESERVE))
        return false;
    return ct_str_is(type_of(schema), "object") || prunes_within(CT_KEYWORD(schema, ITEMS));
}

static bool is_newly_open(const ct_schema_pair *at) {
    return ct_pair_preserves_unknown(at, true) && !ct_pair_preserves_unknown(at, false);
}

/* Adds a change by which `at` is pruned less. In a version that is not served, that has one effect:
 * a field that is still in etcd, though the schema had lost it, is read again. The outermost such
 * change stands for all of those within it. */
static void add_less_pruning(ct_classifier *c, const ct_schema_pair *at, ct_change_kind kind,
                             const char *what) {
    if (!c->site->new_version || ct_node_is_true(CT_GET(c->site->new_version, "served"))) {
        ct_change_add_at(c, at, CT_CHANGE_COMPATIBLE, kind, "%s", what);
        return;
    }
    for (const ct_schema_pair *outer = at->parent; outer; outer = outer->parent)
        if (is_newly_open(outer))
            return;
    ct_change *change = ct_change_add_on_data(
        c, at, CT_CHANGE_RISKY, kind,
        ct_arena_printf(c->scratch, "%s, so a stored field that was pruned on reading comes back",
                        what));
    if (change->class_ == CT_CHANGE_RISKY && !c->stored)
        change->advice = "pass --saved, with the output of `kubectl get crd -o yaml`";
}

static void judge_lost_field(ct_classifier *c, const ct_schema_pair *field) {
    const ct_schema_pair *owner = field->parent;
    bool is_kept = is_implicit(field) || ct_pair_preserves_unknown(owner, true);
    bool is_harmless = is_implicit(field) ? !has_default_within(field->before)
                                          : is_kept && ct_classifier_only_loosens(c, field->before);
    const ct_harm *harm = is_kept ? ct_classifier_harm(c, field->before) : NULL;
    bool is_served = ct_node_is_true(CT_GET(c->site->new_version, "served"));
    if (is_harmless && is_implicit(field))
        ct_change_add_at(c, field, CT_CHANGE_COMPATIBLE, CT_KIND_FIELD_REMOVED,
                         "is no longer declared, and is stored as before");
    else if (is_harmless && !is_served && prunes_within(field->before))
        add_less_pruning(c, field, CT_KIND_FIELD_REMOVED, "is no longer declared");
    else if (is_harmless)
        ct_change_add_at(c, field, CT_CHANGE_COMPATIBLE, CT_KIND_FIELD_REMOVED,
                         "is no longer declared, so any value is kept, a null too");
    else if (harm)
        add_harm(c, field, CT_KIND_FIELD_REMOVED, "is no longer declared", harm);
    else if (CT_KEYWORD(owner->after, ADDITIONAL) && !CT_KEYWORD(owner->before, ADDITIONAL))
        ct_change_add_at(c, field, CT_CHANGE_RISKY, CT_KIND_FIELD_REMOVED,
                         "is no longer declared, and falls under `additionalProperties`");
    else if (is_kept)
        ct_change_add_at(
            c, field, CT_CHANGE_BREAKING, CT_KIND_FIELD_REMOVED,
            "is no longer declared, and so is defaulted, merged or compared otherwise");
    else
        ct_change_add_at(c, field, CT_CHANGE_BREAKING, CT_KIND_FIELD_REMOVED, "is gone");
}

void ct_judge_field(ct_classifier *c, ct_entries e) {
    ct_schema_pair field = {c->site->schema, e.old, e.now, true};
    if (e.old && e.now)
        ct_change_add_at(c, &field, CT_CHANGE_RISKY, CT_KIND_UNKNOWN, "has another kind of schema");
    else if (e.now)
        judge_new_field(c, &field);
    else
        judge_lost_field(c, &field);
}

/* The type is the same or wider, so the list is one that may hold anything on one side. */
void ct_judge_items(ct_classifier *c, ct_entries e) {
    if (!e.now && ct_classifier_only_loosens(c, e.old))
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_FIELD_REMOVED,
                      "no longer declares its items");
    else
        CT_CHANGE_ADD(c, CT_CHANGE_BREAKING, CT_KIND_TYPE, "%s",
                      e.now ? "has another schema for its items"
                            : "has lost the schema of its items");
}

/* What becomes of a key that `properties` does not name. */
typedef enum fate {
    REFUSED,
    PRUNED,
    VALIDATED, /* by a schema */
    EMPTIED,   /* any value is taken, and each object in it loses its fields */
    KEPT
} fate;

static fate fate_of(const ct_schema_pair *at, bool after) {
    const ct_node *additional =
        ct_effective(CT_KEYWORD(after ? at->after : at->before, ADDITIONAL));
    if (!additional)
        return ct_pair_preserves_unknown(at, after) ? KEPT : PRUNED;
    if (additional->type == CT_BOOL)
        return ct_node_is_true(additional) ? EMPTIED : REFUSED;
    return takes_anything(additional, false) ? KEPT : VALIDATED;
}

static bool is_plain_scalar(const ct_node *schema) {
    static const char *const types[] = {"string",  "integer",       "number",
                                        "boolean", "int-or-string", NULL};
    return ct_str_among(type_of(schema), types) && !CT_EFFECTIVE(schema, "default");
}

/* For an object that now keeps keys, or nulls under them, which it used to drop. */
static void judge_more_keys(ct_classifier *c, const char *what, bool prunes_less) {
    const ct_schema_pair *at = c->site->schema;
    ct_observers observers = ct_classifier_observers(c, at);
    ct_observer observer = ct_observer_of_other_keys(&observers);
    if (observer.what)
        CT_CHANGE_ADD(c, CT_CHANGE_RISKY, CT_KIND_UNKNOWN_FIELDS, "%s, and %s may see them", what,
                      ct_observer_name(c->scratch, observer));
    else if (prunes_less)
        add_less_pruning(c, at, CT_KIND_UNKNOWN_FIELDS, what);
    else
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_UNKNOWN_FIELDS, "%s", what);
}

void ct_judge_additional(ct_classifier *c, ct_entries e) {
    static const char *const words[] = {[REFUSED] = "refused",
                                        [PRUNED] = "dropped",
                                        [VALIDATED] = "validated",
                                        [EMPTIED] = "kept one level deep",
                                        [KEPT] = "kept"};
    fate was = fate_of(c->site->schema, false);
    fate is = fate_of(c->site->schema, true);
    bool widens =
        was == REFUSED || (was == PRUNED && is != REFUSED) || (was == is && was != VALIDATED);
    if (was == EMPTIED)
        widens |= is == KEPT;
    if (was == VALIDATED)
        widens = is == KEPT ? ct_classifier_only_loosens(c, e.old)
                            : is == EMPTIED && is_plain_scalar(e.old);
    const ct_schema_pair *at = c->site->schema;
    const ct_harm *harm = is == KEPT ? ct_classifier_harm(c, e.old) : NULL;
    const char *what = ct_arena_printf(
        c->scratch, "changes its `additionalProperties`: undeclared keys were %s and are %s",
        words[was], words[is]);
    if (harm)
        add_harm(c, at, CT_KIND_FIELD_REMOVED, "no longer declares its values", harm);
    else if (was == KEPT && is == KEPT && e.now && !CT_IS_SET(e.now, NULLABLE) && !e.old)
        CT_CHANGE_ADD(
            c, CT_CHANGE_RISKY, CT_KIND_NULLABLE,
            "has a new `additionalProperties`, so a null that was stored in it is dropped");
    else if (widens && (was == PRUNED || was == VALIDATED))
        judge_more_keys(c, what, was == PRUNED || prunes_within(e.old));
    else
        CT_CHANGE_ADD(c, widens ? CT_CHANGE_COMPATIBLE : CT_CHANGE_BREAKING, CT_KIND_UNKNOWN_FIELDS,
                      "%s", what);
}

void ct_judge_preserve(ct_classifier *c, ct_entries e) {
    static const char opened[] = "now preserves unknown fields";
    const ct_harm *harm = e.now ? ct_classifier_harm(c, e.now) : NULL;
    if (harm)
        add_harm(c, c->site->schema, CT_KIND_UNKNOWN_FIELDS, opened, harm);
    else if (e.now)
        add_less_pruning(c, c->site->schema, CT_KIND_UNKNOWN_FIELDS, opened);
    else if (ct_pair_preserves_unknown(c->site->schema, true) ||
             ct_classifier_only_loosens(c, e.old))
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_UNKNOWN_FIELDS,
                      "has lost a `%.*s` that it does not need", CT_FMT(ct_entries_key(e)));
    else
        CT_CHANGE_ADD(c, CT_CHANGE_BREAKING, CT_KIND_UNKNOWN_FIELDS,
                      "no longer preserves unknown fields, so they are dropped");
}

void ct_judge_embedded(ct_classifier *c, ct_entries e) {
    if (!c->site->schema->parent)
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_EMBEDDED_RESOURCE, "%s",
                      ct_describe_entries(c, e));
    else
        CT_CHANGE_ADD(
            c, CT_CHANGE_BREAKING, CT_KIND_EMBEDDED_RESOURCE, "%s",
            e.now
                ? "is now an embedded resource, which needs `apiVersion` and `kind`"
                : "is no longer an embedded resource, so its `metadata` is pruned or merged otherwise");
}

static bool lacks_null(const ct_node *values) {
    for (size_t i = 0; i < ct_node_count(values); i++)
        if (values->kids[i]->type == CT_NULL)
            return false;
    return values != NULL;
}

/* What follows from a null that was dropped and is now stored, or NULL if nothing does. */
static const char *effect_of_null(ct_classifier *c, const ct_schema_pair *at) {
    if (!at->parent || at->before == CT_KEYWORD(at->parent->before, ITEMS))
        return NULL; /* it was refused, and not dropped */
    ct_observers outer = ct_classifier_observers(c, at->parent);
    ct_observer observer = at->is_property ? ct_observer_of_field(&outer, ct_node_key(at->before))
                                           : ct_observer_of_other_keys(&outer);
    if (observer.what)
        return ct_arena_printf(c->scratch, ", so %s may see a null that used to be dropped",
                               ct_observer_name(c->scratch, observer));
    return outer.is_atomic
               ? ct_arena_printf(c->scratch, " inside an atomic value, so %s", apply_conflicts)
               : NULL;
}

static void judge_kept_null(ct_classifier *c, const ct_schema_pair *at) {
    const char *effect = effect_of_null(c, at);
    CT_CHANGE_ADD(c, effect ? CT_CHANGE_RISKY : CT_CHANGE_COMPATIBLE, CT_KIND_NULLABLE,
                  "may now be null%s", ct_or_empty(effect));
}

void ct_judge_nullable(ct_classifier *c, ct_entries e) {
    if (!e.now)
        CT_CHANGE_ADD(c, CT_CHANGE_BREAKING, CT_KIND_NULLABLE, "may no longer be null");
    else if (CT_EFFECTIVE(c->site->schema->before, "default"))
        CT_CHANGE_ADD(c, CT_CHANGE_BREAKING, CT_KIND_NULLABLE,
                      "may now be null, so a null no longer gets the default");
    else if (lacks_null(CT_EFFECTIVE(c->site->schema->after, "enum")))
        CT_CHANGE_ADD(c, CT_CHANGE_BREAKING, CT_KIND_NULLABLE,
                      "is now nullable, so a null is no longer dropped, and its `enum` refuses it");
    else
        judge_kept_null(c, c->site->schema);
}

void ct_judge_default(ct_classifier *c, ct_entries e) {
    CT_CHANGE_ADD(c, CT_CHANGE_BREAKING, CT_KIND_DEFAULT, "%s", ct_describe_entries(c, e))
        ->victims = CT_OMITTERS;
}

/* For the type of a list and that of a map. */
void ct_judge_merge(ct_classifier *c, ct_entries e) {
    bool is_list = ct_keyword_find(e.old ? e.old : e.now) == CT_KW_LIST_TYPE;
    ct_str usual = is_list ? CT_STR("atomic") : CT_STR("granular");
    ct_str was = e.old ? ct_node_text(e.old) : usual;
    ct_str is = e.now ? ct_node_text(e.now) : usual;
    if (ct_str_equal(was, is))
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_MERGE, "%s, which is the default",
                      ct_describe_entries(c, e));
    else
        CT_CHANGE_ADD(c, CT_CHANGE_BREAKING, CT_KIND_MERGE, "changes its %s type from %.*s to %.*s",
                      is_list ? "list" : "map", CT_FMT(was), CT_FMT(is));
}

void ct_judge_list_keys(ct_classifier *c, ct_entries e) {
    /* Keys come and go only with the list's type, which is then the change. */
    if (!e.old || !e.now)
        return;
    if (ct_items_not_in(c->scratch, e.old, e.now).len ||
        ct_items_not_in(c->scratch, e.now, e.old).len)
        CT_CHANGE_ADD(c, CT_CHANGE_BREAKING, CT_KIND_MERGE, "changes its list keys from %s to %s",
                      ct_show_value(c, e.old, e.now), ct_show_value(c, e.now, e.old));
    else
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_MERGE, "has its list keys in another order");
}
