/* What kustomize may do to an object. Nothing is built, and no patch is applied. */
#ifndef CT_ENGINE_OBJECTS_OVERLAYS_H
#define CT_ENGINE_OBJECTS_OVERLAYS_H

#include "engine/inputs/kustomizations.h"
#include "manifest/objects.h"

/* Those whose output has the file's objects, the nearest first, and the components that they use.
 */
ct_kustomizations ct_overlays_over(const ct_overlays *overlays, ct_arena *scratch,
                                   const char *file);
/* Whether an edit for the object may change a field, which is a path such as "spec.size". With an
 * empty path, whether there is any edit for it. */
bool ct_overlays_may_set(ct_kustomizations over, const ct_object *object, const char *field);
/* Whether a field spec of theirs leads to the field, into it, or to what holds it. */
bool ct_overlays_may_add(ct_kustomizations over, const ct_object *object, const char *field);
/* Whether an edit for a CRD gives it a conversion webhook, or gives that another caBundle. */
bool ct_overlays_set_webhook(ct_kustomizations over, const ct_object *crd);
/* Whether a patch for a CRD, which is given by its name, may change the schema of that field. */
bool ct_overlays_may_declare(const ct_overlays *overlays, const char *crd, const char *field);
/* Whether one changes the schema of any field that a document has. */
bool ct_overlays_may_restrict(const ct_overlays *overlays, const char *crd, const ct_node *object);
/* Whether one may change which versions the CRD serves, or under which names. */
bool ct_overlays_may_change_serving(const ct_overlays *overlays, const char *crd);

#endif
