#include "engine/pass/doc_task.h"

#include "crd/conversion.h"
#include "crd/definition.h"
#include "crd/partial.h"
#include "crd/signs.h"
#include "engine/inputs/broken_templates.h"
#include "engine/pass/doc_cache.h"
#include "engine/pass/indexed_patch.h"
#include "manifest/template.h"
#include "rewrite/escapes.h"
#include "rewrite/guard.h"

static void report_too_dynamic(ct_doc *doc, ct_doc_task *task, size_t offset, const char *why) {
    bool refuses = doc->pass->output != NULL;
    ct_finding *finding = ct_finding_new(
        &task->keep, CT_ID_TOO_DYNAMIC, refuses ? CT_ERROR : CT_WARNING,
        ct_locate(doc->linter.locator, doc->input->path, offset), "%s",
        refuses ? "this Helm template is too dynamic to edit safely, and is left alone"
                : "this Helm template is too dynamic to read, and is not counted");
    finding->unseen = CT_UNSEEN_CRDS;
    ct_finding_detail(&task->keep, finding, "%s", why);
    ct_finding_advise(
        &task->keep, finding,
        "give crdtrim the output of `helm template`, or leave the file out with --exclude");
    task->too_dynamic = finding;
}

/* What pasting leaves behind, which a parser can only stumble over some way on. */
static const char *likely_cause(const ct_tree *tree) {
    enum { LINES_BACK = 3 };
    size_t start = ct_line_start(tree->source, tree->error_offset);
    for (int i = 0; i < LINES_BACK && start; i++)
        start = ct_line_start(tree->source, start - 1);
    ct_str near = ct_str_slice(tree->source, start, ct_line_next(tree->source, tree->error_offset));
    if (ct_str_has(near, "\xc2\xa0"))
        return "; there is a no-break space here or just above";
    if (ct_str_starts(near, "```") || ct_str_has(near, "\n```"))
        return "; remove the Markdown fence";
    return ct_str_starts(ct_str_trim(near), "//") ? "; `//` starts no comment in JSON or YAML" : "";
}

static bool is_wanted(const ct_pass *pass, ct_definition definition) {
    if (pass->definitions == CT_DEFINITIONS_TO_ACTIVATE)
        return definition == CT_MANAGED_DEFINITION;
    return pass->definitions == CT_DEFINITIONS_AS_CRDS && definition != CT_NO_DEFINITION;
}

static bool is_no_quote(char c) {
    return c != '"' && c != '\'';
}

/* Whether a line has an action of Go's or Jinja's where no quote comes before it. Prometheus has
 * the same braces in the texts of its alerts. */
static bool has_bare_action(ct_str text) {
    while (text.len) {
        ct_str line = ct_str_cut(&text, '\n');
        ct_str unquoted = ct_str_slice(line, 0, ct_str_skip(line, 0, is_no_quote));
        if (ct_str_any(unquoted, ct_str_has, CT_WORDS("{{", "{%")) &&
            !ct_str_any(line, ct_str_has, CT_WORDS("$labels", "$value", "$externalLabels")))
            return true;
    }
    return false;
}

/* No value of YAML's may start as `%NAME%` and `@NAME@` do. */
static bool fails_at_placeholder(const ct_tree *tree) {
    ct_str rest = ct_str_from(tree->source, CT_MIN(tree->error_offset, tree->source.len));
    rest = ct_str_from(rest, ct_str_starts(rest, "@@") || ct_str_starts(rest, "%%"));
    size_t end = ct_str_skip(rest, CT_MIN(rest.len, 1), ct_is_in_variable_name);
    return end > 1 && end < rest.len && strchr("%@", rest.ptr[0]) && rest.ptr[end] == rest.ptr[0];
}

static void explain_error(ct_doc *doc, ct_doc_task *task) {
    const ct_tree *tree = doc->tree;
    bool is_template =
        tree->actions.len || (doc->input->roles.is_template && ct_str_has(tree->source, "{{"));
    if (doc->pass->only_finds_objects &&
        (is_template || has_bare_action(tree->source) || fails_at_placeholder(tree))) {
        doc->view.is_template = true;
        doc->pass->visit(doc, doc->pass->data);
        task->results.findings = doc->linter.findings;
    } else if (!is_template) {
        ct_place place = ct_locate(doc->linter.locator, doc->input->path, tree->error_offset);
        const char *message = ct_arena_printf(&task->keep, "%s%s", tree->error, likely_cause(tree));
        CT_PUSH(&task->keep, task->results.problems, (ct_problem){place, message});
    } else if (ct_crd_kind_shows_in(tree->source) ||
               (is_wanted(doc->pass, CT_COMPOSITE_DEFINITION) &&
                ct_definition_kind_shows_in(tree->source))) {
        report_too_dynamic(doc, task, tree->error_offset,
                           ct_arena_printf(tree->arena,
                                           "with its actions set aside, it is not YAML: %s",
                                           tree->error));
    }
}

static int64_t source_bytes_of(const ct_tree *tree, const ct_node *object) {
    return object == tree->root ? (int64_t)tree->source.len : object->end - object->entry;
}

/* A template counts as its rendered form where that is known, and larger. */
static ct_cost cost_of(const ct_doc *doc, const ct_crd *crd) {
    const ct_tree *tree = doc->tree;
    ct_cost cost = ct_cost_of(tree->arena, crd);
    const ct_cost *rendered = ct_table_get(&doc->pass->inputs->rendered, crd->name);
    if (doc->view.is_template && rendered && rendered->apply_bytes > cost.apply_bytes)
        cost = *rendered;
    cost.source_bytes = source_bytes_of(tree, crd->node);
    return cost;
}

static ct_crd_result *new_result(ct_doc *doc, const ct_crd *crd) {
    ct_arena *keep = doc->linter.keep;
    ct_crd_result *result = CT_NEW(keep, ct_crd_result);
    result->crd = (ct_summary){.place = ct_linter_place(&doc->linter, ct_crd_anchor(crd)),
                               .name = ct_arena_copy(keep, crd->name),
                               .group = ct_arena_copy(keep, crd->group),
                               .kind = ct_arena_copy(keep, crd->kind),
                               .cost = &result->cost};
    result->cost = result->after.cost = cost_of(doc, crd);
    result->estimate = doc->view.is_template;
    result->kubernetes = doc->view.kubernetes;
    if (doc->pass->baseline)
        result->baseline = ct_baseline_cost(doc->pass->baseline, crd->name);
    return result;
}

/* What the user names, and what a chart installs, is taken to be whole, unless a kustomization says
 * that it is a patch. */
static ct_extent extent_of(const ct_doc *doc, const ct_object *object) {
    if ((doc->input->named && !doc->input->roles.is_patch) || doc->input->roles.in_chart ||
        doc->view.is_template)
        return CT_WHOLE;
    return ct_input_extent(doc->input, object);
}

/* A scalar with its Helm actions as they are written. */
static ct_str unmasked(const ct_tree *tree, const ct_node *node) {
    if (!ct_template_computes(tree, node))
        return ct_node_text(node);
    size_t quote = node->style == CT_STYLE_SINGLE || node->style == CT_STYLE_DOUBLE;
    return ct_str_slice(tree->source, node->start + quote, node->end - quote);
}

/* Marking the versions keeps rules from offering to drop them. */
static void add_history(ct_crd *crd, const ct_table *history) {
    const ct_crd_history *known = history ? ct_table_get(history, crd->name) : NULL;
    if (!known)
        return;
    const ct_strvec *stored = &known->stored;
    crd->saved_conversion = &known->conversion;
    crd->saved_stored_versions = stored->at;
    CT_EACH_VERSION(version, crd) {
        for (size_t i = 0; i < stored->len; i++)
            ((ct_version *)version)->stored |= ct_str_is(version->name, stored->at[i]);
    }
}

/* Edits of documentation leave the CEL rules as they are. A guard may still run and ask for them.
 */
static bool needs_cel(const ct_doc *doc, const ct_crd *crd) {
    const ct_pass *pass = doc->pass;
    return !pass->only_edits_docs || !pass->options->hides_cel_costs ||
           ct_guards_may_judge_docs(&doc->input->settings->guards, crd);
}

/* `written` is the object that the CRD's node is, or was generated from. */
static ct_doc_crd model_crd(ct_doc *doc, const ct_node *node, const ct_object *written,
                            ct_extent extent) {
    ct_tree *tree = doc->tree;
    ct_crd *crd = ct_crd_build(tree->arena, node, ct_crd_is_legacy(written));
    const ct_node *name = CT_GET(CT_GET(node, "metadata"), "name");
    const ct_node *plural = CT_GET(CT_GET(crd->spec, "names"), "plural");
    const ct_node *group = CT_GET(crd->spec, "group");
    bool is_computed = ct_template_computes(tree, name);
    if (is_computed && name->start == name->end && node != written->node) /* a claim's */
        crd->name = ct_str_printf(tree->arena, "%.*s.%.*s", CT_FMT(unmasked(tree, plural)),
                                  CT_FMT(unmasked(tree, group)));
    else if (is_computed)
        crd->name = unmasked(tree, name);
    crd->document = &doc->view;
    crd->generated = node != written->node;
    if (needs_cel(doc, crd))
        ct_crd_compile(crd, tree, doc->cel_cache);
    ct_crd_result *result = new_result(doc, crd);
    result->name_is_known = crd->name.len && !is_computed;
    result->is_partial = extent != CT_WHOLE;
    crd->cost = &result->cost;
    crd->baseline = result->baseline;
    add_history(crd, doc->pass->history);
    bool field_sizes = doc->pass->options->field_sizes;
    if (field_sizes || doc->pass->version_sizes)
        result->breakdown = ct_breakdown_of(doc->linter.keep, tree->arena, crd, field_sizes);
    CT_PUSH(doc->linter.keep, doc->results->crds, result);
    return (ct_doc_crd){.crd = crd, .result = result};
}

static void note_actions(const ct_doc *doc, const ct_crd *crd) {
    ct_tree *tree = doc->tree;
    const ct_quirk *last = tree->last_quirk;
    size_t before = tree->is_part_of_list ? 0 : doc->chunk->offset; /* a part is a copy */
    ct_escapes_find(tree, (ct_str){doc->chunk->text.ptr - before, before}, crd);
    if (last == tree->last_quirk)
        return;
    bool is_parsed = ct_helm_parses(doc->pass->inputs, tree->arena, doc->input);
    if (is_parsed && !ct_helm_skips(doc->input))
        return;
    bool may_be_text = !is_parsed && doc->input->roles.is_template;
    /* In a file of a chart that Helm may never render, an escape would be printed as it stands. */
    tree->strays.len = may_be_text ? 0 : tree->strays.len;
    for (ct_quirk *quirk = tree->quirks; quirk; quirk = (ct_quirk *)quirk->next) {
        quirk->fault = NULL;
        quirk->can_escape &= !may_be_text;
    }
}

static void add_crd(ct_doc *doc, const ct_object *object) {
    ct_extent extent = extent_of(doc, object);
    if (extent == CT_PART_WITHOUT_SCHEMA)
        return;
    ct_doc_crd one = model_crd(doc, object->node, object, extent);
    note_actions(doc, one.crd);
    CT_PUSH(doc->tree->arena, doc->crds, one);
}

static void spread_heap(ct_breakdown_node *parts, size_t count, double per_byte) {
    for (size_t i = 0; i < count; i++) {
        parts[i].heap_bytes = (int64_t)(per_byte * (double)parts[i].bytes);
        spread_heap(parts[i].parts, parts[i].part_count, per_byte);
    }
}

/* Leaves the memory of the definition alone, of which each field has the share of its bytes. */
static void forget_crd_memory(ct_crd_result *result) {
    result->cost.heap_bytes = result->definition_heap_bytes;
    result->cost.openapi_v2_bytes = 0;
    spread_heap(result->breakdown.versions, result->breakdown.version_count,
                (double)result->cost.heap_bytes / (double)result->cost.request_bytes);
}

static void add_generated(ct_doc *doc, const ct_object *object) {
    ct_tree *tree = doc->tree;
    if (extent_of(doc, object) != CT_WHOLE)
        return;
    const char *kind = ct_arena_copy(doc->linter.keep, object->kind);
    ct_doc_crd one = model_crd(doc, ct_definition_crd(tree->arena, object), object, CT_WHOLE);
    one.result->defined_by = kind;
    one.result->cost.source_bytes = source_bytes_of(tree, object->node);
    one.result->definition_heap_bytes = ct_cost_definition_heap(object->node);
    one.result->cost.heap_bytes += one.result->definition_heap_bytes;
    bool awaits = one.result->awaits_activation = ct_definition_is_inactive(object);
    one.result->is_inactive = awaits && doc->pass->definitions != CT_DEFINITIONS_TO_ACTIVATE;
    /* A list of what is unused activates nothing, and must not promise to free what is not taken.
     */
    if (one.result->is_inactive || (awaits && doc->pass->options->select.lists_unused))
        forget_crd_memory(one.result);
    one.result->after.cost = one.result->cost;
    note_actions(doc, one.crd);
    for (ct_quirk *quirk = tree->quirks; quirk; quirk = (ct_quirk *)quirk->next)
        quirk->can_escape = false; /* a definition is never edited */
    CT_PUSH(tree->arena, doc->generated, one);

    const ct_node *claim_node = ct_definition_claim_crd(tree->arena, object);
    if (!claim_node)
        return;
    ct_doc_crd claim = model_crd(doc, claim_node, object, CT_WHOLE);
    claim.result->defined_by = kind;
    claim.is_claim = true;
    CT_PUSH(tree->arena, doc->generated, claim);
}

static bool holds_schema(const ct_node *node) {
    const ct_node *entry = NULL;
    CT_EACH(entry, node) {
        if (ct_str_is(ct_node_key(entry), "openAPIV3Schema") || holds_schema(entry))
            return true;
    }
    return false;
}

static void report_passed_over(ct_doc *doc, const ct_object *object, ct_id id,
                               const char *message) {
    ct_linter_report(&doc->linter, id, CT_WARNING, NULL, object->node, "%s", message)->unseen =
        CT_UNSEEN_INPUT;
}

/* Another API group may have a kind of this name, and a patch has no schema. What is left is a
 * mistake. */
static void warn_if_misspelt(ct_doc *doc, const ct_object *object) {
    ct_str version = object->api_version;
    bool has_kind = ct_str_is(object->kind, "CustomResourceDefinition");
    if (doc->view.is_template)
        return;
    if (!ct_crd_has_known_version(object)) {
        if (has_kind && (!version.len || ct_str_has_nocase(version, "apiextension")))
            report_passed_over(
                doc, object, CT_ID_UNKNOWN_VERSION,
                "this CustomResourceDefinition is passed over: its `apiVersion` is not apiextensions.k8s.io/v1");
    } else if (holds_schema(object->node) && !ct_str_ends(object->kind, "List")) {
        report_passed_over(
            doc, object, CT_ID_MISSHAPEN,
            has_kind
                ? "this CustomResourceDefinition is passed over: its schema is not under `spec.versions`"
                : "this object has a CRD's schema, but is passed over: its `kind` is not CustomResourceDefinition");
    } else if (has_kind && !doc->input->roles.is_patch &&
               ct_crd_is_cut_short(object, doc->input->named || doc->input->roles.in_chart)) {
        report_passed_over(
            doc, object, CT_ID_MISSHAPEN,
            "this CustomResourceDefinition is passed over: it has no schema, so the file may be cut short");
    }
}

static bool has_written_schema(const ct_crd *crd) {
    CT_EACH_VERSION(version, crd) {
        if (version->schema)
            return true;
    }
    return false;
}

static void find_objects(ct_doc *doc, ct_doc_task *task) {
    ct_tree *tree = doc->tree;
    doc->view = (ct_document){.file = doc->input->path,
                              .root = tree->root,
                              .is_template = tree->actions.len > 0,
                              .is_plain_helper = ct_template_is_plain_helper(tree),
                              .in_chart = doc->input->roles.in_chart,
                              .kubernetes = doc->input->settings->kubernetes.minor};
    doc->objects = ct_objects_find(tree->arena, tree->root);
    for (size_t i = 0; !doc->pass->only_finds_objects && i < doc->objects.list.len; i++) {
        const ct_object *object = &doc->objects.list.at[i];
        if (ct_crd_is(object))
            add_crd(doc, object);
        else if (is_wanted(doc->pass, ct_definition_of(object)))
            add_generated(doc, object);
        else
            warn_if_misspelt(doc, object);
    }
    doc->view.crd_count = doc->crds.len;
    for (size_t i = 0; i < doc->generated.len; i++)
        doc->view.crd_count += !doc->generated.at[i].is_claim;
    doc->view.quirks = tree->quirks;
    task->has_object =
        (doc->objects.list.len > 0 || CT_GET(tree->root, "kind") || doc->view.is_template) &&
        !ct_str_is(ct_node_string(CT_GET(tree->root, "kind")), "Status");
    if (doc->objects.stray && !doc->view.is_template) {
        task->rejection =
            (ct_problem){ct_linter_place(&doc->linter, doc->objects.stray), doc->objects.complaint};
        task->looks_like_manifest = ct_objects_meant_as_manifest(doc->objects.stray);
    }
    bool is_crd = ct_str_is(ct_node_string(CT_GET(tree->root, "kind")), "CustomResourceDefinition");
    bool has_schema = doc->crds.len && doc->crds.at[0].result->cost.schema_nodes;
    bool hides_definition =
        doc->generated.len && !doc->pass->output && !has_written_schema(doc->generated.at[0].crd);
    if (doc->view.is_template && !doc->pass->only_finds_objects &&
        ((is_crd && !has_schema) || hides_definition))
        report_too_dynamic(doc, task, tree->actions.at[0].start,
                           "its schema is not written out in it");
}

static void keep_results(ct_doc_task *task, const ct_doc *doc) {
    task->results.findings = doc->linter.findings;
    task->results.records = doc->linter.records;
    task->results.ignored = doc->linter.ignored;
    task->fatal = doc->linter.fatal != NULL;
    if (task->fatal)
        CT_PUSH(&task->keep, task->results.problems,
                (ct_problem){doc->linter.fatal_place, doc->linter.fatal});
    task->change.dropped = doc->dropped;
    task->change.is_minified = doc->is_minified;
    task->change.has_crds = doc->crds.len > 0;
    task->change.cuts = doc->cuts;
    if (doc->cuts.len)
        task->change.cuts.at = ct_arena_take(&task->cuts_arena, doc->cuts.len * sizeof(ct_cut));
    ct_table texts = {0}; /* a loosening writes the same few lines many times */
    for (size_t i = 0; i < doc->cuts.len; i++) {
        ct_cut *cut = &task->change.cuts.at[i];
        *cut = doc->cuts.at[i];
        void **copy = cut->text.len ? ct_table_put(&texts, doc->tree->arena, cut->text) : NULL;
        if (copy && !*copy)
            *copy = ct_arena_copy(&task->cuts_arena, cut->text);
        cut->text.ptr = copy ? *copy : "";
    }
}

/* False if the text does not parse. */
static bool read_doc(ct_doc *doc, ct_doc_task *task, ct_str text) {
    const ct_chunk *chunk = doc->chunk;
    ct_tree *tree = doc->tree = ct_tree_read(doc->linter.scratch, text, chunk->syntax);
    tree->separator_has_action = chunk->separator_has_action;
    tree->is_part_of_list = ct_chunk_is_part(chunk);
    task->change.has_content = !ct_tree_is_empty(tree) || chunk->separator_has_action;
    if (tree->error) {
        task->is_unread = true;
        explain_error(doc, task);
        return false;
    }
    find_objects(doc, task);
    return true;
}

/* Only a document of nothing but readable CRDs is the same to every pass. */
static bool read_for_cache(ct_doc *doc, ct_str text) {
    ct_doc_task task = {0};
    bool is_plain = read_doc(doc, &task, text) && doc->crds.len &&
                    doc->crds.len == doc->objects.list.len && !task.too_dynamic &&
                    !task.rejection.message;
    ct_arena_free(&task.keep);
    return is_plain;
}

static void visit(ct_doc *doc) {
    ct_arena memos = {0};
    for (size_t i = 0; i < doc->crds.len; i++)
        ct_crd_keep_memos(doc->crds.at[i].crd, &memos);
    doc->pass->visit(doc, doc->pass->data);
    for (size_t i = 0; i < doc->crds.len; i++)
        ct_crd_keep_memos(doc->crds.at[i].crd, NULL);
    ct_arena_free(&memos);
}

void ct_doc_task_run(ct_doc_task *task, const ct_pass *pass, const ct_input *input,
                     ct_cel_cache *cel_cache, ct_arena *scratch) {
    const ct_settings *settings = input->settings;
    const ct_chunk *chunk = &task->change.chunk;
    ct_chunk part;
    if (chunk->parts.len) {
        part = ct_chunk_part(scratch, chunk, task->part);
        chunk = &part;
    }
    ct_locator locator = ct_chunk_locator(chunk);
    ct_doc doc = {.pass = pass,
                  .input = input,
                  .chunk = chunk,
                  .cel_cache = cel_cache,
                  .linter = {.rules = &settings->enabled,
                             .policy = &settings->policy,
                             .kept = &pass->options->keep.fields,
                             .quotable = input->roles.quotable,
                             .limits = settings->limits,
                             .file = input->path,
                             .locator = &locator,
                             .scratch = scratch,
                             .keep = &task->keep},
                  .results = &task->results};
    if (ct_doc_cache_lend(&doc, read_for_cache))
        task->change.has_content = task->has_object = true;
    else if (!read_doc(&doc, task, chunk->text))
        return;
    if (pass->visit)
        visit(&doc);
    if (pass->patches)
        ct_patches_check(pass->patches, &doc);
    keep_results(task, &doc);
    ct_doc_cache_take_back(&doc);
}
