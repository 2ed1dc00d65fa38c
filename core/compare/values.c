#include "compare/values.h"

#include "base/table.h"
#include "compare/live.h"
#include "compare/loosened.h"
#include "compare/role.h"
#include "crd/model.h"
#include "crd/no_op.h"
#include "manifest/emit.h"

typedef struct spot {
    ct_role role;
    const char *version;
    const char *field;              /* NULL outside a schema */
    const char *path;               /* below the field's node, or in the object */
    const ct_node *old_at, *new_at; /* the nearest node that each side has */
    bool is_root;                   /* of a schema */
    bool is_loosened;               /* here or above */
} spot;

typedef struct comparison {
    ct_arena *arena;
    ct_placed_tree old, now;
    bool shows_values, docs_count;
    bool has_live;        /* either side is a CRD from a cluster */
    ct_loosened loosened; /* in the schema that is being compared */
    ct_differences *found;
} comparison;

static size_t character_start(ct_str text, size_t at) {
    while (at && at < text.len && (text.ptr[at] & 0xc0) == 0x80)
        at--;
    return at;
}

const char *ct_excerpt(ct_arena *arena, ct_str text, ct_str other) {
    enum { LONGEST = 60, LEAD = 20 };
    size_t same = 0;
    while (same < text.len && same < other.len && text.ptr[same] == other.ptr[same])
        same++;
    bool slides = same > LONGEST - LEAD && (text.len > LONGEST || other.len > LONGEST);
    size_t start = slides ? character_start(text, same - LEAD) : 0;
    size_t end = text.len - start > LONGEST ? character_start(text, start + LONGEST) : text.len;
    return ct_arena_printf(arena, "%s%.*s%s", start ? "..." : "",
                           CT_FMT(ct_str_slice(text, start, end)), end < text.len ? "..." : "");
}

static ct_difference_subject subject_of(spot at, bool on_both_sides) {
    if (at.role == CT_ROLE_VERSION && !on_both_sides)
        return CT_OF_VERSION;
    return at.field && !*at.path ? CT_OF_FIELD : CT_OF_VALUE;
}

static const char *describe(const comparison *c, const ct_difference *d, const ct_node *old,
                            const ct_node *now) {
    static const char *const verbs[] = {
        [CT_DIFF_ADDED] = "is new", [CT_DIFF_REMOVED] = "is gone", [CT_DIFF_CHANGED] = "differs"};
    ct_arena *arena = c->arena;
    const char *verb = verbs[d->kind];
    const char *field = d->field && *d->field ? d->field : ".";
    if (d->subject == CT_OF_VERSION)
        return ct_arena_printf(arena, "the whole version %s", verb);
    if (d->subject == CT_OF_FIELD)
        return ct_arena_printf(arena, "the field `%s` %s", field, verb);
    const char *subject = d->field ? ct_arena_printf(arena, "`%s` of `%s`", d->path, field)
                                   : ct_arena_printf(arena, "`%s`", d->path);
    if (!c->shows_values)
        return ct_arena_printf(arena, "%s %s", subject, verb);
    ct_str first = ct_json_text(arena, old ? old : now);
    if (!old || !now)
        return ct_arena_printf(arena, "%s %s: %s", subject, verb,
                               ct_excerpt(arena, first, CT_STR("")));
    ct_str second = ct_json_text(arena, now);
    return ct_arena_printf(arena, "%s was %s and is %s", subject, ct_excerpt(arena, first, second),
                           ct_excerpt(arena, second, first));
}

static ct_difference *add(comparison *c, spot at, ct_difference_kind kind) {
    CT_PUSH(c->arena, *c->found,
            (ct_difference){.kind = kind,
                            .subject = CT_OF_VALUE,
                            .version = at.version,
                            .field = at.field,
                            .path = at.path,
                            .old_place = c->old.places.at[at.old_at->mark],
                            .new_place = c->now.places.at[at.new_at->mark]});
    return &c->found->at[c->found->len - 1];
}

static spot at_nodes(spot at, const ct_node *old, const ct_node *now) {
    at.old_at = old ? old : at.old_at;
    at.new_at = now ? now : at.new_at;
    return at;
}

static spot at_first_unequal_item(spot at, const ct_node *old, const ct_node *now) {
    size_t i = 0;
    while (i < old->len && i < now->len && ct_node_equal(old->kids[i], now->kids[i]))
        i++;
    return old->len < now->len ? at_nodes(at, NULL, now->kids[i])
                               : at_nodes(at, old->kids[i], NULL);
}

static bool is_no_op(const ct_node *node) {
    return !node || node->flags & CT_NODE_NO_OP;
}

static void differ(comparison *c, spot at, const ct_node *old, const ct_node *now) {
    if (old && now && old->type == CT_SEQ && now->type == CT_SEQ)
        at = at_first_unequal_item(at, old, now);
    ct_difference_kind lone = old ? CT_DIFF_REMOVED : CT_DIFF_ADDED;
    ct_difference *d = add(c, at, old && now ? CT_DIFF_CHANGED : lone);
    d->subject = subject_of(at, old && now);
    d->no_op = is_no_op(old) && is_no_op(now);
    d->what = describe(c, d, old, now);
}

static const char *extend(const comparison *c, const char *path, ct_str key) {
    return ct_arena_printf(c->arena, "%s%s%.*s", path, *path ? "." : "", CT_FMT(key));
}

static spot enter(const comparison *c, spot at, const ct_node *entry) {
    /* Where a template's branches repeat a key, a NUL and a number follow it. */
    ct_str rest = ct_node_key(entry);
    ct_str key = c->docs_count ? ct_str_cut(&rest, '\0') : rest;
    spot inner = at;
    inner.role = ct_role_within(at.role, key, (ct_type)entry->type);
    inner.is_root = at.role == CT_ROLE_HOLDER && inner.role == CT_ROLE_SCHEMA;
    if (at.role == CT_ROLE_PROPERTIES) {
        inner.field = extend(c, at.field, key);
        inner.path = "";
    } else if (inner.is_root) {
        inner.field = inner.path = "";
    } else {
        inner.path = extend(c, at.path, key);
    }
    return inner;
}

static void compare(comparison *c, spot at, const ct_node *old, const ct_node *now);

static void compare_maps(comparison *c, spot at, const ct_node *old, const ct_node *now) {
    const ct_node *entry = NULL;
    CT_EACH(entry, old) {
        const ct_node *twin = ct_node_get(now, ct_node_key(entry));
        if (!twin || entry->type >= CT_SEQ || !ct_node_equal(entry, twin))
            compare(c, enter(c, at, entry), entry, twin);
    }
    CT_EACH(entry, now) {
        if (!ct_node_get(old, ct_node_key(entry)))
            compare(c, enter(c, at, entry), NULL, entry);
    }
}

/* A name for each version. Branches of a template may repeat one, so it ends in a count. */
static ct_str *version_names(const comparison *c, const ct_node *versions, ct_table *by_name) {
    ct_str *names = CT_NEW_ARRAY(c->arena, ct_str, versions->len);
    ct_table counts = {0};
    for (size_t i = 0; i < versions->len; i++) {
        ct_str name = ct_json_text(c->arena, CT_GET(versions->kids[i], "name"));
        void **count = ct_table_put(&counts, c->arena, name);
        *count = *count ? *count : CT_NEW(c->arena, size_t);
        names[i] =
            ct_str_of(ct_arena_printf(c->arena, "%.*s %zu", CT_FMT(name), ++*(size_t *)*count));
        *ct_table_put(by_name, c->arena, names[i]) = versions->kids[i];
    }
    return names;
}

static spot enter_version(const comparison *c, spot at, const ct_node *version) {
    const char *name = ct_arena_copy(c->arena, ct_node_text(CT_GET(version, "name")));
    return (spot){CT_ROLE_VERSION, name, NULL, "", at.old_at, at.new_at, false, false};
}

static void compare_versions(comparison *c, spot at, const ct_node *old, const ct_node *now) {
    ct_table olds = {0};
    ct_table news = {0};
    const ct_str *old_names = version_names(c, old, &olds);
    const ct_str *new_names = version_names(c, now, &news);
    bool moved = false;
    for (size_t i = 0; i < old->len; i++) {
        const ct_node *twin = ct_table_get(&news, old_names[i]);
        compare(c, enter_version(c, at, old->kids[i]), old->kids[i], twin);
        moved |= twin && old->len == now->len && twin != now->kids[i];
    }
    for (size_t i = 0; i < now->len; i++)
        if (!ct_table_get(&olds, new_names[i]))
            compare(c, enter_version(c, at, now->kids[i]), NULL, now->kids[i]);
    if (moved)
        add(c, at, CT_DIFF_REORDERED)->what = "the versions are in another order";
}

static void compare_items(comparison *c, spot at, const ct_node *old, const ct_node *now) {
    for (size_t i = 0; i < old->len; i++) {
        spot item = at;
        item.role = at.role == CT_ROLE_SCHEMAS ? CT_ROLE_SCHEMA : CT_ROLE_DATA;
        item.path = ct_arena_printf(c->arena, "%s[%zu]", at.path, i);
        compare(c, item, old->kids[i], now->kids[i]);
    }
}

static bool is_servers_doing(const comparison *c, spot at, const ct_node *old, const ct_node *now) {
    if (at.field && ct_live_same_bound(c->arena, old, now))
        return true;
    return is_no_op(old) && is_no_op(now);
}

/* Where all properties come or go at once, each is still named. So is each label or annotation of a
 * live CRD, since some of them do not count. */
static bool names_each_entry(const comparison *c, spot at) {
    return at.role == CT_ROLE_PROPERTIES ||
           (c->has_live && !at.version && ct_str_starts(ct_str_of(at.path), "metadata."));
}

static void sum_up_loosening(comparison *c, spot at, const ct_node *old, const ct_node *now) {
    c->loosened = ct_loosened_between(c->arena, old, now);
    if (!c->loosened.what)
        return;
    at.field = c->loosened.field;
    ct_difference *d =
        add(c, at_nodes(at, c->loosened.before, c->loosened.after), CT_DIFF_LOOSENED);
    d->subject = CT_OF_FIELD;
    d->what = c->loosened.what;
    d->detail = c->loosened.where;
}

static bool is_part_of_loosening(const comparison *c, spot at, const ct_node *old,
                                 const ct_node *now) {
    return ct_loosened_explains(&c->loosened, old ? old : now) ||
           (at.is_loosened && is_no_op(old) && is_no_op(now));
}

static void compare(comparison *c, spot at, const ct_node *old, const ct_node *now) {
    /* A server leaves out `annotations: null`, and may add some of its own. */
    if (c->has_live && names_each_entry(c, at)) {
        old = ct_node_type(old) == CT_NULL ? NULL : old;
        now = ct_node_type(now) == CT_NULL ? NULL : now;
    }
    const ct_node *either = old ? old : now;
    if (!either || (at.role == CT_ROLE_DOCS && !c->docs_count) ||
        (c->has_live && is_servers_doing(c, at, old, now)) || is_part_of_loosening(c, at, old, now))
        return;
    at = at_nodes(at, old, now);
    bool both = old && now && old->type == now->type;
    if (both && at.is_root && old->type == CT_MAP)
        sum_up_loosening(c, at, old, now);
    at.is_loosened |= ct_loosened_has_schema(&c->loosened, old);
    bool is_lone = (!old || !now) && ct_node_count(either);
    if (either->type == CT_MAP && (both || (is_lone && names_each_entry(c, at))))
        compare_maps(c, at, old, now);
    else if (both && at.role == CT_ROLE_VERSIONS && old->type == CT_SEQ)
        compare_versions(c, at, old, now);
    else if (both && old->type == CT_SEQ && old->len == now->len)
        compare_items(c, at, old, now);
    else if (!both || !ct_node_equal(old, now))
        differ(c, at, old, now);
}

void ct_compare_values(ct_arena *arena, const ct_snapshot *old, const ct_snapshot *now,
                       bool are_crds, bool are_templates, ct_differences *found) {
    if (ct_str_equal(old->json, now->json))
        return;
    comparison c = {.arena = arena,
                    .old = ct_snapshot_open(arena, old),
                    .now = ct_snapshot_open(arena, now),
                    .shows_values = are_crds,
                    .docs_count = are_templates,
                    .found = found};
    if (!c.old.root || !c.now.root) {
        CT_PUSH(arena, *found,
                (ct_difference){.kind = CT_DIFF_UNKNOWN,
                                .what = "it differs, and is too large to compare"});
        return;
    }
    if (are_crds) {
        ct_crd_find_no_ops(arena, ct_crd_build(arena, c.old.root, false));
        ct_crd_find_no_ops(arena, ct_crd_build(arena, c.now.root, false));
        c.has_live = ct_crd_is_live(c.old.root) || ct_crd_is_live(c.now.root);
    }
    if (c.has_live) {
        ct_live_mark(arena, c.old.root);
        ct_live_mark(arena, c.now.root);
    }
    compare(&c, (spot){.role = are_crds ? CT_ROLE_CRD : CT_ROLE_DATA, .path = ""}, c.old.root,
            c.now.root);
}
