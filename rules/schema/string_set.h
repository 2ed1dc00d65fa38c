/* The strings of a list, sorted so that a lookup stays quick however long the list is. */
#ifndef CT_SCHEMA_STRING_SET_H
#define CT_SCHEMA_STRING_SET_H

#include "check.h"

typedef struct ct_list_string {
    ct_str text;
    size_t index;
} ct_list_string;

enum { CT_FEW_STRINGS = 16 };

/* It may point into itself: do not copy it. */
typedef struct ct_string_set {
    ct_list_string *sorted;
    size_t count;
    ct_list_string few[CT_FEW_STRINGS];
} ct_string_set;

/* The strings of `list` or, given a `key`, those that its maps have under it. */
void ct_string_set_read(const ct_check *c, const ct_node *list, const char *key,
                        ct_string_set *set);
bool ct_string_set_has(const ct_string_set *set, ct_str string);
/* A problem for each string of `list`, read as above, that repeats an earlier one. */
void ct_check_unique(ct_check *c, const ct_node *list, const char *key);

#endif
