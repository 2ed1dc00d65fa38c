#include "engine/sides.h"

#include "engine/command.h"
#include "engine/diff_item.h"
#include "engine/render_output.h"
#include "package/detect.h"

static void complete_item(ct_doc *doc, ct_item *item, ct_doc_crd one) {
    ct_linter guards = doc->linter;
    guards.rules = &doc->input->settings->guards;
    guards.config = NULL;
    item->data = one.result;
    item->quotable = doc->input->quotable;
    item->place = one.result->crd.place;
    item->objections = ct_objections_to(guards, doc->tree, one.crd);
    if (doc->pass->options->command == CT_DIFF)
        ct_diff_item_complete(doc, one, item);
}

/* `data` is the other side if that has been read, and otherwise NULL. */
static void take_document(ct_doc *doc, const void *data) {
    ct_arena *keep = doc->linter.keep;
    size_t count = doc->objects.list.len;
    const ct_crd **crds = CT_NEW_ARRAY(doc->tree->arena, const ct_crd *, count);
    for (size_t i = 0, next = 0; i < count && next < doc->crds.len; i++)
        if (doc->crds.at[next].crd->node == doc->objects.list.at[i].node)
            crds[i] = doc->crds.at[next++].crd;
    ct_scrutiny scrutiny =
        doc->pass->options->command == CT_DIFF ? CT_EVERY_DETAIL : CT_FOR_VERDICT;
    ct_side_document document = {doc->chunk, doc->tree,        &doc->objects,
                                 crds,       doc->input->path, scrutiny};
    ct_taken_document *taken = ct_side_take(keep, &document, data);
    /* Rules hold back in a template. But a verdict rests on them only where all else is equal, and
     * then what the actions mislead them into is the same on both sides. */
    doc->view.is_template &= scrutiny != CT_FOR_VERDICT;
    for (size_t i = 0, next = 0; i < count; i++)
        if (crds[i])
            complete_item(doc, &taken->items.at[i], doc->crds.at[next++]);
    for (size_t i = 0; i < doc->generated.len; i++) {
        ct_doc_crd one = doc->generated.at[i];
        complete_item(doc, ct_side_take_generated(keep, &document, one.crd, data, taken), one);
    }
    CT_PUSH(keep, doc->results->items, taken);
}

static ct_side_file file_of(const ct_input *input) {
    return (ct_side_file){input->found_at, input->relative, input->real, input->text,
                          input->is_template};
}

static ct_str first_action(const ct_inputs *inputs, size_t index, ct_arena *arena) {
    ct_arena scratch = {0};
    ct_str text = ct_side_file_text(inputs->archives, &scratch, file_of(&inputs->files.at[index]));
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
        ct_str first = other->files.at[i].is_template ? first_action(other, i, arena) : CT_STR("");
        if (first.len)
            *ct_table_put(&firsts, arena, first) = own;
    }
    for (size_t i = 0; firsts.len && i < own->files.len; i++)
        if (!own->files.at[i].is_template && ct_table_get(&firsts, first_action(own, i, arena)))
            own->files.at[i].is_template = true;
}

static bool has_same_text(const ct_inputs *side, const ct_input *a, const ct_input *b) {
    ct_arena scratch = {0};
    bool same = ct_str_equal(ct_side_file_text(side->archives, &scratch, file_of(a)),
                             ct_side_file_text(side->archives, &scratch, file_of(b)));
    ct_arena_free(&scratch);
    return same;
}

/* A file counts once, however many links lead to it; but `-o` writes it once for each. So where OLD
 * has a link and NEW an exact copy in its place, that counts once too. */
static void merge_written_links(ct_arena *arena, const ct_inputs *old, ct_inputs *now) {
    ct_table by_relative = {0};
    for (size_t i = 0; i < now->files.len; i++)
        *ct_table_put(&by_relative, arena, ct_str_of(now->files.at[i].relative)) =
            &now->files.at[i];
    for (size_t i = 0; i < old->files.len; i++) {
        const ct_input *linked = &old->files.at[i];
        ct_input *first = ct_table_get(&by_relative, ct_str_of(linked->relative));
        for (size_t j = 0; first && j < linked->aliases.len; j++) {
            ct_input *copy = ct_table_get(&by_relative, ct_str_of(linked->aliases.at[j]));
            if (copy && !first->verbatim && has_same_text(now, first, copy))
                (copy->in_chart && !first->in_chart ? first : copy)->verbatim = true;
        }
    }
}

static bool holds_templates(ct_result *result, const char *path) {
    return ct_file_is_folder(path) &&
           ct_package_is_template(NULL, &result->arena, ct_path_join(&result->arena, path, "any"));
}

static void fill_side(ct_side *side, const ct_pass *pass) {
    for (size_t i = 0; i < pass->inputs->packages.len; i++)
        if (pass->inputs->packages.at[i]->type == CT_PACKAGE_HELM)
            ct_side_add_chart(side, pass->inputs->packages.at[i]->folder);
    CT_VEC(ct_taken_document *) documents = {0};
    size_t next = 0;
    for (size_t i = 0; i < pass->inputs->files.len; i++) {
        const ct_input *input = &pass->inputs->files.at[i];
        for (documents.len = 0; next < pass->results.items.len; next++) {
            ct_taken_document *document = pass->results.items.at[next];
            if (document->file != input->path)
                break;
            CT_PUSH(side->arena, documents, document);
        }
        ct_side_add_file(side, file_of(input), documents.at, documents.len);
    }
    ct_side_finish(side);
}

/* A template that is too dynamic to read is compared as text. */
static void add_findings(ct_result *result, ct_findings findings) {
    for (size_t i = 0; i < findings.len; i++)
        if (!findings.at[i]->unseen || findings.at[i]->unseen == CT_UNSEEN_INPUT)
            CT_PUSH(&result->arena, result->findings, findings.at[i]);
}

static void find_inputs(const ct_options *options, ct_result *result, size_t index, bool renders,
                        ct_read_side *side) {
    size_t problems = result->problems.len;
    side->sources = side->inputs =
        ct_inputs_find(options, result, options->input.paths.at + index, 1);
    if (renders)
        ct_inputs_render(options, result, &side->inputs);
    side->has_problems = result->problems.len > problems;
    side->objects = (ct_side){.archives = side->inputs.archives, .arena = &result->arena};
}

static void finish_side(ct_result *result, ct_read_side *side, const ct_pass *pass) {
    fill_side(&side->objects, pass);
    side->crds = pass->results.crds;
    side->has_problems |= pass->results.problems.len > 0;
    add_findings(result, pass->results.findings);
}

static bool is_unread(const ct_read_side *side) {
    return side->has_problems && !side->objects.items.len;
}

ct_sides *ct_sides_read(const ct_options *options, ct_result *result, bool renders,
                        const ct_table *history) {
    const ct_strvec *paths = &options->input.paths;
    ct_arena *arena = &result->arena;
    ct_sides *sides = CT_NEW(arena, ct_sides);
    ct_read_side *old = &sides->old;
    ct_read_side *now = &sides->now;
    find_inputs(options, result, 0, renders, old);
    find_inputs(options, result, 1, renders, now);
    merge_written_links(arena, &old->inputs, &now->inputs);
    find_copied_templates(arena, &now->inputs, &old->inputs);
    find_copied_templates(arena, &old->inputs, &now->inputs);
    if (!renders && holds_templates(result, paths->at[0]) &&
        holds_templates(result, paths->at[1])) {
        ct_side_add_templates(&old->objects, paths->at[0]);
        ct_side_add_templates(&now->objects, paths->at[1]);
    }

    ct_pass old_pass = {
        .options = options, .inputs = &old->inputs, .visit = take_document, .history = history};
    size_t earlier = result->findings.len;
    size_t earlier_unseen = result->unseen.len;
    ct_command_run_pass(&old_pass, result);
    result->findings.len = earlier;
    result->unseen.len = earlier_unseen;
    finish_side(result, old, &old_pass);

    ct_pass new_pass = {.options = options,
                        .inputs = &now->inputs,
                        .visit = take_document,
                        .data = &old->objects,
                        .history = history,
                        .arena = arena};
    ct_pass_run(&new_pass);
    ct_command_record_voids(&old_pass, result);
    ct_command_record_voids(&new_pass, result);
    CT_APPEND(arena, result->problems, new_pass.results.problems);
    CT_APPEND(arena, result->skipped, new_pass.skipped);
    finish_side(result, now, &new_pass);

    const char *too_large =
        now->objects.too_large ? now->objects.too_large : old->objects.too_large;
    if (too_large)
        ct_result_fail_at(result, (ct_place){.file = too_large},
                          "this chart is over the limit of 100,000 files and folders");
    return is_unread(old) || is_unread(now) ? NULL : sides;
}
