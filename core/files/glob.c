#include "files/glob.h"

#include "base/str.h"

#include <fnmatch.h>

bool ct_glob_match(const char *glob, ct_str text, bool ignore_case) {
    char name[CT_MAX_GLOBBED + 1];
    size_t len = text.len < CT_MAX_GLOBBED ? text.len : CT_MAX_GLOBBED;
    memcpy(name, text.ptr, len);
    name[len] = '\0';
    return fnmatch(glob, name, ignore_case ? FNM_CASEFOLD : 0) == 0;
}

static bool glob_covers(ct_arena *arena, const char *written, const char *path) {
    ct_str glob = ct_str_of(written);
    glob = ct_str_slice(glob, ct_str_starts(glob, "./") ? 2 : 0, glob.len);
    glob.len -= ct_str_ends(glob, "/");
    bool anywhere = !ct_str_has(glob, "/") || ct_str_starts(glob, "**/");
    const char *pattern =
        ct_arena_copy(arena, ct_str_slice(glob, ct_str_starts(glob, "**/") ? 3 : 0, glob.len));
    for (const char *start = path; start;
         start = anywhere && strchr(start, '/') ? strchr(start, '/') + 1 : NULL)
        for (size_t len = 1; start[len - 1]; len++)
            if ((!start[len] || start[len] == '/') &&
                ct_glob_match(pattern, (ct_str){start, len}, false))
                return true;
    return false;
}

bool ct_globs_cover(ct_arena *arena, const ct_strvec *globs, const char *path) {
    for (size_t i = 0; path && i < globs->len; i++)
        if (glob_covers(arena, globs->at[i], path))
            return true;
    return false;
}
