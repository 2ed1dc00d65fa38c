#include "schema/address.h"

#include "base/buf.h"
#include "base/str.h"

#include <arpa/inet.h>
#include <sys/socket.h>

/* Some systems take leading zeros in the decimal parts, and Go does not. */
static bool has_leading_zero(ct_str text) {
    while (ct_str_has(text, ":"))
        ct_str_cut(&text, ':');
    for (bool is_decimal = ct_str_has(text, "."); is_decimal && text.len;) {
        ct_str part = ct_str_cut(&text, '.');
        if (part.len > 1 && part.ptr[0] == '0')
            return true;
    }
    return false;
}

bool ct_address_parse(ct_str text, ct_address *address) {
    char copy[INET6_ADDRSTRLEN] = {0};
    if (text.len >= sizeof copy || memchr(text.ptr, '\0', text.len) || ct_str_has(text, "%") ||
        has_leading_zero(text))
        return false;
    memcpy(copy, text.ptr, text.len);
    *address = (ct_address){.bits = ct_str_has(text, ":") ? 128 : 32};
    return inet_pton(address->bits == 32 ? AF_INET : AF_INET6, copy, address->bytes) == 1;
}

static unsigned group_at(const ct_address *address, size_t index) {
    return address->bytes[2 * index] * 256U + address->bytes[2 * index + 1];
}

/* inet_ntop() would end some IPv6 addresses in decimal parts. */
ct_str ct_address_show(ct_arena *arena, const ct_address *address) {
    const uint8_t *b = address->bytes;
    if (address->bits == 32)
        return ct_str_printf(arena, "%d.%d.%d.%d", b[0], b[1], b[2], b[3]);
    size_t gap = 0; /* the first of the longest runs of two or more zeros */
    size_t gap_end = 0;
    for (size_t i = 0, run = 0; i < 8; i++) {
        run = group_at(address, i) ? 0 : run + 1;
        if (run > 1 && run > gap_end - gap) {
            gap_end = i + 1;
            gap = gap_end - run;
        }
    }
    ct_buf out = {0};
    for (size_t i = 0; i < 8; i++) {
        if (i < gap || i >= gap_end)
            ct_buf_printf(&out, "%s%x", i == 0 || i == gap_end ? "" : ":", group_at(address, i));
        else if (i == gap)
            ct_buf_puts(&out, "::");
    }
    return ct_buf_finish(&out, arena);
}
