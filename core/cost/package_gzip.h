/* Private to package*.c: the two encodings that Helm and OLM pack with. Pure functions. */
#ifndef CT_COST_PACKAGE_GZIP_H
#define CT_COST_PACKAGE_GZIP_H

#include "base/buf.h"

typedef enum ct_gzip_level { CT_GZIP_DEFAULT = 6, CT_GZIP_BEST = 9 } ct_gzip_level;

/* The length of the gzip stream, as zlib compresses and Go frames it. */
int64_t ct_gzip_bytes(ct_str bytes, ct_gzip_level level);

int64_t ct_base64_bytes(int64_t bytes);
void ct_base64_add(ct_buf *out, ct_str bytes);

#endif
