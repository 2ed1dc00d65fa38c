/* Private to this folder: rebuilds the JSON that Helm keeps of a first install, and packs it as
 * Helm does. */
#ifndef CT_PACKAGE_SECRET_H
#define CT_PACKAGE_SECRET_H

#include "package/chart.h"
#include "package/flate.h"

typedef struct ct_release {
    const ct_package_files *files;
    const ct_table *rewritten;
    ct_rendering rendering;
    ct_str notes;
    bool lacks_crd_files; /* as if they had moved out of the top chart */
    ct_flate_mark *mark;  /* shared by the copies that differ only in their rendering */
} ct_release;

int64_t ct_secret_bytes(const ct_release *release);

#endif
