/* A finding. It outlives its document, so it holds no pointer into one. All of its strings may
 * hold users' text: whoever writes them out must escape them. */
#ifndef CT_LINT_FINDING_H
#define CT_LINT_FINDING_H

#include "lint/own_ids.h"
#include "lint/remedy.h"

/* Bad usage, or something that could not be read or written. `place.file` may be NULL, and
 * `place.line` 0. Where there is no problem, the message is NULL. */
typedef struct ct_problem {
    ct_place place;
    const char *message;
} ct_problem;

typedef CT_VEC(ct_problem) ct_problems;

/* A finding as it applies to another copy of its CRD. */
typedef struct ct_occurrence {
    ct_place place;
    ct_severity severity;
} ct_occurrence;

/* What a run could not see: the kinds of entries in the record of engine/unseen.h. */
typedef enum ct_unseen_kind {
    CT_UNSEEN_INPUT = 1, /* what was given as manifests, and holds no whole CRD */
    CT_UNSEEN_CRDS = 2,  /* a file that may hold CRDs */
    CT_UNSEEN_SIZE = 4,  /* a part of a chart whose size cannot be told */
    CT_UNSEEN_USE = 8    /* a source under --used-by */
} ct_unseen_kind;

/* One of the errors that a finding stands for, as a baseline knows it. */
typedef struct ct_error {
    const char *id;                 /* without a CRD: what follows RULE@FILE */
    const struct ct_finding *alone; /* a finding of this error and no other */
} ct_error;

typedef CT_VEC(ct_error) ct_errors;

struct ct_finding {
    const char *rule; /* its id, as the registry has it */
    ct_id id;
    unsigned rule_flags; /* CT_RULE_* */
    ct_severity severity;
    ct_place place;                    /* `file` is NULL, or `line` 0, where there is none */
    const char *crd, *version, *field; /* each may be NULL */
    /* Findings of one rule, CRD, version and field are about the same matter if these are equal. It
     * is only ever compared. Of two such findings, the one with the larger magnitude is worse. */
    const char *identity;
    int64_t magnitude;
    int rank;          /* among those of its severity, the lower come first */
    const char *cause; /* a lasting word that tells it from other errors at its node; or NULL */
    /* Of a finding about an object: its "Kind/namespace/name"; and what is equal where other
     * objects have the same mistake. Otherwise NULL. */
    const char *object, *mistake;
    const char *message;
    const char *predicate; /* the message after the CRD's name, if the rule gave it so; or NULL */
    ct_strvec details;
    CT_VEC(ct_remedy) remedies; /* the best first; in a result, the fixes before the rest */
    const ct_cost *saves;       /* NULL if it proposes no edit */
    bool estimate;              /* its figures come from a template */
    bool until_rendered;        /* it says what a template hides, which --render may show */
    bool is_settled;            /* no setting changes it any more, or a verdict rests on it */
    bool always_fails;          /* whatever --fail-on says */
    const ct_summary *copy;     /* of the CRD, if others by its name are the same CRD; or NULL */
    CT_VEC(ct_occurrence) also_in;
    ct_errors errors;    /* only where a baseline is read or written */
    unsigned unseen;     /* a ct_unseen_kind if it says what could not be seen; otherwise 0 */
    const ct_node *node; /* that a rule gave; only while the document lasts */
    struct ct_run *run;  /* for the host, while the rule is running */
};

typedef CT_VEC(ct_finding *) ct_findings;

/* One of a command's own. Its message is also its identity. */
ct_finding *ct_finding_new(ct_arena *arena, ct_id id, ct_severity severity, ct_place place,
                           const char *format, ...) CT_PRINTF(5, 6);
/* Equal for findings about the same matter, in one CRD or in its copies. */
ct_str ct_finding_key(ct_arena *arena, const ct_finding *finding);

void ct_finding_detail(ct_arena *arena, ct_finding *finding, const char *format, ...)
    CT_PRINTF(3, 4);
/* Adds a sentence that is safe to follow. */
void ct_finding_advise(ct_arena *arena, ct_finding *finding, const char *format, ...)
    CT_PRINTF(3, 4);
/* Adds a sentence that has a price, which is shown after the words "giving up". */
void ct_finding_alternative(ct_arena *arena, ct_finding *finding, const char *gives_up,
                            const char *format, ...) CT_PRINTF(4, 5);
/* Moves the alternatives after the fixes, and keeps the order of each. */
void ct_finding_order_remedies(ct_finding *finding);
/* Removes the remedies that are commands, and the saving that they promised. */
void ct_finding_withdraw_commands(ct_finding *finding);
/* Whether it fails the run. `fail_on` is the least severity that does, or above CT_ERROR. */
bool ct_finding_fails(const ct_finding *finding, int fail_on);
/* For sorting pointers: worst first, then by what they save, then by place. */
int ct_finding_compare(const void *a, const void *b);

#endif
