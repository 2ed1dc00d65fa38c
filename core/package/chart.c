#include "package/chart.h"

#include "base/os.h"
#include "manifest/emit.h"
#include "manifest/source.h"
#include "package/values.h"

/* Aliases within aliases multiply a chart's subcharts. */
enum { MOST_SCOPES = 1000 };

/* A chart or subchart: the members whose names start with `prefix`. */
typedef struct folder {
    const char *prefix;
    size_t first, end;
    const ct_node *metadata, *dependencies, *values;
    const char *dependencies_path;
} folder;

typedef struct loader {
    ct_package_files *files;
    ct_arena *arena;
    ct_chart *chart;
    const ct_node *tags;
} loader;

static ct_str without_bom(ct_str bytes) {
    ct_str bom = ct_encoding_bom(CT_UTF8_BOM);
    return ct_str_slice(bytes, ct_str_starts(bytes, bom.ptr) ? bom.len : 0, bytes.len);
}

ct_str ct_chart_bytes(const ct_member *member, const ct_table *rewritten) {
    return without_bom(ct_member_bytes(member, rewritten));
}

static ct_str name_in(const loader *l, const folder *f, size_t index) {
    return ct_str_of(l->files->members.at[index].name + strlen(f->prefix));
}

static const ct_member *member_of(const loader *l, const folder *f, const char *name) {
    for (size_t i = f->first; i < f->end; i++)
        if (ct_str_is(name_in(l, f, i), name))
            return &l->files->members.at[i];
    return NULL;
}

/* Its documents, merged. NULL if it does not parse: Helm's errors are left to Helm. */
static const ct_node *parse(const loader *l, ct_str text) {
    const ct_node *all = NULL;
    while (text.len) {
        ct_str document = ct_rendering_cut(&text);
        document.ptr = ct_arena_copy(l->arena, document);
        const ct_tree *tree = ct_tree_read(l->arena, document, CT_SYNTAX_YAML);
        all = tree->error ? all : ct_values_merge(l->arena, tree->root, all);
    }
    return all;
}

static const ct_node *read_yaml(const loader *l, const ct_member *member) {
    return member ? parse(l, ct_chart_bytes(member, NULL)) : NULL;
}

static folder open_folder(const loader *l, const char *prefix, size_t first, size_t limit) {
    folder f = {.prefix = prefix, .first = first, .end = first};
    while (f.end < limit && ct_str_starts(ct_str_of(l->files->members.at[f.end].name), prefix))
        f.end++;
    const ct_member *metadata = member_of(l, &f, "Chart.yaml");
    const ct_member *list = member_of(l, &f, "requirements.yaml");
    list = list ? list : metadata;
    f.metadata = read_yaml(l, metadata);
    f.dependencies = CT_GET(read_yaml(l, list), "dependencies");
    f.dependencies_path = list ? list->path : l->files->place.file;
    f.values = read_yaml(l, member_of(l, &f, "values.yaml"));
    return f;
}

static ct_str json_of(const loader *l, const ct_node *node) {
    ct_buf json = {0};
    ct_json_add(&json, node, CT_JSON_GO);
    return ct_buf_finish(&json, l->arena);
}

typedef CT_VEC(folder) folders;

static void add_missing(const loader *l, const char *path, const char *what) {
    ct_unseen_add(&l->chart->missing, l->arena, (ct_place){.file = path}, what);
}

/* Sorts the folder's own members into the scope, and gives its subcharts. */
static folders sort_members(const loader *l, const folder *f, ct_chart_scope *scope) {
    static const char *const parsed[] = {"Chart.yaml", "Chart.lock", "values.yaml",
                                         "values.schema.json", NULL};
    folders subcharts = {0};
    for (size_t i = f->first; i < f->end; i++) {
        const ct_member *member = &l->files->members.at[i];
        ct_str name = name_in(l, f, i);
        if (ct_str_starts(name, "templates/")) {
            CT_PUSH(l->arena, scope->templates, member);
        } else if (!ct_str_starts(name, "charts/") || ct_str_ends(name, ".prov")) {
            if (!ct_str_among(name, parsed))
                CT_PUSH(l->arena, scope->files, member);
        } else {
            ct_str_cut(&name, '/');
            ct_str child = ct_str_cut(&name, '/');
            if (strchr("_.", child.ptr[0]))
                continue;
            if (ct_str_ends(child, ".tgz") && !name.len && !member->is_unpacked && scope->enabled)
                add_missing(l, member->path, "this packed subchart cannot be read");
            if (ct_str_ends(child, ".tgz"))
                ct_str_cut(&name, '/'); /* the folder at the archive's top */
            if (!name.len)
                continue;
            folder sub = open_folder(
                l, ct_arena_copy(l->arena, ct_str_between(member->name, name.ptr)), i, f->end);
            if (sub.metadata)
                CT_PUSH(l->arena, subcharts, sub);
            i = sub.end - 1;
        }
    }
    return subcharts;
}

static bool prints_manifests(ct_str name) {
    return ct_path_name(name.ptr)[0] != '_' && !ct_str_ends(name, "NOTES.txt");
}

static void list_manifests(const loader *l, const ct_chart_scope *scope) {
    for (size_t i = 0; i < scope->templates.len; i++) {
        const ct_member *member = scope->templates.at[i];
        ct_str name = ct_chart_name_in(scope, member);
        if (prints_manifests(name))
            CT_PUSH(l->arena, l->chart->manifests,
                    (ct_chart_template){member, scope,
                                        ct_path_join(l->arena, scope->source, name.ptr)});
    }
}

static ct_chart_scope *add_scope(const loader *l, const folder *f, ct_chart_scope given);

/* `dependency` is NULL for a subchart that is not listed. */
static void add_subchart(const loader *l, ct_chart_scope *parent, const folder *sub,
                         const ct_node *dependency) {
    ct_arena *arena = l->arena;
    const ct_node *alias = CT_GET(dependency, "alias");
    ct_str name = ct_node_text(ct_node_is_empty(alias) ? CT_GET(sub->metadata, "name") : alias);
    if (l->chart->scopes.len >= MOST_SCOPES) {
        add_missing(l, l->files->place.file, "it has more than the limit of 1,000 subcharts");
        return;
    }
    const ct_node *values = ct_values_merge(arena, ct_node_get(parent->values, name), sub->values);
    values = ct_values_merge(
        arena, ct_values_under(arena, CT_STR("global"), CT_GET(parent->values, "global")), values);
    const ct_node *seen =
        ct_values_merge(arena, ct_values_under(arena, name, values), parent->values);
    const ct_chart_scope *scope = add_scope(
        l, sub,
        (ct_chart_scope){
            .source = ct_arena_printf(arena, "%s/charts/%.*s", parent->source, CT_FMT(name)),
            .values = values,
            .enabled = parent->enabled && ct_values_enable(dependency, seen, l->tags)});
    if (!scope->enabled)
        return;
    parent->values =
        ct_values_merge(arena, ct_values_under(arena, name, scope->values), parent->values);
    parent->values = ct_values_merge(arena, parent->values,
                                     ct_values_imported(arena, dependency, scope->values));
}

/* A copy in another version gets no alias, and so is installed under its own name. Ranges of
 * versions are taken to match. */
static bool is_dependency(const folder *sub, const ct_node *dependency) {
    ct_str wanted = ct_node_text(CT_GET(dependency, "version"));
    ct_str version = ct_node_text(CT_GET(sub->metadata, "version"));
    size_t dots = 0;
    bool is_exact = true;
    for (size_t i = 0; i < wanted.len; i++) {
        dots += wanted.ptr[i] == '.';
        is_exact &= wanted.ptr[i] == '.' || ct_is_digit(wanted.ptr[i]);
    }
    bool is_stale = is_exact && dots == 2 && CT_GET(dependency, "alias") &&
                    !ct_memmem(version.ptr, version.len, wanted.ptr, wanted.len);
    return !is_stale && ct_str_equal(ct_node_text(CT_GET(dependency, "name")),
                                     ct_node_text(CT_GET(sub->metadata, "name")));
}

/* Of several versions of a subchart, Helm takes one that the range allows. */
static const folder *find_subchart(folders subcharts, const ct_node *dependency) {
    const folder *found = NULL;
    for (size_t i = 0; i < subcharts.len; i++) {
        const folder *sub = &subcharts.at[i];
        if (is_dependency(sub, dependency) &&
            (!found ||
             ct_node_equal(CT_GET(sub->metadata, "version"), CT_GET(dependency, "version"))))
            found = sub;
    }
    return found;
}

static ct_chart_scope *add_scope(const loader *l, const folder *f, ct_chart_scope given) {
    ct_chart_scope *scope = CT_NEW(l->arena, ct_chart_scope);
    *scope = given;
    scope->prefix = f->prefix;
    CT_PUSH(l->arena, l->chart->scopes, scope);
    folders subcharts = sort_members(l, f, scope);
    if (!ct_str_is(ct_node_text(CT_GET(f->metadata, "type")), "library"))
        list_manifests(l, scope);
    const ct_node *dependency = NULL;
    CT_EACH(dependency, f->dependencies) {
        const folder *sub = find_subchart(subcharts, dependency);
        if (sub)
            add_subchart(l, scope, sub, dependency);
        else if (scope->enabled && ct_values_enable(dependency, scope->values, l->tags))
            add_missing(l, f->dependencies_path,
                        ct_arena_printf(l->arena, "its dependency `%.*s` is not in charts/",
                                        CT_FMT(ct_node_text(CT_GET(dependency, "name")))));
    }
    for (size_t i = 0; i < subcharts.len; i++) {
        bool is_listed = false;
        CT_EACH(dependency, f->dependencies) {
            is_listed |= is_dependency(&subcharts.at[i], dependency);
        }
        if (!is_listed)
            add_subchart(l, scope, &subcharts.at[i], NULL);
    }
    return scope;
}

static void read_top_chart(loader *l, const ct_node *given) {
    ct_chart *chart = l->chart;
    folder top = open_folder(l, "", 0, l->files->members.len);
    chart->name = ct_node_text(CT_GET(top.metadata, "name"));
    chart->is_library = ct_str_is(ct_node_text(CT_GET(top.metadata, "type")), "library");
    chart->metadata = json_of(l, top.metadata);
    chart->lock = json_of(l, read_yaml(l, member_of(l, &top, "Chart.lock")));
    chart->config = given ? json_of(l, given) : CT_STR("");
    chart->schema = member_of(l, &top, "values.schema.json");
    chart->notes = member_of(l, &top, "templates/NOTES.txt");
    const ct_node *values = ct_values_merge(l->arena, given, top.values);
    values = values ? values : ct_tree_read(l->arena, CT_STR("{}"), CT_SYNTAX_JSON)->root;
    l->tags = CT_GET(values, "tags");
    const ct_chart_scope *scope = add_scope(
        l, &top,
        (ct_chart_scope){
            .source = ct_arena_copy(l->arena, chart->name), .values = values, .enabled = true});
    /* If a chart lists dependencies, Helm copies their values into its own. */
    chart->values = json_of(l, top.dependencies ? scope->values : top.values);
    for (size_t i = 0; i < chart->manifests.len; i++)
        *ct_table_put(&chart->by_source, l->arena, ct_str_of(chart->manifests.at[i].source)) =
            &chart->manifests.at[i];
}

static bool read_helmignore(const loader *l, ct_helmignore *ignore) {
    const char *path = ct_path_join(l->arena, l->files->folder, ".helmignore");
    ct_str text = CT_STR("");
    const ct_packed *packed = ct_archives_find(l->files->archives, path);
    struct stat info;
    bool counts = packed ? packed->archive->kind != CT_ARCHIVE_CHART
                         : stat(path, &info) == 0 && S_ISREG(info.st_mode);
    if (counts && !ct_package_read_text(l->files, path, &text))
        return false;
    ct_helmignore_add(ignore, l->arena, CT_STR("templates/.?*")); /* Helm's own rule */
    uint32_t refused = ct_helmignore_add(ignore, l->arena, text);
    if (!refused)
        return true;
    l->files->error_place = (ct_place){path, refused, 1};
    l->files->error = "Helm does not take `**` or a malformed pattern in .helmignore";
    return false;
}

bool ct_chart_load(ct_package_files *files, const ct_strvec *values) {
    loader l = {files, files->arena, CT_NEW(files->arena, ct_chart), NULL};
    ct_helmignore ignore = {0};
    if (!read_helmignore(&l, &ignore) || !ct_package_walk(files, "", &ignore))
        return false;
    const ct_node *given = NULL;
    for (size_t i = 0; i < values->len; i++) {
        ct_str text;
        if (!ct_package_read_text(files, values->at[i], &text))
            return false;
        given = ct_values_merge(l.arena, parse(&l, text), given);
    }
    files->chart = l.chart;
    read_top_chart(&l, given);
    return true;
}
