/* The model of a CRD: its versions and schema nodes, found by the one walk that knows where
 * schemas nest and where data begins. It lives in the arena, beside the tree. */
#ifndef CT_CRD_MODEL_H
#define CT_CRD_MODEL_H

#include "cel/cache.h"
#include "crd/totals.h"
#include "manifest/objects.h"
#include "manifest/tree.h"
#include "schema/access.h"
#include "schema/path.h"

/* Whether the object is a CRD, and not a kustomize patch of one. */
bool ct_crd_is(const ct_object *object);
/* `cost`, `baseline` and `document` are left for the caller to fill. */
ct_crd *ct_crd_build(ct_arena *arena, const ct_node *node, bool legacy);
/* Compiles the CEL rules of a CRD that has its `document`. `cache` may be NULL. */
void ct_crd_compile(ct_crd *crd, const ct_tree *tree, ct_cel_cache *cache);
/* The same for a schema that is not in a model. Its rules are compiled as they are written. */
const struct ct_cel_rules *ct_rules_of_root(ct_arena *arena, const ct_node *root);
/* In place of ct_crd_compile(), for what edits have left of `before`. The second is for those that
 * change no behaviour. */
void ct_crd_recompile(ct_crd *crd, const ct_tree *tree, const ct_crd *before);
void ct_crd_share_rules(ct_crd *crd, const ct_crd *before);
bool ct_crd_is_legacy(const ct_object *object);
bool ct_crd_has_known_version(const ct_object *object);
/* Whether the server would refuse the CRD if all of its versions' schemas were equal. Documentation
 * counts, so an edit of it alone can make them so. */
bool ct_crd_schemas_must_differ(const ct_crd *crd);
/* False if no edit of documentation can make `equal_schemas` hold. */
bool ct_crd_schemas_may_be_equal(const ct_crd *crd);

/* The version whose node this is, or NULL. */
const ct_version *ct_crd_version_at(const ct_crd *crd, const ct_node *node);
const ct_version *ct_crd_version_named(const ct_crd *crd, ct_str name); /* or NULL */
/* Leaves `versions`, `status_versions`, `nodes`, `shared_nodes` and `other_bytes` at 0. */
const ct_schema_totals *ct_version_stats(const ct_version *version);
/* Adds the entries of one `x-kubernetes-validations`, which may be NULL. */
void ct_totals_add_rules(ct_schema_totals *totals, const ct_node *rules);
/* NULL if it has none, or if they were not compiled. */
const struct ct_cel_rules *ct_version_rules(const ct_version *version);
/* Whether a webhook converts it, whatever branches a template takes. False until it is compiled. */
bool ct_version_has_webhook(const ct_version *version);

/* What is dear to work out about a version, and is asked for by one plan after another. */
typedef struct ct_version_memo {
    ct_arena *arena; /* NULL if nothing is to be kept */
    const struct ct_loosener *loosener;
} ct_version_memo;

ct_version_memo *ct_version_memo_of(const ct_version *version);
/* The arena must not be rewound or freed until this is called again with NULL, which forgets all.
 */
void ct_crd_keep_memos(const ct_crd *crd, ct_arena *arena);

/* Below 0 if Kubernetes prefers `a`: GA, beta, alpha, each by falling number; then other names. */
int ct_version_compare(ct_str a, ct_str b);
/* The served version that comes first in that order, which kubectl uses; or NULL. */
const ct_version *ct_crd_preferred_version(const ct_crd *crd);

/* Its place among its version's nodes, parents first: the root is 0. */
size_t ct_schema_index(const ct_schema *schema);
/* Whether the server leaves all that is below this node out of OpenAPI v2. It does so for a node
 * that is nullable or preserves unknown fields, unless that is a map with a schema for values. */
bool ct_schema_hides_children(const ct_schema *schema);
uint64_t ct_schema_shape(const ct_schema *schema);

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name that is being declared
#define CT_EACH_VERSION(version, crd)                                                              \
    for (const ct_version *version = (crd)->versions; (version); (version) = (version)->next)
/* Every schema node of a version, parents first. */
#define CT_EACH_SCHEMA(each, version)                                                              \
    for (const ct_schema *each = (version)->schema; (each); (each) = (each)->next)
/* The same in all versions. It is two loops, so `break` does not leave it. */
#define CT_EACH_SCHEMA_OF_CRD(each, crd)                                                           \
    CT_EACH_VERSION(each##_version, crd)                                                           \
        CT_EACH_SCHEMA(each, each##_version)
// NOLINTEND(bugprone-macro-parentheses)

#endif
