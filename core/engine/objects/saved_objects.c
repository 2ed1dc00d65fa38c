#include "engine/objects/saved_objects.h"

#include "engine/pass/doc.h"
#include "manifest/build.h"

typedef struct saved_object {
    const ct_catalog_crd *crd;
    ct_object object;
} saved_object;

/* The saved objects that have one key. */
typedef struct namesakes {
    const ct_object *first;
    bool differ; /* in their namespaces; an object may also have been saved twice */
} namesakes;

static ct_str meta_of(const ct_node *object, const char *field) {
    return ct_node_string(ct_node_get(CT_GET(object, "metadata"), ct_str_of(field)));
}

/* With the namespace "*", it stands for those of all. */
static ct_str key_of(ct_arena *arena, const ct_catalog_crd *crd, const ct_node *object,
                     ct_str namespace) {
    return ct_str_printf(arena, "%s/%s/%.*s/%.*s", crd->group, crd->kind, CT_FMT(namespace),
                         CT_FMT(meta_of(object, "name")));
}

static void add(ct_saved_objects *saved, ct_arena *arena, const saved_object *one,
                ct_str namespace) {
    namesakes *all = CT_ENTRY(&saved->by_name, arena,
                              key_of(arena, one->crd, one->object.node, namespace), namesakes);
    all->first = all->first ? all->first : &one->object;
    all->differ |= !ct_str_equal(meta_of(all->first->node, "namespace"),
                                 meta_of(one->object.node, "namespace"));
}

static void visit(ct_doc *doc, const void *data) {
    const ct_catalog *catalog = data;
    ct_arena *keep = doc->linter.keep;
    if (doc->view.is_template)
        ct_linter_abort(&doc->linter, NULL,
                        "--saved takes the output of `kubectl get`, and this is a template");
    if (!doc->view.is_template && ct_second_object(doc->tree->root))
        ct_linter_abort(
            &doc->linter, ct_second_object(doc->tree->root),
            "a second output of `kubectl get` starts here; put `---` before it, or the first is lost");
    for (size_t i = 0; i < doc->objects.list.len; i++) {
        const ct_object *object = &doc->objects.list.at[i];
        const ct_catalog_crd *crd = ct_table_get(
            &catalog->by_kind,
            ct_kind_key(doc->tree->arena, ct_api_group(object->api_version, NULL), object->kind));
        if (!crd || !meta_of(object->node, "name").len)
            continue;
        saved_object kept = {crd,
                             {ct_build_detached(keep, object->node),
                              ct_str_copy(keep, object->api_version), ct_str_of(crd->kind)}};
        CT_PUSH(keep, doc->results->items, CT_COPY(keep, kept));
    }
}

static bool shows_in(ct_str file, const void *catalog) {
    return ct_catalog_shows_in(catalog, file);
}

bool ct_saved_objects_read(const ct_options *options, ct_result *result, const ct_catalog *catalog,
                           ct_saved_objects *saved) {
    ct_arena *arena = &result->arena;
    size_t problems = result->problems.len;
    ct_inputs inputs =
        ct_inputs_find(options, result, options->saved, (ct_input_needs){.purpose = CT_FOR_DUMPS});
    ct_pass pass = {
        options, &inputs, visit, catalog, .only_finds_objects = true, .shows_in = shows_in};
    ct_pass_result done = ct_pass_run(&pass, arena);
    CT_APPEND(arena, result->problems, done.docs.problems);
    for (size_t i = 0; i < done.voids.len; i++)
        ct_result_fail_at(result, (ct_place){.file = done.voids.at[i]->path},
                          "--saved holds no object; has the `kubectl get` that wrote it failed?");
    for (size_t i = 0; i < done.docs.items.len; i++) {
        const saved_object *one = done.docs.items.at[i];
        add(saved, arena, one, CT_STR("*"));
        add(saved, arena, one, meta_of(one->object.node, "namespace"));
    }
    return result->problems.len == problems;
}

size_t ct_saved_objects_find(const ct_saved_objects *saved, ct_arena *scratch,
                             const ct_catalog_crd *crd, const ct_node *object, bool is_rendered,
                             ct_object *found) {
    if (!saved->by_name.len)
        return 0;
    ct_str own = crd->is_namespaced ? meta_of(object, "namespace") : CT_STR("");
    const namesakes *all =
        own.len ? ct_table_get(&saved->by_name, key_of(scratch, crd, object, own)) : NULL;
    bool may_be_any = !own.len || (is_rendered && ct_str_is(own, "default"));
    if (!all)
        all = ct_table_get(&saved->by_name,
                           key_of(scratch, crd, object, may_be_any ? CT_STR("*") : CT_STR("")));
    if (all)
        *found = *all->first;
    return all ? 1 + all->differ : 0;
}
