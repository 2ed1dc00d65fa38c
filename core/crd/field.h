/* A user's FIELD: `[CRD:]path`, where CRD is a glob, `*` is one segment, `**` any number, and a
 * backslash takes the next character as it is. Matching is safe on several threads. */
#ifndef CT_CRD_FIELD_H
#define CT_CRD_FIELD_H

#include "crd/model.h"
#include "files/glob.h"

#include <stdatomic.h>

typedef struct ct_field {
    const char *written;
    const char *crd; /* NULL for all */
    CT_VEC(ct_str) segments;
    uint64_t any_one, any_many; /* a bit for each segment that is `*` or `**` */
    atomic_bool matched;        /* anything, so far */
} ct_field;

typedef CT_VEC(ct_field *) ct_fields;

/* Parses one more. Gives the mistake, or NULL. */
const char *ct_fields_add(ct_fields *fields, ct_arena *arena, const char *text);
bool ct_field_fits_crd(const ct_field *field, ct_str name);

/* The text that names this field, or this version, of this CRD and no other. NULL if none does. */
const char *ct_field_argument(ct_arena *arena, const ct_schema *field);
const char *ct_version_argument(ct_arena *arena, const ct_version *version);

/* How far the names on a path, from the root down, have matched a field. */
typedef uint64_t ct_field_progress;

ct_field_progress ct_field_start(const ct_field *field);
ct_field_progress ct_field_advance(const ct_field *field, ct_field_progress before, ct_str name);
/* Whether the path has come to the field, or gone below it. */
static inline bool ct_field_is_reached(const ct_field *field, ct_field_progress progress) {
    return progress >> field->segments.len != 0;
}

typedef enum ct_reach { CT_OUTSIDE, CT_AT_FIELD, CT_BELOW_FIELD } ct_reach;

ct_reach ct_field_reach(ct_field *field, const ct_schema *schema);
/* Whether the node is at or below any of the fields. */
bool ct_fields_cover(const ct_fields *fields, const ct_schema *schema);

#endif
