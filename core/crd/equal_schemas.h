/* The API server's rules on whether all versions of a CRD have the same schema. Documentation
 * counts, so an edit of it alone can break them. */
#ifndef CT_CRD_EQUAL_SCHEMAS_H
#define CT_CRD_EQUAL_SCHEMAS_H

#include "crd/model.h"

/* Whether the server would refuse the CRD if all of its versions' schemas were equal. */
bool ct_crd_schemas_must_differ(const ct_crd *crd);

#endif
