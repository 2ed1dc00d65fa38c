#include "cli/session.h"

#include <signal.h>

/* What needs neither rules nor inputs. */
static void inform(ct_session *session) {
    const ct_args *args = &session->args;
    const char *topic = args->operands.len ? args->operands.at[0] : NULL;
    const char *error = NULL;
    ct_buf out = {0};
    if (ct_arg(args, CT_FLAG_VERSION))
        ct_buf_puts(&out, "crdtrim " CT_VERSION "\n");
    else if (ct_arg(args, CT_FLAG_HELP))
        ct_help_text(&out, args->command);
    else if (!args->verb)
        error =
            "a command is needed: check, size, strip, fit, select, verify or rules; see `crdtrim --help`";
    else if (strcmp(args->verb, "completion") == 0)
        error =
            topic && ct_help_completion(&out, topic) ? NULL : "completion takes bash, zsh or fish";
    else if (ct_arg(args, CT_FLAG_MAN))
        ct_help_man(&out);
    else
        ct_help_text(&out, topic ? ct_command_find(&session->arena, topic, &error) : -1);
    if (ct_unless(session, error))
        ct_session_print(session, ct_buf_str(&out));
    ct_buf_free(&out);
}

int main(int argc, char **argv) {
    static void (*const commands[])(ct_session *) = {
        [CT_CHECK] = ct_run_check, [CT_SIZE] = ct_run_size,     [CT_STRIP] = ct_run_strip,
        [CT_FIT] = ct_run_fit,     [CT_SELECT] = ct_run_select, [CT_VERIFY] = ct_run_verify,
        [CT_RULES] = ct_run_rules};
    /* A write that fails must come back as an error, so that the exit status tells of it. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    ct_session session = {0};
    const ct_args *args = &session.args;
    if (ct_unless(&session, ct_args_parse(&session.args, &session.arena, argc, argv))) {
        if (args->command < 0 || ct_arg(args, CT_FLAG_HELP) || ct_arg(args, CT_FLAG_VERSION))
            inform(&session);
        else if (ct_session_open(&session))
            commands[args->command](&session);
    }
    int status = ct_session_finish(&session);
    ct_session_close(&session);
    return status;
}
