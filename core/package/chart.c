#include "package/chart.h"

#include "files/file.h"
#include "manifest/emit.h"
#include "manifest/read.h"
#include "package/detect.h"
#include "package/values.h"
#include "regexp/regexp.h"

/* Aliases within aliases multiply a chart's subcharts. */
enum { MOST_SCOPES = 1000 };

typedef struct loader {
    ct_package_files *files;
    ct_arena *arena;
    ct_chart *chart;
    const ct_node *tags;
    bool keeps_nulls; /* of a chart's own values, as Helm 3 does */
    bool is_rival;
} loader;

static const ct_node *yaml_of(const ct_chart_folder *f, const char *name) {
    const ct_member *member = ct_chart_member(f, name);
    return member ? member->yaml.root : NULL;
}

/* The file that lists its dependencies; NULL if it has not even a Chart.yaml. */
static const ct_member *requirements_of(const ct_chart_folder *f) {
    const ct_member *list = ct_chart_member(f, "requirements.yaml");
    return list ? list : ct_chart_member(f, "Chart.yaml");
}

static const ct_node *dependencies_of(const ct_chart_folder *f) {
    const ct_member *list = requirements_of(f);
    return list ? CT_GET(list->yaml.root, "dependencies") : NULL;
}

static const ct_node *own_values(const loader *l, const ct_chart_folder *f) {
    const ct_node *values = yaml_of(f, "values.yaml");
    return l->keeps_nulls ? values : ct_values_without_nulls(l->arena, values);
}

/* Helm refuses a chart for a mistake in these files, even in a subchart that is switched off. */
static void find_mistakes(const loader *l) {
    for (size_t i = 0; i < l->files->members.len; i++) {
        const ct_member *member = &l->files->members.at[i];
        ct_unseen mistake = member->yaml.mistake;
        if (!mistake.what && ct_str_is(member->own_name, "Chart.yaml"))
            mistake.what = ct_chart_metadata_mistake(l->arena, member->yaml.root);
        if (mistake.what)
            ct_unseen_add(&l->chart->unloadable, l->arena, mistake.place, mistake.what);
    }
}

/* Copies of a subchart matter most, since they leave even `--render` to chance. */
static void note_rival(const loader *l, ct_gap_kind kind, const char *path, const char *what) {
    if (!l->chart->cause_of_rival.unseen.what || kind == CT_GAP_COPIES)
        l->chart->cause_of_rival = (ct_gap){{{.file = path}, what}, kind};
}

static ct_str json_of(const loader *l, const ct_node *node) {
    ct_buf json = {0};
    ct_json_add(&json, node, CT_JSON_GO);
    return ct_buf_finish(&json, l->arena);
}

static ct_str stored_metadata(const loader *l, const ct_node *metadata) {
    ct_node stored = {.type = CT_MAP,
                      .kids = CT_NEW_ARRAY(l->arena, ct_node *, ct_node_count(metadata))};
    for (size_t i = 0; i < ct_node_count(metadata); i++)
        if (ct_is_chart_metadata_key(ct_node_key(metadata->kids[i])))
            stored.kids[stored.len++] = metadata->kids[i];
    return json_of(l, &stored);
}

static void add_missing(const loader *l, const char *path, const char *what) {
    ct_unseen_add(&l->chart->missing, l->arena, (ct_place){.file = path}, what);
}

ct_str ct_chart_source_of(ct_arena *arena, const ct_chart_scope *scope, const ct_member *template) {
    return ct_str_of(ct_path_join(arena, scope->source, template->own_name.ptr));
}

static void list_templates(const loader *l, const ct_chart_scope *scope) {
    bool is_library = ct_str_is(ct_node_text(CT_GET(scope->folder->metadata, "type")), "library");
    for (size_t i = 0; i < scope->folder->templates.len; i++) {
        const ct_member *member = scope->folder->templates.at[i];
        bool prints = !is_library && member->use == CT_USE_RENDERED;
        ct_chart_template template = {member, scope,
                                      ct_chart_source_of(l->arena, scope, member).ptr,
                                      prints ? l->chart->manifests.len + 1 : 0};
        CT_PUSH(l->arena, l->chart->run_order, template);
        if (prints)
            CT_PUSH(l->arena, l->chart->manifests, template);
    }
}

static size_t depth_of(const char *path) {
    size_t depth = 0;
    for (; *path; path++)
        depth += *path == '/';
    return depth;
}

/* The deepest first, and then against the alphabet. */
static int compare_turns(const void *a, const void *b) {
    const char *first = ((const ct_chart_template *)a)->source;
    const char *second = ((const ct_chart_template *)b)->source;
    int order = CT_ORDER(depth_of(second), depth_of(first));
    return order ? order : strcmp(second, first);
}

static ct_chart_scope *add_scope(const loader *l, const ct_chart_folder *f, ct_chart_scope given);

/* `dependency` is NULL for a subchart that is not listed. */
static void add_subchart(const loader *l, ct_chart_scope *parent, const ct_chart_folder *sub,
                         const ct_node *dependency) {
    ct_arena *arena = l->arena;
    const ct_node *alias = CT_GET(dependency, "alias");
    ct_str name = ct_node_text(ct_node_is_empty(alias) ? CT_GET(sub->metadata, "name") : alias);
    if (l->chart->scopes.len >= MOST_SCOPES) {
        add_missing(l, l->files->place.file, "it has more than the limit of 1,000 subcharts");
        return;
    }
    const ct_node *overrides = ct_node_get(yaml_of(parent->folder, "values.yaml"), name);
    if (!l->files->helm && !l->files->options.rendered &&
        ct_values_without_nulls(arena, overrides) != overrides)
        note_rival(l, CT_GAP_ACTION, ct_chart_member(parent->folder, "values.yaml")->path,
                   "a null here deletes a subchart's default under Helm 3, but not under Helm 4");
    const ct_node *values =
        ct_values_merge(arena, ct_node_get(parent->values, name), own_values(l, sub));
    values = ct_values_merge_at(arena, CT_STR("global"), CT_GET(parent->values, "global"), values);
    const ct_node *seen = ct_values_merge_at(arena, name, values, parent->values);
    const ct_chart_scope *scope = add_scope(
        l, sub,
        (ct_chart_scope){
            .source = ct_arena_printf(arena, "%s/charts/%.*s", parent->source, CT_FMT(name)),
            .name = name,
            .parent = parent,
            .values = values,
            .enabled = parent->enabled && ct_values_enable(dependency, seen, l->tags)});
    if (!scope->enabled)
        return;
    parent->values = ct_values_merge_at(arena, name, scope->values, parent->values);
    parent->values = ct_values_merge(arena, parent->values,
                                     ct_values_imported(arena, dependency, scope->values));
    const ct_node *stored = ct_values_merge_at(
        arena, CT_STR("global"), CT_GET(parent->defaults, "global"),
        ct_values_merge(arena, ct_node_get(parent->defaults, name), scope->defaults));
    parent->defaults = ct_values_merge_at(arena, name, stored, parent->defaults);
    parent->defaults =
        ct_values_merge(arena, parent->defaults, ct_values_imported(arena, dependency, stored));
}

/* A copy in another version gets no alias, and so is installed under its own name. Ranges of
 * versions are taken to match. */
static bool is_dependency(const loader *l, const ct_chart_folder *sub, const ct_node *dependency) {
    ct_str wanted = ct_node_text(CT_GET(dependency, "version"));
    ct_str version = ct_node_text(CT_GET(sub->metadata, "version"));
    bool is_stale = CT_GET(dependency, "alias") && !ct_str_find(version, wanted) &&
                    ct_regexp_match(l->arena, CT_STR("^\\d*\\.\\d*\\.\\d*$"), wanted) == CT_YES;
    return !is_stale && ct_str_equal(ct_node_text(CT_GET(dependency, "name")),
                                     ct_node_text(CT_GET(sub->metadata, "name")));
}

static bool has_version(const ct_chart_folder *sub, const ct_node *dependency) {
    return ct_node_equal(CT_GET(sub->metadata, "version"), CT_GET(dependency, "version"));
}

/* Of several copies of a subchart, such as a folder and its archive, Helm takes any. The version
 * that is asked for is the likeliest. A subchart's own metadata finds the copies of one that is not
 * listed. */
static const ct_chart_folder *find_subchart(const loader *l, const ct_chart_folder *f,
                                            const ct_node *dependency) {
    const ct_chart_folder *found = NULL;
    const ct_chart_folder *other = NULL;
    for (size_t i = 0; i < f->subcharts.len; i++) {
        const ct_chart_folder *sub = f->subcharts.at[i];
        if (!is_dependency(l, sub, dependency))
            continue;
        bool wins = !found || (has_version(sub, dependency) && !has_version(found, dependency));
        other = wins ? found : sub;
        found = wins ? sub : found;
    }
    if (other)
        note_rival(l, CT_GAP_COPIES,
                   requirements_of(f) ? requirements_of(f)->path : l->files->place.file,
                   "charts/ holds different copies of one subchart, and Helm may take either");
    return other && l->is_rival ? other : found;
}

static ct_chart_scope *add_scope(const loader *l, const ct_chart_folder *f, ct_chart_scope given) {
    ct_chart_scope *scope = CT_COPY(l->arena, given);
    scope->folder = f;
    scope->defaults = yaml_of(f, "values.yaml");
    CT_PUSH(l->arena, l->chart->scopes, scope);
    for (size_t i = 0; scope->enabled && i < f->unread_subcharts.len; i++)
        add_missing(l, f->unread_subcharts.at[i]->path, "this packed subchart cannot be read");
    list_templates(l, scope);
    const ct_node *dependencies = dependencies_of(f);
    const ct_node *dependency = NULL;
    CT_EACH(dependency, dependencies) {
        const ct_chart_folder *sub = find_subchart(l, f, dependency);
        if (sub)
            add_subchart(l, scope, sub, dependency);
        else if (scope->enabled && ct_values_enable(dependency, scope->values, l->tags))
            add_missing(l, requirements_of(f)->path,
                        ct_arena_printf(l->arena, "its dependency `%.*s` is not in charts/",
                                        CT_FMT(ct_node_text(CT_GET(dependency, "name")))));
    }
    for (size_t i = 0; i < f->subcharts.len; i++) {
        const ct_chart_folder *sub = f->subcharts.at[i];
        bool is_listed = false;
        CT_EACH(dependency, dependencies) {
            is_listed |= is_dependency(l, sub, dependency);
        }
        if (!is_listed && find_subchart(l, f, sub->metadata) == sub)
            add_subchart(l, scope, sub, NULL);
    }
    return scope;
}

static ct_chart *read_top_chart(loader *l, const ct_node *given) {
    ct_chart *chart = l->chart = CT_NEW(l->arena, ct_chart);
    const ct_chart_folder *top = l->files->top;
    chart->kube_version = ct_str_of(l->files->options.kube_version);
    find_mistakes(l);
    chart->name = ct_node_text(CT_GET(top->metadata, "name"));
    chart->is_library = ct_str_is(ct_node_text(CT_GET(top->metadata, "type")), "library");
    chart->metadata = stored_metadata(l, top->metadata);
    chart->lock = json_of(l, yaml_of(top, "Chart.lock"));
    chart->config = given ? json_of(l, given) : CT_STR("");
    chart->schema = ct_chart_member(top, "values.schema.json");
    chart->notes = ct_chart_member(top, "templates/NOTES.txt");
    const ct_node *values = ct_values_merge(l->arena, given, own_values(l, top));
    values = values ? values : ct_tree_read(l->arena, CT_STR("{}"), CT_SYNTAX_JSON)->root;
    l->tags = CT_GET(values, "tags");
    const ct_chart_scope *scope =
        add_scope(l, top,
                  (ct_chart_scope){.source = ct_arena_copy(l->arena, chart->name),
                                   .name = chart->name,
                                   .values = values,
                                   .enabled = true});
    /* If a chart lists dependencies, Helm copies their values into its own. */
    chart->values =
        json_of(l, dependencies_of(top) ? scope->defaults : yaml_of(top, "values.yaml"));
    CT_SORT(chart->run_order, compare_turns);
    for (size_t i = 0; i < chart->manifests.len; i++)
        *ct_table_put(&chart->by_source, l->arena, ct_str_of(chart->manifests.at[i].source)) =
            &chart->manifests.at[i];
    return chart;
}

bool ct_chart_load(ct_package_files *files) {
    loader l = {files, files->arena, .keeps_nulls = files->helm == 3};
    const ct_strvec *values = &files->options.values;
    const ct_node *given = NULL;
    for (size_t i = 0; i < values->len; i++) {
        ct_str text;
        if (!ct_package_read_text(files, values->at[i], &text))
            return false;
        /* They come only with --render, so a mistake in them is left to Helm. */
        given =
            ct_values_merge(l.arena, ct_chart_file_read(l.arena, values->at[i], text).root, given);
    }
    files->chart = read_top_chart(&l, given);
    if (files->chart->cause_of_rival.unseen.what) {
        l.is_rival = true;
        l.keeps_nulls |= !files->helm && !files->options.rendered;
        files->chart->rival = read_top_chart(&l, given);
    }
    return true;
}
