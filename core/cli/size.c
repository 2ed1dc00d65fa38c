#include "cli/pass.h"

#include "crd/collapse.h"
#include "rewrite/plan.h"

static ct_cost cost_after(ct_doc *doc, const ct_crd *crd, ct_edits edits) {
    ct_arena before = *doc->tree->arena;
    ct_plan plan = ct_plan_make(doc->tree, crd, edits);
    ct_cost cost = *crd->cost;
    if (plan.edits.len && plan.cost.etcd_bytes <= cost.etcd_bytes) {
        ct_cost saving = ct_plan_saving(doc->tree, crd, &plan);
        ct_cost_add(&cost, &saving, -1);
    }
    ct_arena_rewind(doc->tree->arena, &before);
    return cost;
}

static void price_levers(ct_doc *doc, const void *data) {
    (void)data;
    ct_arena *arena = doc->tree->arena;
    for (size_t i = 0; i < doc->crds.len && ct_doc_protect(doc, doc->crds.at[i].crd); i++) {
        const ct_crd *crd = doc->crds.at[i].crd;
        ct_edits docs = {0};
        ct_edits stubs = {0};
        ct_edits drops = {0};
        ct_docs_propose(arena, crd, &CT_ALL_DOCS, &docs);
        CT_EACH_VERSION(version, crd) {
            if (version->storage || crd->shared_schema)
                continue;
            if (!version->served && version->schema && !ct_collapse_is_done(version->schema))
                CT_PUSH(arena, stubs, ct_edit_collapse(arena, version->schema));
            if (!version->stored)
                CT_PUSH(arena, drops, (ct_edit){.node = version->node, .class_ = CT_BEHAVIOUR});
        }
        ct_row *row = doc->crds.at[i].row;
        row->without_docs = cost_after(doc, crd, docs);
        row->stubbed = cost_after(doc, crd, stubs);
        row->storage_only = cost_after(doc, crd, drops);
    }
}

void ct_run_size(ct_session *session) {
    ct_inputs inputs;
    if (!ct_inputs_of_command(session, &inputs))
        return;
    session->report.by = (ct_grouping)ct_arg_choice(&session->args, CT_FLAG_BY);
    ct_pass_run_for_report(
        &(ct_pass){.session = session, .inputs = &inputs, .document = price_levers});
    ct_session_report(session);
}
