/* What the files of this folder share while they turn the differences of one pair of CRDs into
 * changes. It belongs to one thread. */
#ifndef CT_DIFF_CLASSIFIER_H
#define CT_DIFF_CLASSIFIER_H

#include "compare/loosened.h"
#include "compare/side.h"
#include "crd/change.h"
#include "crd/no_op.h"
#include "loosen/observers.h"

typedef struct ct_classifier {
    ct_arena *keep, *scratch;
    ct_changes *changes; /* in `keep` */
    size_t first;        /* of those that are of this pair */
    const ct_summary *crd;
    const ct_strvec *stored; /* the versions in --saved, or NULL if it does not have the CRD */
    const ct_table *quotable_old, *quotable_new; /* as in manifest/words.h */
    bool has_live;                               /* either side was saved from a cluster */
    bool refuses_webhook; /* a change says that the server refuses NEW for its conversion */

    /* The difference at hand. */
    const ct_site *site; /* NULL if it is none of values */
    const char *version; /* in `keep` */
    ct_place place;

    const ct_schema_pair *loosened_root; /* for which `loosened` was worked out */
    ct_loosened loosened;
    ct_observers of_root; /* of the last root that they were asked for */
} ct_classifier;

/* Adds a change at the schema `at`, which is NULL outside of schemas. It lessens the class where
 * the version is not served. */
ct_change *ct_change_add_at(ct_classifier *c, const ct_schema_pair *at, ct_change_class class_,
                            ct_change_kind kind, const char *format, ...) CT_PRINTF(5, 6);
/* The same for a change that cannot alter how server-side apply reads and merges an object, though
 * others of its kind can. */
ct_change *ct_change_add_on_data(ct_classifier *c, const ct_schema_pair *at, ct_change_class class_,
                                 ct_change_kind kind, const char *what);
/* ct_change_add_at() at the schema of the difference at hand. */
#define CT_CHANGE_ADD(c, ...) ct_change_add_at(c, (c)->site ? (c)->site->schema : NULL, __VA_ARGS__)
/* Points a change at a node of NEW. */
void ct_change_move(const ct_classifier *c, ct_change *change, const ct_node *node);

/* Whether objects are stored in a version of OLD, as far as is known. */
ct_answer ct_classifier_is_stored(const ct_classifier *c, const ct_node *old_version);
/* Whether it is proven that without this entry of OLD's schema, a valid object is stored and merged
 * as before. */
bool ct_classifier_only_loosens(ct_classifier *c, const ct_node *entry);
/* If that fails only by a harm that the proof knows: that harm. Otherwise NULL. */
const ct_harm *ct_classifier_harm(ct_classifier *c, const ct_node *entry);
/* What looks at the values of `at`, which is the schema of the difference at hand or one above. */
ct_observers ct_classifier_observers(ct_classifier *c, const ct_schema_pair *at);

/* The node, unless the server stores the same without it. */
static inline const ct_node *ct_effective(const ct_node *node) {
    return node && !(node->flags & CT_NODE_NO_OP) ? node : NULL;
}

#define CT_EFFECTIVE(map, key) ct_effective(CT_GET(map, key))

/* Whether a field that the schema does not name is stored. A list's marker serves its items. */
bool ct_pair_preserves_unknown(const ct_schema_pair *at, bool after);

/* The items of `list` that `other` lacks. Either may be NULL. */
ct_nodes ct_items_not_in(ct_arena *arena, const ct_node *list, const ct_node *other);
/* False if Helm has filled the value in from a chart's values. */
bool ct_classifier_may_quote(const ct_classifier *c, const ct_node *value);
/* For messages: a value, cut short where it is long; and the first few of some. */
const char *ct_show_value(const ct_classifier *c, const ct_node *value, const ct_node *other);
const char *ct_show_values(const ct_classifier *c, ct_nodes values);

/* The entries of one key on both sides. One that the server would not store is NULL. */
typedef struct ct_entries {
    const ct_node *old, *now;
} ct_entries;

/* The key that both have. */
static inline ct_str ct_entries_key(ct_entries entries) {
    return ct_node_key(entries.old ? entries.old : entries.now);
}

/* "has a new `KEY`: X", "has lost its `KEY`: X" or "changes its `KEY` from X to Y". */
const char *ct_describe_entries(const ct_classifier *c, ct_entries entries);

#endif
