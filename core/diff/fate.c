#include "diff/fate.h"

#include "base/os.h"
#include "diff/impact.h"
#include "object/structure.h"
#include "usage/usage.h"

typedef struct judge {
    ct_arena *keep, *scratch;
    const ct_trial_of_object *trial;
    const char *name;         /* in `keep`, once it is needed */
    const ct_steps *searched; /* the last path that has_placeholder_at() was asked about */
    bool has_placeholder;
} judge;

static bool ends_service(const ct_change *change) {
    return change->kind == CT_KIND_CRD_REMOVED || change->kind == CT_KIND_VERSION_REMOVED ||
           change->kind == CT_KIND_STORED_VERSION_REMOVED || change->kind == CT_KIND_SERVED ||
           change->kind == CT_KIND_NAMES;
}

static void add(judge *j, ct_change *change, ct_place at, ct_fate fate, ct_impact impact,
                const char *reason) {
    /* Helm cannot upgrade a release whose objects are no longer served. */
    if (j->trial->is_superseded && fate == CT_FATE_REFUSED && !ends_service(change)) {
        fate = CT_FATE_UNKNOWN;
        impact = CT_IMPACT_LATENT;
        reason = ct_arena_printf(
            j->keep, "%s; its chart prints it otherwise at the next `helm upgrade`", reason);
    }
    j->name = j->name ? j->name : ct_arena_strdup(j->keep, j->trial->name);
    CT_PUSH(j->keep, change->objects,
            (ct_affected){at, change->crd->kind, j->name, fate, impact, reason});
    if (fate == CT_FATE_REFUSED)
        change->class_ = CT_CHANGE_BREAKING;
}

static size_t depth_of(const ct_node *node) {
    size_t depth = 0;
    for (; node->parent; node = node->parent)
        depth++;
    return depth;
}

static bool takes_step(const ct_node *node, ct_step step) {
    if (step.link == CT_LINK_PROPERTY)
        return ct_str_equal(ct_node_key(node), step.name);
    return node->parent->type == (step.link == CT_LINK_ITEMS ? CT_SEQ : CT_MAP);
}

/* Whether the value lies at the change's field, within it, or around it. */
static bool is_on_path(const ct_node *node, ct_steps path) {
    for (size_t depth = depth_of(node); depth; depth--, node = node->parent)
        if (depth <= path.len && !takes_step(node, path.at[depth - 1]))
            return false;
    return true;
}

/* How well the change explains an objection of NEW's; 0 if it cannot. A check may also fail for
 * what has changed within its value, such as a default. */
static int likelihood(const judge *j, const ct_change *change, const ct_violation *v) {
    if (!change->field || !ct_str_is(j->trial->version, change->version) ||
        !is_on_path(v->value, change->path))
        return 0;
    size_t depth = depth_of(v->value);
    bool is_its_check = change->cause && strcmp(change->cause, v->cause) == 0;
    bool is_above = change->path.len <= depth;
    if (is_its_check && is_above && (change->path.len == depth || change->kind == CT_KIND_CEL_RULE))
        return 5;
    bool may_explain = !ct_change_kind_only_refuses(change->kind) ||
                       (change->kind == CT_KIND_JUNCTOR && is_above) ||
                       (change->kind == CT_KIND_BOUND && change->path.len == depth);
    return 1 + 2 * may_explain + (change->class_ >= CT_CHANGE_RISKY);
}

static bool has_like(ct_objections objections, const ct_violation *v) {
    for (size_t i = 0; i < objections.len; i++)
        if (strcmp(objections.at[i].violation.path, v->path) == 0 &&
            strcmp(objections.at[i].violation.cause, v->cause) == 0)
            return true;
    return false;
}

/* Gives the schema of the value. `*unit` becomes the outermost list around it whose items the
 * server does not pair with the old ones, if there is one. */
static const ct_structural *find_unit(const ct_structural *root, const ct_node *value,
                                      const ct_node **unit) {
    if (!value->parent)
        return root;
    const ct_structural *outer = find_unit(root, value->parent, unit);
    if (!*unit && outer && value->parent->type == CT_SEQ && outer->list_type != CT_LIST_MAP)
        *unit = value->parent;
    return outer ? ct_schema_of_child(outer, value) : NULL;
}

/* The server lets a saved object's wrong value pass while some part of the object is unchanged.
 * That is harmless only if the part is the value itself, and a scalar. */
static void add_forgiven(judge *j, ct_change *change, const ct_violation *v, ct_place at,
                         const char *why) {
    const ct_node *unit = NULL;
    find_unit(j->trial->schema, v->value, &unit);
    if (!unit) {
        unit = strcmp(v->cause, "required") == 0 ? v->value->parent : v->value;
        /* A rule's `fieldPath`, or a junctor's branch, may name a field within what it checks. */
        while ((change->kind == CT_KIND_CEL_RULE || change->kind == CT_KIND_JUNCTOR) &&
               depth_of(unit) > change->path.len)
            unit = unit->parent;
    }
    if (!unit->parent) {
        add(j, change, at, CT_FATE_REFUSED, CT_IMPACT_SEEN,
            ct_arena_printf(j->keep, "is refused at its next update: %s", why));
        return;
    }
    ct_str path = ct_str_of(v->path);
    for (const ct_node *node = v->value; node != unit; node = node->parent) {
        const char *end = ct_memrchr(path.ptr, node->parent->type == CT_SEQ ? '[' : '.', path.len);
        path.len = end ? (size_t)(end - path.ptr) : path.len;
    }
    /* Server-side apply and typed clients do not forgive a wrong type. */
    bool is_harmless = unit->type < CT_SEQ && ct_change_kind_only_refuses(change->kind);
    if (!is_harmless)
        change->class_ = CT_CHANGE_BREAKING;
    add(j, change, at, CT_FATE_UNKNOWN, is_harmless ? CT_IMPACT_LATENT : CT_IMPACT_POSSIBLE,
        ct_arena_printf(j->keep, "is refused once `%.*s` changes, or when it is created again: %s",
                        CT_FMT(path), why));
}

static void add_refusal(judge *j, ct_change *change, const ct_objection *objection) {
    const ct_trial_of_object *t = j->trial;
    const ct_violation *v = &objection->violation;
    ct_place at = ct_locate(t->site.locator, t->site.place.file, objection->offset);
    const char *why = ct_violation_clause(j->scratch, v);
    bool sees_several = v->value->type >= CT_SEQ && objection->kind != CT_OBJECTION_UNKNOWN_FIELD;
    if (t->is_for_newer)
        add(j, change, at, CT_FATE_UNKNOWN, CT_IMPACT_POSSIBLE,
            ct_arena_printf(j->keep, "is refused by newer servers: %s", why));
    else if (t->is_saved && !has_like(t->as_update, v))
        add_forgiven(j, change, v, at, why);
    else if (t->may_be_set(t, sees_several ? "" : objection->field, false))
        add(j, change, at, CT_FATE_UNKNOWN, CT_IMPACT_POSSIBLE,
            ct_arena_printf(j->keep, "is refused unless kustomize mends it: %s", why));
    else if (t->old.verdict.is_refused && !t->is_saved)
        add(j, change, at, CT_FATE_UNKNOWN, CT_IMPACT_POSSIBLE,
            ct_arena_printf(j->keep, "is not valid under OLD either, and now %s", why));
    else
        add(j, change, at, CT_FATE_REFUSED, CT_IMPACT_SEEN,
            ct_arena_printf(j->keep, "is refused: %s", why));
}

/* Each objection that OLD does not have goes to the changes that explain it best. A change gets the
 * first of them, and is then marked in `is_done`. */
static void add_refusals(judge *j, ct_changes changes, const ct_place *touched, bool *is_done) {
    const ct_trial_of_object *t = j->trial;
    int *scores = CT_NEW_ARRAY(j->scratch, int, changes.len);
    for (size_t i = 0; i < t->now.verdict.objections.len; i++) {
        const ct_objection *objection = &t->now.verdict.objections.at[i];
        if (objection->kind == CT_OBJECTION_UNCHECKED ||
            has_like(t->old.verdict.objections, &objection->violation))
            continue;
        int best = 0;
        for (size_t k = 0; k < changes.len; k++) {
            int score = likelihood(j, changes.at[k], &objection->violation);
            scores[k] = 2 * score + (score && touched[k].file);
            best = CT_MAX(best, scores[k]);
        }
        for (size_t k = 0; k < changes.len; k++) {
            /* If none explains it, any change of the whole CRD or of this version may. */
            const char *version = changes.at[k]->version;
            if (scores[k] < best || is_done[k] || (version && !ct_str_is(t->version, version)))
                continue;
            add_refusal(j, changes.at[k], objection);
            is_done[k] = true;
        }
    }
}

/* Of two forms of a value, either of which may be NULL. */
typedef bool pair_test(const ct_node *a, const ct_node *b);

/* Whether the test holds at some end of the path. `b` is followed beside `a`. */
static bool holds_at(const ct_node *a, const ct_node *b, ct_steps path, pair_test *test) {
    if (!path.len)
        return test(a, b);
    ct_steps rest = {path.at + 1, path.len - 1, 0};
    if (path.at->link == CT_LINK_PROPERTY)
        return holds_at(ct_node_get(a, path.at->name), ct_node_get(b, path.at->name), rest, test);
    for (size_t i = 0; i < ct_node_count(a); i++) {
        const ct_node *twin =
            a->type == CT_MAP ? ct_node_get(b, ct_node_key(a->kids[i])) : ct_node_at(b, i);
        if (holds_at(a->kids[i], twin, rest, test))
            return true;
    }
    return false;
}

static bool is_lost(const ct_node *a, const ct_node *b) {
    return a && !b;
}

static bool differs(const ct_node *a, const ct_node *b) {
    return !a != !b || !ct_node_equal(a, b);
}

static bool alters(const ct_trial_of_object *t, const ct_change *change) {
    return t->now.stored && !ct_change_kind_only_refuses(change->kind) &&
           (holds_at(t->old.stored, t->now.stored, change->path, differs) ||
            holds_at(t->now.stored, t->old.stored, change->path, is_lost));
}

static bool has_placeholder(const ct_node *a, const ct_node *b) {
    bool found = ct_node_is_dynamic(a) || ct_usage_is_computed(ct_node_string(a));
    for (size_t i = 0; !found && i < ct_node_count(a); i++)
        found = has_placeholder(a->kids[i], b);
    return found;
}

/* The many rules of one node follow each other, so the last answer is kept. */
static bool has_placeholder_at(judge *j, const ct_steps *path) {
    bool is_same = j->searched && j->searched->len == path->len;
    for (size_t i = 0; is_same && i < path->len; i++)
        is_same = j->searched->at[i].link == path->at[i].link &&
                  ct_str_equal(j->searched->at[i].name, path->at[i].name);
    if (!is_same)
        j->has_placeholder = holds_at(j->trial->object->node, NULL, *path, has_placeholder);
    j->searched = path;
    return j->has_placeholder;
}

/* Why the verdicts do not clear the object of a change that it touches, as a clause; or NULL. */
static const char *doubt_of(judge *j, const ct_change *change) {
    const ct_trial_of_object *t = j->trial;
    if (!t->is_judged)
        return t->obstacle ? t->obstacle : "NEW does not serve its version";
    if (!ct_str_is(t->version, change->version) && t->has_webhook)
        return "only the webhook can convert it to that version";
    if (!ct_str_is(t->version, change->version) && ct_change_kind_only_refuses(change->kind))
        return "kubectl may update it in that version";
    bool sees_several = change->kind == CT_KIND_CEL_RULE || change->kind == CT_KIND_JUNCTOR;
    if (t->may_be_set(t, sees_several || !change->path.len ? "" : change->field, false))
        return "kustomize may change it there";
    /* It may be only a part of an object. */
    if (t->old.verdict.is_refused && t->now.verdict.is_refused && !t->is_saved && sees_several)
        return "it is not valid under OLD either";
    if (t->now.verdict.is_unsure)
        return "`crdtrim validate` leaves it unchecked under NEW";
    if (!t->is_saved && has_placeholder_at(j, &change->path))
        return "it has a placeholder there";
    return change->reads_old_self ? "the rule depends on how it is changed" : NULL;
}

/* For a field that the object has, and that is valid and stored as before. */
static bool merges_otherwise(const ct_change *change) {
    return change->kind == CT_KIND_MERGE || change->kind == CT_KIND_EMBEDDED_RESOURCE ||
           change->kind == CT_KIND_FIELD_REMOVED ||
           (change->kind == CT_KIND_UNKNOWN_FIELDS && change->class_ == CT_CHANGE_RISKY);
}

/* For an object that the change touches, and does not refuse. */
static void add_rest(judge *j, ct_change *change, ct_place at) {
    const ct_trial_of_object *t = j->trial;
    if (change->in_status && t->has_status && !t->is_saved && change->kind != CT_KIND_DEFAULT)
        return;
    if (alters(t, change)) {
        const char *verb = holds_at(t->old.stored, t->now.stored, change->path, is_lost) ? "loses"
                           : holds_at(t->now.stored, t->old.stored, change->path, is_lost)
                               ? "gains"
                               : "is stored with another";
        add(j, change, at, CT_FATE_ALTERED, CT_IMPACT_SEEN,
            ct_arena_printf(j->keep, "%s `%s`", verb, change->field));
        return;
    }
    for (size_t i = 0; change->reads_old_self && i < t->as_update.len; i++) {
        const ct_violation *v = &t->as_update.at[i].violation;
        if (t->as_update.at[i].kind != CT_OBJECTION_INVALID ||
            strcmp(v->cause, ct_or_empty(change->cause)) != 0)
            continue;
        add(j, change, at, CT_FATE_REFUSED, CT_IMPACT_SEEN,
            ct_arena_printf(j->keep, "is refused in an update that leaves `%s` as it is: it %s",
                            change->field, v->problem));
        return;
    }
    const char *doubt = doubt_of(j, change);
    if (merges_otherwise(change) && t->is_judged && (!doubt || change->kind == CT_KIND_MERGE))
        add(j, change, at, CT_FATE_MERGED, CT_IMPACT_SEEN,
            ct_arena_printf(j->keep, "has `%s`, which server-side apply may now merge otherwise",
                            change->field));
    else if (doubt && change->kind != CT_KIND_LOSSY)
        add(j, change, at, CT_FATE_UNKNOWN, ct_impact_of_touch(change),
            ct_arena_printf(j->keep, "may be affected, but was not judged: %s", doubt));
    else if (change->kind == CT_KIND_LOSSY)
        add(j, change, at, change->conversion.fate, CT_IMPACT_SEEN, change->conversion.reason);
}

/* A default gains those within it. */
static bool may_come_from(const ct_node *value, const ct_node *default_value) {
    if (ct_node_type(value) < CT_SEQ || ct_node_type(default_value) != value->type)
        return value && default_value && ct_node_equal(value, default_value);
    bool may = value->type == CT_MAP || value->len == default_value->len;
    for (size_t i = 0; may && i < default_value->len; i++) {
        const ct_node *part = default_value->kids[i];
        may = may_come_from(
            value->type == CT_MAP ? ct_node_get(value, ct_node_key(part)) : value->kids[i], part);
    }
    return may;
}

/* Whether a value at the end of the path may be OLD's default, in a part of the object that gets
 * its defaults anew. An apply replaces a list or an atomic map as a whole, so those do. */
static bool holds_renewed_default(const ct_node *value, const ct_structural *schema, ct_steps path,
                                  bool is_renewed) {
    if (!value || !schema)
        return false;
    if (!path.len)
        return is_renewed && may_come_from(value, schema->default_value);
    is_renewed |= value->type == CT_SEQ || schema->is_atomic_map;
    for (size_t i = 0; i < ct_node_count(value); i++) {
        const ct_node *kid = value->kids[i];
        if (takes_step(kid, path.at[0]) &&
            holds_renewed_default(kid, ct_schema_of_child(schema, kid),
                                  (ct_steps){path.at + 1, path.len - 1, 0}, is_renewed))
            return true;
    }
    return false;
}

/* The server does not store a status that nobody has written, and defaults it at each read. */
static bool may_lack_status(const ct_trial_of_object *t) {
    const ct_node *manager = NULL;
    CT_EACH(manager, CT_GET(CT_GET(t->object->node, "metadata"), "managedFields")) {
        if (CT_GET(manager, "subresource") || CT_GET(CT_GET(manager, "fieldsV1"), "f:status"))
            return false;
    }
    return t->has_status;
}

/* A saved object shows OLD's defaults as if someone had set them. NULL if that does not matter. */
static const char *doubt_of_default(const ct_trial_of_object *t, const ct_change *change) {
    bool is_unwritten = change->in_status && may_lack_status(t);
    if (!t->is_saved || change->kind != CT_KIND_DEFAULT ||
        !holds_renewed_default(t->old.stored, t->old_schema, change->path, is_unwritten))
        return NULL;
    return is_unwritten
               ? "has the value of the old default; if no controller has written its status, that changes at once"
               : "has the value of the old default; if its manifest leaves the field out, an apply may change that";
}

/* For an object whose text does not show that the change touches it. */
static void add_untouched(judge *j, ct_change *change) {
    const ct_trial_of_object *t = j->trial;
    const ct_node *metadata = CT_GET(t->object->node, "metadata");
    if (change->kind == CT_KIND_VERSION_REMOVED && t->is_saved &&
        !CT_GET(metadata, "managedFields"))
        add(j, change, ct_locate(t->site.locator, t->site.place.file, metadata->entry),
            CT_FATE_UNKNOWN, CT_IMPACT_LATENT,
            "may have a manager of that version; save it with `--show-managed-fields`");
    if (!change->path.len ||
        (!ct_str_is(t->version, change->version) && !change->hurts_all_versions))
        return;
    const char *doubt = doubt_of_default(t, change);
    if (!doubt && change->path.len > 1 && t->may_be_set(t, change->field, true))
        doubt = "may be affected, but was not judged: kustomize may add that field";
    /* A default may have put a value there. */
    bool is_altered = alters(t, change);
    if (!doubt && !is_altered)
        return;
    ct_place at = ct_locate(t->site.locator, t->site.place.file, t->object->node->start);
    if (is_altered)
        add_rest(j, change, at);
    else
        add(j, change, at, CT_FATE_UNKNOWN, CT_IMPACT_POSSIBLE, doubt);
}

void ct_fates_add(ct_arena *keep, ct_arena *scratch, const ct_trial_of_object *trial,
                  ct_changes changes) {
    judge j = {keep, scratch, .trial = trial};
    ct_field_trie trie = {0};
    ct_field_trie_add(scratch, &trie, trial->object->node,
                      &(ct_origin){trial->version, trial->site});
    ct_place *touched = CT_NEW_ARRAY(scratch, ct_place, changes.len);
    bool *is_done = CT_NEW_ARRAY(scratch, bool, changes.len);
    bool is_refused = trial->now.verdict.is_refused;
    for (size_t i = 0; i < changes.len; i++)
        if (is_refused || changes.at[i]->class_ >= CT_CHANGE_RISKY)
            touched[i] = ct_impact_find(changes.at[i], &trie);
    if (is_refused)
        add_refusals(&j, changes, touched, is_done);
    for (size_t i = 0; i < changes.len; i++) {
        ct_change *change = changes.at[i];
        if (!is_done[i] && !touched[i].file && change->class_ >= CT_CHANGE_RISKY && !trial->is_new)
            add_untouched(&j, change);
        if (is_done[i] || !touched[i].file || change->class_ < CT_CHANGE_RISKY)
            continue;
        if (trial->is_unserved && ends_service(change))
            add(&j, change, touched[i], CT_FATE_REFUSED, CT_IMPACT_SEEN,
                "is refused: NEW does not serve its kind in that version");
        else if (!change->field)
            add(&j, change, touched[i], CT_FATE_UNKNOWN, CT_IMPACT_SEEN,
                "may be affected, as may every object of its kind");
        else if (!trial->is_new || change->kind == CT_KIND_LOSSY)
            add_rest(&j, change, touched[i]);
    }
}

void ct_fates_add_manager(ct_arena *keep, const ct_trial_of_object *trial, ct_change *change,
                          const ct_node *api_version) {
    ct_place at = ct_locate(trial->site.locator, trial->site.place.file, api_version->start);
    add(&(judge){keep, .trial = trial}, change, at, CT_FATE_REFUSED, CT_IMPACT_SEEN,
        "is refused in a server-side apply: its `managedFields` name that version");
}
