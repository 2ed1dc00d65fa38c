/* Makes the commands that reports print out of what rules offer. Each repeats the flags that shaped
 * its finding, and knows what it will find in the configuration. */
#ifndef CT_ENGINE_ADVICE_ADVISOR_H
#define CT_ENGINE_ADVICE_ADVISOR_H

#include "engine/result.h"

typedef struct ct_advisor {
    ct_options options;     /* of the run, but it keeps what a printed `strip` will keep */
    ct_options fit;         /* of a printed `fit` */
    bool strip_has_removal; /* in the configuration, which only a flag that names another sets aside
                             */
    bool strip_has_evidence; /* that this run has not read */
} ct_advisor;

/* What a command is to edit. */
typedef struct ct_target {
    ct_strvec paths;     /* none for standard input */
    ct_strvec exclude;   /* globs */
    const char *output;  /* a folder to write to, where the paths cannot be edited in place */
    const char *builder; /* the command that prints what standard input is to get, or NULL */
    bool rendered;       /* the figures come from the output of `helm template` */
    bool renders;        /* the paths hold whole charts, and --render was given */
    const ct_settings *settings; /* of the paths; NULL for those of the run */
} ct_target;

/* The advisor is in the arena. Any number of threads may then use it. */
const ct_advisor *ct_advisor_new(ct_arena *arena, const ct_options *options);
/* A command or, if that may not run as it is, a sentence around it. Its loss includes what the
 * configuration adds. */
ct_remedy ct_advisor_remedy(const ct_advisor *advisor, ct_arena *arena, ct_offer offer,
                            const ct_target *target);
/* The goal that the command for an offer of `fit` has, in a file with these settings. */
ct_goal ct_advisor_goal(const ct_advisor *advisor, const ct_settings *settings, ct_offer offer);

#endif
