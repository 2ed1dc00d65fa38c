/* Writes many field paths as few, with a shell's braces: `spec.{a,b}.{x,y}` is four fields. */
#ifndef CT_DIFF_BRACES_H
#define CT_DIFF_BRACES_H

#include "base/arena.h"

/* The paths are distinct, and written as FIELDs. The result stands for exactly those. */
ct_strvec ct_braces_fold(ct_arena *arena, ct_strvec paths);

#endif
