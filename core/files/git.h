/* What git ignores. Only git knows: a file that is tracked is not ignored, whatever the patterns.
 */
#ifndef CT_FILES_GIT_H
#define CT_FILES_GIT_H

#include "base/table.h"

/* The ignored files and folders below the working folder, as keys that are paths from it. Empty
 * without git or a repository, and if the working folder is itself ignored. */
ct_table ct_git_ignored(ct_arena *arena);

#endif
