/* crdtrim's own files (configuration, baselines, policies) through libfyaml, as YAML 1.2.
 * Reading goes on harmlessly after the first error, which is the one that is kept. */
#ifndef CT_LINT_CONF_H
#define CT_LINT_CONF_H

#include "base/buf.h"

#include <libfyaml.h>

typedef struct ct_conf_file {
    ct_arena *arena;
    struct fy_parser *parser;
    struct fy_document *document;
    struct fy_node *root; /* NULL if the file is empty */
    const char *error;
    ct_place place; /* of the error */
} ct_conf_file;

/* Close it whether or not it has an error. Strings from it are copies in the arena.
 * libfyaml's tree takes 50 to 100 times the size of the file, so each kind of file has a limit. */
void ct_conf_open(ct_conf_file *file, ct_arena *arena, const char *path, size_t most_mib);
void ct_conf_close(ct_conf_file *file);
ct_place ct_conf_place(const ct_conf_file *file, struct fy_node *node);
/* Does nothing if `message` is NULL. */
void ct_conf_fail(ct_conf_file *file, struct fy_node *node, const char *message);

const char *ct_conf_text(ct_conf_file *file, struct fy_node *node);

typedef struct ct_conf_pair {
    const char *name; /* NULL for the item of a list */
    struct fy_node *key, *value;
} ct_conf_pair;

typedef CT_VEC(ct_conf_pair) ct_conf_pairs;

/* A map's entries. Where `known` is given, another key is an error that suggests one. */
ct_conf_pairs ct_conf_map(ct_conf_file *file, struct fy_node *node, const char *const *known);
/* All NULL if the map has no such key. */
ct_conf_pair ct_conf_find(ct_conf_pairs pairs, const char *name);
/* A list's items. A lone value counts as a list of one. */
ct_conf_pairs ct_conf_list(ct_conf_file *file, struct fy_node *node);

/* Writes block YAML, a node at a time. */
typedef struct ct_conf_writer {
    struct fy_emitter *emitter;
    ct_arena arena;
} ct_conf_writer;

/* Opens the root, which is a map. */
void ct_conf_begin(ct_conf_writer *writer, ct_buf *out);
/* Each adds a key, unless it is NULL, and a value. */
void ct_conf_put(ct_conf_writer *writer, const char *key, const char *text);
void ct_conf_put_number(ct_conf_writer *writer, const char *key, int64_t number);
void ct_conf_push(ct_conf_writer *writer, const char *key, ct_type collection);
void ct_conf_pop(ct_conf_writer *writer, ct_type collection);
void ct_conf_end(ct_conf_writer *writer);

#endif
