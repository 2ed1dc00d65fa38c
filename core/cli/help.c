#include "cli/help.h"

#include "base/str.h"
#include "report/wrap.h"

static const char about[] =
    "An offline linter and minimizer for Kubernetes CustomResourceDefinitions.";
static const char paths[] =
    "PATH is a file, a folder (its .yaml, .yml and .json files), or - for standard input. "
    "Without one, the `paths` of .crdtrim.yaml are read.";
static const char statuses[] =
    "Exit status: 0 fine; 1 findings at or above --fail-on, a change under --check, cannot fit, a "
    "refused edit, a difference, or a verdict that rests on something unseen; 2 bad usage, bad configuration, unreadable input or a failed write.";

static bool belongs(const ct_flag *flag, int command) {
    if (command < 0)
        return flag->commands == CT_EVERY_COMMAND;
    return flag->commands != CT_EVERY_COMMAND && flag->commands >> command & 1;
}

static void add_usage(ct_buf *out, const ct_flag *flag) {
    if (flag->letter)
        ct_buf_printf(out, "-%c, ", flag->letter);
    ct_buf_printf(out, "--%s%s%s", flag->name, flag->value ? " " : "", ct_or_empty(flag->value));
}

static void add_flags(ct_buf *out, int command, const char *title) {
    enum { COLUMN = 28 };
    for (const ct_flag *flag = ct_flags; flag < ct_flags + CT_FLAG_COUNT; flag++) {
        if (!belongs(flag, command))
            continue;
        ct_buf_puts(out, title);
        title = "";
        size_t start = out->len;
        ct_buf_puts(out, "  ");
        add_usage(out, flag);
        size_t used = out->len - start;
        if (used + 2 > COLUMN)
            ct_buf_putc(out, '\n');
        ct_buf_repeat(out, " ", used + 2 > COLUMN ? COLUMN : COLUMN - used);
        ct_wrap(out, flag->help, COLUMN);
    }
}

void ct_help_text(ct_buf *out, ct_command command) {
    if (command < 0) {
        ct_buf_printf(out, "%s\n\nUsage: crdtrim COMMAND [FLAGS] [PATH...]\n\nCommands:\n", about);
        for (int i = 0; i < CT_COMMAND_COUNT; i++)
            ct_buf_printf(out, "  %-12s%s\n", ct_commands[i].name, ct_commands[i].summary);
        ct_buf_puts(out, "  help        Show the flags and examples of a command\n"
                         "  completion  Print completions for bash, zsh or fish\n\nExamples:\n"
                         "  crdtrim check\n  crdtrim fit -i config/crd\n  crdtrim help strip\n");
    } else {
        const ct_command_info *info = &ct_commands[command];
        ct_buf_printf(out, "%s.\n\nUsage: crdtrim %s [FLAGS] %s\n\n", info->summary, info->name,
                      info->operands);
        ct_wrap(out, info->help, 0);
        ct_buf_puts(out, "\nExamples:\n");
        ct_indent(out, info->examples, 2);
        add_flags(out, command, "\nFlags:\n");
    }
    add_flags(out, -1, "\nFlags of every command:\n");
    ct_buf_putc(out, '\n');
    ct_wrap(out, paths, 0);
    ct_wrap(out, statuses, 0);
}

static void add_roff(ct_buf *out, const char *macro, const char *text) {
    ct_buf_printf(out, "%s\\&", macro);
    for (const char *c = text; *c; c++) {
        static const char *const escapes[256] = {['-'] = "\\-", ['\\'] = "\\e", ['\''] = "\\(aq"};
        const char *escape = escapes[(unsigned char)*c];
        ct_buf_add(out, escape ? ct_str_of(escape) : (ct_str){c, 1});
    }
    ct_buf_putc(out, '\n');
}

static void add_man_flags(ct_buf *out, int command) {
    for (const ct_flag *flag = ct_flags; flag < ct_flags + CT_FLAG_COUNT; flag++) {
        if (!belongs(flag, command))
            continue;
        ct_buf usage = {0};
        add_usage(&usage, flag);
        add_roff(out, ".TP\n.B ", usage.data);
        add_roff(out, "", flag->help);
        ct_buf_free(&usage);
    }
}

void ct_help_man(ct_buf *out) {
    ct_buf_puts(out, ".TH CRDTRIM 1 \"\" \"crdtrim " CT_VERSION "\" \"User Commands\"\n.SH NAME\n"
                     "crdtrim \\- lint and shrink Kubernetes CustomResourceDefinitions\n"
                     ".SH SYNOPSIS\n.B crdtrim\nCOMMAND [FLAGS] [PATH...]\n");
    add_roff(out, ".SH DESCRIPTION\n", about);
    add_roff(out, "", paths);
    ct_buf_puts(out, ".SH COMMANDS\n");
    for (int i = 0; i < CT_COMMAND_COUNT; i++) {
        const ct_command_info *info = &ct_commands[i];
        ct_buf_printf(out, ".SS %s %s\n%s.\n", info->name, info->operands, info->summary);
        add_roff(out, "", info->help);
        add_man_flags(out, i);
        add_roff(out, ".PP\n.EX\n", info->examples);
        ct_buf_puts(out, ".EE\n");
    }
    ct_buf_puts(out, ".SH OPTIONS\n");
    add_man_flags(out, -1);
    add_roff(out, ".SH EXIT STATUS\n", strchr(statuses, '0'));
    ct_buf_puts(out,
                ".SH ENVIRONMENT\n.TP\n.B CRDTRIM_PLUGIN_PATH\n"
                "Plugins to load: files or folders, parted by colons.\n"
                ".TP\n.B NO_COLOR\nTurns colour off.\n"
                ".SH FILES\n.TP\n.B .crdtrim.yaml\nThe configuration: the nearest one at or above "
                "the working folder, up to the root of the repository.\n");
}
