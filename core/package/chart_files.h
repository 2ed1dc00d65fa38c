/* The YAML files that Helm loads before it renders a chart. A mistake is a
 * clause in our own words, since these files may hold secrets. */
#ifndef CT_PACKAGE_CHART_FILES_H
#define CT_PACKAGE_CHART_FILES_H

#include "manifest/tree.h"

typedef struct ct_chart_file {
    const ct_node *root; /* the documents that are maps, merged; or NULL */
    ct_unseen mistake;   /* the first for which Helm refuses it; its `what` is NULL without one */
    const ct_tree *only; /* the tree of `root`, if the file has just that one document */
    size_t start;        /* of that document, in the file's text */
} ct_chart_file;

ct_chart_file ct_chart_file_read(ct_arena *arena, const char *path, ct_str text);
/* Why Helm refuses a Chart.yaml that parses, or NULL. */
const char *ct_chart_metadata_mistake(ct_arena *arena, const ct_node *metadata);

#endif
