/* What would notice it if the server kept a value that it used to drop: a null, or an unknown
 * field.
 *
 * The server drops both before it validates. A check that stays while a field is undeclared, or
 * while an object comes to preserve unknown fields, may thus refuse an object that it accepted.
 * This is for a walk down a pair of schemas, and finds the checks in the second. */
#ifndef CT_LOOSEN_OBSERVERS_H
#define CT_LOOSEN_OBSERVERS_H

#include "schema/pair.h"

typedef struct ct_observer {
    const char *what;         /* such as "the `oneOf`"; NULL if there is no observer */
    const ct_schema_pair *at; /* where it stands; NULL outside the schema */
} ct_observer;

/* A schema within a junctor. */
typedef struct ct_junctor_branch {
    const ct_node *schema;
    ct_observer junctor;
} ct_junctor_branch;

/* Those of one place. They are in the arena, and last as long as the pairs that lead there. */
typedef struct ct_observers {
    struct ct_observed_version *version;
    const ct_schema_pair *at;
    CT_VEC(ct_junctor_branch) branches; /* that apply to the value here */
    CT_VEC(ct_str) scale_paths;         /* what is left of those that lead through here */
    ct_observer of_all; /* it looks at the value here, or one around it, as a whole */
    bool has_rule;      /* a CEL rule stands here or above */
    bool is_compared;   /* and it compares or may read all that is here */
    bool is_read;       /* or it needs the type of the value here */
    bool is_atomic;     /* server-side apply takes the value here, or one around it, as one piece */
} ct_observers;

/* `version` is the node of the second schema's version, or NULL. */
ct_observers ct_observers_of_root(ct_arena *arena, const ct_schema_pair *root,
                                  const ct_node *version);
/* `at` is a child of `outer->at`, and has both sides. */
ct_observers ct_observers_within(const ct_observers *outer, const ct_schema_pair *at);

/* What looks at that field of the object here, or at whether it is set. */
ct_observer ct_observer_of_field(const ct_observers *observers, ct_str name);
/* The same for any key that the first schema's `properties` does not name. */
ct_observer ct_observer_of_other_keys(const ct_observers *observers);
/* As in "the `oneOf` of `spec`". */
const char *ct_observer_name(ct_arena *arena, ct_observer observer);

#endif
