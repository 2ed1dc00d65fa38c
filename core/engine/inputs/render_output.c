#include "engine/inputs/render_output.h"

#include "base/bytes.h"
#include "base/os.h"
#include "engine/inputs/packages.h"

static const char rendered_mark[] = " (rendered)";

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
            const char *colon = ct_memmem(line.ptr, line.len, ": ", 2);
            const char *value = colon ? colon + 2 : line.ptr + strspn(line.ptr, " -");
            ct_buf_printf(out, "%.*srandom", CT_FMT(ct_str_between(line.ptr, value)));
        }
        ct_buf_putc(out, '\n');
    }
}

static void add_output(ct_arena *arena, ct_inputs *inputs, const ct_input_package *package) {
    const ct_rendering *first = ct_package_rendering(package->files);
    ct_rendering second = {0};
    ct_package_render(package->files, NULL, arena, &second);
    for (size_t i = 0; i < first->len; i++) {
        const ct_rendered *document = &first->at[i];
        ct_buf steady = {0};
        add_steady(&steady, document->text,
                   second.len == first->len ? second.at[i].text : document->text);
        ct_str *text = CT_NEW(arena, ct_str);
        *text = ct_buf_finish(&steady, arena);
        const char *template = document->template ? document->template->path : package->folder;
        const char *path = ct_arena_printf(arena, "%s%s", template, rendered_mark);
        CT_PUSH(arena, inputs->files,
                (ct_input){.path = path,
                           .route.path = path,
                           .route.relative = path,
                           .text = text,
                           .roles.is_rendered = true,
                           .roles.quotable = &package->words,
                           .settings = package->settings});
    }
}

static bool is_rendered(const ct_input_package *package) {
    return package->files && ct_package_rendering(package->files);
}

bool ct_inputs_have_rendered(const ct_inputs *inputs, const char *path) {
    for (size_t i = 0; i < inputs->packages.len; i++)
        if (is_rendered(inputs->packages.at[i]) &&
            ct_input_lies_below(&(ct_input){.path = path, .route.path = path},
                                inputs->packages.at[i]->folder))
            return true;
    return false;
}

/* Also a file of the chart's folder that Helm does not load. */
static bool is_replaced(const ct_inputs *inputs, ct_arena *arena, const ct_input *input) {
    for (size_t i = 0; i < input->roles.packages.len; i++)
        if (is_rendered(input->roles.packages.at[i]))
            return !ct_package_is_in_crds(inputs->archives, arena, input->route.path) ||
                   input->roles.is_template;
    return ct_inputs_have_rendered(inputs, input->route.path) ||
           ct_inputs_have_rendered(inputs, input->path);
}

void ct_inputs_render(const ct_options *options, ct_result *result, ct_inputs *inputs) {
    ct_arena *arena = &result->arena;
    unsigned limits = result->limits;
    ct_packages_load(options, result, inputs);
    result->limits = limits;
    ct_inputs rendered = {.archives = inputs->archives};
    for (size_t i = 0; i < inputs->files.len; i++)
        if (!is_replaced(inputs, arena, &inputs->files.at[i]))
            CT_PUSH(arena, rendered.files, inputs->files.at[i]);
    for (size_t i = 0; i < inputs->packages.len; i++)
        if (is_rendered(inputs->packages.at[i]))
            add_output(arena, &rendered, inputs->packages.at[i]);
    *inputs = rendered;
}

ct_place ct_place_in_sources(ct_arena *arena, ct_place place) {
    ct_str path = ct_str_of(place.file ? place.file : "");
    if (!ct_str_ends(path, rendered_mark))
        return place;
    return (ct_place){
        .file = ct_arena_copy(arena, ct_str_slice(path, 0, path.len - strlen(rendered_mark)))};
}
