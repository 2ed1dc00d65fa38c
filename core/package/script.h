/* Private to this folder: a template, cut into its actions and the text between them. */
#ifndef CT_PACKAGE_SCRIPT_H
#define CT_PACKAGE_SCRIPT_H

#include "package/files.h"

typedef enum ct_step_kind {
    CT_STEP_PIPELINE,
    CT_STEP_COMMENT,
    CT_STEP_TEMPLATE,
    CT_STEP_BREAK,
    CT_STEP_CONTINUE,
    CT_STEP_IF,
    CT_STEP_WITH,
    CT_STEP_RANGE,
    CT_STEP_DEFINE,
    CT_STEP_BLOCK,
    CT_STEP_ELSE, /* without a condition */
    CT_STEP_END
} ct_step_kind;

typedef struct ct_step {
    ct_str text; /* what is printed before the action, trimmed as the actions ask */
    ct_str body; /* of the action, after its keywords */
    size_t start;
    size_t partner; /* if it opens a branch: the `else` or `end` that closes it */
    ct_step_kind kind;
} ct_step;

typedef struct ct_script {
    const ct_member *file; /* NULL for a text that was given to `tpl` */
    ct_str source;
    CT_VEC(ct_step) steps; /* the last is an `end` for the text after all actions */
} ct_script;

/* NULL if an action or a branch is not closed. It points into the source. */
const ct_script *ct_script_parse(ct_arena *arena, const ct_member *file, ct_str source);

#endif
