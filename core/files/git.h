/* What git ignores. Only git knows: a file that is tracked is not ignored, whatever the patterns.
 */
#ifndef CT_FILES_GIT_H
#define CT_FILES_GIT_H

#include "base/table.h"

/* Adds the ignored files and folders below `folder`, as keys that are paths starting with it. It
 * adds none without git or a repository, if the folder is itself ignored, or in a submodule. */
void ct_git_add_ignored(ct_table *ignored, ct_arena *arena, const char *folder);

#endif
