#include "diff/growth.h"

#include "base/table.h"

#include <stdlib.h>

/* A field with all below it, or a whole version. */
typedef struct part {
    const ct_schema_pair *field;
    const char *version;
    int64_t bytes;
    struct part *parent;
    ct_table parts; /* by their names */
} part;

static part *part_named(ct_arena *arena, part *parent, ct_str name) {
    part *child = CT_ENTRY(&parent->parts, arena, name, part);
    child->parent = parent;
    return child;
}

static part *part_at(ct_arena *arena, part *root, const ct_schema_pair *at) {
    part *parent = at->parent ? part_at(arena, root, at->parent) : root;
    if (!at->is_property)
        return parent;
    part *found = part_named(arena, parent, ct_pair_key(at));
    found->field = at;
    return found;
}

static part *part_of(ct_arena *arena, part *root, const ct_difference *d) {
    const ct_site *site = d->site;
    if (d->subject == CT_OF_VERSION) {
        part *version = part_named(arena, root, CT_BYTES(d));
        version->version = d->version;
        return version;
    }
    if (!site->schema || !site->is_property)
        return site->schema ? part_at(arena, root, site->schema) : root;
    ct_schema_pair *field =
        CT_COPY(arena, (ct_schema_pair){site->schema, site->old, site->now, true});
    return part_at(arena, root, field);
}

typedef struct search {
    ct_arena *keep;
    int64_t whole;
    ct_growth_causes causes;
} search;

/* Whether it makes a tenth of the whole, or more. */
static bool matters(const search *s, const part *p) {
    return (p->bytes > 0) == (s->whole > 0) && llabs(p->bytes) * 10 >= llabs(s->whole);
}

/* Goes down for as long as a few parts make up most of one. */
static void explain(search *s, const part *p) {
    int64_t explained = 0;
    part **inner = (part **)p->parts.entries.at;
    for (size_t i = 0; i < p->parts.len; i++)
        explained += matters(s, inner[i]) ? llabs(inner[i]->bytes) : 0;
    if (p->parent && explained * 3 < llabs(p->bytes) * 2) {
        CT_PUSH(s->keep, s->causes,
                (ct_growth_cause){p->version ? ct_arena_strdup(s->keep, p->version) : NULL,
                                  p->field ? ct_schema_pair_path(s->keep, p->field) : NULL,
                                  p->bytes});
        return;
    }
    for (size_t i = 0; i < p->parts.len; i++)
        if (matters(s, inner[i]))
            explain(s, inner[i]);
}

static int by_size(const void *left, const void *right) {
    const ct_growth_cause *a = left;
    const ct_growth_cause *b = right;
    int order = CT_ORDER(llabs(b->bytes), llabs(a->bytes));
    return order ? order
                 : strcmp(a->field ? a->field : a->version, b->field ? b->field : b->version);
}

ct_growth_causes ct_growth_explain(ct_arena *keep, ct_arena *scratch, ct_differences found) {
    part root = {0};
    const ct_site *last = NULL;
    for (size_t i = 0; i < found.len; i++) {
        const ct_site *site = found.at[i].site;
        if (!site || found.at[i].kind == CT_DIFFERENCE_REORDERED ||
            (last && last->old == site->old && last->now == site->now))
            continue;
        last = site;
        int64_t bytes = ct_snapshot_entry_bytes(site->now) - ct_snapshot_entry_bytes(site->old);
        for (part *p = part_of(scratch, &root, &found.at[i]); p; p = p->parent)
            p->bytes += bytes;
    }
    search s = {.keep = keep, .whole = root.bytes};
    if (root.bytes)
        explain(&s, &root);
    CT_SORT(s.causes, by_size);
    return s.causes;
}
