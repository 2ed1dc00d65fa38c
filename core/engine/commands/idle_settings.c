#include "engine/commands/idle_settings.h"

#include "files/file.h"
#include "files/glob.h"
#include "files/walk.h"

typedef struct search {
    const ct_settings *settings;
    const ct_strvec *glob; /* a list of one */
    const char *top;       /* the real path of the folder that it starts from */
} search;

static bool covers(const search *s, const char *path, bool is_real) {
    ct_arena scratch = {0};
    const char *name = is_real ? ct_path_from(&scratch, s->top, path)
                               : ct_settings_name_file(s->settings, &scratch, path);
    bool found = ct_config_covers(&scratch, s->glob, name);
    ct_arena_free(&scratch);
    return found;
}

static ct_walk_step visit(void *context, ct_walk_entry *entry) {
    const search *s = context;
    const char *name = ct_path_name(entry->path);
    if (covers(s, entry->path, true))
        return CT_WALK_STOP;
    bool is_own_folder = entry->type == CT_WALK_FOLDER && !entry->error &&
                         (!entry->parent || strcmp(entry->real, entry->path) == 0);
    return is_own_folder && strcmp(name, ".git") != 0 && strcmp(name, "node_modules") != 0
               ? CT_WALK_ENTER
               : CT_WALK_NEXT;
}

/* The folder that all of the glob's matches lie in. */
static const char *folder_of(ct_arena *arena, const char *top, const char *glob) {
    const char *fixed = ct_arena_copy(arena, (ct_str){glob, strcspn(glob, "*?[\\")});
    const char *last = strrchr(fixed, '/');
    bool ends_there = last && !glob[last - fixed + 1];
    if (!last || (ends_there && strchr(fixed, '/') == last))
        return top;
    return ct_path_real(arena, ct_arena_printf(arena, "%s/%.*s", top, (int)(last - fixed), fixed));
}

/* A run may read only some of a repository, so what it did not read is searched too. */
static bool matches_a_file(const ct_options *options, const ct_result *result, const char *glob) {
    const ct_settings *settings = options->settings;
    search s = {settings, &(ct_strvec){&glob, 1, 1}, NULL};
    ct_arena scratch = {0};
    /* A file outside the configuration's folder goes by its path from the working folder. */
    const char *tops[] = {settings->config->folder, ct_arg(&options->invocation, CT_FLAG_CONFIG)
                                                        ? ct_path_real(&scratch, ".")
                                                        : NULL};
    bool found = strcmp(glob, "-") == 0;
    for (size_t i = 0; !found && i < CT_LENGTH(tops); i++) {
        s.top = tops[i];
        const char *folder = s.top ? folder_of(&scratch, s.top, glob) : NULL;
        found = folder && !ct_walk(NULL, &scratch, folder, visit, &s);
    }
    ct_arena_free(&scratch);
    /* These may lie in an archive. */
    for (size_t i = 0; !found && i < result->crds.len; i++)
        found = covers(&s, result->crds.at[i]->crd.place.file, false);
    return found;
}

static void check_globs(const ct_options *options, ct_result *result, const char *key,
                        const ct_strvec *globs, ct_place place, ct_severity severity) {
    for (size_t i = 0; i < globs->len; i++) {
        const char *glob = globs->at[i];
        if (matches_a_file(options, result, glob))
            continue;
        ct_finding *finding = ct_result_report(result, CT_ID_UNMATCHED, severity, place,
                                               "`%s` under `%s` matches no file", glob, key);
        ct_finding_advise(&result->arena, finding, "%s",
                          strchr(glob, '{')
                              ? "a glob has no braces; list one glob for each choice"
                              : "write the path from the folder of this file, or remove the glob");
    }
}

static bool matches_a_crd(const ct_result *result, const char *glob) {
    for (size_t i = 0; i < result->crds.len; i++)
        if (ct_glob_match(glob, ct_str_of(result->crds.at[i]->crd.name), false))
            return true;
    return false;
}

static void check_ignores(const ct_options *options, ct_result *result, const ct_ignores *ignores) {
    for (size_t i = 0; i < ignores->len; i++) {
        const ct_ignore *ignore = &ignores->at[i];
        if (result->command == CT_CHECK && !result->partial)
            check_globs(options, result, "ignore", &ignore->files, ignore->place, CT_NOTE);
        if (result->command == CT_CHECK && options->input.is_whole_project && !result->partial &&
            ignore->crd && !(ignore->rule && ct_rule_has_name(ignore->rule, "diff")) &&
            !matches_a_crd(result, ignore->crd))
            ct_result_report(result, CT_ID_UNMATCHED, CT_NOTE, ignore->place,
                             "`%s` under `ignore` matches no CRD", ignore->crd);
        if (result->command != CT_DIFF || ignore->rule || (!ignore->version && !ignore->fields.len))
            continue;
        ct_finding *finding =
            ct_result_report(result, CT_ID_UNMATCHED, CT_WARNING, ignore->place,
                             "this entry of `ignore` accepts no change, since it has no `rule`");
        ct_finding_advise(&result->arena, finding, "add `rule: diff` to it, or a kind of change");
    }
}

/* Unless a configuration lies nearer to the working folder. */
static void check_misnamed_file(const ct_settings *settings, ct_result *result) {
    const char *path = ct_config_find(&result->arena, ".crdtrim.yml");
    if (!path || (settings->config->path && strlen(settings->config->path) < strlen(path)))
        return;
    ct_finding *finding =
        ct_result_report(result, CT_ID_UNMATCHED, CT_WARNING, (ct_place){.file = path},
                         "this file is not read: the configuration is called .crdtrim.yaml");
    ct_finding_advise(&result->arena, finding, "%s",
                      settings->config->path ? "move its settings there" : "rename it");
}

/* Only one configuration is read, so one that lies nearer to the CRDs does not hold for them. */
static void check_nearer_files(const ct_settings *settings, ct_result *result) {
    ct_arena *arena = &result->arena;
    const char *working = ct_path_real(arena, ".");
    ct_table known = {0};
    for (size_t i = 0; working && i < result->crds.len; i++) {
        const char *file = result->crds.at[i]->crd.place.file;
        const char *folder = ct_path_folder(arena, ct_path_absolute(arena, file));
        for (; ct_path_below(folder, working) && ct_table_add(&known, arena, ct_str_of(folder));
             folder = ct_path_folder(arena, folder)) {
            const char *path = ct_path_join(arena, ct_path_below(folder, working), ".crdtrim.yaml");
            if (!ct_file_exists(path))
                continue;
            ct_finding *finding = ct_result_report(
                result, CT_ID_UNMATCHED, CT_NOTE, (ct_place){.file = path},
                "this file is not read: the configuration is looked for from the working folder upwards");
            ct_finding_advise(arena, finding, "%s",
                              settings->config->path
                                  ? "run crdtrim in its folder, or move its settings to `overrides`"
                                  : "run crdtrim in its folder, or name it with --config");
        }
    }
}

/* Whether a line under `overrides` is lost on its rule. One that sees only the whole set runs once,
 * with the options from the top; only its findings may then be treated file by file. */
static bool is_lost_on(const ct_rule *rule, ct_rule_change change) {
    bool sees_files = rule->on_document || rule->on_object || rule->on_crd || rule->on_version ||
                      rule->on_schema || rule->on_keyword || rule->on_crd_end;
    if (rule->flags & CT_RULE_OF_TOTALS)
        return change.place.file != NULL;
    return rule->on_set && !sees_files && change.option && strcmp(change.option, "severity") != 0;
}

static void check_override(const ct_options *options, ct_result *result,
                           const ct_config_layer *override) {
    check_globs(options, result, "overrides", &override->files, override->place, CT_WARNING);
    const ct_rule *last = NULL;
    for (size_t i = 0; i < override->rules.len; i++) {
        ct_rule_change change = override->rules.at[i];
        const ct_rule *rule = &options->settings->registry.rules.at[change.index]->rule;
        if (rule == last || !is_lost_on(rule, change))
            continue;
        last = rule;
        ct_finding *finding = ct_result_report(
            result, CT_ID_UNMATCHED, CT_WARNING, change.place,
            "this setting has no effect under `overrides`: %s runs once, for all files", rule->id);
        ct_finding_advise(&result->arena, finding, "move it to `rules` at the top of the file");
    }
}

void ct_idle_settings_report(const ct_options *options, ct_result *result) {
    const ct_config *config = options->settings->config;
    if (!ct_arg(&options->invocation, CT_FLAG_CONFIG) &&
        !ct_arg(&options->invocation, CT_FLAG_NO_CONFIG)) {
        check_misnamed_file(options->settings, result);
        /* OLD may be a checkout with a copy of the configuration. */
        if (!ct_command_compares(result->command))
            check_nearer_files(options->settings, result);
    }
    /* An override that misses may leave a check switched off. The other globs can only miss in a
     * way that shows, by the findings that they were to hide. */
    for (size_t i = 0; result->command != CT_DIFF && i < config->overrides.len; i++)
        check_override(options, result, &config->overrides.at[i]);
    if (result->command == CT_CHECK && !result->partial)
        check_globs(options, result, "exclude", &config->exclude, config->exclude_place, CT_NOTE);
    check_ignores(options, result, &config->ignore);

    for (size_t i = 0; !result->partial && i < options->input.exclude.len; i++)
        if (!ct_table_get(&result->matched_excludes, ct_str_of(options->input.exclude.at[i])))
            ct_result_report(result, CT_ID_UNMATCHED, CT_NOTE, (ct_place){0},
                             "--exclude `%s` matches nothing", options->input.exclude.at[i]);
    bool is_complete = !result->partial && result->crds.len && !result->problems.len;
    for (size_t i = 0; is_complete && i < options->keep.patterns.len; i++)
        if (!options->keep.patterns.at[i].matched)
            ct_result_report(result, CT_ID_UNMATCHED, CT_NOTE, (ct_place){0},
                             "keep-matching `%s` has kept nothing",
                             options->keep.patterns.at[i].written);
    if (result->command == CT_FIT && options->used_by.len &&
        !(options->fit.allowed & (CT_ALLOW_LOOSEN | CT_ALLOW_UNUSED_VERSIONS)))
        ct_result_report(
            result, CT_ID_UNMATCHED, CT_NOTE, (ct_place){0},
            "--used-by has no effect on `fit` without `--allow loosen` or `unused-versions`");
}
