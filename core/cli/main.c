#include "base/stack.h"
#include "cli/configured.h"
#include "cli/options.h"
#include "cli/progress.h"
#include "cli/reports.h"
#include "engine/engine.h"

#include <signal.h>
#include <unistd.h>

/* Help and the like, which need neither rules nor inputs. Gives the mistake, or NULL. */
static const char *write_help(ct_buf *out, const ct_args *args, ct_arena *arena) {
    const char *topic = args->operands.len ? args->operands.at[0] : NULL;
    const char *error = NULL;
    if (ct_arg(args, CT_FLAG_VERSION)) {
        ct_buf_puts(out, "crdtrim " CT_VERSION "\n");
    } else if (ct_arg(args, CT_FLAG_HELP)) {
        ct_help_text(out, args->command);
    } else if (!args->verb) {
        error =
            "a command is needed: check, size, strip, fit, select, verify, diff or rules; see `crdtrim --help`";
    } else if (strcmp(args->verb, "completion") == 0) {
        if (!topic || !ct_help_completion(out, topic))
            error = "completion takes bash, zsh or fish";
    } else if (ct_arg(args, CT_FLAG_MAN)) {
        ct_help_man(out);
    } else {
        ct_help_text(out, topic ? ct_command_find(arena, topic, &error) : -1);
    }
    return error;
}

static const char *print_help(const ct_args *args, ct_arena *arena, ct_result *result) {
    ct_buf out = {0};
    const char *error = write_help(&out, args, arena);
    if (!error)
        ct_reports_print(result, ct_buf_str(&out));
    ct_buf_free(&out);
    return error;
}

/* Gives a mistake in the flags or the configuration, with its place, or NULL. */
static const char *run_command(ct_args *args, ct_arena *arena, ct_settings *settings,
                               ct_result *result, ct_place *place) {
    ct_settings_options wanted;
    ct_options options;
    const char *error = ct_read_settings_options(args, arena, &wanted);
    if (error || (error = ct_settings_load(settings, &wanted, place)) ||
        (error = ct_configure(args, arena, settings, place)) ||
        (error = ct_read_options(args, arena, settings, &options)) ||
        (error = ct_reports_prepare(args, arena, &options)))
        return error;
    ct_progress progress = {0};
    if (!ct_arg(args, CT_FLAG_QUIET) && isatty(STDERR_FILENO)) {
        options.on_progress = ct_progress_update;
        options.progress_data = &progress;
    }
    ct_engine_run(&options, result);
    if (result->completed)
        ct_reports_write(args, &options, result);
    return NULL;
}

static bool wants_help(const ct_args *args) {
    return args->command < 0 || ct_arg(args, CT_FLAG_HELP) || ct_arg(args, CT_FLAG_VERSION);
}

typedef struct program {
    int argc;
    char **argv;
    int status;
} program;

static void run_program(void *argument) {
    program *p = argument;
    ct_arena arena = {0};
    ct_args args;
    ct_settings settings = {0};
    ct_result result = {0};
    ct_place place = {0};
    const char *error = ct_args_parse(&args, &arena, p->argc, p->argv);
    if (!error && wants_help(&args))
        error = print_help(&args, &arena, &result);
    else if (!error)
        error = run_command(&args, &arena, &settings, &result, &place);
    if (error)
        ct_result_fail_at(&result, place, error);
    p->status = ct_reports_finish(&args, &result);
    ct_result_free(&result);
    ct_settings_free(&settings);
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
