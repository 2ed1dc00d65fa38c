#include "compare/values.h"

#include "base/table.h"
#include "compare/live.h"
#include "compare/loosened.h"
#include "crd/model.h"
#include "crd/no_op.h"
#include "manifest/emit.h"
#include "schema/keyword.h"
#include "schema/role.h"

typedef struct spot {
    ct_role role;
    const char *version;
    const char *field;              /* NULL outside a schema */
    const char *path;               /* below the field's node, or in the object */
    const ct_node *old_at, *new_at; /* the nearest node that each side has */
    bool is_root;                   /* of a schema */
    bool is_loosened;               /* here or above */
    bool is_property;
    bool is_in_keyword; /* the site is settled for all below */
    ct_site site;
} spot;

typedef struct comparison {
    ct_arena *arena;
    const ct_placed_tree *old, *now;
    ct_value_options options;
    bool as_stored;       /* what a server adds, fills in or leaves out is no difference */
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

static bool wants_sites(const comparison *c) {
    return c->options.scrutiny == CT_EVERY_DETAIL;
}

static ct_difference_subject subject_of(const comparison *c, spot at, bool on_both_sides) {
    if (at.role == CT_ROLE_DOCS && c->options.has_digests)
        return CT_OF_DOCS;
    if (at.role == CT_ROLE_VERSION && !on_both_sides)
        return CT_OF_VERSION;
    return at.field && !*at.path ? CT_OF_FIELD : CT_OF_VALUE;
}

static const char *describe(const comparison *c, const ct_difference *d, const ct_node *old,
                            const ct_node *now) {
    static const char *const verbs[] = {[CT_DIFFERENCE_ADDED] = "is new",
                                        [CT_DIFFERENCE_REMOVED] = "is gone",
                                        [CT_DIFFERENCE_CHANGED] = "differs"};
    ct_arena *arena = c->arena;
    const char *verb = verbs[d->kind];
    const char *field = d->field && *d->field ? d->field : ".";
    if (d->subject == CT_OF_VERSION)
        return ct_arena_printf(arena, "the whole version %s", verb);
    if (d->subject == CT_OF_FIELD)
        return ct_arena_printf(arena, "the field `%s` %s", field, verb);
    const char *subject = d->field ? ct_arena_printf(arena, "`%s` of `%s`", d->path, field)
                                   : ct_arena_printf(arena, "`%s`", d->path);
    if (!c->options.are_crds)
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
                            .old_place = ct_placed_at(c->old, at.old_at),
                            .new_place = ct_placed_at(c->now, at.new_at)});
    ct_difference *d = &c->found->at[c->found->len - 1];
    if (wants_sites(c))
        d->site = CT_COPY(c->arena, at.site);
    return d;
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
    ct_difference_kind lone = old ? CT_DIFFERENCE_REMOVED : CT_DIFFERENCE_ADDED;
    ct_difference *d = add(c, at, old && now ? CT_DIFFERENCE_CHANGED : lone);
    d->subject = subject_of(c, at, old && now);
    d->no_op = is_no_op(old) && is_no_op(now);
    d->what = d->site ? NULL : describe(c, d, old, now);
    const ct_harm *harm = ct_loosened_harm(&c->loosened, old ? old : now);
    if (harm)
        d->detail = ct_arena_printf(c->arena, "that is more than a loosening: %s", harm->effect);
}

static const char *extend(const comparison *c, const char *path, ct_str key) {
    size_t len = strlen(path);
    char *longer = ct_arena_zeroed(c->arena, len + key.len + 2);
    memcpy(longer, path, len + 1);
    if (len)
        longer[len++] = '.';
    memcpy(longer + len, key.ptr, key.len);
    return longer;
}

static spot enter(const comparison *c, spot at, const ct_node *entry) {
    /* Where a template's branches repeat a key, a NUL and a number follow it. */
    ct_str rest = ct_node_key(entry);
    ct_str key = c->options.docs_count ? ct_str_cut(&rest, '\0') : rest;
    spot inner = at;
    inner.role = ct_role_within(at.role, key, (ct_type)entry->type);
    inner.is_root = at.role == CT_ROLE_HOLDER && inner.role == CT_ROLE_SCHEMA;
    inner.is_property = at.role == CT_ROLE_PROPERTIES;
    if (inner.is_property) {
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
        if (!twin || !ct_str_equal(ct_placed_json(c->old, entry), ct_placed_json(c->now, twin)))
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
        size_t *count = CT_ENTRY(&counts, c->arena, name, size_t);
        names[i] = ct_str_printf(c->arena, "%.*s %zu", CT_FMT(name), ++*count);
        *ct_table_put(by_name, c->arena, names[i]) = versions->kids[i];
    }
    return names;
}

static spot enter_version(const comparison *c, spot at, const ct_node *version) {
    at.role = CT_ROLE_VERSION;
    at.version = ct_arena_copy(c->arena, ct_node_text(CT_GET(version, "name")));
    at.path = "";
    return at;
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
        add(c, at, CT_DIFFERENCE_REORDERED)->what = "the versions are in another order";
}

static void compare_items(comparison *c, spot at, const ct_node *old, const ct_node *now) {
    for (size_t i = 0; i < old->len; i++) {
        spot item = at;
        item.role = at.role == CT_ROLE_SCHEMAS ? CT_ROLE_SCHEMA : CT_ROLE_DATA;
        item.path = ct_arena_printf(c->arena, "%s[%zu]", at.path, i);
        compare(c, item, old->kids[i], now->kids[i]);
    }
}

static bool is_servers_doing(spot at, const ct_node *old, const ct_node *now) {
    return (at.field && ct_live_same_bound(old, now)) || (is_no_op(old) && is_no_op(now));
}

/* Where all properties come or go at once, each is still named. So is each label or annotation of a
 * live CRD, since some of them do not count. */
static bool names_each_entry(const comparison *c, spot at) {
    return at.role == CT_ROLE_PROPERTIES ||
           (c->as_stored && !at.version && ct_str_starts(ct_str_of(at.path), "metadata."));
}

static void sum_up_loosening(comparison *c, spot at, const ct_node *old, const ct_node *now) {
    c->loosened = ct_loosened_between(c->arena, old, now, now->parent->parent);
    if (!c->loosened.what)
        return;
    at.field = c->loosened.field;
    ct_difference *d =
        add(c, at_nodes(at, c->loosened.before, c->loosened.after), CT_DIFFERENCE_LOOSENED);
    d->subject = CT_OF_FIELD;
    d->what = c->loosened.what;
    d->detail = c->loosened.where;
}

static bool is_part_of_loosening(const comparison *c, spot at, const ct_node *old,
                                 const ct_node *now) {
    return ct_loosened_explains(&c->loosened, old ? old : now) ||
           (at.is_loosened && is_no_op(old) && is_no_op(now));
}

/* Whether it is the schema of the root, of a field, or of the elements of one. */
static bool is_structural(spot at, const ct_node *old, const ct_node *now) {
    if (at.role != CT_ROLE_SCHEMA || ct_node_type(old) != CT_MAP || ct_node_type(now) != CT_MAP)
        return false;
    return at.is_root || at.is_property || ct_keyword_of(old) == CT_KEY_ITEMS ||
           ct_keyword_of(old) == CT_KEY_ADDITIONAL;
}

static void move_site(const comparison *c, spot *at, const ct_node *old, const ct_node *now) {
    ct_site *site = &at->site;
    site->old = old;
    site->now = now;
    site->is_property = at->is_property;
    if (at->role == CT_ROLE_VERSION) {
        site->old_version = old;
        site->new_version = now;
    }
    if (!is_structural(*at, old, now)) {
        at->is_in_keyword = site->schema && at->role != CT_ROLE_PROPERTIES;
        return;
    }
    site->schema = CT_COPY(c->arena, (ct_schema_pair){site->schema, old, now, at->is_property});
}

static void compare(comparison *c, spot at, const ct_node *old, const ct_node *now) {
    /* A server leaves out `annotations: null`, and may add some of its own. */
    if (c->as_stored && names_each_entry(c, at)) {
        old = ct_node_type(old) == CT_NULL ? NULL : old;
        now = ct_node_type(now) == CT_NULL ? NULL : now;
    }
    const ct_node *either = old ? old : now;
    bool skips_docs = !c->options.docs_count && !c->options.has_digests;
    if (!either || (at.role == CT_ROLE_DOCS && skips_docs) ||
        (c->as_stored && is_servers_doing(at, old, now)) || is_part_of_loosening(c, at, old, now))
        return;
    at = at_nodes(at, old, now);
    bool both = old && now && old->type == now->type;
    if (wants_sites(c) && !at.is_in_keyword)
        move_site(c, &at, old, now);
    if (!wants_sites(c) && both && at.is_root && old->type == CT_MAP)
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
                       ct_value_options options, ct_differences *found) {
    if (ct_str_equal(old->json, now->json))
        return;
    ct_placed_tree *trees = CT_NEW_ARRAY(arena, ct_placed_tree, 2);
    trees[0] = ct_snapshot_open(arena, old);
    trees[1] = ct_snapshot_open(arena, now);
    comparison c = {
        .arena = arena, .old = &trees[0], .now = &trees[1], .options = options, .found = found};
    if (!c.old->root || !c.now->root) {
        CT_PUSH(arena, *found,
                (ct_difference){.kind = CT_DIFFERENCE_UNKNOWN,
                                .what = "it differs, and is too large to compare"});
        return;
    }
    c.as_stored = options.are_crds &&
                  (wants_sites(&c) || ct_crd_is_live(c.old->root) || ct_crd_is_live(c.now->root));
    for (size_t i = 0; options.are_crds && i < 2; i++) {
        ct_crd_find_no_ops(arena, ct_crd_build(arena, trees[i].root, false));
        if (c.as_stored)
            ct_live_mark(arena, trees[i].root);
    }
    spot top = {.role = options.are_crds ? CT_ROLE_CRD : CT_ROLE_DATA,
                .path = "",
                .site = {.old_tree = c.old, .new_tree = c.now}};
    compare(&c, top, c.old->root, c.now->root);
}
