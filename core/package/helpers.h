/* Private to this folder: the templates that `include` can name. All charts of a release share
 * them. */
#ifndef CT_PACKAGE_HELPERS_H
#define CT_PACKAGE_HELPERS_H

#include "package/guess.h"

/* Each gives NULL if there is none. */
ct_helper *ct_helper_named(ct_guesser *guesser, ct_str name);
/* For a name of which only the start is known: the longest helper that it may mean. */
ct_helper *ct_helper_longest(ct_guesser *guesser, const ct_datum *name);

#endif
