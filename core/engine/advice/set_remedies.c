#include "engine/advice/set_remedies.h"

#include "base/units.h"
#include "engine/advice/remedies.h"
#include "engine/advice/set_paths.h"
#include "engine/advice/trial.h"
#include "engine/fit/package_fit.h"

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
        below += ct_path_below(inputs->files.at[i].path, folder) &&
                 inputs->files.at[i].roles.is_template;
    if (paths.len > 1 && !below) {
        paths.at[0] = folder;
        paths.len = 1;
    }
    return paths;
}

static ct_target target_of(const ct_options *options, ct_arena *arena,
                           const ct_input_package *package) {
    const ct_archive *outermost = package->archive;
    while (outermost && outermost->outer)
        outermost = outermost->outer;
    ct_target target = {.rendered = package->type == CT_PACKAGE_HELM,
                        .renders = options->input.render,
                        .output = outermost && outermost->kind != CT_ARCHIVE_CHART ? "slim" : NULL,
                        .settings = package->settings};
    if (package->operand) {
        CT_PUSH(arena, target.paths, package->operand);
        target.exclude = excludes_within(arena, &options->input, package->operand);
    }
    return target;
}

/* Turns the offer into a command or a sentence. False if it would not meet the goal. */
static bool try_on_package(const ct_advisor *advisor, ct_arena *arena, const ct_inputs *inputs,
                           ct_input_package *package, const ct_goal *goal, ct_remedy *remedy) {
    ct_target target = target_of(&advisor->options, arena, package);
    ct_offer offer = remedy->offer;
    if (offer.asked.arguments.len == 1 && ct_arg(&offer.asked, CT_FLAG_MINIFY)) {
        ct_strvec paths = ct_package_files_to_minify(&advisor->fit, arena, inputs, package, goal);
        if (!paths.len)
            return false;
        target =
            (ct_target){shorten(arena, inputs, paths), target.exclude, .settings = target.settings};
    }
    *remedy = ct_advisor_remedy(advisor, arena, offer, &target);
    if (offer.has_goal && !ct_package_can_fit(&advisor->fit, inputs, package, goal)) {
        remedy->sentence = "run `crdtrim fit` before the chart is packed and signed";
        return package->is_signed;
    }
    if (!package->operand)
        *remedy = (ct_remedy){.sentence = "save the chart as a file, and check that for a command"};
    return true;
}

static void aim_at_package(const ct_advisor *advisor, ct_arena *arena, const ct_inputs *inputs,
                           ct_input_package *package, ct_finding *finding) {
    const ct_remedy *fit = ct_fit_remedy(finding);
    ct_goal goal = ct_advisor_goal(advisor, package->settings, fit ? fit->offer : CT_FIT_OFFER);
    size_t left = 0;
    for (size_t i = 0; i < finding->remedies.len; i++) {
        ct_remedy remedy = finding->remedies.at[i];
        if (remedy.sentence || try_on_package(advisor, arena, inputs, package, &goal, &remedy))
            finding->remedies.at[left++] = remedy;
        else if (remedy.offer.has_goal)
            ct_finding_detail(
                arena, finding,
                "`crdtrim fit` cannot free enough; `crdtrim size` shows what else is large");
    }
    finding->remedies.len = left;
}

/* What the CRDs and their versions would take with no schema at all. */
static int64_t bare_heap(const ct_total *total) {
    const ct_cost *cost = &total->cost;
    ct_crd_totals versions = {.served.versions = cost->served_versions,
                              .unserved.versions = cost->versions - cost->served_versions};
    return ct_memory_heap(&versions) + (total->crds - 1) * ct_memory_heap(&(ct_crd_totals){0});
}

/* The budget of memory that the offer is to meet by loosening, or 0. */
static int64_t budget_of(const ct_offer *offer) {
    const char *size = ct_arg(&offer->asked, CT_FLAG_MAX_MEMORY);
    int64_t bytes = 0;
    return size && ct_loss_of_flags(&offer->asked) & CT_LOSS_VALIDATION &&
                   ct_parse_bytes(size, &bytes)
               ? bytes
               : 0;
}

/* The remedy becomes a command with its saving if a trial succeeds. If not, it becomes a sentence,
 * or goes where the budget is plainly out of reach. */
static void try_budget(const ct_advisor *advisor, ct_result *result, const ct_inputs *inputs,
                       ct_finding *finding, ct_remedy *remedy) {
    ct_arena *arena = &result->arena;
    ct_offer offer = remedy->offer;
    /* This spares a trial, which takes several times as long as `check`, for the largest sets. */
    int64_t bare = bare_heap(&result->total);
    if (bare > budget_of(&offer)) {
        ct_finding_detail(arena, finding,
                          "loosening alone is not enough: with no schemas, they would take over %s",
                          ct_show_bytes(arena, bare));
        ct_finding_withdraw_commands(finding);
        return;
    }
    if (!ct_set_reads_pipe(inputs)) {
        ct_target target = ct_set_target(arena, &advisor->options, inputs);
        *remedy = ct_advisor_remedy(advisor, arena, offer, &target);
        ct_lever *lever = CT_NEW(arena, ct_lever);
        if (!remedy->sentence && ct_trial_price(advisor, result, remedy, lever))
            finding->saves = &lever->saves;
    }
    if (!finding->saves)
        *remedy = (ct_remedy){
            .sentence = ct_arena_printf(arena, "see how near loosening gets: `%s --check PATH`",
                                        ct_invocation_print(arena, &offer.asked)),
            .loss = CT_LOSS_VALIDATION};
}

void ct_remedies_of_set(const ct_advisor *advisor, ct_result *result, const ct_inputs *inputs,
                        ct_finding *finding) {
    const char *path = finding->place.file;
    for (size_t i = 0; i < inputs->packages.len; i++) {
        if (!inputs->packages.at[i]->files || inputs->packages.at[i]->before.place.file != path)
            continue;
        aim_at_package(advisor, &result->arena, inputs, inputs->packages.at[i], finding);
        return;
    }
    const ct_input_options *input = &advisor->options.input;
    ct_target target = {.paths = {.at = &path, .len = path && strcmp(path, "-") != 0}};
    if (!path)
        target = (ct_target){.paths = input->paths, .exclude = input->exclude, .rendered = true};
    ct_remedies_aim(advisor, &result->arena, finding, &target);
    for (size_t i = 0; !finding->saves && i < finding->remedies.len; i++)
        if (budget_of(&finding->remedies.at[i].offer))
            try_budget(advisor, result, inputs, finding, &finding->remedies.at[i]);
}
