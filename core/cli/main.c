#include "base/stack.h"
#include "cli/help.h"
#include "cli/progress.h"
#include "cli/reports.h"
#include "config/setup.h"
#include "engine/commands/engine.h"
#include "invocation/parse.h"

#include <signal.h>
#include <stdlib.h>

/* Help and the like, which need neither rules nor inputs. Gives the mistake, or NULL. */
static const char *write_help(ct_buf *out, const ct_invocation *args, const char *verb,
                              ct_arena *arena) {
    const char *topic = args->paths.len ? args->paths.at[0] : NULL;
    const char *error = NULL;
    if (ct_arg(args, CT_FLAG_VERSION)) {
        ct_buf_puts(out, "crdtrim " CT_VERSION "\n");
    } else if (ct_arg(args, CT_FLAG_HELP)) {
        ct_help_text(out, args->command);
    } else if (!verb) {
        error =
            "a command is needed: check, size, strip, fit, select, verify, diff, validate, vendor or rules; see `crdtrim --help`";
    } else if (strcmp(verb, "completion") == 0) {
        if (!topic || !ct_help_completion(out, topic))
            error = "completion takes bash, zsh or fish";
    } else if (ct_arg(args, CT_FLAG_MAN)) {
        ct_help_man(out);
    } else {
        ct_command command = CT_NO_COMMAND;
        error = topic ? ct_command_parse(arena, topic, &command) : NULL;
        ct_help_text(out, command);
    }
    return error;
}

static ct_problem run_command(const ct_invocation *given, ct_arena *arena, ct_setup *setup,
                              ct_options *options, ct_result *result) {
    ct_problem problem =
        ct_setup_open(setup, given, ct_registry_pack_folder(arena), getenv("CRDTRIM_PLUGIN_PATH"));
    if (problem.message || (problem = ct_options_make(options, arena, setup, given)).message ||
        (problem.message = ct_reports_prepare(arena, options)))
        return problem;
    ct_progress progress = {0};
    if (!ct_arg(given, CT_FLAG_QUIET))
        ct_progress_start(&progress, setup);
    ct_engine_run(options, result);
    ct_progress_stop(&progress);
    if (result->completed)
        ct_reports_write(options, result);
    return problem;
}

typedef struct program {
    int argc;
    char **argv;
    int status;
} program;

static void run_program(void *argument) {
    program *p = argument;
    ct_arena arena = {0};
    ct_strvec words = {(const char **)p->argv + 1, p->argc ? (size_t)p->argc - 1 : 0, 0};
    ct_invocation given;
    const char *verb = NULL;
    ct_setup setup = {0};
    ct_options options = {0};
    ct_result result = {0};
    ct_problem problem = {.message = ct_invocation_parse(&arena, words, &given, &verb)};
    ct_buf help = {0};
    if (!problem.message &&
        (given.command < 0 || ct_arg(&given, CT_FLAG_HELP) || ct_arg(&given, CT_FLAG_VERSION)))
        problem.message = write_help(&help, &given, verb, &arena);
    else if (!problem.message)
        problem = run_command(&given, &arena, &setup, &options, &result);
    if (help.len && !problem.message)
        ct_reports_print(&result, ct_buf_str(&help));
    ct_buf_free(&help);
    if (problem.message)
        ct_result_fail_at(&result, problem.place, "%s", problem.message);
    p->status = ct_reports_finish(&options, &result);
    ct_result_free(&result);
    ct_setup_close(&setup);
    ct_arena_free(&arena);
}

int main(int argc, char **argv) {
    /* A write that fails must come back as an error, so that the exit status tells of it. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    program p = {.argc = argc, .argv = argv};
    ct_stack_call(run_program, &p);
    return p.status;
}
