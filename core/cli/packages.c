/* The charts and bundles among a command's inputs. */
#include "cli/pass.h"

static void read_rendered(ct_session *session, const char *path) {
    ct_inputs inputs = ct_inputs_find(session, &path, 1, true);
    ct_pass pass = {.session = session, .inputs = &inputs, .arena = &session->arena};
    ct_pass_run(&pass);
    CT_APPEND(pass.arena, session->report.problems, pass.results.problems);
    for (size_t i = 0; i < pass.results.rows.len; i++) {
        ct_row *row = pass.results.rows.at[i];
        *ct_table_put(&session->rendered, pass.arena, ct_str_of(row->crd.name)) = &row->cost;
    }
}

static bool measure(ct_session *session, const ct_inputs *inputs) {
    const char *rendered = ct_arg(&session->args, CT_FLAG_RENDERED);
    size_t charts = 0;
    for (size_t i = 0; i < inputs->packages.len; i++)
        charts += inputs->packages.at[i]->type == CT_PACKAGE_HELM;
    if (rendered && charts != 1)
        return ct_fail(session, "--rendered goes with one chart folder, and the inputs hold %zu",
                       charts);
    for (size_t i = 0; i < inputs->packages.len; i++) {
        ct_input_package *package = inputs->packages.at[i];
        bool is_chart = package->type == CT_PACKAGE_HELM;
        ct_place place = {0};
        const char *error = NULL;
        package->files = ct_package_load(&session->arena, package->type, package->folder,
                                         is_chart ? rendered : NULL, &place, &error);
        if (package->files && is_chart && rendered && ct_path_real(&session->arena, rendered))
            read_rendered(session, rendered);
        if (package->files)
            ct_package_measure(package->files, NULL, &package->before);
        else
            ct_fail_at(session, place, error);
        session->report.limits |= session->limits & (is_chart ? CT_LIMIT_HELM : CT_LIMIT_OLM);
    }
    if (ct_arg(&session->args, CT_FLAG_LIMITS) && !session->report.limits &&
        !session->report.partial)
        ct_session_note(
            session, "input/unmatched", CT_WARNING, (ct_place){0},
            "no limit applies: `helm` and `olm` need the folder of a chart or a bundle");
    return true;
}

bool ct_inputs_of_command(ct_session *session, ct_inputs *inputs) {
    static const char *const here[] = {"."};
    const ct_strvec *paths = &session->args.operands;
    if (!paths->len && session->report.command > CT_SIZE)
        return ct_fail(session, "%s needs a PATH: a file, a folder, or - for standard input",
                       session->args.verb);
    *inputs =
        ct_inputs_find(session, paths->len ? paths->at : here, paths->len ? paths->len : 1, false);
    return measure(session, inputs);
}

void ct_inputs_report_packages(ct_session *session, const ct_inputs *inputs,
                               const ct_table *rewritten) {
    for (size_t i = 0; i < inputs->packages.len; i++) {
        const ct_input_package *package = inputs->packages.at[i];
        if (!package->files)
            continue;
        ct_package_row row = {package->before, package->before};
        if (rewritten && rewritten->len)
            ct_package_measure(package->files, rewritten, &row.after);
        CT_PUSH(&session->arena, session->report.packages, row);
    }
}
