#include "cli/select.h"

#include "cli/evidence.h"
#include "manifest/template.h"

static bool has_dynamic_identity(const ct_crd *crd) {
    const ct_node *metadata = CT_GET(crd->node, "metadata");
    const ct_node *names = CT_GET(crd->spec, "names");
    const ct_node *parts[] = {metadata,  CT_GET(metadata, "name"),
                              crd->spec, CT_GET(crd->spec, "group"),
                              names,     CT_GET(names, "kind")};
    for (size_t i = 0; i < CT_LENGTH(parts); i++)
        if (ct_node_is_dynamic(parts[i]))
            return true;
    return false;
}

static void decide(const ct_doc *doc, const ct_selection *r, const ct_crd *crd, ct_row *row) {
    ct_arena *keep = doc->linter.keep;
    const ct_use *use = ct_usage_of(&r->usage, crd->group, crd->kind);
    const ct_mention *activation = use ? NULL : ct_usage_activation(&r->usage, crd->name);
    if (use || activation) {
        row->kept_for = use ? use->place : activation->place;
        row->kept_why = use ? "used" : ct_arena_printf(keep, "activated by %s", activation->text);
    }
    for (size_t i = 0; !row->kept_why && i < r->patterns.len; i++)
        if (ct_pattern_names_row(r->patterns.at[i], row))
            row->kept_why = ct_arena_printf(keep, "matches %s", r->patterns.at[i]);
    if (!row->kept_why && ct_is_provider_config(crd->kind))
        row->kept_why = "configures the provider";
    if (!row->kept_why && has_dynamic_identity(crd))
        row->kept_why = "its name depends on the chart's values";
    if (!row->kept_why && !ct_template_stands_alone(doc->tree))
        row->kept_why = "other documents may need its Helm actions";
    row->left_out = !row->kept_why;
}

static void select_document(ct_doc *doc, const void *data) {
    ct_edits edits = {0};
    for (size_t i = 0; i < doc->crds.len; i++) {
        const ct_doc_crd *crd = &doc->crds.at[i];
        decide(doc, data, crd->crd, crd->row);
        if (!crd->row->left_out)
            continue;
        crd->row->after = (ct_cost){0};
        CT_PUSH(doc->tree->arena, edits, (ct_edit){.node = crd->crd->node, .class_ = CT_BEHAVIOUR});
    }
    doc->dropped = edits.len && edits.len == doc->objects.list.len;
    if (!doc->dropped)
        ct_doc_rewrite(doc, edits, false);
}

static bool read_request(ct_session *session, ct_selection *r, ct_usage *policy) {
    const ct_args *args = &session->args;
    const char *against = ct_arg(args, CT_FLAG_AGAINST);
    r->patterns = args->values[CT_FLAG_MATCH];
    if (!ct_arg(args, CT_FLAG_USED_BY) && (against || !r->patterns.len))
        return ct_fail(session, against ? "--against needs --used-by"
                                        : "select needs --used-by PATH or --match PATTERN");
    if (ct_arg_choice(args, CT_FLAG_EMIT) != CT_EMIT_MANIFESTS &&
        (ct_arg(args, CT_FLAG_OUTPUT) || ct_arg(args, CT_FLAG_DIFF) || ct_arg(args, CT_FLAG_CHECK)))
        return ct_fail(session, "-o, --diff and --check go with `--emit manifests` only");
    if (!ct_evidence_read(session, CT_FLAG_USED_BY, &r->usage, NULL) ||
        !ct_evidence_read(session, CT_FLAG_AGAINST, policy, NULL))
        return false;
    return !against || policy->policies ||
           ct_fail_at(session, (ct_place){.file = against},
                      "it holds no ManagedResourceActivationPolicy");
}

void ct_run_select(ct_session *session) {
    const ct_args *args = &session->args;
    ct_selection r = {0};
    ct_usage policy = {0};
    ct_inputs inputs;
    ct_pass pass = {.session = session, .inputs = &inputs, .document = select_document, .data = &r};
    if (!read_request(session, &r, &policy) || !ct_inputs_of_command(session, &inputs) ||
        !ct_pass_choose_destination(&pass))
        return;
    int emit = ct_arg_choice(args, CT_FLAG_EMIT);
    if (pass.destination == CT_TO_STDOUT &&
        (emit != CT_EMIT_MANIFESTS || (policy.policies && !ct_arg(args, CT_FLAG_EMIT)))) {
        pass.destination = CT_NOWHERE;
        session->payload_on_stdout = emit != CT_EMIT_MANIFESTS;
    }
    session->report.why = ct_arg(args, CT_FLAG_WHY);
    ct_pass_run_for_report(&pass);
    if (emit != CT_EMIT_MANIFESTS)
        ct_select_print_list(session, emit);
    ct_evidence_warn_of_blind_spots(session, &r.usage);
    ct_select_warn(&pass, &r);
    if (policy.policies)
        ct_select_check_policy(session, &r, &policy);
    ct_session_report(session);
}
