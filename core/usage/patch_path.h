/* Crossplane's field paths, such as `spec.rules[0].tags[a.b]`, as evidence. A patch copies all that
 * lies below its path, so all of that counts as set. */
#ifndef CT_USAGE_PATCH_PATH_H
#define CT_USAGE_PATCH_PATH_H

#include "usage/usage.h"

/* `object` has the apiVersion and the kind. If the path leads into another object inside it, it
 * counts for that one too. With no object or an empty path, nothing is added. */
void ct_patch_path_read(ct_usage *usage, const ct_node *object, ct_str path, ct_place place);
/* A write may also change which kind an object is. */
void ct_patch_path_write(ct_usage *usage, const ct_node *object, ct_str path, ct_place place);

/* Whether it is provider-kubernetes' Object, which holds another in spec.forProvider.manifest. */
bool ct_is_kubernetes_object(const ct_node *object);

#endif
