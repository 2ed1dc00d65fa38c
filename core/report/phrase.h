/* The sentences that several formats share. Results live in the arena given, and are not yet
 * escaped for any format. */
#ifndef CT_REPORT_PHRASE_H
#define CT_REPORT_PHRASE_H

#include "base/table.h"
#include "report/report.h"

/* "file:line:column", or as much of it as is known; NULL without a file. */
const char *ct_phrase_place(ct_arena *arena, ct_place place);
/* A path from the working folder, as code hosts want it: no root and no "./". */
const char *ct_phrase_relative(ct_arena *arena, const char *path);
/* The name the first time, and then "name-2", "name-3" and so on. `taken` keeps the count. */
const char *ct_phrase_unique(ct_arena *arena, ct_table *taken, const char *name);

typedef enum ct_sentence_role {
    CT_ROLE_DETAIL,
    CT_ROLE_SAVES,
    CT_ROLE_FIX,
    CT_ROLE_OR,
    CT_ROLE_ALTERNATIVE /* a remedy that gives up more than documentation */
} ct_sentence_role;

typedef struct ct_sentence {
    ct_sentence_role role;
    const char *text;
    bool is_command;
    const char *label; /* of a remedy: "fix: ", "or, giving up a version: "; otherwise NULL */
} ct_sentence;

typedef CT_VEC(ct_sentence) ct_sentences;

/* What a remedy gives up, as it would follow the words "giving up"; NULL for nothing. */
const char *ct_phrase_loss(ct_arena *arena, const ct_remedy *remedy);
/* "lossless", "docs", "loosening" or "behaviour". */
const char *ct_phrase_class(ct_losses loss);
/* What follows a finding's message and place: details, copies, savings and remedies. */
ct_sentences ct_phrase_body(ct_arena *arena, const ct_report *report, const ct_finding *finding);
/* The message and the body, as labelled lines. */
ct_strvec ct_phrase_finding(ct_arena *arena, const ct_report *report, const ct_finding *finding);

/* What `ignore` and --used-by say of a change, with "; " before it; or nothing. */
const char *ct_phrase_remark(ct_arena *arena, const ct_change *change);

/* How the command ended, in one line that holds no users' text. */
const char *ct_phrase_outcome(ct_arena *arena, const ct_report *report);

#endif
