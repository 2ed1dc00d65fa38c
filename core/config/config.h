/* `.crdtrim.yaml`, as it is written. Its custom rules go straight into the registry. */
#ifndef CT_CONFIG_CONFIG_H
#define CT_CONFIG_CONFIG_H

#include "config/kubernetes.h"
#include "config/rule_changes.h"
#include "lint/finding.h"
#include "lint/policy.h"

/* `kubernetes`, `limits` and `rules`, for all files or in an entry of `overrides`. */
typedef struct ct_config_layer {
    ct_strvec files; /* globs */
    ct_kubernetes kubernetes;
    unsigned limits;
    bool has_limits;
    ct_rule_changes rules;
    ct_place place;
} ct_config_layer;

typedef struct ct_config_value {
    const char *text;
    ct_place place;
} ct_config_value;

/* A key that stands for a flag or for operands. What it means is for keys.c to say. */
typedef struct ct_config_entry {
    ct_config_value key; /* its text is NULL if the file does not have it */
    CT_VEC(ct_config_value) values;
} ct_config_entry;

typedef CT_VEC(ct_config_entry) ct_config_entries;

/* An entry of `vendor`. */
typedef struct ct_config_vendoring {
    ct_config_entry from, to;
    ct_config_entries keys; /* the others */
} ct_config_vendoring;

typedef struct ct_config {
    const char *path;         /* NULL if there is no configuration */
    const char *folder;       /* real path; globs are relative to it */
    const char *named_folder; /* the same, from the working folder */
    ct_config_layer top;
    CT_VEC(ct_config_layer) overrides;
    ct_strvec exclude;
    ct_place exclude_place;
    ct_fields keep;
    ct_config_entry paths, fail_on, baseline, saved;
    ct_config_entries strip, fit, validate;
    CT_VEC(ct_config_vendoring) vendor;
    ct_config_entry object_paths; /* `paths` under `validate` */
    ct_ignores ignore;
} ct_config;

/* The nearest file of this name at or above the working folder, up to the repository's root, or
 * NULL. */
const char *ct_config_find(ct_arena *arena, const char *name);
/* Gives the first mistake and its place, or NULL. */
const char *ct_config_load(ct_config *config, ct_registry *registry, const char *path,
                           ct_place *place);
/* Whether one of the configuration's globs covers a file. `name` is the file's path from the
 * configuration's folder; one that leads out of it needs a glob that does so too. */
bool ct_config_covers(ct_arena *scratch, const ct_strvec *globs, const char *name);

/* In the order of the bits of CT_LIMIT_*, and then NULL. */
extern const char *const ct_limit_names[];
/* Adds the limit of that name to the set, or gives the mistake. */
const char *ct_limit_parse(ct_arena *arena, const char *name, unsigned *limits);

#endif
