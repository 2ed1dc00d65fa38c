/* The apiVersion, kind and metadata of a resource, at the root of an object or embedded in it. */
#ifndef CT_OBJECT_METADATA_H
#define CT_OBJECT_METADATA_H

#include "object/judge.h"

/* Makes a copy of metadata what it is once Go has read it into its struct and written it again.
 * Reports what does not fit. */
void ct_metadata_coerce(ct_judge *judge, ct_node *metadata);
/* The same for an apiVersion or a kind. */
void ct_metadata_coerce_type(ct_judge *judge, ct_node *field);
/* Labels, annotations, owners and finalizers. */
void ct_metadata_check(ct_judge *judge, const ct_node *metadata);
/* Reports a string that does not have the form. It passes over one that is absent or unknown. */
void ct_metadata_check_name(ct_judge *judge, const ct_node *node, ct_name_form form,
                            bool is_prefix);
void ct_metadata_check_embedded(ct_judge *judge, const ct_node *resource);

#endif
