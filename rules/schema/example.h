/* Writes a small object of one version, which has some fields and lacks others. It tries to satisfy
 * the schema, but only the host's `submit` can tell whether it has. */
#ifndef CT_SCHEMA_EXAMPLE_H
#define CT_SCHEMA_EXAMPLE_H

#include "check.h"

typedef enum ct_presence {
    CT_ABSENT, /* although the fields around it are there */
    CT_PRESENT,
    CT_ZERO /* Go's value for a field that is not set: "", 0, false or nothing inside */
} ct_presence;

typedef struct ct_wish {
    const ct_schema *field;
    ct_presence presence;
    const char *json; /* its value; if NULL, one is chosen */
    size_t choice;    /* which of the values that might do is tried first */
} ct_wish;

/* JSON on one line, or NULL if it would be too long to show, or may quote a chart's values. Of
 * several wishes for one field, the first counts. */
const char *ct_example(const ct_check *c, const ct_wish *wishes, size_t count);

#endif
