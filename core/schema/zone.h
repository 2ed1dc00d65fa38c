/* Named time zones, from the system's files. The C library reads those only through the variable
 * TZ, which threads cannot set safely. */
#ifndef CT_SCHEMA_ZONE_H
#define CT_SCHEMA_ZONE_H

#include "base/arena.h"

/* Gives the seconds by which the zone is east of UTC at that time. CT_NO if no zone can have such a
 * name, and CT_UNSURE if this system has no data for it. */
ct_answer ct_zone_offset(ct_str name, int64_t seconds, int32_t *offset);

#endif
