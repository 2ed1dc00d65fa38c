/* Base64, with the standard alphabet. Pure functions. */
#ifndef CT_BASE_BASE64_H
#define CT_BASE_BASE64_H

#include "base/buf.h"

/* The length of that many bytes once they are encoded. */
int64_t ct_base64_bytes(int64_t bytes);
void ct_base64_encode(ct_buf *out, ct_str bytes);
/* Passes over whatever is no digit, such as padding and line ends. */
void ct_base64_decode(ct_buf *out, ct_str text);

#endif
