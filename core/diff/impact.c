#include "diff/impact.h"

static bool reaches_version(const ct_change *change, const char *version) {
    return !change->version || change->hurts_all_versions || !*version ||
           ct_usage_is_computed(ct_str_of(version)) || strcmp(change->version, version) == 0;
}

/* The sightings of one version on the way down a change's path. Each function gives the place of
 * an object that is hurt, or one without a file. */
typedef struct search {
    const ct_change *change;
    ct_str version;
} search;

/* For an object that lacks the field at `depth`: whether defaults lead on from there to what hurts.
 */
static bool omission_hurts(const ct_change *change, size_t depth) {
    size_t needed = change->path.len - (change->victims == CT_OMITTERS);
    while (depth < needed && change->path.at[depth].has_default)
        depth++;
    return change->victims != CT_SETTERS && depth >= needed;
}

static ct_place descend(const search *s, const ct_field_trie *trie, size_t depth) {
    const ct_change *change = s->change;
    const ct_sighting *own = ct_field_trie_sighting(trie, s->version);
    bool is_end = depth == change->path.len;
    if (!own || (is_end && depth && change->victims == CT_OMITTERS &&
                 change->path.at[depth - 1].link == CT_LINK_PROPERTY))
        return (ct_place){0};
    if (is_end || trie->whole)
        return own->set_at;
    ct_step step = change->path.at[depth];
    ct_place found = descend(s, trie->any, depth + 1);
    const ct_sighting *named = NULL;
    for (const ct_field_trie *child = trie->first_child; child && !found.file;
         child = child->next_sibling) {
        bool is_named = step.link == CT_LINK_PROPERTY && ct_str_equal(child->key, step.name);
        named = is_named ? ct_field_trie_sighting(child, s->version) : named;
        if (is_named || step.link == CT_LINK_ADDITIONAL)
            found = descend(s, child, depth + 1);
    }
    if (found.file || step.link != CT_LINK_PROPERTY || !omission_hurts(change, depth))
        return found;
    return named ? named->omitted_at : own->set_at;
}

ct_place ct_impact_find(const ct_change *change, const ct_field_trie *trie) {
    ct_place found = {0};
    for (const ct_sighting *root = trie->sightings; root && !found.file; root = root->next)
        if (reaches_version(change, root->version))
            found = descend(&(search){change, ct_str_of(root->version)}, trie, 0);
    return found;
}

ct_impact ct_impact_of_touch(const ct_change *change) {
    return ct_change_kind_only_refuses(change->kind) && change->kind != CT_KIND_REQUIRED
               ? CT_IMPACT_POSSIBLE
               : CT_IMPACT_SEEN;
}

/* Whether the change is about objects as such. Each has metadata, some of which the server makes
 * up. */
static bool is_of_kind(const ct_change *change) {
    return !change->field || (change->path.len && ct_str_is(change->path.at[0].name, "metadata"));
}

static const ct_use *find_in_uses(const ct_change *change, const ct_use *use) {
    while (use && !reaches_version(change, use->version))
        use = use->next;
    return use;
}

/* What names the kind, whatever its fields. */
static ct_place find_kind(const ct_usage *usage, const ct_change *change, const ct_use *uses) {
    ct_str name = ct_str_of(change->crd->name);
    const ct_use *use = find_in_uses(change, uses);
    if (use || (change->version && !change->hurts_all_versions))
        return use ? use->place : (ct_place){0};
    const ct_place *referred_at =
        ct_usage_place(usage, ct_str_of(change->crd->group), ct_str_of(change->crd->kind));
    if (referred_at)
        return *referred_at;
    ct_object_count count = ct_metrics_count(&usage->metrics, name);
    const ct_mention *activation = ct_usage_activation(usage, name);
    /* A policy installs the CRD, and need not mean that it has objects. */
    bool concerns_install = change->is_refusal || change->kind == CT_KIND_CRD_REMOVED;
    if (count.objects > 0)
        return count.place;
    return activation && concerns_install ? activation->place : (ct_place){0};
}

ct_use_question ct_impact_question(const ct_usage *usage, const ct_change *change) {
    ct_use_question question = ct_use_question_of(change->crd, CT_USE_OF_FIELDS);
    const ct_use *uses = ct_usage_of(usage, question.group, question.kind);
    question.about_unused_version = uses && !find_in_uses(change, uses);
    return question;
}

static void raise_impact(ct_change *change, ct_impact impact, ct_place at) {
    if (!at.file || impact <= change->impact)
        return;
    change->impact = impact;
    change->used_at = at;
}

/* Only objects that were saved with their managedFields can show that those name no such version.
 */
static void doubt_managers(ct_change *change, const ct_use *uses) {
    for (const ct_use *use = uses; use; use = use->next)
        if (use->managed_at.file)
            return;
    raise_impact(change, CT_IMPACT_LATENT, uses->place);
    change->what =
        "the version was served, and is gone; server-side apply fails on any object whose managedFields name it";
}

void ct_impact_judge(const ct_usage *usage, ct_change *change) {
    const ct_summary *crd = change->crd;
    change->impact = crd && crd->group ? CT_IMPACT_NONE : CT_IMPACT_POSSIBLE;
    if (!crd || !crd->group)
        return;
    for (size_t i = 0; i < change->objects.len; i++)
        raise_impact(change, change->objects.at[i].impact, change->objects.at[i].place);
    ct_str group = ct_str_of(crd->group);
    ct_str kind = ct_str_of(crd->kind);
    const ct_kind_fields *own = ct_usage_find_fields(usage, group, kind);
    ct_impact touch = ct_impact_of_touch(change);
    bool has_objects = own && own->has_object;
    const ct_use *uses = ct_usage_of(usage, group, kind);
    if (is_of_kind(change) || (!change->path.len && !has_objects))
        raise_impact(change, touch, find_kind(usage, change, uses));
    if (own)
        raise_impact(change, touch, ct_impact_find(change, &own->trie));
    if (own && own->twin)
        raise_impact(change, touch, ct_impact_find(change, &own->twin->trie));
    const ct_blind_spot *blind =
        change->impact >= CT_IMPACT_POSSIBLE
            ? NULL
            : ct_usage_find_blind(usage, ct_impact_question(usage, change));
    change->is_unseen = blind != NULL;
    if (blind)
        raise_impact(change, CT_IMPACT_POSSIBLE, blind->place);
    if (change->kind == CT_KIND_VERSION_REMOVED && change->impact == CT_IMPACT_NONE && uses)
        doubt_managers(change, uses);
}

void ct_impact_weigh_managers(const ct_usage *usage, ct_change *change) {
    if (change->kind != CT_KIND_VERSION_REMOVED || !change->crd->group)
        return;
    ct_place at = ct_usage_managed_at(usage, ct_str_of(change->crd->group),
                                      ct_str_of(change->crd->kind), ct_str_of(change->version));
    if (!at.file)
        return;
    change->class_ = CT_CHANGE_BREAKING;
    change->what =
        "the version is gone though objects' managedFields name it, so server-side apply fails on those";
    change->hurts_all_versions = false;
    change->impact = CT_IMPACT_SEEN;
    change->used_at = at;
}
