#include "base/table.h"

#include "base/str.h"

typedef struct ct_slot {
    const char *key; /* NULL while it is free */
    uint32_t len, hash;
    void *value;
} ct_slot;

static ct_slot slot_for(ct_str key) {
    return (ct_slot){key.ptr ? key.ptr : "", (uint32_t)key.len, .hash = (uint32_t)ct_str_hash(key)};
}

static bool has_same_key(const ct_slot *a, const ct_slot *b) {
    return a->hash == b->hash && ct_str_equal((ct_str){a->key, a->len}, (ct_str){b->key, b->len});
}

static ct_slot *find(const ct_table *table, ct_slot sought) {
    size_t mask = table->cap - 1;
    size_t at = sought.hash & mask;
    while (table->slots[at].key && !has_same_key(&table->slots[at], &sought))
        at = (at + 1) & mask;
    return &table->slots[at];
}

void *ct_table_get(const ct_table *table, ct_str key) {
    return table->len ? find(table, slot_for(key))->value : NULL;
}

void **ct_table_put(ct_table *table, ct_arena *arena, ct_str key) {
    if (table->len * 2 >= table->cap) {
        ct_table old = *table;
        table->cap = old.cap ? old.cap * 2 : 16;
        table->slots = CT_NEW_ARRAY(arena, ct_slot, table->cap);
        for (size_t i = 0; i < old.cap; i++)
            if (old.slots[i].key)
                *find(table, old.slots[i]) = old.slots[i];
    }
    ct_slot sought = slot_for(key);
    ct_slot *slot = find(table, sought);
    if (!slot->key) {
        *slot = sought;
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
