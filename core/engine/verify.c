/* Each side is read in a pass of its own and kept as JSON without documentation, so that equal
 * objects, which are the usual case, cost one comparison of text. */
#include "engine/command.h"

#include "compare/compare.h"
#include "engine/doc.h"
#include "manifest/emit.h"
#include "rewrite/marks.h"

typedef struct object {
    const char *key, *label;
    ct_str json;
    ct_str logic; /* a template's actions, but for those that are plain text */
    ct_place place;
    ct_crd_result *row;  /* NULL unless it is a CRD */
    struct object *twin; /* the next on its side with the same key */
    bool paired;
} object;

static ct_str logic_of(ct_arena *keep, const ct_tree *tree) {
    ct_buf logic = {0};
    for (size_t i = 0; i < tree->actions.len; i++)
        if (tree->actions.at[i].kind != CT_ACTION_TEXT)
            ct_buf_add(&logic, ct_str_slice(tree->source, tree->actions.at[i].start,
                                            tree->actions.at[i].end));
    return ct_buf_finish(&logic, keep);
}

static void keep_objects(ct_doc *doc, const void *data) {
    (void)data;
    ct_arena *keep = doc->linter.keep;
    for (size_t i = 0, next_crd = 0; i < doc->objects.list.len; i++) {
        const ct_object *found = &doc->objects.list.at[i];
        const ct_node *node = found->node;
        const ct_node *metadata = CT_GET(node, "metadata");
        ct_str name = ct_node_text(CT_GET(metadata, "name"));
        object *own = CT_NEW(keep, object);
        own->place = ct_linter_place(&doc->linter, node);
        if (next_crd < doc->crds.len && doc->crds.at[next_crd].crd->node == node) {
            const ct_doc_crd *crd = &doc->crds.at[next_crd++];
            ct_edits docs = {0};
            ct_docs_propose(doc->tree->arena, crd->crd, &CT_ALL_DOCS, &docs);
            node = ct_edits_intended(doc->tree, docs, node);
            own->row = crd->result;
            own->key = own->label = crd->result->crd.name;
            own->place = crd->result->crd.place;
        } else {
            own->label = ct_arena_printf(keep, "%.*s %.*s", CT_FMT(found->kind), CT_FMT(name));
            own->key = ct_arena_printf(keep, "%s %.*s %.*s", own->label, CT_FMT(found->api_version),
                                       CT_FMT(ct_node_text(CT_GET(metadata, "namespace"))));
        }
        own->json = ct_json_text(keep, node);
        own->logic = i ? CT_STR("") : logic_of(keep, doc->tree);
        CT_PUSH(keep, doc->results->items, own);
    }
}

static ct_finding *note(ct_result *result, const char *rule, ct_severity severity,
                        const object *about, const char *what) {
    ct_finding *finding =
        ct_result_report(result, rule, severity, about->place, "%s: %s", about->label, what);
    finding->crd = about->row ? about->label : NULL;
    return finding;
}

static const char *copy(ct_arena *arena, const char *text) {
    return text ? ct_arena_copy(arena, ct_str_of(text)) : NULL;
}

static void compare_pair(ct_result *result, const object *old, const object *new,
                         ct_arena *scratch) {
    if (!ct_str_equal(old->logic, new->logic))
        note(result, "verify/changed", CT_ERROR, new, "its Helm actions differ");
    if (ct_str_equal(old->json, new->json))
        return;
    ct_differences found =
        ct_compare(scratch, ct_tree_read(scratch, old->json, CT_SYNTAX_JSON)->root,
                   ct_tree_read(scratch, new->json, CT_SYNTAX_JSON)->root, old->row && new->row);
    for (size_t i = 0; i < found.len; i++) {
        const ct_difference *d = &found.at[i];
        const char *what =
            d->version ? ct_arena_printf(scratch, "in %s, %s", d->version, d->what) : d->what;
        ct_finding *finding = note(result, d->no_op ? "verify/no-op" : "verify/changed",
                                   d->no_op ? CT_NOTE : CT_ERROR, new, what);
        finding->version = copy(&result->arena, d->version);
        finding->field = copy(&result->arena, d->field);
        if (d->no_op)
            CT_PUSH(&result->arena, finding->details, "the API server stores the same either way");
    }
    ct_arena_reset(scratch);
}

static void compare_sides(ct_result *result, const ct_pass_results *olds,
                          const ct_pass_results *news) {
    ct_table by_key = {0};
    for (size_t i = news->items.len; i-- > 0;) {
        object *new = news->items.at[i];
        void **slot = ct_table_put(&by_key, &result->arena, ct_str_of(new->key));
        new->twin = *slot;
        *slot = new;
    }
    ct_arena scratch = {0};
    for (size_t i = 0; i < olds->items.len; i++) {
        const object *old = olds->items.at[i];
        void **slot = ct_table_put(&by_key, &result->arena, ct_str_of(old->key));
        object *new = *slot;
        if (old->row) {
            old->row->after.left_out = !new || !new->row;
            old->row->after.cost = old->row->after.left_out ? (ct_cost){0} : new->row->cost;
        }
        if (!new) {
            note(result, "verify/missing", CT_ERROR, old, "it is in OLD and not in NEW");
            continue;
        }
        *slot = new->twin;
        new->paired = true;
        compare_pair(result, old, new, &scratch);
    }
    ct_arena_free(&scratch);
    for (size_t i = 0; i < news->items.len; i++)
        if (!((const object *)news->items.at[i])->paired)
            note(result, "verify/added", CT_ERROR, news->items.at[i],
                 "it is in NEW and not in OLD");
}

bool ct_run_verify(const ct_options *options, ct_result *result) {
    const ct_strvec *paths = &options->input.paths;
    if (paths->len != 2)
        return ct_result_fail(result, "verify takes two paths: OLD and NEW");
    ct_inputs old_inputs = ct_inputs_find(options, result, paths->at, 1);
    ct_inputs new_inputs = ct_inputs_find(options, result, paths->at + 1, 1);
    ct_pass old = {.options = options, .inputs = &old_inputs, .visit = keep_objects};
    ct_pass new = {
        .options = options, .inputs = &new_inputs, .visit = keep_objects, .arena = &result->arena};
    ct_command_run_pass(&old, result);
    ct_pass_run(&new);
    CT_APPEND(&result->arena, result->problems, new.results.problems);
    CT_APPEND(&result->arena, result->findings, new.results.findings);
    if (!old.results.items.len && !new.results.items.len && !result->problems.len)
        ct_result_fail(result, "neither OLD nor NEW holds an object, so nothing was compared");
    compare_sides(result, &old.results, &new.results);
    result->has_after = true;
    result->total_after = ct_total_of(&result->arena, new.results.crds, false);
    return true;
}
