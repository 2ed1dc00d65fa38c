#include "engine/inputs/release_charts.h"

#include "engine/inputs/packages.h"
#include "engine/inputs/references.h"
#include "engine/inputs/release_plan.h"
#include "engine/inputs/render_output.h"
#include "package/served_apis.h"
#include "package/version_range.h"
#include "usage/scan.h"

/* A chart may print a release of itself, with other values each time. */
enum { MOST_RUNS = 1000 };

typedef CT_VEC(ct_input_package *) package_list;

static void add_charts_at(ct_release_charts *c, ct_strvec paths) {
    ct_options options = *c->options;
    options.input.left_out.len = 0;
    ct_inputs found = ct_inputs_find_charts(&options, c->result, paths, (ct_strvec){0});
    CT_APPEND(&c->result->arena, c->at_hand.packages, found.packages);
}

/* `helm package` starts a file's name with its chart's. */
static void add_candidates(ct_release_charts *c, ct_str name) {
    const ct_input_options *input = &c->options->input;
    if (!c->has_paths)
        add_charts_at(c, input->left_out.len ? input->left_out : input->paths);
    c->has_paths = true;
    for (size_t i = 0; i < c->evidence->files.len; i++) {
        const char *path = c->evidence->files.at[i].path;
        if (ct_path_has_extension(path, CT_WORDS("tgz")) &&
            strncmp(ct_path_name(path), name.ptr, name.len) == 0 &&
            ct_table_add(&c->opened, &c->result->arena, ct_str_of(path)))
            add_charts_at(c, (ct_strvec){&path, 1, 1});
    }
}

static bool read_in_chart(ct_result *result, const char *folder, const char *name, ct_str *text) {
    const char *path = ct_path_join(&result->arena, folder, name);
    return !strstr(name, "..") && name[0] != '/' &&
           (ct_archives_find(&result->archives, path) || ct_file_size(path) >= 0) &&
           !ct_archives_read(&result->archives, &result->arena, path, text);
}

/* Those of the highest version that is wanted. The two sides of a `diff` may have the same. */
static package_list find_by_name(ct_release_charts *c, const ct_planned_chart *wanted,
                                 const char **why) {
    ct_arena *arena = &c->result->arena;
    add_candidates(c, wanted->name);
    package_list found = {0};
    int64_t highest = 0;
    for (size_t i = 0; i < c->at_hand.packages.len; i++) {
        ct_input_package *package = c->at_hand.packages.at[i];
        ct_str text;
        if (!read_in_chart(c->result, package->folder, "Chart.yaml", &text))
            continue;
        const ct_node *metadata = ct_chart_file_read(arena, package->folder, text).root;
        ct_str version = ct_node_text(CT_GET(metadata, "version"));
        if (!ct_str_equal(ct_node_string(CT_GET(metadata, "name")), wanted->name))
            continue;
        *why = "whose chart is at hand only in another version";
        if (!ct_range_allows(wanted->range, version) || ct_version_rank(version) < highest)
            continue;
        found.len = ct_version_rank(version) > highest ? 0 : found.len;
        highest = ct_version_rank(version);
        CT_PUSH(arena, found, package);
    }
    return found;
}

static bool is_at(ct_arena *arena, const char *path, const char *real) {
    const char *own = ct_path_real(arena, path);
    return own && real && strcmp(own, real) == 0;
}

static package_list find_by_folder(ct_release_charts *c, const char *real) {
    ct_arena *arena = &c->result->arena;
    const char *path = ct_path_local(arena, real) ? ct_path_local(arena, real) : real;
    for (size_t i = 0, known = c->at_hand.packages.len; i <= known; i++) {
        if (i == known)
            add_charts_at(c, (ct_strvec){&path, 1, 1});
        if (i < c->at_hand.packages.len && is_at(arena, c->at_hand.packages.at[i]->folder, real))
            return (package_list){c->at_hand.packages.at + i, 1, 1};
    }
    return (package_list){0};
}

/* `printed` gains the chart too. */
static void render(ct_release_charts *c, ct_release_object *object, const ct_planned_chart *plan,
                   const ct_input_package *chart, ct_inputs *printed) {
    ct_arena *arena = &c->result->arena;
    ct_chart_release *release = CT_COPY(
        arena, (ct_chart_release){plan->release.name, .namespace = plan->release.namespace});
    for (size_t i = 0; i < plan->own_files.len; i++) {
        ct_str text = CT_STR("");
        if (!read_in_chart(c->result, chart->folder, plan->own_files.at[i], &text))
            object->why = "with a file of values that is not at hand";
        CT_PUSH(arena, release->values, text.ptr);
    }
    CT_APPEND(arena, release->values, plan->release.values);
    if (++c->runs > MOST_RUNS)
        object->why = "that comes after the 1,000 which are rendered";
    if (object->why)
        return;
    ct_input_package *package = CT_COPY(
        arena, (ct_input_package){chart->type, chart->folder, chart->operand, chart->archive,
                                  .settings = chart->settings, .release = release});
    const ct_package_files *files = package->files =
        ct_chart_rendered(c->options, c->result, package, c->usage->api_versions);
    if (files->error.what || !ct_package_rendering(files)) {
        object->why = "whose chart Helm cannot render";
        object->advice =
            files->renderer || !files->error.what
                ? ct_arena_printf(
                      arena, "to read Helm's message, run `helm template` on %s with those values",
                      chart->operand)
                : files->error.what;
        return;
    }
    ct_package_add_words(files, &package->words);
    CT_PUSH(arena, printed->packages, package);
    ct_table known = {0};
    ct_add_printed(c->result, package, files, &known, &printed->files);
    for (size_t i = 0; i < files->members.len; i++) {
        const ct_member *member = &files->members.at[i];
        if (member->use == CT_USE_RENDERED)
            CT_PUSH(arena, printed->files,
                    (ct_input){member->path, member->real_path, &member->bytes, chart->settings,
                               .roles = {.is_template = true, .in_chart = true}});
    }
    ct_strvec named = c->tries_named_apis ? ct_chart_named_apis(files) : (ct_strvec){0};
    size_t certain = printed->files.len;
    files = named.len ? ct_chart_for_apis(c->options, c->result, package, named) : NULL;
    if (files && files->error.what)
        object->why = "whose chart Helm cannot render for a cluster with the APIs that it asks for";
    else
        ct_add_printed(c->result, package, files, &known, &printed->files);
    for (size_t i = certain; i < printed->files.len; i++)
        printed->files.at[i].roles.is_supposed = true;
}

static void settle(ct_release_charts *c, ct_release_object *object, ct_inputs *printed) {
    ct_result *result = c->result;
    const char *file = ct_place_in_sources(result, (ct_place){.file = object->file}).file;
    ct_release_plan plan = ct_release_plan_of(result, c->usage->releases, object->node, file);
    ct_inputs own = {0};
    object->why = plan.why;
    for (size_t i = 0; !object->why && i < plan.charts.len; i++) {
        const ct_planned_chart *wanted = &plan.charts.at[i];
        const char *why = "whose chart is not at hand";
        package_list found =
            wanted->folder ? find_by_folder(c, wanted->folder) : find_by_name(c, wanted, &why);
        object->why = found.len ? NULL : why;
        for (size_t k = 0; k < found.len; k++)
            render(c, object, wanted, found.at[k], &own);
    }
    object->is_shown = !object->why;
    if (!object->is_shown)
        return;
    CT_APPEND(&result->arena, printed->files, own.files);
    CT_APPEND(&result->arena, result->released_charts, own.packages);
}

/* A file of patches names its objects itself. */
static void add_patch_files(ct_release_charts *c) {
    ct_usage *usage = c->usage;
    for (; c->references_done < usage->references.len; c->references_done++) {
        ct_reference reference = usage->references.at[c->references_done];
        const char *path =
            reference.is_patch ? ct_reference_follow(&c->result->archives, usage, reference) : NULL;
        ct_str text = path ? ct_source_whole(usage->arena, path, NULL) : CT_STR("");
        if (text.len)
            CT_PUSH(usage->arena, usage->releases->edits, (ct_release_edit){.text = text});
    }
}

ct_inputs ct_release_charts_render(ct_release_charts *charts) {
    const ct_releases *releases = charts->usage->releases;
    ct_inputs printed = {0};
    add_patch_files(charts);
    for (; charts->objects_done < releases->objects.len; charts->objects_done++)
        if (releases->objects.at[charts->objects_done]->key)
            settle(charts, releases->objects.at[charts->objects_done], &printed);
    return printed;
}

bool ct_is_in_chart(ct_arena *scratch, const char *path, const ct_input_package *chart) {
    bool is_packed = chart->archive && chart->archive->kind == CT_ARCHIVE_CHART;
    const char *top = ct_path_absolute(scratch, is_packed ? chart->archive->path : chart->folder);
    path = ct_path_absolute(scratch, path);
    return strcmp(top, path) == 0 || ct_path_below(path, top);
}

const ct_input_package *ct_released_chart_over(const ct_result *result, const char *path) {
    ct_arena scratch = {0};
    const ct_input_package *found = NULL;
    for (size_t i = 0; !found && i < result->released_charts.len; i++)
        if (ct_is_in_chart(&scratch, path, result->released_charts.at[i]))
            found = result->released_charts.at[i];
    ct_arena_free(&scratch);
    return found;
}
