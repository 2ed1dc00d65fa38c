/* Holds a value to a schema as the API server does, and gives each violation to a handler. It goes
 * on after a violation, so that an edit which mends one does not seem to cause the next. What it
 * cannot judge is no violation. */
#ifndef CT_OBJECT_VALIDATE_H
#define CT_OBJECT_VALIDATE_H

#include "manifest/node.h"

typedef struct ct_validator {
    ct_arena *arena; /* for scratch */
    int kubernetes;  /* the minor version of the oldest server */
    ct_violation_handler *handler;
    void *context;
} ct_validator;

/* A default must lose nothing to pruning, and must be valid. CEL rules are not run. */
void ct_validate_default(const ct_validator *validator, const ct_schema *schema,
                         const ct_node *value);

#endif
