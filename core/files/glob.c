#include "files/glob.h"

#include "base/escape.h"
#include "base/str.h"

#include <fnmatch.h>

enum { MOST_DOUBLE_STARS = 4 };

bool ct_glob_match(const char *glob, ct_str text, bool ignore_case) {
    char name[CT_MAX_GLOBBED + 1];
    size_t len = text.len < CT_MAX_GLOBBED ? text.len : CT_MAX_GLOBBED;
    memcpy(name, text.ptr, len);
    name[len] = '\0';
    return fnmatch(glob, name, ignore_case ? FNM_CASEFOLD : 0) == 0;
}

/* A `**` between slashes may also stand for no folder at all. Each one doubles the work, so that
 * holds for the first `left` of them, from the offset `from` on. */
static bool path_matches(ct_arena *arena, const char *glob, size_t from, int left, ct_str path) {
    const char *stars = left ? strstr(glob + from, "/**/") : NULL;
    if (!stars)
        return ct_glob_match(glob, path, false);
    size_t at = (size_t)(stars - glob);
    return path_matches(arena, glob, at + strlen("/**"), left - 1, path) ||
           path_matches(arena, ct_arena_printf(arena, "%.*s%s", (int)at, glob, stars + 3), at,
                        left - 1, path);
}

bool ct_glob_covers(ct_arena *arena, const char *written, const char *path) {
    ct_str glob = ct_str_of(written);
    glob = ct_str_from(glob, ct_str_starts(glob, "./") ? 2 : 0);
    glob.len -= ct_str_ends(glob, "/");
    bool anywhere = !ct_str_has(glob, "/") || ct_str_starts(glob, "**/");
    size_t lead = ct_str_starts(glob, "**/") ? 3 : ct_str_starts(glob, "/") && path[0] != '/';
    const char *pattern = ct_arena_copy(arena, ct_str_from(glob, lead));
    for (const char *start = path; start;
         start = anywhere && strchr(start, '/') ? strchr(start, '/') + 1 : NULL)
        for (size_t len = 1; start[len - 1]; len++)
            if ((!start[len] || start[len] == '/') &&
                path_matches(arena, pattern, 0, MOST_DOUBLE_STARS, (ct_str){start, len}))
                return true;
    return false;
}

const char *ct_glob_quote(ct_arena *arena, ct_str text) {
    ct_buf glob = {0};
    ct_buf_add_escaped(&glob, text, "*?[\\");
    return ct_buf_finish(&glob, arena).ptr;
}

bool ct_globs_cover(ct_arena *arena, const ct_strvec *globs, const char *path) {
    for (size_t i = 0; path && i < globs->len; i++)
        if (ct_glob_covers(arena, globs->at[i], path))
            return true;
    return false;
}
