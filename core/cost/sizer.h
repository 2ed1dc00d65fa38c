/* Adds up the length of a JSON object that is never written. Private to this folder. */
#ifndef CT_COST_SIZER_H
#define CT_COST_SIZER_H

#include "manifest/emit.h"

#define CT_LAST_APPLIED "kubectl.kubernetes.io/last-applied-configuration"

/* The entries so far, each with a comma. */
typedef struct ct_sizer {
    int64_t bytes;
} ct_sizer;

static inline void ct_sizer_add(ct_sizer *sizer, const char *key, int64_t value_bytes) {
    sizer->bytes += (int64_t)strlen(key) + 4 + value_bytes;
}

static inline void ct_sizer_add_text(ct_sizer *sizer, const char *key, const char *text) {
    ct_sizer_add(sizer, key, ct_json_string_bytes(ct_str_of(text)));
}

static inline void ct_sizer_copy(ct_sizer *sizer, const ct_node *entry) {
    sizer->bytes += entry ? ct_json_entry_bytes(entry) + 1 : 0;
}

static inline int64_t ct_sizer_total(ct_sizer sizer) {
    return sizer.bytes ? sizer.bytes + 1 : 2;
}

/* A map of strings, without the last applied configuration, and with "" for null. */
static inline ct_sizer ct_sizer_of_strings(const ct_node *map) {
    ct_sizer sizer = {0};
    const ct_node *entry = NULL;
    CT_EACH(entry, map) {
        if (ct_str_is(ct_node_key(entry), CT_LAST_APPLIED))
            continue;
        ct_sizer_copy(&sizer, entry);
        sizer.bytes -= entry->type == CT_NULL ? 2 : 0;
    }
    return sizer;
}

#endif
