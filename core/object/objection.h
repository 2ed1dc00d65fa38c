/* What is found when a value is held to a schema, and the means of finding it. */
#ifndef CT_OBJECT_OBJECTION_H
#define CT_OBJECT_OBJECTION_H

#include "manifest/node.h"
#include "regexp/regexp.h"

typedef struct ct_validator {
    ct_arena *arena;           /* for scratch, and for the results */
    ct_regexp_cache *patterns; /* may be NULL */
    int kubernetes;            /* the minor version of the oldest server */
    const ct_table *quotable;  /* as in manifest/words.h */
    struct ct_passed *passed;  /* may be NULL */
} ct_validator;

typedef enum ct_objection_kind {
    CT_OBJECTION_INVALID,
    CT_OBJECTION_UNKNOWN_FIELD,
    CT_OBJECTION_UNCHECKED /* the server may refuse it or not. Only the first of these is kept. */
} ct_objection_kind;

typedef struct ct_objection {
    ct_violation violation;
    ct_objection_kind kind;
    const char *field; /* the path without the indices of items */
    uint32_t offset;   /* of the place to show, in the document */
} ct_objection;

typedef CT_VEC(ct_objection) ct_objections;

/* As in "`spec.size` is null". */
static inline const char *ct_violation_clause(ct_arena *arena, const ct_violation *v) {
    return *v->path ? ct_arena_printf(arena, "`%s` %s", v->path, v->problem)
                    : ct_arena_printf(arena, "it %s", v->problem);
}

/* No more than this many are given for one value. */
enum { CT_MOST_OBJECTIONS = 100 };

#endif
