/* Saved metrics, dumps and other tools' templates may have any name, so a folder of evidence is
 * searched for them once more. */
#ifndef CT_ENGINE_OTHER_EVIDENCE_H
#define CT_ENGINE_OTHER_EVIDENCE_H

#include "engine/inputs.h"

/* Adds to `evidence` those below `path` that their names have kept out of it. */
void ct_other_evidence_find(ct_result *result, const char *path, ct_inputs *evidence);

#endif
