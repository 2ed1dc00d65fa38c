/* The measuring half of package.h: what a bundle or a chart's release weighs, as it is and as it
 * would be. */
#include "base/base64.h"
#include "package/gzip.h"

#include "crd/signs.h"
#include "package/gaps.h"
#include "package/patch.h"
#include "package/secret.h"

static ct_rendering patch_rendering(ct_arena *arena, const ct_chart *chart,
                                    const ct_table *rewritten) {
    ct_guesser before = {.arena = arena, .chart = chart, .branches = CT_EVERY_BRANCH};
    ct_guesser after = before;
    after.rewritten = rewritten;
    ct_table patches = {0};
    ct_rendering rendering = {0};
    for (size_t i = 0; i < chart->rendering.len; i++) {
        ct_rendered document = chart->rendering.at[i];
        ct_patch *patch = ct_patch_for(&patches, &before, &after, document);
        document.text = patch ? ct_patch_apply(patch, document.text) : document.text;
        if (document.text.len)
            CT_PUSH(arena, rendering, document);
    }
    return rendering;
}

bool ct_package_texts_equal(const ct_package_files *files, const ct_table *rewritten,
                            const ct_table *other) {
    for (size_t i = 0; i < files->members.len; i++) {
        ct_str path = ct_str_of(files->members.at[i].real_path);
        const ct_str *a = rewritten ? ct_table_get(rewritten, path) : NULL;
        const ct_str *b = other ? ct_table_get(other, path) : NULL;
        if (a != b && !(a && b && !a->ptr == !b->ptr && ct_str_equal(*a, *b)))
            return false;
    }
    return true;
}

static ct_release release_of(const ct_package_files *files, ct_guesser *g) {
    const ct_chart *chart = files->chart;
    ct_release release = {.files = files,
                          .rewritten = g->rewritten,
                          .rendering = chart->rendering,
                          .mark = CT_NEW(g->arena, ct_flate_mark)};
    bool is_rewritten = !ct_package_texts_equal(files, g->rewritten, NULL);
    if (!chart->is_rendered)
        release.rendering = ct_guess_rendering(g);
    else if (files->renderer && is_rewritten)
        files->renderer->run(files, g->rewritten, g->arena, &release.rendering);
    else if (is_rewritten)
        release.rendering = patch_rendering(g->arena, chart, g->rewritten);
    ct_guesser aside = {.arena = g->arena, .chart = chart, .rewritten = g->rewritten};
    if (chart->notes)
        release.notes = ct_guess(&aside, chart->scopes.at[0], chart->notes);
    return release;
}

static ct_rendering guess_with(ct_arena *arena, const ct_chart *chart, const ct_table *rewritten,
                               ct_branches branches) {
    return ct_guess_rendering(&(ct_guesser){arena, chart, rewritten, branches, .has_logic = false});
}

/* Packing is slow, so it is done again only if what is switched off could come near the limit. */
static int64_t with_all_branches(const ct_release *release, ct_arena *arena, int64_t packed) {
    ct_release longest = *release;
    longest.rendering = guess_with(arena, release->files->chart, release->rewritten, CT_LONGEST);
    int64_t more = ct_rendering_bytes(longest.rendering) - ct_rendering_bytes(release->rendering);
    return more > 0 && packed + more > CT_MAX_HELM / 2 ? ct_secret_bytes(&longest) : 0;
}

/* How much more the Secret takes with another rendering. Packing is slow, so for a difference of
 * up to `negligible` bytes, what it would be if nothing compressed will do. */
static int64_t difference(const ct_release *release, int64_t packed, ct_rendering rendering,
                          int64_t negligible) {
    int64_t more = (ct_rendering_bytes(rendering) - ct_rendering_bytes(release->rendering)) * 4 / 3;
    if (more <= negligible && more >= -negligible)
        return more;
    ct_release other = *release;
    other.rendering = rendering;
    return ct_secret_bytes(&other) - packed;
}

/* What cannot be followed is taken to print between nothing and twice its stand-in. */
static void find_bounds(const ct_release *release, const ct_guesser *g, ct_package *package) {
    enum { NEGLIGIBLE = 2000 };
    const ct_chart *chart = g->chart;
    int64_t packed = package->packed_bytes;
    int64_t less = 0;
    int64_t more = 0;
    if (g->has_stand_in)
        less = more =
            CT_MAX(0, -difference(release, packed,
                                  guess_with(g->arena, chart, g->rewritten, CT_WITHOUT_STAND_INS),
                                  NEGLIGIBLE));
    if (g->doubts.len)
        less = CT_MAX(
            less,
            -difference(release, packed, guess_with(g->arena, chart, g->rewritten, CT_SHORTEST),
                        packed > CT_MAX_HELM ? NEGLIGIBLE : CT_MAX(NEGLIGIBLE, packed / 20)));
    if (chart->rival) {
        ct_release guessed = *release;
        if (chart->is_rendered)
            guessed.rendering = guess_with(g->arena, chart, g->rewritten, CT_BY_VALUES);
        int64_t change =
            difference(&guessed, chart->is_rendered ? ct_secret_bytes(&guessed) : packed,
                       guess_with(g->arena, chart->rival, g->rewritten, CT_BY_VALUES), NEGLIGIBLE);
        /* It is not known which of the two Helm has rendered. */
        less += CT_MAX(-change, chart->is_rendered ? change : 0);
        more += CT_MAX(change, chart->is_rendered ? -change : 0);
    }
    package->least_bytes =
        chart->unloadable.len && !chart->is_rendered ? 0 : CT_MAX(0, packed - less);
    package->most_bytes = packed + more;
}

static void measure(const ct_release *release, const ct_guesser *g, bool only_for_limit,
                    ct_package *package) {
    const ct_package_files *files = release->files;
    int64_t packed = package->packed_bytes = ct_secret_bytes(release);
    package->needs_rendering = g->has_logic || files->unseen.len;
    package->unseen = files->unseen.at;
    package->unseen_count = files->unseen.len;
    /* Stand-ins cannot take more than the whole Secret, which spares most charts two guesses. */
    if (only_for_limit && g->doubts.len && !files->chart->rival && 2 * packed <= CT_MAX_HELM)
        package->most_bytes = g->has_stand_in ? 2 * packed : packed;
    else
        find_bounds(release, g, package);
    if (g->has_choice)
        package->with_all_branches = with_all_branches(release, g->arena, packed);
}

/* That is all there is to a bundle. */
static ct_package measure_files(const ct_package_files *files, const ct_table *rewritten) {
    ct_package package = {.type = files->type,
                          .path = files->folder,
                          .place = files->place,
                          .largest_file = files->place.file};
    for (size_t i = 0; i < files->members.len; i++) {
        ct_str bytes = ct_member_bytes(&files->members.at[i], rewritten);
        if ((int64_t)bytes.len > package.largest_file_bytes) {
            package.largest_file = files->members.at[i].path;
            package.largest_file_bytes = (int64_t)bytes.len;
        }
        if (files->type == CT_PACKAGE_OLM)
            package.packed_bytes += ct_base64_bytes(ct_gzip_bytes(bytes));
    }
    package.least_bytes = package.most_bytes = package.packed_bytes;
    return package;
}

void ct_package_measure(const ct_package_files *files, const ct_table *rewritten,
                        ct_package *package) {
    *package = measure_files(files, rewritten);
    if (files->type != CT_PACKAGE_HELM)
        return;
    ct_arena arena = {0};
    ct_guesser g = {.arena = &arena, .chart = files->chart, .rewritten = rewritten};
    ct_release release = release_of(files, &g);
    measure(&release, &g, false, package);
    ct_arena_free(&arena);
}

static void add_counted(ct_package_files *files, ct_members members) {
    for (size_t i = 0; i < members.len; i++)
        ct_package_add_role(files, members.at[i], CT_FILE_COUNTS);
}

static bool subcharts_have_crds(const ct_package_files *files) {
    for (size_t i = 0; i < files->members.len; i++)
        if (ct_str_starts(ct_str_of(files->members.at[i].name), "charts/") &&
            ct_crd_shows_in(files->members.at[i].bytes))
            return true;
    return false;
}

/* The CRDs of a subchart count if a template prints them, under whatever values. */
static void add_printed(ct_package_files *files, const ct_chart *chart) {
    ct_arena arena = {0};
    ct_table sources = {0};
    for (size_t i = 0; i < files->chart->rendering.len; i++)
        ct_table_add(&sources, &arena, files->chart->rendering.at[i].source);
    bool must_guess = subcharts_have_crds(files);
    ct_guesser guessers[] = {{.arena = &arena, .chart = chart, .branches = CT_EVERY_BRANCH},
                             {.arena = &arena, .chart = chart, .branches = CT_BY_VALUES}};
    for (size_t i = 0; i < chart->manifests.len; i++) {
        const ct_chart_template *template = &chart->manifests.at[i];
        if (files->chart->is_rendered ? !ct_table_get(&sources, ct_str_of(template->source))
                                      : !template->scope->enabled)
            continue;
        ct_package_add_role(files, template->member, CT_FILE_COUNTS);
        for (size_t j = 0; must_guess && j < CT_LENGTH(guessers); j++)
            ct_guess(&guessers[j], template->scope, template->member);
    }
    for (size_t j = 0; j < CT_LENGTH(guessers); j++)
        add_counted(files, guessers[j].printed);
    ct_arena_free(&arena);
}

static void find_parts(ct_package_files *files) {
    const ct_chart *chart = files->chart;
    add_counted(files, files->top->templates);
    add_counted(files, files->top->files);
    for (size_t i = 0; i < chart->run_order.len; i++)
        ct_package_add_role(files, chart->run_order.at[i].member,
                            chart->run_order.at[i].scope->enabled ? CT_FILE_SWITCHED_ON
                                                                  : CT_FILE_SWITCHED_OFF);
    for (size_t i = 0; i < chart->scopes.len; i++) {
        const ct_chart_scope *scope = chart->scopes.at[i];
        for (size_t k = 0; k < scope->folder->files.len; k++)
            if (scope->folder->files.at[k]->use == CT_USE_CRDS)
                ct_package_add_role(files, scope->folder->files.at[k],
                                    scope->enabled ? CT_FILE_SWITCHED_ON : CT_FILE_SWITCHED_OFF);
    }
    add_printed(files, chart);
    if (chart->rival)
        add_printed(files, chart->rival);
}

void ct_package_survey(ct_package_files *files, bool only_for_limit, ct_package *package) {
    *package = measure_files(files, NULL);
    if (files->type != CT_PACKAGE_HELM)
        return;
    find_parts(files);
    ct_arena arena = {0};
    ct_guesser g = {.arena = &arena, .chart = files->chart};
    ct_release release = release_of(files, &g);
    ct_chart_find_gaps(files, &g, release.rendering);
    measure(&release, &g, only_for_limit, package);
    ct_arena_free(&arena);
}

void ct_package_weigh_moves(const ct_package_files *files, ct_package *package) {
    bool by_branches = package->with_all_branches > CT_MAX_HELM;
    if (files->type != CT_PACKAGE_HELM ||
        (package->packed_bytes <= CT_MAX_HELM / 2 && !by_branches))
        return;
    ct_arena arena = {0};
    ct_guesser g = {.arena = &arena,
                    .chart = files->chart,
                    .branches = by_branches ? CT_LONGEST : CT_BY_VALUES};
    ct_release release = release_of(files, &g);
    const ct_members own[] = {files->top->templates, files->top->files};
    for (size_t i = 0; i < CT_LENGTH(own); i++)
        for (size_t j = 0; j < own[i].len; j++)
            package->has_own_crds |= ct_crd_shows_in(own[i].at[j]->bytes);
    release.lacks_crd_files = true;
    if (package->has_own_crds)
        package->with_subchart = ct_secret_bytes(&release);
    ct_rendering all = release.rendering;
    release.rendering = (ct_rendering){0};
    for (size_t i = 0; i < all.len; i++)
        if (!ct_patch_crd_of(all.at[i].text).len)
            CT_PUSH(&arena, release.rendering, all.at[i]);
    if (release.rendering.len < all.len)
        package->without_crds = ct_secret_bytes(&release);
    ct_arena_free(&arena);
}
