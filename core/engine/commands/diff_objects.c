#include "engine/commands/diff_objects.h"

#include "diff/fate.h"
#include "engine/objects/deployments.h"
#include "engine/objects/overlays.h"
#include "engine/objects/reprint.h"
#include "engine/objects/submit.h"
#include "manifest/build.h"
#include "manifest/words.h"
#include "object/passed.h"

enum { MOST_OF_NAME = 80 };

typedef struct upgrade {
    ct_arena *keep;
    ct_usage *usage;
    ct_catalog old, now;
    ct_validator validator;
    ct_overlays overlays;
} upgrade;

ct_table ct_changes_by_kind(ct_result *result) {
    ct_arena *arena = &result->arena;
    ct_table by_kind = {0};
    for (size_t i = 0; i < result->changes.len; i++) {
        ct_change *change = result->changes.at[i];
        if (change->class_ == CT_CHANGE_DOCS || !change->crd || !change->crd->group)
            continue;
        ct_str key =
            ct_kind_key(arena, ct_str_of(change->crd->group), ct_str_of(change->crd->kind));
        ct_changes *own = CT_ENTRY(&by_kind, arena, key, ct_changes);
        CT_PUSH(arena, *own, change);
    }
    return by_kind;
}

/* Reads only the files that hold the CRD of a kind that has changed and has objects. */
static ct_catalog catalog_of(const ct_options *options, ct_result *result, const ct_usage *usage,
                             const ct_read_side *side) {
    ct_arena *arena = &result->arena;
    ct_table needed = {0};
    ct_table files = {0};
    for (size_t i = 0; i < side->crds.len; i++) {
        const ct_summary *crd = &side->crds.at[i]->crd;
        ct_str group = ct_str_of(crd->group);
        const ct_kind_fields *fields = ct_usage_find_fields(usage, group, ct_str_of(crd->kind));
        ct_str key = ct_kind_key(arena, group, ct_str_of(crd->kind));
        if (!fields || !fields->has_object || !ct_table_get(usage->kept_kinds, key))
            continue;
        ct_table_add(&needed, arena, key);
        ct_table_add(&files, arena, ct_str_of(crd->place.file));
    }
    ct_inputs inputs = {.archives = side->inputs.archives};
    for (size_t i = 0; i < side->inputs.files.len; i++)
        if (ct_table_get(&files, ct_str_of(side->inputs.files.at[i].path)))
            CT_PUSH(arena, inputs.files, side->inputs.files.at[i]);
    return ct_catalog_find(options, arena, &inputs, &needed);
}

/* What one side makes of an object. */
typedef struct answer {
    ct_submitted submitted;
    const ct_node *stored;
    bool is_judged, has_webhook;
} answer;

/* A saved object has been through the server, and its status is a part of it. */
static ct_verdict submit_saved(const upgrade *u, const answer *a, bool is_update) {
    ct_served version = a->submitted.version->compiled;
    version.has_status = false;
    return ct_validate_object(&u->validator, &version,
                              &(ct_submission){a->stored, .old = is_update ? a->stored : NULL});
}

static answer ask(const upgrade *u, const ct_catalog *side, const ct_kept_document *doc,
                  const ct_trial_of_object *t, bool wants_stored) {
    static const ct_saved_objects none;
    const ct_object *object = t->object;
    const ct_catalog_crd *crd = ct_catalog_crd_of(side, u->validator.arena, object);
    if (!crd)
        return (answer){0};
    ct_submitter submitter = {u->validator, &none, .is_rendered = doc->is_rendered};
    answer a = {ct_submit(&submitter, crd, object), .has_webhook = crd->has_webhook};
    a.is_judged = a.submitted.version && !a.submitted.obstacle;
    if (!a.is_judged || !wants_stored)
        return a;
    ct_served version = a.submitted.version->compiled;
    version.has_status = version.has_status && !t->is_saved;
    a.stored = ct_object_as_stored(&u->validator, &version, object->node);
    if (a.stored && t->is_saved)
        a.submitted.verdict = submit_saved(u, &a, false);
    return a;
}

/* Why the object's values say nothing, as a clause; or NULL. */
static const char *obstacle_of(const upgrade *u, const ct_kept_document *doc,
                               const ct_object *object, bool is_whole) {
    if (!doc->is_plain)
        return "it is a template";
    if (ct_has_placeholder(object->api_version))
        return "its version has a placeholder";
    if (!is_whole)
        return "it lies within another object";
    if (doc->real && ct_table_get(&u->overlays.patch_files, ct_str_of(doc->real)))
        return "it is a kustomize patch";
    return CT_GET(CT_GET(object->node, "sops"), "mac") ? "SOPS has encrypted it" : NULL;
}

static bool may_alter(ct_changes changes) {
    for (size_t i = 0; i < changes.len; i++)
        if (changes.at[i]->class_ >= CT_CHANGE_RISKY && changes.at[i]->field &&
            !ct_change_kind_only_refuses(changes.at[i]->kind))
            return true;
    return false;
}

static bool reads_old_self(ct_changes changes) {
    for (size_t i = 0; i < changes.len; i++)
        if (changes.at[i]->reads_old_self)
            return true;
    return false;
}

static void submit_to_both(const upgrade *u, const ct_kept_document *doc, ct_changes changes,
                           ct_trial_of_object *t) {
    t->is_saved = ct_object_is_saved(t->object->node);
    bool wants_stored = t->is_saved || may_alter(changes);
    answer now = ask(u, &u->now, doc, t, wants_stored);
    t->is_unserved = !now.submitted.version;
    t->obstacle = now.submitted.obstacle;
    if (!now.submitted.version || !now.is_judged)
        return;
    /* OLD matters only for an object that may be refused or altered. */
    answer old = wants_stored || now.submitted.verdict.is_refused
                     ? ask(u, &u->old, doc, t, wants_stored)
                     : now;
    t->obstacle = old.submitted.obstacle;
    t->is_new = !old.submitted.version;
    t->is_judged = old.is_judged && !t->is_new;
    if (!t->is_judged)
        return;
    t->schema = now.submitted.version->compiled.schema;
    t->old_schema = old.submitted.version->compiled.schema;
    t->has_webhook = old.has_webhook || now.has_webhook;
    t->has_status = now.submitted.version->compiled.has_status;
    t->old = (ct_object_outcome){old.submitted.verdict, old.stored};
    t->now = (ct_object_outcome){now.submitted.verdict, now.stored};
    if (t->is_saved && now.stored && (t->now.verdict.is_refused || reads_old_self(changes)))
        t->as_update = submit_saved(u, &now, true).objections;
}

static bool kustomize_may_set(const ct_trial_of_object *t, const char *field, bool is_missing) {
    const ct_kustomizations *over = t->kustomizations;
    return (is_missing ? ct_overlays_may_add : ct_overlays_may_set)(*over, t->object, field);
}

/* `t` has the object in the version in which it is to be judged. */
static void try_object(const upgrade *u, const ct_kept_document *doc, ct_trial_of_object t,
                       ct_changes changes) {
    ct_api_group(t.object->api_version, &t.version);
    if (!t.obstacle)
        submit_to_both(u, doc, changes, &t);
    if (t.is_judged && !t.now.verdict.is_refused && t.now.verdict.newer_may_refuse) {
        upgrade newer = *u;
        ct_trial_of_object later = t;
        newer.validator.kubernetes = CT_KUBERNETES_LAST_KNOWN;
        submit_to_both(&newer, doc, changes, &later);
        later.is_for_newer = true;
        t = later.now.verdict.is_refused && !later.old.verdict.is_refused ? later : t;
    }
    ct_fates_add(u->keep, u->validator.arena, &t, changes);
}

/* A saved object is printed in one version, while its managers go on writing in theirs. `listed` is
 * how many objects each change had before this one. */
static void try_managers(const upgrade *u, const ct_kept_document *doc, ct_trial_of_object t,
                         ct_changes changes, const size_t *listed) {
    ct_arena *scratch = u->validator.arena;
    const ct_object *printed = t.object;
    const ct_node *manager = NULL;
    CT_EACH(manager, CT_GET(CT_GET(printed->node, "metadata"), "managedFields")) {
        const ct_node *written = CT_GET(manager, "apiVersion");
        ct_str api = ct_node_string(written);
        ct_str version;
        ct_api_group(api, &version);
        ct_changes own = {0};
        for (size_t i = 0; !ct_str_equal(api, printed->api_version) && i < changes.len; i++) {
            ct_change *change = changes.at[i];
            if (!change->version || !ct_str_is(version, change->version) ||
                change->objects.len != listed[i])
                continue;
            if (change->field)
                CT_PUSH(scratch, own, change);
            else if (change->kind == CT_KIND_VERSION_REMOVED ||
                     change->kind == CT_KIND_STORED_VERSION_REMOVED)
                ct_fates_add_manager(u->keep, &t, change, written);
        }
        if (!own.len)
            continue;
        const ct_catalog_crd *crd = ct_catalog_crd_of(&u->old, scratch, printed);
        if (crd && crd->has_webhook)
            t.obstacle =
                "a manager writes it in that version, which only the webhook can convert to";
        ct_node *converted = ct_build_copy(scratch, printed->node);
        ct_build_put(scratch, converted, "apiVersion",
                     ct_build_string(scratch, api, printed->node));
        t.object = &(ct_object){converted, api, printed->kind};
        try_object(u, doc, t, own);
    }
}

static void judge_object(const upgrade *u, const ct_kept_document *doc, const ct_tree *tree,
                         ct_use_site site, ct_object object) {
    ct_arena *scratch = u->validator.arena;
    ct_str group = ct_api_group(object.api_version, NULL);
    const ct_changes *changes =
        ct_table_get(u->usage->kept_kinds, ct_kind_key(scratch, group, object.kind));
    if (!changes)
        return;
    bool is_sent = ct_object_is_sent(object.node);
    /* A claim's fields go to its composite, which is not at hand. */
    const ct_kind_fields *fields = ct_usage_find_fields(u->usage, group, object.kind);
    if (is_sent && fields && fields->twin)
        ct_usage_add_object(u->usage, object.api_version, object.kind, object.node, site);
    const ct_node *name = CT_GET(CT_GET(object.node, "metadata"), "name");
    bool may_name = doc->is_plain && ct_words_spell(doc->quotable, name);
    ct_kustomizations over = ct_overlays_over(&u->overlays, scratch, doc->real);
    ct_trial_of_object t = {
        &object,
        site,
        .obstacle = obstacle_of(u, doc, &object, is_sent),
        .name = may_name ? ct_str_excerpt(scratch, ct_node_string(name), MOST_OF_NAME) : "",
        .is_superseded = doc->is_superseded,
        .kustomizations = &over,
        .may_be_set = kustomize_may_set};
    const ct_node *printed = t.obstacle ? NULL : ct_reprint_object(over, tree, object.node).object;
    object.node = printed ? printed : object.node;
    size_t *listed = CT_NEW_ARRAY(scratch, size_t, changes->len);
    for (size_t i = 0; i < changes->len; i++)
        listed[i] = changes->at[i]->objects.len;
    try_object(u, doc, t, *changes);
    try_managers(u, doc, t, *changes, listed);
    ct_arena_reset(scratch);
}

static void judge_objects(const upgrade *u, const ct_kept_document *doc, const ct_tree *tree,
                          ct_use_site site, const ct_node *node) {
    ct_object object = {node, ct_usage_name(CT_GET(node, "apiVersion")),
                        ct_usage_name(CT_GET(node, "kind"))};
    /* A map with neither is a reference. */
    if (object.kind.len && (CT_GET(node, "metadata") || CT_GET(node, "spec")))
        judge_object(u, doc, tree, site, object);
    for (size_t i = 0; i < ct_node_count(node); i++)
        if (node->kids[i]->type >= CT_SEQ)
            judge_objects(u, doc, tree, site, node->kids[i]);
}

static ct_overlays overlays_of(const ct_options *options, ct_result *result,
                               const ct_usage *usage) {
    ct_inputs inputs = {.archives = &result->archives};
    for (size_t i = 0; i < usage->kustomizations.len; i++)
        CT_PUSH(&result->arena, inputs.files,
                (ct_input){.path = usage->kustomizations.at[i],
                           .real = usage->kustomizations.at[i],
                           .settings = options->settings});
    ct_overlays overlays = {0};
    ct_kustomizations_read(options, &overlays, result, &inputs);
    ct_deployments_read(options, &overlays, result, &inputs);
    return overlays;
}

void ct_diff_objects(const ct_options *options, ct_result *result, const ct_sides *sides,
                     ct_usage *usage) {
    if (!usage->kept.len)
        return;
    ct_arena scratch = {0};
    ct_arena trees = {0};
    upgrade u = {&result->arena,
                 usage,
                 catalog_of(options, result, usage, &sides->old),
                 catalog_of(options, result, usage, &sides->now),
                 {&scratch, ct_regexp_cache_new(), options->settings->kubernetes.minor,
                  .passed = ct_passed_new()},
                 overlays_of(options, result, usage)};
    for (size_t i = 0; i < usage->kept.len; i++, ct_arena_reset(&trees)) {
        const ct_kept_document *doc = &usage->kept.at[i];
        ct_locator locator = ct_chunk_locator(&doc->chunk);
        u.validator.quotable = doc->quotable;
        const ct_tree *tree = ct_tree_read(&trees, doc->chunk.text, doc->chunk.syntax);
        judge_objects(&u, doc, tree, (ct_use_site){{.file = doc->file}, &locator}, tree->root);
    }
    ct_regexp_cache_free(u.validator.patterns);
    ct_passed_free(u.validator.passed);
    ct_arena_free(&scratch);
    ct_arena_free(&trees);
}
