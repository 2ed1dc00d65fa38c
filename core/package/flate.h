/* Private to this folder: how long Go's gzip, at its best level, makes a text. It counts bits and
 * writes none. A pure function.
 *
 * zlib will not do for this: it looks back 262 bytes less far than Go, so where a CRD repeats
 * itself at just under 32 KiB, its output is a tenth longer. */
#ifndef CT_PACKAGE_FLATE_H
#define CT_PACKAGE_FLATE_H

#include "base/arena.h"

int64_t ct_flate_gzip_bytes(ct_str text);

#endif
