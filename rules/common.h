/* Small pure helpers that several packs need. Like the packs, it sees plugin.h and nothing of
 * core/, and it is all inline so that each pack stays a shared object on its own. */
#ifndef CT_RULES_COMMON_H
#define CT_RULES_COMMON_H

#include <crdtrim/plugin.h>

/* For comparison functions: -1, 0 or 1. */
#define CT_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

/* ---- Text ---- */

static inline ct_str ct_str_from(ct_str text, size_t start) {
    return (ct_str){text.ptr + start, text.len - start};
}

static inline bool ct_str_starts(ct_str text, const char *prefix) {
    size_t len = strlen(prefix);
    return text.len >= len && ct_str_is((ct_str){text.ptr, len}, prefix);
}

static inline bool ct_str_ends(ct_str text, const char *suffix) {
    size_t len = strlen(suffix);
    return text.len >= len && ct_str_is(ct_str_from(text, text.len - len), suffix);
}

/* `choices` ends with NULL. */
static inline bool ct_str_among(ct_str text, const char *const *choices) {
    while (*choices && !ct_str_is(text, *choices))
        choices++;
    return *choices != NULL;
}

#define CT_CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The offset of the first byte that is one of `bytes`; the length if there is none. */
static inline size_t ct_str_find_any(ct_str text, const char *bytes) {
    size_t at = 0;
    while (at < text.len && (!text.ptr[at] || !strchr(bytes, text.ptr[at])))
        at++;
    return at;
}

/* Gives the text before the first of `separators`, and leaves in `rest` what follows that. */
static inline ct_str ct_str_cut_any(ct_str *rest, const char *separators) {
    ct_str first = {rest->ptr, ct_str_find_any(*rest, separators)};
    *rest = ct_str_from(*rest, first.len + (first.len < rest->len));
    return first;
}

static inline ct_str ct_str_strip(ct_str text) {
    while (text.len && (unsigned char)text.ptr[text.len - 1] <= ' ')
        text.len--;
    while (text.len && (unsigned char)text.ptr[0] <= ' ')
        text = ct_str_from(text, 1);
    return text;
}

/* The string under `key`; empty if there is none, or if Helm has yet to fill it in. */
static inline ct_str ct_known_string(const ct_host *h, const ct_node *map, const char *key) {
    const ct_node *value = h->get(map, ct_str_of(key));
    return h->type(value) == CT_STRING && !h->is_dynamic(value) ? h->text(value) : CT_STR("");
}

/* The words one after the other, each with a blank before it. */
static inline const char *ct_joined(const ct_host *h, ct_run *run, const char *const *words,
                                    size_t count) {
    size_t size = 1;
    for (size_t i = 0; i < count; i++)
        size += 1 + strlen(words[i]);
    char *text = h->alloc(run, size), *end = text;
    for (size_t i = 0; i < count; i++) {
        *end++ = ' ';
        end = stpcpy(end, words[i]);
    }
    return text;
}

/* ---- Figures ---- */

/* Rounded; 0 of nothing. Print it with "%lld". */
static inline long long ct_rounded_percent(int64_t part, int64_t whole) {
    return whole > 0 ? (part * 100 + whole / 2) / whole : 0;
}

/* "1 node", "2,065 nodes": `noun` takes an s. */
static inline const char *ct_counted(const ct_host *h, ct_run *run, int64_t count,
                                     const char *noun) {
    return h->format(run, "%s %s%s", h->number(run, count), noun, count == 1 ? "" : "s");
}

/* The JSON that goes with a map's entry, whose key needs no escapes: key, value and a comma. */
static inline int64_t ct_entry_bytes(const ct_host *h, const ct_node *entry) {
    return (int64_t)(h->key(entry).len + strlen("\"\":,")) + h->json_bytes(entry);
}

#endif
