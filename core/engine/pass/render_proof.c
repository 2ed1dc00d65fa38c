#include "engine/pass/render_proof.h"

#include "crd/no_op.h"
#include "engine/inputs/packages.h"
#include "engine/inputs/render_output.h"
#include "engine/pass/doc_cache.h"
#include "engine/pass/rendered.h"
#include "loosen/looser.h"
#include "manifest/objects.h"
#include "package/searched.h"
#include "schema/equal.h"

typedef struct object {
    ct_str key; /* its template, kind and name, and a count if those repeat */
    ct_str kind, name;
    const ct_member *template; /* NULL if it is not known */
    const ct_node *node;
    const ct_crd *crd; /* NULL for another kind */
} object;

typedef struct objects {
    CT_VEC(object *) list;
    ct_table by_key;
    uint64_t unread; /* a hash of the documents that are no YAML */
} objects;

typedef struct proof {
    const ct_pass *pass;
    ct_input_package *package;
    ct_arena arena;
    ct_inputs inputs; /* the package's files */
    ct_pass_result trial;
    const ct_rendering *rendering; /* of the chart as it is */
    objects before, after;
    CT_VEC(const object *) followers; /* of other templates, but they change with the CRDs */
    /* Each is made when it is first needed. */
    objects *again;    /* the chart as it was, a second time */
    objects *intended; /* the command's result on the rendered text */
    const char *cause; /* why a loosened CRD is not as intended, if that is known */
} proof;

static void add_object(ct_arena *arena, objects *all, const ct_rendered *document,
                       const ct_object *found) {
    object *o = CT_COPY(
        arena, (object){.template = document->template,
                        .kind = found->kind,
                        .node = found->node,
                        .name = ct_node_text(CT_GET(CT_GET(found->node, "metadata"), "name"))});
    if (ct_crd_is(found)) {
        o->crd = ct_crd_build(arena, found->node, ct_crd_is_legacy(found));
        ct_crd_find_no_ops(arena, o->crd);
    }
    o->key = ct_str_printf(arena, "%.*s %.*s %.*s", CT_FMT(document->source), CT_FMT(o->kind),
                           CT_FMT(o->name));
    size_t *count = CT_ENTRY(&all->by_key, arena, o->key, size_t);
    o->key = ct_str_printf(arena, "%s\n%zu", o->key.ptr, ++*count);
    *ct_table_put(&all->by_key, arena, o->key) = o;
    CT_PUSH(arena, all->list, o);
}

static void add_objects(ct_arena *arena, objects *all, const ct_rendering *rendering) {
    for (size_t i = 0; i < rendering->len; i++) {
        const ct_rendered *document = &rendering->at[i];
        ct_str text = ct_str_printf(arena, "%.*s\n", CT_FMT(document->text));
        const ct_tree *tree = ct_tree_read(arena, text, CT_SYNTAX_YAML);
        all->unread += tree->error ? ct_str_hash(text) : 0;
        ct_objects found = ct_objects_find(arena, tree->error ? NULL : tree->root);
        for (size_t j = 0; j < found.list.len; j++)
            add_object(arena, all, document, &found.list.at[j]);
    }
}

static bool may_go(const ct_node *entry) {
    return entry->flags & (CT_NODE_DOC | CT_NODE_NO_OP);
}

/* Whether `now` is `old`, but that documentation and no-ops may be lost or changed. The values of
 * the key `skipped`, if there is one, are not compared. */
static bool equal_around(const ct_node *old, const ct_node *now, const char *skipped) {
    ct_equality options = {.ignores = may_go, .forbids_additions = true, .opaque_key = skipped};
    return old && now && ct_equal(old, now, options);
}

/* Either may have documentation that the other lacks. */
static bool are_alike(const ct_node *a, const ct_node *b, const char *skipped) {
    return equal_around(a, b, skipped) || equal_around(b, a, skipped);
}

static ct_pass_result run_trial(proof *p, const ct_inputs *inputs) {
    ct_pass trial = *p->pass;
    trial.inputs = inputs;
    return ct_pass_try(trial, &p->arena);
}

static void try_on_chart(proof *p) {
    ct_doc_cache_admit(p->pass->cache, &p->inputs);
    p->trial = run_trial(p, &p->inputs);
}

static const object *intended_for(proof *p, const object *old) {
    ct_arena *arena = &p->arena;
    if (p->intended)
        return ct_table_get(&p->intended->by_key, old->key);
    const ct_rendering *before = p->rendering;
    ct_inputs inputs = {.archives = p->pass->inputs->archives};
    for (size_t i = 0; i < before->len; i++) {
        ct_input input =
            ct_input_of_rendered(arena, p->package, ct_arena_printf(arena, "%zu", i),
                                 ct_str_printf(arena, "%.*s\n", CT_FMT(before->at[i].text)));
        input.real = input.path;
        CT_PUSH(arena, input.roles.packages, p->package);
        CT_PUSH(arena, inputs.files, input);
    }
    ct_pass_result trial = run_trial(p, &inputs);
    ct_rendering rendering = {0};
    for (size_t i = 0; i < before->len; i++) {
        const ct_str *text = ct_table_get(&trial.rewritten, ct_str_of(inputs.files.at[i].real));
        if (!text || text->ptr)
            CT_PUSH(arena, rendering,
                    (ct_rendered){before->at[i].source, text ? *text : before->at[i].text,
                                  before->at[i].template});
    }
    add_objects(arena, p->intended = CT_NEW(arena, objects), &rendering);
    return ct_table_get(&p->intended->by_key, old->key);
}

/* Whether it differs from one run of Helm to the next, as a generated password does. */
static bool is_random(proof *p, const object *o) {
    if (!ct_package_rendering(p->package->files))
        return false;
    if (!p->again) {
        ct_rendering rendering = {0};
        ct_package_render(p->package->files, NULL, &p->arena, &rendering);
        add_objects(&p->arena, p->again = CT_NEW(&p->arena, objects), &rendering);
    }
    const object *first = ct_table_get(&p->before.by_key, o->key);
    const object *second = ct_table_get(&p->again->by_key, o->key);
    if (first)
        return p->again->list.len && !(second && ct_node_equal(first->node, second->node));
    return !o->crd && p->before.list.len == p->after.list.len;
}

static bool is_edited(const proof *p, const ct_member *template) {
    return template && ct_table_get(&p->trial.rewritten, ct_str_of(template->real_path));
}

static bool asks_to_loosen(const ct_options *options) {
    return options->fit.allowed || options->strip.loosenings.len || options->strip.loosen_unused ||
           options->strip.stub_unserved;
}

/* Whether `now` has a CEL rule or a junctor that `intended`, which may be NULL, has not. Such a one
 * may have lost a field that it names, or a bound on its cost. `are_names` says that the keys of
 * these maps are no keywords. */
static bool has_stray_rule(const ct_node *now, const ct_node *intended, bool are_names) {
    for (size_t i = 0; now->type == CT_MAP && i < now->len; i++) {
        const ct_node *entry = now->kids[i];
        int role = are_names ? CT_KEY_OTHER : ct_keyword_of(entry);
        const ct_node *twin = ct_node_get(intended, ct_node_key(entry));
        if (role == CT_KEY_VALIDATIONS || role == CT_KEY_JUNCTORS || role == CT_KEY_NOT
                ? !equal_around(entry, twin, NULL)
                : has_stray_rule(entry, twin, role == CT_KEY_PROPERTIES))
            return true;
    }
    return false;
}

static const ct_node *schema_of(const ct_crd *crd, ct_str name) {
    const ct_version *version = ct_crd_version_named(crd, name);
    return version && version->schema ? version->schema->node : NULL;
}

/* Why `now` does not lie between the other two schemas, or NULL. */
static const char *schema_objection(ct_arena *arena, const ct_node *old, const ct_node *now,
                                    const ct_node *intended) {
    if (are_alike(now, intended, NULL))
        return NULL;
    if (!old || !intended)
        return "the schema is new";
    if (ct_looser_objection(arena, now, intended, NULL))
        return "the template would lose validation that the printed CRD keeps";
    if (has_stray_rule(now, intended, false))
        return "the template would keep a CEL rule or a junctor that the printed CRD loses";
    return ct_looser_objection(arena, old, now, NULL);
}

/* A template is loosened less than what it prints: an action stays, and so does what a rule in a
 * branch that is switched off reads. So each schema may stop short of the intended one. */
static bool is_loosened_less(proof *p, const object *old, const object *now,
                             const object *intended) {
    if (!asks_to_loosen(p->pass->options) || !now->crd || !intended->crd ||
        !are_alike(now->node, intended->node, "openAPIV3Schema") ||
        CT_GET(CT_GET(now->node, "spec"), "validation"))
        return false;
    CT_EACH_VERSION(version, now->crd) {
        const ct_node *wanted = schema_of(intended->crd, version->name);
        if (!version->schema && !wanted)
            continue;
        const char *objection =
            version->schema ? schema_objection(&p->arena, schema_of(old->crd, version->name),
                                               version->schema->node, wanted)
                            : "the schema is gone";
        if (objection) {
            p->cause = ct_arena_printf(&p->arena, "in %.*s, %s", CT_FMT(version->name), objection);
            return false;
        }
    }
    return true;
}

/* Another template's object may hold a copy or a checksum of what was edited. */
static bool stays(proof *p, const object *old) {
    const object *now = ct_table_get(&p->after.by_key, old->key);
    if (now && equal_around(old->node, now->node, NULL))
        return true;
    if (!old->crd) {
        if (is_random(p, old))
            return true;
        CT_PUSH(&p->arena, p->followers, old);
        return ct_package_rendering(p->package->files) && now && !is_edited(p, old->template);
    }
    const object *intended = intended_for(p, old);
    if (!now || !intended)
        return !now && !intended;
    /* A template may keep documentation that plain text loses. */
    return are_alike(now->node, intended->node, NULL) || is_loosened_less(p, old, now, intended) ||
           is_random(p, old);
}

/* The name of an object that is no CRD may hold any of the chart's values, so it is left out. */
static const char *describe(proof *p, const object *o) {
    return o->crd ? ct_arena_printf(&p->arena, "the CRD %.*s", CT_FMT(o->name)) : "an object";
}

static const char *template_of(const proof *p, const object *o) {
    return o->template ? o->template->path : p->package->before.place.file;
}

static const char *difference(proof *p) {
    for (size_t i = 0; i < p->before.list.len; i++) {
        const object *old = p->before.list.at[i];
        p->cause = NULL;
        if (!stays(p, old))
            return ct_arena_printf(&p->arena, "Helm would print %s of %s otherwise, or not at all",
                                   describe(p, old), template_of(p, old));
    }
    for (size_t i = 0; i < p->after.list.len; i++) {
        p->cause = NULL;
        const object *now = p->after.list.at[i];
        if (!ct_table_get(&p->before.by_key, now->key) && !is_random(p, now))
            return ct_arena_printf(&p->arena,
                                   "Helm would print %s from %s that it does not print now",
                                   describe(p, now), template_of(p, now));
    }
    return NULL;
}

static void warn_of_followers(const proof *p, ct_result *result) {
    for (size_t i = 0; i < p->followers.len; i++)
        if (!i || p->followers.at[i]->template != p->followers.at[i - 1]->template)
            ct_result_report(
                result, CT_ID_CHANGED, CT_WARNING,
                (ct_place){.file = template_of(p, p->followers.at[i])},
                "what this template prints changes too: it is made from the text of an edited file");
}

static void warn_of_unproven(proof *p, ct_result *result) {
    ct_table printing = {0};
    for (size_t i = 0; i < p->before.list.len; i++) {
        const ct_member *template = p->before.list.at[i]->template;
        if (template)
            ct_table_add(&printing, &p->arena, ct_str_of(template->real_path));
    }
    ct_finding *finding = NULL;
    size_t count = 0;
    for (size_t i = 0; i < p->inputs.files.len; i++) {
        const ct_input *input = &p->inputs.files.at[i];
        ct_str real = ct_str_of(input->real);
        if (!input->roles.is_template || !ct_table_get(&p->trial.rewritten, real) ||
            ct_table_get(&printing, real) ||
            ct_package_roles(p->package->files, input->real) & CT_FILE_READ || count++)
            continue;
        finding = ct_result_report(
            result, CT_ID_UNPROVEN, CT_WARNING, (ct_place){.file = input->path},
            "this template prints nothing under these values, so Helm has not judged its edits");
        ct_finding_advise(&result->arena, finding, "switch it on in a file for --values");
    }
    if (finding && count > 1)
        ct_finding_detail(&result->arena, finding,
                          "the same goes for %zu more of the chart's templates", count - 1);
}

static ct_finding *refuse(const proof *p, ct_result *result, ct_place place, const char *why) {
    p->package->left_alone = true;
    return ct_result_report(result, CT_ID_REFUSED, CT_ERROR, place,
                            "%s is left as it was: with the edits, %s", p->package->folder, why);
}

static void prove(proof *p, ct_result *result, ct_printed_judge *judge) {
    const ct_package_files *files = p->package->files;
    try_on_chart(p);
    p->rendering = ct_package_rendering(files);
    ct_rendering after = *p->rendering;
    const char *refusal = NULL;
    if (p->trial.rewritten.len)
        refusal = ct_package_render(files, &p->trial.rewritten, &p->arena, &after);
    bool fails = refusal != NULL;
    if (p->trial.rewritten.len && !fails) {
        add_objects(&p->arena, &p->before, p->rendering);
        add_objects(&p->arena, &p->after, &after);
        refusal = difference(p);
    }
    if (refusal) {
        ct_finding *finding = refuse(p, result, p->package->before.place, refusal);
        if (fails)
            ct_finding_advise(
                &result->arena, finding,
                "to read Helm's own message, which may quote values, write the edits to a copy with -o and without --render, and run `helm template` on that");
        if (p->cause) {
            ct_finding_detail(&result->arena, finding, "%s", p->cause);
            ct_finding_advise(
                &result->arena, finding,
                "protect the fields around the template's actions with --keep, or loosen the output of `helm template`");
        }
        return;
    }
    warn_of_followers(p, result);
    warn_of_unproven(p, result);
    if (judge) {
        ct_inputs printed = ct_rendered_inputs(&p->arena, p->pass->inputs, p->package, &after);
        judge(p->pass->options, result, &printed, p->trial.docs.findings);
    }
}

static void add_searched(ct_arena *arena, objects *all, const ct_searched *searched) {
    add_objects(arena, all, &searched->rendering);
    uint64_t unread = all->unread;
    add_objects(arena, all, &searched->results);
    all->unread = unread;
}

static void prove_without_helm(proof *p, ct_result *result) {
    ct_searched before = {0};
    ct_searched after = {0};
    ct_searched_add(&before, &p->arena, p->package->files, NULL);
    if (before.path)
        try_on_chart(p);
    if (!p->trial.rewritten.len)
        return;
    ct_searched_add(&after, &p->arena, p->package->files, &p->trial.rewritten);
    add_searched(&p->arena, &p->before, &before);
    add_searched(&p->arena, &p->after, &after);
    CT_APPEND(&p->arena, before.rendering, before.results);
    p->rendering = CT_COPY(&p->arena, before.rendering);
    const char *refusal = before.unfollowed != after.unfollowed ||
                                  before.answers != after.answers ||
                                  p->before.unread != p->after.unread
                              ? "crdtrim cannot tell what Helm would print"
                              : difference(p);
    if (!refusal)
        return;
    ct_finding *finding = refuse(p, result, (ct_place){.file = before.path}, refusal);
    ct_finding_detail(&result->arena, finding,
                      "this template searches or parses the text of a CRD");
    ct_finding_advise(
        &result->arena, finding,
        "give the chart's folder as PATH and add --render, so that Helm judges the edits");
}

void ct_render_prove(const ct_pass *pass, ct_result *result, ct_printed_judge *judge) {
    CT_VEC(ct_input_package *) charts = {0};
    CT_APPEND(&result->arena, charts, pass->inputs->packages);
    CT_APPEND(&result->arena, charts, pass->inputs->charts_around);
    for (size_t i = 0; i < charts.len; i++) {
        proof p = {.pass = pass, .package = charts.at[i]};
        if (!p.package->files || p.package->left_alone || p.package->type != CT_PACKAGE_HELM)
            continue;
        p.inputs = ct_inputs_of_package(&p.arena, pass->inputs, p.package);
        if (ct_package_rendering(p.package->files))
            prove(&p, result, judge);
        else if (!pass->inputs->needs.removes_crds)
            prove_without_helm(&p, result);
        ct_arena_free(&p.arena);
    }
}

/* A chart that cannot be loaded is left to the comparison of its files. */
static ct_searched searched_in(const ct_options *options, ct_result *result, ct_arena *arena,
                               const ct_inputs *inputs) {
    ct_searched all = {0};
    for (size_t i = 0; i < inputs->packages.len; i++) {
        const ct_input_package *package = inputs->packages.at[i];
        const ct_package_files *files = package->type == CT_PACKAGE_HELM
                                            ? ct_chart_unrendered(options, result, package->folder)
                                            : NULL;
        if (files)
            ct_searched_add(&all, arena, files, NULL);
    }
    return all;
}

ct_render_change ct_render_compare(const ct_options *options, ct_result *result,
                                   const ct_inputs *old, const ct_inputs *now) {
    ct_render_change change = {0};
    if (!old->packages.len || !now->packages.len)
        return change;
    ct_arena arena = {0};
    ct_searched was = searched_in(options, result, &arena, old);
    ct_searched is = searched_in(options, result, &arena, now);
    objects before = {0};
    objects after = {0};
    add_searched(&arena, &before, &was);
    add_searched(&arena, &after, &is);
    bool is_followed = was.unfollowed == is.unfollowed && before.unread == after.unread;
    bool differs = !is_followed || was.answers != is.answers || before.list.len != after.list.len;
    for (size_t i = 0; is_followed && i < before.list.len; i++) {
        const object *first = before.list.at[i];
        const object *twin = ct_table_get(&after.by_key, first->key);
        if (twin && are_alike(first->node, twin->node, NULL))
            continue;
        differs = true;
        change.is_sure |= twin && twin->crd;
    }
    const char *path = is.path ? is.path : was.path;
    if (differs && path)
        change.path = ct_arena_strdup(&result->arena, path);
    ct_arena_free(&arena);
    return change;
}
