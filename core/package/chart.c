#include "package/chart.h"

#include "base/os.h"
#include "manifest/emit.h"
#include "manifest/source.h"
#include "package/chart_files.h"
#include "package/detect.h"
#include "package/values.h"

/* Aliases within aliases multiply a chart's subcharts. */
enum { MOST_SCOPES = 1000 };

/* A chart or subchart: the members whose names start with `prefix`. */
typedef struct folder {
    const char *prefix;
    size_t first, end;
    const ct_node *metadata, *dependencies, *values;
    const char *dependencies_path, *values_path;
} folder;

typedef struct loader {
    ct_package_files *files;
    ct_arena *arena;
    ct_chart *chart;
    const ct_node *tags;
    bool keeps_nulls; /* of a chart's own values, as Helm 3 does */
    bool is_rival;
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

static const ct_node *read_yaml(const loader *l, const ct_member *member) {
    if (!member)
        return NULL;
    ct_chart_file file = ct_chart_file_read(l->arena, member->path, ct_chart_bytes(member, NULL));
    if (!file.mistake.what && strcmp(ct_path_name(member->name), "Chart.yaml") == 0)
        file.mistake.what = ct_chart_metadata_mistake(file.root);
    if (file.mistake.what)
        ct_unseen_add(&l->chart->unloadable, l->arena, file.mistake.place, file.mistake.what);
    return file.root;
}

static folder open_folder(const loader *l, const char *prefix, size_t first, size_t limit) {
    folder f = {.prefix = prefix, .first = first, .end = first};
    while (f.end < limit && ct_str_starts(ct_str_of(l->files->members.at[f.end].name), prefix))
        f.end++;
    const ct_member *metadata = member_of(l, &f, "Chart.yaml");
    const ct_member *list = member_of(l, &f, "requirements.yaml");
    const ct_member *values = member_of(l, &f, "values.yaml");
    f.metadata = read_yaml(l, metadata);
    f.dependencies = CT_GET(list ? read_yaml(l, list) : f.metadata, "dependencies");
    f.dependencies_path = list ? list->path : metadata ? metadata->path : l->files->place.file;
    f.values = read_yaml(l, values);
    f.values_path = values ? values->path : f.dependencies_path;
    return f;
}

static const ct_node *own_values(const loader *l, const folder *f) {
    return l->keeps_nulls ? f->values : ct_values_without_nulls(l->arena, f->values);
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

ct_str ct_chart_source_of(ct_arena *arena, const ct_chart_scope *scope, const ct_member *template) {
    return ct_str_of(ct_path_join(arena, scope->source, ct_chart_name_in(scope, template).ptr));
}

static void list_templates(const loader *l, const ct_chart_scope *scope) {
    bool is_library = ct_str_is(ct_node_text(CT_GET(scope->metadata, "type")), "library");
    for (size_t i = 0; i < scope->templates.len; i++) {
        const ct_member *member = scope->templates.at[i];
        bool prints = !is_library && prints_manifests(ct_chart_name_in(scope, member));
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

static ct_chart_scope *add_scope(const loader *l, const folder *f, ct_chart_scope given);

/* `dependency` is NULL for a subchart that is not listed. */
static void add_subchart(const loader *l, const folder *outer, ct_chart_scope *parent,
                         const folder *sub, const ct_node *dependency) {
    ct_arena *arena = l->arena;
    const ct_node *alias = CT_GET(dependency, "alias");
    ct_str name = ct_node_text(ct_node_is_empty(alias) ? CT_GET(sub->metadata, "name") : alias);
    if (l->chart->scopes.len >= MOST_SCOPES) {
        add_missing(l, l->files->place.file, "it has more than the limit of 1,000 subcharts");
        return;
    }
    const ct_node *overrides = ct_node_get(outer->values, name);
    if (!l->files->helm && !l->files->options->rendered &&
        ct_values_without_nulls(arena, overrides) != overrides)
        note_rival(l, CT_GAP_ACTION, outer->values_path,
                   "a null here deletes a subchart's default under Helm 3, but not under Helm 4");
    const ct_node *values =
        ct_values_merge(arena, ct_node_get(parent->values, name), own_values(l, sub));
    values = ct_values_merge(
        arena, ct_values_under(arena, CT_STR("global"), CT_GET(parent->values, "global")), values);
    const ct_node *seen =
        ct_values_merge(arena, ct_values_under(arena, name, values), parent->values);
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
    parent->values =
        ct_values_merge(arena, ct_values_under(arena, name, scope->values), parent->values);
    parent->values = ct_values_merge(arena, parent->values,
                                     ct_values_imported(arena, dependency, scope->values));
    const ct_node *stored = ct_values_merge(
        arena, ct_values_under(arena, CT_STR("global"), CT_GET(parent->defaults, "global")),
        ct_values_merge(arena, ct_node_get(parent->defaults, name), scope->defaults));
    parent->defaults =
        ct_values_merge(arena, ct_values_under(arena, name, stored), parent->defaults);
    parent->defaults =
        ct_values_merge(arena, parent->defaults, ct_values_imported(arena, dependency, stored));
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

static bool has_version(const folder *sub, const ct_node *dependency) {
    return ct_node_equal(CT_GET(sub->metadata, "version"), CT_GET(dependency, "version"));
}

/* Of several copies of a subchart, such as a folder and its archive, Helm takes any. The version
 * that is asked for is the likeliest. A subchart's own metadata finds the copies of one that is not
 * listed. */
static const folder *find_subchart(const loader *l, const folder *f, folders subcharts,
                                   const ct_node *dependency) {
    const folder *found = NULL;
    const folder *other = NULL;
    for (size_t i = 0; i < subcharts.len; i++) {
        const folder *sub = &subcharts.at[i];
        if (!is_dependency(sub, dependency))
            continue;
        bool wins = !found || (has_version(sub, dependency) && !has_version(found, dependency));
        other = wins ? found : sub;
        found = wins ? sub : found;
    }
    if (other)
        note_rival(l, CT_GAP_COPIES, f->dependencies_path,
                   "charts/ holds different copies of one subchart, and Helm may take either");
    return other && l->is_rival ? other : found;
}

static ct_chart_scope *add_scope(const loader *l, const folder *f, ct_chart_scope given) {
    ct_chart_scope *scope = CT_NEW(l->arena, ct_chart_scope);
    *scope = given;
    scope->prefix = f->prefix;
    scope->metadata = f->metadata;
    scope->defaults = f->values;
    CT_PUSH(l->arena, l->chart->scopes, scope);
    folders subcharts = sort_members(l, f, scope);
    list_templates(l, scope);
    const ct_node *dependency = NULL;
    CT_EACH(dependency, f->dependencies) {
        const folder *sub = find_subchart(l, f, subcharts, dependency);
        if (sub)
            add_subchart(l, f, scope, sub, dependency);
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
        const folder *sub = &subcharts.at[i];
        if (!is_listed && find_subchart(l, f, subcharts, sub->metadata) == sub)
            add_subchart(l, f, scope, sub, NULL);
    }
    return scope;
}

static ct_chart *read_top_chart(loader *l, const ct_node *given) {
    ct_chart *chart = l->chart = CT_NEW(l->arena, ct_chart);
    const char *kube_version = l->files->options->kube_version;
    chart->kube_version = ct_str_of(kube_version ? kube_version : "");
    folder top = open_folder(l, "", 0, l->files->members.len);
    chart->name = ct_node_text(CT_GET(top.metadata, "name"));
    chart->is_library = ct_str_is(ct_node_text(CT_GET(top.metadata, "type")), "library");
    chart->metadata = stored_metadata(l, top.metadata);
    chart->lock = json_of(l, read_yaml(l, member_of(l, &top, "Chart.lock")));
    chart->config = given ? json_of(l, given) : CT_STR("");
    chart->schema = member_of(l, &top, "values.schema.json");
    chart->notes = member_of(l, &top, "templates/NOTES.txt");
    const ct_node *values = ct_values_merge(l->arena, given, own_values(l, &top));
    values = values ? values : ct_tree_read(l->arena, CT_STR("{}"), CT_SYNTAX_JSON)->root;
    l->tags = CT_GET(values, "tags");
    const ct_chart_scope *scope =
        add_scope(l, &top,
                  (ct_chart_scope){.source = ct_arena_copy(l->arena, chart->name),
                                   .name = chart->name,
                                   .values = values,
                                   .enabled = true});
    /* If a chart lists dependencies, Helm copies their values into its own. */
    chart->values = json_of(l, top.dependencies ? scope->defaults : top.values);
    CT_SORT(chart->run_order, compare_turns);
    for (size_t i = 0; i < chart->manifests.len; i++)
        *ct_table_put(&chart->by_source, l->arena, ct_str_of(chart->manifests.at[i].source)) =
            &chart->manifests.at[i];
    return chart;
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
    loader l = {files, files->arena, .keeps_nulls = files->helm == 3};
    ct_helmignore ignore = {0};
    if (!read_helmignore(&l, &ignore) || !ct_package_walk(files, "", &ignore))
        return false;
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
        l.keeps_nulls |= !files->helm && !files->options->rendered;
        files->chart->rival = read_top_chart(&l, given);
    }
    return true;
}
