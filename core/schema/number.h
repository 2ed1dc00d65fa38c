/* The API server's arithmetic on JSON numbers. It reads a number as an int64 if it can, and then
 * cuts the fraction off whatever it compares that number with. An answer is CT_UNSURE where it
 * depends on the server's release. Where it depends on the processor, it is that of x86-64. */
#ifndef CT_SCHEMA_NUMBER_H
#define CT_SCHEMA_NUMBER_H

#include "manifest/node.h"

typedef struct ct_number {
    double real;
    int64_t whole; /* without the fraction; 0 unless it `fits` */
    bool fits;     /* in an int64 */
    bool is_int;
} ct_number;

ct_number ct_number_of(const ct_node *node);

/* Whether a limit turns into the lowest int64 when an integer is compared with it. */
bool ct_number_overflows(double limit);
/* From this minor version on, a value and its schema's limits must be numbers of the schema's type
 * and format. */
enum { CT_FIRST_TO_CHECK_RANGE = 36 };
/* Whether it is an integer of the format `int32`, or a number of the format `float`. */
bool ct_schema_is_narrow(const ct_node *schema);
bool ct_number_is_in_range(ct_number n, bool is_integer, bool is_narrow);
ct_answer ct_number_is_whole(ct_number n);
/* `side` is 1 for a maximum, and -1 for a minimum. */
ct_answer ct_number_is_within(ct_number n, double bound, int side, bool exclusive);
ct_answer ct_number_is_multiple(ct_number n, double factor);
/* Whether `n` passes for an entry of `enum`, which may be of any type. */
ct_answer ct_number_is_choice(ct_number n, const ct_node *choice);

/* Why this `minimum`, `maximum` or `multipleOf` of a schema node makes a server refuse every value,
 * or every integer if the type allows more: a clause about "it". NULL if no server does, and for
 * any other entry. It takes NULL. */
const char *ct_bound_fault(const ct_node *entry);

static inline ct_answer ct_answer_of(bool holds) {
    return holds ? CT_YES : CT_NO;
}

#endif
