/* Follows what a file of evidence refers to, where that is at hand. */
#ifndef CT_ENGINE_INPUTS_REFERENCES_H
#define CT_ENGINE_INPUTS_REFERENCES_H

#include "files/archives.h"
#include "usage/usage.h"

/* The file or folder to read for the reference's sake, or NULL if there is none. What is not at
 * hand becomes a blind spot. A chart's dependencies are looked for among the usage's `charts`. */
const char *ct_reference_follow(const ct_archives *archives, ct_usage *usage,
                                ct_reference reference);
/* The real path of what lies at a path from the top of the file's repository, or NULL. Without a
 * .git to mark the top, it is the nearest folder above the file that has the path. */
const char *ct_path_in_repository(ct_arena *arena, const char *file, const char *from_top);

#endif
