#include "diff/braces.h"

#include "base/buf.h"
#include "base/str.h"
#include "base/table.h"

/* Beyond this, braces within braces cannot be read. */
enum { LONGEST_NESTED = 70 };

typedef struct group {
    const char *key;
    ct_strvec members;
} group;

typedef struct groups {
    ct_table by_key;
    CT_VEC(group *) list;
} groups;

static void add_to_group(ct_arena *arena, groups *all, const char *key, const char *member) {
    void **slot = ct_table_put(&all->by_key, arena, ct_str_of(key));
    if (!*slot) {
        group *created = *slot = CT_NEW(arena, group);
        created->key = key;
        CT_PUSH(arena, all->list, created);
    }
    CT_PUSH(arena, ((group *)*slot)->members, member);
}

static const char *last_dot(const char *path) {
    const char *dot = NULL;
    for (const char *at = path; *at; at++) {
        dot = *at == '.' ? at : dot;
        at += *at == '\\' && at[1];
    }
    return dot;
}

static const char *in_braces(ct_arena *arena, ct_strvec texts) {
    if (texts.len == 1)
        return texts.at[0];
    ct_buf out = {0};
    for (size_t i = 0; i < texts.len; i++)
        ct_buf_printf(&out, "%c%s", i ? ',' : '{', texts.at[i]);
    ct_buf_putc(&out, '}');
    return ct_buf_finish(&out, arena).ptr;
}

/* The last segments that stand below the same parents share a pair of braces. */
ct_strvec ct_braces_fold(ct_arena *arena, ct_strvec paths) {
    ct_strvec folded = {0};
    groups by_name = {0};
    for (size_t i = 0; i < paths.len; i++) {
        const char *dot = last_dot(paths.at[i]);
        if (dot && paths.len > 1)
            add_to_group(arena, &by_name, dot + 1,
                         ct_arena_copy(arena, ct_str_between(paths.at[i], dot)));
        else
            CT_PUSH(arena, folded, paths.at[i]);
    }
    groups by_parents = {0};
    for (size_t i = 0; i < by_name.list.len; i++) {
        const group *name = by_name.list.at[i];
        ct_strvec parents = ct_braces_fold(arena, name->members);
        const char *all = in_braces(arena, parents);
        if (strlen(all) <= LONGEST_NESTED)
            parents = (ct_strvec){&all, 1, 1};
        for (size_t j = 0; j < parents.len; j++)
            add_to_group(arena, &by_parents, parents.at[j], name->key);
    }
    for (size_t i = 0; i < by_parents.list.len; i++) {
        const group *parents = by_parents.list.at[i];
        CT_PUSH(arena, folded,
                ct_arena_printf(arena, "%s.%s", parents->key, in_braces(arena, parents->members)));
    }
    return folded;
}
