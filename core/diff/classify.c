#include "diff/classify.h"

#include "base/units.h"
#include "diff/changes.h"
#include "diff/conversion_changes.h"
#include "manifest/tokens.h"
#include "schema/keyword.h"

/* A keyword that has none here is not understood. */
static ct_change_judge *const keyword_judges[CT_KW_ADDITIONAL_ITEMS + 1] = {
    [CT_KW_TYPE] = ct_judge_type,
    [CT_KW_INT_OR_STRING] = ct_judge_type,
    [CT_KW_ITEMS] = ct_judge_items,
    [CT_KW_ADDITIONAL] = ct_judge_additional,
    [CT_KW_PRESERVE] = ct_judge_preserve,
    [CT_KW_EMBEDDED] = ct_judge_embedded,
    [CT_KW_NULLABLE] = ct_judge_nullable,
    [CT_KW_DEFAULT] = ct_judge_default,
    [CT_KW_LIST_TYPE] = ct_judge_merge,
    [CT_KW_MAP_TYPE] = ct_judge_merge,
    [CT_KW_LIST_KEYS] = ct_judge_list_keys,
    [CT_KW_REQUIRED] = ct_judge_required,
    [CT_KW_ENUM] = ct_judge_enum,
    [CT_KW_MINIMUM] = ct_judge_range,
    [CT_KW_MAXIMUM] = ct_judge_range,
    [CT_KW_EXCLUSIVE_MINIMUM] = ct_judge_range,
    [CT_KW_EXCLUSIVE_MAXIMUM] = ct_judge_range,
    [CT_KW_MIN_LENGTH] = ct_judge_count,
    [CT_KW_MAX_LENGTH] = ct_judge_count,
    [CT_KW_MIN_ITEMS] = ct_judge_count,
    [CT_KW_MAX_ITEMS] = ct_judge_count,
    [CT_KW_MIN_PROPERTIES] = ct_judge_count,
    [CT_KW_MAX_PROPERTIES] = ct_judge_count,
    [CT_KW_MULTIPLE_OF] = ct_judge_multiple,
    [CT_KW_UNIQUE_ITEMS] = ct_judge_unique,
    [CT_KW_PATTERN] = ct_judge_pattern,
    [CT_KW_FORMAT] = ct_judge_format,
    [CT_KW_ALL_OF] = ct_judge_junctor,
    [CT_KW_ANY_OF] = ct_judge_junctor,
    [CT_KW_ONE_OF] = ct_judge_junctor,
    [CT_KW_NOT] = ct_judge_junctor,
    [CT_KW_VALIDATIONS] = ct_judge_rules};

/* Outside the schemas. */
typedef struct path_judge {
    const char *path; /* below a version, or else below the CRD */
    bool in_version;
    ct_change_judge *judge; /* NULL if the CRD as a whole is looked at for it */
} path_judge;

static const path_judge path_judges[] = {{"served", true, ct_judge_served},
                                         {"storage", true, NULL},
                                         {"deprecated", true, ct_judge_deprecation},
                                         {"deprecationWarning", true, ct_judge_deprecation},
                                         {"subresources", true, ct_judge_subresources},
                                         {"selectableFields", true, ct_judge_selectable_fields},
                                         {"additionalPrinterColumns", true, ct_judge_columns},
                                         {"spec.scope", false, ct_judge_scope},
                                         {"spec.names", false, ct_judge_names},
                                         {"spec.conversion", false, ct_judge_conversion},
                                         {"spec.preserveUnknownFields", false, ct_judge_pruning},
                                         {"spec.subresources", false, ct_judge_subresources},
                                         {"spec.additionalPrinterColumns", false, ct_judge_columns},
                                         {"metadata.labels", false, ct_judge_labels},
                                         {"metadata.annotations", false, ct_judge_labels}};

/* The state of one walk over a pair's differences. */
typedef struct walk {
    ct_classifier *c;
    bool has_template;
    ct_entries judged; /* the last; the differences within one entry follow each other */
    const ct_schema_pair *retyped; /* the last */
} walk;

ct_change *ct_classify_template(ct_classifier *c, const ct_schema_pair *at, const char *what) {
    ct_change *change = ct_change_add_at(c, at, CT_CHANGE_RISKY, CT_KIND_TEMPLATE, "%s", what);
    change->advice = "pass --render, to compare what Helm prints";
    return change;
}

/* A key that a template's branches repeat has a NUL in it. */
static bool is_computed(const ct_placed_tree *tree, const ct_node *entry, bool is_field) {
    ct_str key = ct_node_key(entry);
    return entry && (ct_str_has(key, "{{") || memchr(key.ptr, '\0', key.len) ||
                     (!is_field && ct_str_has(ct_placed_json(tree, entry), "{{")));
}

static bool is_for_helm(const walk *w, ct_entries e) {
    const ct_site *site = w->c->site;
    bool is_whole = site->is_property && (!e.old || !e.now);
    return w->has_template && (is_computed(site->old_tree, e.old, is_whole) ||
                               is_computed(site->new_tree, e.now, is_whole));
}

/* False if these were the last to be judged. */
static bool take_turn(walk *w, ct_entries e) {
    bool is_new = e.old != w->judged.old || e.now != w->judged.now;
    w->judged = e;
    return is_new && (e.old || e.now);
}

static void classify_in_schema(walk *w) {
    ct_classifier *c = w->c;
    const ct_site *site = c->site;
    /* Whatever else differs within a field of another type follows from that. */
    const ct_schema_pair *retyped = ct_retyped_around(site->schema);
    if (retyped) {
        if (retyped != w->retyped)
            ct_judge_retyped(c, retyped);
        w->retyped = retyped;
        return;
    }
    ct_entries e = {ct_effective(site->old), ct_effective(site->now)};
    if (!take_turn(w, e))
        return;
    ct_change_judge *judge =
        site->is_property ? ct_judge_field : keyword_judges[ct_keyword_find(e.old ? e.old : e.now)];
    if (is_for_helm(w, e))
        ct_classify_template(c, site->schema,
                             ct_arena_printf(c->scratch, "differs in `%s`, where Helm has a say",
                                             ct_arena_copy(c->scratch, ct_entries_key(e))));
    else if (judge)
        judge(c, e);
    else
        CT_CHANGE_ADD(c, CT_CHANGE_RISKY, CT_KIND_UNKNOWN, "%s; crdtrim does not know that keyword",
                      ct_describe_entries(c, e));
}

static const path_judge *judge_of(const ct_difference *d) {
    for (size_t i = 0; i < CT_LENGTH(path_judges); i++) {
        const path_judge *entry = &path_judges[i];
        size_t len = strlen(entry->path);
        if (entry->in_version == (d->version != NULL) && strncmp(d->path, entry->path, len) == 0 &&
            strchr(".[", d->path[len]))
            return entry;
    }
    return NULL;
}

static const ct_node *node_at(const ct_node *node, const char *path) {
    for (ct_str rest = ct_str_of(path); rest.len;)
        node = ct_node_get(node, ct_str_cut(&rest, '.'));
    return ct_effective(node);
}

static void classify_outside_schemas(walk *w, const ct_difference *d) {
    ct_classifier *c = w->c;
    const ct_site *site = c->site;
    const path_judge *known = judge_of(d);
    ct_entries e = {site->old, site->now};
    if (known)
        e = (ct_entries){
            node_at(d->version ? site->old_version : site->old_tree->root, known->path),
            node_at(d->version ? site->new_version : site->new_tree->root, known->path)};
    if (!take_turn(w, e))
        return;
    bool is_metadata = !d->version && ct_str_starts(ct_str_of(d->path), "metadata.");
    if (d->subject == CT_OF_VERSION &&
        !(w->has_template && ct_str_has(ct_str_of(d->version), "{{")))
        ct_judge_version(c, e);
    else if (d->kind == CT_DIFFERENCE_REORDERED)
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_SERVED, "%s", d->what);
    else if (!is_metadata && is_for_helm(w, e))
        ct_classify_template(c, NULL,
                             ct_arena_printf(c->scratch, "`%s` differs, where Helm has a say",
                                             known ? known->path : d->path));
    else if (known && known->judge)
        known->judge(c, e);
    else if (!known && is_metadata)
        ct_judge_metadata(c, e);
    else if (!known)
        CT_CHANGE_ADD(c, CT_CHANGE_RISKY, CT_KIND_UNKNOWN,
                      "`%s` differs, and crdtrim cannot tell what that means",
                      *d->path ? d->path : "openAPIV3Schema");
}

static void classify_without_site(ct_classifier *c, const ct_difference *d) {
    /* It is found for the first template that depends on it, and stands for all. */
    if (d->subject == CT_OF_DEPENDENCY)
        ct_classify_template(c, NULL,
                             ct_arena_printf(c->scratch, "for a template with CRDs, %s", d->what))
            ->crd = NULL;
    else if (d->subject != CT_OF_OBJECT)
        ct_classify_template(c, NULL, d->what);
    else if (d->kind == CT_DIFFERENCE_UNKNOWN)
        CT_CHANGE_ADD(c, CT_CHANGE_RISKY, CT_KIND_UNKNOWN, "%s", d->what);
    else
        CT_CHANGE_ADD(c, CT_CHANGE_RISKY, CT_KIND_INSTALLATION, "%s", d->what);
}

static void turn_to(ct_classifier *c, const ct_difference *d) {
    c->site = d->site;
    c->place = d->new_place.file ? d->new_place : d->old_place;
    if (!d->version)
        c->version = NULL;
    else if (!c->version || strcmp(c->version, d->version) != 0)
        c->version = ct_arena_strdup(c->keep, d->version);
}

/* From `first` to the end of its version. One change for each would make a report of a stripped
 * provider larger than the provider. */
static void classify_docs(ct_classifier *c, ct_differences found, size_t first, size_t *end) {
    enum { MOST_LISTED = 20 };
    int64_t count = 0;
    for (*end = first; *end < found.len && found.at[*end].version == found.at[first].version;
         ++*end)
        count += found.at[*end].subject == CT_OF_DOCS;
    if (count > MOST_LISTED) {
        turn_to(c, &found.at[first]);
        ct_change_add_at(c, NULL, CT_CHANGE_DOCS, CT_KIND_DOCUMENTATION,
                         "the documentation differs in %s",
                         ct_show_count(c->scratch, count, "place"));
        return;
    }
    for (size_t i = first; i < *end; i++) {
        const ct_difference *d = &found.at[i];
        if (d->subject != CT_OF_DOCS)
            continue;
        turn_to(c, d);
        const char *verb = d->kind == CT_DIFFERENCE_REMOVED ? "has lost its" : "changes its";
        const char *last_dot = strrchr(d->path, '.');
        CT_CHANGE_ADD(c, CT_CHANGE_DOCS, CT_KIND_DOCUMENTATION, "%s `%s`",
                      d->kind == CT_DIFFERENCE_ADDED ? "has a new" : verb,
                      last_dot ? last_dot + 1 : d->path);
    }
}

static bool has_other_api(const ct_site *site) {
    const ct_node *was = CT_GET(site->old_tree->root, "apiVersion");
    const ct_node *is = CT_GET(site->new_tree->root, "apiVersion");
    return was && is &&
           ct_str_ends(ct_node_string(was), "beta1") != ct_str_ends(ct_node_string(is), "beta1");
}

/* Gives false if the two cannot be compared. */
static bool classify_whole(ct_classifier *c, const ct_site *site) {
    c->site = site;
    c->version = NULL;
    c->place = c->crd->place;
    if (has_other_api(site)) {
        ct_change_add_at(
            c, NULL, CT_CHANGE_RISKY, CT_KIND_UNKNOWN,
            "only one side is apiextensions.k8s.io/v1beta1, so the two are not compared")
            ->advice = "take that side from `kubectl get crd -o yaml`, which gives v1";
        return false;
    }
    ct_judge_storage(c);
    return true;
}

ct_change ct_helm_deletion(ct_arena *arena, ct_clause how, bool may_be_kept) {
    return (ct_change){
        .class_ = may_be_kept ? CT_CHANGE_RISKY : CT_CHANGE_BREAKING,
        .kind = CT_KIND_INSTALLATION,
        .is_of_crd = how.is_of_crd,
        .what = ct_arena_printf(
            arena, "%s, so `helm upgrade` deletes it with all its objects%s", how.text,
            may_be_kept
                ? " wherever no release with `helm.sh/resource-policy: keep` on it was installed first"
                : ""),
        .advice =
            may_be_kept
                ? NULL
                : "first publish and install a release that gives the CRD the annotation `helm.sh/resource-policy: keep`"};
}

void ct_classify_unprinted(ct_classifier *c, const ct_item *old, ct_clause how) {
    ct_change deletion = ct_helm_deletion(c->scratch, how, old->crd.may_be_kept);
    ct_change *change = CT_CHANGE_ADD(c, deletion.class_, deletion.kind, "%s", deletion.what);
    change->is_of_crd = deletion.is_of_crd;
    change->advice = deletion.advice;
}

/* Gives whether it has moved between the two places. */
static bool classify_delivery(ct_classifier *c, const ct_item *old, const ct_item *now) {
    if (!old->crd.delivery || !now->crd.delivery || old->crd.delivery == now->crd.delivery)
        return false;
    if (old->crd.delivery == CT_FROM_TEMPLATES)
        ct_classify_unprinted(c, old, (ct_clause){"has moved from templates/ to crds/", true});
    else
        ct_of_crd(CT_CHANGE_ADD(
            c, CT_CHANGE_RISKY, CT_KIND_INSTALLATION,
            "has moved from crds/ to templates/, and `helm upgrade` refuses it until Helm owns it"));
    return true;
}

/* Documentation is not compared between a plain CRD and a template, but Helm runs what is in it. */
static void classify_first_actions(ct_classifier *c, const ct_item *now) {
    for (size_t i = c->first; i < c->changes->len; i++)
        if (c->changes->at[i]->kind == CT_KIND_TEMPLATE)
            return;
    for (size_t i = 0; i < now->template.actions.len; i++) {
        ct_str body = ct_action_body(now->template.actions.at[i]);
        if (!ct_str_starts(body, "/*") && !ct_take_literal(&body).ptr) {
            ct_of_crd(ct_classify_template(c, NULL, "has a new Helm action"));
            return;
        }
    }
}

void ct_classify(ct_classifier *c, const ct_item *old, const ct_item *now, ct_differences found) {
    walk w = {.c = c, .has_template = old->is_template || now->is_template};
    c->quotable_old = old->crd.quotable;
    c->quotable_new = now->crd.quotable;
    c->has_live = old->crd.is_live || now->crd.is_live;
    bool has_moved = classify_delivery(c, old, now);
    c->refuses_webhook = ct_classify_webhook_refusal(c, old, now);
    bool has_begun = false;
    size_t docs_end = 0;
    for (size_t i = 0; i < found.len; i++) {
        const ct_difference *d = &found.at[i];
        if (d->site && !has_begun && !classify_whole(c, d->site))
            return;
        has_begun |= d->site != NULL;
        if (d->subject == CT_OF_DOCS) {
            if (i >= docs_end)
                classify_docs(c, found, i, &docs_end);
            continue;
        }
        if (has_moved && d->subject == CT_OF_OBJECT && d->kind == CT_DIFFERENCE_CHANGED)
            continue;
        turn_to(c, d);
        if (!d->site)
            classify_without_site(c, d);
        else if (d->site->schema)
            classify_in_schema(&w);
        else
            classify_outside_schemas(&w, d);
    }
    turn_to(c, &(ct_difference){.new_place = now->place});
    ct_classify_losses(c, old, now);
    if (!old->is_template && !old->crd.is_live)
        classify_first_actions(c, now);
    if (old->is_template && now->is_template && old->template.docs != now->template.docs)
        CT_CHANGE_ADD(c, CT_CHANGE_DOCS, CT_KIND_DOCUMENTATION, "the documentation differs");
}

void ct_classify_actions(ct_classifier *c, ct_differences found, bool only_dependencies) {
    for (size_t i = 0; i < found.len; i++) {
        if (found.at[i].site || (only_dependencies && found.at[i].subject != CT_OF_DEPENDENCY))
            continue;
        turn_to(c, &found.at[i]);
        classify_without_site(c, &found.at[i]);
    }
}

static bool has_reported(const ct_classifier *c, const char *version) {
    for (size_t i = c->first; i < c->changes->len; i++)
        if (c->changes->at[i]->kind == CT_KIND_STORED_VERSION_REMOVED &&
            strcmp(c->changes->at[i]->version, version) == 0)
            return true;
    return false;
}

void ct_classify_refusals(ct_classifier *c, const ct_item *old, const ct_item *now) {
    const ct_guard_error *objection = ct_guard_error_new_in(
        now->crd.guard_errors, old ? old->crd.guard_errors : (ct_guard_errors){0});
    if (objection) {
        turn_to(c, &(ct_difference){.new_place = objection->place, .old_place = now->place});
        ct_change *change = CT_CHANGE_ADD(c, CT_CHANGE_BREAKING, CT_KIND_REFUSED,
                                          "the server refuses the CRD: %s", objection->text);
        change->advice = "run `crdtrim check` on it, for every reason and its remedy";
        change->is_refusal = true;
    }
    for (size_t i = 0; !now->is_template && i < now->crd.lacks_stored.len; i++) {
        const char *version = now->crd.lacks_stored.at[i];
        if (has_reported(c, version))
            continue;
        turn_to(c, &(ct_difference){.new_place = now->place, .version = version});
        ct_change *change = CT_CHANGE_ADD(
            c, CT_CHANGE_BREAKING, CT_KIND_STORED_VERSION_REMOVED,
            "the version is missing though --saved has stored it, so the server refuses the update");
        change->is_refusal = change->hurts_all_versions = true;
    }
}
