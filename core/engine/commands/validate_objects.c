#include "engine/commands/validate_objects.h"

#include "base/suggest.h"
#include "base/units.h"
#include "crd/partial.h"
#include "engine/objects/submit.h"
#include "manifest/emit.h"
#include "manifest/words.h"

enum { MOST_OF_NAME = 80, MOST_OF_WARNING = 256, MOST_LISTED = 8 };
/* A name that is this near to a known one is taken for a slip. */
enum { MOST_SLIPS = 2 };

typedef enum outcome { VALID, INVALID, UNCHECKED, WITHOUT_CRD } outcome;

/* An object, and what its findings have in common. */
typedef struct subject {
    const ct_validation *validation;
    ct_doc *doc;
    ct_arena *scratch;
    const ct_object *object;
    const ct_catalog_crd *crd; /* NULL if none has its kind */
    ct_str group, version;
    bool is_judged, is_update;
} subject;

static const char *excerpt(const subject *s, ct_str text) {
    return ct_str_excerpt(s->scratch, text, MOST_OF_NAME);
}

/* Empty if it has no such field that a message may quote. */
static ct_str meta_of(const subject *s, const char *field) {
    const ct_node *node = ct_node_get(CT_GET(s->object->node, "metadata"), ct_str_of(field));
    bool is_masked = s->doc->view.is_template && ct_str_has(ct_node_string(node), "xxxxx");
    return is_masked || !ct_words_spell(s->doc->input->roles.quotable, node) ? CT_STR("")
                                                                             : ct_node_string(node);
}

/* As in `Lamp "desk"`. */
static const char *title_of(const subject *s) {
    ct_str name = meta_of(s, "name").len ? meta_of(s, "name") : meta_of(s, "generateName");
    const char *kind = s->object->kind.len ? excerpt(s, s->object->kind) : "object";
    return name.len ? ct_arena_printf(s->scratch, "%s \"%s\"", kind, excerpt(s, name))
                    : ct_arena_printf(s->scratch, "this %s", kind);
}

/* `predicate` follows the object's title. `cause` tells the mistake from others at the same field.
 */
static ct_finding *report(const subject *s, ct_id id, size_t offset, const char *cause,
                          const char *predicate) {
    ct_linter *linter = &s->doc->linter;
    ct_severity severity =
        id == CT_ID_UNCHECKED || id == CT_ID_DEPRECATED_OBJECT ? CT_WARNING : CT_ERROR;
    ct_finding *finding =
        ct_linter_report(linter, id, severity, NULL, NULL, "%s%s", title_of(s), predicate);
    finding->place = ct_locate(linter->locator, linter->file, offset);
    finding->crd = s->crd ? s->crd->name : NULL;
    finding->version = s->crd ? ct_arena_strdup(linter->keep, excerpt(s, s->version)) : NULL;
    finding->identity = finding->cause = ct_arena_strdup(linter->keep, cause);
    /* What keeps an object from being judged is the same whatever its kind. */
    finding->mistake = ct_arena_printf(
        linter->keep, "%s %s %s", id == CT_ID_UNCHECKED ? "" : excerpt(s, s->object->api_version),
        id == CT_ID_UNCHECKED ? "" : excerpt(s, s->object->kind), cause);
    ct_str namespace = meta_of(s, "namespace");
    finding->object = ct_arena_printf(linter->keep, "%s/%s%s%s", excerpt(s, s->object->kind),
                                      excerpt(s, namespace), namespace.len ? "/" : "",
                                      excerpt(s, meta_of(s, "name")));
    return finding;
}

static size_t offset_of(const subject *s, const char *key) {
    const ct_node *node = ct_node_get(s->object->node, ct_str_of(key));
    return node ? node->start : s->object->node->start;
}

static outcome not_judged(const subject *s, const char *why, const char *advice) {
    ct_finding *finding = report(s, CT_ID_UNCHECKED, offset_of(s, "kind"), why,
                                 ct_arena_printf(s->scratch, " was not judged: %s", why));
    if (advice)
        ct_finding_advise(s->doc->linter.keep, finding, "%s", advice);
    return UNCHECKED;
}

static const char *template_advice(const ct_doc *doc) {
    return doc->input->roles.is_template
               ? "pass --render with the chart's folder, or pipe `helm template` to `crdtrim validate -`"
               : "pipe what the template prints to `crdtrim validate -`";
}

static const char build_advice[] = "pipe `kustomize build` to `crdtrim validate -`";

/* A known group that is spelled nearly as the object's, and has its kind. Real groups of one
 * provider are that near to each other, so this is only ever a hint. */
static const char *group_meant(const subject *s) {
    ct_suggestion suggestion = {.typed = ct_arena_copy(s->scratch, s->group)};
    const ct_catalog_crds *all = &s->validation->catalog.all;
    for (size_t i = 0; i < all->len; i++)
        if (ct_str_is(s->object->kind, all->at[i]->kind))
            ct_suggestion_offer(&suggestion, all->at[i]->group);
    return suggestion.distance <= MOST_SLIPS ? suggestion.best : NULL;
}

static outcome count_stray(const subject *s) {
    ct_tally *tally = s->validation->tally;
    const char *meant = s->group.len ? group_meant(s) : NULL;
    const char *name = s->group.len ? excerpt(s, s->group) : "core";
    pthread_mutex_lock(&tally->lock);
    ct_stray_group *group =
        CT_ENTRY(&tally->strays, &tally->arena, ct_str_of(name), ct_stray_group);
    group->name = group->count++ ? group->name : ct_arena_strdup(&tally->arena, name);
    group->meant =
        meant && (!group->meant || strcmp(meant, group->meant) < 0) ? meant : group->meant;
    pthread_mutex_unlock(&tally->lock);
    return WITHOUT_CRD;
}

/* A repository may hold only some CRDs of a group. So unless the user has said where the CRDs are,
 * a kind is wrong only if it is nearly a known one. */
static outcome judge_unknown_kind(const subject *s) {
    const ct_catalog *catalog = &s->validation->catalog;
    const ct_catalog_crds *group = ct_table_get(&catalog->groups, s->group);
    if (!group || s->doc->view.is_template)
        return count_stray(s);
    ct_suggestion suggestion = {.typed = ct_arena_copy(s->scratch, s->object->kind)};
    for (size_t i = 0; i < group->len; i++)
        ct_suggestion_offer(&suggestion, group->at[i]->kind);
    bool is_slip = suggestion.best && suggestion.distance <= MOST_SLIPS;
    if (catalog->unread.len || (!is_slip && !s->doc->pass->options->validate.crds.len))
        return count_stray(s);
    const char *problem =
        ct_arena_printf(s->scratch, " has a kind that no CRD of %s defines%s", group->at[0]->group,
                        ct_suggestion_hint(&suggestion, s->scratch, ""));
    ct_finding *finding =
        report(s, CT_ID_UNKNOWN_KIND, offset_of(s, "kind"),
               excerpt(s, ct_kind_key(s->scratch, s->group, s->object->kind)), problem);
    if (!is_slip)
        ct_finding_advise(s->doc->linter.keep, finding,
                          "correct the kind, or add its CRD with --crds");
    return INVALID;
}

static outcome refuse_version(const subject *s) {
    ct_strvec served = {0};
    for (const ct_catalog_crd *copy = s->crd; copy; copy = copy->next_copy)
        for (size_t i = 0; i < copy->versions.len; i++)
            if (copy->versions.at[i].is_served && !ct_strvec_has(served, copy->versions.at[i].name))
                CT_PUSH(s->scratch, served, copy->versions.at[i].name);
    report(s, CT_ID_UNKNOWN_KIND, offset_of(s, "apiVersion"), "version",
           ct_arena_printf(s->scratch,
                           " has the version `%s`, which its CRD does not serve; it serves %s",
                           excerpt(s, s->version),
                           served.len ? ct_show_list(s->scratch, served, MOST_LISTED) : "none"));
    return INVALID;
}

/* That of a strategic merge patch, or an expression in one of Chainsaw's assertions. */
static bool has_directive(const ct_node *node) {
    ct_str key = ct_node_key(node);
    bool found =
        ct_str_any(key, ct_str_starts, CT_WORDS("$patch", "$retainKeys", "$setElementOrder/")) ||
        (ct_str_starts(key, "(") && ct_str_ends(key, ")"));
    for (size_t i = 0; !found && i < ct_node_count(node); i++)
        found = has_directive(node->kids[i]);
    return found;
}

/* Of an object that is refused: whether it shows that it is only a part of one. */
static bool seems_partial(const subject *s, ct_objections objections) {
    bool lacks_field = false;
    for (size_t i = 0; i < objections.len; i++)
        lacks_field |= strcmp(objections.at[i].violation.cause, "required") == 0 ||
                       ct_str_starts(ct_str_of(objections.at[i].violation.cause), "rule:");
    return has_directive(s->object->node) ||
           (lacks_field && ct_is_named_as_part(s->doc->input->path, ct_str_of(s->crd->plural)));
}

static outcome report_objection(const subject *s, const ct_objection *objection) {
    static const ct_id ids[] = {[CT_OBJECTION_INVALID] = CT_ID_INVALID_OBJECT,
                                [CT_OBJECTION_UNKNOWN_FIELD] = CT_ID_UNKNOWN_FIELD,
                                [CT_OBJECTION_UNCHECKED] = CT_ID_UNCHECKED};
    ct_arena *keep = s->doc->linter.keep;
    const ct_violation *v = &objection->violation;
    bool may_be_patched =
        objection->kind == CT_OBJECTION_INVALID &&
        ct_overlays_may_set(&s->validation->overlays, s->scratch, s->object, objection->field);
    const char *predicate = *v->path ? ct_arena_printf(s->scratch, ": `%s` %s", v->path, v->problem)
                                     : ct_arena_printf(s->scratch, " %s", v->problem);
    ct_finding *finding = report(s, may_be_patched ? CT_ID_UNCHECKED : ids[objection->kind],
                                 objection->offset, v->cause, predicate);
    finding->field = ct_arena_strdup(keep, v->path);
    finding->mistake = ct_arena_printf(keep, "%s %s %s", finding->mistake, objection->field,
                                       objection->kind == CT_OBJECTION_UNCHECKED ? v->problem : "");
    if (s->is_update)
        ct_finding_detail(keep, finding, "judged as an update of the object in --saved");
    if (may_be_patched)
        ct_finding_detail(keep, finding,
                          "a kustomize patch for this object names that field, and may mend it");
    if (may_be_patched || v->advice)
        ct_finding_advise(keep, finding, "%s", may_be_patched ? build_advice : v->advice);
    return finding->severity == CT_ERROR ? INVALID : UNCHECKED;
}

static void keep_stored(const subject *s, const ct_node *stored) {
    ct_arena *keep = s->doc->linter.keep;
    ct_buf out = {0};
    ct_yaml_add(&out, stored);
    ct_str text = ct_buf_finish(&out, keep);
    CT_PUSH(keep, s->doc->results->items, CT_COPY(keep, text));
}

static outcome judge(subject *s) {
    const ct_validation *validation = s->validation;
    const ct_input *input = s->doc->input;
    if (s->doc->view.is_template)
        return not_judged(s, "it is a template", template_advice(s->doc));
    if (input->real && ct_table_get(&validation->overlays.patch_files, ct_str_of(input->real)))
        return not_judged(s, "it is a kustomize patch", build_advice);
    ct_submitter submitter = {{s->scratch, validation->patterns, input->settings->kubernetes.minor,
                               input->roles.quotable},
                              &validation->saved,
                              input->roles.is_rendered,
                              s->doc->pass->options->validate.emits_stored};
    ct_submitted submitted = ct_submit(&submitter, s->crd, s->object);
    ct_objections objections = submitted.verdict.objections;
    if (!submitted.version)
        return refuse_version(s);
    if (submitted.obstacle)
        return not_judged(s, submitted.obstacle, NULL);
    if (submitted.verdict.is_refused && seems_partial(s, objections))
        return not_judged(s, "it seems to be a patch or a test's assertion",
                          "if it is a patch, pipe `kustomize build` to `crdtrim validate -`");
    s->is_judged = true;
    s->is_update = submitted.is_update;
    const char *warning = submitted.version->deprecation;
    if (warning)
        report(s, CT_ID_DEPRECATED_OBJECT, offset_of(s, "apiVersion"), "deprecated",
               ct_arena_printf(s->scratch, " uses %s, which is deprecated%s%s",
                               submitted.version->name, *warning ? ": " : "",
                               ct_str_excerpt(s->scratch, ct_str_of(warning), MOST_OF_WARNING)));
    outcome worst = VALID;
    for (size_t i = 0; i < objections.len; i++) {
        outcome each = report_objection(s, &objections.at[i]);
        worst = worst == INVALID ? worst : each;
    }
    if (worst == VALID && submitted.verdict.stored)
        keep_stored(s, submitted.verdict.stored);
    return worst;
}

static void count(const subject *s, outcome result) {
    ct_tally *tally = s->validation->tally;
    size_t *counts[] = {[VALID] = &tally->counts.valid,
                        [INVALID] = &tally->counts.invalid,
                        [UNCHECKED] = &tally->counts.unchecked,
                        [WITHOUT_CRD] = &tally->counts.without_crd};
    pthread_mutex_lock(&tally->lock);
    ++*counts[result];
    tally->judged += s->is_judged || result == INVALID;
    tally->updates += s->is_update;
    pthread_mutex_unlock(&tally->lock);
}

/* A template that does not parse counts as one object. */
static void report_unparsed(const subject *s) {
    ct_linter *linter = &s->doc->linter;
    if (!ct_catalog_shows_in(&s->validation->catalog, s->doc->tree->source))
        return;
    ct_finding *finding = ct_linter_report(linter, CT_ID_UNCHECKED, CT_WARNING, NULL, NULL,
                                           "this document was not judged: it is a template");
    ct_finding_advise(linter->keep, finding, "%s", template_advice(s->doc));
    count(s, UNCHECKED);
}

/* Without a group, a kind may be any program's. A name in `metadata` shows a manifest. */
static bool lacks_api_version(const subject *s) {
    const ct_catalog_crds *all = &s->validation->catalog.all;
    if (s->group.len || ct_str_is(s->version, "v1") || s->doc->view.is_template ||
        !meta_of(s, "name").len)
        return false;
    for (size_t i = 0; i < all->len; i++) {
        const ct_catalog_crd *crd = all->at[i];
        if (!ct_str_is(s->object->kind, crd->kind))
            continue;
        const char *version = crd->versions.len ? crd->versions.at[0].name : "v1";
        return report(
            s, CT_ID_UNKNOWN_KIND, offset_of(s, s->version.len ? "apiVersion" : "kind"),
            "apiVersion",
            ct_arena_printf(s->scratch,
                            " needs an `apiVersion` with a group and a version, such as `%s/%s`",
                            crd->group, version));
    }
    return false;
}

/* What is no object may be any program's, unless it names a known group. */
static void report_stray(subject s) {
    const ct_node *node = s.doc->objects.stray;
    s.object = &(ct_object){node, ct_node_string(CT_GET(node, "apiVersion")), CT_STR("")};
    if (s.doc->view.is_template || ct_node_string(CT_GET(node, "kind")).len ||
        !ct_table_get(&s.validation->catalog.groups, ct_api_group(s.object->api_version, NULL)))
        return;
    report(&s, CT_ID_UNKNOWN_KIND, node->start, "kind", " has no `kind`");
    count(&s, INVALID);
}

void ct_validate_document(ct_doc *doc, const void *validation) {
    subject of_doc = {validation, doc, .scratch = doc->tree->arena};
    if (doc->tree->error)
        report_unparsed(&of_doc);
    if (doc->objects.stray)
        report_stray(of_doc);
    for (size_t i = 0; i < doc->objects.list.len; i++) {
        subject s = of_doc;
        s.object = &doc->objects.list.at[i];
        s.group = ct_api_group(s.object->api_version, &s.version);
        s.crd = ct_table_get(&s.validation->catalog.by_kind,
                             ct_kind_key(s.scratch, s.group, s.object->kind));
        if (s.crd)
            count(&s, judge(&s));
        else if (lacks_api_version(&s))
            count(&s, INVALID);
        else if (s.object->api_version.len &&
                 !ct_str_among(s.group,
                               CT_WORDS("apiextensions.k8s.io", "kustomize.config.k8s.io")))
            count(&s, judge_unknown_kind(&s));
    }
}
