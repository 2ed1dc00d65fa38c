#include "cel/runtime/addresses.h"

#include "cel/runtime/equality.h"
#include "schema/address.h"

/* An IP is the range of one address. */
typedef struct range {
    ct_address address;
    uint8_t prefix;
} range;

/* An IPv4 address that is mapped into IPv6 is refused. */
static bool parse(ct_str text, int kind, range *r) {
    static const uint8_t mapped[12] = {[10] = 0xff, [11] = 0xff};
    ct_str digits = text;
    *r = (range){0};
    if (!ct_address_parse(kind == CT_CEL_CIDR ? ct_str_cut(&digits, '/') : text, &r->address) ||
        (r->address.bits == 128 && memcmp(r->address.bytes, mapped, sizeof mapped) == 0))
        return false;
    r->prefix = r->address.bits;
    if (kind == CT_CEL_IP)
        return true;
    if (!digits.len || digits.len > 3 || ct_str_skip(digits, 0, ct_is_digit) < digits.len ||
        (digits.len > 1 && digits.ptr[0] == '0'))
        return false;
    int prefix = 0;
    for (size_t i = 0; i < digits.len; i++)
        prefix = 10 * prefix + digits.ptr[i] - '0';
    r->prefix = (uint8_t)prefix;
    return prefix <= r->address.bits;
}

static ct_address masked_to(ct_address address, int prefix) {
    for (int i = 0; i < (int)sizeof address.bytes; i++)
        address.bytes[i] &= (uint8_t)(0xff00 >> CT_MIN(CT_MAX(prefix - 8 * i, 0), 8));
    return address;
}

static bool covers(const range *outer, const range *inner) {
    ct_address a = masked_to(outer->address, outer->prefix);
    ct_address b = masked_to(inner->address, outer->prefix);
    return outer->prefix <= inner->prefix && memcmp(&a, &b, sizeof a) == 0;
}

bool ct_cel_address_equal(ct_cel_value a, ct_cel_value b) {
    return memcmp(a.object, b.object, sizeof(range)) == 0;
}

uint64_t ct_cel_address_bytes(ct_cel_value value) {
    return (((const range *)value.object)->prefix + 7U) / 8;
}

ct_str ct_cel_address_show(ct_arena *arena, ct_cel_value value) {
    const range *r = value.object;
    ct_str address = ct_address_show(arena, &r->address);
    return value.kind == CT_CEL_IP ? address
                                   : ct_str_printf(arena, "%.*s/%d", CT_FMT(address), r->prefix);
}

/* An operand as a value of the variant's kind: a string is parsed, and a range gives its address.
 */
static ct_cel_value operand(const ct_cel_args *args, ct_cel_value value) {
    range r;
    if (value.kind == args->variant)
        return value;
    if (value.kind == CT_CEL_CIDR) {
        r = *(const range *)value.object;
        r.prefix = r.address.bits;
    } else if (!parse(value.text, args->variant, &r)) {
        return ct_cel_error(args->variant == CT_CEL_IP ? "a string is not an IP address"
                                                       : "a string is not a CIDR range");
    }
    return (ct_cel_value){.kind = (uint8_t)args->variant, .object = CT_COPY(args->arena, r)};
}

static ct_cel_value make(const ct_cel_args *args) {
    return operand(args, args->at[0]);
}

static ct_cel_value is_valid(const ct_cel_args *args) {
    return ct_cel_bool(parse(args->at[0].text, args->variant, &(range){0}));
}

static ct_cel_value is_canonical(const ct_cel_args *args) {
    ct_cel_value ip = make(args);
    return ct_cel_has_failed(ip)
               ? ip
               : ct_cel_bool(ct_str_equal(ct_cel_address_show(args->arena, ip), args->at[0].text));
}

static ct_cel_value contains(const ct_cel_args *args) {
    ct_cel_value inner = operand(args, args->at[1]);
    return ct_cel_has_failed(inner) ? inner : ct_cel_bool(covers(args->at[0].object, inner.object));
}

enum { UNSPECIFIED, LOOPBACK, LINK_LOCAL_UNICAST, LINK_LOCAL_MULTICAST, GLOBAL_UNICAST };

static bool is_of_class(const ct_address *address, int class) {
    static const uint8_t zeros[16];
    const uint8_t *b = address->bytes;
    bool is_v4 = address->bits == 32;
    switch (class) {
    case UNSPECIFIED:
        return memcmp(b, zeros, is_v4 ? 4 : 16) == 0;
    case LOOPBACK:
        return is_v4 ? b[0] == 127 : memcmp(b, zeros, 15) == 0 && b[15] == 1;
    case LINK_LOCAL_UNICAST:
        return is_v4 ? b[0] == 169 && b[1] == 254 : b[0] == 0xfe && (b[1] & 0xc0) == 0x80;
    case LINK_LOCAL_MULTICAST:
        return is_v4 ? b[0] == 224 && !b[1] && !b[2] : b[0] == 0xff && (b[1] & 0x0f) == 2;
    default: {
        bool is_for_many =
            is_v4 ? b[0] >> 4 == 0xe || (b[0] & b[1] & b[2] & b[3]) == 0xff : b[0] == 0xff;
        return !is_for_many && !is_of_class(address, UNSPECIFIED) &&
               !is_of_class(address, LOOPBACK) && !is_of_class(address, LINK_LOCAL_UNICAST);
    }
    }
}

static ct_cel_value test_class(const ct_cel_args *args) {
    return ct_cel_bool(is_of_class(&((const range *)args->at[0].object)->address, args->variant));
}

static ct_cel_value family(const ct_cel_args *args) {
    return ct_cel_int(((const range *)args->at[0].object)->address.bits == 32 ? 4 : 6);
}

static ct_cel_value prefix_length(const ct_cel_args *args) {
    return ct_cel_int(((const range *)args->at[0].object)->prefix);
}

static ct_cel_value masked(const ct_cel_args *args) {
    const range *r = args->at[0].object;
    return CT_CEL_OBJECT_OF(args, CIDR, (range){masked_to(r->address, r->prefix), r->prefix});
}

const ct_cel_binding ct_cel_address_functions[] = {
    {"ip", make, CT_CEL_IP},
    {"cidr", make, CT_CEL_CIDR},
    {"isIP", is_valid, CT_CEL_IP},
    {"isCIDR", is_valid, CT_CEL_CIDR},
    {"ip.isCanonical", is_canonical, CT_CEL_IP},
    {"containsIP", contains, CT_CEL_IP},
    {"containsCIDR", contains, CT_CEL_CIDR},
    {"isUnspecified", test_class, UNSPECIFIED},
    {"isLoopback", test_class, LOOPBACK},
    {"isLinkLocalUnicast", test_class, LINK_LOCAL_UNICAST},
    {"isLinkLocalMulticast", test_class, LINK_LOCAL_MULTICAST},
    {"isGlobalUnicast", test_class, GLOBAL_UNICAST},
    {"family", family, 0},
    {"prefixLength", prefix_length, 0},
    {"masked", masked, 0},
    {0}};
