/* The archives that a run has opened, as folders in memory. A path leads into one as into a folder:
 * `charts/sub-1.0.0.tgz/sub/Chart.yaml`. One thread opens them, and then any number may read. */
#ifndef CT_FILES_ARCHIVES_H
#define CT_FILES_ARCHIVES_H

#include "base/table.h"
#include "files/tar.h"

#include <sys/stat.h>

enum { CT_MAX_ARCHIVE_NESTING = 10 };

/* A file, a folder or a link in an archive. */
typedef struct ct_packed {
    struct ct_archive *archive;
    const char *real;                    /* the archive's real path, then the member's name */
    const char *name;                    /* the last segment of that */
    const ct_tar_member *member;         /* NULL for a folder that only names imply */
    CT_VEC(struct ct_packed *) children; /* in the byte order of their names */
} ct_packed;

typedef enum ct_archive_kind {
    CT_ARCHIVE_TAR,
    CT_ARCHIVE_CHART,
    CT_ARCHIVE_IMAGE /* a Crossplane package, whose only member is then its package.yaml */
} ct_archive_kind;

typedef struct ct_archive {
    ct_archive_kind kind;
    const char *path;               /* by which it was first opened */
    const struct ct_archive *outer; /* that holds it, or NULL */
    ct_str bytes;                   /* as it is packed; of a chart only */
    struct stat stat;               /* of its file, if it has one */
    const char *error;              /* why it is refused; it then has no members */
    ct_tar_members members;
    ct_packed top;
    ct_table by_name; /* to a ct_packed */
} ct_archive;

/* A zeroed one is empty. Where it is only read, NULL stands for that. */
typedef struct ct_archives {
    ct_arena arena;
    CT_VEC(ct_buf) buffers;
    ct_table by_path; /* real paths, and those that they were opened by */
    ct_tar_usage usage;
    ct_table real_paths; /* of the files on disk that kustomizations name; for one thread */
} ct_archives;

void ct_archives_free(ct_archives *archives);
/* Takes the buffer over, and gives its bytes. */
ct_str ct_archives_keep(ct_archives *archives, ct_buf *buffer);
/* Builds the archive's tree from its members, and lets both paths lead into it. It may refuse the
 * archive. The archive and its members must be in the arena of `archives`. */
void ct_archives_add(ct_archives *archives, ct_archive *archive, const char *real);
/* Lets one more path lead into it. */
void ct_archives_add_path(ct_archives *archives, const ct_archive *archive, const char *path);

static inline bool ct_packed_is_folder(const ct_packed *packed) {
    return !packed->member || packed->member->type == CT_TAR_FOLDER;
}

/* What a name from the archive's top leads to, through links; or NULL. */
const ct_packed *ct_archive_find(const ct_archive *archive, ct_str name);
/* The same for a path. NULL too if it does not lead into an archive. */
const ct_packed *ct_archives_find(const ct_archives *archives, const char *path);

/* As the functions of file.h, for a path that may lead into an archive. */
bool ct_archives_exists(const ct_archives *archives, const char *path);
bool ct_archives_is_folder(const ct_archives *archives, const char *path);
/* A file on disk is read into the arena. A NUL follows the bytes. */
int ct_archives_read(const ct_archives *archives, ct_arena *arena, const char *path, ct_str *bytes);

#endif
