/* Values of the kinds CT_CEL_IP and CT_CEL_CIDR. */
#ifndef CT_CEL_RUNTIME_ADDRESSES_H
#define CT_CEL_RUNTIME_ADDRESSES_H

#include "cel/value.h"

ct_str ct_cel_address_show(ct_arena *arena, ct_cel_value value);
/* The length of the prefix in whole bytes, by which the server prices a call. */
uint64_t ct_cel_address_bytes(ct_cel_value value);

#endif
