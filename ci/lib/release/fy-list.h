/* The circular, doubly linked list that libfyaml's sources expect. The header of this name in
 * libfyaml 0.7.12 is under the GPL, unlike the rest, and linking it in would bind the whole program
 * to that licence. So a release builds libfyaml with this one. */
#ifndef CT_FY_LIST_H
#define CT_FY_LIST_H

#include <stdbool.h>
#include <stddef.h>

struct list_head {
    struct list_head *next, *prev;
};

#define container_of(inner, type, member) ((type *)((char *)(inner)-offsetof(type, member)))
#define list_entry container_of
#define list_first_entry(ring, type, member) container_of((ring)->next, type, member)
#define list_last_entry(ring, type, member) container_of((ring)->prev, type, member)

static inline void list_join(struct list_head *left, struct list_head *right) {
    left->next = right;
    right->prev = left;
}

static inline void INIT_LIST_HEAD(struct list_head *ring) {
    list_join(ring, ring);
}

static inline bool list_empty(const struct list_head *ring) {
    return ring->next == ring;
}

static inline bool list_is_singular(const struct list_head *ring) {
    return ring->next != ring && ring->next->next == ring;
}

static inline void list_add(struct list_head *item, struct list_head *after) {
    list_join(item, after->next);
    list_join(after, item);
}

static inline void list_add_tail(struct list_head *item, struct list_head *before) {
    list_add(item, before->prev);
}

static inline void list_del(struct list_head *item) {
    list_join(item->prev, item->next);
}

/* Moves the items of `ring`, which must have some. Its head is left as it is. */
static inline void list_splice(const struct list_head *ring, struct list_head *after) {
    list_join(ring->prev, after->next);
    list_join(after, ring->next);
}

#endif
