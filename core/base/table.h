/* A hash table from strings to pointers, in an arena. A zeroed one is empty. Any number of threads
 * may look up while none adds. */
#ifndef CT_BASE_TABLE_H
#define CT_BASE_TABLE_H

#include "base/arena.h"

typedef struct ct_table {
    struct ct_slot *slots;
    size_t len, cap;
    ct_strvec keys;         /* those that ct_table_add() or CT_ENTRY() has copied, in that order */
    CT_VEC(void *) entries; /* those that CT_ENTRY() has made, in the same order */
} ct_table;

/* A variable's bytes, by which a pointer or a number serves as a key. */
#define CT_BYTES(variable)                                                                         \
    ((ct_str){(const char *)&(variable),                                                           \
              (size_t)((const char *)(&(variable) + 1) - (const char *)&(variable))})

void *ct_table_get(const ct_table *table, ct_str key);
/* The place of the key's value, which is NULL if the key is new. Good until the next call. The key
 * is not copied. */
void **ct_table_put(ct_table *table, ct_arena *arena, ct_str key);

/* These two copy a key that is new. The first is for a set, and gives whether it is. */
bool ct_table_add(ct_table *table, ct_arena *arena, ct_str key);
/* The key's value, which starts as zeros. */
#define CT_ENTRY(table, arena, key, type) ((type *)ct_table_entry(table, arena, key, sizeof(type)))
void *ct_table_entry(ct_table *table, ct_arena *arena, ct_str key, size_t size);

#endif
