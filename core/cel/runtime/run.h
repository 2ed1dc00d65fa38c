/* One thread's evaluation of rules on one object, and what the functions of the library are given.
 *
 * The server's cost says little of the work that a call takes, so work and memory have budgets of
 * their own. When one runs out, the rule's answer is unsure. */
#ifndef CT_CEL_RUNTIME_RUN_H
#define CT_CEL_RUNTIME_RUN_H

#include "cel/value.h"
#include "regexp/regexp.h"

typedef struct ct_cel_run {
    ct_matcher *matcher; /* has the arena, and the steps that are left for the object */
    int64_t bytes_left;
    uint64_t cost, cost_limit; /* of the current expression, in the server's units */
    ct_cel_value *variables;
    bool is_message; /* the result is only shown, so any order of a map's entries will do */
    const ct_table *quotable; /* as in manifest/words.h: any other value counts as a secret */
    bool has_read_secret;     /* is noted only for a message */
    const char *panic;        /* the reason, once the server would have given the expression up */
    int kubernetes;           /* the minor version of the oldest server */
    const struct ct_cel_sum *sums; /* those that `+` has made of the object's lists */
} ct_cel_run;

/* Takes work or memory off the budgets. False if one is used up. */
static inline bool ct_cel_spend(ct_cel_run *run, size_t steps, size_t bytes) {
    run->matcher->steps_left -= (int64_t)(steps + bytes / 8);
    run->bytes_left -= (int64_t)bytes;
    return run->matcher->steps_left >= 0 && run->bytes_left >= 0;
}

static inline ct_cel_value ct_cel_exhausted(void) {
    return ct_cel_unsure("it takes more time or memory than crdtrim gives to one object");
}

/* Unlike other errors, a panic of Go's is the result of the whole expression. */
static inline ct_cel_value ct_cel_panic(ct_cel_run *run, const char *reason) {
    run->panic = reason;
    return ct_cel_error(reason);
}

/* Whether Go panics when it looks for the value among a map's keys. */
static inline bool ct_cel_lacks_hash(ct_cel_value value) {
    return value.kind == CT_CEL_BYTES || value.kind == CT_CEL_SEMVER || value.kind == CT_CEL_FORMAT;
}

static inline ct_cel_value ct_cel_no_overload(void) {
    return ct_cel_error(
        "an operator or a function is given a value of a type that it does not take");
}

static inline ct_cel_value ct_cel_unordered(void) {
    return ct_cel_unsure(
        "it depends on an order that is left to chance, such as that of a map's entries");
}

/* The operands of a call, the receiver first. They fit `overload`, and none has failed. */
typedef struct ct_cel_args {
    ct_cel_run *run;
    ct_arena *arena;
    const ct_cel_value *at;
    size_t count;
    const ct_cel_overload *overload;
    int variant; /* the binding's */
} ct_cel_args;

/* The code of a function in cel/library.c. */
typedef struct ct_cel_binding {
    const char *name;
    ct_cel_value (*code)(const ct_cel_args *args);
    int variant; /* tells apart the functions that share their code */
} ct_cel_binding;

/* Each file of functions has a table, which ends with a NULL name. */
extern const ct_cel_binding ct_cel_operators[], ct_cel_string_functions[], ct_cel_text_formatting[],
    ct_cel_list_functions[], ct_cel_list_makers[], ct_cel_time_functions[], ct_cel_url_functions[],
    ct_cel_address_functions[], ct_cel_quantity_functions[], ct_cel_semver_functions[],
    ct_cel_named_formats[];

/* A value of a library's type. The object is copied. */
#define CT_CEL_OBJECT_OF(args, type, ...)                                                          \
    ((ct_cel_value){.kind = CT_CEL_##type, .object = CT_COPY((args)->arena, __VA_ARGS__)})

#endif
