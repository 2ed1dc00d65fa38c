/* What a template can reach in its chart: helpers, values and other files. Only the helpers are
 * held in memory. A chart belongs to one thread. */
#ifndef CT_COMPARE_CHART_H
#define CT_COMPARE_CHART_H

#include "base/table.h"
#include "compare/tokens.h"
#include "files/archives.h"
#include "manifest/tree.h"

enum {
    CT_CHART_TEMPLATE = 1 << 0, /* under a templates/ */
    CT_CHART_BROKEN = 1 << 1,   /* a file of helpers that cannot be read or parsed */
    CT_CHART_PACKED = 1 << 2,   /* a subchart in an archive */
    CT_CHART_VALUES = 1 << 3,
    CT_CHART_OTHER = 1 << 4 /* for `.Files` */
};

typedef struct ct_chart_file {
    const char *path, *relative, *real;
    unsigned kinds;      /* CT_CHART_* */
    const ct_tree *tree; /* once ct_chart_file_tree() has read it */
    const ct_archives *archives;
} ct_chart_file;

/* What `define` or `block` gives a name to. */
typedef struct ct_helper {
    ct_str name, text;
    ct_texts actions;
    const ct_chart_file *file;
    ct_place place;
    const struct ct_helper *namesake; /* in an earlier file */
} ct_helper;

/* With its subcharts, since they all share their helpers. */
typedef struct ct_chart_sources {
    bool has_no_top; /* it is a folder of templates without a Chart.yaml */
    CT_VEC(ct_chart_file *) files;
    CT_VEC(const ct_helper *) helpers;
    ct_table by_relative, by_name;
} ct_chart_sources;

ct_chart_sources *ct_chart_sources_load(const ct_archives *archives, ct_arena *arena,
                                        const char *folder, bool has_no_top);
/* As YAML. NULL if it cannot be read. */
const ct_tree *ct_chart_file_tree(ct_arena *arena, ct_chart_file *file);
/* Either may be NULL. What cannot be read equals nothing. */
bool ct_chart_files_equal(const ct_chart_file *a, const ct_chart_file *b);

#endif
