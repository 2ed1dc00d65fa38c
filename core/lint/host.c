/* The functions that plugins call. The table only ever grows at its end. */
#include "lint/run.h"

#include "base/escape.h"
#include "base/units.h"
#include "crd/collapse.h"
#include "manifest/emit.h"

static ct_arena *scratch(const ct_run *run) {
    return run->linter->scratch;
}

static const char *path(ct_run *run, const ct_schema *schema) {
    return ct_schema_path(scratch(run), schema);
}

static const char *collapse_obstacle(ct_run *run, const ct_schema *schema) {
    return ct_collapse_obstacle(scratch(run), schema);
}

static const ct_node *next_no_op(ct_run *run, const ct_node *previous) {
    if (!previous && run->crd) {
        run->no_ops = ct_crd_find_no_ops(scratch(run), run->crd);
        run->next_no_op = 0;
    }
    return run->next_no_op < run->no_ops.len ? run->no_ops.at[run->next_no_op++] : NULL;
}

static int64_t option(ct_run *run, const char *name) {
    const ct_setting *setting = ct_rule_setting(run->entry, name);
    return setting ? setting->number : 0;
}

static const char *option_text(ct_run *run, const char *name) {
    const ct_setting *setting = ct_rule_setting(run->entry, name);
    return setting ? setting->text : "";
}

static bool limit_counts(ct_run *run, unsigned limit) {
    return run->linter->limits & limit;
}

static void *alloc(ct_run *run, size_t size) {
    return ct_arena_zeroed(scratch(run), size);
}

static void *state(ct_run *run, size_t size) {
    if (!run->state || size > run->state_size) {
        void *grown = alloc(run, size);
        run->state = run->state ? memcpy(grown, run->state, run->state_size) : grown;
        run->state_size = size;
    }
    return run->state;
}

static void remember(ct_run *run, const void *record, size_t size) {
    ct_arena *keep = run->linter->keep;
    CT_PUSH(keep, run->linter->records,
            (ct_record){run->entry, ct_arena_copy(keep, (ct_str){record, size}), size});
}

static const void *recall(ct_run *run, size_t index, size_t *size) {
    ct_record record = index < run->records.len ? run->records.at[index] : (ct_record){0};
    if (size)
        *size = record.size;
    return record.data;
}

static ct_place place(ct_run *run, const ct_node *node) {
    const ct_node *subject = run->crd ? ct_crd_anchor(run->crd) : run->subject;
    return ct_linter_place(run->linter, node ? node : subject);
}

/* Formats the calling function's arguments after `pattern` into a new variable, `text`. */
#define FORMAT_TEXT(arena, pattern)                                                                \
    va_list args;                                                                                  \
    va_start(args, pattern);                                                                       \
    const char *text = ct_arena_vprintf(arena, pattern, args);                                     \
    va_end(args)

static CT_PRINTF(2, 3) const char *format(ct_run *run, const char *pattern, ...) {
    FORMAT_TEXT(scratch(run), pattern);
    return text;
}

static const char *number(ct_run *run, int64_t value) {
    return ct_show_number(scratch(run), value);
}

static const char *bytes(ct_run *run, int64_t value) {
    return ct_show_bytes(scratch(run), value);
}

static const char *quote(ct_run *run, ct_str word) {
    return ct_shell_quote(scratch(run), word);
}

static void propose(ct_run *run, ct_edit edit, int rank) {
    if (!run->crd || !edit.node)
        return;
    edit.origin = run->entry->rule.id;
    edit.rank = rank;
    CT_PUSH(scratch(run), run->edits, edit);
}

static void remove_node(ct_run *run, const ct_node *node, ct_class class_, int rank) {
    propose(run, (ct_edit){.node = node, .class_ = class_}, rank);
}

static void set_text(ct_run *run, const ct_node *node, ct_str text, ct_class class_, int rank) {
    propose(run, ct_edit_set_text(scratch(run), node, text, class_), rank);
}

static void replace(ct_run *run, const ct_node *node, ct_str json, ct_class class_, int rank) {
    ct_edit edit = {.node = node, .class_ = class_};
    if (ct_edit_replace(scratch(run), &edit, json))
        propose(run, edit, rank);
    else
        ct_linter_abort(run->linter, node,
                        format(run, "%s proposed a value that is not JSON", run->entry->rule.id));
}

static void collapse(ct_run *run, const ct_schema *schema) {
    if (schema && !ct_collapse_is_done(schema))
        propose(run, ct_edit_collapse(scratch(run), schema), 0);
}

/* The CRD that `ignore` knows a finding by. One about a document names none, so that a baseline
 * keeps it by its file; but where the document is a CRD, that is what a user would name. */
static const char *crd_to_ignore_by(ct_run *run, const ct_finding *finding) {
    const ct_document *document = run->document;
    if (finding->crd || !document || document->crd_count != 1 || CT_GET(document->root, "items"))
        return finding->crd;
    return ct_arena_copy(scratch(run),
                         ct_node_text(CT_GET(CT_GET(document->root, "metadata"), "name")));
}

/* An ignored finding is still made, for the rule to fill in, and is then forgotten. */
static ct_finding *add_finding(ct_run *run, ct_place where, const char *crd, const char *message) {
    ct_linter *linter = run->linter;
    ct_arena *keep = linter->keep;
    ct_finding *finding = CT_NEW(keep, ct_finding);
    *finding = (ct_finding){.rule = run->entry->rule.id,
                            .severity = run->entry->severity,
                            .place = where,
                            .message = ct_arena_copy(keep, ct_str_of(message)),
                            .rule_flags = run->entry->rule.flags,
                            .estimate = run->crd && run->crd->document->is_template,
                            .run = run};
    if (crd || run->crd)
        finding->crd = ct_arena_copy(keep, crd ? ct_str_of(crd) : run->crd->name);
    ct_edits adopted = {.len = run->edits.len - run->adopted};
    adopted.at = adopted.len ? run->edits.at + run->adopted : NULL;
    run->adopted = run->edits.len;
    if (ct_config_ignores(linter->config, finding->rule, crd_to_ignore_by(run, finding))) {
        linter->ignored++;
        return finding;
    }
    CT_PUSH(keep, linter->findings, finding);
    if (run->proposals)
        CT_PUSH(scratch(run), run->proposals->by_finding, (ct_finding_edits){finding, adopted});
    return finding;
}

static ct_finding *report(ct_run *run, const ct_node *node, const char *message) {
    return add_finding(run, place(run, node), NULL, message);
}

static ct_finding *report_at(ct_run *run, size_t offset, const char *message) {
    ct_node stand_in = {.entry = (uint32_t)offset};
    return report(run, &stand_in, message);
}

static ct_arena *arena_of(const ct_finding *finding) {
    return finding->run->linter->keep;
}

static CT_PRINTF(2, 3) void detail(ct_finding *finding, const char *pattern, ...) {
    FORMAT_TEXT(arena_of(finding), pattern);
    CT_PUSH(arena_of(finding), finding->details, text);
}

static void set_version(ct_finding *finding, const ct_version *version) {
    finding->version = ct_arena_copy(arena_of(finding), version->name);
}

static void set_field(ct_finding *finding, const ct_schema *schema) {
    finding->field = ct_schema_path(arena_of(finding), schema);
}

static void soften(ct_finding *finding, ct_severity at_most) {
    if ((unsigned)at_most < finding->severity)
        finding->severity = at_most;
}

static void add_offer(ct_finding *finding, ct_offer offer) {
    CT_PUSH(arena_of(finding), finding->remedies, (ct_remedy){.is_command = true, .offer = offer});
}

static CT_PRINTF(2, 3) void fix(ct_finding *finding, const char *pattern, ...) {
    FORMAT_TEXT(arena_of(finding), pattern);
    add_offer(finding, (ct_offer){.arguments = text});
}

static CT_PRINTF(2, 3) void advise(ct_finding *finding, const char *pattern, ...) {
    FORMAT_TEXT(arena_of(finding), pattern);
    ct_finding_advise(arena_of(finding), finding, text);
}

static void fit(ct_finding *finding, unsigned limit, int headroom) {
    add_offer(finding, (ct_offer){.fit_limit = limit, .fit_headroom = headroom});
}

static bool is_guarding(ct_run *run) {
    return run->linter->is_guarding;
}

const ct_host ct_host_table = {
    .size = sizeof(ct_host),
    .type = ct_node_type,
    .count = ct_node_count,
    .at = ct_node_at,
    .get = ct_node_get,
    .key = ct_node_key,
    .text = ct_node_text,
    .is_true = ct_node_is_true,
    .is_dynamic = ct_node_is_dynamic,
    .equal = ct_node_equal,
    .hash = ct_node_hash,
    .json_bytes = ct_json_bytes,
    .shape = ct_schema_shape,
    .path = path,
    .compare_versions = ct_version_compare,
    .collapse_obstacle = collapse_obstacle,
    .next_no_op = next_no_op,
    .option = option,
    .option_text = option_text,
    .limit_counts = limit_counts,
    .alloc = alloc,
    .state = state,
    .remember = remember,
    .recall = recall,
    .place = place,
    .format = format,
    .number = number,
    .bytes = bytes,
    .quote = quote,
    .remove = remove_node,
    .set_text = set_text,
    .replace = replace,
    .collapse = collapse,
    .report = report,
    .report_at = report_at,
    .report_set = add_finding,
    .detail = detail,
    .set_field = set_field,
    .set_version = set_version,
    .soften = soften,
    .fix = fix,
    .advise = advise,
    .fit = fit,
    .is_guarding = is_guarding,
};
