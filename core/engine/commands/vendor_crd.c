#include "engine/commands/vendor_crd.h"

#include "compare/guard_errors.h"
#include "cost/sizer.h"
#include "engine/commands/vendor_folder.h"
#include "engine/pass/loosening.h"
#include "engine/pass/selection.h"
#include "manifest/build.h"
#include "manifest/emit.h"
#include "rewrite/read_back.h"
#include "rewrite/reshape.h"

static const char argo_options[] = "argocd.argoproj.io/sync-options";

/* A controller that may watch everything is taken to need the CRDs that it comes with. */
static const ct_watch *watch_of(const ct_vendor_needs *needs, const ct_crd *crd) {
    const ct_watch *all[] = {ct_watches_find(&needs->watches, crd->name),
                             ct_watches_find(&needs->usage->watches, crd->name),
                             ct_watches_find_all(&needs->watches)};
    for (size_t i = 0; i < CT_LENGTH(all); i++)
        if (ct_watch_may_run(all[i]))
            return all[i];
    return NULL;
}

ct_request ct_vendor_removals(ct_doc *doc, ct_doc_crd one, const void *data) {
    const ct_vendor_needs *needs = data;
    const ct_options *options = doc->pass->options;
    const ct_crd *crd = one.crd;
    ct_arena *arena = doc->tree->arena;
    unsigned removals = options->vendor.removals;
    ct_keep_reason *reason = &one.result->after.kept_for;
    if (crd->versions && crd->versions->schema &&
        ct_fields_cover(&options->keep.fields, crd->versions->schema))
        *reason = (ct_keep_reason){.text = "named by --keep"};
    else if (removals & CT_REMOVE_CRDS &&
             !(*reason = ct_reason_to_keep(doc, needs->usage, one)).text) {
        const ct_watch *watch = watch_of(needs, crd);
        if (!watch)
            return (ct_request){crd, .kind = CT_REQUEST_REMOVAL};
        *reason = (ct_keep_reason){"watched by a role", .place = watch->place};
        removals |= CT_REMOVE_FIELDS;
    }
    ct_request request = {crd, .kind = CT_REQUEST_EDIT};
    ct_protected protect = {&options->keep.fields, needs->usage};
    if (removals & CT_REMOVE_VERSIONS)
        one.result->use_is_unseen |=
            ct_propose_unused_versions(arena, crd, protect, &request.edits);
    ct_edits drops = request.edits;
    CT_EACH_VERSION(version, crd) {
        bool stays = removals & CT_REMOVE_FIELDS && version->schema;
        for (size_t i = 0; i < drops.len; i++)
            stays &= drops.at[i].node != version->node;
        if (!stays)
            continue;
        ct_loosenable loosenable = ct_loosenable_find(doc->tree, version, protect);
        ct_loosenable_propose(&loosenable, version->schema, "unused-fields", &request.edits);
    }
    if (removals & CT_REMOVE_FIELDS)
        ct_loosening_warn_if_whole(doc, one, needs->usage);
    if (removals & CT_REMOVE_DOCS)
        ct_docs_propose(arena, crd, &CT_ALL_DOCS, &request.edits);
    return request;
}

/* As in "documentation; versions v1alpha1, v1beta1". */
static const char *describe_removals(ct_doc *doc, const ct_crd *crd, const ct_plan *plan,
                                     ct_vendored_crd *vendored) {
    ct_arena *arena = doc->tree->arena;
    bool has_lost_docs = false;
    for (size_t i = 0; i < plan->edits.len; i++) {
        const ct_edit *edit = &plan->edits.at[i];
        ct_losses loss = ct_loss_of_edit(crd, edit);
        has_lost_docs |= loss & CT_LOSS_DOCS;
        vendored->is_loosened |= (loss & (CT_LOSS_STUB | CT_LOSS_VALIDATION)) != 0;
        if (loss & CT_LOSS_VERSIONS)
            CT_PUSH(doc->linter.keep, vendored->dropped_versions,
                    ct_arena_copy(doc->linter.keep, ct_crd_version_at(crd, edit->node)->name));
    }
    ct_strvec parts = {0};
    if (has_lost_docs)
        CT_PUSH(arena, parts, plan->cost.doc_bytes ? "some documentation" : "documentation");
    if (vendored->dropped_versions.len)
        CT_PUSH(arena, parts,
                ct_arena_printf(arena, "version%s %s",
                                vendored->dropped_versions.len > 1 ? "s" : "",
                                ct_strvec_join(arena, vendored->dropped_versions, ", ")));
    if (vendored->is_loosened)
        CT_PUSH(arena, parts, "the validation of some fields");
    return parts.len ? ct_strvec_join(arena, parts, "; ") : "nothing";
}

/* Argo CD takes a CRD with one of Helm's hooks for a hook of its own. */
static ct_node *copy_annotation(ct_arena *arena, const ct_node *entry, const void *data) {
    (void)data;
    ct_str key = ct_node_key(entry);
    return ct_str_is(key, CT_LAST_APPLIED) || ct_str_starts(key, "helm.sh/hook")
               ? NULL
               : ct_build_copy(arena, entry);
}

static const char *sync_options_of(ct_arena *arena, const ct_node *annotations) {
    ct_strvec options =
        ct_str_items(arena, ct_node_string(ct_node_get(annotations, ct_str_of(argo_options))));
    CT_FILTER(options, i,
              *options.at[i] && !ct_str_any(ct_str_of(options.at[i]), ct_str_starts,
                                            CT_WORDS("Prune=", "Delete=")));
    CT_PUSH(arena, options, "Prune=false");
    CT_PUSH(arena, options, "Delete=false");
    return ct_strvec_join(arena, options, ",");
}

/* Deleting a CRD deletes its objects, so each tool that prunes is told to leave it. */
static ct_node *annotations_of(ct_arena *arena, const ct_node *metadata, const char *removed) {
    const ct_node *given = CT_GET(metadata, "annotations");
    ct_node *all = ct_node_type(given) == CT_MAP
                       ? ct_build_each(arena, given, copy_annotation, NULL)
                       : ct_build_json(arena, "{}", metadata);
    const char *const added[][2] = {{argo_options, sync_options_of(arena, given)},
                                    {"crdtrim/removed", removed},
                                    {"helm.sh/resource-policy", "keep"},
                                    {"kustomize.toolkit.fluxcd.io/prune", "disabled"}};
    for (size_t i = 0; i < CT_LENGTH(added); i++)
        ct_build_put(arena, all, added[i][0],
                     ct_build_string(arena, ct_str_of(added[i][1]), metadata));
    return all;
}

int64_t ct_vendor_added_bytes(ct_arena *arena, const ct_crd *crd) {
    const char *longest = "some documentation; versions; the validation of some fields";
    int64_t bytes =
        ct_json_bytes(annotations_of(arena, ct_build_json(arena, "{}", crd->node), longest));
    CT_EACH_VERSION(version, crd) {
        bytes += ct_json_string_bytes(version->name); /* its quotes stand for ", " */
    }
    /* `kubectl apply` counts them twice: as they are, and within its own annotation. */
    return 2 * bytes;
}

/* Without the status, and without the metadata that a server adds. */
static const ct_node *plain_form(ct_arena *arena, const ct_crd *crd, const char *removed) {
    const ct_node *given = CT_GET(crd->node, "metadata");
    ct_node *metadata = ct_build_json(arena, "{}", given);
    ct_build_take(arena, metadata, given,
                  CT_WORDS("name", ct_node_count(CT_GET(given, "labels")) ? "labels" : NULL));
    ct_build_put(arena, metadata, "annotations", annotations_of(arena, given, removed));
    ct_node *root = ct_build_json(
        arena,
        "{\"apiVersion\": \"apiextensions.k8s.io/v1\", \"kind\": \"CustomResourceDefinition\"}",
        given);
    ct_build_put(arena, root, "metadata", metadata);
    ct_build_put(arena, root, "spec", ct_build_sharing(arena, crd->spec));
    return root;
}

/* The comment that opens a document, if it is a notice of copyright. */
static void add_notice(ct_buf *out, ct_arena *arena, const ct_doc *doc) {
    ct_buf comment = {0};
    for (ct_str rest =
             ct_with_line_feeds(arena, ct_str_slice(doc->tree->source, 0, doc->tree->root->entry));
         rest.len;) {
        ct_str line = ct_str_trim(ct_str_cut(&rest, '\n'));
        if (ct_str_starts(line, "#"))
            ct_buf_printf(&comment, "%.*s\n", CT_FMT(line));
    }
    if (ct_str_any(ct_buf_str(&comment), ct_str_has, CT_WORDS("Copyright", "SPDX-")))
        ct_buf_add(out, ct_buf_str(&comment));
    ct_buf_free(&comment);
}

ct_vendored_crd ct_vendored_crd_make(ct_doc *doc, ct_doc_crd one, const ct_plan *plan,
                                     const ct_crd *after) {
    ct_arena *arena = doc->tree->arena;
    ct_vendored_crd vendored = {0};
    ct_crd plain = *after;
    plain.node = plain_form(arena, &plain, describe_removals(doc, one.crd, plan, &vendored));
    ct_buf out = {0};
    ct_buf_puts(&out, CT_VENDOR_MARK);
    add_notice(&out, arena, doc);
    ct_yaml_add(&out, plain.node);
    ct_str text = ct_buf_finish(&out, arena);
    if (ct_reads_as(arena, text, plain.node))
        vendored.text = text;
    ct_cost *cost = &one.result->after.cost;
    *cost = plan->edits.len ? plan->cost : one.result->cost;
    cost->source_bytes = (int64_t)text.len;
    cost->apply_bytes = ct_cost_apply_bytes(&plain);
    cost->etcd_bytes = ct_cost_etcd_bytes(arena, &plain);
    cost->request_bytes = ct_json_bytes(plain.node) + 1;
    return vendored;
}

const char *ct_vendored_crd_refusal(ct_doc *doc, const ct_crd *crd, const ct_crd *after) {
    ct_arena *arena = doc->tree->arena;
    for (const char *const *stored = crd->saved_stored_versions; stored && *stored; stored++) {
        if (!ct_crd_version_named(crd, ct_str_of(*stored)))
            return ct_arena_printf(
                arena,
                "it lacks the version %s, which the cluster has stored, so the server would refuse it",
                *stored);
    }
    ct_linter guards = ct_linter_beside(&doc->linter, &doc->input->settings->guards);
    guards.policy = NULL;
    ct_guard_errors errors = ct_guard_errors_of(guards, doc->tree, after);
    return errors.len ? errors.at[0].text : NULL;
}
