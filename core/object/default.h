/* Holds a schema's default to that schema, as the server does when it is given the CRD. */
#ifndef CT_OBJECT_DEFAULT_H
#define CT_OBJECT_DEFAULT_H

#include "object/objection.h"

/* A default must lose nothing to pruning, must be valid, and must pass the CEL rules. It goes on
 * after an objection, so that an edit which mends one does not seem to cause the next. */
ct_objections ct_validate_default(const ct_validator *validator, const ct_schema *schema,
                                  const ct_node *value);
/* Whether that verdict on a scalar depends only on the value and on the keywords of this one node.
 */
bool ct_default_stands_alone(const ct_schema *schema);

#endif
