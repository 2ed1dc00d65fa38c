/* The forms that Kubernetes demands of names and other short texts. Nothing here allocates. */
#ifndef CT_SCHEMA_SYNTAX_H
#define CT_SCHEMA_SYNTAX_H

#include <crdtrim/plugin.h>

bool ct_syntax_is_dns_label(ct_str text); /* RFC 1035: it starts with a letter */
bool ct_syntax_is_kind(ct_str text);      /* the same, in any case */
bool ct_syntax_is_subdomain(ct_str text); /* RFC 1123 */
bool ct_syntax_is_label_value(ct_str text);
/* `name` or `example.com/name`. Annotations may have capitals in the prefix too. */
bool ct_syntax_is_qualified_name(ct_str text, bool any_case);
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
