/* What the configuration and the flags make of the findings in one file. */
#ifndef CT_LINT_POLICY_H
#define CT_LINT_POLICY_H

#include "crd/change.h"
#include "lint/registry.h"

typedef struct ct_ignore {
    const char *rule, *crd; /* a rule or a pack, and a glob; NULL is any */
    ct_strvec files;        /* globs; none is any */
    const char *version;    /* a glob; this and the fields are for the changes of `diff` only */
    ct_fields fields;
    ct_place place;
} ct_ignore;

typedef CT_VEC(ct_ignore) ct_ignores;

typedef struct ct_policy {
    const ct_registry *registry; /* with each rule's severity and options, and whether it is on */
    ct_ignores ignore;           /* the entries that hold for the file */
    /* NULL where all files are alike; see ct_policy_for(). */
    const struct ct_policy *(*for_file)(const void *context, const char *path);
    const void *context;
} ct_policy;

/* From that of the whole run, the policy for a file as a finding's place names it. */
const ct_policy *ct_policy_for(const ct_policy *policy, const char *path);
/* Equal for two files if the settings make the same of a command's own finding in both, so that one
 * finding may stand for the two. It is below CT_TREATMENTS. */
enum { CT_TREATMENTS = CT_ERROR + 3 };
int ct_policy_treatment(const ct_policy *policy, const char *path, const char *rule);
/* Whether the entry, whatever its `files`, hides the findings of a rule. `crd` may be NULL. */
bool ct_ignore_hides(const ct_ignore *ignore, const char *rule, const char *crd);
/* The policy may be NULL. */
bool ct_policy_ignores(const ct_policy *policy, const char *rule, const char *crd);
/* Only an entry that names `diff`, or one of its kinds, accepts a change. */
bool ct_policy_accepts(const ct_policy *policy, const ct_change *change);

#endif
