#include "string_set.h"

#include <stdlib.h>

static int by_text(const void *a, const void *b) {
    ct_str x = ((const ct_list_string *)a)->text;
    ct_str y = ((const ct_list_string *)b)->text;
    if (x.len != y.len)
        return x.len < y.len ? -1 : 1;
    return x.len ? memcmp(x.ptr, y.ptr, x.len) : 0;
}

static int by_text_and_index(const void *a, const void *b) {
    int order = by_text(a, b);
    return order ? order
                 : CT_ORDER(((const ct_list_string *)a)->index, ((const ct_list_string *)b)->index);
}

void ct_string_set_read(const ct_check *c, const ct_node *list, const char *key,
                        ct_string_set *set) {
    set->count = c->h->count(list);
    set->sorted = set->count <= CT_FEW_STRINGS
                      ? set->few
                      : c->h->alloc(c->run, set->count * sizeof(ct_list_string));
    for (size_t i = 0; i < set->count; i++) {
        const ct_node *item = c->h->at(list, i);
        set->sorted[i] =
            (ct_list_string){key ? ct_get_string(c, item, key) : ct_string(c, item), i};
    }
    qsort(set->sorted, set->count, sizeof(ct_list_string), by_text_and_index);
}

bool ct_string_set_has(const ct_string_set *set, ct_str string) {
    ct_list_string wanted = {string, 0};
    return bsearch(&wanted, set->sorted, set->count, sizeof wanted, by_text) != NULL;
}

void ct_check_unique(ct_check *c, const ct_node *list, const char *key) {
    ct_string_set set;
    ct_string_set_read(c, list, key, &set);
    for (size_t i = 1; i < set.count; i++) {
        const ct_list_string *string = &set.sorted[i];
        if (by_text(string - 1, string) == 0)
            ct_check_relation(ct_because(c, "twice"), c->h->at(list, string->index),
                              "remove or rename one of the two", "`%s` has \"%s\" twice",
                              ct_quote(c, c->h->key(list)).text, ct_quote(c, string->text).text);
    }
}
