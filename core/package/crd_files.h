/* The files that a chart may install CRDs from although a walk for manifests passes them over: they
 * are hidden, or their names do not end as a manifest's do. Helm renders every file under
 * templates/, installs hidden files of crds/, and lets a template read any file. */
#ifndef CT_PACKAGE_CRD_FILES_H
#define CT_PACKAGE_CRD_FILES_H

#include "package/package.h"

typedef struct ct_crd_file {
    const char *real;
    bool is_readable; /* without rendering */
} ct_crd_file;

typedef CT_VEC(ct_crd_file) ct_crd_files;

/* Only those that show a sign of a CRD; none if the chart cannot be loaded. */
ct_crd_files ct_crd_files_of(const ct_package_files *files);

#endif
