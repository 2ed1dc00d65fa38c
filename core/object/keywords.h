/* The keywords of a schema, as the API server applies them, which is not quite as JSON Schema says.
 */
#ifndef CT_OBJECT_KEYWORDS_H
#define CT_OBJECT_KEYWORDS_H

#include "object/judge.h"

void ct_check_keywords(ct_judge *judge, const ct_structural *schema, const ct_node *value);

/* keyword_messages.c: reports that a value is not of the schema's type, or breaks a constraint.
 * `count` is its length or size, or the number of a junctor's schemas that it matches.
 * `reasons` follows the words for a junctor. */
/* `limit` is the constraint that is out of range, or NULL if the value is. */
void ct_refuse_range(ct_judge *judge, const ct_structural *schema, const ct_constraint *limit,
                     const ct_node *value);
void ct_refuse_type(ct_judge *judge, const ct_structural *schema, const ct_node *value);
void ct_refuse_constraint(ct_judge *judge, const ct_structural *schema,
                          const ct_constraint *constraint, const ct_node *value, size_t count,
                          const char *reasons);

#endif
