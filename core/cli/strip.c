#include "cli/evidence.h"
#include "cli/pass.h"

#include "crd/collapse.h"
#include "rewrite/safety.h"

typedef struct request {
    bool docs, minify, reshapes;
    ct_docs_request docs_request;
    ct_loaded_rules fixes, stubs;
    ct_fields drops; /* a version's name stands as a path of one segment */
    ct_fields collapses;
    ct_safeguards safeguards;
} request;

static void propose_drops(ct_arena *arena, const request *r, const ct_version *version,
                          ct_edits *edits) {
    bool drops = false;
    for (size_t i = 0; i < r->drops.len; i++) {
        ct_field *drop = r->drops.at[i];
        if (ct_str_equal(drop->segments.at[0], version->name) &&
            ct_field_fits_crd(drop, version->crd->name))
            drop->matched = drops = true;
    }
    if (drops)
        CT_PUSH(
            arena, *edits,
            (ct_edit){.node = version->node, .origin = "--drop-version", .class_ = CT_BEHAVIOUR});
}

static void propose_collapses(ct_arena *arena, ct_field *field, const ct_version *version,
                              ct_edits *edits) {
    CT_EACH_SCHEMA(schema, version) {
        bool named = schema->link == CT_LINK_PROPERTY || schema->link == CT_LINK_ROOT;
        if (!named || schema->in_junctor || ct_field_reach(field, schema) != CT_AT_FIELD)
            continue;
        const ct_schema *target = ct_collapse_target(schema);
        /* A wildcard means the fields that have something to collapse. */
        bool passed_over = (field->any_one | field->any_many) && !target->first_child;
        if (!passed_over && !ct_collapse_is_done(target))
            CT_PUSH(arena, *edits, ct_edit_collapse(arena, target));
    }
}

static void note_unstubbed(ct_doc *doc, const ct_crd *crd) {
    CT_EACH_VERSION(version, crd) {
        if (version->served || !version->schema || ct_collapse_is_done(version->schema) ||
            !(crd->equal_schemas || version->storage))
            continue;
        ct_linter_report(
            &doc->linter, "strip/kept", CT_NOTE, crd, version->node,
            ct_arena_printf(
                doc->linter.keep, "%.*s keeps the schema of its unserved version %.*s: %s",
                CT_FMT(crd->name), CT_FMT(version->name),
                version->storage
                    ? "it is the storage version"
                    : "etcd stores its equal schemas once, so a stub would make it bigger"));
    }
}

/* A JSON patch or a replacement such as /spec/versions/1/... hits whatever is there afterwards. */
static void warn_of_patches(ct_doc *doc) {
    static const char *const spellings[] = {"/spec/versions/", "spec.versions."};
    ct_str text = doc->tree->source;
    for (size_t i = 0; i < CT_LENGTH(spellings); i++) {
        size_t len = strlen(spellings[i]);
        const char *end = text.ptr + text.len;
        for (const char *at = text.ptr; (at = memmem(at, (size_t)(end - at), spellings[i], len));
             at += len) {
            if (at + len == end || !ct_is_digit(at[len]))
                continue;
            ct_node place = {.entry = (uint32_t)(at - text.ptr)};
            ct_finding *finding =
                ct_linter_report(&doc->linter, "strip/indexed-patch", CT_WARNING, NULL, &place,
                                 "this kustomize patch addresses a CRD's version by its index");
            CT_PUSH(
                doc->linter.keep, finding->details,
                "check it: once a version is dropped or stubbed, it may hit another version, or nothing");
            return;
        }
    }
}

static void strip_document(ct_doc *doc, const void *data) {
    const request *r = data;
    ct_arena *arena = doc->tree->arena;
    ct_edits accepted = {0};
    bool refused = false;
    if (r->reshapes && !doc->crds.len)
        warn_of_patches(doc);
    for (size_t i = 0; i < doc->crds.len && ct_doc_protect(doc, doc->crds.at[i].crd); i++) {
        const ct_crd *crd = doc->crds.at[i].crd;
        ct_edits edits = ct_doc_proposals(doc, &r->fixes, crd, true);
        ct_edits stubs = ct_doc_proposals(doc, &r->stubs, crd, false);
        CT_APPEND(arena, edits, stubs);
        CT_EACH_VERSION(version, crd) {
            propose_drops(arena, r, version, &edits);
            for (size_t j = 0; j < r->collapses.len; j++)
                propose_collapses(arena, r->collapses.at[j], version, &edits);
        }
        if (r->docs)
            ct_docs_propose(arena, crd, &r->docs_request, &edits);
        ct_plan plan = ct_plan_make(doc->tree, crd, edits);
        ct_safety_check(&r->safeguards, doc->tree, crd, &plan);
        ct_safety_explain(&r->safeguards, &doc->linter, crd, &plan);
        if (r->stubs.len && !plan.refusal)
            note_unstubbed(doc, crd);
        ct_doc_accept(doc, &doc->crds.at[i], &plan, &accepted);
        refused |= plan.refusal != NULL;
    }
    ct_doc_rewrite(doc, accepted, r->minify && !refused);
}

static bool read_fixes(ct_session *session, request *r) {
    const ct_strvec *ids = &session->args.values[CT_FLAG_FIX];
    for (size_t i = 0; i < ids->len; i++)
        if (!ct_unless(session, ct_registry_select(&session->registry, ids->at[i], &r->fixes)))
            return false;
    for (size_t i = 0; i < session->registry.entries.len; i++)
        if (session->registry.entries.at[i]->rule.flags & CT_RULE_GUARD)
            CT_PUSH(&session->arena, r->safeguards.guards, session->registry.entries.at[i]);
    return !ct_arg(&session->args, CT_FLAG_STUB_UNSERVED) ||
           ct_unless(session,
                     ct_registry_select(&session->registry, "versions/unserved", &r->stubs));
}

static bool read_request(ct_session *session, request *r) {
    const ct_args *args = &session->args;
    ct_docs_request *docs = &r->docs_request;
    *docs = CT_ALL_DOCS;
    if (!ct_session_count(session, CT_FLAG_KEEP_DEPTH, &docs->keep_depth) ||
        !ct_session_count(session, CT_FLAG_MAX_LENGTH, &docs->max_length) ||
        !ct_session_fields(session, CT_FLAG_ONLY, &docs->only) ||
        !ct_session_fields(session, CT_FLAG_COLLAPSE, &r->collapses) ||
        !ct_session_fields(session, CT_FLAG_DROP_VERSION, &r->drops) || !read_fixes(session, r))
        return false;
    for (size_t i = 0; i < r->drops.len; i++)
        if (r->drops.at[i]->segments.len != 1)
            return ct_fail(session, "--drop-version takes [CRD:]NAME, not `%s`",
                           r->drops.at[i]->written);
    r->minify = ct_arg(args, CT_FLAG_MINIFY);
    r->reshapes = r->drops.len || r->collapses.len || r->stubs.len;
    for (size_t i = 0; i < r->fixes.len; i++)
        r->reshapes |= ct_rule_has_name(r->fixes.at[i]->rule.id, "versions");
    r->docs = ct_arg(args, CT_FLAG_DOCS) || docs->keep_depth >= 0 || docs->max_length >= 0 ||
              docs->only.len || !(r->minify || r->reshapes || r->fixes.len);
    return ct_evidence_read(session, CT_FLAG_USED_BY, &r->safeguards.usage,
                            &r->safeguards.history) &&
           ct_evidence_read(session, CT_FLAG_SAVED, NULL, &r->safeguards.history);
}

void ct_run_strip(ct_session *session) {
    request r = {0};
    ct_inputs inputs;
    ct_pass pass = {.session = session, .inputs = &inputs, .document = strip_document, .data = &r};
    if (!read_request(session, &r) || !ct_inputs_of_command(session, &inputs) ||
        !ct_pass_choose_destination(&pass))
        return;
    r.safeguards.has_saved = ct_arg(&session->args, CT_FLAG_SAVED);
    if (r.safeguards.has_saved && !r.safeguards.history.len) {
        ct_fail(session,
                "--saved holds no CRD with status.storedVersions; save `kubectl get crd -o yaml`");
        return;
    }
    if (r.reshapes)
        ct_evidence_read_history(session, &inputs, &r.safeguards.history);
    ct_pass_run_for_report(&pass);
    ct_evidence_warn_of_blind_spots(session, &r.safeguards.usage);
    ct_session_warn_unmatched(session, "keep", &session->keep.fields);
    ct_session_warn_unmatched(session, "--only", &r.docs_request.only);
    ct_session_warn_unmatched(session, "--collapse", &r.collapses);
    ct_session_warn_unmatched(session, "--drop-version", &r.drops);
    ct_session_report(session);
}
