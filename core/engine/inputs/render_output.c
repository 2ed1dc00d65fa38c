#include "engine/inputs/render_output.h"

#include "base/bytes.h"
#include "engine/inputs/builds.h"
#include "engine/inputs/packages.h"
#include "package/reach.h"

ct_input ct_input_of_rendered(ct_arena *arena, const ct_input_package *package, const char *path,
                              ct_str text) {
    return (ct_input){.path = path,
                      .route = {.path = path, .relative = path},
                      .text = CT_COPY(arena, text),
                      .settings = package->settings,
                      .roles = {.is_rendered = true, .quotable = &package->words}};
}

static size_t count_lines(ct_str text) {
    return ct_bytes_count_lines(text.ptr, text.ptr + text.len);
}

/* A value that differs between two runs of Helm, such as a generated password, becomes one word. */
static void add_steady(ct_buf *out, ct_str text, ct_str again) {
    if (count_lines(text) != count_lines(again))
        again = text;
    while (text.len) {
        ct_str line = ct_str_cut(&text, '\n');
        if (ct_str_equal(line, ct_str_cut(&again, '\n'))) {
            ct_buf_add(out, line);
        } else {
            const char *colon = ct_str_find(line, ct_str_of(": "));
            const char *value = colon ? colon + 2 : line.ptr + strspn(line.ptr, " -");
            ct_buf_printf(out, "%.*srandom", CT_FMT(ct_str_between(line.ptr, value)));
        }
        ct_buf_putc(out, '\n');
    }
}

/* The lines of such an input are not those of its template, so a report must not give it that path.
 */
static ct_input input_of_printed(ct_result *result, const ct_input_package *package,
                                 const ct_rendered *document) {
    ct_arena *arena = &result->arena;
    const char *template = document->template ? document->template->path : package->folder;
    const char *path = ct_arena_printf(arena, "%s (rendered)", template);
    *ct_table_put(&result->rendered_from, arena, ct_str_of(path)) = (void *)template;
    return ct_input_of_rendered(arena, package, path,
                                ct_str_printf(arena, "%.*s\n", CT_FMT(document->text)));
}

void ct_add_printed(ct_result *result, const ct_input_package *package,
                    const ct_package_files *files, ct_table *known, ct_input_list *list) {
    const ct_rendering *all = ct_package_rendering(files);
    for (size_t i = 0; all && i < all->len; i++)
        if (!known || ct_table_add(known, &result->arena, all->at[i].text))
            CT_PUSH(&result->arena, *list, input_of_printed(result, package, &all->at[i]));
}

static void add_output(ct_result *result, ct_inputs *inputs, const ct_input_package *package) {
    ct_arena *arena = &result->arena;
    const ct_rendering *first = ct_package_rendering(package->files);
    ct_rendering second = {0};
    ct_package_render(package->files, NULL, arena, &second);
    for (size_t i = 0; i < first->len; i++) {
        ct_rendered document = first->at[i];
        ct_buf steady = {0};
        add_steady(&steady, document.text,
                   second.len == first->len ? second.at[i].text : document.text);
        document.text = ct_str_trim(ct_buf_finish(&steady, arena));
        ct_input input = input_of_printed(result, package, &document);
        input.roles.is_unsteady =
            second.len != first->len || !ct_str_equal(first->at[i].text, second.at[i].text);
        CT_PUSH(arena, inputs->files, input);
    }
}

ct_inputs ct_inputs_find_charts(const ct_options *options, ct_result *result, ct_strvec paths,
                                ct_strvec api_versions) {
    ct_strvec files = {0};
    for (size_t i = 0; i < paths.len; i++)
        if (ct_path_real(&result->arena, paths.at[i]))
            CT_PUSH(&result->arena, files, paths.at[i]);
    return ct_inputs_find(
        options, result, files,
        (ct_input_needs){.builds = CT_BUILD_FOR_EVIDENCE, .api_versions = api_versions});
}

ct_inputs ct_inputs_render_first(const ct_options *options, ct_result *result,
                                 const ct_inputs *inputs) {
    ct_inputs printed = {0};
    for (size_t i = 0; i < inputs->packages.len; i++) {
        const ct_input_package *package = inputs->packages.at[i];
        ct_add_printed(result, package, ct_chart_for_apis(options, result, package, (ct_strvec){0}),
                       NULL, &printed.files);
    }
    return printed;
}

const ct_input_package *ct_rendered_chart_over(const ct_inputs *inputs, const char *path) {
    for (size_t i = 0; i < inputs->packages.len; i++)
        if (ct_package_rendering(inputs->packages.at[i]->files) &&
            ct_input_lies_below(&(ct_input){.path = path, .route.path = path},
                                inputs->packages.at[i]->folder))
            return inputs->packages.at[i];
    return NULL;
}

/* Also a file of the chart's folder that Helm does not load. */
static bool is_replaced(const ct_inputs *inputs, ct_arena *arena, const ct_input *input) {
    for (size_t i = 0; i < input->roles.packages.len; i++)
        if (ct_package_rendering(input->roles.packages.at[i]->files))
            return !ct_package_is_in_crds(inputs->archives, arena, input->route.path) ||
                   input->roles.is_template;
    return ct_rendered_chart_over(inputs, input->route.path) ||
           ct_rendered_chart_over(inputs, input->path);
}

void ct_inputs_render(const ct_options *options, ct_result *result, ct_inputs *inputs) {
    ct_arena *arena = &result->arena;
    unsigned limits = result->limits;
    ct_packages_load(options, result, inputs);
    result->limits = limits;
    ct_builds_replace(options, result, inputs);
    ct_inputs rendered = {.needs.serve_as_reference = inputs->needs.serve_as_reference,
                          .archives = inputs->archives};
    CT_APPEND(arena, rendered.kustomizations, inputs->kustomizations);
    for (size_t i = 0; i < inputs->files.len; i++)
        if (!is_replaced(inputs, arena, &inputs->files.at[i]))
            CT_PUSH(arena, rendered.files, inputs->files.at[i]);
    for (size_t i = 0; i < inputs->packages.len; i++)
        if (ct_package_rendering(inputs->packages.at[i]->files))
            add_output(result, &rendered, inputs->packages.at[i]);
    *inputs = rendered;
}

bool ct_depends_on_cluster(const ct_input *template, const ct_input_package *chart,
                           bool knows_apis) {
    ct_arena scratch = {0};
    bool depends = ct_template_reaches(chart->files, &scratch, ct_input_text(&scratch, template),
                                       CT_WORDS("lookup", "IsUpgrade", "IsInstall", "Revision",
                                                knows_apis ? NULL : "Capabilities"));
    ct_arena_free(&scratch);
    return depends;
}

ct_place ct_place_in_sources(const ct_result *result, ct_place place) {
    const char *template =
        place.file ? ct_table_get(&result->rendered_from, ct_str_of(place.file)) : NULL;
    return template ? (ct_place){.file = template} : place;
}
