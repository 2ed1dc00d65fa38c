/* crdtrim's own files (configuration, baselines, policies) through libfyaml, as YAML 1.2.
 * Reading goes on harmlessly after the first error, which is the one that is kept. */
#ifndef CT_LINT_OWN_YAML_H
#define CT_LINT_OWN_YAML_H

#include "base/buf.h"

#include <libfyaml.h>

typedef struct ct_own_file {
    ct_arena *arena;
    struct fy_parser *parser;
    struct fy_document *document;
    struct fy_node *root; /* NULL if the file is empty */
    const char *error;
    ct_place place; /* of the error */
} ct_own_file;

/* Close it whether or not it has an error. Strings from it are copies in the arena.
 * libfyaml's tree takes 50 to 100 times the size of the file, so each kind of file has a limit. */
void ct_own_open(ct_own_file *file, ct_arena *arena, const char *path, size_t most_mib);
void ct_own_close(ct_own_file *file);
/* Does nothing if `message` is NULL. */
void ct_own_fail(ct_own_file *file, struct fy_node *node, const char *message);

const char *ct_own_text(ct_own_file *file, struct fy_node *node);

typedef struct ct_own_pair {
    const char *name; /* NULL for the item of a list */
    struct fy_node *key, *value;
} ct_own_pair;

typedef CT_VEC(ct_own_pair) ct_own_pairs;

/* A map's entries. Where `known` is given, another key is an error that suggests one. */
ct_own_pairs ct_own_map(ct_own_file *file, struct fy_node *node, const char *const *known);
/* A list's items. A lone value counts as a list of one. */
ct_own_pairs ct_own_list(ct_own_file *file, struct fy_node *node);

/* Writes block YAML, a node at a time. */
typedef struct ct_own_writer {
    struct fy_emitter *emitter;
    ct_arena arena;
} ct_own_writer;

/* Opens the root, which is a map. */
void ct_own_begin(ct_own_writer *writer, ct_buf *out);
/* Each adds a key, unless it is NULL, and a value. */
void ct_own_put(ct_own_writer *writer, const char *key, const char *text);
void ct_own_put_number(ct_own_writer *writer, const char *key, int64_t number);
void ct_own_push(ct_own_writer *writer, const char *key, ct_type collection);
void ct_own_pop(ct_own_writer *writer, ct_type collection);
void ct_own_end(ct_own_writer *writer);

#endif
