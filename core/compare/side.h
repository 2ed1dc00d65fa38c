/* One of the two sets that are compared. Documents are taken in on any thread while a pass reads
 * them, and then added file by file. */
#ifndef CT_COMPARE_SIDE_H
#define CT_COMPARE_SIDE_H

#include "compare/dependencies.h"
#include "compare/objections.h"
#include "compare/snapshot.h"
#include "compare/unmask.h"
#include "crd/model.h"
#include "manifest/source.h"

/* How a CRD comes into a cluster. Helm deletes what a release's templates no longer print. */
typedef enum ct_delivery { CT_OUTSIDE_CHARTS, CT_FROM_CRDS, CT_FROM_TEMPLATES } ct_delivery;

/* An object, or a part of a template in which none can be read. */
typedef struct ct_item {
    ct_str key;        /* what pairs it; of an unreadable part, its text */
    const char *label; /* NULL for an unreadable part */
    ct_place place;
    bool is_crd, is_template;
    bool has_digests;   /* its snapshot does, in place of documentation */
    uint64_t docs;      /* of a CRD's documentation, as a hash, if a template hides it */
    bool is_among_crds; /* its document holds no other object, so its actions may be shown */
    bool is_live;       /* a CRD that was saved from a cluster */
    ct_delivery delivery;
    bool may_be_kept;         /* by Helm's resource policy */
    const ct_table *quotable; /* as in manifest/words.h */
    ct_objections objections;
    ct_findings limits;     /* of the rules with CT_RULE_LIMIT */
    ct_strvec lacks_stored; /* the versions that --saved says a cluster has stored, and it lacks */
    ct_snapshot snapshot;
    /* Of its document, for the first item in that. */
    ct_outline outline;
    ct_texts actions;
    /* Hashes of what earlier documents of its file leave open, and of what they assign. */
    uint64_t conditions, variables;
    ct_home home;
    const ct_member *in_chart;  /* its file, in a chart that the side holds whole; or NULL */
    const char *relative;       /* its file's path below the side's */
    void *data;                 /* the caller's own */
    struct ct_item *next_alike; /* on its side, with the same key */
    struct ct_item *twin;       /* on the other side, once they are paired */
} ct_item;

typedef struct ct_taken_document {
    const char *file;
    size_t start, end; /* in the file's text */
    CT_VEC(ct_item) items;
} ct_taken_document;

/* What keeps a side from giving its CRDs, such as a template that Helm cannot render. */
typedef struct ct_side_fault {
    ct_place place;
    const char *what; /* a sentence without its full stop */
} ct_side_fault;

typedef CT_VEC(ct_side_fault) ct_side_faults;

typedef struct ct_side {
    ct_archives *archives;
    ct_arena *arena;
    CT_VEC(ct_item *) items;
    ct_table by_key; /* to the first item */
    ct_table inputs;
    ct_table *packages; /* as for ct_package_open() */
    ct_side_faults faults;
    CT_VEC(const ct_member *) other_templates; /* whose names are not those of manifests */
    const char *too_large; /* the folder of a chart that was not read to its end, or NULL */
    CT_VEC(const ct_package_files *) whole_charts;
    ct_table chart_files; /* of those, by their real paths */
} ct_side;

/* A document that was read. */
typedef struct ct_side_document {
    const ct_chunk *chunk;
    ct_tree *tree;
    const ct_objects *objects;
    const ct_crd *const *crds; /* for each object: its model, or NULL */
    const char *file;
    ct_scrutiny scrutiny;
} ct_side_document;

/* Gives an item for each object, in order. `other` is a finished side, or NULL; what equals an item
 * of it shares that one's memory. */
ct_taken_document *ct_side_take(ct_arena *arena, const ct_side_document *document,
                                const ct_side *other);

/* Adds an item for a CRD that one of the document's objects stands for. */
ct_item *ct_side_take_generated(ct_arena *arena, const ct_side_document *document,
                                const ct_crd *crd, const ct_side *other, ct_taken_document *taken);

typedef struct ct_side_file {
    const char *path, *relative;
    const char *real;   /* NULL for a pipe */
    const ct_str *text; /* its bytes, if they are in memory */
    bool is_template;
} ct_side_file;

/* Without a BOM; empty if it cannot be read. */
ct_str ct_side_file_text(const ct_archives *archives, ct_arena *arena, ct_side_file file);
/* Comes before the chart's files. Helm renders every template, so those that are not added as files
 * are compared as text. */
void ct_side_add_chart(ct_side *side, const char *folder);
/* The same for a folder under a chart's templates/. */
void ct_side_add_templates(ct_side *side, const char *folder);
/* What the documents leave out of a template is read from the file. */
void ct_side_add_file(ct_side *side, ct_side_file file, ct_taken_document *const *documents,
                      size_t count);
void ct_side_finish(ct_side *side);
/* Those of `now`, but for the files that `old` has with the same name and the same fault. */
ct_side_faults ct_side_new_faults(const ct_side *old, const ct_side *now);

#endif
