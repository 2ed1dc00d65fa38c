#include "object/passed.h"

#include "object/compile.h"
#include "object/judge.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { SLOTS = 16384 };

typedef struct entry {
    ct_rules_effort effort;
    size_t len;
    char key[];
} entry;

/* An entry never changes or goes, so to read one takes no lock. Since slots are never freed, a
 * value gets one only when it comes for the second time. */
typedef struct slot {
    _Atomic uint64_t hash; /* of the last value that came while the slot was free */
    _Atomic(entry *) entry;
} slot;

struct ct_passed {
    slot slots[SLOTS];
};

ct_passed *ct_passed_new(void) {
    return ct_heap_zeroed(1, sizeof(ct_passed));
}

void ct_passed_free(ct_passed *passed) {
    for (size_t i = 0; i < SLOTS; i++)
        free(passed->slots[i].entry);
    free(passed);
}

static inline bool add_bytes(ct_passed_key *key, const void *bytes, size_t count) {
    if (count > sizeof key->bytes - key->len)
        return false;
    memcpy(key->bytes + key->len, bytes, count);
    key->len += count;
    return true;
}

/* A property goes by its position in the schema, and any other entry by its key. */
static bool add_node(ct_passed_key *key, const ct_node *node, uint64_t fields) {
    bool is_declared = node->mark & CT_MARK_DECLARED;
    uint32_t name = is_declared ? node->mark >> CT_POSITION_SHIFT : node->key_len;
    uint8_t head[] = {(uint8_t)(node->type << 1 | is_declared), (uint8_t)name, 0};
    size_t count_at = key->len + sizeof head - 1;
    if (ct_node_is_dynamic(node) || name > UINT8_MAX || node->len > UINT8_MAX ||
        !add_bytes(key, head, sizeof head) ||
        (!is_declared && name && !add_bytes(key, node->key, name)))
        return false;
    if (node->type < CT_SEQ) {
        key->bytes[count_at] = (char)node->len;
        return !node->len || add_bytes(key, node->text, node->len);
    }
    uint8_t count = 0;
    for (size_t i = 0; i < node->len; i++) {
        const ct_node *kid = node->kids[i];
        if (kid->mark & CT_MARK_DECLARED && ct_cel_field_bits(ct_node_key(kid)) & ~fields)
            continue;
        if (!add_node(key, kid, fields))
            return false;
        count++;
    }
    key->bytes[count_at] = (char)count;
    return true;
}

bool ct_passed_key_make(ct_passed_key *key, int kubernetes, const ct_structural *schema,
                        const ct_node *value) {
    uintptr_t context[] = {(uintptr_t)schema, (uintptr_t)kubernetes};
    key->len = 0;
    if (!add_bytes(key, context, sizeof context) || !add_node(key, value, schema->rules->fields))
        return false;
    key->hash = ct_str_hash((ct_str){key->bytes, key->len});
    return true;
}

const ct_rules_effort *ct_passed_find(const ct_passed *passed, const ct_passed_key *key) {
    const slot *place = &passed->slots[key->hash % SLOTS];
    const entry *found = place->hash == key->hash ? place->entry : NULL;
    return found && ct_str_equal((ct_str){found->key, found->len}, (ct_str){key->bytes, key->len})
               ? &found->effort
               : NULL;
}

void ct_passed_add(ct_passed *passed, const ct_passed_key *key, ct_rules_effort effort) {
    slot *place = &passed->slots[key->hash % SLOTS];
    if (place->entry || atomic_exchange(&place->hash, key->hash) != key->hash)
        return;
    entry *added = ct_heap_zeroed(1, sizeof *added + key->len);
    added->effort = effort;
    added->len = key->len;
    memcpy(added->key, key->bytes, key->len);
    entry *none = NULL;
    if (!atomic_compare_exchange_strong(&place->entry, &none, added))
        free(added);
}
