/* From one document's bytes to its tree, by the quickest reader that is sure of them. */
#ifndef CT_MANIFEST_READ_H
#define CT_MANIFEST_READ_H

#include "manifest/tree.h"

typedef enum ct_syntax {
    CT_SYNTAX_YAML,
    CT_SYNTAX_JSON,
    CT_SYNTAX_YAML_AFTER_JSON, /* it started like JSON and was not: a mistake is JSON's */
    CT_SYNTAX_TEMPLATE,
    CT_SYNTAX_PRINTED /* YAML that Helm has printed, in which braces are never actions */
} ct_syntax;

/* Gives a tree, with `error` set if the text cannot be read. YAML that does not parse is read as
 * a template if it has whole-line actions. The text must end in a line feed or be followed by a
 * NUL, unless it is JSON. */
ct_tree *ct_tree_read(ct_arena *arena, ct_str text, ct_syntax syntax);

/* Whether the document has nothing but comments and space. */
static inline bool ct_tree_is_empty(const ct_tree *tree) {
    return !tree->root && !tree->error && !tree->actions.len;
}

/* Where a text that was put together goes on with another piece of its file. */
typedef struct ct_seam {
    uint32_t offset; /* 0 if there is no such seam */
    uint32_t line, column;
} ct_seam;

/* Lines and columns, from 1; columns count characters. Quick for places in rising order. */
typedef struct ct_locator {
    ct_str text;
    uint32_t first_line, first_column;
    ct_seam seams[2];
    size_t offset;
    uint32_t line, column;
} ct_locator;

ct_place ct_locate(ct_locator *locator, const char *file, size_t offset);

/* For a single place in a whole file's text. */
static inline ct_place ct_place_in(const char *file, ct_str text, size_t offset) {
    return ct_locate(&(ct_locator){.text = text, .first_line = 1, .first_column = 1}, file, offset);
}

#endif
