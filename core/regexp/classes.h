/* The classes of characters that have a name in Go's regexp. */
#ifndef CT_REGEXP_CLASSES_H
#define CT_REGEXP_CLASSES_H

#include "base/str.h"

/* Each gives the first and last character of the class's ranges, in rising order; nothing if there
 * is no such class. */
ct_str ct_regexp_perl_class(char letter); /* the d of \d */
ct_str ct_regexp_posix_class(ct_str name);

/* Whether any release of Go knows \p{name}. */
bool ct_regexp_is_unicode_class(ct_str name);

#endif
