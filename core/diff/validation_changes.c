/* Changes to the keywords that only refuse values. */
#include "diff/changes.h"

#include "diff/implied.h"
#include "manifest/build.h"
#include "schema/number.h"

#include <math.h>

static const char held_before[] = ", as OLD demanded in another form";

static bool is_implied(const ct_classifier *c, const ct_node *keyword) {
    return ct_keyword_is_implied(c->scratch, c->site->schema, keyword);
}

/* `class_` holds unless OLD has demanded as much as `now`, or that is a bound which nothing meets.
 */
static void add_said(ct_classifier *c, ct_change_class class_, ct_change_kind kind, ct_entries e,
                     const char *what) {
    const char *fault = ct_bound_fault(e.old) ? NULL : ct_bound_fault(e.now);
    if (fault)
        CT_CHANGE_ADD(c, CT_CHANGE_BREAKING, kind, "%s; %s", what, fault);
    else if (class_ >= CT_CHANGE_RISKY && is_implied(c, e.now))
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, kind, "%s%s", what, held_before);
    else
        CT_CHANGE_ADD(c, class_, kind, "%s", what)->victims =
            kind == CT_KIND_JUNCTOR ? CT_HOLDERS : CT_SETTERS;
}

static void add(ct_classifier *c, ct_change_class class_, ct_change_kind kind, ct_entries e) {
    add_said(c, class_, kind, e, ct_describe_entries(c, e));
}

static ct_change_class class_of(bool widens) {
    return widens ? CT_CHANGE_COMPATIBLE : CT_CHANGE_BREAKING;
}

/* A name need not be that of a property, so a stand-in carries it as its key. */
static ct_schema_pair field_named(const ct_classifier *c, const ct_node *name) {
    ct_str key = ct_node_text(name);
    ct_schema_pair field = ct_pair_property(c->site->schema, key);
    if (!field.before && !field.after)
        field.after = ct_build_scalar(c->scratch, key, CT_NULL, CT_STR("null"));
    return field;
}

void ct_judge_required(ct_classifier *c, ct_entries e) {
    ct_nodes added = ct_items_not_in(c->scratch, e.now, e.old);
    ct_nodes lost = ct_items_not_in(c->scratch, e.old, e.now);
    for (size_t i = 0; i < added.len; i++) {
        ct_schema_pair field = field_named(c, added.at[i]);
        bool is_set = CT_EFFECTIVE(field.after, "default") ||
                      (!field.parent->parent && ct_is_resource_field(ct_node_text(added.at[i])));
        const char *excuse = is_set ? ", but is always set" : NULL;
        if (ct_required_is_implied(c->scratch, c->site->schema, ct_node_text(added.at[i])))
            excuse = held_before;
        ct_change *change =
            ct_change_add_at(c, &field, class_of(excuse), CT_KIND_REQUIRED, "is %s required%s",
                             field.before ? "now" : "new and", ct_or_empty(excuse));
        change->victims = CT_OMITTERS;
        ct_change_move(c, change, added.at[i]);
    }
    for (size_t i = 0; i < lost.len; i++) {
        ct_schema_pair field = field_named(c, lost.at[i]);
        if (field.after)
            ct_change_add_at(c, &field, CT_CHANGE_COMPATIBLE, CT_KIND_REQUIRED,
                             "is no longer required");
    }
    if (!added.len && !lost.len)
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_REQUIRED,
                      "lists its required fields in another order");
}

void ct_judge_enum(ct_classifier *c, ct_entries e) {
    ct_arena *arena = c->scratch;
    ct_nodes added = ct_items_not_in(arena, e.now, e.old);
    ct_nodes lost = ct_items_not_in(arena, e.old, e.now);
    if (!e.old) {
        add_said(c, CT_CHANGE_BREAKING, CT_KIND_ENUM, e,
                 ct_arena_printf(arena, "now takes only %s", ct_show_values(c, added)));
        return;
    }
    if (!e.now) {
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_ENUM, "has lost its `enum`");
        return;
    }
    if (lost.len)
        add_said(c, CT_CHANGE_BREAKING, CT_KIND_ENUM, e,
                 ct_arena_printf(arena, "no longer takes %s", ct_show_values(c, lost)));
    if (added.len)
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_ENUM, "also takes %s",
                      ct_show_values(c, added));
    if (!lost.len && !added.len)
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_ENUM, "lists its `enum` in another order");
}

static double number_of(const ct_node *node, double otherwise) {
    return node ? ct_number_of(node).real : otherwise;
}

/* One end of a range of numbers. A maximum is negated, so that lower is wider at both ends. */
typedef struct range_end {
    const ct_node *bound;
    bool is_exclusive;
    double value;
    bool is_open; /* `value` itself is refused */
} range_end;

static range_end end_of(const ct_node *schema, bool is_max) {
    range_end end = {.bound = is_max ? CT_EFFECTIVE(schema, "maximum")
                                     : CT_EFFECTIVE(schema, "minimum")};
    end.is_open = end.is_exclusive =
        end.bound && ct_node_is_true(is_max ? CT_KEYWORD(schema, EXCLUSIVE_MAXIMUM)
                                            : CT_KEYWORD(schema, EXCLUSIVE_MINIMUM));
    end.value = end.bound ? number_of(end.bound, 0) * (is_max ? -1 : 1) : -INFINITY;
    if (end.is_open && ct_schema_has_type(schema, "integer") && end.value == floor(end.value) &&
        end.value + 1 != end.value) {
        end.value++;
        end.is_open = false;
    }
    return end;
}

static const char *show_end(const ct_classifier *c, range_end end) {
    if (!end.bound)
        return "none";
    if (!ct_classifier_may_quote(c, end.bound))
        return "a value that Helm fills in";
    return ct_arena_printf(c->scratch, "%.*s%s", CT_FMT(ct_node_text(end.bound)),
                           end.is_exclusive ? " (exclusive)" : "");
}

/* For `minimum` and `maximum`, each together with the keyword that makes it exclusive. */
void ct_judge_range(ct_classifier *c, ct_entries e) {
    ct_str key = ct_entries_key(e);
    bool is_max = ct_str_ends(key, "aximum");
    range_end was = end_of(c->site->schema->before, is_max);
    range_end is = end_of(c->site->schema->after, is_max);
    if (ct_str_starts(key, "exclusive") &&
        number_of(was.bound, INFINITY) != number_of(is.bound, INFINITY))
        return;
    bool widens = is.value < was.value || (is.value == was.value && is.is_open <= was.is_open);
    add_said(c, class_of(widens), CT_KIND_BOUND, (ct_entries){was.bound, is.bound},
             ct_arena_printf(c->scratch, "changes its `%s` from %s to %s",
                             is_max ? "maximum" : "minimum", show_end(c, was), show_end(c, is)));
}

/* For the bounds on characters, items and properties. */
void ct_judge_count(ct_classifier *c, ct_entries e) {
    bool widens = ct_str_starts(ct_entries_key(e), "max")
                      ? number_of(e.now, INFINITY) >= number_of(e.old, INFINITY)
                      : number_of(e.now, 0) <= number_of(e.old, 0);
    add(c, class_of(widens), CT_KIND_BOUND, e);
}

void ct_judge_multiple(ct_classifier *c, ct_entries e) {
    bool widens = !e.now || (e.old && fmod(number_of(e.old, 0), number_of(e.now, 0)) == 0);
    add(c, class_of(widens), CT_KIND_BOUND, e);
}

void ct_judge_unique(ct_classifier *c, ct_entries e) {
    add(c, class_of(!e.now), CT_KIND_BOUND, e);
}

void ct_judge_pattern(ct_classifier *c, ct_entries e) {
    add(c, e.old && e.now ? CT_CHANGE_RISKY : class_of(!e.now), CT_KIND_PATTERN, e);
}

static bool fits_int32(const ct_node *schema) {
    return end_of(schema, false).value >= INT32_MIN && end_of(schema, true).value >= -INT32_MAX;
}

void ct_judge_format(ct_classifier *c, ct_entries e) {
    const ct_schema_pair *at = c->site->schema;
    if (ct_str_is(ct_node_string(e.now), "int32") && ct_schema_has_type(at->after, "integer")) {
        CT_CHANGE_ADD(
            c, class_of(fits_int32(at->after)), CT_KIND_FORMAT, "%s%s", ct_describe_entries(c, e),
            fits_int32(at->after) ? ", within which its bounds lie"
                                  : ", so from Kubernetes 1.36 a larger number is refused")
            ->victims = CT_SETTERS;
        return;
    }
    bool widens = e.now ? ct_str_is(ct_node_string(e.old), "int32") &&
                              ct_str_is(ct_node_string(e.now), "int64")
                        : ct_classifier_only_loosens(c, e.old);
    add(c, widens ? CT_CHANGE_COMPATIBLE : CT_CHANGE_RISKY, CT_KIND_FORMAT, e);
}

static bool is_only_type(const ct_node *schema, const char *type) {
    return ct_node_count(schema) == 1 && ct_schema_has_type(schema, type);
}

/* Generators write `anyOf: [{type: integer}, {type: string}]` beside the marker that says so. */
static bool spells_out_int_or_string(const ct_schema_pair *at, const ct_node *junctor) {
    return CT_IS_SET(at->after, INT_OR_STRING) && ct_str_is(ct_node_key(junctor), "anyOf") &&
           ct_node_count(junctor) == 2 && is_only_type(junctor->kids[0], "integer") &&
           is_only_type(junctor->kids[1], "string");
}

static bool junctor_widens(const ct_classifier *c, ct_entries e) {
    if (!e.now || spells_out_int_or_string(c->site->schema, e.now))
        return true;
    if (ct_node_type(e.old) != CT_SEQ || ct_node_type(e.now) != CT_SEQ)
        return false;
    bool has_new = ct_items_not_in(c->scratch, e.now, e.old).len > 0;
    bool has_lost = ct_items_not_in(c->scratch, e.old, e.now).len > 0;
    ct_str key = ct_entries_key(e);
    if (ct_str_is(key, "oneOf"))
        return !has_new && !has_lost && e.old->len == e.now->len &&
               ct_items_not_in(c->scratch, e.now, NULL).len == e.now->len;
    return ct_str_is(key, "allOf") ? !has_new : !has_lost;
}

void ct_judge_junctor(ct_classifier *c, ct_entries e) {
    const char *verb = e.now ? "changes its" : "has lost its";
    add_said(c, junctor_widens(c, e) ? CT_CHANGE_COMPATIBLE : CT_CHANGE_RISKY, CT_KIND_JUNCTOR, e,
             ct_arena_printf(c->scratch, "%s `%.*s`", e.old ? verb : "has a new",
                             CT_FMT(ct_entries_key(e))));
}
