/* What must stay of each node when a subtree around it is loosened; private to loosen_needs.c,
 * which works it out, and loosen.c.
 *
 * A rule or a junctor needs a node only for as long as it stays itself, which it does if it stands
 * above what is loosened. So a need is kept as the size of the subtree that it stands on: it holds
 * against the loosening of any smaller one. */
#ifndef CT_LOOSEN_LOOSEN_NEEDS_H
#define CT_LOOSEN_LOOSEN_NEEDS_H

#include "loosen/loosen.h"

typedef uint32_t need;

/* A check that would see a null or an unknown field in an object. */
typedef struct check {
    need need;
    const ct_schema *owner;
    const char *what;
} check;

typedef struct needs {
    need presence; /* of the node, for its own sake or that of one below */
    need type;     /* also of what makes its type and size for CEL */
    need required; /* of its `required`, which bears on costs */
    need closed;   /* of all its fields, and that no others are preserved */
    check seen_by; /* the outermost that is to be named as the cause of that */
    need whole;    /* of everything in it */
    bool is_key;   /* of a map list */
    const ct_schema_totals *rules_before; /* the rules of all earlier nodes */
} needs;

struct ct_loosener {
    ct_arena *arena;
    needs *of; /* by index, and one past the last */
    /* By index, what ct_loosen() has given so far: first with only counts, then in full. NULL
     * unless it is in a version's memo. */
    const ct_loosening *(*known)[2];
};

/* Whether the entry decides how a value is stored or merged. The server reads null as absent. What
 * Helm has yet to fill in counts as a marker. */
bool ct_is_marker(const ct_node *entry, ct_keyword keyword);

#endif
