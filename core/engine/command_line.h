/* The commands that reports print. Each repeats the flags that shaped its finding, and runs in a
 * POSIX shell as it is, whatever the files are called. */
#ifndef CT_ENGINE_COMMAND_LINE_H
#define CT_ENGINE_COMMAND_LINE_H

#include "engine/options.h"

typedef struct ct_command_line {
    ct_offer offer;
    ct_strvec paths;    /* to edit in place; none for standard input */
    ct_strvec exclude;  /* globs */
    bool rendered;      /* the figures come from the output of `helm template` */
    bool renders;       /* the paths hold whole charts, and --render was given */
    const char *output; /* a folder to write to, where the paths cannot be edited in place */
    const ct_settings *settings; /* of the paths; NULL for those of the run */
} ct_command_line;

/* A command or, if it needs a file that was a pipe, the same as advice. It is in the arena, and its
 * loss includes what the configuration adds. */
ct_remedy ct_command_line_remedy(ct_arena *arena, const ct_options *options,
                                 const ct_command_line *line);
/* The goal that the command for an offer of `fit` has. */
ct_goal ct_offer_goal(const ct_settings *settings, ct_offer offer);

#endif
