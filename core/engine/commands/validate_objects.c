#include "engine/commands/validate_objects.h"

#include "base/units.h"
#include "crd/partial.h"
#include "engine/objects/reprint.h"
#include "engine/objects/strays.h"
#include "engine/objects/submit.h"
#include "manifest/emit.h"

enum { MOST_OF_WARNING = 256, MOST_LISTED = 8 };

static const char build_advice[] =
    "pass --render with the kustomization's folder, to judge what it builds";

static const char crd_build_advice[] =
    "pass --render, and the folder of the CRD's kustomization with --crds";

static ct_object_fate refuse_version(const ct_subject *s) {
    ct_strvec served = {0};
    for (const ct_catalog_crd *copy = s->crd; copy; copy = copy->next_copy)
        for (size_t i = 0; i < copy->versions.len; i++)
            if (copy->versions.at[i].is_served && !ct_strvec_has(served, copy->versions.at[i].name))
                CT_PUSH(s->scratch, served, copy->versions.at[i].name);
    ct_subject_report(
        s, CT_ID_UNKNOWN_KIND, ct_subject_offset(s, "apiVersion"), "version",
        ct_arena_printf(s->scratch,
                        " has the version `%s`, which its CRD does not serve; it serves %s",
                        ct_subject_quote(s, s->version),
                        served.len ? ct_show_list(s->scratch, served, MOST_LISTED) : "none"));
    return CT_OBJECT_INVALID;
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

/* Whether the objection would stand however much were added to the object. */
static bool is_final(const ct_objection *objection) {
    return ct_str_among(ct_str_of(objection->violation.cause),
                        CT_WORDS("unknown", "type", "enum", "pattern", "format", "minimum",
                                 "maximum", "maxLength"));
}

/* Whether an object lacks something, and its file's name says that it is only a part of one. */
static bool seems_partial(const ct_subject *s, ct_objections objections) {
    bool lacks_field = false;
    for (size_t i = 0; i < objections.len; i++)
        lacks_field |= strcmp(objections.at[i].violation.cause, "required") == 0 ||
                       ct_str_starts(ct_str_of(objections.at[i].violation.cause), "rule:");
    return lacks_field && !s->doc->input->roles.is_resource && !s->doc->input->roles.built_by &&
           ct_is_named_as_part(s->doc->input->path, ct_str_of(s->crd->plural));
}

/* Why the server may never see what is wrong; or NULL. */
static const char *excuse_for(const ct_subject *s, const ct_objection *objection) {
    if (objection->kind == CT_OBJECTION_UNCHECKED)
        return NULL;
    if (ct_overlays_may_set(s->kustomizations, s->object, objection->field))
        return "kustomize changes this object, and may mend that";
    if (ct_overlays_may_declare(&s->validation->overlays, s->crd->name, objection->field))
        return "a kustomize patch for its CRD names that field, and may allow it";
    return NULL;
}

static ct_finding *report_violation(const ct_subject *s, ct_id id, const ct_objection *objection) {
    ct_arena *keep = s->doc->linter.keep;
    const ct_violation *v = &objection->violation;
    const char *predicate = *v->path ? ct_arena_printf(s->scratch, ": `%s` %s", v->path, v->problem)
                                     : ct_arena_printf(s->scratch, " %s", v->problem);
    ct_finding *finding = ct_subject_report(s, id, objection->offset, v->cause, predicate);
    finding->field = ct_arena_strdup(keep, v->path);
    finding->mistake = ct_arena_printf(keep, "%s %s %s", finding->mistake, objection->field,
                                       objection->kind == CT_OBJECTION_UNCHECKED ? v->problem : "");
    if (s->is_update)
        ct_finding_detail(keep, finding, "judged as an update of the object in --saved");
    return finding;
}

static ct_object_fate report_objection(const ct_subject *s, const ct_objection *objection) {
    static const ct_id ids[] = {[CT_OBJECTION_INVALID] = CT_ID_INVALID_OBJECT,
                                [CT_OBJECTION_UNKNOWN_FIELD] = CT_ID_UNKNOWN_FIELD,
                                [CT_OBJECTION_UNCHECKED] = CT_ID_UNCHECKED};
    ct_arena *keep = s->doc->linter.keep;
    const ct_violation *v = &objection->violation;
    const char *excuse = excuse_for(s, objection);
    bool has_variable_key = ct_has_enclosed_variable(ct_str_of(v->path));
    ct_finding *finding = report_violation(
        s, excuse || has_variable_key ? CT_ID_UNCHECKED : ids[objection->kind], objection);
    if (excuse)
        ct_finding_detail(keep, finding, "%s", excuse);
    const char *advice = has_variable_key ? "fill in the placeholder first" : v->advice;
    if (excuse || advice)
        ct_finding_advise(keep, finding, "%s", excuse ? build_advice : advice);
    return finding->severity == CT_ERROR ? CT_OBJECT_INVALID : CT_OBJECT_UNCHECKED;
}

static ct_object_fate report_objections(const ct_subject *s, ct_objections objections) {
    ct_object_fate worst = CT_OBJECT_VALID;
    for (size_t i = 0; i < objections.len; i++) {
        ct_object_fate each = report_objection(s, &objections.at[i]);
        worst = worst == CT_OBJECT_INVALID ? worst : each;
    }
    if (objections.len >= CT_MOST_OBJECTIONS)
        ct_subject_report(s, CT_ID_UNCHECKED, s->object->node->start, "limit",
                          " has reached the limit of 100 errors, and may have more");
    return worst;
}

/* Of an object that the oldest server accepts. */
static void warn_of_newer_servers(const ct_subject *s, ct_submitter submitter) {
    ct_arena *keep = s->doc->linter.keep;
    int oldest = submitter.validator.kubernetes;
    submitter.validator.kubernetes = CT_KUBERNETES_LAST_KNOWN;
    ct_submitted submitted = ct_submit(&submitter, s->crd, s->object);
    for (size_t i = 0; !submitted.obstacle && i < submitted.verdict.objections.len; i++) {
        const ct_objection *objection = &submitted.verdict.objections.at[i];
        if (objection->kind != CT_OBJECTION_INVALID || excuse_for(s, objection))
            continue;
        ct_finding *finding = report_violation(s, CT_ID_NEWER_SERVER, objection);
        ct_finding_detail(keep, finding, "Kubernetes 1.%d accepts it, but 1.%d does not", oldest,
                          CT_KUBERNETES_LAST_KNOWN);
        if (objection->violation.advice)
            ct_finding_advise(keep, finding, "%s", objection->violation.advice);
    }
}

static void keep_stored(const ct_subject *s, const ct_node *stored) {
    ct_arena *keep = s->doc->linter.keep;
    ct_buf out = {0};
    ct_yaml_add(&out, stored);
    ct_str text = ct_buf_finish(&out, keep);
    CT_PUSH(keep, s->doc->results->items, CT_COPY(keep, text));
}

/* A file that a kustomization lists may also be applied as it is, so both forms must agree. */
static bool depends_on_kustomize(const ct_subject *s, const ct_submitter *submitter,
                                 ct_submitted written, ct_reprint reprint) {
    ct_object printed = {reprint.object, s->object->api_version, s->object->kind};
    return printed.node &&
           ct_submit(submitter, s->crd, &printed).verdict.is_refused != written.verdict.is_refused;
}

static ct_object_fate report_bad_key(const ct_subject *s, ct_reprint reprint) {
    static const struct {
        const char *cause, *predicate, *advice;
    } faults[] = {
        [CT_KEY_REPEATED] =
            {"repeated",
             " has this key twice; kubectl takes the last one, but `kustomize build` fails",
             "remove one of the two"},
        [CT_KEY_NO_STRING] = {
            "key",
            " has a key that is no string; kubectl makes it one, but `kustomize build` fails",
            "put the key in quotes"}};
    ct_finding *finding =
        ct_subject_report(s, CT_ID_UNCHECKED, reprint.bad_entry->entry, faults[reprint.fault].cause,
                          faults[reprint.fault].predicate);
    ct_finding_advise(s->doc->linter.keep, finding, "%s", faults[reprint.fault].advice);
    return CT_OBJECT_UNCHECKED;
}

static ct_object_fate judge(ct_subject *s) {
    const ct_validation *validation = s->validation;
    const ct_input *input = s->doc->input;
    if (s->doc->view.is_template)
        return ct_subject_pass_over(s, "it is a template", ct_template_advice(s->doc));
    if (input->real && ct_table_get(&validation->overlays.patch_files, ct_str_of(input->real)))
        return ct_subject_pass_over(s, "it is a kustomize patch", build_advice);
    ct_submitter submitter = {{s->scratch, validation->patterns, input->settings->kubernetes.minor,
                               input->roles.quotable, validation->passed},
                              &validation->saved,
                              input->roles.is_rendered,
                              s->doc->pass->options->validate.emits_stored,
                              s->commented};
    ct_submitted submitted = ct_submit(&submitter, s->crd, s->object);
    ct_objections objections = submitted.verdict.objections;
    if (!submitted.version && ct_has_placeholder(s->version))
        return ct_subject_pass_over(s, "its version has a placeholder", "fill that in first");
    if (!submitted.version && ct_overlays_may_set(s->kustomizations, s->object, "/apiVersion"))
        return ct_subject_pass_over(s, "its version is not served, but kustomize may change that",
                                    build_advice);
    bool may_serve_others = ct_overlays_may_change_serving(&validation->overlays, s->crd->name);
    if (!submitted.version && may_serve_others)
        return ct_subject_pass_over(s, "its version is not served, but kustomize changes the CRD",
                                    crd_build_advice);
    if (!submitted.version)
        return refuse_version(s);
    if (submitted.obstacle)
        return ct_subject_pass_over(s, submitted.obstacle, NULL);
    ct_reprint reprint = ct_reprint_object(s->kustomizations, s->doc->tree, s->object->node);
    s->is_judged = !reprint.bad_entry && depends_on_kustomize(s, &submitter, submitted, reprint);
    if (s->is_judged)
        return ct_subject_pass_over(
            s,
            submitted.verdict.is_refused
                ? "it is refused as it is written, but not as kustomize prints it"
                : "it is valid as it is written, but not as kustomize prints it",
            build_advice);
    bool is_directed = submitted.verdict.is_refused && has_directive(s->object->node);
    if (is_directed || seems_partial(s, objections)) {
        CT_FILTER(objections, i, !is_directed && is_final(&objections.at[i]));
        if (!objections.len)
            return ct_subject_pass_over(
                s, "it seems to be a patch or a test's assertion",
                "if it is a patch, pass --render with its kustomization's folder");
    }
    s->is_judged = true;
    s->is_update = submitted.is_update;
    const char *warning = submitted.version->deprecation;
    if (warning)
        ct_subject_report(
            s, CT_ID_DEPRECATED_OBJECT, ct_subject_offset(s, "apiVersion"), "deprecated",
            ct_arena_printf(s->scratch, " uses %s, which is deprecated%s%s",
                            submitted.version->name, *warning ? ": " : "",
                            ct_str_excerpt(s->scratch, ct_str_of(warning), MOST_OF_WARNING)));
    ct_object_fate fate = report_objections(s, objections);
    if (fate == CT_OBJECT_VALID && reprint.bad_entry)
        return report_bad_key(s, reprint);
    if (fate == CT_OBJECT_VALID && ct_overlays_may_set(s->kustomizations, s->object, ""))
        return ct_subject_pass_over(s, "it is valid as it is written, but kustomize changes it",
                                    build_advice);
    if (fate == CT_OBJECT_VALID &&
        (may_serve_others ||
         ct_overlays_may_restrict(&validation->overlays, s->crd->name, s->object->node)))
        return ct_subject_pass_over(
            s, "it meets its CRD as that is written, but kustomize changes the CRD",
            crd_build_advice);
    if (fate == CT_OBJECT_VALID && submitted.verdict.newer_may_refuse)
        warn_of_newer_servers(s, submitter);
    if (fate == CT_OBJECT_VALID && submitted.verdict.stored)
        keep_stored(s, submitted.verdict.stored);
    return fate;
}

/* kustomize reads such an object itself, and does not print it. */
static bool is_local(const ct_subject *s) {
    const ct_node *annotations = CT_GET(CT_GET(s->object->node, "metadata"), "annotations");
    const ct_node *mark = CT_GET(annotations, "config.kubernetes.io/local-config");
    return s->kustomizations.len && mark && !ct_str_is(ct_node_text(mark), "false");
}

void ct_validate_document(ct_doc *doc, const void *validation) {
    ct_subject of_doc = {validation, doc, .scratch = doc->tree->arena};
    ct_judge_stray_document(of_doc);
    if (doc->tree->error)
        return;
    of_doc.kustomizations = ct_overlays_over(&of_doc.validation->overlays, of_doc.scratch,
                                             ct_input_stands_at(doc->input));
    if (!doc->input->roles.is_rendered && ct_str_has(doc->tree->source, "#{"))
        of_doc.commented = doc->tree->source;
    const ct_overlays *overlays = &of_doc.validation->overlays;
    ct_str real = ct_str_of(ct_or_empty(doc->input->real));
    if (ct_table_get(&overlays->data_files, real) && !ct_table_get(&overlays->users, real))
        return;
    for (size_t i = 0; i < doc->objects.list.len; i++) {
        ct_subject s = of_doc;
        s.object = &doc->objects.list.at[i];
        s.group = ct_api_group(s.object->api_version, &s.version);
        s.crd = ct_catalog_crd_of(&s.validation->catalog, s.scratch, s.object);
        if (is_local(&s))
            continue;
        if (s.crd)
            ct_subject_count(&s, judge(&s));
        else if (!s.validation->has_some_crds)
            ct_judge_stray_object(&s);
    }
}
