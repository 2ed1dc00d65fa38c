/* Text to a ct_cel_program, within the server's limits of length and depth. */
#ifndef CT_CEL_PARSER_H
#define CT_CEL_PARSER_H

#include "cel/expr.h"

/* The program lives in the arena, and points into `source`. */
const ct_cel_program *ct_cel_parse(ct_arena *arena, ct_str source);

#endif
