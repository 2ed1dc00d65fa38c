#include "cli/args.h"

#include "base/str.h"
#include "base/suggest.h"

#include <getopt.h>

/* The codes of long flags lie past all of Unicode, since musl gives a short one as a character. */
enum { FIRST_LONG = 0x110000 };

int ct_flag_choice(ct_flag_id flag, ct_str word) {
    ct_str choices = ct_str_of(ct_flags[flag].value);
    for (int i = 0; choices.len; i++)
        if (ct_str_equal(ct_str_cut(&choices, '|'), word))
            return i;
    return -1;
}

int ct_arg_choice(const ct_args *args, ct_flag_id flag) {
    return ct_arg(args, flag) ? ct_flag_choice(flag, ct_str_of(ct_arg(args, flag))) : 0;
}

int ct_command_find(ct_arena *arena, const char *name, const char **error) {
    const char *names[CT_COMMAND_COUNT + 3] = {[CT_COMMAND_COUNT] = "help", "completion"};
    for (int i = 0; i < CT_COMMAND_COUNT; i++)
        names[i] = ct_commands[i].name;
    int index = ct_word_index(name, names);
    if (index < 0)
        *error = ct_arena_printf(arena, "unknown command `%s`%s", name,
                                 ct_suggestion_among(arena, name, names));
    return index < CT_COMMAND_COUNT ? index : -1;
}

static int flag_of(int code) {
    for (int i = 0; code && code < FIRST_LONG && i < CT_FLAG_COUNT; i++)
        if (ct_flags[i].letter == code)
            return i;
    return code >= FIRST_LONG ? code - FIRST_LONG : -1;
}

static const char *complain(ct_arena *arena, int code, const char *typed) {
    int known = flag_of(optopt);
    if (known >= 0)
        return code == ':' ? ct_arena_printf(arena, "--%s needs a value: %s", ct_flags[known].name,
                                             ct_flags[known].value)
                           : ct_arena_printf(arena, "--%s takes no value", ct_flags[known].name);
    if (optopt < 0 || optopt > '~')
        return "unknown flag, with a character that is not ASCII; was it pasted with a typographic dash?";
    if (optopt)
        return ct_arena_printf(arena, "unknown flag `-%c`; see `crdtrim --help`", optopt);
    ct_suggestion guess = {.typed =
                               ct_arena_copy(arena, (ct_str){typed + 2, strcspn(typed + 2, "=")})};
    for (int i = 0; i < CT_FLAG_COUNT; i++)
        ct_suggestion_offer(&guess, ct_flags[i].name);
    return ct_arena_printf(arena, "unknown flag `--%s`%s", guess.typed,
                           guess.best ? ct_suggestion_hint(&guess, arena, "--")
                                      : "; see `crdtrim --help`");
}

const char *ct_args_add(ct_args *args, ct_arena *arena, ct_flag_id id, const char *value) {
    const ct_flag *flag = &ct_flags[id];
    if (ct_flag_has_choices(flag) && ct_flag_choice(id, ct_str_of(value)) < 0)
        return ct_arena_printf(arena, "--%s takes %s, not `%s`", flag->name, flag->value, value);
    CT_PUSH(arena, args->values[id], value);
    CT_PUSH(arena, args->in_order, (ct_flag_value){id, value});
    return NULL;
}

static const char *read_flags(ct_args *args, ct_arena *arena, int argc, char **argv) {
    struct option options[CT_FLAG_COUNT + 1] = {0};
    char letters[2 * CT_FLAG_COUNT] = "+:";
    size_t len = strlen(letters);
    for (int i = 0; i < CT_FLAG_COUNT; i++) {
        int takes = ct_flags[i].value ? required_argument : no_argument;
        if (i == CT_FLAG_COLOR)
            takes = optional_argument;
        options[i] = (struct option){ct_flags[i].name, takes, NULL, FIRST_LONG + i};
        if (ct_flags[i].letter)
            letters[len++] = ct_flags[i].letter;
        if (ct_flags[i].letter && takes)
            letters[len++] = ':';
    }
    const char *error = NULL;
    while (!error && optind < argc && strcmp(argv[optind], "--") != 0) {
        /* C libraries differ in how they go on after an operand, above all after `-`. */
        if (argv[optind][0] != '-' || !argv[optind][1]) {
            CT_PUSH(arena, args->operands, argv[optind++]);
            continue;
        }
        optarg = NULL;
        int code = getopt_long(argc, argv, letters, options, NULL);
        const char *value = optarg ? optarg : "";
        if (code == FIRST_LONG + CT_FLAG_COLOR && !optarg) {
            bool follows =
                optind < argc && ct_flag_choice(CT_FLAG_COLOR, ct_str_of(argv[optind])) >= 0;
            value = follows ? argv[optind++] : "always";
        }
        if (code == '?' || code == ':')
            error = complain(arena, code, argv[optind - 1]);
        else
            error = ct_args_add(args, arena, (ct_flag_id)flag_of(code), value);
    }
    for (int i = optind + 1; !error && i < argc; i++)
        CT_PUSH(arena, args->operands, argv[i]);
    return error;
}

static const char *misplaced(ct_arena *arena, const ct_flag *flag, int command) {
    ct_buf owners = {0};
    for (int i = 0; i < CT_COMMAND_COUNT; i++)
        if (flag->commands >> i & 1)
            ct_buf_printf(&owners, "%s%s", owners.len ? ", " : "; it belongs to ",
                          ct_commands[i].name);
    return ct_arena_printf(arena, "%s has no flag --%s%s", ct_commands[command].name, flag->name,
                           ct_buf_finish(&owners, arena).ptr);
}

const char *ct_args_parse(ct_args *args, ct_arena *arena, int argc, char **argv) {
    *args = (ct_args){.command = -1};
    const char *error = read_flags(args, arena, argc, argv);
    if (error || !args->operands.len)
        return error;
    args->verb = *args->operands.at++;
    args->operands.cap = --args->operands.len;
    args->command = ct_command_find(arena, args->verb, &error);
    for (size_t i = 0; !error && args->command >= 0 && i < args->in_order.len; i++) {
        const ct_flag *flag = &ct_flags[args->in_order.at[i].flag];
        if (!(flag->commands >> args->command & 1))
            error = misplaced(arena, flag, args->command);
    }
    return error;
}
