/* Schema nodes as CEL sees them: the type of each, and how large its values can be. They are
 * declared when a rule first reaches them, so most of a large schema is never looked at. */
#ifndef CT_CEL_DECL_H
#define CT_CEL_DECL_H

#include "base/table.h"
#include "cel/type.h"
#include "manifest/node.h"

/* Those of one version's schema. */
typedef struct ct_cel_decls {
    ct_arena *arena;
    ct_table by_node;
    int kubernetes;         /* the minor version of the oldest server */
    const ct_schema *owner; /* whose rules are being compiled */
} ct_cel_decls;

typedef struct ct_cel_decl {
    ct_cel_decls *all;
    const ct_node *node;     /* NULL for a field that the server adds to a resource */
    const ct_cel_type *type; /* NULL if rules cannot see it */
    struct ct_cel_decl *element;
    const ct_node *properties;
    /* In a resource, the server's own fields stand in for those of the same names. */
    struct ct_cel_decl *added_metadata, *added_string, *added_name, *added_prefix;
    const char *bound_keyword; /* maxItems, maxProperties or maxLength; NULL if none would count */
    int64_t bound;             /* its value, or -1 */
    uint64_t min_bytes;        /* of its smallest value in JSON; 0 until it is asked for */
    uint64_t fixed_size;       /* of a scalar without a bound */
    /* A rule above it that needs its fields or its values' type. */
    const ct_cel_expression *read_by;
    const ct_cel_expression *passed_by; /* a rule whose `fieldPath` leads through it */
    /* A rule that may read anything in it: it takes it as dyn, or is its own and does not compile.
     */
    const ct_cel_expression *exposed_by;
    const ct_cel_expression *compared_by; /* a rule that compares it whole */
    /* Where the first rule stands that needs its type, and its smallest size. Outer rules are
     * compiled first, so the first of any of these is also the outermost. */
    const ct_schema *reached_from, *measured_from;
} ct_cel_decl;

/* A change to some schema nodes whose effect on costs is to be tried. A zeroed one changes none. */
typedef struct ct_cel_trial {
    const ct_node *const *nodes;
    size_t count;
    int64_t bound;       /* for those that have no lower one; -1 for none */
    uint64_t less_bytes; /* taken off their smallest values */
} ct_cel_trial;

ct_cel_decl *ct_cel_declare(ct_cel_decls *all, const ct_node *node, bool is_root);
/* By the name that the schema gives it. NULL if rules cannot see such a field. */
ct_cel_decl *ct_cel_decl_field(ct_cel_decl *object, ct_str field);

/* Whether a resource's `properties` have all that the server would otherwise add for rules. */
bool ct_cel_declares_resource_fields(const ct_node *properties);

/* The value of a keyword such as `maxItems`; -1 if it is absent. */
int64_t ct_cel_written_bound(const ct_node *node, const char *keyword);
bool ct_cel_trial_has(const ct_cel_trial *trial, const ct_node *node);
/* A node's bound as the trial has it. */
int64_t ct_cel_trial_bound(const ct_cel_trial *trial, const ct_node *node, int64_t written);
uint64_t ct_cel_min_bytes(ct_cel_decl *decl, const ct_cel_trial *trial);
/* The most items, entries or bytes that the server reckons with. */
uint64_t ct_cel_max_size(ct_cel_decl *decl, const ct_cel_trial *trial);
/* Whether the field counts towards the smallest value of its object. */
bool ct_cel_field_is_needed(const ct_node *object, ct_str field, const ct_node *schema);

#endif
