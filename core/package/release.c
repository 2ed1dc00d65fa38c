#include "package/release.h"

#include "crd/signs.h"
#include "package/guess.h"
#include "package/helm.h"
#include "package/patch.h"
#include "package/secret.h"

static ct_rendering guess_rendering(ct_guesser *g) {
    ct_rendering rendering = {0};
    for (size_t i = 0; i < g->chart->manifests.len; i++) {
        const ct_chart_template *template = &g->chart->manifests.at[i];
        if (template->scope->enabled)
            ct_rendering_add(&rendering, g->arena, ct_str_of(template->source),
                             ct_guess(g, template->scope, template->member));
    }
    return rendering;
}

/* A rendered CRD is credited only with the changes to what its own template prints. */
static ct_rendering patch_rendering(ct_arena *arena, const ct_chart *chart,
                                    const ct_table *rewritten) {
    ct_guesser before = {.arena = arena, .chart = chart, .branches = CT_EVERY_BRANCH};
    ct_guesser after = before;
    after.rewritten = rewritten;
    ct_table patches = {0};
    ct_rendering rendering = {0};
    for (size_t i = 0; i < chart->rendering.len; i++) {
        ct_rendered document = chart->rendering.at[i];
        const ct_chart_template *template = ct_table_get(&chart->by_source, document.source);
        if (template && ct_patch_crd_of(document.text).len) {
            void **patch = ct_table_put(&patches, arena, document.source);
            if (!*patch) {
                *(ct_patch *)(*patch = CT_NEW(arena, ct_patch)) = (ct_patch){.arena = arena};
                ct_patch_add_old(*patch, ct_guess(&before, template->scope, template->member));
                ct_patch_add_new(*patch, ct_guess(&after, template->scope, template->member));
            }
            document.text = ct_patch_apply(*patch, document.text);
        }
        if (document.text.len)
            CT_PUSH(arena, rendering, document);
    }
    return rendering;
}

static bool is_rewritten(const ct_package_files *files, const ct_table *rewritten) {
    for (size_t i = 0; rewritten && i < files->members.len; i++)
        if (ct_table_get(rewritten, ct_str_of(files->members.at[i].real_path)))
            return true;
    return false;
}

static ct_release release_of(const ct_package_files *files, ct_guesser *g) {
    const ct_chart *chart = files->chart;
    ct_release release = {.files = files, .rewritten = g->rewritten, .rendering = chart->rendering};
    if (!chart->is_rendered)
        release.rendering = guess_rendering(g);
    else if (files->helm && is_rewritten(files, g->rewritten))
        ct_helm_template(files, g->rewritten, g->arena, &release.rendering);
    else if (is_rewritten(files, g->rewritten))
        release.rendering = patch_rendering(g->arena, chart, g->rewritten);
    ct_guesser aside = *g;
    if (chart->notes)
        release.notes = ct_guess(&aside, chart->scopes.at[0], chart->notes);
    return release;
}

static int64_t text_bytes(ct_rendering rendering) {
    int64_t sum = 0;
    for (size_t i = 0; i < rendering.len; i++)
        sum += (int64_t)rendering.at[i].text.len;
    return sum;
}

/* Packing is slow, so it is done again only if what is switched off could come near the limit. */
static int64_t with_all_branches(const ct_release *release, ct_arena *arena, int64_t packed) {
    ct_guesser g = {arena, release->files->chart, release->rewritten, CT_LONGEST, .work = 0};
    ct_release longest = *release;
    longest.rendering = guess_rendering(&g);
    int64_t more = text_bytes(longest.rendering) - text_bytes(release->rendering);
    return more > 0 && packed + more > CT_MAX_HELM / 2 ? ct_secret_bytes(&longest) : 0;
}

void ct_release_measure(const ct_package_files *files, const ct_table *rewritten,
                        ct_package *package) {
    ct_arena arena = {0};
    ct_guesser g = {.arena = &arena, .chart = files->chart, .rewritten = rewritten};
    ct_release release = release_of(files, &g);
    package->packed_bytes = ct_secret_bytes(&release);
    package->needs_rendering = g.has_logic || files->unseen.len;
    package->unseen = files->unseen.at;
    package->unseen_count = files->unseen.len;
    if (g.has_choice)
        package->with_all_branches = with_all_branches(&release, &arena, package->packed_bytes);
    ct_arena_free(&arena);
}

void ct_release_weigh_moves(const ct_package_files *files, ct_package *package) {
    bool by_branches = package->with_all_branches > CT_MAX_HELM;
    if (package->packed_bytes <= CT_MAX_HELM / 2 && !by_branches)
        return;
    ct_arena arena = {0};
    ct_guesser g = {.arena = &arena,
                    .chart = files->chart,
                    .branches = by_branches ? CT_LONGEST : CT_BY_VALUES};
    ct_release release = release_of(files, &g);
    const ct_members own[] = {files->chart->scopes.at[0]->templates,
                              files->chart->scopes.at[0]->files};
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

static void add_counted(ct_package_files *files, ct_members members) {
    for (size_t i = 0; i < members.len; i++)
        ct_package_add_role(files, members.at[i], CT_FILE_COUNTS);
}

void ct_release_find_parts(ct_package_files *files) {
    const ct_chart *chart = files->chart;
    add_counted(files, chart->scopes.at[0]->templates);
    add_counted(files, chart->scopes.at[0]->files);
    ct_arena arena = {0};
    ct_table sources = {0};
    for (size_t i = 0; i < chart->rendering.len; i++)
        *ct_table_put(&sources, &arena, chart->rendering.at[i].source) = files;
    ct_guesser all = {.arena = &arena, .chart = chart, .branches = CT_EVERY_BRANCH};
    for (size_t i = 0; i < chart->manifests.len; i++) {
        const ct_chart_template *template = &chart->manifests.at[i];
        if (chart->is_rendered ? !ct_table_get(&sources, ct_str_of(template->source))
                               : !template->scope->enabled)
            continue;
        ct_package_add_role(files, template->member, CT_FILE_COUNTS);
        if (template->scope != chart->scopes.at[0])
            ct_guess(&all, template->scope, template->member);
    }
    add_counted(files, all.printed);
    if (!chart->is_rendered) {
        ct_guesser g = {.arena = &arena, .chart = chart};
        guess_rendering(&g);
        files->unseen = chart->missing;
        for (size_t i = 0; i < g.unseen.len; i++)
            ct_unseen_add(&files->unseen, files->arena, g.unseen.at[i].place, g.unseen.at[i].what);
    }
    ct_arena_free(&arena);
}
