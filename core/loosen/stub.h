/* Stubs. A stub is the schema of an unserved version, loosened from its root and without the root's
 * documentation, which the server never publishes. */
#ifndef CT_LOOSEN_STUB_H
#define CT_LOOSEN_STUB_H

#include "crd/model.h"

/* Whether loosening the root would change nothing, or the schema is the open one. */
bool ct_version_is_stub(ct_arena *arena, const ct_version *version);
ct_stub_verdict ct_stub_verdict_of(ct_arena *arena, const ct_version *version);

#endif
