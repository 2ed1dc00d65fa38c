#include "diff/braces.h"

#include "base/str.h"
#include "base/table.h"

/* Beyond this, braces within braces cannot be read. */
enum { LONGEST_NESTED = 70 };

static void add_to_group(ct_arena *arena, ct_table *all, const char *key, const char *member) {
    ct_strvec *members = CT_ENTRY(all, arena, ct_str_of(key), ct_strvec);
    CT_PUSH(arena, *members, member);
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
    return texts.len == 1 ? texts.at[0]
                          : ct_arena_printf(arena, "{%s}", ct_strvec_join(arena, texts, ","));
}

/* The last segments that stand below the same parents share a pair of braces. */
ct_strvec ct_braces_fold(ct_arena *arena, ct_strvec paths) {
    ct_strvec folded = {0};
    ct_table by_name = {0};
    for (size_t i = 0; i < paths.len; i++) {
        const char *dot = last_dot(paths.at[i]);
        if (dot && paths.len > 1)
            add_to_group(arena, &by_name, dot + 1,
                         ct_arena_copy(arena, ct_str_between(paths.at[i], dot)));
        else
            CT_PUSH(arena, folded, paths.at[i]);
    }
    ct_table by_parents = {0};
    for (size_t i = 0; i < by_name.entries.len; i++) {
        ct_strvec parents = ct_braces_fold(arena, *(ct_strvec *)by_name.entries.at[i]);
        const char *all = in_braces(arena, parents);
        if (strlen(all) <= LONGEST_NESTED)
            parents = (ct_strvec){&all, 1, 1};
        for (size_t j = 0; j < parents.len; j++)
            add_to_group(arena, &by_parents, parents.at[j], by_name.keys.at[i]);
    }
    for (size_t i = 0; i < by_parents.entries.len; i++)
        CT_PUSH(arena, folded,
                ct_arena_printf(arena, "%s.%s", by_parents.keys.at[i],
                                in_braces(arena, *(ct_strvec *)by_parents.entries.at[i])));
    return folded;
}
