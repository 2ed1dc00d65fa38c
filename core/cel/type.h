/* CEL's types. The simple ones are constants; the others live in an arena. */
#ifndef CT_CEL_TYPE_H
#define CT_CEL_TYPE_H

#include "base/arena.h"

typedef enum ct_cel_kind {
    CT_CEL_DYN,
    CT_CEL_NULL,
    CT_CEL_BOOL,
    CT_CEL_INT,
    CT_CEL_UINT,
    CT_CEL_DOUBLE,
    CT_CEL_STRING,
    CT_CEL_BYTES,
    CT_CEL_LIST,
    CT_CEL_MAP,
    CT_CEL_TYPE,
    CT_CEL_VARIABLE,
    /* From here on, a value may be compared with null. */
    CT_CEL_DURATION,
    CT_CEL_TIMESTAMP,
    CT_CEL_OPTIONAL,
    CT_CEL_OBJECT,
    CT_CEL_IP,
    CT_CEL_CIDR,
    CT_CEL_URL,
    CT_CEL_QUANTITY,
    CT_CEL_SEMVER,
    CT_CEL_FORMAT,
    CT_CEL_KINDS
} ct_cel_kind;

typedef struct ct_cel_type {
    ct_cel_kind kind;
    bool has_variable;
    uint32_t inner;                  /* how many types it is made of, all levels counted */
    const struct ct_cel_type *of[2]; /* an element; or a map's key and value */
    struct ct_cel_decl *decl;        /* the schema node that an object or a map stands for */
    const struct ct_cel_type *bound; /* what a variable has been found to be, or NULL */
} ct_cel_type;

/* By kind, each without parameters. */
extern const ct_cel_type ct_cel_simple_types[CT_CEL_KINDS];
#define CT_CEL(kind) (&ct_cel_simple_types[CT_CEL_##kind])

ct_cel_type *ct_cel_type_new(ct_arena *arena, ct_cel_kind kind, const ct_cel_type *first,
                             const ct_cel_type *second);
/* Objects of two schema nodes differ, whatever their fields. */
bool ct_cel_type_equal(const ct_cel_type *a, const ct_cel_type *b);
/* As in "list(string)"; cut short if it nests deeply. */
const char *ct_cel_type_show(ct_arena *arena, const ct_cel_type *type);

#endif
