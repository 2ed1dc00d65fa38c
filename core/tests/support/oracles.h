/* What must hold for any bytes at all. The fuzz targets, their replay and the property tests share
 * these. Each gives NULL, or what is wrong, in the arena. */
#ifndef CT_TESTS_ORACLES_H
#define CT_TESTS_ORACLES_H

#include "manifest/source.h"

/* What the scanner takes, libyaml reads with the same values, types, spans and quirks. A List means
 * the same part by part. */
const char *ct_oracle_scanner(ct_arena *arena, ct_str bytes);
/* Measuring and reading agree, and what is written as JSON reads back the same, as YAML too. */
const char *ct_oracle_json(ct_arena *arena, ct_str bytes);
/* Masking moves nothing, and every scalar that holds an unknown output is flagged. */
const char *ct_oracle_template(ct_arena *arena, ct_str bytes);
/* Unless `strip` refuses, the whole file means what was intended, and a second strip keeps it. */
const char *ct_oracle_strip(ct_arena *arena, ct_str bytes);
/* `check` gets through any archive, no member climbs out, and what is packed anew reads back. */
const char *ct_oracle_archive(ct_arena *arena, ct_str bytes);
/* Of a pattern, and a text after the first line feed: a complaint is one line of UTF-8, and a valid
 * pattern matches as it does in a group, beside a branch that never matches, or made optional. */
const char *ct_oracle_pattern(ct_arena *arena, ct_str bytes);
/* Of a CEL rule: a complaint is one line of UTF-8, a cost is the same again and in brackets, and a
 * suggested bound fits. */
const char *ct_oracle_cel(ct_arena *arena, ct_str bytes);
/* Of a CEL expression, on a fixed object: it ends within small budgets, a second run ends alike,
 * and its negation gives the opposite. */
const char *ct_oracle_evaluator(ct_arena *arena, ct_str bytes);
/* Of a YAML map with a `schema`, an `object` and maybe an `old` one: the verdicts on the create and
 * on the update follow from their objections, which are lines of UTF-8, and no input is changed. */
const char *ct_oracle_validator(ct_arena *arena, ct_str bytes);

bool ct_is_one_line_of_utf8(ct_str text);
ct_str ct_enclosed(ct_arena *arena, const char *before, ct_str text, const char *after);

#endif
