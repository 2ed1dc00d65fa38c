/* Private to this folder: a datum as the text that Helm makes of it, and back. */
#ifndef CT_PACKAGE_DATUM_TEXT_H
#define CT_PACKAGE_DATUM_TEXT_H

#include "package/datum.h"

typedef enum ct_notation { CT_AS_GO, CT_AS_YAML, CT_AS_JSON, CT_AS_PRETTY_JSON } ct_notation;

/* A string, with the heaviest doubt of all that the datum holds. */
ct_datum *ct_datum_spell(ct_store *store, ct_datum *datum, ct_notation notation);
/* The first document of YAML or JSON; NULL if it does not parse. */
ct_datum *ct_datum_parse(ct_store *store, ct_str text);

#endif
