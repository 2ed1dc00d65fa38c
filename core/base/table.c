#include "base/table.h"

#include "base/str.h"

typedef struct ct_slot {
    ct_str key;
    void *value;
} ct_slot;

static ct_slot *find(const ct_table *table, ct_str key) {
    size_t mask = table->cap - 1;
    size_t at = (size_t)ct_str_hash(key) & mask;
    while (table->slots[at].key.ptr && !ct_str_equal(table->slots[at].key, key))
        at = (at + 1) & mask;
    return &table->slots[at];
}

void *ct_table_get(const ct_table *table, ct_str key) {
    return table->len ? find(table, key)->value : NULL;
}

void **ct_table_put(ct_table *table, ct_arena *arena, ct_str key) {
    if (table->len * 2 >= table->cap) {
        ct_table old = *table;
        table->cap = old.cap ? old.cap * 2 : 16;
        table->slots = CT_NEW_ARRAY(arena, ct_slot, table->cap);
        for (size_t i = 0; i < old.cap; i++)
            if (old.slots[i].key.ptr)
                *find(table, old.slots[i].key) = old.slots[i];
    }
    ct_slot *slot = find(table, key);
    if (!slot->key.ptr) {
        slot->key = key.ptr ? key : CT_STR("");
        table->len++;
    }
    return &slot->value;
}

void *ct_table_entry(ct_table *table, ct_arena *arena, ct_str key, size_t size) {
    void *entry = ct_table_get(table, key);
    if (!entry) {
        key = ct_str_copy(arena, key);
        entry = *ct_table_put(table, arena, key) = ct_arena_zeroed(arena, size);
        CT_PUSH(arena, table->keys, key.ptr);
        CT_PUSH(arena, table->entries, entry);
    }
    return entry;
}

bool ct_table_add(ct_table *table, ct_arena *arena, ct_str key) {
    if (ct_table_get(table, key))
        return false;
    key = ct_str_copy(arena, key);
    *ct_table_put(table, arena, key) = arena;
    CT_PUSH(arena, table->keys, key.ptr);
    return true;
}
