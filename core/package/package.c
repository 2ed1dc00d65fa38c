#include "package/package.h"

#include "base/base64.h"
#include "crd/signs.h"
#include "files/file.h"
#include "manifest/words.h"
#include "package/gzip.h"
#include "package/helm.h"
#include "package/reads.h"
#include "package/release.h"

static bool load_bundle(ct_package_files *files) {
    const ct_helmignore nothing = {0};
    if (!ct_package_walk(files, "manifests", &nothing) ||
        !ct_package_walk(files, "metadata", &nothing))
        return false;
    for (size_t i = 0; i < files->members.len; i++)
        ct_package_add_role(files, &files->members.at[i], CT_FILE_COUNTS);
    return true;
}

static int64_t bundle_bytes(const ct_package_files *files, const ct_table *rewritten) {
    int64_t sum = 0;
    for (size_t i = 0; i < files->members.len; i++)
        sum += ct_base64_bytes(ct_gzip_bytes(ct_member_bytes(&files->members.at[i], rewritten)));
    return sum;
}

static bool render_chart(ct_package_files *files) {
    ct_helm_error failure = ct_helm_template(files, NULL, files->arena, &files->chart->rendering);
    if (!failure.what)
        return true;
    files->error_place = failure.place;
    files->error = ct_arena_printf(
        files->arena,
        "`helm template` failed: %s; Helm's own message may quote values, so to read it, run: %s",
        failure.what, ct_helm_command(files, files->arena));
    return false;
}

static bool load_chart(ct_package_files *files, const ct_chart_options *options) {
    ct_str output = CT_STR("");
    files->options = options;
    const char *error = options->render ? ct_helm_version(files->arena, &files->helm) : NULL;
    if (error)
        return ct_package_fail(files, files->place.file, error);
    if (!ct_chart_load(files, &options->values) ||
        (options->rendered && !ct_package_read_text(files, options->rendered, &output)))
        return false;
    ct_chart *chart = files->chart;
    if (options->rendered && !ct_str_has(output, "kind"))
        return ct_package_fail(
            files, options->rendered,
            "this holds no manifest, as when `helm template` has failed; for a chart that prints nothing, leave --rendered out");
    chart->rendering = ct_rendering_read(files->arena, output);
    chart->is_rendered = options->rendered || (options->render && !chart->is_library);
    files->helm = chart->is_rendered ? files->helm : 0;
    if (files->helm && !render_chart(files))
        return false;
    ct_chart_find_roles(files);
    ct_release_find_parts(files);
    return true;
}

ct_package_files *ct_package_load(ct_archives *archives, ct_arena *arena, ct_package_type type,
                                  const char *folder, const ct_chart_options *options,
                                  ct_place *error_place, const char **error) {
    ct_package_files *files = CT_NEW(arena, ct_package_files);
    files->arena = arena;
    files->archives = archives;
    files->type = type;
    files->folder = ct_arena_copy(arena, ct_str_of(folder));
    files->place = (ct_place){ct_path_join(arena, folder, ct_package_marker(type)), 1, 1};
    if (type == CT_PACKAGE_HELM ? load_chart(files, options) : load_bundle(files))
        return files;
    *error_place = files->error_place;
    *error = files->error;
    return NULL;
}

const char *ct_package_file_at(const ct_package_files *files, size_t index) {
    return index < files->members.len ? files->members.at[index].real_path : NULL;
}

ct_gaps ct_package_gaps(const ct_package_files *files) {
    return files->gaps;
}

static void measure_files(const ct_package_files *files, const ct_table *rewritten,
                          ct_package *package) {
    *package = (ct_package){.type = files->type,
                            .path = files->folder,
                            .place = files->place,
                            .largest_file = files->place.file};
    for (size_t i = 0; i < files->members.len; i++) {
        const ct_member *member = &files->members.at[i];
        int64_t bytes = (int64_t)ct_member_bytes(member, rewritten).len;
        if (bytes > package->largest_file_bytes) {
            package->largest_file = member->path;
            package->largest_file_bytes = bytes;
        }
    }
    if (files->type != CT_PACKAGE_HELM)
        package->packed_bytes = package->least_bytes = package->most_bytes =
            bundle_bytes(files, rewritten);
}

void ct_package_survey(ct_package_files *files, bool only_for_limit, ct_package *package) {
    measure_files(files, NULL, package);
    if (files->type == CT_PACKAGE_HELM)
        ct_release_survey(files, only_for_limit, package);
}

void ct_package_measure(const ct_package_files *files, const ct_table *rewritten,
                        ct_package *package) {
    measure_files(files, rewritten, package);
    if (files->type == CT_PACKAGE_HELM)
        ct_release_measure(files, rewritten, package);
}

void ct_package_weigh_moves(const ct_package_files *files, ct_package *package) {
    if (files->type == CT_PACKAGE_HELM)
        ct_release_weigh_moves(files, package);
}

const ct_rendering *ct_package_rendering(const ct_package_files *files) {
    return files->helm ? &files->chart->rendering : NULL;
}

void ct_package_add_words(const ct_package_files *files, ct_table *words) {
    for (size_t i = 0; i < files->members.len; i++) {
        const ct_member *member = &files->members.at[i];
        const char *name = ct_path_name(member->name);
        if (strstr(member->name, "templates/") || strcmp(name, "Chart.yaml") == 0 ||
            (ct_package_roles(files, member->real_path) & CT_FILE_READ &&
             ct_crd_shows_in(member->bytes)))
            ct_words_add(words, files->arena, member->bytes);
    }
}

const char *ct_package_render(const ct_package_files *files, const ct_table *rewritten,
                              ct_arena *arena, ct_rendering *rendering) {
    ct_helm_error error = ct_helm_template(files, rewritten, arena, rendering);
    if (!error.what)
        return NULL;
    return ct_arena_printf(arena, "`helm template` fails at %s: %s", error.place.file, error.what);
}

const char *ct_package_template(const ct_package_files *files, ct_str source, const char **path) {
    const ct_chart_template *template = ct_table_get(&files->chart->by_source, source);
    if (!template)
        return NULL;
    if (path)
        *path = template->member->path;
    return template->member->real_path;
}
