#include "schema/url.h"

#include "base/buf.h"
#include "base/os.h"
#include "base/str.h"
#include "schema/address.h"
#include "schema/number.h"

static bool is_plain(char c, const char *others) {
    return ct_is_word(c) || (c && (strchr("-.~", c) || strchr(others, c)));
}

static bool are_plain(ct_str text, const char *others) {
    for (size_t i = 0; i < text.len; i++)
        if (!is_plain(text.ptr[i], others))
            return false;
    return true;
}

bool ct_url_has_sound_escapes(ct_str text) {
    for (size_t i = 0; i < text.len; i++)
        if (text.ptr[i] == '%' && (i + 2 >= text.len || ct_digit_value(text.ptr[i + 1]) > 15 ||
                                   ct_digit_value(text.ptr[i + 2]) > 15))
            return false;
    return true;
}

static bool is_port(ct_str text) {
    return !text.len || (text.ptr[0] == ':' && ct_str_skip(text, 1, ct_is_digit) == text.len);
}

static ct_answer check_host(ct_str host) {
    if (ct_str_take(&host, "[")) {
        bool is_closed = ct_str_has(host, "]");
        ct_str inside = ct_str_cut(&host, ']');
        if (!is_closed || (!is_port(host) && !ct_str_has(host, "]")))
            return CT_NO;
        ct_address address;
        bool is_ipv6 = !ct_str_has(inside, ".") && ct_address_parse(inside, &address);
        return is_ipv6 && is_port(host) ? CT_YES : CT_UNSURE;
    }
    const char *colon = ct_memrchr(host.ptr, ':', host.len);
    if (ct_str_has(host, "["))
        return CT_UNSURE;
    if (!ct_url_has_sound_escapes(host) ||
        (colon && !is_port(ct_str_between(colon, host.ptr + host.len))))
        return CT_NO;
    for (size_t i = 0; i < host.len; i++) {
        /* An escape may only stand for a percent sign, or for what is not ASCII. */
        bool is_sound =
            host.ptr[i] == '%'
                ? ct_digit_value(host.ptr[i + 1]) >= 8 || ct_str_starts(ct_str_from(host, i), "%25")
                : host.ptr[i] & 0x80 || is_plain(host.ptr[i], "!$&'()*+,;=:]<>\"");
        if (!is_sound)
            return CT_NO;
    }
    return colon == memchr(host.ptr, ':', host.len) ? CT_YES : CT_UNSURE;
}

static bool is_of_scheme(char c) {
    return c != '_' && c != '~' && is_plain(c, "+");
}

static ct_answer parse(ct_str rest, bool is_request, ct_url *url) {
    ct_str none = ct_str_slice(rest, 0, 0);
    *url = (ct_url){rest, none, none, none, none};
    for (size_t i = 0; i < rest.len; i++)
        if ((unsigned char)rest.ptr[i] < ' ' || rest.ptr[i] == 0x7f)
            return CT_NO;
    if (ct_str_is(rest, "*")) {
        url->path = rest;
        return CT_YES;
    }
    size_t end = ct_str_skip(rest, 0, is_of_scheme);
    if (end < rest.len && rest.ptr[end] == ':' && ct_is_alpha(rest.ptr[0]))
        url->scheme = ct_str_cut(&rest, ':');
    url->query = rest;
    rest = ct_str_cut(&url->query, '?');
    if (!ct_str_starts(rest, "/"))
        return ct_answer_of(url->scheme.len);
    ct_answer answer = CT_YES;
    if ((url->scheme.len || (!is_request && !ct_str_starts(rest, "///"))) &&
        ct_str_take(&rest, "//")) {
        ct_str authority = ct_str_cut(&(ct_str){rest.ptr, rest.len}, '/');
        rest = ct_str_from(rest, authority.len);
        const char *at = ct_memrchr(authority.ptr, '@', authority.len);
        ct_str user = at ? ct_str_between(authority.ptr, at) : none;
        if (!are_plain(user, ":!$&'()*+,;=%@") || !ct_url_has_sound_escapes(user))
            return CT_NO;
        url->host = ct_str_from(authority, at ? user.len + 1 : 0);
        answer = check_host(url->host);
    }
    url->path = rest;
    return ct_url_has_sound_escapes(rest) ? answer : CT_NO;
}

ct_answer ct_url_is_request(ct_str text) {
    return parse(text, true, &(ct_url){0});
}

ct_answer ct_url_parse(ct_str text, ct_url *url) {
    ct_str fragment = text;
    ct_answer answer = parse(ct_str_cut(&fragment, '#'), false, url);
    url->text = text;
    return ct_url_has_sound_escapes(fragment) ? answer : CT_NO;
}

ct_str ct_url_unescape(ct_arena *arena, ct_str text, bool is_query) {
    char *out = ct_arena_take(arena, text.len + 1);
    size_t len = 0;
    for (size_t i = 0; i < text.len; i++) {
        int byte = is_query && text.ptr[i] == '+' ? ' ' : text.ptr[i];
        if (byte == '%') {
            byte = ct_digit_value(text.ptr[i + 1]) * 16 + ct_digit_value(text.ptr[i + 2]);
            i += 2;
        }
        out[len++] = (char)byte;
    }
    return (ct_str){out, len};
}

ct_str ct_url_escaped_path(ct_arena *arena, const ct_url *url) {
    if (are_plain(url->path, "!$&'()*+,;=:@[]%/"))
        return url->path;
    ct_str path = ct_url_unescape(arena, url->path, false);
    ct_buf out = {0};
    for (size_t i = 0; i < path.len; i++) {
        if (is_plain(path.ptr[i], "$&+,/:;=@"))
            ct_buf_putc(&out, path.ptr[i]);
        else
            ct_buf_printf(&out, "%%%02X", (unsigned char)path.ptr[i]);
    }
    return ct_buf_finish(&out, arena);
}
