/* Opens archives, and tells packed charts and Crossplane packages from plain tars. Each function
 * gives an archive that may have an `error`, and opens a real path only once. */
#ifndef CT_PACKAGE_UNPACK_H
#define CT_PACKAGE_UNPACK_H

#include "files/walk.h"

/* Helm loads no packed chart that unpacks to more. */
enum { CT_MAX_CHART_BYTES = 100 << 20 };

/* A file of a walk, on disk or in another archive. NULL if its bytes are not an archive's. */
const ct_archive *ct_unpack_file(ct_archives *archives, const ct_walk_entry *file);
/* What came through a pipe. It takes the buffer over. */
const ct_archive *ct_unpack_buffer(ct_archives *archives, const char *path, ct_buf *buffer);
/* A folder of a walk. NULL unless it is an OCI layout. */
const ct_archive *ct_unpack_layout(ct_archives *archives, const ct_walk_entry *folder);

/* Whether Helm would load the entry as a packed subchart. */
bool ct_is_packed_subchart(const ct_archives *archives, ct_arena *arena,
                           const ct_walk_entry *entry);
/* Whether a provenance file signs the chart's bytes. */
bool ct_archive_is_signed(const ct_archives *archives, ct_arena *arena, const ct_archive *archive);

#endif
