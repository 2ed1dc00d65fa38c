#include "engine/commands/vendor_source.h"

#include "base/units.h"
#include "engine/inputs/builds.h"
#include "engine/inputs/own_use.h"
#include "engine/inputs/packages.h"
#include "engine/inputs/release_charts.h"
#include "engine/inputs/render_output.h"
#include "engine/inputs/unapplied.h"
#include "engine/objects/catalog.h"
#include "engine/unseen.h"
#include "package/chart.h"
#include "schema/name.h"

enum { MOST_NAMED = 3 };

/* Helm installs no example, no file that .helmignore names, and no subchart that is switched off.
 */
static bool is_installed(const ct_inputs *found, const ct_input *input) {
    for (size_t i = 0; !input->roles.is_rendered && i < found->packages.len; i++)
        if (found->packages.at[i]->type == CT_PACKAGE_HELM &&
            ct_input_lies_below(input, found->packages.at[i]->folder))
            return input->roles.in_packages & (CT_FILE_SWITCHED_ON | CT_FILE_READ);
    return !input->verbatim;
}

static void record_missing_subcharts(ct_result *result, const ct_input_package *package) {
    const ct_chart *chart = package->files ? package->files->chart : NULL;
    for (size_t i = 0; chart && i < chart->missing.len; i++)
        ct_finding_advise(&result->arena,
                          ct_unseen_record(result, CT_UNSEEN_CRDS, chart->missing.at[i].place, "%s",
                                           chart->missing.at[i].what),
                          "run `helm dependency build`, or take the packed chart");
}

static void render(const ct_options *options, ct_result *result, ct_vendor_source *source) {
    ct_inputs found = source->unrendered = source->inputs;
    ct_inputs_render(options, result, &source->inputs);
    if (found.packages.len || options->used_by.len)
        source->apis = ct_catalog_list_apis(options, &result->arena, &source->inputs);
    for (size_t i = 0; i < found.files.len; i++) {
        const ct_input *input = &found.files.at[i];
        const ct_input_package *chart = ct_rendered_chart_over(&found, input->path);
        if (chart && input->roles.is_template && ct_depends_on_cluster(input, chart, false))
            CT_PUSH(&result->arena, source->more, *input);
    }
    for (size_t i = 0; i < found.packages.len; i++)
        ct_add_printed(result, found.packages.at[i],
                       ct_chart_for_apis(options, result, found.packages.at[i], source->apis), NULL,
                       &source->more);
}

bool ct_vendor_source_open(const ct_options *options, ct_result *result, ct_vendor_source *source) {
    size_t problems = result->problems.len;
    ct_inputs found =
        ct_inputs_find(options, result, options->input.paths,
                       (ct_input_needs){.serve_as_reference = true, .only_lists = true});
    *source = (ct_vendor_source){.inputs = found};
    const char *folder = ct_path_real(&result->arena, options->output.folder);
    for (size_t i = 0; folder && i < found.files.len; i++)
        if (ct_path_below(ct_or_empty(found.files.at[i].real), folder))
            return ct_result_fail(
                result, "-o names a folder that holds the source `%s`; nothing was written",
                found.files.at[i].path);
    ct_unseen unapplied =
        options->input.render ? (ct_unseen){0} : ct_kustomizations_differ(&result->arena, &found);
    if (unapplied.what)
        ct_finding_advise(
            &result->arena,
            ct_result_report(result, CT_ID_VENDOR_REFUSED, CT_ERROR, unapplied.place,
                             "kustomize would print other CRDs than the files hold: %s",
                             unapplied.what),
            "pass --render");
    if (options->input.render)
        render(options, result, source);
    else
        ct_packages_load(options, result, &source->inputs);
    for (size_t i = 0; i < found.packages.len; i++)
        record_missing_subcharts(result, found.packages.at[i]);
    source->inputs.packages.len = 0;
    CT_FILTER(source->inputs.files, i, is_installed(&found, &source->inputs.files.at[i]));
    return result->problems.len == problems;
}

ct_watches ct_vendor_source_read_needs(const ct_options *options, ct_result *result,
                                       const ct_vendor_source *source, ct_usage *usage) {
    ct_inputs all = source->inputs;
    all.files = (ct_input_list){0};
    CT_APPEND(&result->arena, all.files, source->inputs.files);
    CT_APPEND(&result->arena, all.files, source->more);
    return ct_own_use_read(options, result, &all, usage);
}

const char *ct_vendor_source_unprinted_role(ct_arena *arena, const ct_vendor_source *source) {
    const ct_inputs *inputs = &source->inputs;
    for (size_t i = 0; i < inputs->files.len; i++) {
        const ct_input *input = &inputs->files.at[i];
        ct_str text = input->roles.is_template ? ct_input_text(arena, input) : CT_STR("");
        if (ct_str_has(text, "Role") && ct_str_has(text, "rules") && ct_str_has(text, "{{"))
            return input->path;
    }
    ct_input_kustomizations tops = ct_builds_choose(arena, inputs);
    for (size_t i = 0; i < tops.len; i++) {
        const ct_package_files *files =
            &ct_kustomized_read(inputs->archives, arena, tops.at[i]->folder, tops.at[i]->real)
                 ->files;
        for (size_t k = 0; k < files->members.len; k++)
            if (ct_str_has(ct_kustomized_text(arena, &files->members.at[k]),
                           "rbac.authorization.k8s.io/v1"))
                return files->members.at[k].path;
    }
    return NULL;
}

static ct_catalog list_crds(const ct_options *options, ct_result *result, ct_input_list files) {
    return ct_catalog_find(options, &result->arena,
                           &(ct_inputs){.files = files, .archives = &result->archives},
                           &(ct_table){0});
}

/* What Helm has printed of the source for the releases in the evidence. */
static ct_input_list printed_for_releases(ct_result *result, const ct_inputs *unrendered) {
    ct_input_list printed = {0};
    for (size_t i = 0; i < result->released_charts.len; i++) {
        const ct_input_package *chart = result->released_charts.at[i];
        bool is_source = false;
        for (size_t k = 0; k < unrendered->packages.len; k++)
            is_source |= ct_is_in_chart(&result->arena, unrendered->packages.at[k]->folder, chart);
        if (is_source)
            ct_add_printed(result, chart, chart->files, NULL, &printed);
    }
    return printed;
}

void ct_vendor_source_report_switched_off(const ct_options *options, ct_result *result,
                                          const ct_vendor_source *source, const ct_usage *usage) {
    ct_arena *arena = &result->arena;
    if (!source->unrendered.packages.len)
        return;
    ct_table known = {0};
    for (size_t i = 0; i < result->crds.len; i++)
        ct_table_add(&known, arena, ct_str_of(result->crds.at[i]->crd.name));
    ct_catalog released =
        list_crds(options, result, printed_for_releases(result, &source->unrendered));
    ct_catalog offered = list_crds(options, result, source->unrendered.files);
    ct_strvec installed = {0};
    ct_strvec used = {0};
    for (size_t i = 0; i < released.all.len; i++)
        if (ct_table_add(&known, arena, ct_str_of(released.all.at[i]->name)))
            CT_PUSH(arena, installed, released.all.at[i]->name);
    for (size_t i = 0; i < offered.all.len; i++) {
        const ct_catalog_crd *crd = offered.all.at[i];
        const ct_use *use = ct_usage_of(usage, ct_str_of(crd->group), ct_str_of(crd->kind));
        if (use && use->sure && ct_table_add(&known, arena, ct_str_of(crd->name)))
            CT_PUSH(arena, used, crd->name);
    }
    static const char advice[] = "pass the values that you install the chart with as --values";
    if (installed.len)
        ct_finding_advise(
            arena,
            ct_result_report(result, CT_ID_VENDOR_REFUSED, CT_ERROR, (ct_place){0},
                             "your release of the chart installs %s, which these values switch off",
                             ct_show_list(arena, installed, MOST_NAMED)),
            advice);
    if (used.len)
        ct_finding_advise(arena,
                          ct_result_report(result, CT_ID_UNMATCHED, CT_WARNING, (ct_place){0},
                                           "your objects need %s, which these values switch off",
                                           ct_show_list(arena, used, MOST_NAMED)),
                          "%s, unless something else installs that", advice);
}

const ct_vendor_obstacle *ct_vendor_obstacle_of(const ct_doc *doc, const ct_crd *crd) {
    static const char exclude[] = "leave those files out with --exclude";
    static const ct_vendor_obstacle templated = {"only Helm can print",
                                                 "pass --render, and your values with --values"};
    static const ct_vendor_obstacle legacy = {
        "no server since 1.22 takes apiextensions.k8s.io/v1beta1, as in", exclude};
    static const ct_vendor_obstacle misnamed = {"a group, names or a valid name are missing from",
                                                exclude};
    static const ct_vendor_obstacle unsteady = {
        "each run of Helm prints something else, such as a new certificate, for",
        "set values under which the chart leaves that to a controller, such as cert-manager"};
    static const ct_vendor_obstacle unreleased = {
        "the conversion webhook's service may depend on the release, in",
        "pass the --release and the --namespace under which you install the chart"};
    static const ct_vendor_obstacle unserved = {
        "the conversion webhook lacks the name or the namespace of its service, in",
        "Crossplane and some kustomizations add those; vendor a kustomization that does, with --render"};
    const ct_input_roles *roles = &doc->input->roles;
    const ct_input_options *options = &doc->pass->options->input;
    if (doc->view.is_template ||
        (roles->in_packages & CT_FILE_READ && !(roles->in_packages & CT_FILE_SWITCHED_ON)))
        return &templated;
    if (crd->legacy)
        return &legacy;
    if (crd->fragment || !ct_is_name(CT_NAME_SUBDOMAIN, crd->name) || !ct_str_has(crd->name, "."))
        return &misnamed;
    if (roles->is_unsteady)
        return &unsteady;
    const ct_node *client =
        CT_GET(CT_GET(CT_GET(crd->spec, "conversion"), "webhook"), "clientConfig");
    if (CT_GET(CT_GET(crd->spec, "conversion"), "webhook") && !CT_GET(client, "url") &&
        !(CT_GET(CT_GET(client, "service"), "name") &&
          CT_GET(CT_GET(client, "service"), "namespace")))
        return &unserved;
    bool is_of_release = roles->is_rendered && !roles->built_by && CT_GET(client, "service");
    return is_of_release && !(options->release && options->namespace) ? &unreleased : NULL;
}
