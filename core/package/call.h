/* Private to this folder: a call of one of the functions that Helm gives to templates. */
#ifndef CT_PACKAGE_CALL_H
#define CT_PACKAGE_CALL_H

#include "package/datum_text.h"
#include "package/frame.h"

typedef struct ct_call {
    const ct_frame *frame;
    ct_store *store;
    ct_str name;
    CT_VEC(ct_datum *) args; /* a method's receiver is the first */
    int variant;             /* from the function's table */
    const ct_doubt *doubt;   /* of all that the function has looked at; its result gets it */
} ct_call;

/* `run` gives NULL where it cannot follow Helm. */
typedef struct ct_function {
    const char *name;
    ct_datum *(*run)(ct_call *call);
    size_t least_args;
    int variant;
} ct_function;

/* Each table ends with a NULL name. */
extern const ct_function ct_text_functions[], ct_item_functions[], ct_logic_functions[],
    ct_helm_functions[];

/* These three look at an argument. */
static inline ct_datum *ct_call_arg(ct_call *call, size_t index) {
    call->doubt = ct_doubt_heavier(call->doubt, ct_datum_doubt(call->args.at[index]));
    return call->args.at[index];
}

static inline double ct_call_number(ct_call *call, size_t index) {
    return ct_datum_as_number(ct_call_arg(call, index));
}

static inline ct_str ct_call_spell(ct_call *call, ct_datum *datum, ct_notation notation) {
    const ct_datum *text = ct_datum_spell(call->store, datum, notation);
    call->doubt = ct_doubt_heavier(call->doubt, text->doubt);
    return ct_store_charge(call->store, text->text.len / 8) ? text->text : CT_STR("");
}

static inline ct_str ct_call_text(ct_call *call, size_t index) {
    ct_datum *arg = ct_call_arg(call, index);
    return arg->type == CT_NULL ? CT_STR("") : ct_call_spell(call, arg, CT_AS_GO);
}

#endif
