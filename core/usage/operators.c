#include "usage/operators.h"

#include "base/buf.h"
#include "base/str.h"

#include <ctype.h>

static void put(ct_arena *arena, ct_operators *operators, ct_str word, ct_place place) {
    void **slot = word.len ? ct_table_put(operators, arena, word) : NULL;
    if (slot && !*slot)
        *slot = CT_COPY(arena, place);
}

static void add_name(ct_arena *arena, ct_operators *operators, ct_str name, ct_place place) {
    static const char *const fillers[] = {"kube",       "k8s",   "stack", "operator", "helm",
                                          "controller", "chart", "crds",  NULL};
    ct_buf words = {0};
    size_t last = 0;
    while (name.len) {
        ct_str word = ct_str_cut(&name, '-');
        if (ct_str_among(word, fillers))
            continue;
        ct_buf_puts(&words, words.len ? "-" : "");
        last = words.len;
        ct_buf_add(&words, word);
    }
    ct_str whole = ct_buf_finish(&words, arena);
    put(arena, operators, whole, place);
    /* As in argo-workflows or envoy-gateway. */
    put(arena, operators, ct_str_from(whole, last), place);
}

void ct_operators_add(ct_arena *arena, ct_operators *operators, ct_str name, ct_place place) {
    name = ct_str_cut(&name, '?');
    for (int left_to_skip = 0; name.len; left_to_skip -= left_to_skip > 0) {
        ct_str segment = ct_str_cut(&name, '/');
        /* A host, and the owner that follows it, say nothing of what is installed. */
        if (ct_str_has(segment, ".") && !ct_str_ends(segment, ".git") && name.len)
            left_to_skip = 2;
        if (!left_to_skip)
            add_name(arena, operators, ct_str_cut(&segment, '.'), place);
    }
}

const ct_place *ct_operators_find(ct_arena *arena, const ct_operators *operators,
                                  const ct_summary *crd) {
    char *kind = ct_arena_strdup(arena, crd->kind);
    for (char *at = kind; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    const ct_place *found = ct_table_get(operators, ct_str_of(kind));
    /* The CRD's name is its plural, and then the labels of its group. */
    for (ct_str rest = ct_str_of(crd->name); !found && ct_str_has(rest, ".");)
        found = ct_table_get(operators, ct_str_cut(&rest, '.'));
    return found;
}
