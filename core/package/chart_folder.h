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
    ct_table by_name; /* to its members, by their `own_name` */
    const ct_node *metadata;
    ct_members templates, files; /* the latter are those of `.Files` */
    ct_members unread_subcharts; /* packed ones */
    CT_VEC(const struct ct_chart_folder *) subcharts;
} ct_chart_folder;

/* Once the members are read: sorts them into folders, and sets `files->top`. */
void ct_chart_sort(ct_package_files *files);
/* NULL if there is none of this name. */
const ct_member *ct_chart_member(const ct_chart_folder *folder, const char *name);
/* A template's script, which is parsed again only if it has other bytes than its `text`. NULL
 * unless it is whole. */
const ct_script *ct_chart_script(ct_arena *arena, const ct_member *template,
                                 const ct_table *rewritten);
/* As Helm loads it: without a UTF-8 BOM. */
ct_str ct_chart_bytes(const ct_member *member, const ct_table *rewritten);
/* For comparisons: the same with LF for CRLF, unless the file is binary. */
ct_str ct_chart_text(ct_arena *arena, const ct_member *member);

#endif
