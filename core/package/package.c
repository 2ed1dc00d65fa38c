#include "package/package.h"

#include "crd/signs.h"
#include "files/file.h"
#include "manifest/source.h"
#include "manifest/words.h"
#include "package/helm.h"
#include "package/reads.h"

static void read_bundle(ct_package_files *files) {
    const ct_helmignore nothing = {0};
    ct_package_walk(files, "manifests", &nothing);
    ct_package_walk(files, "metadata", &nothing);
    for (size_t i = 0; i < files->members.len; i++)
        ct_package_add_role(files, &files->members.at[i], CT_FILE_COUNTS);
}

static ct_helmignore read_helmignore(ct_package_files *files) {
    const char *path = ct_path_join(files->arena, files->folder, ".helmignore");
    ct_str text = CT_STR("");
    const ct_packed *packed = ct_archives_find(files->archives, path);

    if (packed ? packed->archive->kind != CT_ARCHIVE_CHART : ct_file_size(path) >= 0)
        ct_package_read_text(files, path, &text);
    ct_helmignore ignore = {0};
    ct_helmignore_add(&ignore, files->arena, CT_STR("templates/.?*")); /* Helm's own rule */
    uint32_t refused = ct_helmignore_add(&ignore, files->arena, text);
    if (refused)
        files->error = (ct_unseen){{path, refused, 1},
                                   "Helm does not take `**` or a malformed pattern in .helmignore"};
    return ignore;
}

static void read_chart(ct_package_files *files) {
    ct_helmignore ignore = {0};
    files->has_no_top = !ct_is_chart(files->archives, files->arena, files->folder);
    if (files->has_no_top) /* hide all folders, and all files but those of helpers */
        ct_helmignore_add(&ignore, files->arena, CT_STR("*/\n!*.tpl"));
    else
        ignore = read_helmignore(files);
    ct_package_walk(files, "", &ignore);
    ct_chart_sort(files);
    ct_chart_find_roles(files);
}

ct_package_files *ct_package_open(ct_table *opened, ct_archives *archives, ct_arena *arena,
                                  ct_package_type type, const char *folder) {
    const char *marker = ct_path_join(arena, folder, ct_package_marker(type));
    void **slot = ct_table_put(opened, arena, ct_str_of(marker));
    if (*slot)
        return *slot;
    ct_package_files *files = *slot = CT_NEW(arena, ct_package_files);
    *files = (ct_package_files){.arena = arena,
                                .archives = archives,
                                .type = type,
                                .folder = ct_arena_strdup(arena, folder),
                                .place = {marker, 1, 1}};
    if (type == CT_PACKAGE_HELM)
        read_chart(files);
    else
        read_bundle(files);
    return files;
}

bool ct_package_run(ct_package_files *files, ct_rendering *rendering) {
    ct_unseen failure = files->renderer->run(files, NULL, files->arena, rendering);
    if (failure.what)
        files->error = (ct_unseen){
            failure.place,
            ct_arena_printf(
                files->arena,
                "`%s` failed: %s; %s's own message may quote values, so to read it, run: %s",
                files->renderer->command, failure.what, files->renderer->name,
                files->renderer->command_for(files, files->arena))};
    return !failure.what;
}

bool ct_package_load(ct_package_files *files, ct_chart_options options) {
    if (files->type != CT_PACKAGE_HELM || files->error.what)
        return !files->error.what;
    files->options = options;
    files->helm = 0;
    const char *error = options.render ? ct_helm_version(files->arena, &files->helm) : NULL;
    if (error)
        return ct_package_fail(files, files->place.file, error);
    ct_str output = CT_STR("");
    if (!ct_chart_load(files) ||
        (options.rendered && !ct_package_read_text(files, options.rendered, &output)))
        return false;
    ct_chart *chart = files->chart;
    if (options.rendered && !ct_str_has(output, "kind"))
        return ct_package_fail(
            files, options.rendered,
            "this holds no manifest, as when `helm template` has failed; for a chart that prints nothing, leave --rendered out");
    chart->rendering = ct_helm_output_read(chart, files->arena, output);
    chart->is_rendered = options.rendered || (options.render && !chart->is_library);
    files->renderer = options.render && chart->is_rendered ? &ct_helm : NULL;
    return !files->renderer || ct_package_run(files, &chart->rendering);
}

const ct_rendering *ct_package_rendering(const ct_package_files *files) {
    return files && files->renderer ? &files->chart->rendering : NULL;
}

static void add_keys(ct_table *words, ct_arena *arena, const ct_node *node) {
    ct_words_add(words, arena, ct_node_key(node));
    for (size_t i = 0; i < ct_node_count(node); i++)
        add_keys(words, arena, node->kids[i]);
}

static void add_keys_of_values(ct_table *words, ct_arena *arena, ct_str text) {
    const ct_tree *tree = ct_tree_read(arena, text, CT_SYNTAX_YAML);
    add_keys(words, arena, tree->error ? NULL : tree->root);
}

void ct_package_add_keys(const ct_package_files *files, ct_table *words) {
    for (size_t i = 0; i < files->members.len; i++)
        if (ct_str_is(files->members.at[i].own_name, "values.yaml"))
            add_keys_of_values(words, files->arena, files->members.at[i].bytes);
    for (size_t i = 0; i < files->options.values.len; i++)
        add_keys_of_values(words, files->arena,
                           ct_source_whole(files->arena, files->options.values.at[i], NULL));
}

void ct_package_add_words(const ct_package_files *files, ct_table *words) {
    for (size_t i = 0; i < files->members.len; i++) {
        const ct_member *member = &files->members.at[i];
        if (strstr(member->name, "templates/") || ct_str_is(member->own_name, "Chart.yaml") ||
            (ct_package_roles(files, member->real_path) & CT_FILE_READ &&
             ct_crd_shows_in(member->bytes)))
            ct_words_add(words, files->arena, member->bytes);
    }
}

const char *ct_package_render(const ct_package_files *files, const ct_table *rewritten,
                              ct_arena *arena, ct_rendering *rendering) {
    ct_unseen error = files->renderer->run(files, rewritten, arena, rendering);
    if (!error.what)
        return NULL;
    return ct_arena_printf(arena, "`%s` fails at %s: %s", files->renderer->command,
                           error.place.file, error.what);
}
