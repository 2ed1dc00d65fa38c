/* What each file of a chart is, whatever the values: which subchart it belongs to, what Helm does
 * with it, and which helpers it defines. */
#ifndef CT_PACKAGE_CHART_FOLDER_H
#define CT_PACKAGE_CHART_FOLDER_H

#include "package/script.h"

/* The files of the top chart, or of one subchart in a folder or an archive. */
typedef struct ct_chart_folder {
    const ct_package_files *package;
    /* "", or as in "charts/NAME/" by its Chart.yaml, whatever folder or archive holds it. Of two
     * subcharts with one name, the later goes by its path. */
    const char *subchart;
    const ct_node *metadata;
    ct_members templates, files; /* the latter are those of `.Files` */
    ct_members unread_subcharts; /* packed ones */
    CT_VEC(const struct ct_chart_folder *) subcharts;
} ct_chart_folder;

/* Once the members are read: sorts them into folders, and sets `files->top`. */
void ct_chart_sort(ct_package_files *files);
/* The member of this name in a subchart, or in the top chart for "". NULL if there is none. */
const ct_member *ct_chart_member(const ct_package_files *files, const char *subchart,
                                 const char *name);
/* As Helm loads it: without a UTF-8 BOM. */
ct_str ct_chart_bytes(const ct_member *member, const ct_table *rewritten);
/* For comparisons: the same with LF for CRLF, unless the file is binary. */
ct_str ct_chart_text(ct_arena *arena, const ct_member *member);

#endif
