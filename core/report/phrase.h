/* The sentences that several formats share. Results live in the arena given, and are not yet
 * escaped for any format. */
#ifndef CT_REPORT_PHRASE_H
#define CT_REPORT_PHRASE_H

#include "report/report.h"

/* Text that a CRD may lack. */
static inline const char *ct_phrase_or_empty(const char *text) {
    return text ? text : "";
}

const char *ct_phrase_command(ct_command command);
/* "file:line:column", or as much of it as is known; NULL without a file. */
const char *ct_phrase_place(ct_arena *arena, ct_place place);
/* A path from the working folder, as code hosts want it: no root and no "./". */
const char *ct_phrase_relative(ct_arena *arena, const char *path);
/* "saves 12.0 KiB of JSON and an estimated ...", or NULL if nothing is saved. */
const char *ct_phrase_saves(ct_arena *arena, const ct_cost *saves, bool estimate);
/* A finding's details, and a word on its figures if they are estimates. */
ct_words ct_phrase_details(ct_arena *arena, const ct_finding *finding);
/* The whole finding but for its rule and place: message, details, savings and remedies. */
ct_words ct_phrase_finding(ct_arena *arena, const ct_finding *finding);
/* How the command ended, in one line that holds no users' text. */
const char *ct_phrase_outcome(ct_arena *arena, const ct_report *report);

#endif
