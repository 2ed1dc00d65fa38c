/* The fields that objects lose because the versions of their CRD differ and no webhook converts
 * them. `check` and `diff` both take them from here. */
#ifndef CT_LOOSEN_VERSION_LOSSES_H
#define CT_LOOSEN_VERSION_LOSSES_H

#include "base/table.h"
#include "crd/model.h"
#include "schema/pair.h"

/* `at` has the holder's schema as `before`, and lasts for the call. */
typedef void ct_version_loss_handler(void *context, const ct_version_loss *loss,
                                     const ct_schema_pair *at);

/* It does not ask whether the CRD has a webhook. The losses between two versions follow each other.
 */
void ct_each_version_loss(ct_arena *arena, const ct_crd *crd, ct_version_loss_handler *handler,
                          void *context);

/* A field whose type in one version does not take the values of another, or which has a default
 * that the other does not have. One of the two is the storage version. */
typedef struct ct_version_clash {
    const ct_version *version, *other;
    bool gets_all; /* every object passes through `version`, which is stored or preferred */
    bool is_of_type;
} ct_version_clash;

/* `at` has the other version's schema as `after`. */
typedef void ct_version_clash_handler(void *context, const ct_version_clash *clash,
                                      const ct_schema_pair *at);
void ct_each_version_clash(const ct_crd *crd, ct_version_clash_handler *handler, void *context);

/* A set of lost fields, each of which belongs to a version. */
void ct_lost_fields_add(ct_table *lost, ct_arena *arena, ct_str version, const char *field,
                        bool is_whole);
/* Whether the set has this loss, or all of a field that holds it. */
bool ct_lost_fields_cover(const ct_table *lost, ct_arena *arena, ct_str version, const char *field,
                          bool is_whole);

#endif
