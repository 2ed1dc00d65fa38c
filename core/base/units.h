/* Counts, sizes and percentages as people read and type them. Results live in the arena given. */
#ifndef CT_BASE_UNITS_H
#define CT_BASE_UNITS_H

#include "base/arena.h"

const char *ct_show_number(ct_arena *arena, int64_t value); /* "485,005" */
const char *ct_show_bytes(ct_arena *arena, int64_t value);  /* "12.4 MiB" */
/* "1 CRD", "2,065 CRDs": `noun` takes an s. */
const char *ct_show_count(ct_arena *arena, int64_t value, const char *noun);
/* "a, b and c", or "a, b and 7 more" if there are more than `most`. */
const char *ct_show_list(ct_arena *arena, ct_strvec texts, size_t most);
int64_t ct_percent(int64_t part, int64_t whole); /* rounded; 0 of nothing */

bool ct_parse_count(const char *text, int64_t *value);
bool ct_parse_bytes(const char *text, int64_t *value);  /* 262144, 256Ki, 1.5MiB, 2GB */
bool ct_parse_percent(const char *text, double *value); /* "2.5%", from 0 to 100 */

#endif
