/* Finds what stands for objects that lie elsewhere: a HelmRelease for those of its chart, a
 * kustomization for its resources, a chart for its dependencies. */
#include "files/file.h"
#include "usage/scan.h"

static const char flux_kustomizations[] = "kustomize.toolkit.fluxcd.io";

/* Kinds whose objects make a controller install further objects. */
static const struct installer {
    const char *group, *kind, *what;
} installers[] = {
    {"helm.toolkit.fluxcd.io", "HelmRelease", "a Flux HelmRelease"},
    {"helm.fluxcd.io", "HelmRelease", "a Flux HelmRelease"},
    {flux_kustomizations, "Kustomization", "a Flux Kustomization whose source is not at hand"},
    {"fluxcd.controlplane.io", "FluxInstance", "a FluxInstance"},
    {"argoproj.io", "Application", "an Argo CD Application"},
    {"argoproj.io", "ApplicationSet", "an Argo CD ApplicationSet"},
    {"helm.cattle.io", "HelmChart", "a HelmChart of k3s or RKE2"},
    {"helm.k0sproject.io", "Chart", "a Chart of k0s"},
    {"fleet.cattle.io", "GitRepo", "a Fleet GitRepo"},
    {"fleet.cattle.io", "HelmOp", "a Fleet HelmOp"},
    {"helm.crossplane.io", "Release", "a Release of Crossplane's Helm provider"},
    {"helm.m.crossplane.io", "Release", "a Release of Crossplane's Helm provider"},
    {"pkg.crossplane.io", "Configuration", "a Crossplane Configuration"},
    {"kappctrl.k14s.io", "App", "a Carvel App"},
    {"packaging.carvel.dev", "PackageInstall", "a Carvel PackageInstall"},
    {"configsync.gke.io", "RootSync", "a RootSync of Config Sync"},
    {"configsync.gke.io", "RepoSync", "a RepoSync of Config Sync"},
    {"addons.cluster.x-k8s.io", "HelmChartProxy", "a HelmChartProxy of Cluster API"},
    {"addons.cluster.x-k8s.io", "ClusterResourceSet", "a ClusterResourceSet of Cluster API"},
    {"infra.contrib.fluxcd.io", "Terraform", "a Terraform object of Flux"},
    {"config.projectsveltos.io", "ClusterProfile", "a Sveltos profile"},
    {"config.projectsveltos.io", "Profile", "a Sveltos profile"},
    {"apps.open-cluster-management.io", "Subscription",
     "a Subscription of Open Cluster Management"},
    {"operators.coreos.com", "Subscription", "a Subscription of OLM"},
    {"olm.operatorframework.io", "ClusterExtension", "a ClusterExtension of OLM"},
};

static const char *installer_of(ct_str api_version, ct_str kind) {
    ct_str group = ct_str_cut(&api_version, '/');
    for (size_t i = 0; i < CT_LENGTH(installers); i++)
        if (ct_str_is(kind, installers[i].kind) &&
            ct_usage_same_group(group, ct_str_of(installers[i].group)))
            return installers[i].what;
    return NULL;
}

void ct_usage_note_installer(ct_usage *usage, ct_str api_version, ct_str kind, ct_place place) {
    const char *what = installer_of(api_version, kind);
    if (what)
        ct_usage_hide_kinds(usage, place, what);
}

static void add_operator(const ct_scan *s, const ct_node *name) {
    if (name)
        ct_operators_add(s->usage->arena, &s->usage->operators, ct_node_string(name),
                         ct_scan_place(s, name));
}

/* Each installer has its own place for the name of its chart. Values are the chart's own. */
static void add_charts(const ct_scan *s, const ct_node *node) {
    ct_str key = ct_node_key(node);
    if (ct_str_starts(key, "values"))
        return;
    if (ct_str_is(key, "chart"))
        add_operator(s, node);
    if (ct_str_is(key, "chart") || ct_str_is(key, "chartRef") ||
        ct_str_is(ct_node_key(node->parent), "helmCharts"))
        add_operator(s, CT_GET(node, "name"));
    const ct_node *kid = NULL;
    CT_EACH(kid, node) {
        add_charts(s, kid);
    }
}

static void hide(const ct_scan *s, const ct_node *installer, const char *what) {
    const ct_release_object *release = ct_releases_find(s, installer);
    if (release && release->why)
        what = ct_arena_printf(s->usage->arena, "%s %s", what, release->why);
    if (!release || !release->is_shown)
        ct_usage_hide_file(s->usage, ct_scan_place(s, installer), what,
                           release ? release->advice : NULL);
    add_operator(s, CT_GET(CT_GET(installer, "metadata"), "name"));
    add_charts(s, installer);
}

/* NULL if no folder above the file has a .git. */
static const char *repository_of(ct_arena *arena, const char *file) {
    for (const char *top = ct_path_absolute(arena, file); strlen(top) > 1;)
        if (ct_file_exists(ct_path_join(arena, top = ct_path_folder(arena, top), ".git")))
            return top;
    return NULL;
}

bool ct_is_own_argo_source(ct_arena *arena, const char *file, const ct_node *source) {
    const char *top = repository_of(arena, file);
    ct_str config =
        top ? ct_source_whole(arena, ct_path_join(arena, top, ".git/config"), NULL) : CT_STR("");
    ct_str url = ct_node_string(CT_GET(source, "repoURL"));
    url.len -= ct_str_ends(url, "/");
    url.len -= ct_str_ends(url, ".git") ? strlen(".git") : 0;
    /* The owner and the name are the same in every form of an address. */
    size_t start = url.len;
    for (int parts = 0; start && (parts += strchr("/:", url.ptr[start - 1]) != NULL) < 2;)
        start--;
    bool is_known = !ct_str_has(config, "url = ");
    for (const char *const *end = CT_WORDS("\n", ".git", "/\n"); *end; end++)
        is_known |= ct_str_has(
            config, ct_arena_printf(arena, "%.*s%s", CT_FMT(ct_str_from(url, start)), *end));
    return is_known;
}

static bool leads_to_vendored(const ct_scan *s, const char *folder, ct_str path) {
    ct_arena *arena = s->tree->arena;
    const char *joined = ct_arena_printf(arena, "%s/%.*s", folder, CT_FMT(path));
    return ct_strvec_has(s->usage->vendored, ct_path_absolute(arena, joined));
}

/* For a path from the top of the repository. Without a .git, any folder above the file may be that.
 */
static bool is_vendored(const ct_scan *s, ct_str path) {
    ct_arena *arena = s->tree->arena;
    if (!s->usage->vendored.len || !path.len)
        return false;
    const char *top = repository_of(arena, s->site.place.file);
    if (top)
        return leads_to_vendored(s, top, path);
    for (top = ct_path_absolute(arena, s->site.place.file); strlen(top) > 1;)
        if (leads_to_vendored(s, top = ct_path_folder(arena, top), path))
            return true;
    return false;
}

static bool is_vendored_source(const ct_scan *s, const ct_node *source) {
    return is_vendored(s, ct_node_string(CT_GET(source, "path"))) &&
           ct_is_own_argo_source(s->tree->arena, s->site.place.file, source);
}

static bool installs_only_vendored(const ct_scan *s, const ct_node *spec) {
    const ct_node *sources = CT_GET(spec, "sources");
    bool only = ct_node_count(sources) || is_vendored_source(s, CT_GET(spec, "source"));
    for (size_t i = 0; i < ct_node_count(sources); i++)
        only &= is_vendored_source(s, sources->kids[i]);
    return only;
}

static bool refers_to_vendored(const ct_scan *s, ct_reference_kind kind, ct_str path) {
    if (kind == CT_TO_FLUX_PATH)
        return is_vendored(s, path);
    return kind == CT_TO_RESOURCE && s->usage->vendored.len &&
           leads_to_vendored(s, ct_path_folder(s->tree->arena, s->site.place.file), path);
}

static void refer(const ct_scan *s, const ct_node *node, ct_str path, ct_reference reference) {
    if (refers_to_vendored(s, reference.kind, path))
        return;
    reference.path = ct_arena_copy(s->usage->arena, path);
    reference.place = ct_scan_place(s, node);
    CT_PUSH(s->usage->arena, s->usage->references, reference);
}

/* `flux bootstrap` gives the repository that holds the manifests the name flux-system. */
bool ct_is_own_flux_source(const ct_node *source) {
    return ct_str_is(ct_node_string(CT_GET(source, "name")), "flux-system") &&
           ct_str_is(ct_node_string(CT_GET(source, "kind")), "GitRepository");
}

static bool refer_to_flux_paths(const ct_scan *s, const ct_node *object) {
    const ct_node *spec = CT_GET(object, "spec");
    if (!ct_is_own_flux_source(CT_GET(spec, "sourceRef")))
        return false;
    ct_arena *arena = s->usage->arena;
    const char *path = ct_arena_copy(arena, ct_usage_name(CT_GET(spec, "path")));
    refer(s, spec, ct_str_of(path), (ct_reference){.kind = CT_TO_FLUX_PATH});
    const ct_node *component = NULL;
    CT_EACH(component, CT_GET(spec, "components")) {
        const char *name = ct_arena_copy(arena, ct_usage_name(component));
        refer(s, component, ct_str_of(ct_path_join(arena, path, name)),
              (ct_reference){.kind = CT_TO_FLUX_PATH});
    }
    return true;
}

void ct_usage_scan_installer(const ct_scan *s, const ct_node *object) {
    ct_str api = ct_node_string(CT_GET(object, "apiVersion"));
    const char *what = installer_of(api, ct_node_string(CT_GET(object, "kind")));
    const ct_node *spec = CT_GET(object, "spec");
    /* Without a spec, it is a reference to one. */
    if (!what || !spec || installs_only_vendored(s, spec))
        return;
    /* A Flux Kustomization that says nothing of its source is a patch of another one. */
    bool is_patch =
        !CT_GET(spec, "sourceRef") && !CT_GET(spec, "path") && !CT_GET(spec, "components");
    if (!ct_str_starts(api, flux_kustomizations) || !(is_patch || refer_to_flux_paths(s, object)))
        hide(s, object, what);
}

void ct_usage_scan_setting(const ct_scan *s, const ct_node *map) {
    const ct_node *charts =
        ct_str_is(ct_node_key(map), "extensions") ? CT_GET(CT_GET(map, "helm"), "charts") : NULL;
    const ct_node *manifests = CT_GET(map, "extraManifests");
    if (ct_node_string(CT_GET(map, "chart_ref")).len)
        hide(s, map, "a Helm task of Ansible");
    else if (ct_str_ends(ct_node_key(map), "k8s") &&
             ct_is_remote_base(ct_node_string(CT_GET(map, "src"))))
        hide(s, map, "a task of Ansible that applies a URL");
    else if (ct_node_count(charts))
        hide(s, charts, "a list of charts for k0s");
    else if (ct_str_starts(ct_node_string(ct_node_at(manifests, 0)), "http"))
        hide(s, manifests, "a list of URLs for Talos");
}

static void scan_kustomization(const ct_scan *s, const ct_node *root) {
    ct_listing all = ct_kustomization_list(s->tree->arena, root);
    for (size_t i = 0; i < all.len; i++) {
        ct_listed one = all.at[i];
        if (one.kind & (CT_LISTS_GENERATOR | CT_LISTS_CHART)) {
            if (!i || all.at[i - 1].kind != one.kind)
                hide(s, one.node->parent, "a kustomization that runs Helm or a generator");
        } else if (one.kind & (CT_LISTS_DATA | CT_LISTS_VARIABLES)) {
            /* A ConfigMap or a Secret may carry manifests. */
            refer(s, one.node, one.path, (ct_reference){.kind = CT_TO_CARRIED_FILE});
        } else if (one.path.len && one.kind & (CT_LISTS_PART | CT_LISTS_PATCH |
                                               CT_LISTS_REPLACEMENT | CT_LISTS_TRANSFORMER)) {
            refer(s, one.node, one.path,
                  (ct_reference){.kind = CT_TO_RESOURCE, .is_patch = one.kind != CT_LISTS_PART});
            if (ct_is_remote_base(one.path))
                add_operator(s, one.node);
        }
    }
}

static void scan_chart(const ct_scan *s, const ct_node *root) {
    ct_arena *arena = s->usage->arena;
    const ct_node *dependency = NULL;
    CT_EACH(dependency, CT_GET(root, "dependencies")) {
        ct_str repository = ct_node_string(CT_GET(dependency, "repository"));
        size_t lead = ct_str_starts(repository, "file://") ? strlen("file://") : repository.len;
        add_operator(s, CT_GET(dependency, "name"));
        refer(s, dependency, ct_str_from(repository, lead),
              (ct_reference){.kind = CT_TO_DEPENDENCY,
                             .chart =
                                 ct_arena_copy(arena, ct_node_string(CT_GET(dependency, "name")))});
    }
    if (CT_GET(root, "name"))
        CT_PUSH(arena, s->usage->charts,
                (ct_mention){ct_arena_copy(arena, ct_node_string(CT_GET(root, "name"))),
                             ct_scan_place(s, root)});
}

static void scan_vendir(const ct_scan *s, const ct_node *root) {
    const ct_node *folder = NULL;
    const ct_node *part = NULL;
    CT_EACH(folder, CT_GET(root, "directories")) {
        CT_EACH(part, CT_GET(folder, "contents")) {
            ct_str path = ct_str_printf(s->tree->arena, "%.*s/%.*s",
                                        CT_FMT(ct_usage_name(CT_GET(folder, "path"))),
                                        CT_FMT(ct_usage_name(CT_GET(part, "path"))));
            if (!CT_GET(part, "inline") && !CT_GET(part, "manual"))
                refer(s, part, path, (ct_reference){.kind = CT_TO_FETCHED});
        }
    }
}

/* kpt records the commit once it has fetched a package. */
static void scan_kptfile(const ct_scan *s, const ct_node *root) {
    const ct_node *upstream = CT_GET(root, "upstream");
    if (CT_GET(root, "upstreamLock") || CT_GET(CT_GET(upstream, "git"), "commit"))
        refer(s, root, CT_STR("."), (ct_reference){.kind = CT_TO_FETCHED});
    else if (upstream)
        hide(s, upstream, "a kpt package that has not been fetched");
    const ct_node *mutators = CT_GET(CT_GET(root, "pipeline"), "mutators");
    if (ct_node_count(mutators))
        hide(s, mutators, "a function that kpt runs");
}

/* The Compositions of another package make kinds of their own. */
static void scan_project(const ct_scan *s, const ct_node *root) {
    const ct_node *package = NULL;
    CT_EACH(package, CT_GET(CT_GET(root, "spec"), "dependsOn")) {
        if (CT_GET(package, "configuration") ||
            ct_str_is(ct_node_string(CT_GET(package, "kind")), "Configuration"))
            hide(s, package, "a Configuration that an Upbound project depends on");
    }
}

/* The files of tools that install objects, and whose documents have no spec. */
static const char *installer_file_of(const char *name, ct_str api, const ct_node *root) {
    if (CT_GET(CT_GET(CT_GET(root, "metadata"), "annotations"), "config.kubernetes.io/function"))
        return "a function that kustomize runs";
    static const char *const of_tools[] = {"zarf.yaml",       "devspace.yaml", "Pulumi.yaml",
                                           "helm-chart.yaml", ".kluctl.yaml",  NULL};
    if (!CT_GET(root, "spec") &&
        (ct_str_among(ct_str_of(name), of_tools) || ct_str_ends(ct_str_of(name), ".tf.json")))
        return "the configuration of a tool that installs objects";
    if (api.len)
        return ct_str_starts(api, "skaffold/") ? "a configuration of Skaffold" : NULL;
    if (CT_GET(ct_node_at(CT_GET(root, "releases"), 0), "chart") ||
        ct_str_starts(ct_str_of(name), "helmfile."))
        return "a helmfile";
    const ct_node *apps = CT_GET(root, "apps");
    if (ct_node_type(apps) == CT_MAP && ct_node_string(CT_GET(ct_node_at(apps, 0), "chart")).len)
        return "a list of charts for Helmsman";
    if (ct_str_starts(ct_str_of(name), "fleet.") && CT_GET(root, "helm"))
        return "a Fleet bundle with a chart";
    return NULL;
}

/* Helm's record of a release, and a set of resources for Cluster API that SOPS has encrypted. */
static bool is_opaque_bundle(const ct_node *root) {
    ct_str type = ct_node_string(CT_GET(root, "type"));
    return ct_str_starts(type, "helm.sh/release.") ||
           (ct_str_is(type, "addons.cluster.x-k8s.io/resource-set") && CT_GET(root, "sops"));
}

void ct_usage_scan_root(const ct_scan *s, const ct_node *root) {
    const char *name = ct_path_name(s->site.place.file);
    ct_str api = ct_node_string(CT_GET(root, "apiVersion"));
    const char *installer = installer_file_of(name, api, root);
    if (ct_str_starts(api, "kustomize.config.k8s.io/") || ct_is_kustomization_name(name))
        scan_kustomization(s, root);
    else if (strcmp(name, "Chart.yaml") == 0 || strcmp(name, "requirements.yaml") == 0)
        scan_chart(s, root);
    else if (ct_str_starts(api, "vendir.k14s.io/") &&
             ct_str_is(ct_node_string(CT_GET(root, "kind")), "Config"))
        scan_vendir(s, root);
    else if (ct_str_starts(api, "meta.dev.upbound.io/"))
        scan_project(s, root);
    else if (strcmp(name, "Kptfile") == 0)
        scan_kptfile(s, root);
    else if (ct_str_starts(ct_node_string(CT_GET(root, "kind")), "ENC[") ||
             (!api.len && ct_str_starts(ct_node_string(CT_GET(root, "data")), "ENC[")))
        ct_usage_hide_kinds(s->usage, ct_scan_place(s, root),
                            "a manifest that SOPS has encrypted whole");
    else if (is_opaque_bundle(root))
        ct_usage_hide_kinds(s->usage, ct_scan_place(s, root),
                            "a Secret whose manifests are packed or encrypted");
    else if (installer)
        hide(s, root, installer);
}
