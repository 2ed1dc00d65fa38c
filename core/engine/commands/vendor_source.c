#include "engine/commands/vendor_source.h"

#include "engine/inputs/evidence_file.h"
#include "engine/inputs/packages.h"
#include "engine/inputs/render_output.h"
#include "engine/inputs/unapplied.h"
#include "engine/objects/catalog.h"
#include "engine/unseen.h"
#include "package/chart.h"
#include "schema/name.h"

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
    ct_inputs found = source->inputs;
    ct_inputs_render(options, result, &source->inputs);
    ct_strvec apis = found.packages.len
                         ? ct_catalog_list_apis(options, &result->arena, &source->inputs)
                         : (ct_strvec){0};
    for (size_t i = 0; i < found.packages.len; i++) {
        const ct_rendering *all =
            ct_package_rendering(ct_chart_for_apis(options, result, found.packages.at[i], apis));
        for (size_t k = 0; all && k < all->len; k++)
            CT_PUSH(&result->arena, source->more,
                    ct_input_of_printed(result, found.packages.at[i], &all->at[k]));
    }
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

ct_watches ct_vendor_source_read_needs(ct_result *result, const ct_vendor_source *source,
                                       ct_usage *usage) {
    /* The objects in a plain folder or a bundle are examples. */
    ct_usage of_examples = {.arena = &result->arena};
    ct_evidence_reader installed = {.result = result, .usage = usage};
    ct_evidence_reader examples = {.result = result, .usage = &of_examples};
    size_t spots = usage->blind_spots.len;
    usage->arena = &result->arena;
    for (size_t i = 0; i < source->inputs.files.len; i++) {
        ct_input input = source->inputs.files.at[i];
        input.named = false;
        ct_evidence_read_file(
            input.roles.is_rendered || input.roles.built_by || input.roles.is_template ? &installed
                                                                                       : &examples,
            &input);
    }
    for (size_t i = 0; i < source->more.len; i++)
        ct_evidence_read_file(&installed, &source->more.at[i]);
    /* What an operator's own scripts and programs do with its CRDs shows in its roles. */
    CT_FILTER(usage->blind_spots, i, i < spots || usage->blind_spots.at[i].kind.len);
    for (size_t i = spots; i < usage->blind_spots.len; i++)
        usage->blind_spots.at[i].advice =
            "pass --render, so that Helm prints the source's own objects";
    return of_examples.watches;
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
    bool is_of_release = roles->is_rendered && !roles->built_by && CT_GET(client, "service");
    return is_of_release && !(options->release && options->namespace) ? &unreleased : NULL;
}
