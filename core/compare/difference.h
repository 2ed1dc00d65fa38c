/* One way in which two sets of objects differ beyond documentation. */
#ifndef CT_COMPARE_DIFFERENCE_H
#define CT_COMPARE_DIFFERENCE_H

#include "base/arena.h"

typedef enum ct_difference_kind {
    CT_DIFF_ADDED,
    CT_DIFF_REMOVED,
    CT_DIFF_CHANGED,
    CT_DIFF_REORDERED,
    CT_DIFF_LOOSENED,    /* all the validation that a version has lost, and nothing else */
    CT_DIFF_NOW_REFUSED, /* only NEW fails a guard rule */
    CT_DIFF_UNKNOWN      /* the sources differ, and only Helm can tell whether the objects do */
} ct_difference_kind;

typedef enum ct_difference_subject {
    CT_OF_OBJECT,
    CT_OF_VERSION,
    CT_OF_FIELD,
    CT_OF_VALUE,     /* a keyword of a field, or anything outside the schemas */
    CT_OF_ACTIONS,   /* a template's actions, and where they stand */
    CT_OF_DEPENDENCY /* a helper, a value or a file that those actions use */
} ct_difference_subject;

typedef struct ct_difference {
    ct_difference_kind kind;
    ct_difference_subject subject;
    const char *object;  /* a CRD's name, or another object's kind and name; NULL if unknown */
    const char *version; /* NULL outside a version */
    const char *field;   /* NULL outside a schema; "" for its root */
    const char *path;    /* below the field, or else the version or the object; may be NULL */
    const char *what;    /* a clause; it shows the values of a CRD and of no other object */
    const char *detail;  /* may be NULL */
    /* Where one side lacks it, the nearest thing around it; for an object, no file. */
    ct_place old_place, new_place;
    bool in_crd;
    bool no_op; /* the API server stores the same */
} ct_difference;

/* Whether it is reported as a change. Any other would let a reader conclude that nothing else
 * differs, so it must hide no further difference. */
static inline bool ct_difference_is_change(const ct_difference *d) {
    return !d->no_op && d->kind != CT_DIFF_LOOSENED;
}

typedef CT_VEC(ct_difference) ct_differences;

#endif
