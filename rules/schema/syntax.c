#include "syntax.h"

#include "common.h"

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* Takes `form` off the start of `text`; a 0 in it stands for any digit. */
static bool take_form(ct_str *text, const char *form) {
    size_t len = strlen(form);
    if (text->len < len)
        return false;
    for (size_t i = 0; i < len; i++)
        if (form[i] == '0' ? !is_digit(text->ptr[i]) : text->ptr[i] != form[i])
            return false;
    *text = ct_str_from(*text, len);
    return true;
}

bool ct_syntax_is_time(ct_str text) {
    if (!take_form(&text, "0000-00-00T00:00:00"))
        return false;
    if (take_form(&text, ".0") || take_form(&text, ",0"))
        while (take_form(&text, "0")) {
        }
    return (take_form(&text, "Z") || take_form(&text, "+00:00") || take_form(&text, "-00:00")) &&
           !text.len;
}

bool ct_syntax_is_base64(ct_str text) {
    size_t digits = 0;
    size_t padding = 0;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (c == '=')
            padding++;
        else if (!padding && (is_digit(c) || is_letter(c) || c == '+' || c == '/'))
            digits++;
        else if (c != '\n' && c != '\r')
            return false;
    }
    return padding <= 2 && (digits + padding) % 4 == 0;
}

/* Go also refuses unassigned code points. Those that people paste by accident are here: controls,
 * spaces other than the plain one, and the invisible marks. */
bool ct_syntax_is_printable(ct_str text) {
    static const uint32_t hidden[][2] = {{0, 0x1f},        {0x7f, 0xa0},     {0xad, 0xad},
                                         {0x2000, 0x200f}, {0x2028, 0x202f}, {0x205f, 0x206f},
                                         {0x3000, 0x3000}, {0xe000, 0xf8ff}, {0xfeff, 0xfeff}};
    for (size_t at = 0; at < text.len;) {
        uint32_t point = (unsigned char)text.ptr[at++];
        if (point >= 0xc0)
            point &= point >= 0xe0 ? 0x0f : 0x1f;
        while (at < text.len && (text.ptr[at] & 0xc0) == 0x80)
            point = point << 6 | (text.ptr[at++] & 0x3f);
        for (size_t i = 0; i < sizeof hidden / sizeof *hidden; i++)
            if (point >= hidden[i][0] && point <= hidden[i][1])
                return false;
    }
    return true;
}

static bool is_scheme(ct_str text) {
    for (size_t i = 1; i < text.len; i++) {
        char c = text.ptr[i];
        if (!is_letter(c) && !is_digit(c) && !(i + 1 < text.len && strchr("+-.", c)))
            return false;
    }
    return text.len && is_letter(text.ptr[0]);
}

static bool is_host(ct_str host) {
    if (!host.len || ct_str_find_any(host, " \\^`{|}") < host.len)
        return false;
    size_t port = host.len;
    while (port && host.ptr[port - 1] != ':' && host.ptr[port - 1] != ']')
        port--;
    while (port && port < host.len && is_digit(host.ptr[port]))
        port++;
    return !port || port == host.len;
}

bool ct_syntax_read_url(ct_str text, ct_url *url) {
    for (size_t i = 0; i < text.len; i++)
        if ((unsigned char)text.ptr[i] < ' ')
            return false;
    url->fragment = text;
    url->query = ct_str_cut_any(&url->fragment, "#");
    ct_str rest = ct_str_cut_any(&url->query, "?");
    url->scheme = ct_str_cut_any(&rest, ":");
    if (!is_scheme(url->scheme) || !take_form(&rest, "//"))
        return false;
    url->host = ct_str_cut_any(&rest, "/");
    url->has_user = false;
    while (ct_str_find_any(url->host, "@") < url->host.len) {
        ct_str_cut_any(&url->host, "@");
        url->has_user = true;
    }
    return is_host(url->host);
}
