/* One document's tree, and the steps by which a reader builds it. Everything lives in the arena,
 * and nodes point into the text, which must outlast them. */
#ifndef CT_MANIFEST_TREE_H
#define CT_MANIFEST_TREE_H

#include "manifest/node.h"

/* Far above real use: the deepest known file has 38 levels, and the largest CRD 2.7 MB. */
enum {
    CT_MAX_DEPTH = 1000,
    CT_MAX_NODES = 4000000,
    /* For each token, libyaml looks at every bracket that is open. */
    CT_BURIED_DEPTH = 64,
    CT_MAX_BURIED_NODES = 10000,
    CT_MAX_ACTIONS = 1000000,
    CT_MAX_ALIAS_NODES = 1000000,
    CT_MAX_MERGED_ENTRIES = 250000,
    CT_MAX_ALIAS_BYTES = 64 << 20,
    CT_MAX_DOCUMENT_BYTES = 128 << 20
};

#define CT_DOCUMENT_TOO_LARGE "this document is larger than the limit of 128 MiB"

typedef struct ct_anchor {
    ct_str name;
    const ct_node *node;
    size_t aliases;
    bool closed;
    bool is_dynamic;  /* Helm actions may decide its value */
    bool is_untraced; /* they may define its name again, or use it where no alias shows */
} ct_anchor;

typedef struct ct_alias {
    ct_node *node;
    const ct_node *origin;
    ct_anchor *anchor;
} ct_alias;

typedef struct ct_span {
    uint32_t start, end;
} ct_span;

typedef CT_VEC(ct_span) ct_spans; /* in order, and apart */

/* Lengthens the last span to take in the next, unless that makes it longer than `most`. */
static inline void ct_spans_add_run(ct_spans *runs, ct_arena *arena, ct_span next, size_t most) {
    if (runs->len && next.end - runs->at[runs->len - 1].start <= most)
        runs->at[runs->len - 1].end = next.end;
    else
        CT_PUSH(arena, *runs, next);
}

typedef enum ct_action_kind {
    CT_ACTION_TEXT,    /* prints a literal */
    CT_ACTION_OUTPUT,  /* prints something that depends on values */
    CT_ACTION_CONTROL, /* prints nothing: if, else, end, with, range, a comment, an assignment */
} ct_action_kind;

/* What an action does to the order in which text is rendered. */
typedef enum ct_action_flow {
    CT_FLOW_NONE,
    CT_FLOW_JUMP, /* break, continue */
    CT_FLOW_OPEN, /* if, with, range, define, block */
    CT_FLOW_ELSE,
    CT_FLOW_END
} ct_action_flow;

/* What may be rendered from some place up to the next line of YAML, under any values. Each number
 * is the highest possible, or -1 if there can be no such thing. Levels are ct_line_level()'s. */
typedef struct ct_sequel {
    int rest_level;  /* of text on the rest of the current line, counted from the place */
    int rest_blanks; /* blanks that end the current line */
    int next_level;  /* of the next line of YAML */
    int blank_line;  /* the indentation of a blank line or a comment before that */
    bool has_action;
    bool ends_document;
} ct_sequel;

/* Text that is rendered together or not at all. NULL is what is always rendered. */
typedef struct ct_branch {
    const struct ct_branch *outer;
    size_t depth;
    size_t opener; /* the index of the action that starts it */
    bool is_loop;
    bool is_definition; /* `define` or `block`: it may be included anywhere */
} ct_branch;

/* Whether `branch` is `outer`, or is nested in it. */
static inline bool ct_branch_lies_in(const ct_branch *branch, const ct_branch *outer) {
    while (branch && branch != outer)
        branch = branch->outer;
    return branch == outer;
}

/* A Helm action, from its "{{" to past its "}}". */
typedef struct ct_action {
    uint32_t start, end;
    uint32_t trimmed_start;  /* before the space that "{{-" trims; otherwise `start` */
    const ct_branch *branch; /* of the text after it */
    int indent;              /* from `nindent N` or `indent N`; otherwise -1 */
    /* The lowest level at which it may put a line, by printing or by repeating it; -1 if its
     * trimming moves a line. */
    int lowest_level;
    ct_sequel sequel; /* from its start */
    ct_action_kind kind;
    ct_action_flow flow;
    bool includes;            /* prints another template or a file */
    bool own_line;            /* its lines hold nothing but actions */
    bool trims_next;          /* ends in "-}}" */
    bool ends_earlier_branch; /* an `else` or `end` whose `if` is in an earlier document */
} ct_action;

/* An action in documentation that is surely meant as text. */
typedef struct ct_stray {
    const ct_node *node;
    ct_span span;
} ct_stray;

typedef CT_VEC(ct_stray) ct_strays;

typedef struct ct_tree {
    ct_arena *arena;
    ct_str source; /* as written */
    ct_str text;   /* as parsed: the same, but that a template's actions are masked */
    ct_node *root; /* NULL if the document is empty */
    CT_VEC(ct_alias) aliases;
    CT_VEC(ct_action) actions;
    CT_VEC(ct_anchor *) anchors;                /* only if there are actions */
    ct_spans dynamic_anchors, untraced_anchors; /* the values and the aliases of such anchors */
    ct_strays strays;                           /* once ct_escapes_find() has looked for them */
    ct_quirk *quirks, *last_quirk;
    bool is_template;          /* Helm renders it, even if it has no actions */
    bool separator_has_action; /* its chunk's; left for the caller to set */
    bool is_part_of_list;      /* the same */
    bool irregular;            /* some map has duplicate keys or a merge */
    bool actions_pass_limit;   /* which is then the error */

    const char *error; /* the first; the tree is then of no use */
    size_t error_offset;

    CT_VEC(ct_node *) stack; /* children of the collections that are still open */
    size_t nodes, merged;
} ct_tree;

/* Records an error, and returns NULL for the reader to return. */
ct_node *ct_tree_fail(ct_tree *tree, size_t offset, const char *format, ...) CT_PRINTF(3, 4);
void ct_tree_quirk(ct_tree *tree, ct_quirk_kind kind, const ct_node *node, size_t offset,
                   ct_str written);
/* Forgets a failed attempt, for another reader to try. */
void ct_tree_restart(ct_tree *tree);
/* Fails the tree, naming the limit, if it has too many nodes or levels. */
bool ct_tree_within_limits(ct_tree *tree, size_t depth, size_t offset);
ct_node *ct_tree_fail_too_many(ct_tree *tree, size_t offset);

static inline ct_node *ct_tree_node(ct_tree *tree, ct_type type, ct_style style, size_t start) {
    ct_node *node = ct_arena_take(tree->arena, sizeof *node);
    *node = (ct_node){.type = (uint8_t)type,
                      .style = (uint8_t)style,
                      .entry = (uint32_t)start,
                      .start = (uint32_t)start,
                      .end = (uint32_t)start};
    tree->nodes++;
    return node;
}

static inline void ct_node_set_text(ct_node *node, ct_str text) {
    node->text = text.ptr;
    node->len = (uint32_t)text.len;
}

static inline void ct_node_set_key(ct_node *node, ct_str key) {
    node->key = key.ptr;
    node->key_len = (uint32_t)key.len;
}

static inline void ct_tree_push(ct_tree *tree, ct_node *kid) {
    CT_PUSH(tree->arena, tree->stack, kid);
}

/* Of two entries of one key in a template, whether the earlier one counts. Of two names or flags,
 * the later one does. */
bool ct_tree_outweighs(const ct_node *entry, const ct_node *later);

/* The slow part of ct_tree_close(), for a map with a merge or with keys that do not ascend. */
ct_node *ct_tree_close_unsorted(ct_tree *tree, ct_node *map);

static inline bool ct_key_precedes(const ct_node *a, const ct_node *b) {
    if (a->key_len && b->key_len && a->key[0] != b->key[0])
        return (unsigned char)a->key[0] < (unsigned char)b->key[0];
    return ct_str_compare(ct_node_key(a), ct_node_key(b)) < 0;
}

/* Gives the collection the children pushed since the stack was `base` high, and settles
 * duplicate keys and merges. NULL on an error. */
__attribute__((always_inline)) static inline ct_node *
ct_tree_close(ct_tree *tree, ct_node *collection, size_t base) {
    size_t count = tree->stack.len - base;
    ct_node **kids = ct_arena_take(tree->arena, count * sizeof(ct_node *));
    ct_node *const *stack = tree->stack.at;
    bool is_map = collection->type == CT_MAP;
    bool is_sorted = is_map;
    for (size_t i = 0; i < count; i++) {
        ct_node *kid = kids[i] = stack[base + i];
        kid->parent = collection;
        if (is_sorted && (kid->flags & CT_NODE_MERGE || (i && !ct_key_precedes(kids[i - 1], kid))))
            is_sorted = false;
    }
    tree->stack.len = base;
    collection->kids = kids;
    collection->len = (uint32_t)count;
    if (collection->style == CT_STYLE_BLOCK && count)
        collection->end = kids[count - 1]->end;
    collection->flags |= is_sorted ? CT_NODE_SORTED : 0;
    return is_map && !is_sorted ? ct_tree_close_unsorted(tree, collection) : collection;
}

static inline ct_str ct_action_text(const ct_tree *tree, const ct_action *action) {
    return ct_str_slice(tree->source, action->start, action->end);
}

#endif
