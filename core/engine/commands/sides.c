#include "engine/commands/sides.h"

#include "engine/commands/diff_item.h"
#include "engine/inputs/builds.h"
#include "engine/inputs/render_output.h"
#include "engine/objects/webhooks.h"
#include "engine/pass/main_pass.h"
#include "package/detect.h"

typedef struct taking {
    ct_scrutiny scrutiny;
    const ct_side *other;         /* NULL until that has been read */
    ct_webhook_sources *webhooks; /* only for CT_EVERY_DETAIL */
} taking;

static void complete_item(ct_doc *doc, ct_item *item, ct_doc_crd one, const taking *how) {
    ct_linter guards = ct_linter_beside(&doc->linter, &doc->input->settings->guards);
    guards.policy = NULL;
    item->crd.result = one.result;
    if (!guards.quotable)
        guards.quotable = doc->pass->options->input.quotable;
    item->crd.quotable = guards.quotable;
    const ct_input_kustomization *builder = doc->input->roles.built_by;
    builder = builder ? builder : ct_build_that_read(doc->pass->inputs, doc->input->real);
    item->builder = builder ? builder->relative : NULL;
    item->place = one.result->crd.place;
    item->crd.guard_errors = ct_guard_errors_of(guards, doc->tree, one.crd);
    if (how->scrutiny != CT_EVERY_DETAIL)
        return;
    ct_webhooks_find(how->webhooks, doc, one.crd);
    ct_diff_item_complete(doc, one, item);
}

static void take_document(ct_doc *doc, const void *data) {
    ct_arena *keep = doc->linter.keep;
    size_t count = doc->objects.list.len;
    const ct_crd **crds = CT_NEW_ARRAY(doc->tree->arena, const ct_crd *, count);
    for (size_t i = 0, next = 0; i < count && next < doc->crds.len; i++)
        if (doc->crds.at[next].crd->node == doc->objects.list.at[i].node)
            crds[i] = doc->crds.at[next++].crd;
    const ct_side *other = ((const taking *)data)->other;
    ct_scrutiny scrutiny = ((const taking *)data)->scrutiny;
    ct_side_document document = {doc->chunk, doc->tree,        &doc->objects,
                                 crds,       doc->input->path, scrutiny};
    ct_taken_document *taken = ct_side_take(keep, &document, other);
    /* Rules hold back in a template. But a verdict rests on them only where all else is equal, and
     * then what the actions mislead them into is the same on both sides. */
    doc->view.is_template &= scrutiny != CT_FOR_VERDICT;
    for (size_t i = 0, next = 0; i < count; i++)
        if (crds[i])
            complete_item(doc, &taken->items.at[i], doc->crds.at[next++], data);
    for (size_t i = 0; i < doc->generated.len; i++) {
        ct_doc_crd one = doc->generated.at[i];
        complete_item(doc, ct_side_take_generated(keep, &document, one.crd, other, taken), one,
                      data);
    }
    CT_PUSH(keep, doc->results->items, taken);
}

static ct_str first_action(const ct_input *input, ct_arena *arena) {
    ct_arena scratch = {0};
    ct_str text = ct_input_text(&scratch, input);
    ct_texts actions = ct_actions_in(&scratch, ct_with_line_feeds(&scratch, text));
    ct_str first = ct_str_of(actions.len ? ct_arena_copy(arena, actions.at[0]) : "");
    ct_arena_free(&scratch);
    return first;
}

/* A template that was copied or piped out of its chart is still to be read as one. It is known by
 * its first action. */
static void find_copied_templates(ct_arena *arena, ct_inputs *own, const ct_inputs *other) {
    ct_table firsts = {0};
    for (size_t i = 0; !own->packages.len && i < other->files.len; i++) {
        ct_str first = other->files.at[i].roles.is_template
                           ? first_action(&other->files.at[i], arena)
                           : CT_STR("");
        if (first.len)
            ct_table_add(&firsts, arena, first);
    }
    for (size_t i = 0; firsts.len && i < own->files.len; i++)
        if (!own->files.at[i].roles.is_template &&
            ct_table_get(&firsts, first_action(&own->files.at[i], arena)))
            own->files.at[i].roles.is_template = true;
}

static bool has_same_text(const ct_input *a, const ct_input *b) {
    ct_arena scratch = {0};
    bool same = ct_str_equal(ct_input_text(&scratch, a), ct_input_text(&scratch, b));
    ct_arena_free(&scratch);
    return same;
}

/* A file counts once, however many links lead to it; but `-o` writes it once for each. So where OLD
 * has a link and NEW an exact copy in its place, that counts once too. */
static void merge_written_links(ct_arena *arena, const ct_inputs *old, ct_inputs *now) {
    ct_table by_relative = {0};
    for (size_t i = 0; i < now->files.len; i++)
        *ct_table_put(&by_relative, arena, ct_str_of(now->files.at[i].route.relative)) =
            &now->files.at[i];
    for (size_t i = 0; i < old->files.len; i++) {
        const ct_input *linked = &old->files.at[i];
        ct_input *first = ct_table_get(&by_relative, ct_str_of(linked->route.relative));
        for (size_t j = 0; first && j < linked->route.aliases.len; j++) {
            ct_input *copy = ct_table_get(&by_relative, ct_str_of(linked->route.aliases.at[j]));
            if (copy && !first->verbatim && has_same_text(first, copy))
                (copy->roles.in_chart && !first->roles.in_chart ? first : copy)->verbatim = true;
        }
    }
}

static bool holds_templates(ct_result *result, const char *path) {
    return ct_file_is_folder(path) &&
           ct_package_is_template(NULL, &result->arena, ct_path_join(&result->arena, path, "any"));
}

static void fill_side(ct_side *side, const ct_inputs *inputs, const ct_doc_results *results) {
    for (size_t i = 0; i < inputs->packages.len; i++)
        if (inputs->packages.at[i]->type == CT_PACKAGE_HELM)
            ct_side_add_chart(side, inputs->packages.at[i]->folder);
    CT_VEC(ct_taken_document *) documents = {0};
    size_t next = 0;
    for (size_t i = 0; i < inputs->files.len; i++) {
        const ct_input *input = &inputs->files.at[i];
        for (documents.len = 0; next < results->items.len; next++) {
            ct_taken_document *document = results->items.at[next];
            if (document->file != input->path)
                break;
            CT_PUSH(side->arena, documents, document);
        }
        ct_side_file file = {input->route.path, input->route.relative, input->real, input->text,
                             input->roles.is_template};
        ct_side_add_file(side, file, documents.at, documents.len);
    }
    ct_side_finish(side);
}

/* A template that is too dynamic to read is compared as text. */
static void add_findings(ct_result *result, ct_findings findings) {
    for (size_t i = 0; i < findings.len; i++)
        if (!findings.at[i]->unseen || findings.at[i]->unseen == CT_UNSEEN_INPUT)
            CT_PUSH(&result->arena, result->findings, findings.at[i]);
}

static void find_inputs(const ct_options *options, ct_result *result, size_t index,
                        const ct_sides_request *request, ct_read_side *side) {
    ct_input_needs needs = request->needs;
    needs.are_a_side = true;
    size_t problems = result->problems.len;
    side->sources =
        ct_inputs_find(options, result, (ct_strvec){options->input.paths.at + index, 1, 1}, needs);
    ct_builds_run(options, result, &side->sources);
    side->inputs = side->sources;
    side->has_problems = result->problems.len > problems;
    side->objects = (ct_side){.archives = side->inputs.archives,
                              .arena = &result->arena,
                              .packages = &result->opened_packages};
}

static void render_side(const ct_options *options, ct_result *result, ct_read_side *side) {
    size_t problems = result->problems.len;
    ct_inputs_render(options, result, &side->inputs);
    side->has_problems |= result->problems.len > problems;
}

static void read_side(const ct_options *options, ct_result *result, const ct_sides_request *request,
                      const ct_side *other, ct_read_side *side) {
    ct_arena *arena = &result->arena;
    ct_webhook_sources *webhooks = request->scrutiny == CT_EVERY_DETAIL
                                       ? ct_webhooks_open(options, result, &side->inputs)
                                       : NULL;
    ct_pass pass = {.options = options,
                    .inputs = &side->inputs,
                    .visit = take_document,
                    .data = &(taking){request->scrutiny, other, webhooks},
                    .definitions = request->scrutiny == CT_EVERY_DETAIL ? CT_DEFINITIONS_AS_CRDS
                                                                        : CT_DEFINITIONS_AS_OBJECTS,
                    .history = request->history};
    ct_pass_result done = ct_pass_run(&pass, arena);
    ct_webhooks_close(webhooks);
    fill_side(&side->objects, &side->inputs, &done.docs);
    side->crds = done.docs.crds;
    side->has_problems |= done.docs.problems.len > 0;
    add_findings(result, done.docs.findings);
    ct_record_void_inputs(&done, result, false);
    CT_APPEND(arena, result->problems, done.docs.problems);
    CT_APPEND(arena, result->skipped, done.skipped);
}

ct_sides *ct_sides_read(const ct_options *options, ct_result *result,
                        const ct_sides_request *request) {
    const ct_strvec *paths = &options->input.paths;
    ct_arena *arena = &result->arena;
    ct_sides *sides = CT_NEW(arena, ct_sides);
    ct_read_side *old = &sides->old;
    ct_read_side *now = &sides->now;
    find_inputs(options, result, 0, request, old);
    find_inputs(options, result, 1, request, now);
    ct_builds_match(&old->inputs, &now->inputs);
    if (request->renders) {
        render_side(options, result, old);
        render_side(options, result, now);
    }
    merge_written_links(arena, &old->inputs, &now->inputs);
    find_copied_templates(arena, &now->inputs, &old->inputs);
    find_copied_templates(arena, &old->inputs, &now->inputs);
    if (!request->renders && holds_templates(result, paths->at[0]) &&
        holds_templates(result, paths->at[1])) {
        ct_side_add_templates(&old->objects, paths->at[0]);
        ct_side_add_templates(&now->objects, paths->at[1]);
    }

    read_side(options, result, request, NULL, old);
    read_side(options, result, request, &old->objects, now);
    result->crds = old->crds;
    result->files = old->inputs.files.len;
    result->total = ct_total_of(arena, old->crds, false);
    for (size_t i = 0; i < old->crds.len; i++)
        result->estimate |= old->crds.at[i]->estimate;

    const char *too_large =
        now->objects.too_large ? now->objects.too_large : old->objects.too_large;
    if (too_large)
        ct_result_fail_at(result, (ct_place){.file = too_large},
                          "this chart is over the limit of 100,000 files and folders");
    bool is_unread = (old->has_problems && !old->objects.items.len) ||
                     (now->has_problems && !now->objects.items.len);
    return is_unread ? NULL : sides;
}
