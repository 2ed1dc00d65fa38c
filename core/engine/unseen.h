/* The record of what a run could not see. A reader that meets something it cannot see through adds
 * it here, and a command asks here before it gives a verdict that people act on, such as "unused"
 * or "fits". Each entry becomes a finding, unless the user accepts it with `ignore`. For the main
 * thread only. */
#ifndef CT_ENGINE_UNSEEN_H
#define CT_ENGINE_UNSEEN_H

#include "engine/result.h"

/* Adds a warning with the id `input/opaque`, and gives it for the caller to add advice to. Its
 * place must have a file. A worker sets `unseen` in a finding of its pass instead. */
ct_finding *ct_unseen_record(ct_result *result, ct_unseen_kind kind, ct_place place,
                             const char *format, ...) CT_PRINTF(4, 5);
/* Whether an entry of `ignore` that names `input/opaque` covers the file, or with `by_any_entry`
 * one without a rule. If so, the result counts the file as accepted. */
bool ct_unseen_accept(const ct_options *options, ct_result *result, const char *path,
                      bool by_any_entry);

/* For a verdict that rests on all entries of these kinds, a set of ct_unseen_kind. If the user has
 * not accepted them all, it reports the `outcome`, a clause such as "no CRD is listed as unused",
 * with the one line that accepts them, and gives true. */
bool ct_unseen_withhold(const ct_options *options, ct_result *result, unsigned kinds,
                        ct_severity severity, const char *outcome);
/* Moves the entries that are left to the result's findings, each with the line that accepts it. */
void ct_unseen_report(const ct_options *options, ct_result *result);

#endif
