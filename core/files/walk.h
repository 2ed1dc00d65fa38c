/* The one walk over a folder: depth first, in the byte order of names, through links and into
 * archives. What to read and what to enter is the visitor's choice. */
#ifndef CT_FILES_WALK_H
#define CT_FILES_WALK_H

#include "files/archives.h"

typedef enum ct_walk_type { CT_WALK_FILE, CT_WALK_FOLDER, CT_WALK_OTHER } ct_walk_type;

/* The strings are in the walk's arena; the entry itself lasts for its visit. */
typedef struct ct_walk_entry {
    const struct ct_walk_entry *parent; /* NULL at the top */
    const char *path;                   /* the top's path as it was given, then `relative` */
    const char *relative;               /* to the top, whose own is "" */
    const char *real;                   /* absolute and without links; only of a file or a folder */
    ct_walk_type type;                  /* of what a link leads to */
    const ct_packed *packed;            /* NULL unless it lies in an archive */
    const ct_archive *archive; /* the visitor's to set, if the walk is to enter the entry as that */
    int error;  /* an errno value. A folder that cannot be listed is visited again with it. */
    void *data; /* the visitor's own; an entry starts with that of its parent */
} ct_walk_entry;

typedef enum ct_walk_step { CT_WALK_NEXT, CT_WALK_ENTER, CT_WALK_STOP } ct_walk_step;

typedef ct_walk_step ct_walk_visitor(void *context, ct_walk_entry *entry);

/* Visits `path` itself first, which may lead into one of the archives. False if the visitor stopped
 * the walk. */
bool ct_walk(const ct_archives *archives, ct_arena *arena, const char *path,
             ct_walk_visitor *visitor, void *context);
/* Visits what is in `top->archive`, for one that no file holds, as on standard input. */
bool ct_walk_archive(ct_arena *arena, const ct_walk_entry *top, ct_walk_visitor *visitor,
                     void *context);
/* Whether the entry is a link to a folder that the walk is already in. */
bool ct_walk_is_loop(const ct_walk_entry *entry);

#endif
