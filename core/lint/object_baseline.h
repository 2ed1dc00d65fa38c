/* The findings about objects that a repository has accepted. They are the `objects` of a baseline:
 * `validate` writes that key, `check` writes the others, and each keeps what the other wrote. */
#ifndef CT_LINT_OBJECT_BASELINE_H
#define CT_LINT_OBJECT_BASELINE_H

#include "lint/baseline.h"

/* Removes the findings that the baseline accepts, and counts them. Each entry accepts one. */
size_t ct_object_baseline_filter(const ct_baseline *baseline, ct_arena *arena,
                                 ct_findings *findings);
/* Adds the key with its entries, unless there would be none. */
void ct_object_baseline_write(ct_buf *out, ct_arena *arena, ct_findings findings);
/* The lines of a baseline's text that have the key; empty, at the text's end, if it lacks it. */
ct_str ct_object_baseline_find(ct_str text);

#endif
