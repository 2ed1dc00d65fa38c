/* What git leaves out of a working tree. */
#ifndef CT_FILES_GIT_H
#define CT_FILES_GIT_H

#include "files/archives.h"

/* Adds the ignored files and folders below `folder`, as keys that are paths starting with it. It
 * adds none without git or a repository, if the folder is itself ignored, or in a submodule.
 * Only git can tell, since a file that is tracked is not ignored, whatever the patterns. */
void ct_git_add_ignored(ct_table *ignored, ct_arena *arena, const char *folder);

/* The submodules that the folder's .gitmodules names and that are not checked out, by their paths
 * from the folder. */
ct_strvec ct_git_missing_submodules(ct_arena *arena, const char *folder);

#endif
