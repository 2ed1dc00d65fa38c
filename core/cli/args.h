/* The command line, checked against the table of flags. What the values mean is for each command
 * to say. */
#ifndef CT_CLI_ARGS_H
#define CT_CLI_ARGS_H

#include "cli/flags.h"

typedef struct ct_flag_value {
    ct_flag_id flag;
    const char *value;
} ct_flag_value;

typedef struct ct_args {
    const char *verb; /* the first operand, or NULL */
    int command;      /* the ct_command of that name, or -1 */
    ct_strvec operands;
    ct_strvec values[CT_FLAG_COUNT]; /* of each flag, "" where it takes none */
    CT_VEC(ct_flag_value) in_order;
} ct_args;

/* Gives the mistake, or NULL. */
const char *ct_args_parse(ct_args *args, ct_arena *arena, int argc, char **argv);
/* The same, for one more flag. */
const char *ct_args_add(ct_args *args, ct_arena *arena, ct_flag_id id, const char *value);
/* -1, with the message in `*error`, if there is none of that name. */
int ct_command_find(ct_arena *arena, const char *name, const char **error);

/* The last value, or NULL if the flag was not given. */
static inline const char *ct_arg(const ct_args *args, ct_flag_id flag) {
    return args->values[flag].len ? args->values[flag].at[args->values[flag].len - 1] : NULL;
}

/* Which of the flag's choices a word is, or -1. */
int ct_flag_choice(ct_flag_id flag, ct_str word);
/* The same for the flag's value; the first choice if it was not given. */
int ct_arg_choice(const ct_args *args, ct_flag_id flag);

#endif
