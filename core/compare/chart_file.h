/* Compares a file of two charts by what Helm makes of it. */
#ifndef CT_COMPARE_CHART_FILE_H
#define CT_COMPARE_CHART_FILE_H

#include "package/chart_folder.h"

/* Whether a file of values or metadata is empty, or one document of YAML. */
bool ct_chart_file_is_plain(const ct_member *file);
/* The content of such a file, as `helm package` would write it; NULL if it is empty. */
const ct_node *ct_chart_file_content(ct_arena *arena, const ct_member *file);
/* Values and metadata by what they mean, and others by their text. Either may be NULL. What cannot
 * be read equals nothing. */
bool ct_chart_files_equal(const ct_member *a, const ct_member *b);

#endif
