/* `.crdtrim.yaml`. Its settings for rules go straight into the registry; the rest is here. */
#ifndef CT_LINT_CONFIG_H
#define CT_LINT_CONFIG_H

#include "crd/field.h"
#include "lint/finding.h"
#include "lint/registry.h"

typedef struct ct_ignore {
    const char *rule, *crd; /* a rule or a pack, and a glob; NULL is any */
} ct_ignore;

typedef struct ct_config {
    const char *folder; /* real path; `exclude` is relative to it */
    unsigned limits;
    bool has_limits;
    ct_strvec exclude;
    CT_VEC(ct_ignore) ignore;
    ct_fields keep;
} ct_config;

/* The nearest one at or above the working folder, up to the repository's root, or NULL. */
const char *ct_config_find(ct_arena *arena);
/* Gives the first mistake and its place, or NULL. */
const char *ct_config_load(ct_config *config, ct_registry *registry, const char *path,
                           ct_place *place);
bool ct_config_ignores(const ct_config *config, const char *rule, const char *crd);

/* In the order of the bits of CT_LIMIT_*, and then NULL. */
extern const char *const ct_limit_names[];
/* Adds the limit of that name to the set, or gives the mistake. */
const char *ct_limit_parse(ct_arena *arena, const char *name, unsigned *limits);

#endif
