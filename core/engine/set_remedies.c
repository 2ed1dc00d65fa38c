#include "engine/set_remedies.h"

#include "engine/memory_remedy.h"
#include "engine/package_fit.h"
#include "engine/remedies.h"

/* A glob with a slash may be relative to one of the paths, which the command does not repeat. */
static ct_strvec excludes_within(ct_arena *arena, const ct_input_options *input,
                                 const char *folder) {
    ct_strvec globs = {0};
    CT_APPEND(arena, globs, input->exclude);
    for (size_t i = 0; i < input->paths.len; i++) {
        const char *local = ct_path_local(arena, input->paths.at[i]);
        if (!ct_path_below(folder, input->paths.at[i]))
            continue;
        for (size_t j = 0; j < input->exclude.len; j++)
            if (strchr(input->exclude.at[j], '/'))
                CT_PUSH(
                    arena, globs,
                    ct_path_join(arena, local ? local : input->paths.at[i], input->exclude.at[j]));
    }
    return globs;
}

/* Their folder, if they are many and it holds no template. */
static ct_strvec shorten(ct_arena *arena, const ct_inputs *inputs, ct_strvec paths) {
    const char *folder = ct_path_folder(arena, paths.at[0]);
    size_t below = 0;
    for (size_t i = 0; i < paths.len; i++)
        if (!ct_path_below(paths.at[i], folder))
            return paths;
    for (size_t i = 0; i < inputs->files.len; i++)
        below += ct_path_below(inputs->files.at[i].path, folder) && inputs->files.at[i].is_template;
    if (paths.len > 1 && !below) {
        paths.at[0] = folder;
        paths.len = 1;
    }
    return paths;
}

static void try_remedies(const ct_options *options, ct_arena *arena, const ct_inputs *inputs,
                         ct_input_package *package, ct_finding *finding) {
    const char *operand = package->operand;
    const ct_archive *outermost = package->archive;
    while (outermost && outermost->outer)
        outermost = outermost->outer;
    ct_command_line line = {
        .paths = {.at = &operand, .len = operand != NULL},
        .exclude = operand ? excludes_within(arena, &options->input, operand) : (ct_strvec){0},
        .rendered = package->type == CT_PACKAGE_HELM,
        .renders = options->input.render,
        .output = outermost && outermost->kind != CT_ARCHIVE_CHART ? "slim" : NULL,
        .settings = package->settings};
    const ct_remedy *fit = ct_fit_remedy(finding);
    ct_goal goal = ct_offer_goal(package->settings, fit ? fit->offer : (ct_offer){0});
    ct_options of_fit = *options;
    of_fit.keep = package->settings->sections.fit_keep;
    size_t left = 0;
    for (size_t i = 0; i < finding->remedies.len; i++) {
        ct_remedy remedy = finding->remedies.at[i];
        ct_command_line own = line;
        own.offer = remedy.offer;
        if (remedy.offer.only_minifies) {
            ct_strvec paths = ct_package_files_to_minify(options, arena, inputs, package, &goal);
            if (!paths.len)
                continue;
            own = (ct_command_line){.offer = remedy.offer,
                                    .paths = shorten(arena, inputs, paths),
                                    .exclude = line.exclude,
                                    .settings = line.settings};
        } else if (remedy.is_command && !remedy.offer.verb &&
                   !ct_package_can_fit(&of_fit, inputs, package, &goal)) {
            if (!package->is_signed) {
                CT_PUSH(
                    arena, finding->details,
                    "`crdtrim fit` cannot free enough; `crdtrim size` shows what else is large");
                continue;
            }
            remedy = (ct_remedy){.text = "run `crdtrim fit` before the chart is packed and signed",
                                 .loss = ct_command_line_remedy(arena, options, &own).loss};
        }
        if (remedy.is_command && !operand)
            remedy = (ct_remedy){.text = "save the chart as a file, and check that for a command"};
        finding->remedies.at[left++] =
            remedy.is_command ? ct_command_line_remedy(arena, options, &own) : remedy;
    }
    finding->remedies.len = left;
}

void ct_remedies_of_set(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                        ct_finding *finding) {
    const char *path = finding->place.file;
    for (size_t i = 0; i < inputs->packages.len; i++) {
        if (!inputs->packages.at[i]->files || inputs->packages.at[i]->before.place.file != path)
            continue;
        try_remedies(options, &result->arena, inputs, inputs->packages.at[i], finding);
        return;
    }
    ct_command_line line = {.paths = {.at = &path, .len = path && strcmp(path, "-") != 0}};
    if (!path)
        line = (ct_command_line){
            .paths = options->input.paths, .exclude = options->input.exclude, .rendered = true};
    ct_remedies_spell(&result->arena, options, finding, line);
    ct_memory_remedy_settle(options, result, inputs, finding);
}
