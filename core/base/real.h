/* Floating-point numbers as Go writes them: with the fewest digits that read back the same. */
#ifndef CT_BASE_REAL_H
#define CT_BASE_REAL_H

#include "base/arena.h"

typedef enum ct_real_form {
    CT_REAL_JSON,
    CT_REAL_GENERAL, /* as `%g` and `%v` */
    CT_REAL_SINGLE,  /* the same, of a float32 */
    CT_REAL_DECIMAL  /* never with an exponent */
} ct_real_form;

ct_str ct_real_spell(ct_arena *arena, double value, ct_real_form form);

#endif
