#include "package/detect.h"

#include "base/str.h"
#include "files/file.h"

#include <limits.h>
#include <unistd.h>

const char *ct_package_marker(ct_package_type type) {
    return type == CT_PACKAGE_HELM ? "Chart.yaml" : "metadata/annotations.yaml";
}

static bool has_marker(ct_arena *arena, const char *folder, ct_package_type type) {
    return ct_file_exists(ct_path_join(arena, folder, ct_package_marker(type)));
}

bool ct_package_detect(ct_arena *arena, const char *folder, ct_package_type *type) {
    if (has_marker(arena, folder, CT_PACKAGE_HELM)) {
        *type = CT_PACKAGE_HELM;
        return true;
    }
    if (!has_marker(arena, folder, CT_PACKAGE_OLM) ||
        !ct_file_is_folder(ct_path_join(arena, folder, "manifests")))
        return false;
    *type = CT_PACKAGE_OLM;
    return true;
}

/* Links stay unresolved: a link in templates/ is a template, wherever it points. */
static void add_absolute_path(ct_buf *out, const char *path) {
    char working[PATH_MAX];
    if (path[0] != '/' && getcwd(working, sizeof working))
        ct_buf_puts(out, working);
    for (ct_str rest = ct_str_of(path); rest.len;) {
        ct_str segment = ct_str_cut(&rest, '/');
        if (ct_str_is(segment, "..")) {
            while (out->len && out->data[--out->len] != '/')
                continue;
        } else if (segment.len && !ct_str_is(segment, ".")) {
            ct_buf_putc(out, '/');
            ct_buf_add(out, segment);
        }
    }
    ct_buf_add(out, CT_STR("")); /* restores the NUL after a step back */
}

bool ct_package_is_template(ct_arena *arena, const char *path) {
    ct_buf absolute = {0};
    add_absolute_path(&absolute, path);
    bool found = false;
    for (const char *at = absolute.data; !found && (at = strstr(at, "/templates/")); at++)
        found = has_marker(arena, ct_arena_copy(arena, ct_str_between(absolute.data, at + 1)),
                           CT_PACKAGE_HELM);
    ct_buf_free(&absolute);
    return found;
}
