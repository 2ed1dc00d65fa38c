/* One way in which two sets of objects differ. */
#ifndef CT_COMPARE_DIFFERENCE_H
#define CT_COMPARE_DIFFERENCE_H

#include "compare/snapshot.h"
#include "schema/pair.h"

typedef enum ct_difference_kind {
    CT_DIFFERENCE_ADDED,
    CT_DIFFERENCE_REMOVED,
    CT_DIFFERENCE_CHANGED,
    CT_DIFFERENCE_REORDERED,
    CT_DIFFERENCE_LOOSENED,    /* all the validation that a version has lost, and nothing else */
    CT_DIFFERENCE_NOW_REFUSED, /* only NEW fails a guard rule */
    CT_DIFFERENCE_UNKNOWN /* the sources differ, and only Helm can tell whether the objects do */
} ct_difference_kind;

typedef enum ct_difference_subject {
    CT_OF_OBJECT,
    CT_OF_VERSION,
    CT_OF_FIELD,
    CT_OF_VALUE,     /* a keyword of a field, or anything outside the schemas */
    CT_OF_DOCS,      /* only between snapshots with digests */
    CT_OF_ACTIONS,   /* a template's actions, and where they stand */
    CT_OF_DEPENDENCY /* a helper, a value or a file that those actions use */
} ct_difference_subject;

/* Where a difference of values lies in the trees of both sides. */
typedef struct ct_site {
    const ct_placed_tree *old_tree, *new_tree;
    const ct_node *old_version, *new_version; /* NULL outside one, and on the side that lacks it */
    /* The innermost field, items or values that both sides have; NULL outside a schema. */
    const ct_schema_pair *schema;
    /* The keyword or the property of that schema which differs, however deep within it the
     * difference lies. Outside a schema, the values themselves. One of them may be NULL. */
    const ct_node *old, *now;
    bool is_property;
} ct_site;

typedef struct ct_difference {
    ct_difference_kind kind;
    ct_difference_subject subject;
    const char *object;  /* a CRD's name, or another object's kind and name; NULL if unknown */
    const char *version; /* NULL outside a version */
    const char *field;   /* NULL outside a schema; "" for its root */
    const char *path;    /* below the field, or else the version or the object; may be NULL */
    /* A clause; it shows the values of a CRD and of no other object. NULL with a `site`. */
    const char *what;
    const char *detail; /* may be NULL */
    /* Where one side lacks it, the nearest thing around it; for an object, no file. */
    ct_place old_place, new_place;
    const ct_site *site; /* of a difference of values, if every detail was asked for; or NULL */
    bool in_crd;
    bool no_op; /* the API server stores the same */
} ct_difference;

/* Whether it is reported as a change. Any other would let a reader conclude that nothing else
 * differs, so it must hide no further difference. */
static inline bool ct_difference_is_change(const ct_difference *d) {
    return !d->no_op && d->kind != CT_DIFFERENCE_LOOSENED;
}

typedef CT_VEC(ct_difference) ct_differences;

typedef enum ct_scrutiny {
    /* Enough to tell whether and where two sets differ in more than documentation. */
    CT_FOR_VERDICT,
    /* All that differs, documentation included, each with its site and none summed up. What does
     * not alter the stored CRD is left out. */
    CT_EVERY_DETAIL
} ct_scrutiny;

#endif
