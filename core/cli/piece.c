/* Reads one document, prices its CRDs, and lets the command at it. */
#include "cli/job.h"

#include "manifest/template.h"

static bool mentions_crd(ct_str text) {
    const char *end = text.ptr + text.len;
    const char *word = "CustomResourceDefinition";
    for (const char *at = text.ptr; (at = memmem(at, (size_t)(end - at), word, strlen(word)));
         at++) {
        size_t offset = (size_t)(at - text.ptr);
        if (ct_str_has(ct_str_slice(text, offset > 40 ? offset - 40 : 0, offset), "kind"))
            return true;
    }
    return false;
}

static void too_dynamic(ct_doc *doc, ct_piece *piece, size_t offset, const char *why) {
    ct_finding *finding = CT_NEW(&piece->keep, ct_finding);
    bool rewrites = doc->session->report.rewrites;
    *finding = (ct_finding){
        .rule = "input/too-dynamic",
        .severity = rewrites ? CT_ERROR : CT_WARNING,
        .place = ct_locate(doc->linter.locator, doc->input->path, offset),
        .message = rewrites ? "this Helm template is too dynamic to edit safely, and is left alone"
                            : "this Helm template is too dynamic to read, and is not counted"};
    CT_PUSH(&piece->keep, finding->details, ct_arena_copy(&piece->keep, ct_str_of(why)));
    ct_finding_advise(
        &piece->keep, finding,
        "give crdtrim the output of `helm template`, or leave the file out with --exclude");
    piece->too_dynamic = finding;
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

static void explain_error(ct_doc *doc, ct_piece *piece) {
    const ct_tree *tree = doc->tree;
    if (!tree->actions.len && !(doc->input->is_template && ct_str_has(tree->source, "{{"))) {
        ct_place place = ct_locate(doc->linter.locator, doc->input->path, tree->error_offset);
        CT_PUSH(&piece->keep, piece->results.problems,
                (ct_problem){
                    place, ct_arena_printf(&piece->keep, "%s%s", tree->error, likely_cause(tree))});
    } else if (mentions_crd(tree->source)) {
        too_dynamic(doc, piece, tree->error_offset,
                    ct_arena_printf(tree->arena, "with its actions set aside, it is not YAML: %s",
                                    tree->error));
    }
}

static void note_actions_in_docs(ct_tree *tree, const ct_schema *schema) {
    for (int i = 0; i < CT_DOC_KEYWORDS; i++) {
        const ct_node *node = schema->docs[i];
        for (size_t at = node ? ct_template_action_after(tree, node->start) : tree->actions.len;
             at < tree->actions.len && tree->actions.at[at].start < node->end; at++) {
            const ct_action *action = &tree->actions.at[at];
            if (action->kind == CT_ACTION_TEXT)
                continue;
            ct_tree_quirk(tree, CT_QUIRK_DOC_ACTION, node, action->start,
                          ct_str_slice(tree->source, action->start, action->end));
            break;
        }
    }
}

static void add_crd(ct_doc *doc, const ct_object *object) {
    const ct_session *session = doc->session;
    ct_tree *tree = doc->tree;
    ct_arena *keep = doc->linter.keep;
    ct_crd *crd = ct_crd_build(tree->arena, object->node, ct_crd_is_legacy(object));
    const ct_node *name = CT_GET(CT_GET(object->node, "metadata"), "name");
    size_t quote = name && (name->style == CT_STYLE_SINGLE || name->style == CT_STYLE_DOUBLE);
    if (ct_node_is_dynamic(name)) /* as it is written, and not as it is masked */
        crd->name = ct_str_slice(tree->source, name->start + quote, name->end - quote);
    ct_row *row = CT_NEW(keep, ct_row);
    row->cost = ct_cost_of(tree->arena, crd);
    const ct_cost *rendered =
        doc->view.is_template ? ct_table_get(&session->rendered, crd->name) : NULL;
    if (rendered && rendered->apply_bytes > row->cost.apply_bytes)
        row->cost = *rendered;
    row->cost.source_bytes = object->node == tree->root ? (int64_t)tree->source.len
                                                        : object->node->end - object->node->entry;
    row->after = row->cost;
    row->estimate = doc->view.is_template;
    row->baseline = ct_baseline_cost(&session->baseline, crd->name);
    row->crd = (ct_summary){.place = ct_linter_place(&doc->linter, ct_crd_anchor(crd)),
                            .name = ct_arena_copy(keep, crd->name),
                            .group = ct_arena_copy(keep, crd->group),
                            .kind = ct_arena_copy(keep, crd->kind),
                            .cost = &row->cost};
    crd->cost = &row->cost;
    crd->baseline = row->baseline;
    crd->document = &doc->view;
    ct_command command = session->report.command;
    bool fields = session->wants_html || session->report.by == CT_BY_FIELD;
    if (fields || command == CT_SIZE || command == CT_SELECT)
        row->breakdown = ct_breakdown_of(keep, tree->arena, crd, fields);
    for (const ct_version *version = crd->versions; version && tree->actions.len;
         version = version->next) {
        CT_EACH_SCHEMA(schema, version) {
            note_actions_in_docs(tree, schema);
        }
    }
    CT_PUSH(keep, doc->results->rows, row);
    CT_PUSH(tree->arena, doc->crds, (ct_doc_crd){crd, row});
}

/* Another API group may have a kind of this name. What is left is a mistake. */
static void warn_if_misspelt(ct_doc *doc, const ct_object *object) {
    ct_str version = object->api_version;
    if (doc->view.is_template || !ct_str_is(object->kind, "CustomResourceDefinition") ||
        ct_crd_has_known_version(object) ||
        (version.len && !ct_str_has_nocase(version, "apiextension")))
        return;
    ct_linter_report(
        &doc->linter, "input/unknown-version", CT_WARNING, NULL, object->node,
        "this CustomResourceDefinition is passed over: its `apiVersion` is not apiextensions.k8s.io/v1");
}

static void find_objects(ct_doc *doc, ct_piece *piece) {
    ct_tree *tree = doc->tree;
    doc->view = (ct_document){
        .file = doc->input->path, .root = tree->root, .is_template = tree->actions.len > 0};
    doc->objects = ct_objects_find(tree->arena, tree->root);
    for (size_t i = 0; i < doc->objects.list.len; i++) {
        const ct_object *object = &doc->objects.list.at[i];
        if (ct_crd_is(object))
            add_crd(doc, object);
        else
            warn_if_misspelt(doc, object);
    }
    doc->view.crd_count = doc->crds.len;
    doc->view.quirks = tree->quirks;
    piece->has_crd = doc->crds.len > 0;
    piece->has_object =
        doc->objects.list.len > 0 || CT_GET(tree->root, "kind") || doc->view.is_template;
    if (doc->objects.stray && !doc->view.is_template) {
        piece->stray =
            (ct_problem){ct_linter_place(&doc->linter, doc->objects.stray), doc->objects.complaint};
        piece->stray_is_sure = ct_objects_meant_as_manifest(doc->objects.stray);
    }
    bool is_crd = ct_str_is(ct_node_string(CT_GET(tree->root, "kind")), "CustomResourceDefinition");
    if (doc->view.is_template && is_crd &&
        !(piece->has_crd && doc->crds.at[0].row->cost.schema_nodes))
        too_dynamic(doc, piece, tree->actions.at[0].start, "its schema is not written out in it");
}

void ct_piece_work(const ct_pass *pass, const ct_job *job, ct_piece *piece, ct_arena *scratch) {
    const ct_session *session = pass->session;
    ct_locator locator = ct_chunk_locator(&piece->chunk);
    ct_doc doc = {.session = session,
                  .input = job->input,
                  .chunk = &piece->chunk,
                  .tree = ct_tree_read(scratch, piece->chunk.text, piece->chunk.syntax),
                  .linter = {.rules = &session->enabled,
                             .config = &session->config,
                             .limits = session->limits,
                             .file = job->input->path,
                             .locator = &locator,
                             .scratch = scratch,
                             .keep = &piece->keep},
                  .results = &piece->results};
    if (doc.tree->error) {
        explain_error(&doc, piece);
        return;
    }
    find_objects(&doc, piece);
    if (pass->document)
        pass->document(&doc, pass->data);
    piece->results.findings = doc.linter.findings;
    piece->results.records = doc.linter.records;
    piece->results.ignored = doc.linter.ignored;
    piece->dropped = doc.dropped;
    piece->fatal = doc.linter.fatal != NULL;
    if (piece->fatal)
        CT_PUSH(&piece->keep, piece->results.problems,
                (ct_problem){doc.linter.fatal_place, doc.linter.fatal});
    piece->cuts = doc.cuts;
    piece->cuts.at = ct_arena_take(&piece->brief, doc.cuts.len * sizeof(ct_cut));
    for (size_t i = 0; i < doc.cuts.len; i++) {
        ct_cut *cut = &piece->cuts.at[i];
        *cut = doc.cuts.at[i];
        cut->text.ptr = cut->text.len ? ct_arena_copy(&piece->brief, cut->text) : "";
    }
}
