/* Runs a plan, and counts its cost as the server does. */
#ifndef CT_CEL_RUNTIME_EVALUATE_H
#define CT_CEL_RUNTIME_EVALUATE_H

#include "cel/runtime/run.h"

typedef enum ct_cel_operation {
    CT_STEP_CONSTANT,
    CT_STEP_VARIABLE,
    CT_STEP_LOOK_UP, /* a field, a key or an index, which is the second operand */
    CT_STEP_AND,
    CT_STEP_OR,
    CT_STEP_CHOOSE,
    CT_STEP_OR_OPTIONAL, /* a.or(b) */
    CT_STEP_OR_VALUE,
    CT_STEP_CALL,
    CT_STEP_LIST,
    CT_STEP_MAP,
    CT_STEP_MESSAGE,
    CT_STEP_LOOP, /* with the operands of CT_EXPR_LOOP */
    CT_STEP_BIND
} ct_cel_operation;

typedef struct ct_cel_step {
    uint8_t operation;
    uint8_t cost;           /* what it costs whatever its operands are */
    bool is_optional_entry; /* of a list or a map, written with `?` */
    uint32_t
        fitting_kinds; /* a bit for each by which it surely fits its call's expected overload */
    uint32_t count;
    struct ct_cel_step *operands;
    union {
        ct_cel_value constant;
        struct { /* of a variable, and of what binds one. A loop's accumulator comes first. */
            uint32_t slot;
            bool has_two_variables;
        };
        struct {
            bool is_optional; /* `.?` or `[?]` */
            bool is_test;     /* has() */
            ct_str field; /* what a key that is a constant string names in an object; or empty */
        };
        struct { /* as in CT_EXPR_MESSAGE */
            const ct_cel_message *message;
            const uint8_t *fields;
        };
        struct {
            const ct_cel_function *function;
            const ct_cel_binding *binding;
            uint32_t overloads; /* a bit for each that may fit */
            uint8_t expected;   /* the position of the one that the checker found first */
            uint8_t pricing;    /* a ct_cel_pricing */
            bool is_operator;
            bool is_priced;      /* if not, it costs nothing */
            bool stops_at_error; /* of an operand, without evaluating the later ones */
        };
    };
} ct_cel_step;

/* The server's word for the steps that it runs as one: a value, and the look-ups that follow it. */
static inline bool ct_cel_is_attribute(const ct_cel_step *step) {
    return step->operation == CT_STEP_VARIABLE || step->operation == CT_STEP_LOOK_UP ||
           step->operation == CT_STEP_CHOOSE;
}

/* The server's error for a field or a key that is not there, up to its name. */
#define CT_CEL_NO_SUCH_KEY "no such key: "

enum { CT_CEL_SELF, CT_CEL_OLD_SELF, CT_CEL_FIRST_LOCAL };

typedef struct ct_cel_plan {
    ct_cel_step root;
    size_t slots;
    /* The bits of each field that it may read, at any depth. All bits are set if it takes an object
     * as a whole, as `==` does. */
    uint64_t fields;
} ct_cel_plan;

/* A set of names is the union of their bits, as in a Bloom filter: it may seem to hold more. */
static inline uint64_t ct_cel_field_bits(ct_str name) {
    uint64_t hash = ct_str_hash(name);
    return (uint64_t)1 << hash % 64 | (uint64_t)1 << hash / 64 % 64;
}

/* Sets `run->cost`. Evaluation stops once that is above `run->cost_limit`, and the result then
 * means nothing. */
void ct_cel_evaluate(ct_cel_run *run, const ct_cel_plan *plan, const ct_cel_value *self,
                     const ct_cel_value *old_self, ct_cel_value *result);

#endif
