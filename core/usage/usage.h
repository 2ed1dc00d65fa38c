/* Evidence of which kinds and fields are in use. It is gathered on one thread, and then only
 * read. */
#ifndef CT_USAGE_USAGE_H
#define CT_USAGE_USAGE_H

#include "base/table.h"
#include "crd/model.h"
#include "manifest/source.h"
#include "usage/field_trie.h"
#include "usage/metrics.h"
#include "usage/operators.h"
#include "usage/releases.h"
#include "usage/watches.h"

/* The first place where one version of one kind is used. */
typedef struct ct_use {
    const char *group, *version, *kind;
    ct_place place;
    bool sure;           /* and not a guess at which kind goes with an apiVersion */
    struct ct_use *next; /* another version of the same kind */
    ct_place managed_at; /* the first entry of an object's managedFields that names it, if any */
} ct_use;

/* A text and where it stands, such as a policy's glob. */
typedef struct ct_mention {
    const char *text;
    ct_place place;
} ct_mention;

typedef CT_VEC(ct_mention) ct_mentions;

/* What is known of the fields of one kind, at any version. */
typedef struct ct_kind_fields {
    ct_field_trie trie;
    bool has_object;                   /* and not only references to one */
    const struct ct_kind_fields *twin; /* of a claim, its composite; and the other way round */
} ct_kind_fields;

/* How much is known of a use, from the least to the most. */
typedef enum ct_use_detail { CT_USE_OF_KINDS, CT_USE_OF_VERSIONS, CT_USE_OF_FIELDS } ct_use_detail;

/* A source that may use CRDs in a way that cannot be seen: see blind_spots.h. */
typedef struct ct_blind_spot {
    ct_use_detail hides;      /* and all finer detail */
    ct_str name, group, kind; /* of the CRDs that it may use; empty for any */
    ct_str resource;          /* or their kind or plural, in any case */
    ct_table counted;         /* of metrics: the names of the CRDs that it leaves in no doubt */
    ct_str function;          /* of a Composition step: the one that it runs */
    ct_place place;
    const char *what;    /* a noun phrase */
    const char *advice;  /* NULL if it is enough to add what the source renders */
    bool shows_versions; /* it changes objects whose versions are in the evidence */
    bool is_recorded;    /* for the engine, once it has reported it */
} ct_blind_spot;

typedef enum ct_reference_kind {
    CT_TO_RESOURCE,     /* of a kustomization, from its folder */
    CT_TO_CARRIED_FILE, /* the same, but it goes into a ConfigMap or a Secret */
    CT_TO_FLUX_PATH,    /* of a Flux Kustomization, from the top of the repository */
    CT_TO_FETCHED,      /* a folder that vendir or kpt fills, from the folder of their file */
    CT_TO_DEPENDENCY    /* of a chart; the path is empty unless its repository is a local folder */
} ct_reference_kind;

/* Further evidence that a file names. */
typedef struct ct_reference {
    ct_reference_kind kind;
    const char *path;
    const char *chart; /* the name of a dependency */
    ct_place place;
    bool is_patch; /* of a kustomization: it changes objects, and brings none */
} ct_reference;

/* A document of the evidence that has an object of a kind in `ct_usage.kept_kinds`. */
typedef struct ct_kept_document {
    ct_chunk chunk; /* with a copy of its text */
    const char *file, *real;
    const ct_table *quotable; /* as in manifest/words.h */
    bool is_rendered;
    bool is_superseded; /* its chart prints it no more once the cluster serves the new CRDs */
    bool is_plain;      /* its own objects are as written. Theirs are in no trie. */
} ct_kept_document;

typedef struct ct_usage {
    /* For the caller to set, before the evidence is read. It may name kinds, each as "group/Kind",
     * whose objects it will look at one by one. */
    bool wants_fields;
    const ct_table *kept_kinds;
    ct_strvec vendored;     /* the absolute paths of folders that hold only CRDs, or are about to */
    ct_strvec api_versions; /* for Helm, under --render */
    bool takes_charts_as_printed; /* under --render: what other values would print does not count */

    CT_VEC(ct_kept_document) kept;
    ct_strvec kustomizations; /* their real paths, and those of files that may hold Flux's */
    ct_arena *arena;
    ct_table by_group; /* to a table of its kinds */
    CT_VEC(ct_use *) uses;
    /* The entries of activation policies. One may list thousands of names, so those are indexed. */
    ct_table activated_names; /* to their ct_mention */
    ct_mentions activated_globs;
    CT_VEC(ct_blind_spot) blind_spots;
    ct_table known_spots, spots_by_kind;
    size_t indexed_spots;
    CT_VEC(ct_reference) references;
    ct_mentions charts; /* their names, each at its Chart.yaml */
    ct_table functions; /* the names of the Crossplane functions whose programs were read */
    size_t policies;
    ct_metrics metrics;
    ct_watches watches;
    ct_operators operators;
    ct_releases *releases; /* NULL but under --render */
} ct_usage;

/* Neither the group nor the kind is computed. Gives NULL without a version or a kind. */
ct_use *ct_usage_add(ct_usage *usage, ct_str api_version, ct_str kind, ct_place place, bool sure);
/* An entry of an activation policy: a CRD's name, or a glob. */
void ct_usage_add_activation(ct_usage *usage, ct_str entry, ct_place place);
/* The text of an apiVersion, a kind or a path; if a template computes it, text that shows so. */
ct_str ct_usage_name(const ct_node *node);
/* Whether the text has a placeholder, as in `{{ a }}`, `${A}`, `$A` or `<< a >>`. */
bool ct_usage_is_computed(ct_str text);
extern const char *const ct_placeholder_openings[]; /* ends with NULL */

/* The group of every CRD has a dot. */
static inline bool ct_is_custom_group(ct_str group) {
    return ct_str_has(group, ".");
}

/* The path of a typed model does not show where its group has dots and dashes: `awsm` stands for
 * `aws.m`. So uses are found by the rest of a group's name. */
bool ct_usage_same_group(ct_str a, ct_str b);

/* In these three, a group will do for an apiVersion. */
/* Notes a use of the kind that shows neither a version nor a field. */
void ct_usage_refer(ct_usage *usage, ct_str api_version, ct_str kind, ct_place place);
/* The kind's record, to add to. NULL if no CRD can offer the kind. */
ct_kind_fields *ct_usage_fields(ct_usage *usage, ct_str api_version, ct_str kind);
void ct_usage_add_object(ct_usage *usage, ct_str api_version, ct_str kind, const ct_node *object,
                         ct_use_site site);

const ct_kind_fields *ct_usage_find_fields(const ct_usage *usage, ct_str group, ct_str kind);
const ct_use *ct_usage_of(const ct_usage *usage, ct_str group, ct_str kind);
/* Where an object's managedFields name the version; it has no file if none do. */
ct_place ct_usage_managed_at(const ct_usage *usage, ct_str group, ct_str kind, ct_str version);
/* Where the kind is used at some version, or else referred to; or NULL. */
const ct_place *ct_usage_place(const ct_usage *usage, ct_str group, ct_str kind);
/* The first activation entry that is the CRD's name, or else the first glob that matches, or NULL.
 */
const ct_mention *ct_usage_activation(const ct_usage *usage, ct_str name);

/* The first pattern that names the CRD, or NULL. Each has globs parted by `;`: on `plural.group`
 * (Crossplane) or, with a slash, on `group/Kind` whatever the case (Azure Service Operator). */
const char *ct_patterns_find(ct_strvec patterns, const ct_summary *crd);
/* ProviderConfig, ClusterProviderConfig and their Usage kinds. */
bool ct_is_provider_config(ct_str kind);

#endif
