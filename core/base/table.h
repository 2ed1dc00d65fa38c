/* A hash table from strings to pointers, in an arena. A zeroed one is empty. It does not copy
 * its keys. Any number of threads may look up while none adds. */
#ifndef CT_BASE_TABLE_H
#define CT_BASE_TABLE_H

#include "base/arena.h"

typedef struct ct_table {
    struct ct_slot *slots;
    size_t len, cap;
} ct_table;

void *ct_table_get(const ct_table *table, ct_str key);
/* The place of the key's value, which is NULL if the key is new. Good until the next call. */
void **ct_table_put(ct_table *table, ct_arena *arena, ct_str key);

/* The key's value, which is made and zeroed if the key is new. */
void *ct_table_entry(ct_table *table, ct_arena *arena, ct_str key, size_t size);
#define CT_ENTRY(table, arena, key, type) ((type *)ct_table_entry(table, arena, key, sizeof(type)))

/* For a table that serves as a set. Gives whether the key is new. */
bool ct_table_add(ct_table *table, ct_arena *arena, ct_str key);

#endif
