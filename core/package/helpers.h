/* Private to this folder: the templates that `include` can name. All charts of a release share
 * them. */
#ifndef CT_PACKAGE_HELPERS_H
#define CT_PACKAGE_HELPERS_H

#include "package/guess.h"
#include "package/script.h"

/* A `define`, or a whole file by its name in the manifest. */
typedef struct ct_helper {
    ct_str name;
    const ct_member *file;
    const ct_script *script; /* NULL if it does not parse */
    size_t first, end;       /* of its steps */
    bool is_file;
    bool is_running;
    size_t running_since; /* by the store's clock */
} ct_helper;

/* Each gives NULL if there is none. */
ct_helper *ct_helper_named(ct_guesser *guesser, ct_str name);
/* For a name of which only the start is known: the longest helper that it may mean. */
ct_helper *ct_helper_longest(ct_guesser *guesser, const ct_datum *name);

#endif
