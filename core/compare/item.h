/* What a comparison knows of one object, or of a part of a template in which none can be read. */
#ifndef CT_COMPARE_ITEM_H
#define CT_COMPARE_ITEM_H

#include "compare/dependencies.h"
#include "compare/guard_errors.h"
#include "compare/unmask.h"

/* How a CRD comes into a cluster. Helm deletes what a release's templates no longer print. */
typedef enum ct_delivery { CT_OUTSIDE_CHARTS, CT_FROM_CRDS, CT_FROM_TEMPLATES } ct_delivery;

/* What the engine adds to the item of a CRD. */
typedef struct ct_item_crd {
    struct ct_crd_result *result;
    bool is_live; /* it was saved from a cluster */
    ct_delivery delivery;
    bool may_be_kept;         /* by Helm's resource policy */
    const ct_table *quotable; /* as in manifest/words.h */
    ct_guard_errors guard_errors;
    ct_findings limits;     /* of the rules with CT_RULE_LIMIT */
    ct_strvec lacks_stored; /* the versions that --saved says a cluster has stored, and it lacks */
    const struct ct_item_conversion *conversion; /* only for CT_EVERY_DETAIL */
} ct_item_crd;

/* The Helm actions in and around an item. */
typedef struct ct_item_template {
    /* Of its document, for the first item in that. */
    ct_outline outline;
    ct_texts actions;
    bool is_among_crds; /* its document holds no other object, so the actions may be shown */
    uint64_t docs;      /* a hash of a CRD's documentation, which the snapshot then lacks */
    /* Hashes of what earlier documents of its file leave open, and of what they assign. */
    uint64_t conditions, variables;
} ct_item_template;

/* The file that an item was read from. */
typedef struct ct_item_file {
    const char *relative;    /* to the side's path */
    const ct_member *member; /* of a chart that the side holds whole; or NULL */
    ct_home home;
} ct_item_file;

typedef struct ct_item {
    ct_str key;              /* what pairs it; of an unreadable part, its text */
    const char *kind, *name; /* NULL for an unreadable part */
    const char *label;       /* for messages: a CRD's name, or else the kind and the name */
    ct_place place;
    const char *builder; /* of a CRD that a kustomization prints: its folder below the PATH */
    bool is_crd, is_template;
    ct_snapshot snapshot;
    bool has_digests; /* the snapshot does, in place of documentation */
    ct_item_crd crd;
    ct_item_template template;
    ct_item_file file;
    struct ct_item *next_alike; /* on its side, with the same key */
    struct ct_item *twin;       /* on the other side, once they are paired */
} ct_item;

#endif
