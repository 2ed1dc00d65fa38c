#include "engine/commands/check_document.h"

#include "engine/advice/remedies.h"
#include "engine/commands/error_ids.h"
#include "engine/commands/legacy_choice.h"
#include "engine/objects/catalog.h"
#include "engine/pass/rendered.h"

/* A linter whose findings are drafts. */
static ct_linter drafter_of(const ct_doc *doc) {
    ct_linter drafter = ct_linter_beside(&doc->linter, doc->linter.rules);
    drafter.only_reports = true;
    return drafter;
}

/* Takes over all that the rules have left but for their drafts. */
static void take_state(ct_doc *doc, const ct_linter *drafter) {
    CT_APPEND(drafter->keep, doc->linter.records, drafter->records);
    doc->linter.ignored = drafter->ignored;
    doc->linter.fatal = drafter->fatal;
    doc->linter.fatal_place = drafter->fatal_place;
}

/* The draft gives the place and the commands. Where Helm has printed the document, that gives the
 * rest. `copy` is as in a finding. */
static void admit(ct_doc *doc, const ct_finding *draft, const ct_summary *copy) {
    const ct_finding *verdict = ct_printed_verdict(doc->pass->printed, doc->tree->arena, draft);
    if (!verdict)
        return;
    ct_finding finding = *draft;
    finding.severity = verdict->severity;
    finding.magnitude = verdict->magnitude;
    finding.message = verdict->message;
    finding.details = verdict->details;
    finding.estimate = verdict->estimate;
    finding.copy = copy;
    if (doc->input->roles.built_by)
        ct_finding_detail(doc->linter.keep, &finding, "this is about what `%s` prints",
                          doc->input->roles.built_by->command);
    CT_PUSH(doc->linter.keep, doc->linter.findings, CT_COPY(doc->linter.keep, finding));
}

/* `object` is one that is no CRD, or NULL for the document as a whole. */
static void check_other(ct_doc *doc, const ct_node *object) {
    ct_linter drafter = drafter_of(doc);
    if (object)
        ct_lint_object(&drafter, object);
    else
        ct_lint_document(&drafter, &doc->view);
    take_state(doc, &drafter);
    for (size_t i = 0; i < drafter.findings.len; i++)
        admit(doc, drafter.findings.at[i], NULL);
}

/* A claim has its composite's schema, and one mistake in that needs one finding. `of_composite`
 * gathers what the composite's drafts say, and where. */
static bool is_news(ct_arena *arena, ct_table *of_composite, ct_doc_crd one,
                    const ct_finding *draft) {
    ct_place anchor = one.result->crd.place;
    bool at_anchor = draft->place.line == anchor.line && draft->place.column == anchor.column;
    ct_place place = at_anchor ? (ct_place){0} : draft->place;
    ct_str key = ct_str_printf(arena, "%s %d %u:%u %s", draft->rule, (int)draft->severity,
                               place.line, place.column, ct_or_empty(draft->field));
    if (!one.is_claim)
        ct_table_add(of_composite, arena, key);
    return !one.is_claim || !ct_table_get(of_composite, key);
}

/* `of_composite` is NULL unless Crossplane generates the CRD. */
static void check_crd(ct_doc *doc, const ct_checking *checking, ct_doc_crd one,
                      ct_table *of_composite) {
    /* Rules know to ask little of a fragment. They would take any other part for a broken CRD. */
    if ((one.result->is_partial && !one.crd->fragment) || !ct_doc_protect(doc, one.crd))
        return;
    ct_legacy_choice_find(doc, one.crd, &checking->in_v1);
    ct_webhooks_find(checking->webhooks, doc, one.crd);
    ct_linter drafter = drafter_of(doc);
    /* Nobody gives a generated CRD to kubectl, and crdtrim never rewrites its definition. */
    drafter.limits &= one.crd->generated ? ~(unsigned)CT_LIMIT_APPLY : ~0U;
    ct_proposals proposals = ct_lint_crd(&drafter, one.crd);
    take_state(doc, &drafter);
    if (!one.crd->generated)
        ct_remedies_price(checking->advisor, checking->prices, doc, one.crd, &proposals);
    size_t first = doc->linter.findings.len;
    bool has_copies = one.result->name_is_known && !one.result->is_partial;
    for (size_t i = 0; i < drafter.findings.len; i++) {
        const ct_finding *draft = drafter.findings.at[i];
        if (!of_composite || is_news(doc->tree->arena, of_composite, one, draft))
            admit(doc, draft, has_copies ? &one.result->crd : NULL);
    }
    ct_error_ids_add(doc, one.crd, first);
}

void ct_check_document(ct_doc *doc, const void *data) {
    const ct_checking *checking = data;
    ct_take_fingerprints(doc, checking->names);
    doc->view.is_patch = doc->input->roles.is_patch;
    check_other(doc, NULL);
    ct_error_ids_add(doc, NULL, 0);
    for (size_t i = 0, next_crd = 0; i < doc->objects.list.len; i++) {
        const ct_object *object = &doc->objects.list.at[i];
        if (next_crd < doc->crds.len && doc->crds.at[next_crd].crd->node == object->node) {
            check_crd(doc, checking, doc->crds.at[next_crd++], NULL);
        } else {
            check_other(doc, object->node);
            ct_note_custom_kind(doc, object);
        }
    }
    ct_table of_composite = {0};
    for (size_t i = 0; i < doc->generated.len; i++) {
        of_composite = doc->generated.at[i].is_claim ? of_composite : (ct_table){0};
        check_crd(doc, checking, doc->generated.at[i], &of_composite);
    }
    ct_target target = ct_input_target(doc->tree->arena, doc->input);
    for (size_t i = 0; i < doc->linter.findings.len; i++)
        ct_remedies_aim(checking->advisor, doc->linter.keep, doc->linter.findings.at[i], &target);
}
