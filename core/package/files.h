/* A package in memory. All of it lives in the arena that it was opened in, and does not change once
 * it is loaded. */
#ifndef CT_PACKAGE_FILES_H
#define CT_PACKAGE_FILES_H

#include "manifest/template.h"
#include "package/chart_files.h"
#include "package/helmignore.h"
#include "package/package.h"

/* The kinds of a chart's files. */
enum {
    CT_CHART_TEMPLATE = 1 << 0, /* under a templates/ */
    CT_CHART_BROKEN = 1 << 1,   /* a file of helpers that cannot be read or parsed */
    CT_CHART_PACKED = 1 << 2,   /* a subchart in an archive that cannot be read */
    CT_CHART_VALUES = 1 << 3,
    CT_CHART_METADATA = 1 << 4, /* Chart.yaml, or requirements.yaml */
    CT_CHART_CHECKS = 1 << 5,   /* it prints no object, but may make Helm fail */
    CT_CHART_OTHER = 1 << 6     /* for `.Files` */
};

/* What Helm does with the objects in a file. It does not even load a hidden one. */
typedef enum ct_chart_use { CT_USE_HIDDEN, CT_USE_NONE, CT_USE_CRDS, CT_USE_RENDERED } ct_chart_use;

typedef struct ct_member {
    const char *name; /* below the package's folder; it may lead into a packed subchart */
    const char *path; /* for messages: the folder as it was given, then the name */
    const char *real_path;
    const ct_packed *packed; /* NULL unless it lies in an archive */
    ct_str bytes;
    int64_t mtime, mtime_nanoseconds;
    bool is_unpacked; /* a packed subchart, whose members follow it */
    bool is_unreadable;

    /* In a chart. */
    const struct ct_chart_folder *folder;
    ct_str own_name;      /* below that folder */
    const char *relative; /* the folder's `subchart`, then `own_name` */
    unsigned kinds;       /* CT_CHART_* */
    ct_chart_use use;
    ct_chart_file yaml; /* of values and metadata */

    /* Of a template. */
    ct_str text; /* as ct_chart_text() gives it */
    ct_texts actions;
    const struct ct_script *script;
} ct_member;

typedef CT_VEC(const ct_member *) ct_members;

typedef CT_VEC(ct_unseen) ct_unseen_list;

struct ct_package_files {
    ct_arena *arena;
    ct_archives *archives;
    ct_package_type type;
    const char *folder;
    ct_place place;
    CT_VEC(ct_member) members; /* in the order of a sorted walk */
    ct_table roles;            /* a real path to its CT_FILE_* */
    bool is_partial;           /* it has too many files, and the walk has stopped */

    /* Of a chart, whatever its values. */
    const struct ct_chart_folder *top;
    bool has_no_top;            /* it is a folder of helpers without a Chart.yaml */
    ct_table by_relative;       /* to its members */
    struct ct_helpers *helpers; /* of all its subcharts too, since they share them */

    struct ct_chart *chart; /* under the values that it is loaded with */
    ct_gaps gaps;           /* of those that are bounded, only the ones that weigh most */
    ct_unseen_list unseen;  /* the gaps without bounds, as rules see them */
    ct_chart_options options;
    const ct_renderer *renderer; /* that has rendered it, or NULL */
    int helm;                    /* under --render, Helm's major version; otherwise 0 */

    ct_unseen error; /* the first that keeps it from being loaded */
};

/* Records the error and gives false. */
bool ct_package_fail(ct_package_files *files, const char *path, const char *cause);
/* Adds the files below `name`, which is "" for the whole package. Follows links, as Helm does.
 * What would stop Helm from loading a chart is recorded as an error, and the walk goes on. */
void ct_package_walk(ct_package_files *files, const char *name, const ct_helmignore *ignore);
/* As ct_source_read_text(), but it records the error. */
bool ct_package_read_text(ct_package_files *files, const char *path, ct_str *text);
void ct_package_add_role(ct_package_files *files, const ct_member *member, unsigned role);
/* It leaves out what the list has already, and all but the first few. */
void ct_unseen_add(ct_unseen_list *list, ct_arena *arena, ct_place place, const char *what);
/* The member's new content, if it has one. */
ct_str ct_member_bytes(const ct_member *member, const ct_table *rewritten);

#endif
