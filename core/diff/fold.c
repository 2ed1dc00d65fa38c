#include "diff/fold.h"

#include "base/buf.h"
#include "base/table.h"
#include "base/units.h"

enum {
    CRDS_NAMED = 2,
    USES_NAMED = 3,
    TYPES_NAMED = 3,
    PARTS_LISTED = 3,
    OBJECTS_LISTED = 5,
    FIELDS_LISTED = 8,
    LONGEST_INLINE = 110
};

/* Beyond this, braces within braces cannot be read. */
enum { LONGEST_NESTED = 70 };

static void add_to_group(ct_arena *arena, ct_table *all, const char *key, const char *member) {
    ct_strvec *members = CT_ENTRY(all, arena, ct_str_of(key), ct_strvec);
    CT_PUSH(arena, *members, member);
}

static const char *last_dot(const char *path) {
    const char *dot = NULL;
    for (const char *at = path; *at; at++) {
        dot = *at == '.' ? at : dot;
        at += *at == '\\' && at[1];
    }
    return dot;
}

static const char *in_braces(ct_arena *arena, ct_strvec texts) {
    return texts.len == 1 ? texts.at[0]
                          : ct_arena_printf(arena, "{%s}", ct_strvec_join(arena, texts, ","));
}

/* Writes distinct FIELDs as few, with a shell's braces: `spec.{a,b}.{x,y}` is exactly four. The
 * last segments that stand below the same parents share a pair of braces. */
static ct_strvec fold_paths(ct_arena *arena, ct_strvec paths) {
    ct_strvec folded = {0};
    ct_table by_name = {0};
    for (size_t i = 0; i < paths.len; i++) {
        const char *dot = last_dot(paths.at[i]);
        if (dot && paths.len > 1)
            add_to_group(arena, &by_name, dot + 1,
                         ct_arena_copy(arena, ct_str_between(paths.at[i], dot)));
        else
            CT_PUSH(arena, folded, paths.at[i]);
    }
    ct_table by_parents = {0};
    for (size_t i = 0; i < by_name.entries.len; i++) {
        ct_strvec parents = fold_paths(arena, *(ct_strvec *)by_name.entries.at[i]);
        const char *all = in_braces(arena, parents);
        if (strlen(all) <= LONGEST_NESTED)
            parents = (ct_strvec){&all, 1, 1};
        for (size_t j = 0; j < parents.len; j++)
            add_to_group(arena, &by_parents, parents.at[j], by_name.keys.at[i]);
    }
    for (size_t i = 0; i < by_parents.entries.len; i++)
        CT_PUSH(arena, folded,
                ct_arena_printf(arena, "%s.%s", by_parents.keys.at[i],
                                in_braces(arena, *(ct_strvec *)by_parents.entries.at[i])));
    return folded;
}

/* One change, made in each of `fields` of some CRDs' versions. */
typedef struct entry {
    ct_strvec fields;
    ct_changes all;
    ct_table known;                     /* the CRDs' versions */
    uint64_t reach;                     /* a hash of those */
    CT_VEC(const struct entry *) parts; /* if it stands for several entries of one origin */
} entry;

/* What nobody uses breaks nothing; but a CRD that is refused stops whatever installs it. */
static ct_severity severity_of(const ct_change *change) {
    if (change->impact == CT_IMPACT_NONE)
        return change->is_refusal ? CT_WARNING : CT_NOTE;
    return change->class_ == CT_CHANGE_BREAKING && change->impact != CT_IMPACT_LATENT ? CT_ERROR
                                                                                      : CT_WARNING;
}

typedef enum origin { OWN, OF_KUBERNETES, OF_STATUS } origin;

static origin origin_of(const ct_change *change) {
    if (change->in_status)
        return OF_STATUS;
    return change->kube_type ? OF_KUBERNETES : OWN;
}

/* The entry for the sort of the change, for the settings of its file, and for `rest`. */
static entry *entry_for(ct_arena *arena, const ct_policy *policy, ct_table *table,
                        const ct_change *change, const char *rest) {
    int treatment = ct_policy_treatment(policy, change->place.file, ct_change_rules[change->kind]);
    ct_str key = ct_str_printf(arena, "%d %d %d %d %d %s", treatment, change->class_, change->kind,
                               change->impact, origin_of(change), rest);
    return CT_ENTRY(table, arena, key, entry);
}

static const char *wording_of(ct_arena *arena, const ct_change *change, const char *rest) {
    return ct_arena_printf(arena, "%d %d %s\n%s\n%s", !change->crd, change->is_of_crd,
                           ct_or_empty(change->part), change->what, rest);
}

/* Equal for the changes of one version, in all copies of a CRD. */
static ct_str version_key(ct_arena *arena, const ct_change *change) {
    const char *where = change->crd ? ct_or_empty(change->version) : change->place.file;
    return ct_str_printf(arena, "%s\n%s", change->crd ? change->crd->name : "", where);
}

static ct_table fold_crds(ct_arena *arena, const ct_policy *policy, ct_changes changes) {
    ct_table table = {0};
    for (size_t i = 0; i < changes.len; i++) {
        ct_change *change = changes.at[i];
        if (!change->is_reported || change->is_accepted)
            continue;
        entry *e = entry_for(arena, policy, &table, change,
                             wording_of(arena, change, ct_or_empty(change->field)));
        CT_PUSH(arena, e->all, change);
        ct_str member = version_key(arena, change);
        e->reach += ct_table_add(&e->known, arena, member) ? ct_str_hash(member) : 0;
    }
    return table;
}

static ct_table fold_fields(ct_arena *arena, const ct_policy *policy, ct_table by_field) {
    ct_table table = {0};
    for (size_t i = 0; i < by_field.entries.len; i++) {
        const entry *one = by_field.entries.at[i];
        const ct_change *first = one->all.at[0];
        bool is_alone = !first->field || strcmp(first->field, ".") == 0;
        const char *reach = ct_arena_printf(arena, "%llx %zu", (unsigned long long)one->reach,
                                            is_alone ? i + 1 : 0);
        entry *e = entry_for(arena, policy, &table, first, wording_of(arena, first, reach));
        CT_APPEND(arena, e->all, one->all);
        CT_PUSH(arena, e->fields, first->field);
    }
    return table;
}

/* A new release of a dependency brings many changes at once, and so may a reworked status. Unless
 * one is known to touch an object, those of a kind become one entry. */
static ct_table fold_origins(ct_arena *arena, const ct_policy *policy, ct_table by_wording) {
    ct_table table = {0};
    for (size_t i = 0; i < by_wording.entries.len; i++) {
        const entry *one = by_wording.entries.at[i];
        const ct_change *first = one->all.at[0];
        entry *e = entry_for(arena, policy, &table, first,
                             ct_change_rank(first) > 0 ? "" : by_wording.keys.at[i]);
        e->fields = one->fields;
        CT_APPEND(arena, e->all, one->all);
        CT_PUSH(arena, e->parts, one);
    }
    return table;
}

/* Each CRD once, as "name (v1, v2)". */
static ct_strvec name_crds(ct_arena *arena, ct_changes members) {
    ct_table by_name = {0};
    for (size_t i = 0; i < members.len; i++) {
        ct_change *change = members.at[i];
        ct_changes *own =
            CT_ENTRY(&by_name, arena,
                     ct_str_of(change->crd ? change->crd->name : change->place.file), ct_changes);
        CT_PUSH(arena, *own, change);
    }
    ct_strvec names = {0};
    for (size_t i = 0; i < by_name.entries.len; i++) {
        const ct_changes *own = by_name.entries.at[i];
        ct_buf out = {0};
        ct_buf_puts(&out, by_name.keys.at[i]);
        for (size_t j = 0; j < own->len && own->at[j]->version; j++)
            ct_buf_printf(&out, "%s%s%s", j ? ", " : " (", own->at[j]->version,
                          j + 1 == own->len ? ")" : "");
        CT_PUSH(arena, names, ct_buf_finish(&out, arena).ptr);
    }
    return names;
}

/* "And 1 more" would save no room. */
static const char *join(ct_arena *arena, ct_strvec texts, size_t most) {
    return ct_show_list(arena, texts, texts.len == most + 1 ? texts.len : most);
}

/* Many fields go into the finding's details. */
static const char *say_change(ct_arena *arena, const entry *e, ct_finding *finding) {
    const ct_change *first = e->all.at[0];
    if (e->fields.len == 1)
        return ct_change_message(arena, first);
    ct_strvec groups = fold_paths(arena, e->fields);
    for (size_t i = 0; i < groups.len; i++)
        groups.at[i] = ct_arena_printf(arena, "`%s`", groups.at[i]);
    const char *lead = *first->part ? first->part : "each of ";
    const char *all = join(arena, groups, groups.len);
    if (groups.len == 1 || strlen(all) <= LONGEST_INLINE)
        return ct_arena_printf(arena, "%s%s %s", lead, all, first->what);
    for (size_t i = 0; i < groups.len && i < FIELDS_LISTED; i++)
        CT_PUSH(arena, finding->details, groups.at[i]);
    if (groups.len > FIELDS_LISTED)
        ct_finding_detail(arena, finding, "and more; `--all` lists every change");
    return ct_arena_printf(arena, "%s%s %s", lead,
                           ct_show_count(arena, (int64_t)e->fields.len, "field"), first->what);
}

/* As in "in `status`", or "in the embedded Kubernetes types PodSpec and Volume". */
static const char *say_origin(ct_arena *arena, const entry *e) {
    if (e->all.at[0]->in_status)
        return "in `status`";
    ct_table types = {0};
    for (size_t i = 0; i < e->all.len; i++)
        ct_table_add(&types, arena, ct_str_of(e->all.at[i]->kube_type));
    return ct_arena_printf(arena, "in the embedded Kubernetes type%s %s", types.len > 1 ? "s" : "",
                           join(arena, types.keys, TYPES_NAMED));
}

static const char *say_parts(ct_arena *arena, const entry *e, ct_finding *finding) {
    for (size_t i = 0; i < e->parts.len && i < PARTS_LISTED; i++)
        CT_PUSH(arena, finding->details, ct_change_message(arena, e->parts.at[i]->all.at[0]));
    ct_finding_detail(arena, finding, "`--all` lists every change");
    return ct_arena_printf(arena, "%s lie %s", ct_show_count(arena, (int64_t)e->all.len, "change"),
                           say_origin(arena, e));
}

/* One change for each version of each CRD. */
static ct_changes members_of(ct_arena *arena, const entry *e) {
    ct_changes members = {0};
    ct_table known = {0};
    for (size_t i = 0; i < e->all.len; i++)
        if (ct_table_add(&known, arena, version_key(arena, e->all.at[i])))
            CT_PUSH(arena, members, e->all.at[i]);
    return members;
}

static int worst_first(const void *a, const void *b) {
    const ct_affected *x = *(const ct_affected *const *)a;
    const ct_affected *y = *(const ct_affected *const *)b;
    return CT_ORDER(y->fate, x->fate);
}

static ct_str place_of(ct_arena *arena, ct_place at) {
    return at.line ? ct_str_printf(arena, "%s:%u", at.file, at.line) : ct_str_of(at.file);
}

static void list_objects(ct_arena *arena, const entry *e, ct_finding *finding) {
    CT_VEC(const ct_affected *) all = {0};
    for (size_t i = 0; i < e->all.len; i++)
        for (size_t j = 0; j < e->all.at[i]->objects.len; j++)
            CT_PUSH(arena, all, &e->all.at[i]->objects.at[j]);
    CT_SORT(all, worst_first);
    /* Each copy of a CRD has the same change. */
    ct_table lines = {0};
    size_t seen = 0;
    for (; seen < all.len && lines.len < OBJECTS_LISTED; seen++)
        ct_table_add(&lines, arena,
                     ct_str_printf(arena, "%s: %s", place_of(arena, all.at[seen]->place).ptr,
                                   ct_affected_message(arena, all.at[seen])));
    CT_APPEND(arena, finding->details, lines.keys);
    if (seen < all.len)
        ct_finding_detail(arena, finding, "and %s more; `--all` lists every object",
                          ct_show_number(arena, (int64_t)(all.len - seen)));
}

static bool is_listed(const ct_change *change) {
    for (size_t i = 0; i < change->objects.len; i++)
        if (change->objects.at[i].place.file == change->used_at.file &&
            change->objects.at[i].place.line == change->used_at.line)
            return true;
    return false;
}

/* Of the evidence that is no object of its own. NULL if the objects say it all. */
static const char *say_use(ct_arena *arena, const entry *e) {
    bool has_objects = false;
    ct_impact use = e->all.at[0]->impact;
    ct_table places = {0};
    for (size_t i = 0; i < e->all.len; i++) {
        ct_place at = e->all.at[i]->used_at;
        has_objects |= e->all.at[i]->objects.len > 0;
        if (at.file && !is_listed(e->all.at[i]))
            ct_table_add(&places, arena, place_of(arena, at));
    }
    if (use == CT_IMPACT_NONE)
        return "it touches nothing under --used-by";
    if (!places.len)
        return has_objects ? NULL
                           : "crdtrim cannot tell whether it touches what is under --used-by";
    return ct_arena_printf(arena,
                           use == CT_IMPACT_SEEN ? "it touches %s"
                                                 : "crdtrim cannot tell whether it touches %s",
                           join(arena, places.keys, USES_NAMED));
}

static ct_finding *finding_of(ct_arena *arena, const entry *e) {
    const ct_change *first = e->all.at[0];
    ct_finding *finding = CT_COPY(arena, (ct_finding){.rule = ct_change_rules[first->kind],
                                                      .severity = severity_of(first),
                                                      .place = first->place});
    finding->rank = ct_change_rank(first);
    bool is_mixed = e->parts.len > 1;
    const char *said = is_mixed ? say_parts(arena, e, finding) : say_change(arena, e, finding);
    if (!is_mixed && origin_of(first) != OWN)
        ct_finding_detail(arena, finding, "this lies %s", say_origin(arena, e));
    ct_changes members = members_of(arena, e);
    ct_strvec crds = name_crds(arena, members);
    if (crds.len > 1) {
        const char *count = ct_show_count(arena, (int64_t)crds.len, first->crd ? "CRD" : "file");
        finding->message = first->is_of_crd
                               ? ct_arena_printf(arena, "each of %s %s", count, first->what)
                               : ct_arena_printf(arena, "in %s, %s", count, said);
        ct_finding_detail(arena, finding, "in %s", join(arena, crds, CRDS_NAMED));
    } else {
        assert(crds.len == 1);
        finding->message = first->crd ? ct_arena_printf(arena, "%s: %s", crds.at[0], said) : said;
        finding->crd = first->crd ? first->crd->name : NULL;
        finding->version = members.len == 1 ? first->version : NULL;
    }
    finding->field = !is_mixed && e->fields.len == 1 ? first->field : NULL;
    list_objects(arena, e, finding);
    const char *use = first->impact == CT_IMPACT_NOT_ASKED ? NULL : say_use(arena, e);
    if (use)
        CT_PUSH(arena, finding->details, use);
    if (first->advice)
        ct_finding_advise(arena, finding, "%s", first->advice);
    return finding;
}

ct_findings ct_changes_fold(ct_arena *arena, const ct_policy *policy, ct_changes changes) {
    ct_table by_wording = fold_fields(arena, policy, fold_crds(arena, policy, changes));
    ct_table folded = fold_origins(arena, policy, by_wording);
    ct_findings findings = {0};
    for (size_t i = 0; i < folded.entries.len; i++)
        CT_PUSH(arena, findings, finding_of(arena, folded.entries.at[i]));
    return findings;
}
