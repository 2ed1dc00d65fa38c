#include "package/chart.h"

#include "manifest/emit.h"
#include "manifest/source.h"
#include "package/patch.h"

/* A chart or subchart: the members whose names start with `prefix`. */
typedef struct folder {
    const char *prefix;
    size_t first, end;
    const ct_node *metadata, *values;
} folder;

typedef struct loader {
    ct_package_files *files;
    ct_arena *arena;
    ct_chart *chart;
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

/* NULL if the file is absent or does not parse: Helm's errors are left to Helm. */
static const ct_node *read_yaml(const loader *l, const folder *f, const char *name) {
    for (size_t i = f->first; i < f->end; i++) {
        if (!ct_str_is(name_in(l, f, i), name))
            continue;
        ct_str text = ct_chart_bytes(&l->files->members.at[i], NULL);
        const ct_tree *tree = ct_tree_read(l->arena, text, CT_SYNTAX_YAML);
        return tree->error ? NULL : tree->root;
    }
    return NULL;
}

static folder open_folder(const loader *l, const char *prefix, size_t first, size_t limit) {
    folder f = {.prefix = prefix, .first = first, .end = first};
    while (f.end < limit && ct_str_starts(ct_str_of(l->files->members.at[f.end].name), prefix))
        f.end++;
    f.metadata = read_yaml(l, &f, "Chart.yaml");
    f.values = read_yaml(l, &f, "values.yaml");
    return f;
}

static ct_str json_of(const loader *l, const ct_node *node) {
    ct_buf json = {0};
    ct_json_add(&json, node, CT_JSON_GO);
    return ct_buf_finish(&json, l->arena);
}

static void add_entries(ct_buf *json, const ct_node *map) {
    const ct_node *entry = NULL;
    CT_EACH(entry, map) {
        ct_json_add_string(json, ct_node_key(entry), CT_JSON_GO);
        ct_buf_putc(json, ':');
        ct_json_add(json, entry, CT_JSON_GO);
        ct_buf_putc(json, ',');
    }
}

static void add_chart(const loader *l, const folder *f, const char *source, ct_buf *values);

/* Helm copies the values of a listed dependency into its parent's, and so into the release. */
static void add_dependency(const loader *l, const folder *sub, const char *parent, ct_str name,
                           ct_buf *values) {
    const char *source =
        ct_arena_printf(l->arena, "%s/charts/%s", parent, ct_arena_copy(l->arena, name));
    if (values) {
        ct_json_add_string(values, name, CT_JSON_GO);
        ct_buf_puts(values, ":{");
    }
    add_chart(l, sub, source, values);
    if (values)
        ct_buf_puts(values, "\"global\":{}},");
}

/* Gives how many of the parent's dependencies it is. */
static size_t add_subchart(const loader *l, const folder *parent, const folder *sub,
                           const char *source, ct_buf *values) {
    ct_str name = ct_node_text(CT_GET(sub->metadata, "name"));
    const ct_node *dependencies = CT_GET(parent->metadata, "dependencies");
    const ct_node *dependency = NULL;
    size_t listed = 0;
    CT_EACH(dependency, dependencies) {
        if (ct_str_compare(ct_node_text(CT_GET(dependency, "name")), name) != 0)
            continue;
        listed++;
        const ct_node *alias = CT_GET(dependency, "alias");
        l->chart->has_hidden_parts |= CT_GET(dependency, "condition") || CT_GET(dependency, "tags");
        add_dependency(l, sub, source, alias ? ct_node_text(alias) : name, values);
    }
    if (!listed)
        add_dependency(l, sub, source, name, dependencies ? values : NULL);
    return listed;
}

static bool prints_manifests(ct_str name) {
    return ct_str_starts(name, "templates/") && ct_path_name(name.ptr)[0] != '_' &&
           !ct_str_ends(name, "NOTES.txt");
}

/* Lists the templates that print manifests, of a chart and its subcharts. `values`, unless NULL,
 * gets the entries of its values, each with a comma after it. */
static void add_chart(const loader *l, const folder *f, const char *source, ct_buf *values) {
    if (values && f->values)
        add_entries(values, f->values);
    size_t found = 0;
    for (size_t i = f->first; i < f->end; i++) {
        const ct_member *member = &l->files->members.at[i];
        ct_str name = name_in(l, f, i);
        if (prints_manifests(name))
            CT_PUSH(
                l->arena, l->chart->manifest_templates,
                (ct_chart_template){member, ct_arena_printf(l->arena, "%s/%s", source, name.ptr)});
        if (!ct_str_is(ct_str_cut(&name, '/'), "charts") || !name.len || strchr("_.", name.ptr[0]))
            continue;
        ct_str child = ct_str_cut(&name, '/');
        if (ct_str_ends(child, ".tgz"))
            ct_str_cut(&name, '/'); /* the folder at the archive's top */
        if (!name.len)
            continue;
        const char *prefix = ct_arena_copy(l->arena, ct_str_between(member->name, name.ptr));
        folder sub = open_folder(l, prefix, i, f->end);
        if (sub.metadata)
            found += add_subchart(l, f, &sub, source, values);
        i = sub.end - 1;
    }
    l->chart->has_hidden_parts |= found < ct_node_count(CT_GET(f->metadata, "dependencies"));
}

static void sort_top_files(const loader *l) {
    static const char *const parsed[] = {"Chart.yaml", "Chart.lock", "values.yaml", NULL};
    ct_chart *chart = l->chart;
    for (size_t i = 0; i < l->files->members.len; i++) {
        const ct_member *member = &l->files->members.at[i];
        ct_str name = ct_str_of(member->name);
        if (ct_str_among(name, parsed) ||
            (ct_str_starts(name, "charts/") && !ct_str_ends(name, ".prov")))
            continue;
        ct_package_mark_counted(l->files, member);
        if (ct_str_is(name, "templates/NOTES.txt"))
            chart->notes = member;
        if (ct_str_is(name, "values.schema.json"))
            chart->schema = member;
        else if (ct_str_starts(name, "templates/"))
            CT_PUSH(l->arena, chart->templates, member);
        else
            CT_PUSH(l->arena, chart->files, member);
    }
}

static void read_top_chart(const loader *l) {
    ct_chart *chart = l->chart;
    folder top = open_folder(l, "", 0, l->files->members.len);
    chart->name = ct_node_text(CT_GET(top.metadata, "name"));
    chart->metadata = json_of(l, top.metadata);
    chart->lock = json_of(l, read_yaml(l, &top, "Chart.lock"));
    sort_top_files(l);
    ct_buf values = {0};
    add_chart(l, &top, ct_arena_copy(l->arena, chart->name), &values);
    chart->values =
        values.len
            ? ct_str_of(ct_arena_printf(l->arena, "{%.*s}", (int)values.len - 1, values.data))
            : CT_STR("null");
    ct_buf_free(&values);
}

static bool holds_one_of(ct_str documents, const ct_table *crds) {
    while (documents.len)
        if (ct_table_get(crds, ct_patch_crd_of(ct_render_cut_document(&documents))))
            return true;
    return false;
}

/* A template may print any file of its chart, so files are matched by the CRDs in them. */
static void find_crd_sources(const loader *l) {
    ct_chart *chart = l->chart;
    ct_table crds = {0};
    for (size_t i = 0; i < chart->rendering.len; i++) {
        ct_str crd = ct_patch_crd_of(chart->rendering.at[i].text);
        if (crd.len)
            *ct_table_put(&crds, l->arena, crd) = chart;
    }
    for (size_t i = 0; i < l->files->members.len; i++) {
        const ct_member *member = &l->files->members.at[i];
        if (!holds_one_of(ct_chart_bytes(member, NULL), &crds))
            continue;
        ct_package_mark_counted(l->files, member);
        if (ct_package_is_template(l->files->archives, l->arena, member->path))
            CT_PUSH(l->arena, chart->crd_templates, member);
        else
            CT_PUSH(l->arena, chart->crd_files, member);
    }
}

static bool read_text(const loader *l, const char *path, ct_str *text) {
    const char *cause = NULL;
    return ct_source_read_text(l->files->archives, l->arena, path, text, &cause) ||
           ct_package_fail(l->files, ct_arena_copy(l->arena, ct_str_of(path)), cause);
}

static bool read_helmignore(const loader *l, ct_helmignore *ignore) {
    const char *path = ct_path_join(l->arena, l->files->folder, ".helmignore");
    ct_str text = CT_STR("");
    const ct_packed *packed = ct_archives_find(l->files->archives, path);
    struct stat info;
    bool counts = packed ? packed->archive->kind != CT_ARCHIVE_CHART
                         : stat(path, &info) == 0 && S_ISREG(info.st_mode);
    if (counts && !read_text(l, path, &text))
        return false;
    ct_helmignore_add(ignore, l->arena, CT_STR("templates/.?*")); /* Helm's own rule */
    uint32_t refused = ct_helmignore_add(ignore, l->arena, text);
    if (!refused)
        return true;
    l->files->error_place = (ct_place){path, refused, 1};
    l->files->error = "Helm does not take `**` in .helmignore";
    return false;
}

bool ct_chart_load(ct_package_files *files, const char *rendered) {
    ct_chart *chart = CT_NEW(files->arena, ct_chart);
    const loader l = {files, files->arena, chart};
    ct_helmignore ignore = {0};
    ct_str output = CT_STR("");
    if (!read_helmignore(&l, &ignore) || !ct_package_walk(files, "", &ignore) ||
        (rendered && !read_text(&l, rendered, &output)))
        return false;
    files->chart = chart;
    read_top_chart(&l);
    if (rendered) {
        chart->is_rendered = true;
        chart->rendering = ct_rendering_read(l.arena, output);
        find_crd_sources(&l);
    } else {
        for (size_t i = 0; i < chart->manifest_templates.len; i++)
            ct_package_mark_counted(files, chart->manifest_templates.at[i].template);
    }
    return true;
}
