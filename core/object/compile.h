/* Compiles a schema, with its CEL rules, into the form that values are held to. */
#ifndef CT_OBJECT_COMPILE_H
#define CT_OBJECT_COMPILE_H

#include "cel/cache.h"
#include "cel/runtime/evaluate.h"
#include "object/validate.h"

/* An entry of `x-kubernetes-validations`. */
typedef struct ct_validation_rule {
    const struct ct_validation_rule *next;
    const ct_cel_plan *plan;         /* NULL if crdtrim cannot run it */
    const ct_cel_plan *message_plan; /* may be NULL */
    ct_str text, message, field_path;
    uint64_t fields; /* those of its plan, and of the plans of the rules after it */
    bool uses_old_self, has_optional_old_self;
} ct_validation_rule;

typedef struct ct_compilation {
    ct_arena *keep;      /* for the result, which holds no pointer into the schema's tree */
    ct_arena *scratch;   /* if it is `keep` too, the result points into the schema */
    ct_cel_cache *cache; /* may be NULL */
    /* A default, or NULL. Only the parts of the schema that it reaches are compiled. */
    const ct_node *only_for;
} ct_compilation;

/* A keyword whose value has the wrong type is passed over. */
const ct_structural *ct_structural_compile(const ct_compilation *compilation, const ct_node *schema,
                                           bool is_root);
/* `version` is an item of a v1 CRD's `versions`. It leaves `storage` to the caller. */
ct_served ct_served_compile(const ct_compilation *compilation, const ct_node *version,
                            bool is_namespaced);

#endif
