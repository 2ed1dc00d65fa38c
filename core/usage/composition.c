#include "usage/composition.h"

#include "usage/patch_path.h"
#include "usage/scan.h"

/* One side of a patch. */
typedef enum side { COMPOSITE, RESOURCE, ENVIRONMENT } side;

typedef struct composition {
    ct_usage *usage;
    ct_use_site site;
    const ct_node *composite; /* compositeTypeRef */
    const ct_node *pipeline;
} composition;

static ct_str function_of(const ct_node *step) {
    return ct_node_string(CT_GET(CT_GET(step, "functionRef"), "name"));
}

static ct_str input_api_of(const ct_node *step) {
    return ct_node_string(CT_GET(CT_GET(step, "input"), "apiVersion"));
}

static bool is_in(const ct_node *step, const char *language) {
    return ct_str_has(input_api_of(step), language) || ct_str_has(function_of(step), language);
}

const char *ct_composition_hidden_step(const ct_node *step) {
    static const char *const transparent[] = {
        "patch-and-transform", "auto-ready", "environment-configs",
        "extra-resources",     "sequencer",  "status-transformer",
        "tag-manager",         "cel-filter", "cidr",
        "deletion-protection", NULL};
    ct_str api = input_api_of(step);
    if (is_in(step, "kcl"))
        return "a Composition step in KCL";
    if (is_in(step, "python"))
        return "a Composition step in Python";
    if (ct_str_starts(api, "gotemplating."))
        return CT_GET(CT_GET(step, "input"), "inline")
                   ? NULL
                   : "a Composition step whose templates are elsewhere";
    if (ct_str_any(function_of(step), ct_str_has, transparent))
        return NULL;
    return ct_str_starts(api, "pt.fn.") ? NULL
                                        : "a Composition step that runs a function's own code";
}

static void hide(const composition *c, const ct_node *object, const char *what) {
    if (object)
        ct_usage_hide(c->usage, ct_usage_name(CT_GET(object, "apiVersion")),
                      ct_usage_name(CT_GET(object, "kind")), c->site.place, what);
}

static void read_path(const composition *c, const ct_node *object, const ct_node *path) {
    ct_patch_path_read(c->usage, object, ct_usage_name(path), ct_use_place(c->site, path));
}

/* `base` is NULL for the patches of the environment. */
static void add_patch_between(const composition *c, const ct_node *patch, const ct_node *base,
                              side from, side to) {
    const ct_node *objects[] = {
        [COMPOSITE] = c->composite, [RESOURCE] = base, [ENVIRONMENT] = NULL};
    const ct_node *source = CT_GET(patch, "fromFieldPath");
    const ct_node *target = CT_GET(patch, "toFieldPath");
    read_path(c, objects[from], source);
    const ct_node *variable = NULL;
    CT_EACH(variable, CT_GET(CT_GET(patch, "combine"), "variables")) {
        read_path(c, objects[from], CT_GET(variable, "fromFieldPath"));
    }
    target = ct_node_is_empty(target) ? source : target;
    ct_patch_path_write(c->usage, objects[to], ct_usage_name(target),
                        ct_use_place(c->site, target));
}

static void add_patch(const composition *c, const ct_node *patch, const ct_node *base) {
    static const struct {
        const char *type;
        side from, to;
    } types[] = {{"", COMPOSITE, RESOURCE},
                 {"FromCompositeFieldPath", COMPOSITE, RESOURCE},
                 {"CombineFromComposite", COMPOSITE, RESOURCE},
                 {"ToCompositeFieldPath", RESOURCE, COMPOSITE},
                 {"CombineToComposite", RESOURCE, COMPOSITE},
                 {"FromEnvironmentFieldPath", ENVIRONMENT, RESOURCE},
                 {"CombineFromEnvironment", ENVIRONMENT, RESOURCE},
                 {"ToEnvironmentFieldPath", RESOURCE, ENVIRONMENT},
                 {"CombineToEnvironment", RESOURCE, ENVIRONMENT}};
    for (size_t i = 0; i < CT_LENGTH(types); i++) {
        if (!ct_str_is(ct_node_string(CT_GET(patch, "type")), types[i].type))
            continue;
        side from = types[i].from;
        side to = types[i].to;
        /* The environment's patches are between it and the composite. */
        if (!base && from == RESOURCE)
            from = to == COMPOSITE ? ENVIRONMENT : COMPOSITE;
        if (!base && to == RESOURCE)
            to = from == COMPOSITE ? ENVIRONMENT : COMPOSITE;
        add_patch_between(c, patch, base, from, to);
        return;
    }
    add_patch_between(c, patch, base, COMPOSITE, RESOURCE);
    add_patch_between(c, patch, base, RESOURCE, COMPOSITE);
}

static const ct_node *find_named(const ct_node *list, const ct_node *name) {
    const ct_node *item = NULL;
    CT_EACH(item, list) {
        if (ct_str_equal(ct_node_text(CT_GET(item, "name")), ct_node_text(name)))
            break;
    }
    return item;
}

static void add_resource(const composition *c, const ct_node *resource, const ct_node *base,
                         const ct_node *patch_sets) {
    if (!CT_GET(base, "apiVersion") || !CT_GET(base, "kind"))
        hide(c, base, "a composed resource without an apiVersion or a kind");
    const ct_node *each = NULL;
    CT_EACH(each, CT_GET(resource, "patches")) {
        if (!ct_str_is(ct_node_string(CT_GET(each, "type")), "PatchSet")) {
            add_patch(c, each, base);
            continue;
        }
        const ct_node *set = find_named(patch_sets, CT_GET(each, "patchSetName"));
        if (!set) {
            hide(c, base, "a Composition that lacks one of its patch sets");
            hide(c, c->composite, "a Composition that lacks one of its patch sets");
        }
        const ct_node *patch = NULL;
        CT_EACH(patch, CT_GET(set, "patches")) {
            add_patch(c, patch, base);
        }
    }
    CT_EACH(each, CT_GET(resource, "connectionDetails")) {
        read_path(c, base, CT_GET(each, "fromFieldPath"));
    }
    CT_EACH(each, CT_GET(resource, "readinessChecks")) {
        read_path(c, base, CT_GET(each, "fieldPath"));
        if (CT_GET(each, "matchCondition"))
            ct_patch_path_read(c->usage, base, CT_STR("status.conditions"), c->site.place);
    }
}

/* `holder` is a Composition's spec, or the input of function-patch-and-transform. */
static void add_resources(const composition *c, const ct_node *holder) {
    const ct_node *patch_sets = CT_GET(holder, "patchSets");
    const ct_node *each = NULL;
    CT_EACH(each, CT_GET(CT_GET(holder, "environment"), "patches")) {
        add_patch(c, each, NULL);
    }
    CT_EACH(each, CT_GET(holder, "resources")) {
        if (CT_GET(each, "base")) {
            add_resource(c, each, CT_GET(each, "base"), patch_sets);
            continue;
        }
        /* It patches what another step has composed under that name. */
        const ct_node *step = NULL;
        CT_EACH(step, c->pipeline) {
            const ct_node *others = CT_GET(CT_GET(step, "input"), "resources");
            const ct_node *base = CT_GET(find_named(others, CT_GET(each, "name")), "base");
            if (base)
                add_resource(c, each, base, patch_sets);
        }
    }
}

/* The selectors of environment configs and of extra resources read the composite. */
static void add_selectors(const composition *c, const ct_node *node) {
    read_path(c, c->composite, CT_GET(node, "valueFromFieldPath"));
    const ct_node *kid = NULL;
    CT_EACH(kid, node) {
        add_selectors(c, kid);
    }
}

/* function-tag-manager writes to every resource. */
static void add_tags(const composition *c) {
    const ct_node *step = NULL;
    CT_EACH(step, c->pipeline) {
        const ct_node *each = NULL;
        CT_EACH(each, CT_GET(CT_GET(step, "input"), "resources")) {
            ct_patch_path_write(c->usage, CT_GET(each, "base"), CT_STR("spec.forProvider.tags"),
                                c->site.place);
        }
    }
}

static void add_step(const composition *c, const ct_node *step) {
    const ct_node *input = CT_GET(step, "input");
    if (ct_composition_hidden_step(step)) /* a blind spot for all kinds */
        return;
    if (ct_str_starts(input_api_of(step), "gotemplating.")) {
        const char *what = "a Composition step in Go templates";
        const ct_node *texts = CT_GET(input, "inline");
        ct_usage_hide_text(c->usage, ct_node_string(CT_GET(texts, "template")), c->site.place,
                           false, what);
        const ct_node *text = NULL;
        CT_EACH(text, CT_GET(texts, "templates")) {
            ct_usage_hide_text(c->usage, ct_node_string(text), c->site.place, false, what);
        }
        hide(c, c->composite, what);
    } else if (is_in(step, "cidr") || is_in(step, "cel-filter") || is_in(step, "tag-manager")) {
        hide(c, c->composite, "a Composition step that reads the composite in its own way");
        if (is_in(step, "tag-manager"))
            add_tags(c);
    } else {
        add_resources(c, input);
    }
}

/* Operations have a pipeline too, and no composite. */
static void add_composition(ct_usage *usage, const ct_node *spec, ct_use_site site) {
    composition c = {usage, site, CT_GET(spec, "compositeTypeRef"), CT_GET(spec, "pipeline")};
    add_resources(&c, spec);
    add_selectors(&c, spec);
    const ct_node *step = NULL;
    CT_EACH(step, c.pipeline) {
        add_step(&c, step);
    }
}

/* Crossplane copies a claim's spec to its composite, and the status back. */
static void add_claim(ct_usage *usage, const ct_node *spec) {
    ct_str group = ct_node_string(CT_GET(spec, "group"));
    ct_kind_fields *claim =
        ct_usage_fields(usage, group, ct_node_string(CT_GET(CT_GET(spec, "claimNames"), "kind")));
    ct_kind_fields *composite =
        ct_usage_fields(usage, group, ct_node_string(CT_GET(CT_GET(spec, "names"), "kind")));
    if (claim && composite) {
        claim->twin = composite;
        composite->twin = claim;
    }
}

static void add_object_references(ct_usage *usage, const ct_node *object, ct_place place) {
    const ct_node *spec = CT_GET(object, "spec");
    const ct_node *each = NULL;
    CT_EACH(each, CT_GET(spec, "references")) {
        const ct_node *source = CT_GET(each, "patchesFrom");
        ct_str from = ct_usage_name(CT_GET(source, "fieldPath"));
        ct_str to = ct_usage_name(CT_GET(each, "toFieldPath"));
        ct_patch_path_read(usage, source, from, place);
        ct_patch_path_write(usage, CT_GET(CT_GET(spec, "forProvider"), "manifest"),
                            to.len ? to : from, place);
    }
    CT_EACH(each, CT_GET(spec, "connectionDetails")) {
        ct_patch_path_read(usage, each, ct_usage_name(CT_GET(each, "fieldPath")), place);
    }
}

bool ct_is_crossplane_object(const ct_node *map) {
    return ct_str_has(ct_node_string(CT_GET(map, "apiVersion")), ".crossplane.io/");
}

void ct_crossplane_scan_fields(ct_usage *usage, const ct_node *object, ct_use_site site) {
    static const char *const composing[] = {"Composition", "CompositionRevision", "Operation",
                                            NULL};
    ct_str kind = ct_node_string(CT_GET(object, "kind"));
    const ct_node *spec = CT_GET(object, "spec");
    if (ct_str_among(kind, composing))
        add_composition(usage, spec, site);
    else if (CT_GET(spec, "operationTemplate"))
        add_composition(usage, CT_GET(CT_GET(spec, "operationTemplate"), "spec"), site);
    else if (ct_str_is(kind, "CompositeResourceDefinition"))
        add_claim(usage, spec);
    else if (ct_is_kubernetes_object(object))
        add_object_references(usage, object, site.place);
}
