/* The functions and operators that a CRD's rule may call in some server. Constant. */
#ifndef CT_CEL_LIBRARY_H
#define CT_CEL_LIBRARY_H

#include "cel/type.h"

/* How a call is priced: cel/call_cost.c has the formulas. */
typedef enum ct_cel_pricing {
    CT_PRICE_UNIT,
    CT_PRICE_DYN,
    CT_PRICE_CONDITIONAL,
    CT_PRICE_LIST_INDEX,
    CT_PRICE_MAP_INDEX,
    CT_PRICE_EQUALS,
    CT_PRICE_COMPARE,
    CT_PRICE_IN_LIST,
    CT_PRICE_ADD_TEXT,
    CT_PRICE_ADD_LIST,
    CT_PRICE_SCAN_FIRST,
    CT_PRICE_SCAN_TWICE,
    CT_PRICE_SCAN_SECOND,
    CT_PRICE_URL,
    CT_PRICE_COPY,
    CT_PRICE_CONTAINS,
    CT_PRICE_MATCHES,
    CT_PRICE_GLOBAL_MATCHES,
    CT_PRICE_FIND,
    CT_PRICE_TO_BYTES,
    CT_PRICE_FROM_BYTES,
    CT_PRICE_QUOTE,
    CT_PRICE_SPLIT,
    CT_PRICE_REPLACE,
    CT_PRICE_JOIN,
    CT_PRICE_SEARCH,
    CT_PRICE_SETS,
    CT_PRICE_SETS_TWICE,
    CT_PRICE_CONTAINS_IP,
    CT_PRICE_CONTAINS_CIDR,
    CT_PRICE_VALIDATE,
    CT_PRICE_INCLUDES,
    /* From here on, those that make a list. */
    CT_PRICE_RANGE,
    CT_PRICE_SLICE,
    CT_PRICE_REVERSE,
    CT_PRICE_FLATTEN,
    CT_PRICE_DISTINCT,
    CT_PRICE_SORT,
    CT_PRICE_SORT_BY
} ct_cel_pricing;

enum { CT_CEL_MOST_OPERANDS = 4 };

/* The variables of a signature: each call gets its own. */
extern const ct_cel_type ct_cel_parameters[2];

typedef struct ct_cel_overload {
    bool is_method;
    const ct_cel_type *result;
    const ct_cel_type *operands[CT_CEL_MOST_OPERANDS + 1]; /* the receiver first; ends with NULL */
    ct_cel_pricing pricing;
    int since; /* the first minor version that has it; 0 if all with CEL do */
    int until; /* the first that has lost it; or 0 */
} ct_cel_overload;

typedef struct ct_cel_function {
    ct_str name; /* of an operator: its sign */
    /* In the server's order, which decides what an empty list is taken to hold. At most 32. */
    const ct_cel_overload *overloads;
    size_t count;
} ct_cel_function;

/* NULL if there is none. `prefix` is the "a" of a function named "a.b"; otherwise empty. */
const ct_cel_function *ct_cel_function_find(ct_str prefix, ct_str name);
/* The function with the nearest name, or NULL. */
const char *ct_cel_function_suggest(const char *name);
/* Whether it is a method of authorizers. A CRD has none, but the server lets it call one on dyn. */
bool ct_cel_function_is_for_authorizers(ct_str name);
/* The type that a name such as `int` or `net.IP` has, or NULL. */
const ct_cel_type *ct_cel_type_named(ct_str name, int *since);

enum { CT_CEL_MOST_FIELDS = 5 };

/* A well-known type of protobuf. Its literal gives one of CEL's own values. */
typedef struct ct_cel_message {
    const char *name;
    const ct_cel_type *type;
    bool is_narrow; /* its last field has 32 bits */
    struct {
        const char *name;
        const ct_cel_type *type;
    } fields[CT_CEL_MOST_FIELDS];
} ct_cel_message;

/* NULL if the name, as in "google.protobuf.Duration", is not known. */
const ct_cel_message *ct_cel_message_named(ct_str name);

#endif
