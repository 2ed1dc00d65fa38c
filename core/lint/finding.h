/* A finding. It outlives its document, so it holds no pointer into one. All of its strings may
 * hold users' text: whoever writes them out must escape them. */
#ifndef CT_LINT_FINDING_H
#define CT_LINT_FINDING_H

#include "base/arena.h"

typedef struct ct_remedy {
    const char *text;
    bool is_command; /* a crdtrim command line; otherwise a sentence */
} ct_remedy;

struct ct_finding {
    const char *rule;
    ct_severity severity;
    ct_place place;                    /* `file` is NULL, or `line` 0, where there is none */
    const char *crd, *version, *field; /* each may be NULL */
    const char *message;
    ct_strvec details;
    CT_VEC(ct_remedy) remedies; /* the best first */
    const ct_cost *saves;       /* NULL if it proposes no edit */
    bool estimate;              /* its figures come from a template */

    /* For the host, while the document is at hand. */
    struct ct_run *run;
    size_t fit_remedy; /* which remedy, from 1, is `fit`; otherwise 0 */
    unsigned fit_limit;
    int fit_headroom;
};

typedef CT_VEC(ct_finding *) ct_findings;

const char *ct_severity_name(ct_severity severity);
/* Gives the mistake, or NULL. */
const char *ct_severity_parse(ct_arena *arena, const char *word, ct_severity *severity);

/* Adds a remedy that is a sentence. The text is not copied. */
void ct_finding_advise(ct_arena *arena, ct_finding *finding, const char *text);
/* The first remedy that is a command, or else the first of any kind, or NULL. */
const char *ct_finding_fix(const ct_finding *finding);
/* For sorting pointers: worst first, then by what they save, then by place. */
int ct_finding_compare(const void *a, const void *b);

#endif
