/* The forms that Kubernetes demands of times, URLs and other short texts. Nothing here allocates.
 */
#ifndef CT_SCHEMA_SYNTAX_H
#define CT_SCHEMA_SYNTAX_H

#include <crdtrim/plugin.h>

bool ct_syntax_is_time(ct_str text); /* RFC 3339 */
bool ct_syntax_is_base64(ct_str text);
bool ct_syntax_is_printable(ct_str text);

typedef struct ct_url {
    ct_str scheme, host, query, fragment;
    bool has_user;
} ct_url;

/* False unless `text` is a URL with a scheme and a host. */
bool ct_syntax_read_url(ct_str text, ct_url *url);

#endif
