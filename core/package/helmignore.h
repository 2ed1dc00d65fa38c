/* .helmignore, as Helm reads it. A zeroed one ignores nothing. */
#ifndef CT_PACKAGE_HELMIGNORE_H
#define CT_PACKAGE_HELMIGNORE_H

#include "base/arena.h"

typedef struct ct_helmignore {
    CT_VEC(struct ct_helmignore_rule) rules;
} ct_helmignore;

/* Adds the text's rules, in the arena. Gives the line of one that Helm refuses, or 0. */
uint32_t ct_helmignore_add(ct_helmignore *ignore, ct_arena *arena, ct_str text);
/* `name` is a path below the chart's folder. */
bool ct_helmignore_hides(const ct_helmignore *ignore, const char *name, bool is_folder);

#endif
