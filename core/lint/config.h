/* `.crdtrim.yaml`, as it is written. Its custom rules go straight into the registry. */
#ifndef CT_LINT_CONFIG_H
#define CT_LINT_CONFIG_H

#include "crd/change.h"
#include "lint/finding.h"
#include "lint/kubernetes.h"
#include "lint/rule_changes.h"

/* Besides the changes of `diff`, the findings that `ignore` can name although no rule makes them.
 */
#define CT_DIFFERING_COPIES "input/differing-copies"
#define CT_OPAQUE "input/opaque"

typedef struct ct_ignore {
    const char *rule, *crd; /* a rule or a pack, and a glob; NULL is any */
    ct_strvec files;        /* globs; none is any */
    const char *version;    /* a glob; this and the fields are for the changes of `diff` only */
    ct_fields fields;
    ct_place place;
} ct_ignore;

typedef CT_VEC(ct_ignore) ct_ignores;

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

/* A key that stands for a flag or for operands. What it means is for the command line to say. */
typedef struct ct_config_entry {
    ct_config_value key; /* its text is NULL if the file does not have it */
    CT_VEC(ct_config_value) values;
} ct_config_entry;

typedef CT_VEC(ct_config_entry) ct_config_entries;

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
    ct_config_entries strip, fit;
    ct_ignores ignore;      /* the entries that hold, whatever their `files` */
    ct_ignores ignore_some; /* those with `files`, which join `ignore` in the copy for a file */

    /* For whoever makes a copy for each file to fill in. */
    const ct_loaded_rules *rules; /* all of them, as they stand in this copy */
    /* The copy for a file, named as in a finding's place. NULL where all files are alike. */
    const struct ct_config *(*for_file)(const void *context, const char *path);
    const void *context;
} ct_config;

/* The nearest file of this name at or above the working folder, up to the repository's root, or
 * NULL. */
const char *ct_config_find(ct_arena *arena, const char *name);
/* Gives the first mistake and its place, or NULL. */
const char *ct_config_load(ct_config *config, ct_registry *registry, const char *path,
                           ct_place *place);
bool ct_config_ignores(const ct_config *config, const char *rule, const char *crd);
/* Only an entry that names `diff`, or one of its kinds, accepts a change. */
bool ct_config_accepts(const ct_config *config, const ct_change *change);
/* Whether one of the configuration's globs covers a file. `name` is the file's path from the
 * configuration's folder; one that leads out of it needs a glob that does so too. */
bool ct_config_covers(ct_arena *scratch, const ct_strvec *globs, const char *name);
/* Whether `ignore` accepts that the file of this name cannot be seen. The entry must name
 * CT_OPAQUE, unless one without a rule will do `by_any_entry`. */
bool ct_config_accepts_unseen(const ct_config *config, ct_arena *scratch, const char *name,
                              bool by_any_entry);

/* In the order of the bits of CT_LIMIT_*, and then NULL. */
extern const char *const ct_limit_names[];
/* Adds the limit of that name to the set, or gives the mistake. */
const char *ct_limit_parse(ct_arena *arena, const char *name, unsigned *limits);

#endif
