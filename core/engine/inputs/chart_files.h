/* Has a walk for manifests read the other files that a chart may install CRDs from: those of
 * package/crd_files.h. */
#ifndef CT_ENGINE_INPUTS_CHART_FILES_H
#define CT_ENGINE_INPUTS_CHART_FILES_H

#include "engine/result.h"
#include "files/walk.h"

typedef struct ct_chart_files {
    ct_result *result;
    bool records_unseen; /* a file that cannot be read is neither rendered nor compared as text */
    ct_table by_real;    /* to a ct_crd_file; a folder to one of those in it */
} ct_chart_files;

/* The absolute path of the chart whose templates/ or crds/ is or holds the path; or NULL. */
const char *ct_chart_above(ct_result *result, const char *path);

/* For each folder that the walk enters outside a package. */
void ct_chart_files_enter(ct_chart_files *files, const ct_walk_entry *folder);
/* Whether the entry is such a file, or a folder that holds one. */
bool ct_chart_files_lead(const ct_chart_files *files, const ct_walk_entry *entry);
/* Whether the file is to be read. One that shows a CRD and cannot be read is recorded as unseen. */
bool ct_chart_files_take(ct_chart_files *files, const ct_walk_entry *file);

#endif
