/* Packs charts anew, with the files that a pass has rewritten in them. */
#ifndef CT_ENGINE_PASS_REPACK_H
#define CT_ENGINE_PASS_REPACK_H

#include "engine/pass/pass.h"

/* After a pass. What cannot be written is a problem, and no longer counts as changed. */
void ct_repack(const ct_pass *pass, ct_pass_result *done, ct_arena *arena);

#endif
