/* The checks of a default's value. invalid_default.c leads them, and each notes every problem that
 * it finds, so that an edit which mends one does not seem to cause the next. */
#ifndef CT_SCHEMA_DEFAULTS_H
#define CT_SCHEMA_DEFAULTS_H

#include "keywords.h"

/* A default, or a value within it. */
typedef struct ct_part {
    const ct_node *node;
    ct_str field; /* the name of the nearest field that holds it; no `ptr` if there is none */
    bool is_item; /* of a list in that field */
} ct_part;

static inline ct_part ct_part_field(const ct_check *c, const ct_node *entry) {
    return (ct_part){entry, c->h->key(entry), false};
}

static inline ct_part ct_part_item(ct_part list, const ct_node *item) {
    return (ct_part){item, list.field, true};
}

/* default_value.c: notes a problem, given as what follows the subject in "the default is ...". */
void ct_default_fault(ct_check *c, ct_part part, const char *advice, const char *format, ...)
    CT_PRINTF(4, 5);
/* Holds a schema's default to its other keywords. If `is_rewritten`, the server first changes some
 * metadata within the default. */
void ct_default_validate(ct_check *c, const ct_keywords *keywords, bool is_rewritten);

/* default_resource.c: an embedded resource's apiVersion, kind and metadata. Gives whether the
 * server rewrites the metadata, dropping what is unknown or empty. */
bool ct_default_check_resource(ct_check *c, ct_part resource);
/* The same for the default of the schema at which the check stands, which is or lies in `meta`: one
 * of those three fields. */
void ct_default_check_in_meta(ct_check *c, const ct_schema *meta, const ct_node *value);

#endif
