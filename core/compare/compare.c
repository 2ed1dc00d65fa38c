#include "compare/compare.h"

#include "base/table.h"
#include "crd/keyword.h"
#include "crd/no_op.h"
#include "manifest/emit.h"

/* What the node at hand is. */
typedef enum role { DATA, CRD, SPEC, VERSIONS, VERSION, HOLDER, SCHEMA, PROPERTIES, SCHEMAS } role;

typedef struct spot {
    role role;
    const char *version;
    const char *field;   /* NULL outside a schema */
    const char *subpath; /* below the field's node, or in the object */
} spot;

typedef struct comparison {
    ct_arena *arena;
    bool shows_values;
    ct_differences found;
} comparison;

static const char *show(const comparison *c, const ct_node *node) {
    enum { LONGEST = 60 };
    ct_str json = ct_json_text(c->arena, node);
    size_t len = json.len < LONGEST ? json.len : LONGEST;
    while (len < json.len && (json.ptr[len] & 0xc0) == 0x80)
        len--;
    return ct_arena_printf(c->arena, "%.*s%s", (int)len, json.ptr, len < json.len ? "..." : "");
}

static const char *describe(const comparison *c, spot at, const ct_node *old, const ct_node *now) {
    ct_arena *arena = c->arena;
    const char *verb = !now ? "is gone" : !old ? "is new" : "differs";
    if (at.role == VERSION && (!old || !now))
        return ct_arena_printf(arena, "the whole version %s", verb);
    if (at.field && !*at.subpath)
        return ct_arena_printf(arena, "the field `%s` %s", *at.field ? at.field : ".", verb);
    const char *subject =
        at.field ? ct_arena_printf(arena, "`%s` of `%s`", at.subpath, *at.field ? at.field : ".")
                 : ct_arena_printf(arena, "`%s`", at.subpath);
    if (!c->shows_values)
        return ct_arena_printf(arena, "%s %s", subject, verb);
    if (old && now)
        return ct_arena_printf(arena, "%s was %s and is %s", subject, show(c, old), show(c, now));
    return ct_arena_printf(arena, "%s %s: %s", subject, verb, show(c, old ? old : now));
}

static void differ(comparison *c, spot at, const ct_node *old, const ct_node *now) {
    bool no_op = (!old || old->flags & CT_NODE_NO_OP) && (!now || now->flags & CT_NODE_NO_OP);
    CT_PUSH(c->arena, c->found,
            (ct_difference){at.version, at.field ? at.field : at.subpath, describe(c, at, old, now),
                            no_op});
}

static const char *extend(const comparison *c, const char *path, ct_str key) {
    return ct_arena_printf(c->arena, "%s%s%.*s", path, *path ? "." : "", CT_FMT(key));
}

static role role_in_schema(const ct_node *entry) {
    int keyword = ct_keyword_of(entry);
    if (keyword == CT_KEY_PROPERTIES)
        return PROPERTIES;
    if (keyword < CT_KEY_PROPERTIES || keyword > CT_KEY_LEGACY_ONE)
        return DATA;
    return keyword == CT_KEY_LEGACY_MAP || entry->type == CT_SEQ ? SCHEMAS : SCHEMA;
}

static spot enter(const comparison *c, spot at, const ct_node *entry) {
    static const struct {
        role outer;
        const char *key;
        role inner;
    } steps[] = {{CRD, "spec", SPEC},
                 {SPEC, "versions", VERSIONS},
                 {SPEC, "validation", HOLDER},
                 {VERSION, "schema", HOLDER},
                 {HOLDER, "openAPIV3Schema", SCHEMA}};
    ct_str key = ct_node_key(entry);
    if (at.role == PROPERTIES)
        return (spot){SCHEMA, at.version, extend(c, at.field, key), ""};
    spot inner = {DATA, at.version, at.field, extend(c, at.subpath, key)};
    if (at.role == SCHEMA || at.role == SCHEMAS)
        inner.role = at.role == SCHEMA ? role_in_schema(entry) : SCHEMA;
    for (size_t i = 0; i < CT_LENGTH(steps); i++)
        if (at.role == steps[i].outer && ct_str_is(key, steps[i].key))
            inner.role = steps[i].inner;
    return at.role == HOLDER && inner.role == SCHEMA ? (spot){SCHEMA, at.version, "", ""} : inner;
}

static void compare(comparison *c, spot at, const ct_node *old, const ct_node *now);

static void compare_maps(comparison *c, spot at, const ct_node *old, const ct_node *now) {
    for (int side = 0; side < 2; side++) {
        const ct_node *entry = NULL;
        CT_EACH(entry, side ? now : old) {
            const ct_node *twin = ct_node_get(side ? old : now, ct_node_key(entry));
            if ((side && twin) || (at.role == SCHEMA && ct_keyword_of(entry) < CT_DOC_KEYWORDS) ||
                (twin && entry->type < CT_SEQ && ct_node_equal(entry, twin)))
                continue;
            compare(c, enter(c, at, entry), side ? NULL : entry, side ? entry : twin);
        }
    }
}

static ct_str name_of(const comparison *c, const ct_node *version) {
    return ct_json_text(c->arena, CT_GET(version, "name"));
}

/* Of two with one name, the first counts. */
static ct_table by_name(const comparison *c, const ct_node *versions) {
    ct_table table = {0};
    for (size_t i = versions->len; i-- > 0;)
        *ct_table_put(&table, c->arena, name_of(c, versions->kids[i])) = versions->kids[i];
    return table;
}

static void compare_versions(comparison *c, spot at, const ct_node *old, const ct_node *now) {
    bool moved = false;
    for (int side = 0; side < 2; side++) {
        ct_table others = by_name(c, side ? old : now);
        const ct_node *version = NULL;
        CT_EACH(version, side ? now : old) {
            const ct_node *twin = ct_table_get(&others, name_of(c, version));
            spot inner = {VERSION, ct_arena_copy(c->arena, ct_node_text(CT_GET(version, "name"))),
                          NULL, ""};
            if (!side || !twin)
                compare(c, inner, side ? NULL : version, side ? version : twin);
            moved |= !side && twin && old->len == now->len && twin != now->kids[version_index];
        }
    }
    if (moved)
        CT_PUSH(c->arena, c->found,
                (ct_difference){NULL, at.subpath, "the versions are in another order", false});
}

static void compare(comparison *c, spot at, const ct_node *old, const ct_node *now) {
    const ct_node *either = old ? old : now;
    if (!either)
        return;
    bool both = old && now && old->type == now->type;
    /* Where all properties come or go at once, each is still named. */
    bool lone_properties = at.role == PROPERTIES && (!old || !now) && ct_node_count(either);
    if (either->type == CT_MAP && (both || lone_properties)) {
        compare_maps(c, at, old, now);
    } else if (both && at.role == VERSIONS && old->type == CT_SEQ) {
        compare_versions(c, at, old, now);
    } else if (both && old->type == CT_SEQ && old->len == now->len) {
        for (size_t i = 0; i < old->len; i++) {
            spot item = {at.role == SCHEMAS ? SCHEMA : DATA, at.version, at.field,
                         ct_arena_printf(c->arena, "%s[%zu]", at.subpath, i)};
            compare(c, item, old->kids[i], now->kids[i]);
        }
    } else if (!both || !ct_node_equal(old, now)) {
        differ(c, at, old, now);
    }
}

ct_differences ct_compare(ct_arena *arena, const ct_node *old, const ct_node *now, bool are_crds) {
    comparison c = {.arena = arena, .shows_values = are_crds};
    if (are_crds) {
        ct_crd_find_no_ops(arena, ct_crd_build(arena, old, false));
        ct_crd_find_no_ops(arena, ct_crd_build(arena, now, false));
    }
    compare(&c, (spot){.role = are_crds ? CRD : DATA, .subpath = ""}, old, now);
    return c.found;
}
