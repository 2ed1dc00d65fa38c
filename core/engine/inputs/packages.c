#include "engine/inputs/packages.h"

#include "crd/signs.h"
#include "engine/inputs/chart_gaps.h"
#include "engine/overwrite.h"
#include "engine/unseen.h"
#include "package/detect.h"
#include "package/served_apis.h"

/* The rendered text is that of one chart: its folder, or some of its templates. */
static bool check_rendered(ct_result *result, const ct_inputs *inputs) {
    size_t charts = 0;
    for (size_t i = 0; i < inputs->packages.len; i++)
        charts += inputs->packages.at[i]->type == CT_PACKAGE_HELM;
    for (size_t i = 0; !charts && i < inputs->files.len; i++)
        if (inputs->files.at[i].roles.is_template)
            return true;
    return charts == 1 ||
           ct_result_fail(result, "--rendered goes with one chart folder, and the inputs hold %zu",
                          charts);
}

bool ct_package_is_of_concern(const ct_inputs *inputs, const ct_input_package *package) {
    ct_arena scratch = {0};
    bool shows = package->named;
    for (size_t i = 0; !shows && i < inputs->files.len; i++, ct_arena_reset(&scratch))
        shows = ct_input_lies_below(&inputs->files.at[i], package->folder) &&
                ct_crd_shows_in(ct_input_text(&scratch, &inputs->files.at[i]));
    ct_arena_free(&scratch);
    return shows;
}

/* A repository's tests may hold charts that are broken on purpose. */
static void report_failure(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                           ct_input_package *package, ct_unseen problem) {
    /* Edits that Helm was to judge are not made without it. */
    package->left_alone = options->input.render;
    if (options->input.render || options->input.rendered ||
        ct_package_is_of_concern(inputs, package))
        ct_result_fail_at(result, problem.place, "%s", problem.what);
    else if (!inputs->needs.passes_over_foreign)
        ct_unseen_record(result, CT_UNSEEN_SIZE, problem.place, "%s is not measured: %s",
                         package->folder, problem.what);
}

static void record_unread_crds(ct_result *result, const ct_input_package *package) {
    ct_gaps gaps = package->files->gaps;
    for (size_t i = 0; i < gaps.len; i++)
        if (gaps.at[i].kind == CT_GAP_UNREAD_CRD)
            ct_finding_advise(&result->arena,
                              ct_unseen_record(result, CT_UNSEEN_CRDS, gaps.at[i].unseen.place,
                                               "%s", gaps.at[i].unseen.what),
                              "pass --render, to check what Helm prints");
}

static ct_chart_options options_for(const ct_options *options, ct_result *result,
                                    const ct_settings *settings) {
    ct_kubernetes server = settings->kubernetes;
    return (ct_chart_options){
        .values = options->input.values,
        .release = {.name = options->input.release, .namespace = options->input.namespace},
        .minor = server.minor,
        .kube_version = ct_arena_printf(&result->arena, "1.%d.%d", server.minor, server.patch)};
}

const ct_package_files *ct_chart_unrendered(const ct_options *options, ct_result *result,
                                            const char *folder) {
    ct_package_files *files = ct_package_open(&result->opened_packages, &result->archives,
                                              &result->arena, CT_PACKAGE_HELM, folder);
    return ct_package_load(files, options_for(options, result, options->settings)) ? files : NULL;
}

/* A copy of its own, since a chart may be rendered in several ways. */
static ct_package_files *load_copy(const ct_options *options, ct_result *result,
                                   const ct_input_package *package) {
    ct_chart_options chart = options_for(options, result, package->settings);
    if (package->release) {
        chart.values.len = 0;
        chart.release = *package->release;
    }
    ct_package_files *files = ct_package_open(&(ct_table){0}, &result->archives, &result->arena,
                                              package->type, package->folder);
    ct_package_load(files, chart);
    return files;
}

static const ct_package_files *render(ct_package_files *files, ct_strvec apis) {
    ct_chart_options chart = files->options;
    chart.render = true;
    chart.api_versions = apis;
    ct_package_load(files, chart);
    return files;
}

const ct_package_files *ct_chart_rendered(const ct_options *options, ct_result *result,
                                          const ct_input_package *package, ct_strvec apis) {
    return render(load_copy(options, result, package), apis);
}

const ct_package_files *ct_chart_for_apis(const ct_options *options, ct_result *result,
                                          const ct_input_package *package, ct_strvec apis) {
    ct_package_files *files = load_copy(options, result, package);
    return !files->error.what && ct_chart_asks_for_apis(files) ? render(files, apis) : NULL;
}

static void load(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                 ct_input_package *package) {
    ct_chart_options chart = options_for(options, result, package->settings);
    chart.rendered = options->input.rendered;
    chart.render = options->input.render;
    chart.api_versions = inputs->needs.api_versions;
    ct_package_files *files = ct_package_open(&result->opened_packages, &result->archives,
                                              &result->arena, package->type, package->folder);
    result->limits |= package->settings->limits & ct_input_package_limit(package);
    if (!ct_package_load(files, chart)) {
        report_failure(options, result, inputs, package, files->error);
        return;
    }
    package->files = files;
    if (ct_package_rendering(files))
        ct_package_add_words(files, &package->words);
    if (ct_package_rendering(files) && inputs->needs.are_objects)
        ct_package_add_keys(files, &package->words);
    ct_package_survey(files, inputs->needs.only_judges_limit, &package->before);
    if (!inputs->needs.are_a_side && !inputs->needs.are_objects)
        record_unread_crds(result, package);
}

static void take_roles(const ct_options *options, const ct_inputs *inputs, ct_input *input,
                       unsigned roles) {
    input->roles.in_packages |= roles;
    input->roles.in_chart |= (roles & CT_FILE_READ) != 0;
    input->roles.is_template |= (roles & CT_FILE_RENDERED) != 0;
    if (input->obstacle)
        return;
    if (roles & CT_FILE_PROCESSED && options->strip.minify)
        input->obstacle =
            "a template of its chart searches or parses its text, which --minify would change";
    if (roles & CT_FILE_NEEDED && inputs->needs.removes_crds &&
        ct_output_writes_files(&options->output))
        input->obstacle = "a template of its chart names it, and may fail without its CRDs";
}

/* By real paths, since links may put a file into several packages. */
static void tell_files(const ct_options *options, ct_result *result, ct_inputs *inputs,
                       ct_input_package *package) {
    ct_arena *arena = &result->arena;
    for (size_t i = 0; package->files && i < package->files->members.len; i++) {
        const char *real = package->files->members.at[i].real_path;
        unsigned roles = ct_package_roles(package->files, real);
        /* Any other file in a chart's folder may be the report of an earlier run. */
        if (roles || ct_package_is_template(inputs->archives, arena, real))
            ct_overwrite_protect(result, real, CT_READ_AS_INPUT);
        ct_input *input = ct_table_get(&inputs->by_real, ct_str_of(real));
        if (!input || ct_input_lies_in(input, package))
            continue;
        CT_PUSH(arena, input->roles.packages, package);
        take_roles(options, inputs, input, roles);
    }
    for (size_t i = 0; package->left_alone && i < inputs->files.len; i++)
        if (ct_input_lies_below(&inputs->files.at[i], package->folder))
            CT_PUSH(arena, inputs->files.at[i].roles.packages, package);
}

/* The nearest chart above each file that lies in no package. They are loaded, and not measured. */
static void add_charts_around(const ct_options *options, ct_result *result, ct_inputs *inputs) {
    ct_arena *arena = &result->arena;
    ct_table searched = {0};
    for (size_t i = 0; i < inputs->files.len; i++) {
        const ct_input *input = &inputs->files.at[i];
        if (!input->real || input->packing.member || input->roles.packages.len || input->verbatim)
            continue;
        const char *folder = ct_path_absolute(arena, input->route.path);
        bool is_chart = false;
        while (!is_chart &&
               ct_table_add(&searched, arena, ct_str_of(folder = ct_path_folder(arena, folder))))
            is_chart = ct_is_chart(inputs->archives, arena, folder);
        if (!is_chart)
            continue;
        const char *local = ct_path_local(arena, folder);
        ct_input_package *chart =
            CT_COPY(arena, (ct_input_package){.type = CT_PACKAGE_HELM,
                                              .folder = local ? local : folder,
                                              .settings = input->settings});
        for (size_t j = 0; j < inputs->packages.len; j++)
            is_chart &= !ct_input_lies_below(input, inputs->packages.at[j]->folder);
        chart->files = is_chart ? ct_chart_unrendered(options, result, chart->folder) : NULL;
        CT_PUSH(arena, inputs->charts_around, chart);
        tell_files(options, result, inputs, chart);
    }
}

bool ct_packages_load(const ct_options *options, ct_result *result, ct_inputs *inputs) {
    ct_arena *arena = &result->arena;
    const char *rendered = options->input.rendered;
    if (rendered && !check_rendered(result, inputs))
        return false;
    for (size_t i = 0; (inputs->packages.len || inputs->needs.rewrites) && i < inputs->files.len;
         i++)
        if (inputs->files.at[i].real)
            *ct_table_put(&inputs->by_real, arena, ct_str_of(inputs->files.at[i].real)) =
                &inputs->files.at[i];
    ct_tell_progress(options, CT_STEP_PACKAGES, inputs->packages.len);
    for (size_t i = 0; i < inputs->packages.len; i++) {
        load(options, result, inputs, inputs->packages.at[i]);
        tell_files(options, result, inputs, inputs->packages.at[i]);
        ct_tell_progress(options, CT_PROGRESS_DONE, 1);
    }
    if (inputs->needs.rewrites)
        add_charts_around(options, result, inputs);
    return true;
}

/* Where the user has switched the limit's rules off, only what stops Helm is worth a word. A chart
 * that has no CRDs and that nobody has named gets one only if it may well be too big. */
unsigned ct_package_record_gaps(ct_result *result, const ct_inputs *inputs,
                                const ct_input_package *package) {
    const ct_settings *settings = package->settings;
    bool is_judged = settings->limits & CT_LIMIT_HELM &&
                     ct_rules_by_flag(&result->arena, &settings->enabled, CT_RULE_LIMIT, true).len;
    unsigned kinds = is_judged ? ct_chart_gaps_that_matter(&package->before) : CT_GAPS_UNLOADABLE;
    if (package->before.unseen_count && !ct_package_is_of_concern(inputs, package))
        kinds &= ~(unsigned)CT_GAPS_UNBOUNDED;
    ct_chart_gaps_record(result, package, kinds, "whether the chart fits");
    return kinds;
}

ct_inputs ct_inputs_of_package(ct_arena *arena, const ct_inputs *inputs,
                               const ct_input_package *package) {
    ct_inputs own = {.archives = inputs->archives, .rendered = inputs->rendered};
    for (size_t i = 0; i < inputs->files.len; i++)
        if (ct_input_lies_in(&inputs->files.at[i], package))
            CT_PUSH(arena, own.files, inputs->files.at[i]);
    return own;
}
