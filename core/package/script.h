/* A template, cut into its actions and the text between them; and the helpers that it defines. */
#ifndef CT_PACKAGE_SCRIPT_H
#define CT_PACKAGE_SCRIPT_H

#include "package/files.h"

typedef struct ct_script_step {
    ct_str text; /* what is printed before the action, trimmed as the actions ask */
    ct_str body; /* of the action, after its keywords */
    size_t start;
    size_t partner; /* if it opens a branch: the `else` or `end` that closes it */
    ct_verb verb;   /* of an `else if` or an `else with`, the second word */
} ct_script_step;

typedef struct ct_script {
    const ct_member *file; /* NULL for a text that was given to `tpl` */
    ct_str source;
    CT_VEC(ct_script_step) steps; /* the last is an `end` for the text after all actions */
    bool is_whole; /* false if an action or a branch is not closed; `steps` may then stop there */
} ct_script;

/* It points into the source. */
const ct_script *ct_script_parse(ct_arena *arena, const ct_member *file, ct_str source);

/* What `define` or `block` gives a name to, or a whole file by its name in the manifest. */
typedef struct ct_helper {
    ct_str name;
    const ct_member *file;
    const ct_script *script; /* NULL for a file that does not parse */
    size_t first, end;       /* of its steps */
    ct_str text; /* from its first word to its `end`, without the marks that trim outside it */
    const struct ct_helper *namesake; /* an earlier one */
    bool is_file;
    /* During a guess. */
    bool is_running;
    size_t running_since; /* by the store's clock */
} ct_helper;

typedef struct ct_helpers {
    ct_table by_name; /* to the last of that name */
    CT_VEC(ct_helper *) list;
} ct_helpers;

ct_helper *ct_helpers_add(ct_helpers *helpers, ct_arena *arena, ct_helper given);
/* `script` may be NULL. */
void ct_helpers_add_defined(ct_helpers *helpers, ct_arena *arena, const ct_script *script);

#endif
