/* Evidence of which kinds are in use. It is gathered on one thread, and then only read. */
#ifndef CT_CRD_USAGE_H
#define CT_CRD_USAGE_H

#include "base/table.h"
#include "crd/model.h"
#include "manifest/source.h"

/* The first place where one version of one kind is used. */
typedef struct ct_use {
    const char *group, *version, *kind;
    ct_place place;
    bool sure;           /* and not a guess at which kind goes with an apiVersion */
    struct ct_use *next; /* another version of the same kind */
} ct_use;

/* A text and where it stands: a policy's glob, or what cannot be seen into. */
typedef struct ct_mention {
    const char *text;
    ct_place place;
} ct_mention;

typedef CT_VEC(ct_mention) ct_mentions;

typedef struct ct_usage {
    ct_arena *arena;
    ct_table by_kind;
    CT_VEC(ct_use *) uses;
    ct_mentions activations; /* entries of activation policies */
    ct_mentions blind_spots;
    size_t policies;
} ct_usage;

void ct_usage_add(ct_usage *usage, ct_str api_version, ct_str kind, ct_place place, bool sure);
/* Finds `apiVersion` and `kind` pairs at any depth, and in the text of strings. */
void ct_usage_scan_tree(ct_usage *usage, const ct_tree *tree, const char *file,
                        ct_locator *locator);
/* The same in text that is not YAML yet. `start` is the place of its first line; if
 * `lines_count`, its other lines follow that one in the file. */
void ct_usage_scan_text(ct_usage *usage, ct_str text, ct_place start, bool lines_count);
void ct_usage_blind_spot(ct_usage *usage, ct_place place, const char *what);

const ct_use *ct_usage_of(const ct_usage *usage, ct_str group, ct_str kind);
/* The first activation entry that matches the CRD's name, or NULL. */
const ct_mention *ct_usage_activation(const ct_usage *usage, ct_str name);

/* Whether `pattern` names the CRD: globs parted by `;`, each on `plural.group` (Crossplane) or, if
 * it has a slash, on `group/Kind` whatever the case (Azure Service Operator). */
bool ct_pattern_names(const char *pattern, ct_str name, ct_str group, ct_str kind);
/* ProviderConfig, ClusterProviderConfig and their Usage kinds. */
bool ct_is_provider_config(ct_str kind);

#endif
