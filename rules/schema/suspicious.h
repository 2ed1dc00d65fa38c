/* What the files of schema/suspicious share. */
#ifndef CT_SCHEMA_SUSPICIOUS_H
#define CT_SCHEMA_SUSPICIOUS_H

#include "check.h"

/* Notes each printer column of the check's version that no object can fill. */
void ct_suspicious_columns(ct_check *c);
/* Reports each CRD whose group and kind an earlier CRD of another name has. */
void ct_suspicious_kinds(const ct_host *h, ct_run *run, const ct_set *set);

#endif
