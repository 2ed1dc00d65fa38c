/* Tells charts and bundles by the files that mark them. */
#ifndef CT_PACKAGE_DETECT_H
#define CT_PACKAGE_DETECT_H

#include "files/archives.h"

/* The path of that file below the package's folder. */
const char *ct_package_marker(ct_package_type type);
/* Whether the folder is the top of a chart (Chart.yaml) or of a bundle (manifests/ and
 * metadata/annotations.yaml). */
bool ct_package_detect(const ct_archives *archives, ct_arena *arena, const char *folder,
                       ct_package_type *type);
bool ct_is_chart(const ct_archives *archives, ct_arena *arena, const char *folder);
/* The start of the path that names the chart under whose templates/ it lies, or NULL. */
const char *ct_chart_of_template(const ct_archives *archives, ct_arena *arena, const char *path);
/* Whether Helm would render this file: it is under the templates/ of a chart or subchart. */
bool ct_package_is_template(const ct_archives *archives, ct_arena *arena, const char *path);
/* Whether Helm would install it as it is: it is under their crds/. */
bool ct_package_is_in_crds(const ct_archives *archives, ct_arena *arena, const char *path);

/* Whether the file is under the manifests/ of a bundle. */
bool ct_package_is_in_bundle(const ct_archives *archives, ct_arena *arena, const char *path);

/* Whether Helm keeps this key of Chart.yaml. */
bool ct_is_chart_metadata_key(ct_str key);

#endif
