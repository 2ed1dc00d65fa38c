/* A node of the shared tree. It means what kubectl would read, and knows where it was written.
 *
 * A node is a value together with the key that it stands under. Nodes live in their tree's arena.
 * Reading one may fill its caches, so a tree belongs to one thread at a time. Every function here
 * takes NULL, which reads as null. */
#ifndef CT_MANIFEST_NODE_H
#define CT_MANIFEST_NODE_H

#include "base/str.h"
#include "base/table.h"

typedef enum ct_style {
    CT_STYLE_PLAIN,
    CT_STYLE_SINGLE,
    CT_STYLE_DOUBLE, /* JSON's strings too */
    CT_STYLE_LITERAL,
    CT_STYLE_FOLDED,
    CT_STYLE_BLOCK,
    CT_STYLE_FLOW,
    CT_STYLE_ALIAS /* `*name`, and all that is below it */
} ct_style;

enum {
    CT_NODE_ENCODED = 1 << 0,       /* a scalar that nobody has asked for yet */
    CT_NODE_SIMPLE_KEY = 1 << 1,    /* JSON escapes nothing in its key */
    CT_NODE_SORTED = 1 << 2,        /* a map whose keys ascend */
    CT_NODE_INDEXED = 1 << 3,       /* a map with a hash index behind its `kids` */
    CT_NODE_MERGE = 1 << 4,         /* a `<<` entry */
    CT_NODE_DYNAMIC = 1 << 5,       /* Helm computes it, or another branch has another value */
    CT_NODE_DOC = 1 << 6,           /* documentation of a schema node; set by the CRD model */
    CT_NODE_NO_OP = 1 << 7,         /* the server stores the same without it; set by the model */
    CT_NODE_SIMPLE_TEXT = 1 << 8,   /* a string in which JSON escapes nothing */
    CT_NODE_KEPT = 1 << 9,          /* documentation that the user wants to stay */
    CT_NODE_UNSURE_PLACE = 1 << 10, /* Helm may render it under another key */
    CT_NODE_REPEATED = 1 << 11      /* in a template, its map has another entry of its key */
};

/* A map's entries as they were written, where that differs from what they mean: with the
 * duplicates that lose and with `<<`. */
typedef struct ct_written {
    ct_node **entries;
    uint32_t count;
} ct_written;

struct ct_node {
    union {
        const char *text;           /* numbers, booleans and null as JSON spells them */
        ct_node **kids;             /* of a map or a sequence */
        struct ct_encoded *encoded; /* while CT_NODE_ENCODED */
    };
    const char *key;
    ct_node *parent;
    const ct_written *written;
    uint32_t len; /* of `text` or `kids`; see ct_node_length() */
    uint32_t key_len;
    /* Offsets into the document: of the key or the dash, and around the value. */
    uint32_t entry, start, end;
    uint32_t json_bytes; /* 0 until it is asked for */
    uint32_t mark;       /* for a rewrite in progress; otherwise 0 */
    uint8_t type, style;
    uint16_t flags;
};

static inline ct_type ct_node_type(const ct_node *node) {
    return node ? (ct_type)node->type : CT_NULL;
}

static inline size_t ct_node_count(const ct_node *node) {
    return node && node->type >= CT_SEQ ? node->len : 0;
}

static inline const ct_node *ct_node_at(const ct_node *node, size_t index) {
    return node && index < ct_node_count(node) ? node->kids[index] : NULL;
}

static inline ct_str ct_node_key(const ct_node *node) {
    return node && node->key ? (ct_str){node->key, node->key_len} : CT_STR("");
}

static inline ct_written ct_node_written(const ct_node *node) {
    return node->written ? *node->written : (ct_written){node->kids, node->len};
}

static inline bool ct_node_is_block_scalar(const ct_node *node) {
    return node->style == CT_STYLE_LITERAL || node->style == CT_STYLE_FOLDED;
}

static inline bool ct_node_is_dynamic(const ct_node *node) {
    return node && node->flags & CT_NODE_DYNAMIC;
}

/* For caches and marks, which are no part of a node's meaning. */
static inline ct_node *ct_node_mutable(const ct_node *node) {
    return (ct_node *)node;
}

ct_str ct_node_text(const ct_node *node);   /* of a scalar; otherwise empty */
ct_str ct_node_string(const ct_node *node); /* of a string; otherwise empty */
/* That of a scalar's text, or a collection's count. A string that was measured is not decoded. */
static inline size_t ct_node_length(const ct_node *node) {
    return node->flags & CT_NODE_ENCODED && !node->json_bytes ? ct_node_text(node).len : node->len;
}
const ct_node *ct_node_get(const ct_node *map, ct_str key);
#define CT_GET(map, key) ct_node_get(map, CT_STR(key))
static inline bool ct_node_is_true(const ct_node *node) {
    return node && node->type == CT_BOOL && node->text[0] == 't';
}
/* What Go's `omitempty` leaves out: null, false, "", [] and {}. */
bool ct_node_is_empty(const ct_node *node);
bool ct_node_has_item(const ct_node *list, ct_str text);
/* The index of an item in a list that was read; this one takes no NULL. */
size_t ct_node_position(const ct_node *item);
/* Neither minds the order of a map's keys. */
bool ct_node_equal(const ct_node *a, const ct_node *b);
uint64_t ct_node_hash(const ct_node *node);

/* Makes ct_node_get() fast on a large map whose `kids` were just set. */
void ct_node_index(ct_node *map, ct_arena *arena);

#define CT_EACH(kid, node)                                                                         \
    for (size_t kid##_index = 0; ((kid) = ct_node_at(node, kid##_index)); kid##_index++)

/* A table's key for one node. It is the bytes of `*node`, which must stay where it is. */
static inline ct_str ct_node_address(const ct_node *const *node) {
    return (ct_str){(const char *)node, sizeof(void *)};
}

/* ct_table_put() for a node whose pointer has no lasting place. */
static inline void **ct_node_slot(ct_table *table, ct_arena *arena, const ct_node *node) {
    const ct_node **key = CT_NEW(arena, const ct_node *);
    *key = node;
    return ct_table_put(table, arena, ct_node_address(key));
}

#endif
