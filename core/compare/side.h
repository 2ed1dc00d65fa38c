/* One of the two sets that are compared. Documents are taken in on any thread while a pass reads
 * them, and then added file by file. */
#ifndef CT_COMPARE_SIDE_H
#define CT_COMPARE_SIDE_H

#include "compare/item.h"
#include "crd/model.h"
#include "manifest/source.h"

typedef struct ct_taken_document {
    const char *file;
    size_t start, end; /* in the file's text */
    CT_VEC(ct_item) items;
} ct_taken_document;

typedef struct ct_side {
    ct_archives *archives;
    ct_arena *arena;
    CT_VEC(ct_item *) items;
    ct_table by_key; /* to the first item */
    ct_table inputs;
    ct_table *packages; /* as for ct_package_open() */
    ct_unseen_list
        faults; /* what keeps it from giving its CRDs, each in a sentence without its full stop */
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
ct_unseen_list ct_side_new_faults(const ct_side *old, const ct_side *now);

#endif
