/* Makes one finding of all of a document's quirks of one kind. */
#ifndef CT_YAML_QUIRKS_H
#define CT_YAML_QUIRKS_H

#include "common.h"

/* One line about a quirk, in the host's memory. */
typedef const char *ct_quirk_describer(const ct_host *h, ct_run *run, const ct_document *document,
                                       const ct_quirk *quirk);

/* The first of its kind in the source, or NULL. */
const ct_quirk *ct_quirks_first(const ct_document *document, ct_quirk_kind kind);
/* The same, but one with a `fault` comes before any other. */
const ct_quirk *ct_quirks_worst(const ct_document *document, ct_quirk_kind kind);

/* The worst is the finding's place and message, and the first few others are its details.
 * `advice` may be NULL. Gives the finding, or NULL if there is no such quirk. */
ct_finding *ct_quirks_report(const ct_host *h, ct_run *run, const ct_document *document,
                             ct_quirk_kind kind, ct_quirk_describer *describe, const char *advice);

/* The start of the first line of `text`, in the host's memory. */
const char *ct_quirks_excerpt(const ct_host *h, ct_run *run, ct_str text);

#endif
