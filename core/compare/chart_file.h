/* A file of a chart, as Helm reads it. */
#ifndef CT_COMPARE_CHART_FILE_H
#define CT_COMPARE_CHART_FILE_H

#include "files/archives.h"
#include "manifest/tree.h"

enum {
    CT_CHART_TEMPLATE = 1 << 0, /* under a templates/ */
    CT_CHART_BROKEN = 1 << 1,   /* a file of helpers that cannot be read or parsed */
    CT_CHART_PACKED = 1 << 2,   /* a subchart in an archive that cannot be read */
    CT_CHART_VALUES = 1 << 3,
    CT_CHART_METADATA = 1 << 4, /* Chart.yaml, or requirements.yaml */
    CT_CHART_CHECKS = 1 << 5,   /* it prints no object, but may make Helm fail */
    CT_CHART_OTHER = 1 << 6     /* for `.Files` */
};

/* What Helm does with the objects in a file. */
typedef enum ct_chart_use { CT_USE_HIDDEN, CT_USE_NONE, CT_USE_CRDS, CT_USE_RENDERED } ct_chart_use;

typedef struct ct_chart_file {
    const char *path, *real;
    /* Both name each subchart as its Chart.yaml does, whatever folder or archive holds it. */
    const char *subchart; /* "", or as in "charts/name/" */
    const char *relative;
    unsigned kinds; /* CT_CHART_* */
    ct_chart_use use;
    struct ct_chart_sources *chart;
    const ct_archives *archives;
    /* Once ct_chart_file_parse() has read it. */
    const ct_tree *tree;
    const ct_node *root;
} ct_chart_file;

/* Without a BOM, and with LF for CRLF. */
bool ct_chart_file_text(ct_arena *arena, const ct_chart_file *file, ct_str *text);
/* False unless it is one document of YAML. */
bool ct_chart_file_parse(ct_arena *arena, ct_chart_file *file);
/* Values and metadata by what they mean, and others by their text. Either may be NULL. What cannot
 * be read equals nothing. */
bool ct_chart_files_equal(ct_arena *arena, ct_chart_file *a, ct_chart_file *b);

#endif
