/* Tells from text that does not parse whether it may be meant to hold a CRD. */
#ifndef CT_CRD_SIGNS_H
#define CT_CRD_SIGNS_H

#include "base/str.h"

/* Whether the text gives a CRD's kind after a key such as `kind`. */
bool ct_crd_kind_shows_in(ct_str text);
/* Whether it gives that as an object's own kind, or has the key of a CRD's schema. */
bool ct_crd_shows_in(ct_str text);

/* Whether a document of YAML says at the start of a line that it is a CRD, so that it need not be
 * parsed to tell. */
bool ct_is_surely_crd(ct_str document);

/* Whether it gives the kind of one of Crossplane's definitions. */
bool ct_definition_kind_shows_in(ct_str text);

#endif
