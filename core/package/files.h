/* Private to this folder: a package in memory. All of it lives in the arena that it was loaded
 * into, and does not change afterwards. */
#ifndef CT_PACKAGE_FILES_H
#define CT_PACKAGE_FILES_H

#include "base/str.h"
#include "package/helmignore.h"
#include "package/package.h"

typedef struct ct_member {
    const char *name; /* below the package's folder; it may lead into a packed subchart */
    const char *path; /* for messages: the folder as it was given, then the name */
    const char *real_path;
    const ct_packed *packed; /* NULL unless it lies in an archive */
    ct_str bytes;
    int64_t mtime, mtime_nanoseconds;
    bool is_unpacked; /* a packed subchart, whose members follow it */
} ct_member;

typedef CT_VEC(ct_unseen) ct_unseen_list;

struct ct_package_files {
    ct_arena *arena;
    ct_archives *archives;
    ct_package_type type;
    const char *folder;
    ct_place place;
    CT_VEC(ct_member) members; /* in the order of a sorted walk */
    ct_table roles;            /* a real path to its CT_FILE_* */
    struct ct_chart *chart;
    ct_gaps gaps;
    ct_unseen_list unseen;           /* the gaps without bounds, as rules see them */
    const ct_chart_options *options; /* of a chart */
    int helm;                        /* the major version of the one that renders it, or 0 */

    const char *error;
    ct_place error_place;
};

/* Records the error and gives false. */
bool ct_package_fail(ct_package_files *files, const char *path, const char *cause);
/* Adds the files below `name`, which is "" for the whole package. Follows links, as Helm does,
 * and fails on what would stop Helm from loading a chart. */
bool ct_package_walk(ct_package_files *files, const char *name, const ct_helmignore *ignore);
/* As ct_source_read_text(), but it records the error. */
bool ct_package_read_text(ct_package_files *files, const char *path, ct_str *text);
void ct_package_add_role(ct_package_files *files, const ct_member *member, unsigned role);
/* It leaves out what the list has already, and all but the first few. */
void ct_unseen_add(ct_unseen_list *list, ct_arena *arena, ct_place place, const char *what);
/* The member's new content, if it has one. */
ct_str ct_member_bytes(const ct_member *member, const ct_table *rewritten);

#endif
