#include "engine/objects/submit.h"

#include "manifest/build.h"

static const char *why_encrypted(ct_str text, const ct_structural *schema) {
    (void)schema;
    return ct_str_starts(text, "ENC[")
               ? "is encrypted by SOPS; to have it judged, pipe `sops -d` to crdtrim"
               : NULL;
}

static bool is_in_variable(char c) {
    return c == '_' || ct_is_digit(c) || (c >= 'A' && c <= 'Z');
}

static bool is_letter_or_digit(char c) {
    return ct_is_alpha(c) || ct_is_digit(c);
}

/* Inside a word, as in `APP__DB__HOST` or `caf%C3%A9`, that is no placeholder. */
static bool has_name_between(ct_str text, ct_str mark) {
    for (ct_str rest = text;;) {
        const char *found = ct_str_find(rest, mark);
        if (!found)
            return false;
        rest = ct_str_from(rest, (size_t)(found - rest.ptr) + mark.len);
        const char *end = ct_str_find(rest, mark);
        ct_str name = ct_str_between(rest.ptr, end ? end : rest.ptr);
        if (name.len && ct_is_alpha(name.ptr[0]) &&
            ct_str_skip(name, 0, ct_is_in_variable_name) == name.len &&
            !(found > text.ptr && is_letter_or_digit(found[-1]) && name.len + mark.len < rest.len &&
              is_letter_or_digit(rest.ptr[name.len + mark.len])))
            return true;
    }
}

bool ct_has_enclosed_variable(ct_str text) {
    return ct_str_has(text, "${") || (ct_str_has(text, "#{") && ct_str_has(text, "}")) ||
           has_name_between(text, CT_STR("__")) || has_name_between(text, CT_STR("%")) ||
           has_name_between(text, CT_STR("@"));
}

static bool is_no_mark(char c) {
    return !strchr("${}()<>%#_@", c);
}

/* The characters before all placeholders and after them. A name may run on after its last mark. */
static size_t count_fixed(ct_str text) {
    size_t start = ct_str_skip(text, 0, is_no_mark);
    size_t end = text.len;
    while (end > start && is_no_mark(text.ptr[end - 1]))
        end--;
    return ct_utf8_count(ct_str_slice(text, 0, start)) +
           ct_utf8_count(ct_str_from(text, ct_str_skip(text, end, ct_is_word)));
}

/* Whatever is filled in, a placeholder amid other text leaves a string, and none shorter than that
 * text. */
static bool may_come_to_fit(ct_str text, const ct_structural *schema) {
    for (const ct_constraint *each = schema ? schema->constraints : NULL; each; each = each->next)
        if (each->keyword == CT_KW_MAX_LENGTH && (double)count_fixed(text) > each->number)
            return false;
    if (!schema || schema->type == CT_NULL || schema->type == CT_STRING)
        return true;
    return !ct_str_has(ct_str_trim(text), "\n") &&
           (!ct_str_has(text, " ") || !ct_is_alpha(text.ptr[0]));
}

bool ct_has_placeholder(ct_str text) {
    size_t end = ct_str_skip(text, CT_MIN(text.len, 1), is_in_variable);
    bool is_variable =
        end > 1 && !ct_is_digit(text.ptr[1]) &&
        (text.ptr[0] == '$' || (text.ptr[0] == '{' && ct_str_starts(ct_str_from(text, end), "}")));
    bool is_expression = ct_str_starts(text, "(") && ct_str_ends(text, ")") &&
                         (ct_is_alpha(text.ptr[1]) || text.ptr[1] == '$') &&
                         ct_str_any(ct_str_from(text, 1), ct_str_has, CT_WORDS("$", "("));
    return is_variable || is_expression || ct_has_enclosed_variable(text) ||
           ct_str_any(text, ct_str_has, CT_WORDS("$(", "{{", "<path:"));
}

static const char *why_placeholder(ct_str text, const ct_structural *schema) {
    if (ct_has_placeholder(text) && may_come_to_fit(text, schema))
        return "was not judged, because it has a placeholder; fill that in first";
    return why_encrypted(text, schema);
}

/* See engine/inputs/render_output.c. */
static const char *why_random(ct_str text, const ct_structural *schema) {
    (void)schema;
    return ct_str_is(text, "random") ? "differs each time that Helm renders the chart" : NULL;
}

static ct_node *copy_unless_sops(ct_arena *arena, const ct_node *kid, const void *data) {
    (void)data;
    return ct_str_is(ct_node_key(kid), "sops") ? NULL : ct_build_copy(arena, kid);
}

static bool is_in_line(char c) {
    return c != '\n';
}

/* To YAML, `key: #{NAME}#` is a null and a comment. The copy has the placeholder as a string. */
static ct_node *copy_uncommented(ct_arena *arena, const ct_node *node, const void *data) {
    ct_str source = *(const ct_str *)data;
    if (node->type != CT_NULL || node->start != node->end)
        return ct_build_each(arena, node, copy_uncommented, data);
    size_t start = ct_str_skip(source, node->end, ct_is_blank);
    ct_str rest = ct_str_from(source, start);
    ct_str line =
        ct_str_slice(rest, 0, ct_str_starts(rest, "#{") ? ct_str_skip(rest, 0, is_in_line) : 0);
    if (!ct_str_has(line, "}#"))
        return ct_build_copy(arena, node);
    ct_node *string = ct_build_string(arena, ct_str_trim(line), node);
    ct_node_set_key(string, ct_node_key(node));
    return string;
}

static bool is_encrypted(const ct_node *object) {
    return CT_GET(CT_GET(object, "sops"), "mac") != NULL;
}

/* kubectl gives the items of a list its apiVersion and kind, and SOPS takes its own field out. */
static const ct_node *as_sent(ct_arena *arena, const ct_object *object) {
    const ct_node *node = object->node;
    if (is_encrypted(node))
        node = ct_build_each(arena, node, copy_unless_sops, NULL);
    if (CT_GET(node, "kind"))
        return node;
    ct_node *whole = ct_build_json(arena, "{}", node);
    ct_build_put(arena, whole, "apiVersion", ct_build_string(arena, object->api_version, node));
    ct_build_put(arena, whole, "kind", ct_build_string(arena, object->kind, node));
    ct_build_extend(arena, whole, ct_build_copy(arena, node));
    return whole;
}

static size_t count_refusals(ct_objections objections) {
    size_t count = 0;
    for (size_t i = 0; i < objections.len; i++)
        count += objections.at[i].kind != CT_OBJECTION_UNCHECKED;
    return count;
}

/* A text that looks like a placeholder may be meant as it is, as in a shell script. So it counts as
 * one only if that takes a refusal away. */
static ct_verdict judge(const ct_submitter *s, const ct_served *version, ct_submission submission) {
    ct_verdict verdict = ct_validate_object(&s->validator, version, &submission);
    if (!verdict.is_refused)
        return verdict;
    submission.why_unknown = s->is_rendered ? why_random : why_placeholder;
    ct_verdict lenient = ct_validate_object(&s->validator, version, &submission);
    return count_refusals(lenient.objections) < count_refusals(verdict.objections) ? lenient
                                                                                   : verdict;
}

/* Gives the obstacle, or NULL. */
static const char *find_old(const ct_submitter *s, const ct_catalog_crd *crd,
                            const ct_object *object, ct_submission *submission) {
    ct_object old = {0};
    if (ct_saved_objects_find(s->saved, s->validator.arena, crd, object->node, s->is_rendered,
                              &old) > 1)
        return "its namespace is not known, and --saved has its name in several namespaces; set `metadata.namespace`, or save only one namespace";
    if (!old.node)
        return NULL;
    if (crd->has_webhook && !ct_str_equal(old.api_version, object->api_version))
        return "--saved has it in another version, which only the CRD's webhook can convert; save it in this version";
    ct_node *converted = ct_build_copy(s->validator.arena, as_sent(s->validator.arena, &old));
    ct_build_put(s->validator.arena, converted, "apiVersion",
                 ct_build_string(s->validator.arena, object->api_version, old.node));
    submission->old = converted;
    return NULL;
}

static ct_submitted submit_to_copy(const ct_submitter *s, const ct_catalog_crd *copy,
                                   const ct_catalog_version *version, const ct_object *object) {
    ct_submitted submitted = {version, .obstacle = version->obstacle};
    ct_submission submission = {as_sent(s->validator.arena, object), NULL,
                                is_encrypted(object->node) ? why_encrypted : NULL, s->wants_stored};
    if (s->commented.len)
        submission.object = copy_uncommented(s->validator.arena, submission.object, &s->commented);
    submitted.obstacle =
        submitted.obstacle ? submitted.obstacle : find_old(s, copy, object, &submission);
    if (!submitted.obstacle)
        submitted.verdict = judge(s, &version->compiled, submission);
    submitted.is_update = submission.old != NULL;
    return submitted;
}

/* Any copy may be the one that is installed, so all that can judge the object must agree. */
ct_submitted ct_submit(const ct_submitter *submitter, const ct_catalog_crd *crd,
                       const ct_object *object) {
    ct_str name;
    ct_api_group(object->api_version, &name);
    ct_submitted first = {0};
    const char *first_file = NULL;
    const char *unserved = NULL; /* the file of a copy that does not serve the version */
    for (const ct_catalog_crd *copy = crd; copy; copy = copy->next_copy) {
        const ct_catalog_version *version = ct_catalog_version_named(copy, name);
        if (!version || !version->is_served) {
            unserved = copy->versions.len && !copy->versions.at[0].obstacle ? copy->file : unserved;
            continue;
        }
        ct_submitted each = submit_to_copy(submitter, copy, version, object);
        if (!first.version || (first.obstacle && !each.obstacle)) {
            first = each;
            first_file = copy->file;
        } else if (!each.obstacle && each.verdict.is_refused != first.verdict.is_refused) {
            first.obstacle = ct_arena_printf(
                submitter->validator.arena,
                "its CRD in %s refuses it, and the copy in %s does not; pass only the copy that is installed",
                each.verdict.is_refused ? copy->file : first_file,
                each.verdict.is_refused ? first_file : copy->file);
            break;
        } else if (!each.obstacle && each.verdict.stored &&
                   !ct_node_equal(each.verdict.stored, first.verdict.stored)) {
            first.obstacle = ct_arena_printf(
                submitter->validator.arena,
                "its CRD in %s and the copy in %s store it differently; pass only the copy that is installed",
                first_file, copy->file);
            break;
        }
    }
    if (unserved && first.version && !first.obstacle && !first.verdict.is_refused)
        first.obstacle = ct_arena_printf(
            submitter->validator.arena,
            "its CRD in %s does not serve its version, and the copy in %s does; pass only the copy that is installed",
            unserved, first_file);
    return first;
}
