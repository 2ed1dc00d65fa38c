/* IP addresses as Go's netip package reads and writes them. Pure functions. */
#ifndef CT_SCHEMA_ADDRESS_H
#define CT_SCHEMA_ADDRESS_H

#include "base/arena.h"

typedef struct ct_address {
    uint8_t bytes[16];
    uint8_t bits; /* 32 or 128 */
} ct_address;

/* An address with a zone is refused. */
bool ct_address_parse(ct_str text, ct_address *address);
ct_str ct_address_show(ct_arena *arena, const ct_address *address);

#endif
