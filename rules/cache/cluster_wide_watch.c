/* cache/cluster-wide-watch: a ClusterRole that lets an operator cache every ConfigMap or Secret. */
#include "common.h"

static bool covers(const ct_host *h, const ct_node *rule, const char *key, const char *word) {
    const ct_node *list = h->get(rule, ct_str_of(key));
    for (size_t i = 0; i < h->count(list); i++) {
        const ct_node *item = h->at(list, i);
        /* The server reads a null as "", which is the core group. */
        ct_str text = h->type(item) == CT_NULL ? CT_STR("") : h->text(item);
        if (!h->is_dynamic(item) && (ct_str_is(text, word) || ct_str_is(text, "*")))
            return true;
    }
    return false;
}

/* The first rule that allows `verb` on every object of a resource of the core group. */
static const ct_node *find_grant(const ct_host *h, const ct_node *rules, const char *resource,
                                 const char *verb) {
    for (size_t i = 0; i < h->count(rules); i++) {
        const ct_node *rule = h->at(rules, i);
        const ct_node *names = h->get(rule, CT_STR("resourceNames"));
        if (!h->count(names) && !h->is_dynamic(names) && covers(h, rule, "apiGroups", "") &&
            covers(h, rule, "resources", resource) && covers(h, rule, "verbs", verb))
            return rule;
    }
    return NULL;
}

/* A cache needs both verbs, which different rules may give. */
static const ct_node *find_watch(const ct_host *h, const ct_node *rules, const char *resource) {
    return find_grant(h, rules, resource, "list") ? find_grant(h, rules, resource, "watch") : NULL;
}

static void check_role(const ct_host *h, ct_run *run, const ct_node *object, ct_str api_version) {
    /* A chart may compute the version, but spells out the group. */
    ct_str written = h->text(h->get(object, CT_STR("apiVersion")));
    if (!ct_str_starts(api_version.len ? api_version : written, "rbac.authorization.k8s.io/"))
        return;
    const ct_node *rules = h->get(object, CT_STR("rules"));
    const ct_node *config_maps = find_watch(h, rules, "configmaps");
    const ct_node *secrets = find_watch(h, rules, "secrets");
    if (!config_maps && !secrets)
        return;
    ct_str name = ct_known_string(h, h->get(object, CT_STR("metadata")), "name");
    const char *role =
        name.len ? h->format(run, "the ClusterRole %.*s", CT_FMT(name)) : "this ClusterRole";
    ct_finding *finding =
        h->report(run, config_maps ? config_maps : secrets,
                  h->format(run, "%s allows list and watch on every %s%s%s", role,
                            config_maps ? "ConfigMap" : "", config_maps && secrets ? " and " : "",
                            secrets ? "Secret" : ""));
    h->detail(finding, "an operator that reads one through its cache holds all of them in memory");
    h->alternative(finding, "the operator's sight of objects without the label",
                   "give the operator's cache a label selector; cache/footprint prices one");
    h->alternative(finding, "the operator's notice of changes to them",
                   "read these kinds without the cache, and grant only `get`");
}

static void on_document(const ct_host *h, ct_run *run, const ct_document *document) {
    (void)document;
    ct_str api_version, kind;
    const ct_node *node = NULL;
    for (size_t i = 0; (node = h->object_at(run, i, &api_version, &kind)); i++)
        if (ct_str_is(kind, "ClusterRole"))
            check_role(h, run, node, api_version);
}

const ct_rule ct_cache_cluster_wide_watch = {
    .size = sizeof(ct_rule),
    .id = "cache/cluster-wide-watch",
    .summary = "A ClusterRole lets an operator cache every ConfigMap or Secret",
    .help =
        "An operator built on controller-runtime lists and watches each kind that it reads, and "
        "keeps every object of that kind in memory. With ConfigMaps and Secrets, its memory "
        "then follows what others store in the cluster, Helm's releases included.\n\n"
        "The rule reports a ClusterRole that grants both `list` and `watch` on either, in one "
        "rule or several, by name or by `*`, and without `resourceNames`. A role shows only "
        "what is allowed: the operator may have a selector already, or the role may be bound "
        "in one namespace. That is why the rule is off by default.",
    .bad = "kind: ClusterRole\n"
           "rules:\n"
           "  - apiGroups: [\"\"]\n"
           "    resources: [secrets]\n"
           "    verbs: [get, list, watch]\n",
    .good = "kind: ClusterRole\n"
            "rules:\n"
            "  - apiGroups: [\"\"]\n"
            "    resources: [secrets]\n"
            "    verbs: [get]\n",
    .severity = CT_WARNING,
    .flags = CT_RULE_OFF,
    .on_document = on_document,
};
