/* Packs charts anew, with the files that a pass has rewritten in them. */
#ifndef CT_ENGINE_REPACK_H
#define CT_ENGINE_REPACK_H

#include "engine/pass.h"

/* After a pass. What cannot be written is a problem, and no longer counts as changed. */
void ct_repack(ct_pass *pass);

#endif
