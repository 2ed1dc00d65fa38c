/* Stubs: a version that no client reads needs only the skeleton of its schema. */
#ifndef CT_CRD_STUB_H
#define CT_CRD_STUB_H

#include "crd/model.h"

/* Whether the version's schema is a skeleton already, or the open schema. */
bool ct_version_is_stub(ct_arena *arena, const ct_version *version);
ct_stub_verdict ct_stub_verdict_of(ct_arena *arena, const ct_version *version);

#endif
