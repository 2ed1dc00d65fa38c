/* What the user should know of a selection before relying on it. */
#include "cli/select.h"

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
        if (!use->sure)
            continue;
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

static void warn_of_unmatched(ct_session *session, const ct_selection *r) {
    const ct_report *report = &session->report;
    for (size_t i = 0; i < r->patterns.len; i++) {
        size_t row = 0;
        while (row < report->rows.len &&
               !ct_pattern_names_row(r->patterns.at[i], report->rows.at[row]))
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

void ct_select_check_policy(ct_session *session, const ct_selection *r, const ct_usage *policy) {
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
        ct_finding_advise(&session->arena, finding, advice);
    }
}

static void warn_of_leftovers(const ct_pass *pass) {
    ct_session *session = pass->session;
    for (size_t i = 0; i < pass->stale.len; i++)
        ct_session_note(
            session, "select/left-over", CT_WARNING, (ct_place){.file = pass->stale.at[i]},
            "this file is not selected, but it was in the output folder already; remove it");
    for (size_t i = 0;
         pass->destination == CT_TO_FOLDER && pass->changed.len && i < pass->inputs->files.len;
         i++) {
        const char *path = pass->inputs->files.at[i].path;
        if (ct_str_starts(ct_str_of(ct_path_name(path)), "kustomization."))
            ct_session_note(
                session, "select/left-over", CT_WARNING, (ct_place){.file = path},
                "this kustomization is copied as it is, and may name files that were left out");
    }
}

void ct_select_warn(const ct_pass *pass, const ct_selection *selection) {
    warn_of_unoffered(pass->session, &selection->usage);
    warn_of_unmatched(pass->session, selection);
    warn_of_leftovers(pass);
}
