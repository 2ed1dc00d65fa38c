/* What a finding tells its reader to do: a sentence, or commands that run as they are printed. */
#ifndef CT_LINT_REMEDY_H
#define CT_LINT_REMEDY_H

#include "invocation/invocation.h"
#include "lint/loss.h"

/* A command as a rule offers it. engine/advice/ tries it, and adds its paths and the flags that it
 * must repeat. */
typedef struct ct_offer {
    ct_invocation asked;
    /* The rest is for ct_host.fit, which asks for a `fit` that meets a goal. */
    bool has_goal;
    unsigned limit; /* one CT_LIMIT_*, or 0 for all that count */
    int headroom;   /* in percent, or 0 for that of the command */
    bool loosens;   /* documentation is not enough */
} ct_offer;

#define CT_FIT_OFFER ((ct_offer){.asked.command = CT_FIT, .has_goal = true})

typedef struct ct_remedy {
    const char *sentence; /* NULL if the remedy is to run the commands */
    ct_offer offer;
    CT_VEC(ct_invocation) commands; /* one after another; a sentence may name them too */
    size_t lossiest;                /* the index of the one that loses most */
    ct_losses loss;
    const char *gives_up; /* the loss in words, where the remedy brings its own; or NULL */
    bool awaits_trial;    /* the loss is unknown only until the rules of its --fix have run */
} ct_remedy;

/* `words` are what follows `crdtrim` in a shell, but for the paths. If they are not just a command
 * and its flags, the remedy is a sentence. It is in the arena. */
ct_remedy ct_remedy_read(ct_arena *arena, const char *words);
/* The sentence, or the commands for a shell. */
const char *ct_remedy_print(ct_arena *arena, const ct_remedy *remedy);

#endif
