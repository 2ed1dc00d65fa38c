/* The API server's arithmetic on JSON numbers. It reads one as an int64 if it can, and then cuts
 * the fraction off whatever it compares that with. Unsure is what depends on its processor or
 * release.
 */
#ifndef CT_SCHEMA_NUMBERS_H
#define CT_SCHEMA_NUMBERS_H

#include "check.h"

typedef struct ct_json_number {
    double real;
    int64_t whole; /* without the fraction; 0 unless it `fits` */
    bool fits;     /* in an int64 */
    bool is_int;
} ct_json_number;

ct_json_number ct_json_number_of(const ct_check *c, const ct_node *number);

ct_answer ct_json_number_is_whole(ct_json_number n);
/* `side` is 1 for a maximum, and -1 for a minimum. */
ct_answer ct_json_number_is_within(ct_json_number n, double bound, int side, bool exclusive);
ct_answer ct_json_number_is_multiple(ct_json_number n, double factor);
/* Whether `n` passes for an entry of `enum`, which may be of any type. */
ct_answer ct_json_number_is_choice(const ct_check *c, ct_json_number n, const ct_node *choice);

static inline ct_answer ct_answer_of(bool holds) {
    return holds ? CT_YES : CT_NO;
}

#endif
