/* The functions that plugins call. The table only ever grows at its end. */
#include "lint/run.h"

#include "base/escape.h"
#include "base/units.h"
#include "cel/bounds.h"
#include "cel/reads.h"
#include "crd/conversion.h"
#include "crd/field.h"
#include "loosen/collapse.h"
#include "loosen/loosen.h"
#include "loosen/stub.h"
#include "loosen/version_losses.h"
#include "manifest/emit.h"
#include "manifest/read.h"
#include "manifest/words.h"
#include "object/compile.h"
#include "object/default.h"
#include "regexp/regexp.h"
#include "schema/equal.h"
#include "schema/format.h"
#include "schema/keyword.h"
#include "schema/kube_type.h"
#include "schema/name.h"
#include "schema/number.h"
#include "schema/path.h"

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

/* `strip --fix` chooses its rules once for all files, and an option may differ between those. */
static const ct_setting *setting_of(const ct_run *run, const char *name) {
    const ct_policy *policy = run->linter->policy;
    return ct_rule_setting(policy ? policy->registry->rules.at[run->loaded->index] : run->loaded,
                           name);
}

static int64_t option(ct_run *run, const char *name) {
    const ct_setting *setting = setting_of(run, name);
    return setting ? setting->number : 0;
}

static const char *option_text(ct_run *run, const char *name) {
    const ct_setting *setting = setting_of(run, name);
    return setting ? setting->text : "";
}

static bool limit_counts(ct_run *run, unsigned limit) {
    return run->linter->limits & limit;
}

/* An arena aligns only as far as the core's own types need. */
static void *aligned_block(ct_arena *arena, size_t size) {
    enum { ALIGNMENT = _Alignof(max_align_t) };
    if (size > PTRDIFF_MAX)
        ct_out_of_memory();
    char *block = ct_arena_zeroed(arena, size + ALIGNMENT);
    return block + (-(uintptr_t)block & (ALIGNMENT - 1));
}

static void *alloc(ct_run *run, size_t size) {
    return aligned_block(scratch(run), size);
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
    void *copy = aligned_block(keep, size);
    if (size)
        memcpy(copy, record, size);
    const ct_loaded_rule *reader = run->loaded->of_set ? run->loaded->of_set : run->loaded;
    CT_PUSH(keep, run->linter->records, (ct_record){reader, copy, size});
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

static CT_PRINTF(2, 3) const char *format(ct_run *run, const char *pattern, ...) {
    CT_FORMAT_TEXT(scratch(run), pattern);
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

/* Whether the edit is of a class that the rule's flags allow. Ranks for `fit` are no edits of
 * `strip --fix`. */
static bool keeps_promise(const ct_run *run, const ct_edit *edit) {
    ct_losses promised = ct_loss_of_rule(run->loaded->rule.flags);
    return promised == CT_LOSS_UNKNOWN || run->linter->may_loosen ||
           !(ct_loss_of_edit(run->crd, edit) & ~promised);
}

static void propose(ct_run *run, ct_edit edit, int rank) {
    if (!run->crd || !edit.node)
        return;
    if (!keeps_promise(run, &edit)) {
        ct_linter_abort(run->linter, edit.node,
                        format(run, "%s proposed an edit that loses more than its flags allow",
                               run->loaded->rule.id));
        return;
    }
    edit.origin = run->loaded->rule.id;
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
                        format(run, "%s proposed a value that is not JSON", run->loaded->rule.id));
}

static void escape(ct_run *run, const ct_node *doc) {
    propose(run,
            (ct_edit){.node = doc, .replacement = doc, .class_ = CT_DOCS, .kind = CT_EDIT_ESCAPE},
            0);
}

static void collapse(ct_run *run, const ct_schema *schema) {
    if (schema && !ct_collapse_is_done(schema))
        propose(run, ct_edit_collapse(scratch(run), schema), 0);
}

/* The CRD name that `ignore` entries are matched against. A finding about a document has no CRD,
 * so that a baseline keeps it by its file. If the document is one CRD, its name is used here. */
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
    const ct_policy *policy = linter->policy;
    const ct_loaded_rule *loaded = run->loaded;
    /* A finding about the set obeys the configuration of the file that it is shown in. */
    if (run->set && where.file && policy && policy->for_file) {
        policy = ct_policy_for(policy, where.file);
        loaded = policy->registry->rules.at[loaded->index];
    }
    ct_finding *finding =
        CT_COPY(keep, (ct_finding){.rule = run->loaded->rule.id,
                                   .severity = loaded->severity,
                                   .place = where,
                                   .message = ct_arena_strdup(keep, message),
                                   .rule_flags = run->loaded->rule.flags,
                                   .estimate = run->crd && run->crd->document->is_template &&
                                               !(run->loaded->rule.flags & CT_RULE_MEASURES_CEL),
                                   .run = run});
    /* A size is one matter, however it is worded. */
    finding->identity = finding->rule_flags & CT_RULE_MEASURES_SIZE ? "" : finding->message;
    if (crd || run->crd)
        finding->crd = ct_arena_copy(keep, crd ? ct_str_of(crd) : run->crd->name);
    ct_edits adopted = {.len = run->edits.len - run->adopted};
    adopted.at = adopted.len ? run->edits.at + run->adopted : NULL;
    run->adopted = run->edits.len;
    if (run->set && !loaded->enabled)
        return finding;
    if (ct_policy_ignores(policy, finding->rule, crd_to_ignore_by(run, finding))) {
        linter->ignored++;
        return finding;
    }
    CT_PUSH(keep, linter->findings, finding);
    if (run->proposals)
        CT_PUSH(scratch(run), run->proposals->by_finding, (ct_finding_edits){finding, adopted});
    return finding;
}

static ct_finding *report(ct_run *run, const ct_node *node, const char *message) {
    ct_finding *finding = add_finding(run, place(run, node), NULL, message);
    finding->node = node;
    return finding;
}

static ct_finding *report_crd(ct_run *run, const ct_node *node, const char *predicate) {
    ct_str name = run->crd ? run->crd->name : CT_STR("");
    bool is_known = name.len && !(run->crd->document->is_template && ct_str_has(name, "{{"));
    ct_finding *finding = report(
        run, node, format(run, "%.*s %s", CT_FMT(is_known ? name : CT_STR("this CRD")), predicate));
    finding->predicate = ct_arena_strdup(run->linter->keep, predicate);
    return finding;
}

static ct_finding *report_at(ct_run *run, size_t offset, const char *message) {
    ct_node stand_in = {.entry = (uint32_t)offset};
    return add_finding(run, place(run, &stand_in), NULL, message);
}

static ct_arena *arena_of(const ct_finding *finding) {
    return finding->run->linter->keep;
}

static CT_PRINTF(2, 3) void detail(ct_finding *finding, const char *pattern, ...) {
    CT_FORMAT_TEXT(arena_of(finding), pattern);
    CT_PUSH(arena_of(finding), finding->details, text);
    /* A guard's details may be further problems, and one must not pass for another. */
    if (finding->rule_flags & CT_RULE_GUARD && finding->run->identified != finding)
        finding->identity = ct_arena_printf(arena_of(finding), "%s\n%s", finding->identity, text);
}

static void identify(ct_finding *finding, const char *identity, int64_t magnitude) {
    finding->identity = ct_arena_strdup(arena_of(finding), identity);
    finding->magnitude = magnitude;
    finding->run->identified = finding;
}

static void set_cause(ct_finding *finding, const char *word) {
    finding->cause = ct_arena_strdup(arena_of(finding), word);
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

static void add_command(ct_finding *finding, ct_remedy remedy) {
    const ct_crd *crd = finding->run->crd;
    if (!crd || !crd->generated)
        CT_PUSH(arena_of(finding), finding->remedies, remedy);
}

static CT_PRINTF(2, 3) void fix(ct_finding *finding, const char *pattern, ...) {
    CT_FORMAT_TEXT(arena_of(finding), pattern);
    add_command(finding, ct_remedy_read(arena_of(finding), text));
}

static CT_PRINTF(2, 3) void advise(ct_finding *finding, const char *pattern, ...) {
    CT_FORMAT_TEXT(arena_of(finding), pattern);
    ct_finding_advise(arena_of(finding), finding, "%s", text);
}

static CT_PRINTF(3, 4) void alternative(ct_finding *finding, const char *gives_up,
                                        const char *pattern, ...) {
    ct_arena *arena = arena_of(finding);
    CT_FORMAT_TEXT(arena, pattern);
    ct_finding_alternative(arena, finding, gives_up ? ct_arena_strdup(arena, gives_up) : NULL, "%s",
                           text);
}

static void fit(ct_finding *finding, unsigned limit, int headroom) {
    ct_remedy remedy = {.offer = CT_FIT_OFFER, .loss = CT_LOSS_UNKNOWN};
    remedy.offer.limit = limit;
    remedy.offer.headroom = headroom;
    add_command(finding, remedy);
}

static bool is_guarding(ct_run *run) {
    return run->linter->is_guarding;
}

static const char *keyword_name(ct_keyword keyword) {
    return ct_keyword_names[keyword];
}

/* `text` is the object's `key`, or that of its list. */
static ct_str if_known(const ct_run *run, const ct_node *object, ct_str key, ct_str text) {
    const ct_node *own = ct_node_get(object, key);
    return ct_node_is_dynamic(own ? own : ct_node_get(run->document->root, key)) ? CT_STR("")
                                                                                 : text;
}

static const ct_node *object_at(ct_run *run, size_t index, ct_str *api_version, ct_str *kind) {
    if (run->document && !run->objects.list.len)
        run->objects = ct_objects_find(scratch(run), run->document->root);
    if (!run->document || index >= run->objects.list.len)
        return NULL;
    ct_object object = run->objects.list.at[index];
    *api_version = if_known(run, object.node, CT_STR("apiVersion"), object.api_version);
    *kind = if_known(run, object.node, CT_STR("kind"), object.kind);
    return object.node;
}

static bool is_stub(ct_run *run, const ct_version *version) {
    return ct_version_is_stub(scratch(run), version);
}

static ct_stub_verdict stub_verdict(ct_run *run, const ct_version *version) {
    return ct_stub_verdict_of(scratch(run), version);
}

static void stub(ct_run *run, const ct_version *version) {
    if (stub_verdict(run, version) == CT_STUB_WORTHWHILE)
        propose(run, ct_edit_loosen(CT_EDIT_STUB, version->schema, NULL), 0);
}

static const char *field_argument(ct_run *run, const ct_schema *field) {
    const char *text = ct_field_argument(scratch(run), field);
    return text ? quote(run, ct_str_of(text)) : NULL;
}

static const char *version_argument(ct_run *run, const ct_version *version) {
    const char *text = ct_version_argument(scratch(run), version);
    return text ? quote(run, ct_str_of(text)) : NULL;
}

static bool is_kept(const ct_node *doc) {
    return doc && doc->flags & CT_NODE_KEPT;
}

static bool may_quote(ct_run *run, ct_str text) {
    return ct_words_spell_text(run->linter->quotable, text);
}

/* A generator writes one long pattern for every quantity. */
static const char *regexp_error(ct_run *run, ct_str pattern) {
    if (ct_table_get(&run->sound_patterns, pattern))
        return NULL;
    const char *error = ct_regexp_error(scratch(run), pattern);
    if (!error)
        ct_table_add(&run->sound_patterns, scratch(run), pattern);
    return error;
}

static const ct_node *follow_path(ct_run *run, const ct_node *schema, ct_str steps, bool brackets) {
    while (schema && steps.len)
        schema = ct_field_path_step(scratch(run), schema, &steps, brackets);
    return schema;
}

static const ct_cel_expression *cel_expressions(const ct_version *version) {
    return ct_version_rules(version) ? ct_version_rules(version)->first : NULL;
}

static const ct_cel_cure *cel_cure(ct_run *run, const ct_version *version,
                                   const ct_cel_expression *expression, uint64_t limit) {
    const ct_cel_rules *rules = ct_version_rules(version);
    return rules ? ct_cel_find_cure(rules, expression, limit) : CT_NEW(scratch(run), ct_cel_cure);
}

static void until_rendered(ct_finding *finding) {
    finding->until_rendered = true;
    finding->estimate = false;
}

static void loosen(ct_run *run, const ct_schema *schema, int rank) {
    if (schema)
        propose(run, ct_edit_loosen(CT_EDIT_LOOSEN, schema, NULL), rank);
}

static bool only_reports(ct_run *run) {
    return run->linter->only_reports;
}

static bool ranks_validation(ct_run *run) {
    return run->linter->may_loosen;
}

static const ct_loosener *loosener(ct_run *run, const ct_version *version) {
    return version->schema ? ct_loosener_new(scratch(run), version) : NULL;
}

/* The field's own documentation would stay. */
static bool holds_kept(const ct_fields *kept, const ct_schema *field) {
    const ct_schema *schema = field;
    for (uint32_t i = 0; i < field->nodes; i++, schema = schema->next) {
        if (kept && kept->len && ct_fields_cover(kept, schema))
            return true;
        for (int doc = 0; schema != field && doc < CT_DOC_KEYWORDS; doc++)
            if (is_kept(schema->docs[doc]))
                return true;
    }
    return false;
}

static int64_t nodes_loosened(ct_run *run, const ct_loosener *of_version, const ct_schema *field) {
    if (ct_loosener_obstacle(of_version, scratch(run), field) ||
        holds_kept(run->linter->kept, field))
        return -1;
    return ct_loosen(of_version, NULL, field).away.nodes;
}

static ct_validator validator_of(const ct_run *run, const ct_version *version) {
    return (ct_validator){.arena = scratch(run),
                          .patterns = run->patterns,
                          .kubernetes = version->crd->document->kubernetes,
                          .quotable = run->linter->quotable};
}

static void hand_over(ct_objections found, ct_violation_handler *handler, void *context) {
    for (size_t i = 0; i < found.len; i++)
        if (found.at[i].kind != CT_OBJECTION_UNCHECKED)
            handler(context, &found.at[i].violation);
}

static void validate(ct_run *run, const ct_schema *schema, const ct_node *value,
                     ct_violation_handler *handler, void *context) {
    /* A generator writes the same field, with the same default, wherever its type is used. */
    uint64_t key = ct_node_type(value) < CT_SEQ && ct_default_stands_alone(schema)
                       ? ct_hash_mix(ct_schema_shape(schema), ct_node_hash(value))
                       : 0;
    if (key && ct_table_get(&run->sound_values, CT_BYTES(key)))
        return;
    ct_validator validator = validator_of(run, schema->version);
    ct_objections objections = ct_validate_default(&validator, schema, value);
    if (key && !objections.len)
        ct_table_add(&run->sound_values, scratch(run), CT_BYTES(key));
    hand_over(objections, handler, context);
}

static const ct_node *parse(ct_run *run, ct_str json) {
    const ct_tree *tree =
        ct_tree_read(scratch(run), ct_str_copy(scratch(run), json), CT_SYNTAX_JSON);
    return tree->error ? NULL : tree->root;
}

static bool submit(ct_run *run, const ct_version *version, const ct_node *object,
                   const ct_node *old, ct_violation_handler *handler, void *context) {
    const ct_crd *crd = version->crd;
    if (!version->schema || crd->legacy || crd->document->is_template ||
        ct_node_type(object) != CT_MAP || (old && old->type != CT_MAP))
        return false;
    if (run->compiled_version != version)
        run->compiled = ct_served_compile(
            &(ct_compilation){scratch(run), scratch(run), NULL, NULL}, version->node,
            ct_str_is(ct_node_string(CT_GET(crd->spec, "scope")), "Namespaced"));
    run->compiled_version = version;
    run->patterns = run->patterns ? run->patterns : ct_regexp_cache_new();
    ct_validator validator = validator_of(run, version);
    ct_verdict verdict = ct_validate_object(&validator, &run->compiled,
                                            &(ct_submission){.object = object, .old = old});
    hand_over(verdict.objections, handler, context);
    return !verdict.is_unsure && verdict.objections.len < CT_MOST_OBJECTIONS;
}

static const ct_cel_read *cel_reads(ct_run *run, const ct_cel_expression *expression) {
    return ct_cel_reads(scratch(run), expression);
}

static bool is_format(ct_str name) {
    return ct_format_find(name) != NULL;
}

static bool schemas_equal(const ct_schema *a, const ct_schema *b) {
    return ct_equal(a->node, b->node,
                    (ct_equality){CT_ROLE_SCHEMA, .ignores_unknown_keywords = true});
}

typedef struct loss_list {
    ct_arena *arena;
    const ct_version_loss **end;
} loss_list;

static void append_loss(void *context, const ct_version_loss *loss, const ct_schema_pair *at) {
    (void)at;
    loss_list *list = context;
    ct_version_loss *copy = CT_COPY(list->arena, *loss);
    *list->end = copy;
    list->end = &copy->next;
}

static const ct_version_loss *version_losses(ct_run *run, const ct_crd *crd) {
    const ct_version_loss *first = NULL;
    ct_each_version_loss(scratch(run), crd, append_loss, &(loss_list){scratch(run), &first});
    return first;
}

static const char *migration(ct_run *run, const ct_crd *crd, ct_str from, ct_str to) {
    return ct_migration_command(scratch(run), crd->node, from, to);
}

/* What a compiled plugin reaches if it calls a function that the table has lost. */
static const void *vacant(ct_run *run) {
    ct_linter_abort(
        run->linter, NULL,
        format(
            run,
            "%s calls a host function that this crdtrim does not have; see \"Plugins\" in its changelog",
            run->loaded->rule.id));
    return NULL;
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
    .keyword = ct_keyword_find,
    .keyword_name = keyword_name,
    .object_at = object_at,
    .is_stub = is_stub,
    .stub_verdict = stub_verdict,
    .stub = stub,
    .collapse_target = ct_collapse_target,
    .field_argument = field_argument,
    .version_argument = version_argument,
    .is_kept = is_kept,
    .regexp_error = regexp_error,
    .vacant_1 = vacant,
    .follow_path = follow_path,
    .cel_expressions = cel_expressions,
    .cel_cure = cel_cure,
    .until_rendered = until_rendered,
    .loosen = loosen,
    .vacant_2 = vacant,
    .ranks_validation = ranks_validation,
    .loosener = loosener,
    .nodes_loosened = nodes_loosened,
    .only_reports = only_reports,
    .alternative = alternative,
    .escape = escape,
    .may_quote = may_quote,
    .identify = identify,
    .report_crd = report_crd,
    .validate = validate,
    .is_name = ct_is_name,
    .schemas_equal = schemas_equal,
    .set_cause = set_cause,
    .kube_type = ct_kube_type_of,
    .parse = parse,
    .submit = submit,
    .cel_reads = cel_reads,
    .bound_fault = ct_bound_fault,
    .is_format = is_format,
    .version_losses = version_losses,
    .placeholder_bundle = ct_placeholder_bundle,
    .migration = migration,
};
