#include "engine/commands/error_ids.h"

#include <zlib.h>

/* A size is one matter wherever it shows, and the baseline goes by its growth. */
static bool needs_ids(const ct_finding *finding, const char *rule) {
    return finding->severity == CT_ERROR && !(finding->rule_flags & CT_RULE_MEASURES_SIZE) &&
           strcmp(finding->rule, rule) == 0;
}

/* Baselines store this. It has no line, which moves, and no message, which a release may reword:
 * only the rule, the version, the field, the key and checksum of the value at fault, and the cause.
 * An error without a CRD gets its id later, from its file. */
static const char *id_of(ct_arena *arena, const ct_finding *error) {
    if (!error->crd)
        return NULL;
    ct_buf id = {0};
    ct_buf_printf(&id, "%s%s%s", error->rule, error->version ? "@" : "",
                  ct_or_empty(error->version));
    if (error->field && *error->field)
        ct_buf_printf(&id, " %s", error->field);
    if (ct_node_key(error->node).len)
        ct_buf_printf(&id, " %.*s", CT_FMT(ct_node_key(error->node)));
    ct_str value = ct_node_text(error->node);
    if (value.len)
        ct_buf_printf(&id, " %08lx", crc32(0, (const Bytef *)value.ptr, (uInt)value.len));
    if (error->cause)
        ct_buf_printf(&id, " %s", error->cause);
    return ct_buf_finish(&id, arena).ptr;
}

/* The finding at the error's own place, or else the rule's first. */
static ct_finding *finding_for(ct_findings findings, const ct_finding *error) {
    ct_finding *found = NULL;
    for (size_t i = 0; i < findings.len; i++) {
        ct_finding *finding = findings.at[i];
        bool is_same = finding->node == error->node;
        if (needs_ids(finding, error->rule) && (is_same || !found))
            found = finding;
    }
    return found;
}

static bool has_error_at(const ct_finding *finding, const ct_node *node) {
    for (size_t i = 0; i < finding->errors.len; i++)
        if (finding->errors.at[i].alone->node == node)
            return true;
    return false;
}

static void add_for_rule(ct_doc *doc, const ct_crd *crd, ct_loaded_rule *rule,
                         ct_findings findings) {
    ct_arena *keep = doc->linter.keep;
    /* As a guard, a rule reports each error by itself. */
    ct_linter linter = ct_linter_beside(&doc->linter, &(ct_loaded_rules){&rule, 1, 1});
    linter.is_guarding = true;
    if (crd)
        ct_lint_crd(&linter, crd);
    else
        ct_lint_document(&linter, &doc->view);
    for (size_t i = 0; i < linter.findings.len; i++) {
        const ct_finding *error = linter.findings.at[i];
        ct_finding *finding = error->severity == CT_ERROR ? finding_for(findings, error) : NULL;
        if (finding)
            CT_PUSH(keep, finding->errors, (ct_error){id_of(keep, error), error});
    }
    /* A guard may also pass over what no edit can cause. */
    for (size_t i = 0; i < findings.len; i++) {
        ct_finding *finding = findings.at[i];
        if (needs_ids(finding, rule->rule.id) && !has_error_at(finding, finding->node))
            CT_PUSH(keep, finding->errors, (ct_error){id_of(keep, finding), finding});
    }
}

void ct_error_ids_add(ct_doc *doc, const ct_crd *crd, size_t first) {
    const ct_findings *all = &doc->linter.findings;
    const ct_check_options *check = &doc->pass->options->check;
    if (all->len == first || !(check->baseline || check->write_baseline))
        return;
    ct_findings own = {all->at + first, all->len - first, 0};
    for (size_t i = 0; i < doc->linter.rules->len; i++) {
        ct_loaded_rule *rule = doc->linter.rules->at[i];
        bool has_error = false;
        for (size_t j = 0; !has_error && j < own.len; j++)
            has_error = needs_ids(own.at[j], rule->rule.id);
        if (has_error)
            add_for_rule(doc, crd, rule, own);
    }
}

/* The checksum of the Helm action at the place, or else of the key there. */
static const char *id_at(ct_arena *arena, ct_str text, ct_place place) {
    for (uint32_t line = 1; line < place.line; line++)
        ct_str_cut(&text, '\n');
    text = ct_str_cut(&text, '\n');
    for (uint32_t column = 1; column < place.column && text.len; column++)
        text = ct_str_from(text, CT_MAX(ct_utf8_decode(text, &(uint32_t){0}), 1));
    text = ct_str_trim(ct_str_cut(&text, ct_str_starts(text, "{{") ? '}' : ':'));
    return ct_arena_printf(arena, " %08lx", crc32(0, (const Bytef *)text.ptr, (uInt)text.len));
}

void ct_error_ids_finish(ct_result *result, const ct_inputs *inputs) {
    ct_arena scratch = {0};
    for (size_t i = 0; i < result->findings.len; i++, ct_arena_reset(&scratch)) {
        ct_finding *finding = result->findings.at[i];
        if (finding->crd || !finding->place.line || !needs_ids(finding, finding->rule))
            continue;
        ct_str text = CT_STR("");
        for (size_t j = 0; !text.len && j < inputs->files.len; j++)
            if (strcmp(inputs->files.at[j].path, finding->place.file) == 0)
                text = ct_input_text(&scratch, &inputs->files.at[j]);
        if (!finding->errors.len)
            CT_PUSH(&result->arena, finding->errors, (ct_error){NULL, finding});
        for (size_t j = 0; j < finding->errors.len; j++)
            finding->errors.at[j].id =
                id_at(&result->arena, text, finding->errors.at[j].alone->place);
    }
    ct_arena_free(&scratch);
}
