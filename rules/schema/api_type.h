/* The Go types that the server decodes a CRD into, as constant tables: which fields exist, and
 * what JSON each of them takes. Null is valid for every type. */
#ifndef CT_SCHEMA_API_TYPE_H
#define CT_SCHEMA_API_TYPE_H

#include "check.h"

typedef enum ct_json_form {
    CT_FORM_ANY,
    CT_FORM_STRING,
    CT_FORM_BOOL,
    CT_FORM_INT32,
    CT_FORM_INT64,
    CT_FORM_NUMBER,
    CT_FORM_TIME,
    CT_FORM_BYTES,
    CT_FORM_SCHEMA, /* a map, which is checked when the host's walk comes to it */
    CT_FORM_SCHEMA_OR_BOOL,
    CT_FORM_STRUCT
} ct_json_form;

typedef enum ct_container { CT_ONE, CT_LIST_OF, CT_MAP_OF } ct_container;

typedef struct ct_api_field {
    ct_str name;
    ct_json_form form;
    ct_container container;
    const struct ct_api_field *fields; /* of a struct; they end with an empty name */
} ct_api_field;

#define CT_FIELD(name, form, container, fields)                                                    \
    { {name, sizeof(name) - 1}, CT_FORM_##form, container, fields }
#define CT_PLAIN(name, form) CT_FIELD(name, form, CT_ONE, NULL)
#define CT_STRINGS(name) CT_FIELD(name, STRING, CT_LIST_OF, NULL)
#define CT_STRUCT(name, fields) CT_FIELD(name, STRUCT, CT_ONE, fields)
#define CT_STRUCTS(name, fields) CT_FIELD(name, STRUCT, CT_LIST_OF, fields)
#define CT_END_OF_FIELDS CT_PLAIN("", ANY)

extern const ct_api_field ct_api_crd;

void ct_api_check_value(ct_check *c, const ct_node *value, const ct_api_field *field);
/* Notes an entry that no field stands for, where the server would refuse it. */
void ct_api_check_unknown(ct_check *c, const ct_node *entry);
/* The server decodes `items` and `additionalProperties` with code of their own, which knows
 * nothing of strict validation: at and below them, unknown keywords are dropped in silence. */
bool ct_api_ignores_unknown_below(const ct_schema *schema);
bool ct_number_is_integer(ct_str number);
/* A value other than null, for a message: "the number 3", "a list". */
const char *ct_value_describe(const ct_check *c, const ct_node *value);

#endif
