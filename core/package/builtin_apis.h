/* The kinds that every cluster serves. `helm install` learns them from the server, but
 * `helm template` knows only their groups. */
#ifndef CT_PACKAGE_BUILTIN_APIS_H
#define CT_PACKAGE_BUILTIN_APIS_H

#include "base/str.h"

/* Those of that minor version of Kubernetes, each as "apps/v1" and as "apps/v1/Deployment". A
 * server before 1.29 is taken for 1.29. */
ct_strvec ct_builtin_apis(ct_arena *arena, int minor);
bool ct_is_builtin_group(ct_str group);

#endif
