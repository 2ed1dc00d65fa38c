#include "compare/dependencies.h"

#include "compare/setters.h"
#include "crd/field.h"

#include <strings.h>

/* An action to look through. `through` is NULL if the template surely reaches it, and otherwise
 * names what hides whether it does. */
typedef struct use {
    ct_str action;
    const char *through;
} use;

typedef struct search {
    ct_comparison *comparison;
    ct_arena *scratch;
    ct_home old, now;
    CT_VEC(use) uses;
    bool reads_at_render; /* and not before, as a subchart's condition does */
    ct_differences *found;
} search;

static bool is_first_time(const search *s, const char *what, ct_str name, const char *through) {
    const char *key =
        ct_arena_printf(s->scratch, "%p %p %s %s %d %.*s", (void *)s->old.chart,
                        (void *)s->now.chart, s->now.subchart, what, through != NULL, CT_FMT(name));
    return ct_table_add(&s->comparison->dependencies, s->comparison->arena, ct_str_of(key));
}

static void follow(search *s, ct_texts actions, const char *through) {
    for (size_t i = 0; i < actions.len; i++)
        CT_PUSH(s->scratch, s->uses, (use){actions.at[i], through});
}

static void add(const search *s, bool is_sure, ct_place old, ct_place now, const char *what) {
    CT_PUSH(s->scratch, *s->found,
            (ct_difference){.kind = is_sure ? CT_DIFFERENCE_CHANGED : CT_DIFFERENCE_UNKNOWN,
                            .subject = CT_OF_DEPENDENCY,
                            .what = what,
                            .old_place = old,
                            .new_place = now});
}

static ct_place place_of(const ct_member *file) {
    return (ct_place){.file = file ? file->path : NULL};
}

static const ct_member *own_file(const search *s, ct_home home, const char *name) {
    return ct_table_get(&home.chart->by_relative,
                        ct_str_printf(s->scratch, "%s%s", home.subchart, name));
}

static const ct_compared_file *as_compared(ct_home home, const ct_member *file) {
    return file ? ct_table_get(home.inputs, ct_str_of(file->real_path)) : NULL;
}

/* The differences between such files are reported for their CRDs. */
static bool hold_same_crds(const search *s, const ct_member *old, const ct_member *now) {
    const ct_compared_file *was = as_compared(s->old, old);
    const ct_compared_file *is = as_compared(s->now, now);
    return was && is && was->crds && was->crds == is->crds && now->kinds == CT_CHART_OTHER;
}

/* `through` is NULL for a file that Helm reads of its own accord. */
static void compare_file(const search *s, const ct_member *old, const ct_member *now,
                         const char *through) {
    const ct_member *either = now ? now : old;
    if (!either || !is_first_time(s, "file", ct_str_of(either->relative), NULL) ||
        hold_same_crds(s, old, now) || ct_chart_files_equal(old, now))
        return;
    const char *lone = old ? "is gone" : "is new";
    const char *how = through ? ct_arena_printf(s->scratch, "through %s it may use", through)
                              : "what Helm installs may depend on";
    add(s, false, place_of(old), place_of(now),
        ct_arena_printf(s->scratch, "%s %s, which %s", how, either->relative,
                        old && now ? "differs" : lone));
}

/* All files of some kinds whose path matches the glob, but for one. */
static void compare_files(const search *s, unsigned kinds, const char *glob, const ct_member *but,
                          const char *through) {
    if (!is_first_time(s, ct_arena_printf(s->scratch, "files%u", kinds), ct_str_of(glob), NULL))
        return;
    for (int side = 0; side < 2; side++) {
        const ct_package_files *chart = side ? s->old.chart : s->now.chart;
        for (size_t i = 0; i < chart->members.len; i++) {
            ct_str relative = ct_str_of(chart->members.at[i].relative);
            if (!(chart->members.at[i].kinds & kinds) || !ct_glob_match(glob, relative, false) ||
                (but && ct_str_is(relative, but->relative)))
                continue;
            compare_file(s, ct_table_get(&s->old.chart->by_relative, relative),
                         ct_table_get(&s->now.chart->by_relative, relative), through);
        }
    }
}

static ct_place place_in(const ct_helper *helper, size_t offset) {
    ct_str text = helper->file->text;
    return ct_place_in(helper->file->path, text, (size_t)(helper->text.ptr - text.ptr) + offset);
}

static ct_texts actions_of(ct_arena *arena, const ct_helper *helper) {
    const ct_script_step *steps = helper->script->steps.at;
    return ct_actions_in(arena, ct_str_slice(helper->script->source, steps[helper->first - 1].start,
                                             steps[helper->end].start));
}

/* A CRD in a definition is read as a document, and its documentation may go. */
static bool is_document(ct_home home, const ct_helper *helper) {
    return ct_str_has(helper->text, "CustomResourceDefinition") && as_compared(home, helper->file);
}

static void report_helper(const search *s, ct_str name, const ct_helper *old, const ct_helper *now,
                          const char *through) {
    const char *how =
        through ? ct_arena_printf(s->scratch, "through %s it may include", through) : "it includes";
    size_t same = 0;
    while (old && now && same < old->text.len && same < now->text.len &&
           old->text.ptr[same] == now->text.ptr[same])
        same++;
    const char *lone = old ? "has a definition in OLD that is not found in NEW"
                           : "has a definition in NEW that is not found in OLD";
    add(s, old && now && !through, old ? place_in(old, same) : (ct_place){0},
        now ? place_in(now, same) : (ct_place){0},
        ct_arena_printf(s->scratch, "%s `%.*s`, which %s", how, CT_FMT(name),
                        old && now ? "differs" : lone));
}

static void compare_helper(search *s, ct_str name, const char *through) {
    if (!is_first_time(s, "helper", name, through))
        return;
    const ct_helper *old = ct_table_get(&s->old.chart->helpers->by_name, name);
    const ct_helper *now = ct_table_get(&s->now.chart->helpers->by_name, name);
    /* Each file is a helper too, by its path. */
    if (!old && !now)
        compare_files(
            s, CT_CHART_PACKED | (ct_str_has(name, "/templates/") ? CT_CHART_TEMPLATE : 0), "*",
            NULL, ct_arena_printf(s->scratch, "`%.*s`, which is not found,", CT_FMT(name)));
    for (const ct_helper *helper = now; helper; helper = helper->namesake)
        follow(s, actions_of(s->scratch, helper), through);
    while (old && now &&
           (ct_str_equal(old->text, now->text) ||
            (is_document(s->old, old) && is_document(s->now, now)))) {
        old = old->namesake;
        now = now->namesake;
    }
    /* Once it is known to be included, that it may be is no news. */
    if ((old || now) && (is_first_time(s, "reported", name, NULL) || !through))
        report_helper(s, name, old, now, through);
}

static const ct_node *entry_of(const ct_node *map, ct_str key, bool ignore_case) {
    const ct_node *entry = NULL;
    CT_EACH(entry, ignore_case ? map : NULL) {
        if (entry->key_len == key.len && strncasecmp(entry->key, key.ptr, key.len) == 0)
            return entry;
    }
    return ct_node_get(map, key);
}

/* What a chain like `.a.b` leads to in a file, and the place of the nearest thing on the way. */
static const ct_node *look_up(const search *s, const ct_member *file, ct_str chain,
                              bool ignore_case, ct_place *place) {
    *place = place_of(file);
    const ct_node *node = file ? ct_chart_file_content(s->scratch, file) : NULL;
    for (ct_str_cut(&chain, '.'); chain.len && node;) {
        node = entry_of(node, ct_str_cut(&chain, '.'), ignore_case);
        if (node)
            *place =
                ct_place_in(file->path, ct_chart_bytes(file, NULL), file->yaml.start + node->entry);
        ignore_case = false;
    }
    return node;
}

/* `written` is how the template reads the value at `chain`. */
static void compare_setters(search *s, ct_str chain, const char *written) {
    ct_setters old = ct_setters_of(s->comparison, s->old, chain);
    ct_setters now = ct_setters_of(s->comparison, s->now, chain);
    size_t same = 0;
    while (same < old.len && same < now.len && ct_setter_equals(old.at[same], now.at[same]))
        same++;
    if (same < old.len || same < now.len) {
        const ct_setter *shown = old.len > now.len ? old.at[same] : now.at[same];
        if (is_first_time(s, "setter", ct_str_of(shown->file->relative), NULL))
            add(s, false, shown->place, old.len > now.len ? (ct_place){0} : shown->place,
                ct_arena_printf(
                    s->scratch,
                    "it reads %s, and the actions of %s that may change this value differ", written,
                    shown->file->relative));
        return;
    }
    for (size_t i = 0; i < now.len; i++)
        follow(s, now.at[i]->actions, "an action that changes values");
}

/* `object` is "Values" or "Chart". No value is shown, since it may be a password. */
static void compare_setting(search *s, const char *object, ct_str chain, const char *through) {
    if (!is_first_time(s, object, chain, through))
        return;
    bool is_chart = strcmp(object, "Chart") == 0;
    const char *name = is_chart ? "Chart.yaml" : "values.yaml";
    const char *written = ct_arena_printf(s->scratch, "`.%s%.*s`", object, CT_FMT(chain));
    const ct_member *old = own_file(s, s->old, name);
    const ct_member *now = own_file(s, s->now, name);
    /* A chart's values are merged with those of its parent and of its subcharts. */
    if (!is_chart)
        compare_files(s, CT_CHART_VALUES | CT_CHART_PACKED, "*", now ? now : old, written);
    if (!is_chart && s->reads_at_render)
        compare_setters(s, chain, written);
    if ((old && !ct_chart_file_is_plain(old)) || (now && !ct_chart_file_is_plain(now))) {
        compare_file(s, old, now, written);
        return;
    }
    ct_place old_place;
    ct_place new_place;
    const ct_node *was = look_up(s, old, chain, is_chart, &old_place);
    const ct_node *is = look_up(s, now, chain, is_chart, &new_place);
    if (ct_node_equal(was, is))
        return;
    /* Of a map, it may use only what is the same. */
    bool is_sure =
        !through && chain.len && (ct_node_type(was) != CT_MAP || ct_node_type(is) != CT_MAP);
    const char *how =
        through ? ct_arena_printf(s->scratch, "through %s it may read", through) : "it reads";
    add(s, is_sure, old_place, new_place,
        ct_arena_printf(s->scratch, "%s %s, which differs in %s", how, written, name));
}

static void compare_all_helpers(search *s, const char *through) {
    if (!is_first_time(s, "helpers", CT_STR(""), NULL))
        return;
    compare_files(s, CT_CHART_PACKED, "*", NULL, through);
    for (size_t i = 0; i < s->now.chart->helpers->list.len; i++)
        compare_helper(s, s->now.chart->helpers->list.at[i]->name, through);
    for (size_t i = 0; i < s->old.chart->helpers->list.len; i++)
        compare_helper(s, s->old.chart->helpers->list.at[i]->name, through);
}

static void follow_file(search *s, const ct_member *file, const char *through) {
    if (file && is_first_time(s, "actions", ct_str_of(file->relative), NULL))
        follow(s, ct_actions_in(s->scratch, ct_chart_text(s->scratch, file)), through);
}

/* `rest` follows the word `include`. */
static void compare_computed_include(search *s, ct_str rest) {
    static const char base[] = ".Template.BasePath";
    const char *through = "a computed `include`";
    const char *found = ct_str_find(rest, ct_str_of(base));
    ct_str after = found ? ct_str_between(found + strlen(base), rest.ptr + rest.len) : CT_STR("");
    ct_str name = ct_take_literal(&after);
    if (name.ptr && ct_str_starts(ct_str_trim(after), ")")) {
        const char *path = ct_arena_printf(s->scratch, "templates%.*s", CT_FMT(name));
        compare_file(s, own_file(s, s->old, path), own_file(s, s->now, path), through);
        follow_file(s, own_file(s, s->now, path), through);
        return;
    }
    if (ct_str_has(rest, ".Template.") || ct_str_has(rest, "/templates"))
        compare_files(s, CT_CHART_TEMPLATE, "*", NULL, through);
    compare_all_helpers(s, through);
}

static void compare_tpl(search *s) {
    compare_all_helpers(s, "`tpl`");
    compare_setting(s, "Values", CT_STR(""), "`tpl`");
    compare_setting(s, "Chart", CT_STR(""), "`tpl`");
    follow_file(s, own_file(s, s->now, "values.yaml"), "`tpl`");
}

/* `rest` follows the method, as in `.Files.Get`. A Glob with classes or choices is taken for all.
 */
static void compare_read_files(search *s, ct_str rest) {
    ct_str name = ct_take_literal(&rest);
    const char *glob = name.ptr ? ct_arena_copy(s->scratch, name) : "*";
    glob =
        ct_arena_printf(s->scratch, "%s%s", s->now.subchart, strpbrk(glob, "?[{\\") ? "*" : glob);
    compare_files(s, CT_CHART_OTHER, glob, NULL, "`.Files`");
    if (!is_first_time(s, "read", ct_str_of(glob), NULL))
        return;
    /* What it reads may be given to `tpl`. */
    for (size_t i = 0; i < s->now.chart->members.len; i++) {
        const ct_member *file = &s->now.chart->members.at[i];
        if (file->kinds == CT_CHART_OTHER && ct_glob_match(glob, ct_str_of(file->relative), false))
            follow_file(s, file, "`.Files`");
    }
}

/* A word that names one of Helm's objects: `.Values`, or "Values" as `index` takes it. */
static void compare_object(search *s, ct_str word, ct_str *rest, const char *through) {
    ct_str chain = ct_chain_at(*rest);
    if (ct_str_among(word, CT_WORDS("Values", "Chart", "Files")))
        *rest = ct_str_from(*rest, chain.len);
    if (ct_str_is(word, "Values") || ct_str_is(word, "Chart")) {
        compare_setting(s, word.ptr[0] == 'V' ? "Values" : "Chart", chain, through);
    } else if (ct_str_is(word, "Files")) {
        compare_read_files(s, chain.len ? *rest : CT_STR(""));
    } else if (ct_str_is(word, "Subcharts")) {
        compare_files(s, CT_CHART_OTHER | CT_CHART_PACKED, "*charts/*", NULL, "`.Subcharts`");
    }
}

static void compare_function(search *s, ct_str word, ct_str rest, const char *through) {
    static const char *const includers[] = {"include", "template", "block", NULL};
    if (ct_str_is(word, "tpl"))
        compare_tpl(s);
    if (!ct_str_among(word, includers))
        return;
    ct_str name = ct_take_literal(&rest);
    if (name.ptr)
        compare_helper(s, name, through);
    else
        compare_computed_include(s, rest);
}

/* Such an action prints a label that every release of a chart changes. */
static bool only_prints_release(ct_str action) {
    return !ct_verb_nesting(ct_action_verb(action)) &&
           ct_str_any(action, ct_str_has, CT_WORDS(".Chart.Version", ".Chart.AppVersion")) &&
           !ct_str_any(action, ct_str_has,
                       CT_WORDS(".Values", ".Files", "include", "template", "tpl", "=", "else"));
}

static void scan(search *s, use u) {
    if (s->comparison->scrutiny == CT_EVERY_DETAIL && only_prints_release(u.action))
        return;
    ct_str rest = ct_action_body(u.action);
    for (ct_token token; (token = ct_take_token(&rest)).kind;) {
        if (token.kind == CT_TOKEN_FUNCTION)
            compare_function(s, token.text, rest, u.through);
        else if (token.kind != CT_TOKEN_VARIABLE)
            compare_object(s, token.text, &rest, u.through);
        /* `tpl` may run the actions in a string. */
        if (ct_str_has(token.text, "{{") && ct_str_has(u.action, "tpl") &&
            ct_str_has(token.text, "Files"))
            compare_read_files(s, CT_STR(""));
    }
}

void ct_compare_dependencies(ct_comparison *c, ct_home old, ct_home now, ct_texts actions,
                             ct_differences *found) {
    if (!old.chart || !now.chart || old.chart->has_no_top != now.chart->has_no_top)
        return;
    search s = {c, &c->scratch, old, now, .reads_at_render = true, .found = found};
    compare_files(&s, CT_CHART_BROKEN, "*", NULL, "helpers that do not parse");
    follow(&s, actions, NULL);
    for (size_t i = 0; i < s.uses.len; i++)
        scan(&s, s.uses.at[i]);
}

static void compare_switches(search *s, const ct_node *dependency) {
    const char *through = "`dependencies`";
    for (ct_str paths = ct_node_text(CT_GET(dependency, "condition")); paths.len;) {
        ct_str path = ct_str_trim(ct_str_cut(&paths, ','));
        compare_setting(s, "Values", ct_str_printf(s->scratch, ".%.*s", CT_FMT(path)), through);
    }
    if (CT_GET(dependency, "tags"))
        compare_setting(s, "Values", CT_STR(".tags"), through);
}

/* NULL for the default `type`. */
static const ct_node *setting_of(const search *s, const ct_member *metadata, const char *key) {
    const ct_node *node = ct_node_get(ct_chart_file_content(s->scratch, metadata), ct_str_of(key));
    return ct_str_is(ct_node_string(node), "application") ? NULL : node;
}

static void compare_metadata(search *s, const ct_member *file) {
    static const char *const keys[] = {"dependencies", "kubeVersion", "type"};
    const ct_member *old = ct_table_get(&s->old.chart->by_relative, ct_str_of(file->relative));
    const ct_member *now = ct_table_get(&s->now.chart->by_relative, ct_str_of(file->relative));
    if (!old || !now || !ct_chart_file_is_plain(old) || !ct_chart_file_is_plain(now)) {
        compare_file(s, old, now, NULL);
        return;
    }
    if (file != now)
        return;
    for (size_t i = 0; i < CT_LENGTH(keys); i++)
        if (!ct_node_equal(setting_of(s, old, keys[i]), setting_of(s, now, keys[i])))
            add(s, false, place_of(old), place_of(now),
                ct_arena_printf(s->scratch,
                                "what Helm installs may depend on `%s`, which differs in %s",
                                keys[i], now->relative));
    s->old.subchart = s->now.subchart = now->folder->subchart;
    const ct_node *dependencies = setting_of(s, now, "dependencies");
    const ct_node *dependency = NULL;
    CT_EACH(dependency, dependencies) {
        compare_switches(s, dependency);
    }
}

void ct_compare_charts(ct_comparison *c, ct_home old, ct_home now, ct_differences *found) {
    search s = {c, &c->scratch, old, now, .found = found};
    s.old.subchart = s.now.subchart = "";
    if (!is_first_time(&s, "chart", CT_STR(""), NULL))
        return;
    /* What can only make Helm fail changes no CRD. */
    compare_files(&s, CT_CHART_PACKED | (c->scrutiny == CT_FOR_VERDICT ? CT_CHART_CHECKS : 0), "*",
                  NULL, NULL);
    for (int side = 0; side < 2; side++) {
        const ct_package_files *chart = side ? old.chart : now.chart;
        for (size_t i = 0; i < chart->members.len; i++)
            if (chart->members.at[i].kinds & CT_CHART_METADATA)
                compare_metadata(&s, &chart->members.at[i]);
    }
}
