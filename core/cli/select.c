#include "cli/evidence.h"
#include "cli/pass.h"

#include "base/words.h"
#include "lint/own_yaml.h"
#include "manifest/template.h"

/* In the order of --emit's choices. */
enum { MANIFESTS, NAMES, ACTIVATION_POLICY, CRD_PATTERN };

typedef struct request {
    ct_usage usage;
    ct_words patterns;
} request;

static bool names_row(const char *pattern, const ct_row *row) {
    return ct_pattern_names(pattern, ct_str_of(row->crd.name), ct_str_of(row->crd.group),
                            ct_str_of(row->crd.kind));
}

static void decide(ct_arena *keep, const request *r, const ct_crd *crd, ct_row *row) {
    const ct_use *use = ct_usage_of(&r->usage, crd->group, crd->kind);
    const ct_mention *activation = use ? NULL : ct_usage_activation(&r->usage, crd->name);
    if (use || activation) {
        row->kept_for = use ? use->place : activation->place;
        row->kept_why = use ? "used" : ct_arena_printf(keep, "activated by %s", activation->text);
    }
    for (size_t i = 0; !row->kept_why && i < r->patterns.len; i++)
        if (names_row(r->patterns.at[i], row))
            row->kept_why = ct_arena_printf(keep, "matches %s", r->patterns.at[i]);
    if (!row->kept_why && ct_is_provider_config(crd->kind))
        row->kept_why = "configures the provider";
    row->left_out = !row->kept_why;
}

static void select_document(ct_doc *doc, const void *data) {
    ct_edits edits = {0};
    for (size_t i = 0; i < doc->crds.len; i++) {
        const ct_doc_crd *crd = &doc->crds.at[i];
        decide(doc->inspection.keep, data, crd->crd, crd->row);
        if (!crd->row->left_out)
            continue;
        crd->row->after = (ct_cost){0};
        CT_PUSH(doc->tree->arena, edits, (ct_edit){.node = crd->crd->node, .class_ = CT_BEHAVIOUR});
    }
    bool whole = edits.len && edits.len == doc->objects.list.len;
    /* A template's actions may pair with those of other documents. */
    if (whole && (!doc->view.is_template || ct_template_is_balanced(doc->tree))) {
        doc->dropped = true;
    } else if (whole) {
        doc->crds.at[0].row->left_out = false;
        doc->crds.at[0].row->after = doc->crds.at[0].row->cost;
        doc->crds.at[0].row->kept_why = "its Helm actions reach into other documents";
    } else {
        ct_doc_rewrite(doc, edits, false);
    }
}

/* A provider's groups share all labels but the first: s3.aws.upbound.io, ec2.aws.upbound.io. */
static ct_str family_of(const char *group) {
    const char *rest = strchr(group, '.');
    const char *second = rest ? strchr(rest + 1, '.') : NULL;
    return ct_str_of(second && strchr(second + 1, '.') ? rest + 1 : group);
}

static bool serves(const ct_row *row, const char *version) {
    for (size_t i = 0; i < row->breakdown.version_count; i++)
        if (row->breakdown.versions[i].served &&
            strcmp(row->breakdown.versions[i].name, version) == 0)
            return true;
    return strstr(version, "{{") != NULL;
}

static void warn_of_unoffered(ct_session *session, const ct_usage *usage) {
    ct_arena *arena = &session->arena;
    ct_table families = {0};
    ct_table by_kind = {0};
    for (size_t i = 0; i < session->report.rows.len; i++) {
        ct_row *row = session->report.rows.at[i];
        *ct_table_put(&families, arena, family_of(row->crd.group)) = row;
        *ct_table_put(&by_kind, arena,
                      ct_str_of(ct_arena_printf(arena, "%s/%s", row->crd.group, row->crd.kind))) =
            row;
    }
    for (size_t i = 0; i < usage->uses.len; i++) {
        const ct_use *use = usage->uses.at[i];
        const ct_row *row = ct_table_get(
            &by_kind, ct_str_of(ct_arena_printf(arena, "%s/%s", use->group, use->kind)));
        if (row && !serves(row, use->version))
            ct_session_note(session, "select/not-offered", CT_WARNING, use->place,
                            "%s is used at %s, which %s does not serve", use->kind, use->version,
                            row->crd.name)
                ->crd = row->crd.name;
        else if (!row && ct_table_get(&families, family_of(use->group)))
            ct_session_note(session, "select/not-offered", CT_WARNING, use->place,
                            "%s of %s is used, and no CRD offers it", use->kind, use->group);
    }
}

static void warn_of_unmatched(ct_session *session, const request *r) {
    const ct_report *report = &session->report;
    for (size_t i = 0; i < r->patterns.len; i++) {
        size_t row = 0;
        while (row < report->rows.len && !names_row(r->patterns.at[i], report->rows.at[row]))
            row++;
        if (row == report->rows.len)
            ct_session_note(session, "input/unmatched", CT_WARNING, (ct_place){0},
                            "--match `%s` matches nothing", r->patterns.at[i]);
    }
    bool used = !ct_arg(&session->args, CT_FLAG_USED_BY);
    for (size_t i = 0; i < report->rows.len; i++)
        used |= report->rows.at[i]->kept_for.file != NULL;
    if (!used)
        ct_session_note(session, "input/unmatched", CT_WARNING, (ct_place){0},
                        "--used-by shows no use of any of these CRDs");
}

static void check_policy(ct_session *session, const request *r, const ct_usage *policy) {
    for (size_t i = 0; i < session->report.rows.len; i++) {
        const ct_row *row = session->report.rows.at[i];
        ct_str kind = ct_str_of(row->crd.kind);
        const ct_use *use = ct_usage_of(&r->usage, ct_str_of(row->crd.group), kind);
        if (!use || ct_is_provider_config(kind) ||
            ct_usage_activation(policy, ct_str_of(row->crd.name)))
            continue;
        ct_finding *finding =
            ct_session_note(session, "select/not-activated", CT_ERROR, use->place,
                            "%s is used, and the policy does not activate it", row->crd.name);
        finding->crd = row->crd.name;
        const char *advice = ct_arena_printf(&session->arena, "add it to spec.activate in %s",
                                             ct_arg(&session->args, CT_FLAG_AGAINST));
        CT_PUSH(&session->arena, finding->remedies, (ct_remedy){advice, false});
    }
}

static int compare_words(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Sorted, and each once. A policy activates managed resources only. */
static ct_words kept_names(ct_session *session, int emit) {
    ct_arena *arena = &session->arena;
    ct_words names = {0};
    ct_table seen = {0};
    for (size_t i = 0; i < session->report.rows.len; i++) {
        const ct_row *row = session->report.rows.at[i];
        if (row->left_out ||
            (emit == ACTIVATION_POLICY && ct_is_provider_config(ct_str_of(row->crd.kind))))
            continue;
        const char *name = emit == CRD_PATTERN
                               ? ct_arena_printf(arena, "%s/%s", row->crd.group, row->crd.kind)
                               : row->crd.name;
        ct_table_put(&seen, arena, ct_str_of(name));
        if (seen.len > names.len)
            CT_PUSH(arena, names, name);
    }
    CT_SORT(names, compare_words);
    return names;
}

static void add_policy(ct_buf *out, ct_words names) {
    ct_own_writer writer;
    ct_own_begin(&writer, out);
    ct_own_put(&writer, "apiVersion", "apiextensions.crossplane.io/v1alpha1");
    ct_own_put(&writer, "kind", "ManagedResourceActivationPolicy");
    ct_own_push(&writer, "metadata", CT_MAP);
    ct_own_put(&writer, "name", "used-resources");
    ct_own_pop(&writer, CT_MAP);
    ct_own_push(&writer, "spec", CT_MAP);
    ct_own_push(&writer, "activate", CT_SEQ);
    for (size_t i = 0; i < names.len; i++)
        ct_own_put(&writer, NULL, names.at[i]);
    ct_own_pop(&writer, CT_SEQ);
    ct_own_pop(&writer, CT_MAP);
    ct_own_end(&writer);
}

static void print_list(ct_session *session, int emit) {
    ct_words names = kept_names(session, emit);
    ct_buf out = {0};
    if (emit == ACTIVATION_POLICY)
        add_policy(&out, names);
    for (size_t i = 0; emit != ACTIVATION_POLICY && i < names.len; i++) {
        ct_buf_add_printable(&out, ct_str_of(names.at[i]));
        ct_buf_putc(&out, emit == CRD_PATTERN && i + 1 < names.len ? ';' : '\n');
    }
    ct_session_print(session, ct_buf_str(&out));
    ct_buf_free(&out);
}

static bool read_request(ct_session *session, request *r, ct_usage *policy) {
    const ct_args *args = &session->args;
    const char *against = ct_arg(args, CT_FLAG_AGAINST);
    r->patterns = args->values[CT_FLAG_MATCH];
    if (!ct_arg(args, CT_FLAG_USED_BY) && (against || !r->patterns.len))
        return ct_fail(session, against ? "--against needs --used-by"
                                        : "select needs --used-by PATH or --match PATTERN");
    if (ct_arg_choice(args, CT_FLAG_EMIT) != MANIFESTS &&
        (ct_arg(args, CT_FLAG_OUTPUT) || ct_arg(args, CT_FLAG_DIFF) || ct_arg(args, CT_FLAG_CHECK)))
        return ct_fail(session, "-o, --diff and --check go with `--emit manifests` only");
    if (!ct_evidence_read(session, CT_FLAG_USED_BY, &r->usage, NULL) ||
        !ct_evidence_read(session, CT_FLAG_AGAINST, policy, NULL))
        return false;
    return !against || policy->policies ||
           ct_fail_at(session, (ct_place){.file = against},
                      "it holds no ManagedResourceActivationPolicy");
}

void ct_run_select(ct_session *session) {
    const ct_args *args = &session->args;
    request r = {0};
    ct_usage policy = {0};
    ct_inputs inputs;
    ct_pass pass = {.session = session, .inputs = &inputs, .document = select_document, .data = &r};
    if (!read_request(session, &r, &policy) || !ct_inputs_of_command(session, &inputs) ||
        !ct_pass_choose_destination(&pass))
        return;
    int emit = ct_arg_choice(args, CT_FLAG_EMIT);
    if (pass.destination == CT_TO_STDOUT &&
        (emit != MANIFESTS || (policy.policies && !ct_arg(args, CT_FLAG_EMIT)))) {
        pass.destination = CT_NOWHERE;
        session->payload_on_stdout = emit != MANIFESTS;
    }
    session->report.why = ct_arg(args, CT_FLAG_WHY);
    ct_pass_run_for_report(&pass);
    if (emit != MANIFESTS)
        print_list(session, emit);
    ct_evidence_warn_of_blind_spots(session, &r.usage);
    warn_of_unoffered(session, &r.usage);
    warn_of_unmatched(session, &r);
    if (policy.policies)
        check_policy(session, &r, &policy);
    ct_session_report(session);
}
