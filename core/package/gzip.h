/* Private to this folder: gzip through zlib. A pure function. */
#ifndef CT_PACKAGE_GZIP_H
#define CT_PACKAGE_GZIP_H

#include "base/buf.h"

/* The length of the gzip stream at the default level, as zlib compresses and Go frames it. */
int64_t ct_gzip_bytes(ct_str bytes);

#endif
