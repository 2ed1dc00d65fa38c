#include "package/detect.h"

#include "base/str.h"
#include "files/file.h"

const char *ct_package_marker(ct_package_type type) {
    return type == CT_PACKAGE_HELM ? "Chart.yaml" : "metadata/annotations.yaml";
}

static bool has_marker(const ct_archives *archives, ct_arena *arena, const char *folder,
                       ct_package_type type) {
    return ct_archives_exists(archives, ct_path_join(arena, folder, ct_package_marker(type)));
}

bool ct_is_chart(const ct_archives *archives, ct_arena *arena, const char *folder) {
    return has_marker(archives, arena, folder, CT_PACKAGE_HELM);
}

bool ct_package_detect(const ct_archives *archives, ct_arena *arena, const char *folder,
                       ct_package_type *type) {
    *type = ct_is_chart(archives, arena, folder) ? CT_PACKAGE_HELM : CT_PACKAGE_OLM;
    return *type == CT_PACKAGE_HELM ||
           (has_marker(archives, arena, folder, CT_PACKAGE_OLM) &&
            ct_archives_is_folder(archives, ct_path_join(arena, folder, "manifests")));
}

/* The package that has the path under its folder `name`, which ends with a slash; or NULL. */
static const char *package_around(const ct_archives *archives, ct_arena *arena, const char *path,
                                  ct_package_type type, const char *name) {
    for (const char *at = path; (at = strstr(at, name)); at++) {
        const char *folder = ct_arena_copy(arena, ct_str_between(path, at));
        if ((at == path || at[-1] == '/') && has_marker(archives, arena, folder, type))
            return *folder ? folder : ".";
    }
    return NULL;
}

const char *ct_chart_of_template(const ct_archives *archives, ct_arena *arena, const char *path) {
    return package_around(archives, arena, path, CT_PACKAGE_HELM, "templates/");
}

/* Links stay unresolved: a link in templates/ is a template, wherever it points. */
static bool is_in_folder(const ct_archives *archives, ct_arena *arena, const char *path,
                         ct_package_type type, const char *name) {
    if (*path == '/' && !strstr(path, name))
        return false;
    if (!ct_archives_find(archives, path))
        path = ct_path_absolute(arena, path);
    return package_around(archives, arena, path, type, name) != NULL;
}

bool ct_package_is_template(const ct_archives *archives, ct_arena *arena, const char *path) {
    return is_in_folder(archives, arena, path, CT_PACKAGE_HELM, "templates/");
}

bool ct_package_is_in_crds(const ct_archives *archives, ct_arena *arena, const char *path) {
    return is_in_folder(archives, arena, path, CT_PACKAGE_HELM, "crds/");
}

bool ct_package_is_in_bundle(const ct_archives *archives, ct_arena *arena, const char *path) {
    return is_in_folder(archives, arena, path, CT_PACKAGE_OLM, "manifests/");
}

bool ct_is_chart_metadata_key(ct_str key) {
    static const char *const keys[] = {
        "annotations", "apiVersion", "appVersion", "condition", "dependencies", "deprecated",
        "description", "home",       "icon",       "keywords",  "kubeVersion",  "maintainers",
        "name",        "sources",    "tags",       "type",      "version",      NULL};
    return ct_str_among(key, keys);
}
