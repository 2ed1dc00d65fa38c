/* A command with its flags and paths, as data. The user's command line is one, and so is each
 * command that a report prints. config/options.h says what the values mean. */
#ifndef CT_INVOCATION_INVOCATION_H
#define CT_INVOCATION_INVOCATION_H

#include "invocation/flags.h"

typedef struct ct_argument {
    ct_flag_id flag;
    const char *value; /* "" if the flag takes none */
    ct_place place;    /* has a file if a key of the configuration stands for the flag */
} ct_argument;

typedef struct ct_invocation {
    ct_command command;
    CT_VEC(ct_argument) arguments;
    ct_strvec paths;
} ct_invocation;

/* The value is not copied. */
void ct_invocation_add(ct_invocation *invocation, ct_arena *arena, ct_flag_id flag,
                       const char *value);
/* Whether one of its flags has one of these CT_KEY_* bits. */
bool ct_invocation_has_kind(const ct_invocation *invocation, unsigned kind);
/* Whether the two are equal but for their paths. */
bool ct_invocations_are_alike(const ct_invocation *a, const ct_invocation *b);

/* The words from `crdtrim` on, each quoted so that a POSIX shell passes it on as it is. */
ct_strvec ct_invocation_words(ct_arena *arena, const ct_invocation *invocation);
const char *ct_invocation_print(ct_arena *arena, const ct_invocation *invocation);

/* The last of that flag, or NULL. */
const ct_argument *ct_argument_of(const ct_invocation *invocation, ct_flag_id flag);
/* As the user wrote it, for a message: "--keep" or "`keep`". */
const char *ct_argument_name(ct_arena *arena, const ct_argument *argument);
/* The mistake, if the flag has choices and the value is none of them; otherwise NULL. */
const char *ct_argument_check(ct_arena *arena, const ct_argument *argument);

/* The flag's last value, or NULL. */
const char *ct_arg(const ct_invocation *invocation, ct_flag_id flag);
ct_strvec ct_arg_values(ct_arena *arena, const ct_invocation *invocation, ct_flag_id flag);
/* Which of the flag's choices a word is, or -1. */
int ct_flag_choice(ct_flag_id flag, ct_str word);
/* The same for the flag's value; the first choice if it was not given. */
int ct_arg_choice(const ct_invocation *invocation, ct_flag_id flag);

#define CT_EACH_ARGUMENT(argument, invocation)                                                     \
    for (const ct_argument *(argument) = (invocation)->arguments.at;                               \
         (argument) && (argument) < (invocation)->arguments.at + (invocation)->arguments.len;      \
         (argument)++)

#endif
