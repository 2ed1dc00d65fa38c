#include "engine/objects/subject.h"

#include "manifest/words.h"

#include <zlib.h>

enum { MOST_OF_NAME = 80 };

const char *ct_subject_quote(const ct_subject *s, ct_str text) {
    bool is_in_crd =
        s->crd && (ct_str_is(text, s->crd->kind) || ct_catalog_version_named(s->crd, text));
    return is_in_crd || ct_words_spell_text(s->doc->input->roles.quotable, text)
               ? ct_str_excerpt(s->scratch, text, MOST_OF_NAME)
               : "***";
}

ct_str ct_subject_meta(const ct_subject *s, const char *field) {
    const ct_node *node = ct_node_get(CT_GET(s->object->node, "metadata"), ct_str_of(field));
    bool is_masked = s->doc->view.is_template && ct_str_has(ct_node_string(node), "xxxxx");
    return is_masked || !ct_words_spell(s->doc->input->roles.quotable, node) ? CT_STR("")
                                                                             : ct_node_string(node);
}

/* As in `Lamp "desk"`. */
static const char *title_of(const ct_subject *s) {
    ct_str name = ct_subject_meta(s, "name").len ? ct_subject_meta(s, "name")
                                                 : ct_subject_meta(s, "generateName");
    const char *kind = s->object->kind.len && !ct_str_starts(s->object->kind, "ENC[")
                           ? ct_subject_quote(s, s->object->kind)
                           : "object";
    return name.len ? ct_arena_printf(s->scratch, "%s \"%s\"", kind, ct_subject_quote(s, name))
                    : ct_arena_printf(s->scratch, "this %s", kind);
}

ct_finding *ct_subject_report(const ct_subject *s, ct_id id, size_t offset, const char *cause,
                              const char *predicate) {
    ct_linter *linter = &s->doc->linter;
    bool is_warning =
        id == CT_ID_UNCHECKED || id == CT_ID_DEPRECATED_OBJECT || id == CT_ID_NEWER_SERVER;
    ct_severity severity = is_warning ? CT_WARNING : CT_ERROR;
    ct_finding *finding =
        ct_linter_report(linter, id, severity, NULL, NULL, "%s%s", title_of(s), predicate);
    finding->place = ct_locate(linter->locator, linter->file, offset);
    if (s->doc->input->roles.built_by)
        ct_finding_detail(linter->keep, finding, "this is about what `%s` prints",
                          s->doc->input->roles.built_by->command);
    finding->crd = s->crd ? s->crd->name : NULL;
    finding->version =
        s->crd ? ct_arena_strdup(linter->keep, ct_subject_quote(s, s->version)) : NULL;
    finding->identity = finding->cause = ct_arena_strdup(linter->keep, cause);
    /* What keeps an object from being judged is the same whatever its kind. */
    finding->mistake =
        ct_arena_printf(linter->keep, "%s %s %s",
                        id == CT_ID_UNCHECKED ? "" : ct_subject_quote(s, s->object->api_version),
                        id == CT_ID_UNCHECKED ? "" : ct_subject_quote(s, s->object->kind), cause);
    ct_str namespace = ct_subject_meta(s, "namespace");
    ct_str name = ct_subject_meta(s, "name");
    /* A baseline must still tell apart objects whose names may not be quoted. */
    ct_str hidden = ct_node_string(CT_GET(CT_GET(s->object->node, "metadata"), "name"));
    if (!name.len && hidden.len && s->doc->input->roles.is_rendered)
        name =
            ct_str_printf(s->scratch, "#%08lx", crc32_z(0, (const Bytef *)hidden.ptr, hidden.len));
    finding->object =
        ct_arena_printf(linter->keep, "%s/%s%s%s", ct_subject_quote(s, s->object->kind),
                        ct_subject_quote(s, namespace), namespace.len ? "/" : "",
                        ct_str_excerpt(s->scratch, name, MOST_OF_NAME));
    return finding;
}

size_t ct_subject_offset(const ct_subject *s, const char *key) {
    const ct_node *node = ct_node_get(s->object->node, ct_str_of(key));
    return node ? node->start : s->object->node->start;
}

ct_object_fate ct_subject_pass_over(const ct_subject *s, const char *why, const char *advice) {
    ct_finding *finding =
        ct_subject_report(s, CT_ID_UNCHECKED, ct_subject_offset(s, "kind"), why,
                          ct_arena_printf(s->scratch, " was not judged: %s", why));
    if (advice)
        ct_finding_advise(s->doc->linter.keep, finding, "%s", advice);
    return CT_OBJECT_UNCHECKED;
}

const char *ct_template_advice(const ct_doc *doc) {
    return doc->input->roles.is_template
               ? "pass --render with the chart's folder, or pipe `helm template` to crdtrim, with `-` as the PATH"
               : "pipe what the template prints to crdtrim, with `-` as the PATH";
}

void ct_subject_count(const ct_subject *s, ct_object_fate fate) {
    ct_tally *tally = s->validation->tally;
    size_t *counts[] = {[CT_OBJECT_VALID] = &tally->counts.valid,
                        [CT_OBJECT_INVALID] = &tally->counts.invalid,
                        [CT_OBJECT_UNCHECKED] = &tally->counts.unchecked,
                        [CT_OBJECT_WITHOUT_CRD] = &tally->counts.without_crd};
    pthread_mutex_lock(&tally->lock);
    ++*counts[fate];
    tally->judged += s->is_judged || fate == CT_OBJECT_INVALID;
    if (s->is_judged)
        tally->kubernetes = CT_MAX(tally->kubernetes, s->doc->input->settings->kubernetes.minor);
    tally->updates += s->is_update;
    pthread_mutex_unlock(&tally->lock);
}
