#include "engine/inputs/release_plan.h"

#include "engine/inputs/references.h"
#include "engine/overwrite.h"
#include "files/file.h"
#include "manifest/emit.h"
#include "usage/scan.h"

typedef struct planner {
    ct_result *result;
    ct_arena *arena;
    const ct_releases *releases;
    const ct_node *release;
    const char *file;
    ct_release_plan plan;
} planner;

static const char no_chart[] = "whose chart is not at hand";

static void give_up(planner *p, const char *why) {
    p->plan.why = p->plan.why ? p->plan.why : why;
}

static const char *text_or(const planner *p, const ct_node *node, const char *otherwise) {
    return ct_node_text(node).len && !ct_node_is_empty(node)
               ? ct_arena_copy(p->arena, ct_node_text(node))
               : otherwise;
}

static ct_str namespace_of(const ct_node *object) {
    return ct_node_string(CT_GET(CT_GET(object, "metadata"), "namespace"));
}

/* Flux fills in `${NAME}`, and Argo CD its own variables. */
static void check_text(planner *p, ct_str text) {
    if (ct_str_any(text, ct_str_has, CT_WORDS("${", "$ARGOCD_", "<path:", "ENC[")))
        give_up(p, "that has a placeholder or an encrypted value");
}

static void check_object(planner *p, const ct_node *object) {
    if (ct_releases_may_edit(p->releases, object))
        give_up(p, "that a kustomize patch may change");
    check_text(p, namespace_of(object));
    check_text(p, ct_json_text(p->arena, CT_GET(object, "spec")));
}

/* kustomize may yet give either of them its namespace. NULL unless all that may be meant agree. */
static const ct_node *find_referred(planner *p, const ct_node *reference) {
    ct_str namespace = ct_node_string(CT_GET(reference, "namespace"));
    namespace = namespace.len ? namespace : namespace_of(p->release);
    const ct_node *found = NULL;
    for (size_t i = 0; i < p->releases->objects.len; i++) {
        const ct_node *object = p->releases->objects.at[i]->node;
        ct_str own = namespace_of(object);
        if (!ct_node_equal(CT_GET(object, "kind"), CT_GET(reference, "kind")) ||
            !ct_str_equal(ct_release_name(object), ct_node_string(CT_GET(reference, "name"))) ||
            (own.len && namespace.len && !ct_str_equal(own, namespace)))
            continue;
        if (found && !ct_node_equal(found, object))
            give_up(p, "that refers to an object of which there are differing copies");
        found = object;
    }
    if (found)
        check_object(p, found);
    return found;
}

static void add_values(planner *p, ct_planned_chart *chart, ct_str text) {
    check_text(p, text);
    CT_PUSH(p->arena, chart->release.values, ct_arena_copy(p->arena, text));
}

static bool is_in_key(char c) {
    return ct_is_in_variable_name(c) || c == '/';
}

/* As Helm's --set reads a value, or --set-string. */
static void add_setting(planner *p, ct_planned_chart *chart, ct_str path, ct_str value,
                        bool is_string) {
    enum { MOST_DIGITS = 15 };
    if (!path.len || ct_str_skip(path, 0, is_in_key) < path.len ||
        ct_str_any(value, ct_str_has, CT_WORDS("{", "\\")))
        give_up(p, "that sets a value with a list or an escape");
    ct_buf json = {0};
    size_t depth = 0;
    for (; path.len; depth++) {
        ct_buf_putc(&json, '{');
        ct_json_add_string(&json, ct_str_cut(&path, '.'), CT_JSON_PORTABLE);
        ct_buf_puts(&json, ": ");
    }
    bool is_number = value.len && value.len <= MOST_DIGITS &&
                     ct_str_skip(value, ct_str_starts(value, "-"), ct_is_digit) == value.len &&
                     (value.ptr[0] != '0' || value.len == 1);
    if (!is_string &&
        (is_number || ct_str_any(value, ct_str_is_nocase, CT_WORDS("true", "false", "null"))))
        ct_buf_add(&json, value);
    else
        ct_json_add_string(&json, value, CT_JSON_PORTABLE);
    while (depth--)
        ct_buf_putc(&json, '}');
    add_values(p, chart, ct_buf_finish(&json, p->arena));
}

static const char *find_chart(planner *p, const ct_node *path) {
    const char *folder = ct_path_in_repository(p->arena, p->file, text_or(p, path, "."));
    if (folder && ct_is_chart(&p->result->archives, p->arena, folder))
        return folder;
    give_up(p, no_chart);
    return NULL;
}

static ct_planned_chart flux_chart(planner *p, const ct_node *spec) {
    const ct_node *reference = CT_GET(spec, "chartRef");
    const ct_node *wanted =
        CT_GET(reference ? find_referred(p, reference) : CT_GET(spec, "chart"), "spec");
    const ct_node *source = CT_GET(wanted, "sourceRef");
    if (ct_node_count(CT_GET(wanted, "valuesFiles")) || CT_GET(wanted, "valuesFile"))
        give_up(p, "that replaces its chart's files of values");
    if (ct_is_own_flux_source(source))
        return (ct_planned_chart){.folder = find_chart(p, CT_GET(wanted, "chart"))};
    if (ct_str_is(ct_node_string(CT_GET(source, "kind")), "HelmRepository"))
        return (ct_planned_chart){.name = ct_str_last(ct_node_string(CT_GET(wanted, "chart")), '/'),
                                  .range = ct_str_of(text_or(p, CT_GET(wanted, "version"), "*"))};
    const ct_node *ref = CT_GET(wanted, "ref");
    const char *tag = text_or(p, CT_GET(ref, "semver"), text_or(p, CT_GET(ref, "tag"), NULL));
    if (!tag || CT_GET(ref, "digest"))
        give_up(p, no_chart);
    return (ct_planned_chart){.name = ct_str_last(ct_node_string(CT_GET(wanted, "url")), '/'),
                              .range = ct_str_of(ct_or_empty(tag))};
}

static void plan_flux(planner *p, const ct_node *spec) {
    ct_planned_chart chart = flux_chart(p, spec);
    if (ct_node_count(CT_GET(spec, "postRenderers")))
        give_up(p, "that has postRenderers");
    const ct_node *from = NULL;
    CT_EACH(from, CT_GET(spec, "valuesFrom")) {
        const ct_node *holder = find_referred(p, from);
        ct_str key = ct_str_of(text_or(p, CT_GET(from, "valuesKey"), "values.yaml"));
        const ct_node *entry = ct_node_get(CT_GET(holder, "stringData"), key);
        entry = entry ? entry : ct_node_get(CT_GET(holder, "data"), key);
        if (!entry)
            give_up(p, "that takes values from a Secret or a ConfigMap which is not at hand");
        else if (CT_GET(from, "targetPath"))
            give_up(p, "that takes a value with a targetPath");
        else if (CT_GET(holder, "sops"))
            check_text(p, ct_node_string(entry));
        if (entry)
            add_values(p, &chart, ct_usage_string(p->arena, entry));
    }
    if (ct_node_count(CT_GET(spec, "values")))
        add_values(p, &chart, ct_json_text(p->arena, CT_GET(spec, "values")));
    const ct_node *metadata = CT_GET(p->release, "metadata");
    const char *target = text_or(p, CT_GET(spec, "targetNamespace"), NULL);
    chart.release.namespace = target ? target : text_or(p, CT_GET(metadata, "namespace"), NULL);
    chart.release.name =
        text_or(p, CT_GET(spec, "releaseName"),
                ct_arena_printf(p->arena, "%s%s%.*s", ct_or_empty(target), target ? "-" : "",
                                CT_FMT(ct_release_name(p->release))));
    CT_PUSH(p->arena, p->plan.charts, chart);
}

/* A source in git is the working tree, unless it names a tag, a commit or another branch, or git
 * knows the repository by other addresses. */
static void check_repository(planner *p, const ct_node *source) {
    if (!ct_str_among(ct_str_of(text_or(p, CT_GET(source, "targetRevision"), "HEAD")),
                      CT_WORDS("HEAD", "main", "master")))
        give_up(p, "that names a revision other than HEAD, main or master");
    if (!ct_is_own_argo_source(p->arena, p->file, source))
        give_up(p, "whose source is another repository");
}

/* `$NAME/` leads to the top of the source with that `ref`, and `/` to that of the chart's own. */
static void add_argo_file(planner *p, ct_planned_chart *chart, const ct_node *source, ct_str name) {
    const char *folder = text_or(p, CT_GET(source, "path"), ".");
    bool is_of_ref = ct_str_take(&name, "$");
    if (!is_of_ref && !chart->folder && !chart->release.values.len) {
        CT_PUSH(p->arena, chart->own_files, ct_arena_copy(p->arena, name));
        return;
    }
    ct_str ref = is_of_ref ? ct_str_cut(&name, '/') : CT_STR("");
    const ct_node *other = NULL;
    CT_EACH(other, source->parent) {
        if (is_of_ref && ct_str_equal(ct_node_string(CT_GET(other, "ref")), ref))
            break;
    }
    if (other)
        check_repository(p, other);
    folder = is_of_ref || ct_str_take(&name, "/") ? "." : folder;
    const char *path = ct_path_in_repository(
        p->arena, p->file, ct_path_join(p->arena, folder, ct_arena_copy(p->arena, name)));
    bool is_in_reach = is_of_ref ? other != NULL : chart->folder != NULL;
    ct_str text;
    if (is_in_reach && path && ct_file_size(path) >= 0 &&
        !ct_archives_read(&p->result->archives, p->arena, path, &text)) {
        ct_overwrite_protect(p->result, path, CT_READ_AS_EVIDENCE);
        CT_PUSH(p->arena, chart->release.values, text.ptr);
    } else if (!is_in_reach || ct_str_any(name, ct_str_has, CT_WORDS("://", "*")) ||
               !ct_node_is_true(CT_GET(CT_GET(source, "helm"), "ignoreMissingValueFiles"))) {
        give_up(p, "with a file of values that is not at hand");
    }
}

static bool has_override(const planner *p, const char *folder) {
    const char *own =
        ct_arena_printf(p->arena, ".argocd-source-%.*s.yaml", CT_FMT(ct_release_name(p->release)));
    return ct_file_exists(ct_path_join(p->arena, folder, own)) ||
           ct_file_exists(ct_path_join(p->arena, folder, ".argocd-source.yaml"));
}

static void plan_argo_source(planner *p, const ct_node *spec, const ct_node *source) {
    if (CT_GET(source, "ref") && !CT_GET(source, "path") && !CT_GET(source, "chart"))
        return;
    ct_planned_chart chart = {.name = ct_str_last(ct_node_string(CT_GET(source, "chart")), '/'),
                              .range =
                                  ct_str_of(text_or(p, CT_GET(source, "targetRevision"), "*"))};
    if (!chart.name.len) {
        chart.folder = find_chart(p, CT_GET(source, "path"));
        check_repository(p, source);
    }
    const ct_node *helm = CT_GET(source, "helm");
    if (CT_GET(source, "plugin") || CT_GET(source, "kustomize") || CT_GET(source, "directory") ||
        ct_node_count(CT_GET(helm, "fileParameters")) || CT_GET(helm, "apiVersions") ||
        (chart.folder && has_override(p, chart.folder)))
        give_up(p, "that gives its chart more than values");
    const ct_node *each = NULL;
    CT_EACH(each, CT_GET(helm, "valueFiles")) {
        add_argo_file(p, &chart, source, ct_node_string(each));
    }
    const ct_node *values = CT_GET(helm, "valuesObject");
    add_values(p, &chart,
               values ? ct_json_text(p->arena, values) : ct_node_string(CT_GET(helm, "values")));
    CT_EACH(each, CT_GET(helm, "parameters")) {
        add_setting(p, &chart, ct_node_string(CT_GET(each, "name")),
                    ct_node_text(CT_GET(each, "value")),
                    ct_node_is_true(CT_GET(each, "forceString")));
    }
    chart.release.name = text_or(p, CT_GET(helm, "releaseName"),
                                 ct_arena_copy(p->arena, ct_release_name(p->release)));
    chart.release.namespace =
        text_or(p, CT_GET(helm, "namespace"),
                text_or(p, CT_GET(CT_GET(spec, "destination"), "namespace"), NULL));
    CT_PUSH(p->arena, p->plan.charts, chart);
}

ct_release_plan ct_release_plan_of(ct_result *result, const ct_releases *releases,
                                   const ct_node *release, const char *file) {
    planner p = {result, &result->arena, releases, release, .file = file};
    const ct_node *spec = CT_GET(release, "spec");
    const ct_node *source = NULL;
    check_object(&p, release);
    if (ct_str_is(ct_node_string(CT_GET(release, "kind")), "HelmRelease"))
        plan_flux(&p, spec);
    else if (!ct_node_count(CT_GET(spec, "sources")) && CT_GET(spec, "source"))
        plan_argo_source(&p, spec, CT_GET(spec, "source"));
    CT_EACH(source, CT_GET(spec, "sources")) {
        plan_argo_source(&p, spec, source);
    }
    if (!p.plan.charts.len)
        give_up(&p, no_chart);
    return p.plan;
}
