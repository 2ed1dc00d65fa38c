/* What a Helm chart costs in its release Secret, and an OLM bundle in its ConfigMap. */
#ifndef CT_PACKAGE_PACKAGE_H
#define CT_PACKAGE_PACKAGE_H

#include "base/table.h"
#include "package/detect.h"

typedef struct ct_package_files ct_package_files;

/* Reads the package once, into the arena. `rendered` is the path of `helm template` output, or
 * NULL. Gives NULL, with the cause and its place, if it cannot be read. */
ct_package_files *ct_package_load(ct_archives *archives, ct_arena *arena, ct_package_type type,
                                  const char *folder, const char *rendered, ct_place *error_place,
                                  const char **error);

/* The real path of each of its files, and then NULL. */
const char *ct_package_file_at(const ct_package_files *files, size_t index);
/* Whether a change to this file (by its real path) changes the packed size. */
bool ct_package_counts(const ct_package_files *files, const char *real_path);

/* Fills `package`, whose strings last as long as `files`. `rewritten`, which may
 * be NULL, maps real paths to the new content of those files, as `const ct_str *`, whose `ptr` is
 * NULL if the file is gone. With `rendered`, the new size is that of the rendered text with the
 * same changes. */
void ct_package_measure(const ct_package_files *files, const ct_table *rewritten,
                        ct_package *package);

#endif
