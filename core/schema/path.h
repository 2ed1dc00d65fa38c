/* Paths to the fields of a schema: as crdtrim writes them, and as a CRD does. */
#ifndef CT_SCHEMA_PATH_H
#define CT_SCHEMA_PATH_H

#include "base/escape.h"
#include "manifest/node.h"

/* The characters that take a backslash in the name of a field. */
#define CT_PATH_SPECIAL ".:*\\"

/* How each node of a model begins. */
typedef struct ct_indexed_schema {
    ct_schema view;
    const ct_table *by_name; /* its properties, if it has many; otherwise NULL */
} ct_indexed_schema;

/* The schema of that property, or NULL. */
const ct_schema *ct_schema_child_named(const ct_schema *object, ct_str name);

/* The field path, as in `kubectl explain`; "" for the root. */
const char *ct_schema_path(ct_arena *arena, const ct_schema *schema);
/* The same as a user names it: "." for the root. */
const char *ct_schema_field_name(ct_arena *arena, const ct_schema *schema);
/* The same for a sentence: in backquotes, or "the root". */
const char *ct_schema_place(ct_arena *arena, const ct_schema *schema);
/* Whether it is the root's property of that name. */
bool ct_schema_is_top_field(const ct_schema *schema, const char *name);

/* Takes one step off a rule's `fieldPath` or a selectable field's path, which must not be empty,
 * and gives the schema node that the step leads to, or NULL. A step is `.name` or, if `brackets`
 * are allowed, `['name']`. It passes through a map, but not through an array. */
const ct_node *ct_field_path_step(ct_arena *arena, const ct_node *schema, ct_str *path,
                                  bool brackets);
/* Takes such a step without a schema, and gives its name. False if it is malformed. */
bool ct_field_path_take(ct_arena *arena, ct_str *path, bool brackets, ct_str *name);

#endif
