/* URLs as Go's net/url package reads them. Pure functions. */
#ifndef CT_SCHEMA_URL_H
#define CT_SCHEMA_URL_H

#include "base/arena.h"

/* The parts are as they were written. */
typedef struct ct_url {
    ct_str text, scheme, host, path, query;
} ct_url;

/* As ParseRequestURI(): a star, a path from the root, or a URL with a scheme. Unsure of a host
 * that releases of Go judge differently. */
ct_answer ct_url_is_request(ct_str text);
/* As Parse(), for a text that is a request. */
ct_answer ct_url_parse(ct_str text, ct_url *url);
/* Whether each `%` has two hexadecimal digits. */
bool ct_url_has_sound_escapes(ct_str text);
/* Of a text that has sound escapes. In a query, `+` stands for a space. */
ct_str ct_url_unescape(ct_arena *arena, ct_str text, bool is_query);
ct_str ct_url_escaped_path(ct_arena *arena, const ct_url *url);

#endif
