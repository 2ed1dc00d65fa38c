/* What Crossplane's Compositions, and provider-kubernetes' Objects, read and write by field path.
 */
#ifndef CT_USAGE_COMPOSITION_H
#define CT_USAGE_COMPOSITION_H

#include "usage/usage.h"

/* If the resources of a pipeline's step are not written out in it: what it is. Otherwise NULL. */
const char *ct_composition_hidden_step(const ct_node *step);

/* Whether the map is an object of one of Crossplane's groups. */
bool ct_is_crossplane_object(const ct_node *map);
/* Adds the fields that such an object names by their paths. Those written out in it are not added.
 */
void ct_crossplane_scan_fields(ct_usage *usage, const ct_node *object, ct_use_site site);

#endif
