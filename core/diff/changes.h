/* The classes of changes, by where they lie. Each function judges the classifier's difference at
 * hand, and is called once for a keyword, however many differences lie within it. */
#ifndef CT_DIFF_CHANGES_H
#define CT_DIFF_CHANGES_H

#include "diff/classifier.h"

typedef void ct_change_judge(ct_classifier *c, ct_entries entries);

/* crd_changes.c: outside the versions. */
ct_change_judge ct_judge_scope, ct_judge_names, ct_judge_conversion, ct_judge_pruning,
    ct_judge_labels, ct_judge_metadata;

/* version_changes.c: in a version, and outside its schema. */
ct_change_judge ct_judge_version, ct_judge_served, ct_judge_deprecation, ct_judge_subresources,
    ct_judge_selectable_fields, ct_judge_columns;
void ct_judge_storage(ct_classifier *c);

/* field_changes.c: which fields there are, and how their values are stored and merged. */
ct_change_judge ct_judge_field, ct_judge_type, ct_judge_items, ct_judge_additional,
    ct_judge_preserve, ct_judge_embedded, ct_judge_nullable, ct_judge_default, ct_judge_merge,
    ct_judge_list_keys;
/* The outermost schema at or above `at` whose type no longer holds all its old values, or NULL. */
const ct_schema_pair *ct_retyped_around(const ct_schema_pair *at);
void ct_judge_retyped(ct_classifier *c, const ct_schema_pair *at);

/* validation_changes.c */
ct_change_judge ct_judge_required, ct_judge_enum, ct_judge_range, ct_judge_count, ct_judge_multiple,
    ct_judge_unique, ct_judge_pattern, ct_judge_format, ct_judge_junctor;

/* cel_changes.c */
ct_change_judge ct_judge_rules;

#endif
