/* Reads each side in a pass of its own, and turns their differences into findings. */
#include "engine/command.h"

#include "compare/compare.h"
#include "engine/doc.h"
#include "engine/render_output.h"
#include "package/detect.h"

/* `data` is the other side if that has been read, and otherwise NULL. An item's own `data` becomes
 * its ct_crd_result. */
static void take_document(ct_doc *doc, const void *data) {
    size_t count = doc->objects.list.len;
    const ct_crd **crds = CT_NEW_ARRAY(doc->tree->arena, const ct_crd *, count);
    for (size_t i = 0, next = 0; i < count && next < doc->crds.len; i++)
        if (doc->crds.at[next].crd->node == doc->objects.list.at[i].node)
            crds[i] = doc->crds.at[next++].crd;
    ct_side_document document = {doc->chunk, doc->tree, &doc->objects, crds, doc->input->path};
    ct_taken_document *taken = ct_side_take(doc->linter.keep, &document, data);
    ct_linter guards = doc->linter;
    guards.rules = &doc->input->settings->guards;
    guards.config = NULL;
    /* Rules hold back in a template, but what its actions mislead them into is the same on both
     * sides. */
    doc->view.is_template = false;
    for (size_t i = 0, next = 0; i < count; i++) {
        if (!crds[i])
            continue;
        ct_crd_result *crd = taken->items.at[i].data = doc->crds.at[next++].result;
        taken->items.at[i].place = crd->crd.place;
        taken->items.at[i].objections = ct_objections_to(guards, doc->tree, crds[i]);
    }
    CT_PUSH(doc->linter.keep, doc->results->items, taken);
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
        if (strcmp(findings.at[i]->rule, "input/too-dynamic") != 0)
            CT_PUSH(&result->arena, result->findings, findings.at[i]);
}

static const char *id_of(const ct_difference *d) {
    if (d->kind == CT_DIFF_UNKNOWN)
        return "verify/unknown";
    if (d->kind == CT_DIFF_LOOSENED)
        return "verify/loosened";
    if (d->subject == CT_OF_OBJECT && d->kind == CT_DIFF_ADDED)
        return "verify/added";
    if (d->subject == CT_OF_OBJECT && d->kind == CT_DIFF_REMOVED)
        return "verify/missing";
    return d->no_op ? "verify/no-op" : "verify/changed";
}

static ct_severity severity_of(const ct_difference *d) {
    if (d->kind == CT_DIFF_UNKNOWN)
        return CT_WARNING;
    return d->no_op ? CT_NOTE : CT_ERROR;
}

static const char *copy(ct_arena *arena, const char *text) {
    return text ? ct_arena_copy(arena, ct_str_of(text)) : NULL;
}

static void report(void *context, const ct_difference *d) {
    ct_result *result = context;
    ct_arena *arena = &result->arena;
    ct_place place = d->new_place.file ? d->new_place : d->old_place;
    ct_finding *finding =
        ct_result_report(result, id_of(d), severity_of(d), place, "%s%s%s%s%s%s",
                         d->object ? d->object : "", d->object ? ": " : "", d->version ? "in " : "",
                         d->version ? d->version : "", d->version ? ", " : "", d->what);
    finding->crd = d->in_crd ? d->object : NULL;
    finding->version = copy(arena, d->version);
    finding->field = copy(arena, d->field ? d->field : d->path);
    if (d->detail)
        CT_PUSH(arena, finding->details, copy(arena, d->detail));
    if (d->no_op)
        CT_PUSH(arena, finding->details, "the API server stores the same either way");
    if (d->kind == CT_DIFF_UNKNOWN) {
        result->undecided = true;
        ct_finding_advise(arena, finding, "pass --render, to compare what Helm prints");
    }
}

static void record_outcomes(const ct_side *old) {
    for (size_t i = 0; i < old->items.len; i++) {
        const ct_item *item = old->items.at[i];
        ct_crd_result *crd = item->data;
        const ct_crd_result *twin = item->twin ? item->twin->data : NULL;
        if (crd)
            crd->after =
                (ct_crd_outcome){.cost = twin ? twin->cost : (ct_cost){0}, .left_out = !twin};
    }
}

/* With `renders`, each chart stands for what Helm prints of it. */
static void compare_sides(const ct_options *options, ct_result *result, bool renders) {
    const ct_strvec *paths = &options->input.paths;
    ct_arena *arena = &result->arena;
    ct_inputs old_inputs = ct_inputs_find(options, result, paths->at, 1);
    ct_inputs new_inputs = ct_inputs_find(options, result, paths->at + 1, 1);
    if (renders) {
        ct_inputs_render(options, result, &old_inputs);
        ct_inputs_render(options, result, &new_inputs);
    }
    ct_side old = {.archives = old_inputs.archives, .arena = arena};
    ct_side now = {.archives = old_inputs.archives, .arena = arena};
    find_copied_templates(arena, &new_inputs, &old_inputs);
    find_copied_templates(arena, &old_inputs, &new_inputs);
    if (!renders && holds_templates(result, paths->at[0]) &&
        holds_templates(result, paths->at[1])) {
        ct_side_add_templates(&old, paths->at[0]);
        ct_side_add_templates(&now, paths->at[1]);
    }

    ct_pass old_pass = {.options = options, .inputs = &old_inputs, .visit = take_document};
    size_t earlier = result->findings.len;
    ct_command_run_pass(&old_pass, result);
    result->findings.len = earlier;
    fill_side(&old, &old_pass);
    add_findings(result, old_pass.results.findings);

    ct_pass new_pass = {.options = options,
                        .inputs = &new_inputs,
                        .visit = take_document,
                        .data = &old,
                        .arena = arena};
    ct_pass_run(&new_pass);
    CT_APPEND(arena, result->problems, new_pass.results.problems);
    result->skipped_files += new_pass.skipped;
    fill_side(&now, &new_pass);
    add_findings(result, new_pass.results.findings);

    if (old.too_large || now.too_large)
        ct_result_fail_at(result, (ct_place){.file = now.too_large ? now.too_large : old.too_large},
                          "this chart is over the limit of 100,000 files and folders");
    if (!old.items.len && !now.items.len && !result->problems.len)
        ct_result_fail(result, "neither OLD nor NEW holds an object, so nothing was compared");
    ct_compare(&old, &now, report, result);
    record_outcomes(&old);
    result->has_after = true;
    result->total_after = ct_total_of(arena, new_pass.results.crds, false);
}

static bool is_loosened(const ct_finding *finding) {
    return strcmp(finding->rule, "verify/loosened") == 0;
}

static bool has_equal_message(ct_findings findings, const ct_finding *finding) {
    for (size_t i = 0; i < findings.len; i++)
        if (strcmp(findings.at[i]->message, finding->message) == 0)
            return true;
    return false;
}

/* Helm shows only what the given values switch on, so it is asked only about what is in doubt. */
static void settle_with_helm(const ct_options *options, ct_result *result) {
    ct_result rendered = {.command = CT_VERIFY};
    compare_sides(options, &rendered, true);
    ct_arena *arena = &result->arena;
    CT_APPEND(arena, result->problems, rendered.problems);
    if (!rendered.problems.len) {
        size_t left = 0;
        for (size_t i = 0; i < result->findings.len; i++)
            if (strcmp(result->findings.at[i]->rule, "verify/unknown") != 0)
                result->findings.at[left++] = result->findings.at[i];
        result->findings.len = left;
        result->undecided = rendered.undecided;
        ct_findings of_sources = result->findings;
        for (size_t i = 0; i < rendered.findings.len; i++) {
            ct_finding *finding = rendered.findings.at[i];
            if (!is_loosened(finding) || !has_equal_message(of_sources, finding))
                CT_PUSH(arena, result->findings, finding);
        }
    }
    ct_arena_adopt(arena, &rendered.arena);
    ct_arena_adopt(arena, &rendered.archives.arena);
    ct_result_free(&rendered);
}

/* A loosening does not count: it is still open whether that is all. */
static bool has_error(const ct_result *result) {
    for (size_t i = 0; i < result->findings.len; i++)
        if (result->findings.at[i]->severity == CT_ERROR && !is_loosened(result->findings.at[i]))
            return true;
    return result->problems.len > 0;
}

bool ct_run_verify(const ct_options *options, ct_result *result) {
    const ct_strvec *paths = &options->input.paths;
    if (paths->len != 2)
        return ct_result_fail(result, "verify takes two paths: OLD and NEW");
    compare_sides(options, result, false);
    bool can_read_again =
        ct_path_real(&result->arena, paths->at[0]) && ct_path_real(&result->arena, paths->at[1]);
    if (options->input.render && result->undecided && can_read_again && !has_error(result))
        settle_with_helm(options, result);
    return true;
}
