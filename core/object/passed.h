/* Values that have passed the rules of their schema node, as far as those rules can see them. Rules
 * mostly ask which fields are set and what a `type` is, so objects with other names and numbers
 * look alike to them, and the rules need not run again. Threads share the record, and no result
 * depends on what is in it. */
#ifndef CT_OBJECT_PASSED_H
#define CT_OBJECT_PASSED_H

#include "schema/structural.h"

typedef struct ct_passed ct_passed;

ct_passed *ct_passed_new(void);
void ct_passed_free(ct_passed *passed);

/* What the rules can see of a value, with all else that they depend on. */
typedef struct ct_passed_key {
    size_t len;
    uint64_t hash;
    char bytes[512];
} ct_passed_key;

/* What the rules have taken: of the server's budget of cost, and of crdtrim's budget of steps. */
typedef struct ct_rules_effort {
    uint64_t cost;
    int64_t steps;
} ct_rules_effort;

/* `value` is from the decoder. False if it is too large, or has a part that is not known. */
bool ct_passed_key_make(ct_passed_key *key, int kubernetes, const ct_structural *schema,
                        const ct_node *value);
/* NULL if the value is not on record. */
const ct_rules_effort *ct_passed_find(const ct_passed *passed, const ct_passed_key *key);
void ct_passed_add(ct_passed *passed, const ct_passed_key *key, ct_rules_effort effort);

#endif
