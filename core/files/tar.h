/* Tar archives, plain or gzipped, in memory. Pure functions. */
#ifndef CT_FILES_TAR_H
#define CT_FILES_TAR_H

#include "base/buf.h"

/* For all the archives of one run together. The largest known package unpacks to 102 MB. */
enum { CT_MAX_UNPACKED_BYTES = 512 << 20, CT_MAX_MEMBERS = 100000, CT_MAX_MEMBER_NAME = 1024 };

typedef struct ct_tar_usage {
    size_t bytes, members;
} ct_tar_usage;

typedef enum ct_tar_type { CT_TAR_FILE, CT_TAR_FOLDER, CT_TAR_LINK } ct_tar_type;

typedef struct ct_tar_member {
    const char *name; /* without empty or `.` segments */
    ct_str bytes;     /* a NUL follows. Of a link: the name that it leads to, from the top. */
    ct_tar_type type;
    bool starts_with_dot; /* its name was written as `./name` */
    unsigned mode;
    int64_t mtime;
} ct_tar_member;

typedef CT_VEC(ct_tar_member) ct_tar_members;

/* How many bytes ct_tar_starts() looks at. */
enum { CT_TAR_HEAD = 262 };

bool ct_gzip_starts(ct_str bytes);
/* Whether the bytes start like gzip, or like a tar. */
bool ct_tar_starts(ct_str bytes);

/* Adds to `usage`, and gives the limit that is then passed, as a sentence, or NULL. */
const char *ct_tar_charge(ct_tar_usage *usage, size_t bytes, size_t members);

/* Gives why the archive is refused, or NULL. Members are in the arena, or point into `bytes`.
 * Unless `only` is NULL, it lists the names of the members to take, and ends with NULL. */
const char *ct_tar_read(ct_arena *arena, ct_str bytes, const char *const *only, ct_tar_usage *usage,
                        ct_tar_members *members);
/* Gzipped. Equal members give equal bytes, at any time and for any user. */
bool ct_tar_write(ct_buf *out, ct_tar_members members);

#endif
