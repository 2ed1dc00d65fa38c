#include "engine/objects/catalog.h"

#include "crd/conversion.h"
#include "crd/definition.h"
#include "crd/partial.h"
#include "crd/signs.h"
#include "engine/pass/main_pass.h"
#include "manifest/template.h"
#include "object/compile.h"

void ct_note_custom_kind(ct_doc *doc, const ct_object *object) {
    ct_arena *keep = doc->linter.keep;
    ct_str group = ct_api_group(object->api_version, NULL);
    if (!group.len)
        return;
    ct_str key = ct_kind_key(keep, group, object->kind);
    CT_PUSH(keep, doc->results->items, CT_COPY(keep, key));
}

static bool is_in_description(const ct_node *node, size_t offset) {
    const ct_node *kid = NULL;
    CT_EACH(kid, node) {
        if (kid->start <= offset && offset < kid->end)
            return kid->type < CT_SEQ ? ct_str_is(ct_node_key(kid), "description")
                                      : is_in_description(kid, offset);
    }
    return false;
}

/* Whether Helm may print a version otherwise than it is written, but for its descriptions. An
 * action that prints after the version's last line may add to it. */
static bool depends_on_helm(const ct_tree *tree, const ct_node *version, const ct_node *next) {
    for (size_t i = 0; i < tree->actions.len; i++) {
        const ct_action *action = &tree->actions.at[i];
        if (action->start < version->start || (next && action->start >= next->entry))
            continue;
        bool is_within = action->start < version->end;
        if (is_within ? !is_in_description(version, action->start)
                      : action->own_line && action->kind == CT_ACTION_OUTPUT)
            return true;
    }
    return false;
}

static const ct_node *schema_of(const ct_node *version) {
    return CT_GET(CT_GET(version, "schema"), "openAPIV3Schema");
}

static const char *obstacle_of(const ct_doc *doc, const ct_object *object, const ct_node *versions,
                               size_t index) {
    if (ct_crd_is_legacy(object))
        return "its CRD is of apiextensions.k8s.io/v1beta1, which no server has taken since 1.22";
    const ct_node *version = versions ? ct_node_at(versions, index) : NULL;
    if (version && depends_on_helm(doc->tree, version, ct_node_at(versions, index + 1)))
        return "its CRD is a template whose schema depends on Helm; pass --render";
    return ct_node_type(schema_of(version)) == CT_MAP ? NULL
                                                      : "its CRD has no schema for that version";
}

static void add_versions(const ct_doc *doc, const ct_object *object, const ct_node *spec,
                         bool is_needed, ct_catalog_crd *crd) {
    ct_arena *keep = doc->linter.keep;
    const ct_node *versions =
        ct_node_type(CT_GET(spec, "versions")) == CT_SEQ ? CT_GET(spec, "versions") : NULL;
    const ct_structural *storage = NULL;
    for (size_t i = 0; i < ct_node_count(versions); i++) {
        const ct_node *node = versions->kids[i];
        const ct_node *served = CT_GET(node, "served");
        ct_catalog_version version = {
            .name = ct_arena_copy(keep, ct_node_string(CT_GET(node, "name"))),
            .is_served = ct_node_is_true(served) ||
                         (doc->view.is_template && ct_node_type(served) == CT_STRING),
            .obstacle = obstacle_of(doc, object, versions, i)};
        if (ct_node_is_true(CT_GET(node, "deprecated")))
            version.deprecation =
                ct_arena_copy(keep, ct_node_string(CT_GET(node, "deprecationWarning")));
        if (is_needed && !version.obstacle &&
            (version.is_served || ct_node_is_true(CT_GET(node, "storage"))))
            version.compiled =
                ct_served_compile(&(ct_compilation){keep, doc->tree->arena, doc->cel_cache, NULL},
                                  node, crd->is_namespaced);
        storage = version.compiled.is_storage ? version.compiled.schema : storage;
        CT_PUSH(keep, crd->versions, version);
    }
    for (size_t i = 0; i < crd->versions.len; i++)
        if (!crd->has_webhook && !crd->versions.at[i].compiled.is_storage)
            crd->versions.at[i].compiled.storage = storage;
    if (!versions && ct_crd_is_legacy(object))
        CT_PUSH(keep, crd->versions,
                (ct_catalog_version){ct_arena_copy(keep, ct_node_string(CT_GET(spec, "version"))),
                                     true, .obstacle = obstacle_of(doc, object, NULL, 0)});
}

/* An item without a kind stands for a template that cannot be read. */
static ct_catalog_crd *add_item(ct_doc *doc) {
    const ct_input_kustomization *builder = doc->input->roles.built_by;
    ct_catalog_crd *crd = CT_COPY(
        doc->linter.keep, (ct_catalog_crd){.file = builder ? builder->folder : doc->input->path});
    CT_PUSH(doc->linter.keep, doc->results->items, crd);
    return crd;
}

/* `node` is the CRD that the object is, or that Crossplane makes of it. */
static void add_crd(ct_doc *doc, const ct_object *object, const ct_node *node,
                    const ct_table *needed) {
    ct_arena *keep = doc->linter.keep;
    const ct_node *spec = CT_GET(node, "spec");
    const ct_node *group = CT_GET(spec, "group");
    const ct_node *kind = CT_GET(CT_GET(spec, "names"), "kind");
    bool is_known = ct_node_string(group).len && ct_node_string(kind).len &&
                    !ct_template_computes(doc->tree, group) &&
                    !ct_template_computes(doc->tree, kind);
    if (!node || (!is_known && !doc->view.is_template))
        return;
    ct_catalog_crd *crd = add_item(doc);
    if (!is_known)
        return;
    crd->group = ct_arena_copy(keep, ct_node_text(group));
    crd->kind = ct_arena_copy(keep, ct_node_text(kind));
    crd->plural = ct_arena_copy(keep, ct_node_string(CT_GET(CT_GET(spec, "names"), "plural")));
    crd->name = ct_arena_printf(keep, "%s.%s", crd->plural, crd->group);
    crd->is_namespaced = !ct_str_is(ct_node_string(CT_GET(spec, "scope")), "Cluster");
    crd->has_webhook = ct_names_webhook(node);
    bool is_needed =
        !needed || ct_table_get(needed, ct_kind_key(doc->tree->arena, ct_node_text(group),
                                                    ct_node_text(kind)));
    add_versions(doc, object, spec, is_needed, crd);
}

static void visit(ct_doc *doc, const void *needed) {
    ct_arena *scratch = doc->tree->arena;
    if (doc->tree->error && ct_crd_shows_in(doc->tree->source))
        add_item(doc);
    for (size_t i = 0; i < doc->objects.list.len; i++) {
        const ct_object *object = &doc->objects.list.at[i];
        bool is_definition = ct_definition_of(object) != CT_NO_DEFINITION;
        if (!(is_definition || ct_crd_is(object)) ||
            (!doc->view.is_template && ct_input_extent(doc->input, object) != CT_WHOLE))
            continue;
        add_crd(doc, object, is_definition ? ct_definition_crd(scratch, object) : object->node,
                needed);
        if (is_definition)
            add_crd(doc, object, ct_definition_claim_crd(scratch, object), needed);
    }
}

/* A document without a kind is read too, as it may be what a failed download leaves. */
static bool may_define(const ct_input *input, ct_str document, const void *data) {
    (void)input;
    (void)data;
    return ct_str_has(document, "ResourceDefinition") || !ct_str_has(document, "kind");
}

static ct_pass_result find_crds(const ct_options *options, ct_arena *arena, const ct_inputs *inputs,
                                const ct_table *needed) {
    ct_pass pass = {
        options, inputs, visit, needed, .only_finds_objects = true, .wants = may_define};
    return ct_pass_run(&pass, arena);
}

static bool needs_helm(const ct_catalog_crd *crd) {
    bool needs = !crd->kind;
    for (size_t i = 0; i < crd->versions.len; i++)
        needs |= crd->versions.at[i].obstacle != NULL;
    return needs;
}

/* A chart that shows no CRD may print them from its helpers. */
static bool is_readable(const ct_input_package *chart, const ct_doc_results *found) {
    size_t count = 0;
    for (size_t i = 0; i < found->items.len; i++) {
        const ct_catalog_crd *crd = found->items.at[i];
        if (!ct_input_lies_below(&(ct_input){.path = crd->file, .route.path = crd->file},
                                 chart->folder))
            continue;
        if (needs_helm(crd))
            return false;
        count++;
    }
    return count > 0;
}

void ct_catalog_drop_readable_charts(const ct_options *options, ct_arena *arena,
                                     ct_inputs *inputs) {
    ct_doc_results found = find_crds(options, arena, inputs, &(ct_table){0}).docs;
    CT_FILTER(inputs->packages, i, !is_readable(inputs->packages.at[i], &found));
}

ct_strvec ct_catalog_list_apis(const ct_options *options, ct_arena *arena,
                               const ct_inputs *inputs) {
    ct_doc_results done = find_crds(options, arena, inputs, &(ct_table){0}).docs;
    ct_table seen = {0};
    ct_strvec apis = {0};
    for (size_t i = 0; i < done.items.len; i++) {
        const ct_catalog_crd *crd = done.items.at[i];
        for (size_t k = 0; k < crd->versions.len; k++) {
            const char *version =
                ct_arena_printf(arena, "%s/%s", crd->group, crd->versions.at[k].name);
            const char *kind = ct_arena_printf(arena, "%s/%s", version, crd->kind);
            /* Helm reads the flag as a line of CSV. */
            if (!crd->versions.at[k].is_served || strpbrk(kind, ",\"\r\n"))
                continue;
            if (ct_table_add(&seen, arena, ct_str_of(version)))
                CT_PUSH(arena, apis, version);
            if (ct_table_add(&seen, arena, ct_str_of(kind)))
                CT_PUSH(arena, apis, kind);
        }
    }
    return apis;
}

static ct_catalog index_crds(ct_arena *arena, ct_doc_results done) {
    ct_catalog catalog = {0};
    for (size_t i = 0; i < done.items.len; i++) {
        ct_catalog_crd *crd = done.items.at[i];
        if (!crd->kind) {
            CT_PUSH(arena, catalog.unread, crd->file);
            continue;
        }
        ct_catalog_crd **copy = (ct_catalog_crd **)ct_table_put(
            &catalog.by_kind, arena,
            ct_kind_key(arena, ct_str_of(crd->group), ct_str_of(crd->kind)));
        if (!*copy) {
            ct_catalog_crds *group =
                CT_ENTRY(&catalog.groups, arena, ct_str_of(crd->group), ct_catalog_crds);
            CT_PUSH(arena, *group, crd);
            CT_PUSH(arena, catalog.all, crd);
        }
        while (*copy)
            copy = &(*copy)->next_copy;
        *copy = crd;
    }
    return catalog;
}

ct_catalog ct_catalog_find(const ct_options *options, ct_arena *arena, const ct_inputs *inputs,
                           const ct_table *needed) {
    return index_crds(arena, find_crds(options, arena, inputs, needed).docs);
}

ct_catalog ct_catalog_read(const ct_options *options, ct_result *result, const ct_inputs *inputs,
                           const ct_table *needed) {
    ct_pass_result read = find_crds(options, &result->arena, inputs, needed);
    CT_FILTER(read.voids, i,
              !read.voids.at[i]->roles.is_rendered && !read.voids.at[i]->roles.in_chart);
    if (inputs->needs.serve_as_reference)
        ct_record_void_inputs(&read, result, true);
    CT_APPEND(&result->arena, result->problems, read.docs.problems);
    return index_crds(&result->arena, read.docs);
}

const ct_catalog_version *ct_catalog_version_named(const ct_catalog_crd *crd, ct_str name) {
    for (size_t i = 0; i < crd->versions.len; i++)
        if (ct_str_is(name, crd->versions.at[i].name))
            return &crd->versions.at[i];
    return NULL;
}

static bool is_before_value(char c) {
    return ct_is_space(c) || c == ':' || c == '"' || c == '\'';
}

bool ct_catalog_has_kind(const ct_catalog *catalog, ct_str kind) {
    for (size_t i = 0; i < catalog->all.len; i++)
        if (ct_str_is(kind, catalog->all.at[i]->kind))
            return true;
    return false;
}

/* Takes the text up to the next value of the key off `*text`, and gives the word that it starts
 * with. */
static bool take_value(ct_str *text, ct_str key, ct_str *word) {
    const char *found = ct_str_find(*text, key);
    if (!found)
        return false;
    *text = ct_str_from(*text,
                        ct_str_skip(*text, (size_t)(found - text->ptr) + key.len, is_before_value));
    *word = ct_str_slice(*text, 0, ct_str_skip(*text, 0, ct_is_in_variable_name));
    return true;
}

bool ct_catalog_shows_in(const ct_catalog *catalog, ct_str text) {
    for (ct_str group, kind; take_value(&text, CT_STR("apiVersion"), &group);) {
        ct_str rest = text;
        if (ct_table_get(&catalog->groups, group) ||
            (!group.len && take_value(&rest, CT_STR("kind:"), &kind) &&
             ct_catalog_has_kind(catalog, kind)))
            return true;
    }
    return false;
}
