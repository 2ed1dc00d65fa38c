/* Which versions can do without their schema, because no client reads them. */
#ifndef CT_CRD_STUB_H
#define CT_CRD_STUB_H

#include "crd/model.h"

typedef enum ct_stub_verdict {
    CT_STUB_NOTHING_TO_DO, /* it is served, or a stub would be no smaller */
    CT_STUB_IS_STORAGE,
    CT_STUB_EQUAL_SCHEMAS, /* etcd stores them once, so a stub would make the CRD bigger */
    CT_STUB_WORTHWHILE
} ct_stub_verdict;

ct_stub_verdict ct_stub_verdict_of(ct_arena *arena, const ct_version *version);

#endif
