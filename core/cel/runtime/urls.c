/* The library for URLs. */
#include "cel/runtime/equality.h"
#include "schema/url.h"

enum { SCHEME, HOST, HOSTNAME, PORT, PATH };

static ct_cel_value odd_host(void) {
    return ct_cel_unsure("releases of the server read a URL's host differently");
}

static ct_cel_value is_url(const ct_cel_args *args) {
    ct_answer answer = ct_url_is_request(args->at[0].text);
    return answer == CT_UNSURE ? odd_host() : ct_cel_bool(answer == CT_YES);
}

static ct_cel_value make_url(const ct_cel_args *args) {
    ct_url url;
    ct_answer answer = ct_url_is_request(args->at[0].text);
    answer = answer == CT_YES ? ct_url_parse(args->at[0].text, &url) : answer;
    if (answer == CT_YES)
        return CT_CEL_OBJECT_OF(args, URL, url);
    return answer == CT_NO ? ct_cel_error("a string is not a URL") : odd_host();
}

/* The server compares URLs as it would write them anew, which evens out escapes and the case of the
 * scheme. */
ct_cel_value ct_cel_url_equal(ct_cel_run *run, ct_cel_value a, ct_cel_value b) {
    const ct_url *urls[] = {a.object, b.object};
    ct_cel_spend(run, urls[0]->text.len + urls[1]->text.len, 0);
    if (ct_str_equal(urls[0]->text, urls[1]->text))
        return ct_cel_bool(true);
    for (size_t i = 0; i < CT_LENGTH(urls); i++) {
        ct_str text = urls[i]->text;
        for (size_t at = 0; at < text.len; at++) {
            char c = text.ptr[at];
            bool is_plain = ct_is_word(c) || (c && strchr("-.~:/?&=", c));
            if (!is_plain || (at < urls[i]->scheme.len && c >= 'A' && c <= 'Z'))
                return ct_cel_unsure("it compares URLs that the server may write otherwise");
        }
    }
    return ct_cel_bool(false);
}

static ct_str host_part(ct_str host, int part) {
    size_t colon = host.len;
    while (colon && ct_is_digit(host.ptr[colon - 1]))
        colon--;
    bool has_port = colon && host.ptr[colon - 1] == ':';
    if (part == PORT)
        return ct_str_from(host, has_port ? colon : host.len);
    ct_str name = ct_str_slice(host, 0, has_port ? colon - 1 : host.len);
    return ct_str_starts(name, "[") && ct_str_ends(name, "]") ? ct_str_slice(name, 1, name.len - 1)
                                                              : name;
}

static ct_cel_value part_of(const ct_cel_args *args) {
    const ct_url *url = args->at[0].object;
    if (!ct_cel_spend(args->run, url->text.len, 3 * url->text.len))
        return ct_cel_exhausted();
    if (args->variant == PATH)
        return ct_cel_string(ct_url_escaped_path(args->arena, url));
    if (args->variant == SCHEME) {
        char *scheme = ct_arena_copy(args->arena, url->scheme);
        for (char *c = scheme; *c; c++)
            *c |= 0x20;
        return ct_cel_string(ct_str_of(scheme));
    }
    ct_str host = ct_url_unescape(args->arena, url->host, false);
    return ct_cel_string(args->variant == HOST ? host : host_part(host, args->variant));
}

/* A parameter that is malformed is left out. */
static ct_cel_value query_of(const ct_cel_args *args) {
    ct_str rest = ((const ct_url *)args->at[0].object)->query;
    ct_cel_value map = ct_cel_empty(CT_CEL_MAP);
    bool has_room = ct_cel_spend(args->run, rest.len, rest.len);
    while (has_room && rest.len) {
        ct_str value = ct_str_cut(&rest, '&');
        if (!value.len || ct_str_has(value, ";") || !ct_url_has_sound_escapes(value))
            continue;
        ct_str key = ct_url_unescape(args->arena, ct_str_cut(&value, '='), true);
        size_t at = 0;
        while (at < map.count && !ct_str_equal(map.items[at].text, key))
            at += 2;
        has_room = ct_cel_spend(args->run, at, 16) &&
                   (at < map.count || (ct_cel_add(args->run, &map, ct_cel_string(key)) &&
                                       ct_cel_add(args->run, &map, ct_cel_empty(CT_CEL_LIST)))) &&
                   ct_cel_add(args->run, &map.items[at + 1],
                              ct_cel_string(ct_url_unescape(args->arena, value, true)));
    }
    return has_room ? map : ct_cel_exhausted();
}

const ct_cel_binding ct_cel_url_functions[] = {{"url", make_url, 0},
                                               {"isURL", is_url, 0},
                                               {"getScheme", part_of, SCHEME},
                                               {"getHost", part_of, HOST},
                                               {"getHostname", part_of, HOSTNAME},
                                               {"getPort", part_of, PORT},
                                               {"getEscapedPath", part_of, PATH},
                                               {"getQuery", query_of, 0},
                                               {0}};
